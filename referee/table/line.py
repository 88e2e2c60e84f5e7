"""One line at the table: its commands change the night in memory, and nothing is written yet."""

import re
from collections.abc import Sequence
from functools import cache

from referee.display.help import fitting_verbs, help_on
from referee.errors import Ambiguous, Illegal, LedgerTrouble, Refused, Unknown, Unreadable
from referee.games.setup import catalogue
from referee.hand.commands import HAND_VERBS
from referee.language import lines
from referee.language.command import Command
from referee.language.parser import NoSuchCommand
from referee.language.phrasebook import Phrasebook
from referee.language.reader import any_words, nothing
from referee.language.verbs import ALWAYS, CORRECTIONS, LOOKING, Saying, Verb, Vocabulary, verbs_in
from referee.ledger.loading import REPLAYS_DIFFERENTLY
from referee.night.commands import NIGHT_VERBS, apply, copy_of, looks, parse
from referee.night.night import Night
from referee.night.tournament import NoTournament
from referee.table import queries
from referee.table.queries import Query
from referee.table.secrets import discreet, hidden
from referee.table.sync import Sync
from referee.table.table_talk import TableTalk
from referee.text import did_you_mean

_EXPECT_REFUSED = re.compile(r"expect[\s,]+refused(?:[\s,]+|$)", re.IGNORECASE)

# These three act on the table and not on the night, so they have no handlers.
UNDO = Verb(
    "undo",
    CORRECTIONS,
    nothing,
    "undo",
    "Take back the last line that changed anything. Repeat it to go further.",
    when=ALWAYS,
    sayings=(
        Saying(
            "undo, take back, scrap, scratch, cancel, go back, ignore, delete, strike that, revert, rewind, back up, "
            "forget that, disregard",
            "undo",
            "last line one entry wait action oops whoops mistake",
        ),
        Saying("oops, whoops, wrong", "undo", sure=False),
    ),
)
REDO = Verb("redo", CORRECTIONS, nothing, "redo", "Put back what `undo` took.", when=ALWAYS)
QUIT = Verb("quit exit", LOOKING, nothing, "quit", "Leave. The night stays open.", when=ALWAYS, looks=lambda *_: True)

_QUERIES = verbs_in(queries)
_OWN = {"undo": UNDO, "redo": REDO, **_QUERIES, "quit": QUIT}
TABLE_VERBS = Vocabulary(NIGHT_VERBS | HAND_VERBS | _OWN, catalogue.game_verbs)


@cache
def _phrasebook() -> Phrasebook:
    return Phrasebook(TABLE_VERBS)


