"""Describe an import of past nights, as text or JSON: the nights, each player's total, and notes."""

from collections import Counter
from collections.abc import Collection, Sequence

from referee.display.layout import columns, packed, shortened, wrap
from referee.formats.spreadsheets.nights import FileContents
from referee.formats.spreadsheets.store import PlannedNight
from referee.language.names import key
from referee.money.amounts import Player, decimal, money
from referee.text import counted, listed, when

MOST_ROWS = 30  # More nights than this are given by their dates alone.
MOST_NAMED = 12


def totals(planned: Sequence[PlannedNight]) -> dict[str, Counter[Player]]:
    """For each currency, each player's total over the nights that are new."""
    found: dict[str, Counter[Player]] = {}
    for each in planned:
        if not each.copy_of:
            found.setdefault(each.night.currency, Counter()).update(each.nets)
    return found


def details(found: FileContents, planned: Sequence[PlannedNight], known: Collection[str], width: int) -> list[str]:
    """Lay out the new nights, the totals and the notes. `known` has the keys of the ledger's players."""
    new = [each for each in planned if not each.copy_of]
    lines = _nights(new, width)
    for currency, nets in totals(planned).items():
        rows = [[player, money(net, currency, signed=True)] for player, net in nets.most_common()]
        lines += ["", *(f"  {row}" for row in columns(rows, right=(1,)))]
    notes = list(found.notes)
    if found.passed_over:
        notes.append(f"Passed over: {', '.join(found.passed_over)}.")
    names = dict.fromkeys(player for each in new for player in each.nets)
    if known and (newcomers := [name for name in names if key(name) not in known]):
        more = when(len(newcomers) > MOST_NAMED, " and others")
        notes.append(
            f"New players: {', '.join(newcomers[:MOST_NAMED])}{more}. `referee players merge` joins two names."
        )
    if owing := sorted({player for each in new for player in each.night.owing}):
        notes.append(f"Still to pay, by the `Paid` column: {', '.join(owing)}. The rest counts as paid.")
    elif new := [each for each in new if not each.replaces]:
        notes.append(
            "These count as paid; `--unpaid` says otherwise." if new[-1].night.paid else "Their debts are still owed."
        )
    return [*lines, "", *wrap("\n".join(notes), width, "  ")]


def _nights(planned: Sequence[PlannedNight], width: int) -> list[str]:
    def remarks(each: PlannedNight) -> str:
        night = each.night
        off = when(night.difference, f"off by {money(night.difference, night.currency, signed=True)}")
        replaces = when(each.replaces, f"in place of night {each.replaces}, {'paid' if night.paid else 'unpaid'}")
        again = when(each.was_removed, f"though you removed it as night {each.was_removed}")
        owing = when(night.owing, f"unpaid by {listed(sorted(night.owing))}")
        return ", ".join(filter(None, [off, replaces, again, owing]))

    if len(planned) > MOST_ROWS:
        dates = [f"{each.night.date}" + when(remarks(each), f" ({remarks(each)})") for each in planned]
        return ["", *packed(dates, width, "")]
    rows = [
        [str(each.night.date), shortened(each.night.title, 20), counted(len(each.nets), "player"), remarks(each)]
        for each in planned
    ]
    return ["", *(f"  {row}" for row in columns(rows, right=(2,)))]


def as_json(found: FileContents, planned: Sequence[PlannedNight]) -> dict[str, object]:
    nights = [
        {"date": each.night.date.isoformat(), "title": each.night.title, "currency": each.night.currency}
        | {"net": {result.player: decimal(result.net) for result in each.night.results}}
        | {"difference": decimal(each.night.difference), "copy_of": each.copy_of, "replaces": each.replaces}
        for each in planned
    ]
    return {
        "nights": nights,
        "new": sum(not each.copy_of for each in planned),
        "totals": {sign: {name: decimal(net) for name, net in nets.items()} for sign, nets in totals(planned).items()},
        "passed_over": found.passed_over,
        "notes": found.notes,
    }
