"""The account book: it takes closings and payments in order, and works out balances and who pays whom."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from referee.books.debts import Credit, Debts, NightAccount, Scope, by_pair, is_handed, shortest, transfers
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
    """What everyone owes, over all nights and in every currency."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        self.payments: list[Payment] = []
        self._currencies: dict[str, _CurrencyBook] = defaultdict(_CurrencyBook)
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

    def account(self, night: int, currency: str) -> NightAccount:
        """The night's account, or an empty one if the book has nothing for that night."""
        return self._currencies[currency].accounts.get(night) or NightAccount(night)

    def accounts(self) -> Iterator[tuple[str, NightAccount]]:
        """Every account with its currency, including each currency's account for debts of no night."""
        for currency, each in self._currencies.items():
            yield from ((currency, account) for account in (each.debts.no_night, *each.accounts.values()))

    def balances(self) -> Balances:
        """Every balance that is not zero. Each night's cash box is a party of its own."""
        found = {currency: each.balances() for currency, each in self._currencies.items()}
        return {currency: dues for currency, dues in found.items() if dues}

    def balances_of(self, party: Party) -> dict[str, Money]:
        return {currency: dues[party] for currency, dues in self.balances().items() if party in dues}

    def by_night(self) -> list[Debt]:
        """Every unpaid debt, under the night that it comes from, oldest first."""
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
            is_theirs = (payer, payee) == (paying.behalf or paying.payer, paying.payee)
            return is_theirs and _may_be_in(payment, debt.currency)

        for debts in (self.by_night(), self.one_list().debts):
            if sum(debt.amount for debt in debts if would_clear(debt)) >= payment.amount:
                return None
        return earlier


def unpaid(account: NightAccount, currency: str) -> list[Debt]:
    """An account's unpaid debts.

    A debt has the night's number only if the night counts and both parties took part in it.
    """
    if account.night and not account.was_closed:
        return [
            Debt(each.payer, each.payee, each.amount, currency, None, account.date) for each in _early_payments(account)
        ]
    return [
        Debt(*pair, line.amount, currency, account.night if account.has(*pair) else None, line.date)
        for pair, line in account.lines.items()
    ]


def netted(debts: Sequence[Debt]) -> PayList:
    """The fewest payments that would settle these debts, worked out for each currency."""
    listed, fewest = [], True
    for currency in dict.fromkeys(debt.currency for debt in debts):
        found = shortest(by_pair(d.transfer for d in debts if d.currency == currency))
        listed += _sorted_debts(found.payments, currency)
        fewest &= found.fewest
    return PayList(listed, fewest)


def through(banker: Party, debts: Sequence[Debt]) -> PayList:
    """Payments that settle these debts through one banker. A debt to a night's box is left as it is."""
    listed = [debt for debt in debts if isinstance(debt.payee, Box) and debt.payee.night]
    for currency in dict.fromkeys(debt.currency for debt in debts):
        dues = dues_of(d.transfer for d in debts if d.currency == currency and d not in listed)
        listed += [Debt(each.payer, each.payee, each.amount, currency) for each in payments_via(dues, banker)]
    return PayList(listed)


def with_its_box(payment: Payment) -> Payment:
    """The payment, with plain `BOX` replaced by the box of the payment's night."""
    payer, payee = (Box(payment.night or 0) if party == BOX else party for party in (payment.payer, payment.payee))
    return replace(payment, payer=payer, payee=payee)


def _is_like(new: Payment, old: Payment) -> bool:
    facts = attrgetter("kind", "payer", "payee", "behalf", "amount", "date")
    return facts(new) == facts(old) and _may_be_in(new, old.currency)


def _may_be_in(payment: Payment, currency: str) -> bool:
    return code_of(payment.currency) in ("", code_of(currency))


def _early_payments(account: NightAccount) -> list[Transfer]:
    """The payments made during a night that is still open, as debts from payee to payer.

    They are owed back until the night closes. One that names the night is left out, since it counts only then.
    """
    return by_pair(Transfer(each.payee, each.payer, each.amount) for each in account.paid_early)


def _credit(payment: Payment, amount: Money) -> Credit:
    return Credit(Transfer(payment.behalf or payment.payer, payment.payee, amount), is_handed(payment), payment.number)


def _sorted_debts(owed: Iterable[Transfer], currency: str) -> list[Debt]:
    """The transfers as debts in the order of printing: boxes first, then by payer, largest first."""
    debts = (Debt(each.payer, each.payee, each.amount, currency) for each in owed)
    return sorted(debts, key=lambda d: (isinstance(d.payer, str), str(d.payer), -d.amount, str(d.payee)))


