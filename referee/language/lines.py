"""A typed line, cleaned and cut into commands and words."""

import re
import unicodedata

from referee.errors import Unreadable
from referee.text import printable

LONGEST_LINE = 4000
LONGEST_TITLE = 200

_STRAIGHTENED = str.maketrans("“”„‟«»‘’‚‛–—−", '""""""\'\'\'\'---')
_PIECE = re.compile(r'"[^"]*"|(?<![^\s;,])#.*|;|[^";#]+|.')
# A comma stays inside a word between digits (1,100) and in the value of a setting (wild=J,9 or wild=2,Jh).
_WORD = re.compile(
    r"(?i:wild=(?:[^\s\",]|,(?=(?:10|[2-9tjqka])[cdhs]?(?:[\s,]|$)|asked|[a-z]+-))+)|"
    r'"[^"]*"|[^\s",=]+(?:\s+=\s+|=\s*)(?:[^\s",]|,(?=(?:\d[\d./$€£-]*|[tjqkaTJQKA])(?:[\s,]|$)))*|(?:[^\s",]|(?<=\d),(?=\d))+|"'
)


def clean(line: str, longest: int = LONGEST_LINE) -> str:
    """The line with ordinary spaces, quotes and dashes, and no control characters.

    A line that is too long is refused.
    """
    if len(line) > longest:
        raise Unreadable(f"The line is longer than {longest:,} characters.")
    if not line.isascii():
        line = unicodedata.normalize("NFC", line).translate(_STRAIGHTENED)
    return printable(line).strip()


def sentences(line: str) -> list[str]:
    """Split a clean line at its semicolons, and drop any comment."""
    parts = [""]
    for piece in _PIECE.findall(line):
        if piece == ";":
            parts.append("")
        elif not (piece.startswith("#") and parts[-1][-1:] in ("", " ", ",")):
            parts[-1] += piece
    return [part.strip(", ") for part in parts if part.strip(", ")]


def words(sentence: str) -> list[str]:
    """The words of a sentence. A quoted word keeps its quotes, so that it is never taken for a word of the language."""
    if '"' in sentence or "," in sentence or "=" in sentence:
        return [word if word[0] == '"' else word.replace(" ", "") for word in _WORD.findall(sentence)]
    return sentence.split()
