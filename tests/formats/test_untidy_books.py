"""Sheets as hosts really keep them, and no game stored twice."""

import os
import shlex
import tomllib
from pathlib import Path

import pytest

from referee.errors import Refused
from referee.money.amounts import read_amount
from tests.books.nights import night, owed
from tests.formats.past_nights import found_in
from tests.formats.test_import import nets, rows
from tests.helpers import Dealer, run, run_json

SHEETS = Path(__file__).parent / "sheets"
CASES = [
    pytest.param(folder, case, id=f"{folder.name}/{case['run'][-1]}")
    for folder in (SHEETS, SHEETS.with_name("sheets2"))
    for case in tomllib.loads((folder / "expected.toml").read_text("utf-8"))["case"]
]
REFUSED_INSTEAD = {"in-out-per-player.csv": "running totals or buy-ins", "running-balances.csv": "--amounts running"}


@pytest.fixture
def sheet(tmp_path):
    def sheet(text):
        (path := tmp_path / "sheet.csv").write_text(text, "utf-8")
        return path

    return sheet


def said(done):
    return " ".join((done.stdout + done.stderr).split())


def results(text, **options):
    return [(str(n.date), {r.player: r.net // 100 for r in n.results}) for n in found_in(text, **options).nights]


@pytest.mark.parametrize(("folder", "case"), CASES)
def test_each_case(db, folder, case):
    if case["run"][0] in REFUSED_INSTEAD:
        assert case["or-refused"]
        assert REFUSED_INSTEAD[case["run"][0]] in said(run("import", case["run"][0], cwd=folder, code=1))
        assert not db.exists()
        return
    answers = [
        said(run("import", *shlex.split(line.lstrip("!")), cwd=folder, code=line[0] == "!")) for line in case["run"]
    ]
    refusals = [answer for line, answer in zip(case["run"], answers, strict=True) if line[0] == "!"]
    assert all(case.get("says", "") in answer for answer in refusals or answers)
    stored = run_json("nights")
    assert len(stored) == case.get("nights", len(stored))
    assert [each["date"] for each in stored] == case.get("dates", [each["date"] for each in stored])
    if "net" in case:
        assert nets(db) == {player: read_amount(net, signed=True) for player, net in case["net"].items()}
    if "currency" in case:
        assert {each["currency"] for each in stored} <= set(case["currency"])
    if "bought" in case:
        bought = {each["player"]: read_amount(each["bought"]) for each in run_json("stats")["players"]}
        assert bought == {player: read_amount(amount) for player, amount in case["bought"].items()}
    if "owed" in case:
        dues = dict(rows(db, "SELECT player, sum(due) FROM night_results GROUP BY 1 HAVING sum(due)"))
        assert dues == {player: read_amount(due, signed=True) for player, due in case["owed"].items()}
    if stored:
        run("check")


def test_the_host_sees_what_will_be_stored_and_what_will_not(db, sheet):
    file = sheet(
        "Friday games\nDate,Ann,Bob,Cy,Snacks\n2025-03-07,10,-10,away,pizza\n2025-03-14,5,,-4\nTotal,15,-10,-4"
    )
    answer = said(run("import", file, "--check", "--difference", "keep"))
    assert "2025-03-07 2 players 2025-03-14 2 players off by +$1 Ann +$15 Cy -$4 Bob -$10" in answer
    assert "column `Snacks`, row 1 (`Friday games`), row 5 (`Total`), cells that say `away`." in answer
    assert not db.exists()
    assert "hidden sheet" in said(run("import", SHEETS / "hidden-sheet.xlsx"))


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (
            "Tag,Wer,P&L, net (gbp),Chips\n2025-03-07,Ann,1,5,9\n2025-03-07,Bob,2,-5,9",
            {"columns": "player=Wer,net=net (gbp)"},
        ),
        ('Date,Player,"Won, net",Net\n2025-03-07,Ann,5,9\n2025-03-07,Bob,-5,9', {"columns": "net=Won, net"}),
        ("Date,Player,A,B,C\n2025-03-07,Ann,5,5,15\n2025-03-07,Bob,5,,0", {"columns": "in=A,in=B,out=C"}),
        ("Date,Ann,Bob,Kitty\n2025-03-07,5,-5,3\nBrought on,9,-9", {"columns": "skip=kitty, skip=Brought on"}),
        ("Date,Ann P/L,Bob profit,Ann total,Bob total\n2025-03-07,5,-5,5,-5", {}),
        ("Date,Ann,Bob,Ann buy-in,Bob buy-in,Top win,Worst loss\n2025-03-07,5,-5,20,20,5,-5", {}),
        ("Date,Player,Game,Net\n2025-03-07,Ann,Omaha,5\n2025-03-07,Bob,Guts,-5", {}),
        ("Date,Player,Net\n2025-03-07,Ann,5\n2025-03-07,Bob,-5\n2025-03-07,Cy,sick", {}),
        ("Date,Player,Notes,Net\n2025-03-07,Ann,,5\n,Bob,,-5\n2025-03-09,Ann,Venmo payment,-5\n,Bob,,5", {}),
        ("Date,Ann,Bob,Top winner,Low\n2025-03-07,5,-5,5,-5", {}),
        ("Date,Type,Player,Amount\n2025-03-07,Poker,Ann,5\n,,Bob,-5\n2025-03-09,Payment,Ann,-5\n,,Bob,5", {}),
        ("Date,Player,In,Out\n2025-03-07,Ann,5,10\n,Bob,5,0\n,Pot,10,10", {}),
        ("2025-03-07,Per game,Player\n5,5,Ann\n-5,-5,Bob", {}),
        ("Date,Ann,Bob\nFri 7 Mar,5,-5", {"year": 2025}),
        ("Date;Ann;Bob\n7.3.;5;-5", {"year": 2025, "dates": "dmy"}),
        ("Date,Player,Buy-in,Rebuys,Cash-out\n20250307T1930,Ann,500,0,1000\n,Bob,500,1,500", {"unit": "cents"}),
    ],
)
def test_other_sheets_of_these_kinds(text, options):
    assert results(text, **options) == [("2025-03-07", {"Ann": 5, "Bob": -5})]


def test_names_that_sound_like_figures_are_players():
    assert results("Date,Ann,Bob,George Best,Max Out\n2025-03-07,5,-1,-1,-3")[0][1].keys() > {"George Best", "Max Out"}


def test_years_run_back_in_a_sheet_with_the_newest_night_first():
    text = "Date,Ann,Bob\n" + "".join(f"{day},1,-1\n" for day in ("Feb 7", "Jan 3", "Dec 6", "Nov 1"))
    assert [date for date, _ in results(text, year=2025)] == ["2024-11-01", "2024-12-06", "2025-01-03", "2025-02-07"]


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("Date,Ann,Bob\n2025-03-07,5,-5", {"columns": "net=Profit"}, "headers seem to be `Date`, `Ann` and `Bob`"),
        ("Date,Ann,Bob\n2025-03-07,5,-5", {"columns": "who=Ann"}, "not a meaning"),
        ("Date,Ann,Bob\n2025-03-07,5,-5", {"columns": "net=Ann,net=Bob"}, "two headers"),
        ("Date,Ann,Bob\n2025-03-07,5.5,-5.5", {"unit": "cents"}, "whole number of cents"),
        ("Date,Ann,Bob\nFeb 29,5,-5", {"year": 2025}, "not a date in 2025"),
        ("Date,Ann (cum),Bob (cum)\n2025-03-07,5,-5", {}, "running totals"),
        ("Running totals\nDate,Ann,Bob\n2025-03-07,5,-5", {}, "running totals"),
        ("Date,Notes,Ann,Bob\n2025-03-07,,9,-9\n2025-03-09,Bob paid,-5,5", {}, "a night or payments"),
    ],
)
def test_refusals(text, options, cause):
    with pytest.raises(Refused, match=cause):
        found_in(text, **options)


