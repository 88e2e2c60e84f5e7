"""The debts of one currency, night by night, and what a payment does to them.

Whatever is cleared or passed on, each party's lines always add up to her balance.
"""

from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from operator import attrgetter
from typing import NamedTuple

from referee.books.records import Payment
from referee.money.amounts import Money
from referee.money.bank import Box, Party
from referee.money.payments import Settlement, Transfer, dues_of, fewest_payments

Pair = tuple[Party, Party]
_age = attrgetter("age")


class Credit(NamedTuple):
    """Part of a night's debts that has been paid, or cleared by other payments and debts."""

    transfer: Transfer
    handed: bool  # Whether the payer really handed it to the payee.
    payment: int = 0  # The number of the payment that did it, if one did.


class Account:
    """What is owed for one night; or, with no night, by IOUs and by debts that were passed on."""

    def __init__(self, night: int | None = None) -> None:
        self.night, self.date = night, ""
        self.parties: Collection[Party] = ()  # The night's players and its box.
        self.listed: tuple[Transfer, ...] | None = None  # As `close` listed it. None unless the night counts.
        self.was_closed = False  # Until it is, what is paid for the night only waits here.
        self.credits: list[Credit] = []
        self.paid_early: list[Transfer] = []  # Of what waits, that which was not said to be for this night.
        self.lines: dict[Pair, Line] = {}

    def has(self, one: Party, other: Party) -> bool:
        """Whether the night counts, and these are all its own players or its own box."""
        return self.listed is not None and one in self.parties and other in self.parties


class Line:
    __slots__ = ("account", "age", "amount", "date", "owed_back", "payee", "payer")

    def __init__(self, account: Account, pair: Pair, date: str, owed_back: bool) -> None:
        self.account, (self.payer, self.payee), self.date, self.owed_back = account, pair, date, owed_back
        self.amount: Money = 0
        self.age = date, account.night or 0  # Sorts the oldest first.


Scope = Collection[Account] | None  # The accounts that a payment may touch, or None for all.


