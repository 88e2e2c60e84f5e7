"""Real `referee table` processes, typed at through a pipe."""

import ctypes
import json
import os
import sqlite3
import subprocess
from contextlib import closing

from referee.ledger.check import check
from referee.ledger.file import Ledger
from referee.ledger.packing import pack, unpack
from tests.helpers import COMMAND

MID_HAND = ["seat Ann Bob Cy Dee; buyin all 100", "stakes 1/2", "deal holdem", "raise to 6", "call"]
CLOSED = "seat Ann Bob; buyin all 50\ncount Ann 70 Bob 30\nclose"


class Terminal:
    def __init__(self, *arguments, **options):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        self.process = subprocess.Popen([*COMMAND, "table", "--json", *arguments], text=True, **pipes, **options)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        try:
            assert "Traceback" not in self.process.communicate(timeout=60)[1]
        finally:
            self.process.kill()

    def send(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines))
        self.process.stdin.flush()

    def answer(self):
        return json.loads(self.process.stdout.readline() or self.process.stderr.read())

    def __call__(self, *lines):
        """Every line must be accepted. Returns the last answer."""
        for line in lines:
            self.send(line)
            answer = self.answer()
            assert answer["ok"], f"{line}: {answer['error']}"
        return answer

    def refused(self, line):
        self.send(line)
        answer = self.answer()
        assert not answer["ok"], f"{line}: {answer['text']}"
        return answer["error"]


def obey_permissions():
    """For `preexec_fn`. Root gives up its right to ignore them, which is all that sets it apart here."""
    drop_capability, ignore_permissions = 24, 1
    if os.geteuid() == 0 and ctypes.CDLL(None).prctl(drop_capability, ignore_permissions, 0, 0, 0):
        raise PermissionError("cannot drop CAP_DAC_OVERRIDE")


def limit_files(size, process=0):
    """A disk that is full at this size, for a process or for this one. With None there is room again."""
    import resource

    resource.prlimit(
        process, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY if size is None else size, resource.RLIM_INFINITY)
    )


def typed_lines(path):
    with Ledger(path, read_only=True) as ledger:
        return [row["typed"] for row in ledger.rows("SELECT typed FROM lines ORDER BY id")]


def problems(path):
    with Ledger(path, read_only=True) as ledger:
        return check(ledger).problems


def tamper(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.create_function("pack", 1, lambda text: text and pack(text.encode()))
        connection.create_function("unpack", 1, lambda packed: packed and unpack(packed).decode())
        connection.executescript(script)


def files(folder):
    """Everything in the folder but SQLite's index of its log, which readers share."""
    return {path.name: path.read_bytes() for path in folder.iterdir() if not path.name.endswith("-shm")}
