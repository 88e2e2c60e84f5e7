"""Described games in which losers match the pot, and `reante=others`."""

import random
from collections import Counter
from itertools import combinations

import pytest

from tests.games.random_play import RandomDealer
from tests.helpers import Dealer, run, run_json

GAMES = """
[two-and-three]
play = ["down 2, in or out", "board 3"]

[two-ways]
play = ["down 2, in or out", "down"]
pot = ["most", { name = "least", best = "fewest" }]

[declared]
play = ["down 3, in or out", "draw, declare"]
split = "hilo"

[bet-after]
play = ["down 2, in or out", "board 3, bet"]

[bet-around]
play = ["down 2, up, bet", "in or out", "up, bet x2", "declare, bet"]
pot = ["high", { best = "high spade", from = "down" }]

[twice]
play = ["down 2", "in or out x2", "board"]
wild = "asked"
fees.card = { price = 1 }

[needs-a-pair]
play = ["down 3, in or out", "down, bet repeat"]
pot = [{ best = "high", needs = "pair" }]
nobody = "redeal"

[lonely]
play = ["down 2, in or out", "board 3, bet", "in or out", "bet repeat"]
beat-the-deck = 2

[more-wild]
game = "fifty-five"
wild = [2]
"""
NAMES = [line[1:-1] for line in GAMES.split("\n") if line.startswith("[")]
PLAYERS = ["Ann", "Bob", "Cy", "Dee"]


@pytest.fixture
def table(db):
    (db.parent / "games.toml").write_text(GAMES)
    with Dealer(db) as dealer:
        dealer("seat Ann Bob Cy Dee; buyin all 100")
        yield dealer


def test_it_is_dealt_again_until_the_pot_is_empty(table):
    assert "Who is in? Losing costs $4" in table("Dee deals two-and-three")
    table("none; expect pot 4")
    assert "turn the first of the board: 3 cards" in table("in Ann Bob Cy")
    table("board 2c 7d Kh; show Ann As Ad; show Bob Ks Qd; muck Cy; expect pot 8")
    assert "need not show" in table("in Dee")
    table("expect over; expect won Ann 3 Bob -5 Cy -5 Dee 7")


def test_any_share_spares_a_player(table):
    table("Dee deals declared; in Ann Bob Cy; draw Ann 1; declare Ann high Bob Cy low")
    table("show Ann KK2 Bob 753 Cy 864; expect pot 4")
    table("in Ann Bob; win high Bob low Ann; expect over; expect won Ann 3 Bob 3 Cy -5 Dee -1")


def test_one_who_stays_and_folds_matches_the_pot_with_its_bets(table):
    table("Dee deals bet-after; in Ann Bob Cy; bet 2; call; fold")
    table("board 2c 7d Kh; show Ann As Ad; show Bob Ks Qd; expect pot 16")
    table("in Ann Dee; bet 5; fold; expect pot 16")
    table("in Bob; expect over; expect won Ann 21 Bob 5 Cy -9 Dee -17")


def test_one_who_has_folded_cannot_leave_before_she_matches(table):
    table("Dee deals bet-after; in Ann Bob Cy; bet 2; call; fold")
    assert "waits for it to end" in table.refused("cashout Cy 99")


def test_nothing_skips_the_declaration(table):
    table("Dee deals bet-around")
    for line in ("win Ann", "show Ann As Ks | 2c 3c 4c", "totals Ann 5 Bob 5", "redeal"):
        table.refused(line)
    table("Ann checks; rest check")
    for line in ("win Ann", "drop Ann", "pickup 20"):
        table.refused(line)
    table("in Ann Bob; win Ann; expect pot 4")


def test_only_the_last_declaration_binds(table):
    table("Dee deals twice; in Ann Bob Cy; fee Ann card; in Ann Bob; board 9c; show Ann KQ Bob 72; wild 7")
    table("expect pot 5; in Cy; expect won Ann -7 Bob 4 Cy 4 Dee -1")


def test_all_match_when_nobody_qualifies(table):
    table("Dee deals needs-a-pair; in Ann Bob; none; show Ann KQ2 Bob 972; expect pot 12")


def test_a_cap_that_is_typed_at_the_showdown_holds_for_the_winner(table):
    table("Dee deals buddha cap-winner=on; in Ann Bob; cap 3")
    assert "$1 stays in the pot" in table("win Ann")
    table("expect pot 4; end; expect won Ann 3 Bob -3 Cy 0 Dee 0")


def test_ranks_are_added_to_the_fives_of_fifty_five(table):
    table("Dee deals more-wild; in Ann; show Ann 5c 2c As Ad 9h 8c Jd; deck Ks Kd Kh Qs Qd 3c 4h 7d; expect over")


@pytest.mark.parametrize(
    ("game", "lines", "said", "pot"),
    [
        ("guts", "in Ann Bob; win Ann", "Ann, Cy and Dee ante $1 again", 7),
        ("guts", "none", "Everyone antes $1 again", 8),
        ("guts weenie", "none; win Bob", "Ann, Cy and Dee ante $1 again", 11),
        ("guts", "in all; win Ann", "Ann antes $1 again", 13),
        ("double-revenge", "in Ann Bob; in Ann", "Ann, Cy and Dee ante $1 again", 5),
        ("fifty-five", "in Bob; win deck", "Ann, Cy and Dee ante $1 again", 11),
        ("357", "none; none; none", "Everyone antes $1 again", 8),
    ],
)
def test_those_who_did_not_pay_ante_again(table, game, lines, said, pot):
    table(f"Dee deals {game} reante=others")
    assert said in table(lines)
    table(f"expect pot {pot}; misdeal; expect pot {pot}")


