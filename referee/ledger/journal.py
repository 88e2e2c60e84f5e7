"""One night's lines in the ledger: adding them, taking them back, and finding where the night stands."""

import uuid
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import UTC, datetime
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from referee.errors import LedgerTrouble
from referee.hand.between_hands import Progress, Transcript
from referee.hand.events import Call, GameRecord, Result, Story
from referee.hand.hand import Carry
from referee.ledger import write_events
from referee.ledger.file import Ledger
from referee.ledger.packing import pack, unpack
from referee.money.amounts import Money
from referee.money.bank import Account, Entry, Event, Move
from referee.night.night import Archive, Happening, Mark, State, Status

T = TypeVar("T")

_DEALT = "source IN ('table', 'file')"  # Not imported.
TONIGHT = "status = 'open' AND NOT correcting AND EXISTS (SELECT 1 FROM seats WHERE night = nights.id)"
_LAST_WRITTEN = "(SELECT night FROM lines ORDER BY id DESC LIMIT 1)"
_ADD_LINE = "INSERT INTO lines VALUES (NULL, ?, ?, ?, ?, 0, ?, ?, ?, NULL, NULL, NULL, ?, ?)"
STANDING = "kind = 'change' AND NOT undone"


class StoredLine(Struct, frozen=True):
    id: int
    seq: int
    typed: str
    resolved: str


class Line(Struct, frozen=True):
    """A line that was played in memory, and is still to be stored."""

    resolved: list[str]
    mark: Mark
    events: list[Event]


