"""Ledgers, exports and JSON that commit 3994390 wrote. They read the same in every later release.

Only the command and the Python API are used, so that no redesign has a reason to change these tests.
"""

import json
import re
import shutil
from collections import Counter
from decimal import Decimal

import pytest

import referee
from tests.helpers import as_recorded, by_balance, run, run_json
from tests.released.write_format_3 import (
    HALF_CORRECTED,
    LEDGERS,
    TYPED,
    WRITTEN,
    answers,
    figures,
    nights,
    played_on,
    states,
    undo_and_redo,
)

RECORDED = {ledger: json.loads((WRITTEN / f"{ledger}.json").read_text("utf-8")) for ledger in LEDGERS}
EVERY_NIGHT = [(ledger, night) for ledger in LEDGERS for night in nights(ledger)]
MERGED = {"Bobby": "Bob"}

# The release left a half-corrected night out, with the 15 that Bob had paid for it. It now counts as last closed.
_UNPAID = [{"from": "Bob", "to": "Ann", "amount": "5.00"}, {"from": "Cy", "to": "Ann", "amount": "10.00"}]
_HALF = RECORDED["correcting"]["figures"]
_HALF["owes"]["transfers"] = [each | {"currency": "$", "night": 1} for each in _UNPAID]
_HALF["balances 1"] |= {"transfers": _UNPAID, "due": {"Ann": "10.00", "Bob": "-5.00", "Cy": "-10.00"}}
# Rename's payment of 4 to Links, which is typed in the open night, now clears her older debt to Links.
_ENDED = RECORDED["season"]["ended"]
_ENDED["due"] |= {"Rename": "-2.00", "Links": "-12.00"}
_ENDED["transfers"][5:] = [
    {"from": name, "to": "Cy", "amount": due} for name, due in (("Links", "12.00"), ("Rename", "2.00"))
]


@pytest.fixture(autouse=True)
def copy_of_the_ledger(db, ledger):
    shutil.copy(WRITTEN / f"{ledger}.sqlite", db)


@pytest.fixture
def ledger():
    """Unless a test names others."""
    return "season"


def assert_as_recorded(now, then):
    assert as_recorded(now, then) == then


def assert_sound():
    report = run_json("check")
    assert (report["ok"], report["problems"], report["alike"]) == (True, [], [])


def money(books):
    """The figures of a night. Two who were merged have a seat each in a night file, and are added up here."""
    amounts = Counter()
    for column in ("bought", "cashed", "stacks", "net", "expenses", "due"):
        for player, amount in books[column].items():
            amounts[column, MERGED.get(player, player)] += Decimal(amount)
    others = ("title", "date", "status", "currency", "hands", "pot", "pool", "box", "difference")
    return dict(amounts) | {key: books[key] for key in others}


def owed_in_all(owes):
    """Each player's balance in each currency, whichever payments are listed for it."""
    balances = Counter()
    for each in owes["transfers"]:
        balances[each["from"], each["currency"]] -= Decimal(each["amount"])
        balances[each["to"], each["currency"]] += Decimal(each["amount"])
    return balances


def recorded_money(ledger, night):
    return money(RECORDED[ledger]["figures"][f"balances {night}"])


@pytest.mark.parametrize("ledger", LEDGERS)
def test_it_opens_with_the_same_figures_and_is_left_untouched(db, ledger):
    now, then = figures(run, ledger), dict(RECORDED[ledger]["figures"])
    if "settle --all" in then:
        now["settle --all"], then["settle --all"] = by_balance(now["settle --all"]), by_balance(then["settle --all"])
    assert_as_recorded(now, then)
    assert_sound()
    assert db.read_bytes() == (WRITTEN / f"{ledger}.sqlite").read_bytes()


def test_the_figures_stay_once_the_file_is_written_to():
    """Reading upgrades only a copy in memory. The first write upgrades the file."""
    run("table", input="buyin Cy 5\nundo")
    for question in ("nights", "owes", "payments", "stats"):
        assert_as_recorded(run_json(question), RECORDED["season"]["figures"][question])


@pytest.mark.parametrize(("ledger", "night"), [(each, int(n)) for each in LEDGERS for n in RECORDED[each]["printed"]])
def test_the_table_prints_what_it_did(ledger, night):
    """Word for word. Spaces are left out, since the release put columns out of line around a renamed player."""
    then = dict(RECORDED[ledger]["printed"][str(night)])
    if night != LEDGERS[ledger]:  # The table reopens it, and `balances` now gives its debts as it was last closed.
        del then["balances"]
    now = dict(zip(then, answers(run, ledger, night, then), strict=True))
    if "log" in now:  # It now lists busts too, under numbers of their own.
        now["log"]["text"] = re.sub(r"(?m)^ *\d{4} .* bust\b.*$", "", now["log"]["text"])
    assert {line: now[line]["text"].split() for line in then} == {line: " ".join(then[line]).split() for line in then}