class Line:
    """If `read_only_because` is set, any command that would change the night is refused for that reason."""

    def __init__(self, sync: Sync, night: Night, width: int, read_only_because: Refused | None = None) -> None:
        self.sync, self.night, self.width, self.read_only_because = sync, night, width, read_only_because
        self.resolved: list[Command] = []  # Those that changed the night, with whole names and exact amounts.
        self.step = ""  # `undo` or `redo`, which is left for the table to do.
        self.alone = True  # Whether the line is one sentence.
        self.quit = False
        self.expects_refusal = False

    def take(self, sentences: Sequence[str]) -> None:
        """After a refusal the night may be half changed."""
        self.alone = self.alone and len(sentences) == 1
        for at, sentence in enumerate(sentences):
            if expected := _EXPECT_REFUSED.match(sentence):
                self._expect_refused([sentence[expected.end() :], *sentences[at + 1 :]])
                return
            try:
                self._take_sentence(sentence)
            except Refused as refusal:
                if refusal.offer:  # The whole line, since none of it has happened.
                    refusal.offer = "; ".join([*sentences[:at], refusal.offer, *sentences[at + 1 :]])
                raise

    def _take_sentence(self, sentence: str) -> None:
        """As a plain line if it is one, and otherwise in the dealer's own words."""
        night, commands = self.night, []
        mark, events, resolved = night.mark, len(night.bank.events), len(self.resolved)
        kept = dict(night.games), dict(night.transcripts), dict(night.bank.entries)
        try:
            commands = parse(night, sentence, TABLE_VERBS)
            for command in commands:
                self._take(TABLE_VERBS[command.verb], command)
        except Refused as refusal:
            # What the rules refuse of the language itself stays refused. Only a dealer's own words get a second look.
            is_plain = commands and (commands[-1].follows or _is_the_language(sentence, commands[0]))
            is_plain = is_plain and not isinstance(refusal, NoTournament)
            is_final = self.sync.replays_differently or is_plain or (commands and self.expects_refusal)
            if self.read_only_because or is_final or isinstance(refusal, LedgerTrouble):
                raise (self.read_only_because if self.read_only_because and not commands else refusal) from None
            night.games, night.transcripts, night.bank.entries = kept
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
            raise Unknown("Those words make no line that fits now. `?` lists what can be typed.")
        if not found:
            raise self._with_hint(refusal, refusal)
        self.night.bank.say(f"Taken as `{discreet(found.line, self.night)}`.")
        self._take_plain(found.line)

    def _take_plain(self, line: str) -> None:
        for sentence in lines.sentences(line):
            for command in parse(self.night, sentence, TABLE_VERBS):
                self._take(TABLE_VERBS[command.verb], command)

    def _attempt(self, night: Night, line: str) -> tuple[Night, list[str]]:
        trial = Line(self.sync, copy_of(night), self.width)
        trial.alone = self.alone
        trial._take_plain(line)
        return trial.night, [command.text for command in trial.resolved]

    def _with_hint(self, refusal: Refused, as_typed: Refused) -> Refused:
        """A word that is no command gets the nearest of the verbs that fit now."""
        if refusal.offer or not isinstance(refusal, Unknown) or not isinstance(as_typed, NoSuchCommand):
            return refusal
        names = [verb.name for group in fitting_verbs(self.night, TABLE_VERBS) for verb in group]
        hint = did_you_mean(as_typed.word, names, cutoff=0.7)
        return Unknown(f"{as_typed if hint else refusal}{hint or ' `?` lists what can be typed now.'}")

    def _take(self, verb: Verb, command: Command) -> None:
        if not (verb.looks(self.night, command) if verb.name in _OWN else looks(self.night, command)):
            self._check_may_change(verb)
        if verb is QUIT:
            self.quit = True
        elif verb in (UNDO, REDO):
            self.sync.line_to(verb.name)
            self.step = verb.name
        elif verb.run and verb.name in _QUERIES:
            query = Query(self.night, self.sync.journal, TABLE_VERBS, self.width)
            asks_help = not {"--help", "-h"}.isdisjoint(command.words)
            if told := help_on(verb.name, TABLE_VERBS, self.width) if asks_help else verb.run(query, command):
                self.night.bank.say("\n".join(told), "look")
        else:
            self.resolved += apply(self.night, command)

    def _check_may_change(self, verb: Verb) -> None:
        if self.read_only_because:
            raise self.read_only_because
        if verb in (UNDO, REDO) and not self.alone:
            raise Illegal(f"`{verb.name}` stands alone on its line.")
        if self.sync.replays_differently and verb.name not in ("misdeal", "abandon", "undo", "redo"):
            raise Illegal(REPLAYS_DIFFERENTLY)

    def _expect_refused(self, sentences: list[str]) -> None:
        if not sentences[0]:
            raise Unreadable("`expect refused` needs the line that should be refused.")
        trial = Line(self.sync, copy_of(self.night), self.width)
        trial.expects_refusal = True
        try:
            trial.take(sentences)
        except (Unknown, LedgerTrouble):
            raise
        except Refused:
            return
        raise Illegal(f"Expected a refusal, but `{hidden('; '.join(sentences))}` is accepted.")


def _takes_free_words(command: Command) -> bool:
    return TABLE_VERBS[command.verb].read is any_words or command.verb == "deal"


def _is_the_language(sentence: str, command: Command) -> bool:
    return sentence.split()[0].lower() == command.verb and not _takes_free_words(command)
