"""Formats 1 and 2 wrote a set-off as a line in each night, and `undo` could take back only one of those."""

from typing import TYPE_CHECKING, NamedTuple

from referee.money.amounts import Money, Player

if TYPE_CHECKING:
    from referee.ledger.file import Ledger


class TypedSetOff(NamedTuple):
    payment: int
    line: int


def typed_set_offs(ledger: "Ledger") -> list[TypedSetOff]:
    sql = "SELECT id AS payment, line FROM payments JOIN counted_payments USING (id, set_off) WHERE line AND set_off"
    return [TypedSetOff(**row) for row in ledger.rows(sql)]


def owed_too_little(ledger: "Ledger") -> list[tuple[Player, Money, str]]:
    """Each player who gains because half of a set-off was taken back, with the amount and its currency."""
    sql = """SELECT name, -sum(amount * ((payee IS players.id) - (payer IS players.id))) AS gain, currency
        FROM counted_payments JOIN players ON players.id IN (payer, payee)
        WHERE set_off GROUP BY currency, players.id HAVING gain > 0"""
    return [(row["name"], row["gain"], row["currency"]) for row in ledger.rows(sql)]
