"""A night file goes into the ledger, once."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator

from referee.errors import Illegal
from referee.formats.night_file import new_names, numbered_lines, paid_since, play_lines
from referee.language.names import BOX, key, respelled
from referee.ledger import nights, payments, twins
from referee.ledger.file import Ledger
from referee.ledger.history import names_now
from referee.ledger.imports import set_fingerprint
from referee.ledger.journal import Journal, open_night
from referee.ledger.players import by_key
from referee.ledger.twins import Summary
from referee.money.amounts import Player
from referee.table.mending import strike
from referee.table.table import Table
from referee.table.twice import Word, to_replace
from referee.text import when


def fingerprint(date: str, commands: Iterable[str]) -> str:
    """The same commands on the same date are the same night, however they were spelled and whatever was paid."""
    kept = [command for command in commands if not command.startswith(("date ", "paid "))]
    return hashlib.sha256("\n".join([date, *kept]).encode()).hexdigest()


def commands_of(journal: Journal) -> list[str]:
    return [command for line in journal.standing_lines() for command in line.resolved.split("\n")]


def store(played: Table, ledger: Ledger, text: str, word: Word) -> str:
    """Play into the ledger what has been played in memory, and say how that went."""
    state, commands = played.night.state, commands_of(played.journal)
    if not state.seats:
        return "Nobody sat down, so there is no night to store."
    mark = fingerprint(state.date, commands)
    with ledger.writing():
        known, nets = by_key(ledger), {player: played.night.net(player) for player in state.seats}
        today = {player: known.get(key(player), player) for player in nets}
        night = Summary(state.date, state.title, played.night.bank.currency, nets, today)
        stored = twins.near(ledger, [night])
        for other in stored:
            if other.date == state.date and mark in _fingerprints(ledger, other):
                return f"This is already stored as night {other.night}, so it was not again."
        old = to_replace([] if state.status == "abandoned" else [night], stored, word).get(night)
        if state.status == "open" and (tonight := open_night(ledger)):
            raise Illegal(
                f"Night {tonight} is still open, and a ledger has only one open night. "
                "End this file with `close`, or close that night at `referee table`."
            )
        paid = _paid_on(ledger, old) if old else Counter()
        table = Table(ledger, played.shelf, Journal(ledger, source="file"), played.today)
        play_lines(table, "", numbered_lines(text), lambda line, answer: None)
        new = table.journal.night
        assert new
        set_fingerprint(ledger, new, mark)
        if old:
            _strike_known_payments(table, paid)
            nights.replace(ledger, old, new)
        return f"Stored as night {new}" + when(old, f", in place of night {old}") + "."


def _fingerprints(ledger: Ledger, night: Summary) -> Iterator[str]:
    """Of the file that it came from, and of its export under that night's names and under today's."""
    yield night.fingerprint
    commands, names = commands_of(Journal(ledger, night.night)), new_names(ledger, night.night)
    yield fingerprint(night.date, commands)
    yield fingerprint(night.date, [respelled(command, names) for command in commands])


def _paid_on(ledger: Ledger, night: int) -> Counter[tuple[Player, Player]]:
    """What each player has handed to each other for this night, in its lines or since."""
    paid: Counter[tuple[Player, Player]] = Counter()
    for each in payments.listing(ledger):
        if each.night == night and payments.typed_at(ledger, each.number):
            paid[each.payer, each.payee] += each.amount
    return paid + paid_since(ledger, night)


def _strike_known_payments(table: Table, paid: Counter[tuple[Player, Player]]) -> None:
    """The ledger keeps the payments of a night that is replaced, so the file's own copies of them must go."""
    assert table.journal.night
    now = names_now(table.ledger, table.journal.night) | {BOX: BOX}
    for entry in table.night.entries():
        if entry.kind == "payment" and entry.number not in table.night.state.books.struck:
            pair = now[entry.player], now[entry.moves[0].source[1]]
            if entry.amount <= paid[pair]:
                paid[pair] -= entry.amount
                strike(table.ledger, table.journal.night, entry.number)
