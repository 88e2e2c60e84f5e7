"""`referee league`, and tournaments on the pages of `referee report`."""

import re

import pytest

from tests.helpers import Dealer, run, run_json

START = "seat Ann Bob Cy Dee; tournament 20 chips 5000"
NIGHTS = [
    f"date 2026-01-02\n{START}\nbust Dee by Ann\nbust Cy by Bob\nbust Bob by Ann\nclose",
    f"date 2026-02-06\n{START}\nbust Ann Bob Cy\nclose",
]


def play(db, *nights):
    for night in nights:
        with Dealer(db) as dealer:
            dealer(night)


@pytest.fixture
def season(db):
    play(db, *NIGHTS)


def table(*options):
    return [tuple(line.values()) for line in run_json("league", *options)["players"]]


def points(*options):
    return {player: points for player, points, _, _ in table(*options)}


def test_a_place_is_worth_one_and_one_for_each_below(season):
    assert run_json("league")["players"][0] == {"player": "Ann", "points": 6, "played": 2, "wins": 1}
    assert table()[1:] == [("Dee", 5, 2, 1), ("Bob", 5, 2, 0), ("Cy", 4, 2, 0)]
    assert "2. Dee 5 (won 1/2)\n2. Bob 5 (won 0/2)\n4. Cy 4" in run("league", "--text").stdout
    assert run("league", "--csv").stdout.startswith("player,points,played,wins\nAnn,6,2,1\n")
    assert points("--since", "2026-02-06") == {"Dee": 4, "Ann": 2, "Bob": 2, "Cy": 2}


def test_options_and_what_is_saved(season):
    assert points("--points", "10,7", "--save") == {"Ann": 37 / 3, "Dee": 10, "Bob": 28 / 3, "Cy": 7 / 3}
    assert points("--knockout", ".5", "--best", "1", "--save") == {"Ann": 11, "Dee": 10, "Bob": 7.5, "Cy": 7 / 3}
    assert points("--knockout", "0")["Ann"] == 10
    assert points()["Ann"] == 11
    assert "A knock-out adds 0.5." in run("report", "--all", "-o", "-").stdout
    run("league", "--default", "--save")
    assert points()["Ann"] == 6


def test_only_finished_tournaments_of_nights_that_count(season, db):
    run("nights", "remove", 2)
    play(db, f"{START}\nbust Ann\ncancel\ntournament 20 chips 5000\nbust Bob")
    assert points() == {"Ann": 4, "Bob": 3, "Cy": 2, "Dee": 1}


def test_a_merged_player_counts_once_under_todays_name(season):
    run("players", "merge", "Cy", "Ann")
    run("players", "rename", "Ann", "Annie")
    assert table() == [("Annie", 4.5, 2, 1), ("Dee", 4, 2, 1), ("Bob", 3.5, 2, 0)]


def test_a_shared_first_place_is_no_win(db):
    play(db, f"{START}\nbust Dee\nbust Cy\ncount Ann 10000 Bob 10000\nchop chips")
    assert table()[:2] == [("Ann", 3.5, 1, 0), ("Bob", 3.5, 1, 0)]
    assert [line["wins"] for line in run_json("stats")["tournaments"]] == [0] * 4


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--points 10,,5", "not a number of points"),
        ("--points 1,3,5", "Begin with first place"),
        ("--knockout nan", "not a number of points"),
        ("--best 0", "not in the range"),
        ("--best 2 --text --json", "does not go with"),
        ("", "--save needs"),
    ],
)
def test_bad_options_save_nothing(db, options, reason):
    assert reason in run("league", "--save", *options.split(), code=2).stderr
    assert not db.exists()


def test_the_seasons_page_has_the_league_the_nights_and_a_title(season):
    page = run("report", "--all", "--title", "<Friday> league", "-o", "-").stdout
    assert page.count("&lt;Friday&gt; league") == 2
    assert re.findall("<bdi>(\\w+)", page.split("The league")[1])[:4] == ["Ann", "Dee", "Bob", "Cy"]
    assert re.search("Dee won.*2026-02-06.*Ann won.*2026-01-02", page.split("The nights")[1], re.DOTALL)


def test_a_nights_page_ranks_a_tournament_by_place(db):
    play(db, f"{START}\nbust Ann\nrebuy Bob\nbust Cy\nbust Bob\nclose")
    page = run("report", "-o", "-").stdout
    ranked = re.findall(r'class="place[^>]*>(\d)</span>\s*<span class="who"><bdi>(\w+)', page)
    assert ranked == [("1", "Dee"), ("2", "Bob"), ("3", "Cy"), ("4", "Ann")]
