"""A name is data: a rename changes it everywhere, and nothing else."""

import re

import pytest

from tests.helpers import SAMPLES, Dealer, run, run_json
from tests.ledger.terminals import problems


def replays(night=1):
    exported = run("export", "night", "--night", night)
    assert exported.stderr == ""
    return run_json("play", "-", input=exported.stdout)["net"] == run_json("balances", "--night", night)["net"]


def test_other_words_that_hold_the_name_stay(db, dealer):
    dealer('night Al and Net; seat Al "Big Al" Net; buyin all 20; expense Net 6 "Al" for Al "Big Al"')
    run("players", "rename", "Al", "Alan")
    run("players", "rename", "Net", "Annette")
    heading, _, columns, *rows = dealer("balances").split("\n")
    assert heading.startswith("Al and Net")
    assert "Net" in columns.split()
    assert [row.split("  ")[0] for row in rows[:3]] == ["Alan", "Big Al", "Annette"]
    assert dealer("log").endswith("Annette  expense   $6  Al for Alan and Big Al")
    assert 'expense Annette 6 "Al" for Alan "Big Al"' in " ".join(dealer("undo").split())


@pytest.mark.parametrize("restart", [False, True])
def test_the_old_name_is_free_for_a_newcomer(db, four, restart):
    four("deal holdem\nrest fold\ndeal holdem\ncall")
    run("players", "rename", "Bob", "Bob K")
    assert "Bob K" in four("stacks")
    assert "`Bob`" in four.refused("buyin Bob 10")
    four("seat Bob\nbuyin Bob 10")
    with Dealer(db) if restart else four as dealer:
        dealer('expect stack Bob 10 "Bob K" 100\nundo\nundo\nredo\nredo\nrest fold\ndeal holdem\nrest fold')
        dealer('Bob paid "Bob K" 3\nclose')
    assert run_json("balances")["bought"] == {"Bob": "10.00"} | dict.fromkeys(["Ann", "Bob K", "Cy", "Dee"], "100.00")
    assert [(each["from"], each["to"]) for each in run_json("payments")["payments"]] == [("Bob", "Bob K")]
    assert [each["player"] for each in run_json("players")] == ["Ann", "Bob", "Bob K", "Cy", "Dee"]
    assert replays()
    assert problems(db) == []


def test_two_can_swap_names_in_the_middle_of_a_hand(db, four):
    four("buyin Ann 7\ndeal holdem\nraise to 6\nbuyin Cy 5")
    for old, new in (("Ann", "Spare"), ("Cy", "Ann"), ("Spare", "Cy")):
        run("players", "rename", old, new)
    four("expect stack Cy 106 Ann 99\nrest fold\nexpect won Ann 3 Cy -1 Bob -2")
    assert replays()
    assert problems(db) == []


def test_a_seat_that_redo_gives_back_is_not_the_one_who_took_its_name(db, four):
    four("seat Zed; buyin Zed 5\nundo")
    run("players", "rename", "Bob", "Zed")
    four('redo\nexpect stack Zed 100 "Zed 2" 5')
    assert problems(db) == []


def test_a_merged_name_leads_to_her_one_seat(db):
    run("table", input="seat Bob Ann; close")
    run("table", input="seat Bobby Ann; close")
    run("players", "merge", "Bobby", "Bob")
    with Dealer(db) as dealer:
        assert "Bob, Ann" in dealer("seat Bobby Ann\nbuyin Bobby 5\nbuyin Bob 5\nexpect stack Bob 10")
        assert "already has a seat" in dealer.refused("seat Bob")


@pytest.mark.parametrize("sample", ["dealers-choice.txt", "friday.txt", "tournament.txt"])
def test_no_old_name_is_left_in_any_record(db, sample):
    run("play", SAMPLES / sample, "--save")
    night = run_json("balances")
    old = list(night["net"])
    for at, name in enumerate(old):
        run("players", "rename", name, f"New{at}x")
    asked = ["log", "hands", "why", "status", "balances", *(f"hand {n}" for n in range(1, night["hands"] + 1))]
    printed = run("table", "--night", 1, input="\n".join(asked + ["undo"] * 8 + ["redo"] * 8)).stdout
    words = set(re.findall(r"\w+", printed.replace(night["title"] or "\0", "")))
    assert "New0x" in words
    assert words.isdisjoint(old)
    assert replays()
    assert problems(db) == []


def test_a_listings_option_is_refused_before_a_subcommand(dealer):
    dealer("seat Ann Bob")
    assert "--csv" in run("players", "--csv", "rename", "Ann", "Anna", code=2).stderr
    assert "--removed" in run("nights", "--removed", "remove", 1, code=2).stderr
