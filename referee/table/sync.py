"""Keeping a night in memory in step with the same night in the ledger."""

from collections.abc import Iterator
from contextlib import contextmanager

from referee.errors import Illegal, LedgerTrouble, Refused
from referee.games.setup.descriptions import Shelf
from referee.ledger.journal import Journal, StoredLine, open_night
from referee.ledger.loading import Loaded, load, reconciled
from referee.ledger.write_events import outline
from referee.money.bank import Books, Event
from referee.night.commands import restore
from referee.night.night import Mark, Night, State


class Behind(Refused):
    """Another terminal has written to the night."""


class Sync:
    """A night in memory, and its journal. A `live` night is the ledger's one open night, or is about to be."""

    def __init__(self, journal: Journal, shelf: Shelf, today: str, live: bool) -> None:
        self.journal, self.shelf, self.today, self.live = journal, shelf, today, live
        with journal.ledger.reading():
            self.seen = journal.length()  # How many of the night's lines this table knows of.
            self.night, self.replays_differently = self._load()
        self.mark = self.night.mark  # The night as of the last line that was answered.
        self.half_changed = False
        self._outline: object = None  # What this table last wrote about the night as a whole.

    def is_behind(self) -> bool:
        if self.journal.length() != self.seen:
            return True
        return self.live and (self.journal.night or 0) <= 0 and open_night(self.journal.ledger) is not None

    def commit(self, typed: str, resolved: list[str], events: list[Event]) -> None:
        """Store a line that has changed `night`."""
        journal, night = self.journal, self.night
        mark, now, old = night.mark, outline(night.state), self.mark
        same_hand = night.driver and mark.state == old.state and mark.since[: len(old.since)] == old.since
        new = Mark(b"", mark.since[len(old.since) :]) if same_hand and not self.replays_differently else mark
        with self._writing():
            events = reconciled(night, journal, events) if self.replays_differently else events
            journal.add(typed, resolved, new, events, night.state)
            if now != self._outline:
                self._describe(night.state)
        self.mark, self.seen, self.replays_differently, self._outline = mark, self.seen + 1, False, now
        night.games, night.transcripts = {}, {}  # The ledger has them now.

    def step(self, verb: str) -> StoredLine:
        """Undo or redo, and return the line that it concerned."""
        line = self.line_to(verb)
        with self._writing():
            self.journal.set_undone(line, verb == "undo")
            night, differs = self._load()
            self._describe(night.state, stepping=True)
        self.night, self.mark, self.replays_differently = night, night.mark, differs
        self.seen, self._outline = self.seen + 1, None
        return line

    def line_to(self, verb: str) -> StoredLine:
        line = next(iter(self.journal.standing_lines(1)), None) if verb == "undo" else self.journal.to_redo()
        if not line:
            raise Illegal(f"There is nothing to {verb}.")
        return line

    def restore(self) -> None:
        """Go back to the last line that was answered. This can fail only where it needs the ledger."""
        self.half_changed = True
        self.night = self._load().night if self.replays_differently else restore(self.mark, self.journal, self.shelf)
        self.half_changed = False

    @contextmanager
    def _writing(self) -> Iterator[None]:
        number = self.journal.night
        try:
            with self.journal.ledger.writing():
                if self.is_behind():
                    raise Behind("Another terminal has added to this night.")
                yield
        except BaseException:
            self.journal.night = number  # A new number was rolled back with the line.
            raise

    def _load(self) -> Loaded:
        loaded = load(self.journal, self.shelf)
        if loaded and loaded.differs and not loaded.night.driver:
            raise LedgerTrouble(f"Night {self.journal.night}'s stacks do not match its postings. See `referee check`.")
        return loaded or Loaded(Night(State(self.today, Books()), self.journal, self.shelf), differs=False)

    def _describe(self, state: State, *, stepping: bool = False) -> None:
        journal = self.journal
        is_tonight = journal.describe(state, stepping=stepping) == "open" and self.live and state.seats
        if is_tonight and (other := open_night(journal.ledger, journal.night)):
            raise Illegal(
                f"Night {other} is open, and a ledger has only one open night. "
                "Start `referee table` again, and close that one first."
            )
