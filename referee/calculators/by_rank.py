"""Counting boards by their ranks, and then putting right the ones that make flushes.

The 1,712,304 boards of a heads-up hand have only some 6,000 sets of ranks, so each set is scored once and
weighted. A flush depends only on the board's cards of its suit, so each such set is scored once too, and the
boards that hold it move from their outcome without the flush to their outcome with it. Where one board can
make flushes in several suits (with wild cards, say), inclusion and exclusion keep the count right.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, product
from math import comb, prod

from msgspec.structs import replace

from referee.calculators.spot import Outcome, Spot, places
from referee.cards.best import scorer
from referee.cards.card import Cards, Rank, make_card, rank_of, suit_of
from referee.cards.kinds import tier_of
from referee.cards.quick import rank_key
from referee.cards.scales import RankScale

# For each scale, a number for each player.
Scores = tuple[tuple[int, ...], ...]
# How many cards of each of some suits are drawn, as (suit, count) pairs.
Pattern = tuple[tuple[int, int], ...]


class _NoSuits(RankScale, frozen=True):
    """Another scale without its flushes."""

    scale: RankScale

    def score_ranks(self, ranks: Sequence[Rank], wilds: int) -> int:
        return self.scale.score_ranks(ranks, wilds)

    def alike(self, rank: Rank) -> Rank:
        return self.scale.alike(rank)


class _OneSuit(RankScale, frozen=True):
    """Another scale's flushes, for cards that are known to share a suit."""

    scale: RankScale

    def score_ranks(self, ranks: Sequence[Rank], wilds: int) -> int:
        return self.scale.score_flush(ranks, wilds)


def can_count(spot: Spot) -> bool:
    """Whether the spot can be counted this way."""
    if spot.choice.lines or spot.choice.whole_line:
        return False
    sizes = (0, 3, 5) if spot.choice.hole is None else (0, 5)
    scales = _scales(spot)
    return len(scales) == len(spot.scales) and all(scale.flush_size in sizes for scale in scales)


def outcomes(spot: Spot) -> Counter[Outcome]:
    """Count the boards that give each outcome."""
    counts = Counter[Outcome]()
    for natural, wild_ways in _without_wilds(spot):
        for (by_ranks, by_flush), ways in _tally(natural).items():
            counts[tuple(map(places, _better(by_ranks, by_flush)))] += ways * wild_ways
    return +counts


def cost(spot: Spot) -> float:
    """Estimate the seconds that `outcomes` would take."""
    scoring = spot.seconds_to_score(len(spot.board) + spot.to_come, spot.choice.hole)
    hands = len(spot.holes) * len(spot.scales)
    seconds = 0.0
    for natural, _ in _without_wilds(spot):
        ranks = len(set(map(rank_of, natural.stock)))
        held = Counter(map(suit_of, natural.stock))
        sets = min(_multisets(ranks, natural.to_come), comb(len(natural.stock), natural.to_come))
        seconds += sets * (8e-6 + scoring + hands * 2.5e-6)
        for pattern in _patterns(natural):
            draws = prod(comb(held[suit], count) for suit, count in pattern)
            others = _multisets(ranks, natural.to_come - sum(count for _, count in pattern))
            seconds += draws * (hands * 1e-6 * 2 ** len(pattern) + others * 0.2e-6)
    return seconds


def _without_wilds(spot: Spot) -> Iterator[tuple[Spot, int]]:
    """Split the spot by how many wild cards come. Yield the spot that is left, and the ways to draw those wilds."""
    wilds = tuple(card for card in spot.stock if rank_of(card) in spot.wild)
    stock = tuple(card for card in spot.stock if rank_of(card) not in spot.wild)
    for count in range(min(len(wilds), spot.to_come) + 1):
        after = replace(spot, board=spot.board + wilds[:count], to_come=spot.to_come - count, stock=stock)
        yield after, comb(len(wilds), count)


def _tally(spot: Spot) -> Counter[tuple[Scores, Scores]]:
    """How many boards give each pair of scores by rank and scores by flush."""
    no_flush = tuple((0,) * len(spot.holes) for _ in spot.scales)
    tally = Counter[tuple[Scores, Scores]]()

    # Scores by rank get serial numbers, which are quicker to count than the scores themselves.
    serials: dict[Scores, int] = {}
    serial_of: dict[int, int] = {}
    scorers = [scorer(_NoSuits(scale), spot.choice, spot.wild) for scale in _scales(spot)]
    for key, drawn, ways in _rank_sets(spot.stock, spot.to_come):
        board = spot.board + drawn
        scores = tuple([_tiers_and_places([score(hole, board) for hole in spot.holes]) for score in scorers])
        serial_of[key] = serials.setdefault(scores, len(serials))
        tally[scores, no_flush] += ways
    by_serial = list(serials)

    flushes = cache(lambda suit, count: _flushes(spot, suit, count))
    for pattern in _patterns(spot):
        other_suits = tuple(card for card in spot.stock if suit_of(card) not in dict(pattern))
        others = _rank_sets(other_suits, spot.to_come - sum(count for _, count in pattern))
        keys_by_change = defaultdict(list)
        for draws in product(*(flushes(suit, count) for suit, count in pattern)):
            keys, made = zip(*draws, strict=True)
            keys_by_change[_flush_corrections(made, no_flush)].append(sum(keys))
        for change, suited_keys in keys_by_change.items():
            boards: dict[int, int] = defaultdict(int)
            for other_key, _, ways in others:
                for key in suited_keys:
                    boards[serial_of[key + other_key]] += ways
            for (serial, ways), (scores, sign) in product(boards.items(), change):
                tally[by_serial[serial], scores] += sign * ways
    return tally


