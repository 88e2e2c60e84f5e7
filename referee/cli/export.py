"""`referee export`."""

from functools import partial
from pathlib import Path

import click

from referee.cli.options import db_option, json_option, night_option, open_ledger, print_json
from referee.cli.saving import STANDARD_OUTPUT, output_option, save
from referee.cli.terminal import complain, width, with_progress
from referee.formats.own_games import own_games
from referee.ledger import history


@click.command()
@click.argument("kind", type=click.Choice(["night", "csv", "phh", "results"]))
@output_option("Where to write it. Otherwise standard output.")
@night_option
@db_option
@json_option
def export(kind: str, file: Path | None, night: int | None, db: Path | None, as_json: bool) -> None:
    """A night as a night file, CSV or PHH; or every night's results.

    `night` is a file that `referee play` runs to the same result. `csv` is every posting. `phh` is the hands that
    the format can express; standard error says which it cannot, and why. `results` is a spreadsheet that `referee
    import` reads back.

    \b
    Example:
      referee export night -o friday.txt
      referee export phh --night 3 -o friday.phhs
    """
    from referee.formats import exporting

    ledger, file = open_ledger(db), file or STANDARD_OUTPUT
    with ledger.reading():
        if kind == "results":
            night = night if night is None else history.pick_night(ledger, night)
            text, warnings = exporting.as_results(ledger, night)
        elif (night := history.pick_night(ledger, night)) and kind == "night":
            text, warnings = exporting.as_night_file(ledger, night, own_games(db))
        elif kind == "csv":
            text, warnings = exporting.as_csv(ledger, night)
        else:
            single = file.suffix.lower() == ".phh"
            text, warnings = exporting.as_phh(ledger, night, single, width(), partial(with_progress, label="Exporting"))
    for warning in warnings:
        complain(warning)
    if as_json and file == STANDARD_OUTPUT:
        print_json({"night": night, "text": text})
    else:
        save(night, text, file, db, as_json)
