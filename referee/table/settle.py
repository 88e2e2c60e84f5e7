"""What `referee settle` lists."""

import re

from referee.books.book import PayList, through
from referee.books.records import Debt
from referee.calculators.questions import named
from referee.display import books, owing
from referee.display.owing import Sheet
from referee.errors import Illegal, Unreadable
from referee.language.names import key, read_name
from referee.ledger import history
from referee.ledger.book import load_book
from referee.ledger.file import Ledger
from referee.ledger.loader import night_standing
from referee.ledger.players import party
from referee.money.amounts import money, read_amount
from referee.money.bank import BOX
from referee.money.payments import Settlement, fewest_payments, payments_via
from referee.text import counted, label, quoted, subject, when


def sheet_of_amounts(amounts: tuple[str, ...], via: str | None) -> Sheet:
    due = named(amounts, lambda amount: read_amount(amount, signed=True))
    signs = {sign for each in amounts for sign in re.findall(r"[^-−+.,\w\s¢]", each.rpartition("=")[2])}
    if len(signs) > 1:
        raise Unreadable(f"{quoted(' and '.join(sorted(signs)))} cannot be added. Settle each currency by itself.")
    banker = None if via is None else read_name(via)
    banker = next((name for name in due if banker and key(name) == key(banker)), banker)
    found = Settlement(payments_via(due, banker), True) if banker else fewest_payments(due)
    currency = signs.pop() if signs else "$"
    return Sheet(
        PayList([Debt(each.payer, each.payee, each.amount, currency) for each in found.payments], found.fewest)
    )


def sheet_of_night(ledger: Ledger, night: int | None, via: str | None) -> Sheet:
    night = history.pick_night(ledger, night)
    standing = night_standing(ledger, night)
    banker = None if via is None else party(ledger, via)
    heading = " · ".join(filter(None, [standing.title or "Poker", standing.date]))
    sheet = Sheet(None, heading, memo=f"Poker {standing.date}", night=night)
    if standing.debts is None:
        sheet.notes.append(f"No payments yet: {books.no_payments(standing)}")
        return sheet
    sheet.plan = through(banker, standing.debts) if banker else PayList(standing.debts, standing.fewest)
    sheet.done = [
        f"{subject(e.payer)} has paid {label(e.payee)} {money(e.amount, standing.currency)}" for e in standing.handed
    ]
    sheet.done += books.set_off_lines(standing)
    if standing.status == "open" and not standing.as_last_closed:
        uncounted = when(standing.uncounted, ", and not every stack is counted")
        sheet.notes.append(f"The night is still open{uncounted}, so this may change.")
    sheet.notes += books.list_notes(standing)
    if standing.debts and (banker or standing.status == "open"):
        sheet.advice.append(f"Record each with `referee paid FROM TO AMOUNT --night {night}`.")
    return sheet


def sheet_of_all(ledger: Ledger, via: str | None) -> Sheet:
    book, banker = load_book(ledger), None if via is None else party(ledger, via)
    if banker == BOX:
        raise Illegal("Each night has a box of its own. With --all, go --via a player.")
    plan, owed = book.one_list(), [debt for debt in book.by_night() if debt.night]
    nights = len({debt.night for debt in owed})
    dates = " to ".join(dict.fromkeys(debt.date for debt in owed[:1] + owed[-1:]))
    heading = f"Poker · {counted(nights, 'unpaid night')} · {dates}" if nights else ""
    sheet = Sheet(through(banker, plan.debts) if banker else plan, heading, netted=True)
    if plan.debts:
        box = when(any(map(owing.night_of_box, plan.debts)), ", and --night for a box")
        sheet.advice.append(f"Record each with `referee paid FROM TO AMOUNT`{box}.")
    elif owed:
        sheet.advice.append("The nights' debts cancel each other out. `referee paid --all` records that.")
    sheet.advice += history.open_nights(ledger)
    return sheet
