"""Any night corrected, removed and restored, and players followed through all of it."""

import shutil

import pytest

from tests.books.nights import night, owed
from tests.formats.test_import import nets, rows
from tests.helpers import Dealer, run, run_json
from tests.released.test_first_release import WRITTEN, recorded


@pytest.fixture
def paid_night(db):
    night(db, "2026-01-02", {"Ann": 20, "Bob": -20})
    run("paid", "Bob", "Ann", "20")


def test_a_night_is_corrected_while_tonights_is_open(db, paid_night, four):
    four("deal holdem")
    assert "Ann pays Bob $5" in run("table", "--night", 1, input="count Ann 115 Bob 85").stdout
    assert owed() == [(1, "Ann", "Bob", "5.00")]
    four("call")
    run("check")


def test_leaving_says_what_is_still_off(db, paid_night):
    assert "$5 less in chips" in run("table", "--night", 1, input="count Ann 115", code=1).stderr
    assert "`referee table --night 1`" in " ".join(run("owes").stdout.split())
    night(db, "2026-01-09", {"Ann": 1, "Bob": -1})
    assert (owed(), run_json("stats")["nights"]) == ([(2, "Bob", "Ann", "1.00")], {"$": 1})
    run("check")
    run("table", "--night", 1, input="undo")
    assert owed() == [(2, "Bob", "Ann", "1.00")]


def test_a_difference_goes_where_it_went_before(db):
    night(db, "2026-01-02", {"Ann": 20, "Bob": -18}, after="close on Ann")
    run("table", "--night", 1, input="night At Bob's")
    assert (nets(db), run_json("balances")["title"]) == ({"Ann": 18_00, "Bob": -18_00}, "At Bob's")


def test_an_imported_night_is_corrected_and_stays_paid(db, tmp_path):
    (file := tmp_path / "a.csv").write_text("Date,Player,Buy-in,Cash-out\n2025-03-07,Ann,20,35\n2025-03-07,Bob,20,5")
    run("import", file)
    run("table", "--night", 1, input="buyin Bob 10 earlier\ncount Ann 45\ndate 2025-03-06")
    assert (nets(db), owed(), run_json("balances")["date"]) == ({"Ann": 25_00, "Bob": -25_00}, [], "2025-03-06")


def test_a_removed_night_leaves_what_was_paid(db, paid_night):
    run("nights", "remove", 1)
    assert (run_json("nights"), run_json("stats")["players"], owed()) == ([], [], [(None, "Ann", "Bob", "20.00")])
    assert "nights restore 1" in run("table", input="undo", code=1).stderr
    assert [each["night"] for each in run_json("nights", "--removed")] == [1]
    run("nights", "restore", 1)
    assert (nets(db)["Ann"], owed()) == (20_00, [])


def test_a_night_in_which_nobody_sat_blocks_nothing_and_uses_no_number(db, paid_night):
    run("table", input="stakes 1/2")
    run("table", input="reopen\nclose")
    for lines in ("stakes 1/2\nclose", "night Friday\nabandon", "seat Zed\nundo", "stakes 2/4"):
        run("table", input=lines)
    run("table", input="date 2026-01-09; seat Ann Bob; buyin all 9; deal holdem; expect pot 6")
    assert [each["night"] for each in run_json("nights")] == [1, 2]
    run("check")


def test_a_seat_goes_back_to_the_player_who_had_it(db, paid_night):
    with Dealer(db) as dealer:
        dealer("seat Ann\nseat Bob")
        run("players", "rename", "Bob", "Rob")
        assert "Rob" in dealer("undo\nredo")
    assert {row["player"]: row["nights"] for row in run_json("players")} == {"Ann": 2, "Rob": 2}


def test_a_reopened_night_takes_and_prints_todays_names(db):
    night(db, "2026-01-02", {"Ann": 30, "Bobby": -20, "Cy": -10})
    night(db, "2026-01-01", {"Dee": 1, "Bob": -1})
    for change in ("merge Bobby Bob", "rename Ann X1", "rename Cy Ann", "rename X1 Cy"):
        run("players", *change.split())
    said = run("table", input="reopen\ncount Bob 85 Cy 125\nstacks\nlog\nclose\nAnn paid Cy 10").stdout
    assert "Bobby" not in said
    assert "Bob pays Cy $15" in said
    assert owed("Cy") == [(1, "Bob", "Cy", "15.00")]


def test_the_first_releases_untidy_books_owe_what_they_did(db):
    shutil.copy(WRITTEN / "untidy.sqlite", db)
    assert run_json("owes")["transfers"] == recorded("untidy")["owes"]["transfers"]
    assert [(each["from"], each["amount"]) for each in run_json("payments")["payments"]] == [("Ann", "10.00")]
    assert "Half of a set-off was taken back" in run("check", code=1).stdout
    run("payments", "remove", 2)
    assert owed() == []
    run("table", "--night", 1, input="count Ann 25 Cy 5")
    assert (owed(), nets(db)["Cy"]) == ([], -25_00)
    run("nights", "remove", 1)
    assert owed() == []
    run("check")


def test_the_first_releases_set_offs_do_not_erase_a_debt(db):
    shutil.copy(WRITTEN / "season.sqlite", db)
    assert [each["amount"] for each in run_json("payments")["payments"]] == ["25.00", "4.00"]
    run("nights", "remove", 2)
    assert "Ann owes $26" in run("owes", "Ann").stdout
    run("check")


def test_check_finds_debts_that_do_not_follow_from_the_records(db, paid_night):
    with Dealer(db) as dealer, dealer.ledger.writing():
        dealer.ledger.run("UPDATE payments SET amount = 1500")
    assert "not what the nights and the payments give" in run("check", code=1).stdout
    assert rows(db, "SELECT unpaid FROM night_payments") == [(0,)]
