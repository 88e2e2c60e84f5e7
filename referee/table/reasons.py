"""Why a sentence is not taken, either as a plain line or in the dealer's own words."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from referee.errors import Refused, Unknown
from referee.hand.commands import HAND_VERBS, fitting
from referee.language.names import CARD_WORD
from referee.language.parser import NoSuchCommand
from referee.language.talk import english
from referee.language.talk.phrasebook import Reading, is_question
from referee.language.talk.tokens import COMMA, Token
from referee.night.night import Night
from referee.table.scene import speller, words_that_fit
from referee.table.secrets import masked_if_private
from referee.table.verbs import TABLE_VERBS
from referee.text import did_you_mean, quoted

_WHAT_NOW = "`?` lists what can be typed now."


class PlainAttempt(NamedTuple):
    """How the sentence was refused as a plain line, before it was read as table talk."""

    refusal: Refused
    verbs: Collection[str]  # Those that it parsed as, before the rules refused it. Table talk skips them.
    is_plain_line: bool  # Whether it is clearly a plain line, so that only typos are looked for.


class NotRead(Unknown):
    """A refusal that says only that the sentence was not understood. If there is an offer, that is shown instead."""


def reasons(
    night: Night, tokens: Sequence[Token], plain_attempt: PlainAttempt, refusals: Sequence[tuple[Reading, Refused]]
) -> Iterator[Refused]:
    """The possible reasons for refusing a sentence, the most helpful first.

    `refusals` are the readings that were sure, each with the reason for which the night refused it.
    """
    plain = plain_attempt.refusal
    if plain_attempt.is_plain_line or plain_attempt.verbs:
        yield plain
    told = [(reading, _with_its_line(reading, refusal, night)) for reading, refusal in refusals]
    yield from (refusal for reading, refusal in told if reading.cues and _fits(night, reading))
    first, second, *_ = *tokens, COMMA, COMMA
    starts_plain = TABLE_VERBS.find(first.text) or not (speller().knows(first.text) or second.text == "'s")
    if starts_plain and not isinstance(plain, NoSuchCommand) and not (tokens[1:] and is_question(tokens)):
        yield plain
    if is_question(tokens):
        yield Unknown("That is a question with no answer here, so it changes nothing.", _WHAT_NOW)
    for token in tokens:
        if token.stem in english.DENIALS | english.DOUBTS:
            yield NotRead(f"With {quoted(token.text)} in it, that changes nothing.", _WHAT_NOW)
    for token in tokens:
        if token.text.isalpha() and not (token.player or speller().knows(token.text) or _is_cards(token)):
            hint = did_you_mean(token.text, words_that_fit(night), cutoff=0.75).strip()
            yield Unknown(f"Unknown word {quoted(token.text)}.", hint or _WHAT_NOW)
    yield from (refusal for reading, refusal in told if reading.cues or _fits(night, reading))
    if tokens[1:]:
        turn = told and night.driver and night.driver.step.ask().turn
        yield NotRead(f"That cannot be done now: it is {turn}'s turn." if turn else "That is not clear.", _WHAT_NOW)
    yield NotRead(plain.reason, plain.advice or _WHAT_NOW)


def _is_cards(token: Token) -> bool:
    return CARD_WORD.fullmatch(token.text) is not None


def _fits(night: Night, reading: Reading) -> bool:
    return reading.verb.name not in HAND_VERBS or bool(night.driver and reading.verb.name in fitting(night.driver))


def _with_its_line(reading: Reading, refusal: Refused, night: Night) -> Refused:
    return refusal.within(f"As `{masked_if_private(reading.line, night)}`:")
