"""Backing up a ledger that may be in use. The copy is complete or absent, and never replaces another file."""

import os
import sqlite3
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

from referee.errors import Illegal
from referee.ledger import upgrade
from referee.ledger.connect import check_sound
from referee.ledger.errors import code

_SQLITE_SUFFIXES = (
    "-journal",
    "-wal",
    "-shm",
)  # SQLite's own files, which it takes to belong to the one that they name.


def is_part_of(ledger: Path, file: Path) -> bool:
    """Whether the file is the ledger or one of SQLite's files beside it, through any links."""
    return os.path.realpath(file) in [os.path.realpath(ledger) + suffix for suffix in ("", *_SQLITE_SUFFIXES)]


def back_up(source: sqlite3.Connection, ledger: Path, target: Path) -> int:
    """Copy the ledger to a new file, inside `Ledger.reading()`. Returns how many nights were copied."""

    def refusal(cause: str) -> Illegal:
        return Illegal(f"No copy was made: {cause}.")

    try:
        if is_part_of(ledger, target):
            raise refusal(f"{target} is the ledger itself. Name a new file")
        if target.is_dir():
            raise refusal(f"{target} is a folder. Name a new file in it, like {target / 'copy.db'}")
        for taken in (f"{target}{suffix}" for suffix in ("", *_SQLITE_SUFFIXES)):
            if os.path.lexists(taken):
                raise refusal(f"{taken} is already there. Name a new file")
        write_copy(source, target)
    except OSError as error:
        raise refusal(f"{target} cannot be written ({error.strerror}). Name a file in another folder") from None
    except sqlite3.Error as error:
        if code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            raise refusal(f"the disk for {target} is full or failing. Make room, or choose another") from None
        raise
    return int(source.execute("SELECT count(*) FROM nights").fetchone()[0])


def keep_old_format(source: sqlite3.Connection, ledger: Path) -> None:
    """Copy a ledger before it is upgraded, since the release that wrote it will refuse it afterwards."""
    ledger = ledger.resolve()  # The folder of a link to it may be read-only.
    written = time.strftime("%Y%m%d-%H%M%S", time.localtime(ledger.stat().st_mtime))
    with suppress(FileExistsError):  # An earlier try, or another terminal, has copied the ledger as it stands.
        write_copy(source, ledger.with_stem(f"{ledger.stem}-format-{upgrade.version(source)}-{written}"))


def write_copy(source: sqlite3.Connection, target: Path) -> None:
    """Copy the database to a temporary file, check it, and only then give it the target's name."""
    handle, name = tempfile.mkstemp(".part", ".referee-", target.parent)
    os.close(handle)
    draft = Path(name)
    try:
        with closing(sqlite3.connect(draft, isolation_level=None)) as copy:
            copy.execute("PRAGMA fullfsync = ON")
            source.backup(copy)  # In one step, so that another terminal's lines cannot make it start again.
            copy.execute("PRAGMA journal_mode = DELETE")  # So that it opens in a read-only folder too.
            check_sound(copy)
        _give_name(draft, target)
    finally:
        for suffix in ("", *_SQLITE_SUFFIXES):
            Path(name + suffix).unlink(missing_ok=True)


def _give_name(draft: Path, target: Path) -> None:
    """Give the draft the target's name, or raise FileExistsError."""
    try:
        os.link(draft, target)  # Unlike a rename, this never replaces a file.
    except FileExistsError:
        raise
    except OSError:  # A memory stick has no links.
        target.touch(exist_ok=False)
        draft.replace(target)
