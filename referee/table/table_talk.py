"""A sentence that is no plain line: of its possible meanings, the one that the night would take now."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from referee.errors import Ambiguous, LedgerTrouble, Refused, Unknown, Unreadable
from referee.games.setup import catalogue
from referee.games.setup.catalogue import squeezed
from referee.hand.commands import HAND_VERBS, fitting
from referee.language.command import Command
from referee.language.english import DENIALS, DOUBTS
from referee.language.names import CARD_WORD
from referee.language.phrasebook import TURNS, Meaning, Phrasebook, denies_or_doubts, is_question
from referee.language.talk import MOST_WORDS, Token, tokens_of
from referee.language.verbs import ALWAYS
from referee.night.commands import subject_of
from referee.night.night import Night
from referee.table.secrets import discreet
from referee.text import listed, quoted

Try = Callable[[Night, str], tuple[Night, list[str]]]  # Takes a plain line on a copy; gives that, and what was stored.


class Understood(NamedTuple):
    line: str
    night: Night  # After it.


class TableTalk:
    def __init__(self, phrasebook: Phrasebook, attempt: Try) -> None:
        self.phrasebook, self.attempt = phrasebook, attempt
        self.refusal: Refused | None = None  # Of the likeliest meaning that was understood in full.
        self.misfit: Refused | None = None  # The same, where its verb does not fit now.
        self.knows_every_word = False
        self.dead_ends: set[int] = set()

    def understand(self, night: Night, sentence: str, not_as: Collection[str]) -> Understood | None:
        """Find the plain line that a sentence means, or None. What is not sure is refused, perhaps with an offer.

        `not_as` are verbs under which the sentence has been refused as it stands.
        """
        if len(sentence.split(maxsplit=MOST_WORDS)) > MOST_WORDS or len(sentence) > 10 * MOST_WORDS:
            return None
        tokens = tokens_of(sentence, night.names, self.phrasebook.known)
        if (word := denies_or_doubts(tokens)) or is_question(tokens):
            undoubted = self._meanings(night, [token for token in tokens if token.stem not in {*DOUBTS, "will"}])
            looking = [each for each in undoubted if _only_looks(night, each)]
            if any(token.stem in DENIALS for token in tokens) and not is_question(tokens):
                # `Bob does not replace` is a way to say that he stands.
                looking += [each for each in undoubted if each.verb.name == "stand" and each.cues > 1]
            if found := self._the_one(night, [each for each in looking if each.sure]):
                return found
            why = f"With {quoted(word)} in it, that" if word else "That is a question, so it"
            raise self._with_offer(
                night, looking, Unreadable(f"{why} changes nothing.", "`?` lists what can be typed.")
            )

        meanings = [each for each in self._meanings(night, tokens) if each.verb.name not in not_as]
        found = self._the_one(night, [each for each in meanings if each.sure])
        if found := found or self._one_after_another(night, tokens):
            return found
        if self.refusal:
            raise self.refusal
        unread = min(meanings, key=_distance).strange if meanings else [token.text for token in tokens]
        strange = next((token.text for token in tokens if token.text in unread and self._is_strange(token)), "")
        why = f"Unknown word {quoted(strange)}." if strange else "That is not certain."
        refusal = self._with_offer(night, meanings, Unknown(why))
        if refusal.offer or (strange and len(tokens) > 1 and not not_as):
            raise refusal
        if self.misfit and not not_as:
            raise self.misfit
        self.knows_every_word = len(tokens) > 2 and not any(map(self._is_strange, tokens))
        return None

    def _meanings(self, night: Night, tokens: Sequence[Token]) -> list[Meaning]:
        return self.phrasebook.meanings(
            tokens, lambda verb: subject_of(night, verb) if night.phase in verb.when else None
        )

    def _the_one(self, night: Night, meanings: Sequence[Meaning]) -> Understood | None:
        """The meaning that is taken, if any. Several that come to the same are one."""
        taken: dict[str, Understood] = {}
        for line in dict.fromkeys(each.line for each in meanings):
            try:
                after, stored = self.attempt(night, line)
                taken.setdefault("; ".join(stored) or line, Understood(line, after))
            except LedgerTrouble:
                raise
            except Refused as refusal:
                self._keep(night, refusal, next(each for each in meanings if each.line == line))
        if len(taken) > 1:
            lines = listed((f"`{each.line}`" for each in taken.values()), "or")
            raise Ambiguous(f"That could be {lines}. Type the one that you mean.")
        return next(iter(taken.values()), None)

    def _keep(self, night: Night, refusal: Refused, meaning: Meaning) -> None:
        """Remember a refusal that is worth repeating: one whose verb was said, and fits now."""
        fits = meaning.verb.name not in HAND_VERBS or (night.driver and meaning.verb.name in fitting(night.driver))
        told = refusal.within(f"As `{discreet(meaning.line, night)}`:")
        told.offer = None
        if meaning.sure and fits and (meaning.cues or not isinstance(refusal, Unknown)):
            self.refusal = self.refusal or told
        elif meaning.sure and meaning.cues:
            self.misfit = self.misfit or told

    def _one_after_another(self, night: Night, tokens: Sequence[Token]) -> Understood | None:
        """Read `Bob folds, Cy calls` in parts. One starts after a comma or `and`, at a name, or at a second verb."""
        if len(tokens) in self.dead_ends:
            return None
        for cut in range(1, len(tokens)):
            before, first = tokens[cut - 1], tokens[cut]
            at_a_name = (first.player or first.stem in ("rest", "all")) and not before.player and before.stem != "onto"
            at_a_verb = first.stem in self.phrasebook.verb_words and before.stem in self.phrasebook.verb_words
            if before.stem in (",", "and", "then") or at_a_name or (at_a_verb and _may_repeat(before, first)):
                kept, head = (self.refusal, self.misfit), self._part(night, tokens[:cut])
                self.refusal, self.misfit = kept
                rest = tokens[cut:]
                if head and first.stem in TURNS and _round(head.night) != _round(night):
                    continue  # One `check` too many must not be taken for the next round.
                if head and (tail := self._part(head.night, rest) or self._one_after_another(head.night, rest)):
                    return Understood(f"{head.line}; {tail.line}", tail.night)
        self.dead_ends.add(len(tokens))
        return None

    def _part(self, night: Night, tokens: Sequence[Token]) -> Understood | None:
        meanings = self._meanings(night, tokens)
        # Only within a hand does a part need no verb of its own, as in `Ann As Ks, Bob Qh Jh`.
        named = any(token.player for token in tokens)
        parts = [each for each in meanings if each.sure and (each.cues or named) and each.verb.when != ALWAYS]
        return self._the_one(night, parts)

    def _with_offer(self, night: Night, meanings: Sequence[Meaning], refusal: Refused) -> Refused:
        """The refusal, with the line that the known words make, if they make just one."""
        for _, equally_near in groupby(sorted(meanings, key=_distance), _distance):
            with suppress(Ambiguous):
                if not (found := self._the_one(night, list(equally_near))):
                    continue
                refusal.advice, refusal.offer = f"Did you mean `{found.line}`?", found.line
            break
        return refusal

    def _is_strange(self, token: Token) -> bool:
        is_word = token.text.isalpha() and not CARD_WORD.fullmatch(token.text)
        is_game = squeezed(token.text) in catalogue.by_spelling()
        return is_word and not token.player and token.stem not in self.phrasebook.known and not is_game


def _only_looks(night: Night, meaning: Meaning) -> bool:
    """Whether the meaning changes nothing. Some verbs, like `clock`, only look when they stand alone."""
    arguments = Command() if meaning.line == meaning.verb.name else Command(word="?", amount=0, number=1)
    return meaning.verb.looks(subject_of(night, meaning.verb), arguments)


def _distance(meaning: Meaning) -> int:
    return meaning.distance


def _may_repeat(before: Token, first: Token) -> bool:
    """Whether two verbs in a row are two turns: `fold call` is, but `calls all in` and `bets pot` are one."""
    return before.stem in TURNS and first.stem in (*TURNS, "bet", "raise", "b", "r")


def _round(night: Night) -> object:
    return night.driver and (night.driver.number, night.driver.hand.round, night.driver.hand.betting)
