"""Read files and pipes as text, in whichever usual encoding they have, and parse TOML."""

import codecs
import io
import os
import re
import sys
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import tomli

from referee.errors import Unreadable
from referee.language.lines import LONGEST_LINE
from referee.text import printable

LARGEST_FILE = 32 * 1024 * 1024
DEEPEST_KEY = 20

_WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_WESTERN = ("ascii", "utf-8", "utf-8-sig", "cp1252")
_ENCODINGS = (*_WIDE, *_WESTERN, "cp1250", "cp1251", "cp1253", "cp1254", "cp932")
# A few names are little evidence: unweighted, chardet reads Iñaki as Ińaki and £20 as Ł20.
_WEIGHTS = {"cp1252": 3}
_WORD = re.compile(rb"[@-\xff]+")  # Windows-932 has second bytes from `@` on.
_CONTROLS = re.compile(r"[\x01-\x08\x0e-\x1a\x1c-\x1f]")
_LONGEST_READ = 4 * (LONGEST_LINE + 2)  # A character takes up to four bytes.
_SAMPLE = 64 * 1024
_MOST_ACCENTS = 64
_NOT_TEXT = "This is not a text file, or it is damaged. Save it as plain text, in UTF-8."

# tomli's work grows with the square of a dotted key's parts.
_PART = r"""[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = re.compile(rf"\.(?:{_PART}\.){{{DEEPEST_KEY - 1}}}")


class BadToml(Unreadable):
    """TOML that cannot be parsed: why, and on which line if that is known."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(f"{cause} (at line {line})." if line else f"{cause}.")
        self.cause, self.line = cause, line


def read_text(
    path: str, encoding: str | None = None, tell: Callable[[str], None] | None = None, *, name: str = ""
) -> str:
    data = read_bytes(path, name=name)
    try:
        return decode(data, encoding, tell)
    except Unreadable as refusal:
        raise refusal.within(f"{name or _name_to_show(path)}:") from None


def read_bytes(path: str, *, name: str = "") -> bytes:
    """Read the whole file, or standard input for `-`. A refusal calls it by `name`, if there is one."""
    name = name or _name_to_show(path)
    try:
        data = _read(path, LARGEST_FILE + 1)
    except (FileNotFoundError, NotADirectoryError):
        raise Unreadable(f"There is no file {name}. Check its name and folder.") from None
    except (IsADirectoryError, PermissionError):
        if os.path.isdir(path):  # noqa: PTH112 - Path's own raises where there is no permission.
            raise Unreadable(f"{name} is a folder. Name a file in it.") from None
        raise Unreadable(f"You do not have permission to read {name}. Try a copy that is yours.") from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise Unreadable(f"Cannot read {name}: {reason}. Name another file.") from None
    if len(data) > LARGEST_FILE:
        raise Unreadable(f"There is more than {LARGEST_FILE >> 20} MB in {name}. Split it into smaller files.")
    return data


def decode(data: bytes, encoding: str | None = None, tell: Callable[[str], None] | None = None) -> str:
    """Turn a file's bytes into text, with `\\n` line ends and composed accents. Refuse what is not text.

    With no `encoding`, it is guessed, and `tell` is given a note if the guess is a code page.
    """
    used = encoding or encoding_of(data)
    try:
        text = data.decode(used).replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeError:
        raise Unreadable(f"This is not {encoding} text. Check `--encoding`." if encoding else _NOT_TEXT) from None
    if tell and not encoding and used.startswith("cp"):
        tell(f"Read in the code page {used} (Windows-{used[2:]}). If a name is wrong, give another with `--encoding`.")
    if (trimmed := text.rstrip("\n")).endswith("\x1a"):
        text = trimmed.rstrip("\x1a")
    sample = text[:_SAMPLE]
    if "\0" in text or len(_CONTROLS.findall(sample)) > 2 + len(sample) // 20:
        raise Unreadable(_NOT_TEXT)
    return text if text.isascii() else _normalized(text.lstrip("\ufeff"))


