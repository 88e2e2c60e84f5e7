"""Verifying a whole ledger: the file, every stored record, and each night's books against its postings."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import DecodeError, Struct
from msgspec.json import Decoder
from msgspec.structs import replace

from referee.cards.card import read_cards
from referee.errors import Refused
from referee.hand.events import Call, GameRecord, Story
from referee.hand.rules import Rules
from referee.language.names import BOX
from referee.ledger import connect, debts
from referee.ledger.file import Ledger
from referee.ledger.journal import TONIGHT, Journal
from referee.ledger.loading import REPLAYS_DIFFERENTLY, load
from referee.ledger.packing import unpack
from referee.ledger.twins import alike
from referee.ledger.write_events import About, account_of, balances_of, outline, person
from referee.money.amounts import Money, Player, money
from referee.money.bank import ASIDE, DIFFERENCE, POOL, POT, STACK, WAIVED, Account, Entry
from referee.night.night import State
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
_STATE = Decoder(State)
_UNREADABLE = (DecodeError, Refused, UnicodeError)


class Problem(Struct, frozen=True):
    text: str
    night: int | None = None
    line: int | None = None  # Its number within the night.
    player: Player | None = None


class Audit:
    def __init__(self, ledger: Ledger, night: int) -> None:
        self.ledger, self.night, self.journal = ledger, night, Journal(ledger, night)
        self.about = About(*self._rows("SELECT date, title, currency, status, hands FROM nights WHERE id = ?")[0])
        self.posted: dict[Account, Money] = defaultdict(int)  # The sum of the lines that stand.
        self.head = self.added_to = 0  # The last of those lines that has been read, and that is in the sum.
        self.has_differed = False  # A stored state has differed from the postings, and so will all that follow.

    def problems(self) -> Iterator[Problem]:
        yield from self._lines()
        yield from self._differences(self.journal.balances(), "The running total")
        yield from self._state()
        if self.about.status == "closed":
            yield from self._payments()

    def _lines(self) -> Iterator[Problem]:
        last = 0
        # As bytes, since Python's sqlite3 stops at the first text that is not UTF-8.
        sql = """SELECT seq, kind = 'change' AND NOT undone, after, coalesce(packed, CAST(state AS BLOB)),
            packed NOTNULL FROM lines WHERE night = ? ORDER BY seq"""
        for seq, stands, after, state, is_packed in self._rows(sql):
            if seq != last + 1:
                yield self._problem("The line is missing.", last + 1)
            last = seq
            if stands:
                if after != self.head:
                    yield self._problem(f"It was typed after line {after}, but now follows line {self.head}.", seq)
                self.head = seq
            if state is not None:
                yield from self._stored_state(unpack(state) if is_packed else state, seq, stands)
        self._add_up_postings()

    def _add_up_postings(self) -> None:
        """As far as the head."""
        sql = """SELECT account, player, sum(amount) FROM lines JOIN postings ON line = lines.id
            WHERE night = ? AND seq > ? AND seq <= ? AND kind = 'change' AND NOT undone GROUP BY 1, 2"""
        for kind, player, amount in self.ledger.db.execute(sql, [self.night, self.added_to, self.head]):
            self.posted[(kind, player) if player else account_of(kind, player)] += amount
        self.added_to = self.head

    def _stored_state(self, stored: bytes, line: int, stands: bool) -> Iterator[Problem]:
        try:
            state = _STATE.decode(stored)
        except _UNREADABLE:
            yield self._problem("The stored state of the night cannot be read.", line)
            return
        if stands and not (state.game or self.has_differed):
            self._add_up_postings()
            problems = list(self._differences(balances_of(state), "The stored state", self.head))
            if pot := self.posted[POT] + self.posted[ASIDE]:
                problems.append(self._problem(f"{self._money(pot)} is left in the pot outside a game.", self.head))
            self.has_differed = bool(problems)
            yield from problems

    def _state(self) -> Iterator[Problem]:
        try:
            loaded = load(self.journal)
        except Refused as error:
            yield self._problem(f"The night cannot be taken up from here. {error}", self.head)
            return
        if not loaded:
            if self.about.status != "abandoned":
                yield self._problem(f"It is {self.about.status}, but none of its lines stands.")
            return
        state = loaded.night.state
        if loaded.differs and loaded.night.driver:
            yield self._problem(REPLAYS_DIFFERENTLY, self.head)
        elif not self.has_differed:
            yield from self._differences(balances_of(state), "The hand in progress", self.head)
        about, seats, settlements, struck, entrants = outline(state)
        if set(entrants) != {row[1:] for row in self._rows("SELECT * FROM entrants WHERE night = ?")}:
            yield self._problem("Its tournament results are not what its lines say.")
        results = [result for each in state.tournaments for result in each.results(state.seats)]
        unpaid = sum(each.paid - each.prize - each.bounties for each in results)
        if unpaid != self.posted[POOL] or (unpaid and not loaded.night.tournament):
            yield self._problem("Its prizes and bounties do not add up to what was paid in.")
        if about != self.about:
            yield self._problem("Its date, title, currency, status or number of hands is not what its lines say.")
        stored = dict(self._rows("SELECT name, position FROM seats WHERE night = ?"))
        for name in sorted({name for name, _ in seats.items() ^ stored.items()}):
            yield self._problem("The seat is not what the night's lines say.", player=name)
        fixed = self._rows("SELECT position, payer, payee, amount, unpaid FROM settlements WHERE night = ?")
        if settlements != fixed and not (state.status == "open" and state.reopened):
            yield self._problem("Its payments are not those that its lines fixed.")
        sql = "SELECT 1 FROM payments WHERE night = ? AND struck AND entry NOT IN (SELECT value FROM json_each(?))"
        if not state.game and self.ledger.value(sql, self.night, str(struck)):
            yield self._problem("One of its payments is marked as struck, and its lines do not say so.")

    def _payments(self) -> Iterator[Problem]:
        dues: Counter[Player] = Counter()
        for (kind, owner), amount in self.posted.items():
            if owner:
                dues[owner] += amount
            if amount and (kind == STACK or ((kind, owner) == DIFFERENCE and amount != -self.posted[WAIVED, ""])):
                yield self._problem(f"The night is closed with {self._money(amount)} in `{kind}`.", player=owner)
        for payer, payee, unpaid in self._rows("SELECT payer, payee, unpaid FROM settlements WHERE night = ?"):
            dues[payer or BOX] += unpaid
            dues[payee or BOX] -= unpaid
        for player, due in dues.items():
            if due:
                whom = "the box" if player == BOX else "this player"
                text = f"The payments leave {whom} {'due' if due > 0 else 'owing'} {self._money(abs(due))}."
                yield self._problem(text, player=player)

    def _differences(self, claimed: Mapping[Account, Money], source: str, line: int | None = None) -> Iterator[Problem]:
        if claimed == {account: amount for account, amount in self.posted.items() if amount}:
            return
        for kind, owner in sorted({*claimed, *self.posted}):
            said, posted = claimed.get((kind, owner), 0), self.posted[kind, owner]
            if said != posted:
                name = "box" if owner == BOX else kind
                text = f"{source} has {self._money(said)} in `{name}`, and the postings have {self._money(posted)}."
                yield self._problem(text, line, owner)

    def _problem(self, text: str, line: int | None = None, player: Player = "") -> Problem:
        return Problem(text, self.night, line, person(player))

    def _money(self, amount: Money) -> str:
        return money(amount, self.about.currency)

    def _rows(self, sql: str) -> list[tuple[Any, ...]]:
        return self.ledger.db.execute(sql, [self.night]).fetchall()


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
    with ThreadPoolExecutor(1) as beside:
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
    with ledger.reading():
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
        except _UNREADABLE:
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
