"""What can go wrong with the ledger's file, in words that say what to do about it."""

import sqlite3
from pathlib import Path

from referee.errors import LedgerTrouble
from referee.text import printable

LOCKED = "is locked by another program. Close that, and try again"
READ_ONLY = "is read-only, or its folder is. Allow writing there, and try again"
NO_LEDGER = "is not a ledger, or is damaged. Choose another with --db, or restore a backup"
DAMAGED = "is damaged. Restore a backup, or choose another ledger with --db"
GONE = "has been moved, emptied or deleted. Put it back, and try again"

_CAUSES = {
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_LOCKED: LOCKED,
    sqlite3.SQLITE_PROTOCOL: LOCKED,
    sqlite3.SQLITE_FULL: "cannot grow: the disk is full. Make room, and try again",
    sqlite3.SQLITE_IOERR: "cannot be read or written: the disk is full or failing. Mend that, and try again",
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that you may read and write it and its folder",
    sqlite3.SQLITE_NOTADB: NO_LEDGER,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
}


class UnusableFile(Exception):
    """The file cannot be used as a ledger. The message completes "The ledger PATH …"."""


FAILURES = (UnusableFile, sqlite3.Error, OSError, OverflowError, UnicodeError)


def code(error: Exception) -> int:
    """SQLite's primary result code. Python gives the extended one."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_temporary(error: Exception) -> bool:
    """Whether a writer can keep its connection after this error, and try again later."""
    return isinstance(error, UnusableFile) or code(error) in (
        sqlite3.SQLITE_BUSY,
        sqlite3.SQLITE_FULL,
        sqlite3.SQLITE_IOERR,
    )


def cause(error: Exception) -> str:
    """Say what went wrong and what to do, in words that complete "The ledger PATH …"."""
    if isinstance(error, UnusableFile):
        return str(error)
    if isinstance(error, PermissionError):
        return _CAUSES[sqlite3.SQLITE_CANTOPEN]
    if isinstance(error, OSError):
        return f"cannot be used: {error.strerror}"
    return _CAUSES.get(code(error), f"cannot be used: {str(error)[:100]}. See `referee check`")


def trouble(path: Path | None, error: Exception) -> LedgerTrouble:
    return LedgerTrouble(printable(f"The ledger {path or 'in memory'} {cause(error)}."))
