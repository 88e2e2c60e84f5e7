"""The stored nights: finding one, listing them, and where each stands."""

from typing import Any

from referee.errors import Illegal
from referee.ledger.book import last_closings
from referee.ledger.file import TOO_LARGE_ID, Ledger
from referee.ledger.journal import TONIGHT, open_night
from referee.text import when

Row = dict[str, Any]
_UNDATED = "source = 'phh' AND date = (SELECT date(at, 'localtime') FROM lines WHERE night = nights.id AND seq = 1)"


def pick_night(ledger: Ledger, night: int | None) -> int:
    """Check a night's number. With none given, choose the open night, or else the latest closed one."""
    if night is not None:
        if not 0 < night < TOO_LARGE_ID or not ledger.value("SELECT 1 FROM nights WHERE id = ?", night):
            raise Illegal(f"There is no night {night}. `referee nights` lists them.")
        return night
    latest = open_night(ledger) or _latest_closed_night(ledger)
    if not latest:
        raise Illegal("The ledger has no night yet. `referee table` starts one, and --db chooses another ledger.")
    return latest


def _latest_closed_night(ledger: Ledger) -> int | None:
    """The latest closed night. Undated PHH hands, filed under the day of their import, do not hide a real one."""
    has_own = ledger.value("SELECT 1 FROM counted_nights WHERE status = 'closed' AND source != 'phh'")
    night: int | None = ledger.value(
        f"""SELECT id FROM nights WHERE +status = 'closed' AND NOT removed AND NOT (? AND {_UNDATED})
        ORDER BY date DESC, id DESC LIMIT 1""",
        bool(has_own),
    )
    return night


def open_nights(ledger: Ledger) -> list[str]:
    """A sentence for each open night that says how it counts in the balances."""
    sql = f"""SELECT id, correcting FROM counted_nights AS nights WHERE status = 'open' AND correcting OR {TONIGHT}"""
    told = []
    for night, correcting in ((row["id"], row["correcting"]) for row in ledger.rows(sql)):
        how = (
            "open again, and counts as it was last closed"
            if last_closings(ledger, night)
            else "still open, and is left out"
        )
        told.append(
            f"Night {night} is {how}." + when(correcting, f" `referee table --night {night}` finishes its correction.")
        )
    return told


def about(ledger: Ledger, night: int) -> Row:
    """The night's row in the table `nights`."""
    return ledger.rows("SELECT * FROM nights WHERE id = ?", night)[0]


def is_removed(ledger: Ledger, night: int) -> bool:
    return bool(ledger.value("SELECT removed FROM nights WHERE id = ?", night))


def removed_night(night: int | None) -> Illegal:
    """The refusal for a command about a night that has been removed."""
    return Illegal(f"Night {night} is removed.", f"`referee nights restore {night}` brings it back.")


def titles(ledger: Ledger) -> dict[int, str]:
    return {row["id"]: row["title"] for row in ledger.rows("SELECT id, title FROM nights WHERE title != ''")}


def has_nights(ledger: Ledger) -> bool:
    return bool(ledger.value("SELECT 1 FROM nights WHERE id > 0"))


def last_dealt_night(ledger: Ledger) -> int | None:
    """The closed night with the highest number that was typed at a table or played from a file."""
    night: int | None = ledger.value(
        "SELECT max(id) FROM counted_nights WHERE status = 'closed' AND source IN ('table', 'file')"
    )
    return night


def nights(ledger: Ledger, *, removed: bool = False) -> list[Row]:
    return ledger.rows(
        """SELECT id AS night, date, title, status, currency, hands,
            (SELECT count(DISTINCT player_id) FROM seats WHERE night = id AND position IS NOT NULL) AS players,
            (SELECT -coalesce(sum(amount), 0) FROM balances WHERE night = id AND account = 'bought') AS bought
        FROM nights WHERE removed = ? AND players ORDER BY date, id""",
        removed,
    )
