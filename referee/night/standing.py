"""Where everyone stands, on one night or across nights, ready to print."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import astuple, replace

from referee.language.names import BOX
from referee.money.amounts import Money, Player
from referee.money.bank import BOUGHT, CASHED, PAID, POOL, SHARED, SPENT, STACK, WAIVED
from referee.night import settling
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

    def due(self, player: Player) -> Money:
        return self.players[player].due if player in self.players else -self.box if player == BOX else 0

    def renamed(self, names: Mapping[Player, Player]) -> "Standing":
        """The standing under the names that the players have now. Two who were merged add up."""
        players: dict[Player, Figures] = {}
        for then, figures in self.players.items():
            other = players.get(now := names.get(then, then), Figures(0, 0, 0, 0, 0))
            players[now] = Figures(*map(sum, zip(astuple(figures), astuple(other), strict=True)))

        def between(debts: list[Debt]) -> list[Debt]:
            return [
                replace(debt, payer=payer, payee=payee)
                for debt in debts
                if (payer := names.get(debt.payer, debt.payer)) != (payee := names.get(debt.payee, debt.payee))
            ]

        return replace(self, players=players, debts=self.debts and between(self.debts), set_off=between(self.set_off))

    def with_payments(self, payments: Iterable[Owed]) -> "Standing":
        """The figures once these have been paid too."""
        return self._paid({player: -amount for player, amount in dues(payments).items()})

    def after_payments(self, debts: Sequence[Due]) -> "Standing":
        """The standing with its debts as the ledger's payments leave them."""
        due = dues(Owed(debt.payer, debt.payee, debt.unpaid, self.currency) for debt in debts)
        return replace(
            self._paid({name: due.get(name, 0) - self.due(name) for name in (*self.players, *due, BOX)}),
            debts=[Debt(d.payer, d.payee, d.amount - d.set_off, d.unpaid) for d in debts if d.amount > d.set_off],
            set_off=[Debt(d.payer, d.payee, d.set_off, 0) for d in debts if d.set_off],
        )

    def _paid(self, more: dict[Player, Money]) -> "Standing":
        box = self.box - more.pop(BOX, 0)
        guests = {name: Figures(0, 0, 0, 0, 0) for name, amount in more.items() if amount and name not in self.players}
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
    uncounted = settling.uncounted(night, night.present) if state.status == "open" else []
    debts, fewest = settling.payments(night) or (None, True)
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


class PlayerLine(Struct, frozen=True):
    currency: str
    player: Player
    nights: int
    net: Money
    best: Money
    best_date: str
    worst: Money
    worst_date: str
    first: str
    last: str
    running: list[Money]  # The player's total after each night.
    average: Money
    won: int  # Nights.
    bought: Money


class Played(NamedTuple):
    """One player's night."""

    night: int
    date: str
    title: str
    bought: Money
    net: Money


class GameLine(Struct, frozen=True):
    currency: str
    game: str
    player: Player
    nights: int
    hands: int
    net: Money


class TournamentLine(Struct, frozen=True):
    currency: str
    player: Player
    tournaments: int
    entries: int  # With rebuys.
    wins: int
    cashes: int
    average_place: float
    knockouts: int
    net: Money


class Leaders(Struct, frozen=True):
    nights: dict[str, int]  # How many in each currency.
    players: list[PlayerLine]  # The winners first, as in each game.
    games: list[GameLine]
    open_night: int | None
    open_counted: bool
    hands_left_out: int  # Of the results by game, since not all their chips have known owners.
    played: dict[tuple[str, Player], list[Played]]  # By currency and player, oldest first.
    tournaments: list[TournamentLine]


def streaks(nets: Sequence[Money]) -> tuple[int, int, int]:
    """The most nights won in a row, the most lost, and the run that stands: below zero if it is of losses."""
    runs = [sign * len(list(run)) for sign, run in groupby((net > 0) - (net < 0) for net in nets)]
    return max(0, *runs), -min(0, *runs), runs[-1]
