from contextlib import ExitStack

import pytest

from referee.ledger.history import nights
from tests.helpers import Dealer
from tests.ledger.terminals import CLOSED, MID_HAND, Terminal, problems, typed_lines


@pytest.fixture
def other(db, four):
    with Dealer(db) as other:
        yield other


def refusal(dealer, line):
    """Unlike other refusals, this one changes what the table shows."""
    return dealer.table.take(line).error or ""


def test_the_one_behind_catches_up_and_its_line_does_not_count(db):
    with Terminal() as first, Terminal() as second:
        second("status")  # So that it has started before the other writes.
        first(*MID_HAND)
        assert "caught up" in second("status")["text"]
        assert first("fold")["turn"] == "Bob"
        assert "Another terminal" in second.refused("fold")  # It was meant for Ann, and would have folded Bob.
        assert second("call")["pot"] == "19.00"
        assert "Another terminal" in first.refused("undo")
        assert "Took back: Bob call" in first("undo")["text"]
    assert problems(db) == []


def test_several_start_on_a_new_file_at_once(tmp_path):
    db = tmp_path / "new" / "ledger.db"
    with ExitStack() as stack:
        tables = {name: stack.enter_context(Terminal("--db", db)) for name in ("Ann", "Bob", "Cy")}
        for table in tables.values():
            table("status")
        for name, table in tables.items():
            table.send(f"seat {name}")
        answers = {name: table.answer() for name, table in tables.items()}
    assert typed_lines(db) == [f"seat {name}" for name, answer in answers.items() if answer["ok"]]
    assert [("Another terminal" in (each["error"] or "")) for each in answers.values()].count(True) == 2
    assert problems(db) == []


def test_racing_lines_are_stored_exactly_when_they_are_accepted(db, four):
    with Terminal() as first, Terminal() as second:
        first("status"), second("status")
        lines = {first: [f"buyin Ann {n}" for n in range(1, 60)], second: [f"buyin Bob {n}" for n in range(1, 60)]}
        for table in lines:
            table.send(*lines[table])
        answers = {line: table.answer() for table in lines for line in lines[table]}
    assert sorted(typed_lines(db)[1:]) == sorted(line for line, answer in answers.items() if answer["ok"])
    assert all("Another terminal" in answer["error"] for answer in answers.values() if not answer["ok"])
    assert problems(db) == []


def test_a_line_that_loses_the_race_for_the_lock(four, other, monkeypatch):
    writing = four.ledger.writing

    def overtaken():
        other("buyin Bob 5")
        return writing()

    monkeypatch.setattr(four.ledger, "writing", overtaken)
    assert "Another terminal" in refusal(four, "buyin Ann 7")
    assert (four.night.stack("Ann"), four.night.stack("Bob")) == (100_00, 105_00)


def test_one_closes_under_the_other(four, other):
    four("close")
    assert "Another terminal" in refusal(other, "buyin Ann 20")
    assert "closed" in other.refused("buyin Ann 20")


def test_one_undoes_a_hand_under_the_other(four, other):
    four("deal holdem")
    other("status\nfold")
    four("status\nundo\nundo")
    assert "Another terminal" in refusal(other, "fold")
    assert other.night.driver is None


def test_one_follows_the_other_into_the_next_night(db, four, other):
    four("close")
    with Dealer(db) as third:
        third("seat Eve Flo")
    assert "Eve" in refusal(other, "buyin Ann 20")
    other("buyin Eve 20")


def test_a_closed_night_cannot_open_beside_a_newer_one(db, dealer):
    dealer(CLOSED)
    with Dealer(db) as second:
        second("seat Eve Flo")
    for line in ("undo", "reopen"):
        assert "Night 2 is open" in dealer.refused(line)
    dealer("Bob paid Ann 20")
    assert [night["status"] for night in nights(dealer.ledger)] == ["closed", "open"]
    assert problems(db) == []


def test_a_night_that_took_the_number_of_an_undone_one_is_another_night(db, four, other):
    other("undo")
    with Dealer(db) as third:
        third("seat Eve Flo; buyin Eve 50")
    assert "Another terminal" in refusal(four, "undo")
    four("expect stack Eve 50")
