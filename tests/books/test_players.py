import pytest

from tests.books.nights import night, owed
from tests.helpers import Dealer, run, run_json


@pytest.fixture
def two_bobs(db):
    night(db, "2026-01-02", {"Ann": 30, "Bob": -20, "Bobby": -10})


def listed(*arguments):
    return {row["player"]: row for row in run_json("players", *arguments)}


def test_a_renamed_player_keeps_her_debts_and_frees_the_name(db, two_bobs):
    run("players", "rename", "bob", "Big Bob")
    run("paid", "Big Bob", "Ann", "5")
    night(db, "2026-01-09", {"Ann": 1, "Bob": -1})
    assert owed("Big Bob") == [(1, "Big Bob", "Ann", "15.00")]
    assert owed("Bob") == [(2, "Bob", "Ann", "1.00")]


def test_merging_two_who_sat_on_one_night(db, two_bobs):
    run("players", "handle", "Bobby", "venmo", "@bob-1")
    run("players", "merge", "Bobby", "Bob")
    assert run_json("balances")["net"] == {"Ann": "30.00", "Bob": "-30.00"}
    run("paid", "Bobby", "Ann", "25")
    assert owed() == [(1, "Bob", "Ann", "5.00")]
    night(db, "2026-01-09", {"Ann": 1, "bobby": -1})
    bob = {"player": "Bob", "nights": 2, "last": "2026-01-09", "venmo": "bob-1", "also": ["Bobby"]}
    assert listed()["Bob"].items() >= bob.items()
    run("players", "rename", "Bob", "Bobby")
    assert list(listed()) == ["Ann", "Bobby"]


def test_a_merged_player_owes_herself_nothing(two_bobs):
    run("players", "merge", "Bob", "Ann")
    assert owed() == [(1, "Bobby", "Ann", "10.00")]


def test_the_open_table_takes_and_prints_the_new_name(four):
    run("players", "rename", "Bob", "Rob")
    assert "Rob buys" in four("buyin Rob 5")
    assert "Rob pays Ann" in four("seat Eve; count rob 95 Ann 110; close")
    assert owed() == [(1, "Rob", "Ann", "10.00")]


def test_handles_and_db_in_either_place(tmp_path):
    other = tmp_path / "other.db"
    with Dealer(other) as dealer:
        dealer("seat Ann Bob")
    run("players", "--db", other, "handle", "Ann", "PayPal", "https://paypal.me/annlee")
    assert listed("--db", other)["Ann"]["paypal"] == "annlee"
    assert run_json("players", "handle", "Ann", "paypal", "--clear", "--db", other)["paypal"] is None


def test_refusals(two_bobs):
    before = listed()
    for arguments, cause in [
        ("rename Bobby bob", "Did you mean `referee players merge Bobby Bob`"),
        ("rename Anne Jo", "Did you mean `Ann`"),
        ("merge Bob BOB", "already Bob"),
        ("handle Ann venmo a/b", "not a Venmo name"),
    ]:
        assert cause in run("players", *arguments.split(), code=1).stderr
    assert listed() == before


def test_a_refusal_makes_no_ledger(db):
    run("players", "rename", "Ann", "Jo", code=1)
    assert not db.exists()
