"""`referee export` and `referee report`, and the `-o FILE` that they share."""

import os
import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

import click

from referee.cli.options import (
    F,
    days,
    db_option,
    json_option,
    night_option,
    open_ledger,
    print_json,
    since_option,
    until_option,
)
from referee.cli.terminal import complain, show, width, with_progress
from referee.errors import Illegal
from referee.formats import exports
from referee.formats.own_exports import is_export
from referee.formats.own_games import own_games
from referee.ledger.backup import is_part_of
from referee.ledger.file import Ledger
from referee.ledger.history import pick_night
from referee.text import printable, quoted

STANDARD_OUTPUT = Path("-")
_SQLITE = b"SQLite format 3\0"


def output_options(meaning: str) -> Callable[[F], F]:
    path = click.Path(path_type=Path, allow_dash=True, readable=False)
    output = click.option("-o", "--output", "file", type=path, metavar="FILE", help=meaning)
    force = click.option("--force", is_flag=True, help="Replace the file even if this command did not write it.")
    return lambda command: output(force(command))


def save(ledger: Ledger, kind: str, night: int | None, text: str, file: Path, *, force: bool, as_json: bool) -> None:
    """Write the text, never over a ledger. It is UTF-8 whatever the terminal takes, since a name must not change."""
    if file == STANDARD_OUTPUT:
        sys.stdout.buffer.write(text.encode())
        return
    assert ledger.path
    if _is_ledger(file, ledger.path):
        raise Illegal(f"{quoted(file.name)} is a ledger, or part of one. Give `-o` another name.")
    if not force and file.is_file() and file.stat().st_size and not is_export(file, kind, ledger):
        command = "referee report" if kind == "report" else f"referee export {kind}"
        raise Illegal(
            f"{quoted(file.name)} exists, and does not look as `{command}` would have left it. "
            "Give `-o` another name, or add `--force` to replace it."
        )
    # Without a byte order mark, Excel reads a CSV in the computer's own code page.
    _write_whole(file, text.encode("utf-8-sig" if kind in ("csv", "results") else "utf-8"))
    if as_json:
        print_json({"night": night, "file": str(file)})
    else:
        show(f"{f'Night {night}' if night else 'The season'} is written to {file}.")


def _check_force(file: Path | None, force: bool) -> None:
    if force and file == STANDARD_OUTPUT:
        raise click.UsageError("--force is for replacing a file. Name one with -o.")


def _write_whole(file: Path, data: bytes) -> None:
    """Write the file atomically, so that an existing one stays as it is until all of the new one is written."""
    if file.is_dir():
        raise Illegal(f"{quoted(str(file))} is a folder. Give `-o` the name of a file in it.")
    if file.exists() and not (file.is_file() and os.access(file, os.W_OK)):  # A device, or a refusal to come.
        file.write_bytes(data)
        return
    target = file.resolve()
    draft = target.with_name(f".referee-{os.getpid()}.part")
    try:
        draft.write_bytes(data)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(file)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _is_ledger(file: Path, ledger: Path) -> bool:
    """Whether the file is this ledger under any name, one of SQLite's files beside it, or a backup."""
    if is_part_of(ledger, file):
        return True
    if not file.is_file():
        return False
    if file.samefile(ledger):  # Opening and closing it here would drop SQLite's locks.
        return True
    with file.open("rb") as existing:
        return existing.read(len(_SQLITE)) == _SQLITE


@click.command()
@click.argument("kind", type=click.Choice(["night", "csv", "phh", "results"]))
@output_options("Where to write it. Otherwise standard output.")
@night_option
@db_option
@json_option
def export(kind: str, file: Path | None, force: bool, night: int | None, db: Path | None, as_json: bool) -> None:
    """A night as a night file, CSV or PHH; or every night's results.

    `night` is a file that `referee play` runs to the same result. `csv` is every posting. `phh` is the hands that
    the format can express; standard error says which it cannot, and why. `results` is a spreadsheet that `referee
    import` reads back.

    \b
    Example:
      referee export night -o friday.txt
      referee export phh --night 3 -o friday.phhs
    """
    ledger, file = open_ledger(db), file or STANDARD_OUTPUT
    _check_force(file, force)
    with ledger.reading():
        if kind != "results" or night is not None:
            night = pick_night(ledger, night)
        if night is None or kind == "results":
            text, warnings = exports.as_results(ledger, night)
        elif kind == "night":
            text, warnings = exports.as_night_file(ledger, night, own_games(db))
        elif kind == "csv":
            text, warnings = exports.as_csv(ledger, night)
        else:
            single = file.suffix.lower() == ".phh"
            text, warnings = exports.as_phh(ledger, night, single, width(), partial(with_progress, label="Exporting"))
    for warning in warnings:
        complain(warning)
    if as_json and file == STANDARD_OUTPUT:
        print_json({"night": night, "text": text})
    else:
        save(ledger, kind, night, text, file, force=force, as_json=as_json)


@click.command()
@output_options("Where to write it; `-` is standard output. Otherwise night-N.html or season.html.")
@night_option
@click.option("--all", "all_nights", is_flag=True, help="The season: every night.")
@since_option
@until_option
@click.option("--title", metavar="TEXT", help="The page's heading. Otherwise the night's title, or `The season`.")
@db_option
@json_option
def report(
    file: Path | None,
    force: bool,
    night: int | None,
    all_nights: bool,
    since: datetime | None,
    until: datetime | None,
    title: str | None,
    db: Path | None,
    as_json: bool,
) -> None:
    """A night or a season as one web page, to send to the group.

    A night's has the results, the payments, the stacks and the biggest pots. A season's has the league, the
    leaderboard, the running totals, the records, who still owes whom, and its nights. Neither needs anything
    outside itself.

    \b
    Example:
      referee report -o night.html
      referee report --since 2026-01-01
    """
    from referee.formats.report.night import night_page
    from referee.formats.report.season import season_page

    _check_force(file, force)
    if title is not None and not printable(title).strip():
        raise click.UsageError("--title is empty.")
    ledger = open_ledger(db)
    if not (all_nights or since or until):
        night = pick_night(ledger, night)
        page, file = night_page(ledger, night, title), file or Path(f"night-{night}.html")
    elif night is None:
        page, file = season_page(ledger, *days(since, until), title), file or Path("season.html")
    else:
        raise click.UsageError("--night does not go with --all, --since or --until.")
    save(ledger, "report", night, page, file, force=force, as_json=as_json)
