"""Following the ledger from a second terminal. The file is open only for the moment of each read."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from referee.errors import Refused
from referee.hand.events import Story
from referee.ledger import connect
from referee.ledger.file import Ledger
from referee.ledger.hands import story_just_ruled
from referee.ledger.journal import Journal, last_closed_night, open_night
from referee.ledger.loader import load_stored
from referee.night.night import Night
from referee.night.view import View, view

SETTLING = 2.0  # Seconds. A line shows in the files' times a moment before it can be read.


class Watcher:
    def __init__(self, path: Path, clock: Callable[[], float] = time.time) -> None:
        self.path, self.clock = path, clock
        self.night: Night | None = None
        self.ruling: Story = ()
        self._written: object = None
        self._changed_at = 0.0
        self.read()

    def poll(self) -> bool:
        """Read the ledger again if its files have just changed, and return whether it did.

        An error keeps the last state.
        """
        with suppress(Refused, OSError):
            if (written := connect.last_written(self.path)) != self._written:
                self._written, self._changed_at = written, time.monotonic()
            if time.monotonic() - self._changed_at < SETTLING:
                self.read()
                return True
        return False

    def read(self) -> None:
        with Ledger(self.path, read_only=True, clock=self.clock) as ledger, ledger.reading():
            if not (number := open_night(ledger) or last_closed_night(ledger)):
                self.night, self.ruling = None, ()
                return
            journal = Journal(ledger, number)
            self.night = load_stored(journal)
            self.ruling = story_just_ruled(journal)

    def view(self) -> View | None:
        return view(self.night) if self.night else None
