"""Letters and figures of any size, drawn with half blocks, to be read across a room."""

import unicodedata
from pathlib import Path

import tomli

HEIGHT = 5

_SHAPES: dict[str, str] = tomli.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_FONT = {
    letter: shape
    for letters, rows in _SHAPES.items()
    for letter, shape in zip(letters, zip(*(row.split() for row in rows.strip().split("\n")), strict=True), strict=True)
}
_BLOCKS = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


def _dots(text: str) -> list[str] | None:
    """The text as rows of `#` and `.`, or None if the font lacks one of its letters."""
    plain = [c for c in unicodedata.normalize("NFKD", text.upper().replace("–", "-")) if not unicodedata.combining(c)]
    if not plain or any(letter not in _FONT for letter in plain):
        return None
    return [".".join(_FONT[letter][row] for letter in plain) for row in range(HEIGHT)]


def largest_scale(text: str, width: int) -> int:
    """The largest scale at which the text fits the width. Zero if it cannot be drawn."""
    dots = _dots(text)
    return width // len(dots[0]) if dots else 0


def rows_at(scale: int) -> int:
    return (HEIGHT * scale + 1) // 2


def drawn(text: str, scale: int) -> list[str]:
    """Draw the text. Each dot is `scale` columns wide and half as many rows high, which makes it square."""
    rows = ["".join(dot * scale for dot in row) for row in _dots(text) or () for _ in range(scale)]
    pairs = zip(rows[::2], [*rows[1::2], "." * len(rows[0])], strict=False)
    return ["".join(_BLOCKS[above + below] for above, below in zip(*pair, strict=True)) for pair in pairs]
