"""From `referee table`, with a night open, to a prompt that takes keys; beside litecli, on the same file."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import pexpect

from benchmarks import Figure
from benchmarks.start import LIBRARIES

GOAL, RUNS = 0.70, 21
REFEREE, LITECLI = (Path(sys.executable).with_name(name) for name in ("referee", "litecli"))
BARE_PROMPT = [sys.executable, "-c", f"{LIBRARIES}, prompt_toolkit, sqlite3; prompt_toolkit.prompt('> ')"]
NIGHT = """
seat Ann Bob Cy Dee; buyin all 40; stakes 1/2
deal holdem; call; call; call; check; flop 2c 4d 8s; bet 5; fold; fold; fold
deal omaha8; call; raise 6
"""


def to_first_key(command: list, folder: str) -> float:
    """Milliseconds until the prompt has drawn a key, which is pressed as soon as the prompt is seen."""
    environment = os.environ | {"TERM": "xterm-256color", "XDG_CONFIG_HOME": folder}
    began = time.perf_counter()
    program, *arguments = map(str, command)
    with pexpect.spawn(program, arguments, env=environment, echo=False) as terminal:
        terminal.delaybeforesend = terminal.delayafterread = None
        terminal.expect_exact("\x1b[6n")  # Both ask where the cursor is, as they first draw the prompt.
        terminal.send("\x1b[10;1R@")
        terminal.expect_exact("@")
        return (time.perf_counter() - began) * 1000


def run() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        ledger = Path(folder, "ledger.db")
        ours, peer = [REFEREE, "table", "--db", ledger], [LITECLI, ledger]
        subprocess.run(ours, input=NIGHT.encode(), stdout=subprocess.DEVNULL, check=True)
        turns = [[to_first_key(each, folder) for each in (ours, BARE_PROMPT, peer)] for _ in range(RUNS)]
    mine, bare, theirs = map(median, zip(*turns, strict=True))
    measured = f"{mine:.0f} ms; litecli {theirs:.0f} ms: {mine / theirs:.2f}"
    yield (
        "`table`, with a hand in play, to a prompt that takes keys",
        measured,
        f"at most {GOAL}",
        mine / theirs <= GOAL,
    )
    yield "An empty prompt with the same libraries", f"{bare:.0f} ms: {bare / theirs:.2f}", "", True
