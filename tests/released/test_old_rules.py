"""Tournaments that were stored under rules that have since changed keep their figures."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.helpers import run, run_json
from tests.released.write_old_rules import LEDGER, NIGHTS


@pytest.fixture(autouse=True)
def copy_of_the_ledger(db):
    shutil.copy(LEDGER, db)


def results(db):
    with closing(sqlite3.connect(db)) as connection:
        return set(connection.execute("SELECT night, player, place, paid, prize, bounties FROM tournament_results"))


@pytest.mark.parametrize("night", range(1, len(NIGHTS) + 1), ids=NIGHTS)
def test_its_export_replays_to_the_same_figures(db, night):
    exported = run("export", "night", "--night", night).stdout
    assert "expect place" in exported
    again = run_json("play", "-", "--db", db.with_name("other.db"), input=exported)
    assert again["due"] == run_json("balances", "--night", night)["due"]


def test_a_correction_leaves_the_prizes_and_the_odd_cents(db):
    before = results(db)
    run("table", "--night", 4, input="seat Ann after Cy\nclose\n")
    assert results(db) == before
    run("check")
