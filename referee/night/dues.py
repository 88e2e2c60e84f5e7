"""What each player is due for a night, and posting that to the account book.

A payment that is typed at the table goes into the account book like any other, and the book decides which night it
pays. So a due is the night's own figure, without those payments, less whatever the book credits to the night.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from referee.books.book import Book
from referee.books.debts import Credit, NightAccount
from referee.books.records import Closing, Part, Payment
from referee.books.statement import Changes, changes, results_of
from referee.money.amounts import Money, Player
from referee.money.bank import (
    BOUGHT,
    BOX,
    CASH_BOX,
    CASHED,
    PAID,
    SHARED,
    SPENT,
    STACK,
    WAIVED,
    Box,
    Party,
    merged_into,
)
from referee.money.payments import Transfer, dues_of
from referee.night.night import Night


def book_of(night: Night, unstored: Sequence[Closing | Payment] | None = None) -> Book:
    """Load the account book, and add this night's records that are not stored yet, or else those in `unstored`."""
    struck, one = night.state.books.struck, partial(merged_into, merged=night.archive.merged())
    book = Book(
        each for each in night.archive.book_records() if not (isinstance(each, Payment) and each.entry in struck)
    )
    for each in night.unstored if unstored is None else unstored:
        if isinstance(each, Closing):
            debts = each.debts and tuple(Transfer(one(d.payer), one(d.payee), d.amount) for d in each.debts)
            book.add(replace(each, players=tuple(str(one(player)) for player in each.players), debts=debts))
        elif each.entry not in struck:
            book.add(replace(each, payer=one(each.payer), payee=one(each.payee)))
    return book


def account_of(night: Night, book: Book) -> NightAccount:
    return book.account(night.archive.number(), night.bank.currency)


def own_dues(night: Night) -> dict[Party, Money]:
    """Each party's due before any payment. The dues add up to zero once the books balance."""
    typed = _typed_payments(night)
    parties: list[Party] = [*night.state.seats, *night.state.guests, BOX]
    return {party: _balance_in_bank(night, party) + typed.get(party, 0) for party in parties}


def _balance_in_bank(night: Night, party: Party) -> Money:
    """The sum of the party's accounts in the night's own bank, which includes payments typed in the night."""
    if isinstance(party, Box):
        return night.bank.balance(*CASH_BOX)
    return sum(night.bank.balance(kind, party) for kind in (STACK, BOUGHT, CASHED, PAID, SPENT, SHARED, WAIVED))


def credits(night: Night, book: Book) -> Iterator[Credit]:
    """The parts of this night's debts that the book has as paid or cleared, under the night's own names."""
    seats: dict[Party, Party] = {player: seat for seat, player in night.archive.merged().items()}
    seats |= {seat: seat for seat in night.state.seats + night.state.guests} | {Box(night.archive.number()): BOX}
    for each, handed, payment in account_of(night, book).credits:
        if each.payer in seats and each.payee in seats:
            yield Credit(Transfer(seats[each.payer], seats[each.payee], each.amount), handed, payment)


def credited(night: Night, book: Book) -> list[Transfer]:
    """The same as `credits`, as plain transfers."""
    return [credit.transfer for credit in credits(night, book)]


def dues(night: Night, book: Book | None = None) -> dict[Party, Money]:
    """What each party is still due for the night."""
    paid = dues_of(credited(night, book or book_of(night)))
    return {party: due - paid.get(party, 0) for party, due in own_dues(night).items()}


def due_of(night: Night, party: Party) -> Money:
    """What one party is still due for the night. It loads the account book only if that could matter."""
    if not (night.unstored or night.archive.has_book()):
        return _balance_in_bank(night, party)
    return dues(night)[party]


def cash_in_box(night: Night, book: Book | None = None) -> Money:
    """How much cash the night's box should hold, after every payment to or from it."""
    number = night.archive.number()
    paid = (each.change_for(BOX) for each in (book or book_of(night)).payments if each.night == number)
    return -own_dues(night)[BOX] - sum(paid)


def closing_of(night: Night, debts: Iterable[Transfer] | None) -> Closing:
    """Make the record that posts the night's dues. With `debts` None, it takes the night out of the book."""
    state = night.state
    closing = Closing(night.archive.number(), state.date, night.bank.currency, (*state.seats, *state.guests))
    return closing if debts is None else replace(closing, debts=tuple(debts), parts=_parts(night))


def changes_by(night: Night) -> Changes | None:
    """How closing the night again changes everyone's result and balance. None unless this line has done that."""
    closings = [each for each in night.unstored if isinstance(each, Closing)]
    if not closings or not (earlier := night.archive.last_closings()):
        return None
    before = book_of(night, [each for each in night.unstored if isinstance(each, Payment)]).balances()
    after = results_of(closings[-1:], night.archive.merged())
    return changes((before, results_of(earlier)), (book_of(night).balances(), after))


def post(night: Night, record: Closing | Payment) -> None:
    """Add a record to the account book. It is stored with the line."""
    night.unstored.append(record)
    night.bank.events.append(record)


def _typed_payments(night: Night) -> dict[Party, Money]:
    """What to add to each party's balance to cancel the payments in the night's log."""
    if not night.bank.books.balances.get(PAID):
        return {}
    entries = night.unstruck("payment")
    return dues_of(Transfer(each.player, each.sources[0], each.amount) for each in entries)


def _parts(night: Night) -> dict[Player, list[Part]]:
    """Break each player's due into the parts that a statement lists."""
    state, balance, typed = night.state, night.bank.balance, _typed_payments(night)
    # Most nights have no expense, and then the log need not be read.
    entries = night.unstruck() if state.books.balances.get(SHARED) else []
    expenses = [entry for entry in entries if entry.kind == "expense"]
    fees = dues_of(Transfer(fee.source[1], fee.target[1], fee.amount) for entry in entries for fee in entry.fees)
    parts = {}
    for player in state.seats + state.guests:
        hers = []
        for entry in expenses:
            share = sum(move.amount for move in entry.moves if move.source == (SHARED, player))
            hers.append(
                Part("spent" if entry.amount > 0 else "refund", entry.amount * (entry.player == player), entry.note)
            )
            hers.append(Part("expense" if entry.amount > 0 else "refund", -share, entry.note))
        hers.append(Part("expense", fees.get(player, 0), "the tournament's fees"))
        rounding = -sum(m.amount for m in state.closing if m.reason == "rounding" and m.source == (WAIVED, player))
        hers += [
            Part("box difference", balance(SPENT, player) + balance(SHARED, player) - sum(e.amount for e in hers)),
            Part("cash", balance(PAID, player) + typed.get(player, 0)),
            Part("settled" if state.paid else "difference", balance(WAIVED, player) - rounding),
            Part("rounding", rounding),
        ]
        result = [Part("result", night.net(player))] if player in state.seats else []
        parts[player] = result + [part for part in hers if part.amount]
    return parts
