"""The commands that record payments and IOUs, and take them back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from referee.books.records import Payment
from referee.books.statement import Receipt
from referee.cli.options import DATE, db_option, json_option, open_ledger, print_json, print_result, table_options
from referee.cli.terminal import say, width
from referee.display.accounts import payments_result, receipt_json, receipt_lines
from referee.display.output import Output
from referee.display.owing import UNBROKEN
from referee.errors import Illegal, Unreadable
from referee.hand.rules import read_rule
from referee.language.lines import LONGEST_TITLE, clean
from referee.language.names import key, read_name
from referee.ledger import payments as records
from referee.ledger import players
from referee.ledger.book import load_book
from referee.ledger.history import has_nights, pick_night
from referee.ledger.players import party
from referee.money.amounts import read_amount
from referee.money.bank import BOX
from referee.money.currencies import code_of, sign_in
from referee.table.payments import NewPayments, parties_of


def _record_options(command: Callable[..., None]) -> Callable[..., None]:
    options = (
        click.option("--date", "day", type=DATE, metavar="DATE", help="When, like 2026-01-31. Otherwise today."),
        click.option("--note", default="", metavar="TEXT", help="Anything that is worth remembering about it."),
        click.option("--currency", default="", metavar="SIGN", help="If they have debts in more than one."),
        db_option,
        json_option,
    )
    for option in reversed(options):
        command = option(command)
    return command


@click.command()
@click.argument("payer", required=False)
@click.argument("payee", required=False)
@click.argument("amount", required=False)
@click.option("--for", "behalf", metavar="NAME", help="It pays her debt, and she then owes the payer.")
@click.option("--all", "whole_list", is_flag=True, help="Record every payment of the list.")
@click.option("--night", type=int, metavar="N", help="It is for this night, whatever older debts there are.")
@click.option("--another", is_flag=True, help="It is a second payment like one of that day.")
@_record_options
def paid(
    payer: str | None,
    payee: str | None,
    amount: str | None,
    behalf: str | None,
    whole_list: bool,
    night: int | None,
    another: bool,
    **options: Any,
) -> None:
    """Record a payment.

    It is taken whenever it is made: late, in part or rounded up. With no amount, it is for what the list of `owes`
    says, or that of --night. Either of the two may be `box`.

    \b
    Example:
      referee paid Bob Ann 20
      referee paid Bob Eve 20 --for Dee
      referee paid --all --night 4
    """
    if (payer is not None or behalf is not None or another) if whole_list else payee is None:
        raise click.UsageError("Give who paid, whom and how much, like `referee paid Bob Ann 20`; or else --all.")
    with _recording(amount, **options) as (new, payment):
        ledger = new.ledger
        payment = replace(payment, night=night if night is None else pick_night(ledger, night))
        if payer is None or payee is None:
            new.pay_the_list(payment)
        else:
            debtor = None if behalf is None else players.find(ledger, read_name(behalf))
            payment = replace(payment, payer=party(ledger, payer), payee=party(ledger, payee), behalf=debtor)
            new.pay(payment, "" if another else "add --another")


@click.command()
@click.argument("debtor")
@click.argument("creditor")
@click.argument("amount")
@_record_options
def iou(debtor: str, creditor: str, amount: str, **options: Any) -> None:
    """Record a debt for which no cash moved.

    DEBTOR owes CREDITOR that much more: an opening balance, a loan, or a bet on the football. Until the ledger has
    a night, the names may be new.

    \b
    Example:
      referee iou Bob Ann 20 --note "last season"
    """
    names = [read_name(word) for word in (debtor, creditor) if word.lower() != "box"]
    if len({*map(key, names)}) < 2:
        raise Illegal("An IOU is between two players.")
    with _recording(amount, **options, may_be_first=True) as (new, payment):
        for name in () if has_nights(new.ledger) else names:
            players.add(new.ledger, name)
        new.pay(replace(payment, kind="iou", payer=party(new.ledger, debtor), payee=party(new.ledger, creditor)))


@click.command()
@click.argument("name")
@_record_options
def forgive(name: str, **options: Any) -> None:
    """Let a player's debt go.

    Those whom she owes record an IOU the other way. No result changes.

    \b
    Example:
      referee forgive Gus
    """
    with _recording(None, **options) as (new, payment):
        player = players.find(new.ledger, read_name(name))
        new.forgive(replace(payment, kind="iou", payee=player, note=payment.note or "forgiven"))


@contextmanager
def _recording(
    amount: str | None,
    day: datetime | None,
    note: str,
    currency: str,
    db: Path | None,
    as_json: bool,
    *,
    may_be_first: bool = False,
) -> Iterator[tuple[NewPayments, Payment]]:
    """Yield a batch to add payments to, and a template payment made from the options.

    Then store and print the batch.
    """
    hundredths, sign = (0, "") if amount is None else (read_amount(amount), sign_in(amount))
    if amount is not None and not hundredths:
        raise Unreadable("The amount must be more than zero.")
    currency = currency and read_rule("currency", clean(currency))
    if sign and currency and code_of(sign) != code_of(currency) and sign not in ("$", *currency):
        raise Unreadable(f"The amount is in {sign}, and --currency says {currency}.")
    date, note = (day or datetime.now()).date().isoformat(), " ".join(clean(note, LONGEST_TITLE).split())
    if not may_be_first and not players.by_key(open_ledger(db)):  # Asked first, so that a refusal makes no file.
        raise Illegal("The ledger has no night yet, so nothing is owed. --db chooses another ledger.")
    ledger = open_ledger(db, write=True)
    with ledger.writing():
        new = NewPayments(ledger)
        before = new.book.by_night() if as_json else []
        yield new, Payment(BOX, BOX, hundredths, currency or sign, date, note=note)
        new.write()
        receipt = new.receipt()
    if as_json:
        print_json(receipt_json(receipt, before, new.book))
    else:
        say("\n".join(receipt_lines(receipt, UNBROKEN)), indent="  ")


@click.command()
@click.argument("words", nargs=-1, metavar="[NAME | remove NUMBER]")
@db_option
@table_options
def payments(words: tuple[str, ...], db: Path | None, output: Output) -> None:
    """List the payments and IOUs, or take one back.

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
                made = [
                    each
                    for each in records.listing(ledger)
                    if player in (None, each.payer, each.payee, each.behalf or each.payer)
                ]
            print_result(payments_result(made, width()), output)
        case _:
            raise click.UsageError("Give one name, or `remove` and a number from `referee payments`.")


def _remove(number: int, db: Path | None, output: Output) -> None:
    from referee.table.corrections import remove_payment  # It needs a whole table, which `paid` starts sooner without.

    records.find(open_ledger(db), number)  # Asked first, so that a refusal makes no file.
    ledger = open_ledger(db, write=True)
    with ledger.writing():
        made = remove_payment(ledger, number)
    book, what = load_book(ledger), "IOU" if made.kind == "iou" else "Payment"
    receipt = Receipt(
        [made], {each: book.balances_of(each) for each in parties_of(made)}, f"{what} {number} is taken back"
    )
    print_result(replace(payments_result([made], width()), lines=receipt_lines(receipt, width())), output)
