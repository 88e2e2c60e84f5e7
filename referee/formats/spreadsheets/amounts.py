"""Read amounts as spreadsheets spell them, and refuse what is ambiguous."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

import msgspec

from referee.errors import Unreadable
from referee.formats.spreadsheets.options import MissingOption
from referee.formats.spreadsheets.sheet import WORDS, Cell
from referee.money.amounts import LARGEST_AMOUNT, SIGNS, Money, money
from referee.money.currencies import code_of

_UNITS = WORDS["currencies"]["units"].split()
_WRITTEN: dict[str, str] = {word.lower(): word for word in WORDS["currencies"]["written"].split()}
_WRITTEN |= {word: sign for sign, words in WORDS["currencies"]["signs"].items() for word in words.split()}
_ANY_WORD = "|".join(re.escape(word) for word in sorted(_WRITTEN, key=len, reverse=True))
_ANY_UNIT = "|".join(_UNITS)
CURRENCY = re.compile(
    rf"(?<![^\W\d])(?:{_ANY_WORD}|[a-z]{{1,2}}\$)(?![^\W\d])\.?|[{SIGNS}]"
    rf"|(?:(?<=[0-9(\[])|(?<=[0-9] ))(?:{_ANY_UNIT})\b"
)
_MARKS = str.maketrans("−–—‒‐‑’", "------'")
_SIGNED = re.compile(r"([-+(]?) ?([0-9.,](?:[0-9.,' ]*[0-9])?(?:e[-+]?[0-9]{1,2})?)([.,]--?|[c¢])? ?([-)]?)")
_GROUPED = r"[1-9][0-9]{0,2}(?:(?:G[0-9]{2})*G[0-9]{3})+"  # Pairs are India's lakhs and crores.
_NUMBERS = {
    mark: re.compile(rf"([0-9]*|{_GROUPED.replace('G', group)}(?!e))(?:[{mark}]([0-9]+))?(e[-+]?[0-9]+)?")
    for mark, group in ((".", "[,' ]"), (",", "[.' ]"))
}
_ABSENT = re.compile(r"-{0,3}|[./x]|#?n/?a|nan|null|none|dnp|absent|out")
_NOISE = Decimal("0.0001")  # Of a hundredth: what floating point leaves behind.


class _Spelling(msgspec.Struct, frozen=True):
    readings: dict[str, Decimal]  # By which mark is taken for the decimal one.
    currency: str


def currency_in(text: str) -> str:
    found = CURRENCY.search(text.lower())
    word = found[0].rstrip(".") if found else ""
    return word if word in _UNITS else _WRITTEN.get(word, word.upper())


def may_stand_for(sign: str, currency: str) -> bool:
    """Whether the sign is a way to write the currency, as `$` is for `MXN` and `€` for `EUR`."""
    sharing = WORDS["currencies"]["shared"].get(sign, "").lower().split()
    return code_of(sign) == code_of(currency) or currency.lower() in sharing


def is_absent(cell: Cell) -> bool:
    """Whether the cell is a dash or the like, for someone who did not play."""
    return _means_absent(cell.text)


@lru_cache(maxsize=4096)
def _means_absent(text: str) -> bool:
    return _ABSENT.fullmatch(CURRENCY.sub("", text.lower()).translate(_MARKS).strip()) is not None


def is_remark(cell: Cell) -> bool:
    """Whether the cell has only words, such as `Didn't play`, where an amount could stand."""
    words = cell.text[:1].isalpha() and not any(map(str.isdigit, cell.text))
    return words and not is_amount(cell) and not is_absent(cell)


def rough_amount(cell: Cell | None) -> Decimal:
    """The cell's amount, without settling what its `.` or `,` means; or zero. Use it only to classify columns."""
    spelling = cell and _spelling(cell.text)
    return next(iter(spelling.readings.values())) if spelling else Decimal()


def is_amount(cell: Cell) -> bool:
    return cell.kind != "text" or _spelling(cell.text) is not None


class AmountReader:
    """Reads amounts. Whether `1.234` has decimals or thousands is decided from the file's other amounts."""

    def __init__(self, cells: Iterable[Cell], decimal: str | None, *, semicolons: bool = False) -> None:
        spellings = filter(None, map(_spelling, {cell.text for cell in cells if cell.kind == "text"}))
        shown = {mark for spelling in spellings if len(spelling.readings) == 1 for mark in spelling.readings}
        if decimal:
            shown = {"." if decimal == "point" else ","}
        self._mark = shown.pop() if len(shown) == 1 else None
        # As at the table, `1,100` is eleven hundred, unless something hints at decimal commas.
        self._commas_group = not shown and not semicolons
        self._known: dict[tuple[str, str], Money] = {}  # A long sheet has few different amounts.

    def read(self, cell: Cell) -> Money:
        if (key := (cell.text, cell.kind)) not in self._known:
            self._known[key] = self._read(cell)
        return self._known[key]

    def _read(self, cell: Cell) -> Money:
        cell.refuse_formula()
        spelling = _spelling(cell.text)
        if spelling is None:
            raise Unreadable(f"{cell} is not an amount. Write it like `12.50` or `-20`, or leave it empty.")
        hundredths = self._choose(cell, spelling.readings) * 100
        amount = round(hundredths)
        if abs(amount) > LARGEST_AMOUNT:
            raise Unreadable(f"{cell} is too large. The most is {money(LARGEST_AMOUNT, '')}.")
        if abs(hundredths - amount) > _NOISE:
            raise Unreadable(f"{cell} has more than two decimals. Round it, so that the night still adds up.")
        return amount

    def currency(self, cell: Cell) -> str:
        spelling = _spelling(cell.text)
        return spelling.currency if spelling else ""

    def _choose(self, cell: Cell, readings: dict[str, Decimal]) -> Decimal:
        if len(readings) == 1 or readings["."] == readings[","]:
            return next(iter(readings.values()))
        if cell.kind == "number":
            return readings["."]
        if self._mark:
            return readings[self._mark]
        if self._commas_group and abs(readings["."]) > abs(readings[","]):
            return readings["."]
        raise MissingOption(
            f"{cell} could have thousands or decimals. Add `--decimal point` if the file writes `12.50`, "
            "or `--decimal comma` if it writes `12,50`."
        )


@lru_cache(maxsize=4096)
def _spelling(text: str) -> _Spelling | None:
    """Parse an amount into its possible values and its currency. None if the text is no amount."""
    if len(text) > 60:
        return None
    text = unicodedata.normalize("NFKC", text).lower().translate(_MARKS).lstrip("'")
    bare = " ".join(CURRENCY.sub(" ", text, count=1).split())
    found = _SIGNED.fullmatch("0" if bare == "even" else bare)
    if not found:
        return None
    before, digits, ending, after = found.groups()
    sign = {"": 1, "+": 1, "-": -1, "()": -1}.get(before + after)
    cents = ending in ("c", "¢")
    if sign is None or (cents and not digits.isdigit()):
        return None
    readings = {}
    for mark, number in _NUMBERS.items():
        if (parts := number.fullmatch(digits)) and (parts[1] or parts[2]):
            whole = re.sub(r"\D", "", parts[1])
            value = Decimal(f"{whole or 0}.{parts[2] or 0}{parts[3] or ''}")
            readings[mark] = sign * value / (100 if cents else 1)
    return _Spelling(readings, currency_in(text)) if readings else None


def unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)).casefold()
