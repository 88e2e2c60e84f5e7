"""The commands that read one night: its balances and its hands."""

from pathlib import Path

import click

from referee.cli.options import db_option, json_option, night_option, open_ledger, print_result, table_options
from referee.cli.terminal import width
from referee.display.books import balances_result
from referee.display.history import hand_result, hands_result
from referee.display.output import Output
from referee.ledger.hands import list_hands, read_hand
from referee.ledger.history import pick_night
from referee.ledger.journal import Journal
from referee.ledger.loader import night_standing


@click.command()
@night_option
@db_option
@table_options
def balances(night: int | None, db: Path | None, output: Output) -> None:
    """A night's buy-ins, cash-outs, results and payments.

    \b
    Example:
      referee balances --night 3
    """
    ledger = open_ledger(db)
    print_result(balances_result(night_standing(ledger, pick_night(ledger, night)), width()), output)


@click.command()
@night_option
@db_option
@table_options
def hands(night: int | None, db: Path | None, output: Output) -> None:
    """List a night's hands.

    \b
    Example:
      referee hands --night 3
    """
    ledger = open_ledger(db)
    print_result(hands_result(list_hands(Journal(ledger, pick_night(ledger, night))), width()), output)


@click.command()
@click.argument("number", type=int)
@night_option
@db_option
@json_option
def hand(number: int, night: int | None, db: Path | None, as_json: bool) -> None:
    """One hand in full, with its ruling.

    \b
    Example:
      referee hand 12
    """
    ledger = open_ledger(db)
    stored = read_hand(Journal(ledger, pick_night(ledger, night)), number)
    print_result(hand_result(stored.record, stored.void, width()), Output(as_json))
