"""The records of the account book. Every balance and every list of who pays whom follows from these."""

from typing import Literal

from msgspec import Struct

from referee.money.amounts import Money, Player
from referee.money.bank import Party
from referee.money.payments import Transfer


class Part(Struct, frozen=True, array_like=True):
    """One part of a player's due for a night. Above zero, she is owed it."""

    kind: Literal["result", "expense", "spent", "refund", "cash", "box difference", "difference", "settled", "rounding"]
    amount: Money
    note: str = ""  # What an expense was for.


class Closing(Struct, frozen=True):
    """A night's dues, as `close` posts them. It replaces any earlier closing of the same night.

    If `debts` is None, the night no longer counts: it was abandoned or removed.
    """

    night: int
    date: str
    currency: str
    players: tuple[Player, ...] = ()
    debts: tuple[Transfer, ...] | None = None  # The list that would settle it if nothing had been paid.
    parts: dict[Player, list[Part]] = {}  # Only a statement needs these, and they are not loaded otherwise.


class Replacement(Struct, frozen=True):
    """A new night replaces an old one. What was paid for the old night now counts for the new."""

    old: int
    new: int


class Payment(Struct, frozen=True):
    """A payment, an IOU or a set-off.

    In a payment, money changed hands. In an IOU, the payer has come to owe the payee. A set-off moves no money, and one
    with no amount cancels every circle of debts.
    """

    payer: Party
    payee: Party
    amount: Money
    currency: str
    date: str
    kind: Literal["payment", "iou", "set-off"] = "payment"
    note: str = ""
    night: int | None = None  # It is for this night, whatever older debts there are.
    during: int | None = None  # This night was open, with both at its table.
    behalf: Player | None = None  # Whose debt it pays, if not the payer's.
    number: int = 0
    entry: int = 0  # Its number in the log of the night at hand, if it was typed there.

    def change_for(self, party: Party) -> Money:
        """What it adds to a party's balance."""
        amount = -self.amount if self.kind == "iou" else self.amount
        return amount * ((party == self.payer) - (party == self.payee))


Record = Closing | Replacement | Payment


class Debt(Struct, frozen=True):
    """One line of a list of who pays whom. `night` is None unless the debt comes from a single night."""

    payer: Party
    payee: Party
    amount: Money
    currency: str
    night: int | None = None
    date: str = ""

    @property
    def transfer(self) -> Transfer:
        return Transfer(self.payer, self.payee, self.amount)
