"""Exact ICM by the real command, and what the second screen costs while nothing happens."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks import Figure
from benchmarks.scale import cost
from benchmarks.table import deal

WATCHED = 20  # Seconds.


def watching(ledger: Path, seconds: float) -> float:
    """Seconds of the processor, with a television's worth of cells."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "referee", "watch", "--db", str(ledger)]
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, env=os.environ | {"COLUMNS": "240", "LINES": "67"}
    ) as screen:
        time.sleep(seconds)
        screen.terminate()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def run() -> Iterator[Figure]:
    prizes = "/".join(map(str, range(15, 0, -1)))
    took = sorted(cost("icm", *range(1000, 8500, 500), "--prizes", prizes).waited for _ in range(5))[2]
    yield "`icm` of 15 players, all paid", f"{took:,.0f} ms", "under a second", took < 1000
    with tempfile.TemporaryDirectory() as folder:
        deal(ledger := Path(folder, "ledger.db"), ["seat Ann Bob Cy", "tournament 20 chips 5000", "clock start"])
        share = (watching(ledger, 4 + WATCHED) - watching(ledger, 4)) / WATCHED
    yield "`watch` with the clock running", f"{share:.1%} of a core", "under 2%", share < 0.02
