"""The commands about payments: who pays whom, what is owed, and what was paid."""

from datetime import datetime
from pathlib import Path

import click
from msgspec.structs import replace

from referee.cli.options import (
    DATE,
    db_option,
    json_option,
    night_option,
    open_ledger,
    print_json,
    print_result,
    table_options,
)
from referee.cli.terminal import complain, say, width
from referee.display import owing
from referee.display.layout import wrap
from referee.display.output import Output
from referee.display.owing import (
    made_sentence,
    overall,
    owes_result,
    payments_result,
    receipt_json,
    receipt_lines,
    sheet_result,
)
from referee.errors import Illegal, Unreadable
from referee.language.lines import LONGEST_TITLE, clean
from referee.ledger import payments as records
from referee.ledger.debts import unpaid
from referee.ledger.history import has_nights, left_out, pick_night
from referee.ledger.players import handles, party
from referee.money.amounts import read_amount
from referee.money.currencies import sign_in
from referee.night.debts import Owed
from referee.table.corrections import mend_set_offs, remove_payment
from referee.table.payments import NewPayments
from referee.table.settle import sheet_of_all, sheet_of_amounts, sheet_of_night


@click.command()
@click.argument("amounts", nargs=-1, metavar="[NAME=AMOUNT]...")
@click.option("--via", metavar="NAME", help="Everything goes through this one person.")
@click.option("--all", "all_nights", is_flag=True, help="Net every unpaid night together.")
@click.option("--text", is_flag=True, help="To paste into a group chat.")
@night_option
@db_option
@table_options
def settle(
    amounts: tuple[str, ...],
    via: str | None,
    all_nights: bool,
    text: bool,
    night: int | None,
    db: Path | None,
    output: Output,
) -> None:
    """Who pays whom, in the fewest payments.

    Given each player's win or loss, it needs no ledger. Otherwise it shows what is unpaid of a night.

    \b
    Example:
      referee settle Ann=60 Bob=50 Cy=-50 Dee=-30 Eve=-30
      referee settle --all --text
    """
    if bool(amounts) + all_nights + (night is not None) > 1:
        raise click.UsageError("Choose one of NAME=AMOUNT, --night and --all.")
    if text and not output.for_people:
        raise click.UsageError("--text does not go with --json, --csv or --format.")
    if amounts:
        sheet = sheet_of_amounts(amounts, via)
    else:
        ledger = open_ledger(db)
        with ledger.reading():
            sheet = sheet_of_all(ledger, via) if all_nights else sheet_of_night(ledger, night, via)
            sheet.handles = handles(ledger)
    if sheet.plan and not sheet.plan.fewest:
        sheet.notes.append(owing.NOT_FEWEST)
    print_result(sheet_result(sheet, width(), for_chat=text), output)
    if sheet.notes and not (output.for_people or output.as_json):
        complain("\n".join(sheet.notes))


@click.command()
@click.argument("name", required=False)
@db_option
@table_options
def owes(name: str | None, db: Path | None, output: Output) -> None:
    """What is unpaid over all nights.

    With a NAME, only what that player owes and is owed.

    \b
    Example:
      referee owes Bob
    """
    ledger = open_ledger(db)
    with ledger.reading():
        player = None if name is None else party(ledger, name)
        debts = [debt for debt in unpaid(ledger) if player in (None, debt.payer, debt.payee)]
        report = owes_result(debts, player, left_out(ledger), width())
    print_result(report, output)


@click.command()
@click.argument("payer", required=False)
@click.argument("payee", required=False)
@click.argument("amount", required=False)
@click.option("--date", "day", type=DATE, metavar="DATE", help="When it was made, like 2026-01-31. Otherwise today.")
@click.option("--note", default="", metavar="TEXT", help="Anything that is worth remembering about it.")
@click.option("--night", type=int, metavar="N", help="It is for this night, whatever older debts there are.")
@click.option("--currency", default="", metavar="SIGN", help="If they have debts in more than one.")
@click.option("--set-off", is_flag=True, help="No money moved: cancel the debts that go round in a circle.")
@db_option
@json_option
def paid(
    payer: str | None,
    payee: str | None,
    amount: str | None,
    day: datetime | None,
    note: str,
    night: int | None,
    currency: str,
    set_off: bool,
    db: Path | None,
    as_json: bool,
) -> None:
    """Record a payment.

    It is taken whenever it is made: late, in part or rounded up. It clears the oldest debts first. Either of the
    two may be `box`.

    \b
    Example:
      referee paid Bob Ann 20
    """
    too_much = set_off and (payer is not None or night is not None or day or note or currency)
    too_little = not set_off and amount is None
    if too_much or too_little:
        raise click.UsageError("Give who paid, whom and how much, like `referee paid Bob Ann 20`; or only --set-off.")
    if not has_nights(open_ledger(db)):  # Asked first, so that a refusal makes no file.
        raise Illegal("The ledger has no night yet, so nothing is owed. --db chooses another ledger.")
    ledger, today = open_ledger(db, write=True), (day or datetime.now()).date().isoformat()
    with ledger.writing():
        if payer is None or payee is None or amount is None:
            mend_set_offs(ledger)
            receipt = (new := NewPayments(ledger)).set_off(today)
        elif hundredths := read_amount(amount):
            night = night if night is None else pick_night(ledger, night)
            payment = Owed(
                party(ledger, payer), party(ledger, payee), hundredths, currency or sign_in(amount), night, today
            )
            receipt = (new := NewPayments(ledger)).pay(payment, " ".join(clean(note, LONGEST_TITLE).split()))
        else:
            raise Unreadable("The amount must be more than zero.")
        new.write()
    if as_json:
        print_json(receipt_json(receipt))
    else:
        say("\n".join(receipt_lines(receipt)), indent="  ")


@click.command()
@click.argument("words", nargs=-1, metavar="[NAME | remove NUMBER]")
@db_option
@table_options
def payments(words: tuple[str, ...], db: Path | None, output: Output) -> None:
    """List the payments that were made, or take one back.

    With a NAME, only those that she made or got.

    \b
    Example:
      referee payments Bob
      referee payments remove 7
    """
    match words:
        case ("remove", number) if number.isdecimal() and len(number) < 20:
            _remove(int(number), db, output)
        case () | (_,) if words != ("remove",):
            ledger = open_ledger(db)
            with ledger.reading():
                player = party(ledger, words[0]) if words else None
                made = [each for each in records.listing(ledger) if player in (None, each.payer, each.payee)]
            print_result(payments_result(made, width()), output)
        case _:
            raise click.UsageError("Give one name, or `remove` and a number from `referee payments`.")


def _remove(number: int, db: Path | None, output: Output) -> None:
    records.find(open_ledger(db), number)  # Asked first, so that a refusal makes no file.
    ledger = open_ledger(db, write=True)
    with ledger.writing():
        made = remove_payment(ledger, number)
    report, owed = payments_result([made], width()), unpaid(ledger)
    lines = [
        f"Payment {number} is taken back: {made_sentence(made)}.",
        overall(owed, made.payer),
        overall(owed, made.payee),
    ]
    print_result(replace(report, lines=wrap("\n".join(lines), width(), "  ")), output)
