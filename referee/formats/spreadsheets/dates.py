"""Read dates as spreadsheets spell them, and refuse what is ambiguous."""

import datetime
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import chain, pairwise
from pathlib import PurePath

from referee.errors import Ambiguous, Unreadable
from referee.formats.spreadsheets.amounts import unaccented
from referee.formats.spreadsheets.options import MissingOption, WrongOption
from referee.formats.spreadsheets.sheet import WORDS, Cell

_MONTHS = {
    name[:length]: month
    for month, names in enumerate(WORDS["months"], 1)
    for name in names.split()
    for length in (3, 4, None)
    if name[:length] != "jui"  # Both juin and juillet.
}
_PARTS = {
    "Y": r"(?P<year>[0-9]{4})",
    "y": r"'?(?P<year>[0-9]{4}|[0-9]{2})",
    "M": rf"(?<![a-z])(?P<month>{'|'.join(_MONTHS)})(?![a-z])",
    "m": r"(?P<month>[0-9]{1,2})",
    "d": r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th|er)?",
    "/": r"(?: ?[-/.年月] ?| )",
    "_": r"(?:[-/., ]{0,3}| of | de )",
    " ": r"(?:[-/., ]{1,3})",
}
_EITHER_WAY = "d/m/y"
_SHAPES = {
    shape: re.compile(rf"(?<![0-9])(?<![0-9][-/.:]){''.join(_PARTS[part] for part in shape)}(?![0-9:])")
    for shape in ("Y/m/d", "Y_M_d", "d_M_y", "M_d y", _EITHER_WAY)
}
_DAY_OF_WEEK = r"(?:[a-z]{2,10}\.?,? )?"
# With no year, numbers need a slash or a last full stop, or they would be amounts.
_WITHOUT_YEAR = {
    shape: re.compile(_DAY_OF_WEEK + "".join(_PARTS.get(part, part) for part in parts) + r"\.?")
    for shape, parts in (("d_M", "d_M"), ("M_d", "M_d"), (_EITHER_WAY, ["d", r"(?:/|\.(?=[0-9]+\.$))", "m"]))
}
_OUT_OF_ORDER = 45  # Days that a row may step back, and still be of the same year.
_NO_YEAR = 1600  # The year of a date that is written without one. It is a leap year.
_COMPACT = re.compile(r"((?:19|20)[0-9]{2})([0-9]{2})([0-9]{2})(?:[T_ -]?[0-2][0-9][0-5][0-9](?:[0-5][0-9])?Z?)?")
_SERIAL = re.compile(r"([2-7][0-9]{4})(?:[.,][0-9]+)?")  # Excel's count of days, from 1954 to 2119.
_SUFFIX = re.compile(r"(?i)(?: ?[-_#] ?[0-9]| ?\((?:game )?[0-9]\)|(?<=[0-9]) ?[a-d]|[ ,-]{1,3}game #?[0-9])$")
_DAY_ZERO = datetime.date(1899, 12, 30)
_FROM_1904 = datetime.timedelta(1462)
_YEARS = range(1900, 2200)


def is_date(cell: Cell) -> bool:
    return bool(_readings(cell.text))


def is_spelled_date(cell: Cell) -> bool:
    """Whether the cell is a date that could be neither an amount nor stakes like `1/2`."""
    readings = _readings(cell.text)
    if not readings or _SERIAL.fullmatch(cell.text):
        return False
    return any(map(str.isalpha, cell.text)) or all(date.year != _NO_YEAR for date in readings.values())


def game_of_the_day(cell: Cell) -> str:
    """The suffix that tells a day's games apart, as in `1/14 -1` or `20220414-2`; or nothing."""
    suffix = _SUFFIX.search(cell.text)
    return suffix[0][-2:].strip(" -_#()").lower()[-1:] if suffix and _dates_in(cell.text[: suffix.start()]) else ""


def date_in_name(filename: str) -> Cell | None:
    """The date in a name like `7_15_25.csv` or `poker 20250715.csv`."""
    stem = PurePath(filename).stem.replace("_", "-")
    compact = re.search(r"(?<![0-9])[0-9]{8}(?![0-9])", stem)
    cells = (Cell(text, "", 0, 0) for text in (stem, compact[0] if compact else ""))
    return next(filter(is_spelled_date, cells), None)


