"""`set`, `hole = "all"` and `needs = "picture"`: against slow, obvious versions, and as a table meets them."""

import random
from itertools import combinations

import pytest

import referee
from referee.calculators.showdown import rule_on
from referee.cards.card import rank_letter, rank_of
from referee.cards.choice import ANY, OMAHA
from referee.cards.scales import High, Low
from tests.cards import obvious
from tests.games.calls import dealt
from tests.games.random_play import RandomDealer
from tests.helpers import Dealer, run, run_json

BOARD = "2c 7d Ts Jc 3s"
ANN, BOB = "AsAd|4h5h6c8d", "KhKd|JsJd9c9d"
FLOP = 'play = ["down 6, bet, set 2 4", "board 5, bet"]\n'
FIRST = 'pot = [{ best = "high", part = 1 }]\n'
OUR_OWN = """
[three-parts]
play = ["down 8, bet", "set 1 2 5, board 4, bet"]
pot = [
    { name = "one", best = "high spade", part = 1, from = "hand" },
    { name = "pair", best = "high", part = 2, hole = "all", needs = "picture" },
    { best = "low", part = 3, from = "hand" },
]

[all-with-a-line]
game = "iron-cross"
hole = "all"
shows = "2-4"
"""


@pytest.fixture
def toml(db):
    return db.parent / "games.toml"


def deals(call, count=60):
    """Three hands and a board, with the winners of each share as the referee finds them."""
    (game, rules), pick = dealt(call), random.Random(call)
    for _ in range(count):
        deck = pick.sample(game.deck, len(game.deck))
        holes = {name: tuple(deck.pop() for _ in range(pick.choice(game.sizes))) for name in ("Ann", "Bob", "Cy")}
        board = tuple(deck[: game.board])
        ruling = rule_on(game, rules, holes, [board], middle=600)
        yield holes, board, rules.wild, ruling.high, ruling.low


def best(worth):
    top = max(worth.values())
    return tuple(player for player in worth if worth[player] == top and top)


@pytest.mark.parametrize(("call", "cut", "second"), [("sohe", 2, OMAHA), ("sohe wild=2", 2, OMAHA), ("cowpie", 5, ANY)])
def test_each_part_plays_alone(call, cut, second):
    for holes, board, wild, first_half, second_half in deals(call, 25):
        assert first_half == best({p: obvious.worth(High(), h[:cut], board, ANY, wild) for p, h in holes.items()})
        assert second_half == best({p: obvious.worth(High(), h[cut:], board, second, wild) for p, h in holes.items()})


@pytest.mark.parametrize("call", ["scrotum hilo", "scrotum hilo wild=2"])
def test_every_card_that_is_held_plays(call):
    for holes, board, wild, high, low in deals(call):
        for scale, winners in (High(), high), (Low(8), low):
            worth = {
                player: max(
                    obvious.worth(scale, hole + fill, (), ANY, wild) for fill in combinations(board, 5 - len(hole))
                )
                for player, hole in holes.items()
            }
            assert winners == best(worth)


def test_a_picture_beats_any_hand_without():
    overturned = 0
    for holes, _, wild, _, low in deals("action-razz", 150):
        worth = {player: obvious.worth(Low(), hole, (), ANY, wild) for player, hole in holes.items()}
        picture = {player: any(rank_letter(rank_of(card)) in "JQK" for card in hole) for player, hole in holes.items()}
        assert low == best({player: (picture[player], worth[player]) for player in holes})
        overturned += low != best(worth)
    assert overturned


def test_a_picture_is_her_own_unless_the_shared_card_stands_in_for_one(toml, four):
    toml.write_text('[faces]\ngame = "holdem"\npot = [{ best = "high", needs = "picture" }]')
    told = four(f'showdown faces --board "{BOARD}" Ann=AsAd Bob=Qs4d --middle 10')
    assert "Ann holds no picture" in told
    assert told.endswith("Push Bob $10")
    assert four("showdown action-razz --board Kd Ann=As2d3c4h5s9d Bob=Qd8c7h6s4d2c --middle 10").endswith("Ann $10")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("AsAd4h5h6c8d", "As Ad | 4h 5h 6c 8d"),
        ("4h5h6c8d|AsAd", "As Ad | 4h 5h 6c 8d"),
        ("AsAd4h|5h6c8d", "As Ad | 4h 5h 6c 8d"),
        ("AsAd|4h5h|6c8d", "As Ad | 4h 5h 6c 8d"),
        ("AsAd|4h5h6c", "CARDS | CARDS"),
    ],
)
def test_a_hand_that_is_not_set_is_refused_with_what_to_type(typed, offered, four):
    for calculator in ("showdown", "odds"):
        assert f"`Ann={offered}`" in " ".join(four.refused(f"{calculator} sohe Ann={typed} Bob={BOB}").split())
    four("deal sohe; totals Ann 5 Bob 5")
    assert f"`show Ann {offered}`" in " ".join(four.refused(f"show Ann {typed}").split())


