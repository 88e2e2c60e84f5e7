"""A hand with board cards still to come, and how one of its boards can turn out."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb

from msgspec import Struct

from referee.cards.card import Cards, Rank
from referee.cards.choice import Choice
from referee.cards.quick import MOST_CARDS
from referee.cards.scales import RankScale, Scale

# For each scale, each player's place: 1, 2, 3 and so on from the worst hand up, and 0 for no qualifying hand.
Outcome = tuple[tuple[int, ...], ...]


class Spot(Struct, frozen=True):
    scales: Sequence[Scale]
    holes: Sequence[Cards]
    board: Cards
    to_come: int
    stock: Cards
    choice: Choice
    wild: frozenset[Rank]

    def seconds_to_score(self, board_cards: int, from_hole: int | None) -> float:
        """Roughly how long it takes to score every hand on every scale, on one board."""
        pools = sum(
            1 if from_hole is None else comb(len(hole), from_hole) * comb(board_cards, 5 - from_hole) or 1
            for hole in self.holes
        )
        longest = max(map(len, self.holes), default=0)
        most_cards = longest + board_cards if from_hole is None else max(longest, board_cards)
        return sum(
            len(self.holes) * 1.5e-6 + pools * 0.05e-6
            if isinstance(scale, RankScale) and most_cards <= MOST_CARDS
            else pools * (12e-6 if isinstance(scale, RankScale) else 20e-6)
            for scale in self.scales
        )


def places(scores: Sequence[int]) -> tuple[int, ...]:
    """Turn scores into places, counted from the worst hand up. A score of 0 stays 0."""
    return tuple(map(sorted({0, *scores}).index, scores))


def every_deal(stock: Cards, sizes: Sequence[int]) -> Iterator[tuple[Cards, ...]]:
    """Each way to deal groups of these sizes. The order within a group does not count."""
    if len(sizes) <= 1:
        yield from ((cards,) for cards in combinations(stock, sum(sizes)))
        return
    for cards in combinations(stock, sizes[0]):
        for rest in every_deal(tuple(card for card in stock if card not in cards), sizes[1:]):
            yield (cards, *rest)
