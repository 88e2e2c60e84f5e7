"""Removing, restoring and replacing whole nights. Each is done inside `ledger.writing()`."""

from referee.errors import Illegal
from referee.ledger import book, changes
from referee.ledger.file import Ledger
from referee.ledger.history import about, is_removed


def remove(ledger: Ledger, night: int) -> None:
    if is_removed(ledger, night):
        raise Illegal(f"Night {night} is already removed. `referee nights restore {night}` brings it back.")
    _set_removed(ledger, night, True)
    changes.add(ledger, "night removed", night)


def restore(ledger: Ledger, night: int) -> None:
    _set_removed(ledger, night, False)
    changes.add(ledger, "night restored", night)


def stood_beside(ledger: Ledger, other: int, night: int) -> bool:
    """Whether `other` already counted when the host removed `night`.

    If so, the host has had both in the ledger at once, and need not be asked whether one duplicates the other.
    """
    sql = """SELECT after_line >= (SELECT min(id) FROM lines WHERE night = ?1) AND NOT EXISTS (
            SELECT 1 FROM changes WHERE subject = ?1 AND kind = 'night restored' AND id > removal.id)
        FROM changes AS removal WHERE kind = 'night removed' AND subject = ?2 ORDER BY id DESC LIMIT 1"""
    originals = {about(ledger, each)["original"] or each for each in (other, night)}
    return len(originals) > 1 and bool(ledger.value(sql, other, night))


def replace(ledger: Ledger, old: int, new: int) -> None:
    """Remove the old night in favour of the new one, which takes over what was paid for it."""
    book.add_event(ledger, new, "replaces", old)
    _set_removed(ledger, old, True)
    original = about(ledger, old)["original"] or old
    ledger.run("UPDATE nights SET replaces = ?, original = ? WHERE id = ?", old, original, new)


def undo_import(ledger: Ledger, *, force: bool = False) -> tuple[list[int], list[int]]:
    """Remove the last import's nights. Returns them, and those that they had replaced, which count again."""
    if not (last := changes.last_import(ledger)):
        raise Illegal("There is no import to undo. `referee nights remove N` removes any night.")
    rows = ledger.rows("SELECT id, replaces FROM counted_nights WHERE import = ? ORDER BY id", last.id)
    removed = [row["id"] for row in rows]
    if not force and (why := _touched_since(ledger, last.id)):
        raise Illegal(f"Since that import, {why}.", "Add --force to remove it all the same; what was paid stays paid.")
    restored = []
    for row in rows:
        if earlier := _night_before_import(ledger, row["replaces"] or 0, last.id):
            _set_removed(ledger, earlier, False)
            book.add_event(ledger, earlier, "replaces", row["id"])
            restored.append(earlier)
        _set_removed(ledger, row["id"], True)
    changes.add(ledger, "import undone")
    return removed, restored


def _touched_since(ledger: Ledger, change: int) -> str:
    """Say which night of an import has been corrected or paid since, if any has."""
    ended = ledger.value("SELECT after_line FROM changes WHERE id = ?", change)
    sql = """SELECT night FROM lines JOIN counted_nights ON counted_nights.id = night
        WHERE import = ? AND lines.id > ? AND kind = 'change' AND NOT undone"""
    if night := ledger.value(sql, change, ended):
        return f"night {night} has been corrected"
    sql = "SELECT id FROM payments WHERE change > ? OR line > ?"
    later = {row["id"] for row in ledger.rows(sql, change, ended)}
    its = {row["id"] for row in ledger.rows("SELECT id FROM counted_nights WHERE import = ?", change)}
    for _, account in book.load_book(ledger).accounts() if later else ():
        if account.night in its and any(credit.payment in later for credit in account.credits):
            return f"night {account.night} has been paid, in whole or in part"
    return ""


def _night_before_import(ledger: Ledger, night: int, change: int) -> int:
    """Follow replacements back from `night` to the first night that this import did not store, or 0."""
    while night and (row := about(ledger, night))["import"] == change:
        night = row["replaces"] or 0
    return night


def _set_removed(ledger: Ledger, night: int, removed: bool) -> None:
    row = about(ledger, night)
    if removed and row["status"] == "open" and not row["correcting"]:
        raise Illegal(f"Night {night} is still open. At `referee table`, `close` or `abandon` it first.")
    # A night that is restored while open must not become tonight's, so it is marked as being corrected.
    ledger.run("UPDATE nights SET removed = ?, correcting = status = 'open' WHERE id = ?", removed, night)
    book.add_event(ledger, night, "removed" if removed else "restored")
