"""Verifying a whole ledger: the file, every stored record, what is owed, and an audit of each night."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import cache
from pathlib import Path

from msgspec import Struct
from msgspec.json import Decoder
from msgspec.structs import replace

from referee.cards.card import read_cards
from referee.hand.events import Call, GameRecord, Story
from referee.hand.rules import Rules
from referee.language.names import BOX
from referee.ledger import connect, debts
from referee.ledger.audit import UNREADABLE, Audit, Problem
from referee.ledger.file import Ledger
from referee.ledger.journal import TONIGHT
from referee.ledger.packing import unpack
from referee.ledger.twins import alike
from referee.ledger.write_events import person
from referee.money.amounts import Money, Player, money
from referee.money.bank import Entry
from referee.text import label


@cache
def _card(word: bytes) -> object:
    return read_cards(word.decode())


_LINE = "JOIN lines ON lines.id = line"
_HAND = f"JOIN hands ON hands.id = hand {_LINE}"
# Each kind of stored record: what to call it, its column, any packed one, the way to its line, and how to read it.
_RECORDS: list[tuple[str, str, str, str, Callable[[bytes], object]]] = [
    ("log entry", "record", "NULL", f"entries {_LINE}", Decoder(Entry).decode),
    ("game", "record", "NULL", f"games {_LINE}", Decoder(GameRecord).decode),
    ("deal", "call", "NULL", f"hands {_LINE}", Decoder(Call).decode),
    ("list of rules", "rules", "NULL", f"hands {_LINE}", Decoder(Rules).decode),
    ("ruling", "story", "hands.packed", f"hands {_LINE}", Decoder(Story).decode),
    ("pot", "eligible", "NULL", f"hand_pots {_HAND}", Decoder(list[str]).decode),
    ("list of cards", "cards", "NULL", f"hand_cards {_HAND}", lambda stored: [*map(_card, stored.split())]),
]


class Findings(Struct, frozen=True):
    problems: list[Problem]
    nights: int = 0
    hands: int = 0
    lines: int = 0
    alike: list[tuple[int, int]] = []  # Nights that look like one game. Only the host can say whether they are.


def check(ledger: Ledger, progress: Callable[[Sequence[int]], Iterator[int]] = iter) -> Findings:
    """Check the ledger as it is at one moment, though a table may be running.

    SQLite checks the file on a second connection meanwhile. If that is damaged, nothing read from it can be trusted.
    """
    with ledger.reading(), ThreadPoolExecutor(1) as beside:  # Two that closed at once would leave an empty log behind.
        in_the_file = beside.submit(_in_the_file, ledger.path)
        try:
            found = _in_the_books(ledger, progress)
        except Exception:  # A damaged file can hold anything.
            if not any(in_the_file.result()):
                raise
            found = Findings([])
        damage, loose = in_the_file.result()
    return (
        Findings(damage)
        if damage
        else replace(found, problems=sorted(loose + found.problems, key=lambda each: each.night or 0))
    )


def _in_the_books(ledger: Ledger, progress: Callable[[Sequence[int]], Iterator[int]]) -> Findings:
    problems = [*_open_nights(ledger), *_unreadable(ledger), *_unshared_pots(ledger)]
    if not problems:  # These read across nights, and need every record to be whole.
        problems += [*_debts(ledger), *half_set_off(ledger), *_games_that_do_not_add_up(ledger)]
    for night in progress([row["id"] for row in ledger.rows("SELECT id FROM nights ORDER BY id")]):
        problems += Audit(ledger, night).problems()
    sql = "SELECT count(*), coalesce(sum(hands), 0) FROM nights WHERE id > 0 AND NOT removed"
    nights, hands = ledger.db.execute(sql).fetchone()
    lines = ledger.value("SELECT count(*) FROM lines")
    return Findings(problems, nights, hands, lines, [] if problems else alike(ledger))


def _in_the_file(path: Path | None) -> tuple[list[Problem], list[Problem]]:
    """The damage to the file, and then what else SQLite can find by itself."""
    with Ledger(path, read_only=True) as ledger, ledger.reading():
        damage = list(_damage(ledger))
        return damage, [] if damage else [*_loose_rows(ledger), *_unbalanced_lines(ledger), *_wrong_tallies(ledger)]


def _damage(ledger: Ledger) -> Iterator[Problem]:
    for (report,) in ledger.db.execute("PRAGMA integrity_check(10)").fetchall():
        faults = [line for line in report.split("\n") if line != "ok" and not line.startswith("***")]
        yield from (Problem(f"The file is damaged: {fault}.") for fault in faults)
    parts = "SELECT type, name FROM sqlite_master"
    with closing(connect.in_memory()) as new:
        missing = set(new.execute(parts)) - set(ledger.db.execute(parts))
    yield from (Problem(f"The {kind} `{name}` is missing.") for kind, name in sorted(missing))


def _loose_rows(ledger: Ledger) -> Iterator[Problem]:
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
    def is_readable(read: Callable[[bytes], object], text: bytes, packed: bytes | None) -> bool:
        try:
            read(unpack(packed) if packed else text)
        except UNREADABLE:
            return False
        return True

    for name, column, packed, source, read in _RECORDS:
        record, table = f"CAST({column} AS BLOB), {packed}", source.split()[0]
        if not all(is_readable(read, *row) for row in ledger.db.execute(f"SELECT {record} FROM {table}")):
            for night, line, *row in ledger.db.execute(f"SELECT lines.night, seq, {record} FROM {source}"):
                if not is_readable(read, *row):
                    yield Problem(f"The stored {name} cannot be read.", night, line)


def _unshared_pots(ledger: Ledger) -> Iterator[Problem]:
    sql = """SELECT hands.night, seq, number FROM hands JOIN lines ON lines.id = line
        WHERE hands.pot != (SELECT coalesce(sum(amount), 0) FROM hand_pots WHERE hand = hands.id)
        OR hands.pot != (SELECT coalesce(sum(amount), 0) FROM hand_awards WHERE hand = hands.id)"""
    for night, line, hand in ledger.db.execute(sql).fetchall():
        yield Problem(f"What was awarded in hand {hand} does not add up to its pots.", night, line)


def _debts(ledger: Ledger) -> Iterator[Problem]:
    stored, wanted = debts.stored_rows(ledger), debts.worked_out_rows(ledger)
    for night in sorted(stored.keys() | wanted.keys()):
        if stored.get(night) != wanted.get(night):
            yield Problem("What is stored as owed is not what the nights and the payments give.", night or None)
    sql = """WITH outside AS (SELECT * FROM standing_payments WHERE NOT in_its_night AND NOT waiting),
        moved (currency, source, target, amount) AS (
            SELECT currency, payer, payee, unpaid FROM closed_settlements
            UNION ALL SELECT currency, payee, payer, amount FROM outside
            UNION ALL SELECT currency, payee, payer, unpaid FROM debts)"""
    for currency, player, off in _imbalances(ledger, sql):
        yield Problem(f"What {label(player)} is owed differs by {money(abs(off), currency)} from dues less payments.")


def half_set_off(ledger: Ledger) -> Iterator[Problem]:
    """An older release wrote a set-off as a line in each night, and `undo` could take back only one of them."""
    sql = """WITH moved (currency, source, target, amount) AS (
        SELECT currency, payer, payee, amount FROM standing_payments WHERE set_off)"""
    for currency, player, off in _imbalances(ledger, sql):
        if off < 0:
            wrong = f"Half of a set-off was taken back, so {player} owes {money(-off, currency)} too little."
            yield Problem(f"{wrong} `referee paid --set-off` mends that.")


def _imbalances(ledger: Ledger, moves: str) -> list[tuple[str, Player, Money]]:
    """For each player, what has come to her less what has left her, if that is not zero."""
    sql = f"""{moves} SELECT currency, coalesce((SELECT name FROM players WHERE id = player), ?), sum(amount) FROM (
            SELECT currency, target AS player, amount FROM moved UNION ALL SELECT currency, source, -amount FROM moved)
        GROUP BY currency, player HAVING sum(amount)"""
    return ledger.db.execute(sql, [BOX]).fetchall()


def _games_that_do_not_add_up(ledger: Ledger) -> Iterator[Problem]:
    sql = "SELECT night, game FROM game_results GROUP BY night, game HAVING sum(won)"
    for night, game in ledger.db.execute(sql).fetchall():
        yield Problem(f"The results of {game} do not add up to zero.", night)
