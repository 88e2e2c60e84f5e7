"""What the referee says beside a ruling, so that no result is a surprise."""

from tests.helpers import run


def test_cards_first_gives_the_ruling_so_far(four):
    said = four("deal omaha8; board 2c 4d 8s Ts Jc; show Ann Ac3dThTd; show Bob As3s4c5d")
    assert "Split: Ann 3/4, Bob 1/4 of the pot." in said
    assert "Bob's five-high straight does not count: exactly two must come from the hand." in said


def test_odds_are_shares_of_the_money(four):
    four("buyin Bob Cy 100; deal holdem; totals Ann 10 Bob 200 Cy 200; board 2d 9h Js 3c")
    ann = next(row for row in four("show Ann AsAd; show Bob KcKd; show Cy 7h4c; odds").splitlines() if "A♠" in row)
    assert "7.0%" in ann  # She wins 40 of 42 rivers, for a main pot of 30 out of 410.


def test_the_middle_is_no_player():
    assert (
        "Main pot $67.50 · ann, bob and cy can" in run("sidepots", "ann=12.50", "bob=37", "cy=55", "middle=30").stdout
    )


def test_a_skipped_big_blind_is_told_without_a_settings_name(four):
    said = four("deal holdem; rest fold; away Ann; deal holdem")
    assert "since the button moves one player" in " ".join(said.split())
    assert "button-rule" not in said


def test_a_short_box_stops_the_close(dealer):
    dealer("seat Ann Bob; buyin all 40 cash; count box 60; count Ann 50 Bob 30")
    assert "$20 short" in dealer.refused("close")
    assert "The box holds $60." in dealer("close share")


def test_a_setting_that_does_nothing_says_so(four):
    assert "`bet-cap=20`" in four("deal holdem cap=20")
    assert "`straights=on` changes nothing" in four("misdeal; deal guts low straights=on")


def test_an_announced_pot_includes_a_dropouts_half(four):
    said = four("deal double-revenge; in Ann Bob Cy; in Ann Bob; win Ann")
    assert "The pot is now $6" in said
    four("expect pot 6")


def test_the_auction_is_named_in_the_cost_of_losing(four):
    assert "Losing costs $4, and whatever the auction adds" in four("deal guts auction")


def test_a_private_deal_is_told_round_by_round_and_not_exported_early(four):
    four("deal 357; in Ann Bob; show Ann Kh Qd 9c; show Bob Jc Js 8d")
    assert "Kh" not in run("export", "night").stdout
    four("in Ann Cy; win Cy; none")
    assert "$8  Bob, Cy" in four("hands")
    told = four("hand 1")
    assert told.index("On 3 cards") < told.index("Bob wins") < told.index("On 5 cards") < told.index("Cy wins")


def test_baseball_guts_plays_the_best_three(four):
    assert "best three" in four("rules guts baseball")


def test_the_games_fit_one_screen(four):
    assert len(four("games").splitlines()) < 20


def test_a_refusal_points_to_the_floor(four):
    assert "`rules oversize pot bet`" in four.refused("deal omaha; raise to 50")
    assert "Source" in four("rules oversize pot bet")
