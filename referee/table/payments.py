"""Deciding payments that are made away from a seated table, and what they do to the debts."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from referee.errors import Ambiguous, Illegal
from referee.ledger import debts as stored_debts
from referee.ledger import history, payments
from referee.ledger.file import Ledger
from referee.ledger.payments import NewPayment
from referee.money.amounts import Money, money
from referee.money.bank import BOX
from referee.money.currencies import code_of
from referee.night.clearing import Due, Payment
from referee.night.debts import Owed, Receipt, by_currency, netted
from referee.text import label, listed


class NewPayments:
    """Payments that are decided one after another, and stored only by `write`."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger, self.decided = ledger, list[NewPayment]()
        self.debts, self.rest_of_list = stored_debts.stored(ledger), payments.rest_of_list(ledger)

    def pay(self, payment: Owed, note: str = "") -> Receipt:
        """The payment's currency is empty if none was given, and its night None."""
        if payment.payer == payment.payee:
            raise Illegal(f"Both the payer and the payee are {label(payment.payer)}.")
        owed = stored_debts.unpaid(self.ledger, self.debts)
        on_the_list = netted(owed, None, self.rest_of_list).payments
        is_for_any_box = BOX in (payment.payer, payment.payee) and not payment.night
        parts = _by_box(payment, owed, on_the_list) if is_for_any_box else [payment]
        made = {}
        for part in [replace(each, currency=_currency(self.ledger, each, owed)) for each in parts]:
            self._check_night(part)
            made[self._add(part, note, _rest(on_the_list, part))] = part
        return self._receipt(made)

    def set_off(self, today: str) -> Receipt:
        """Cancel the debts that go round in a circle."""
        self._add(Owed(BOX, BOX, 0, "", date=today), "", None)
        return self._receipt({})

    def write(self) -> None:
        """Store the payments, inside `ledger.writing()`."""
        for payment in self.decided:
            payments.add(self.ledger, payment)

    def _add(self, made: Owed, note: str, rest: list[Owed] | None) -> int:
        number, last_night = payments.next_number(self.ledger) + len(self.decided), payments.last_night(self.ledger)
        payment = Payment(made.payer, made.payee, made.amount, made.currency, made.date, made.night, last_night)
        self.decided.append(NewPayment(number, payment, note, rest))
        self.rest_of_list = rest or []
        return number

    def _check_night(self, payment: Owed) -> None:
        if not (night := payment.night):
            return
        standing = history.night_standing(self.ledger, night)
        if standing.removed or standing.status == "abandoned":
            raise Illegal(f"Night {night} counts in no total.", "Leave out `--night`.")
        earlier = (each.payment for each in self.decided if each.payment.night == night)
        held = standing.box + sum(each.amount * ((each.payee == BOX) - (each.payer == BOX)) for each in earlier)
        if payment.payer == BOX and payment.amount > held:
            raise Illegal(f"The box holds only {money(held, standing.currency)} from night {night}.")

    def _receipt(self, made: dict[int, Owed]) -> Receipt:
        more = [each.payment for each in self.decided if not payments.waits_for(self.ledger, each.payment.night)]
        before, self.debts = self.debts, stored_debts.worked_out(self.ledger, more=more)

        def grown(figure: Callable[[Due], Money]) -> list[Owed]:
            change: Counter[Owed] = Counter()
            for sign, debts in ((1, self.debts), (-1, before)):
                for d in debts:
                    if amount := figure(d):
                        change[Owed(d.payer, d.payee, 0, d.currency, d.night or None, d.date)] += sign * amount
            return [replace(debt, amount=amount) for debt, amount in change.items() if amount > 0]

        handed = grown(lambda debt: debt.amount - debt.unpaid - debt.set_off)
        left = stored_debts.unpaid(self.ledger, self.debts)
        return Receipt(made, handed, grown(lambda debt: debt.set_off), grown(lambda debt: debt.unpaid), left)


def _by_box(payment: Owed, owed: list[Owed], on_the_list: list[Owed]) -> Iterator[Owed]:
    """Split a payment to or from `box` into one for each night that it clears, since each has its own box."""
    owed = [debt for debt in owed if code_of(payment.currency) in ("", code_of(debt.currency))]
    for debts in (owed, on_the_list):
        direct = [debt for debt in debts if (debt.payer, debt.payee) == (payment.payer, payment.payee)]
        if len(by_currency(direct)) > 1 and not payment.currency:
            raise _in_which(by_currency(direct))
        if (left := payment.amount) <= sum(debt.amount for debt in direct):
            for debt in direct:
                if part := min(left, debt.amount):
                    yield replace(payment, amount=part, night=debt.night)
                    left -= part
            return
    cash = Counter[int | None]()
    for debt in owed:
        cash[debt.night] += debt.amount * (debt.payer == BOX)
    boxes = [night for night, held in cash.items() if held and (held >= payment.amount or payment.payee == BOX)]
    if len(boxes := [night for night in boxes if cash[night] == payment.amount][:1] or boxes) != 1:
        raise Ambiguous("Each night has a box of its own. Say whose it was: `referee paid … --night N`.")
    yield replace(payment, night=boxes[0])


def _currency(ledger: Ledger, payment: Owed, owed: list[Owed]) -> str:
    """The currency as the ledger writes it. If none was given, the only one that makes sense."""
    given, pair = payment.currency, (payment.payer, payment.payee)
    if payment.night:
        played_in: str = history.about(ledger, payment.night)["currency"]
        if code_of(given) not in ("", code_of(played_in)):
            raise Illegal(f"Night {payment.night} was played in {played_in}, not in {given}.")
        return played_in
    guesses = (
        [debt.currency for debt in owed if (debt.payer, debt.payee) == pair],
        [debt.currency for debt in owed if debt.payer == payment.payer or debt.payee == payment.payee],
        payments.currencies(ledger, *pair),
    )
    for guess in guesses:
        fitting = [each for each in dict.fromkeys(guess) if code_of(given) in ("", code_of(each))]
        if len(fitting) > 1 and given not in fitting:
            raise _in_which(fitting)
        if fitting:
            return given if given in fitting else fitting[0]
    if given and guesses[-1]:
        raise Illegal(f"Neither of them has played in {given}, only in {listed(guesses[-1])}.")
    return given or "$"


def _in_which(currencies: Iterable[str]) -> Ambiguous:
    return Ambiguous(f"That could be in {listed(currencies, 'or')}. Say which with --currency, or give --night.")


def _rest(on_the_list: list[Owed], payment: Owed) -> list[Owed] | None:
    """The list without this payment, or None if it is not on it."""
    for at, each in enumerate(on_the_list):
        same = (each.payer, each.payee, each.currency) == (payment.payer, payment.payee, payment.currency)
        if same and each.night in (None, payment.night) and payment.amount <= each.amount:
            left = [replace(each, amount=each.amount - payment.amount)] if payment.amount < each.amount else []
            return [*on_the_list[:at], *left, *on_the_list[at + 1 :]]
    return None
