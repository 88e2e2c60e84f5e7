"""Those who are away, late entries, and the draw for seats and tables."""

import pytest

from referee.display.screen import screen
from tests.helpers import run

FOUR = "seat Ann Bob Cy Dee\ntournament 20 chips 5000\nlevels 50/100"
NAMES = ["Ann", "Bob", "Cy", "Dee", "Eve", "Fay", "Gus", "Hal", "Ida", "Jo", "Kim", "Lee", "Mo", "Ned"]
FOURTEEN = f"seat {' '.join(NAMES)}\ntournament 20 chips 5000"
TWO_TABLES = f"{FOURTEEN}\ntables 1 {' '.join(NAMES[:7])} 2 {' '.join(NAMES[7:])}"


def test_an_absent_big_blind_loses_it_all(dealer):
    dealer(f"{FOUR}\naway Bob\ndeal holdem\nf f\nexpect won Ann 100 Bob -100")


def test_heads_up_she_is_blinded_off(dealer):
    dealer("seat Ann Bob\ntournament 20 chips 200\nlevels 50/100\naway Ann\ndeal holdem\nexpect won Ann -100 Bob 100")
    dealer("deal\nexpect chips Ann 50\nundo\nredo\nhand 2\ndeal\nexpect place Bob 1")


@pytest.mark.parametrize(
    ("game", "ending"), [("stud", "Ann bets 40\nrest fold"), ("guts", "in Bob"), ("holdem", "f f")]
)
def test_she_antes_in_every_kind_of_game(dealer, game, ending):
    dealer(f"{FOUR}\naway Dee\ndeal {game} ante=10")
    assert "Dee" not in dealer.night.driver.hand.live
    dealer(ending)
    assert dealer.night.chips.stacks["Dee"] == 4990_00


def test_a_house_may_deal_her_out(dealer):
    dealer(f"house blind-off off\n{FOUR}\naway Ann\ndeal holdem\nf f\nexpect chips Ann 5000")


@pytest.mark.parametrize(("after", "waits"), [("Ann", True), ("Bob", False), ("Dee", False)])
def test_a_late_entry_waits_only_between_the_button_and_the_small_blind(dealer, after, waits):
    dealer(f"{FOUR}\ndeal holdem\nrest fold\nseat Eve after {after}\nenter Eve\ndeal")
    assert dealer.night.driver.hand.dealer == "Ann"
    assert ("Eve" not in dealer.night.driver.hand.players) == waits
    dealer("rest fold\ndeal")
    assert "Eve" in dealer.night.driver.hand.players


def test_the_draw_is_shown_and_replays_exactly(dealer, db):
    dealer(FOURTEEN)
    assert "Ann" not in dealer.table.preview("shuffle seats").text
    dealer("draw for seats")
    tables = dealer.night.tables
    assert [*map(len, tables.values())] == [7, 7]
    assert f"Table 2: {tables[2][0]}" in "\n".join(screen(dealer.table.view(), (), 100, 30))
    dealer("undo\nredo")
    assert dealer.night.tables == tables
    assert f"tables 1 {' '.join(tables[1])} 2 {' '.join(tables[2])}" in run("export", "night", "--db", db).stdout
    assert "one" in dealer.table.take("deal holdem").error


def test_tables_are_kept_even_and_then_joined(dealer):
    assert "move" not in dealer(f"{TWO_TABLES}\nbust Ann")
    assert "`move Ned to table 1`" in dealer("bust Bob")
    assert "Zed sits at table 1" in dealer("seat Zed\nenter Zed")
    assert "Ann sits at table 1" in dealer("rebuy Ann")
    assert not dealer.table.take("join tables").ok
    assert "join" not in dealer("bust Cy\nbust Dee\nmove Hal to table 1\nbust Jo")
    assert "`join tables`" in dealer("bust Kim")
    dealer("join tables\ndeal holdem")
    assert len(dealer.night.driver.hand.players) == 10


@pytest.mark.parametrize(
    "line", ["shuffle seats tables 8", "shuffle seats tables 0", "move Ann 3", "move Ann 1", "tables 1 Ann Bob"]
)
def test_a_bad_seating_changes_nothing(dealer, line):
    dealer(TWO_TABLES)
    before = dealer.night.mark
    assert not dealer.table.take(line).ok
    assert dealer.night.mark == before


def test_a_house_may_deal_a_late_entry_in_at_once(dealer):
    dealer(f"house late-wait off\n{FOUR}\ndeal holdem\nrest fold\nseat Eve after Ann\nenter Eve\ndeal")
    assert "Eve" in dealer.night.driver.hand.players


def test_phh_leaves_out_a_hand_with_a_dead_seat_and_says_why(dealer):
    dealer(f"{FOUR}\naway Cy\ndeal holdem\nf f\nback Cy\ndeal\nrest fold")
    done = run("export", "phh", "--night", 1)
    assert "dead hand" in done.stderr
    assert done.stdout.count("variant") == 1
