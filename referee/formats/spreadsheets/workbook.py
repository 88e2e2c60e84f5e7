"""Read the sheets of an Excel workbook (xlsx)."""

import datetime
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import openpyxl

from referee.errors import Refused, Unreadable
from referee.formats.spreadsheets.amounts import currency_in
from referee.formats.spreadsheets.sheet import MOST_COLUMNS, Cell, CellKind, Row, Sheet, tidy, too_many

LARGEST_UNPACKED = 40 * 1024 * 1024
MOST_WORKBOOK_ROWS = 100_000
MOST_WORKBOOK_CELLS = 500_000
MOST_SHEETS = 1_000

# Parsing is too slow to discover that there is too much, so tags are counted first.
_MOST_TAGS = {"xl/worksheets/": 1_500_000, "xl/sharedStrings": 200_000, "": 60_000}
_MOST_PLACES = 10_000_000
_UNUSED = re.compile(r"xl/(calcChain|media/|pivot|printerSettings/|embeddings/|comments|threadedComments/)")
_NO_VALUE = re.compile(rb"(?:</(?:\w+:)?f>|<(?:\w+:)?f\b[^<>]*/>)(?!<(?:\w+:)?v>[^<])")


def read_workbook(data: bytes) -> list[Sheet]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return _sheets(_parts(data))
    except Refused:
        raise
    except Exception:  # A damaged file makes zipfile, expat and openpyxl raise errors of every kind.
        raise Unreadable("This is not an Excel workbook, or it is damaged. Save it as `.xlsx` or CSV.") from None


def _parts(data: bytes) -> dict[str, bytes]:
    """Unpack the archive, reading each file no further than the size that it declares."""
    parts = {}
    with ZipFile(BytesIO(data)) as archive:
        members = [member for member in archive.infolist() if not _UNUSED.match(member.filename)]
        if len(members) > 10 * MOST_SHEETS:
            raise too_many("sheets", MOST_SHEETS)
        if sum(member.file_size for member in members) > LARGEST_UNPACKED:
            raise too_many("MB when unpacked", LARGEST_UNPACKED >> 20)
        for member in members:
            if member.compress_type in (ZIP_STORED, ZIP_DEFLATED):
                with archive.open(member) as file:
                    parts[member.filename] = file.read(member.file_size)
    _check_size(parts)
    return parts


def _check_size(parts: dict[str, bytes]) -> None:
    sheets = [part for name, part in parts.items() if re.fullmatch(r"xl/worksheets/[^/]+", name)]
    if len(sheets) > MOST_SHEETS:
        raise too_many("sheets", MOST_SHEETS)
    if sum(sheet.count(b"</row>") for sheet in sheets) > MOST_WORKBOOK_ROWS:
        raise too_many("rows", MOST_WORKBOOK_ROWS)
    if sum(sheet.count(tag) for sheet in sheets for tag in (b"<c ", b"<c>", b"<c/")) > MOST_WORKBOOK_CELLS:
        raise too_many("cells", MOST_WORKBOOK_CELLS)
    tags: Counter[str] = Counter()
    for name, part in parts.items():
        tags[next(start for start in _MOST_TAGS if name.startswith(start))] += part.count(b"<") - part.count(b"</")
    if any(tags[start] > most for start, most in _MOST_TAGS.items()) or any(
        b"<!ENTITY" in part for part in parts.values()
    ):
        raise Unreadable("It has too much text or formatting to read. Save the results alone, or as CSV.")


def _sheets(parts: dict[str, bytes]) -> list[Sheet]:
    package = BytesIO()
    with ZipFile(package, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)

    # openpyxl gives either formulas or their values, so finding those with no value takes a second reading.
    formulas = {}
    if any(_NO_VALUE.search(part) for name, part in parts.items() if name.startswith("xl/worksheets/")):
        formulas = {
            place: str(getattr(cell.value, "text", cell.value))
            for place, cell in _cells(_book(package, values=False))
            if cell.data_type == "f"
        }

    sheets: dict[str, dict[int, Row]] = {}
    book = _book(package, values=True)
    from_1904 = book.epoch.year == 1904
    for place, cell in _cells(book):
        text, kind = _content(cell, formulas.get(place))
        if text:
            name, row, column = place
            if column >= MOST_COLUMNS:
                raise too_many("columns", MOST_COLUMNS)
            sheets.setdefault(name, {}).setdefault(row, {})[column] = Cell(text, name, row, column, kind, from_1904)
    hidden = {tidy(sheet.title) for sheet in book.worksheets if sheet.sheet_state != "visible"}
    return [Sheet(name, list(rows.values()), hidden=name in hidden) for name, rows in sheets.items()]


def _book(package: BytesIO, *, values: bool) -> Any:
    return openpyxl.load_workbook(package, read_only=True, data_only=values, keep_links=False)


def _cells(book: Any) -> Iterator[tuple[tuple[str, int, int], Any]]:
    places = 0
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # The size that a sheet declares is often far too large or too small.
        name = tidy(sheet.title)
        for number, row in enumerate(sheet.iter_rows(), 1):
            places += len(row) + 4
            if places > _MOST_PLACES:
                raise too_many("cells, counting the empty ones between", _MOST_PLACES)
            for column, cell in enumerate(row):
                if hasattr(cell, "row"):
                    yield (name, number, column), cell


def _content(cell: Any, formula: str | None) -> tuple[str, CellKind]:
    match cell.value:
        case None if formula and cell.data_type != "str":  # "str" is a formula whose value is empty text.
            return tidy(formula), "formula"
        case None:
            return "", "text"
        case datetime.date() as moment:
            return moment.isoformat().removesuffix("T00:00:00"), "text"
        case int() | float() as number if not isinstance(number, bool):
            digits = f"{number:.7f}".rstrip("0").rstrip(".")
            return f"{digits} {_format_currency(cell.number_format)}".strip(), "number"
        case other:
            return tidy(str(other)), "text"


def _format_currency(number_format: str) -> str:
    """Find the currency in a number format. In `[$€-407]` the dollar sign only announces it."""
    return currency_in(number_format.replace("[$", "[").replace("\\", ""))
