"""Splitting a sentence like `Ann folds, Bob calls and raises` into parts, and finding the subject of each."""

from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from referee.language.talk import english
from referee.language.talk.tokens import Token

_BOARDS = {"flop", "turn", "river", "top", "bottom"}


class Part(NamedTuple):
    """A run of a sentence's tokens that may be read as one command."""

    tokens: tuple[Token, ...]
    subject: tuple[Token, ...] = ()  # Carried over from the part before, as in `Bob calls and raises 20`.
    before: tuple[Token, ...] = ()  # The part before.
    is_one_of_several: bool = False

    @property
    def with_subject(self) -> tuple[Token, ...]:
        return (*self.subject, *self.tokens)

    @property
    def runs_on(self) -> bool:
        """Whether no comma, `and` or amount marks the part's end, as after `Ann buys` in `Ann buys Bob a beer`."""
        return self.tokens[-1].stem not in english.JOINING and self.tokens[-1].amount is None

    @property
    def is_bare_turn(self) -> bool:
        """Whether it is a check, call or fold with no name in front."""
        words = _words(self.tokens)
        return not words[0].player and any(token.stem in english.PASSIVE_TURNS for token in words[:2])

    @property
    def follows_a_turn(self) -> bool:
        return any(token.stem in english.TURNS for token in self.before)

    @property
    def may_be_a_string_bet(self) -> bool:
        """Whether it is a raise straight after a named call.

        In `bob call 10 raise 20` it may be Bob's, or the next player's.
        """
        has_called = any(t.player for t in self.before) and any(
            t.stem in ("call", "see", "c") for t in self.before[-3:]
        )
        return has_called and _words(self.tokens)[0].stem in ("raise", "r")


def splits(whole: Part, verb_words: Collection[str]) -> Iterator[tuple[Part, Part]]:
    """Each way to cut off a first part, the shortest first."""
    tokens = whole.tokens
    for cut in range(1, len(tokens)):
        if (
            _starts_a_part(tokens[:cut], tokens[cut], verb_words)
            and _words(tokens[cut:])
            and not _is_a_no(tokens[:cut])
        ):
            first = whole._replace(tokens=tokens[:cut], is_one_of_several=True)
            subject = _carried_over(first.with_subject, tokens[cut:])
            yield first, Part(tokens[cut:], subject, first.with_subject, is_one_of_several=True)


def _is_a_no(tokens: Sequence[Token]) -> bool:
    """Whether the tokens are only a denial. That is no part: the `no` in `no, Dee is out` answers no question."""
    return all(token.stem in english.DENIALS for token in _words(tokens))


def _starts_a_part(before: Sequence[Token], token: Token, verb_words: Collection[str]) -> bool:
    """Whether a new part may start at this token: after a comma or `and`, at a name, or at a second verb."""
    last = before[-1]
    if token.stem in english.JOINING:
        return False
    if last.stem in english.JOINING:
        return True
    if token.player or token.count or token.stem in ("rest", "all"):
        return not last.player and (last.stem not in english.PREPOSITIONS or last.stem in ("in", "off"))
    is_complete = last.stem in english.TURNS or last.stem == "pot" or last.amount is not None or last.has_suits
    is_repeated = last.stem == token.stem and token.stem in verb_words
    return (is_complete and token.stem in english.TURNS | _BOARDS) or is_repeated


def _carried_over(before: Sequence[Token], tokens: Sequence[Token]) -> tuple[Token, ...]:
    """The names that a part takes as its subject from the part before, as in `and raises` or `, she folds`.

    A bare `call` after a comma takes none, since it is the next player's.
    """
    first, names = _words(tokens)[0], [token for token in before if token.player]
    if not names or first.player or first.count or first.stem in ("rest", "all", "nobody", *_BOARDS):
        return ()
    if any(token.stem in english.SUBJECT_PRONOUNS for token in tokens[:2]):
        return tuple(names if tokens[0].stem == "they" else names[-1:])
    is_bare = first.text.lower() == first.stem or len(first.text) < 4
    if (is_bare and before[-1].stem != "and") or any(token.player or token.stem == "rest" for token in tokens[:3]):
        return ()
    if any(token.text.lower() == "a" for token in tokens[:1]):  # `and a call`
        return ()
    run = takewhile(lambda token: token.player or token.stem in english.JOINING, before[before.index(names[0]) :])
    return tuple(token for token in run if token.player)


def _words(tokens: Sequence[Token]) -> list[Token]:
    return [token for token in tokens if token.stem not in english.FILLER and token.stem != ","]
