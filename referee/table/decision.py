"""Deciding a line: its answer, and what is to be written for it. Nothing is written here."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from referee.display.events import Closed, Refusal
from referee.display.preview import HandsSoFar
from referee.errors import Ambiguous, Illegal, LedgerTrouble, Refused, Unreadable
from referee.games.described.keys import Description
from referee.hand.events import HandRecord, Shown, SoFar
from referee.hand.steps.showdown import Showing
from referee.hand.up_cards import line_called_for
from referee.language import lines
from referee.language.command import Command
from referee.ledger import payments, players
from referee.ledger.changes import Change
from referee.ledger.journal import Journal, NewLine, last_closed_night, open_night
from referee.ledger.loader import reconciled
from referee.ledger.outline import outline_of
from referee.money.bank import Event, Said
from referee.night.commands import NIGHT_VERBS
from referee.night.dues import changes_by
from referee.night.night import Mark, Night
from referee.night.settlement import has_odd_cents
from referee.night.standing import standing
from referee.night.tournament.clock import levels_due
from referee.night.tournament.record import CHIPS
from referee.night.view import turn_view, view
from referee.table import between_nights
from referee.table.access import LAPTOP, Access, Attempt, NotAllowed
from referee.table.answer import Answer, Offer
from referee.table.ask_first import asks_first
from referee.table.between_nights import PaymentLine
from referee.table.interpreter import Interpreter
from referee.table.position import Position
from referee.table.secrets import has_private_cards, masked
from referee.table.undo import one_at_a_time, step_asked_for, step_for
from referee.table.verbs import TABLE_VERBS
from referee.text import when

Sentences = Sequence[str | Command]  # As a dealer typed them, or as a program gives them.


class Behind(Refused):
    """Another terminal has written to the night."""


class Decision:
    """What one line would do: its `answer`, the `writes` that store it, and the table's `position` after those.

    If `read_only_because` is set, any line that would change something is refused with it. Unless `patient`, slow work
    such as odds is skipped.
    """

    def __init__(self, position: Position, read_only_because: Refused | None = None, *, patient: bool = True) -> None:
        self.position, self.read_only_because, self.patient = position, read_only_because, patient
        self.answer = Answer()
        self.writes: list[Callable[[], None]] = []
        self.stale = False  # Whether the position must be read again after the writes.
        self.by_chance = False  # Whether deciding the line again would give another result.
        self.asking = False  # Whether the line is a person's, who can be asked what she meant.
        self.access = LAPTOP
        self.attempt = Attempt()

    def of_line(
        self, typed: str, longest: int = lines.LONGEST_LINE, *, asking: bool = False, access: Access = LAPTOP
    ) -> "Decision":
        """Decide a typed line, all of it or none.

        A level that the clock has begun is added first, even if it is refused.
        """
        try:
            self.of_the_clock()
            self.asking, self.access, typed = asking, access, lines.clean(typed, longest)
            was_secret = has_private_cards(self.position.night)
            if sentences := lines.sentences(typed):
                self._decide_if_allowed(typed, sentences)
                if access.link:
                    self._echo(typed, was_secret)
        except Refused as refusal:
            repeats_it = isinstance(refusal, Unreadable | Ambiguous) or refusal.offer
            if repeats_it and has_private_cards(self.position.night) and masked(typed) != typed:
                self._refuse(
                    Unreadable("That line cannot be read.", "Type `show`, a seated name, and then every card.")
                )
            else:
                self._refuse(refusal)
        return self

    def of_commands(self, commands: Sequence[Command]) -> "Decision":
        """Decide commands that a program has made, as one line."""
        self._catch_up()
        try:
            self._on_this_night("; ".join(command.text for command in commands), commands)
        except Refused as refusal:
            self._refuse(refusal)
        return self

    def of_the_clock(self) -> "Decision":
        """Decide the line for any tournament levels whose time has come."""
        self._catch_up()
        at = self.position
        tournament = at.night.tournament if at.live and at.night.state.status == "open" else None
        if tournament and not self.read_only_because and (due := levels_due(tournament, at.journal.now())):
            with suppress(Refused):
                self._on_this_night("; ".join(command.text for command in due), due, by_clock=True)
        return self

    def _echo(self, typed: str, was_secret: bool) -> None:
        """Set the text with which the laptop shows a phone's line.

        If it may hold private cards, the plain line is shown instead, since cards can be found and masked reliably
        there.
        """
        told = (each for event in self.answer.events if isinstance(event, HandRecord) for each in event.story)
        compared_in_private = any(isinstance(each, Shown) and each.private for each in told)
        if was_secret or compared_in_private or has_private_cards(self.position.night):
            typed = masked("; ".join(command.text for command in self.answer.commands) or typed)
        self.answer = replace(self.answer, echo=f"{self.access.link}> {typed}")

    def _catch_up(self) -> None:
        """Move to the ledger's present state. If another terminal has added to the night, the line may only look."""
        try:
            if not self.read_only_because:
                if self.position.is_behind():
                    self.read_only_because = Behind("Another terminal has added to this night; this one has caught up.")
                self.position = self.position.caught_up()
        except LedgerTrouble as trouble:
            self.read_only_because = trouble

    def _refuse(self, refusal: Refused) -> None:
        if isinstance(refusal, Behind):
            refusal = Behind("Another terminal has added to this night, so that line was not taken.")
            self._tell(Refusal(refusal), view(self.position.night))
        else:
            self._tell(Refusal(self.access.to_show(refusal)))
        self.answer = replace(self.answer, changed=False)

    def _tell(self, *events: Event, changed: bool = False) -> None:
        answer = self.answer
        self.answer = replace(answer, events=(*answer.events, *events), changed=answer.changed or changed)

    def _decide_if_allowed(self, typed: str, sentences: list[str]) -> None:
        """Decide the line, and then check the link's rights. This is the only place where they are checked.

        A line means the same from any link, so it is decided first, which stores nothing. `NotAllowed` then replaces
        any answer or other refusal, since those may tell what the link must not learn.
        """
        before, self.attempt = (self.position, self.answer, list(self.writes), self.stale), Attempt()
        try:
            try:
                self._decide(typed, sentences)
            finally:
                self.access.check(self.attempt)
        except NotAllowed:
            self.position, self.answer, self.writes, self.stale = before
            self.by_chance = False
            raise

    # Which night a line is for

    def _decide(self, typed: str, sentences: list[str]) -> None:
        """Send the line where it belongs: to tonight, to the last night, or to the ledger outside any night."""
        step, times = step_asked_for(sentences)
        if self.read_only_because:
            self._on_this_night(typed, sentences)
            return
        if self.position.live and self.position.night.state.status == "abandoned" and not step:
            self.position = self.position.at_night(None)
        at, seated = self.position, bool(self.position.night.state.seats)
        self.attempt.other_nights = bool(step) and not seated
        if step and (change := self._ledger_change_to_step(step)):
            self._step_ledger_change(change, step, times)
        elif at.live and not seated and step and not at.journal.night:
            self._on_another_night(between_nights.night_to_step(at.journal.ledger, step), typed, sentences)
        elif at.live and not seated and (verb := _verb_of_a_closed_night(sentences[0])):
            self._between_nights(verb, typed, sentences)
        else:
            try:
                self._on_this_night(typed, sentences)
            except Unreadable as refusal:
                self._as_payments(sentences, refusal)

    def _between_nights(self, verb: str, typed: str, sentences: list[str]) -> None:
        """Decide a line while nobody is seated.

        A payment goes to the ledger, and anything else to the last closed night.
        """
        self.attempt.verbs.append(TABLE_VERBS[verb])
        self.attempt.other_nights = True
        ledger = self.position.journal.ledger
        if verb == "paid" and players.by_key(ledger):
            self._on_the_ledger(PaymentLine(ledger, sentences, self.position.today).decide(at_table=False))
        elif last := last_closed_night(ledger):
            self._on_another_night(last, typed, sentences)
        else:
            raise Illegal(f"Nobody is seated, and there is no closed night for `{verb}`.", "Type `seat` and the names.")

    def _as_payments(self, sentences: list[str], refusal: Refused) -> None:
        """Try a line that the night could not read as payments in the ledger, or else raise the night's refusal.

        The ledger also takes payments of players who are not seated, and in other currencies.
        """
        at = self.position
        if at.journal.alone or self.access.tonight_only:  # Even `NotAllowed` would tell her who has played before.
            raise refusal
        try:
            line = PaymentLine(at.journal.ledger, sentences, at.today)
        except Refused:
            raise refusal from None
        self._on_the_ledger(line.decide(at_table=bool(at.night.state.seats)))

    def _ledger_change_to_step(self, verb: str) -> Change | None:
        """The payment or rename outside any night's log that `undo` or `redo` would reach next, if there is one."""
        at, seated = self.position, bool(self.position.night.state.seats)
        return between_nights.change_to_step(at.journal, verb, seated=seated) if seated or at.live else None

    def _step_ledger_change(self, change: Change, verb: str, times: int) -> None:
        ledger = self.position.journal.ledger
        self.attempt.step = verb
        self.attempt.stepped_verbs.append(TABLE_VERBS["rename" if change.kind == "rename" else "paid"])
        if change.kind in ("payment", "payment removed"):
            self.attempt.stepped_payments += payments.of_change(ledger, change)
        if times != 1:
            raise one_at_a_time(verb)
        self._on_the_ledger(between_nights.step(ledger, change, verb))
        self.answer = replace(self.answer, takes_back=when(verb == "undo", change.kind))

    def _on_the_ledger(self, change: between_nights.LedgerChange) -> None:
        self._tell(*change.events, changed=True)
        self.writes.append(change.write)
        self.stale = True

    def _on_another_night(self, night: int, typed: str, sentences: list[str]) -> None:
        """Decide the line on an earlier night. The table moves to that night only if the line leaves it open."""
        there = Decision(self.position.at_night(night), patient=self.patient)
        there.attempt = self.attempt
        heading = f"Night {night}, {there.position.night.state.date}:" if night > 0 else "Before anyone sat:"
        try:
            there._on_this_night(typed, sentences)
        except Refused as refusal:
            raise refusal.within(heading) from None
        self.answer, self.writes = replace(there.answer, events=(Said(heading), *there.answer.events)), there.writes
        if there.position.night.state.status == "open":
            self.position, self.stale = there.position, there.stale

    # A line on one night

    def _on_this_night(self, typed: str, sentences: Sentences, *, by_clock: bool = False) -> None:
        """Carry out the line on the position's night, and gather its answer and its writes."""
        at = self.position
        line = Interpreter(at, at.scratch_night(), self.read_only_because, patient=self.patient)
        was_in_chips = line.night.chips.currency == CHIPS  # The line may end a tournament.
        if self.read_only_because:
            line.night.note(str(self.access.to_show(self.read_only_because)))
        line.asking, line.verbs_tried = self.asking, self.attempt.verbs
        try:
            line.take(sentences)
        except Refused:
            if not line.touched:  # Most half-typed lines end here, and the next key then needs no replay.
                line.night.bank.events = []
                at.unchanged(line.night)
            raise
        if line.questions_due:
            raise asks_first(typed, line.resolved, line.questions_due)
        night, events, self.by_chance = line.night, line.night.bank.events, line.by_chance
        night.bank.events = []
        last = _closing_events(night, line.resolved, at.journal)
        if line.resolved:
            self._add_line(typed, line.resolved, events, night, by_clock)
        else:
            at.unchanged(night)
        if line.step:
            self._step(line.step)
        elif line.renaming:
            self._on_the_ledger(between_nights.rename(at.journal.ledger, line.renaming.players[0], line.renaming.word))
        elif line.saving:
            self._save(*line.saving)
        else:
            self._tell(*_without_obeyed_cues(events, night), *last, changed=bool(line.resolved))
        night = self.position.night
        if (line.resolved or line.step) and night.driver and night.state.status == "open":
            self._tell(turn_view(night.driver))
            if called_for := line_called_for(night.driver.hand):
                self._tell(Offer(called_for))
        if not self.patient and not any(isinstance(event, SoFar) for event in events):
            self._tell(*_hands_so_far(night, line.resolved))
        currency = CHIPS if was_in_chips and not line.step else night.chips.currency
        self.answer = replace(self.answer, currency=currency, commands=tuple(line.resolved))
        self.answer = replace(self.answer, quit=line.quit, wants_links=line.wants_links)

    def _add_line(self, typed: str, commands: list[Command], events: list[Event], night: Night, by_clock: bool) -> None:
        """Queue the write of a line that changed the night. Within a hand, only what is new in the mark is stored."""
        at, mark = self.position, night.mark
        self._check_is_tonights(night)
        if at.replays_differently:
            events = reconciled(night, at.journal, events)
        elif night.driver and mark.state == at.mark.state and mark.since[: len(at.mark.since)] == at.mark.since:
            mark = Mark(b"", mark.since[len(at.mark.since) :])
        line = NewLine(typed, commands, events, mark, outline_of(night, at.journal.seats), by_clock)
        self.writes.append(partial(at.journal.add, line))
        self.position = at.after_line(night)

    def _save(self, name: str, description: Description) -> None:
        shelf = self.position.shelf
        self.writes.append(partial(shelf.add, name, description))
        where = when(shelf.writable, " in games.toml")
        self._tell(Said(f"Saved{where}: `deal {name}` is `deal {' '.join(self.position.night.state.last_deal)}`."))

    def _step(self, command: Command) -> None:
        """Decide `undo` or `redo`. They go by the stored lines, so a level that the clock has just begun is dropped."""
        if change := self._ledger_change_to_step(command.verb):  # It was said in other words, like `scratch that`.
            self._step_ledger_change(change, command.verb, command.number or 1)
            return
        step = step_for(self.position.journal, command.verb, command.number or 1)
        self.attempt.step = command.verb
        self.attempt.stepped_verbs += [TABLE_VERBS[each.verb] for line in step.asked_for for each in line.commands]
        after = self.position.at_night(self.position.journal.night, step)
        self._check_is_tonights(after.night)
        outline = outline_of(after.night, after.journal.seats)
        if not step.head:  # A night whose every line is undone must block no other.
            outline = replace(outline, about=replace(outline.about, status="abandoned"))
        stepped = sorted(step.asked_for, key=lambda line: line.seq)
        what = "; ".join(each.text for line in stepped for each in line.commands)
        what = masked(what) if has_private_cards(after.night) or has_private_cards(self.position.night) else what
        self.answer = Answer((Said(f"{'Took back' if step.undoes else 'Put back'}: {what}", "note"),), changed=True)
        self.answer = replace(self.answer, takes_back=when(step.undoes, what))
        self.position, self.writes, self.stale = after, [partial(after.journal.take_step, step, outline)], True

    def _check_is_tonights(self, night: Night) -> None:
        """Refuse a line that would leave the ledger with two open nights."""
        journal = self.position.journal
        is_open = self.position.live and night.state.status == "open" and night.state.seats
        if is_open and (other := open_night(journal.ledger, journal.night)):
            raise Illegal(
                f"Night {other} is open, and a ledger has only one open night.",
                "Start `referee table` again, and close that one first.",
            )


