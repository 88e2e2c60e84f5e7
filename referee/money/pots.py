"""Side pots, and the division of a pot to the last chip."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction

from msgspec import Struct

from referee.money.amounts import Money, Player


class Pot(Struct, frozen=True):
    amount: Money
    eligible: tuple[Player, ...]
    number: int = 0  # The main pot is 0.

    @property
    def name(self) -> str:
        return f"Side pot {self.number}" if self.number else "Main pot"


def uncalled(put_in: Mapping[Player, Money], live: Collection[Player]) -> dict[Player, Money]:
    """The part of the largest bet that nobody matched. A player who has folded gets nothing back."""
    if not put_in:
        return {}
    top = max(put_in, key=put_in.__getitem__)
    excess = put_in[top] - max((amount for player, amount in put_in.items() if player != top), default=0)
    return {top: excess} if excess and top in live else {}


def build_pots(
    matched: Mapping[Player, Money],
    live: Sequence[Player],
    dead: Money = 0,
    *,
    earlier: Sequence[Pot] = (),
    may_add: Collection[Player] = (),
) -> list[Pot]:
    """Build the main pot and the side pots, in that order.

    From each opponent a live player can win as much as she has `matched`. All `dead` money goes to the main pot.
    `earlier` pots were built before this money came in. A player in `may_add` can still add to her bet, and so starts
    no side pot yet.
    """
    top = max(matched.values(), default=0)
    reach = {player: top if player in may_add else matched.get(player, 0) for player in live}
    layers = [(pot.amount, tuple(p for p in pot.eligible if p in reach)) for pot in earlier]
    levels, floor = sorted(set(reach.values())), 0
    for level in levels:
        ceiling = top if level == levels[-1] else level  # Folded chips above the top layer join it.
        amount = sum(min(each, ceiling) - floor for each in matched.values() if each > floor)
        layers.append((amount, tuple(player for player in live if reach[player] >= level)))
        floor = level

    pots: list[Pot] = []
    first = earlier[0].number if earlier else 0
    for amount, eligible in layers:
        amount, dead = amount + dead, 0
        if pots and (eligible == pots[-1].eligible or not eligible):
            pots[-1] = Pot(pots[-1].amount + amount, pots[-1].eligible, pots[-1].number)
        elif amount:
            pots.append(Pot(amount, eligible or tuple(live), first + len(pots)))
    return pots or [Pot(0, tuple(live))]


def divide(amount: Money, ways: int, chip: Money = 1) -> list[Money]:
    """Split an amount equally, in whole chips.

    Odd chips go one each to the first parts, and any change smaller than a chip to the very first.
    """
    chips, change = divmod(amount, chip)
    each, odd = divmod(chips, ways)
    parts = [(each + (place < odd)) * chip for place in range(ways)]
    parts[0] += change
    return parts


def in_proportion(amount: Money, weights: Sequence[int | Fraction], chip: Money = 1) -> list[Money]:
    """Split an amount by weights, in whole chips.

    The chips left after rounding down go one each to the largest remainders, with ties to the earlier part.
    """
    if not amount:  # As on nearly every `close`, and fractions are slow.
        return [0] * len(weights)
    chips, change = divmod(amount, chip)
    exact = [Fraction(chips) * weight / sum(weights) for weight in weights]
    parts = [int(each) for each in exact]
    by_remainder = sorted((at for at, weight in enumerate(weights) if weight), key=lambda at: parts[at] - exact[at])
    for at in by_remainder[: chips - sum(parts)]:
        parts[at] += 1
    return [part * chip + change * (at == by_remainder[0]) for at, part in enumerate(parts)]
