"""The best sets, straight and flush that some ranks and wild cards make. Ranks come highest first."""

from collections.abc import Sequence

from referee.cards.card import ACE, RANKS, Rank
from referee.cards.kinds import LOW_ACE, Kind, kind_of_sets


def best_sets(ranks: Sequence[Rank], wilds: int, size: int) -> tuple[Kind, list[Rank]]:
    """The best hand of at most `size` cards that is no straight or flush."""
    if wilds >= size or not ranks:
        hand = [ACE] * min(wilds, size)
        return kind_of_sets(len(hand), 0), hand

    # A longer first set beats any second one, so all the wild cards join the first.
    lead, length = 0, 0
    for rank in ranks:
        if rank != lead and (count := ranks.count(rank) + wilds) > length:
            lead, length = rank, count
            if length >= size:
                return kind_of_sets(size, 0), [lead] * size

    hand = [lead] * length
    rest = [rank for rank in ranks if rank != lead]
    if length >= 2 and size - length >= 2:
        for at in range(len(rest) - 1):
            if rest[at] == rest[at + 1]:
                pair = rest[at : at + 2]
                del rest[at : at + 2]
                return kind_of_sets(length, 2), (hand + pair + rest)[:size]
    return kind_of_sets(length, 1), (hand + rest)[:size]


def best_straight(ranks: Sequence[Rank], wilds: int, size: int, lowest: Rank) -> list[Rank]:
    """The highest straight, or nothing. An ace also plays just below `lowest`, the deck's lowest rank."""
    held = 0
    for rank in ranks:
        held |= 1 << rank
    needed = size - wilds
    if held.bit_count() < needed:
        return []
    held |= held >> ACE << lowest - 1
    if not wilds and not held & held >> 1 & held >> size - 2 & held >> size - 1:
        return []  # Most hands stop here: no two pairs of neighbours lie a straight's length apart.
    run = (1 << size) - 1
    for bottom in range(ACE + 1 - size, lowest - 2, -1):
        if (held >> bottom & run).bit_count() >= needed:
            return [*range(bottom + size - 1, bottom, -1), bottom if bottom >= lowest else LOW_ACE]
    return []


def best_flush(ranks: Sequence[Rank], wilds: int, size: int) -> Sequence[Rank]:
    """The highest flush from enough ranks of one suit. A wild card may not repeat a rank here."""
    if wilds:
        missing = [rank for rank in reversed(RANKS) if rank not in ranks]
        ranks = sorted([*ranks, *missing[:wilds]], reverse=True)
    return ranks[:size]
