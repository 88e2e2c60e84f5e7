"""A table decides a line before it writes anything, and has one owner."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import referee
from referee.ledger.file import Ledger
from referee.table.table import Table
from tests.helpers import Dealer, run
from tests.ledger.terminals import problems

LINES = """
    seat Ann Bob Cy | seat Ann Bob Cy; buyin all 50 | seat Ann Bob; buyin all 30 cash; count Ann 50 Bob 10; close
    seat Dee | unseat Dee | buyin Ann 20 | buyin Bob 10 cash | cashout Cy | cashout Ann cash | count Ann 70 Bob 30
    deal holdem | deal guts | call | c c | fold | rest fold | raise to 6 | bob folds | win Ann | in Ann Bob | misdeal
    undo | undo | undo | redo | redo | take that back | close | close share | close; balances | close paid | reopen
    Bob paid Ann 5 | Ann paid Bob 40; Cy paid Ann 1 | paid box Ann 10 | expense Ann 9 pizza | strike 2 | abandon
    tournament 10 chips 1000 minutes 1; clock start | bust Cy | bust Bob | rebuy Cy | cancel | clock | level up
    status | balances | log | why | hands | hand last | fix last win Bob | void last | ? | nonsense
    quit | house ante 2
"""
LINES = [line.strip() for row in LINES.strip().split("\n") for line in row.split(" | ")]


def contents(ledger):
    with ledger.reading():
        return list(ledger.db.iterdump())


@pytest.mark.parametrize("seed", range(12))
def test_a_preview_is_the_answer_and_changes_nothing(db, seed):
    chance, now = random.Random(seed), [1_800_000_000.0]
    with Ledger(db, clock=lambda: now[0]) as ledger:
        table = Table(ledger)
        for _ in range(150):
            now[0] += chance.choice([0, 1, 45])
            line, before = chance.choice(LINES), (ledger.version(), table.night.mark, table.where())
            table.preview(chance.choice(LINES))
            previewed = table.preview(line)
            assert (ledger.version(), table.night.mark, table.where()) == before, line
            answer = table.take(line)
            assert (answer.text, answer.error, answer.offer) == (previewed.text, previewed.error, previewed.offer), line
            assert (answer.changed, answer.quit) == (previewed.changed, previewed.quit), line
            if answer.changed:
                assert ledger.version() == before[0] + 1
            if answer.ok and line.startswith("close") and table.night.state.seats:  # It tells what is then stored.
                assert table.preview("balances").text in answer.text
            if table.night.state.status != "open" and chance.random() < 0.7:
                table = Table(ledger)
    assert problems(db) == []


@pytest.mark.parametrize("line", ["undo", "Bob paid Ann 5", "reopen", "expense Ann 4 ice", "seat Dee; close"])
def test_a_preview_needs_no_lock_and_writes_no_row(db, line):
    with referee.Referee(db) as table:
        table.take("seat Ann Bob; buyin all 20; count Ann 30 Bob 10; close")
    with referee.Referee(db) as table, Ledger(db) as other:
        before = contents(other)
        with other.writing():
            assert table.preview(line).changed
        assert contents(other) == before


def test_a_preview_makes_no_file(db):
    with referee.Referee(db) as table:
        assert "Seated clockwise: Ann, Bob" in table.preview("seat Ann Bob").text
    assert not db.exists()


def test_a_level_that_is_due_is_in_the_preview_and_is_stored_even_with_a_refusal(db):
    now = [1_800_000_000.0]
    with Ledger(db, clock=lambda: now[0]) as ledger:
        table = Table(ledger)
        table.take("seat Ann Bob; tournament 10 chips 1000 minutes 1; clock start")
        now[0] += 61
        assert table.preview("nonsense").error.startswith("Level 2")
        assert table.night.tournament.at == 0
        assert table.take("nonsense").error.startswith("Level 2")
        assert table.night.tournament.at == 1


def test_an_impatient_preview_only_names_slow_work(four):
    assert "on Enter" in four.table.preview("odds holdem AsKs QhQd", patient=False).text
    assert "%" in four.table.preview("odds holdem AsKs QhQd board 2c 4d 8s").text


def test_an_answer_is_laid_out_at_any_width(four):
    answer = four.table.take("deal omaha8")
    assert max(map(len, answer.laid_out(40).split("\n"))) <= 40 < max(map(len, answer.text.split("\n")))


def test_threads_share_a_table_and_listeners_hear_each_change_in_order(db):
    heard, threads = [], set()
    with referee.Referee(db) as table:
        table.take("seat Ann Bob")
        stop = table.listen(lambda answer: (heard.append(answer.text), threads.add(threading.get_ident())))
        lines = [line for n in range(1, 31) for line in (f"buyin Ann {n}", "status", "buyin Nobody 1")]
        with ThreadPoolExecutor(4) as pool:
            previews = pool.map(table.preview, lines)
            answers = list(pool.map(table.take, lines))
        assert [each.ok for each in answers] == [each.ok for each in previews] == [True, True, False] * 30
        logged = [row.split()[3] for row in table.take("log").text.split("\n")]
        assert [text.split()[2] for text in heard] == logged
        assert table.balances()["bought"]["Ann"] == "465.00"
        assert threading.get_ident() not in threads
        stop()
        table.take("buyin Bob 1")
        assert len(heard) == 30
    assert problems(db) == []


def test_a_listener_that_fails_loses_no_answer(four):
    four.table.listen(lambda answer: 1 / 0)
    assert "Ann buys $5" in four("buyin Ann 5")


def test_a_table_that_keeps_up_with_another_takes_its_next_line(db, four):
    heard = []
    four.table.listen(heard.append)
    four.table.keep_up()
    assert heard == []
    with Dealer(db) as other:
        other("deal holdem\nfold")
    four.table.keep_up()
    assert ["Dee to act" in answer.text for answer in heard] == [True]
    assert "Dee folds" in four("fold")
    run("players", "rename", "Ann", "Jo")
    four.table.keep_up()
    assert (len(heard), four.table.view().hand.turn.ask.turn) == (3, "Jo")
