"""What typed cards decide: the wild rank, fees and redeals, openers, who shows first, totals and bars."""

import random

import pytest

from tests.helpers import run, run_json

RANKS = "23456789TJQKA"
OWN_GAMES = """
[follow-the-five]
play = ["down 2, up, bet", "up 2, bet", "up, bet", "down, bet"]
wild = "after 5"

[follow-on]
play = ["down 2, up, bet", "up, bet repeat"]
wild = "after K"

[tolls]
game = "stud"
fees.toll = { price = 2, up = ["J", "Kd"] }
fees.nine = { price = 1, up = "none" }
redeal = { up = 2 }

[queens-to-open]
game = "draw"
opens = "QQ"

[all-down]
play = ["down 5, bet"]
wild = "own lowest down"

[twenty-one]
play = ["down 2, bet", "say Anyone may take a card, bet repeat"]
pot = ["nearest 21"]

[bad-toll]
game = "draw"
fees.toll = { price = 2, up = 3 }
"""
UP_TO_A_NINE = (
    "deal ftq; up Ann Qs Bob 7d; c c; up Ann Qd Bob 9h; c c; up Ann 2h Bob Js; c c; up Ann 5s Bob 3d; c c; c c"
)
HANDS = "show Ann QsQd9c9dAc2h5s Bob 7d9h7s7hJsJh3d"


@pytest.fixture(autouse=True)
def own_games(db):
    (db.parent / "games.toml").write_text(OWN_GAMES)


@pytest.fixture
def two(dealer):
    dealer("seat Ann Bob; buyin all 100")
    return dealer


def obvious_wild(cards, leader):
    """Watch the cards land, one by one."""
    wild, previous = set(), None
    for card in cards:
        if card[0] == leader:
            wild = set()
        elif previous == leader:
            wild = {RANKS.index(card[0]) + 2}
        previous = card[0]
    return wild


@pytest.mark.parametrize(
    ("game", "leader", "streets"), [("ftq", "Q", (1, 1, 1, 1)), ("follow-the-five", "5", (1, 2, 1))]
)
def test_the_wild_rank_agrees_with_watching_the_cards(four, game, leader, streets):
    found = set()
    for seed in range(25):
        pick = random.Random(seed)
        deck = [rank + suit for rank in "3589JQ" for suit in "cdhs"]
        pick.shuffle(deck)
        four(f"deal {game}")
        landed = []
        for count in streets:
            live = list(four.night.driver.hand.live)
            dealt = [(player, deck.pop()) for _ in range(count) for player in live]
            landed += [card for _, card in dealt]
            for player in pick.sample(live, len(live)):  # They are typed in any order.
                assert four.night.driver.hand.named_wild is None
                four(f"up {player} {' '.join(card for whose, card in dealt if whose == player)}")
            assert four.night.driver.hand.named_wild == obvious_wild(landed, leader), (seed, landed)
            found |= obvious_wild(landed, leader)
            four("f; rest check" if len(live) > 2 and pick.random() < 0.4 else "rest check")
        four("misdeal")
    assert len(found) == 5


def test_a_later_queen_replaces_a_wild_line(two):
    assert "Fours and queens are wild" in two("deal ftq; up Ann Qs Bob 4d")
    assert "Jacks and queens are wild" in two("wild Q 4; c c; up Ann Qh Bob Jd")
    assert "Bob's J♦ follows the last open queen" in two.refused("wild 4")
    assert "Queens are wild" in two("c c; up Ann 2c Bob Qc")
    assert "Bob's Q♣ is the last up card" in two.refused("wild J")
    two("wild none")


def test_a_wild_line_after_the_pot_is_paid(two):
    two(f"{UP_TO_A_NINE}; {HANDS}; expect won Ann 1 Bob -1")
    assert "Bob's 9♥ follows" in two.refused("wild 7")
    assert "Bob's 9♥ follows" in two.refused("fix 1 wild 7")
    two("wild 9\nexpect won Ann 1 Bob -1\nundo\ndeal holdem; f")
    assert "No game is in progress" in two.refused("wild 9")


def test_with_an_up_card_missing_payment_waits_for_a_line_after_the_last_queen(two):
    two("deal ftq; up Ann Qs Bob 7d; wild 7; c c")
    assert "A new queen is up" in two("up Ann Qd")
    assert "Which rank is wild?" in two(f"check down; {HANDS}")
    two("wild 9; expect won Ann 1 Bob -1; fix 1 wild 7; expect net Ann -1")


@pytest.mark.parametrize(("cys", "decided"), [("4c", False), ("4c 4d 4h 4s", True)])
def test_one_who_folded_untyped_may_have_had_more_up_cards(four, cys, decided):
    four(f"away Dee; deal ftq; up Ann Qs Qd 2h 5s Bob 7d 9h Js 3d Cy {cys}; totals Ann 5 Bob 5 folded Cy 1; {HANDS}")
    assert (four.night.driver is None) == decided


