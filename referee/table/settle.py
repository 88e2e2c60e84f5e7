"""What `referee settle` lists."""

import re

from referee.calculators.questions import named
from referee.display import books, owing
from referee.display.owing import Sheet
from referee.errors import Illegal, Unreadable
from referee.language.names import key, read_name
from referee.ledger import history
from referee.ledger.debts import unpaid
from referee.ledger.file import Ledger
from referee.ledger.payments import rest_of_list
from referee.ledger.players import party
from referee.money.amounts import read_amount
from referee.money.bank import BOX
from referee.night import debts
from referee.night.debts import Owed, Plan
from referee.text import counted, quoted, when


def sheet_of_amounts(amounts: tuple[str, ...], via: str | None) -> Sheet:
    due = named(amounts, lambda amount: read_amount(amount, signed=True))
    signs = {sign for each in amounts for sign in re.findall(r"[^-−+.,\w\s¢]", each.rpartition("=")[2])}
    if len(signs) > 1:
        raise Unreadable(f"{quoted(' and '.join(sorted(signs)))} cannot be added. Settle each currency by itself.")
    banker = None if via is None else read_name(via)
    banker = next((name for name in due if banker and key(name) == key(banker)), banker)
    return Sheet(debts.plan(dict(due.items()), signs.pop() if signs else "$", banker))


def sheet_of_night(ledger: Ledger, night: int | None, via: str | None) -> Sheet:
    night = history.pick_night(ledger, night)
    standing = history.night_standing(ledger, night)
    banker = None if via is None else party(ledger, via)
    heading = " · ".join(filter(None, [standing.title or "Poker", standing.date]))
    sheet = Sheet(None, heading, memo=f"Poker {standing.date}", night=night)
    if standing.debts is None:
        sheet.notes.append(f"No payments yet: {books.no_payments(standing)}")
        return sheet
    owed = [Owed(debt.payer, debt.payee, debt.unpaid, standing.currency) for debt in standing.unpaid or ()]
    sheet.plan = debts.plan(debts.dues(owed), standing.currency, banker) if banker else Plan(owed, standing.fewest)
    for debt in standing.debts:
        if part := debt.amount - debt.unpaid:
            sheet.done.append(owing.sentence(Owed(debt.payer, debt.payee, part, standing.currency), "has paid"))
    sheet.done += books.set_off_lines(standing)
    if standing.status == "open":
        uncounted = when(standing.uncounted, ", and not every stack is counted")
        sheet.notes.append(f"The night is still open{uncounted}, so this may change.")
    if owed and (banker or standing.status == "open"):
        sheet.advice.append(f"Record each with `referee paid FROM TO AMOUNT --night {night}`.")
    return sheet


def sheet_of_all(ledger: Ledger, via: str | None) -> Sheet:
    owed = unpaid(ledger)
    banker = None if via is None else party(ledger, via)
    if banker == BOX:
        raise Illegal("Each night has a box of its own. With --all, go --via a player.")
    plan, nights = debts.netted(owed, banker, rest_of_list(ledger)), len({debt.night for debt in owed} - {None})
    dates = " to ".join(dict.fromkeys(debt.date for debt in owed[:1] + owed[-1:]))
    heading = f"Poker · {counted(nights, 'unpaid night')} · {dates}" if nights else ""
    sheet = Sheet(plan, heading, netted=True)
    if {debt.currency for debt in owed} - {each.currency for each in plan.payments}:
        sheet.advice.append("Some debts cancel each other out. `referee paid --set-off` records that.")
    if plan.payments:
        box = when(any(each.night for each in plan.payments), ", and --night for a box")
        sheet.advice.append(f"Record each with `referee paid FROM TO AMOUNT`{box}.")
    sheet.advice += history.left_out(ledger)
    return sheet
