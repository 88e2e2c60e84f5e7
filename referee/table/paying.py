"""Recording a payment, and taking one back. Each is done inside `ledger.writing()`."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from referee.display.owing import Receipt
from referee.errors import Ambiguous, Illegal
from referee.language.names import BOX
from referee.ledger import debts as stored_debts
from referee.ledger import history, payments
from referee.ledger.debts import unpaid
from referee.ledger.file import Ledger
from referee.money.amounts import Money, money
from referee.money.currencies import code_of
from referee.night.clearing import Due
from referee.night.debts import Owed, by_currency, netted
from referee.text import label, listed


def pay(ledger: Ledger, payment: Owed, note: str = "") -> Receipt:
    """Its currency is empty if none was given, and its night None."""
    if payment.payer == payment.payee:
        raise Illegal(f"Both the payer and the payee are {label(payment.payer)}.")
    owed, before = unpaid(ledger), stored_debts.stored(ledger)
    on_the_list = netted(owed, None, payments.rest_of_list(ledger)).payments
    if BOX in (payment.payer, payment.payee) and not payment.night:
        parts = list(_by_box(payment, owed, on_the_list))
    else:
        parts = [payment]
    parts = [replace(part, currency=_currency(ledger, part, owed)) for part in parts]
    numbers = []
    for part in parts:
        _check_night(ledger, part)
        numbers.append(payments.add(ledger, part, note, _rest(on_the_list, part)))
    return _receipt(ledger, before, dict(zip(numbers, parts, strict=True)))


def set_off(ledger: Ledger, today: str) -> Receipt:
    """Cancel the debts that go round in a circle."""
    before = stored_debts.stored(ledger)
    payments.add_set_off(ledger, today)
    return _receipt(ledger, before, {})


def _by_box(payment: Owed, owed: list[Owed], on_the_list: list[Owed]) -> Iterator[Owed]:
    """Each night has a box of its own, so a payment to or from `box` is a payment for each night that it clears."""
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


def _check_night(ledger: Ledger, payment: Owed) -> None:
    if not (night := payment.night):
        return
    standing = history.night_standing(ledger, night)
    if standing.removed or standing.status == "abandoned":
        raise Illegal(f"Night {night} counts in no total. Leave out `--night`.")
    if payment.payer == BOX and payment.amount > standing.box:
        raise Illegal(f"The box holds only {money(standing.box, standing.currency)} from night {night}.")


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
        payments.currencies(ledger, pair),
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


def _receipt(ledger: Ledger, before: list[Due], made: dict[int, Owed]) -> Receipt:
    after = stored_debts.stored(ledger)

    def grown(figure: Callable[[Due], Money]) -> list[Owed]:
        change: Counter[Owed] = Counter()
        for sign, debts in ((1, after), (-1, before)):
            for d in debts:
                if amount := figure(d):
                    change[Owed(d.payer, d.payee, 0, d.currency, d.night or None, d.date)] += sign * amount
        return [replace(debt, amount=amount) for debt, amount in change.items() if amount > 0]

    handed = grown(lambda debt: debt.amount - debt.unpaid - debt.set_off)
    return Receipt(made, handed, grown(lambda debt: debt.set_off), grown(lambda debt: debt.unpaid), unpaid(ledger))
