"""Store a night file in the ledger, unless the ledger has that night already."""

import hashlib
from collections import Counter
from collections.abc import Iterable

from referee.books.statement import changes
from referee.display.accounts import changes_lines
from referee.display.owing import UNBROKEN
from referee.errors import Illegal
from referee.formats.night_file import play_lines
from referee.language.command import Command
from referee.language.names import key
from referee.ledger import duplicates, nights, payments
from referee.ledger.book import snapshot
from referee.ledger.duplicates import Summary
from referee.ledger.file import Ledger
from referee.ledger.imports import set_fingerprint
from referee.ledger.journal import Journal, open_night
from referee.ledger.loader import load_stored
from referee.ledger.players import by_key
from referee.money.bank import Party
from referee.night.dues import book_of, credited
from referee.table.corrections import strike
from referee.table.duplicates import IfDuplicate, remember, to_replace
from referee.table.table import Table
from referee.text import joined, when


def fingerprint(date: str, commands: Iterable[Command]) -> str:
    """A hash of a night's date and commands. Payments, and how the commands were spelled, do not change it."""
    return hashlib.sha256("\n".join([date, *_what_happened(commands)]).encode()).hexdigest()


def _what_happened(commands: Iterable[Command]) -> list[str]:
    return [command.text for command in commands if command.verb not in ("date", "paid")]


def store(played: Table, ledger: Ledger, lines: Iterable[tuple[int, str]], if_duplicate: IfDuplicate) -> str:
    """Store a night that has been played in memory, by playing its lines again on the ledger. Returns the message."""
    state, commands = played.night.state, played.journal.commands()
    if not state.seats:
        return "Nobody sat down, so there is no night to store."
    its_fingerprint = fingerprint(state.date, commands)
    with ledger.writing():
        known, nets = by_key(ledger), {player: played.night.net(player) for player in state.seats}
        today = {player: known.get(key(player), player) for player in nets}
        night = Summary(state.date, state.title, played.night.bank.currency, nets, today)
        stored = duplicates.near(ledger, [night])
        for other in stored:
            if other.date == state.date and (
                its_fingerprint == other.fingerprint or _is_export_of(Journal(ledger, other.night), commands)
            ):
                return f"This is already stored as night {other.night}, so it was not again."
        old = to_replace([] if state.status == "abandoned" else [night], stored, if_duplicate).get(night)
        if state.status == "open" and (tonight := open_night(ledger)):
            raise Illegal(
                f"Night {tonight} is still open, and a ledger has only one open night. "
                "End this file with `close`, or close that night at `referee table`."
            )
        paid, before = (_paid_on(ledger, old), snapshot(ledger)) if old else (Counter(), None)
        table = Table(ledger, played.shelf.draft(), Journal(ledger, source="file"), played.today)
        play_lines(table, "", lines, lambda line, answer: None)
        new = table.journal.night
        assert new
        set_fingerprint(ledger, new, its_fingerprint)
        remember(ledger, [new], if_duplicate)
        if old:
            _strike_known_payments(ledger, new, paid)
            nights.replace(ledger, old, new)
        changed = changes_lines(changes(before, snapshot(ledger)), UNBROKEN) if before else []
        return joined([f"Stored as night {new}" + when(old, f", in place of night {old}") + ".", *changed])


def _is_export_of(journal: Journal, commands: list[Command]) -> bool:
    """Whether these are the stored night's commands, under today's names or those that it was seated with."""
    under_todays_names = journal.seats.with_names(commands)
    return _what_happened(journal.commands()) in (_what_happened(commands), _what_happened(under_todays_names))


def _paid_on(ledger: Ledger, night: int) -> Counter[tuple[Party, Party]]:
    """What each player has handed to each other for this night, in its lines or since."""
    paid: Counter[tuple[Party, Party]] = Counter()
    for each in payments.listing(ledger):
        if each.night == night and each.kind == "payment":
            paid[each.payer, each.payee] += each.amount
    stored, cleared = load_stored(Journal(ledger, night)), Counter[tuple[Party, Party]]()
    for transfer in credited(stored, book_of(stored)):
        cleared[transfer.payer, transfer.payee] += transfer.amount
    return paid | cleared


def _strike_known_payments(ledger: Ledger, night: int, paid: Counter[tuple[Party, Party]]) -> None:
    """Strike the file's payments that the ledger kept from the replaced night, so that none counts twice."""
    for each in payments.listing(ledger):
        typed_at = each.night == night and payments.typed_at(ledger, each.number)
        if typed_at and each.amount <= paid[each.payer, each.payee]:
            paid[each.payer, each.payee] -= each.amount
            strike(ledger, *typed_at)
