"""Each benchmark runs in a process of its own, so that none finds a memo that another has filled."""

import subprocess
import sys
from importlib import import_module

NAMES = [
    "start",
    "prompt",
    "ranking",
    "showdown",
    "wild",
    "odds",
    "phh",
    "settling",
    "table",
    "keys",
    "phones",
    "books",
    "sheet",
    "tournament",
    "league",
    "scale",
    "disk",
]


def main(names: list[str]) -> int:
    if len(names) > 1:
        return max(subprocess.run([sys.executable, "-m", "benchmarks", name]).returncode for name in names)
    missed = False
    for work, measured, goal, holds in import_module(f"benchmarks.{names[0]}").run():
        print(f"{work}: {measured}" + f"  [{goal}: {'holds' if holds else 'MISSED'}]" * bool(goal), flush=True)
        missed |= not holds
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or NAMES))
