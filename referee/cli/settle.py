"""`referee settle`: of amounts that are given, of one night, or of all nights together."""

from pathlib import Path

import click

from referee.cli.options import db_option, night_option, open_ledger, print_result, table_options
from referee.cli.terminal import complain, width
from referee.display import owing
from referee.display.output import Output
from referee.display.owing import sheet_result
from referee.ledger.players import handles
from referee.table.settling_up import sheet_of_all, sheet_of_amounts, sheet_of_night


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
