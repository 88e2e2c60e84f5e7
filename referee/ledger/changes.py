"""What was written outside a night, in order, so that `undo` can find the last of it."""

from typing import Literal, NamedTuple

from referee.ledger.file import Ledger

Kind = Literal["payment", "payment removed", "night removed", "night restored", "import", "import undone"]
_NEWEST_LINE = "(SELECT coalesce(max(id), 0) FROM lines)"
_NEWEST = "(SELECT max(id) FROM changes)"


class Change(NamedTuple):
    id: int
    kind: Kind
    subject: int  # The payment or the night.


def add(ledger: Ledger, kind: Kind, subject: int | None = None) -> int:
    return ledger.insert("changes", kind=kind, subject=subject, after_line=ledger.value(f"SELECT {_NEWEST_LINE}"))


def extend(ledger: Ledger, change: int) -> None:
    """Count the lines that were written since this change as part of it."""
    ledger.run(f"UPDATE changes SET after_line = {_NEWEST_LINE} WHERE id = ?", change)


def to_undo(ledger: Ledger) -> Change | None:
    """The last change that stands, unless a line has been written since."""
    return _one(ledger, f"NOT undone AND after_line = {_NEWEST_LINE} ORDER BY id DESC")


def to_redo(ledger: Ledger) -> Change | None:
    return _one(ledger, f"undone = {_NEWEST} AND after_line = {_NEWEST_LINE} ORDER BY id")


def last_import(ledger: Ledger) -> Change | None:
    """The last import of which any night still counts."""
    return _one(ledger, "id IN (SELECT import FROM counted_nights) ORDER BY id DESC")


def set_undone(ledger: Ledger, change: Change, undone: bool) -> None:
    ledger.run(f"UPDATE changes SET undone = ? * {_NEWEST} WHERE id = ?", undone, change.id)


def _one(ledger: Ledger, which: str) -> Change | None:
    rows = ledger.rows(f"SELECT id, kind, subject FROM changes WHERE {which} LIMIT 1")
    return Change(**rows[0]) if rows else None