@pytest.mark.parametrize("ledger", LEDGERS)
def test_every_stored_line_can_be_undone_and_redone(ledger):
    """Only the balances are compared afterwards: the release gave a night that had been emptied a new number."""
    for night, then in RECORDED[ledger]["undone and redone"].items():
        assert states(answers(run, ledger, int(night), undo_and_redo(len(then) // 2))) == then, f"night {night}"
    assert owed_in_all(run_json("owes")) == owed_in_all(RECORDED[ledger]["figures"]["owes"])
    assert_sound()


@pytest.mark.parametrize("ledger", LEDGERS)
def test_the_open_night_is_played_to_its_end(ledger):
    tonight, then = LEDGERS[ledger], RECORDED[ledger]
    assert states(answers(run, ledger, tonight, played_on(ledger))) == then["played on"]
    assert_as_recorded(run_json("balances", "--night", tonight), then["ended"])
    assert money(run_json("play", "-", input=run("export", "night", "--night", tonight).stdout)) == money(then["ended"])
    assert_sound()


@pytest.mark.parametrize("ledger", LEDGERS)
def test_a_program_resumes_the_open_night(db, ledger):
    with referee.Referee(db) as table:
        assert money(table.balances()) == recorded_money(ledger, LEDGERS[ledger])
        assert [table.take(line).error for line in played_on(ledger)] == [None] * len(played_on(ledger))
        assert money(table.balances()) == money(RECORDED[ledger]["ended"])


@pytest.mark.parametrize(("ledger", "night"), EVERY_NIGHT)
def test_the_releases_export_replays(ledger, night):
    as_written = json.loads((WRITTEN / f"{ledger}.json").read_text("utf-8"))["figures"][f"balances {night}"]
    assert money(run_json("play", WRITTEN / f"{ledger}-{night}.txt")) == money(as_written)


@pytest.mark.parametrize(("ledger", "night"), EVERY_NIGHT)
def test_a_fresh_export_replays(ledger, night):
    exported = run("export", "night", "--night", night).stdout
    assert money(run_json("play", "-", input=exported)) == recorded_money(ledger, night)


@pytest.mark.parametrize(("ledger", "name"), [("season", "cash-box.txt"), ("tournament", "tournament.txt")])
def test_names_that_became_verbs_can_still_be_typed_in_front(ledger, name):
    assert run_json("play", TYPED / name)["net"] == RECORDED[ledger]["figures"]["balances 1"]["net"]


def test_what_was_imported_or_saved_is_not_stored_again():
    for file, night in ((TYPED / "saved.txt", 4), (WRITTEN / "season-1.txt", 1), (WRITTEN / "season-4.txt", 4)):
        assert f"already stored as night {night}" in run("play", file, "--save").stdout
    assert run_json("import", TYPED / "sheet.csv")["new"] == 0
    assert run_json("import", TYPED / "poker-now.csv", "--unit", "cents")["new"] == 0
    hands = run("import", TYPED / "hands.phhs", WRITTEN / "season-1.phhs", "--json").stdout.splitlines()
    assert [json.loads(hand)["stored"] for hand in hands] == [False] * 3
    assert_as_recorded(run_json("nights"), RECORDED["season"]["figures"]["nights"])


def test_the_exported_results_are_the_same_and_are_read_back(tmp_path):
    results, other = WRITTEN / "season-results.csv", tmp_path / "other.db"
    rows = results.read_text("utf-8").splitlines()
    assert run("export", "results").stdout.splitlines() == rows
    run("import", results, "--db", other)
    assert sorted(run("export", "results", "--db", other).stdout.splitlines()) == sorted(rows)


def test_the_removed_night_is_restored_with_what_was_paid_for_it():
    assert owed_in_all(run_json("owes", "Gus")) == {("Gus", "$"): 15, ("Hal", "$"): -15}
    run("nights", "restore", 3)
    assert run_json("owes", "Gus")["transfers"] == []


def test_the_last_import_is_taken_back():
    assert run_json("import", "--undo")["removed"] == [7]


@pytest.mark.parametrize(("ledger", "night"), [HALF_CORRECTED])
def test_the_correction_is_finished(ledger, night):
    """Ann's count had gone from 80 to 75, and Bob has paid her 15."""
    run("table", "--night", night, input="count Cy 45")
    books = run_json("balances", "--night", night)
    assert (books["status"], books["net"]) == ("closed", {"Ann": "25.00", "Bob": "-20.00", "Cy": "-5.00"})
    assert books["due"] == {"Ann": "10.00", "Bob": "-5.00", "Cy": "-5.00"}
    assert_sound()
