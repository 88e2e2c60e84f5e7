"""The table: a line comes in, is ruled on and committed, and only then answered."""

from contextlib import suppress
from datetime import date

from msgspec import Struct

from referee.display import books, status
from referee.display.events import tell
from referee.display.layout import WIDTH, wrap
from referee.errors import Ambiguous, Illegal, LedgerTrouble, Refused, Unreadable
from referee.games.setup.descriptions import Shelf
from referee.language import lines
from referee.ledger.file import Ledger
from referee.ledger.history import names_now
from referee.ledger.journal import Journal, last_closed_night, night_to_resume, open_night
from referee.ledger.loading import REPLAYS_DIFFERENTLY
from referee.money.bank import Event, Said
from referee.night.clock import levels_due
from referee.night.commands import NIGHT_VERBS
from referee.night.night import Mark, Night
from referee.night.standing import Standing
from referee.night.tournament import CHIPS
from referee.night.view import turn_view, view
from referee.table import between_nights, queries
from referee.table.line import TABLE_VERBS, Line
from referee.table.secrets import discreet, hidden, keeps_secrets
from referee.table.sync import Behind, Sync
from referee.table.todays_names import TodaysNames
from referee.text import joined, when

BY_THE_CLOCK = " # by the clock"


class Answer(Struct):
    """The answer to a line. `text` is what to show the dealer, and `error` why the line was refused, if it was."""

    text: str = ""
    error: str | None = None
    changed: bool = False
    quit: bool = False
    offer: str | None = None  # With a refusal: the plain line that was probably meant.

    @property
    def ok(self) -> bool:
        return self.error is None


