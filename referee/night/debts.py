"""What is still owed across nights, and the fewest payments that would clear it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from referee.money.amounts import Money
from referee.money.bank import BOX, Box, Party
from referee.money.payments import fewest_payments, payments_via


class Owed(Struct, frozen=True):
    """A payment that is still to be made, under today's names. It may belong to no one night."""

    payer: Party
    payee: Party
    amount: Money
    currency: str
    night: int | None = None
    date: str = ""


class Made(Struct, frozen=True):
    """A payment that was made, under today's names."""

    number: int
    night: int | None
    date: str
    currency: str
    payer: Party
    payee: Party
    amount: Money
    note: str


class Receipt(Struct, frozen=True):
    """What was recorded, by number, and what that did to the debts."""

    made: dict[int, Owed]
    booked: list[Owed]  # Handed by the one who owed it to the one who was owed.
    set_off: list[Owed]
    arisen: list[Owed]  # Debts that are new or larger.
    left: list[Owed]


class PaymentStepped(Struct, frozen=True):
    """A payment that `undo` or `redo` has taken back or put back, and what is then owed. A set-off is no `payment`."""

    payment: Made | None
    taken_back: bool
    left: list[Owed]


class Plan(NamedTuple):
    payments: list[Owed]
    fewest: bool = True


def dues(debts: Iterable[Owed]) -> dict[Party, Money]:
    """What each player is due from these debts, which are in one currency."""
    due: dict[Party, Money] = {}
    for debt in debts:
        due[debt.payer] = due.get(debt.payer, 0) - debt.amount
        due[debt.payee] = due.get(debt.payee, 0) + debt.amount
    return due


def by_currency(debts: Iterable[Owed]) -> dict[str, list[Owed]]:
    apart: dict[str, list[Owed]] = {}
    for debt in debts:
        apart.setdefault(debt.currency, []).append(debt)
    return apart


def plan(due: dict[Party, Money], currency: str, banker: Party | None = None) -> Plan:
    """The fewest payments, or all of them through a banker."""
    settlement = None if banker else fewest_payments(due)
    payments = settlement.payments if settlement else payments_via(due, banker or "")
    owed = [Owed(each.payer, each.payee, each.amount, currency) for each in payments]
    return Plan(owed, not settlement or settlement.fewest)


def netted(debts: Iterable[Owed], banker: Party | None = None, begun: Sequence[Owed] = ()) -> Plan:
    """Every night together, a currency at a time. Each night's box is a party by itself, with its own cash.

    `begun` is the rest of a list that is being paid. It is kept for as long as it is right.
    """
    payments, fewest = [], True
    for currency, owed in by_currency(debts).items():
        due, rest = _dues_to_net(owed), [each for each in begun if each.currency == currency]
        if not banker and _dues_to_net(rest) == due:
            payments += [each for each in rest if each.payee != BOX]
        else:
            part = plan(due, currency, banker)
            payments += [
                replace(each, payer=BOX, night=each.payer.night or None) if isinstance(each.payer, Box) else each
                for each in part.payments
            ]
            fewest &= part.fewest
        payments += [debt for debt in owed if debt.payee == BOX]
    return Plan(payments, fewest)


def _dues_to_net(debts: Iterable[Owed]) -> dict[Party, Money]:
    """What is owed to a box is not netted, or one box might have to pay another."""
    apart = (replace(d, payer=Box(d.night or 0)) if d.payer == BOX else d for d in debts if d.payee != BOX)
    return {player: due for player, due in dues(apart).items() if due}
