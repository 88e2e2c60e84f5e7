"""Deciding payments and IOUs that go into no night's log."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from referee.books.book import unpaid, with_its_box
from referee.books.records import Debt, Payment
from referee.books.statement import Receipt
from referee.errors import Ambiguous, Illegal
from referee.ledger import book, history, payments
from referee.ledger.file import Ledger
from referee.ledger.journal import Journal
from referee.ledger.loader import load_stored
from referee.money.amounts import money
from referee.money.bank import BOX, Box, Party, as_the_box
from referee.money.currencies import code_of
from referee.night.dues import cash_in_box, dues
from referee.night.expenses import already_paid
from referee.night.night import Night
from referee.text import label, listed, subject, when


class NewPayments:
    """A batch of payments, each decided after those before it. Nothing is stored until `write`.

    Each is given as a `Payment` whose currency is empty, and whose night is None, if none was named. A method that
    makes several takes one called `like`, from which they get their date, note and so on.
    """

    def __init__(self, ledger: Ledger) -> None:
        self.ledger, self.book, self.decided = ledger, book.load_book(ledger), list[Payment]()
        self._first_number = payments.next_number(ledger)

    def pay(self, payment: Payment, if_repeated: str = "") -> None:
        """Add a payment. With no amount, it is for what the list of who pays whom says.

        If `if_repeated` is given, a payment that repeats an earlier one is refused with that advice.
        """
        debtor = payment.behalf or payment.payer
        if len({payment.payer, payment.payee, debtor}) < 2 + bool(payment.behalf):
            both = f"Both the payer and the payee are {label(payment.payer)}."
            raise Illegal(both if payment.payer == payment.payee else f"--for names a third player, not {debtor}.")
        if BOX in (payment.payer, payment.payee) and (payment.kind == "iou" or payment.behalf):
            raise Illegal("The box only pays or is paid for itself.", "Name players.")
        if not payment.amount:
            for debt in self._on_the_list(payment):
                self._add(_paying(debt, payment))
            return
        is_for_any_box = BOX in (payment.payer, payment.payee) and not payment.night
        if not is_for_any_box:
            during = payments.open_night_of(self.ledger, debtor, payment.payee) if payment.kind == "payment" else None
            payment = replace(payment, during=during)
            payment = replace(payment, currency=self._currency(payment))
        if if_repeated and (earlier := self.book.repeated_by(payment, self._owed_tonight(payment))):
            raise already_paid(earlier, if_repeated)
        for part in list(self._by_box(payment)) if is_for_any_box else [payment]:
            self._check_night(part)
            self._add(part)

    def pay_the_list(self, like: Payment) -> None:
        """Add every payment on the list of who pays whom: that of `like.night`, or of all nights."""
        for debt in self._list(like):
            self._add(_paying(debt, like))
        if not like.night and not like.currency and self.book.by_night() and not self.book.balances():
            self._add(replace(like, kind="set-off", note=""))  # What is left only goes round in circles.
        if not self.decided:
            raise Illegal(f"Nobody owes anything{when(like.night, f' for night {like.night}')}.")

    def forgive(self, like: Payment) -> None:
        """Cancel what `like.payee` owes to other players, with an IOU from each, up to what she owes in all."""
        owes = self.book.balances_of(like.payee)
        for debt in self._list(like):
            amount = min(debt.amount, -owes.get(debt.currency, 0))
            if debt.payer == like.payee and isinstance(debt.payee, str) and amount > 0:
                self._add(replace(like, payer=debt.payee, amount=amount, currency=debt.currency))
                owes[debt.currency] += amount
        if not self.decided:
            raise Illegal(f"{subject(like.payee)} owes no player anything.")

    def receipt(self) -> Receipt:
        parties = (party for each in self.decided if each.amount for party in parties_of(each))
        balances = {party: self.book.balances_of(party) for party in dict.fromkeys(parties)}
        return Receipt(self.decided, balances, notes=tuple(history.open_nights(self.ledger)))

    def write(self, *, at_table: bool = False) -> None:
        """Store the payments, inside `ledger.writing()`."""
        payments.add(self.ledger, self.decided, at_table=at_table)
        book.write_debts(self.ledger, self.book)

    def _add(self, payment: Payment) -> None:
        self.decided.append(payment := replace(payment, number=self._first_number + len(self.decided)))
        self.book.add(payment)

    def _list(self, like: Payment) -> list[Debt]:
        """The debts on the list of who pays whom, for the night and the currency of `like` if it names them."""
        if not like.night:
            debts = self.book.one_list().debts
        else:
            self._check_night(like)
            account = self.book.account(like.night, currency := self._currency(like))
            if account.listed is None:
                raise Illegal(f"Night {like.night} is still open, so it has no list yet.", "Give each amount.")
            debts = [debt for debt in unpaid(account, currency) if debt.night]
        return [debt for debt in debts if code_of(like.currency) in ("", code_of(debt.currency))]

    def _on_the_list(self, payment: Payment) -> list[Debt]:
        """The listed debts from the payment's debtor to its payee. There must be one, and in one currency only."""
        pair = payment.behalf or payment.payer, payment.payee
        debts = [debt for debt in self._list(payment) if _pair(debt) == pair]
        if len(currencies := dict.fromkeys(debt.currency for debt in debts)) > 1:
            raise _which_currency(currencies)
        if not debts:
            which = f"Night {payment.night}'s list" if payment.night else "The list of `referee owes`"
            raise Illegal(f"{which} has no payment from {label(pair[0])} to {label(pair[1])}.", "Give the amount.")
        return debts

    def _by_box(self, payment: Payment) -> Iterator[Payment]:
        """Split a payment to or from `box` into one for each night that it clears, since each has its own box."""
        owed = [debt for debt in self.book.by_night() if code_of(payment.currency) in ("", code_of(debt.currency))]
        for debts in (owed, self._list(payment)):
            direct = [debt for debt in debts if _pair(debt) == (payment.payer, payment.payee)]
            if len(currencies := dict.fromkeys(debt.currency for debt in direct)) > 1:
                raise _which_currency(currencies)
            if (left := payment.amount) <= sum(debt.amount for debt in direct):
                for debt in direct:
                    if part := min(left, debt.amount):
                        yield replace(_paying(debt, payment), amount=part)
                        left -= part
                return
        player = payment.payee if payment.payer == BOX else payment.payer
        balances = (each for dues in self.book.balances().values() for each in dues.items())
        cash = {party.night: -due for party, due in balances if isinstance(party, Box)}
        boxes = [night for night, held in cash.items() if held >= payment.amount or payment.payee == BOX]
        boxes = [night for night in boxes if cash[night] == payment.amount][:1] or boxes
        if tonight := payments.open_night_of(self.ledger, player, player):
            boxes = [tonight]
        if len(boxes) != 1:
            raise Ambiguous("Each night has a box of its own.", "Say whose it was: `referee paid … --night N`.")
        payment = replace(payment, night=boxes[0])
        yield replace(payment, currency=self._currency(payment))

    def _currency(self, payment: Payment) -> str:
        """The payment's currency, spelled as the ledger has it. If none was given, the only one that fits these two."""
        given, pair = payment.currency, (payment.behalf or payment.payer, payment.payee)
        if night := payment.night or (not given and payment.during):
            played_in: str = history.about(self.ledger, night)["currency"]
            if code_of(given) not in ("", code_of(played_in)):
                raise Illegal(f"Night {night} was played in {played_in}, not in {given}.")
            return played_in
        played = payments.currencies(self.ledger, *pair)
        owed = self.book.by_night() if played[1:] and payment.kind == "payment" else []
        guesses = (
            [debt.currency for debt in owed if _pair(debt) == pair],
            [debt.currency for debt in owed if debt.payer == pair[0] or debt.payee == pair[1]],
            played,
        )
        for guess in guesses:
            fitting = [each for each in dict.fromkeys(guess) if code_of(given) in ("", code_of(each))]
            if len(fitting) > 1 and given not in fitting:
                raise _which_currency(fitting)
            if fitting:
                return given if given in fitting else fitting[0]
        if given and played and payment.kind == "payment":
            raise Illegal(f"Neither of them has played in {given}, only in {listed(played)}.")
        return given or "$"

    def _owed_tonight(self, payment: Payment) -> int:
        debtor = payment.behalf or payment.payer
        return -dues(self._night(payment.during), self.book).get(debtor, 0) if payment.during else 0

    def _check_night(self, payment: Payment) -> None:
        """Refuse a payment for a night that does not count, or one that is more than that night's box holds."""
        if not (night := payment.night):
            return
        row = history.about(self.ledger, night)
        if row["removed"] or row["status"] == "abandoned":
            raise Illegal(f"Night {night} counts in no total.", "Leave out `--night`.")
        if payment.payer == BOX and payment.amount > max(0, held := cash_in_box(self._night(night), self.book)):
            raise Illegal(f"The box holds only {money(held, row['currency'])} from night {night}.")

    def _night(self, night: int) -> Night:
        return load_stored(Journal(self.ledger, night))


def parties_of(payment: Payment) -> list[Party]:
    its = with_its_box(payment)
    return [party for party in (its.payer, its.payee, its.behalf) if party]


def _pair(debt: Debt) -> tuple[Party, Party]:
    return as_the_box(debt.payer), as_the_box(debt.payee)


def _paying(debt: Debt, like: Payment) -> Payment:
    """The payment of this debt. One to or from a box is for that box's night."""
    (payer, payee), boxes = _pair(debt), [party.night for party in (debt.payer, debt.payee) if isinstance(party, Box)]
    payment = replace(
        like, payee=payee, amount=debt.amount, currency=debt.currency, night=next(iter(boxes), like.night)
    )
    return payment if like.behalf else replace(payment, payer=payer)


def _which_currency(currencies: Iterable[str]) -> Ambiguous:
    return Ambiguous(f"That could be in {listed(currencies, 'or')}. Say which with --currency, or give --night.")
