"""Search keys for the help and the rulings: words with their endings cut off.

A key need not be a word (`expos`), so this works on any text. Table talk needs real words, and has `english.stem_of`,
which finds them in a vocabulary.
"""

import re
from functools import lru_cache

_ARTICLES = ("a", "an", "the", "of")


def stems(text: str) -> list[str]:
    """The search key of each word but the articles. `Exposed the cards` and `exposing a card` give the same keys."""
    words = re.findall(r"[^\W_]+", re.sub(r"'s\b|'", "", text.lower()))
    return [_stem(word) for word in words if word not in _ARTICLES]


@lru_cache(maxsize=4096)
def _stem(word: str) -> str:
    word = re.sub(r"(?<=\w\w[^s])s$", "", word)
    word = re.sub(r"(?<=\w{3})(?:ing|ed|e)$", "", word)
    return re.sub(r"(?<=\w\w)([a-z])\1$", r"\1", word)