def test_an_option_that_cannot_apply_is_said_to_do_nothing(sheet):
    assert "`--year` does nothing" in said(run("import", SHEETS / "didnt-play.csv", "--year", 2020))
    assert "`--unpaid` does nothing" in said(
        run("import", SHEETS / "pokernow-early.csv", "--unit", "cents", "--unpaid")
    )
    assert "`--unit` does nothing" in said(run("import", SHEETS / "chips-of-25.phh", "--unit", "cents"))


def test_a_kept_difference_comes_off_the_winners_payments(sheet):
    run("import", sheet("Date,Ann,Bob,Cy\n2025-03-07,30,10,-36"), "--difference", "keep", "--unpaid")
    assert owed() == [(1, "Cy", "Ann", "27.00"), (1, "Cy", "Bob", "9.00")]
    assert (run_json("balances")["net"]["Ann"], run_json("balances")["difference"]) == ("30.00", "4.00")
    run("check")


def test_a_poker_now_game_is_known_in_any_time_zone_and_by_its_sittings(db, sheet):
    early = SHEETS / "pokernow-early.csv"
    run("import", early, "--unit", "cents", env=os.environ | {"TZ": "XXX-14"})
    run("paid", "Bob", "annie", "5")
    assert "Already in the ledger" in said(run("import", early, "--unit", "cents", env=os.environ | {"TZ": "XXX+8"}))
    assert "--replace" in said(run("import", early, "--unit", "whole", code=1))
    run("import", SHEETS / "pokernow-final.csv", "--unit", "cents", "--replace")
    assert "Bob owes $15" in run("owes", "Bob").stdout
    assert "Stored as night 3" in said(
        run("import", sheet(early.read_text().replace("T19:", "T18:")), "--unit", "cents")
    )
    run("import", "--undo")
    assert run_json("import", "--undo").items() >= {"removed": [2], "restored": [1]}.items()
    assert (nets(db)["annie"], run_json("check")["alike"]) == (12_50, [])


