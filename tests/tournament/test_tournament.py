"""Entries, knock-outs, prizes and corrections. The nights in tests/nights/tournament have the spec's arithmetic."""

import random
from collections import Counter

import pytest

from referee.ledger.file import Ledger
from referee.money.amounts import plain
from referee.money.bank import POOL
from referee.money.pots import divide
from referee.table.table import Table
from tests.books.nights import owed
from tests.formats.test_import import rows
from tests.helpers import SAMPLES, Dealer, last_stored, run, run_json
from tests.ledger.terminals import problems
from tests.terminal import Terminal

ALL_IN = "deal holdem; allin; f; c; board 2c 7d 9h Js 3s; show Cy As Ad; show Bob Ks Kd"


@pytest.fixture
def five(dealer):
    dealer("seat Ann Bob Cy Dee Fran; tournament 20 chips 5000")
    return dealer


@pytest.fixture
def three(dealer):
    dealer("seat Ann Bob Cy; tournament 20 chips 1000 bounty 5; levels 25/50 50/100")
    return dealer


@pytest.mark.parametrize(
    ("said", "plain"),
    [
        ("Fran busts", "bust Fran"),
        ("Fran is out", "bust Fran"),
        ("Fran busted out in 5th", "bust Fran"),
        ("Ann knocks out Fran", "bust Fran by Ann"),
        ("Ann knocked Fran and Dee out", "bust Fran Dee by Ann"),
        ("Fran was eliminated by Ann", "bust Fran by Ann"),
        ("Ann busts Fran", "bust Fran by Ann"),
        ("Fran is out, Dee is out", "bust Fran\nbust Dee"),
        ("Ann adds on for 10, 2500 chips", "addon Ann 10 chips 2500"),
        ("Ann adds on 2500 chips", "addon Ann chips 2500"),
        ("everyone adds on", "addon all"),
        ("stop the clock", "clock pause"),
        ("blinds up", "level up"),
        ("blinds go up", "level up"),
        ("start the clock", "clock start"),
        ("pause", "clock pause"),
        ("Bob adds on", "addon Bob"),
        ("Bob buys back in for cash", "rebuy Bob cash"),
        ("winner takes all", "payouts 100"),
        ("chop by icm", "chop icm"),
        ("split it evenly", "chop even"),
    ],
)
def test_a_dealers_words(five, said, plain):
    five(said)
    assert last_stored(five)[0] == plain


@pytest.mark.parametrize(
    "said", ["20 for 5000 chips", "start a tournament, $20 for 5k", "5000 chips for 20", "20 dollar tourney 5000 stack"]
)
def test_words_that_start_one(dealer, said):
    assert "`tournament 20 chips 5000`" in dealer(f"seat Ann Bob\n{said}")


@pytest.mark.parametrize(
    "said",
    ["Ann adds on 2500", "Ann paid her buy-in", "Dee bought in with cash", "Cy then Bob bust", "Fran busts in 3rd"],
)
def test_words_that_are_not_sure_change_nothing(five, said):
    assert five.refused(said)


def test_questions_change_nothing(five):
    for question in ("prize pool", "what's the prize pool?", "tournament"):
        assert "Pool $100 · 1st $65 · 2nd $35" in five(question)
    assert "15:00 left" in five("how much time is left")
    assert "changes nothing" in five.refused("shall we pause?")
    assert five.table.journal.length() == 1


@pytest.mark.parametrize(
    ("before", "line", "cause"),
    [
        ("", "payouts 50/30/10", "add up to 90"),
        ("addon Ann", "payouts 50 30 20", "`payouts 50/30/20`"),
        ("", "payouts 30/70", "no larger"),
        ("bust Fran", "bust Fran", "already out"),
        ("", "bust Ann Bob Cy Dee Fran", "chop even"),
        ("count Ann 1", "chop chips", "T25,000 are in play"),
        ("", "close", "waits for the tournament"),
        ("", "buyin Ann 20", "`rebuy Ann` or `addon Ann`"),
        ("", "Ann lends Bob 5", "Cash stacks wait"),
        ("", "cashout Ann", "still in the tournament"),
        ("", "stakes 100/200", "level"),
        ("", "tournament 5 chips 100", "waits for the tournament"),
        ("", "level 99", "The levels are 1 to"),
        ("", "levels 25/50 break", "between two levels"),
        ("", "levels 50/25", "no more than the big one"),
        ("payouts 60 40; rebuy Ann; bust Fran Dee Cy", "bust Bob", "type the `payouts` again"),
        ("payouts 50/30/20; bust Fran Dee Cy", "rebuy Fran", "A prize has been won"),
        ("deal holdem", "bust Ann", "is in this game"),
    ],
)
def test_refusals(five, before, line, cause):
    five(before)
    assert cause in five.refused(line)


