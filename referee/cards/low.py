"""The lowest hands that some cards and wild cards make, valued as high hands are: smaller is better."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from referee.cards.card import ACE, NO_SUIT, RANKS, Card, Cards, Rank, make_card, rank_of, suit_of
from referee.cards.kinds import FLUSH, HIGH_CARD, LOW_ACE, STRAIGHT, STRAIGHT_FLUSH, ace_low, kind_of_sets, pack

_ACE_LOW_RANKS = range(LOW_ACE, ACE)


def ace_to_five(ranks: Sequence[Rank], wilds: int, size: int) -> int:
    low = [LOW_ACE if rank == ACE else rank for rank in ranks]
    low += _lowest_missing(low, wilds, _ACE_LOW_RANKS)
    if len(different := sorted(set(low))) >= size:
        return pack(HIGH_CARD, different[size - 1 :: -1])
    return _value(_least_paired(low, size))


def deuce_to_seven(cards: Cards, wilds: int) -> int:
    ranks = sorted(map(rank_of, cards))
    if len(set(ranks)) + wilds < 5:
        return _value(_least_paired(ranks + _lowest_missing(ranks, wilds, RANKS), 5))

    # Two spare ranks are enough to step round a straight: 6-5-4-3 needs the eight, after the two and seven.
    spare = _lowest_missing(ranks, wilds + 2, RANKS) if wilds else []
    spoiled = []
    for hand in reversed(list(combinations(sorted({*ranks, *spare}, reverse=True), 5))):
        if sum(rank in spare for rank in hand) > wilds:
            continue
        flush = not wilds and one_suit(card for card in cards if rank_of(card) in hand)
        if hand[0] - hand[4] == 4:
            spoiled.append(pack(STRAIGHT_FLUSH if flush else STRAIGHT, hand))
        elif flush:
            spoiled.append(pack(FLUSH, hand))
        else:
            return pack(HIGH_CARD, hand)

    # Every five different ranks make a straight or a flush, and a pair is lower than those.
    for rank in ranks:
        if ranks.count(rank) > 1:
            return _value([rank, rank, *sorted(set(ranks) - {rank})[:3]])
    return min(spoiled)


def badugi(cards: Cards, wilds: int) -> tuple[int, Cards]:
    """The value of the best badugi, and its cards. A wild card is given as the card that it stands for."""
    wilds = min(wilds, 4)
    hands = [_filled(hand, wilds) for hand in _lowest_unlike(cards, wilds)]
    best = min(hands, key=lambda hand: ([*map(_low_rank, hand)], [-card for card in sorted(hand)[::-1]]))
    return pack(4 - len(best), [*map(_low_rank, best)]), best


def one_suit(cards: Iterable[Card]) -> bool:
    suits = set(map(suit_of, cards))
    return len(suits) == 1 and NO_SUIT not in suits


def _low_rank(card: Card) -> Rank:
    return ace_low(rank_of(card))


def _lowest_missing(ranks: Sequence[Rank], count: int, among: range) -> list[Rank]:
    return [rank for rank in among if rank not in ranks][:count] if count else []


def _least_paired(ranks: Sequence[Rank], size: int) -> list[Rank]:
    """One of each rank from the lowest up, then a second of each, and so on until there are enough."""
    left, hand = sorted(ranks), list[Rank]()
    while left and len(hand) < size:
        for rank in sorted(set(left)):
            left.remove(rank)
            hand.append(rank)
    return hand[:size]


def _value(ranks: list[Rank]) -> int:
    hand = sorted(sorted(ranks, reverse=True), key=ranks.count, reverse=True)
    first = hand.count(hand[0]) if hand else 0
    second = hand.count(hand[first]) if first < len(hand) else 0
    return pack(kind_of_sets(first, second), hand)


def _lowest_unlike(cards: Cards, wilds: int) -> list[Cards]:
    """The longest hands in which no rank or suit comes twice. With no wild cards to add, only the lowest of them."""
    # Each hand has a bit for every suit that it holds, and above those a bit for every rank.
    hands: list[tuple[Cards, int]] = [((), 0)]
    in_suit = [0] * (NO_SUIT + 1)
    for card in sorted(set(cards), key=_low_rank):
        suit = suit_of(card)
        in_suit[suit] += 1
        if in_suit[suit] <= 4:  # Three other cards can block only three ranks, so a suit's fifth never plays.
            bits = 1 << NO_SUIT + _low_rank(card) | (suit != NO_SUIT) << suit
            hands += [((*hand, card), held | bits) for hand, held in hands if not held & bits and len(hand) + wilds < 4]
    size, lowest = min([(-len(hand), held >> NO_SUIT) for hand, held in hands])
    return [hand for hand, held in hands if len(hand) == -size and (wilds or held >> NO_SUIT == lowest)]


def _filled(hand: Cards, wilds: int) -> Cards:
    """A badugi hand with the lowest missing ranks in its missing suits, highest card first."""
    ranks = _lowest_missing([*map(_low_rank, hand)], wilds, _ACE_LOW_RANKS)
    suits = [suit for suit in (3, 2, 1, 0) if suit not in map(suit_of, hand)]
    added = map(make_card, (ACE if rank == LOW_ACE else rank for rank in ranks), suits)
    return tuple(sorted((*hand, *added), key=_low_rank, reverse=True))
