"""One night's lines in the ledger: adding them, taking them back, and finding where the night stands."""

import uuid
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from functools import cached_property
from typing import TypeVar

import msgspec
from msgspec import Struct

from referee.books.records import Closing, Record
from referee.hand.between_hands import Transcript
from referee.hand.events import Call, GameRecord, GameResult
from referee.language.command import Command
from referee.language.names import key
from referee.ledger import book, rows
from referee.ledger.file import Ledger
from referee.ledger.outline import Outline, mark_struck_payments, new_number, renumber, write_outline
from referee.ledger.packing import decode, pack, unpack
from referee.ledger.seats import Seats, load_seats
from referee.money.amounts import Money, Player
from referee.money.bank import Account, Entry, Event, Move
from referee.night.night import Archive, Happening, Mark, State

T = TypeVar("T")

_DEALT = "source IN ('table', 'file')"  # Not imported.
_IN_USE = "status = 'open' AND NOT correcting AND NOT removed"
TONIGHT = f"{_IN_USE} AND EXISTS (SELECT 1 FROM seats WHERE night = nights.id)"
_LAST_WRITTEN = "(SELECT night FROM lines ORDER BY id DESC LIMIT 1)"
COUNTED = "kind = 'change' AND NOT undone"


class StoredLine(Struct, frozen=True):
    id: int
    seq: int  # Its number within the night.
    after: int  # The number of the line that it followed, or 0.
    typed: str
    by_clock: bool
    commands: list[Command]


class NewLine(Struct, frozen=True):
    """A line that has been decided, and is still to be stored."""

    typed: str
    commands: list[Command]
    events: list[Event]
    mark: Mark  # With no state, it holds only what has happened since the line before.
    outline: Outline
    by_clock: bool = False


class Step(Struct, frozen=True):
    """One `undo` or `redo`: the lines that it takes back, newest first, or those that it puts back."""

    lines: list[StoredLine]
    undoes: bool
    dropped: list[StoredLine] = []  # The clock's lines since the `undo`, which a `redo` takes back first.

    @property
    def asked_for(self) -> list[StoredLine]:
        """The lines that a person typed; or the last line, if the tournament clock wrote them all."""
        return [line for line in self.lines if not line.by_clock] or self.lines[-1:]

    @property
    def head(self) -> int:
        """The number of the last line that counts after this step, or 0."""
        return self.lines[-1].after if self.undoes else self.lines[-1].seq


def open_night(ledger: Ledger, other_than: int | None = None) -> int | None:
    """The number of tonight's night: open, with somebody seated, and not merely being corrected."""
    night: int | None = ledger.value(f"SELECT id FROM nights WHERE {TONIGHT} AND id IS NOT ?", other_than)
    return night


def night_to_resume(ledger: Ledger) -> int | None:
    """The night for a table to continue.

    That is tonight's, or else one that has only settings so far, if nothing has been written since those.
    """
    sql = f"SELECT id FROM nights WHERE {_IN_USE} AND id = {_LAST_WRITTEN}"
    return open_night(ledger) or ledger.value(sql)


def last_closed_night(ledger: Ledger) -> int | None:
    night: int | None = ledger.value(
        f"SELECT id FROM counted_nights WHERE status = 'closed' AND {_DEALT} ORDER BY date DESC, id DESC LIMIT 1"
    )
    return night


def last_written_night(ledger: Ledger) -> int | None:
    night: int | None = ledger.value(f"SELECT {_LAST_WRITTEN}")
    return night


