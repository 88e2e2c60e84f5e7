"""The rows that an export writes out."""

from referee.ledger.file import Ledger
from referee.ledger.history import Row


def night_row(ledger: Ledger, night: int) -> Row:
    with ledger.reading():
        return ledger.tables.table("nights").get(night)


def postings(ledger: Ledger, night: int) -> list[Row]:
    with ledger.reading():
        return list(ledger.tables.view("night_postings").rows_where("night = ?", [night], order_by="id"))


def results(ledger: Ledger, night: int | None) -> list[Row]:
    """The results of the closed nights. A cash-out that a correction took below zero is shown as a buy-in."""
    columns = "night, date, title, currency, player, net, bought - min(cashed, 0) AS bought, max(cashed, 0) AS cashed"
    with ledger.reading():
        view = ledger.tables.view("night_results")
        where = "status = 'closed' AND coalesce(?, night) = night"
        return list(view.rows_where(where, [night], select=columns, order_by="date, night, net DESC, player"))


def dates(ledger: Ledger) -> set[str]:
    """The date of every night, whether it counts or not."""
    return {row["date"] for row in ledger.rows("SELECT DISTINCT date FROM nights")}
