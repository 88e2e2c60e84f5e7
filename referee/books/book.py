"""The account book: its records, taken in the order of their making, give every balance and every list."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from referee.books.debts import Account, Credit, Debts, Scope, by_pair, is_handed, shortest, transfers
from referee.books.records import Closing, Debt, Payment, Record, Replacement
from referee.money.amounts import Money
from referee.money.bank import BOX, Box, Party, as_the_box
from referee.money.currencies import code_of
from referee.money.payments import Settlement, Transfer, dues_of, payments_via

Balances = dict[str, dict[Party, Money]]  # By currency. Above zero, the party is owed it.


class PayList(NamedTuple):
    debts: list[Debt]
    fewest: bool = True  # False if there are too many parties to be sure.


class Book:
    def __init__(self, records: Iterable[Record] = ()) -> None:
        self.payments: list[Payment] = []
        self._currencies: dict[str, _Currency] = defaultdict(_Currency)
        for record in records:
            self.add(record)

    def add(self, record: Record) -> None:
        if isinstance(record, Payment):
            self.payments.append(record)
            for each in [self._currencies[record.currency]] if record.amount else self._currencies.values():
                each.pay(record)
        elif isinstance(record, Replacement):
            for each in self._currencies.values():
                each.replace(record)
        else:
            self._currencies[record.currency].close(record)
            for currency, each in self._currencies.items():  # A correction may have changed the night's currency.
                if currency != record.currency and record.night in each.accounts:
                    each.close(replace(record, debts=None))

    def account(self, night: int, currency: str) -> Account:
        return self._currencies[currency].accounts.get(night) or Account(night)

    def accounts(self) -> Iterator[tuple[str, Account]]:
        for currency, each in self._currencies.items():
            yield from ((currency, account) for account in (each.debts.no_night, *each.accounts.values()))

    def balances(self) -> Balances:
        """Those that are not zero. Each night's box has its own."""
        found = {currency: each.balances() for currency, each in self._currencies.items()}
        return {currency: dues for currency, dues in found.items() if dues}

    def balances_of(self, party: Party) -> dict[str, Money]:
        return {currency: dues[party] for currency, dues in self.balances().items() if party in dues}

    def by_night(self) -> list[Debt]:
        """Every unpaid line, oldest first."""
        debts = [debt for currency, account in self.accounts() for debt in unpaid(account, currency)]
        return sorted(debts, key=lambda debt: (debt.date, debt.night or 0))

    def one_list(self) -> PayList:
        """Who pays whom over all nights and IOUs."""
        lists = [each.one_list(currency) for currency, each in self._currencies.items()]
        return PayList([debt for each in lists for debt in each.debts], all(each.fewest for each in lists))

    def repeated_by(self, payment: Payment, owed_tonight: Money = 0) -> Payment | None:
        """Find the earlier payment that this one repeats: the same parties, amount and day, and no longer owed.

        With no currency, the payment matches one in any. With no night, its box is that of any night.
        """
        earlier = next((each for each in self.payments if _is_like(payment, each)), None)
        if not earlier or payment.amount <= owed_tonight:
            return None
        paying = with_its_box(payment)

        def would_clear(debt: Debt) -> bool:
            payer, payee = (party if payment.night else as_the_box(party) for party in (debt.payer, debt.payee))
            return (payer, payee, debt.currency) == (paying.behalf or paying.payer, paying.payee, earlier.currency)

        for debts in (self.by_night(), self.one_list().debts):
            if sum(debt.amount for debt in debts if would_clear(debt)) >= payment.amount:
                return None
        return earlier


def unpaid(account: Account, currency: str) -> list[Debt]:
    """An account's lines. One belongs to no night unless the night counts, and both parties are its own."""
    if account.night and not account.was_closed:
        return [Debt(each.payer, each.payee, each.amount, currency, None, account.date) for each in _waiting(account)]
    return [
        Debt(*pair, line.amount, currency, account.night if account.has(*pair) else None, line.date)
        for pair, line in account.lines.items()
    ]


