"""Calculators that need no ledger: the pot limit, side pots, a showdown, odds, ICM and blind levels."""
