import json
import random
import time

import pytest

from tests.helpers import Dealer, run
from tests.ledger.terminals import Terminal, files, problems, typed_lines

HAND = ["deal holdem", "raise to 6", "buyin Ann 1; buyin Bob 1", "rest call", "undo", "redo", "end"]
NIGHT = ["seat Ann Bob Cy Dee; buyin all 1000; stakes 1/2", *HAND * 60]


def test_kill_9_keeps_every_answered_line_and_no_half_of_one(db):
    rng, done = random.Random(9), 0
    for _ in range(6):
        with Terminal() as table:
            table.send(*NIGHT[done:])
            answers = [table.answer() for _ in range(rng.randrange(1, 12))]
            time.sleep(rng.random() / 300)
            table.process.kill()
            answers += [json.loads(line) for line in table.process.stdout if line.endswith("\n")]
        assert all(answer["ok"] for answer in answers)
        stored = typed_lines(db)
        assert len(stored) - done - len(answers) in (0, 1)  # One may have been committed, but not yet answered.
        assert stored == NIGHT[: len(stored)]
        assert problems(db) == []
        if (done := len(stored)) > len(NIGHT) - 12:
            break

    with Dealer(db) as resumed, Dealer(db.with_name("calm.db")) as calm:
        calm("\n".join(NIGHT[:done]))
        assert (resumed.night.mark, resumed.table.where().text) == (calm.night.mark, calm.table.where().text)


@pytest.mark.parametrize("pause", [0, 0.001, 0.003])
def test_kill_9_while_the_file_is_being_made(db, pause):
    with Terminal() as table:
        table.send(NIGHT[0])
        while not db.exists() and table.process.poll() is None:
            time.sleep(0.0002)
        time.sleep(pause)
        table.process.kill()
    assert typed_lines(db) in ([], NIGHT[:1])
    with Dealer(db) as dealer:
        dealer("seat Eve")
    assert problems(db) == []


def test_readers_see_the_lines_of_a_killed_table_and_change_nothing(db):
    with Terminal() as table:
        table(*NIGHT[:3])
        table.process.kill()
    before = files(db.parent)
    assert "Dee" in run("balances").stdout
    run("check")
    assert files(db.parent) == before
