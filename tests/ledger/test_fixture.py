"""Every release must open, whole, a ledger that was written in each earlier format."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from sqlite_utils import Database

from referee.ledger.file import Ledger
from referee.ledger.upgrade import MIGRATIONS
from tests.helpers import Dealer, as_recorded, by_balance
from tests.ledger.terminals import problems
from tests.ledger.write_fixture import FIXTURES, reading


@pytest.fixture(params=range(1, len(MIGRATIONS) + 1))
def fixture(request, db):
    """Copied to where the commands will find it, and without the games.toml that it was played with."""
    shutil.copy(path := FIXTURES / f"format-{request.param}.sqlite", db)
    return path


def test_it_opens_whole_and_reads_as_it_did(db, fixture):
    recorded = json.loads(fixture.with_suffix(".json").read_text("utf-8"))
    # Up to format 3, `hand` printed the names of its own night.
    recorded["hand"] = json.loads(json.dumps(recorded["hand"]).replace('"Cy"', '"Cyrus"'))
    assert problems(db) == []
    now = reading(db)
    for night in now["nights"] + recorded["nights"]:
        night["balances"] = by_balance(night["balances"])
    assert as_recorded(now, recorded) == recorded
    assert db.read_bytes() == fixture.read_bytes()


def test_it_holds_every_kind_of_record(db, fixture):
    with Ledger(db, read_only=True) as ledger, ledger.reading():

        def kinds(column, table):
            return {row[column] for row in ledger.rows(f"SELECT {column} FROM {table}")}

        with closing(sqlite3.connect(db)) as written:
            assert [table.name for table in Database(written).tables if not table.count] == []
        assert kinds("status", "nights") == {"open", "closed", "abandoned"}
        assert kinds("kind", "lines") == {"change", "undo", "redo"}
        assert kinds("kind", "entries") >= {"buy-in", "marker", "cash-out", "expense", "payment"}
        assert kinds("reason", "postings") >= {"struck buy-in", "void", "fix", "difference"}
        assert kinds("game", "hands") >= {"elevator"}
        assert kinds("venmo", "players") != {None} != kinds("merged_into", "players")


def test_its_open_hand_can_be_finished(db, fixture):
    with Dealer(db) as dealer:
        dealer("expect turn Bob\nexpect pot 31\nredo\ncall\nboard Ts\nc c\nboard Jc\nc c")
        assert "Push Ann $31, Dee $10" in dealer("show Ann Ac 3d Th Td\nshow Dee As 3s 4c 5d")
        dealer("close\nexpect net Ann 14 Bob -7 Dee -7")
    assert problems(db) == []
