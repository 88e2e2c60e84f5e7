"""The account book in words: balances, a statement, payments that were made, and what a correction changed."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from referee.books.book import Book, with_its_box
from referee.books.records import Debt, Payment
from referee.books.statement import Changes, Receipt, StatementEntry
from referee.display.layout import columns, fits, fitted, wrap
from referee.display.output import Report, party_name, transfer
from referee.display.owing import NOT_FEWEST, UNBROKEN, Handles, payment_lines, sentence
from referee.money.amounts import Money, Player, decimal, money
from referee.money.bank import Party, as_the_box
from referee.text import label, listed, subject, when


def balance_text(balances: Mapping[str, Money]) -> str:
    """A party's balances as the end of a sentence: `owes $20 and is owed €5`."""
    parts = [f"{'is owed' if due > 0 else 'owes'} {money(abs(due), sign)}" for sign, due in balances.items() if due]
    return listed(parts) if parts else "is square"


def overall(party: Party, balances: Mapping[str, Money]) -> str:
    return f"In all, {label(party)} {balance_text(balances)}."


# What is owed


def owes_result(book: Book, party: Party | None, notes: list[str], width: int, *, by_night: bool) -> Report:
    def hers(debts: list[Debt]) -> list[Debt]:
        return [debt for debt in debts if not party or party in (as_the_box(debt.payer), as_the_box(debt.payee))]

    debts = hers(book.by_night())
    balances = [
        (player, currency, due)
        for currency, dues in book.balances().items()
        for player, due in sorted(dues.items(), key=lambda each: (-each[1], str(each[0])))
        if party in (None, as_the_box(player))
    ]
    if by_night:
        lines = _by_night(debts, width)
    else:
        table = [[label(player), money(due, currency, signed=True)] for player, currency, due in balances]
        plan = book.one_list()
        lines = [] if party or not table else fitted(["Player", "Balance"], table, width, ["Balance"])
        lines += ["", *payment_lines(hers(plan.debts), {}, "", width)]
        notes = notes + [NOT_FEWEST] * (not plan.fewest)
    if party:
        in_all = {currency: sum(due for _, its, due in balances if its == currency) for _, currency, _ in balances}
        notes = [overall(party, in_all), *notes]
    elif not balances:
        notes = ["Nobody owes anything." + when(debts and by_night, " These cancel each other out."), *notes]
    headers, rows = ["night", "date", "from", "to", "amount", "currency"], [*map(debt_row, debts)]
    players = [
        {"player": player, "currency": currency, "balance": decimal(due)}
        for player, currency, due in balances
        if isinstance(player, str)
    ]
    return Report(
        [*lines, "", *wrap("\n".join(notes), width)],
        {"transfers": rows, "balances": players},
        headers,
        [[row[each] for each in headers] for row in rows],
        ["night", "amount"],
    )


def _by_night(debts: Sequence[Debt], width: int) -> list[str]:
    rows = [
        [
            str(d.night or "-"),
            d.date,
            label(as_the_box(d.payer)),
            label(as_the_box(d.payee)),
            money(d.amount, d.currency),
        ]
        for d in debts
    ]
    lines = columns([["Night", "Date", "From", "To", "Unpaid"], *rows], right=(0, 4)) if rows else []
    if not fits(lines, width):
        told = (when(debt.night, f"Night {debt.night}: ") + sentence(debt, "owes") for debt in debts)
        lines = wrap("\n".join(told), width, "  ")
    if any(not debt.night for debt in debts):
        lines += [
            "",
            *wrap("A debt with no night is an IOU, was overpaid, or was passed on by one who is square.", width),
        ]
    return lines


def debt_row(debt: Debt) -> dict[str, object]:
    row = transfer(debt.payer, debt.payee, debt.amount)
    return row | {"currency": debt.currency, "night": debt.night, "date": debt.date}


def statement_result(
    player: Player, entries: Sequence[StatementEntry], book: Book, handles: Handles, notes: list[str], width: int | None
) -> Report:
    """A player's statement. With no `width` it is laid out for a chat, without columns."""
    told = [
        [e.date, e.what, money(e.amount, e.currency, signed=True), money(e.balance, e.currency, signed=True)]
        for e in entries
    ]
    if width:
        lines = fitted(["Date", "What", "Amount", "Balance"], told, width, ["Amount", "Balance"], prose=["What"])
    else:
        lines = [f"Poker · {player}", ""]
        lines += [f"{date} {what} {amount} → {balance}" for date, what, amount, balance in told]
    debts = [debt for debt in book.one_list().debts if player in (debt.payer, debt.payee)]
    lines = [
        *(lines if entries else []),
        "",
        *wrap(overall(player, book.balances_of(player)), width or UNBROKEN),
        *payment_lines(debts, handles, "Poker", width or UNBROKEN),
        "",
        *wrap("\n".join(notes), width or UNBROKEN),
    ]
    rows = [entry._asdict() | {"amount": decimal(entry.amount), "balance": decimal(entry.balance)} for entry in entries]
    cells = [list(row.values()) for row in rows]
    return Report(lines, {"entries": rows}, StatementEntry._fields, cells, ["amount", "balance"])


