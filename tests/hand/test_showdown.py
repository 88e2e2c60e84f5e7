"""Pots, halves, odd chips, mucks and the table's word."""

import pytest

from referee.money.pots import Pot, build_pots, divide

DRY = "board 2c 7d 9h Js 3s"


def test_odd_chips_go_one_each_and_small_change_with_the_first():
    assert divide(1400, 3, 100) == [500, 500, 400]
    assert divide(1230, 3, 100) == [430, 400, 400]


def test_folded_chips_above_the_top_layer_join_it():
    assert build_pots({"Ann": 5, "Bob": 9, "Cy": 20}, ["Ann", "Bob"], dead=1) == [
        Pot(16, ("Ann", "Bob"), 0),
        Pot(19, ("Bob",), 1),
    ]


def test_the_ruling_meets_the_standard(four):
    four("deal omaha8; totals Ann 50 Bob 50 folded Cy 3; board 2c 4d 8s Ts Jc; show Ann Ac 3d Th Td")
    assert four("show Bob As 3s 4c 5d").split("\n") == [
        "Hand 1 · Omaha hi-lo · 2♣ 4♦ 8♠ T♠ J♣",
        "",
        "      High                              Low",
        "Ann   three tens  T♥ T♦ + T♠ J♣ 8♠      8-4-3-2-A  A♣ 3♦ + 2♣ 4♦ 8♠",
        "Bob   pair of fours  A♠ 4♣ + 4♦ J♣ T♠   8-4-3-2-A  A♠ 3♠ + 2♣ 4♦ 8♠",
        "",
        "Bob's five-high straight does not count: exactly two must come from the hand.",
        "",
        "Main pot $103 · Ann and Bob can win it",
        "  High  $52  Ann               (the odd chip goes to high)",
        "  Low   $51  Ann $26, Bob $25  (tied; odd chip to the first left of the button)",
        "",
        "Push Ann $78, Bob $25",
    ]
    why = four("why")
    assert "High: Ann (three tens) beats Bob (pair of fours)." in why
    assert "Low: Ann = Bob (8-4-3-2-A)." in why
    assert "Put in: Ann $50, Bob $50, Cy $3." in why


def test_the_odd_chip_by_suit(four):
    four(f"deal holdem odd-chip=suit; totals Ann 5 Bob 5 folded Cy 1; {DRY}; show Ann Ah Kd; show Bob As Kc")
    four("expect won Ann 0 Bob 1 Cy -1")


def test_the_last_to_muck_takes_a_pot_that_nobody_claims(four):
    four("deal holdem; totals Ann 10 Bob 50 Cy 50; muck Cy; muck Bob; expect over; expect won Ann 20 Bob 30 Cy -50")


def test_the_hand_is_paid_when_the_board_comes_last(four):
    four("deal holdem; totals Ann 10 Bob 10; show Ann As Ad; show Bob Ks Kd; board 2c 7d 9h; expect pot 20")
    assert "Push Bob $20" in four("board Kh 3s")


def test_a_tie_by_word_settles_every_pot_that_either_can_win(four):
    four("deal holdem; totals Ann 10 Bob 50 Cy 50; chop Ann Bob; expect over; expect won Ann 5 Bob 45 Cy -50")


def test_the_word_settles_both_halves_of_each_pot_that_those_named_can_win(four):
    four("deal omaha8; totals Ann 10 Bob 50 Cy 50")
    assert "low half of side pot 1 is left" in four("win high Bob low Ann")
    four("none; expect over; expect won Ann 5 Bob 45 Cy -50")


def test_a_side_pot_can_be_given_by_itself(four):
    four("deal omaha8; totals Ann 10 Bob 50 Cy 50")
    assert "can win no pot that is left" in four.refused("win side Ann")
    assert "Main pot is left, between Ann, Bob and Cy · pot $30" in four("win side high Cy low Bob")
    four("win high Ann low Bob; expect won Ann 5 Bob 5 Cy -10")


def test_the_word_and_a_muck_need_no_declaration(four):
    four("deal stud8 declare; totals Ann 10 Bob 50 Cy 50 Dee 50; muck Dee; win Ann")
    assert "Nobody declared" in four.refused("show Bob Ad 2d 3c 4h 5c Qd Qh")
    four("win Cy; expect won Ann 30 Bob -50 Cy 70 Dee -50")


def test_a_late_soda_bomb_takes_whole_hands(four):
    four("deal soda-bomb; totals Ann 5 Bob 5 Cy 5 Dee 5; declare Ann high Bob Cy Dee low; show Ann KKKQQQJJ99")
    assert "has 10 cards here, not 11" in four.refused("show Bob 22233344455")


def test_cards_rule_the_pot_that_the_word_left(four):
    four(f"deal holdem; totals Ann 10 Bob 50 Cy 50; win Ann; {DRY}; show Bob Qs Qd; show Cy Ks Kd")
    four("expect won Ann 20 Bob -50 Cy 30")


