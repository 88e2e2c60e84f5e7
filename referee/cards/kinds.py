"""The kinds of poker hand, a hand as one number, and its name as a dealer says it.

A hand's value is its tier (the place of its kind in some order) followed by five hexadecimal digits: the
ranks in the order that they are compared, 0 for a missing card. Kings and nines with a four is 0x3DD994.
"""

from collections.abc import Sequence

from referee.cards.card import (
    ACE,
    NO_SUIT,
    SUIT_NAMES,
    Card,
    Rank,
    rank_letter,
    rank_name,
    rank_of,
    rank_plural,
    suit_of,
)

Kind = int
HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH, FIVES = range(1, 11)
# Each gives the tier of every kind, by index. In the usual order a kind is its own tier.
Order = tuple[int, ...]
USUAL_ORDER: Order = tuple(range(FIVES + 1))
SHORT_DECK_ORDER: Order = (0, 1, 2, 3, 4, 5, 7, 6, 8, 9, 10)
TRIPS_HIGH_ORDER: Order = (0, 1, 2, 3, 5, 4, 7, 6, 8, 9, 10)
THREE_CARD_ORDER: Order = (0, 1, 2, 0, 6, 5, 4, 0, 0, 9, 0)
LOW_ACE = 1
_KIND_OF_SETS = {(2, 1): PAIR, (2, 2): TWO_PAIR, (3, 1): TRIPS, (3, 2): FULL_HOUSE, (4, 1): QUADS, (5, 1): FIVES}
NO_CARDS = "no cards"
KIND_NAMES = {
    HIGH_CARD: "a high card",
    PAIR: "a pair",
    TWO_PAIR: "two pair",
    TRIPS: "three of a kind",
    STRAIGHT: "a straight",
    FLUSH: "a flush",
    FULL_HOUSE: "a full house",
    QUADS: "four of a kind",
    STRAIGHT_FLUSH: "a straight flush",
    FIVES: "five of a kind",
}
_NAMES = {
    HIGH_CARD: "{top} high",
    PAIR: "pair of {several}",
    TRIPS: "three {several}",
    STRAIGHT: "{top}-high straight",
    FLUSH: "{top}-high flush",
    QUADS: "four {several}",
    STRAIGHT_FLUSH: "{top}-high straight flush",
    FIVES: "five {several}",
}


def kind_of_sets(first: int, second: int) -> Kind:
    """The kind of a hand whose two largest sets have these sizes."""
    return _KIND_OF_SETS.get((first, second or 1), HIGH_CARD)


def pack(tier: int, ranks: Sequence[Rank]) -> int:
    """Make a hand's value from its tier and its ranks."""
    for rank in ranks:
        tier = tier << 4 | rank
    return tier << 4 * (5 - len(ranks))


def tier_of(value: int) -> int:
    return value >> 20


def ranks_of(value: int) -> list[Rank]:
    """Unpack the ranks from a hand's value. A low ace comes back as `ACE`."""
    digits = (value >> 16 & 15, value >> 12 & 15, value >> 8 & 15, value >> 4 & 15, value & 15)
    return [ACE if digit == LOW_ACE else digit for digit in digits if digit]


def ace_low(rank: Rank) -> Rank:
    return LOW_ACE if rank == ACE else rank


def high_name(kind: Kind, ranks: Sequence[Rank]) -> str:
    if not ranks:
        return NO_CARDS
    top, several = rank_name(ranks[0]), rank_plural(ranks[0])
    if kind == TWO_PAIR:
        return f"two pair, {several} and {rank_plural(ranks[2])}"
    if kind == FULL_HOUSE:
        return f"{several} full of {rank_plural(ranks[3])}"
    if kind == STRAIGHT_FLUSH and ranks[0] == ACE and len(ranks) == 5:
        return "royal flush"
    return _NAMES[kind].format(top=top, several=several)


def low_name(kind: Kind, ranks: Sequence[Rank]) -> str:
    if kind == HIGH_CARD and len(ranks) > 1:
        return _dashed(ranks)
    if kind == HIGH_CARD and ranks:
        return f"{rank_name(ranks[0])} low"
    if kind == PAIR and len(ranks) > 2:
        return f"{high_name(kind, ranks)}, {_dashed(ranks[2:])}"
    return high_name(kind, ranks)


def badugi_name(ranks: Sequence[Rank]) -> str:
    if len(ranks) == 4:
        return f"{_dashed(ranks)} badugi"
    return f"{('one', 'two', 'three')[len(ranks) - 1]}-card {_dashed(ranks)}" if ranks else NO_CARDS


def card_name(card: Card) -> str:
    name, suit = rank_name(rank_of(card)), suit_of(card)
    return name if suit == NO_SUIT else f"{name} of {SUIT_NAMES[suit]}s"


def _dashed(ranks: Sequence[Rank]) -> str:
    return "-".join(map(rank_letter, ranks))
