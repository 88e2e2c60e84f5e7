from referee.display.layout import fits
from referee.display.season import sparkline
from tests.books.nights import night
from tests.helpers import run, run_json


def nets(*arguments):
    return [(row["player"], row["currency"], row["net"]) for row in run_json("stats", *arguments)["players"]]


def test_players_across_nights(db):
    night(db, "2026-02-06", {"Ann": -5, "Bob": 5})
    night(db, "2026-01-02", {"Ann": 30, "Bob": -30})
    night(db, "2026-03-06", {"Ann": -9, "Bob": 9}, before="house currency €")
    night(db, "2026-04-03", {"Ann": 99, "Bob": -99}, after="abandon")
    assert run_json("stats")["players"][0] == {
        **{"currency": "$", "player": "Ann", "nights": 2, "net": "25.00", "running": ["30.00", "25.00"]},
        **{"best": "30.00", "best_date": "2026-01-02", "worst": "-5.00", "worst_date": "2026-02-06"},
        **{"first": "2026-01-02", "last": "2026-02-06", "average": "12.50", "won": 1, "bought": "200.00"},
    }
    assert nets("--since", "2026-02-06", "--until", "2026-02-06") == [("Bob", "$", "5.00"), ("Ann", "$", "-5.00")]
    assert "1 night in € · 2026-03-06" in run("stats").stdout


def test_games_leave_out_what_was_void(four):
    four("deal holdem; totals Ann 10 Bob 10; win Ann\ndeal omaha8; totals Ann 7 Cy 7; win Cy\nvoid 2")
    rows = run("stats", "--by", "game", "--csv").stdout.split()
    assert rows[1] == "$,holdem,Ann,1,1,10.00"
    assert "omaha8" not in "".join(rows)
    assert "Ann +$10  Bob -$10" in run("stats").stdout


def test_the_open_night_counts_only_while_it_adds_up(four):
    four("count Ann 110")
    assert nets() == []
    assert "left out" in run("stats").stdout
    four("count Bob 90")
    assert nets()[0] == ("Ann", "$", "10.00")


def test_long_names_fit(db):
    night(db, "2026-01-02", {"W" * 40: 12.25, "Bob": -12.25})
    assert fits(run("stats").stdout.split("\n"), 80)


def test_no_ledger_and_bad_dates(db):
    assert "no night" in run("stats").stdout
    run("stats", "--since", "2026-02-01", "--until", "2026-01-01", code=2)
    assert not db.exists()


def test_sparklines():
    assert sparkline([10, 70, 0]) == "▁▂█▁"
    assert sparkline([0]) == "▁▁"
    assert sparkline(range(-1, -1000, -1)) == "█▇▇▆▅▅▄▄▃▂▂▁"


def test_a_players_season(db):
    for day, net in enumerate([10, 5, -20, -1, -2, 0, 9], start=1):
        night(db, f"2026-01-{day * 3:02}", {"Ann": net, "Bob": -net})
    ann = run_json("stats")["players"][0]
    assert (ann["average"], ann["won"], ann["bought"]) == ("0.14", 3, "700.00")
    assert run_json("stats", "ann")["totals"][0]["streaks"] == {"won": 2, "lost": 3, "now": 1}
    assert "Worst night: -$20, 2026-01-09" in run("stats", "Ann").stdout
    assert run("stats", "--text").stdout.split("\n")[3] == "1. Ann +$1 (won 3/7)"


def test_results_by_game_count_only_known_chips_and_add_up(four):
    four("deal holdem; pickup showdown 85 Ann Bob; win Ann")
    four("deal guts; away Cy; in Ann")
    four("count Bob 14; close share")
    found = run_json("stats", "--by", "game")
    assert [row["net"] for row in found["games"]] == ["3.00", "-1.00", "-1.00", "-1.00"]
    assert found["hands_left_out"] == 1
