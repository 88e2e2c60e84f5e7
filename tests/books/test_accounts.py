"""One balance for each player, a statement that explains it, and lists that stand."""

import pytest

from tests.books.nights import night, owed, transfers
from tests.helpers import Dealer, run, run_json

FIVE = {"Ann": 33, "Bob": -30, "Cy": 17, "Dee": -12, "Ed": -8}


def balances():
    return {each["player"]: each["balance"] for each in run_json("owes")["balances"]}


def told(*arguments):
    return [(e["what"], e["amount"], e["balance"]) for e in run_json("statement", *arguments)["entries"]]


@pytest.fixture
def one_night(db):
    night(db, "2026-01-02", {"Ann": 20, "Bob": -20})


@pytest.mark.parametrize("way", ["same table", "new table", "own words", "command", "seated table"])
def test_a_payment_has_one_effect_however_it_is_typed(db, way):
    night(db, "2026-01-02", FIVE, after="close" + "\npaid Dee Ann 5" * (way == "same table"))
    lines = {
        "new table": "paid Dee Ann 5",
        "own words": "Dee venmoed Ann 5",
        "seated table": "seat Zed\nDee sent Ann 5",
    }
    if way in lines:
        run("table", input=lines[way])
    elif way == "command":
        run("paid", "Dee", "Ann", 5)
    assert sorted(transfers("settle", "--night", 1)) == [
        ("Ann", "Dee", "2.00"),
        ("Bob", "Ann", "30.00"),
        ("Dee", "Cy", "9.00"),
        ("Ed", "Cy", "8.00"),
    ]


def test_undo_at_a_seated_table_goes_through_payments_and_lines_in_order(db, one_night):
    with Dealer(db) as dealer:
        dealer("seat Cy Dee\nBob paid Ann 5\nbuyin all 10\nundo")
        assert balances()["Ann"] == "15.00"
        dealer("undo")
        assert (balances()["Ann"], dealer.night.state.seats) == ("20.00", ["Cy", "Dee"])
        dealer("redo")
        assert (balances()["Ann"], dealer.night.stack("Cy")) == ("15.00", 0)
        dealer("redo\nexpect stack Cy 10")


def test_a_night_goes_on_counting_while_it_is_corrected(db):
    night(db, "2026-01-02", {"Ann": 30, "Bob": -30})
    night(db, "2026-01-09", {"Ann": -5, "Bob": 5})
    run("table", "--night", 1, input="count Ann 120", code=1)
    assert "Bob pays Ann $25" in run("settle", "--all", "--text").stdout
    assert "Other nights" in run("settle", "--night", 2, "--text").stdout


def test_a_night_shows_only_its_own_players(db):
    night(db, "2026-01-02", {"Ann": 30, "Bob": -30})
    night(db, "2026-01-09", {"Dee": 30, "Eve": 0, "Bob": -30})
    run("paid", "Bob", "Dee", 30)
    said = run("table", "--night", 2, input="count Dee 100 Eve 130").stdout
    assert said.endswith(
        "What changed:\nDee: result -$30, balance -$30. In all, Dee owes $30.\n"
        "Eve: result +$30, balance +$30. In all, Eve is owed $30.\n"
    )
    assert owed() == [(1, "Bob", "Ann", "30.00"), (2, "Dee", "Eve", "30.00")]


def test_an_overpayment_changes_no_list_of_others(db, one_night):
    run("paid", "Bob", "Ann", 21)
    night(db, "2026-01-09", {"Bob": 30, "Cy": -30})
    night(db, "2026-01-16", {"Ann": 10, "Bob": -10})
    assert owed() == [(2, "Cy", "Bob", "30.00"), (3, "Bob", "Ann", "9.00")]


def test_what_was_paid_counts_after_reopen_and_in_the_export(db, tmp_path):
    with Dealer(db) as dealer:
        dealer("date 2026-01-02; seat Ann Bob; buyin all 20 cash; count Ann 30 Bob 10; close")
    run("paid", "box", "Ann", 30)
    run("table", input="reopen\ncashout Ann cash\nexpect due Ann 0\nbuyin Bob 5\nstrike 4\nexpect due box -10\nclose")
    assert owed() == [(1, "box", "Bob", "10.00")]
    run("paid", "Ann", "box", 20, "--night", 1)
    assert run_json("play", "-", input=run("export", "night").stdout)["due"] == run_json("balances")["due"]