class Journal(Archive):
    """One night's lines, under today's names. `night` is None until the first line of a new night is written."""

    def __init__(self, ledger: Ledger, night: int | None = None, source: str = "table", *, correcting: bool = False):
        self.ledger, self.night, self.source = ledger, night, source
        self.correcting = correcting  # An old night that is reopened to correct it is not tonight's.
        self.alone = False  # Whether the rest of the account book is left out, as it is for a night file.
        self._outline: Outline | None = None  # The last that was written, to save writing it again.

    @cached_property
    def seats(self) -> Seats:
        """The night's seats, read once. So a night file or an import keeps the names that it gives."""
        return load_seats(self.ledger, self.night)

    # Reading

    def length(self) -> int:
        """How many lines the night has, including undone ones and the `undo` lines themselves."""
        return self.ledger.value("SELECT max(seq) FROM lines WHERE night = ?", self.night) or 0

    def last_id(self) -> int | None:
        """The id of the night's newest line, which no line of another night has."""
        sql = "SELECT id FROM lines WHERE night = ? ORDER BY seq DESC LIMIT 1"
        newest: int | None = self.ledger.value(sql, self.night)
        return newest

    def head(self) -> int:
        """The number of the last line that counts, or 0."""
        sql = f"SELECT seq FROM lines WHERE night = ? AND {COUNTED} ORDER BY seq DESC LIMIT 1"
        return self.ledger.value(sql, self.night) or 0

    def last_typed_at(self) -> datetime | None:
        at = self.ledger.value("SELECT at FROM lines WHERE night = ? ORDER BY seq DESC LIMIT 1", self.night)
        return datetime.fromisoformat(at) if at else None

    def counted_lines(self, last: int = -1) -> list[StoredLine]:
        """The lines that changed the night and are not undone, oldest first; or only the `last` so many."""
        return self._lines(f"{COUNTED} ORDER BY seq DESC LIMIT ?", last)[::-1]

    def commands(self) -> list[Command]:
        return [command for line in self.counted_lines() for command in line.commands]

    def to_undo(self, times: int = 1) -> Step | None:
        """The step that takes back the last `times` typed lines, or None if there are none.

        Lines that the tournament clock wrote since go with them. Undone alone, the clock would write them again.
        """
        lines, head = list[StoredLine](), self.head()
        while times and head:
            lines += self._lines("seq = ?", head)
            times, head = times - (not lines[-1].by_clock), lines[-1].after
        return Step(lines, undoes=True) if lines else None

    def to_redo(self, times: int = 1) -> Step | None:
        """The step that puts back `times` undone lines, or None if a new line has been typed since the `undo`.

        Lines of the tournament clock do not prevent it. Those written since the `undo` are dropped, and the undone ones
        come back.
        """
        by_clock, head = list[StoredLine](), self.head()
        while head and (last := self._lines("seq = ?", head)[0]).by_clock:
            by_clock, head = [*by_clock, last], last.after
        lines = list[StoredLine]()
        while times and (found := self._to_next_typed(head)):
            lines, head, times = lines + found, found[-1].seq, times - 1
        put_back = [line for line in lines if line not in by_clock]
        return Step(put_back, False, [line for line in by_clock if line not in lines]) if lines else None

    def _to_next_typed(self, seq: int) -> list[StoredLine]:
        """The lines that lead from line `seq` to the newest typed line that followed it.

        All but the last of them are the clock's.
        """
        ways = []
        for line in self._lines("kind = 'change' AND seq > ? AND after = ?", seq, seq):
            if not line.by_clock:
                ways.append([line])
            elif rest := self._to_next_typed(line.seq):
                ways.append([line, *rest])
        return max(ways, key=lambda way: way[-1].seq, default=[])

    def mark(self, step: Step | None = None) -> Mark | None:
        """Read the mark from which to rebuild the night, as it is or as it would be after the step.

        This reads back only as far as the start of the hand.
        """
        sql = "SELECT seq, after, state, happened FROM lines WHERE night = ? AND seq <= ? ORDER BY seq DESC"
        since: tuple[Happening, ...] = ()
        with self.ledger.reading():
            wanted = step.head if step else self.head()
            # A cursor that is left half read would hold on to this moment of the ledger.
            with closing(self.ledger.db.execute(sql, [self.night, wanted])) as lines:
                for seq, after, state, happened in lines:
                    if seq == wanted:
                        since, wanted = decode(unpack(happened), tuple[Happening, ...]) + since, after
                        if state:
                            decode(state := unpack(state), State)
                            return self.seats.with_names(Mark(state, since))
        return None

    def balances(self, step: Step | None = None) -> dict[Account, Money]:
        """The stored balances that are not zero, or what they would be after the step."""
        found = self.ledger.rows(
            """SELECT account, player, sum(amount) AS amount FROM (
                SELECT account, player, amount FROM balances WHERE night = ?
                UNION ALL SELECT account, coalesce(player, ''), ? * amount FROM postings
                WHERE line IN (SELECT value FROM json_each(?))
            ) GROUP BY account, player HAVING sum(amount)""",
            self.night,
            -1 if step and step.undoes else 1,
            str([line.id for line in step.lines] if step else []),
        )
        balances = {(row["account"], row["player"]): row["amount"] for row in found}
        return self.seats.with_names(balances, dict[Account, Money])

    def entries(self) -> list[Entry]:
        sql = "SELECT record FROM entries JOIN lines ON lines.id = line WHERE entries.night = ? AND NOT undone"
        return [self.read(row["record"], Entry) for row in self.ledger.rows(sql, self.night)]

    def last_entries(self) -> dict[int, int]:
        """Map the id of each line that added to the log to the number of its last entry."""
        sql = """SELECT line, max(number) AS last FROM entries JOIN lines ON lines.id = line
            WHERE entries.night = ? AND NOT undone GROUP BY line"""
        return {row["line"]: row["last"] for row in self.ledger.rows(sql, self.night)}

    def game_holding(self, hand: int) -> GameRecord | None:
        sql = """SELECT record FROM games JOIN lines ON lines.id = line
            WHERE games.night = ? AND last_hand >= ? AND NOT undone ORDER BY last_hand, games.id DESC LIMIT 1"""
        stored = self.ledger.value(sql, self.night, hand)
        game = self.read(stored, GameRecord) if stored else None
        return game if game and game.first_hand <= hand else None

    def transcript(self, hand: int) -> Transcript | None:
        sql = """SELECT record FROM transcripts JOIN lines ON lines.id = line
            WHERE transcripts.night = ? AND hand = ? AND NOT undone ORDER BY line DESC, transcripts.id DESC LIMIT 1"""
        stored = self.ledger.value(sql, self.night, hand)
        return self.read(unpack(stored), Transcript) if stored else None

    def was_dealt_in(self, player: Player) -> bool:
        sql = """SELECT 1 FROM hands JOIN lines ON lines.id = line JOIN hand_players ON hand_players.hand = hands.id
            WHERE hands.night = ? AND player = ? AND NOT undone LIMIT 1"""
        return bool(self.ledger.value(sql, self.night, self.seats.with_ids(player, Player)))

    def number(self) -> int:
        return self.night if self.night and self.night > 0 else new_number(self.ledger, seated=True)

    def has_book(self) -> bool:
        return bool(self.night) or not self.alone

    def book_records(self) -> list[Record]:
        return book.records(self.ledger, at=self.night, alone=self.alone) if self.has_book() else []

    def last_closings(self) -> list[Closing]:
        return book.last_closings(self.ledger, self.night) if self.night and not self.alone else []

    def merged(self) -> Mapping[Player, Player]:
        return self.seats.merged

    def nights_played(self, player: Player) -> int:
        sql = """SELECT count(DISTINCT night) FROM players JOIN seats ON player_id = players.id
            JOIN counted_nights AS nights ON nights.id = night WHERE key = ? AND position"""
        return int(self.ledger.value(sql, key(player)))

    def now(self) -> float:
        return self.ledger.clock()

    def calls(self) -> dict[int, list[Call]]:
        """Map the id of each line that finished hands to the `deal` calls of those hands."""
        found: dict[int, list[Call]] = {}
        for row in self.ledger.rows("SELECT line, call FROM hands WHERE night = ? ORDER BY id", self.night):
            found.setdefault(row["line"], []).append(decode(row["call"], Call))
        return found

    def state_after(self, line: StoredLine) -> State | None:
        """The state that a line stored. In the middle of a hand it stores none."""
        stored = self.ledger.value("SELECT state FROM lines WHERE id = ?", line.id)
        return self.read(unpack(stored), State) if stored else None

    def read(self, stored: str | bytes, kind: type[T]) -> T:
        """Decode one of the night's records, and give it today's names."""
        return self.seats.with_names(decode(stored, kind), kind)

    def _lines(self, where: str, *values: object) -> list[StoredLine]:
        sql = f"SELECT id, seq, after, typed, by_clock, commands FROM lines WHERE night = ? AND {where}"
        found = self.ledger.rows(sql, self.night, *values)
        return [StoredLine(commands=self.read(unpack(row.pop("commands")), list[Command]), **row) for row in found]

    # Writing

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A write transaction that also resets this journal if it fails, so that the journal can still be used."""
        number = self.night
        try:
            with self.ledger.writing():
                yield
        except BaseException:
            self.night, self._outline = number, None  # Both were rolled back with the line.
            raise

    def add(self, line: NewLine) -> None:
        """Store a line and everything that it did, inside `writing`."""
        events = self.seats.with_ids([event for event in line.events if isinstance(event, rows.STORED_EVENTS)])
        mark, commands = self.seats.with_ids(line.mark), self.seats.with_ids(line.commands)
        night = self._store_outline(line.outline)
        number = self._add_line(
            "change",
            line.typed,
            by_clock=line.by_clock,
            commands=pack(msgspec.json.encode(commands)),
            state=pack(mark.state) if mark.state else None,
            happened=pack(msgspec.json.encode(mark.since)),
        )
        rows.write(self.ledger, night, number, events)
        if any(isinstance(event, Move | GameResult) for event in events):
            rows.add_to_totals(self.ledger, night, number, 1)
        if line.outline.struck:
            mark_struck_payments(self.ledger, night, line.outline)

    def take_step(self, step: Step, outline: Outline) -> None:
        """Store an undo or a redo. `outline` describes the night afterwards."""
        assert self.night
        for line in (*step.dropped, *step.lines):
            undoes = step.undoes or line in step.dropped
            self._add_line(verb := "undo" if undoes else "redo", verb)
            self.ledger.run("UPDATE lines SET undone = ? WHERE id = ?", undoes, line.id)
            rows.add_to_totals(self.ledger, self.night, line.id, -1 if undoes else 1)
        mark_struck_payments(self.ledger, self._store_outline(outline, stepping=True), outline)
        book.update_debts_at_commit(self.ledger)

    def _store_outline(self, outline: Outline, *, stepping: bool = False) -> int:
        """Store the night's outline, and return its number, which changes when the first player sits."""
        seated = any(outline.seats.values())
        if self.night is None:
            row = {"uuid": str(uuid.uuid4()), "date": outline.about.date, "source": self.source}
            self.night = self.ledger.insert("nights", id=new_number(self.ledger, seated=seated), **row)
        elif (self.night > 0) != seated:
            old, self.night = self.night, new_number(self.ledger, seated=seated)
            renumber(self.ledger, old, self.night)
        if outline != self._outline:
            write_outline(self.ledger, self.night, outline, self.seats, correcting=self.correcting, stepping=stepping)
            self._outline = outline
        return self.night

    def _add_line(self, kind: str, typed: str, **records: object) -> int:
        at = datetime.fromtimestamp(self.now(), UTC).isoformat(timespec="seconds")
        place = {"night": self.night, "seq": self.length() + 1, "after": self.head()}
        return self.ledger.insert("lines", **place, kind=kind, at=at, typed=typed, **records)
