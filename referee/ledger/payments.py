"""Payments and IOUs as rows of the ledger. The functions that write are called inside `ledger.writing()`."""

from collections.abc import Sequence

from referee.books.records import Payment
from referee.errors import Illegal
from referee.language.names import key
from referee.ledger import book, changes
from referee.ledger.file import TOO_LARGE_ID, Ledger
from referee.ledger.journal import TONIGHT
from referee.ledger.rows import person
from referee.money.bank import BOX, Party

_NAME = "(SELECT name FROM players WHERE id = {0}) AS {0}"
_LISTED = f"""SELECT {", ".join(map(_NAME.format, ("payer", "payee", "behalf")))},
    amount, currency, date, kind, note, counted_night AS night, id AS number FROM payment_records"""


def listing(ledger: Ledger) -> list[Payment]:
    """The payments and IOUs, each with the night that it was typed in or said to be for."""
    return _listed(ledger, "NOT removed AND kind != 'set-off'")


def find(ledger: Ledger, number: int) -> Payment:
    found = _listed(ledger, "id = ? AND NOT removed AND amount", number) if 0 < number < TOO_LARGE_ID else []
    if not found:
        raise Illegal(f"There is no payment {number}.", "`referee payments` lists them.")
    return found[0]


def _listed(ledger: Ledger, which: str, *values: object) -> list[Payment]:
    rows = ledger.rows(f"{_LISTED} WHERE {which} ORDER BY id", *values)
    return [Payment(payer=row.pop("payer") or BOX, payee=row.pop("payee") or BOX, **row) for row in rows]


def next_number(ledger: Ledger) -> int:
    return int(ledger.value("SELECT coalesce(max(id), 0) + 1 FROM payments"))


def open_night_of(ledger: Ledger, payer: Party, payee: Party) -> int | None:
    """The number of tonight's night, if both parties have a seat in it."""
    sits = "EXISTS (SELECT 1 FROM seats WHERE night = nights.id AND player_id = ?)"
    sql = f"SELECT id FROM nights WHERE {TONIGHT} AND {sits} AND {sits}"
    night: int | None = ledger.value(sql, _id(ledger, payer), _id(ledger, payee))
    return night


def currencies(ledger: Ledger, payer: Party, payee: Party) -> list[str]:
    """The currencies that either of the two has played in, or has an IOU in."""
    sql = """SELECT currency FROM seats JOIN counted_nights ON id = night WHERE player_id IN (?1, ?2)
        UNION SELECT currency FROM payments
        WHERE kind = 'iou' AND NOT removed AND (payer IN (?1, ?2) OR payee IN (?1, ?2))"""
    return [row["currency"] for row in ledger.rows(sql, _id(ledger, payer), _id(ledger, payee))]


def typed_at(ledger: Ledger, number: int) -> tuple[int, int] | None:
    """The night in which this payment was typed, and its number in that night's log; or None.

    A night that no longer counts gives None too.
    """
    sql = "SELECT night, entry FROM payments WHERE id = ? AND night IN (SELECT id FROM counted_nights)"
    return next(((row["night"], row["entry"]) for row in ledger.rows(sql, number)), None)


def made_after_line(ledger: Ledger) -> dict[int, int]:
    """Map each payment's number to the id of the newest line when it was made."""
    sql = "SELECT id, coalesce(line, (SELECT after_line FROM changes WHERE id = change)) AS line FROM payments"
    return {row["id"]: row["line"] or 0 for row in ledger.rows(sql)}


def of_change(ledger: Ledger, change: changes.Change) -> list[Payment]:
    """The payments that this change made or removed, even if they are removed now."""
    return _listed(ledger, "id IN (SELECT id FROM payments WHERE id = ? OR change = ?)", change.subject, change.id)


def add(ledger: Ledger, payments: Sequence[Payment], *, at_table: bool = False) -> None:
    """Store payments as one change, so that one `undo` takes them all back."""
    change = changes.add(ledger, "payment", payments[0].number, at_table=at_table)
    rows = (
        {"id": each.number, "kind": each.kind, "amount": each.amount, "currency": each.currency, "date": each.date}
        | {role: _id(ledger, getattr(each, role) or BOX) for role in ("payer", "payee", "behalf")}
        | {"note": each.note, "for_night": each.night, "during": each.during}
        for each in payments
    )
    ledger.insert_all("payments", rows, change=change)
    book.update_debts_at_commit(ledger)


def set_removed(ledger: Ledger, number: int, removed: bool) -> None:
    ledger.run("UPDATE payments SET removed = ? WHERE id = ?", removed, number)
    book.update_debts_at_commit(ledger)


def _id(ledger: Ledger, party: Party) -> int | None:
    player: int | None = ledger.value("SELECT id FROM players WHERE key = ?", key(person(party) or ""))
    return player
