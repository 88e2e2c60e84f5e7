"""The log of changes made outside any night, such as payments and renames, for `undo` and `redo`."""

from typing import Literal, NamedTuple

from referee.ledger.file import Ledger

Kind = Literal["payment", "payment removed", "rename", "night removed", "night restored", "import", "import undone"]
_NEWEST_LINE = "(SELECT coalesce(max(id), 0) FROM lines)"
_NEWEST = "(SELECT max(id) FROM changes)"


class Change(NamedTuple):
    id: int
    kind: Kind
    subject: int  # The payment, the night or the player.
    at_table: bool  # It was typed at a seated table, where `undo` takes it back first.
    note: str  # For a rename: the name that the player would get back.


def add(ledger: Ledger, kind: Kind, subject: int | None = None, *, at_table: bool = False, note: str = "") -> int:
    """Log a change, and return its id."""
    after_line = ledger.value(f"SELECT {_NEWEST_LINE}")
    return ledger.insert("changes", kind=kind, subject=subject, after_line=after_line, at_table=at_table, note=note)


def extend(ledger: Ledger, change: int) -> None:
    """Count the lines that were written since this change as part of it."""
    ledger.run(f"UPDATE changes SET after_line = {_NEWEST_LINE} WHERE id = ?", change)


def to_undo(ledger: Ledger) -> Change | None:
    """The newest change that is not undone, unless a night's line has been written since."""
    return _one(ledger, f"NOT undone AND after_line = {_NEWEST_LINE} ORDER BY id DESC")


def to_redo(ledger: Ledger) -> Change | None:
    """The change that was undone last, unless anything has been written since."""
    return _one(ledger, f"undone = {_NEWEST} AND after_line = {_NEWEST_LINE} ORDER BY id")


def to_undo_at_table(ledger: Ledger, head: int) -> Change | None:
    """The newest change that was typed at a seated table after `head`, the id of the last line that counts."""
    return _one(ledger, f"at_table AND NOT undone AND after_line >= {head:d} ORDER BY id DESC")


def to_redo_at_table(ledger: Ledger, head: int, next_line: int | None) -> Change | None:
    """The change undone last among those typed at a seated table between the lines `head` and `next_line`."""
    before_next = f"AND after_line < {next_line:d}" if next_line else ""
    return _one(ledger, f"at_table AND undone = {_NEWEST} AND after_line >= {head:d} {before_next} ORDER BY id")


def last_import(ledger: Ledger) -> Change | None:
    """The last import of which any night still counts."""
    return _one(ledger, "id IN (SELECT import FROM counted_nights) ORDER BY id DESC")


def set_undone(ledger: Ledger, change: Change, undone: bool, note: str = "") -> None:
    ledger.run(f"UPDATE changes SET undone = ? * {_NEWEST}, note = ? WHERE id = ?", undone, note, change.id)


def _one(ledger: Ledger, which: str) -> Change | None:
    rows = ledger.rows(f"SELECT id, kind, subject, at_table, note FROM changes WHERE {which} LIMIT 1")
    return Change(**rows[0]) if rows else None
