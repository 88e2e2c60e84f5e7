"""Reading the sentences of one line, and carrying them out on a night in memory."""

import re
from collections.abc import Sequence
from functools import cache

from referee.errors import Ambiguous, Illegal, LedgerTrouble, Refused, Unknown, Unreadable
from referee.games.described.keys import Description
from referee.games.setup.saving import description_to_save
from referee.language import lines
from referee.language.command import Command
from referee.language.parser import NoSuchCommand
from referee.language.phrasebook import Phrasebook
from referee.language.reader import FreeWords
from referee.language.verbs import Verb
from referee.ledger.history import removed_night
from referee.ledger.loader import REPLAYS_DIFFERENTLY
from referee.night.commands import apply, copy_of, looks, parse
from referee.night.night import Night
from referee.night.tournament.record import NoTournament
from referee.table.help import fitting_verbs, help_on
from referee.table.position import Position
from referee.table.queries import Query
from referee.table.secrets import discreet, hidden
from referee.table.table_talk import TableTalk
from referee.table.undo import step_for
from referee.table.verbs import OWN_VERBS, QUERIES, QUIT, REDO, RENAME, SAVE, TABLE_VERBS, UNDO
from referee.text import did_you_mean

_EXPECT_REFUSED = re.compile(r"expect[\s,]+refused(?:[\s,]+|$)", re.IGNORECASE)


@cache
def _phrasebook() -> Phrasebook:
    return Phrasebook(TABLE_VERBS)


