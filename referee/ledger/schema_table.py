"""A sqlite-utils table that the ledger's schema is known to have."""

from sqlite_utils.db import Table


class SchemaTable(Table):
    def exists(self) -> bool:
        """Always true. Otherwise each insert would list the schema, and would create a misspelt table."""
        return True
