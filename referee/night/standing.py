"""Where everyone stands on one night, ready to print."""

from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import astuple, replace

from referee.books.book import unpaid
from referee.books.debts import by_pair
from referee.books.records import Debt
from referee.money.amounts import Money, Player
from referee.money.bank import BOUGHT, BOX, CASHED, POOL, SHARED, SPENT, STACK, WAIVED, Box, Party, as_the_box
from referee.money.payments import Transfer, dues_of, fewest_payments
from referee.night import settlement
from referee.night.dues import account_of, book_of, cash_in_box, closing_of, dues, own_dues
from referee.night.night import Night, Status

_Owed = TypeVar("_Owed", Debt, Transfer)


class Figures(Struct, frozen=True):
    """One player's money on one night."""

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
    """A night's books: each player's figures, and who still pays whom."""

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
    debts: list[Debt] | None  # Unpaid. None while a game is in progress or the books do not balance.
    fewest: bool
    paid: bool  # It was settled at the time.
    handed: list[Transfer] = []  # The payments that were really made for it.
    set_off: list[Transfer] = []  # Debts that were cleared by other payments and debts.
    as_last_closed: bool = False  # It is open again, and its debts are those of its last close.
    others_matter: bool = False  # Other nights or IOUs change what its players should pay.
    removed: bool = False
    pool: Money = 0  # What a running tournament has still to pay out.

    def due(self, party: Party) -> Money:
        if isinstance(party, Box):
            return -self.box
        return self.players[party].due if party in self.players else 0


def standing(night: Night, *, removed: bool = False) -> Standing:
    """Where the night stands, with the seats of a merged player added up."""
    state, currency, book = night.state, night.bank.currency, book_of(night)
    as_last_closed = state.status == "open" and account_of(night, book).listed is not None
    is_settled = not (night.driver or night.tournament or night.difference or state.box_off)
    found = fewest_payments(own_dues(night)) if is_settled and state.status != "abandoned" and not state.paid else None
    if state.status == "open" and is_settled and not as_last_closed:  # As it would be if it were closed now.
        book = book_of(night, [*night.unstored, closing_of(night, found.payments if found else ())])
    account = account_of(night, book)
    lines = [replace(_with_plain_box(debt), date=state.date) for debt in unpaid(account, currency) if debt.night]
    debts = None if account.listed is None else lines
    credits = [credit for credit in account.credits if account.has(credit.transfer.payer, credit.transfer.payee)]
    tonight, overall = dues_of(debt.transfer for debt in debts or ()), book.balances().get(currency, {})
    return Standing(
        title=state.title,
        date=state.date,
        status=state.status,
        currency=currency,
        hands=state.hands,
        players=_figures(night, dues(night, book)),
        pot=night.pot,
        difference=night.difference,
        box=cash_in_box(night, book),
        box_off=state.box_off,
        playing=bool(night.driver),
        uncounted=settlement.uncounted(night, night.present) if state.status == "open" else [],
        debts=debts,
        fewest=not found or found.fewest,
        paid=state.paid,
        handed=_summed(_with_plain_box(credit.transfer) for credit in credits if credit.handed),
        set_off=by_pair(_with_plain_box(credit.transfer) for credit in credits if not credit.handed),
        as_last_closed=as_last_closed,
        others_matter=any(overall.get(party, 0) != due for party, due in tonight.items() if party != BOX),
        removed=removed,
        pool=night.bank.balance(*POOL),
    )


def _with_plain_box(debt: _Owed) -> _Owed:
    """The debt, with the night's own box as plain `BOX`."""
    return replace(debt, payer=as_the_box(debt.payer), payee=as_the_box(debt.payee))


def _figures(night: Night, due: dict[Party, Money]) -> dict[Player, Figures]:
    balance, merged = night.bank.balance, night.archive.merged()
    players: dict[Player, Figures] = {}
    for seat in night.state.seats + night.state.guests:
        expenses, waived = balance(SPENT, seat) + balance(SHARED, seat), balance(WAIVED, seat)
        paid = due[seat] - night.net(seat) - expenses - waived
        figures = -balance(BOUGHT, seat), balance(CASHED, seat), balance(STACK, seat), expenses, paid, waived
        others = astuple(players.get(player := merged.get(seat, seat), Figures(0, 0, 0, 0, 0)))
        players[player] = Figures(*map(sum, zip(figures, others, strict=True)))
    return players


def _summed(payments: Iterable[Transfer]) -> list[Transfer]:
    sums: Counter[tuple[Party, Party]] = Counter()
    for each in payments:
        sums[each.payer, each.payee] += each.amount
    return [Transfer(*pair, amount) for pair, amount in sums.items()]
