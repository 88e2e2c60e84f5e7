"""`referee players unmerge`."""

import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from referee.ledger import merges, players
from referee.ledger.file import Ledger
from tests.books.nights import night
from tests.helpers import run, run_json
from tests.released.write_format_3 import WRITTEN

NAMES = ["Ann", "Bob", "Bobby", "Rob"]


@pytest.fixture
def season(db):
    night(db, "2026-01-02", {"Ann": 30, "Bob": -20, "Bobby": -10}, after="close\npaid Bobby Ann 1\npaid Bob Bobby 2")
    night(db, "2026-01-09", {"Ann": 12, "Bobby": -7, "Rob": -5})
    run("paid", "Bobby", "Ann", "3", "--night", 2)
    run("paid", "Bobby", "Ann", "4")
    for name, service in (("Bobby", "venmo"), ("Bobby", "paypal"), ("Bob", "paypal"), ("Rob", "cashapp")):
        run("players", "handle", name, service, f"{name}Smith")


def who_is_who(db):
    with Ledger(db) as ledger:
        tables = dict.fromkeys(["players", *(table for table, _ in merges.REFERENCES)])
        return {table: ledger.rows(f"SELECT * FROM {table}") for table in tables}


def listed():
    return {row["player"]: row for row in run_json("players")}


def test_everything_goes_back(db, season):
    before = who_is_who(db), run_json("owes")
    run("players", "merge", "Bobby", "Bob")
    answer = " ".join(run("players", "unmerge", "bobby").stdout.split())
    assert "with 2 nights and 4 payments" in answer and "handle on Venmo" in answer
    assert (who_is_who(db), run_json("owes")) == before
    assert run_json("check")["ok"]


def test_merges_are_taken_back_in_any_order(db, season):
    before, rng = who_is_who(db), random.Random(1)
    for _ in range(40):
        with Ledger(db) as ledger, ledger.writing():
            for _ in range(8):
                one, other = rng.sample(NAMES, 2)
                if players.find(ledger, one) != one:
                    merges.unmerge(ledger, one)
                elif players.find(ledger, other) != one:
                    merges.merge(ledger, one, players.find(ledger, other))
            for name in rng.sample(NAMES, len(NAMES)):
                if players.find(ledger, name) != name:
                    merges.unmerge(ledger, name)
        assert who_is_who(db) == before


def test_what_came_since_stays_and_is_named(db, season):
    run("players", "merge", "Rob", "Bobby")
    run("players", "merge", "Bobby", "Bob")
    run("players", "rename", "Bob", "Robert")
    night(db, "2026-01-16", {"Ann": 9, "Robert": -9})
    run("paid", "Robert", "Ann", "5")
    done = run_json("players", "unmerge", "Bobby")["unmerged"]
    assert (done["nights"], done["names"], done["nights_in_doubt"], done["payments_in_doubt"]) == (
        [1, 2],
        ["Rob"],
        [3],
        [5],
    )
    assert (listed()["Bobby"]["also"], listed()["Robert"]["nights"]) == (["Rob"], 2)


def test_seats_go_by_the_record_and_not_by_their_spelling(db, season):
    for old, new in (("Bob", "X"), ("Bobby", "Bob"), ("X", "Bobby")):
        run("players", "rename", old, new)
    before = who_is_who(db)
    run("players", "merge", "Bobby", "Bob")
    run("players", "unmerge", "Bobby")
    assert who_is_who(db) == before


def test_a_merge_without_a_record_goes_by_the_seats(db, season):
    before = who_is_who(db)
    run("players", "merge", "Bobby", "Bob")
    with closing(sqlite3.connect(db)) as file:
        file.executescript("DELETE FROM merged_seats; DELETE FROM merged_payments")
        file.executescript("UPDATE merges SET last_night = NULL, last_payment = NULL")
    done = run_json("players", "unmerge", "Bobby")["unmerged"]
    assert (done["payments"], done["payments_in_doubt"]) == ([1, 2, 3], [4])
    assert who_is_who(db)["seats"] == before["seats"]


def test_a_merge_of_the_last_release_after_a_later_merge(db):
    shutil.copy(WRITTEN / "season.sqlite", db)
    run("players", "merge", "Bob", "Mr Cyrus")
    assert "An older release" in run("players", "unmerge", "Bobby").stdout
    run("players", "unmerge", "Bob")
    rows = who_is_who(db)
    names = {row["id"]: row["name"] for row in rows["players"]}
    seats = {(row["name"], names[row["player_id"]]) for row in rows["seats"] if row["name"].startswith("Bob")}
    assert seats == {("Bob", "Bob"), ("Bobby", "Bobby")}
    assert run_json("check")["ok"]


def test_taking_the_merged_name_makes_only_that_merge_final(season):
    run("players", "merge", "Rob", "Bobby")
    run("players", "merge", "Bobby", "Bob")
    assert "no longer" in run("players", "rename", "Bob", "Bobby").stdout
    assert "Name the one who was: Rob" in run("players", "unmerge", "Bobby", code=1).stderr
    assert run_json("players", "unmerge", "Rob")["unmerged"]["nights"] == [2]
    assert "no player called" in run("players", "unmerge", "Zed", code=1).stderr
