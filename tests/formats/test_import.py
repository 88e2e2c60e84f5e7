"""`referee import`, on a real ledger."""

import json

import pytest
import tomli_w

from referee.formats.phh.store import MOST_HANDS
from referee.ledger.file import Ledger
from tests.formats.test_phh import ALL_IN, DEAL, INF, WHOLE_HANDS, hand
from tests.helpers import run, run_json

FOLDED = f"{DEAL}, p3 f, p1 f"
SHEET = "Date,Player,Buy-in,Cash-out\n2024-03-15,Ann,20,32.50\n2024-03-15,Big Al,20,7.50\n"
LATER = "2024-03-22,Ann,20,0\n2024-03-22,box,20,40\n"
POKER_NOW = """player_nickname,player_id,session_start_at,session_end_at,buy_in,buy_out,stack,net
"Ann; #1",a1,2026-03-15T12:10:05.120Z,,2000,,3550,1550
"Bob",b2,2026-03-15T12:11:00.000Z,2026-03-15T13:30:12.900Z,4000,2450,0,-1550
"""


@pytest.fixture
def write(tmp_path):
    def write(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(content if isinstance(content, str) else tomli_w.dumps(content), encoding)
        return path

    return write


def rows(db, sql):
    with Ledger(db, read_only=True) as ledger:
        return [tuple(row.values()) for row in ledger.rows(sql)]


def nets(db):
    return dict(rows(db, "SELECT player, sum(net) FROM night_results GROUP BY player"))


def test_check_prints_a_line_for_each_hand_and_makes_no_ledger(write, db):
    file = write("two.phhs", {"1": hand(ALL_IN), "2": hand(FOLDED, starting_stacks=[50, INF, 20.5])})
    lines = [json.loads(line) for line in run("import", file, "--check", "--json").stdout.splitlines()]
    assert [(line["file"], line["finishing_stacks"]) for line in lines] == [
        (str(file), ["200.00", "0.00", "100.00"]),
        (str(file), ["49.00", "inf", "20.50"]),
    ]
    assert "Nothing was stored" in run("import", write("sheet.csv", SHEET), "--check").stdout
    assert not db.exists()


def test_hands_become_a_closed_paid_night_beside_the_open_one(write, db, dealer):
    dealer("seat p1 p2 Ann; buyin all 40; deal holdem; c")
    hands = [
        hand(ALL_IN, players=["Ann", "Big Al", "high"]),
        hand(ALL_IN, players=["high", "ann", 'Cy "the kid"'], starting_stacks=[100, 100, 30]),
        hand(FOLDED, players=["Big Al", "", ""], starting_stacks=[INF, INF, INF]),
        hand(f"{DEAL}, p3 cbr 500, p1 cc, p2 f, d db 3h8cJd, p1 cbr 2, p3 f", starting_stacks=[INF, INF, INF]),
    ]
    run("import", write("four.phhs", {str(at): each for at, each in enumerate(hands)}))

    night = run_json("balances", "--night", 2)
    assert (night["status"], night["hands"], night["difference"], night["transfers"]) == ("closed", 4, "0.00", [])
    assert night["net"] == {
        **{"Ann": "0.00", "Big Al": "-101.00", "high": "100.00", "Cy 'the kid'": "0.00"},
        **{"PHH seat 1": "502.00", "PHH seat 2": "-1.00", "PHH seat 3": "-500.00"},
    }
    assert rows(db, "SELECT player, stack FROM hand_results WHERE hand = 2 ORDER BY seat") == [
        ("high", 100_00),
        ("Ann", 100_00),
        ("Cy 'the kid'", 30_00),
    ]
    assert not rows(db, "SELECT 1 FROM entries WHERE kind = 'marker'")
    assert not rows(db, "SELECT 1 FROM night_results WHERE night = 2 AND (due OR cashed < 0)")
    dealer("expect turn p1; f; c")
    assert run_json("balances")["status"] == "open"


def test_every_kind_of_hand_is_stored_as_it_replayed(write, db):
    hands = {name: hand(actions, **fields) for name, (actions, fields, _) in WHOLE_HANDS.items()}
    run("import", write("all.phhs", hands))
    won = [round(amount * 100) for _, _, each in WHOLE_HANDS.values() for amount in each]
    assert [row[0] for row in rows(db, "SELECT won FROM hand_results ORDER BY hand, seat")] == won
    assert run_json("balances")["difference"] == "0.00"
    run("check")


def test_a_hand_is_known_by_its_content(write, db):
    run("import", write("a.phh", hand(ALL_IN)))
    respelled = "# again\n" + tomli_w.dumps(hand(f"{ALL_IN} # done", min_bet=2.0, author="me")).replace("\n", "\r\n")
    assert "Already in the ledger" in run("import", write("b.txt", respelled, "utf-16")).stdout
    grown = write("c.phhs", {"1": hand(ALL_IN), "2": hand(FOLDED), "3": hand(FOLDED)})
    assert "1 already in the ledger, 2 new" in run("import", grown).stdout
    assert rows(db, "SELECT count(*) FROM night_hands") == [(3,)]


def test_a_bad_file_stores_nothing_and_does_not_stop_the_others(write, db):
    bad = write("bad.phhs", {"1": hand(ALL_IN), "2": hand(f"{DEAL}, p3 cbr 3")})
    others = [write("broken.phh", "variant = "), bad.parent / "missing.phh", write("good.phh", hand(FOLDED))]
    done = run("import", bad, *others, code=1)
    assert f"{bad}: hand `2`: action 4, `p3 cbr 3`: $3 is too little." in done.stderr
    assert "3 of 4 files" in done.stderr
    assert nets(db) == {"PHH seat 1": -1_00, "PHH seat 2": 1_00, "PHH seat 3": 0}


def test_a_folder_becomes_a_few_nights(write, db):
    for number in range(MOST_HANDS + 10):
        folder = write(f"hands/{number}.phh", hand(FOLDED, hand=number, year=2020)).parent
    write("hands/notes.txt", "Not a hand.")
    run("import", folder)
    assert rows(db, "SELECT date, hands, status FROM nights") == [
        ("2020-01-01", MOST_HANDS, "closed"),
        ("2020-01-01", 10, "closed"),
    ]
    assert nets(db)["PHH seat 2"] == (MOST_HANDS + 10) * 100


def test_more_players_than_a_night_holds(write, db):
    hands = {
        str(n): hand(FOLDED, players=[f"{'x' * 50 * (seat == 'c')}{seat}{n}" for seat in "abc"]) for n in range(60)
    }
    run("import", write("crowd.phhs", hands))
    assert rows(db, "SELECT count(*), sum(hands) FROM nights") == [(2, 60)]


def test_a_spreadsheet_is_stored_paid_and_once_however_it_is_saved_or_grows(write, db):
    assert "Stored as night 1" in run("import", write("a.csv", SHEET)).stdout
    night = run_json("balances")
    assert (night["net"], night["bought"]["Ann"], night["transfers"]) == (
        {"Ann": "12.50", "Big Al": "-12.50"},
        "20.00",
        [],
    )
    wide = write("b.csv", "Date;BIG AL;Ann;Cy\n15.03.2024;-12,50;12,50;\n", "utf-16")
    assert "Already in the ledger" in run("import", wide).stdout
    grown = write("a.csv", SHEET + LATER)
    assert run_json("import", grown, "--check")["new"] == 1
    assert "1 already in the ledger, 1 new" in " ".join(run("import", grown).stdout.split())
    assert nets(db) == {"Ann": -7_50, "Big Al": -12_50, "box": 20_00}


def test_a_night_that_was_typed_at_the_table_is_not_stored_again(write, dealer):
    dealer('date 2024-03-15; seat Ann "Big Al"; buyin all 50; count Ann 62.50 "Big Al" 37.50; close')
    assert run_json("import", write("a.csv", SHEET))["new"] == 0


def test_a_corrected_night_is_not_quietly_counted_twice(write, db):
    run("import", write("a.csv", SHEET))
    corrected = write("a.csv", SHEET.replace("32.50", "30").replace("7.50", "10") + LATER)
    assert "--another" in run("import", corrected, code=1).stderr
    assert nets(db)["Ann"] == 12_50
    assert run_json("import", corrected, "--another")["stored"] == [2, 3]


def test_one_unbalanced_night_keeps_the_whole_file_out(write, db):
    assert "2024-03-22" in run("import", write("a.csv", SHEET + LATER.replace("40", "45")), code=1).stderr
    assert not db.exists()


def test_a_poker_now_night_is_still_owed(write):
    file = write("ledger_x.csv", POKER_NOW)
    assert "--unit" in run("import", file, code=1).stderr
    run("import", file, file, "--unit", "cents")
    assert run_json("balances", "--night", 1)["transfers"] == [{"from": "Bob", "to": "Ann; #1", "amount": "15.50"}]
    run("balances", "--night", 2, code=1)


def test_a_hundred_long_names_fit(write, db):
    players = [f"{'Wolfeschlegelstein Hausen Bergerdorf':<36} {number:03}" for number in range(100)]
    sheet = "Date,Player,Net\n" + "".join(f"2024-03-15,{name},{at - 49.5}\n" for at, name in enumerate(players))
    run("import", write("a.csv", sheet))
    assert nets(db) == {name: at * 100 - 49_50 for at, name in enumerate(players)}


def test_names_that_the_ledger_has_not_seen_are_pointed_out(tmp_path):
    run("table", input="seat Ann Bob; buyin all 5; close")
    (sheet := tmp_path / "nights.csv").write_text("date,player,net\n2025-03-14,ann,20\n2025-03-14,Robert,-20\n")
    assert "New players: Robert." in " ".join(run("import", sheet).stdout.split())


def test_an_unknown_unit_is_refused_with_the_choices(write):
    assert "'cents', 'whole'" in run("import", write("a.csv", POKER_NOW), "--unit", "chips", code=2).stderr


def test_a_large_file_that_is_refused_late_stores_nothing_and_keeps_the_files_before_it(write, db):
    hands = {str(n): hand(FOLDED, hand=n, _notes="x" * 100_000) for n in range(25)}
    bad = write("bad.phhs", hands | {"last": hand(f"{DEAL}, p1 f")})
    before, after = write("a.phh", hand(FOLDED, hand=100)), write("b.phh", hands["0"])
    assert "Stored as night 1." in run("import", before, bad, after, code=1).stdout
    assert rows(db, "SELECT id, hands FROM nights") == [(1, 2)]