def test_a_sheet_is_known_after_a_merge_a_rename_and_a_correction(db, sheet):
    night(db, "2025-01-03", {"Ann": 1, "Bob": -1})
    file = sheet("Date,Ann,Bobby\n2025-03-07,5,-5")
    run("import", file)
    run("players", "merge", "Bobby", "Bob")
    run("players", "rename", "Ann", "Annie")
    for header in ("Ann,Bobby", "Annie,Bob", "Ann,Bob", "Annie,Bobby"):
        assert run_json("import", sheet(f"Date,{header}\n2025-03-07,5,-5"))["new"] == 0
    run("table", "--night", 2, input="count Annie 4 Bob 1")
    assert run_json("import", sheet("Date,Ann,Bobby\n2025-03-07,5,-5"))["new"] == 0
    refusal = said(run("import", sheet("Date,Annie,Bob,Cy\n2025-03-08,4,-3,-1"), code=1))
    assert "Night 2 This one 2025-03-07 2025-03-08 Annie +$4 +$4 Bob -$4 -$3 Cy - -$1" in refusal


def test_a_night_file_follows_the_same_rule(db, sheet):
    night(db, "2026-01-02", {"Ann": 30, "Bob": -20, "Cy": -10}, after="close; paid Cy Ann 10")
    before = run("export", "night").stdout
    run("paid", "Bob", "Ann", "5")
    after = run("export", "night").stdout
    assert run_json("play", "-", input=after)["transfers"] == run_json("balances")["transfers"]
    for export in (before, after):
        assert "already stored as night 1" in run("play", "-", "--save", input=export).stdout
    corrected = after.replace("Ann 130 Bob 80", "Ann 135 Bob 75").partition("expect")[0]
    assert "--replace" in run("play", "-", "--save", input=corrected, code=1).stderr
    assert "in place of night 1" in run("play", "-", "--save", "--replace", input=corrected).stdout
    assert owed() == [(2, "Bob", "Ann", "20.00")]
    assert len(run_json("payments")["payments"]) == 2
    assert "--replace" in run("nights", "restore", 1, code=1).stderr
    run("nights", "restore", 1, "--replace")
    assert owed() == [(1, "Bob", "Ann", "15.00")]
    run("play", "-", "--save", "--another", input=corrected)
    assert "look like one game" not in run("check").stdout


