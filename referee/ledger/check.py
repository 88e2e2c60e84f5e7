"""Verifying a whole ledger: the file, every stored record, what is owed, and an audit of each night."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import cache

from msgspec import Struct
from msgspec.json import Decoder

from referee.books.records import Payment
from referee.books.statement import counted_payments
from referee.cards.card import read_cards
from referee.hand.events import Call, GameRecord, Story
from referee.hand.rules import Rules
from referee.language.command import Command
from referee.ledger import book, connect
from referee.ledger.audit import UNREADABLE, Audit, Problem
from referee.ledger.duplicates import alike
from referee.ledger.file import Ledger
from referee.ledger.journal import TONIGHT
from referee.ledger.packing import unpack
from referee.ledger.rows import person
from referee.money.amounts import money
from referee.money.bank import Entry, Party
from referee.money.payments import Transfer, dues_of
from referee.text import listed


@cache
def _card(word: bytes) -> object:
    return read_cards(word.decode())


def _packed(kind: object) -> Callable[[bytes], object]:
    decoder = Decoder(kind)
    return lambda stored: decoder.decode(unpack(stored))


_LINE = "JOIN lines ON lines.id = line"
_HAND = f"JOIN hands ON hands.id = hand {_LINE}"
# Each kind of stored record: what to call it, its column, the way to its line, and how to read it.
_RECORDS: list[tuple[str, str, str, Callable[[bytes], object]]] = [
    ("line", "commands", "lines", _packed(list[Command])),
    ("log entry", "record", f"entries {_LINE}", Decoder(Entry).decode),
    ("game", "record", f"games {_LINE}", Decoder(GameRecord).decode),
    ("deal", "call", f"hands {_LINE}", Decoder(Call).decode),
    ("list of rules", "rules", f"hands {_LINE}", Decoder(Rules).decode),
    ("ruling", "story", f"hands {_LINE}", _packed(Story)),
    ("pot", "eligible", f"hand_pots {_HAND}", Decoder(list[str]).decode),
    ("list of cards", "cards", f"hand_cards {_HAND}", lambda stored: [*map(_card, stored.split())]),
]


class Findings(Struct, frozen=True):
    problems: list[Problem]
    nights: int = 0
    hands: int = 0
    lines: int = 0
    alike: list[tuple[int, int]] = []  # Nights that look like one game. Only the host can say whether they are.


def check(ledger: Ledger, progress: Callable[[Sequence[int]], Iterator[int]] = iter) -> Findings:
    """Check the ledger as it is at one moment, though a table may be running."""
    with ledger.reading():
        if damage := list(_damage(ledger)):  # Then nothing that is read from the file can be trusted.
            return Findings(damage)
        problems = [*_open_nights(ledger), *_unreadable(ledger), *_unshared_pots(ledger)]
        if not problems:  # These read across nights, and need every record to be whole.
            problems += [*_debts(ledger), *_games_that_do_not_add_up(ledger)]
        problems = [*_orphan_rows(ledger), *_unbalanced_lines(ledger), *_wrong_tallies(ledger), *problems]
        for night in progress([row["id"] for row in ledger.rows("SELECT id FROM nights ORDER BY id")]):
            problems += Audit(ledger, night).problems()
        sql = "SELECT count(*), coalesce(sum(hands), 0) FROM nights WHERE id > 0 AND NOT removed"
        nights, hands = ledger.db.execute(sql).fetchone()
        lines = ledger.value("SELECT count(*) FROM lines")
        problems.sort(key=lambda each: each.night or 0)
        return Findings(problems, nights, hands, lines, [] if problems else alike(ledger))


def _damage(ledger: Ledger) -> Iterator[Problem]:
    """Find damage to the file itself, and missing tables, indexes or views."""
    for (report,) in ledger.db.execute("PRAGMA integrity_check(10)").fetchall():
        faults = [line for line in report.split("\n") if line != "ok" and not line.startswith("***")]
        yield from (Problem(f"The file is damaged: {fault}.") for fault in faults)
    parts = "SELECT type, name FROM sqlite_master"
    with closing(connect.in_memory()) as new:
        missing = set(new.execute(parts)) - set(ledger.db.execute(parts))
    yield from (Problem(f"The {kind} `{name}` is missing.") for kind, name in sorted(missing))


def _orphan_rows(ledger: Ledger) -> Iterator[Problem]:
    """Find rows whose foreign keys point to nothing."""
    sql = 'SELECT "table", parent, count(*) FROM pragma_foreign_key_check GROUP BY 1, 2'
    for table, parent, rows in ledger.db.execute(sql).fetchall():
        yield Problem(f"Rows of `{table}` point to rows of `{parent}` that are gone ({rows:,}).")


def _unbalanced_lines(ledger: Ledger) -> Iterator[Problem]:
    sql = """SELECT night, seq, currency, total
        FROM (SELECT line, sum(amount) AS total FROM postings GROUP BY line HAVING total)
        JOIN lines ON lines.id = line JOIN nights ON nights.id = night"""
    for night, line, currency, total in ledger.db.execute(sql).fetchall():
        yield Problem(f"Its postings do not balance: they add up to {money(total, currency)}.", night, line)


def _wrong_tallies(ledger: Ledger) -> Iterator[Problem]:
    sql = """SELECT game, player FROM (
            SELECT game, player, hands, won FROM tallies WHERE night = :id
            UNION ALL SELECT game, player, -hands, -won FROM lines JOIN results ON line = lines.id
            WHERE night = :id AND NOT undone)
        GROUP BY game, player HAVING sum(hands) OR sum(won)"""
    for night in ledger.rows("SELECT id FROM nights"):
        for game, player in ledger.db.execute(sql, night).fetchall():
            text = f"The running total for {game} is not the sum of its results."
            yield Problem(text, night["id"], player=person(player))


def _open_nights(ledger: Ledger) -> Iterator[Problem]:
    nights = [row["id"] for row in ledger.rows(f"SELECT id FROM nights WHERE {TONIGHT} ORDER BY id")]
    for night in nights[1:]:
        yield Problem(f"It is open, and so is night {nights[0]}. A ledger has only one open night.", night)


def _unreadable(ledger: Ledger) -> Iterator[Problem]:
    for name, column, source, read in _RECORDS:
        sql = f"SELECT lines.night, seq, CAST({column} AS BLOB) FROM {source} WHERE {column} IS NOT NULL"
        for night, line, record in ledger.db.execute(sql):
            try:
                read(record)
            except UNREADABLE:
                yield Problem(f"The stored {name} cannot be read.", night, line)


def _unshared_pots(ledger: Ledger) -> Iterator[Problem]:
    """Find hands whose pots and awards do not add up to the same amount."""
    sql = """SELECT hands.night, seq, number FROM hands JOIN lines ON lines.id = line
        WHERE hands.pot != (SELECT coalesce(sum(amount), 0) FROM hand_pots WHERE hand = hands.id)
        OR hands.pot != (SELECT coalesce(sum(amount), 0) FROM hand_awards WHERE hand = hands.id)"""
    for night, line, hand in ledger.db.execute(sql).fetchall():
        yield Problem(f"What was awarded in hand {hand} does not add up to its pots.", night, line)


def _debts(ledger: Ledger) -> Iterator[Problem]:
    """Check the table `debts` against the account book, and each balance against dues less payments."""
    try:
        found, closings = book.load_book(ledger), book.last_closings(ledger)
    except UNREADABLE:
        yield Problem("A night's stored dues cannot be read.")
        return
    for night in book.stale_debt_rows(ledger, found):
        yield Problem("What is stored as owed is not what the nights and the payments give.", night or None)
    sums: Counter[tuple[str, Party]] = Counter()
    for each in closings:
        sums.update({(each.currency, player): sum(e.amount for e in parts) for player, parts in each.parts.items()})
    for payment in counted_payments(found, closings):
        sums.update({(payment.currency, party): payment.change_for(party) for party in (payment.payer, payment.payee)})
    sums.subtract(
        {(currency, party): due for currency, dues in found.balances().items() for party, due in dues.items()}
    )
    for (currency, player), off in sums.items():
        if off and isinstance(player, str):
            text = f"The balance differs by {money(abs(off), currency)} from dues less payments."
            yield Problem(text, player=player)
    yield from _half_set_offs([payment for payment in found.payments if payment.kind == "set-off"])


def _half_set_offs(set_offs: list[Payment]) -> Iterator[Problem]:
    """Find set-offs of which a part was removed. A set-off moves no money, so its parts must cancel out."""
    for currency in dict.fromkeys(each.currency for each in set_offs):
        parts = [each for each in set_offs if each.currency == currency]
        for player, due in dues_of(Transfer(each.payer, each.payee, each.amount) for each in parts).items():
            if due < 0:
                ways = listed(f"`referee payments remove {each.number}`" for each in parts)
                wrong = f"Half of a set-off was taken back, so {player} owes {money(-due, currency)} too little."
                yield Problem(f"{wrong} Take back the rest of it: {ways}.")


def _games_that_do_not_add_up(ledger: Ledger) -> Iterator[Problem]:
    sql = "SELECT night, game FROM game_results GROUP BY night, game HAVING sum(won)"
    for night, game in ledger.db.execute(sql).fetchall():
        yield Problem(f"The results of {game} do not add up to zero.", night)
