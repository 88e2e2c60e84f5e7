"""`referee play`."""

from itertools import tee
from pathlib import Path

import click

from referee.cli import terminal
from referee.cli.options import db_option, duplicate_options, encoding_option, json_option, open_ledger, print_json
from referee.display.books import balances, standing_json
from referee.formats.files import read_text
from referee.formats.night_file import numbered_lines, play_lines
from referee.formats.own_games import own_games
from referee.formats.played_night import store
from referee.ledger.file import Ledger
from referee.ledger.journal import Journal
from referee.night.standing import standing
from referee.table.answer import Answer
from referee.table.duplicates import IfDuplicate
from referee.table.secrets import masked_if_private
from referee.table.table import Table


@click.command()
@click.argument("file", type=click.Path(allow_dash=True, readable=False))
@db_option
@click.option("--save", is_flag=True, help="Store the night in the usual ledger.")
@duplicate_options
@click.option("--echo", is_flag=True, help="Print each line with its whole answer, as at the table.")
@encoding_option
@json_option
def play(
    file: str, db: Path | None, save: bool, if_duplicate: IfDuplicate, echo: bool, encoding: str | None, as_json: bool
) -> None:
    """Run a night file: its rulings, then balances and payments.

    FILE holds the lines that a dealer would type; `-` is standard input. It stops at the first refusal.
    Nothing is stored without --db or --save, nor after a refusal.

    \b
    Example:
      referee play sample_sessions/friday.txt
    """
    if if_duplicate and not (db or save):
        raise click.UsageError(f"--{if_duplicate} does nothing without --db or --save.")
    text = read_text(file, encoding, terminal.complain)
    memory = click.get_current_context().with_resource(Ledger())
    games = own_games(db)
    table = Table(memory, games.draft(), Journal(memory))

    def answered(line: str, answer: Answer) -> None:
        if echo and line.strip() and not as_json:
            terminal.show(f"> {masked_if_private(line, table.night)}")
        if not as_json and (told := answer.laid_out(terminal.width(), brief=not echo)):
            terminal.show(told + "\n")

    lines, again = tee(numbered_lines(text, comments=echo))
    play_lines(table, "stdin" if file == "-" else file, lines, answered)
    stored = ""
    if (db or save) and table.journal.counted_lines(1):
        stored = store(table, open_ledger(db, write=True), again, if_duplicate)
        for name, description in table.shelf.unwritten.items():
            games.add(name, description)
    if as_json:
        print_json(standing_json(standing(table.night)))
    elif not (echo and table.night.state.status == "closed"):  # Then `close` has printed them.
        terminal.show("\n".join(balances(standing(table.night), terminal.width())))
    if stored and as_json:
        terminal.complain(stored)  # Standard output holds only the JSON.
    elif stored:
        terminal.show(stored)
