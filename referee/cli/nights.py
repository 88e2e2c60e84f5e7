"""`referee nights`, and removing and restoring one."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from referee.books.statement import changes
from referee.cli.options import (
    db_option,
    duplicate_options,
    group_option,
    has_subcommand,
    json_option,
    open_ledger,
    print_json,
    print_result,
    table_options,
)
from referee.cli.terminal import say, width
from referee.display.accounts import changes_json, changes_lines
from referee.display.history import nights_result
from referee.display.output import Output
from referee.ledger import history
from referee.ledger import nights as stored_nights
from referee.ledger.book import snapshot
from referee.ledger.file import Ledger
from referee.table.corrections import restore_night
from referee.table.duplicates import IfDuplicate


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
    if not has_subcommand(output):
        ledger = open_ledger(db)
        others = 0 if removed else len(history.nights(ledger, removed=True))
        print_result(nights_result(history.nights(ledger, removed=removed), width(), removed, others), output)
    elif removed:
        raise click.UsageError("--removed only lists the removed nights, and takes no command.")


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
    with _changing(db, night, as_json) as (ledger, said):
        stored_nights.remove(ledger, night)
        said.append(f"is removed from every total. `referee nights restore {night}` brings it back.")


@nights.command()
@click.argument("night", type=int)
@duplicate_options
@db_option
@json_option
def restore(night: int, if_duplicate: IfDuplicate, db: Path | None, as_json: bool) -> None:
    """Count a removed night again.

    \b
    Example:
      referee nights restore 4
    """
    with _changing(db, night, as_json) as (ledger, said):
        replaced = restore_night(ledger, night, if_duplicate)
        said.append("counts again" + "".join(f", in place of night {each}" for each in replaced) + ".")


@contextmanager
def _changing(db: Path | None, night: int, as_json: bool) -> Iterator[tuple[Ledger, list[str]]]:
    """Yield the ledger to change, and a list for the words of the answer. Then print those, and what changed."""
    db, said = db or group_option("db"), list[str]()
    history.pick_night(open_ledger(db), night)  # Asked first, so that a refusal makes no file.
    ledger = open_ledger(db, write=True)
    with ledger.writing():
        before = snapshot(ledger)
        yield ledger, said
        changed, row = changes(before, snapshot(ledger)), history.about(ledger, night)
    if as_json or group_option("as_json"):
        print_json(
            {"night": night, "date": row["date"], "removed": bool(row["removed"]), "changes": changes_json(changed)}
        )
    else:
        say("\n".join([f"Night {night}, of {row['date']}, {' '.join(said)}", *changes_lines(changed, width())]))
