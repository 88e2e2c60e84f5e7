"""The words of a `deal` line after the game's name, in the one spelling that is stored."""

import re
from collections.abc import Sequence

from referee.errors import Unreadable
from referee.hand.contest import WILD_RULES
from referee.text import quoted

_HILO = re.compile(r"(?<![^ ])(?:high|hi)[ /-]?(?:low|lo)(?![^ ])", re.IGNORECASE)
_NO_QUALIFIER = re.compile(r"(?<![^ ])(?:no[ -]qualifier|(?<=hilo )regular)(?![^ ])", re.IGNORECASE)
_CARD = "(?:10|[2-9tjqka])[cdhs]?"
_RULES = "|".join(rule.replace(" ", "[ -]") for rule in sorted(WILD_RULES, key=len, reverse=True))
_WILD_ITEM = f"(?:{_RULES}|asked|after[ -]{_CARD}|{_CARD})(?![^ ,])"
# A value of these two may have spaces in it, with or without quotes.
_WILD = re.compile(rf"(?<![^ ])wild= ?((?:{_WILD_ITEM}[ ,]*)+)(?![^ ])", re.IGNORECASE)
_HALF = re.compile(
    r"(?<![^ ])half= ?((?:(?:high|low) (?:spade|heart|diamond|club|badugi)s?|(?:holds|nearest) \S+|\S+)"
    r"(?: ace (?:high|low))?)(?: in the hole)?(?![^ ])",
    re.IGNORECASE,
)


def with_hilo(words: Sequence[str]) -> list[str]:
    """The words without quotes, and with `high low` as one word, so that no name takes half of it."""
    return _HILO.sub("hilo", " ".join(words).replace('"', "")).split()


def tidy(words: Sequence[str]) -> list[str]:
    """The words in lower case, with each setting as one word: `wild=3,9`, `half=high-spade`."""
    text = _NO_QUALIFIER.sub("qualifier=none", " ".join(words))
    text = _WILD.sub(lambda found: f"wild={_wild_items(found[1])}", text)
    text = _HALF.sub(lambda found: f"half={found[1].replace(' ', '-')}", text)
    tidied = [f"currency={word[9:]}" if word.lower().startswith("currency=") else word.lower() for word in text.split()]
    settings: dict[str, str] = {}
    for word in tidied:
        if "=" in word and (first := settings.setdefault(word.partition("=")[0], word)) != word:
            raise Unreadable(f"{quoted(first)} and {quoted(word)} cannot both hold.", "Leave one out.")
    return tidied


def variations_and_settings(words: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    settings = {key: value for key, _, value in (word.partition("=") for word in words if "=" in word)}
    return [word for word in words if "=" not in word], settings


def _wild_items(text: str) -> str:
    return ",".join(item.replace(" ", "-") for item in re.findall(_WILD_ITEM, text, re.IGNORECASE))