HANDS = "show Ann As 2s 3s 4s 5s Kd Kh; show Bob Ad 2d 3c 4h 5c Qd Qh; show Cy 9c 9d 9h 8c 8d Jc Ts"


@pytest.mark.parametrize(
    ("declared", "won"),
    [
        ("Ann both Bob low Cy high", "Ann -10 Bob 5 Cy 5"),  # She only ties for low, and so loses both.
        ("Ann high Bob high Cy high", "Ann 20 Bob -10 Cy -10"),
        ("Ann low Bob low Cy low", "Ann 5 Bob 5 Cy -10"),
        ("Ann both Bob both Cy low", "Ann 13 Bob -3 Cy -10"),  # Nobody is left, so the cards speak.
    ],
)
def test_declaring(four, declared, won):
    four(f"deal stud8 declare; totals Ann 10 Bob 10 Cy 10; declare {declared}; {HANDS}; expect won {won}")


def test_a_show_may_repeat_the_up_cards_or_leave_them_out(four):
    four("deal stud5; totals Ann 5 Bob 5; up Ann Ks Kd 2c 3c Bob 9s 9d 4c 5c")
    assert "lacks K♦" in four.refused("show Ann Ks Ah 2c 3c 7d")
    four("show Ann Ks Kd 2c 3c 7d; show Bob 9h; expect won Bob 5 Ann -5")


def test_eight_at_stud_share_the_last_card(dealer):
    dealer("seat Ann Bob Cy Dee Eve Flo Gus Hal; buyin all 100; deal stud; rest check; rest check; rest check")
    assert "for all to share" in dealer("rest check")
    dealer("bet 1; call; rest fold; show Ann As Ad 2c 3c 7h 8h; show Bob Ks Kd 2d 3d 7s 9h; board Kh; expect over")
    assert dealer.night.state.last_won["Bob"] == 800


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("show Ann As As", "A♠ is typed twice"),
        ("show Ann As 2c", "2♣ is already on the board"),
        ("show Ann As", "has 2 cards here, not 1"),
        ("show Ann Ah Ah", "typed twice"),
        ("show Cy As Kd", "Cy is out of this hand"),
        ("board 4c", "The board is whole"),
        ("board2 4c", "no `board2`"),
        ("up Ann 4c", "no face-up cards"),
        ("win high Ann low Bob", "not split"),
        ("win deck", "The deck has no hand"),
        ("run 2", "No street is left"),
    ],
)
def test_refusals(four, line, cause):
    four(f"deal holdem; totals Ann 10 Bob 10; {DRY}")
    assert cause in four.refused(line)


def test_running_it_three_times_gives_the_odd_chip_to_the_first(four):
    four("deal holdem; totals Ann 5 Bob 5; board 2c 7d 9h Js; run 3; show Ann As Ad; show Bob Ks Kd")
    four("board Kh; board2 3c; board3 4c; expect won Ann 1 Bob -1")


def test_the_board_is_not_run_again_while_there_is_betting(four):
    four("deal holdem; rest call")
    assert "once all-ins have closed the betting" in four.refused("run 2")


def test_end_shares_each_pot_among_those_who_can_win_it(four):
    four("count Cy 10; deal holdem; allin; r20; f c; end; expect won Bob 1 Cy 0 Dee 0 Ann -1")


def test_odds_of_the_hand_in_progress(four):
    four("deal holdem; allin; allin; f f; board 2c 7d 9h Js; show Cy As Ad")
    assert "need every live hand" in four.refused("odds")
    answer = four("show Dee Ks Kd; odds")
    assert "95.5%" in answer
    assert "Dee's outs (2): K♥ K♣" in answer


def test_a_board_with_a_grid_is_drawn_as_it_is_typed(four):
    assert four("deal 213; rest check\nboard 3h Ah").count("Board:\n  3♥ A♥\n  ··\n  ·· ·· ··") == 1


def test_a_chop_by_odds_is_never_paid_on_a_sample(dealer):
    dealer("seat Ann Bob; buyin all 20; deal holdem jokers=2 limit=none; allin; call; show Ann AsKs Bob QhQd")
    assert "Too many boards" in dealer.refused("chop by odds")
    assert "Push" in dealer("flop 2c 7d 9h; chop by odds")


def test_a_chop_by_odds_gives_a_side_pot_that_all_mucked_to_the_last_of_them(dealer):
    dealer("""
        seat Ann Bob Cy Dee; buyin Ann 11; buyin Bob 11; buyin Cy 30; buyin Dee 30; deal holdem
        totals Ann 11 Bob 11 Cy 30 Dee 30; board 2c 7d 9h Js; show Ann As Ad; show Bob Kc Kd; muck Cy; muck Dee
        chop by odds
        expect won Ann 31 Bob -9 Cy -30 Dee 8
    """)
