"""`referee play`, `referee table` from a pipe, and reading the ledger back."""

import json
import os
import shutil
import signal
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

from tests.helpers import COMMAND, SAMPLES, needs_posix, run, run_json

FRIDAY = SAMPLES / "friday.txt"
TEXT = FRIDAY.read_text(encoding="utf-8")
NET = {"Doc": "-12.50", "Ming": "21.25", "Zoë": "6.50", "Big Al": "9.50", "Rich": "-24.75"}
SAVED_AS = {
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "cr": TEXT.replace("\n", "\r").encode(),
    "bom": TEXT.encode("utf-8-sig"),
    "utf-16": TEXT.encode("utf-16"),
    "utf-16-be without a bom": TEXT.encode("utf-16-be"),
    "windows-1252": TEXT.replace('"Big Al"', "“Big Al”").replace("'", "’").encode("cp1252"),
    "tabs": TEXT.replace(" ", "\t").encode(),
    "non-breaking spaces": TEXT.replace(" ", "\u00a0").encode(),
    "decomposed": unicodedata.normalize("NFD", TEXT).encode(),
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_a_night_file_however_it_was_saved(how):
    assert run_json("play", "-", input=SAVED_AS[how])["net"] == NET
    run("table", input=SAVED_AS[how])
    books = run_json("balances")
    assert (books["net"], books["title"]) == (NET, "Friday at Doc's")


def test_play_stores_nothing_unless_asked_and_nothing_twice(db):
    run("play", FRIDAY)
    assert not db.exists()
    assert "Stored as night 1" in run("play", FRIDAY, "--db", db).stdout
    assert "already stored" in run("play", "-", "--save", input=TEXT.replace("deal omaha8", "deal PLO8")).stdout
    run("play", "-", "--save", input=TEXT.replace("03-13", "03-20"))
    assert [night["date"] for night in run_json("nights")] == ["2026-03-13", "2026-03-20"]


def test_a_second_open_night_is_refused():
    run("table", input="date 2026-03-20\nseat Ann Bob\n")
    assert "only one open night" in run("play", "-", "--save", input="seat Cy Dee\n", code=1).stderr
    run("play", FRIDAY, "--save")
    assert [night["status"] for night in run_json("nights")] == ["closed", "open"]


def test_there_are_no_transfers_during_a_game_or_while_the_books_are_out():
    seated = "seat Ann Bob\nbuyin all 100\n"
    assert run_json("play", "-", input=seated + "deal holdem\n")["transfers"] is None
    assert run_json("play", "-", input=seated + "count Ann 90\n")["transfers"] is None
    books = run_json("play", "-", input=seated + "count Ann 143 Bob 57\n")
    assert books["transfers"] == [{"from": "Bob", "to": "Ann", "amount": "43.00"}]


@pytest.mark.parametrize("name", ["missing.txt", "."])
def test_a_file_that_cannot_be_read(name, tmp_path):
    assert name in run("play", name, code=1, cwd=tmp_path).stderr


def test_a_pipe_is_answered_line_by_line_and_goes_on_after_a_refusal():
    with subprocess.Popen(
        [*COMMAND, "table", "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as table:

        def ask(line):
            print(line, file=table.stdin, flush=True)
            return json.loads(table.stdout.readline())

        assert ask("seat Ann Bob Cy; buyin all 100; deal omaha")["max"] == "7.00"
        assert "over the pot limit" in ask("r8")["error"]
        assert not ask("x" * 100_000)["ok"]
        assert ask("p")["turn"] == "Ann"
        table.stdin.close()
        assert table.wait() == 1


def test_hands_and_one_hand_in_full():
    run("play", FRIDAY, "--save")
    hands = run_json("hands")
    assert [(hand["game"], hand["pot"]) for hand in hands[:2]] == [("omaha8", "29.25"), ("guts", "1.25")]
    assert run("hands", "--csv").stdout.split("\n")[5] == "5,Onion,63.25,Ming"
    assert run("hands", "--format", "github").stdout.startswith("|")
    printed = run("hand", 5).stdout
    assert "Turn: Rich bets $20.25, all-in. Ming calls $13, all-in." in printed
    assert "Push Ming $63.25" in printed
    assert run_json("hand", 5)["won"]["Ming"] == "32.00"
    assert "no finished hand 7" in run("hand", 7, code=1).stderr
    assert "no night 2" in run("hands", "--night", 2, code=1).stderr


@pytest.mark.parametrize("arguments", [["nonsense"], ["hand"], ["hand", "x"], ["nights", "--json", "--csv"]])
def test_a_wrong_call_exits_2(arguments):
    assert "Usage:" in run(*arguments, code=2).stderr


@needs_posix
def test_a_terminal_that_cannot_print_suits():
    printed = run("play", FRIDAY, env=os.environ | {"PYTHONIOENCODING": "ascii"}).stdout
    assert "Hand 1 | Omaha hi-lo | 2c 4d 8s Ts Jc" in printed


@pytest.mark.parametrize("arguments", ["balances --csv", "balances --format github", "stats --json", "export csv"])
def test_what_a_program_reads_is_utf8_in_any_code_page(arguments):
    run("table", input="seat 小明 小红; buyin all 5; close")
    printed = run(*arguments.split(), env=os.environ | {"PYTHONIOENCODING": "cp1252"}).stdout
    assert "小明" in (str(json.loads(printed)) if "json" in arguments else printed)


def test_a_bar_in_a_name_stays_in_its_cell():
    run("table", input='seat "A|B" Cy; buyin all 5')
    rows = run("balances", "--format", "github").stdout.splitlines()
    assert r"A\|B" in rows[2]
    assert len({row.replace(r"\|", "").count("|") for row in rows}) == 1


def test_a_folder_is_called_one(tmp_path):
    run("play", FRIDAY, "--save")
    for arguments in (["play"], ["report", "-o"], ["export", "csv", "-o"]):
        assert "is a folder" in run(*arguments, tmp_path, code=1).stderr


@needs_posix
def test_ctrl_c_during_a_long_command_stores_nothing(tmp_path, db):
    (night := tmp_path / "long.txt").write_text("seat Ann Bob\nbuyin all 1000\n" + "deal holdem; f\n" * 50_000)
    with subprocess.Popen([*COMMAND, "play", night, "--save"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as play:
        play.stdout.readline()
        play.send_signal(signal.SIGINT)
        error = play.communicate()[1]
    assert (play.returncode, error.strip()) == (130, b"Stopped.")
    assert not db.exists()


@needs_posix
@pytest.mark.parametrize(
    ("shell", "first", "ask"),
    [
        (
            "bash --norc",
            "",
            "COMP_WORDS=(referee bal); COMP_CWORD=1; _referee_completion referee; echo $COMPREPLY",
        ),
        (
            "zsh -f",
            "autoload -Uz compinit && compinit",
            "[[ $_comps[referee] == _referee_completion ]] && echo balances",
        ),
    ],
)
def test_completion_in_a_bare_shell(shell, first, ask, tmp_path):
    name = shell.split()[0]
    if not shutil.which(name):
        pytest.skip(f"{name} is not installed")
    source = run(env=os.environ | {"_REFEREE_COMPLETE": f"{name}_source"})
    if source.stderr:
        pytest.skip(source.stderr)  # The bash of macOS is too old for click's script.
    script = f"{first}\n{source.stdout}"
    path = {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}", "HOME": str(tmp_path)}
    done = subprocess.run([*shell.split(), "-c", f"{script}\n{ask}"], env=os.environ | path, capture_output=True)
    assert (done.stdout, done.stderr) == (b"balances\n", b"")
