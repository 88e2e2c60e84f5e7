"""sqlite-utils, without the work that the ledger's fixed schema and its own transactions make needless."""

from collections.abc import Generator
from contextlib import contextmanager

from sqlite_utils.db import Database, Table


class InTransaction(Database):
    @contextmanager
    def atomic(self) -> Generator[Database, None, None]:
        """Otherwise each insert makes a savepoint. Any error rolls back the ledger's whole transaction."""
        yield self


class SchemaTable(Table):
    def exists(self) -> bool:
        """Otherwise each insert lists the schema, and would create a table whose name is misspelt."""
        return True