class Table:
    """A table at the ledger's open night, or a new one; or, given a `journal`, at that night whatever else is open."""

    def __init__(self, ledger: Ledger, shelf: Shelf | None = None, journal: Journal | None = None, today: str = ""):
        self.ledger, self.shelf = ledger, shelf or Shelf()
        self.live = journal is None
        self.today = today or date.today().isoformat()
        self.width, self.brief = WIDTH, False
        self._sync = Sync(journal or Journal(ledger, night_to_resume(ledger)), self.shelf, self.today, self.live)
        self.names = TodaysNames({})
        self._read_names()

    @property
    def night(self) -> Night:
        return self._sync.night

    @property
    def journal(self) -> Journal:
        return self._sync.journal

    @property
    def mark(self) -> Mark:
        """The night as of the last line that was answered."""
        return self._sync.mark

    def take(self, typed: str, longest: int = lines.LONGEST_LINE) -> Answer:
        """All of the line happens, or none of it. Any level that the clock has begun is stored first."""
        rung = None if typed.strip().lower() in ("undo", "redo") else self.tick()
        answer = self._answer(typed, longest)
        if rung and answer.error:
            answer.error = f"{rung}\n{answer.error}"
        elif rung:
            answer.text = joined([rung, answer.text])
        return answer

    def level_is_due(self) -> bool:
        tournament = self.night.tournament if self.live and self.night.state.status == "open" else None
        return bool(tournament and levels_due(tournament, self.ledger.clock()))

    def tick(self) -> str:
        """Store the levels that the clock has begun, and say so.

        Nothing if there are none, or they cannot be stored.
        """
        if not self.level_is_due():
            return ""
        with suppress(LedgerTrouble):
            if self._sync.is_behind():
                return ""
        assert self.night.tournament
        due = levels_due(self.night.tournament, self.ledger.clock())
        return self._answer("; ".join(due) + BY_THE_CLOCK, lines.LONGEST_LINE).text

    def _answer(self, typed: str, longest: int) -> Answer:
        try:
            typed = lines.clean(typed, longest)
            sentences = lines.sentences(typed)
            return self._take(typed, sentences) if sentences else Answer()
        except Refused as error:
            repeats_it = isinstance(error, Unreadable | Ambiguous) or error.offer
            if repeats_it and keeps_secrets(self.night) and hidden(typed) != typed:
                return Answer(error="That line cannot be read. Type `show`, a seated name, and then every card.")
            offer = error.offer and self.names.as_today(f"`{error.offer}`")[1:-1]
            return Answer(error=self.names.as_today(str(error)), offer=offer)

    def where(self) -> str:
        """Where the night stands, for one who has just come to it."""
        differs = when(self._sync.replays_differently, REPLAYS_DIFFERENTLY)
        return self.names.as_today(joined([*status.status(view(self.night), self.width), differs]))

    def standing(self) -> Standing:
        """The night's books, under today's names."""
        return queries.standing_here(self.night, self.journal).renamed(self.names.changed)

    # Which night a line is for

    def _take(self, typed: str, sentences: list[str]) -> Answer:
        try:
            read_only_because: Refused | None = self._catch_up()
        except LedgerTrouble as trouble:
            if self._sync.half_changed:
                raise
            read_only_because = trouble  # The dealer can still look at the hand, and leave.
        try:
            if self.live and not read_only_because:
                if self.night.state.status == "abandoned" and [each.lower() for each in sentences] not in (
                    ["undo"],
                    ["redo"],
                ):
                    self._turn_to(None)
                if (verb := self._verb_between_nights(sentences)) and (
                    answer := self._between_nights(verb, typed, sentences)
                ):
                    return answer
            return self._rule(typed, sentences, read_only_because)
        except Behind:
            self._catch_up()
            raise Behind(
                "Another terminal has added to this night, so that line was not taken.\n"
                + joined(status.status(view(self.night), self.width))
            ) from None

    def _catch_up(self) -> Behind | None:
        """Reload if another terminal has written. Returns the refusal for this line, or None."""
        if not self._sync.is_behind():
            if self._sync.half_changed:
                self._sync.restore()
            return None
        own = self.journal.night if self.journal.length() else None  # A restored backup may not hold it.
        follows = self.live and self.night.state.status == "open"
        self._turn_to((open_night(self.ledger) if follows else None) or own)
        return Behind("Another terminal has added to this night; this one has caught up.")

    def _verb_between_nights(self, sentences: list[str]) -> str | None:
        """The line's verb, if it is one that a closed night takes and no new night has begun."""
        if self.night.state.seats:
            return None
        first, second, *_ = [*lines.words(sentences[0].lower()), "", ""]
        if first in ("undo", "redo"):
            return first
        verb = TABLE_VERBS.find(first) or TABLE_VERBS.find(second)
        in_place = verb and (verb.name == first or verb.name_first)
        return verb.name if verb and in_place and verb.name in NIGHT_VERBS and "closed" in verb.when else None

    def _between_nights(self, verb: str, typed: str, sentences: list[str]) -> Answer | None:
        """None if the line is for the settings that have been typed here."""
        if verb == "paid":
            told = between_nights.take_payments(self.ledger, sentences, self.today)
        elif verb not in ("undo", "redo"):
            return self._on_night(last_closed_night(self.ledger), verb, typed, sentences)
        elif len(lines.words(" ".join(sentences))) > 1:
            return None
        elif not (told := between_nights.step(self.ledger, verb) or []):
            if self.journal.night:
                return None
            return self._on_night(between_nights.night_to_step(self.ledger, verb), verb, typed, sentences)
        return Answer(joined(wrap("\n".join(told), self.width, "  ")), changed=True)

    def _on_night(self, last: int | None, verb: str, typed: str, sentences: list[str]) -> Answer:
        if not last:
            raise Illegal(f"Nobody is seated, and there is no closed night for `{verb}`. Type `seat` and the names.")
        new, number = self._sync, self.journal.night
        self._turn_to(last)
        heading = f"Night {last}, {self.night.state.date}:" if last > 0 else "Before anyone sat:"
        try:
            answer = self._rule(typed, sentences, None)
        except Refused as error:
            self._sync = new
            raise type(error)(f"{heading} {error}") from None
        if self.night.state.status != "open":
            self._turn_to(number)
        answer.text = f"{heading}\n{answer.text}"
        return answer

    def _turn_to(self, night: int | None) -> None:
        journal = Journal(self.ledger, night, self.journal.source)
        journal.correcting = self.journal.correcting
        self._sync = Sync(journal, self.shelf, self.today, self.live)

    def _read_names(self) -> None:
        """A file or an import means the names that it gives, whoever has them today."""
        if self.live or self.journal.correcting:
            with suppress(LedgerTrouble):
                self.names = TodaysNames(names_now(self.ledger, self.journal.night or 0))

    # One line

    def _rule(self, typed: str, sentences: list[str], read_only_because: Refused | None) -> Answer:
        if not read_only_because:
            self._read_names()
        sentences, seats = [*map(self.names.as_seated, sentences)], len(self.night.state.seats)
        currency = self.night.chips.currency  # The line may end a tournament.
        line = Line(self._sync, self.night, self.width, read_only_because)
        if read_only_because:
            self.night.note(str(read_only_because))
        try:
            line.take(sentences)
            night = self._sync.night = line.night
            events, night.bank.events = night.bank.events, []
            if line.resolved:
                self._sync.commit(typed, [command.text for command in line.resolved], events)
        except BaseException:
            self._sync.restore()
            raise
        if len(night.state.seats) > seats:
            self._read_names()
        if line.step:
            return self._step(line.step)
        changed = bool(line.resolved)
        closed = night.state.status == "closed" and any(command.verb == "close" for command in line.resolved)
        text = self._words(events, changed, closed, when(currency == CHIPS, CHIPS))
        return Answer(text, changed=changed, quit=line.quit)

    def _step(self, verb: str) -> Answer:
        line = self._sync.step(verb)
        while verb == "undo" and line.typed.endswith(BY_THE_CLOCK):  # The clock would only put it back.
            line = self._sync.step(verb)
        what = line.resolved.replace("\n", "; ")
        if verb == "redo":
            self._read_names()
        done = "Took back" if verb == "undo" else "Put back"
        return Answer(self._words([Said(f"{done}: {discreet(what, self.night)}", "note")], changed=True), changed=True)

    def _words(self, events: list[Event], changed: bool, closed: bool = False, currency: str = "") -> str:
        night = self.night
        text = tell(events, currency or night.chips.currency, self.width, brief=self.brief)
        if closed and not self.brief:
            text += ["", *books.balances(queries.standing_here(night, self.journal), self.width)]
        if changed and night.driver and night.state.status == "open" and not self.brief:
            text += status.turn(turn_view(night.driver), self.width)
        return self.names.as_today(joined(text))