def test_close_paid_after_a_payment_leaves_nobody_in_debt(one_night):
    run("paid", "Bob", "Ann", 15)
    run("table", input="reopen\nclose paid")
    assert balances() == {}


def test_a_payment_that_went_to_an_older_night_is_not_in_the_export(db, one_night):
    night(db, "2026-01-09", {"Ann": 9, "Bob": -9}, after="paid Bob Ann 25; buyin Bob 7; strike 4; close")
    assert owed() == [(2, "Bob", "Ann", "4.00")]
    assert run_json("play", "-", input=run("export", "night").stdout)["due"] == {"Ann": "4.00", "Bob": "-4.00"}


@pytest.mark.parametrize("lines", ["reopen\nabandon\nundo", "reopen\ncount Ann 90 Bob 110\nclose\nundo"])
def test_a_line_and_undo_leave_every_debt(db, one_night, lines):
    night(db, "2026-01-09", {"Ann": 9, "Bob": -9})
    run("paid", "Bob", "Ann", 5, "--night", 2)
    run("table", input=lines)
    assert owed() == [(1, "Bob", "Ann", "20.00"), (2, "Bob", "Ann", "4.00")]


def test_a_payment_typed_twice_is_refused_unless_it_is_still_owed(db, one_night):
    for _ in range(2):
        run("paid", "Bob", "Ann", 10)
    assert "--another" in run("paid", "Bob", "Ann", 10, code=1).stderr
    assert "`paid Bob Ann 10 another`" in run("table", input="Bob paid Ann 10", code=1).stderr
    run("paid", "Bob", "Ann", 10, "--another")
    run("table", input="Bob paid Ann 10 another")
    assert balances() == {"Bob": "20.00", "Ann": "-20.00"}


def test_the_box_does_not_pay_twice_either(db):
    with Dealer(db) as dealer:
        dealer("seat Ann Bob; buyin all 20 cash; close")
    run("paid", "box", "Ann", 20)
    assert "--another" in run("paid", "box", "Ann", 20, code=1).stderr


def test_a_removed_night_takes_no_line(db):
    with Dealer(db) as dealer:
        dealer("seat Ann Bob; buyin all 20; close")
        run("nights", "remove", 1)
        for line in ("reopen", "undo", "expense Ann 4 ice", "Bob paid Ann 3"):
            assert "nights restore 1" in dealer.refused(line)


def test_a_statement_explains_the_balance(db):
    night(db, "2026-01-02", {"Ann": 30, "Bob": -30}, "night At Doc's", "expense Ann 10 pizza; close")
    run("paid", "Bob", "Ann", 20, "--date", "2026-01-05")
    run("iou", "Bob", "Ann", 22, "--date", "2026-02-01", "--note", "football")
    assert told("bob") == [
        ("Night 1 (At Doc's): lost", "-30.00", "-30.00"),
        ("Night 1: share of pizza", "-5.00", "-35.00"),
        ("Paid Ann", "20.00", "-15.00"),
        ("IOU to Ann (football)", "-22.00", "-37.00"),
    ]
    assert told("Bob", "--since", "2026-02-01")[0] == ("Brought forward", "-15.00", "-15.00")
    assert run("statement", "Bob", "--text").stdout.endswith("In all, Bob owes $37.\nBob pays Ann $37\n")
    run("payments", "remove", 2)
    assert balances() == {"Ann": "15.00", "Bob": "-15.00"}


def test_opening_balances_come_before_the_first_night(db):
    run("iou", "Bob", "Ann", 20)
    run("paid", "Bob", "Ann", 5)
    night(db, "2026-01-02", {"Ann": -4, "Bob": 4})
    assert transfers("settle", "--all") == [("Bob", "Ann", "11.00")]
    assert "Did you mean `Bob`" in run("iou", "Bbo", "Ann", 20, code=1).stderr


def test_forgiving_changes_no_result(db):
    night(db, "2026-01-02", FIVE)
    results = run_json("stats")
    run("forgive", "Dee")
    assert balances() == {"Ann": "30.00", "Cy": "8.00", "Ed": "-8.00", "Bob": "-30.00"}
    assert (owed("Dee"), run_json("stats")) == ([], results)
    assert "owes no player" in run("forgive", "Dee", code=1).stderr


