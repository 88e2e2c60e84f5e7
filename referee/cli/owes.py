"""`referee owes`."""

from pathlib import Path

import click

from referee.cli.options import db_option, open_ledger, print_result, table_options
from referee.cli.terminal import width
from referee.display.output import Output
from referee.display.owing import owes_result
from referee.ledger.debts import unpaid
from referee.ledger.history import left_out
from referee.ledger.players import party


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
        print_result(owes_result(debts, player, left_out(ledger), width()), output)
