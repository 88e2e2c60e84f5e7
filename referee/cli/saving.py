"""`-o FILE`, for the commands that write one."""

import os
import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import click

from referee.cli.options import F, print_json
from referee.cli.terminal import show
from referee.errors import Illegal
from referee.formats.own_games import ledger_path
from referee.ledger.backup import is_part_of
from referee.text import quoted

STANDARD_OUTPUT = Path("-")
_SQLITE = b"SQLite format 3\0"


def output_option(meaning: str) -> Callable[[F], F]:
    return click.option(
        "-o",
        "--output",
        "file",
        type=click.Path(path_type=Path, allow_dash=True, readable=False),
        metavar="FILE",
        help=meaning,
    )


def save(night: int | None, text: str, file: Path, db: Path | None, as_json: bool) -> None:
    """Write the text, never over a ledger. It is UTF-8 whatever the terminal takes, since a name must not change."""
    if file == STANDARD_OUTPUT:
        sys.stdout.buffer.write(text.encode())
        return
    if _is_ledger(file, ledger_path(db)):
        raise Illegal(f"{quoted(file.name)} is a ledger, or part of one. Give `-o` another name.")
    _write_whole(file, text.encode())
    if as_json:
        print_json({"night": night, "file": str(file)})
    else:
        show(f"{f'Night {night}' if night else 'The season'} is written to {file}.")


def _write_whole(file: Path, data: bytes) -> None:
    """A file that is there stays as it is until all of the new one is written."""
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