def test_exported_results_are_read_back_to_the_same_nets(db, tmp_path, sheet):
    for date, results in [("2026-01-02", {"=Ann": 5, "Bob": -5})] * 2 + [("2026-01-09", {"Total Fish": 3, "Max": -3})]:
        night(db, date, results)
    night(db, "2026-01-16", {"Bob": 7, "Max": -7}, before="house currency CHF; night -5 degrees, at Bob's")
    file, other = sheet(run("export", "results").stdout), tmp_path / "other.db"
    assert file.read_text().startswith("date,player,buy-in,cash-out,")
    assert run_json("import", file)["new"] == 0
    run("import", file, "--db", other)
    sql = "SELECT night, date, currency, player, bought, net FROM night_results ORDER BY 1, 4"
    assert rows(other, sql) == rows(db, sql)


def test_undo_at_the_table_points_to_the_imports_own(db):
    night(db, "2026-01-02", {"Ann": 5, "Bob": -5})
    run("import", SHEETS / "didnt-play.csv")
    with Dealer(db) as dealer:
        assert "`referee import --undo`" in dealer.refused("undo")
    assert run_json("payments")["payments"] == []
    assert "has paid" not in run("report", "--night", 2, "-o", "-").stdout


def test_phh_hands_that_differ_a_little_are_taken_with_a_warning(db, tmp_path):
    assert "too little" in run("import", SHEETS / "short-raise-over-straddle.phh").stderr
    run("import", "--undo")
    assert "odd chips" in run("import", SHEETS / "chips-of-25.phh").stderr
    assert list(nets(db).values()) == [-25_00, 25_00, 0]
    good = (SHEETS / "chips-of-25.phh").read_text()
    (file := tmp_path / "two.phhs").write_text(f"[1]\n{good.replace('1025, 1000', '1075, 950')}\n[2]\nhand = 2\n{good}")
    assert "--skip-refused" in run("import", file, code=1).stderr
    done = run("import", file, "--skip-refused")
    assert "hand `1`: Skipped" in done.stderr
    assert "1 PHH hand replayed, and 1 skipped" in done.stdout


def test_a_row_out_of_order_does_not_change_the_year():
    text = "Date,Ann,Bob\n" + "".join(f"{day},1,-1\n" for day in ("11/20", "12/5", "11/28", "1/9", "12/30"))
    assert [date[:7] for date, _ in results(text, year=2024)] == ["2024-11", "2024-11", "2024-12", "2024-12", "2025-01"]


def test_a_replacement_is_owed_if_the_night_was_and_drops_no_box(db, sheet):
    night(db, "2026-01-02", {"Ann": 20, "Bob": -20})
    night(db, "2026-01-09", {"Ann": 20, "Bob": -20}, after="paid Bob box 5; close")
    assert "cash box" in run("import", sheet("Date,Ann,Bob\n2026-01-09,25,-25"), "--replace", code=1).stderr
    run("paid", "Bob", "Ann", "20")
    run("import", sheet("Date,Ann,Bob\n2026-01-02,25,-25"), "--replace")
    assert owed()[0] == (3, "Bob", "Ann", "5.00")
    run("nights", "remove", 3)
    assert "you removed it as night 3" in said(run("import", sheet("Date,Ann,Bob\n2026-01-02,25,-25"), "--check"))


@pytest.mark.parametrize(
    ("row", "options", "offered"),
    [
        ("2025-03-07,5,-4", {}, True),
        ("--soon,5,-5", {}, True),
        ("01/02/2025,5,-5", {}, False),
        ("Mar 7,5,-5", {}, False),
        ("2025-03-07,1.500,-1.500", {}, False),
        ("13/02/2025,5,-5", {"dates": "mdy"}, False),
        ("2025-03-07,5.50,-5.50", {"unit": "cents"}, False),
    ],
)
def test_columns_are_offered_unless_another_option_is_the_way_out(row, options, offered):
    with pytest.raises(Refused) as refusal:
        found_in(f"Date,Ann,Bob\n{row}", **options)
    assert ("If the sheet is misread" in str(refusal.value)) == offered
