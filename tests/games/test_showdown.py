"""`showdown` rules on every game that ends in cards. Ann has the better hand in each, but for the halves named."""

import random

import pytest

from referee.cards.card import spell
from tests.games.calls import NAMES, dealt
from tests.helpers import run, run_json

FLOP = '--board "2c 7d 9h Js Kc"'
SEVEN = "Ann=AsAdAh9c7d4s2h Bob=KsKdQh9d7c4h2s"
HANDS = {
    "holdem": f"{FLOP} Ann=KsKd Bob=AsAd",
    "onion": f"{FLOP} Ann=QsTd Bob=KsKd",
    "pineapple": f"{FLOP} Ann=Ks3d Bob=QsQd",
    "crazy-pineapple": f"{FLOP} Ann=2s2d Bob=KsJd",
    "short-deck": '--board "Ah 9h 9c 7h Ks" Ann=QhTh Bob=AdAs',
    "omaha": '--board "9h 6h 2h Kh 3s" Ann=9c9d4s5s Bob=AhQc8d8c',
    "omaha5": f"{FLOP} Ann=QsTd3c3d4h Bob=KsKd5c5d6h",
    "omaha6": f"{FLOP} Ann=QsTd3c3d4h4s Bob=KsKd5c5d6h6s",
    "omaha8": '--board "2c 4d 8s Ts Jc" Ann=Ac3dThTd Bob=As5s4c6d',
    "big-o": '--board "2c 4d 8s Ts Jc" Ann=Ac3dThTdKs Bob=As5s4c6dKd',
    "sohe": f"{FLOP} Ann=KsKd|QsTd3c3d Bob=AsAd|5c5d6h6s",
    "cowpie": "Ann=2h5h8hJhQh|AsAd Bob=9c9d9sTc6d|KsKd",
    "213": '--board "3s 4d 9c Kd Kh 7s" Ann=As2d5hKsKc Bob=8d8hTdQcJc',
    "stud": SEVEN,
    "stud8": "Ann=As2d3h4c5dKsKh Bob=QsQd8h6d7c4h2s",
    "razz": "Ann=7542AKK Bob=8432AQJ",
    "stud5": "Ann=2s2d3h4c6d Bob=AsKdQhJc9d",
    "draw": "Ann=2s3s4s5s7s Bob=AsKdQhJcTd",
    "deuce-seven": "Ann=Jc9d7h4s2c Bob=6d5c4h3s2d",
    "triple-draw": "Ann=7c5d4h3s2c Bob=Ad5c4d3h2d",
    "badugi": "Ann=KcQd9h5s Bob=Ac2c3d4h",
    "guts": "Ann=224 Bob=AKQ",
    "buddha": "Ann=22479 Bob=AKQJT",
    "double-revenge": SEVEN,
    "fifty-five": "Ann=5s5dAhAc9d4s2h Bob=KsKdQhQd7c4h2s",
    "rollercoaster": "Ann=2234 Bob=AKQJ",
    "357": "Ann=3K9 Bob=QQ4",
    "bid": "Ann=2s2d3h4c6d Bob=AsKdQhJc9d",
    "pig": "Ann=As2d3h4c5d Bob=6s8dThQcKd",
    "anaconda": "Ann=KsKdKc3d3c Bob=Jh9h8h5h2h",
    "indian": "Ann=A Bob=K",
    "kenosha": "Ann=QQ73 Bob=99AK",
    "second-hand-high": "Bob=AsAdAh9c7d4s2h Ann=KsKdQh9d7c4h2s",
    "soda-bomb": "Ann=AAA Bob=KQ",
    "iron-cross": '--board "Kh 9c Ks 8c 7c" Ann=Kd2s2h4d Bob=AcQc3d5h',
    "tic-tac-toe": '--board "Kh 2c 3d 9s 4h Tc Jd 6s Ks" Ann=KdKc7h8h Bob=AsAdQh5c',
}


@pytest.mark.parametrize("name", [name for name in NAMES if dealt(name)[0].contest and name not in HANDS])
def test_the_calculators_agree_with_the_table_in_every_other_game(name, four):
    game, rules = dealt(name)
    cards, held = random.Random(name).sample(game.deck, 30), game.shows.usual or game.sizes[0]
    contest = game.contest(game, rules, held)
    down, bar = contest.down or held, "|" * contest.has_use_for_a_bar
    ann, bob = (f"{spell(hole[:down])} {bar} {spell(hole[down:])}" for hole in (cards[:held], cards[held : 2 * held]))
    board = spell(cards[len(cards) - game.board :])
    hands = f'{name} "Ann={ann}" "Bob={bob}"' + f' --board "{board}"' * bool(board)
    asked = four(f"showdown {hands} --middle 10").splitlines()[-1]
    assert "Exact" in four(f"odds {hands}")
    four(f"deal {name}; totals Ann 5 Bob 5; wild none; dead none" + f"; board {board}" * bool(board))
    told = four(f"show Ann {ann}; show Bob {bob}")
    assert asked in told or asked.startswith("Nobody qualifies")


def test_every_game_is_ruled_on(dealer):
    for name, hands in HANDS.items():
        assert dealer(f"showdown {name} {hands} --middle 10").endswith("Push Ann $10"), name


@pytest.mark.parametrize(
    ("question", "stood_for"),
    [
        (f"fifty-five {HANDS['fifty-five']}", "Ann: 5♠ as A, 5♦ as A"),
        ("357 Ann=3K9 Bob=QQ4", "Ann: 3 as K"),
        ("357 Ann=5s9h8h7h6h Bob=3s3dKhKd2c", "Ann: 5♠ as T♥"),
        ("guts baseball Ann=9K4A Bob=QQ2", "Ann: 9 as A"),
        ("guts sevens Ann=7K2 Bob=QQ4", "Ann: 7 as K"),
        ("guts full-monty Ann=K82 Bob=Q94", "Ann: K as 8, 2 as 8"),
        ("pig Ann=2c9dKsKh8c Bob=6s8dThQcKd", "Ann for high: 2♣ as K Ann for low: 2♣ as A"),
        (f"holdem wild=2 {FLOP} Ann=KsKd Bob=AsAd", "Ann: 2♣ as K Bob: 2♣ as A"),
    ],
)
def test_it_says_what_each_wild_card_stood_for(question, stood_for, dealer):
    assert stood_for in " ".join(dealer(f"showdown {question}").split())


def test_on_the_command_line():
    assert run_json("showdown", "357", "Ann=3K9", "Bob=QQ4")["high"] == ["Ann"]
    assert "does not end in a showdown" in run("showdown", "liars", "Ann=AK", "Bob=QQ", code=1).stderr