def test_paying_for_another(db):
    night(db, "2026-01-02", {"Eve": 20, "Dee": -20, "Bob": 0})
    run("paid", "Bob", "Eve", 20, "--for", "Dee")
    assert owed() == [(None, "Dee", "Bob", "20.00")]
    assert "has paid" not in run("settle").stdout


def test_the_list_gives_the_amounts(db):
    night(db, "2026-01-02", FIVE)
    assert "Bob paid Ann $30" in run("paid", "Bob", "Ann").stdout
    assert "no payment from Ed to Ann" in run("paid", "Ed", "Ann", code=1).stderr
    before = owed()
    assert run_json("paid", "--all", "--night", 1)["numbers"] == [2, 3, 4]
    assert owed() == []
    run("table", input="undo")
    assert owed() == before


def test_refunds_and_who_shares_an_expense(four):
    four("cashout Dee; expense Ann 12 pizza for all except Cy; expense Ann -6 deposit for everyone")
    four("expect due Ann 3.50 Bob -2.50 Cy 1.50 Dee -2.50")


def test_rounded_dues_add_up_and_are_not_owed_later(db):
    night(db, "2026-01-02", {"Ann": 10.5, "Bob": -5.25, "Cy": -5.25}, "house round-dues 1")
    assert balances() == {"Ann": "10.00", "Bob": "-5.00", "Cy": "-5.00"}
    assert run_json("balances")["net"]["Ann"] == "10.50"
    assert told("Bob")[-1] == ("Night 1: rounded", "0.25", "-5.00")


def test_the_boxs_odd_cents_go_with_its_largest_payment(four):
    four("house round-dues 1; paid Bob box 20.30; count Ann 115.60 Bob 79.70 Cy 104.70; close")
    assert transfers("settle") == [("box", "Ann", "15.30"), ("box", "Cy", "5.00")]


def test_yen_are_not_divided(four):
    four("house currency ¥; expense Ann 1001 pizza; expect due Ann 750 Bob -250")


def test_a_rename_at_the_table_frees_the_name_and_can_be_undone(db, one_night):
    with Dealer(db) as dealer:
        dealer('seat Bob Rename; buyin all 20; deal holdem\nrename Bob "Bob K"\nseat Bob\nundo\nundo')
        assert dealer.night.state.seats == ["Bob", "Rename"]
        dealer('redo\nseat Bob\nRename calls; "Bob K" checks')
    assert owed() == [(1, "Bob K", "Ann", "20.00")]
    run("check")


def test_a_page_shows_only_the_debts_of_its_nights(db, one_night):
    night(db, "2026-02-06", {"Cy": 7, "Dee": -7})
    page = run("report", "--since", "2026-02-01", "-o", "-").stdout
    assert ("Dee" in page, "Bob" in page) == (True, False)


def test_an_import_that_was_paid_or_corrected_is_not_undone_by_accident(db):
    sheet = "Date,Player,Net,Paid\n2026-01-02,Ann,15,\n2026-01-02,Bob,-10,no\n2026-01-02,Cy,-5,yes\n"
    run("import", "-", input=sheet)
    assert owed() == [(1, "Bob", "Ann", "10.00")]
    assert "Bob: result +$10, balance +$10" in run("import", "--undo").stdout
    assert (balances(), run_json("payments")["payments"]) == ({}, [])
    run("import", "-", input=sheet)
    run("paid", "Bob", "Ann", 4)
    assert "--force" in run("import", "--undo", code=1).stderr
    run("import", "--undo", "--force")
    assert balances() == {"Bob": "4.00", "Ann": "-4.00"}


def test_a_statement_names_a_tournaments_fees(db):
    with Dealer(db) as dealer:
        dealer("seat Ann Bob Cy; tournament 20 chips 5000 fee 2 to Ann; result Bob Ann; close")
    assert told("Bob")[1:] == [("Night 1: share of the tournament's fees", "-2.00", "38.00")]
    assert told("Ann")[1:] == [("Night 1: share of the tournament's fees", "4.00", "-16.00")]


@pytest.mark.parametrize("line", ["buyin Zed 20", "count Zed 5", "cashout Zed 5", "Ann gives Zed 5"])
def test_a_guest_who_only_paid_can_have_no_chips(db, tmp_path, line):
    (file := tmp_path / "night.txt").write_text("seat Ann Bob; buyin all 20; close\n#: guest Zed\nZed paid Ann 5\n")
    run("play", file, "--save")
    assert "Zed is in the books, but has no seat" in run("table", "--night", 1, input=line, code=1).stderr
