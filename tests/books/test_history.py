import sqlite3
from contextlib import closing
from datetime import UTC, datetime

from referee.display.layout import fits
from tests.books.nights import night
from tests.helpers import run, run_json

HAND = """variant = "NT"
antes = [0, 0]
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [100, 100]
actions = ["d dh p1 ????", "d dh p2 ????", "p2 f"]
"""


def test_long_titles_and_many_winners_are_cut_only_for_people(dealer):
    title, names = "The very long night " * 3 + "of ours", " ".join(f"Bartholomew{letter}" for letter in "ABCDEF")
    dealer(f"night {title}\nseat {names}; buyin all 100")
    dealer(f"deal holdem wild=2,3,4,5; rest call; rest check; rest check; rest check; chop {names}")
    for command, whole in (("nights", title), ("hands", "BartholomewF")):
        listed = run(command).stdout
        assert fits(listed.split("\n"), 80)
        assert "…" in listed
        assert whole in run(command, "--csv").stdout
        assert whole in run(command, "--format", "github").stdout


def test_undated_hands_do_not_hide_the_latest_night(db, tmp_path, monkeypatch):
    monkeypatch.setenv("TZ", f"XXX{datetime.now(UTC).hour - 12:+}")  # It is noon there, so the day will not change.
    file = tmp_path / "hand.phh"
    file.write_text(HAND)
    run("import", file)
    assert run_json("balances")["title"] == "PHH hands"
    night(db, "2020-01-02", {"Ann": 5, "Bob": -5})
    assert run_json("balances")["date"] == "2020-01-02"
    file.write_text(HAND + "year = 2021\n")
    run("import", file)
    assert run_json("balances")["date"] == "2021-01-01"


def test_stored_cards_that_are_not_text_are_named_as_damage(four, db):
    four("deal holdem; totals Ann 10 Bob 10; board 2c 7d 9h Js 3s; show Ann As Ad; show Bob Ks Kd")
    with closing(sqlite3.connect(db, isolation_level=None)) as raw:
        raw.execute("ALTER TABLE hand_cards RENAME TO strict_cards")
        raw.execute(
            "CREATE TABLE hand_cards AS SELECT hand, position, kind, player, x'ff00' AS cards FROM strict_cards"
        )
    assert "is damaged" in run("hand", 1, code=1).stderr
