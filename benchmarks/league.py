"""The league over many tournaments, by the real command."""

import random
import tempfile
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

from benchmarks import Figure
from benchmarks.books import PLAYERS
from benchmarks.scale import cost
from benchmarks.table import deal

TOURNAMENTS = 500
OPTIONS = ("--points", "10,7,5,3,1", "--knockout", "1", "--best", "8")


def night(chance: random.Random) -> str:
    """Ten of twenty players enter, and go out in a random order, the first two together."""
    winner, *others = players = chance.sample(PLAYERS, 10)
    busts = [f"bust {others.pop()} {others.pop()}", *(f"bust {player} by {winner}" for player in others)]
    return "; ".join([f"seat {' '.join(players)}", "tournament 20 chips 5000 cash", *busts])


def run() -> Iterator[Figure]:
    chance = random.Random(TOURNAMENTS)
    with tempfile.TemporaryDirectory() as folder:
        ledger = Path(folder, "ledger.db")
        for day in range(TOURNAMENTS):
            deal(ledger, [f"date {date(2020, 1, 1) + timedelta(day)}", night(chance), "close paid"])
        took = sorted(cost("league", *OPTIONS, "--db", ledger).waited for _ in range(5))[2]
    yield f"`league` over {TOURNAMENTS} tournaments of ten players", f"{took:,.0f} ms", "500 ms", took <= 500
