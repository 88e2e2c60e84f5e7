"""`referee import`."""

from pathlib import Path
from typing import Any

import click

from referee.cli.options import (
    DATE,
    Words,
    db_option,
    duplicate_options,
    encoding_option,
    json_option,
    open_ledger,
    print_json,
)
from referee.cli.terminal import complain, say, width, with_progress
from referee.errors import Illegal
from referee.formats import importer
from referee.formats.spreadsheets.column_meanings import read_meanings
from referee.formats.spreadsheets.options import Options
from referee.hand.rules import read_rule
from referee.language.lines import clean
from referee.ledger.history import has_nights
from referee.table.duplicates import IfDuplicate


@click.command("import")
@click.argument("paths", nargs=-1, metavar="FILE...", type=click.Path(allow_dash=True, readable=False))
@click.option("--check", is_flag=True, help="Show what would be stored, and store nothing.")
@click.option("--undo", is_flag=True, help="Remove all that the last import stored.")
@click.option("--force", is_flag=True, help="With --undo: even if one of its nights has been corrected or paid.")
@duplicate_options
@click.option("--difference", type=click.Choice(["keep", "share"]), help="For nights that do not add up to zero.")
@click.option(
    "--columns",
    multiple=True,
    metavar="MEANING=HEADER,…",
    help="date, player, in, out, net, title, currency, paid or skip.",
)
@click.option("--unit", type=click.Choice(["cents", "whole"]), help="What the amounts are. Poker Now needs it.")
@click.option("--amounts", type=click.Choice(["nightly", "running"]), help="Each night's results, or totals so far.")
@click.option("--date", type=DATE, metavar="YYYY-MM-DD", help="For a sheet that has none.")
@click.option("--dates", type=click.Choice(["dmy", "mdy"]), help="Which comes first in 01/02/2024.")
@click.option("--year", type=click.IntRange(1900, 2199), metavar="YEAR", help="Of the first date, if they have none.")
@click.option("--decimal", type=click.Choice(["point", "comma"]), help="The decimal mark, if 1.500 is in doubt.")
@click.option("--currency", metavar="SIGN", help="The currency, like € or CHF.")
@click.option("--unpaid", is_flag=True, help="The nights' debts are still owed.")
@click.option("--skip-refused", is_flag=True, help="Store the PHH hands that can be replayed, and name the others.")
@encoding_option
@db_option
@json_option
def import_(
    paths: Words,
    check: bool,
    undo: bool,
    force: bool,
    if_duplicate: IfDuplicate,
    skip_refused: bool,
    db: Path | None,
    as_json: bool,
    **given: Any,
) -> None:
    """Bring in spreadsheets, Poker Now ledgers and PHH hands.

    A FILE is a spreadsheet of past nights (CSV or xlsx), a Poker Now ledger, a PHH hand history (.phh or .phhs),
    or a folder of hand histories. Each file is stored whole or not at all, and no game is stored twice.

    \b
    Example:
      referee import nights.xlsx --check
      referee import nights.csv --columns "player=Who,net=P&L" --difference keep
      referee import ledger_pgl4x.csv --unit cents
    """
    if undo == bool(paths) or (undo and (check or if_duplicate or skip_refused or any(given.values()))):
        raise click.UsageError("Give the files to import; or only --undo.")
    if force and not undo:
        raise click.UsageError("--force goes only with --undo.")
    if undo:
        if not has_nights(open_ledger(db)):  # Asked first, so that a refusal makes no file.
            raise Illegal("There is no import to undo.")
        text, result = importer.undo(open_ledger(db, write=True), width(), force=force)
        print_json(result) if as_json else say(text)
        return
    currency = given["currency"] and read_rule("currency", clean(given["currency"]))
    given.update(
        columns=read_meanings(given["columns"]), currency=currency, date=given["date"] and given["date"].date()
    )
    options = Options(**given)
    choices = importer.Choices(options, check, if_duplicate, skip_refused, as_json, width())
    reporter = importer.Reporter(say, complain, print_json, with_progress)
    if not importer.Importer(open_ledger(db, write=not check), choices, reporter).run(paths):
        click.get_current_context().exit(1)
