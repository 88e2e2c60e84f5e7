"""Describe an import of past nights, as text or JSON: the nights, each player's total, and notes."""

from collections import Counter
from collections.abc import Collection, Sequence

from referee.display.layout import columns, packed, shortened, wrap
from referee.formats.spreadsheets.nights import FileContents
from referee.formats.spreadsheets.store import Fate
from referee.language.names import key
from referee.money.amounts import Player, decimal, money
from referee.text import counted, when

MOST_ROWS = 30  # More nights than this are given by their dates alone.
MOST_NAMED = 12


def totals(fates: Sequence[Fate]) -> dict[str, Counter[Player]]:
    """For each currency, each player's total over the nights that are new."""
    found: dict[str, Counter[Player]] = {}
    for fate in fates:
        if not fate.copy_of:
            found.setdefault(fate.night.currency, Counter()).update(fate.nets)
    return found


def details(found: FileContents, fates: Sequence[Fate], known: Collection[str], width: int) -> list[str]:
    """Lay out the new nights, the totals and the notes. `known` has the keys of the ledger's players."""
    new = [fate for fate in fates if not fate.copy_of]
    lines = _nights(new, width)
    for currency, nets in totals(fates).items():
        rows = [[player, money(net, currency, signed=True)] for player, net in nets.most_common()]
        lines += ["", *(f"  {row}" for row in columns(rows, right=(1,)))]
    notes = list(found.notes)
    if found.passed_over:
        notes.append(f"Passed over: {', '.join(found.passed_over)}.")
    names = dict.fromkeys(player for fate in new for player in fate.nets)
    if known and (newcomers := [name for name in names if key(name) not in known]):
        more = when(len(newcomers) > MOST_NAMED, " and others")
        notes.append(
            f"New players: {', '.join(newcomers[:MOST_NAMED])}{more}. `referee players merge` joins two names."
        )
    if new := [fate for fate in new if not fate.replaces]:
        notes.append(
            "These count as paid; `--unpaid` says otherwise." if new[-1].night.paid else "Their debts are still owed."
        )
    return [*lines, "", *wrap("\n".join(notes), width, "  ")]


def _nights(fates: Sequence[Fate], width: int) -> list[str]:
    def remarks(fate: Fate) -> str:
        night = fate.night
        off = when(night.difference, f"off by {money(night.difference, night.currency, signed=True)}")
        replaces = when(fate.replaces, f"in place of night {fate.replaces}, {'paid' if night.paid else 'unpaid'}")
        again = when(fate.was_removed, f"though you removed it as night {fate.was_removed}")
        return ", ".join(filter(None, [off, replaces, again]))

    if len(fates) > MOST_ROWS:
        dates = [f"{fate.night.date}" + when(remarks(fate), f" ({remarks(fate)})") for fate in fates]
        return ["", *packed(dates, width, "")]
    rows = [
        [str(fate.night.date), shortened(fate.night.title, 20), counted(len(fate.nets), "player"), remarks(fate)]
        for fate in fates
    ]
    return ["", *(f"  {row}" for row in columns(rows, right=(2,)))]


def as_json(found: FileContents, fates: Sequence[Fate]) -> dict[str, object]:
    nights = [
        {"date": fate.night.date.isoformat(), "title": fate.night.title, "currency": fate.night.currency}
        | {"net": {result.player: decimal(result.net) for result in fate.night.results}}
        | {"difference": decimal(fate.night.difference), "copy_of": fate.copy_of, "replaces": fate.replaces}
        for fate in fates
    ]
    return {
        "nights": nights,
        "new": sum(not fate.copy_of for fate in fates),
        "totals": {sign: {name: decimal(net) for name, net in nets.items()} for sign, nets in totals(fates).items()},
        "passed_over": found.passed_over,
        "notes": found.notes,
    }
