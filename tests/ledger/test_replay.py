"""A stored hand replays from what was stored, whatever games.toml, the language or later lines say."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.formats.night_file import night_lines, play_lines
from referee.games.setup.descriptions import Shelf
from referee.language.lines import LONGEST_LINE
from referee.ledger.file import Ledger
from referee.night.dues import dues
from referee.table.table import Table
from tests.helpers import Dealer, run, run_json
from tests.ledger.terminals import problems

FRIDAY = '[friday]\ngame = "guts"\n'


@pytest.mark.parametrize("later", ["", FRIDAY.replace("friday", "saturday"), "[broken"])
def test_a_house_rule_for_a_game_that_has_gone_from_the_file(db, later):
    db.with_name("games.toml").write_text(FRIDAY)
    with Dealer(db) as dealer:
        dealer("seat Ann Bob Cy; buyin all 50; deal holdem\nhouse friday.cap 10\ncall")
        db.with_name("games.toml").write_text(later)
        dealer.refused("blorp")
        assert "Ann to act" in dealer("status")
    with Dealer(db) as dealer:
        assert dealer.night.state.house == {"friday.cap": "10"}
        dealer("expect pot 5\nmisdeal\nquit")
    assert problems(db) == []


def test_a_payment_reaches_a_night_whose_hand_names_an_own_game(db):
    db.with_name("games.toml").write_text(FRIDAY)
    run("table", input="seat Ann Bob; buyin all 50; deal holdem\nhouse friday.cap 10")
    run("paid", "Ann", "Bob", 5, "--night", 1)
    assert run_json("balances")["due"] == {"Ann": "3.00", "Bob": "-6.00"}


def test_a_buy_in_during_a_hand_survives_a_restart(db):
    run("table", input='seat Ann Bob; buyin all 50; deal holdem\nseat "\'Tom"\nbuyin "\'Tom" 40 cash\nbuyin Ann 9')
    with Dealer(db) as dealer:
        dealer('expect stack "\'Tom" 40 Ann 57\nexpect due box -40\ncall\nexpect max 50\nfold')
    assert problems(db) == []


def test_what_a_line_did_during_a_hand_is_not_done_again(db, monkeypatch):
    with Dealer(db) as dealer:
        dealer("seat Ann Bob Cy; buyin all 50; buyin Cy 5; deal holdem\nstrike 4\nexpense Ann 9 beer")
    monkeypatch.setattr("referee.night.commands.NIGHT_VERBS", {})
    with Dealer(db) as dealer:
        dealer("expect max 50\nexpect due Ann 5 Cy -3")


NAME_PARTS = [
    *"'#;,=-.$&|*\\",
    " ",
    "é",
    "e\u0301",
    "ß",
    "İ",
    "♠",
    "\u200d",
    "’",
    "A",
    "K",
    "s",
    "5",
    "all",
    "River",
    "live",
    "red",
]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(NAME_PARTS), min_size=1, max_size=3).map("".join) | st.text(max_size=5))
def test_every_name_that_is_accepted_survives_storing_and_export(name):
    with Ledger() as ledger:
        table = Table(ledger)
        table.take("seat Zed Yan; buyin all 50; house chips red=1; deal holdem")
        if not table.take(f'seat "{name}"').ok or len(table.night.state.seats) != 3:
            return
        player = table.night.state.seats[2]
        night = (
            "buyin {0} 40 cash\nfold\n{0} deals omaha8\npost {0} 2 live\n{0} raises to 6\nrest call\n"
            "rest check; rest check; rest check\nwin high Zed low {0}\ncount Zed 50 {0} 44\nexpense {0} 3 tea for "
            "Zed {0}\n"
            "deal stud\nup Zed As {0} Kd"
        )
        for line in night.format(f'"{player}"').split("\n"):
            assert table.take(line).ok, line
            table = Table(ledger)
        with Ledger() as other:
            again = Table(other)
            play_lines(again, "export", enumerate(night_lines(ledger, 1, Shelf())), lambda line, answer: None)
            assert dues(again.night) == dues(table.night)
            assert dues(again.night)[player] == 44_50


def test_an_export_of_a_hundred_long_names_replays(db):
    names = [f'"{number:02} {"x" * 37}"' for number in range(100)]
    with Dealer(db) as dealer:
        dealer("\n".join(f"seat {name}" for name in names))
        dealer("buyin all 10\naway " + " ".join(f'"{number:02} x"' for number in range(98)))
    exported = run("export", "night")
    assert not exported.stderr
    assert max(map(len, exported.stdout.split("\n"))) <= LONGEST_LINE
    assert len(run_json("play", "-", input=exported.stdout)["net"]) == 100
    assert "continued" in run("play", "-", input="seat Ann #: continued", code=1).stderr
