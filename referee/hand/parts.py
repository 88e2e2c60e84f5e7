"""A hand that is set in parts, which are typed with a bar between them."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from referee.cards.card import Cards, spell
from referee.errors import Illegal
from referee.money.amounts import Player
from referee.text import label, listed


def in_parts(cards: Cards, sizes: Sequence[int]) -> list[Cards]:
    return [cards[start:end] for start, end in pairwise([0, *accumulate(sizes)])]


def sizes_text(sizes: Sequence[int]) -> str:
    return f"parts of {listed([str(size) for size in sizes])} cards"


def check_set(player: Player, typed: Sequence[Cards], sizes: Sequence[int], start: str, private: bool = False) -> None:
    """Refuse a hand whose typed parts are not of these sizes. `start` begins the example in the refusal."""
    lengths = [len(part) for part in typed]
    if lengths == list(sizes):
        return
    cards = tuple(card for part in typed for card in part)
    if private or len(cards) != sum(sizes):
        example = ["CARDS"] * len(sizes)
    elif sorted(lengths) == sorted(sizes):  # The right parts in the wrong order.
        left = list(typed)
        example = [spell(left.pop([len(part) for part in left].index(size))) for size in sizes]
    else:
        example = [spell(part) for part in in_parts(cards, sizes)]
    found = listed([str(length) for length in lengths])
    raise Illegal(
        f"A hand is set in {sizes_text(sizes)} here, in that order, and {label(player)}'s has {found}.",
        f"Type the whole hand as it was set, with a bar between the parts, like `{start}{' | '.join(example)}`.",
    )
