import random

import pytest

from tests.books.nights import night, owed, transfers
from tests.formats.test_import import rows
from tests.helpers import Dealer, by_balance, run, run_json


@pytest.fixture
def two_nights(db):
    night(db, "2026-01-09", {"Ann": 15, "Bob": -15})
    night(db, "2026-01-02", {"Ann": 30, "Bob": -20, "Cy": -10})


def test_the_oldest_debt_first_and_the_others_stay(two_nights):
    assert "Bob owes $10" in run("paid", "bob", "Ann", "25").stdout
    assert owed() == [(2, "Cy", "Ann", "10.00"), (1, "Bob", "Ann", "10.00")]
    assert owed("Cy") == [(2, "Cy", "Ann", "10.00")]


def test_the_table_can_undo_it(db, two_nights):
    before = owed()
    run("paid", "Cy", "Ann", "10")
    with Dealer(db) as dealer:
        assert "Cy paid Ann $10" in dealer("undo")
        assert owed() == before
        dealer("redo")
    assert owed("Cy") == []


def test_refusals_change_nothing(two_nights):
    before = owed()
    for arguments, cause in [
        ("Bob Ann €5", "Neither of them has played in €"),
        ("box Ann 5", "--night"),
        ("Bbo Ann 5", "Did you mean `Bob`"),
        ("Bob bob 5", "Both"),
        ("Bob Ann 0", "more than zero"),
        ("box Ann 5 --night 1", "box holds only $0"),
        ("Bob Ann 5 --night 9", "no night 9"),
    ]:
        assert cause in run("paid", *arguments.split(), code=1).stderr
    assert owed() == before


def test_a_refusal_makes_no_ledger(db):
    run("paid", "Bob", "Ann", "5", code=1)
    assert "Nobody owes" in run("owes").stdout
    assert not db.exists()


def test_a_named_night_takes_more_than_is_owed(two_nights):
    assert "In all, Bob owes $15" in run("paid", "Bob", "Ann", "20", "--night", "1").stdout
    assert owed("Bob") == [(2, "Bob", "Ann", "20.00"), (1, "Ann", "Bob", "5.00")]


def test_two_currencies_are_never_guessed(db):
    night(db, "2026-01-02", {"Ann": 20, "Bob": -20})
    night(db, "2026-01-09", {"Ann": 20, "Bob": -20}, before="house currency €")
    assert "--currency" in run("paid", "Bob", "Ann", "20", code=1).stderr
    run("paid", "Bob", "Ann", "€20")
    assert owed() == [(1, "Bob", "Ann", "20.00")]


def test_the_open_night_takes_a_payment_in_mid_hand(four):
    four("deal holdem; call")
    run("paid", "Bob", "Ann", "5", "--night", "1")
    four("expect due Ann -6 Bob 3; expect turn Dee")
    assert owed() == []
    four("misdeal; close")
    assert owed() == [(1, "Ann", "Bob", "5.00")]


@pytest.mark.parametrize("how", ["--all", "--all --via Ann", "--night 2 --via Big"])
def test_suggested_payments_can_be_recorded_between_players_who_never_met(db, how):
    night(db, "2026-01-02", {"Ann": 18, "Big": -18})
    night(db, "2026-01-09", {"Cy D": 25, "Ann": -20, "Eve": -5})
    for payment in reversed(transfers("settle", *how.split())):
        run("paid", *payment)
    assert transfers("settle", "--all") == ([] if "--all" in how else [("Big", "Ann", "18.00")])
    assert len(owed()) == ("--all" not in how)
    run("check")


def test_a_payment_that_skips_a_player_clears_the_chain(db):
    night(db, "2026-01-02", {"Ann": 20, "Bob": -20})
    night(db, "2026-01-09", {"Cy": 25, "Ann": -20, "Dee": -5})
    cleared = run_json("paid", "Bob", "Cy", "20")["set_off"]
    assert [(each["night"], each["from"], each["to"]) for each in cleared] == [(1, "Bob", "Ann"), (2, "Ann", "Cy")]
    assert owed() == [(2, "Dee", "Cy", "5.00")]
    assert "has paid" not in run("balances", "--night", 1).stdout


def test_debts_that_cancel_out_are_set_off(db):
    night(db, "2026-01-02", {"Ann": 20, "Bob": -20})
    night(db, "2026-01-09", {"Ann": -20, "Bob": 20})
    assert "paid --all" in run("settle", "--all").stdout
    run("paid", "--all")
    assert owed() == []


@pytest.mark.parametrize("seed", range(12))
def test_any_netted_plan_in_any_order_clears_every_night(db, seed):
    chance, names = random.Random(seed), ["Ann", "Bob", "Cy", "Dee", "Eve", "Flo"]
    for day in range(1, 6):
        players = chance.sample(names, chance.randint(2, 4))
        nets = [chance.randint(-6, 6) * 5 for _ in players[1:]]
        cash = f"paid {players[0]} box {chance.randint(1, 30)}; " * (chance.random() < 0.3)
        currency = "house currency €" * (chance.random() < 0.2)
        night(db, f"2026-01-0{day}", dict(zip(players, [*nets, -sum(nets)], strict=True)), currency, cash + "close")
    listed = run_json("settle", "--all", *["--via", players[0]] * (seed % 2))["transfers"]
    chance.shuffle(listed)
    for at, each in enumerate(listed):
        whose = ["--night", each["night"]] if each["night"] else []
        run("paid", each["from"], each["to"], each["amount"], "--currency", each["currency"], "--another", *whose)
        if not seed % 2:
            assert sorted(map(str, run_json("settle", "--all")["transfers"])) == sorted(map(str, listed[at + 1 :]))
    assert run_json("owes")["balances"] == []
    if owed():
        run("paid", "--all")
    for number in range(1, 6):
        standing = run_json("balances", "--night", number)
        assert {standing["box"], *standing["due"].values()} == {"0.00"}


