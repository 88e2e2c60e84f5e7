"""The books with many unpaid nights, by the real commands."""

import random
import shutil
import tempfile
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

from benchmarks import Figure
from benchmarks.scale import cost
from benchmarks.table import compared

PLAYERS = [f"Player{letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
COMMANDS = [("paid", *PLAYERS[:2], "2000"), ("owes",), ("statement", PLAYERS[0]), ("report", "--all", "-o", "-")]


def unpaid(folder: Path, nights: int) -> Path:
    """Six of twenty players sit on each night."""
    chance, rows = random.Random(nights), ["date,player,net"]
    for day in (date(2000, 1, 1) + timedelta(2 * days) for days in range(nights)):
        nets = [chance.randint(-60, 60) for _ in range(5)]
        rows += [
            f"{day},{name},{net}" for name, net in zip(chance.sample(PLAYERS, 6), [*nets, -sum(nets)], strict=True)
        ]
    (sheet := folder / f"{nights}.csv").write_text("\n".join(rows))
    cost("import", sheet, "--unpaid", "--db", ledger := sheet.with_suffix(".db"))
    return ledger


def milliseconds(command: tuple[str, ...], ledger: Path) -> float:
    """The median of three, each on a fresh copy."""
    copy = ledger.with_name("copy.db")
    return sorted(cost(*command, "--db", shutil.copy(ledger, copy)).waited for _ in range(3))[1]


def run() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        ledgers = [unpaid(Path(folder), nights) for nights in (200, 2000)]
        for command in COMMANDS:
            few, many = (milliseconds(command, ledger) for ledger in ledgers)
            goal = 1000 if command[0] == "report" else 500
            yield f"`{command[0]}` with 2,000 unpaid nights", f"{many:,.0f} ms", f"{goal:,} ms", many <= goal
            yield compared(f"`{command[0]}` with 2,000 nights against 200", few, many, 10)