class _CurrencyBook:
    """The part of the book that is in one currency."""

    def __init__(self) -> None:
        self.debts, self.accounts = Debts(), dict[int, NightAccount]()
        self._newest: NightAccount | None = None  # The night that was closed last.
        # The list of all nights must not be reshuffled by each payment, so it is made from what was owed before them.
        self._list_at_last_closing: Callable[[], Settlement] | None = None
        self._paid_since: list[Payment] = []

    def balances(self) -> dict[Party, Money]:
        balances = Counter(self.debts.balances)
        balances.update(dues_of(self._early_payments()))
        return {party: balance for party, balance in balances.items() if balance}

    def one_list(self, currency: str) -> PayList:
        """Who pays whom over all nights: the list as it was after the last closing, less what has been paid since."""
        then = (self._list_at_last_closing or self._snapshot_list())()
        merged = _CurrencyBook()
        merged._set_debts(merged.debts.no_night, then.payments)
        for payment in self._paid_since:
            merged._apply(replace(payment, night=None, during=None))
            if payment.kind == "iou":  # A new debt, which is netted with the others.
                merged._set_debts(merged.debts.no_night, shortest([*transfers(merged.debts.lines())]).payments)
        return PayList(_sorted_debts(transfers(merged.debts.lines()), currency), then.fewest)

    # Nights

    def close(self, closing: Closing) -> None:
        """Set a night's debts from its newest closing."""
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
            self._rebuild_debts(account)
        for party in dues_of(handed):
            self.debts.pass_on_if_square(party)
        self._list_at_last_closing, self._paid_since = None, []

    def replace(self, replacement: Replacement) -> None:
        """Move what was paid for the old night to the night that replaces it."""
        if old := self.accounts.get(replacement.old):
            new, boxes = (
                self._account(replacement.new),
                dict[Party, Party]({Box(replacement.old): Box(replacement.new)}),
            )
            for each, handed, payment in old.credits:
                moved = Transfer(boxes.get(each.payer, each.payer), boxes.get(each.payee, each.payee), each.amount)
                new.credits.append(Credit(moved, handed, payment))
            old.credits, old.listed = [], None
            self._rebuild_debts(old)
            self._rebuild_debts(new)
            self._list_at_last_closing, self._paid_since = None, []

    def _rebuild_debts(self, account: NightAccount) -> None:
        """Work out a night's debts again: its list from `close`, less everything that has been paid for it."""
        account.was_closed = True
        self._set_debts(account, account.listed or ())
        if account.credits:
            for credit in account.credits:
                back = Transfer(credit.transfer.payee, credit.transfer.payer, credit.transfer.amount)
                self.debts.owe(account, back, account.date, owed_back=True)
            for party in dues_of(credit.transfer for credit in account.credits):
                self.debts.pass_on_if_square(party, [account])
            lines = [*transfers(account.lines.values())]
            if len(fewer := shortest(lines).payments) < len(lines):
                self._set_debts(account, fewer)
            self.debts.pass_on_if_square(Box(account.night or 0))
        self.debts.set_against_what_is_owed_back(line for line in account.lines.values() if not line.owed_back)

    def _set_debts(self, account: NightAccount, owed: Iterable[Transfer]) -> None:
        """Replace all of an account's debts with these."""
        for line in list(account.lines.values()):
            self.debts.reduce(line, line.amount)
        for each in owed:
            self.debts.owe(account, each, account.date)

    def _account(self, night: int) -> NightAccount:
        return self.accounts.get(night) or self.accounts.setdefault(night, NightAccount(night))

    def _early_payments(self) -> list[Transfer]:
        return [
            each for account in self.accounts.values() if not account.was_closed for each in _early_payments(account)
        ]

    def _snapshot_list(self) -> Callable[[], Settlement]:
        """Note what is owed now, and return a function that makes the list from it.

        The search for the fewest payments is slow, and most callers never need it.
        """
        owed = by_pair([*self.debts.totals(), *self._early_payments()])
        unpaid_accounts = sum(1 for account in (self.debts.no_night, *self.accounts.values()) if account.lines)
        return partial(shortest, owed, is_one_list=unpaid_accounts == 1)

    # Payments

    def pay(self, payment: Payment) -> None:
        payment = with_its_box(payment)
        self._list_at_last_closing = self._list_at_last_closing or self._snapshot_list()
        if not payment.night or self._account(payment.night).was_closed:
            self._paid_since.append(payment)
        self._apply(payment)

    def _apply(self, payment: Payment) -> None:
        """Take a payment or an IOU into the debts.

        A payment clears the debtor's own debts to the payee, then chains of debts through other players. Whatever is
        left is owed back.
        """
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

    def _owe_back(self, payment: Payment, amount: Money, likeliest: list[NightAccount | None]) -> None:
        """Record an overpayment as a debt from the payee, on the likeliest night that both played, if any."""
        debtor, payee = payment.behalf or payment.payer, payment.payee
        others = [] if payment.night else [*(line.account for line in self.debts.lines(debtor)), self._newest]
        account = next(
            (each for each in (*likeliest, *others) if each and each.has(debtor, payee)), self.debts.no_night
        )
        account.credits.append(_credit(payment, amount))
        self.debts.owe(account, Transfer(payee, debtor, amount), account.date or payment.date, owed_back=True)