def _patterns(spot: Spot) -> Iterator[Pattern]:
    """Every way to draw enough of one or more suits that somebody has a flush in each."""
    counts = [range(_fewest_for_flush(spot, suit), spot.to_come + 1) for suit in range(4)]
    for many in range(1, 5):
        for chosen in combinations(range(4), many):
            for drawn in product(*(counts[suit] for suit in chosen)):
                if sum(drawn) <= spot.to_come:
                    yield tuple(zip(chosen, drawn, strict=True))


def _fewest_for_flush(spot: Spot, suit: int) -> int:
    """How many more cards of the suit must come for anyone to have a flush."""
    size = min((scale.flush_size for scale in _scales(spot) if scale.flush_size), default=0)
    held = max((len(_suited(hole, suit, spot.wild)) for hole in spot.holes), default=0)
    from_hole = held if spot.choice.hole is None else spot.choice.hole
    if not size or held < from_hole:
        return spot.to_come + 1
    return max(size - from_hole - len(_suited(spot.board, suit, spot.wild)), 0)


def _flushes(spot: Spot, suit: int, count: int) -> list[tuple[int, Scores]]:
    """For each way to draw so many of a suit, its rank key and everyone's flush."""
    holes = [_suited(hole, suit, spot.wild) for hole in spot.holes]
    board = _suited(spot.board, suit, spot.wild)
    scorers = [scorer(_OneSuit(scale), spot.choice, spot.wild) for scale in _scales(spot)]
    cards = _suited(spot.stock, suit, spot.wild)
    keys = map(sum, combinations([rank_key(rank_of(card)) for card in cards], count))
    return [
        (key, tuple([tuple([score(hole, board + drawn) for hole in holes]) for score in scorers]))
        for key, drawn in zip(keys, combinations(cards, count), strict=True)
    ]


def _flush_corrections(flushes: Sequence[Scores], no_flush: Scores) -> tuple[tuple[Scores, int], ...]:
    """The flush scores to count (+1) and uncount (-1) for a board with a flush in each of these suits.

    Smaller patterns have already moved the board for every subset of the suits, hence the changing signs.
    """
    first, *rest = flushes
    terms = [(first, 1), (no_flush, -1)]
    for flush in rest:
        terms = [(_better(scores, flush), sign) for scores, sign in terms] + [(s, -sign) for s, sign in terms]
    return tuple([(s if s is no_flush else tuple(map(_tiers_and_places, s)), sign) for s, sign in terms])


def _tiers_and_places(scores: Sequence[int]) -> tuple[int, ...]:
    """Reduce each score to its kind of hand and its place among these scores, so that more boards count as one.

    That is enough to compare with a flush, which never has the same kind as a hand that is scored by rank.
    """
    order = sorted({0, *scores})
    return tuple([tier_of(score) << 8 | order.index(score) for score in scores])


def _better(first: Scores, second: Scores) -> Scores:
    return tuple([tuple(map(max, one, other)) for one, other in zip(first, second, strict=True)])


def _rank_sets(stock: Cards, count: int) -> list[tuple[int, Cards, int]]:
    """Each set of ranks that `count` cards can have: its rank key, its bare cards and its number of ways."""
    by_size: list[list[tuple[int, Cards, int]]] = [[(0, (), 1)], *([] for _ in range(count))]
    for rank, held in Counter(map(rank_of, stock)).items():
        for size in range(count, 0, -1):
            for taken in range(1, min(held, size) + 1):
                key, cards, ways = rank_key(rank) * taken, (make_card(rank),) * taken, comb(held, taken)
                by_size[size] += [(k + key, c + cards, w * ways) for k, c, w in by_size[size - taken]]
    return by_size[count]


def _multisets(ranks: int, count: int) -> int:
    return comb(max(ranks + count - 1, 0), count)


def _scales(spot: Spot) -> list[RankScale]:
    return [scale for scale in spot.scales if isinstance(scale, RankScale)]


def _suited(cards: Cards, suit: int, wild: frozenset[Rank]) -> Cards:
    return tuple(card for card in cards if suit_of(card) == suit or rank_of(card) in wild)
