"""The `showdown` calculator splits a pot in the same chips as the table does."""

import pytest

import referee

TIE = "showdown holdem board As Ks Qs Js Ts Ann 2c 3d Bob 2d 3c"


@pytest.mark.parametrize(
    ("setup", "money", "pushes"),
    [
        ("house chips green=25 black=100", "pot 125", "Push Ann $75, Bob $50"),
        ("house chips green=25 black=100", "bet Ann 50 Bob 60 folded Cy 25", "Push Ann $75, Bob $50"),
        ("house chips green=25 black=100", "pot 115", "Push Ann $60, Bob $55"),
        ("house chips green=25 black=100; house chip 1", "pot 125", "Push Ann $63, Bob $62"),
        ("house blinds 25/50", "pot 125", "Push Ann $63, Bob $62"),
        ("tournament 20 chips 5000", "pot 125", "Push Ann T75, Bob T50"),
    ],
)
def test_a_tie_is_split_in_chips_that_the_table_has(dealer, setup, money, pushes):
    dealer(f"seat Ann Bob Cy; {setup}")
    assert pushes in dealer(f"{TIE} {money}")


def test_the_api_splits_in_the_named_colours():
    ruling = referee.showdown("holdem chips=green=25", {"Ann": "2c3d", "Bob": "2d3c"}, "As Ks Qs Js Ts", "125")
    assert ruling["payouts"] == {"Ann": "75.00", "Bob": "50.00"}
