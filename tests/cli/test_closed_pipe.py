"""As in `referee owes | head -0`: when the reader has gone, a command stops and says nothing."""

import os
import shutil
import subprocess

import pytest

from referee.cli import NAMES
from tests.helpers import COMMAND, ROOT, SAMPLES, run

CALLS = [
    "--help",
    "table",
    "table --json",
    "table --night 1",
    "watch --once",
    "play friday.txt",
    "showdown holdem --board 2c4d8sTsJc Ann=AcAd Bob=KsKd",
    "pot 45 180",
    "sidepots Ann=10 Bob=20 Cy=20",
    "odds holdem --board 2c4d8s Ann=AcAd Bob=KsKd",
    "icm 5000 3000 2000 --prizes 50/30/20",
    "games",
    "rules holdem",
    "balances",
    "settle",
    "settle --all",
    "paid Rich Ming 1 --another",
    "iou Rich Ming 1",
    "forgive Rich",
    "statement Ming",
    "payments",
    "payments remove 1",
    "owes",
    "owes Ming --csv",
    "nights",
    "nights remove 1",
    "hands",
    "hand 1",
    "stats",
    "league",
    "players",
    "players rename Rich Richard",
    "report -o -",
    "report -o night.html",
    "sql SELECT(1)",
    "check",
    "backup copy.db",
    "export night",
    "export csv -o night.csv",
    "import example.phh",
    "import nights.csv --json",
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    for file in (SAMPLES / "friday.txt", ROOT / "docs" / "example.phh"):
        shutil.copy(file, folder)
    (folder / "nights.csv").write_text("Date,Ann,Bob\n2024-03-15,5,-5\n")
    run("play", folder / "friday.txt", "--db", folder / "ledger.db")
    run("paid", "Rich", "Ming", 1, "--db", folder / "ledger.db")
    run("iou", "Rich", "Ming", 50, "--db", folder / "ledger.db")
    return folder


def test_every_command_is_tried():
    assert set(NAMES) <= {"serve", *(call.split()[0] for call in CALLS)}  # It runs until it is stopped.


@pytest.mark.parametrize("call", CALLS)
def test_a_closed_pipe_is_quiet(call, folder, tmp_path):
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, *call.split()], input=b"?\n", stdout=writing, stderr=subprocess.PIPE, cwd=tmp_path)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")
