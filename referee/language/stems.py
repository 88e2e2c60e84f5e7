"""Words cut down to what their tenses and plurals share, for searching the help and the rulings."""

import re
from functools import lru_cache

_ARTICLES = ("a", "an", "the", "of")


def stems(text: str) -> list[str]:
    """`Exposed the cards` and `exposing a card` give the same."""
    words = re.findall(r"[^\W_]+", re.sub(r"'s\b|'", "", text.lower()))
    return [_stem(word) for word in words if word not in _ARTICLES]


@lru_cache(maxsize=4096)
def _stem(word: str) -> str:
    word = re.sub(r"(?<=\w\w[^s])s$", "", word)
    word = re.sub(r"(?<=\w{3})(?:ing|ed|e)$", "", word)
    return re.sub(r"(?<=\w\w)([a-z])\1$", r"\1", word)
