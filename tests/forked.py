"""Run the command in a fork of a process that has loaded it already, which saves most of a run's time.

The tests of the prompt, of pipes and of locales still start Python afresh.
"""

import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import referee.cli

TIMEOUT = 120
_PROCESSES = multiprocessing.get_context("forkserver" if os.name == "posix" else "spawn")
_PROCESSES.set_forkserver_preload(["tests.preload"])


def run_forked(arguments, input, cwd=None):
    """As `subprocess.run` with its output captured."""
    with tempfile.TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("stdin", "stdout", "stderr")]
        streams[0].write_bytes(input)
        process = _PROCESSES.Process(target=_command, args=(arguments, streams, cwd or Path.cwd(), dict(os.environ)))
        process.start()
        process.join(TIMEOUT)
        if process.is_alive():
            process.kill()
            raise subprocess.TimeoutExpired(arguments, TIMEOUT)
        return subprocess.CompletedProcess(
            arguments, process.exitcode, streams[1].read_bytes(), streams[2].read_bytes()
        )


def _command(arguments, streams, cwd, environment):
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    if os.name == "posix":
        time.tzset()
    for number, (path, mode) in enumerate(zip(streams, "rww", strict=True)):
        with path.open(mode) as file:
            os.dup2(file.fileno(), number)
    sys.stdin, sys.stdout, sys.stderr = (os.fdopen(number, mode, closefd=False) for number, mode in enumerate("rww"))
    sys.argv = ["referee", *arguments]
    referee.cli.main()
