"""Opening and closing connections to the ledger, so that reading never changes the file, nor writing a damaged one.

The newest lines are in SQLite's write-ahead log, the `-wal` file. The last connection to close copies the log into the
ledger and deletes it, unless that connection is read-only.
"""

import os
import sqlite3
import stat
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path, PurePath
from typing import NamedTuple
from urllib.parse import quote

from referee.ledger import upgrade
from referee.ledger.errors import DAMAGED, NO_LEDGER, READ_ONLY, UnusableFile, code

PATIENCE = 3.0  # Seconds to wait for another writer.
_SMALLEST_PAGE = 512
_NO_INDEX = (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY)


class Stamp(NamedTuple):
    """A file's identity, size and time of writing, by which to notice that it has been replaced or changed."""

    identity: tuple[int, int]
    size: int
    written: int


def stamp(path: Path) -> Stamp | None:
    """The stamp of the file at this path, or None if it is missing or empty."""
    try:
        found = path.stat()
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(found.st_mode):
        what = "a folder" if stat.S_ISDIR(found.st_mode) else "not a file"
        raise UnusableFile(f"is {what}. Name a file with --db, like friday.db")
    if 0 < found.st_size < _SMALLEST_PAGE:  # SQLite would take a file of one byte for an empty one.
        raise UnusableFile(NO_LEDGER)
    return Stamp((found.st_dev, found.st_ino), found.st_size, found.st_mtime_ns) if found.st_size else None


def last_written(path: Path) -> list[tuple[int, int]]:
    """The size and time of the ledger and its log, by which to notice a new line without opening either."""
    files = [file.stat() for file in (path, _log(path)) if file.exists()]
    return [(file.st_size, file.st_mtime_ns) for file in files if file.st_size]


def in_memory(source: sqlite3.Connection | None = None) -> sqlite3.Connection:
    """An empty ledger, or a copy of one, in today's format."""
    connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    if source:
        source.backup(connection)
    upgrade.migrate(connection)
    return connection


def to_read(path: Path) -> sqlite3.Connection:
    """A connection for reading. An older format is migrated in memory, and the file stays as it is."""
    connection = _with_locks(path) or _without_locks(path)
    connection.execute("PRAGMA temp_store = MEMORY")
    with ExitStack() as unless_kept:
        unless_kept.callback(connection.close)
        if upgrade.version(connection) < len(upgrade.MIGRATIONS):
            return in_memory(connection)
        unless_kept.pop_all()
    return connection


def _with_locks(path: Path) -> sqlite3.Connection | None:
    """Connect with SQLite's usual locks. Returns None if it cannot make its `-shm` file, as on a full disk."""
    may_write = _may_write(path)
    if not (may_write or _log(path).exists()):  # SQLite would make its log read-only for good.
        return None
    tidy = may_write and not _log_has_lines(path)  # A read-only one would leave an empty log behind.
    connection = _connect(path, "rw" if tidy else "ro")
    try:
        connection.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        connection.close()
        if code(error) in _NO_INDEX:
            return None
        raise
    return connection


def _without_locks(path: Path) -> sqlite3.Connection:
    """Connect without locks. That is safe, because no table can be running where `_with_locks` fails."""
    if not _log_has_lines(path):
        return _connect(path, "ro&immutable=1")
    connection = _connect(path, f"ro&vfs={'win32' if os.name == 'nt' else 'unix'}-none")
    connection.execute("PRAGMA locking_mode = EXCLUSIVE")  # This keeps the index in memory.
    return connection


def to_write(path: Path, before_upgrade: Callable[[sqlite3.Connection, Path], None]) -> sqlite3.Connection:
    """A connection for writing, to a new file if need be. A file that is not a ledger is never written."""
    path.resolve().parent.mkdir(parents=True, exist_ok=True)
    if not _may_write(path):
        raise UnusableFile(READ_ONLY)
    connection = _connect(path, "rwc")
    try:
        version = upgrade.version(connection)
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")  # On macOS a plain fsync stops at the drive's cache.
        if version < len(upgrade.MIGRATIONS):
            if version:  # Otherwise the file is new.
                before_upgrade(connection, path)
            upgrade.migrate(connection)
        _use_log(connection)
    except BaseException:
        close_untouched(connection, path)
        raise
    return connection


def check_sound(connection: sqlite3.Connection) -> None:
    """Refuse a database that fails SQLite's quick check."""
    connection.execute("PRAGMA shrink_memory")  # SQLite trusts the pages that it has read before.
    if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise UnusableFile(DAMAGED)


def close_untouched(connection: sqlite3.Connection, path: Path) -> None:
    """Close a connection without copying the log into a file that may be damaged.

    Only the last connection to close does that, so a read-only one is opened to be the last.
    """
    with closing(connection), suppress(sqlite3.Error, OSError):
        if _log_has_lines(path):
            with closing(_connect(path, "ro", patience=0)) as last:
                with suppress(sqlite3.Error):
                    last.execute("PRAGMA user_version")
                connection.close()


def _connect(path: Path, mode: str, patience: float | None = None) -> sqlite3.Connection:
    timeout = PATIENCE if patience is None else patience
    uri = f"{uri_of(path.resolve())}?mode={mode}"
    # `Ledger` has a lock, so that any thread may use it.
    return sqlite3.connect(uri, uri=True, timeout=timeout, isolation_level=None, check_same_thread=False)


def uri_of(path: PurePath) -> str:
    """The path as a `file:` URI. SQLite takes no host, so a Windows share is `file:////server/share`."""
    return "file://" + "/" * (not path.as_posix().startswith("/")) + quote(os.fsencode(path.as_posix()), safe="/:")


def _log(path: Path) -> Path:
    return Path(f"{path.resolve()}-wal")  # SQLite follows links.


def _log_has_lines(path: Path) -> bool:
    with suppress(FileNotFoundError):
        return _log(path).stat().st_size > 0
    return False


def _may_write(path: Path) -> bool:
    return os.access(path.resolve().parent, os.W_OK) and (os.access(path, os.W_OK) or not path.exists())


def _use_log(connection: sqlite3.Connection) -> None:
    """Switch to the write-ahead log, with retries, since SQLite does not wait for a lock to do that."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
