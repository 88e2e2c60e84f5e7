"""Ledgers, exported nights and JSON that the first release wrote. They read the same in every later one."""

import json
import shutil

import pytest

import referee
from referee.cards.card import spell
from referee.ledger.hands import read_hand
from referee.ledger.journal import Journal
from tests.helpers import Dealer, as_recorded, by_balance, run, run_json
from tests.ledger.terminals import problems
from tests.released.write import HERE, figures

WRITTEN = HERE / "format-1"


def recorded(name):
    return json.loads((WRITTEN / f"{name}.json").read_text("utf-8"))


@pytest.fixture
def season(db):
    """Without the games.toml that it was played with."""
    shutil.copy(WRITTEN / "season.sqlite", db)


def test_a_season_has_the_same_figures(db, season):
    now, then = figures(run_json), recorded("season")
    now["settle --all"], then["settle --all"] = by_balance(now["settle --all"]), by_balance(then["settle --all"])
    assert as_recorded(now, then) == then
    assert db.read_bytes() == (WRITTEN / "season.sqlite").read_bytes()


@pytest.mark.parametrize("night", range(1, 6))
def test_an_exported_night_replays(night):
    books = run_json("play", WRITTEN / f"night-{night}.txt")
    assert books["net"] == recorded("season")[f"balances {night}"]["net"]


def test_an_export_of_every_game_replays():
    assert run_json("play", WRITTEN / "every-game.txt")["hands"] > 50


def test_every_stored_line_can_be_undone_and_redone(db):
    shutil.copy(WRITTEN / "every-game.sqlite", db)
    then = recorded("every-game")
    answers = run("table", "--json", input="undo\n" * len(then) + "redo\n" * len(then)).stdout.splitlines()
    now = [" ".join(str(each[key]) for key in ("game", "pot", "turn", "call")) for each in map(json.loads, answers)]
    assert now[len(then) :] == then
    assert not [answer for answer in answers if "`misdeal`" in answer]
    assert problems(db) == []


def test_a_program_written_for_it_runs(db):
    with referee.Referee(db) as table:
        answer = table.take("seat Ann Bob; buyin all 20; deal holdem; fold")
        assert isinstance(answer, referee.Answer)
        assert (answer.ok, answer.error, answer.changed, answer.quit) == (True, None, True, False)
        assert "Push Ann $2" in answer.text
        assert table.balances()["transfers"] == [{"from": "Bob", "to": "Ann", "amount": "1.00"}]
    ruling = referee.showdown("holdem", {"Ann": "AsKs", "Bob": "QhQd"}, "2c 4d 8s Ts Jc", "4", {"Ann": "3", "Bob": "5"})
    assert (ruling["high"], ruling["low"], ruling["payouts"]) == (["Bob"], [], {"Bob": "12.00"})
    assert referee.settle({"Ann": "5", "Bob": "-5"}) == [{"from": "Bob", "to": "Ann", "amount": "5.00"}]
    with pytest.raises(referee.Refused):
        referee.settle({"Ann": "5"})


def test_its_open_hand_resumes_with_all_that_was_typed_during_it(db, season):
    with Dealer(db) as dealer:
        assert dealer.night.state.house["friday.cap"] == "10"
        dealer('expect turn Wild\nexpect stack "\'Tom" 40 Wild 113 Drop 97\nexpect due box -40')
        dealer.refused("Wild bets 9000")
        dealer("Wild folds\nClock folds\nfix 1 show Level Jc Jd\nexpect net Clock -17 Level 24")
    assert problems(db) == []
    assert run_json("play", "-", input=run("export", "night").stdout)["net"] == run_json("balances")["net"]


def test_each_of_its_hands_can_be_ruled_again(db):
    shutil.copy(WRITTEN / "every-game.sqlite", db)
    with Dealer(db) as dealer:
        dealer("misdeal\nend")
        fixed = 0
        for number in range(1, dealer.night.state.hands + 1):
            shown = read_hand(Journal(dealer.ledger, 1), number).record.cards["shown"]
            if shown and dealer.night.transcript(number):
                player, cards = next(iter(shown.items()))
                assert "No chips change hands" in dealer(f"fix {number} show {player} {spell(cards)}")
                fixed += 1
    assert fixed > 10
