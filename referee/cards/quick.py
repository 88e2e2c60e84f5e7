"""Scoring by sums and memos: the same answers as `RankScale.score`, many times faster.

Each card has a key, and the key of some cards is the sum of theirs. It has two parts:

    rank key                                            suit counts
    a base-9 digit for each rank, and one for wilds     four bits for each suit

The rank key says how many of each rank there are, in any order and suits, so it indexes a memo of scores.
(An odd base spreads keys over a dict's slots.) A wild card counts towards every suit. Adding `8 - n` to each
suit's count sets its top bit just when there are n or more, so one mask finds the rare hands with a flush.
Those look up the rank key of that suit's cards in a second memo.

Where a set number of hole cards must play, a hand is the sum of a part of the hole and a part of the board.
Each board remembers what each part of a hole made with it, which every later player shares.

Memos fill on demand and are bounded, since a key covers at most seven cards: 116,280 keys in all.
"""

from collections.abc import Callable
from functools import cache
from itertools import combinations

from referee.cards.card import JOKERS, NO_SUIT, RANKS, Cards, Rank, Wild, is_wild
from referee.cards.scales import RankScale

Scorer = Callable[[Cards, Cards], int]

MOST_CARDS = 7
_EACH_SUIT = 0x1111
_TOP_BITS = 0x8888
_HALF = 9**7


def any_cards(scale: RankScale, wild: Wild, plain: Scorer) -> Scorer:
    """The best hand from all the cards. `plain` takes over when there are too many for a key."""
    keys = _card_keys(scale, wild)
    by_ranks, by_flush = _memos(scale)
    start = (8 - scale.flush_size) * _EACH_SUIT if scale.flush_size else 0

    def score(hole: Cards, board: Cards) -> int:
        cards = hole + board
        if len(cards) > MOST_CARDS:
            return plain(hole, board)
        key = start
        for card in cards:
            key += keys[card]
        best = by_ranks(key >> 16)
        if flushes := key & _TOP_BITS:
            for suit in _suits(flushes):
                best = max(best, by_flush(_suited_key(keys, cards, suit)))
        return best

    return score


def exactly(scale: RankScale, count: int, wild: Wild, plain: Scorer) -> Scorer:
    """The best hand of `count` hole cards and the rest of five from the board."""
    if scale.flush_size not in (0, 5):
        return plain
    keys = _card_keys(scale, wild)
    by_ranks, by_flush = _memos(scale)
    hole_parts, board_parts = _parts(count), _parts(5 - count)
    hole_start, board_start = (8 - count) * _EACH_SUIT, (3 + count) * _EACH_SUIT
    flush_bits = _TOP_BITS if scale.flush_size else 0
    boards = _boards(scale, count)

    def score(hole: Cards, board: Cards) -> int:
        if len(hole) > MOST_CARDS or len(board) > MOST_CARDS:
            return plain(hole, board)
        hole_key, board_key = hole_start, board_start
        for card in hole:
            hole_key += keys[card]
        for card in board:
            board_key += keys[card]

        best = 0
        common, known = boards(board_key >> 16)
        for own in hole_parts(hole_key >> 16):
            found = known.get(own)
            if found is None:
                found = known[own] = max([by_ranks(own + part) for part in common])
            if found > best:
                best = found

        if flushes := hole_key & board_key & flush_bits:
            for suit in _suits(flushes):
                common = board_parts(_suited_key(keys, board, suit))
                for own in hole_parts(_suited_key(keys, hole, suit)):
                    best = max(best, *[by_flush(own + part) for part in common])
        return best

    return score


def _card_keys(scale: RankScale, wild: Wild) -> list[int]:
    every_suit = _EACH_SUIT if scale.flush_size else 0
    keys = [1 << 16 | every_suit] * (max(JOKERS) + 1)
    for rank in RANKS:
        for suit in range(NO_SUIT + 1):
            if not is_wild(rank << 3 | suit, wild):
                keys[rank << 3 | suit] = rank_key(scale.alike(rank)) << 16 | every_suit & 1 << 4 * suit
    return keys


def rank_key(rank: Rank) -> int:
    key: int = 9 ** (rank - 1)
    return key


def _suited_key(keys: list[int], cards: Cards, suit: int) -> int:
    """The rank key of the cards that count towards a suit."""
    bit, key = 1 << 4 * suit, 0
    for card in cards:
        if keys[card] & bit:
            key += keys[card]
    return key >> 16


@cache
def _suits(top_bits: int) -> list[int]:
    return [suit for suit in range(4) if top_bits >> 4 * suit & 8]


@cache
def _memos(scale: RankScale) -> tuple[Callable[[int], int], Callable[[int], int]]:
    """Scores by rank key, without flushes and as one suit. They serve every choice and set of wild ranks."""
    return cache(lambda key: scale.score_ranks(*_read(key))), cache(lambda key: scale.score_flush(*_read(key)))


@cache
def _parts(count: int) -> Callable[[int], tuple[int, ...]]:
    """By the rank key of some cards, the different rank keys of `count` of them (or all, if too few)."""

    def work_out(key: int) -> tuple[int, ...]:
        ranks, wilds = _read(key)
        each = [*map(rank_key, ranks), *[1] * wilds]
        return tuple(set(map(sum, combinations(each, min(count, len(each))))))

    return cache(work_out)


@cache
def _boards(scale: RankScale, count: int) -> Callable[[int], tuple[tuple[int, ...], dict[int, int]]]:
    """By a board's rank key: its parts, and the best score found with each part of a hole."""
    return cache(lambda key: (_parts(5 - count)(key), {}))


def _read(key: int) -> tuple[tuple[Rank, ...], int]:
    """The ranks in a rank key, highest first, and the number of wild cards."""
    upper, lower = divmod(key, _HALF)
    return _digits(upper, 8) + _digits(lower // 9, 2), lower % 9


@cache
def _digits(digits: int, rank: Rank) -> tuple[Rank, ...]:
    return _digits(digits // 9, rank + 1) + (rank,) * (digits % 9) if digits else ()
