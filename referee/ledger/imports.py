"""Where imported nights came from, so that none is stored twice and an import can be undone."""

from collections.abc import Iterable

from referee.ledger import changes
from referee.ledger.file import Ledger


def set_fingerprint(ledger: Ledger, night: int, fingerprint: str, sittings: Iterable[str] = ()) -> None:
    """Store what identifies an imported night, so that it is not imported twice. Call it inside `writing`."""
    ledger.run("UPDATE nights SET fingerprint = ? WHERE id = ?", fingerprint, night)
    ledger.insert_all("sittings", ({"sitting": sitting} for sitting in sittings), night=night)


def add_to_import(ledger: Ledger, change: int | None, nights: Iterable[int]) -> int | None:
    """Record that one import stored these nights, inside `ledger.writing()`. Returns the import's number."""
    for night in nights:
        change = change or changes.add(ledger, "import")
        ledger.run("UPDATE nights SET import = ? WHERE id = ?", change, night)
    if change:
        changes.extend(ledger, change)
    return change


def removed_night(ledger: Ledger, date: str, fingerprint: str) -> int | None:
    """Find a night with this date and fingerprint that the host has removed."""
    sql = """SELECT id FROM nights WHERE date = ? AND fingerprint = ? AND removed
        AND id IN (SELECT subject FROM changes WHERE kind = 'night removed')"""
    night: int | None = ledger.value(sql, date, fingerprint)
    return night


def fingerprints_after(ledger: Ledger, night: int) -> dict[int, list[str]]:
    """For each night with a higher number, its UUID and the fingerprints of what was imported into it."""
    sql = "SELECT id, uuid, fingerprint FROM counted_nights WHERE id > ?"
    return {row["id"]: [row["uuid"], *(row["fingerprint"] or "").split()] for row in ledger.rows(sql, night)}