def encoding_of(data: bytes) -> str:
    # chardet would take a damaged file that is marked as UTF-8 for a code page, and garble every accent in it.
    return "utf-8" if data.startswith(codecs.BOM_UTF8) else _guess_encoding(_non_ascii_words(data), _ENCODINGS)


def piped_lines(pipe: io.BufferedReader) -> Iterator[str]:
    """Yield each line as soon as it has come. Nothing is refused here, since the table answers every line."""
    encoding = _guess_encoding(pipe.peek(), _ENCODINGS)
    # The first accent may come late, so narrow text is only cut into lines here, and Latin-1 keeps their bytes.
    text = io.TextIOWrapper(pipe, encoding if encoding in _WIDE else "latin-1", "replace")
    while line := text.readline(_LONGEST_READ):
        rest = line
        while len(rest) == _LONGEST_READ and not rest.endswith("\n"):  # The table refuses so long a line.
            rest = text.readline(_LONGEST_READ)
        if encoding not in _WIDE:  # With a choice of code pages, one name could be read two ways on two lines.
            data = line.encode("latin-1")
            line = data.decode(_guess_encoding(data, _WESTERN), "replace")
        yield line.rstrip("\n")


def load_toml(text: str, parse_float: Callable[[str], Any] = float) -> dict[str, Any]:
    """Parse TOML, or raise `BadToml`."""
    if _DEEP_KEY.search(text):
        raise BadToml(f"A key is nested more than {DEEPEST_KEY} deep")
    try:
        return tomli.loads(text, parse_float=parse_float)
    except RecursionError:
        raise BadToml("Its lists or tables are nested too deeply") from None
    except tomli.TOMLDecodeError as error:
        raise BadToml(f"It is not valid TOML: {printable(error.msg)[:200]}", error.lineno) from None
    except (ValueError, ArithmeticError) as error:
        raise BadToml(f"It is not valid TOML: {printable(str(error))[:200]}") from None


def _name_to_show(path: str) -> str:
    return "standard input" if path == "-" else f"`{printable(path[:300])}`"


def _read(path: str, most: int) -> bytes:
    if path != "-":
        with Path(path).open("rb") as file:
            return file.read(most)
    if sys.stdin is None:
        raise ValueError("it is closed")
    return sys.stdin.buffer.read(most) or b""


def _non_ascii_words(data: bytes) -> bytes:
    """The words to guess an encoding from, since English headers and digits would outweigh a few accented names.

    UTF-16 and UTF-32 cannot be cut into words here, and are returned whole.
    """
    if b"\0" in data:
        return data
    return b"".join(b" %b " % word for word in dict.fromkeys(_WORD.findall(data)) if not word.isascii())


def _guess_encoding(data: bytes, among: tuple[str, ...]) -> str:
    """Guess which of these encodings the bytes have. chardet names none for binary, nor for text like `OTTO pays`."""
    import chardet

    guesses = chardet.detect_all(
        data, ignore_threshold=True, max_bytes=LARGEST_FILE, include_encodings=among, compat_names=False
    )
    best = max(guesses, key=lambda guess: guess["confidence"] * _WEIGHTS.get(guess["encoding"] or "", 1))
    return best["encoding"] or "utf-8"


def _normalized(text: str) -> str:
    """Join letters and their accents (NFC). A pile of accents on one letter is refused: it takes quadratic time."""
    accents = "".join(c for c in set(text) if unicodedata.category(c).startswith("M"))
    if accents and (pile := re.search(f"(?<![{accents}])[{accents}]{{{_MOST_ACCENTS + 1}}}", text)):
        line = text.count("\n", 0, pile.start()) + 1
        raise Unreadable(f"Line {line} has more than {_MOST_ACCENTS} accents on one letter. Type it again.")
    return unicodedata.normalize("NFC", text)
