"""The second screen."""

import pytest

from referee.display.layout import width_of
from referee.display.screen import screen as draw
from referee.table.watcher import Watcher
from tests.helpers import SAMPLES, Dealer, run, run_json
from tests.ledger.terminals import files
from tests.terminal import Terminal


def drawn(watcher, width, height):
    return draw(watcher.view(), watcher.ruling, width, height)


def text(db):
    return " ".join(" ".join(drawn(Watcher(db), 120, 40)).split())


def test_it_follows_a_cash_game_across_the_tables_restart(db):
    with Terminal("watch", columns=100, rows=40) as screen:
        screen.sees("Waiting for the table")
        assert not db.exists()
        run("table", input="seat Ann Bob Cy; buyin all 100; deal holdem wild=2; r6")
        screen.sees("Ann to act")
        for each in ("wild: twos", "pot $9", "call $5 · raise to $10–$100", "█▀"):
            screen.sees(each)
        run("table", input="c f\nboard 3c 7d 9h Js Ks; rest check; rest check; rest check\nshow Ann Ac Ad; muck Cy")
        screen.sees("Ann wins $14")
        screen.press("\x03")
        assert screen.leaves() == 0


def test_it_only_reads(db, four):
    four.ledger.close()
    before = files(db.parent)
    assert run_json("watch", "--once")["status"] == "open"
    assert files(db.parent) == before


def test_the_clock_runs_on_while_no_table_does(db):
    run("table", input="seat Ann Bob; tournament 20 chips 5000; levels 25/50 50/100; clock start")
    watcher = Watcher(db)
    began = watcher.night.tournament.ends - 15 * 60
    assert "Level 2 · 14:00" in "".join(drawn(Watcher(db, lambda: began + 16 * 60), 80, 24))


def test_a_private_hand_is_never_named(db, four):
    four("deal 357; in Ann Bob; show Ann Kc Kd 4h")
    shown = text(db)
    assert "wild: threes" in shown
    four("show Bob Qc Qd 2h")
    assert "Ann wins" in text(db)
    assert not any(word in shown + text(db) for word in ("king", "queen", "K♣", "Q♣"))


@pytest.mark.parametrize("night", ["tournament", "friday"])
def test_every_screen_of_a_night_fits_any_size(db, night):
    with Dealer(db) as dealer:
        for line in (SAMPLES / f"{night}.txt").read_text("utf-8").split("\n"):
            dealer(line)
            watcher = Watcher(db)
            for width, height in [(10, 3), (40, 12), (80, 24), (240, 67)]:
                lines = drawn(watcher, width, height)
                assert 0 < len(lines) <= height
                assert max(map(width_of, lines)) <= width
            assert "█" * 4 in "".join(lines)


def test_a_tournaments_result_stays_until_the_next_hand(db, four):
    four("tournament 20 chips 5000; bust Ann Bob Cy")
    assert "Tournament won by Dee" in text(db)
    four("deal holdem; f f f")
    assert "Tournament" not in text(db)
