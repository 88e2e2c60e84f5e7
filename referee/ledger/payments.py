"""Payments, which are records of their own. Those that change one do so inside `ledger.writing()`."""

from collections.abc import Sequence

from msgspec import json

from referee.errors import Illegal
from referee.language.names import BOX, key
from referee.ledger import changes, debts
from referee.ledger.file import Ledger
from referee.ledger.history import Row
from referee.ledger.journal import decode
from referee.money.amounts import Player
from referee.night.debts import Made, Owed

_ID = "(SELECT id FROM players WHERE key = ?)"
_LAST_NIGHT = "(SELECT max(0, max(id)) FROM nights)"


def listing(ledger: Ledger, number: int | None = None) -> list[Made]:
    rows = ledger.rows("SELECT * FROM all_payments WHERE coalesce(?, number) = number ORDER BY number", number)
    for row in rows:
        row.update(payer=row["payer"] or BOX, payee=row["payee"] or BOX)
    return [Made(**row) for row in rows]


def find(ledger: Ledger, number: int) -> Made:
    if not (found := listing(ledger, number) if 0 < number < 1 << 62 else []):
        raise Illegal(f"There is no payment {number}. `referee payments` lists them.")
    return found[0]


def add(ledger: Ledger, payment: Owed, note: str, rest: Sequence[Owed] | None) -> int:
    number = ledger.run(
        f"""INSERT INTO payments (payer, payee, amount, currency, date, note, night, last_night, rest)
        VALUES ({_ID}, {_ID}, ?, ?, ?, ?, ?, {_LAST_NIGHT}, ?)""",
        *(key(payment.payer), key(payment.payee), payment.amount, payment.currency, payment.date, note, payment.night),
        None if rest is None else json.encode(rest).decode(),
    )
    changes.add(ledger, "payment", number)
    debts.have_changed(ledger)
    return number


def add_set_off(ledger: Ledger, date: str) -> None:
    sql = f"INSERT INTO payments (amount, currency, date, set_off, last_night) VALUES (0, '', ?, 1, {_LAST_NIGHT})"
    changes.add(ledger, "payment", ledger.run(sql, date))
    debts.have_changed(ledger)


def set_removed(ledger: Ledger, number: int, removed: bool) -> None:
    ledger.run("UPDATE payments SET removed = ? WHERE id = ?", removed, number)
    debts.have_changed(ledger)


def typed_at(ledger: Ledger, number: int) -> tuple[int, int] | None:
    """The night whose own books have this payment, and its number in that night's log."""
    rows = ledger.rows("SELECT night, entry FROM standing_payments WHERE id = ? AND in_its_night", number)
    return (rows[0]["night"], rows[0]["entry"]) if rows else None


def rest_of_list(ledger: Ledger) -> list[Owed]:
    """What the last payment left of the list that `settle --all` gave."""
    stored = ledger.value("SELECT rest FROM payments WHERE NOT removed ORDER BY id DESC LIMIT 1")
    return decode(stored or "[]", list[Owed])


def typed_set_offs(ledger: Ledger) -> list[Row]:
    """The `night`, `entry` and `line` of each line with which an older release set debts off."""
    sql = "SELECT id FROM standing_payments WHERE set_off"
    return ledger.rows(f"SELECT id, night, entry, line FROM payments WHERE line AND id IN ({sql})")


def currencies(ledger: Ledger, players: Sequence[Player]) -> list[str]:
    """Those that any of these players has played in."""
    sql = f"""SELECT DISTINCT currency FROM seats JOIN counted_nights ON id = night
        WHERE player_id IN ({", ".join([_ID] * len(players))})"""
    return [row["currency"] for row in ledger.rows(sql, *map(key, players))]
