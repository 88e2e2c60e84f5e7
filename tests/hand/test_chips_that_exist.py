"""Dead blinds, carried side pots, the unit of a split, and steps that go in turn."""

import pytest

import referee

THREE = "seat Ann Bob Cy\n"
CHOPPED = "deal holdem; c f c; check down; chop Bob Cy\n"


def test_a_dead_small_blind_counts_in_the_pot_limit_before_the_flop_only(dealer):
    dealer("seat Ann Bob Cy Dee Eve; tournament 20 chips 5000; levels 100/200 200/400; deal omaha; rest fold; bust Bob")
    dealer("deal omaha; expect pot 200; expect max 700; rest call; expect max 800")


@pytest.mark.parametrize(
    ("rebuy", "won"),
    [("", "Ann 6 Bob 7 Cy -13"), ("buyin Ann 20", "Ann 8 Bob 5 Cy -13")],
    ids=["all-in", "bought more"],
)
def test_a_redeal_keeps_the_side_pots(dealer, rebuy, won):
    dealer(f"{THREE}buyin Ann 3; buyin Bob Cy 100; deal stud; b2 c c; b9 c\n{rebuy}\nredeal\nmisdeal")
    dealer(f"check down; show Ann AdAhAsAc5h7dJh Bob 3sKdKh4d6c8sTs Cy 2c3c4h9d9hJcQd; expect won {won}")


def test_totals_after_a_redeal_keep_the_side_pots(dealer):
    dealer(f"{THREE}buyin Ann 3; buyin Bob Cy 100; deal stud; b2 c c; b9 c; redeal; b2; totals Ann 0 Bob 5 Cy 5")
    dealer("win Ann; win Bob; expect won Ann 6 Bob 11 Cy -17")


def test_one_who_has_not_called_yet_keeps_her_chance_of_a_redealt_pot(dealer):
    dealer(f"{THREE}buyin all 100; deal stud; b2 c; redeal; check down; win Cy; expect won Ann -4 Bob -4 Cy 8")


@pytest.mark.parametrize(
    ("setting", "won"),
    [
        ("tournament 20 chips 5000; levels 25/50 50/100", "Bob 25 Cy 0"),
        ("tournament 20 chips 5000; levels 25/50 30/60", "Bob 15 Cy 10"),
        ("tournament 20 chips 5000; levels 25/50 50/100; house chip 1", "Bob 13 Cy 12"),
        ("buyin all 5000; stakes 25/50; house chips green=25 black=100", "Bob 25 Cy 0"),
        ("buyin all 5000; stakes 25/50", "Bob 13 Cy 12"),
    ],
)
def test_a_pot_is_split_in_chips_that_exist(dealer, setting, won):
    dealer(f"{THREE}{setting}\n{CHOPPED}expect won Ann -25 {won}")


def test_an_odd_bet_shows_a_smaller_chip_unless_it_went_back(dealer):
    dealer(f"{THREE}tournament 20 chips 5000; levels 25/50 50/100")
    dealer("deal holdem; r110 f c; check down; chop Bob Cy; expect won Ann -25 Bob 15 Cy 10\nundo")
    dealer("count Bob 9987 Cy 100; house limit none; deal holdem; allin; f c; chop Bob Cy; expect won Ann -25 Bob 25")


@pytest.mark.parametrize("first", ["ann stands pat", "Ann replaces"])
def test_one_players_word_does_not_close_the_replace(dealer, first):
    dealer(f"{THREE}buyin all 100; deal 213; rest check; rest check; rest check")
    for line in (first, "Bob replaces"):
        assert "Turn the" not in dealer(line)
    assert "Turn the bottom row" in dealer("Cy stands")
    dealer("undo")
    assert "Turn the bottom row" in dealer("none")


def test_a_bet_ends_the_replace_once_somebody_has_spoken(dealer):
    dealer(f"{THREE}buyin all 100; deal 213; rest check; rest check; rest check; Ann stands; bet 2; expect pot 4")


def test_the_deal_passes_in_screw_your_neighbor(dealer):
    assert "Cy deals" in dealer(f"{THREE}buyin all 9; deal cuckoo lives=2")
    assert "Ann deals" in dealer("lose Bob")
    assert "Cy deals" in dealer("lose Bob")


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
def test_the_showdown_calculator_splits_in_the_same_chips(dealer, setup, money, pushes):
    dealer(f"seat Ann Bob Cy; {setup}")
    assert pushes in dealer(f"{TIE} {money}")


def test_the_api_splits_in_the_named_colours():
    ruling = referee.showdown("holdem chips=green=25", {"Ann": "2c3d", "Bob": "2d3c"}, "As Ks Qs Js Ts", "125")
    assert ruling["payouts"] == {"Ann": "75.00", "Bob": "50.00"}
