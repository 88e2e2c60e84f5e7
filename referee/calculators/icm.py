"""What each stack is worth in prize money, by the Malmuth-Harville model.

A stack wins in proportion to its chips. Each later place goes the same way among those who are left.
"""

from collections.abc import Sequence
from math import comb
from random import Random
from typing import NamedTuple

from referee.errors import Illegal
from referee.money.amounts import Money
from referee.money.pots import divide, in_proportion

MOST_STEPS = 1_200_000  # Enough for 17 players who are all paid, or 30 with five paid.
DRAWS = 1_000_000  # For a sampled answer, over all the stacks.
_CERTAIN = 10**45
_NOISE = 10**30  # Whole numbers keep equal stacks exactly equal. What their rounding leaves is far below this.


class Equities(NamedTuple):
    amounts: list[Money]  # They add up to the prizes.
    samples: int = 0  # How many tournaments were played out, if the answer is not exact.


def equities(stacks: Sequence[int], prizes: Sequence[Money]) -> Equities:
    """Each stack's share of the prizes. Players with no chips share the last places."""
    if not any(stacks):
        raise Illegal("Nobody has any chips.")
    if len(prizes) > len(stacks):
        raise Illegal(f"There are {len(prizes)} prizes, and only {len(stacks)} players.")
    playing = [stack for stack in stacks if stack]
    played_for, last = prizes[: len(playing)], sum(prizes[len(playing) :])
    steps = sum(comb(len(playing), place) * (len(playing) - place) for place in range(len(played_for)))
    samples = DRAWS // len(playing) if steps > MOST_STEPS else 0
    weights = _sampled(playing, played_for, samples) if samples else _exact(playing, played_for)
    won = iter(in_proportion(sum(played_for), weights) if any(played_for) else [0] * len(playing))
    left = iter(divide(last, len(stacks) - len(playing) or 1))
    return Equities([next(won if stack else left) for stack in stacks], samples)


def _exact(stacks: Sequence[int], prizes: Sequence[Money]) -> list[int]:
    """Each stack's expected prize, as a weight. Place by place, it keeps the chance of each set of players above."""
    worth, players = [0] * len(stacks), [(1 << at, at, stack) for at, stack in enumerate(stacks)]
    chances = {0: _CERTAIN}
    for prize in prizes:
        following: dict[int, int] = {}
        for placed, chance in chances.items():
            rest = [each for each in players if not placed & each[0]]
            per_chip = chance // sum(each[2] for each in rest)
            for bit, at, stack in rest:
                worth[at] += (part := per_chip * stack) * prize
                following[placed | bit] = following.get(placed | bit, 0) + part
        chances = following
    return [(each + _NOISE // 2) // _NOISE for each in worth]


def _sampled(stacks: Sequence[int], prizes: Sequence[Money], samples: int) -> list[int]:
    """Each stack's expected prize, as a weight, from sampled finishes.

    Sorting the stacks by an exponential variate whose rate is the stack gives a finish with the model's chances.
    """
    ring, worth = Random(0).expovariate, dict.fromkeys(stacks, 0)  # Seeded, so that a stored deal replays.
    for _ in range(samples):
        for stack, prize in zip(sorted(stacks, key=ring), prizes, strict=False):
            worth[stack] += prize
    return [worth[stack] * len(stacks) // stacks.count(stack) for stack in stacks]
