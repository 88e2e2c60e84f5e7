"""How format-3/ was written: `python -m tests.released.write_format_3 CHECKOUT`, with a checkout of commit 3994390.

A released fixture never changes. The functions that question a ledger are shared with the tests, which put the same
questions to today's code. Their `referee` runs one command, as `tests.helpers.run` does.
"""

import json
import os
import shlex
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.helpers import run
from tests.released.write import HERE, keep

TYPED = HERE / "nights" / "format-3"
WRITTEN = HERE / "format-3"

# How many nights each ledger has. The last of each is open, in the middle of a hand.
LEDGERS = {"season": 8, "tournament": 1, "correcting": 2}
REMOVED = ("season", 3)
HALF_CORRECTED = ("correcting", 1)
RUNNING_CLOCK = ("correcting", 2)

QUESTIONS = {
    "season": ["nights", "nights --removed", "players", "owes", "payments", "settle --all", "stats"],
    "tournament": ["nights", "owes", "stats"],
    "correcting": ["nights", "owes", "payments"],
}
STATE = ("ok", "game", "hand", "pot", "turn", "call", "min", "max")

# How the open night of each ledger goes on to its end.
PLAYED_ON = {
    "season": """
        Result calls
        board Ts Jc
        Save bets 5
        Rename calls
        Yvonne folds
        Result calls
        check down
        Save shows Ac 3d Th Td
        Rename shows As 3s 4c 5d
        Result mucks
        fix 1 show Save Jc Jd
        Shuffle deals holdem
        rest call
        Save wins
        Links lends Cy 5
        Shuffle gives Result 2
        strike 7
        cashout Yvonne cash
        Rename paid Links 4
        close
    """,
    "tournament": """
        Links calls
        rest fold
        Save wins
        Shuffle rebuys
        bust Links by Result
        bust Shuffle Rename by Save
        chop even
        close
    """,
    "correcting": """
        undo
        redo
        Ann calls
        Bob wins
        bust Ann
        bust Bob
        close
    """,
}


def nights(ledger):
    return range(1, LEDGERS[ledger] + 1)


def ask(referee, *arguments, **options):
    return json.loads(referee(*arguments, "--json", **options).stdout)


def figures(referee, ledger):
    """What the commands say about a ledger and each of its nights."""
    found = {question: ask(referee, *question.split()) for question in QUESTIONS[ledger]}
    for night in nights(ledger):
        found[f"balances {night}"] = books = ask(referee, "balances", "--night", night)
        if books["hands"]:
            found[f"hands {night}"] = ask(referee, "hands", "--night", night)
    return found


def answers(referee, ledger, night, lines):
    """The table's answer to each line. Leaving a night whose chips do not add up is an error."""
    code = int((ledger, night) == HALF_CORRECTED)
    printed = referee("table", "--night", night, "--json", input="\n".join(lines), code=code).stdout
    return [json.loads(answer) for answer in printed.splitlines()]


def states(answers):
    return [" ".join(str(answer[key]) for key in STATE) for answer in answers]


def undo_and_redo(count):
    return ["undo"] * count + ["redo"] * count


def played_on(ledger):
    return [line.strip() for line in PLAYED_ON[ledger].strip().split("\n")]


def commands(referee, *lines):
    for line in lines:
        referee(*shlex.split(line))


def type_file(referee, name):
    referee("table", input=(TYPED / name).read_bytes())


