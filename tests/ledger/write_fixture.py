"""Writes the fixture for today's format: `python -m tests.ledger.write_fixture`.

Once a format is released its fixture never changes. The next format gets one of its own.
"""

import json
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from referee.ledger.upgrade import MIGRATIONS
from tests.helpers import SAMPLES, run, run_json

FIXTURES = Path(__file__).parent / "fixtures"
AFTERWARDS = [["merge", "Bobby", "Bob"], ["rename", "Cy", "Cyrus"], ["handle", "Ann", "venmo", "@ann-lee"]]
SHEETS = Path(__file__).parent.parent / "formats" / "sheets"
MENDING = [
    ["import", SHEETS / "pokernow-early.csv", "--unit", "cents"],
    ["import", SHEETS / "pokernow-final.csv", "--unit", "cents", "--replace"],
    ["import", SHEETS / "off-by-a-nickel.csv", "--difference", "keep"],
    ["paid", "Dee", "annie", "12", "--note", "rounded up"],
    ["import", SHEETS / "pokernow-early.csv", "--unit", "cents", "--another"],
    ["iou", "Bob", "Ann", "3", "--note", "a bet", "--currency", "$"],
    ["paid", "Bob", "Ann", "$2", "--for", "Dee"],
    ["import", "-"],
    ["paid", "Zed", "Ann", "$1"],
    ["players", "merge", "Zed", "Dee"],
    ["league", "--points", "10,7.5,5", "--knockout", "1", "--best", "8", "--save"],
]


def reading(db):
    """What the commands say about a ledger."""
    nights = run_json("nights", "--db", db)
    for night in nights:
        night["balances"] = run_json("balances", "--night", night["night"], "--db", db)
        night["list"] = run_json("hands", "--night", night["night"], "--db", db)
    return {
        "nights": nights,
        "players": run_json("players", "--db", db),
        "hand": run_json("hand", 1, "--night", 1, "--db", db),
    }


def write(fixture):
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "ledger.db")
        shutil.copy(FIXTURES / "games.toml", folder)
        for night in sorted(FIXTURES.glob("*.txt")):
            run("table", "--db", db, input=night.read_bytes())
        for change in AFTERWARDS:
            run("players", *change, "--db", db)
        for command in MENDING:
            run(*command, "--db", db, input="date,player,net\n2024-01-05,Zed,-1\n2024-01-05,Ann,1")
        run("play", SAMPLES / "tournament.txt", "--db", db)
        run("table", "--night", 1, "--db", db, input="seat annie\nundo")
        with closing(sqlite3.connect(db)) as connection:
            # Small pages keep it small.
            connection.executescript("PRAGMA journal_mode = DELETE; PRAGMA page_size = 1024; VACUUM")
            connection.execute("PRAGMA journal_mode = WAL")
        shutil.copy(db, fixture)
        fixture.with_suffix(".json").write_text(json.dumps(reading(db), indent=1, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    write(FIXTURES / f"format-{len(MIGRATIONS)}.sqlite")
