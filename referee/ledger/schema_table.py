"""A sqlite-utils table that the ledger's schema is known to have."""

from sqlite_utils.db import Table


class SchemaTable(Table):
    def exists(self) -> bool:
        """Otherwise each insert lists the schema, and would create a table whose name is misspelt."""
        return True
