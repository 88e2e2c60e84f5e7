"""The options that many commands share, and the one way that each kind of result is printed."""

import functools
import sys
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from referee.cli.terminal import show
from referee.display.output import Output, Report
from referee.errors import Unreadable
from referee.formats.own_games import ledger_path

if TYPE_CHECKING:
    from referee.ledger.file import Ledger

F = TypeVar("F", bound=Callable[..., Any])
Words = tuple[str, ...]

DATE = click.DateTime(["%Y-%m-%d"])

db_option = click.option(
    "--db",
    type=click.Path(path_type=Path, readable=False),
    metavar="PATH",
    help="The ledger. Otherwise $REFEREE_DB, or the one in your data folder.",
)
night_option = click.option(
    "--night", type=int, metavar="N", help="A number from `referee nights`. Otherwise the latest."
)
since_option = click.option("--since", type=DATE, metavar="DATE", help="The first day to count, like 2026-01-31.")
until_option = click.option("--until", type=DATE, metavar="DATE", help="The last day to count.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
text_option = click.option("--text", is_flag=True, help="Print text to paste into a group chat.")
board_option = click.option(
    "--board", "boards", multiple=True, metavar="CARDS", help="Repeat it for a second board or run."
)
middle_option = click.option("--middle", default="", metavar="AMOUNT", help="Dead money, all in the main pot.")
with_option = click.option(
    "--with", "extras", multiple=True, metavar="RULE", help="A variation or house rule. Repeat it."
)


def open_ledger(db: Path | None, *, write: bool = False) -> "Ledger":
    """Open the ledger until the command ends. A missing file is created only with `write`."""
    from referee.ledger.file import Ledger  # The calculators need none of the ledger's code.

    return click.get_current_context().with_resource(Ledger(ledger_path(db), read_only=not write))


def group_option(option: str) -> Any:
    """The value of an option that was given before the subcommand, as in `referee nights --db x remove 4`."""
    group = click.get_current_context().parent
    return group.params[option] if group else None


def has_subcommand(output: Output) -> bool:
    """Whether the group was given a subcommand. Those print no table, so `--csv` and `--format` are then refused."""
    name = click.get_current_context().invoked_subcommand
    if name and not (output.for_people or output.as_json):
        raise click.UsageError(f"--csv and --format do not go with `{name}`.")
    return bool(name)


def days(since: datetime | None, until: datetime | None) -> tuple[str, str]:
    """The first and the last day to count, as ISO dates."""
    first, last = (since or datetime.min).date(), (until or datetime.max).date()
    if first > last:
        raise click.UsageError("--since is after --until.")
    return first.isoformat(), last.isoformat()


def check_text(text: bool, output: Output) -> None:
    if text and not output.for_people:
        raise click.UsageError("--text does not go with --json, --csv or --format.")


def duplicate_options(command: F) -> F:
    """Adds --replace and --another, and passes the one that was given to the command as `if_duplicate`."""

    @click.option("--replace", is_flag=True, help="If a stored night looks like this one, replace it.")
    @click.option("--another", is_flag=True, help="If a stored night looks like this one, keep both.")
    @functools.wraps(command)
    def with_choice(replace: bool, another: bool, **others: Any) -> Any:
        if replace and another:
            raise click.UsageError("Choose one of --replace and --another.")
        return command(if_duplicate="replace" if replace else "another" if another else "", **others)

    return with_choice  # type: ignore[return-value]


def print_json(result: object) -> None:
    print_result(Report([], result), Output(as_json=True))


def print_result(report: Report, output: Output) -> None:
    if output.for_people or (output.table_format and sys.stdout.isatty()):
        show(output.text(report))
    else:  # For another program, which expects UTF-8 whatever the console's code page is.
        sys.stdout.buffer.write(f"{output.text(report)}\n".encode(errors="replace"))
        sys.stdout.buffer.flush()


def table_options(command: F) -> F:
    """Adds --json, --csv and --format, and passes them to the command as `output`."""

    @json_option
    @click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
    @click.option("--format", "table_format", metavar="NAME", help="One of tabulate's formats, such as github.")
    @functools.wraps(command)
    def with_output(as_json: bool, as_csv: bool, table_format: str | None, **others: Any) -> Any:
        output = Output(as_json, as_csv, table_format)
        try:
            output.check()
        except Unreadable as error:
            raise click.UsageError(str(error)) from None
        return command(output=output, **others)

    return with_output  # type: ignore[return-value]


def _text_encoding(context: click.Context, option: click.Parameter, name: str | None) -> str | None:
    try:
        return name if name is None or "a".encode(name) else None
    except (LookupError, ValueError):
        raise click.BadParameter("That is not an encoding, like cp1250 or utf-8.") from None


encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=_text_encoding,
    help="The file's encoding, like cp1250, if the guess is wrong.",
)
