"""The ledger's formats: telling a ledger from other files, and bringing an older one up to date.

All that knows an older format is in this folder. The rest of the code knows only today's.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import cache
from importlib import import_module
from pathlib import Path

from referee.ledger.errors import UnusableFile

APPLICATION_ID = 0x504B5246  # "PKRF"
# A released migration never changes. A ledger's format version is how many of them it has had.
# After `0004.sql` comes `format_4.py`, if there is one, for what SQL cannot do.
MIGRATIONS = sorted(Path(__file__).parent.glob("*.sql"))
OLDEST_SQLITE = (3, 37)  # For STRICT tables.


def version(connection: sqlite3.Connection) -> int:
    """The format's version, or 0 for an empty database. One query, since another terminal may be making the file."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise UnusableFile(f"needs SQLite 3.37, and this Python has {sqlite3.sqlite_version}. Install a newer Python")
    sql = "SELECT *, EXISTS (SELECT 1 FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    application, found, has_tables = connection.execute(sql).fetchone()
    if (application or found or has_tables) and (application != APPLICATION_ID or found < 1):
        raise UnusableFile("is a database, but not a ledger. Choose another with --db")
    if found > len(MIGRATIONS):
        raise UnusableFile(f"was written by a newer release of referee (format {found}). Upgrade referee")
    return int(found)


def check_current(connection: sqlite3.Connection) -> None:
    """Refuse a file that a newer release has migrated since it was opened."""
    if connection.execute("PRAGMA user_version").fetchone()[0] != len(MIGRATIONS):
        raise UnusableFile(f"has changed to format {version(connection)} while it was open. Try again")


def migrate(connection: sqlite3.Connection) -> None:
    """Run the missing migrations in one write transaction, since two terminals may open a new file at once."""
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        if done := version(connection):
            _run(connection, MIGRATIONS, done)
        else:
            for statement in _empty_ledger(*MIGRATIONS):
                connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _run(connection: sqlite3.Connection, migrations: Sequence[Path], done: int) -> None:
    for number, migration in enumerate(migrations[done:], start=done + 1):
        for statement in _statements(migration.read_text(encoding="utf-8")):
            connection.execute(statement)
        if migration.with_name(f"format_{number}.py").exists():
            import_module(f"{__name__}.format_{number}").upgrade(connection)


@cache
def _empty_ledger(*migrations: Path) -> list[str]:
    """The statements that make what the migrations do. They are slow, and one command may need several new ledgers."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as scratch:
        scratch.execute("BEGIN")
        _run(scratch, migrations, done=0)
        return [each for each in scratch.iterdump() if each not in ("BEGIN TRANSACTION;", "COMMIT;")]


def _statements(script: str) -> Iterator[str]:
    """A script's statements. sqlite3's `executescript` would commit, and so give up the lock."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
