"""Plain lines for a dealer who has fallen behind, or has gone too far."""

import pytest

from referee.ledger.check import check
from tests.helpers import held

SHOWDOWN = "deal holdem; totals Ann 9 Bob 9 Cy 9; board 2c 7d 9h Js 3s"


def test_the_dealer_is_not_told_to_turn_what_she_has_typed(four):
    assert "turn the flop" not in four("deal holdem; board 2h 9d Ks\nc c c c")
    assert "turn the turn" in four("c c c c")
    assert "turn the turn" not in four("board 3c\nstatus")
    assert "turn the river" not in four("c c c c; board 4c")
    four("misdeal; deal stud; up Ann 2c 3c Bob Kc 4c Cy 9d 5c Dee 8d 6c")
    assert "face up" not in (said := four("rest check")) and "Burn" not in said
    assert "face up" in four("rest check")


def test_middle_during_the_betting_picks_up_this_round(four):
    four("deal holdem; f c c c; middle 26; expect pot 26; expect turn Ann; b5 c c; expect pot 41")
    four("win Ann; expect difference 20")
    four("deal holdem; board 2h 9d Ks 3c; middle 30; expect turn Bob; rest check; rest check")
    assert "Showdown" in four("status")


@pytest.mark.parametrize(
    ("hand", "offer"),
    [
        ("deal holdem", "misdeal; deal omaha"),
        ("deal holdem; r6", "rest fold; deal omaha"),
        ("deal holdem; r6 c", "misdeal; deal omaha"),
        (f"{SHOWDOWN}; show Bob As Ad", "rest muck; deal omaha"),
        ("deal guts", "end; deal omaha"),
    ],
)
def test_deal_during_a_hand_offers_a_way_to_end_it(four, hand, offer):
    four(hand)
    assert four.table.take("deal omaha").offer == offer
    assert "Omaha" in four(offer)


def test_rest_muck(four):
    four(SHOWDOWN)
    assert "has shown" in four.refused("rest muck")
    four("show Bob As Ad; rest muck; expect won Ann -9 Bob 18 Cy -9")
    four("fix show Cy Jc Jd; expect won Ann -9 Bob -9 Cy 18")
    four("deal holdem; r6; rest muck; expect over")


def test_undo_and_redo_several_lines_as_one_step(four):
    before = held(four.night)
    four("deal holdem\nr6\nrest fold")
    after, preview = held(four.night), four.table.preview("undo 3").text
    assert "only 4 lines" in four.refused("undo 5")
    assert "1 or more" in four.refused("undo 0")
    assert four("undo 3") == preview
    assert held(four.night) == four.table.journal.balances() == before
    assert "only 3 lines" in four.refused("redo 4")
    four("redo 3")
    assert held(four.night) == four.table.journal.balances() == after
    four("rename Bob Rob\ndeal holdem")
    assert "once for each" in four.refused("undo 2")


def test_unseat_takes_back_a_buy_in(four):
    assert "Hand $20 back" in four("seat Eve; buyin Eve 20 cash\nunseat Eve Dee")
    assert "Dee" not in four("balances")
    four("expect difference 0; expect due box 0; deal holdem; seat Flo; buyin Flo 9\nunseat Flo")
    assert "dealt in" in four.refused("unseat Cy")
    four("rest fold")
    assert "dealt in" in four.refused("unseat Cy")
    four("seat Gus; buyin Gus 5; expense Ann 40 pizza")
    assert "`strike 8`" in four.refused("unseat Gus")
    four("strike 8; unseat Gus; close")
    assert check(four.ledger).problems == []


def test_unseat_takes_back_an_entry(four):
    four("tournament 10 chips 1000\nunseat Dee\nbust Cy; bust Bob; expect net Ann 20")
    assert check(four.ledger).problems == []
