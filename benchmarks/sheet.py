"""Importing a long spreadsheet, by the real command."""

import random
import tempfile
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import pairwise
from pathlib import Path

from benchmarks import Figure
from benchmarks.books import PLAYERS
from benchmarks.scale import cost

ROWS, SEATS, BUY_IN = 20_000, 8, 40


def rows() -> Iterator[str]:
    chance = random.Random(1)
    yield "Date,Player,Buy-in,Cash-out"
    for night in range(ROWS // SEATS):
        day = date(1990, 1, 1) + timedelta(3 * night)
        cuts = [0, *sorted(chance.choices(range(SEATS * BUY_IN), k=SEATS - 1)), SEATS * BUY_IN]
        for player, (low, high) in zip(chance.sample(PLAYERS, SEATS), pairwise(cuts), strict=True):
            yield f"{day},{player},{BUY_IN},{high - low}"


def run() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        (sheet := Path(folder, "nights.csv")).write_text("\n".join(rows()))
        seconds = sorted(cost("import", sheet, "--db", Path(folder, f"{n}.db")).waited for n in range(3))[1] / 1000
    yield f"`import` of a sheet of {ROWS:,} rows", f"{seconds:.1f} s", "6 s", seconds <= 6
