"""`referee paid`."""

from datetime import datetime
from pathlib import Path

import click

from referee.cli.options import DATE, db_option, json_option, open_ledger, print_json
from referee.cli.terminal import say
from referee.display.owing import receipt_json, receipt_lines
from referee.errors import Illegal, Unreadable
from referee.language.lines import LONGEST_TITLE, clean
from referee.ledger.history import has_nights, pick_night
from referee.ledger.players import party
from referee.money.amounts import read_amount
from referee.money.currencies import sign_in
from referee.night.debts import Owed
from referee.table import paying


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
            from referee.table.mending import mend_set_offs

            mend_set_offs(ledger)
            receipt = paying.set_off(ledger, today)
        elif hundredths := read_amount(amount):
            night = night if night is None else pick_night(ledger, night)
            parties = party(ledger, payer), party(ledger, payee)
            payment = Owed(*parties, hundredths, currency or sign_in(amount), night, today)
            receipt = paying.pay(ledger, payment, " ".join(clean(note, LONGEST_TITLE).split()))
        else:
            raise Unreadable("The amount must be more than zero.")
    if as_json:
        print_json(receipt_json(receipt))
    else:
        say("\n".join(receipt_lines(receipt)), indent="  ")