def decode(stored: str | bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(stored, type=kind)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise damaged(error) from None


def damaged(cause: object) -> LedgerTrouble:
    return LedgerTrouble(f"A record in the ledger is damaged ({cause}). See `referee check`.")


def open_night(ledger: Ledger, other_than: int | None = None) -> int | None:
    """Tonight's. One in which nobody has sat is no night, and one that is being corrected is not tonight's."""
    night: int | None = ledger.value(f"SELECT id FROM nights WHERE {TONIGHT} AND id IS NOT ?", other_than)
    return night


def night_to_resume(ledger: Ledger) -> int | None:
    """Tonight's; or else settings that were typed last of all, with nobody seated yet."""
    sql = f"SELECT id FROM nights WHERE status = 'open' AND NOT correcting AND id = {_LAST_WRITTEN}"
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
    """One night's lines. `night` is None until the first line of a new night is written."""

    def __init__(self, ledger: Ledger, night: int | None = None, source: str = "table") -> None:
        self.ledger, self.night, self.source = ledger, night, source
        self.correcting = False  # So the night is not tonight's, though it is open.

    # Reading

    def length(self) -> int:
        return self.ledger.value("SELECT max(seq) FROM lines WHERE night = ?", self.night) or 0

    def last_typed_at(self) -> datetime | None:
        at = self.ledger.value("SELECT at FROM lines WHERE night = ? ORDER BY seq DESC LIMIT 1", self.night)
        return datetime.fromisoformat(at) if at else None

    def standing_lines(self, last: int = -1) -> list[StoredLine]:
        """The changes that have not been undone, oldest first; or only the last so many."""
        return self._lines(f"{STANDING} ORDER BY seq DESC LIMIT ?", last)[::-1]

    def to_redo(self) -> StoredLine | None:
        """The newest change that followed the last one standing. A new change has none, and so ends `redo`."""
        head = self._head()
        lines = self._lines("kind = 'change' AND seq > ? AND after = ? ORDER BY seq DESC LIMIT 1", head, head)
        return lines[0] if lines else None

    def mark(self) -> Mark | None:
        """Where the night stands. This reads back only as far as the start of the hand."""
        sql = f"""SELECT coalesce(packed, state), coalesce(packed_happened, happened), since, resolved FROM lines
            WHERE night = ? AND {STANDING} ORDER BY seq DESC"""
        since: tuple[Happening, ...] = ()
        # A cursor that is left half read would hold on to this moment of the ledger.
        with self.ledger.reading(), closing(self.ledger.db.execute(sql, [self.night])) as lines:
            for state, happened, text_since, resolved in lines:
                if happened is None:
                    texts = (text_since or "") if state else resolved
                    since = (*(Happening(text=text) for text in texts.split("\n") if text), *since)
                else:
                    since = decode(unpack(happened), tuple[Happening, ...]) + since
                if state:
                    decode(state := unpack(state), State)
                    return Mark(state, since)
        return None

    def balances(self) -> dict[Account, Money]:
        rows = self.ledger.rows("SELECT * FROM balances WHERE night = ? AND amount", self.night)
        return {write_events.account_of(row["account"], row["player"]): row["amount"] for row in rows}

    def entries(self) -> list[Entry]:
        sql = "SELECT record FROM entries JOIN lines ON lines.id = line WHERE entries.night = ? AND NOT undone"
        return [decode(row["record"], Entry) for row in self.ledger.rows(sql, self.night)]

    def game_holding(self, hand: int) -> GameRecord | None:
        sql = """SELECT record FROM games JOIN lines ON lines.id = line
            WHERE games.night = ? AND last_hand >= ? AND NOT undone ORDER BY last_hand, games.id DESC LIMIT 1"""
        stored = self.ledger.value(sql, self.night, hand)
        game = decode(stored, GameRecord) if stored else None
        return game if game and game.first_hand <= hand else None

    def transcript(self, hand: int) -> Transcript | None:
        sql = """SELECT coalesce(transcripts.packed, record) FROM transcripts JOIN lines ON lines.id = line
            WHERE transcripts.night = ? AND hand = ? AND NOT undone ORDER BY transcripts.id DESC LIMIT 1"""
        if stored := self.ledger.value(sql, self.night, hand):
            return decode(unpack(stored), Transcript)
        game = self.game_holding(hand)
        if not (game and game.call and game.commands):
            return None
        players = list(game.stacks)  # Format 1 kept the transcript of a one-hand game in the game's record.
        return Transcript(
            Progress(game.call, game.number, hand, players, players[-1], Carry()), game.stacks, game.commands
        )

    def paid_from_the_box(self) -> Money:
        sql = """SELECT sum(iif(payer IS NULL, amount, -amount)) FROM standing_payments
            WHERE payer + payee IS NULL AND counted_night = ? AND NOT in_its_night"""
        return self.ledger.value(sql, self.night) or 0

    def now(self) -> float:
        return self.ledger.clock()

    def calls(self) -> dict[int, list[Call]]:
        """By the id of each line, the games as they were called for the hands that the line finished."""
        found: dict[int, list[Call]] = {}
        for row in self.ledger.rows("SELECT line, call FROM hands WHERE night = ? ORDER BY id", self.night):
            found.setdefault(row["line"], []).append(decode(row["call"], Call))
        return found

    def states(self) -> Iterator[tuple[int, list[str], State | None]]:
        """For each line that stands: its id, its commands as text, and the state that it stored, if any."""
        sql = f"""SELECT id, resolved, coalesce(packed, state) AS state FROM lines
            WHERE night = ? AND {STANDING} ORDER BY seq"""
        for row in self.ledger.rows(sql, self.night):
            yield row["id"], row["resolved"].split("\n"), decode(unpack(row["state"]), State) if row["state"] else None

    def has_just_ruled(self) -> bool:
        """Whether the last line that stands finished a hand."""
        sql = """SELECT line FROM hands JOIN lines ON lines.id = line
            WHERE hands.night = ? AND NOT undone ORDER BY hands.id DESC LIMIT 1"""
        return self.ledger.value(sql, self.night) in [line.id for line in self.standing_lines(1)]

    def last_story(self) -> Story:
        sql = """SELECT coalesce(hands.packed, story) FROM hands JOIN lines ON lines.id = line
            WHERE hands.night = ? AND NOT undone ORDER BY hands.id DESC LIMIT 1"""
        return decode(unpack(self.ledger.value(sql, self.night) or "[]"), Story)

    # Writing, inside `ledger.writing()`

    def add(self, typed: str, resolved: Sequence[str], mark: Mark, events: Sequence[Event], now: State) -> None:
        """If the mark has no state, it holds only what has happened since the last line."""
        if self.night is None:
            self._begin(now)
        assert self.night
        state, happened = pack(mark.state) if mark.state else None, pack(msgspec.json.encode(mark.since))
        line = self._add_line("change", typed, "\n".join(resolved), state, happened)
        write_events.write(self.ledger, self.night, line, events)
        if any(isinstance(event, Move | Result) for event in events):
            write_events.count_line(self.ledger, self.night, line, 1)

    def add_all(self, lines: Sequence[Line], state: State) -> None:
        """The lines of a whole new night, which nobody typed."""
        self._begin(state)
        assert self.night
        now, nothing = self._timestamp(), pack(b"[]")
        for seq, line in enumerate(lines, start=1):
            row = (
                self.night,
                seq,
                "change",
                seq - 1,
                now,
                "",
                "\n".join(line.resolved),
                pack(line.mark.state),
                nothing,
            )
            write_events.write(self.ledger, self.night, self.ledger.run(_ADD_LINE, *row), line.events)
        write_events.count_night(self.ledger, self.night)
        self.describe(state)

    def set_undone(self, line: StoredLine, undone: bool) -> None:
        assert self.night
        verb = "undo" if undone else "redo"
        self._add_line(verb, verb, str(line.seq), None, None)
        self.ledger.run("UPDATE lines SET undone = ? WHERE id = ?", undone, line.id)
        write_events.count_line(self.ledger, self.night, line.id, -1 if undone else 1)

    def describe(self, state: State, *, stepping: bool = False) -> Status:
        """Store the night's own row. One whose every line was undone is abandoned, so that it blocks no other."""
        assert self.night
        if (self.night > 0) != bool(state.seats):
            number = write_events.new_number(self.ledger, seated=bool(state.seats))
            write_events.renumber(self.ledger, self.night, number)
            self.night = number
        state = replace(state, status=state.status if self._head() else "abandoned")
        write_events.describe_night(self.ledger, self.night, state, correcting=self.correcting, stepping=stepping)
        return state.status

    def _begin(self, state: State) -> None:
        number = write_events.new_number(self.ledger, seated=bool(state.seats))
        sql = "INSERT INTO nights (id, uuid, date, source) VALUES (?, ?, ?, ?)"
        self.night = self.ledger.run(sql, number, str(uuid.uuid4()), state.date, self.source)

    def _add_line(self, kind: str, typed: str, resolved: str, state: bytes | None, happened: bytes | None) -> int:
        row = (self.night, self.length() + 1, kind, self._head(), self._timestamp(), typed, resolved, state, happened)
        return self.ledger.run(_ADD_LINE, *row)

    def _timestamp(self) -> str:
        return datetime.fromtimestamp(self.now(), UTC).isoformat(timespec="seconds")

    def _head(self) -> int:
        sql = f"SELECT seq FROM lines WHERE night = ? AND {STANDING} ORDER BY seq DESC LIMIT 1"
        return self.ledger.value(sql, self.night) or 0

    def _lines(self, where: str, *values: object) -> list[StoredLine]:
        sql = f"SELECT id, seq, typed, resolved FROM lines WHERE night = ? AND {where}"
        return [StoredLine(**row) for row in self.ledger.rows(sql, self.night, *values)]
