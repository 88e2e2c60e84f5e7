"""The ledger's file and its transactions."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from referee.ledger import connect, upgrade
from referee.ledger.backup import keep_old_format, write_copy
from referee.ledger.errors import FAILURES, GONE, UnusableFile, is_temporary, trouble

if TYPE_CHECKING:
    from sqlite_utils import Database
    from sqlite_utils.db import Table

TOO_LARGE_ID = 1 << 62  # A typed number from here up names no row, and may not fit SQLite's 64 bits.


class Ledger:
    """A ledger at `path`, or in memory. The file is made by the first write; until then it reads as empty."""

    def __init__(
        self, path: Path | None = None, *, read_only: bool = False, clock: Callable[[], float] = time.time
    ) -> None:
        self.path, self.read_only, self.clock = path, read_only, clock
        self.lock = threading.RLock()  # Held for each transaction, since threads share the one connection.
        self._db: sqlite3.Connection | None = None
        self._stamp: connect.Stamp | None = None  # The file as it was when last known to be sound.
        self._rescued: Path | None = None
        self._writable = False
        self._inside: int | None = None  # The thread that is in a transaction.
        self.before_commit: set[Callable[[Ledger], None]] = set()  # Each is called once, just before the commit.

    @classmethod
    def inside(cls, connection: sqlite3.Connection) -> "Ledger":
        """Wrap a connection that is already in a transaction, as during a migration."""
        ledger = cls()
        ledger._db, ledger._inside = connection, threading.get_ident()
        return ledger

    def __enter__(self) -> "Ledger":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        with self.lock:
            try:
                if self._writable:
                    self._checkpoint()
                if self._db is not None:
                    self._db.close()
            except FAILURES:
                self._drop()
            self._db, self._writable = None, False

    def make_whole(self) -> None:
        """Copy SQLite's log into the ledger's file, so that the file alone has every line.

        Call it when idle. An error is ignored here, and the next write reports it.
        """
        with self.lock, suppress(*FAILURES):
            if self._writable:
                self._checkpoint()

    def _checkpoint(self) -> None:
        """Copy SQLite's log into the file. Closing does not do that while another terminal has the ledger open."""
        connection = self._open(write=False)  # This checks that the file is still ours, and sound.
        if self._writable and self.path:
            connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
            self._stamp = self._stamp_after_commit(self.path)

    @property
    def db(self) -> sqlite3.Connection:
        """The connection, for use only inside `reading` or `writing`."""
        assert self._db is not None
        return self._db

    @property
    def tables(self) -> "Database":
        """The same connection, through sqlite-utils."""
        from sqlite_utils import Database  # Most commands only read, and start sooner without it.

        return Database(self.db, recursive_triggers=False, execute_plugins=False)

    def version(self) -> int:
        """A number that goes up by one with every write to the ledger, from any program."""
        return int(self.value("SELECT number FROM version"))

    def rows(self, sql: str, *values: object) -> list[dict[str, Any]]:
        with self.reading():
            cursor = self.db.execute(sql, values)
            names = [column[0] for column in cursor.description]
            return [dict(zip(names, row, strict=True)) for row in cursor]

    def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        with self.reading():
            row = self.db.execute(sql, values).fetchone()
        return row[0] if row else None

    def run(self, sql: str, *values: object) -> None:
        """Run one statement, inside `writing`."""
        self.db.execute(sql, values)

    def insert(self, table: str, **row: object) -> int:
        """Add a row inside `writing`, and return its id."""
        return self._table(table).insert(row).last_rowid or 0

    def insert_all(self, table: str, rows: Iterable[Mapping[str, object]], **in_each: object) -> None:
        """Add rows inside `writing`. `in_each` has the columns whose value is the same in every row.

        This is plain `executemany`, because sqlite-utils is slower and a long import is mostly such rows.
        """
        if rows := list(rows):
            columns = list(dict.fromkeys(chain(*rows)))
            names, marks = ", ".join([*in_each, *columns]), ", ".join("?" * (len(in_each) + len(columns)))
            values = ([*in_each.values(), *map(row.get, columns)] for row in rows)
            self.db.executemany(f"INSERT INTO {table} ({names}) VALUES ({marks})", values)

    def _table(self, name: str) -> "Table":
        from referee.ledger.schema_table import InTransaction, SchemaTable

        return SchemaTable(InTransaction(self.db, recursive_triggers=False, execute_plugins=False), name)

    def reading(self) -> AbstractContextManager[object]:
        """A read transaction: queries inside see one moment, whatever another terminal writes."""
        return self._in_transaction(write=False)

    def writing(self) -> AbstractContextManager[object]:
        """A write transaction. The lock is taken first, so what is read inside stays true."""
        assert not self.read_only
        return self._in_transaction(write=True)

    def _in_transaction(self, write: bool) -> AbstractContextManager[object]:
        """A thread that is in a transaction already holds the lock, and needs nothing more."""
        return nullcontext() if self._inside == threading.get_ident() else self._locked(write)

    @contextmanager
    def _locked(self, write: bool) -> Iterator[None]:
        with self.lock, self._transaction(write):
            yield

    @contextmanager
    def _transaction(self, write: bool) -> Iterator[None]:
        try:
            connection = self._open(write)
            try:
                self._inside = threading.get_ident()
                connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                if self.path:
                    upgrade.check_current(connection)
                changes = connection.total_changes
                yield
                while self.before_commit:
                    self.before_commit.pop()(self)
                if connection.total_changes > changes:
                    connection.execute("UPDATE version SET number = number + 1")
                connection.commit()
            finally:
                self.before_commit.clear()
                self._inside = None
                connection.rollback()
            if write and self.path:
                with suppress(*FAILURES):  # The line is safe, and must be answered.
                    self._stamp = self._stamp_after_commit(self.path)
        except FAILURES as error:
            if self.path and not (self._writable and is_temporary(error)):
                self._drop()  # A fresh connection finds out whether the cause has gone.
            raise trouble(self.path, error) from None

    def _open(self, write: bool) -> sqlite3.Connection:
        """Return a connection, and reconnect if the file has been replaced or changed, or is now to be written."""
        if not self.path:
            return self.db if self._db is not None else self._use(connect.in_memory())
        was, now = self._stamp, connect.stamp(self.path)
        moved = was and (not now or now.identity != was.identity)
        if moved:
            self._rescue(self.path)
        if was and not now:
            raise UnusableFile(
                f"{GONE}. Or rename {self._rescued.name}, which has every line" if self._rescued else GONE
            )
        if moved or (not self._writable and (write or now != was)):
            self._drop()
        if self._db is None:
            if write:
                self._use(connect.to_write(self.path, before_upgrade=keep_old_format))
            else:
                self._use(connect.to_read(self.path) if now else connect.in_memory())
            self._writable = write
        if was and now != was and not self.read_only:
            # Usually another terminal has folded the log in; but no line may be added to a damaged file.
            connect.check_sound(self.db)
        self._stamp, self._rescued = now or connect.stamp(self.path), None
        return self.db

    def _stamp_after_commit(self, path: Path) -> connect.Stamp | None:
        """The file's stamp after our own commit; or the old stamp, if another file is now at the path."""
        now = connect.stamp(path)
        return now if now and self._stamp and now.identity == self._stamp.identity else self._stamp

    def _use(self, connection: sqlite3.Connection) -> sqlite3.Connection:
        connection.execute("PRAGMA foreign_keys = ON")
        self._db = connection
        connection.execute(f"PRAGMA query_only = {self.read_only}")
        return connection

    def _drop(self) -> None:
        """Close the connection without writing to the file."""
        if self._db is not None and self.path:
            connect.close_untouched(self._db, self.path)
        self._db, self._writable = None, False

    def _rescue(self, path: Path) -> None:
        """Save a copy when the file has been moved or deleted, since only this connection still has every line."""
        if self._db is not None and not self.read_only and not self._rescued:
            copy = path.with_name(f"{path.stem}-rescued-{time.strftime('%Y%m%d-%H%M%S')}{path.suffix}")
            with suppress(*FAILURES):
                write_copy(self.db, copy)
                self._rescued = copy
