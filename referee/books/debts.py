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


class NightAccount:
    """What is owed for one night. With no night, it holds IOUs and debts that were passed from player to player."""

    def __init__(self, night: int | None = None) -> None:
        self.night, self.date = night, ""
        self.parties: Collection[Party] = ()  # The night's players and its box.
        self.listed: tuple[Transfer, ...] | None = None  # The night's list from `close`. None unless it counts.
        self.was_closed = False  # Until then, payments for the night are only collected in `credits`.
        self.credits: list[Credit] = []
        self.paid_early: list[Transfer] = []  # Those of the collected payments that did not name this night.
        self.lines: dict[Pair, DebtLine] = {}

    def has(self, one: Party, other: Party) -> bool:
        """Whether the night counts, and both parties are its players or its box."""
        return self.listed is not None and one in self.parties and other in self.parties


class DebtLine:
    """What one party still owes another in one account. `owed_back` marks the return of an overpayment."""

    __slots__ = ("account", "age", "amount", "date", "owed_back", "payee", "payer")

    def __init__(self, account: NightAccount, pair: Pair, date: str, owed_back: bool) -> None:
        self.account, (self.payer, self.payee), self.date, self.owed_back = account, pair, date, owed_back
        self.amount: Money = 0
        self.age = date, account.night or 0  # Sorts the oldest first.


Scope = Collection[NightAccount] | None  # The accounts that a payment may touch, or None for all.


class Debts:
    """Every unpaid debt in one currency, found by payer and payee."""

    def __init__(self) -> None:
        self.no_night = NightAccount()
        self.balances: defaultdict[Party, Money] = defaultdict(int)
        self._totals: defaultdict[Pair, Money] = defaultdict(int)
        self._lines: dict[Party, dict[Party, list[DebtLine]]] = defaultdict(lambda: defaultdict(list))  # Oldest first.

    def lines(self, payer: Party | None = None, payee: Party | None = None, scope: Scope = None) -> list[DebtLine]:
        """The unpaid lines, filtered by any of payer, payee and scope."""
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

    def owe(self, account: NightAccount, debt: Transfer, date: str, *, owed_back: bool = False) -> None:
        """Add a debt to an account. If the account has a debt the other way between the two, they are netted."""
        if debt.payer == debt.payee:  # Two players have been merged.
            return
        amount, pair = debt.amount, (debt.payer, debt.payee)
        if opposite := account.lines.get((debt.payee, debt.payer)):
            amount -= self.reduce(opposite, amount)
        if amount:
            if not (line := account.lines.get(pair)):
                line = account.lines[pair] = DebtLine(account, pair, date, owed_back)
                insort(self._lines[debt.payer][debt.payee], line, key=_age)
            self._add_to_line(line, amount)

    def reduce(self, line: DebtLine, most: Money) -> Money:
        """Take up to `most` off a line, and return how much was taken."""
        self._add_to_line(line, -(part := min(most, line.amount)))
        if part and not line.amount:
            del line.account.lines[line.payer, line.payee]
            self._lines[line.payer][line.payee].remove(line)
        return part

    def clear(self, lines: Collection[DebtLine], most: Money, *, handed: bool = False, payment: int = 0) -> Money:
        """Take the same amount off each line, as much as all allow, and credit it to their nights."""
        part = min(most, *(line.amount for line in lines))
        for line in lines if part else ():
            line.account.credits.append(Credit(Transfer(line.payer, line.payee, part), handed, payment))
            self.reduce(line, part)
        return part

    def pay_directly(self, payment: Payment, scope: Scope) -> tuple[Money, NightAccount | None]:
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

    def set_against_what_is_owed_back(self, new: Iterable[DebtLine]) -> None:
        """Use up earlier overpayments on these new debts, where payer and payee are the same."""
        for line in list(new):
            for back in [each for each in self._lines[line.payee].get(line.payer, ()) if each.owed_back]:
                self.clear([line, back], line.amount)

    def pass_on_if_square(self, party: Party, scope: Scope = None, payment: int = 0) -> None:
        """If the party's balance is zero, take her out of the lists: her debtors owe her creditors instead."""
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
                        self._pass_on(incoming, outgoing, payment)

    def cancel_circles(self) -> None:
        """Clear debts that go round in a circle, such as Ann to Bob, Bob to Cy and Cy to Ann."""
        for line in self.lines():
            while line.amount and (chain := self._chain(line.payee, line.payer, None)):
                self.clear([line, *chain], line.amount)

    def _pass_on(self, incoming: DebtLine, outgoing: DebtLine, payment: int) -> None:
        """Replace "Ann owes Bob" and "Bob owes Cy" by "Ann owes Cy", as far as the smaller debt goes."""
        part, account = min(incoming.amount, outgoing.amount), incoming.account
        if account is outgoing.account:
            self.reduce(incoming, part)
            self.reduce(outgoing, part)
        else:  # The new debt is neither night's.
            self.clear([incoming, outgoing], part, payment=payment)
            account = self.no_night
        self.owe(account, Transfer(incoming.payer, outgoing.payee, part), max(incoming.date, outgoing.date))

    def _chain(self, payer: Party, payee: Party, scope: Scope) -> list[DebtLine]:
        """Find the shortest chain of debts from payer to payee, with the oldest line of each step. Empty if none."""
        chains: dict[Party, list[DebtLine]] = {payer: []}
        for party in (reached := [payer]):
            for creditor, lines in self._lines[party].items():
                if creditor not in chains and (lines := lines if scope is None else _within(scope, lines)):
                    chains[creditor] = [*chains[party], lines[0]]
                    if creditor == payee:
                        return chains[payee]
                    reached.append(creditor)
        return []

    def _add_to_line(self, line: DebtLine, amount: Money) -> None:
        line.amount += amount
        self._totals[line.payer, line.payee] += amount
        self.balances[line.payer] -= amount
        self.balances[line.payee] += amount


def is_handed(payment: Payment) -> bool:
    """Whether the debtor herself handed money over: not for an IOU, a set-off, or a payment by someone else."""
    return payment.kind == "payment" and not payment.behalf


def transfers(lines: Iterable[DebtLine]) -> Iterator[Transfer]:
    return (Transfer(line.payer, line.payee, line.amount) for line in lines)


def by_pair(owed: Iterable[Transfer]) -> list[Transfer]:
    """Net the debts, so that there is at most one between any two parties."""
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
    """Return a list that settles these debts: the same list, unless there is a better one.

    A list is better if it is shorter, or if nobody has both to receive and to pay. The second does not count when
    `is_one_list`, since one night's list has already been read out. Debts to a box are always kept, or one box might
    pay another.
    """
    to_boxes = [each for each in owed if isinstance(each.payee, Box)]
    anew = fewest(dues_of(each for each in owed if each not in to_boxes))
    passes_through = not is_one_list and not {each.payer for each in owed}.isdisjoint(each.payee for each in owed)
    is_better = passes_through or len(anew.payments) + len(to_boxes) < len(owed)
    return Settlement((*anew.payments, *to_boxes) if is_better else tuple(owed), anew.fewest)


def _within(scope: Collection[NightAccount], lines: list[DebtLine]) -> list[DebtLine]:
    return [line for line in lines if line.account in scope]
