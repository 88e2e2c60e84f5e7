"""Checking one night: that its lines, stored states and list of payments agree with its postings."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import DecodeError, Struct
from msgspec.json import Decoder

from referee.errors import Refused
from referee.ledger.file import Ledger
from referee.ledger.journal import COUNTED, Journal
from referee.ledger.loader import REPLAYS_DIFFERENTLY, load
from referee.ledger.outline import About, balances_of, outline_of
from referee.ledger.packing import decode, unpack
from referee.ledger.rows import person
from referee.ledger.seats import Seats
from referee.money.amounts import Money, Player, money
from referee.money.bank import ASIDE, BOX, DIFFERENCE, POOL, POT, STACK, WAIVED, Account, Party
from referee.money.payments import Transfer, dues_of
from referee.night.dues import own_dues
from referee.night.night import Night, State

_STATE = Decoder(State)
UNREADABLE = (DecodeError, Refused, UnicodeError)


class Problem(Struct, frozen=True):
    text: str
    night: int | None = None
    line: int | None = None  # Its number within the night.
    player: Player | None = None


class Audit:
    """Finds the problems of one night."""

    def __init__(self, ledger: Ledger, night: int) -> None:
        self.ledger, self.night, self.journal = ledger, night, Journal(ledger, night)
        self.journal.seats = Seats({})  # The records are compared as they are stored, under the ids of the seats.
        self.about = About(*self._rows("SELECT date, title, currency, status, hands FROM nights WHERE id = ?")[0])
        self.posted: dict[Account, Money] = defaultdict(int)  # The sum of the lines that count.
        self.head = self.added_to = 0  # The last of those lines that has been read, and that is in the sum.
        self.has_differed = False  # A stored state has differed from the postings, and so will all that follow.

    def problems(self) -> Iterator[Problem]:
        yield from self._lines()
        yield from self._differences(self.journal.balances(), "The running total")
        yield from self._state()
        if self.about.status == "closed":
            yield from self._leftovers()

    def _lines(self) -> Iterator[Problem]:
        """Check that the lines follow one another with none missing, and check each state that they stored."""
        last = 0
        sql = f"SELECT seq, {COUNTED}, after, state FROM lines WHERE night = ? ORDER BY seq"
        for seq, counts, after, state in self._rows(sql):
            if seq != last + 1:
                yield self._problem("The line is missing.", last + 1)
            last = seq
            if counts:
                if after != self.head:
                    yield self._problem(f"It was typed after line {after}, but now follows line {self.head}.", seq)
                self.head = seq
            if state is not None:
                yield from self._stored_state(unpack(state), seq, counts)
        self._add_up_postings()

    def _add_up_postings(self) -> None:
        """Add the postings of the lines that have been read since the last call."""
        sql = f"""SELECT account, player, sum(amount) FROM lines JOIN postings ON line = lines.id
            WHERE night = ? AND seq > ? AND seq <= ? AND {COUNTED} GROUP BY 1, 2"""
        for kind, player, amount in self.ledger.db.execute(sql, [self.night, self.added_to, self.head]):
            self.posted[kind, player or ""] += amount
        self.added_to = self.head

    def _stored_state(self, stored: bytes, line: int, counts: bool) -> Iterator[Problem]:
        try:
            state = _STATE.decode(stored)
        except UNREADABLE:
            yield self._problem("The stored state of the night cannot be read.", line)
            return
        if counts and not (state.game or self.has_differed):
            self._add_up_postings()
            problems = list(self._differences(balances_of(state), "The stored state", self.head))
            if pot := self.posted[POT] + self.posted[ASIDE]:
                problems.append(self._problem(f"{self._money(pot)} is left in the pot outside a game.", self.head))
            self.has_differed = bool(problems)
            yield from problems

    def _state(self) -> Iterator[Problem]:
        """Load the night, and compare it with what the tables say about it."""
        try:
            loaded = load(self.journal)
        except Refused as error:
            yield self._problem(f"The night cannot be taken up from here. {error}", self.head)
            return
        if not loaded:
            if self.about.status != "abandoned":
                yield self._problem(f"It is {self.about.status}, but none of its lines counts.")
            return
        state = loaded.night.state
        if loaded.differs and loaded.night.driver:
            yield self._problem(REPLAYS_DIFFERENTLY, self.head)
        elif not self.has_differed:
            yield from self._differences(balances_of(state), "The hand in progress", self.head)
        outline = outline_of(loaded.night, self.journal.seats)
        if not self._is_stored("entrants", outline.entrants):
            yield self._problem("Its tournament results are not what its lines say.")
        results = [result for each in state.tournaments for result in each.results()]
        unpaid = sum(each.paid - each.prize - each.bounties for each in results)
        if unpaid != self.posted[POOL] or (unpaid and not loaded.night.tournament):
            yield self._problem("Its prizes and bounties do not add up to what was paid in.")
        if outline.about != self.about:
            yield self._problem("Its date, title, currency, status or number of hands is not what its lines say.")
        stored = dict(self._rows("SELECT name, position FROM seats WHERE night = ?"))
        for name in sorted({name for name, _ in outline.seats.items() ^ stored.items()}):
            yield self._problem("The seat is not what the night's lines say.", player=name)
        if state.status == "closed" and not self.has_differed:
            yield from self._dues(loaded.night)
        sql = "SELECT 1 FROM payments WHERE night = ? AND struck AND entry NOT IN (SELECT value FROM json_each(?))"
        if not state.game and self.ledger.value(sql, self.night, str(outline.struck)):
            yield self._problem("One of its payments is marked as struck, and its lines do not say so.")

    def _leftovers(self) -> Iterator[Problem]:
        """Find chips, or a difference, that `close` should have cleared."""
        for (kind, owner), amount in self.posted.items():
            if amount and (kind == STACK or ((kind, owner) == DIFFERENCE and amount != -self.posted[WAIVED, ""])):
                yield self._problem(f"The night is closed with {self._money(amount)} in `{kind}`.", player=owner)

    def _dues(self, night: Night) -> Iterator[Problem]:
        """Check that the stored list of payments settles each party's due."""
        sql = """SELECT debts FROM closings JOIN lines ON lines.id = line
            WHERE closings.night = ? AND NOT undone ORDER BY closings.id DESC LIMIT 1"""
        try:
            listed, own = dues_of(decode(self.ledger.value(sql, self.night) or "[]", list[Transfer])), own_dues(night)
        except UNREADABLE:
            return  # That has been named already.
        for party, due in own.items():
            if off := due - listed.get(party, 0):
                whom = "the box" if party == BOX else "this player"
                text = f"Its list of payments leaves {whom} {'due' if off > 0 else 'owing'} {self._money(abs(off))}."
                yield self._problem(text, player=party)

    def _differences(self, claimed: Mapping[Account, Money], source: str, line: int | None = None) -> Iterator[Problem]:
        """Compare the balances that `source` claims with the sums of the postings."""
        if claimed == {account: amount for account, amount in self.posted.items() if amount}:
            return
        for kind, owner in sorted({*claimed, *self.posted}):
            said, posted = claimed.get((kind, owner), 0), self.posted[kind, owner]
            if said != posted:
                text = f"{source} has {self._money(said)} in `{kind}`, and the postings have {self._money(posted)}."
                yield self._problem(text, line, owner)

    def _is_stored(self, table: str, rows: list[dict[str, object]]) -> bool:
        stored = self.ledger.rows(f"SELECT * FROM {table} WHERE night = ?", self.night)
        return len(stored) == len(rows) and all(row | {"night": self.night} in stored for row in rows)

    def _problem(self, text: str, line: int | None = None, player: Party = "") -> Problem:
        return Problem(text, self.night, line, person(player))

    def _money(self, amount: Money) -> str:
        return money(amount, self.about.currency)

    def _rows(self, sql: str) -> list[tuple[Any, ...]]:
        return self.ledger.db.execute(sql, [self.night]).fetchall()
