"""Night files that check themselves."""

import re

import pytest

from referee.display.layout import width_of
from referee.formats.night_file import play_lines
from referee.formats.own_games import own_games
from referee.language.names import typed
from referee.ledger.file import Ledger
from referee.ledger.journal import Journal
from referee.table.table import Table
from tests.helpers import OUTSIDE, ROOT, SAMPLES, needs_outside_data, run, run_json

NIGHTS = sorted([*SAMPLES.glob("*.txt"), *(ROOT / "tests" / "nights").glob("*/*.txt")])
WORKED_BY_HAND = [night for night in NIGHTS if "random" not in night.name]


def name(night):
    return f"{night.parent.name}/{night.stem}"


@pytest.mark.parametrize("night", NIGHTS, ids=name)
def test_every_night_plays_through(night):
    books = run_json("play", night)
    in_play = sum(round(float(amount) * 100) for amount in [*books["net"].values(), books["pot"]])
    assert in_play == round(float(books["difference"]) * 100)


@needs_outside_data
def test_showdowns_that_a_card_room_paid():
    assert run_json("play", OUTSIDE / "cases/real/card-room-showdowns.txt")["hands"] > 100


def falsified(line, night):
    """The line with its assertion changed, so that it no longer holds."""
    line = line.partition("#")[0].strip()
    if "; expect turn" in line:
        return falsified(line[line.index("expect turn") :].partition(";")[0], night)
    if line.startswith("expect refused"):
        return line.removeprefix("expect refused")
    if line.startswith("expect over"):
        return "house stacks off; deal guts; expect over"
    if line.startswith("expect turn"):
        turn = night.names.find(line.removeprefix("expect turn").strip())
        return f"expect turn {typed(next(player for player in night.state.seats if player != turn))}"
    return re.sub(r"(-?)([\d.]+)$", r"\g<1>9\2", line)


@pytest.mark.parametrize("night", [night for night in WORKED_BY_HAND if "sample" not in str(night)], ids=name)
def test_every_expectation_can_fail(night):
    with Ledger() as ledger:
        table, tried = Table(ledger, journal=Journal(ledger)), 0
        for line in re.sub(r"(?m)^(expect turn \w+); ", "\\1\n", night.read_text(encoding="utf-8")).split("\n"):
            if line.startswith("expect"):
                error = table.take(falsified(line, table.night)).error
                assert error and (error.startswith("Expected") or line.startswith("expect refused")), line
                tried += 1
            assert table.take(line).ok
    assert tried


@pytest.mark.parametrize("night", WORKED_BY_HAND, ids=name)
def test_every_answer_fits_the_screen(night):
    def check(line, answer):
        looks = [table.take(look) for look in ("status", "?", "why", "balances", "log", "house")]
        for width in (50, 80):
            for printed in "\n".join(each.laid_out(width) for each in (answer, *looks) if each.ok).split("\n"):
                assert width_of(printed) <= width, printed

    with Ledger() as ledger:
        table = Table(ledger, own_games(None), Journal(ledger))
        lines = [line for line in night.read_text(encoding="utf-8").split("\n") if not line.startswith("expect")]
        play_lines(table, night.name, enumerate(lines), check)


def test_a_changed_expectation_stops_at_its_line(tmp_path, db):
    lines = (SAMPLES / "two-one-three.txt").read_text(encoding="utf-8").split("\n")
    at = lines.index("expect pot 66")
    lines[at] = "expect pot 67"
    (night := tmp_path / "night.txt").write_text("\n".join(lines), encoding="utf-8")
    error = run("play", night, "--save", code=1).stderr
    assert error == f"{night}:{at + 1}: expect pot 67\nExpected pot 67, but it is 66.\n"
    assert not db.exists()


@needs_outside_data
def test_showdowns_that_other_programs_ruled():
    assert run_json("play", OUTSIDE / "cases/more/other-engines.txt")["hands"] > 100
