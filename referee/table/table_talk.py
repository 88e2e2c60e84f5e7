"""Understanding a sentence that is not a plain line. The result is a plain line that is sure, an offer, or a reason.

Each reading of the dealer's words is tried on a copy of the night, and only those that the night takes count.
"""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from copy import copy
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from referee.calculators.question_game import House
from referee.errors import Ambiguous, Illegal, LedgerTrouble, OutOfTurn, Refused, Unknown
from referee.hand.commands import HAND_VERBS
from referee.language.command import Command
from referee.language.names import typed
from referee.language.talk import english
from referee.language.talk.parts import Part, splits
from referee.language.talk.phrasebook import Reading, is_question
from referee.language.talk.tokens import Token, is_too_long, tokens_of
from referee.language.talk.typos import Respelled
from referee.language.verbs import ALWAYS, PLAYING
from referee.night.commands import copy_of, parse
from referee.night.fix import fix
from referee.night.night import Night
from referee.table.reasons import NotRead, PlainAttempt, reasons
from referee.table.scene import positions_of, scene_of, speller, words_that_fit
from referee.table.search import best_match
from referee.table.secrets import masked_if_private
from referee.table.verbs import QUIT, RENAME, SAVE, TABLE_VERBS, phrasebook
from referee.text import listed

Play = Callable[[Night, str], list[Command]]  # Carries out a plain line on a night, and returns what it changed.
_MISSED_TURNS = 4  # Filling in missed turns ranks as low as passing over this many words.
_CASH_WORDS = ({"buyin"}, {"rebuy"}, {"cashout"}, {"cash", "out"}, {"buy", "in"})


class Outcome(NamedTuple):
    """A plain line that a copy of the night has taken, and what came of it."""

    line: str
    night: Night  # The copy, after the line.
    commands: tuple[Command, ...]
    sure: bool = True
    words_skipped: int = 0

    @property
    def effect(self) -> str:
        """A text that is equal for two lines that do the same."""
        return "; ".join(command.text for command in self.commands) or self.line.lower()

    def then(self, later: "Outcome") -> "Outcome":
        """This outcome followed by a later one, as one line."""
        commands, words_skipped = (*self.commands, *later.commands), self.words_skipped + later.words_skipped
        return Outcome(f"{self.line}; {later.line}", later.night, commands, self.sure and later.sure, words_skipped)


