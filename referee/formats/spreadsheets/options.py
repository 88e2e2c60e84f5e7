"""The options of `referee import` that say how to read a file of past nights, and the refusals that name one."""

import datetime

from msgspec import Struct

from referee.errors import Ambiguous, Unreadable


class Options(Struct, frozen=True, kw_only=True):
    unit: str | None = None
    amounts: str | None = None
    date: datetime.date | None = None
    encoding: str | None = None
    dates: str | None = None
    decimal: str | None = None
    year: int | None = None
    columns: dict[str, str] = {}
    currency: str | None = None
    difference: str | None = None
    unpaid: bool = False


class MissingOption(Ambiguous):
    """The file has two readings, and an option would choose one."""


class WrongOption(Unreadable):
    """An option that was given does not fit the file."""
