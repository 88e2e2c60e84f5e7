"""What a large ledger costs, by the real commands. It needs about 2 GB of disk."""

import shutil
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks import Figure
from benchmarks.table import GOAL_RATIO, PLAYERS, by_turns, compared, deal, night_lines

HANDS_A_NIGHT = 100
NETS = (60, 15, 0, -5, -30, -40)
# A child's peak memory starts from its parent's, so a small process stands between.
LAUNCHER = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - began, used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


class Cost(NamedTuple):
    waited: float  # Milliseconds.
    worked: float  # Milliseconds of the processor, which other programs disturb less.
    megabytes: float


def cost(*arguments: object) -> Cost:
    """The command must succeed, so `check` must find the ledger sound."""
    command = [sys.executable, "-S", "-c", LAUNCHER, sys.executable, "-m", "referee", *map(str, arguments)]
    waited, worked, peak = map(float, subprocess.check_output(command).split())
    return Cost(waited * 1000, worked * 1000, peak / (1 << 20 if sys.platform == "darwin" else 1 << 10))


def repeated(one: Path, nights: int) -> Path:
    """A ledger that holds the one night of another so many times."""
    path = Path(shutil.copy(one, one.with_name(f"{nights}.db")))
    with closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        db.execute("ATTACH ? AS one", [str(one)])
        tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        for table in set(tables) - {"players"}:
            sql = f"INSERT INTO main.{table} SELECT {', '.join(_shifted(db, table))} FROM one.{table}"
            db.executemany(sql, [{"copy": copy} for copy in range(1, nights)])
        db.commit()
        db.execute("PRAGMA main.journal_mode = WAL")
    return path


def _shifted(db: sqlite3.Connection, table: str) -> Iterator[str]:
    """Its columns, with each id moved past those of the copies before."""
    parents = {"id": table, "night": "nights"} | {
        row[3]: row[2] for row in db.execute(f"PRAGMA foreign_key_list({table})")
    }
    special = {"uuid": "uuid || :copy", "player_id": "player_id"}
    for (column,) in db.execute("SELECT name FROM pragma_table_info(?)", [table]).fetchall():
        if column in special or column not in parents:
            yield special.get(column, column)
        else:
            yield f"{column} + :copy * (SELECT max(id) FROM one.{parents[column]})"


def tenfold(work: str, small: Cost, large: Cost) -> Iterator[Figure]:
    yield compared(f"{work}: processor time", small.worked, large.worked, 10)
    yield compared(f"{work}: memory", small.megabytes, large.megabytes, 10, "MB")


def run() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        one = Path(folder, "1.db")
        deal(one, [*night_lines(HANDS_A_NIGHT), "close"])
        hundred, thousand = repeated(one, 100), repeated(one, 1000)
        for command in ("table", "balances"):
            times = by_turns(lambda path, command=command: cost(command, "--db", path).waited, one, thousand, 7)
            yield compared(f"`{command}` with 100,000 hands against one night", *times, GOAL_RATIO)
        stats = median(cost("stats", "--db", thousand).waited for _ in range(3))
        yield "`stats` with 100,000 hands", f"{stats:,.0f} ms", "under a second", stats < 1000

        for command in ("nights", "check"):
            costs = [cost(command, "--db", path) for path in (hundred, thousand)]
            yield from tenfold(f"`{command}` of 1,000 nights against 100", *costs)
        files = {hands: Path(folder, f"{hands}.txt") for hands in (100, 1000)}
        for hands, file in files.items():
            file.write_text("\n".join(night_lines(hands)))
        yield from tenfold("`play` of 1,000 hands against 100", *(cost("play", file) for file in files.values()))
        yield from importing(Path(folder))


def importing(folder: Path) -> Iterator[Figure]:
    costs = []
    for nights in (200, 2000):
        days = [date(2000, 1, 1) + timedelta(days) for days in range(nights)]
        rows = [f"{day},{player},{net}" for day in days for player, net in zip(PLAYERS, NETS, strict=True)]
        (sheet := folder / f"{nights}.csv").write_text("\n".join(["date,player,net", *rows]))
        costs.append(cost("import", sheet, "--db", sheet.with_suffix(".sheet.db")))
    yield from tenfold("`import` of 12,000 rows against 1,200", *costs)
