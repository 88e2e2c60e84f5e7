"""Amounts are whole hundredths. This is how people type them and read them."""

import re
from typing import Annotated

from referee.errors import Ambiguous, Unreadable
from referee.text import quoted

Money = int
# A player's name today. The mark lets `ledger/seats.py` find every name in a record, so a stored field that holds one
# must be declared with this type.
Player = Annotated[str, "player"]

# Small enough that a ledger's sums stay inside SQLite's 64 bits.
LARGEST_AMOUNT: Money = 1_000_000_000_000_00

SIGNS = "$€£¥₹₩₪₱₽₺₴฿₫₦"
_AMOUNT = re.compile(rf"([-−+]?)[{SIGNS}]?([-−]?)([0-9.,]*[0-9])(?:([cp¢])|[{SIGNS}])?", re.IGNORECASE)
_SPELLINGS = (
    re.compile(r"([0-9]*)(?:[.,]([0-9]{1,2}))?"),
    re.compile(r"([1-9][0-9]{0,2}(?:,[0-9]{3})+)(?:\.([0-9]{1,2}))?"),
    re.compile(r"([1-9][0-9]{0,2}(?:\.[0-9]{3})+),([0-9]{1,2})"),
)
_DOT_AND_THREE = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
_THOUSANDS = re.compile(r"([0-9]{1,9}(?:\.[0-9]{1,2})?)k", re.IGNORECASE)


def looks_like_amount(text: str) -> bool:
    return _AMOUNT.fullmatch(text) is not None


def read_amount(text: str, *, signed: bool = False) -> Money:
    """Read an amount such as `12`, `12.5`, `.25`, `$12.50`, `5€`, `50c`, `50p`, `1,100` or `12,50`."""
    found = _AMOUNT.fullmatch(text)
    if not found:
        raise Unreadable(f"{quoted(text)} is not an amount. Type it like `12`, `12.50` or `50c`.")
    sign, inner_sign, digits, cents = found.groups()
    negative = bool(inner_sign) or sign in ("-", "−")
    if negative and not signed:
        raise Unreadable(f"{quoted(text)} is below zero. Type the amount without a minus sign.")
    if cents and not digits.isdigit():
        raise Unreadable(f"{quoted(text)} is not a whole number of cents.")
    amount = _hundredths(digits) // (100 if cents else 1) if len(digits) < 30 else LARGEST_AMOUNT + 1
    if amount > LARGEST_AMOUNT:
        raise Unreadable(f"{quoted(text)} is too large. The most is {money(LARGEST_AMOUNT, '')}.")
    return -amount if negative else amount


def in_thousands(text: str) -> Money | None:
    """Read `10k` or `2.5k`, or return None. It could also be cards, so it is read only where chips are expected."""
    found = _THOUSANDS.fullmatch(text)
    return _hundredths(found[1]) * 1000 if found else None


def _hundredths(digits: str) -> Money:
    for spelling in _SPELLINGS:
        if found := spelling.fullmatch(digits):
            whole = found[1].replace(",", "").replace(".", "")
            return int(whole or 0) * 100 + int((found[2] or "").ljust(2, "0"))
    if _DOT_AND_THREE.fullmatch(digits):
        raise Ambiguous(f"`{digits}` is ambiguous. Type `{digits.replace('.', '')}` or `{digits[:-1]}`.")
    raise Unreadable(f"{quoted(digits)} is not an amount. Use at most two decimals, like `12.50`.")


def decimal(amount: Money) -> str:
    """Format an amount for JSON and CSV: `12.50`, `-3.00`."""
    whole, cents = divmod(abs(amount), 100)
    return f"{'-' if amount < 0 else ''}{whole}.{cents:02}"


def plain(amount: Money) -> str:
    """Format an amount as it would be typed: `12`, `12.50`."""
    return decimal(amount) if amount % 100 else str(amount // 100)


def money(amount: Money, currency: str = "$", *, signed: bool = False) -> str:
    """Format an amount for people: `$1,100`, `$12.50`, `-$3`; and `+$3` if signed."""
    whole, cents = divmod(abs(amount), 100)
    sign = "-" if amount < 0 else "+" if signed and amount else ""
    return f"{sign}{currency}{whole:,}.{cents:02}" if cents else f"{sign}{currency}{whole:,}"