def test_nobody_antes_for_an_empty_pot(table):
    table("house reante others; deal guts; in Ann; expect over; expect won Ann 3 Bob -1 Cy -1 Dee -1")


def obvious_hand(stacks, pot, hands, cap, cap_winner, reante):
    """One hand of `two-ways`, chip by chip. `hands` has the pips of each who stayed. Returns the next pot."""
    losers, was = [], pot
    if hands:
        halves = [[p for p in hands if sum(hands[p]) == best(map(sum, hands.values()))] for best in (max, min)]
        halves = halves[:1] if halves[0] == halves[1] else halves
        prize = min(pot, cap) if cap_winner else pot
        for at, tied in enumerate(halves):
            for chip, _ in enumerate(range(at, prize, len(halves))):
                stacks[tied[chip % len(tied)]] += 1
                pot -= 1
        losers = [player for player in hands if not any(player in tied for tied in halves)]
    for player in losers:
        stacks[player] -= min(was, cap)
        pot += min(was, cap)
    if (reante == "others" and pot) or (reante == "on" and not hands):
        for player in set(PLAYERS) - set(losers):
            stacks[player] -= 1
            pot += 1
    return pot


@pytest.mark.parametrize("reante", ["off", "on", "others"])
@pytest.mark.parametrize(("cap", "cap_winner"), [(999, False), (5, False), (5, True)])
def test_against_the_obvious_version(table, reante, cap, cap_winner):
    pick = random.Random(f"{reante} {cap} {cap_winner}")
    groups = [group for size in (0, 1, 2, 3, 3, 4, 4, 4, 4) for group in combinations(PLAYERS, size)]
    stacks, pot = Counter(), 0
    for _ in range(25):
        if not pot:
            table(f"Dee deals two-ways reante={reante} cap={cap} cap-winner={'on' if cap_winner else 'off'}")
            stacks.subtract(PLAYERS)
            pot = len(PLAYERS)
        deck = pick.sample([2, 3, 4, 5] * 4, 16)
        hands = {player: [deck.pop() for _ in range(3)] for player in pick.choice(groups)}
        table(f"in {' '.join(hands) or 'none'}")
        if len(hands) > 1:
            table("; ".join(f"show {player} {''.join(map(str, cards))}" for player, cards in hands.items()))
        pot = obvious_hand(stacks, pot, hands, cap, cap_winner, reante)
        assert table.night.pot == 100 * pot
        assert bool(table.night.driver) == bool(pot)
        assert {player: table.night.net(player) for player in PLAYERS} == {p: 100 * stacks[p] for p in PLAYERS}


@pytest.mark.parametrize("name", NAMES)
def test_the_random_dealer_plays_it(table, name):
    for seed, call in enumerate([name, f"{name} reante=others", f"{name} cap=3 cap-winner=on"] * 3):
        assert RandomDealer(call, seed, table.night.shelf).play()


def test_the_rules_page(table):
    page = " ".join(table("rules two-and-three reante=others").split())
    for text in ("wins no share", "until the pot is empty", "no betting", "`in Ann Bob`", "all who did not pay"):
        assert text in page
    assert "`check`" not in page
    assert "no betting" not in table("rules bet-after")


def test_the_calculators(table):
    assert run_json("showdown", "two-and-three", "Ann=2h3h", "Bob=AsAd", "--board", "9hJhKh")["high"] == ["Ann"]
    assert "100" in run("odds", "two-and-three", "Ann=AsAd", "Bob=7c2d", "--board", "AhAc").stdout


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ('play = ["in or out", "down 3"]', "no card is dealt by then"),
        ('play = ["down 3, in or out 2"]', "just `in or out`"),
        ('play = ["down 3, in or out, bet repeat"]', "cannot repeat"),
        ('play = ["down 3", "bet repeat", "in or out"]', "follow what repeats"),
        ('play = ["down 3, declare, in or out"]\nsplit = "hilo"', "put it after `in or out`"),
        ('play = ["down 3, in or out"]\nstakes = "blinds"', "starts with antes"),
        ('play = ["down 3, in or out, bet"]\nopens = "JJ"', "key `opens`"),
        ('play = ["down 3, in or out"]\nredeal = { folded = "out" }', "key `redeal`"),
        ('play = ["down 3, bet"]\nbeat-the-deck = 3', "needs the step `in or out`"),
        ('play = ["down 3, in or out"]\nbeat-the-deck = 3\nsplit = "hilo"', "one share"),
        ('play = ["down 3, in or out"]\nbeat-the-deck = 3\nwild = "asked"', "named in play"),
        ('play = ["down 3, in or out"]\nbeat-the-deck = 3\nwild = "own lowest down"', "no face-down cards"),
        ('play = ["down 3, in or out, board 3"]\nbeat-the-deck = 1\nhole = 2', "needs 3 cards too"),
    ],
)
def test_what_cannot_work_is_refused(table, db, keys, reason):
    (db.parent / "games.toml").write_text(f"[ours]\n{keys}")
    assert reason in table.refused("deal ours")