def test_its_words_mean_what_they_did_in_a_cash_game(four):
    assert "Bob buys $100" in four("Bob rebuys")
    assert "Took back: buyin Bob 100" in four("cancel")
    assert "buyin Bob 20" in four("addon Bob 20")
    assert "No tournament is running" in four.refused("bust Bob")


def test_players_called_level_and_even(dealer):
    dealer("seat Level Even Chips; tournament 10 chips 1000; level up; deal holdem; rest call; rest check")
    dealer("misdeal; bust Chips; bust Level; expect place Even 1")


def test_strike_takes_back_a_purchase(five):
    five("bust Fran; rebuy Fran cash; addon Ann 10 chips 500; strike 6; strike 7; strike 4")
    five("expect place Fran 4; expect chips Ann 5000; expect due Fran -20 Dee 0 box 0")
    assert "gone out" in five.refused("strike 5")


def test_a_fix_moves_the_knock_out_with_the_chips(three):
    three(f"count Ann 1000 Bob 500 Cy 1500\n{ALL_IN}\nexpect place Bob 3")
    three("fix 1 show Bob Jc Jd\nexpect chips Bob 1025 Cy 1000; expect place Bob 0; expect net Cy -25")
    three("fix 1 show Bob Ks Kd\nexpect place Bob 3\nvoid 1\nexpect chips Bob 500; expect net Cy -25")


def test_the_last_hand_can_be_fixed_and_a_finished_one_cancelled(three):
    three("bust Ann by Bob; count Bob 1500 Cy 1500; deal holdem; allin; c; win Cy; expect place Cy 1")
    three("fix last win Bob; expect place Bob 1; expect net Bob 50 Cy -25")
    assert "`cancel tournament 1`" in three.refused("cancel")
    three("cancel tournament 1; expect net Ann 0 Bob 0 Cy 0; close")


def test_cash_rules_wait_and_a_rebuy_in_mid_hand_survives_a_restart(db):
    with Dealer(db) as dealer:
        dealer("seat Ann Bob Cy; house limit 2/4; house chips white=.25; house stacks off; buyin all 9; count Ann 9")
        dealer("tournament 20 chips 1000; levels 25/50 50/100; deal holdem; r175; rebuy Ann; level up")
    with Dealer(db) as dealer:
        dealer("expect pot 250; f f; expect chips Ann 1975; deal; expect pot 150; misdeal; bust Ann Bob")
        assert "count the chips of Bob and Cy" in dealer.refused("close")
        dealer("deal holdem; expect max 4")


def test_the_books_cover_the_tournament_and_the_cash_game(db):
    run("play", SAMPLES / "tournament.txt", "--save")
    assert (1, "Fran", "Ming", "49.00") in owed()
    assert rows(db, "SELECT place, entries, paid, prize, bounties FROM tournament_results WHERE player = 'Fran'") == [
        (5, 2, 50_00, 0, 0)
    ]
    best = run_json("stats", "--by", "tournament")["tournaments"][0]
    assert best.items() >= {"player": "Zoë", "wins": 1, "cashes": 1, "knockouts": 3, "net": "53.96"}.items()
    assert {row["game"] for row in run_json("stats")["games"]} == {"omaha8"}
    assert rows(db, "SELECT DISTINCT hand FROM hand_results") == [(2,)]
    assert "T8,200" in run("hands").stdout
    assert "prize $58.96" in run("report", "-o", "-").stdout
    assert run_json("play", "-", input=run("export", "night").stdout) == run_json("balances")
    assert problems(db) == []


@pytest.mark.parametrize(
    ("answers", "level"),
    [
        (["", "20 for 5000 chips"], "25/50"),
        (["50/100", "20 for 5000 chips"], "50/100"),
        (["20 for 5000 chips"], "25/50"),
    ],
)
def test_the_opening_questions_offer_it(db, answers, level):
    with Terminal("table") as terminal:
        for answer in ("Ann Bob Cy", *answers, "no"):
            terminal.type(answer)
        terminal.sees(f"Level 1 · {level} · 15:00 stopped")
        terminal.type("bust Ann Bob")
        terminal.type("deal holdem", "Blinds: Ann $1, Bob $2.")


