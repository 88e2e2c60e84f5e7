"""Where everyone stands on one night, ready to print."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import astuple, replace

from referee.money.amounts import Money, Player
from referee.money.bank import BOUGHT, BOX, CASHED, PAID, POOL, SHARED, SPENT, STACK, WAIVED, Box, Party
from referee.night import settlement
from referee.night.clearing import Due
from referee.night.debts import Owed, dues
from referee.night.night import Debt, Night, Status


class Figures(Struct, frozen=True):
    bought: Money
    cashed: Money
    stack: Money
    expenses: Money  # What the player spent, less her share of all expenses.
    paid: Money  # Cash handed over, less cash received.
    waived: Money = 0

    @property
    def net(self) -> Money:
        return self.stack + self.cashed - self.bought

    @property
    def due(self) -> Money:
        return self.net + self.expenses + self.paid + self.waived


class Standing(Struct, frozen=True):
    title: str
    date: str
    status: Status
    currency: str
    hands: int
    players: dict[Player, Figures]
    pot: Money
    difference: Money
    box: Money
    box_off: Money
    playing: bool
    uncounted: list[Player]
    debts: list[Debt] | None  # None while a game is in progress or the books do not balance.
    fewest: bool
    paid: bool  # It was settled at the time.
    set_off: list[Debt] = []  # Cleared, though the payer did not hand it to the payee.
    removed: bool = False
    pool: Money = 0  # What a running tournament has still to pay out.

    @property
    def unpaid(self) -> list[Debt] | None:
        return None if self.debts is None else [debt for debt in self.debts if debt.unpaid]

    def due(self, party: Party) -> Money:
        if isinstance(party, Box):
            return -self.box
        return self.players[party].due if party in self.players else 0

    def merged(self, names: Mapping[Player, Player]) -> "Standing":
        """The standing with the seats of one player added up. `names` leads from each such seat to her."""
        players: dict[Player, Figures] = {}
        for then, figures in self.players.items():
            other = players.get(now := names.get(then, then), Figures(0, 0, 0, 0, 0))
            players[now] = Figures(*map(sum, zip(astuple(figures), astuple(other), strict=True)))

        def one(party: Party) -> Party:
            return party if isinstance(party, Box) else names.get(party, party)

        def between(debts: list[Debt]) -> list[Debt]:
            return [replace(d, payer=one(d.payer), payee=one(d.payee)) for d in debts if one(d.payer) != one(d.payee)]

        return replace(self, players=players, debts=self.debts and between(self.debts), set_off=between(self.set_off))

    def with_payments(self, payments: Iterable[Owed]) -> "Standing":
        """The figures once these have been paid too."""
        return self._paid({player: -amount for player, amount in dues(payments).items()})

    def after_payments(self, debts: Sequence[Due]) -> "Standing":
        """The standing with its debts as the ledger's payments leave them."""
        due = dues(Owed(debt.payer, debt.payee, debt.unpaid, self.currency) for debt in debts)
        parties: list[Party] = [*self.players, *due, BOX]
        return replace(
            self._paid({party: due.get(party, 0) - self.due(party) for party in parties}),
            debts=[Debt(d.payer, d.payee, d.amount - d.set_off, d.unpaid) for d in debts if d.amount > d.set_off],
            set_off=[Debt(d.payer, d.payee, d.set_off, 0) for d in debts if d.set_off],
        )

    def _paid(self, more: dict[Party, Money]) -> "Standing":
        box = self.box - more.pop(BOX, 0)
        guests = {
            str(who): Figures(0, 0, 0, 0, 0) for who, amount in more.items() if amount and who not in self.players
        }
        players = {
            name: replace(each, paid=each.paid + more.get(name, 0)) for name, each in (self.players | guests).items()
        }
        return replace(self, players=players, box=box)


def standing(night: Night) -> Standing:
    state, balance = night.state, night.bank.balance
    players = {
        player: Figures(
            -balance(BOUGHT, player),
            balance(CASHED, player),
            balance(STACK, player),
            balance(SPENT, player) + balance(SHARED, player),
            balance(PAID, player),
            balance(WAIVED, player),
        )
        for player in state.seats + state.guests
    }
    uncounted = settlement.uncounted(night, night.present) if state.status == "open" else []
    debts, fewest = settlement.payments(night) or (None, True)
    return Standing(
        title=state.title,
        date=state.date,
        status=state.status,
        currency=night.bank.currency,
        hands=state.hands,
        players=players,
        pot=night.pot,
        difference=night.difference,
        box=-night.due(BOX),
        box_off=state.box_off,
        playing=bool(night.driver),
        uncounted=uncounted,
        debts=debts,
        fewest=fewest,
        paid=state.paid,
        pool=balance(*POOL),
    )