class Interpreter:
    """Carries out a line. With `read_only_because`, it refuses any command that would change the night."""

    def __init__(self, at: Position, night: Night, read_only_because: Refused | None = None, *, patient: bool = True):
        self.at, self.night, self.read_only_because, self.patient = at, night, read_only_because, patient
        self.resolved: list[Command] = []  # Those that changed the night, with whole names and exact amounts.
        self.step: Command | None = None  # `undo` or `redo`, which is left for the table to do.
        self.renaming: Command | None = None  # The same.
        self.saving: tuple[str, Description] | None = None  # The same: a game for games.toml, and its name.
        self.alone = True  # Whether the line is one sentence.
        self.quit = False
        self.expects_refusal = False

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
                if refusal.offer:  # The whole line, since none of it has happened.
                    refusal.offer = "; ".join(map(str, [*sentences[:at], refusal.offer, *sentences[at + 1 :]]))
                raise

    def _take_sentence(self, sentence: str) -> None:
        """Read a sentence as a plain line if it is one, and otherwise as the dealer's own words."""
        night, commands = self.night, []
        mark, events, resolved = night.mark, len(night.bank.events), len(self.resolved)
        kept = dict(night.games), dict(night.transcripts), dict(night.bank.entries), list(night.unstored)
        try:
            commands = parse(night, sentence, TABLE_VERBS)
            for command in commands:
                self._take(TABLE_VERBS[command.verb], command)
        except Refused as refusal:
            # What the rules refuse of the language itself stays refused. Only a dealer's own words get a second look.
            is_plain = commands and (commands[-1].follows or _is_the_language(sentence, commands[0]))
            is_plain = is_plain and not isinstance(refusal, NoTournament)
            is_final = self.at.replays_differently or is_plain or (commands and self.expects_refusal)
            if self.read_only_because or is_final or isinstance(refusal, LedgerTrouble):
                raise (self.read_only_because if self.read_only_because and not commands else refusal) from None
            night.games, night.transcripts, night.bank.entries, night.unstored = kept
            self.night, self.resolved = copy_of(night, mark), self.resolved[:resolved]
            self.night.bank.events = night.bank.events[:events]
            self._take_talk(sentence, commands, refusal)

    def _take_talk(self, sentence: str, commands: list[Command], refusal: Refused) -> None:
        # A line that was read, and that the rules refused, has no second chance under the same verb.
        not_as = [each.verb for each in commands if not _takes_free_words(each)]
        talk, verb = TableTalk(_phrasebook(), self._attempt), TABLE_VERBS.find(sentence.split()[0])
        starts_plain = bool(
            commands or (verb and isinstance(refusal, Unknown) and not isinstance(refusal, NoSuchCommand))
        )
        try:
            found = talk.understand(self.night, sentence, not_as)
        except Refused as second:
            # The reason why a plain line is refused is worth more than a guess at another line.
            is_guess = verb and second.offer and not second.offer.startswith(verb.name)
            says_more = second.offer or isinstance(refusal, NoSuchCommand) or not isinstance(second, Unknown)
            is_better = isinstance(second, Ambiguous) or (says_more and not starts_plain and not is_guess)
            raise (self._with_hint(second, refusal) if is_better else refusal) from None
        if not found and talk.knows_every_word and isinstance(refusal, Unknown) and not starts_plain:
            turn = self.night.driver and self.night.driver.step.ask().turn
            why = f": it is {turn}'s turn" if turn else ""
            raise Unknown(f"That cannot be done now{why}.", "`?` lists what can be typed.")
        if not found:
            raise self._with_hint(refusal, refusal)
        self.night.bank.say(f"Taken as `{discreet(found.line, self.night)}`.")
        self._take_plain(found.line)

    def _take_plain(self, line: str) -> None:
        for sentence in lines.sentences(line):
            for command in parse(self.night, sentence, TABLE_VERBS):
                self._take(TABLE_VERBS[command.verb], command)

    def _attempt(self, night: Night, line: str) -> tuple[Night, list[str]]:
        trial = Interpreter(self.at, copy_of(night), patient=self.patient)
        trial.alone = self.alone
        trial._take_plain(line)
        return trial.night, [command.text for command in trial.resolved]

    def _with_hint(self, refusal: Refused, as_typed: Refused) -> Refused:
        """Add the nearest verb that fits now to the refusal of an unknown word."""
        if refusal.offer or not isinstance(refusal, Unknown) or not isinstance(as_typed, NoSuchCommand):
            return refusal
        names = [verb.name for group in fitting_verbs(self.night, TABLE_VERBS) for verb in group]
        hint = did_you_mean(as_typed.word, names, cutoff=0.7)
        return Unknown(str(as_typed if hint else refusal), hint.strip() or "`?` lists what can be typed now.")

    def _take(self, verb: Verb, command: Command) -> None:
        if not (verb.looks(self.night, command) if verb.name in OWN_VERBS else looks(self.night, command)):
            self._check_may_change(verb)
        if verb.slow(command) and not self.patient:
            self.night.note(f"`{verb.name}` takes a moment, and is worked out on Enter.")
        elif verb is QUIT:
            self.quit = True
        elif verb in (UNDO, REDO):
            step_for(self.at.journal, verb.name, command.number or 1)
            self.step = command
        elif verb is RENAME:
            self.renaming = command
        elif verb is SAVE:
            self.saving = command.word, description_to_save(command.word, self.night.state.last_deal, self.night.shelf)
        elif verb.run and verb.name in QUERIES:
            query = Query(self.night, self.at.journal, TABLE_VERBS)
            asks_help = not {"--help", "-h"}.isdisjoint(command.words)
            self.night.bank.events += [help_on(verb.name, TABLE_VERBS)] if asks_help else verb.run(query, command)
        else:
            self.resolved += apply(self.night, command)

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
        if not sentences[0]:
            raise Unreadable("`expect refused` needs the line that should be refused.")
        trial = Interpreter(self.at, copy_of(self.night), patient=self.patient)
        trial.expects_refusal = True
        try:
            trial.take(sentences)
        except (Unknown, LedgerTrouble):
            raise
        except Refused:
            return
        raise Illegal(f"Expected a refusal, but `{hidden('; '.join(sentences))}` is accepted.")


def _takes_free_words(command: Command) -> bool:
    return isinstance(TABLE_VERBS[command.verb].read, FreeWords) or command.verb == "deal"


def _is_the_language(sentence: str, command: Command) -> bool:
    return sentence.split()[0].lower() == command.verb and not _takes_free_words(command)