def write_season(referee):
    type_file(referee, "cash-box.txt")
    commands(referee, "paid box Shuffle 50 --date 2026-05-02")
    type_file(referee, "two-bobs.txt")
    commands(referee, "paid Bob Ann 20 --date 2026-05-09 --note 'rounded up'", "players handle Ann venmo @ann-lee")
    commands(referee, "paid Cy Ann 1 --date 2026-05-09", "payments remove 6")
    type_file(referee, "removed.txt")
    commands(referee, "paid Gus Hal 15 --night 3 --date 2026-05-16", "nights remove 3")
    referee("play", TYPED / "saved.txt", "--save")
    referee("import", TYPED / "sheet.csv")
    referee("import", TYPED / "poker-now.csv", "--unit", "cents")
    referee("import", TYPED / "hands.phhs")
    referee("table", input="Rename paid Links 6")  # With nobody seated, it is a line of no night.
    commands(referee, "paid Zoë Result €10 --date 2026-05-23")  # She owes 6.50, and is owed nothing.
    commands(referee, "players merge Bobby Bob", "players rename Cy 'Mr Cyrus'")
    type_file(referee, "open.txt")
    commands(referee, "players rename Eve Yvonne")
    type_file(referee, "open-renamed.txt")


def write_correcting(referee, release, db):
    """Tonight's clock is left running. It was started in 2001, so its last level is due whenever a test runs."""
    type_file(referee, "half-corrected.txt")
    commands(referee, "paid Bob Ann 15 --date 2026-06-13")
    for minutes, lines in ((0, (TYPED / "running-clock.txt").read_text("utf-8")), (25, "deal holdem\ncall")):
        program = f"import time; time.time = lambda: 1e9 + {minutes} * 60; import referee.__main__"
        subprocess.check_output([sys.executable, "-c", program, "table", "--db", db], input=lines.encode(), cwd=release)
    referee("table", "--night", 1, input="count Ann 75", code=1)


def count_lines(referee, night):
    """How many times `undo` is taken at the table of this night."""
    printed = referee("table", "--night", night, "--json", input="\n".join(undo_and_redo(100)), code=1).stdout
    return sum(json.loads(answer)["ok"] for answer in printed.splitlines()[:100])


def record(referee, db):
    """Write the ledger's exports, and return all that the release says about it. The ledger ends as it began."""
    ledger, untouched = db.stem, db.read_bytes()

    def afresh(*arguments, **options):
        """Run a command, and put the ledger back as it was."""
        done = referee(*arguments, **options)
        db.write_bytes(untouched)
        return done

    recorded = {"figures": figures(referee, ledger), "printed": {}, "undone and redone": {}}
    for night in nights(ledger):
        referee("export", "night", "--night", night, "-o", WRITTEN / f"{ledger}-{night}.txt")
        if (ledger, night) == REMOVED:
            continue
        hands = [f"hand {each['hand']}" for each in recorded["figures"].get(f"hands {night}", [])]
        looks = ["log", "balances", *hands, "why"] if hands else ["log", "balances"]
        printed = [answer["text"].split("\n") for answer in answers(afresh, ledger, night, looks)]
        recorded["printed"][night] = dict(zip(looks, printed, strict=True))
        if (ledger, night) != RUNNING_CLOCK:  # The clock writes lines of its own in between.
            lines = undo_and_redo(count_lines(afresh, night))
            recorded["undone and redone"][night] = states(answers(afresh, ledger, night, lines))

    tonight = LEDGERS[ledger]
    recorded["played on"] = states(answers(referee, ledger, tonight, played_on(ledger)))
    recorded["ended"] = ask(afresh, "balances", "--night", tonight)
    return recorded


def write(release):
    with tempfile.TemporaryDirectory() as folder:

        def on(ledger):
            return partial(run, cwd=release, env=os.environ | {"REFEREE_DB": str(Path(folder, f"{ledger}.db"))})

        write_season(on("season"))
        type_file(on("tournament"), "tournament.txt")
        write_correcting(on("correcting"), release, Path(folder, "correcting.db"))
        on("season")("export", "results", "-o", WRITTEN / "season-results.csv")
        on("season")("export", "phh", "--night", 1, "-o", WRITTEN / "season-1.phhs")
        for ledger in LEDGERS:
            db = Path(folder, f"{ledger}.db")
            keep(db, record(on(ledger), db), WRITTEN)


if __name__ == "__main__":
    WRITTEN.mkdir()
    write(Path(sys.argv[1]))
