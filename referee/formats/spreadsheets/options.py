"""What the host can say about a file of past nights."""

from msgspec import Struct


class Options(Struct, frozen=True, kw_only=True):
    unit: str | None = None
    dates: str | None = None
    decimal: str | None = None
    year: int | None = None
    columns: dict[str, str] = {}
    currency: str | None = None
    difference: str | None = None
    unpaid: bool = False
