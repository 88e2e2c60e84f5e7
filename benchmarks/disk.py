"""What a hand takes on the disk, and how long `check` takes beside the first release's. That comes from git."""

import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks import Figure
from benchmarks.scale import HANDS_A_NIGHT, repeated
from benchmarks.table import night_lines

ROOT, FIRST_RELEASE = Path(__file__).parent.parent, "97c6c3b"
GOAL_BYTES, GOAL_CHECK, NIGHTS = 3 * 1024, 1 / 3, 1000


def referee(release: Path, *arguments: object, typed: str = "") -> float:
    began = time.perf_counter()
    command = [sys.executable, "-m", "referee", *map(str, arguments)]
    subprocess.run(command, input=typed.encode(), cwd=release, check=True, capture_output=True)
    return time.perf_counter() - began


def bytes_a_hand(release: Path, ledger: Path, night: str, nights: int) -> float:
    """An empty ledger's own size is left out."""
    referee(release, "table", "--db", ledger, typed="seat Ann Bob; close")
    empty = ledger.stat().st_size
    for _ in range(nights):
        referee(release, "table", "--db", ledger, typed=night)
    with closing(sqlite3.connect(ledger)) as db:
        return (ledger.stat().st_size - empty) / db.execute("SELECT count(*) FROM hands").fetchone()[0]


def run() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (first := folder / "first").mkdir()
        archive = subprocess.check_output(["git", "archive", FIRST_RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=first, check=True)
        mixed = (first / "sample_sessions" / "dealers-choice.txt").read_text("utf-8")
        long = "\n".join([*night_lines(HANDS_A_NIGHT), "close"])
        for work, night, nights, goal in (
            ("of dealer's choice", mixed, 20, GOAL_BYTES),
            ("with every bet typed", long, 4, 0),
        ):
            ours, then = (
                bytes_a_hand(each, folder / f"{each.name}{nights}.db", night, nights) for each in (ROOT, first)
            )
            measured = f"{ours / 1024:.1f} KB; the first release {then / 1024:.1f} KB"
            yield f"A hand {work}, on the disk", measured, "3 KB" * bool(goal), not goal or ours <= goal

        times = []
        for release in (ROOT, first):
            referee(release, "table", "--db", one := folder / f"{release.name}.db", typed=long)
            times.append(referee(release, "check", "--db", large := repeated(one, NIGHTS)))
            large.unlink()
    measured = f"{times[0]:.1f} s; the first release {times[1]:.1f} s: {times[0] / times[1]:.2f}"
    yield f"`check` of {NIGHTS * HANDS_A_NIGHT:,} hands", measured, "at most a third", times[0] / times[1] <= GOAL_CHECK
