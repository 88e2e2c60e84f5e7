"""Making `closings` rows for old nights. Formats 1 to 3 kept a night's list in its state, less what was paid there."""

from msgspec import Struct, json
from sqlite_utils import Database

from referee.books.debts import by_pair
from referee.books.records import Part
from referee.money.amounts import Money
from referee.money.bank import Party
from referee.money.payments import Transfer, dues_of
from referee.night.dues import closing_of
from referee.night.night import Archive, Night, State


class _Debt(Struct, array_like=True):
    payer: Party
    payee: Party
    amount: Money
    unpaid: Money


class _State(Struct):
    status: str = "open"
    debts: list[_Debt] = []


def closing_row(state: bytes, verbs: set[str], log: Archive) -> dict[str, object] | None:
    """The `closings` row for an old line, if it closed the night, changed it while closed, or abandoned it."""
    old = json.decode(state, type=_State)
    if old.status == "abandoned":
        return {"kind": "abandoned"}
    if old.status != "closed" or verbs.isdisjoint(("close", "expense", "paid", "strike")):
        return None
    night = Night(json.decode(state, type=State), log)
    typed = night.unstruck("payment")
    # Those payments are records of the book, which takes them off the list again.
    debts = [Transfer(debt.payer, debt.payee, debt.unpaid) for debt in old.debts]
    closing = closing_of(night, by_pair([*debts, *(Transfer(e.player, e.sources[0], e.amount) for e in typed)]))
    listed = dues_of(closing.debts or ())
    for player, parts in closing.parts.items():  # Format 3 marked some nights as paid, and moved nothing.
        if rest := listed.get(player, 0) - sum(part.amount for part in parts):
            parts.append(Part("settled", rest))
    records = {name: json.encode(getattr(closing, name)).decode() for name in ("debts", "parts")}
    return {"kind": "closed", "date": closing.date, "currency": closing.currency, **records}


def add_closings(db: Database, night: dict[str, int], rows: list[dict[str, object]]) -> None:
    """Store a night's closings before the first payment that could clear them.

    In the old formats, a payment cleared the nights that had begun when it was made.
    """
    sql = "SELECT coalesce(max(id), 0) FROM payments WHERE last_night < ?"
    (after_payment,) = db.execute(sql, [night["original"] or night["id"]]).fetchone()
    removal: list[dict[str, object]] = [{"kind": "removed"}] if night["removed"] else []
    for row in rows + removal:
        db.table("closings").insert(row | {"night": night["id"], "after_payment": after_payment})