def _without_obeyed_cues(events: list[Event], night: Night) -> list[Event]:
    """The events without any instruction to turn cards that the same line has gone on to enter."""
    hand = night.driver and night.driver.hand
    return [event for event in events if not (hand and isinstance(event, Said) and hand.is_obeyed(event.text))]


def _closing_events(night: Night, commands: list[Command], journal: Journal) -> list[Event]:
    """An answer's last events: the books if the line closed the night, and the changes since its last close."""
    words: list[Event] = []
    if journal.source not in ("table", "file"):  # Nobody reads an import's answers.
        return words
    if night.state.status == "closed" and (closes := [each for each in commands if each.verb == "close"]):
        may_round = not journal.alone and has_odd_cents(night)
        words.append(Closed(standing(night), when(may_round, f"reopen; house round-dues 1; {closes[-1].text}")))
    return [*words, *filter(None, [changes_by(night)])]


def _hands_so_far(night: Night, commands: list[Command]) -> list[Event]:
    """Name the hands at a showdown that the line adds to but does not finish, so that a preview can show them."""
    driver = night.driver
    if not driver or driver.game.private or all(command.verb != "show" for command in commands):
        return []
    step = driver.step
    if not isinstance(step, Showing) or not step.holes or step.boards_missing():
        return []
    return [HandsSoFar(step.read_hands().shown(driver.hand.number, driver.game, step.mucked))]


def _verb_of_a_closed_night(sentence: str) -> str | None:
    """The sentence's verb, if it is one that a closed night takes."""
    first, second, *_ = [*lines.words(sentence.lower()), "", ""]
    verb = TABLE_VERBS.find(first) or TABLE_VERBS.find(second)
    in_place = verb and (verb.name == first or verb.name_first)
    return verb.name if verb and in_place and verb.name in NIGHT_VERBS and "closed" in verb.when else None
