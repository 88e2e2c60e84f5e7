"""Prices, the deadline, the fee, the side game, and last time's tournament."""

import pytest

from referee.table.conversation import Conversation
from referee.table.last_night import last_night
from tests.helpers import Dealer, run, run_json
from tests.ledger.terminals import problems
from tests.terminal import Terminal

START = "seat Ann Bob Cy Dee; tournament 20 chips 5k rebuy 10 chips 3000 until 2 fee 2 to Ann minutes 10"


@pytest.fixture
def four(dealer):
    dealer(START)
    return dealer


@pytest.mark.parametrize(
    ("before", "line", "reason"),
    [
        ("", "buyin Ann 40", "still in the tournament"),
        ("", "buyin all 40", "name those"),
        ("", "tournament fee 3 to Bob", "fee"),
        ("", "unseat Ann", "collects"),
        ("seat Sarah", "enter Sara", "enter Sarah"),
        ("level 3", "enter Eve", "closed when level 2 ended"),
        ("levels 25/50 50/100 break 75/150; level 2; level break", "rebuy Bob", "anyway"),
        ("bust Dee", "Dee buys in for 20", "tournament, or for cash"),
        ("bust Dee", "count Dee 5000", "already out"),
        ("bust Dee", "cashout Dee 5000", "no cash chips"),
        ("bust Dee; buyin Dee 40", "Dee lends Ann 5", "still in the tournament"),
        ("bust Dee; buyin Dee 40; house chips red=100", "count Dee 4 red", "tournament chips"),
        ("bust Dee; bust Cy; bust Bob", "count Ann 20000", "`result`"),
        ("bust Dee; bust Cy; bust Bob", "rebuy Ann 10 chips 500", "No tournament"),
        ("house stacks off; bust Dee; buyin Dee 40; bust Cy; bust Bob", "close", "count the chips of Dee"),
    ],
)
def test_refusals_give_the_reason(four, before, line, reason):
    if before:
        four(before)
    answer = four.table.take(line)
    assert not answer.ok
    assert reason in answer.error


def test_the_fee_goes_back_with_its_entry(four):
    four("enter Eve cash; expect due Ann -12 Eve -2 box -20")
    four("strike 5; expect due Ann -14 Eve 0 box 0")
    four("cancel; expect due Ann 0 Bob 0 Cy 0 Dee 0")


def test_status_counts_down_to_the_deadline(four):
    assert "entries close in 20:00" in four.table.take("status").text
    four("level 3; addon Bob")
    assert "entries closed" in four.table.take("status").text


def test_a_cash_stack_waits_while_its_player_is_back_in(four):
    four("bust Dee; bust Cy; buyin Cy Dee 40; rebuy Dee; count Dee 2.5k Cy 40")
    four("expect chips Dee 2500; expect stack Dee 40 Cy 40; expect difference 0")


def test_the_side_games_pots_are_in_cash(four):
    four("bust Dee; bust Cy; buyin Cy Dee 40")
    assert "$80" in four.table.take("sidepots Cy 40 Dee 40").text
    assert "T80" in four.table.take("sidepots Ann 40 Bob 40").text


def test_the_side_game_leaves_a_hand_alone(four):
    four("bust Dee; seat Eve; deal holdem")
    four("buyin Dee Eve 40; count Dee 50; cashout Eve 30")
    assert four.night.driver
    four("fold")
    four("undo")
    four("expect net Dee -10 Eve -10")


@pytest.mark.parametrize(
    ("before", "line", "offer"),
    [
        ("rebuy Ann 10 chips 2500", "rebuy Bob", "rebuy Bob 10 chips 2500"),
        ("addon Ann 10", "addon Bob cash", "addon Bob 10 chips 5000 cash"),
        ("addon Ann", "addon Ann", "addon Ann"),
        ("bust Bob", "rebuy Bob 3000", "rebuy Bob chips 3000"),
        ("tournament addon 5; addon Ann 10", "addon Bob", None),
    ],
)
def test_the_prompt_asks_first(dealer, before, line, offer):
    dealer(f"seat Ann Bob Cy; tournament 20 chips 5000; {before}")
    assert (Conversation(dealer.table).take(line).offer or None) == offer


def test_an_export_replays_to_the_same_dues(tmp_path):
    db, exported = tmp_path / "ledger.db", tmp_path / "night.txt"
    dealer = Dealer(db)
    dealer(f"{START}; levels 25/50 50/100 100/200; payouts 70/30; level 3; bust Dee; buyin Dee 20 cash")
    dealer("enter Eve chips 2k anyway; bust Cy; Cy buys in for 30; count Cy 5 Dee 45; rebuy Cy 5 anyway")
    dealer("bust Cy; bust Eve; bust Bob; close")
    exported.write_text(run("export", "night", "--db", db).stdout)
    assert run_json("play", exported)["due"]["Ann"] == "62.00"
    assert not problems(db)

    last = last_night(dealer.table.ledger)
    again = "tournament 20 chips 5000 minutes 10 rebuy 10 chips 3000 until 2"
    assert last.tournament_line(["Ann", "Bob"]) == f"{again} fee 2 to Ann"
    assert last.tournament_line(["Bob", "Cy"]) == again


def test_the_opening_questions_offer_last_times_tournament(tmp_path):
    db = tmp_path / "ledger.db"
    Dealer(db)(f"{START}; levels 30/60 50/100 100/200; payouts 70/30; bust Dee; bust Cy; bust Bob; close")
    with Terminal("table", "--db", str(db)) as terminal:
        for _ in range(4):
            terminal.type("")
        terminal.sees("Level 1 · 30/60 · 10:00 stopped")
        terminal.type("rebuy Bob", "pays $63 and $27")