@pytest.mark.parametrize(
    "hands",
    [
        f"Ann={ANN} Bob={BOB}",
        f"{ANN} {BOB}",
        "Ann As Ad | 4h 5h 6c 8d Bob Kh Kd | Js Jd 9c 9d",
        "Ann=As Ad | 4h 5h 6c 8d Bob=Kh Kd | Js Jd 9c 9d",
    ],
)
def test_the_calculators_read_the_bar(hands, four):
    assert four(f"showdown sohe {hands} board {BOARD} middle 10").endswith(("Ann $5, Bob $5", "P1 $5, P2 $5"))


def test_the_python_api_reads_the_bar():
    assert referee.showdown("sohe", {"Ann": ANN, "Bob": BOB}, BOARD)["high"] == ["Ann"]
    with pytest.raises(referee.Refused, match="parts of 2 and 4"):
        referee.showdown("sohe", {"Ann": ANN.replace("|", ""), "Bob": BOB}, BOARD)


def test_auction_is_still_a_variation_of_guts(four):
    assert "Guts, auction" in four("deal auction guts")


def test_odds_before_the_board_is_whole(four):
    assert "Exact" in run("odds", "sohe", f"Ann={ANN}", f"Bob={BOB}", "--board", "2c 7d Ts").stdout
    four("deal scrotum; totals Ann 10 Bob 10; board Ks 7s 2s 9s; show Ann As 8h; show Bob 3s")
    # Bob has a flush. Both of Ann's cards must play, so she can make none.
    four("chop by odds; expect won Ann -10 Bob 10")


def test_eight_cannot_each_set_seven(dealer):
    dealer("seat Ann Bob Cy Dee Eve Fay Gus Hal; buyin all 20")
    assert "at most 7 players" in dealer.refused("deal cowpie")


@pytest.mark.parametrize("name", ["three-parts", "all-with-a-line"])
def test_a_tables_own_game_may_use_the_words(name, toml, four):
    toml.write_text(OUR_OWN)
    assert "must play" in " ".join(four(f"rules {name}").split())
    for seed in range(8):
        assert RandomDealer(name, seed, four.night.shelf).play()


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ('play = ["down 6, bet, set 6"]', "like `set 2 4`"),
        ('play = ["down 6, bet, set 2 3"]\n' + FIRST, "add up to the whole hand, which has 6 cards"),
        ('play = ["down 5, set 2 4, down, bet"]\n' + FIRST, "after the last `down`"),
        ('play = ["down 6, set 2 4, bet x2"]\n' + FIRST, "only once"),
        ('play = ["down 6", "set 2 4, bet repeat"]\nshows = 6\n' + FIRST, "only once"),
        (FLOP, "no share takes a part"),
        (FLOP + 'pot = [{ best = "high", part = 3 }]', "`set` makes only 2"),
        (FLOP + 'pot = [{ best = "high", part = 1, hole = 3 }]', "3 cannot play from a hand of 2"),
        ('game = "draw"\n' + FIRST, "no step like `set 2 4`"),
        ('game = "cowpie"\nwild = "own lowest down"', "both need the bar"),
        ('game = "omaha6"\nhole = "all"', "cannot play from a hand of 6"),
        ('play = ["down 2, board 2, bet"]\nhole = "all"', "cannot fill a hand of 2"),
        ('game = "omaha"\nhole = "al"', 'With "all"'),
        ('game = "razz"\npot = [{ best = "low", needs = "face" }]', 'may need a "picture"'),
    ],
)
def test_a_mistake_is_named(keys, told, toml, four):
    toml.write_text(f"[ours]\n{keys}")
    assert told in " ".join(four.refused("deal ours").split())


def test_a_tables_own_game_keeps_a_name_that_now_comes_with_the_program(toml, four, db):
    toml.write_text('[dr-pepper]\ngame = "stud"\nwild = [10, 2, 4]\n[heinz-57]\ngame = "guts"\nwild = [5, 7]')
    page = " ".join(four("rules dr-pepper").split())
    assert "Seven-card stud, as this table plays it" in page
    assert "`stud`" not in page
    assert "weenie" in next(game for game in run_json("games")["games"] if game["name"] == "heinz-57")["variations"]
    assert "face up" in four("deal dr-pepper; totals Ann 5 Bob 5; show Ann Ts2d4cKh7s8c3d")
    toml.unlink()
    with Dealer(db) as again:
        again("show Bob AsAdAcQhQs9d6c; expect won Ann 5 Bob -5")
