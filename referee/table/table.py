"""The table: a line comes in, is ruled on and committed, and only then answered."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from datetime import date
from functools import partial

from referee.errors import LedgerTrouble
from referee.games.setup.descriptions import Shelf
from referee.language import lines
from referee.language.command import Command
from referee.ledger.file import Ledger
from referee.ledger.journal import Journal, night_to_resume
from referee.ledger.loader import REPLAYS_DIFFERENTLY
from referee.money.bank import Said
from referee.night.night import Night
from referee.night.standing import Standing, standing
from referee.night.view import View, view
from referee.table.access import LAPTOP, Access
from referee.table.answer import Answer
from referee.table.decision import Decision
from referee.table.position import Position

Listener = Callable[[Answer], None]
Decide = Callable[[Decision], Decision]


class Table:
    """A table at the ledger's open night, or a new one; or, given a `journal`, at that night whatever else is open.

    Any thread may call its methods, and they run one at a time.
    """

    def __init__(self, ledger: Ledger, shelf: Shelf | None = None, journal: Journal | None = None, today: str = ""):
        self.ledger, self.live, self.today = ledger, journal is None, today or date.today().isoformat()
        journal = journal or Journal(ledger, night_to_resume(ledger))
        self._position = Position(journal, shelf or Shelf(), self.today, live=self.live)
        self._listeners: list[Listener] = []

    @property
    def night(self) -> Night:
        """The night in memory.

        The next line changes it, so hold `ledger.lock` while reading it if there are threads.
        """
        with self.ledger.lock:
            return self._position.night

    @property
    def journal(self) -> Journal:
        return self._position.journal

    @property
    def shelf(self) -> Shelf:
        return self._position.shelf

    @property
    def version(self) -> int:
        """The ledger's version as this table last saw it. Every write changes it."""
        return self._position.version

    def view(self) -> View:
        with self.ledger.lock:
            return view(self.night)

    def standing(self) -> Standing:
        with self.ledger.lock:
            return standing(self.night)

    def where(self) -> Answer:
        """An answer that shows where the night stands, for a dealer who resumes it."""
        with self.ledger.lock:
            return Answer((self.view(), *[Said(REPLAYS_DIFFERENTLY)] * self._position.replays_differently))

    def preview(self, typed: str, *, patient: bool = True, asking: bool = False, access: Access = LAPTOP) -> Answer:
        """What `take` would answer. Nothing changes. Unless `patient`, slow work such as `odds` is skipped."""
        with self.ledger.lock:
            decision = self._decide(
                lambda decision: decision.of_line(typed, asking=asking, access=access), patient=patient
            )
            if decision.by_chance:
                return Answer((Said("The draw is made at random, on Enter."),), changed=True)
            return decision.answer

    def take(
        self, typed: str, longest: int = lines.LONGEST_LINE, *, asking: bool = False, access: Access = LAPTOP
    ) -> Answer:
        """Take a typed line, all of it or none. If `asking`, one that may not be meant is refused with a question."""
        return self._take(lambda decision: decision.of_line(typed, longest, asking=asking, access=access))

    def run(self, commands: Sequence[Command]) -> Answer:
        """Take commands that a program has made, as one line."""
        return self._take(lambda decision: decision.of_commands(commands))

    def listen(self, listener: Listener) -> Callable[[], None]:
        """Call `listener` with the answer to each change, once that is stored. Returns a function to stop."""
        self._listeners.append(listener)
        return partial(self._listeners.remove, listener)

    def keep_up(self) -> None:
        """Follow whatever another program has written, and store any level that the clock has begun."""
        with self.ledger.lock, suppress(LedgerTrouble):
            self._follow()
            self._take(Decision.of_the_clock)

    def next_night(self) -> None:
        """Leave a night that has ended, for the ledger's open night or a new one."""
        with self.ledger.lock:
            self._position = self._position.at_night(night_to_resume(self.ledger))
            self._announce(Answer(changed=True))

    def _follow(self) -> None:
        before, was_behind = self._position, self._position.is_behind()
        self._position = before.caught_up()
        if was_behind:
            self._announce(
                Answer((Said("Another terminal has added to this night.", "note"), self.view()), changed=True)
            )
        elif self._position is not before:  # Such as a payment, or a new name.
            self._announce(Answer(changed=True))

    def _take(self, decide: Decide) -> Answer:
        with self.ledger.lock:
            before, decision = self._position, self._decide(decide)
            try:
                if decision.writes:
                    decision = self._commit(decision, decide)
            except LedgerTrouble as trouble:
                decision = decide(Decision(before, read_only_because=trouble))
            self._position = decision.position
            if (refusal := decision.answer.refusal) and refusal.wants:
                self._position.wanted = refusal.wants
            if decision.writes:
                self._announce(decision.answer)
            elif decision.position.version != before.version:
                self._announce(Answer(changed=True))
            return decision.answer

    def _decide(self, decide: Decide, *, patient: bool = True) -> Decision:
        try:
            with self.ledger.reading():
                return decide(Decision(self._position, patient=patient))
        except LedgerTrouble as trouble:  # The dealer can still look at the hand, and leave.
            return decide(Decision(self._position, read_only_because=trouble, patient=patient))

    def _commit(self, decision: Decision, decide: Decide) -> Decision:
        """Make the decision's writes in one transaction.

        If the ledger has changed meanwhile, decide the line again first.
        """
        with self._position.journal.writing():
            # Another program may have written since the line was decided. Now none can.
            if self.ledger.version() != decision.position.version and (self.live or self.journal.correcting):
                decision = decide(Decision(self._position))
            for write in decision.writes:
                write()
            after = decision.position
            after = after.at_night(after.journal.night) if decision.stale else copy(after)
            after.version, after.last_id = self.ledger.version() + bool(decision.writes), after.journal.last_id()
        decision.position = after
        return decision

    def _announce(self, answer: Answer) -> None:
        for listener in list(self._listeners):
            try:
                listener(answer)
            except Exception:  # The line is stored, and must be answered.
                logging.getLogger(__name__).exception("A listener failed.")
