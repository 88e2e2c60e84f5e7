"""Reading the sentences of one line, and carrying them out on a night in memory."""

import re
from collections.abc import Sequence
from contextlib import suppress

from referee.errors import Illegal, LedgerTrouble, Refused, Unknown, Unreadable
from referee.games.described.keys import Description
from referee.games.setup.saving import description_to_save
from referee.language import lines
from referee.language.command import Command
from referee.language.reader import HELP_FLAGS, FreeWords
from referee.language.verbs import MONEY, Verb
from referee.ledger.history import removed_night
from referee.ledger.loader import REPLAYS_DIFFERENTLY
from referee.night.commands import apply, copy_of, looks, parse, subject_of
from referee.night.night import Night
from referee.night.tournament.record import NoTournament
from referee.table.ask_first import PendingQuestion
from referee.table.help import help_on
from referee.table.position import Position
from referee.table.queries import Query
from referee.table.reasons import PlainAttempt
from referee.table.secrets import masked, masked_if_private
from referee.table.table_talk import TableTalk
from referee.table.undo import step_for
from referee.table.verbs import LINKS, OWN_VERBS, QUERIES, QUIT, REDO, RENAME, SAVE, TABLE_VERBS, UNDO

_EXPECT_REFUSED = re.compile(r"expect[\s,]+refused(?:[\s,]+|$)", re.IGNORECASE)


