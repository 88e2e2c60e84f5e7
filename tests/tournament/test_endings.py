"""Deals, results, busts in the log, and corrections that put a player out or bring her back."""

import pytest

from tests.helpers import Dealer, run, run_json
from tests.ledger.terminals import problems

FIVE = "seat Ann Bob Cy Dee Eve; tournament 20 chips 5000 bounty 4"


def test_a_bust_is_struck_by_its_own_number(dealer):
    dealer(f"{FIVE}; bust Eve by Ann; bust Dee by Bob; addon Ann; strike 6")
    assert "1002" in dealer("log")
    assert "Eve is back" in dealer("strike 1001")
    dealer("expect place Eve 0; expect place Dee 5; expect net Ann -24 Bob -20")
    assert "already struck" in dealer.refused("strike 1001")


@pytest.mark.parametrize(
    ("before", "line", "cause"),
    [
        ("", "result Ann Ann", "twice"),
        ("", "result 2 Ann", "no tournament 2"),
        ("seat Flo", "result Flo", "did not enter"),
        ("chop even", "result Ann", "deal was made"),
        ("", "chop Ann 50 Bob 50", "all who are left"),
        ("", "bust Cy by Ann Bob Dee by Eve", "one comma"),
        ("bust Eve by Ann; chop Ann 1 Bob 1 Cy 1 Dee 1", "strike 1001", "deal has been made"),
        ("count Ann 4000", "chop chips", "T1,000 too few"),
    ],
)
def test_refusals(dealer, before, line, cause):
    dealer(f"{FIVE}\n{before}")
    assert cause in dealer.refused(line)


def test_voiding_an_earlier_hand_brings_back_one_who_has_chips_again(dealer):
    dealer("seat Ann Bob Cy; tournament 20 chips 1000 bounty 5; levels 25/50; button Ann; deal holdem; f f")
    dealer("deal holdem; allin; c; f; win Cy; expect place Bob 3")
    dealer("void 1; expect place Bob 0; expect chips Bob 25; expect net Cy -25")


def test_a_shared_first_is_no_win_and_the_export_replays(db):
    with Dealer(db) as dealer:
        dealer(f"{FIVE}; bust Cy by Ann Bob, Dee by Eve; strike 1002; addon Ann; chop Ann 9 Bob 8 Dee 7 Eve 6")
        dealer("chop even; expect place Bob 1; tournament 10 chips 100; result Cy; result 2 Dee; close")
    wins = {row["player"]: row["wins"] for row in run_json("stats", "--by", "tournament")["tournaments"]}
    assert wins == {"Ann": 0, "Bob": 0, "Cy": 0, "Dee": 1, "Eve": 0}
    assert run_json("play", "-", input=run("export", "night").stdout) == run_json("balances")
    assert problems(db) == []


def test_a_later_change_of_seats_moves_no_odd_cent(dealer):
    dealer("seat Ann Bob Cy Dee Eve; tournament 20 chips 5000 bounty 5; bust Eve by Cy Bob Ann")
    dealer("seat Ann after Dee; bust Dee by Bob; expect net Ann -23.33 Cy -23.34")


def test_those_who_tie_share_a_sentence(dealer):
    assert "Bob, Cy and Dee tie for 2nd." in dealer("seat Ann Bob Cy Dee; tournament 20 chips 5000; result Ann")


@pytest.mark.parametrize("ending", ["result Bob Ann", "bust Cy by Ann; chop Ann 20 Bob 20"])
def test_cancel_takes_back_a_result_or_a_deal_and_the_fees(dealer, ending):
    dealer(f"seat Ann Bob Cy; tournament 20 chips 5000 bounty 5 fee 2 to Ann; {ending}; cancel tournament 1")
    dealer("expect due Ann 0 Bob 0 Cy 0")
