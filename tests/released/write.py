"""How format-1/ was written: `python -m tests.released.write CHECKOUT`, with a checkout of the first release.

A released fixture never changes. The next release gets a folder of its own.
"""

import json
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.helpers import COMMAND

HERE = Path(__file__).parent
AFTER_NIGHT = {
    "3": ["players merge Bobby Bob", "paid --set-off"],
    "5": ["paid Eve Bob 25", "paid Ann Bob 4", "players rename Dee Deirdre"],
}
QUESTIONS = ["nights", "players", "owes", "settle --all", "stats"]
ABOUT_A_NIGHT = ["balances", "settle", "hands"]


def figures(ask):
    """What the commands say about a ledger. `ask` runs one with --json."""
    answers = {question: ask(*question.split()) for question in QUESTIONS}
    for night in (each["night"] for each in answers["nights"]):
        answers |= {f"{question} {night}": ask(question, "--night", night) for question in ABOUT_A_NIGHT}
    answers["hand"] = ask("hand", 1, "--night", 1)
    return answers


def keep(db, answers, target):
    """Copy the ledger into the target folder, with the answers beside it."""
    with closing(sqlite3.connect(db)) as connection:  # Small pages keep it small.
        connection.executescript("PRAGMA journal_mode = DELETE; PRAGMA page_size = 1024; VACUUM")
        connection.execute("PRAGMA journal_mode = WAL")
    shutil.copy(db, target / f"{db.stem}.sqlite")
    (target / f"{db.stem}.json").write_text(json.dumps(answers, indent=1, ensure_ascii=False) + "\n", "utf-8")


def write(release, target):
    def referee(*arguments, typed=b""):
        command = [*COMMAND, *map(str, arguments), "--db", db]
        return subprocess.run(command, input=typed, cwd=release, capture_output=True, check=True).stdout

    def ask(*arguments):
        return json.loads(referee(*arguments, "--json"))

    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(HERE / "nights" / "games.toml", folder)
        db = Path(folder, "season.db")
        for night in sorted((HERE / "nights").glob("[0-9].txt")):
            referee("table", typed=night.read_bytes())
            for command in AFTER_NIGHT.get(night.stem, ()):
                referee(*command.split())
        for night in range(1, 6):
            (target / f"night-{night}.txt").write_bytes(referee("export", "night", "--night", night))
        keep(db, figures(ask), target)

        # An imported night, and a set-off of which `undo` took back one half.
        db, sheet = Path(folder, "untidy.db"), Path(folder, "sheet.csv")
        sheet.write_text("Date,Ann,Cy\n2026-01-02,30,-30\n")
        referee("import", sheet)
        for day, counts in (("09", "Ann 70 Bob 30"), ("16", "Ann 20 Bob 80")):
            referee("table", typed=f"date 2026-01-{day}; seat Ann Bob; buyin all 50; count {counts}; close".encode())
        referee("paid", "Ann", "Bob", "10")
        referee("table", typed=b"undo")
        keep(db, {"owes": ask("owes")}, target)

        # One open night with every verb of every game, and what the table said after each line that changed it.
        db = Path(folder, "every-game.db")
        lines = (release / "sample_sessions" / "dealers-choice.txt").read_text("utf-8").split("\n")
        lines = [line for line in lines if line.strip() and not line.startswith(("#", "expect", "close"))]
        lines += (HERE / "nights" / "other-verbs.txt").read_text("utf-8").strip().split("\n")
        answers = map(json.loads, referee("table", "--json", typed="\n".join(lines).encode()).splitlines())
        states = [" ".join(str(each[key]) for key in ("game", "pot", "turn", "call")) for each in answers]
        keep(db, states, target)
        (target / "every-game.txt").write_bytes(referee("export", "night"))


if __name__ == "__main__":
    (folder := HERE / "format-1").mkdir()
    write(Path(sys.argv[1]), folder)
