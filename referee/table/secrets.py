"""Masking the cards of a private comparison, as in 3-5-7, so that they stay off the screen until the deal is over."""

import re

from referee.language.reader import are_cards
from referee.language.talk import english
from referee.night.night import Night

_WORD = re.compile(r'"[^"]*"|[^\s,;()\[\]]+')
# After these verbs come no cards, though an amount or a name may look like some.
_NO_CARDS = english.word_set("in out win chop buyin rebuy count cashout cap expense paid expect hand deal")
_SHOW = re.compile(r"(?:sh?o?w|sho|shwo|sohw|hsow)s?", re.IGNORECASE)
_IN_WORDS = {*english.RANK_WORDS, *english.SUIT_WORDS}


def has_private_cards(night: Night) -> bool:
    """Whether the game in progress compares hands in private."""
    return bool(night.driver and night.driver.game.private)


def is_private(night: Night, line: str) -> bool:
    """Whether the line may hold cards that must stay off the screen just now."""
    return has_private_cards(night) and masked(line) != line


def masked_if_private(line: str, night: Night) -> str:
    """The line, masked if the game in progress has private cards."""
    return masked(line) if has_private_cards(night) else line


def masked(line: str) -> str:
    """The line with a dot for each character of what may be cards, so that it keeps its length."""
    return ";".join(map(_masked_sentence, line.split(";")))


def _masked_sentence(sentence: str) -> str:
    """Mask everything from the first card on.

    After `show` and a name, mask all that follows, in case it is mistyped.
    """
    words = list(_WORD.finditer(sentence))
    if any(word[0].lower().removesuffix("s") in _NO_CARDS for word in words[:2]):
        return sentence
    shows = any(_SHOW.fullmatch(word[0]) or word[0].lower() == "card" for word in words[:2])
    cards = [
        word for word in words[1:] if are_cards(word[0]) or english.stem_of(word[0].lower(), _IN_WORDS) in _IN_WORDS
    ]
    start = min((word.start() for word in (words[2:] if shows else cards)), default=len(sentence))
    return sentence[:start] + re.sub(r"\S", "•", sentence[start:])
