"""The clock, with time passed in; and the structures that are proposed."""

import time
from itertools import pairwise

import pytest

from referee.calculators.structure import BREAK_SECONDS, proposed, usual_seconds
from referee.ledger.file import Ledger
from referee.table.table import Table
from tests.helpers import needs_posix, run, run_json
from tests.terminal import Terminal

START = "seat Ann Bob Cy; tournament 20 chips 5000 minutes 20; levels 25/50 50/100 break 100/200/200; clock start"


class Clock:
    now = 1_782_863_400.0  # Ten to midnight in UTC.

    def __call__(self):
        return self.now

    def after(self, minutes, db, line):
        """Each line is typed at a table that has just been started."""
        self.now += minutes * 60
        with Ledger(db, clock=self) as ledger:
            answer = Table(ledger).take(line)
        assert answer.ok, answer.error
        return answer.text


@pytest.fixture
def clock(db):
    (clock := Clock()).after(0, db, START)
    return clock


@needs_posix
def test_it_runs_across_restarts_midnight_and_a_new_time_zone(db, clock, monkeypatch):
    monkeypatch.setenv("TZ", "XXX+11")
    time.tzset()
    try:
        assert "5:00 left of level 1" in clock.after(15, db, "clock")
    finally:
        monkeypatch.undo()
        time.tzset()
    assert clock.after(6, db, "clock") == "Level 2: blinds 50/100.\nThe clock is running, with 19:00 left of level 2."


def test_a_suspended_laptop_catches_up_and_the_levels_are_lines(db, clock):
    assert "17:00 left of level 3" in clock.after(53, db, "clock")
    assert "Blinds: Ann T100, Bob T200, and an ante of T200" in clock.after(600, db, "deal holdem")
    exported = run("export", "night").stdout
    assert "level 2\nlevel break\nlevel 3\n" in exported
    run("play", "-", input=exported)


def test_a_pause_holds_it(db, clock):
    clock.after(5, db, "clock pause")
    assert "15:00 left of level 1" in clock.after(90, db, "clock start")
    assert "7:00 left" in clock.after(1, db, "clock set 7")
    assert "20:00 left of level 2" in clock.after(1, db, "level up; clock")


def test_new_blinds_hold_from_the_next_hand(db, clock):
    clock.after(19, db, "deal holdem")
    assert "from the next hand" in clock.after(2, db, "expect call 50; f f; deal; expect call 100")


def test_undo_passes_over_the_clocks_own_lines(db, clock):
    clock.after(19, db, "bust Ann")
    clock.after(2, db, "clock")
    assert "Took back: bust Ann" in clock.after(0, db, "undo")
    assert "19:00 left of level 2" in clock.after(0, db, "clock")


def test_the_prompt_rings_and_keeps_what_is_half_typed():
    run("table", input=START.replace("minutes 20", "minutes .03").removesuffix("; clock start"))
    with Terminal("table") as terminal:
        terminal.type("clock start")
        terminal.press("bust A")
        terminal.sees("Level 2: blinds 50/100.")
        assert "\a" in terminal.raw
        terminal.press("nn\r")
        terminal.sees("Ann is out in 3rd place")


@pytest.mark.parametrize("players", [6, 10, 30])
@pytest.mark.parametrize("hours", [2, 3, 4, 5])
@pytest.mark.parametrize(("stack", "chip"), [(5000, 25), (10_000, 25), (1000, 5), (20_000, 100)])
def test_a_proposal_is_one_that_a_host_would_use(players, hours, stack, chip):
    each = usual_seconds(hours * 3600)
    levels = proposed(stack * 100, players, hours * 3600, each, chip * 100)
    bigs = [level.big for level in levels if level.big]
    assert 80 <= stack * 100 / bigs[0] <= 125
    assert not any(level.small % (chip * 100) for level in levels)
    assert all(1.15 < later / earlier <= 2 for earlier, later in pairwise(bigs))
    last = next(at for at, level in enumerate(levels) if level.big * 20 >= stack * 100 * players * 0.9)
    lasts = sum(each if level.big else BREAK_SECONDS for level in levels[: last + 1]) / 3600
    assert 0.75 * hours <= lasts <= 1.2 * hours


def test_house_chips_change_the_proposal_but_not_typed_levels(dealer):
    dealer("seat Ann Bob; tournament 20 chips 5000")
    assert ": 100/200 200/400" in dealer("house chips black=100")
    assert "Levels" not in dealer("levels 100/200\nundo\nredo\nhouse chips green=25").rpartition("Put back")[2]
    assert run_json("table", input="status")["tournament"]["blinds"]["big"] == "200.00"


def test_a_timed_break_holds_the_level_and_ends_by_itself(db, clock):
    clock.after(5, db, "break 10")
    assert "6:00 to go" in clock.after(4, db, "clock")
    assert "running, with 13:00 left of level 1" in clock.after(8, db, "clock")
    assert "running, with 13:00 left of level 1" in clock.after(0, db, "break's over")


def test_a_break_with_no_end_waits_for_the_dealer(db, clock):
    clock.after(5, db, "break")
    assert "running, with 15:00 left of level 1" in clock.after(90, db, "break's over")
    assert "20:00 left of level 3" in clock.after(36, db, "break's over")


def test_time_is_added_and_levels_change_their_length(db, clock):
    assert "24:00 left of level 1" in clock.after(1, db, "clock add 5")
    assert "23:00 left of level 1" in clock.after(1, db, "clock")
    assert "18:00 left of level 1" in clock.after(0, db, "15 minute levels; clock")
    assert "break in 33:00" in clock.after(0, db, "status")


def test_a_hand_keeps_its_blinds_on_the_screen(db, clock):
    clock.after(0, db, "deal holdem")
    status = clock.after(21, db, "status")
    assert "this hand 25/50" in status
    assert "next hand 50/100" in status


def test_redo_passes_over_the_clocks_own_lines(db, clock):
    clock.after(1, db, "addon Ann")
    clock.after(20, db, "addon Bob")
    clock.after(0, db, "undo 2")
    assert "level 2" in clock.after(0, db, "clock")
    assert "Put back: addon Ann" in clock.after(0, db, "redo")
    clock.after(0, db, "clock")
    assert "Put back: addon Bob" in clock.after(0, db, "redo")
    assert "19:00 left of level 2" in clock.after(0, db, "clock")
    assert run("check", "--db", db).returncode == 0
