"""The live prompt, driven through a pseudo-terminal."""

import re
import sqlite3
from contextlib import closing

import pytest

from tests.helpers import run, run_json
from tests.terminal import Terminal

SEATED = "seat Ann Bob Cy Dee\nbuyin all 100\n"
CTRL_C, CTRL_D, UP = "\x03", "\x04", "\x1b[A"
COLOUR = re.compile(r"\x1b\[[\d;]*(?<!\d)(?:3[0-8]|9[0-7])[;m]")


def test_a_new_night_starts_with_questions_whose_answers_become_lines():
    with Terminal("table") as terminal:
        terminal.type("Ann Bob all", "type it in quotes")
        terminal.type("Ann Bob", "> seat Ann Bob\nSeated")
        terminal.type(".25/.50", "> stakes .25/.50")
        terminal.type("40 cash", "> buyin all 40 cash")
        terminal.type("", "count each stack")
        assert not re.search("button-rule|stacks off|buyins", terminal.raw)
        terminal.press(CTRL_D)
        assert terminal.leaves() == 0
    assert run_json("balances")["box"] == "80.00"


def test_enter_repeats_the_last_night():
    run("table", input='stakes 2/5\nhouse odd-half low\nseat Ann "Big Al"\nbuyin all 60 cash\nclose\n')
    with Terminal("table") as terminal:
        terminal.type("", '> seat Ann "Big Al"')
        terminal.type("", "Last night's house rules hold.")
        terminal.type("", "> buyin all 60 cash")
        terminal.type("", "Ready.")
        terminal.type("house", "low *")
        terminal.type("deal holdem", "Blinds: Big Al $2, Ann $5.")


def test_a_line_in_place_of_an_answer_reaches_the_last_night():
    run("table", input=SEATED + "close\n")
    with Terminal("table") as terminal:
        terminal.type("undo", "Took back: close")
        terminal.type("deal holdem", "Cy to act")


def test_it_resumes_mid_hand_with_a_status_bar_history_and_completion():
    run("table", input=SEATED + "deal omaha\np\n")
    with Terminal("table") as terminal:
        terminal.sees("Omaha · Dee to act · pot $10 · call $7 · raise to $12–$24")
        terminal.press(UP)
        terminal.until(lambda: terminal.line == "> p")
        terminal.press(CTRL_C)
        terminal.until(lambda: terminal.line == ">")
        terminal.press("fo\t")
        terminal.until(lambda: terminal.line == "> fold")
        terminal.press("\r")
        terminal.sees("Omaha · Ann to act · pot $10 · call $6")
        terminal.type("pot 45 180 --mine 45", "raise to at most $585")
        terminal.type("undo", "Took back: Dee fold")
        terminal.press("quit\r")
        assert terminal.leaves() == 0


def test_a_night_that_has_lain_for_twelve_hours_is_asked_about(db):
    run("table", input=SEATED)
    with closing(sqlite3.connect(db)) as ledger, ledger:
        ledger.execute("UPDATE lines SET at = strftime('%Y-%m-%dT%H:%M:%S+00:00', at, '-13 hours')")
    with Terminal("table") as terminal:
        terminal.sees("Resume, close or abandon")
        terminal.type("close", "were not counted")
        terminal.type("yes", "Who sits where?")
    assert run_json("balances")["status"] == "closed"


def test_abandon_asks_first():
    run("table", input=SEATED)
    with Terminal("table") as terminal:
        terminal.type("abandon", "Drop this night")
        terminal.type("", "The night is kept.")
        assert run_json("balances")["status"] == "open"
        terminal.type("abandon")
        terminal.type("y", "The night is abandoned, and counts")


def test_pasted_lines_stop_at_a_refusal():
    run("table", input=SEATED)
    with Terminal("table") as terminal:
        terminal.type("\x1b[200~deal holdem\ncheck\nfold\x1b[201~", "the last 1 were not taken")
        terminal.type("expect turn Cy; stacks", "Dee  $100")


@pytest.mark.parametrize("term", ["xterm-256color", "dumb"])
def test_private_cards_reach_neither_the_screen_nor_the_history(term):
    run("table", input=SEATED + "deal 357\nin Ann Bob\n")
    with Terminal("table", TERM=term) as terminal:
        terminal.type("show Ann Ks Kd 2c; show Bob 9h 8h 4c", "Ann wins")
        if term != "dumb":
            terminal.press(UP)
            terminal.until(lambda: terminal.line == "> in Ann Bob")
            terminal.press(CTRL_C)
        terminal.type("undo", "Took back: show Ann")
        assert not re.search("K[sd♠♦]|9[h♥]|kings", terminal.raw)


@pytest.mark.parametrize(
    ("environment", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)]
)
def test_suits_are_in_colour_unless_the_terminal_is_plain(environment, coloured):
    run("table", input=SEATED + "deal holdem\nrest call\n")
    with Terminal("table", **environment) as terminal:
        terminal.type("board Ah Kd 2c", "A♥ K♦ 2♣")
        assert bool(COLOUR.search(terminal.raw)) == coloured
        assert "TERM" not in environment or "\x1b" not in terminal.raw


def test_a_ruling_on_a_phone():
    run("table", input=SEATED + "deal omaha8\ntotals Ann 50 Bob 50\nboard 2c 4d 8s Ts Jc\nshow Ann Ac 3d Th Td\n")
    with Terminal("table", columns=50) as terminal:
        terminal.type("show Bob As 3s 4c 5d", "Push Ann $75, Bob $25")
        assert "Ann  high  three tens     T♥ T♦ + T♠ J♣ 8♠" in terminal.text


def test_the_opening_asks_who_is_meant():
    run("table", input="seat Sarah Bob\nclose\n")
    with Terminal("table") as terminal:
        terminal.ready()
        terminal.press("Mike, Big Tom, Sara\r")
        terminal.sees("(Enter takes it)")
        terminal.press("\r")
        terminal.sees("Seated clockwise: Mike, Big Tom, Sarah.\nBlinds?")


def test_the_preview_is_under_the_line_and_the_turn_only_in_the_bar():
    run("table", input=SEATED + "deal omaha\n")
    with Terminal("table", rows=24) as terminal:
        terminal.ready()
        terminal.press("cy calls")
        terminal.sees("> cy calls\n  Cy calls $2 → Dee to act, pot $5")
        terminal.press("\r")
        terminal.sees("Omaha · Dee to act")
        assert "> cy calls\nCy calls $2.\n>" in terminal.text
        assert terminal.text.count("to act") == 1


def test_an_offer_about_money_rings_and_waits_for_esc():
    run("table", input=SEATED)
    with Terminal("table", rows=24) as terminal:
        terminal.type("xyzzy")
        assert "\a" not in terminal.raw
        terminal.press("buyin Ann 5000\r")
        terminal.sees("Not taken: `buyin Ann 5000`")
        assert "\a" in terminal.raw
        terminal.press("deal holdem\r")
        terminal.sees("Esc drops it\nHold 'em · Cy to act")
        terminal.press("\x1b")
        terminal.until(lambda: "Not taken" not in terminal.text)


def test_a_long_answer_is_paged_and_no_key_is_lost():
    run("table", input=SEATED)
    with Terminal("table", rows=12) as terminal:
        terminal.type("rules holdem", "Space shows more")
        first = terminal.text
        terminal.press(" ")
        terminal.until(lambda: first.split("\n")[2] not in terminal.text)
        terminal.press("rules holdem\rbuyin Ann 5\rrules holdem\rquit\r")
        assert terminal.leaves() == 0
    assert run_json("balances")["bought"]["Ann"] == "105.00"
