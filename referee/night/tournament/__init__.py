"""A tournament within a night: its entries, its clock, its places and its prizes."""
