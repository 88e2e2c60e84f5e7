"""`referee sql`."""

import csv
import io
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

from referee.errors import Illegal, LedgerTrouble, Refused, Unreadable
from referee.ledger.file import Ledger
from referee.ledger.query import query
from tests.helpers import COMMAND, ROOT, needs_linux, run, run_json

NETS = "SELECT player, net FROM night_results ORDER BY net"
ENDLESS = "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers) SELECT {} FROM numbers"


@pytest.fixture
def ledger(dealer):
    """It is open for writing, so that only the query's own guard protects it."""
    dealer("seat Ann Bob; buyin all 20; cashout Ann 25; cashout Bob 15; close")
    return dealer.ledger


def test_each_form_of_the_answer(ledger, db):
    assert run("sql", NETS).stdout == "player      net\n--------  -----\nBob        -500\nAnn         500\n\n2 rows.\n"
    assert run_json("sql", NETS, "--db", db) == [{"player": "Bob", "net": -500}, {"player": "Ann", "net": 500}]
    assert run("sql", NETS, "--csv").stdout == "player,net\nBob,-500\nAnn,500\n"
    assert run("sql", NETS, "--format", "github").stdout.split("\n")[2] == "| Bob      |  -500 |"


def test_no_ledger_reads_as_an_empty_one(db):
    assert run("sql", NETS).stdout.endswith("\n0 rows.\n")
    assert run_json("sql", NETS) == []
    assert run("sql", NETS, "--csv").stdout == "player,net\n"
    assert not db.exists()


def test_an_older_ledger_has_todays_views_and_is_not_changed(db):
    shutil.copy(old := ROOT / "tests" / "ledger" / "fixtures" / "format-1.sqlite", db)
    assert run_json("sql", "SELECT count(*) AS n FROM all_payments")[0]["n"] > 0
    assert db.read_bytes() == old.read_bytes()


def test_nulls_blobs_infinity_and_a_name_twice():
    sql = "SELECT NULL AS a, x'00ff' AS a, 1e999 AS b, '007' AS c"
    assert run_json("sql", sql) == [{"a": None, "a_2": "00FF", "b": "inf", "c": "007"}]
    assert run("sql", sql, "--csv").stdout == "a,a_2,b,c\n,00FF,inf,007\n"
    assert run("sql", sql).stdout.split("\n")[2].split() == ["NULL", "00FF", "inf", "007"]


def test_text_stays_text():
    sql = """SELECT -1.5 AS "=a|b", char(27) || '=1' AS b UNION ALL SELECT '-x', 'two' || char(10) || 'lines'"""
    rows = list(csv.reader(io.StringIO(run("sql", sql, "--csv").stdout)))
    assert rows == [["'=a|b", "b"], ["-1.5", "'=1"], ["'-x", "two\nlines"]]
    assert run_json("sql", sql)[0]["b"] == "\x1b=1"
    for form in ([], ["--format", "github"]):
        printed = run("sql", sql, *form).stdout
        assert "\x1b" not in printed and "two lines" in printed
    assert r"=a\|b" in printed


@pytest.mark.parametrize(
    "sql",
    [
        "INSERT INTO players DEFAULT VALUES",
        "WITH one AS (SELECT 1) DELETE FROM postings RETURNING *",
        "UPDATE nights SET title = 'x'",
        "UPDATE sqlite_master SET sql = ''",
        "DROP VIEW night_results",
        "CREATE TEMP TABLE mine (a)",
        "PRAGMA user_version = 9",
        "PRAGMA query_only = OFF",
        "PRAGMA wal_checkpoint",
        "ATTACH 'other.db' AS other",
        "VACUUM INTO 'other.db'",
        "SELECT load_extension('./other')",
        "COMMIT",
        "ANALYZE",
        "SELECT 1; DELETE FROM postings",
    ],
)
def test_nothing_writes_or_reaches_another_file(sql, ledger, tmp_path, monkeypatch):
    def everything():
        return list(ledger.db.iterdump()), ledger.value("PRAGMA user_version"), sorted(tmp_path.iterdir())

    monkeypatch.chdir(tmp_path)
    before = everything()
    with pytest.raises(Refused) as refusal:
        query(ledger, sql)
    assert not isinstance(refusal.value, LedgerTrouble)
    assert everything() == before


@pytest.mark.parametrize(
    ("sql", "first"),
    [
        ("SELECT value FROM json_each('[7]')", 7),
        ("SELECT name FROM pragma_table_info('night_results')", "night"),
        ("PRAGMA application_id", 0x504B5246),
        ("SELECT 7; -- and a comment", 7),
        (ENDLESS.format("n") + " LIMIT 3", 1),
    ],
)
def test_whatever_only_reads_is_allowed(sql, first, ledger):
    assert query(ledger, sql)[1][0][0] == first


@pytest.mark.parametrize(
    ("sql", "cause"),
    [
        ("SELEC 1", 'near "SELEC": syntax error'),
        ("SELECT nett FROM night_results", "no such column: nett"),
        ("SELECT 1; SELECT 2", "one statement"),
        ("SELECT ?", "bindings"),
        ("SELECT 1 LIMIT 'x'", "mismatch"),
        ("SELECT CAST(x'ff' AS TEXT)", "UTF-8"),
        ("SELECT '\udcff'", "surrogates"),
        ("", "asks for nothing"),
    ],
)
def test_a_mistake_is_named(sql, cause, ledger):
    with pytest.raises(Unreadable, match=cause):
        query(ledger, sql)


def test_the_command_blames_the_query_or_the_file_whichever_is_at_fault(db):
    assert run("sql", "SELECT * FROM nope", code=1).stderr == "The query cannot be run: no such table: nope.\n"
    assert "only reads" in run("sql", "DELETE FROM nights", code=1).stderr
    db.write_text("Not a ledger. " * 100)
    assert "is not a ledger" in run("sql", NETS, code=1).stderr


def test_endless_rows_are_refused():
    with Ledger() as empty, pytest.raises(Illegal, match="more than 500,000 values"):
        query(empty, ENDLESS.format("n"))


@needs_linux
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_runaway_query_can_be_stopped(number):
    def seconds_worked():
        return int(Path(f"/proc/{running.pid}/stat").read_text().split()[13]) / os.sysconf("SC_CLK_TCK")

    with subprocess.Popen([*COMMAND, "sql", ENDLESS.format("count(*)")], stderr=subprocess.PIPE) as running:
        try:
            while running.poll() is None and seconds_worked() < 2:  # By then it is inside SQLite.
                time.sleep(0.05)
            running.send_signal(number)
            error = running.communicate(timeout=60)[1]
        finally:
            running.kill()
    assert (running.returncode, error.strip()) == (130, b"Stopped.")