# What was paid


def payment_sentence(made: Payment) -> str:
    if not made.amount:
        return "the debts that went round in a circle are set off"
    its, verb = with_its_box(made), {"payment": "paid", "iou": "owes", "set-off": "set off with"}[made.kind]
    told, note = (
        sentence(Debt(its.payer, its.payee, its.amount, its.currency), verb),
        when(made.note, f" ({made.note})"),
    )
    return told + when(made.behalf, f" for {made.behalf}") + when(made.kind == "iou", " more") + note


def receipt_lines(receipt: Receipt, width: int) -> list[str]:
    lines = []
    for each in receipt.payments:
        kind = {"payment": "Payment", "iou": "IOU", "set-off": "Set-off"}[each.kind]
        heading = receipt.done or when(each.number, f"{kind} {each.number}")
        lines.append(when(heading, f"{heading}: ") + f"{payment_sentence(each)}.")
    lines += [overall(party, balances) for party, balances in receipt.balances.items()]
    return wrap("\n".join([*lines, *receipt.notes]), width, "  ")


def receipt_json(receipt: Receipt, before: Sequence[Debt], book: Book) -> dict[str, object]:
    """A receipt as JSON: the debts that its payments cleared (`booked`), that were set off, and that arose.

    `before` is the debts before the payments. `booked` adds up to the payments; a part of one that cleared no debt is
    listed without a night.
    """
    made = {each.number: each for each in receipt.payments}
    booked: list[Debt] = []
    set_off: list[Debt] = []
    left = {number: each.amount for number, each in made.items()}
    was = {(d.payer, d.payee, d.currency, d.night): d.amount for d in before}
    for currency, account in book.accounts():
        for each, handed, number in (credit for credit in account.credits if credit.payment in made):
            if amount := min(each.amount, was.get((each.payer, each.payee, currency, account.night), 0)):
                debt = Debt(each.payer, each.payee, amount, currency, account.night, account.date)
                (booked if handed else set_off).append(debt)
                left[number] -= amount * handed
    booked.sort(key=lambda debt: (debt.date, debt.night or 0))
    booked += [Debt(e.payer, e.payee, left[n], e.currency, e.night, e.date) for n, e in made.items() if left[n]]
    grown = ((d, d.amount - was.get((d.payer, d.payee, d.currency, d.night), 0)) for d in book.by_night())
    arisen = [replace(debt, amount=amount) for debt, amount in grown if amount > 0]
    currency = receipt.payments[0].currency
    due = {party_name(party): decimal(hers.get(currency, 0)) for party, hers in receipt.balances.items()}
    debts = {"booked": booked, "set_off": set_off, "arisen": arisen}
    return {name: [*map(debt_row, each)] for name, each in debts.items()} | {"numbers": [*made], "due": due}


def payments_result(payments: Sequence[Payment], width: int) -> Report:
    rows = [
        {"number": each.number, **transfer(each.payer, each.payee, each.amount), "date": each.date, "note": each.note}
        | {"currency": each.currency, "night": each.night, "kind": each.kind, "for": each.behalf}
        for each in payments
    ]
    cells = [
        [p.number, p.date, label(p.payer), label(p.payee), money(p.amount, p.currency), _note(p)] for p in payments
    ]
    lines = fitted(
        ["Number", "Date", "From", "To", "Amount", "Note"], cells, width, ["Number", "Amount"], prose=["Note"]
    )
    headers = ["number", "from", "to", "amount", "date", "note", "currency", "night", "kind", "for"]
    table = [[row[each] for each in headers] for row in rows]
    return Report(
        lines if rows else ["No payment is recorded."], {"payments": rows}, headers, table, ["number", "amount"]
    )


def _note(payment: Payment) -> str:
    notes = [when(payment.kind == "iou", "IOU"), when(payment.behalf, f"for {payment.behalf}"), payment.note]
    return ", ".join(filter(None, notes))


# What a correction changed


def changes_lines(changes: Changes, width: int) -> list[str]:
    lines = ["What changed:" if changes.rows else "Nobody's result or balance has changed."]
    for party, currency, result, change, balance in changes.rows:
        figures = {"result": result, "balance": change}
        moved = ", ".join(f"{what} {money(by, currency, signed=True)}" for what, by in figures.items() if by)
        lines.append(f"{subject(party)}: {moved}. {overall(party, {currency: balance})}")
    return ["", *wrap("\n".join(lines), width, "  ")]


def changes_json(changes: Changes) -> list[dict[str, object]]:
    return [
        {"player": party_name(row.party), "currency": row.currency}
        | {what: decimal(getattr(row, what)) for what in ("result", "change", "balance")}
        for row in changes.rows
    ]