class TableTalk:
    """Reads one sentence. It remembers each line that it has tried, since a try costs a replay of the hand."""

    def __init__(self, night: Night, play: Play, wanted: str) -> None:
        self.night, self.play, self.wanted = night, play, wanted
        self.excluded_verbs: Collection[str] = ()
        self.refusals: list[tuple[Reading, Refused]] = []  # Of the readings that were sure.
        self._tried: dict[tuple[Night, str], Outcome | Refused] = {}
        self._read_before: dict[tuple[Night, tuple[Token, ...]], list[Reading]] = {}
        self._dead_ends: set[tuple[int, str]] = set()

    def understand(self, sentence: str, plain_attempt: PlainAttempt) -> str:
        """The plain line that the sentence surely means. Otherwise it is refused, perhaps with an offer."""
        if is_too_long(sentence):
            raise plain_attempt.refusal
        self.excluded_verbs, tokens = plain_attempt.verbs, self._tokens(sentence)
        found = None if plain_attempt.is_plain_line else self._read(tokens, sure=True)
        refusals = list(self.refusals)  # Of the words as typed, before any is respelled.
        respelled = self._respelled(sentence)
        if respelled and not (found and _verbs(found) == _verbs(respelled)):
            found = respelled._replace(sure=False) if found else respelled
        if not found and isinstance(plain_attempt.refusal, OutOfTurn):
            found = self._after_missed_turns(self.night, sentence, plain_attempt.refusal)
        if not found and not plain_attempt.is_plain_line:
            self.excluded_verbs = plain_attempt.verbs
            found = self._read(tokens, sure=False)
        is_read = found and (found.sure or found.commands or not is_question(tokens))
        if not is_read and not plain_attempt.verbs and self._asks_for_help(sentence):
            return f"help {sentence}"
        if found and found.sure and not self._moves_cash_unclearly(found, tokens):
            return found.line
        reason = next(reasons(self.night, tokens, plain_attempt, refusals))
        if found:
            reason = reason if _explains_the_offer(reason, found, respelled) else Unknown("That is not certain.")
            reason.advice, reason.offer = f"Did you mean `{found.line}`?", found.line
        raise reason

    @cached_property
    def _fitting(self) -> list[str]:
        return words_that_fit(self.night)

    def _tokens(self, sentence: str, respelled: Collection[str] = ()) -> list[Token]:
        return tokens_of(sentence, self.night.names, phrasebook().known, positions_of(self.night), respelled)

    def _asks_for_help(self, sentence: str) -> bool:
        """Whether it tells of a mishap that the floor has a ruling for, or asks what a thing is."""
        if (verb := TABLE_VERBS.find(sentence.split()[0])) and verb.is_a_query:
            return False
        match = best_match(sentence.split(), House(self.night.shelf, self.night.house), TABLE_VERBS, self.night.names)
        return bool(match and match.strong)

    def _moves_cash_unclearly(self, found: Outcome, tokens: Sequence[Token]) -> bool:
        """Whether the line moves cash during a hand without plainly saying so.

        There, `buys` and `pays` may mean a bet.
        """
        if not self.night.driver or found.night.state.books.entries == self.night.state.books.entries:
            return False
        stems = {token.stem for token in tokens}
        says_so = any(words <= stems for words in _CASH_WORDS) and any(token.amount for token in tokens)
        return not says_so and any(command.verb not in HAND_VERBS for command in found.commands)

    # Reading

    def _read(self, tokens: Sequence[Token], *, sure: bool) -> Outcome | None:
        """The best outcome for the tokens, if any.

        Unless `sure`, words may be passed over and missed turns filled in.
        """
        self._dead_ends.clear()
        whole = Part(tuple(tokens))
        if is_question(tokens):
            looking = [each for each in self._readings(self.night, whole) if each.only_looks]
            return self._best_reading(self.night, looking, whole, sure=sure)
        return self._read_from(self.night, whole, sure=sure, is_first=True)

    def _read_from(self, night: Night, rest: Part, *, sure: bool, is_first: bool = False) -> Outcome | None:
        """Read what is left of a sentence as one part, or else as a first part and what is left after that."""
        place = len(rest.tokens), " ".join(token.text for token in rest.subject)
        if place in self._dead_ends:
            return None
        readings = self._readings(night, rest) if is_first else self._readings_of_a_part(night, rest)
        whole = self._best_reading(night, readings, rest, sure=sure)
        if whole and not whole.words_skipped:
            return whole
        for first, later in splits(rest, phrasebook().verb_words):
            kept = len(self.refusals)
            readings = self._readings_of_a_part(night, first)
            readings = [each for each in readings if each.verb.when == PLAYING or not first.runs_on]
            head = self._best_reading(night, readings, first, sure=sure)
            del self.refusals[kept:]
            if not head or (later.is_bare_turn and _round(head.night) != _round(night)):
                continue  # One `check` too many must not be taken for the next round.
            if tail := self._read_from(head.night, later, sure=sure):
                in_parts = head.then(tail)._replace(sure=head.sure and tail.sure and not later.may_be_a_string_bet)
                return whole if whole and whole.words_skipped <= in_parts.words_skipped else in_parts
        self._dead_ends.add(place)
        return whole

    def _readings(self, night: Night, part: Part) -> list[Reading]:
        if (found := self._read_before.get((night, part.with_subject))) is None:
            found = phrasebook().readings(part.with_subject, scene_of(night, self.wanted))
            self._read_before[night, part.with_subject] = found
        return [each for each in found if each.verb.name not in self.excluded_verbs or part.is_one_of_several]

    def _readings_of_a_part(self, night: Night, part: Part) -> list[Reading]:
        """The readings of one part among several. It needs a verb, unless it is like `Ann As Ks` or follows a turn."""
        if all(token.player or token.stem in english.JOINING for token in part.tokens):
            return []
        named = any(token.player for token in part.with_subject)
        return [
            each
            for each in self._readings(night, part)
            if each.verb.when != ALWAYS
            and each.verb is not fix
            and (each.cues or named or part.follows_a_turn or each.verb.name == "board")
        ]

    def _best_reading(self, night: Night, readings: Sequence[Reading], part: Part, *, sure: bool) -> Outcome | None:
        """The outcome of the likeliest reading that the night takes. An answer to the referee's question comes first.

        If two sure readings are equally likely and do different things, the sentence is refused as ambiguous.
        """
        answered = any(each.answers and each.sure and each.cues for each in readings)
        rivals = [each for each in readings if each.answers or not answered or each.verb is fix]
        ranked = [each for each in rivals if each.sure or not sure]
        for _, equals in groupby(sorted(ranked, key=_rank), _rank):
            taken = {
                found.effect: found for each in equals if (found := self._try_reading(night, each, part, sure=sure))
            }
            if len(taken) > 1 and sure:
                lines = listed((f"`{masked_if_private(each.line, night)}`" for each in taken.values()), "or")
                raise Ambiguous(f"That could be {lines}. Type the one that you mean.")
            if taken:
                return next(iter(taken.values())) if len(taken) == 1 else None
        return None

    def _try_reading(self, night: Night, reading: Reading, part: Part, *, sure: bool) -> Outcome | None:
        """The reading's outcome, if the night takes it. Unless `sure`, missed turns may be filled in before it."""
        found = self._try(night, reading.line)
        if isinstance(found, Outcome):
            return found._replace(sure=reading.sure, words_skipped=len(reading.passed))
        if reading.sure:
            self.refusals.append((reading, found))
        may_catch_up = reading.sure and reading.cues and not sure and not part.subject
        may_catch_up = may_catch_up and _round(night) == _round(self.night)
        return self._after_missed_turns(night, reading.line, found) if may_catch_up else None

    def _try(self, night: Night, line: str) -> Outcome | Refused:
        """Play a line on a copy of the night. Lines that parse to the same commands are played only once."""
        try:
            key = night, line if ";" in line else "; ".join(each.text for each in parse(night, line, TABLE_VERBS))
        except Refused as refusal:
            return refusal
        if key not in self._tried:
            try:
                commands = self.play(after := _scratch(night, line), line)
                self._tried[key] = Outcome(line, after, tuple(commands))
            except LedgerTrouble:
                raise
            except Refused as refusal:
                self._tried[key] = refusal
        found = self._tried[key]
        return found._replace(line=line) if isinstance(found, Outcome) else found

    def _after_missed_turns(self, night: Night, line: str, refusal: Refused) -> Outcome | None:
        """For a line that is out of turn, its outcome if all whose turns come first check or call. It is never sure."""
        if not (isinstance(refusal, OutOfTurn) and night.driver and refusal.player in night.driver.hand.live):
            return None
        after, turns, commands = copy_of(night), list[str](), list[Command]()
        with suppress(Illegal):
            while after.driver and (ask := after.driver.step.ask()).turn and ask.call is not None:
                if ask.turn == refusal.player:
                    commands += self.play(after, line)
                    return Outcome("; ".join([*turns, line]), after, tuple(commands), False, _MISSED_TURNS)
                if len(turns) >= len(night.driver.hand.live) - 1:  # It would have gone right round.
                    break
                turns.append(f"{typed(ask.turn)} {'calls' if ask.call else 'checks'}")
                commands += self.play(after, turns[-1])
        return None

    # Typos

    def _respelled(self, sentence: str) -> Outcome | None:
        """The outcome of the sentence with its typos corrected.

        It is sure only if it has no rival and is cheap to undo.
        """
        self.excluded_verbs, ranked = (), list[tuple[tuple[int, bool, bool], Outcome]]()
        for respelled in speller().respellings(sentence, self.night.names, lambda: self._fitting):
            if found := self._read_respelled(respelled):
                ranked.append(((respelled.left, not (respelled.sure and found.sure), not respelled.is_plain), found))
        if not ranked:
            return None
        best, found = min(ranked, key=lambda each: each[0])
        rivals = [rank for rank, each in ranked if rank[0] == best[0] and each.effect != found.effect]
        return None if best in rivals else found._replace(sure=not (best[1] or rivals) and _is_cheap_to_undo(found))

    def _read_respelled(self, respelled: Respelled) -> Outcome | None:
        if isinstance(found := self._try(self.night, respelled.sentence), Outcome):
            return found
        with suppress(Ambiguous):
            tokens = self._tokens(respelled.sentence, respelled.words)
            found_in_words = self._read(tokens, sure=True)
            return found_in_words or self._read_unsure_but_whole(tokens)
        return None

    def _read_unsure_but_whole(self, tokens: Sequence[Token]) -> Outcome | None:
        """The outcome of a reading that uses every word, but whose saying is only ever offered."""
        readings = [each for each in self._readings(self.night, Part(tuple(tokens))) if not each.passed]
        unsure = [] if is_question(tokens) else [each for each in readings if not each.sure]
        return self._best_reading(self.night, unsure, Part(tuple(tokens)), sure=False)


