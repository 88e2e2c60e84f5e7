"""The league over many tournaments, by the real command."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import Figure
from benchmarks.scale import cost, repeated
from benchmarks.table import deal

TOURNAMENTS = 500
OPTIONS = ("--points", "10,7,5,3,1", "--knockout", "1", "--best", "8")
NIGHT = [
    "seat Ann Bob Cy Dee Eve Fran Gus Hal Ivy Jo",
    "tournament 20 chips 5000 cash",
    "bust Hal Ivy Jo",
    *(f"bust {player} by Ann" for player in ("Gus", "Fran", "Eve", "Dee", "Cy", "Bob")),
    "close",
]


def run() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        deal(one := Path(folder, "one.db"), NIGHT)
        ledger = repeated(one, TOURNAMENTS)
        took = sorted(cost("league", *OPTIONS, "--db", ledger).waited for _ in range(5))[2]
    yield f"`league` over {TOURNAMENTS} tournaments of ten players", f"{took:,.0f} ms", "500 ms", took <= 500
