"""Exact odds by going through every board. A row or column is scored only once for each set of its cards."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from math import comb

from referee.calculators.spot import Outcome, Spot, every_deal, places
from referee.cards.best import scorer
from referee.cards.card import Cards
from referee.cards.choice import Choice, Line


def outcomes(spot: Spot) -> Counter[Outcome]:
    """Count the boards that give each outcome."""
    groups = _groups(spot)
    dealt = [*range(len(spot.board)), *(place for group in groups for place in group)]
    lines = [([dealt.index(place) for place in line.places], _line_scorer(spot, line)) for line in _lines(spot)]
    players = len(spot.holes)
    nothing = [0] * players * len(spot.scales)
    starts = [players * at for at in range(len(spot.scales))]

    counts = Counter[Outcome]()
    for drawn in every_deal(spot.stock, [len(group) for group in groups]):
        board = sum(drawn, spot.board)
        scores = [score(tuple(sorted([board[at] for at in where]))) for where, score in lines]
        best = list(map(max, nothing, nothing, *scores))
        counts[tuple([places(best[start : start + players]) for start in starts])] += 1
    return counts


def cost(spot: Spot) -> float:
    """Estimate the seconds that `outcomes` would take."""
    boards, left = 1, len(spot.stock)
    for group in _groups(spot):
        boards *= comb(max(left, 0), len(group))
        left -= len(group)
    lines = _lines(spot)
    seconds = boards * (2e-6 + len(lines) * 1e-6 + len(spot.holes) * len(spot.scales) * 0.5e-6)
    for line in lines:
        sets = comb(len(spot.stock), sum(place >= len(spot.board) for place in line.places))
        seconds += sets * spot.seconds_to_score(len(line.places), spot.choice.from_hole(line))
    return seconds


def _lines(spot: Spot) -> list[Line]:
    return spot.choice.open_lines(len(spot.board) + spot.to_come)


def _groups(spot: Spot) -> list[list[int]]:
    """The places to fill, grouped by the lines that they are in. Order within a group changes nothing."""
    groups = defaultdict(list)
    for place in range(len(spot.board), len(spot.board) + spot.to_come):
        groups[tuple(place in line.places for line in spot.choice.lines)].append(place)
    return list(groups.values())


def _line_scorer(spot: Spot, line: Line) -> Callable[[Cards], list[int]]:
    """Every player's score with a line's cards, scale after scale."""
    scorers = [scorer(scale, Choice(spot.choice.from_hole(line)), spot.wild) for scale in spot.scales]

    def scores(cards: Cards) -> list[int]:
        return [score(hole, cards) for score in scorers for hole in spot.holes]

    # A board without lines never comes round again.
    return cache(scores) if spot.choice.lines else scores
