"""Payments that are still to be made, in words and as links."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from referee.display.layout import columns, fits, fitted, wrap
from referee.display.output import Report, party_name, transfer
from referee.money.amounts import Player, decimal, money
from referee.money.bank import BOX, Box, Party
from referee.money.links import payment_link
from referee.night.debts import Made, Owed, PaymentStepped, Plan, Receipt, by_currency, dues, netted
from referee.text import label, listed, when

Handles = Mapping[Player, Mapping[str, str]]
APPS = {"venmo": "Venmo", "paypal": "PayPal", "cashapp": "Cash App"}
NOT_FEWEST = "With so many players, these may not be the fewest payments."
MOST_TOLD = 12  # Lines of one kind in a receipt. --json has them all.
UNBROKEN = 10_000  # A chat wraps its own lines.


class Sheet(Struct):
    """What is to be paid, and all that is said around it."""

    plan: Plan | None  # None while there can be no payments; `notes` says why.
    heading: str = ""
    done: list[str] = []
    notes: list[str] = []
    advice: list[str] = []  # For the host, and not for the chat.
    handles: Handles = {}
    memo: str = "Poker"
    night: int | None = None
    netted: bool = False


def links(payment: Owed, handles: Handles, note: str) -> dict[str, str]:
    """By service. The box pays in cash, and so has none."""
    hers = {} if payment.payer == BOX or isinstance(payment.payee, Box) else handles.get(payment.payee, {})
    made = {app: payment_link(app, handle, payment.amount, payment.currency, note) for app, handle in hers.items()}
    return {app: link for app, link in made.items() if link}


def sentence(payment: Owed, verb: str = "pays") -> str:
    """A box is named with its night, if the payment has one."""
    box = f"the box of night {payment.night}" if payment.night else "the box"
    payer = box.capitalize() if payment.payer == BOX else payment.payer
    return f"{payer} {verb} {box if payment.payee == BOX else payment.payee} {money(payment.amount, payment.currency)}"


def payment_lines(payments: Sequence[Owed], handles: Handles, note: str, width: int) -> list[str]:
    """A link is never broken, whatever the width."""
    lines = []
    for payment in payments:
        lines += wrap(sentence(payment), width, "  ")
        lines += [f"  {link}" for link in links(payment, handles, note).values()]
    return lines


def debt_lines(debts: Sequence[Owed], width: int) -> list[str]:
    rows = [[str(d.night or "-"), d.date, label(d.payer), label(d.payee), money(d.amount, d.currency)] for d in debts]
    if fits(lines := columns([["Night", "Date", "From", "To", "Unpaid"], *rows], right=(0, 4)), width):
        return lines
    return [
        line for d in debts for line in wrap(when(d.night, f"Night {d.night}: ") + sentence(d, "owes"), width, "  ")
    ]


def overall(debts: Sequence[Owed], player: Party) -> str:
    """`Bob owes $20 and is owed €5 in all.`"""
    due = {currency: dues(owed).get(player, 0) for currency, owed in by_currency(debts).items()}
    parts = [f"{'is owed' if net > 0 else 'owes'} {money(abs(net), currency)}" for currency, net in due.items() if net]
    return f"In all, {label(player)} {listed(parts) if parts else 'is square'}."


def owes_result(debts: list[Owed], player: Party | None, left_out: list[str], width: int) -> Report:
    lines = [
        *(debt_lines(debts, width) if debts else []),
        "",
        *wrap("\n".join(_notes(debts, player) + left_out), width),
    ]
    headers, rows = ["night", "date", "from", "to", "amount", "currency"], [*map(debt_row, debts)]
    cells = [[row[each] for each in headers] for row in rows]
    return Report(lines, {"transfers": rows}, headers, cells, ["night", "amount"])


def _notes(debts: list[Owed], player: Party | None) -> list[str]:
    notes = []
    if player:
        notes.append(overall(debts, player))
    elif not debts:
        notes.append("Nobody owes anything.")
    elif (fewer := len(netted(debts).payments)) < len(debts):
        notes.append(f"`referee settle --all` nets these {len(debts):,} payments down to {fewer or 'none'}.")
    if any(not debt.night for debt in debts):
        notes.append("A debt with no night comes from a payment for which nothing is owed.")
    return notes


def debt_row(debt: Owed) -> dict[str, object]:
    row = transfer(debt.payer, debt.payee, debt.amount)
    return row | {"currency": debt.currency, "night": debt.night, "date": debt.date}


def receipt_lines(receipt: Receipt) -> list[str]:
    def each(debts: list[Owed], verb: str) -> list[str]:
        told = [
            when(d.night, f"Night {d.night}, {d.date}: ") + f"{sentence(replace(d, night=None), verb)}." for d in debts
        ]
        return told if len(told) <= MOST_TOLD + 1 else [*told[:MOST_TOLD], f"And {len(told) - MOST_TOLD:,} more."]

    if not receipt.made:
        cancelled = ["These cancel each other out:", *each(receipt.set_off, "owed")]
        return cancelled if receipt.set_off else ["No debts cancel each other out."]
    lines = [f"Payment {number}: {sentence(payment, 'paid')}." for number, payment in receipt.made.items()]
    if receipt.booked:
        lines += ["", *each(receipt.booked, "paid")]
    if receipt.set_off:
        lines += ["", "These are cleared by it:", *each(receipt.set_off, "owed")]
    if receipt.arisen:
        lines += ["", "And now:", *each(receipt.arisen, "owes")]
    payment = next(iter(receipt.made.values()))
    return [*lines, "", overall(receipt.left, payment.payer), overall(receipt.left, payment.payee)]


def receipt_json(receipt: Receipt) -> dict[str, object]:
    """`booked` adds up to the payment. A part that cleared no debt between the two has no night."""
    booked, left = list(receipt.booked), {}
    for payment in list(receipt.made.values())[:1]:
        if rest := sum(each.amount for each in receipt.made.values()) - sum(each.amount for each in booked):
            booked.append(replace(payment, amount=rest))
        due = dues(debt for debt in receipt.left if debt.currency == payment.currency)
        left = {party_name(player): decimal(due.get(player, 0)) for player in (payment.payer, payment.payee)}
    debts = {"booked": booked, "set_off": receipt.set_off, "arisen": receipt.arisen}
    return {name: [*map(debt_row, each)] for name, each in debts.items()} | {"numbers": [*receipt.made], "due": left}


def made_sentence(made: Made) -> str:
    return sentence(Owed(made.payer, made.payee, made.amount, made.currency, made.night), "paid")


def stepped_lines(stepped: PaymentStepped) -> list[str]:
    done, made = "Took back" if stepped.taken_back else "Put back", stepped.payment
    if not made:
        return [f"{done}: the setting off of debts."]
    return [f"{done}: {made_sentence(made)}.", overall(stepped.left, made.payer), overall(stepped.left, made.payee)]


def payments_result(payments: Sequence[Made], width: int) -> Report:
    rows = [
        {"number": each.number, **transfer(each.payer, each.payee, each.amount), "date": each.date, "note": each.note}
        | {"currency": each.currency, "night": each.night}
        for each in payments
    ]
    cells = [[p.number, p.date, label(p.payer), label(p.payee), money(p.amount, p.currency), p.note] for p in payments]
    lines = fitted(
        ["Number", "Date", "From", "To", "Amount", "Note"], cells, width, ["Number", "Amount"], prose=["Note"]
    )
    headers = ["number", "from", "to", "amount", "date", "note", "currency", "night"]
    table = [[row[each] for each in headers] for row in rows]
    return Report(
        lines if rows else ["No payment is recorded."], {"payments": rows}, headers, table, ["number", "amount"]
    )


def sheet_result(sheet: Sheet, width: int, *, for_chat: bool = False) -> Report:
    rows = [_sheet_row(payment, sheet) for payment in sheet.plan.payments] if sheet.plan else []
    headers = ["from", "to", "amount", *(["currency", "night"] if sheet.netted else [])]
    cells = [[row[name] for name in headers] for row in rows]
    lines = _sheet_lines(sheet, UNBROKEN if for_chat else width, for_chat)
    return Report(lines, _sheet_json(sheet, rows), headers, cells, ["amount", "night"])


def _sheet_lines(sheet: Sheet, width: int, for_chat: bool) -> list[str]:
    payments = payment_lines(sheet.plan.payments, sheet.handles, sheet.memo, width) if sheet.plan else []
    blocks = [[sheet.heading], [] if for_chat else sheet.done, sheet.notes + ([] if for_chat else sheet.advice)]
    heading, done, notes = (wrap("\n".join(block), width) for block in blocks)
    if sheet.plan and not payments:
        payments = ["Nobody owes anything."]
    return [*heading, "", *payments, "", *done, "", *notes]


def _sheet_row(payment: Owed, sheet: Sheet) -> dict[str, object]:
    row = transfer(payment.payer, payment.payee, payment.amount)
    if sheet.netted:
        row |= {"currency": payment.currency, "night": payment.night}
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
