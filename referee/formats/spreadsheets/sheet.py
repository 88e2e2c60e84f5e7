"""The cells of a sheet, from any kind of file, and the reader of CSV."""

import csv
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec
import tomli

from referee.errors import Unreadable
from referee.text import printable, quoted

WORDS = tomli.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
HEADER_WITHIN = 30  # Rows from the top.
MOST_ROWS = 200_000
MOST_COLUMNS = 2_000
MOST_CELLS = 1_000_000
_LONGEST_CELL = 500
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")

# A workbook's "number" always has a decimal point. A "formula" is one saved without its value.
CellKind = Literal["text", "number", "formula"]

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t ]*(?=\n)', re.IGNORECASE)
_TOP = 100_000
_END = "\0"  # No decoded text holds this.


class Cell(msgspec.Struct, frozen=True):
    text: str
    sheet: str
    row: int
    column: int
    kind: CellKind = "text"
    from_1904: bool = False  # Its workbook counts days from 1904, as old Macs did.

    @property
    def place(self) -> str:
        if not self.row:
            return "the file's name"
        sheet = f"sheet {quoted(self.sheet)}, " if self.sheet else ""
        return f"{sheet}row {self.row}, column {column_letters(self.column)}"

    def __str__(self) -> str:
        return f"{quoted(self.text)} ({self.place})"

    def refuse_formula(self) -> None:
        if self.kind == "formula":
            raise Unreadable(
                f"The formula {self} was saved without its value. "
                "Open the file in a spreadsheet program and save it again."
            )


# The cells that hold something, by column from 0. Empty rows are left out too.
Row = dict[int, Cell]


class Sheet(msgspec.Struct, frozen=True):
    name: str
    rows: list[Row]
    separator: str = ""
    widths: dict[int, int] = {}  # In a CSV file, the fields on each row, empty or not.
    hidden: bool = False
    has_money_columns: bool = False  # The host has named one, so the players have no columns.


def tidy(text: str) -> str:
    """Reduce a cell's text to one line of visible characters."""
    text = text.strip()[:_LONGEST_CELL]
    if not text.isprintable():
        text = printable(_COLOUR_CODE.sub("", text))
    text = " ".join(text.split())
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def first_cell(row: Row) -> Cell:
    return next(iter(row.values()))


def too_many(things: str, most: int) -> Unreadable:
    return Unreadable(f"It has more than {most:,} {things}. Split it, or delete what is not needed.")


def column_letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def read_delimited(text: str, makes_sense: Callable[[Sheet], bool]) -> Sheet:
    """Read CSV, with the separator under which the top of the file makes sense.

    Counting separators would not do, since decimal commas can outnumber the semicolons.
    """
    text = text.rstrip(_SEPARATORS + " \n")
    if text.count("\n") >= MOST_ROWS:
        raise too_many("rows", MOST_ROWS)
    if (declared := _DECLARED.match(text)) and declared[1] != '"':
        return _sheet(text[declared.end() :], declared[1])
    top = text[:_TOP]
    separators = sorted(_SEPARATORS, key=top.count, reverse=True)
    for separator in separators:
        with suppress(Unreadable):
            if makes_sense(_sheet(top, separator, whole=False)):
                break
    else:
        separator = separators[0]
    return _sheet(text, separator)


def _sheet(text: str, separator: str, *, whole: bool = True) -> Sheet:
    if text.count(separator) + text.count("\n") >= MOST_CELLS:
        raise too_many("cells", MOST_CELLS)
    rows: list[Row] = []
    widths = {}
    for number, fields in _records(text, separator):
        if whole and _has_unclosed_quote(fields, separator):
            raise Unreadable(f'Row {number} has a `"` that is not closed. Close it or remove it.')
        row = {
            column: Cell(value, "", number, column)
            for column, field in enumerate(fields)
            if field and (value := tidy(field))
        }
        if row:
            if max(row) >= MOST_COLUMNS:
                raise too_many("columns", MOST_COLUMNS)
            rows.append(row)
            widths[number] = len(fields)
    return Sheet("", rows, separator, widths)


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    lines = (f"{line}\n" for line in [*text.split("\n"), _END])
    number = 0
    try:
        for number, fields in enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True), 1):
            yield number, fields
    except csv.Error:
        raise Unreadable(
            f"Row {number + 1} has a cell of more than {csv.field_size_limit():,} characters. "
            'Shorten it, or close a `"` left open.'
        ) from None


def _has_unclosed_quote(fields: list[str], separator: str) -> bool:
    """Whether a stray quote has taken later rows into one field, where whole nights could vanish."""
    return any(
        _END in line or (line.count(separator) >= max(2, len(fields) - 1) and any(map(str.isdigit, line)))
        for field in fields
        if "\n" in field
        for line in field.split("\n")[1:]
    )
