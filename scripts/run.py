"""Make `.venv` if need be, and run one of the project's tasks in it: `python scripts/run.py test`."""

import argparse
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
WORKERS = (os.cpu_count() or 1) + 1  # The spare one works while another waits for the disk or a browser.

# For each task: the extra that it needs, and its commands.
TASKS = {
    "demo": ("", ["referee play sample_sessions/friday.txt"]),
    "test": ("dev", ["python -m compileall -q referee", f"pytest -q -n {WORKERS} --dist worksteal"]),
    "lint": ("dev", ["ruff check .", "ruff format --check .", "mypy", "lint-imports"]),
    "docs": ("dev", ["python -m scripts.docs"]),
    "bench": ("bench", ["python -m compileall -q referee", "python -m benchmarks"]),
}


def run(command: str) -> None:
    program, *arguments = command.split()
    # The tests read and write their own files as UTF-8, which is not the default on Windows.
    if code := subprocess.call([BIN / program, *arguments], cwd=ROOT, env=os.environ | {"PYTHONUTF8": "1"}):
        sys.exit(code)


def install(extra: str) -> None:
    done = VENV / (extra or "installed")
    if done.exists() and done.stat().st_mtime >= (ROOT / "pyproject.toml").stat().st_mtime:
        return
    if not any(BIN.glob("pip*")):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    project = f".[{extra}]" if extra else "."
    # `compat` is a plain path entry, which starts faster than the import hook that is the default.
    run(f"python -m pip install -q --disable-pip-version-check --config-settings editable_mode=compat -e {project}")
    done.touch()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=TASKS)
    extra, commands = TASKS[parser.parse_args().task]
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"referee needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    install(extra)
    for command in commands:
        run(command)


if __name__ == "__main__":
    main()