class Interpreter:
    """Carries out a line. With `read_only_because`, it refuses any command that would change the night."""

    def __init__(self, at: Position, night: Night, read_only_because: Refused | None = None, *, patient: bool = True):
        self.at, self.night, self.read_only_because, self.patient = at, night, read_only_because, patient
        self.resolved: list[Command] = []  # Those that changed the night, with whole names and exact amounts.
        self.step: Command | None = None  # `undo` or `redo`, which is left for the table to do.
        self.renaming: Command | None = None  # A `rename`, which is left for the table too.
        self.saving: tuple[str, Description] | None = None  # A game to add to games.toml, and its name.
        self.alone = True  # Whether the line is one sentence.
        self.quit = self.wants_links = False
        self.verbs_tried: list[Verb] = []  # All that the line was read as, even if refused. A link's rights go by them.
        self.expects_refusal = False
        self.touched = False  # Whether any command has been applied to the night, even in part.
        self.by_chance = False  # Whether any result was random.
        self.asking = False  # Whether to gather `questions_due`, which only a person can settle.
        self.questions_due: list[PendingQuestion] = []

    def take(self, sentences: Sequence[str | Command]) -> None:
        """Carry out each sentence in turn. After a refusal the night may be half changed."""
        self.alone = self.alone and len(sentences) == 1
        for at, sentence in enumerate(sentences):
            if isinstance(sentence, Command):
                self._take(TABLE_VERBS[sentence.verb], sentence)
                continue
            if expected := _EXPECT_REFUSED.match(sentence):
                self._expect_refused([sentence[expected.end() :], *map(str, sentences[at + 1 :])])
                return
            try:
                self._take_sentence(sentence)
            except Refused as refusal:
                if refusal.offer:
                    self.verbs_tried += self._verbs_of(refusal.offer)
                    # Offer the whole line, since none of it has happened.
                    refusal.offer = "; ".join(map(str, [*sentences[:at], refusal.offer, *sentences[at + 1 :]]))
                raise

    def _verbs_of(self, plain_line: str) -> list[Verb]:
        """The verbs of a plain line, as far as it can be parsed."""
        verbs = []
        for sentence in lines.sentences(plain_line):
            with suppress(Refused):
                verbs += [TABLE_VERBS[command.verb] for command in parse(self.night, sentence, TABLE_VERBS)]
        return verbs

    def _take_sentence(self, sentence: str) -> None:
        """Read a sentence as a plain line if it is one, and otherwise as the dealer's own words."""
        night, commands = self.night, []
        mark, events, resolved = night.mark, len(night.bank.events), len(self.resolved)
        tried = len(self.verbs_tried)
        kept = dict(night.games), dict(night.transcripts), dict(night.bank.entries), list(night.unstored)
        try:
            commands = parse(night, sentence, TABLE_VERBS)
            for command in commands:
                self._take(TABLE_VERBS[command.verb], command)
        except Refused as refusal:
            is_final = self.at.replays_differently or (commands and self.expects_refusal) or refusal.offer
            if self.read_only_because or is_final or isinstance(refusal, LedgerTrouble):
                raise (self.read_only_because if self.read_only_because and not commands else refusal) from None
            if commands:  # They may have changed the night.
                night.games, night.transcripts, night.bank.entries, night.unstored = kept
                self.night, self.resolved = copy_of(night, mark), self.resolved[:resolved]
                self.night.bank.events = night.bank.events[:events]
            talk = TableTalk(self.night, self._try, self.at.wanted)
            try:
                line = talk.understand(sentence, _plain_attempt(sentence, commands, refusal))
            except Refused as unread:
                if not unread.offer:  # The reason for refusing a payment can tell of other nights.
                    self.verbs_tried += [
                        each.verb for each, _ in talk.refusals if each.verb.topic == MONEY and each.cues
                    ]
                raise
            del self.verbs_tried[tried:]
            self.night.bank.say(f"Taken as `{masked_if_private(line, self.night)}`.")
            self._take_plain(line)

    def _take_plain(self, line: str) -> None:
        for sentence in lines.sentences(line):
            for command in parse(self.night, sentence, TABLE_VERBS):
                self._take(TABLE_VERBS[command.verb], command)

    def _try(self, night: Night, line: str) -> list[Command]:
        """Carry out a plain line on a spare copy of the night, and return the commands that changed it."""
        trial = Interpreter(self.at, night, patient=False)
        trial.alone = self.alone
        trial._take_plain(line)
        return trial.resolved

    def _take(self, verb: Verb, command: Command) -> None:
        """Carry out one command. One that acts on the table, such as `undo`, is only noted for the `Decision`."""
        self.verbs_tried.append(verb)
        if not (verb.looks(self.night, command) if verb.name in OWN_VERBS else looks(self.night, command)):
            self._check_may_change(verb)
        if verb.slow(command) and not self.patient:
            self.night.note(f"`{verb.name}` takes a moment, and is worked out on Enter.")
        elif verb is QUIT:
            self.quit = True
        elif verb is LINKS:
            if not self.alone:
                raise Illegal("`links` stands alone on its line.")
            self.wants_links = True
            self.night.note("Nothing is being served. Start with `referee table --serve`.")
        elif verb in (UNDO, REDO):
            step_for(self.at.journal, verb.name, command.number or 1)
            self.step = command
        elif verb is RENAME:
            self.renaming = command
        elif verb is SAVE:
            self.saving = command.word, description_to_save(command.word, self.night.state.last_deal, self.night.shelf)
        elif verb.run and verb.name in QUERIES:
            query = Query(self.night, self.at.journal, TABLE_VERBS)
            asks_help = not HELP_FLAGS.isdisjoint(command.words)
            self.night.bank.events += [help_on(verb.name, TABLE_VERBS)] if asks_help else verb.run(query, command)
        else:
            self._apply(verb, command)

    def _apply(self, verb: Verb, command: Command) -> None:
        may_ask, start = self.asking and self.night.phase in verb.when, len(self.resolved)
        question = verb.asks(subject_of(self.night, verb), command) if may_ask else None
        self.touched, self.by_chance = True, self.by_chance or verb.by_chance
        self.resolved += apply(self.night, command)
        if question:
            self.questions_due.append(PendingQuestion(question, start, len(self.resolved)))

    def _check_may_change(self, verb: Verb) -> None:
        if self.read_only_because:
            raise self.read_only_because
        if self.at.removed:
            raise removed_night(self.at.journal.night)
        if verb in (UNDO, REDO, RENAME, SAVE) and not self.alone:
            raise Illegal(f"`{verb.name}` stands alone on its line.")
        if self.at.replays_differently and verb.name not in ("misdeal", "abandon", "undo", "redo"):
            raise Illegal(REPLAYS_DIFFERENTLY)

    def _expect_refused(self, sentences: list[str]) -> None:
        """Carry out `expect refused`: try the sentences on a copy of the night, and refuse if they are taken."""
        if not sentences[0]:
            raise Unreadable("`expect refused` needs the line that should be refused.")
        trial = Interpreter(self.at, copy_of(self.night), patient=self.patient)
        trial.expects_refusal, trial.verbs_tried = True, self.verbs_tried
        try:
            trial.take(sentences)
        except (Unknown, LedgerTrouble):
            raise
        except Refused:
            return
        raise Illegal(f"Expected a refusal, but `{masked('; '.join(sentences))}` is accepted.")


def _plain_attempt(sentence: str, commands: list[Command], refusal: Refused) -> PlainAttempt:
    """Describe how the sentence failed as a plain line, for table talk.

    A verb that takes free words, such as a game's name, parses almost anything, so its having parsed proves nothing.
    """
    fixed = [
        each for each in commands if not isinstance(TABLE_VERBS[each.verb].read, FreeWords) and each.verb != "deal"
    ]
    if not fixed or isinstance(refusal, NoTournament):
        return PlainAttempt(refusal, (), is_plain_line=False)
    is_plain_line = fixed[-1].follows or sentence.split()[0].lower() == fixed[0].verb
    return PlainAttempt(refusal, [each.verb for each in fixed], is_plain_line)