START = "tournament 10 chips 300 bounty 1.01 rebuy 7 chips 200 until 3 fee 0.35 to Gus"
BETWEEN = ["undo", "void last", "fix last win Ann", "cancel tournament 1", "result Cy Ann", "strike 1003", START]


def a_line(chance, names):
    one, other, third = chance.sample(names, 3)
    return chance.choice(
        [
            *[f"bust {one} by {other}", f"bust {one} {third} by {other}", f"bust {one} by {other} {third}"],
            *[f"rebuy {one}", f"rebuy {one} cash", f"enter {one}", f"addon {one} 3.33 chips 70", f"away {one}"],
            *[f"strike {chance.randint(1, 14)}", "undo", "redo", "level up", f"count {one} {chance.randint(0, 900)}"],
            *["payouts 47.5/32.5/20", "payouts 100", "payouts 40 20.50 9.50", "void last", f"fix last win {one}"],
            *["deal holdem", "deal guts", "allin", "allin", "c", "c", "f", f"win {one}", f"chop {one} {other}"] * 2,
            *[
                f"in {one} {other}",
                "end",
                "misdeal",
                "tournament 10 chips 300 bounty 1.01",
                f"pickup river 50 {one} {other}",
            ],
            *[f"buyin {one} 20", f"count {one} 17", f"cashout {one} 23.50", f"{one} lends {other} 5", f"back {one}"],
            *[f"strike {chance.randint(1001, 1004)}", f"rebuy {one} 4 chips 50 anyway", "break 5", "break over"],
            chance.choice([f"result {one} {other}", "shuffle seats", "chop chips anyway"]),
            chance.choice(["chop even", "chop icm", "chop chips", "cancel", "status", "icm", "tournament"]),
        ]
    )


def an_agreed_deal(chance, tournament):
    """Amounts for all who are left, which now and then add up to all the prizes that are left."""
    left = tournament.still_in
    prizes = sum(tournament.prizes()[: len(left)])
    shares = divide(prizes if chance.random() < 0.3 else prizes // 3, len(left), 1)
    return "chop " + " ".join(f"{player} {plain(share)}" for player, share in zip(left, shares, strict=True))


@pytest.mark.parametrize("seed", range(20))
def test_prizes_and_bounties_add_up_and_chips_never_mix(db, seed):
    chance, names = random.Random(seed), ["Ann", "Bob", "Cy", "Dee", "Eve", "Flo", "Gus"]
    with Ledger(db) as ledger:
        table = Table(ledger)
        table.take(f"seat {' '.join(names)}; away Gus; {START}")
        for _ in range(120):
            running = table.night.tournament
            line = a_line(chance, names) if running else chance.choice(BETWEEN)
            line = an_agreed_deal(chance, running) if running and chance.random() < 0.02 else line
            before = dict(table.night.bank.stacks), running and dict(table.night.tournament_chips.stacks)
            answer = table.take(line)
            if answer.changed and not table.night.state.seats:
                table.take("redo")
            night, verbs = table.night, {command.verb for command in answer.commands}
            if running and verbs and verbs <= {"buyin", "cashout", "lend"}:
                assert dict(night.tournament_chips.stacks) == before[1]
            elif running and verbs and verbs.isdisjoint(("count", "strike")):
                assert Counter(night.bank.stacks) == Counter(before[0]), line
            results = [each for held in night.state.tournaments for each in held.results()]
            pool = night.bank.balance(*POOL)
            assert sum(each.paid - each.prize - each.bounties for each in results) == pool
            assert (pool > 0, night.pot) == (bool(night.tournament), 0)
            assert sum(map(night.net, names)) == night.difference - pool
            for name in (name for name in names if not night.bought_in_cash_games(name)):
                assert night.net(name) == sum(e.prize + e.bounties - e.paid for e in results if e.player == name)
            assert Table(ledger).night.mark == night.mark
        dues = {name: table.standing().due(name) for name in names}
    assert problems(db) == []
    with Ledger(None) as ledger:
        again = Table(ledger)
        for line in run("export", "night").stdout.splitlines():
            assert again.take(line).ok, line
        assert {name: again.standing().due(name) for name in names} == dues
