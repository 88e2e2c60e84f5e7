import random
from fractions import Fraction
from itertools import permutations

import pytest

from referee.calculators import icm
from referee.money.pots import in_proportion
from tests.helpers import run, run_json


def by_every_order(stacks, prizes):
    worth = [Fraction()] * len(stacks)
    for order in permutations(range(len(stacks))):
        chance = Fraction(1)
        for place, player in enumerate(order):
            chance *= Fraction(stacks[player], sum(stacks[each] for each in order[place:]))
        for player, prize in zip(order, prizes, strict=False):
            worth[player] += chance * prize
    return worth


@pytest.mark.parametrize("seed", range(30))
def test_it_agrees_with_every_order_of_finishing_to_the_cent(seed):
    chance = random.Random(seed)
    stacks = [chance.randint(1, 4) * 1000_00 for _ in range(chance.randint(2, 6))]
    prizes = sorted((chance.randint(1, 9000) for _ in range(chance.randint(1, len(stacks)))), reverse=True)
    assert icm.equities(stacks, prizes).amounts == in_proportion(sum(prizes), by_every_order(stacks, prizes))


def test_a_sampled_answer_is_close_and_says_so(monkeypatch):
    stacks, prizes = [*range(1000, 13_000, 1000)], [50_00, 30_00, 20_00]
    exact = icm.equities(stacks, prizes).amounts
    monkeypatch.setattr(icm, "MOST_STEPS", 0)
    assert icm.equities(stacks, prizes).amounts == pytest.approx(exact, abs=15)
    assert "Not exact" in run("icm", *range(1, 31), "--prizes", "/".join("9" * 10)).stdout


def test_the_command():
    assert run_json("icm", "Ann=5000", "Bob", 3000, 2000, "--prizes", "50/30/20")["equity"] == {
        **{"Ann": "38.39", "Bob": "32.75", "P3": "28.86"}
    }
    assert list(run_json("icm", 5, 0, 0, "--prizes", "50/30/20")["equity"].values()) == ["50.00", "25.00", "25.00"]
    assert "only 2 players" in run("icm", 5, 5, "--prizes", "50/30/20", code=1).stderr
    assert "Nobody has any chips" in run("icm", 0, 0, "--prizes", "1", code=1).stderr
