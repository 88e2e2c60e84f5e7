import random

import pytest

from referee.ledger import history
from referee.ledger.journal import open_night
from referee.ledger.loader import night_standing
from tests.helpers import Dealer
from tests.ledger.terminals import CLOSED, problems

NIGHT = """night Friday; seat Ann Bob Cy; buyin all 40 cash; stakes 1/2
deal holdem
raise to 6
buyin Bob 10
rest fold
deal guts
in Ann Bob
win Ann
in Cy
deal holdem; totals Ann 5 Bob 5; board 2c 7d 9h Js Kd; show Ann Ac Ad
show Bob 3c 4d
fix 4 show Bob 9c 9d
void 1
seat Dee; buyin Dee 20
strike 4
expense Ann 12 pizza
close
box paid Dee 1
reopen
close"""
VIEWS = ["night_results", "game_results", "night_hands", "hand_results", "night_payments", "night_postings"]


def everything(dealer):
    return dealer.table.where().text, [sorted(dealer.ledger.rows(f"SELECT * FROM {view}"), key=str) for view in VIEWS]


def test_any_walk_of_undo_redo_and_restarts_shows_what_stood_then(db):
    rng, dealer = random.Random(4), Dealer(db)
    seen = [everything(dealer)]
    for line in NIGHT.split("\n"):
        dealer(line)
        seen.append(everything(dealer))
    at = last = len(seen) - 1
    for goal in [0, last, *(rng.randrange(last) for _ in range(8))]:
        while at != goal:
            if rng.random() < 0.3:
                dealer.ledger.close()
                dealer = Dealer(db)
            assert ("Took back" if goal < at else "Put back") in dealer("undo" if goal < at else "redo")
            at += 1 if goal > at else -1
            assert everything(dealer)[1] == seen[at][1]
            assert dealer.table.where().text == seen[at][0] or not open_night(dealer.ledger)
        assert problems(db) == []
    dealer.ledger.close()


def test_a_new_change_ends_redo_and_a_look_does_not(four):
    four("buyin Ann 1\nbuyin Ann 2\nundo\nundo\nstatus\nredo\nbuyin Bob 4")
    assert four.refused("redo") == "There is nothing to redo."
    four("undo\nundo\nredo\nredo\nexpect stack Ann 101 Bob 104")
    assert "stands alone" in four.refused("undo; undo")


def test_undoing_everything_and_starting_again(db, dealer):
    dealer("seat ann Bbo\nbuyin all 5\nundo\nundo")
    assert dealer.refused("undo") == "There is nothing to undo."
    assert (open_night(dealer.ledger), history.nights(dealer.ledger), problems(db)) == (None, [], [])
    dealer("seat Ann Bob")
    assert dealer.ledger.rows("SELECT name FROM players ORDER BY name") == [{"name": "Ann"}, {"name": "Bob"}]
    assert (open_night(dealer.ledger), problems(db)) == (1, [])


@pytest.fixture
def next_day(db):
    with Dealer(db) as dealer:
        dealer(f"date 2026-03-14\n{CLOSED}")
    with Dealer(db) as dealer:
        yield dealer


@pytest.mark.parametrize("line", ["undo", "reopen"])
def test_a_new_table_opens_the_last_night_again(next_day, line):
    assert next_day(line).startswith("Night 1, 2026-03-14:")
    next_day("expect stack Ann 70\nbuyin Bob 5")


@pytest.mark.parametrize("line", ["Bob paid Ann 20", "paid Bob Ann 5", "expense Bob 10 pizza"])
def test_a_new_table_pays_into_the_last_night_and_stays_new(db, next_day, line):
    def due():
        return night_standing(next_day.ledger, 1).players["Ann"].due

    next_day(line)
    assert due() < 20_00
    next_day("undo")
    assert due() == 20_00
    next_day("redo\nseat Eve Flo")
    assert (due() < 20_00, open_night(next_day.ledger), problems(db)) == (True, 2, [])


def test_a_refusal_by_the_last_night_leaves_the_table_new(next_day):
    assert next_day.refused("expense Zed 5").startswith("Night 1")
    assert "nothing to redo" in next_day.refused("redo")
    next_day("night Paid in full; seat Ann")
    assert open_night(next_day.ledger) == 2


def test_a_false_start_does_not_hide_the_last_night(db, next_day):
    next_day("seat Eve\nundo\nBob paid Ann 20\nreopen")
    assert (open_night(next_day.ledger), problems(db)) == (1, [])


@pytest.mark.parametrize("line", ["undo", "redo", "reopen", "Bob paid Ann 5", "expense Ann 5 pizza"])
def test_with_no_last_night(db, dealer, line):
    assert dealer.refused(line).startswith(("There is nothing to", "Nobody is seated, and there is no closed night"))
    assert not db.exists()


def test_abandon_can_be_undone_even_after_a_look_or_a_restart(db, four):
    four("deal holdem\nabandon\nundo\nexpect turn Cy\nredo\nstatus\nundo\nexpect turn Cy\nabandon")
    assert four.ledger.rows("SELECT * FROM night_results") == []
    with Dealer(db) as later:
        later("undo\nexpect turn Cy")


def test_a_new_night_follows_an_abandoned_one(db, four):
    four("deal holdem\nabandon\nseat Ann Eve\nexpect stack Ann 0")
    assert [night["status"] for night in history.nights(four.ledger)] == ["abandoned", "open"]
    assert problems(db) == []
