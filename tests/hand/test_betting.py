"""The betting rules, each named for what it holds."""

import pytest

from tests.helpers import last_stored


@pytest.mark.parametrize(
    ("rule", "most"), [("pot-rule=standard", 140), ("pot-rule=no-call", 120), ("pot-rule=capped", 100)]
)
def test_the_three_pot_rules(dealer, rule, most):
    dealer(f"seat Ann Bob; buyin all 500; deal omaha {rule}; pickup turn 80 Ann Bob; bet 20; expect max {most}")
    assert f"The most is `raise to {most}`" in dealer.refused(f"raise to {most + 1}")


def test_the_maximum_is_never_below_the_minimum(four):
    four("deal omaha min-bet=10; pickup flop 4 Ann Bob; expect min 10; expect max 10")


def test_each_line_says_whose_turn_the_pot_the_call_and_the_limits(four):
    four("deal omaha")
    assert four("raise 6") == (
        "Cy raises to $6 (by $4, adding $6).\n→ Dee to act · pot $9 · call $6 · raise to $10–$21"
    )


def test_bare_raise_follows_the_house(four):
    assert "raises to $8 (by $6" in four("house bare-raise by; deal holdem; raise 6")
    assert "raises to $20" in four("raise to 20")


def test_tda_43_a_raise_is_by_at_least_the_largest_full_raise(four):
    four("deal holdem; r10; r30; expect min 50")
    assert "The least is `raise to 50`" in four.refused("r49")


def test_tda_47_a_check_then_a_short_all_in_does_not_reopen(four):
    four("count Bob 1; deal holdem; pickup flop 20 Ann Bob Cy; check; allin; expect min 3; call")
    assert "does not reopen" in four.refused("raise to 10")


def test_nobody_raises_when_nobody_can_answer(four):
    four("count Ann 30; deal holdem; pickup flop 20 Ann Bob; allin")
    assert "nobody has chips left" in four.refused("raise to 80")
    assert "Bob calls $30" in four("allin")


def test_the_last_player_matches_only_what_a_short_blind_put_in(four):
    four("count Bob 7; deal holdem blinds=5/10; expect call 10; f f; expect call 2; call; expect pot 14")


def test_what_nobody_matches_goes_back(four):
    assert "$70 goes back to Cy" in four("count Dee 30; deal holdem; allin; allin; f f")
    four("expect pot 63")


@pytest.mark.parametrize(("stack", "least", "reopened"), [(4, 10, False), (5, 15, True)])
def test_in_fixed_limit_half_a_bet_counts_as_one(four, stack, least, reopened):
    four(f"count Bob {stack}; deal holdem limit=10/20; pickup flop 40 Ann Bob Cy Dee; check; allin")
    four(f"expect min {least}; expect max {least}; call; call")
    four("raise" if reopened else "expect refused raise")


def test_no_cap_heads_up_unless_it_was_reached(four):
    four("deal holdem limit=2/4; f f; raise; raise; raise; raise; raise; expect call 2; misdeal")
    four("deal holdem limit=2/4; raise; raise; raise; fold; fold")
    assert "capped at 3 raises" in four.refused("raise")


def test_a_game_of_two_rounds_uses_each_bet_once(four):
    four("deal draw limit=2/4; expect min 2; rest check; expect min 4")


def test_min_bet_for_early_and_late_rounds(four):
    four("deal holdem min-bet=5/10; expect min 7; rest call; expect min 5; rest check; expect min 10")


def test_a_straddle_is_the_big_blind_of_the_first_round(four):
    four("deal holdem; straddle 5; expect turn Dee; expect min 10; rest call; expect pot 20; expect min 2")
    assert "before the first action" in four.refused("straddle")


def test_a_live_post_has_the_option_and_a_dead_one_is_dead_money(four):
    four("deal omaha; post Cy 2; post Cy 1 dead; expect call 0; expect pot 6; check; f f c")
    four("rest check; rest check; rest check; chop Bob Cy; expect won Ann -1 Bob 1 Cy 0")


def test_the_bring_in(four):
    four("deal stud limit=4/8 ante=1 bring-in=2; up Ann 9h Bob 2d Cy 2c Dee Ks; expect turn Cy")
    assert "must post the bring-in" in four.refused("fold")
    four("bringin; expect min 4; call; call; call")  # Only called, so she has no option.
    four("up Ann 9d Bob 3d Cy 4c Dee As; expect turn Ann; expect pot 12")


def test_completing_the_bring_in_is_not_a_raise(four):
    four("deal razz limit=4/8 bring-in=1; up Ann Kh Bob Ks Cy Ac Dee 2s; Bob bringin; raise; raise; raise; raise")
    four("expect call 12; expect refused raise")


def test_without_up_cards_the_first_named_opens(four):
    four("deal stud; expect turn Ann; Cy bets 1; expect turn Dee")
    assert "It is Dee's turn, not Ann's" in four.refused("Ann calls")


def test_short_forms_may_not_cross_a_round(four):
    four("deal holdem")
    assert "round ends before" in four.refused("c c c c c")
    assert "hand ends before" in four.refused("f f f f")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("check", "it is $2 to call"),
        ("call 3", "adds $2, not $3"),
        ("bet 10", "already a bet of $2"),
        ("raise", "How much?"),
        ("raise to 4.50", "smallest chip is $1"),
        ("raise to 500", "has only $100"),
        ("rest check", "cannot check"),
        ("bringin", "No bring-in is due"),
        ("in Ann", "`in` does not fit Hold 'em now. Cy to act"),
        ("deal omaha", "waits for Hold 'em to end"),
        ("cashout Ann", "Ann is in this game"),
    ],
)
def test_refusals(four, line, cause):
    four("deal holdem")
    assert cause in four.refused(line)


def test_all_in_above_the_pot_limit_is_refused(four):
    four("deal omaha")
    assert "over the pot limit" in four.refused("allin")
    assert "over the pot limit" in four.refused("allin 8")
    four("allin 7; expect difference -93")


def test_bets_are_whole_chips_around_an_odd_all_in(four):
    four("count Cy 5.30; deal omaha; allin; expect call 5.30; expect min 9; expect max 18")


def test_with_stacks_off_nothing_limits_a_bet_and_all_in_needs_its_amount(four):
    assert "raise to $4 or more" in four("house stacks off; deal holdem")
    assert "say how much" in four.refused("allin")
    four("r500; allin 37; f f; expect pot 77; win Dee; expect stack Dee 77 Cy 63")


def test_chips_bought_during_a_hand_play_from_the_next(four):
    assert "play from the next hand" in four("deal holdem; buyin Cy 50")
    four("expect max 100; expect stack Cy 150; misdeal; deal; expect max 150")


def test_a_resolved_line_has_whole_names_and_exact_amounts(four):
    four("deal plo\np c f; rest fold")
    assert last_stored(four, 2) == [
        "Dee deals omaha",
        "Cy raise to 7\nDee call 7\nAnn fold\nBob fold",
    ]


def test_a_bomb_pot_has_no_blinds_so_the_least_bet_is_its_ante(four):
    four("deal omaha bomb=5; expect turn Ann; expect min 5; expect max 20")


def test_a_short_bring_in_counts_in_full_however_it_is_typed(four):
    four("count Ann 2; deal stud limit=4/8 ante=1 bring-in=2; Ann allin; expect call 2")


def test_a_missed_blind_does_not_move_the_turn_but_a_button_straddle_does(four):
    four("deal holdem; post Dee 3; expect turn Cy; misdeal; deal; post Dee 4; expect turn Ann")