class Debts:
    def __init__(self) -> None:
        self.no_night = Account()
        self.balances: defaultdict[Party, Money] = defaultdict(int)
        self._totals: defaultdict[Pair, Money] = defaultdict(int)
        self._lines: dict[Party, dict[Party, list[Line]]] = defaultdict(lambda: defaultdict(list))  # Oldest first.

    def lines(self, payer: Party | None = None, payee: Party | None = None, scope: Scope = None) -> list[Line]:
        """The lines from this payer or from any, to this payee or to any."""
        return [
            line
            for by_payee in (self._lines.values() if payer is None else [self._lines[payer]])
            for lines in (by_payee.values() if payee is None else [by_payee.get(payee, [])])
            for line in lines
            if scope is None or line.account in scope
        ]

    def totals(self) -> list[Transfer]:
        """What each payer owes each payee, over all accounts."""
        return [
            Transfer(payer, payee, self._totals[payer, payee])
            for payer, by_payee in self._lines.items()
            for payee, lines in by_payee.items()
            if lines
        ]

    def owe(self, account: Account, debt: Transfer, date: str, *, owed_back: bool = False) -> None:
        """Add a debt. An account has each pair once, so one that runs the other way there is set against it."""
        if debt.payer == debt.payee:  # Two players have been merged.
            return
        amount, pair = debt.amount, (debt.payer, debt.payee)
        if opposite := account.lines.get((debt.payee, debt.payer)):
            amount -= self.reduce(opposite, amount)
        if amount:
            if not (line := account.lines.get(pair)):
                line = account.lines[pair] = Line(account, pair, date, owed_back)
                insort(self._lines[debt.payer][debt.payee], line, key=_age)
            self._change(line, amount)

    def reduce(self, line: Line, most: Money) -> Money:
        """Take up to so much off a line, and return how much that was."""
        self._change(line, -(part := min(most, line.amount)))
        if part and not line.amount:
            del line.account.lines[line.payer, line.payee]
            self._lines[line.payer][line.payee].remove(line)
        return part

    def clear(self, lines: Collection[Line], most: Money, *, handed: bool = False, payment: int = 0) -> Money:
        """Take the same amount off each line, as much as all allow, and credit it to their nights."""
        part = min(most, *(line.amount for line in lines))
        for line in lines if part else ():
            line.account.credits.append(Credit(Transfer(line.payer, line.payee, part), handed, payment))
            self.reduce(line, part)
        return part

    def pay_directly(self, payment: Payment, scope: Scope) -> tuple[Money, Account | None]:
        """Clear the debtor's own debts to the payee, oldest first. Returns what is left, and the last account paid."""
        left, last = payment.amount, None
        for line in self.lines(payment.behalf or payment.payer, payment.payee, scope):
            if left:
                left, last = (
                    left - self.clear([line], left, handed=is_handed(payment), payment=payment.number),
                    line.account,
                )
        return left, last

    def pay_through_others(self, payer: Party, payee: Party, amount: Money, scope: Scope, payment: int = 0) -> Money:
        """Clear debts that run from the payer to the payee through others. Returns what is left."""
        while amount and (chain := self._chain(payer, payee, scope)):
            amount -= self.clear(chain, amount, payment=payment)
        return amount

    def set_against_what_is_owed_back(self, new: Iterable[Line]) -> None:
        """What a payer overpaid clears his next debts to the same payee."""
        for line in list(new):
            for back in [each for each in self._lines[line.payee].get(line.payer, ()) if each.owed_back]:
                self.clear([line, back], line.amount)

    def pass_on_if_square(self, party: Party, scope: Scope = None, payment: int = 0) -> None:
        """Take one who is square out of the lists: those who owe her owe her creditors instead."""
        if scope is None and self.balances.get(party):
            return
        owed, owing = (
            sorted(lines, key=_age) for lines in (self.lines(None, party, scope), self.lines(party, None, scope))
        )
        if sum(line.amount for line in owed) != sum(line.amount for line in owing):
            return
        # Debts both ways between the same two simply cancel, so those go first.
        for are_mutual in (True, False):
            for incoming in owed:
                for outgoing in owing:
                    if incoming.amount and outgoing.amount and are_mutual == (incoming.payer == outgoing.payee):
                        self._join(incoming, outgoing, payment)

    def cancel_circles(self) -> None:
        for line in self.lines():
            while line.amount and (chain := self._chain(line.payee, line.payer, None)):
                self.clear([line, *chain], line.amount)

    def _join(self, incoming: Line, outgoing: Line, payment: int) -> None:
        part, account = min(incoming.amount, outgoing.amount), incoming.account
        if account is outgoing.account:
            self.reduce(incoming, part)
            self.reduce(outgoing, part)
        else:  # The new debt is neither night's.
            self.clear([incoming, outgoing], part, payment=payment)
            account = self.no_night
        self.owe(account, Transfer(incoming.payer, outgoing.payee, part), max(incoming.date, outgoing.date))

    def _chain(self, payer: Party, payee: Party, scope: Scope) -> list[Line]:
        """The shortest chain of debts from one to the other, with the oldest line of each step; or nothing."""
        chains: dict[Party, list[Line]] = {payer: []}
        for party in (reached := [payer]):
            for creditor, lines in self._lines[party].items():
                if creditor not in chains and (lines := lines if scope is None else _within(scope, lines)):
                    chains[creditor] = [*chains[party], lines[0]]
                    if creditor == payee:
                        return chains[payee]
                    reached.append(creditor)
        return []

    def _change(self, line: Line, amount: Money) -> None:
        line.amount += amount
        self._totals[line.payer, line.payee] += amount
        self.balances[line.payer] -= amount
        self.balances[line.payee] += amount


def is_handed(payment: Payment) -> bool:
    """Whether the one whose debt it clears really handed the money over."""
    return payment.kind == "payment" and not payment.behalf


def transfers(lines: Iterable[Line]) -> Iterator[Transfer]:
    return (Transfer(line.payer, line.payee, line.amount) for line in lines)


def by_pair(owed: Iterable[Transfer]) -> list[Transfer]:
    """The debts with each pair once."""
    sums: Counter[Pair] = Counter()
    for each in owed:
        sums[each.payer, each.payee] += each.amount
        sums[each.payee, each.payer] -= each.amount
    return [Transfer(*pair, amount) for pair, amount in sums.items() if amount > 0]


def fewest(dues: Mapping[Party, Money]) -> Settlement:
    """The fewest payments. Ties go by the order of the dues and not by name, so that a rename changes no list."""
    parties = {f"{at:09}": party for at, party in enumerate(dues)}
    found = fewest_payments({place: dues[party] for place, party in parties.items()})
    listed = (Transfer(parties[str(each.payer)], parties[str(each.payee)], each.amount) for each in found.payments)
    return Settlement(tuple(listed), found.fewest)


def shortest(owed: list[Transfer], *, is_one_list: bool = False) -> Settlement:
    """The same debts, unless fewer payments would settle them, or money would pass through somebody's hands.

    That is no reason to change a list that has been read out. A debt to a box stays, or one box might pay another.
    """
    to_boxes = [each for each in owed if isinstance(each.payee, Box)]
    anew = fewest(dues_of(each for each in owed if each not in to_boxes))
    passes_through = not is_one_list and not {each.payer for each in owed}.isdisjoint(each.payee for each in owed)
    is_better = passes_through or len(anew.payments) + len(to_boxes) < len(owed)
    return Settlement((*anew.payments, *to_boxes) if is_better else tuple(owed), anew.fewest)


def _within(scope: Collection[Account], lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.account in scope]