class DateReader:
    """Reads dates. Whether `01/02/2024` has the day or the month first is decided from the file's other dates."""

    def __init__(self, cells: Iterable[Cell], order: str | None, year: int | None = None) -> None:
        shown: dict[str, Cell] = {}
        cells = [cell for cell in cells if cell.text]
        for cell in cells:
            if len(readings := _readings(cell.text)) == 1:
                shown.setdefault(next(iter(readings)), cell)
        if not order and len(shown) == 2:
            raise Ambiguous(
                f"{shown['dmy']} has the day first, but {shown['mdy']} has the month first. "
                "Write all the dates one way."
            )
        self._order = order or next(iter(shown), None)
        bare = [cell for cell in cells if any(date.year == _NO_YEAR for date in _readings(cell.text).values())]
        if bare and not year:
            raise MissingOption(f"{bare[0]} has no year. Give the year of the first date, like `--year 2024`.")
        self.years = self._years(cells, year) if bare and year else {}

    def read(self, cell: Cell) -> datetime.date:
        date = self._as_written(cell)
        if cell.from_1904 and _SERIAL.fullmatch(cell.text):
            return date + _FROM_1904
        try:
            return date.replace(self.years[cell]) if date.year == _NO_YEAR else date
        except ValueError:
            raise WrongOption(f"{cell} is not a date in {self.years[cell]}. Check `--year`.") from None

    def _years(self, cells: list[Cell], year: int) -> dict[Cell, int]:
        """Give a year to each date that lacks one, starting from `year`.

        The year goes up when the months start again; or down, in a sheet that has the newest night first.
        """
        dates = [self._as_written(cell) for cell in cells]
        steps = [(b.replace(_NO_YEAR) - a.replace(_NO_YEAR)).days for a, b in pairwise([dates[0], *dates])]
        backwards = sum(step % 366 > 183 for step in steps)
        way = -1 if backwards > max(1, sum(map(bool, steps)) - backwards) else 1
        years = {}
        for cell, date, step in zip(cells, dates, steps, strict=True):
            if date.year != _NO_YEAR:
                year = date.year
            elif not -_OUT_OF_ORDER <= step * way <= 366 - _OUT_OF_ORDER:
                year += 1 if step < 0 else -1
            years[cell] = year
        return years

    def _as_written(self, cell: Cell) -> datetime.date:
        cell.refuse_formula()
        readings = _readings(cell.text)
        if not readings:
            raise Unreadable(f"{cell} is not a date. Write it with its year, like `2024-03-15`.")
        if self._order in readings:
            return readings[self._order]
        if self._order:
            raise WrongOption(f"{cell} is not a date under `--dates {self._order}`. Change one or the other.")
        if readings["dmy"] == readings["mdy"]:
            return readings["dmy"]
        raise MissingOption(
            f"{cell} could be {readings['dmy']:%d %B} or {readings['mdy']:%d %B}. "
            "Add `--dates dmy` if the day is first, or `--dates mdy` if the month is."
        )


@lru_cache(maxsize=4096)
def _readings(text: str) -> dict[str, datetime.date]:
    """Return the date in the text, as read day first and month first. Words and a time may stand around it."""
    return _dates_in(text) or _dates_in(_SUFFIX.sub("", text))


def _dates_in(text: str) -> dict[str, datetime.date]:
    if serial := _SERIAL.fullmatch(text):
        return dict.fromkeys(("dmy", "mdy"), _DAY_ZERO + datetime.timedelta(int(serial[1])))
    if compact := _COMPACT.fullmatch(text):
        text = "-".join(compact.groups())
    text = unaccented(text[:120]).replace("–", "-")
    with_year = ((shape, list(pattern.finditer(text))) for shape, pattern in _SHAPES.items())
    without = ((shape, [*filter(None, [pattern.fullmatch(text)])]) for shape, pattern in _WITHOUT_YEAR.items())
    for shape, found in chain(with_year, without):
        if len(found) == 1:
            year, month, day = found[0].groupdict().get("year"), *found[0].group("month", "day")
            swapped = (day, month) if shape == _EITHER_WAY else (month, day)
            dates = {"dmy": _date(year, month, day), "mdy": _date(year, *swapped)}
            return {order: date for order, date in dates.items() if date}
    return {}


def _date(year: str | None, month: str, day: str) -> datetime.date | None:
    full_year = (
        _NO_YEAR if not year else int(year) if len(year) == 4 else int(year) + (2000 if int(year) < 69 else 1900)
    )
    with suppress(ValueError):
        if full_year in _YEARS or not year:
            return datetime.date(full_year, _MONTHS.get(month) or int(month), int(day))
    return None
