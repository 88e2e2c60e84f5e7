"""Past nights go into the ledger, each of them once."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from referee.errors import Illegal
from referee.formats.imported_night import ImportedNight, as_name, digest, heading
from referee.formats.spreadsheets.nights import PastNight
from referee.formats.spreadsheets.options import Options
from referee.language.names import BOX, key, loose_key, typed
from referee.ledger import twins
from referee.ledger.file import Ledger
from referee.ledger.imports import removed_night
from referee.ledger.journal import Journal
from referee.ledger.loading import load_stored
from referee.ledger.players import by_key
from referee.ledger.twins import Calendar, Summary
from referee.money.amounts import Money, Player, plain
from referee.money.bank import PAID, SHARED
from referee.money.currencies import code_of
from referee.night.night import State
from referee.table.twice import Word, to_replace
from referee.text import when


class Fate(Struct):
    """What becomes of one night of a file."""

    night: PastNight
    nets: dict[Player, Money]  # Under today's names, and once it is stored, as they were stored.
    names: Mapping[Player, Player]  # From the file's to today's.
    copy_of: int | None = None
    replaces: int | None = None
    was_removed: int | None = None  # The same night, which the host removed.
    number: int | None = None


def fates(ledger: Ledger, nights: Sequence[PastNight], options: Options, word: Word) -> list[Fate]:
    """Refuses a night that may be one the ledger has, unless the host has said which it is."""
    known = by_key(ledger)
    summaries = [_summary(night, known) for night in nights]
    stored = twins.near(ledger, summaries)
    calendar, copies = Calendar(stored), dict[Summary, Summary]()
    for night in summaries:
        # If the file has the same results twice, the second is another game.
        others = (other for other in calendar.around(night) if other not in copies)
        copy = next((other for other in others if _is_copy(night, other, options)), None)
        if copy and not (options.unpaid and word == "replace" and _books(ledger, copy.night).paid):
            copies[copy] = night
    copy_of = {night: other.night for other, night in copies.items()}
    new = [night for night in summaries if night not in copy_of]
    replaced = to_replace(new, (other for other in stored if other not in copies), word)
    found = [
        Fate(night, summary.nets_today(), summary.today, copy_of.get(summary), replaced.get(summary))
        for night, summary in zip(nights, summaries, strict=True)
    ]
    for fate in found:
        if fate.replaces:
            fate.night = replace(fate.night, paid=_replaceable(ledger, fate.replaces).paid and not options.unpaid)
        elif not fate.copy_of:
            fate.was_removed = removed_night(ledger, fate.night.date.isoformat(), _fingerprint(fate.night))
    return found


def _books(ledger: Ledger, night: int) -> State:
    return load_stored(Journal(ledger, night)).state


def _replaceable(ledger: Ledger, night: int) -> State:
    state = _books(ledger, night)
    accounts = state.books.balances
    if not state.paid and (BOX in accounts.get(PAID, {}) or any(accounts.get(SHARED, {}).values())):
        raise Illegal(
            f"Night {night} has a cash box or expenses, which a file of results would drop. "
            f"Correct it with `referee table --night {night}`, or first `referee nights remove {night}`."
        )
    return state


def store(ledger: Ledger, fate: Fate, options: Options) -> None:
    """Inside `ledger.writing()`."""
    night, date = fate.night, fate.night.date.isoformat()
    imported = ImportedNight(ledger, "pokernow" if night.sittings else "spreadsheet", date)
    close = "close" + when(night.difference, f" {options.difference}") + when(night.paid, " paid")
    imported.type([*heading(date, night.title, night.currency), *_money(night), close])
    fate.number = imported.finish(_fingerprint(night), night.sittings)
    books = imported.table.night
    if night.difference:
        nets = {player: books.net(player) for player in books.state.seats}
        fate.nets = Summary(date, "", "", nets, fate.names).nets_today()


def _money(night: PastNight) -> Iterator[str]:
    results = [(typed(_name(result.player)), result) for result in night.results]
    yield from (f"seat {name}" for name, _ in results)
    yield from (f"buyin {name} {plain(result.bought)}" for name, result in results if result.bought)
    yield from (f"cashout {name} {plain(result.cashed)}" for name, result in results)


def _name(player: str) -> Player:
    return as_name(player) or "?"


def _summary(night: PastNight, known: dict[str, Player]) -> Summary:
    nets = {_name(result.player): result.net for result in night.results}
    today = {name: known.get(key(name), name) for name in nets}
    date, mark = night.date.isoformat(), _fingerprint(night)
    return Summary(date, night.title, night.currency, nets, today, night.sittings, fingerprint=mark)


def _fingerprint(night: PastNight) -> str:
    """Of the results as written, so that a night is still known after it has been corrected in the ledger."""
    nets = sorted((loose_key(_name(result.player)), result.net) for result in night.results if result.net)
    return digest(sorted(night.sittings) or night.date.isoformat(), nets)


def _is_copy(night: Summary, stored: Summary, options: Options) -> bool:
    """Neither the file's layout, a new title nor the time zone makes it another night."""
    if options.currency and code_of(options.currency) != code_of(stored.currency):
        return False
    if night.sittings and stored.sittings:
        same_day = night.sittings == stored.sittings
    else:
        same_day = night.date == stored.date or bool(night.sittings and stored.source == "pokernow")
    return night.fingerprint == stored.fingerprint or (same_day and night.has_the_results_of(stored))
