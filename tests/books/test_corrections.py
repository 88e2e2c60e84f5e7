import random

import pytest

from referee.night.dues import dues
from tests.helpers import Dealer, held, run_json

ACES_WIN = "deal holdem; totals Ann 10 Bob 10; board 2c 7d 9h Js 3s; show Ann As Ad; show Bob Ks Kd"


def test_a_struck_buy_in_comes_off_the_stack_unless_a_count_followed(four):
    four("buyin Ann Bob 20; count Bob 100; strike 5; expect stack Ann 100; expect difference -20")
    four("strike 6; expect stack Bob 100; expect difference 0")
    assert four("log").count("STRUCK") == 2
    assert "already struck" in four.refused("strike 5")
    assert "no entry 7" in four.refused("strike 7")


def test_chips_in_play_cannot_be_struck(four):
    four("deal holdem; buyin Ann 20; strike 5")
    assert "waits" in four.refused("strike 1")
    assert "still being played" in four.refused("void 1")


def test_striking_a_cash_out_brings_back_what_a_void_added_to_it(four):
    four(f"{ACES_WIN}; cashout Bob")
    assert "cash-out changes by +$10" in four("void 1")
    four("strike 5; expect stack Bob 100; count Bob 100; expect difference 0")


def test_a_void_that_cannot_be_paid_is_a_marker(four):
    four(f"{ACES_WIN}; deal holdem; totals Ann 100 Cy 100; win Cy; count Ann 4 Cy 206")
    said = four("void 1; expect stack Ann 0 Bob 100; expect net Ann -106")
    assert "Ann hands $10 to Bob" in said
    assert "$6 short" in said
    assert "already void" in four.refused("fix 1 win Bob")


@pytest.mark.parametrize(
    ("fix", "won"), [("show Bob Jc Jd", -10), ("board 2c 7d 9h Kh 3s", -10), ("win Bob", -10), ("chop Ann Bob", 0)]
)
def test_fix_and_its_undo(four, fix, won):
    four(f"{ACES_WIN}\nfix 1 {fix}\nexpect net Ann {won} Bob {-won}\nundo\nexpect net Ann 10\nredo\nvoid 1")
    four("expect net Ann 0 Bob 0")


def test_a_second_fix_builds_on_the_first(four):
    four(f"{ACES_WIN}\nfix 1 show Bob Qc Qd\nfix 1 board 2c 7d 9h Qh 3s\nexpect net Bob 10")


def test_a_hand_won_on_the_tables_word_is_fixed_with_another(four):
    four("deal holdem; totals Ann 10 Bob 10; win Ann")
    assert "with `win`" in four.refused("fix 1 show Bob Qc Qd")
    four("fix 1 win Bob; expect net Bob 10")


@pytest.mark.parametrize(
    ("fix", "cause"),
    [
        ("1 show Bob As Kd", "cannot be ruled"),
        ("1 board 2c", "whole board"),
        ("1 fold", "whose action"),
        ("2 win Cy", "no hand 2"),
    ],
)
def test_a_fix_that_cannot_be(four, fix, cause):
    four(ACES_WIN)
    assert cause in four.refused(f"fix {fix}")


def test_reopen_keeps_payments(four):
    four(f"{ACES_WIN}; close; Bob paid Ann 4")
    assert "closed" in four.refused("void 1")
    assert "Ann pays Bob $4" in four("reopen; void 1\nclose")


def test_an_abandoned_night_counts_nowhere_until_undo(four):
    four(f"{ACES_WIN}\nabandon")
    assert run_json("stats")["players"] == []
    four("undo\nexpect net Ann 10")


def any_line(chance):
    ann, bob, cy = chance.sample(["Ann", "Bob", "Cy", "Dee"], 3)
    amount, entry, hand = chance.choice(["5", "12.34", "40", "100"]), chance.randint(1, 15), chance.randint(1, 4)
    return chance.choice(
        [
            f"buyin {ann} {amount} {chance.choice(['', 'cash', 'earlier'])}",
            f"count {ann} {amount}",
            f"cashout {ann} {chance.choice(['', amount, 'cash'])}",
            f"expense {chance.choice([ann, 'box'])} {amount} {chance.choice(['', f'for {bob} {cy}'])}",
            "paid {} {} {}".format(*chance.sample([ann, bob, "box"], 2), amount),
            f"deal holdem; totals {ann} 5 {bob} 5 {chance.choice(['', 'middle 3'])}; win {ann}",
            f"deal holdem; totals {ann} 4 {bob} 4 {cy} 4; win {bob}",
            *(f"strike {entry}", f"strike {entry}", f"void {hand}", f"fix {hand} win {ann}"),
            chance.choice(["deal holdem", "deal guts", "rest fold", "misdeal", "end", "end"]),
            chance.choice(["close", "close share", f"close on {ann}"]),
            *("reopen", "undo", "redo"),
        ]
    )


@pytest.mark.parametrize("seed", range(8))
def test_any_mix_of_money_lines_and_corrections_balances(db, four, seed):
    chance, taken = random.Random(seed), 0
    four(f"house stacks {'on' if seed % 4 else 'off'}")
    for _ in range(150):
        taken += four.table.take(any_line(chance)).ok
        night = four.night
        assert held(night) == four.table.journal.balances()
        assert sum(map(night.net, night.state.seats)) + night.pot == night.difference
        assert night.driver or not night.pot
        assert night.state.status == "open" or not night.difference
        standing = four.table.standing()
        if standing.debts is not None and not standing.as_last_closed:
            due = dues(night)
            for debt in standing.debts:
                due[debt.payer] += debt.amount
                due[debt.payee] -= debt.amount
            assert not any(due.values())
    assert taken > 30
    assert not four.ledger.value("SELECT 1 FROM postings GROUP BY line HAVING sum(amount)")
    if night.state.status == "open":
        with Dealer(db) as resumed:
            assert resumed.night.mark == four.night.mark


def test_a_struck_cash_out_gives_back_what_it_has_become(four):
    four("cashout Ann; buyin Ann 50; cashout Ann; strike 6; strike 7; expect stack Ann 0; expect net Ann 0")
    four("count Ann 0; expect difference 0")


def test_a_struck_cash_out_below_nothing_is_a_marker(four):
    four("deal holdem; totals Ann 100 Bob 100; win Ann; cashout Bob; strike 2")
    assert "takes a marker" in four("strike 5")
    four("expect stack Bob 0; expect net Bob -100")


def test_a_buy_in_is_struck_during_a_hand_unless_its_chips_are_in_play(four):
    four("buyin Cy 50; deal holdem; strike 5; expect max 100")
    assert "waits for it to end" in four.refused("strike 3")
    four("allin; allin; f f; win Cy; fix 1 win Dee; expect stack Cy 0 Dee 203")


def test_fix_gives_its_word_at_the_last_showdown(four):
    four("deal rollercoaster; none; none; none; in Ann Cy; win Cy; win Bob; fix 1 win Dee")
    four("expect won Ann -5 Bob -1 Cy 3 Dee 3")


def test_the_old_word_keeps_a_side_pot_that_the_new_one_leaves(four):
    four("deal holdem; totals Ann 10 Bob 50 Cy 50; win Bob; fix 1 win Ann; expect won Ann 20 Bob 30 Cy -50")


def test_a_player_named_for_a_colour_is_read_back_as_a_player(dealer):
    dealer('seat Ann Red Cy; buyin all 100; house chips red=1; deal guts; count Ann 12 "Red" 5')
    dealer.refused("in Zed")
    dealer("expect stack Ann 12 Red 5")
