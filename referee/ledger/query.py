"""Run a user's own SQL on the ledger. It can read, and do nothing else."""

import sqlite3
from itertools import islice

from sqlite_utils.utils import dedupe_keys

from referee.errors import Illegal, Unreadable
from referee.ledger.errors import code
from referee.ledger.file import Ledger
from referee.text import printable

MOST_VALUES = 500_000
Value = int | float | str | bytes | None

_READS = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_RECURSIVE)
_LOADS_CODE = ("load_extension", "fts3_tokenizer")
_DESCRIBES = ("table_list", "table_info", "table_xinfo", "index_list", "index_info", "foreign_key_list")
# Any other result code is trouble with the file. Python's own errors, as for two statements, have code 0.
_MISTAKES = (0, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_MISMATCH, sqlite3.SQLITE_TOOBIG)
_STEPS_BETWEEN_SIGNALS = 10_000


def query(ledger: Ledger, sql: str) -> tuple[list[str], list[tuple[Value, ...]]]:
    """Return the columns' names, made unique, and the rows."""
    with ledger.reading():
        database = ledger.tables  # Before the authorizer is set, which allows only reading.
        ledger.db.set_authorizer(_authorize)
        # Python sees Ctrl-C only while Python code runs.
        ledger.db.set_progress_handler(lambda: 0, _STEPS_BETWEEN_SIGNALS)
        try:
            return _fetch(database.execute(sql))
        except (sqlite3.Error, UnicodeError) as error:
            raise _explained(error) from None
        finally:
            ledger.db.set_authorizer(None)
            ledger.db.set_progress_handler(None, 0)


def _fetch(cursor: sqlite3.Cursor) -> tuple[list[str], list[tuple[Value, ...]]]:
    if not cursor.description:
        raise Unreadable('That asks for nothing. Give a query, like `referee sql "SELECT * FROM night_results"`.')
    names = dedupe_keys(column[0] for column in cursor.description)
    rows = list(islice(cursor, MOST_VALUES // len(names)))
    if cursor.fetchone():
        raise Illegal(f"The answer has more than {MOST_VALUES:,} values. Ask for fewer columns, or add a LIMIT.")
    return names, rows


def _authorize(action: int, name: str | None, argument: str | None, *_: str | None) -> int:
    """Tell SQLite whether a statement may do this."""
    if action == sqlite3.SQLITE_UPDATE and name == "sqlite_master":
        return sqlite3.SQLITE_IGNORE  # SQLite asks this when it sets up a function that is a table, like json_each.
    if action == sqlite3.SQLITE_FUNCTION:
        allowed = argument not in _LOADS_CODE
    elif action == sqlite3.SQLITE_PRAGMA:
        pragma = str(name).lower()
        allowed = pragma in _DESCRIBES or (pragma in ("user_version", "application_id") and argument is None)
    else:
        allowed = action in _READS
    return sqlite3.SQLITE_OK if allowed else sqlite3.SQLITE_DENY


def _explained(error: Exception) -> BaseException:
    """The exception to raise for SQLite's error. Trouble with the file is left as it is, for the ledger to name."""
    if code(error) == sqlite3.SQLITE_INTERRUPT:  # sqlite3 swallows the one that was raised in the progress handler.
        return KeyboardInterrupt()
    if code(error) == sqlite3.SQLITE_AUTH:
        return Illegal("`referee sql` only reads the ledger. Give it one SELECT.")
    if code(error) in _MISTAKES:
        return Unreadable(f"The query cannot be run: {printable(str(error))[:200].rstrip('.')}.")
    return error
