"""`referee nights`, and removing and restoring one."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from referee.cli.options import (
    db_option,
    json_option,
    open_ledger,
    outer,
    print_json,
    print_result,
    table_options,
    twice_options,
)
from referee.cli.terminal import say, width
from referee.display.history import nights_result
from referee.display.output import Output
from referee.ledger import history, payments
from referee.ledger import nights as stored_nights
from referee.ledger.file import Ledger
from referee.table.corrections import restore_night
from referee.table.duplicates import IfDuplicate
from referee.text import when


@click.group(invoke_without_command=True, subcommand_metavar="[COMMAND] [ARGS]...")
@click.option("--removed", is_flag=True, help="List the removed nights instead.")
@db_option
@table_options
def nights(removed: bool, db: Path | None, output: Output) -> None:
    """List the nights, or remove or restore one.

    \b
    Example:
      referee nights
      referee nights remove 4
    """
    if not click.get_current_context().invoked_subcommand:
        ledger = open_ledger(db)
        others = 0 if removed else len(history.nights(ledger, removed=True))
        print_result(nights_result(history.nights(ledger, removed=removed), width(), removed, others), output)


@nights.command()
@click.argument("night", type=int)
@db_option
@json_option
def remove(night: int, db: Path | None, as_json: bool) -> None:
    """Take a night out of every total.

    What was paid stays paid, so whoever was paid for this night now owes it back.

    \b
    Example:
      referee nights remove 4
    """
    with _changing(db, night) as ledger:
        stored_nights.remove(ledger, night)
    overpaid = when(payments.listing(ledger), " What one player paid another stays paid: see `referee owes`.")
    text = f"is removed from every total.{overpaid} `referee nights restore {night}` brings it back."
    _answer(ledger, night, text, as_json)


@nights.command()
@click.argument("night", type=int)
@twice_options
@db_option
@json_option
def restore(night: int, word: IfDuplicate, db: Path | None, as_json: bool) -> None:
    """Count a removed night again.

    \b
    Example:
      referee nights restore 4
    """
    with _changing(db, night) as ledger:
        replaced = restore_night(ledger, night, word)
    _answer(ledger, night, "counts again" + "".join(f", in place of night {each}" for each in replaced) + ".", as_json)


@contextmanager
def _changing(db: Path | None, night: int) -> Iterator[Ledger]:
    db = db or outer("db")
    history.pick_night(open_ledger(db), night)  # Asked first, so that a refusal makes no file.
    ledger = open_ledger(db, write=True)
    with ledger.writing():
        yield ledger


def _answer(ledger: Ledger, night: int, text: str, as_json: bool) -> None:
    row = history.about(ledger, night)
    if as_json or outer("as_json"):
        print_json({"night": night, "date": row["date"], "removed": bool(row["removed"])})
    else:
        say(f"Night {night}, of {row['date']}, {text}")
