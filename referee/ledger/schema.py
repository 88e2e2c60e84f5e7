"""The ledger's format: telling it from other files, and bringing an older one up to date."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path

from referee.ledger.errors import Unfit

APPLICATION_ID = 0x504B5246  # "PKRF"
# A released migration never changes. A ledger's format version is how many of them it has had.
MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
# What the first so many migrations make of an empty file, in a fifth of their time. `make docs` writes it.
NEW_LEDGER, NEW_LEDGER_VERSION = Path(__file__).with_name("new.sql"), 3
OLDEST_SQLITE = (3, 37)  # For STRICT tables.


def version(connection: sqlite3.Connection) -> int:
    """The format's version, or 0 for an empty database. One query, since another terminal may be making the file."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise Unfit(f"needs SQLite 3.37, and this Python has {sqlite3.sqlite_version}. Install a newer Python")
    sql = "SELECT *, EXISTS (SELECT 1 FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    application, found, has_tables = connection.execute(sql).fetchone()
    if (application or found or has_tables) and (application != APPLICATION_ID or found < 1):
        raise Unfit("is a database, but not a ledger. Choose another with --db")
    if found > len(MIGRATIONS):
        raise Unfit(f"was written by a newer release of referee (format {found}). Upgrade referee")
    return int(found)


def check_current(connection: sqlite3.Connection) -> None:
    """Refuse a file that a newer release has migrated since it was opened."""
    if connection.execute("PRAGMA user_version").fetchone()[0] != len(MIGRATIONS):
        raise Unfit(f"has changed to format {version(connection)} while it was open. Try again")


def migrate(connection: sqlite3.Connection) -> None:
    """Run the missing migrations in one write transaction, since two terminals may open a new file at once."""
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        done = version(connection)
        for migration in MIGRATIONS[done:] if done else [NEW_LEDGER, *MIGRATIONS[NEW_LEDGER_VERSION:]]:
            for statement in _statements(migration.read_text(encoding="utf-8")):
                connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _statements(script: str) -> Iterator[str]:
    """A script's statements. sqlite3's `executescript` would give up the lock, and sqlite-utils is slow to load."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
