"""Lay out events and results: as text for a terminal, and as JSON or CSV."""
