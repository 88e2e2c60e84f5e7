"""Where a table stands: one night, as of one moment of the ledger."""

from copy import copy

from referee.errors import LedgerTrouble
from referee.games.setup.descriptions import Shelf
from referee.ledger import players
from referee.ledger.history import is_removed
from referee.ledger.journal import Journal, Step, open_night
from referee.ledger.loader import load
from referee.ledger.seats import load_seats
from referee.money.bank import Books
from referee.night.commands import restore
from referee.night.night import Night, State


class Position:
    """A night as loaded at one version of the ledger. Deciding a line makes a new position, and leaves this one valid.

    A `live` night is the ledger's one open night, or is about to be. With a `step`, this is the position after that
    undo or redo.
    """

    def __init__(self, journal: Journal, shelf: Shelf, today: str, *, live: bool, step: Step | None = None) -> None:
        self.journal, self.shelf, self.today, self.live = journal, shelf, today, live
        with journal.ledger.reading():
            self.version, self.last_id = journal.ledger.version(), journal.last_id()
            if live or journal.correcting:  # A file or an import means the names that it gives.
                journal.known, journal.today = players.by_key(journal.ledger), today
            journal.alone = not journal.today
            self.removed = bool(journal.night and is_removed(journal.ledger, journal.night))
            journal.seats = load_seats(journal.ledger, journal.night)
            loaded = load(journal, shelf, step)
        if loaded and loaded.differs and not loaded.night.driver:
            raise LedgerTrouble(f"Night {journal.night}'s stacks do not match its postings. See `referee check`.")
        night, self.replays_differently = loaded or (Night(State(today, Books()), journal, shelf), False)
        self.mark = night.mark
        self.wanted = ""  # The verb that a refusal has asked for since the last deal, such as `count` after `close`.
        self._night: Night | None = night

    @property
    def night(self) -> Night:
        if not self._night:
            loaded = load(self.journal, self.shelf) if self.replays_differently else None
            self._night = loaded.night if loaded else restore(self.mark, self.journal, self.shelf)
        return self._night

    def scratch_night(self) -> Night:
        """Hand over the night for a line to change.

        If this position is used again, it rebuilds its night from the mark.
        """
        night, self._night = self.night, None
        return night

    def unchanged(self, night: Night) -> None:
        """Take back the night from `scratch_night` if the line did not change it, which saves rebuilding it."""
        self._night = night

    def after_line(self, night: Night) -> "Position":
        """The position after a line, given the night as that line left it."""
        after = copy(self)
        after._night, after.mark, after.replays_differently = night, night.mark, False
        after.wanted = "" if night.driver else self.wanted
        night.games, night.transcripts, night.unstored = {}, {}, []  # The ledger will have them.
        return after

    def at_night(self, night: int | None, step: Step | None = None) -> "Position":
        """A position at that night, loaded from the ledger. None is a new night."""
        journal = Journal(self.journal.ledger, night, self.journal.source, correcting=self.journal.correcting)
        return Position(journal, self.shelf, self.today, live=self.live, step=step)

    def is_behind(self) -> bool:
        """Whether another table has written to this night, or has begun tonight's."""
        if self.journal.last_id() != self.last_id:
            return True
        return self.live and (self.journal.night or 0) <= 0 and open_night(self.journal.ledger) is not None

    def caught_up(self) -> "Position":
        """The position as the ledger now has it. A live table follows another into the next night."""
        ledger = self.journal.ledger
        with ledger.reading():
            if self.is_behind():
                own = self.journal.night if self.journal.length() else None  # A restored backup may not hold it.
                follows = self.live and self.night.state.status == "open"
                return self.at_night((open_night(ledger) if follows else None) or own)
            reads_names = self.live or self.journal.correcting
            return self.at_night(self.journal.night) if reads_names and ledger.version() != self.version else self
