"""From a cold start to an answer, beside the least that pokerkit needs to rule on two hands."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks import Figure

GOAL, RUNS = 0.35, 31
BOARD, HANDS = "2c4d8sTsJc", {"Ann": "Ac3dThTd", "Bob": "As3s4c5d"}
REFEREE = Path(sys.executable).with_name("referee")
OURS = [REFEREE, "showdown", "omaha8", "--board", BOARD, "--middle", "100"]
POKERKIT = f"""
from pokerkit import OmahaEightOrBetterLowHand, OmahaHoldemHand
paid = dict.fromkeys({HANDS}, 0)
for half in OmahaHoldemHand, OmahaEightOrBetterLowHand:
    hands = {{name: half.from_game(hole, {BOARD!r}) for name, hole in {HANDS}.items()}}
    winners = [name for name in hands if hands[name] == max(hands.values())]
    for name in winners:
        paid[name] += 50 // len(winners)
print("Push " + ", ".join(f"{{name}} ${{amount}}" for name, amount in paid.items()))
"""
LIBRARIES = "import click, msgspec, platformdirs, tabulate, tomli, wcwidth"  # Those that any ruling loads.


def timed(command: list, ending: str = "Push Ann $75, Bob $25\n") -> float:
    began = time.perf_counter()
    printed = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
    assert printed.endswith(ending), printed
    return (time.perf_counter() - began) * 1000


def to_first_line(ledger: Path) -> float:
    """A line is on the disk by the time that it is answered. The night is then abandoned, to make way for the next."""
    began = time.perf_counter()
    with subprocess.Popen([REFEREE, "table", "--db", ledger], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as table:
        table.stdin.write(b"seat Ann Bob\n")
        table.stdin.flush()
        assert table.stdout.readline().startswith(b"Seated")
        took = (time.perf_counter() - began) * 1000
        table.communicate(b"abandon\n")
    return took


def run() -> Iterator[Figure]:
    showdown, peer = [*OURS, *map("=".join, HANDS.items())], [sys.executable, "-c", POKERKIT]
    libraries = [sys.executable, "-c", LIBRARIES]
    with tempfile.TemporaryDirectory() as folder:
        ledgers = [Path(folder, f"{run}.db") for run in range(RUNS)]
        turns = [
            [to_first_line(each), to_first_line(each), timed(showdown), timed(libraries, ""), timed(peer)]
            for each in ledgers
        ]
    *ours, theirs = map(median, zip(*turns, strict=True))
    works = ["`table` to a stored line, in a new ledger", "`table` to a stored line, later", "`showdown` to a ruling"]
    works.append("its libraries alone")
    for work, mine, goal in zip(works, ours, (0, 0, GOAL, 0), strict=True):
        measured = f"{mine:.0f} ms; pokerkit {theirs:.0f} ms: {mine / theirs:.2f}"
        yield f"Cold start of {work}", measured, f"at most {goal}" * bool(goal), not goal or mine / theirs <= goal
