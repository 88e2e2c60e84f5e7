"""One question, no ledger."""

import pytest

from tests.helpers import run, run_json

QUARTERED = ["omaha8", "--board", "2c 4d 8s Ts Jc", "Ann=Ac3dThTd", "Bob=As3s4c5d"]


def test_showdown(db):
    ruling = run_json("showdown", *QUARTERED, "--middle", "100")
    assert (ruling["high"], ruling["low"]) == (["Ann"], ["Ann", "Bob"])
    assert ruling["payouts"] == {"Ann": "75.00", "Bob": "25.00"}
    assert not db.exists()


def test_showdown_with_side_pots_a_fold_and_a_returned_bet():
    bets = [word for bet in ("ann=50", "Bob=100", "Cy=120", "Dee=80") for word in ("--bet", bet)]
    ruling = run_json("showdown", "holdem", "--board", "2c7d9hJs3s", "Ann=AsAd", "Bob=KsKd", "Cy=QsQd", *bets)
    assert ruling["payouts"] == {"Ann": "200.00", "Bob": "130.00", "Cy": "20.00"}


def test_showdown_says_that_it_does_not_cap_the_winner():
    hands = "showdown", "guts", "Ann=AsAd2c", "Bob=KsKd3c", "--middle", 50, "--with", "cap=10"
    assert "`cap-winner` is not applied" in run(*hands, "--with", "cap-winner=on").stdout
    assert "cap-winner" not in run(*hands).stdout


def test_names_are_optional_and_wild_cards_are_explained():
    printed = run("showdown", "draw", "2s2dKhKdKc", "AhQhJhTh2c", "--with", "wild=2").stdout
    assert "P1  five kings" in printed
    assert "P2: 2♣ as K♥" in printed


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["holdem", "--board", "2c7d9h", "AsAd", "KsKd"], "board of 5 cards"),
        (["holdem", "--board", "2c7d9hJs3s", "AsAd", "AsKd"], "A♠ is already in P1's hand"),
        (["omaha", "--board", "2c7d9hJs3s", "AsAd", "KsKd"], "has 4 cards, and P1 has 2"),
        (["omah", "AsAd"], "Did you mean `omaha`"),
        (["guts", "Ann=KK2", "ann=QQ2"], "named twice"),
        (["guts", "Ann=KK2", "Bob=QQ2", "--bet", "Ann=5"], "Bob has a hand but no bet"),
        (["liars", "AsAd", "KsKd"], "does not end in a showdown"),
    ],
)
def test_showdown_refusals(arguments, cause):
    done = run("showdown", *arguments, code=1)
    assert cause in done.stderr
    assert not done.stdout


@pytest.mark.parametrize(
    ("arguments", "call", "most", "adds"),
    [
        ("45 180 --mine 45", "135.00", "585.00", "540.00"),
        ("80", "0.00", "80.00", "80.00"),
        ("80 20 --with pot-rule=no-call", "20.00", "120.00", "120.00"),
        ("0 1 2", "2.00", "7.00", "7.00"),
    ],
)
def test_pot(arguments, call, most, adds):
    assert run_json("pot", *arguments.split()) == {"call": call, "max_to": most, "adds": adds}


def test_sidepots():
    assert run_json("sidepots", "Ann=50", "Bob=100", "Cy=120", "--folded", "Dee=80") == {
        "pots": [
            {"amount": "200.00", "eligible": ["Ann", "Bob", "Cy"]},
            {"amount": "130.00", "eligible": ["Bob", "Cy"]},
        ],
        "returned": {"Cy": "20.00"},
    }


def test_calculators_answer_mid_hand_under_the_nights_rules(four):
    four("house pot-rule no-call; house currency €; deal guts; in Ann Bob")
    assert "at most €120" in four("pot 80 20")
    assert "adding €120" in four("pot 80 20 mine 10")
    assert "buddha" in four("games")
    assert "Side pot 1 €100 · Bob and O'Neil" in four("sidepots Ann=50, Bob=100, O'Neil=100")
    assert "Push Ann €9" in four('showdown holdem --board "2c 7d 9h Js 3s" Ann="As Ad" Bob=KsKd --middle 9')
    assert "no option `--nonsense` here. Type it like `pot" in four.refused("pot --nonsense")
    four("win Ann; expect pot 4")


def test_odds_split_high_and_low_with_outs():
    odds = run_json("odds", "omaha8", "--board", "2c 4d 8s Kd", "Ann=Ac3dThTd", "Bob=As3s4c5d")
    assert (odds["exact"], odds["deals"]) == (True, 40)
    # The mean of the same forty showdowns, each paid by the referee.
    from referee import showdown
    from referee.cards.card import DECK, read_cards, spell

    rivers = set(DECK) - set(read_cards("2c4d8sKd Ac3dThTd As3s4c5d"))
    hands = {"Ann": "Ac3dThTd", "Bob": "As3s4c5d"}
    paid = [showdown("omaha8", hands, f"2c4d8sKd {spell([river])}", "100")["payouts"] for river in rivers]
    assert odds["equity"]["Bob"] == pytest.approx(sum(float(each.get("Bob", 0)) for each in paid) / 4000)
    assert odds["scoops"]["Bob"] == pytest.approx(sum("Ann" not in each for each in paid) / 40)
    assert "6s" in odds["outs"]["Bob"]


def test_dead_cards_leave_the_deck():
    odds = run_json("odds", "holdem", "--board", "2c7d9hJs", "AsAd", "KsKd", "--dead", "Kh")
    assert odds["equity"]["P2"] == pytest.approx(1 / 43)
    assert odds["outs"] == {"P1": [], "P2": ["Kc"]}


def test_exact_odds_before_the_flop():
    odds = run_json("odds", "holdem", "AsAh", "KdKc")
    assert (odds["exact"], odds["deals"]) == (True, 1_712_304)
    assert odds["equity"]["P1"] == pytest.approx((1_388_072 + 6_538 / 2) / 1_712_304)


def test_stud_hands_are_dealt_on_and_long_counts_are_sampled():
    last_card = run_json("odds", "razz", "As2s3s4sKdKh", "2d3d4d6c7cQh")
    assert (last_card["exact"], last_card["deals"]) == (True, 40 * 39)
    sampled = run_json("odds", "stud", "AsAd2c", "AhAc2d")
    assert not sampled["exact"]
    assert 0 < sampled["margin"] < 0.01
    assert sampled["equity"]["P1"] == pytest.approx(0.5, abs=0.02)
