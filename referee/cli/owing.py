"""The commands that say what is owed, why, and who pays whom."""

from datetime import datetime
from pathlib import Path

import click

from referee.books import statement as explained
from referee.cli.options import (
    DATE,
    check_text,
    db_option,
    night_option,
    open_ledger,
    print_result,
    table_options,
    text_option,
)
from referee.cli.terminal import complain, width
from referee.display import owing
from referee.display.accounts import owes_result, statement_result
from referee.display.output import Output
from referee.display.owing import sheet_result
from referee.language.names import read_name
from referee.ledger.book import last_closings, load_book
from referee.ledger.history import open_nights, titles
from referee.ledger.players import find, handles, party
from referee.table.settle import sheet_of_all, sheet_of_amounts, sheet_of_night


@click.command()
@click.argument("amounts", nargs=-1, metavar="[NAME=AMOUNT]...")
@click.option("--via", metavar="NAME", help="Everything goes through this one person.")
@click.option("--all", "all_nights", is_flag=True, help="Net every unpaid night together.")
@text_option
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
    check_text(text, output)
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
@click.option("--by-night", is_flag=True, help="The unpaid lines of each night, as --json and --csv give them.")
@db_option
@table_options
def owes(name: str | None, by_night: bool, db: Path | None, output: Output) -> None:
    """Each player's balance, and who pays whom.

    With a NAME, only that player's.

    \b
    Example:
      referee owes
      referee owes Bob --by-night
    """
    ledger = open_ledger(db)
    with ledger.reading():
        player = None if name is None else party(ledger, name)
        report = owes_result(load_book(ledger), player, open_nights(ledger), width(), by_night=by_night)
    print_result(report, output)


@click.command()
@click.argument("name")
@click.option("--since", "day", type=DATE, metavar="DATE", help="From this day on, after the balance until then.")
@click.option("--text", is_flag=True, help="To paste into a chat.")
@db_option
@table_options
def statement(name: str, day: datetime | None, text: bool, db: Path | None, output: Output) -> None:
    """Why a player owes what she does.

    Each of her nights, expenses, payments and IOUs by date, with the running balance.

    \b
    Example:
      referee statement Bob --text
    """
    check_text(text, output)
    ledger = open_ledger(db)
    with ledger.reading():
        player, book = find(ledger, read_name(name)), load_book(ledger)
        entries = explained.statement(player, book, last_closings(ledger), titles(ledger))
        entries = explained.since(entries, day.date().isoformat()) if day else entries
        notes = [] if text else open_nights(ledger)
        report = statement_result(player, entries, book, handles(ledger), notes, None if text else width())
    print_result(report, output)
