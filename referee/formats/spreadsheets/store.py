"""Store a spreadsheet's nights in the ledger, leaving out those that it has already."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from referee.errors import Illegal
from referee.formats.imported_night import about_players, as_name, close, digest, heading, paid
from referee.formats.spreadsheets.nights import PastNight
from referee.formats.spreadsheets.options import Options
from referee.language.command import Command
from referee.language.names import key, loose_key
from referee.ledger import duplicates
from referee.ledger.duplicates import Calendar, Summary
from referee.ledger.file import Ledger
from referee.ledger.imports import removed_night, set_fingerprint
from referee.ledger.journal import Journal
from referee.ledger.loader import load_stored
from referee.ledger.players import by_key
from referee.money.amounts import Money, Player
from referee.money.bank import CASH_BOX, SHARED
from referee.money.currencies import code_of
from referee.night.night import State
from referee.table.duplicates import IfDuplicate, to_replace
from referee.table.table import Table
from referee.text import when


class PlannedNight(Struct):
    """One night of a file, and whether it is new, a copy of a stored night, or a replacement for one."""

    night: PastNight
    nets: dict[Player, Money]  # Under today's names, and once it is stored, as they were stored.
    names: Mapping[Player, Player]  # From the file's to today's.
    fingerprint: str
    copy_of: int | None = None
    replaces: int | None = None
    was_removed: int | None = None  # The same night, which the host removed.
    number: int | None = None


def plan(
    ledger: Ledger, nights: Sequence[PastNight], options: Options, if_duplicate: IfDuplicate
) -> list[PlannedNight]:
    """Decide what becomes of each night. A likely duplicate is refused unless the host has said which it is."""
    known = by_key(ledger)
    summaries = [_summary(night, known) for night in nights]
    stored = duplicates.near(ledger, summaries)
    calendar, copies = Calendar(stored), dict[Summary, Summary]()
    for night in summaries:
        # If the file has the same results twice, the second is another game.
        others = (other for other in calendar.around(night) if other not in copies)
        copy = next((other for other in others if _is_copy(night, other, options)), None)
        if copy and not (options.unpaid and if_duplicate == "replace" and _stored_state(ledger, copy.night).paid):
            copies[copy] = night
    copy_of = {night: other.night for other, night in copies.items()}
    new = [night for night in summaries if night not in copy_of]
    replaced = to_replace(new, (other for other in stored if other not in copies), if_duplicate)
    found = [
        PlannedNight(
            night, summary.nets_today(), summary.today, summary.fingerprint, copy_of.get(summary), replaced.get(summary)
        )
        for night, summary in zip(nights, summaries, strict=True)
    ]
    for each in found:
        if each.replaces:
            if not _replaceable(ledger, each.replaces).paid:  # The ledger knows what has been paid for that night.
                each.night = replace(each.night, paid=False, owing=frozenset())
        elif not each.copy_of:
            each.was_removed = removed_night(ledger, each.night.date.isoformat(), each.fingerprint)
    return found


def _stored_state(ledger: Ledger, night: int) -> State:
    return load_stored(Journal(ledger, night)).state


def _replaceable(ledger: Ledger, night: int) -> State:
    """Return the stored night's state. Refuse to replace an unpaid night that has a cash box or expenses."""
    state = _stored_state(ledger, night)
    accounts = state.books.balances
    if not state.paid and (CASH_BOX[0] in accounts or any(accounts.get(SHARED, {}).values())):
        raise Illegal(
            f"Night {night} has a cash box or expenses, which a file of results would drop. "
            f"Correct it with `referee table --night {night}`, or first `referee nights remove {night}`."
        )
    return state


def store(ledger: Ledger, planned: PlannedNight, options: Options) -> None:
    """Store one night, inside `ledger.writing()`."""
    night, date = planned.night, planned.night.date.isoformat()
    # At a table of its own, so that the same rules and books apply as to any other night.
    table = Table(ledger, journal=Journal(ledger, source="pokernow" if night.sittings else "spreadsheet"), today=date)
    last = close(when(night.difference, options.difference or ""), paid=night.paid)
    refusal = table.run([*heading(date, night.title, night.currency), *_money_commands(night), last]).refusal
    if not refusal and night.owing and (payments := _payments_made(table, night)):
        refusal = table.run(payments).refusal
    if refusal:
        raise refusal.within(f"The night of {date} cannot be stored:")
    planned.number = table.journal.night
    assert planned.number
    set_fingerprint(ledger, planned.number, planned.fingerprint, night.sittings)
    if night.difference:
        nets = {player: table.night.net(player) for player in table.night.state.seats}
        planned.nets = Summary(date, "", "", nets, planned.names).nets_today()


def _payments_made(table: Table, night: PastNight) -> list[Command]:
    """A `paid` command for each of the night's debts whose payer is not marked as still owing."""
    owing = {key(_name(player)) for player in night.owing}
    lines = [(str(debt.payer), str(debt.payee), debt.amount) for debt in table.standing().debts or ()]
    return [paid(payer, payee, amount) for payer, payee, amount in lines if key(payer) not in owing]


def _money_commands(night: PastNight) -> Iterator[Command]:
    results = [([_name(result.player)], result) for result in night.results]
    yield about_players("seat", [player for (player,), _ in results])
    yield from (about_players("buyin", player, result.bought) for player, result in results if result.bought)
    yield from (about_players("cashout", player, result.cashed) for player, result in results)


def _name(player: str) -> Player:
    return as_name(player) or "?"


def _summary(night: PastNight, known: dict[str, Player]) -> Summary:
    nets = {_name(result.player): result.net for result in night.results}
    today = {name: known.get(key(name), name) for name in nets}
    date, fingerprint = night.date.isoformat(), _fingerprint(night)
    return Summary(date, night.title, night.currency, nets, today, night.sittings, fingerprint=fingerprint)


def _fingerprint(night: PastNight) -> str:
    """A hash of the results as the file has them, so that the night is recognised even after a correction."""
    nets = sorted((loose_key(_name(result.player)), result.net) for result in night.results if result.net)
    return digest(sorted(night.sittings) or night.date.isoformat(), nets)


def _is_copy(night: Summary, stored: Summary, options: Options) -> bool:
    """Whether the stored night is the same one, whatever the file's layout, the title or the time zone."""
    if options.currency and code_of(options.currency) != code_of(stored.currency):
        return False
    if night.sittings and stored.sittings:
        same_day = night.sittings == stored.sittings
    else:
        same_day = night.date == stored.date or bool(night.sittings and stored.source == "pokernow")
    return night.fingerprint == stored.fingerprint or (same_day and night.has_the_results_of(stored))