def _explains_the_offer(reason: Refused, found: Outcome, respelled: Outcome | None) -> bool:
    """Whether the reason is worth showing beside the offer.

    A typo or a wrong turn is, and a complaint of syntax is not.
    """
    return not (found.sure or isinstance(reason, NotRead)) and (
        found is respelled or isinstance(reason, Illegal | Unknown)
    )


def _scratch(night: Night, line: str) -> Night:
    """A copy of the night to try a line on. For a query a shallow copy will do, which saves a replay."""
    verb = TABLE_VERBS.find(line.split()[0])
    if not (verb and verb.is_a_query) or ";" in line or night.names.whole(line.split()[0]):
        return copy_of(night)
    looking = copy(night)
    looking.bank = copy(night.bank)
    looking.bank.events = []
    return looking


def _rank(reading: Reading) -> tuple[bool, int, bool]:
    return not reading.sure, len(reading.passed), not reading.answers


def _verbs(found: Outcome) -> list[str]:
    """The verbs of an outcome. A query or an `undo` has no commands, so its line's first word is used."""
    return [command.verb for command in found.commands] or found.line.lower().split()[:1]


def _is_cheap_to_undo(found: Outcome) -> bool:
    """Whether the line only looks, deals, undoes, or acts within a hand."""
    if found.commands:
        return all(each.verb == "deal" or TABLE_VERBS[each.verb].when == PLAYING for each in found.commands)
    return TABLE_VERBS.find(_verbs(found)[0]) not in (QUIT, RENAME, SAVE)


def _round(night: Night) -> object:
    """A value that changes whenever the hand moves on to another betting round."""
    return night.driver and (night.driver.number, night.driver.hand.round, night.driver.hand.betting)
