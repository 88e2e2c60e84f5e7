"""A night joined to its ledger: decide a line, commit it, answer."""
