"""What a hand takes on the disk, and how long `check` takes on a large ledger."""

import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks import Figure
from benchmarks.scale import HANDS_A_NIGHT, cost, repeated
from benchmarks.table import night_lines

DEALERS_CHOICE = Path(__file__).parent.parent / "sample_sessions" / "dealers-choice.txt"
NIGHTS = 1000


def type_at_table(ledger: Path, lines: str) -> None:
    command = [sys.executable, "-m", "referee", "table", "--db", ledger]
    subprocess.run(command, input=lines.encode(), check=True, capture_output=True)


def bytes_a_hand(ledger: Path, night: str, nights: int) -> float:
    """An empty ledger's own size is left out."""
    type_at_table(ledger, "seat Ann Bob; close")
    empty = ledger.stat().st_size
    for _ in range(nights):
        type_at_table(ledger, night)
    with closing(sqlite3.connect(ledger)) as db:
        return (ledger.stat().st_size - empty) / db.execute("SELECT count(*) FROM hands").fetchone()[0]


def run() -> Iterator[Figure]:
    mixed, long = DEALERS_CHOICE.read_text("utf-8"), "\n".join([*night_lines(HANDS_A_NIGHT), "close"])
    with tempfile.TemporaryDirectory() as folder:
        for work, night, nights in (("of dealer's choice", mixed, 20), ("with every bet typed", long, 4)):
            size = bytes_a_hand(Path(folder, f"{nights}-nights.db"), night, nights)
            yield f"A hand {work}, on the disk", f"{size / 1024:.1f} KB", "", True
        type_at_table(one := Path(folder, "one.db"), long)
        seconds = cost("check", "--db", repeated(one, NIGHTS)).waited / 1000
    yield f"`check` of {NIGHTS * HANDS_A_NIGHT:,} hands", f"{seconds:.1f} s", "", True
