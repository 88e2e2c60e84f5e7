"""Money across nights, as plain functions of the account book's records. It reads and writes nothing."""