def netted(debts: Sequence[Debt]) -> PayList:
    """The fewest payments that would settle these debts, a currency at a time."""
    listed, fewest = [], True
    for currency in dict.fromkeys(debt.currency for debt in debts):
        found = shortest(by_pair(d.transfer for d in debts if d.currency == currency))
        listed += _as_list(found.payments, currency)
        fewest &= found.fewest
    return PayList(listed, fewest)


def through(banker: Party, debts: Sequence[Debt]) -> PayList:
    """The same debts, with everything going through one party. A debt to a night's box stays as it is."""
    listed = [debt for debt in debts if isinstance(debt.payee, Box) and debt.payee.night]
    for currency in dict.fromkeys(debt.currency for debt in debts):
        dues = dues_of(d.transfer for d in debts if d.currency == currency and d not in listed)
        listed += [Debt(each.payer, each.payee, each.amount, currency) for each in payments_via(dues, banker)]
    return PayList(listed)


def with_its_box(payment: Payment) -> Payment:
    """The payment, with the box as that of its night."""
    payer, payee = (Box(payment.night or 0) if party == BOX else party for party in (payment.payer, payment.payee))
    return replace(payment, payer=payer, payee=payee)


def _is_like(new: Payment, old: Payment) -> bool:
    facts = attrgetter("kind", "payer", "payee", "behalf", "amount", "date")
    return facts(new) == facts(old) and code_of(new.currency) in ("", code_of(old.currency))


def _waiting(account: Account) -> list[Transfer]:
    """What is owed back until an open night is closed. A payment that names the night counts only when it does."""
    return by_pair(Transfer(each.payee, each.payer, each.amount) for each in account.paid_early)


def _credit(payment: Payment, amount: Money) -> Credit:
    return Credit(Transfer(payment.behalf or payment.payer, payment.payee, amount), is_handed(payment), payment.number)


def _as_list(owed: Iterable[Transfer], currency: str) -> list[Debt]:
    """As a list is printed: by payer, boxes first."""
    debts = (Debt(each.payer, each.payee, each.amount, currency) for each in owed)
    return sorted(debts, key=lambda d: (isinstance(d.payer, str), str(d.payer), -d.amount, str(d.payee)))


