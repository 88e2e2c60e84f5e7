"""Payments that are still to be made, in words and as links."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from referee.books.book import PayList
from referee.books.records import Debt
from referee.display.layout import wrap
from referee.display.output import Report, transfer
from referee.money.amounts import Player, money
from referee.money.bank import Box
from referee.money.links import payment_link
from referee.text import label, subject

Handles = Mapping[Player, Mapping[str, str]]
APPS = {"venmo": "Venmo", "paypal": "PayPal", "cashapp": "Cash App"}
NOT_FEWEST = "With so many players, these may not be the fewest payments."
UNBROKEN = 10_000  # A chat wraps its own lines.


class Sheet(Struct):
    """The answer of `settle`: who pays whom, with its heading, notes and payment handles."""

    plan: PayList | None  # None while there can be no payments; `notes` says why.
    heading: str = ""
    done: list[str] = []
    notes: list[str] = []
    advice: list[str] = []  # For the host, and not for the chat.
    handles: Handles = {}
    memo: str = "Poker"
    night: int | None = None
    netted: bool = False


def links(payment: Debt, handles: Handles, note: str) -> dict[str, str]:
    """The links for a payment, by app. A payment to or from the box is in cash, and has none."""
    hers = {} if isinstance(payment.payer, Box) or isinstance(payment.payee, Box) else handles.get(payment.payee, {})
    made = {app: payment_link(app, handle, payment.amount, payment.currency, note) for app, handle in hers.items()}
    return {app: link for app, link in made.items() if link}


def sentence(payment: Debt, verb: str = "pays") -> str:
    return f"{subject(payment.payer)} {verb} {label(payment.payee)} {money(payment.amount, payment.currency)}"


def night_of_box(debt: Debt) -> int | None:
    return next((party.night or None for party in (debt.payer, debt.payee) if isinstance(party, Box)), None)


def payment_lines(payments: Sequence[Debt], handles: Handles, note: str, width: int) -> list[str]:
    """Each payment as a sentence, with its links under it. A link is never wrapped."""
    lines = []
    for payment in payments:
        lines += wrap(sentence(payment), width, "  ")
        lines += [f"  {link}" for link in links(payment, handles, note).values()]
    return lines


def sheet_result(sheet: Sheet, width: int, *, for_chat: bool = False) -> Report:
    rows = [_sheet_row(payment, sheet) for payment in sheet.plan.debts] if sheet.plan else []
    headers = ["from", "to", "amount", *(["currency", "night"] if sheet.netted else [])]
    cells = [[row[name] for name in headers] for row in rows]
    lines = _sheet_lines(sheet, UNBROKEN if for_chat else width, for_chat)
    return Report(lines, _sheet_json(sheet, rows), headers, cells, ["amount", "night"])


def _sheet_lines(sheet: Sheet, width: int, for_chat: bool) -> list[str]:
    payments = payment_lines(sheet.plan.debts, sheet.handles, sheet.memo, width) if sheet.plan else []
    blocks = [[sheet.heading], [] if for_chat else sheet.done, sheet.notes + ([] if for_chat else sheet.advice)]
    heading, done, notes = (wrap("\n".join(block), width) for block in blocks)
    if sheet.plan and not payments:
        payments = ["Nobody owes anything."]
    return [*heading, "", *payments, "", *done, "", *notes]


def _sheet_row(payment: Debt, sheet: Sheet) -> dict[str, object]:
    row = transfer(payment.payer, payment.payee, payment.amount)
    if sheet.netted:
        row |= {"currency": payment.currency, "night": night_of_box(payment)}
    if made := links(payment, sheet.handles, sheet.memo):
        row["links"] = made
    return row


def _sheet_json(sheet: Sheet, rows: list[dict[str, object]]) -> dict[str, object]:
    result: dict[str, object] = {"transfers": rows if sheet.plan else None}
    if sheet.night:
        result["night"] = sheet.night
    if not sheet.plan:
        result["why"] = sheet.notes[0]
    elif not sheet.plan.fewest:
        result["fewest"] = False
    return result
