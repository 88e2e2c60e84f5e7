"""Payments, which are records of their own. Those that change one do so inside `ledger.writing()`."""

from msgspec import Struct, json

from referee.errors import Illegal
from referee.language.names import key
from referee.ledger import changes, debts
from referee.ledger.file import Ledger
from referee.ledger.journal import decode
from referee.ledger.rows import person
from referee.money.bank import BOX, Party
from referee.night.clearing import Payment
from referee.night.debts import Made, Owed

_MADE = """SELECT id AS number, counted_night AS night, date, currency, amount, note,
    (SELECT name FROM players WHERE id = payer) AS payer, (SELECT name FROM players WHERE id = payee) AS payee
    FROM payment_records WHERE NOT set_off"""


class NewPayment(Struct, frozen=True):
    """A payment that has been decided, and is still to be stored."""

    number: int
    payment: Payment
    note: str = ""
    rest: list[Owed] | None = None  # What it leaves of the list that `settle --all` gave, if it is on that list.


def listing(ledger: Ledger) -> list[Made]:
    return _made(ledger, "NOT removed")


def find(ledger: Ledger, number: int) -> Made:
    if not (found := _made(ledger, "NOT removed AND id = ?", number) if 0 < number < 1 << 62 else []):
        raise Illegal(f"There is no payment {number}. `referee payments` lists them.")
    return found[0]


def find_even_if_removed(ledger: Ledger, number: int) -> Made | None:
    """The payment of this number, or None if it is a set-off."""
    return next(iter(_made(ledger, "id = ?", number)), None)


def _made(ledger: Ledger, which: str, *values: object) -> list[Made]:
    rows = ledger.rows(f"{_MADE} AND {which} ORDER BY id", *values)
    return [Made(payer=row.pop("payer") or BOX, payee=row.pop("payee") or BOX, **row) for row in rows]


def next_number(ledger: Ledger) -> int:
    return int(ledger.value("SELECT coalesce(max(id), 0) + 1 FROM payments"))


def last_night(ledger: Ledger) -> int:
    return ledger.value("SELECT max(0, max(id)) FROM nights") or 0


def waits_for(ledger: Ledger, night: int | None) -> bool:
    """Whether a payment for this night clears nothing yet, since the night has no list."""
    sql = "SELECT status = 'open' AND NOT EXISTS (SELECT 1 FROM settlements WHERE night = id) FROM nights WHERE id = ?"
    return bool(ledger.value(sql, night))


def add(ledger: Ledger, new: NewPayment) -> None:
    payment = new.payment
    ledger.insert(
        "payments",
        id=new.number,
        payer=_id(ledger, payment.payer),
        payee=_id(ledger, payment.payee),
        amount=payment.amount,
        currency=payment.currency,
        date=payment.date,
        note=new.note,
        night=payment.night,
        set_off=not payment.amount,
        last_night=payment.last_night,
        rest=None if new.rest is None else json.encode(new.rest).decode(),
    )
    changes.add(ledger, "payment", new.number)
    debts.have_changed(ledger)


def _id(ledger: Ledger, party: Party) -> int | None:
    player: int | None = ledger.value("SELECT id FROM players WHERE key = ?", key(person(party) or ""))
    return player


def set_removed(ledger: Ledger, number: int, removed: bool) -> None:
    ledger.run("UPDATE payments SET removed = ? WHERE id = ?", removed, number)
    debts.have_changed(ledger)


def typed_at(ledger: Ledger, number: int) -> tuple[int, int] | None:
    """The night whose own books have this payment, and its number in that night's log."""
    rows = ledger.rows("SELECT night, entry FROM counted_payments WHERE id = ? AND in_its_night", number)
    return (rows[0]["night"], rows[0]["entry"]) if rows else None


def rest_of_list(ledger: Ledger) -> list[Owed]:
    """What the last payment left of the list that `settle --all` gave."""
    stored = ledger.value("SELECT rest FROM payments WHERE NOT removed ORDER BY id DESC LIMIT 1")
    return decode(stored or "[]", list[Owed])


def currencies(ledger: Ledger, payer: Party, payee: Party) -> list[str]:
    """The currencies that either of the two has played in."""
    sql = "SELECT DISTINCT currency FROM seats JOIN counted_nights ON id = night WHERE player_id IN (?, ?)"
    return [row["currency"] for row in ledger.rows(sql, _id(ledger, payer), _id(ledger, payee))]
