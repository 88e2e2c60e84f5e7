"""Files and pipes as people save them, read as plain text or as TOML."""

import codecs
import io
import os
import re
import sys
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from referee.errors import Unreadable
from referee.language.lines import LONGEST_LINE
from referee.text import printable

LARGEST_FILE = 32 * 1024 * 1024
DEEPEST_KEY = 20

# chardet's names. A file in one of the first three begins with a byte order mark.
_MARKED = {"utf-8-sig": "UTF-8", "utf-16": "UTF-16", "utf-32": "UTF-32"}
_ENCODINGS = (*_MARKED, "utf-8", "utf-16-le", "utf-16-be", "cp1252")
# chardet is shown ASCII's signs, Ctrl-Z and Escape as `A`. Otherwise it takes a file that begins with `BM` for a
# picture, a short one that ends with Ctrl-Z for binary, and figures in UTF-16 for Chinese in the other byte order.
_AS_LETTERS = bytes.maketrans(bytes([26, 27, *range(33, 127)]), b"A" * 96)
_CONTROLS = re.compile(r"[\x01-\x08\x0e-\x1a\x1c-\x1f]")
_LONGEST_READ = 4 * (LONGEST_LINE + 2)  # A character takes up to four bytes.
_SAMPLE = 64 * 1024
_MOST_ACCENTS = 64
_NOT_TEXT = "This is not a text file. Save it as plain text, in UTF-8."

# tomli's work grows with the square of a dotted key's parts.
_PART = r"""[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = re.compile(rf"\.(?:{_PART}\.){{{DEEPEST_KEY - 1}}}")


def read_text(path: str) -> str:
    data = read_bytes(path)
    try:
        return decode(data)
    except Unreadable as refusal:
        raise Unreadable(f"{_named(path)}: {refusal}") from None


def read_bytes(path: str) -> bytes:
    """The whole file, or standard input for `-`."""
    name = _named(path)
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


def decode(data: bytes) -> str:
    """The text in whichever usual encoding it has, with `\\n` line ends and accents composed."""
    text = _characters(data).replace("\r\n", "\n").replace("\r", "\n")
    if (trimmed := text.rstrip("\n")).endswith("\x1a"):
        text = trimmed.rstrip("\x1a")
    sample = text[:_SAMPLE]
    if "\0" in text or len(_CONTROLS.findall(sample)) > 2 + len(sample) // 20:
        raise Unreadable(_NOT_TEXT)
    return text if text.isascii() else _composed(text.lstrip("\ufeff"))


def piped_lines(pipe: io.BufferedReader) -> Iterator[str]:
    """Each line as soon as it has come. Nothing is refused here, since the table answers every line."""
    encoding = _encoding(pipe.peek()) or ""
    wide = encoding.startswith(("utf-16", "utf-32"))
    # The first accent may come late, so other text is only cut into lines here, and Latin-1 keeps their bytes.
    text = io.TextIOWrapper(pipe, encoding if wide else "latin-1", "replace")
    while line := text.readline(_LONGEST_READ):
        rest = line
        while len(rest) == _LONGEST_READ and not rest.endswith("\n"):  # The table refuses so long a line.
            rest = text.readline(_LONGEST_READ)
        if not wide:
            data = line.encode("latin-1")
            line = data.decode(_encoding(data) or "ascii", "replace")
        yield line.rstrip("\n")


def load_toml(text: str, parse_float: Callable[[str], Any] = float) -> dict[str, Any]:
    """`tomli.loads`, with a refusal for whatever it cannot take."""
    import tomli

    if _DEEP_KEY.search(text):
        raise Unreadable(f"A key is nested more than {DEEPEST_KEY} deep.")
    try:
        return tomli.loads(text, parse_float=parse_float)
    except RecursionError:
        raise Unreadable("Its lists or tables are nested too deeply.") from None
    except (ValueError, ArithmeticError) as error:
        raise Unreadable(f"It is not valid TOML: {printable(str(error))[:200]}.") from None


def _named(path: str) -> str:
    return "standard input" if path == "-" else f"`{printable(path[:300])}`"


def _read(path: str, most: int) -> bytes:
    if path != "-":
        with Path(path).open("rb") as file:
            return file.read(most)
    if sys.stdin is None:
        raise ValueError("it is closed")
    return sys.stdin.buffer.read(most) or b""


def _encoding(data: bytes) -> str | None:
    """None if the bytes are not text."""
    if data.isascii() and b"\0" not in data:  # chardet takes 100 ms to load its models, even for ASCII.
        return "utf-8"
    import chardet

    sample = data.translate(_AS_LETTERS) * (5 if len(data) < 10 else 1)  # chardet needs ten bytes of UTF-16.
    return chardet.detect(sample, max_bytes=len(sample), include_encodings=_ENCODINGS, compat_names=False)["encoding"]


def _characters(data: bytes) -> str:
    # A damaged file that is marked as UTF-8 must be refused, and chardet would call it Windows-1252.
    if not (encoding := "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else _encoding(data)):
        raise Unreadable(_NOT_TEXT)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding not in _MARKED:
            raise Unreadable(_NOT_TEXT) from None
        line = error.object[: error.start].decode(encoding).count("\n") + 1
        raise Unreadable(
            f"The file is marked as {_MARKED[encoding]}, but line {line} is damaged. Save it again in UTF-8."
        ) from None


def _composed(text: str) -> str:
    # Composing takes quadratic time in the number of accents on one letter.
    accents = "".join(c for c in set(text) if unicodedata.category(c).startswith("M"))
    if accents and (pile := re.search(f"(?<![{accents}])[{accents}]{{{_MOST_ACCENTS + 1}}}", text)):
        line = text.count("\n", 0, pile.start()) + 1
        raise Unreadable(f"Line {line} has more than {_MOST_ACCENTS} accents on one letter. Type it again.")
    return unicodedata.normalize("NFC", text)
