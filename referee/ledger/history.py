"""The stored nights: finding one, listing them, and where each stands."""

from typing import Any

from msgspec.structs import replace

from referee.errors import Illegal
from referee.ledger import debts
from referee.ledger.file import Ledger
from referee.ledger.journal import TONIGHT, Journal, open_night
from referee.ledger.loader import load_stored
from referee.ledger.outline import new_number
from referee.money.bank import BOX
from referee.night.clearing import Due
from referee.night.debts import Owed
from referee.night.standing import Standing, standing
from referee.text import when

Row = dict[str, Any]
_UNDATED = "source = 'phh' AND date = (SELECT date(at, 'localtime') FROM lines WHERE night = nights.id AND seq = 1)"


def pick_night(ledger: Ledger, night: int | None) -> int:
    """The night of that number; or else the open one, or the latest."""
    if night is not None:
        if not 0 < night < 1 << 62 or not ledger.value("SELECT 1 FROM nights WHERE id = ?", night):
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


def night_standing(ledger: Ledger, night: int) -> Standing:
    with ledger.reading():
        journal = Journal(ledger, night)
        return with_other_payments(journal, standing(load_stored(journal)))


def with_other_payments(journal: Journal, own: Standing, *, is_stored: bool = True) -> Standing:
    """A night's own books, with the payments that were recorded away from its table and with merged players added up.

    Unless `is_stored`, `own` is the night after a line that is still to be written.
    """
    ledger, now = journal.ledger, own.merged(journal.seats.merged)
    with ledger.reading():
        night = journal.night if journal.night and journal.night > 0 else new_number(ledger, seated=True)
        row = about(ledger, night) if night == journal.night else {}
        if row.get("removed"):
            return replace(now, debts=None, removed=True)
        if now.status == "closed" and is_stored:
            return now.after_payments(debts.stored(ledger, night))
        original = row.get("original") or night
        # What was overpaid before the night is set off against its debts only once it is closed.
        sql = "SELECT 1 FROM counted_payments WHERE last_night >= ? AND NOT in_its_night"
        if not ledger.value(sql, 0 if now.status == "closed" else original):
            return now
        if now.debts is None:
            return now.with_payments(paid_for(ledger, night))
        its_list = [
            Due(now.date, night, at, debt.payer, debt.payee, debt.amount, debt.unpaid, 0, now.currency, original)
            for at, debt in enumerate(now.debts)
        ]
        return now.after_payments([debt for debt in debts.worked_out(ledger, night, its_list) if debt.night == night])


def paid_for(ledger: Ledger, night: int) -> list[Owed]:
    """The payments that were said to be for a night, and are not in its lines."""
    sql = """SELECT names.payer, names.payee, names.amount, names.currency
        FROM all_payments AS names JOIN counted_payments ON id = number WHERE names.night = ? AND NOT in_its_night"""
    return [Owed(r["payer"] or BOX, r["payee"] or BOX, r["amount"], r["currency"]) for r in ledger.rows(sql, night)]


def left_out(ledger: Ledger) -> list[str]:
    """A sentence for each night whose debts are not fixed."""
    sql = f"SELECT id, correcting FROM counted_nights AS nights WHERE status = 'open' AND correcting OR {TONIGHT}"
    return [
        f"Night {row['id']} is still open, and is left out."
        + when(row["correcting"], f" `referee table --night {row['id']}` finishes its correction.")
        for row in ledger.rows(sql)
    ]


def about(ledger: Ledger, night: int) -> Row:
    return ledger.rows("SELECT * FROM nights WHERE id = ?", night)[0]


def has_nights(ledger: Ledger) -> bool:
    return bool(ledger.value("SELECT 1 FROM nights WHERE id > 0"))


def last_dealt_night(ledger: Ledger) -> int | None:
    """The closed night that was last begun at a table or played from a file."""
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