def test_up_cards_decide_in_rounds_that_repeat(two):
    two("deal follow-on; up Ann 2s Bob Kd; c c; up Ann 3s Bob 9d; Ann checks; c")
    two("show Ann 3c3d2s3s Bob 9c9hKd9d; expect won Ann 1 Bob -1")


def test_fees_are_offered_one_by_one(four):
    four("deal baseball")
    answer = four.table.take("up Ann 3c Bob 4d Cy 9s Dee 3h")
    assert "An open three costs the pot" in answer.text
    assert answer.offer == "fee Ann three"
    assert four.table.take(answer.offer).offer == "fee Bob four"
    assert four.table.take("drop Bob").offer == "fee Dee three"
    assert four.table.take("fee Dee pot").offer is None
    assert four.table.take("undo").offer == "fee Dee three"
    assert four.table.take("rest check").offer is None


@pytest.mark.parametrize(
    ("lines", "offer"),
    [
        ("deal baseball; up Ann 3c; fee Ann three", None),
        ("deal baseball; fee Ann three; up Ann 3c", None),
        ("deal black-mariah; up Ann Qh", None),
        ("deal black-mariah; up Ann Qs", "redeal"),
        ("deal black-mariah; up Ann Qs; redeal", None),
        ("deal tolls; up Ann Kd", "fee Ann toll"),
        ("deal tolls; up Ann Ks Bob 9c", None),
        ("deal tolls; up Ann Js Bob 2c", "redeal"),
    ],
)
def test_what_up_cards_call_for(two, lines, offer):
    answer = two.table.take(lines)
    assert (answer.error, answer.offer) == (None, offer)


def test_a_fee_for_an_up_card_needs_up_cards(two):
    assert "`up` needs a step" in two.refused("deal bad-toll")


@pytest.mark.parametrize(
    ("game", "cards", "holds"),
    [
        ("jacks-or-better", "JcJd2s5h7c", True),
        ("jacks-or-better", "TcTd2s5h7c", False),
        ("jacks-or-better", "2c2d5s5h7c", True),
        ("jacks-or-better wild=2", "Kc3d2s5h9c", True),
        ("queens-to-open", "JcJd2s5h7c", False),
    ],
)
def test_openers(two, game, cards, holds):
    two(f"deal {game}; check; bet 1; raise to 2; call; c c")
    said = two(f"show Bob {cards} Ann 3c4d6s8hKd; expect won Bob 3 Ann -3")
    assert ("Bob opened, and that hand does not hold openers" not in said) == holds


@pytest.mark.parametrize(("last", "first"), [("rest check", "Cy"), ("check down", "Cy"), ("c b1; rest call", "Dee")])
def test_who_shows_first_in_stud(four, last, first):
    four("deal stud; up Ann 2c 3d 5h 7s Bob 2d 3h 5s 8c Cy 2h 3s Ac Ad Dee 2s 3c 6d 9h" + "; rest check" * 4)
    assert f"{first} shows first" in four(last)


def test_totals_of_points(four):
    four("deal 7-27; up Ann Ks Bob Ad Cy 4c; totals Ann 8 Bob 8 Cy 8")
    assert "steps of 0.50" in four.refused("Cy has 7.3")
    assert "4♣" in four.refused("Cy has 3")
    four("Ann has 27\nCy has 7")
    assert "total" in four.refused("odds")
    assert "27 points" in four("show Bob 7.5\nexpect won Ann 4 Bob -8 Cy 4")
    four("fix 1 Bob has 7\nexpect net Bob -2")
    assert "7 points" in four("hand 1")


def test_totals_survive_an_export(two, db, tmp_path):
    two("deal twenty-one; Ann has 9; Bob has 22; totals Ann 3 Bob 3; expect won Bob 3 Ann -3\nfix 1 Bob has 8")
    two("deal other; totals Ann 2 Bob 2; Ann has 27; Bob has 28")
    exported = run("export", "night", "--db", db).stdout
    assert "show Ann 9 points" in exported and "show Ann 2 7" in exported
    (tmp_path / "night.txt").write_text(f"{exported}\nexpect net Ann {two.night.net('Ann') / 100}\n")
    run("play", tmp_path / "night.txt")


def test_a_total_is_refused_where_cards_decide(two):
    assert "One total does not decide" in two("deal dramaha49") + two.refused("show Ann 41")


@pytest.mark.parametrize("hands", ["Ann=27 Cy=7.5 Bob=AA5", "Ann has 27 Cy 7.5 Bob A A 5"])
def test_totals_in_the_calculator(hands):
    assert run_json("showdown", "7-27", *hands.split(), "--middle", 24)["payouts"] == {"Ann": "6.00", "Bob": "18.00"}


@pytest.mark.parametrize(
    ("game", "cards"), [("all-down", "2c5d|5s9hKd"), ("stud", "2c5d5s|9hKdAc3c"), ("holdem", "As|Ks")]
)
def test_a_bar_with_no_use_is_refused(two, game, cards):
    assert "A bar has no use" in two.refused(f"showdown {game} Ann={cards}")
    two(f"deal {game}")
    assert "A bar has no use" in two.refused(f"show Ann {cards}")
    two(f"show Ann {cards.replace('|', '')}")