class _Currency:
    """The book's part in one currency."""

    def __init__(self) -> None:
        self.debts, self.accounts = Debts(), dict[int, Account]()
        self._newest: Account | None = None  # The night that was closed last.
        # The list of all nights stands until a night changes. So it is made from what was owed then.
        self._list_then: Callable[[], Settlement] | None = None
        self._paid_since: list[Payment] = []

    def balances(self) -> dict[Party, Money]:
        balances = Counter(self.debts.balances)
        balances.update(dues_of(self._waiting()))
        return {party: balance for party, balance in balances.items() if balance}

    def one_list(self, currency: str) -> PayList:
        then = (self._list_then or self._list_now())()
        merged = _Currency()
        merged._list(merged.debts.no_night, then.payments)
        for payment in self._paid_since:
            merged._apply(replace(payment, night=None, during=None))
            if payment.kind == "iou":  # A new debt, which is netted with the others.
                merged._list(merged.debts.no_night, shortest([*transfers(merged.debts.lines())]).payments)
        return PayList(_as_list(transfers(merged.debts.lines()), currency), then.fewest)

    # Nights

    def close(self, closing: Closing) -> None:
        account, box = self._account(closing.night), Box(closing.night)
        listed = closing.debts and tuple(
            Transfer(box if each.payer == BOX else each.payer, box if each.payee == BOX else each.payee, each.amount)
            for each in closing.debts
        )
        is_new = not account.was_closed or listed != account.listed or closing.date != account.date
        handed = [] if account.was_closed else [credit.transfer for credit in account.credits if credit.handed]
        if not account.was_closed and listed is not None:
            self._newest = account
        account.date, account.parties, account.listed = closing.date, (*closing.players, box), listed
        if is_new:
            self._relist(account)
        for party in dues_of(handed):
            self.debts.pass_on_if_square(party)
        self._list_then, self._paid_since = None, []

    def replace(self, replacement: Replacement) -> None:
        if old := self.accounts.get(replacement.old):
            new, boxes = (
                self._account(replacement.new),
                dict[Party, Party]({Box(replacement.old): Box(replacement.new)}),
            )
            for each, handed, payment in old.credits:
                moved = Transfer(boxes.get(each.payer, each.payer), boxes.get(each.payee, each.payee), each.amount)
                new.credits.append(Credit(moved, handed, payment))
            old.credits, old.listed = [], None
            self._relist(old)
            self._relist(new)
            self._list_then, self._paid_since = None, []

    def _relist(self, account: Account) -> None:
        """Make a night's lines anew: its list, less all that has been paid for it, as if that were paid just now."""
        account.was_closed = True
        self._list(account, account.listed or ())
        if account.credits:
            for credit in account.credits:
                back = Transfer(credit.transfer.payee, credit.transfer.payer, credit.transfer.amount)
                self.debts.owe(account, back, account.date, owed_back=True)
            for party in dues_of(credit.transfer for credit in account.credits):
                self.debts.pass_on_if_square(party, [account])
            lines = [*transfers(account.lines.values())]
            if len(fewer := shortest(lines).payments) < len(lines):
                self._list(account, fewer)
            self.debts.pass_on_if_square(Box(account.night or 0))
        self.debts.set_against_what_is_owed_back(line for line in account.lines.values() if not line.owed_back)

    def _list(self, account: Account, owed: Iterable[Transfer]) -> None:
        for line in list(account.lines.values()):
            self.debts.reduce(line, line.amount)
        for each in owed:
            self.debts.owe(account, each, account.date)

    def _account(self, night: int) -> Account:
        return self.accounts.get(night) or self.accounts.setdefault(night, Account(night))

    def _waiting(self) -> list[Transfer]:
        return [each for account in self.accounts.values() if not account.was_closed for each in _waiting(account)]

    def _list_now(self) -> Callable[[], Settlement]:
        """The list of all nights as they now are. It is worked out only if it is asked for."""
        owed = by_pair([*self.debts.totals(), *self._waiting()])
        unpaid_accounts = sum(1 for account in (self.debts.no_night, *self.accounts.values()) if account.lines)
        return partial(shortest, owed, is_one_list=unpaid_accounts == 1)

    # Payments

    def pay(self, payment: Payment) -> None:
        payment = with_its_box(payment)
        self._list_then = self._list_then or self._list_now()
        if not payment.night or self._account(payment.night).was_closed:
            self._paid_since.append(payment)
        self._apply(payment)

    def _apply(self, payment: Payment) -> None:
        debts, debtor = self.debts, payment.behalf or payment.payer
        if not payment.amount:
            debts.cancel_circles()
            return
        if payment.behalf:
            debts.owe(debts.no_night, Transfer(payment.behalf, payment.payer, payment.amount), payment.date)
        scope: Scope = None
        if payment.kind == "iou":
            debts.owe(debts.no_night, Transfer(payment.payer, payment.payee, payment.amount), payment.date)
            debts.set_against_what_is_owed_back(debts.lines(payment.payer, payment.payee, [debts.no_night]))
        else:
            named = self._account(night) if (night := payment.night or payment.during) else None
            if named and payment.night and Box not in (type(payment.payer), type(payment.payee)):
                scope = [named, debts.no_night] if named.was_closed else []
            left, last = debts.pay_directly(payment, scope)
            if named and not named.was_closed:  # The rest waits for the night's list.
                named.date = named.date or payment.date
                if left:
                    named.credits.append(_credit(payment, left))
                    named.paid_early += [] if payment.night else [named.credits[-1].transfer]
                return
            if left := debts.pay_through_others(debtor, payment.payee, left, scope, payment.number):
                self._owe_back(payment, left, [named, last])
        for party in (debtor, payment.payee):
            debts.pass_on_if_square(party, scope, payment.number)

    def _owe_back(self, payment: Payment, amount: Money, likeliest: list[Account | None]) -> None:
        """What is over is owed back, on the likeliest night that both played if there is one."""
        debtor, payee = payment.behalf or payment.payer, payment.payee
        others = [] if payment.night else [*(line.account for line in self.debts.lines(debtor)), self._newest]
        account = next(
            (each for each in (*likeliest, *others) if each and each.has(debtor, payee)), self.debts.no_night
        )
        account.credits.append(_credit(payment, amount))
        self.debts.owe(account, Transfer(payee, debtor, amount), account.date or payment.date, owed_back=True)