@pytest.fixture
def opposite(db):
    night(db, "2026-01-02", {"Ann": 20, "Bob": -20})
    night(db, "2026-01-09", {"Ann": -30, "Bob": 30})


def test_a_payment_is_a_record_and_no_line(db, two_nights):
    lines = run_json("check")["lines"]
    run("paid", "Bob", "Ann", "25", "--date", "2026-01-20", "--note", "cash, at lunch")
    made = {"number": 1, "from": "Bob", "to": "Ann", "amount": "25.00", "date": "2026-01-20", "note": "cash, at lunch"}
    assert run_json("payments", "bob")["payments"][0].items() >= made.items()
    assert (run_json("payments", "Cy")["payments"], run_json("check")["lines"]) == ([], lines)
    assert rows(db, "SELECT number, payer, amount FROM all_payments") == [(1, "Bob", 25_00)]
    assert rows(db, "SELECT night, unpaid FROM night_payments WHERE payer = 'Bob'") == [(1, 10_00), (2, 0)]
    assert rows(db, "SELECT due FROM night_results WHERE player = 'Bob'") == [(-10_00,), (0,)]
    assert "Bob owes $35" in run("payments", "remove", 1).stdout
    assert "no payment 1" in run("payments", "remove", 1, code=1).stderr


def test_a_rounded_payment_leaves_the_others_alone(two_nights):
    assert "In all, Bob is owed $5" in run("paid", "Bob", "Ann", "40").stdout
    assert owed() == [(2, "Cy", "Ann", "10.00"), (1, "Ann", "Bob", "5.00")]


def test_undo_takes_back_a_whole_payment(db, opposite):
    before = owed()
    run("paid", "Ann", "Bob", "10")
    assert owed() == []
    run("table", input="undo")
    assert owed() == before


def test_a_set_off_does_not_outlive_one_of_its_debts(db, opposite):
    run("paid", "--all")
    assert owed() == []
    run("table", input="reopen\nabandon")
    assert transfers("settle", "--all") == [("Bob", "Ann", "30.00")]


def test_last_weeks_list_is_still_good_after_another_night(db):
    night(db, "2026-01-02", {"Ann": 20, "Bob": -20})
    night(db, "2026-01-09", {"Cy": 25, "Ann": -20, "Dee": -5})
    last_week = transfers("settle", "--all")
    night(db, "2026-01-16", {"Cy": 10, "Bob": -10, "Ann": 7, "Dee": -7})
    this_week = {"transfers": [each | {"currency": "$"} for each in run_json("settle")["transfers"]]}
    for payment in last_week:
        run("paid", *payment)
    assert by_balance({"transfers": run_json("owes")["transfers"]}) == by_balance(this_week)


def test_a_payment_at_an_empty_table_goes_where_it_is_owed(db):
    night(db, "2026-01-02", {"Ann": -40, "Bob": 40})
    night(db, "2026-01-09", {"Cy": 5, "Dee": -5})
    with Dealer(db) as dealer:
        assert "Nobody called `Zed` has played" in dealer.refused("Ann paid Zed 40")
        assert "In all, Ann is square" in dealer("stakes 1/2\nAnn paid Bob 40")
        assert owed() == [(2, "Dee", "Cy", "5.00")]
        assert "Ann owes $40" in dealer("undo")


def test_a_typed_payment_is_listed_and_can_be_removed(db):
    night(db, "2026-01-02", {"Ann": 30, "Bob": -20, "Cy": -10}, after="Cy paid Ann 4; close; Bob paid Ann 5")
    assert [each["amount"] for each in run_json("payments")["payments"]] == ["4.00", "5.00"]
    for number in (2, 1):
        run("payments", "remove", number)
    assert (owed(), run_json("payments")["payments"]) == ([(1, "Bob", "Ann", "20.00"), (1, "Cy", "Ann", "10.00")], [])


def test_the_box_knows_what_it_has_paid_when_the_night_is_reopened(db):
    night(db, "2026-01-02", {"Ann": 20, "Bob": -20}, after="paid Bob box 20; close")
    run("paid", "box", "Ann", "15")
    with Dealer(db) as dealer:
        assert "Right" in dealer("reopen\ncount box 5")
        assert "The box pays Ann $5" in dealer("close")


def test_a_box_that_owes_as_much_in_another_currency_makes_no_repeat():
    for sign in "$€":
        run("table", input=f"house currency {sign}\nseat Ann Bob; buyin all 50 cash; count Ann 70 Bob 30; close")
    run("paid", "box", "Ann", 70, "--night", 1)
    assert "The box of night 2 paid Ann €70" in run("paid", "box", "Ann", 70).stdout
    assert "--another" in run("paid", "box", "Ann", 70, code=1).stderr
