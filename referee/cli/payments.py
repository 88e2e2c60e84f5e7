"""`referee payments`, and taking one back."""

from pathlib import Path

import click
from msgspec.structs import replace

from referee.cli.options import db_option, open_ledger, print_result, table_options
from referee.cli.terminal import width
from referee.display.layout import wrap
from referee.display.output import Output
from referee.display.owing import made_sentence, overall, payments_result
from referee.ledger import payments as records
from referee.ledger.debts import unpaid
from referee.ledger.players import party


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
    from referee.table.mending import remove_payment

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
