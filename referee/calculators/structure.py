"""A tournament's levels, and a proposal for them."""

from collections.abc import Iterator
from itertools import count
from math import gcd, log

from msgspec import Struct

from referee.money.amounts import Money

BREAK_SECONDS = 10 * 60
FIRST_DEPTH = 100  # Big blinds in a starting stack.
LAST_DEPTH = 20  # Big blinds left in play, at about which a tournament ends.
SPARE_LEVELS = 4  # For rebuys, and for a long finish.
_BETWEEN_BREAKS = 80 * 60
_ROUND = (100, 125, 150, 200, 250, 300, 400, 500, 600, 750, 800)
_USUAL_CHIPS = (1_00, 5_00, 25_00, 100_00, 500_00, 1_000_00, 5_000_00, 25_000_00, 100_000_00)


class Level(Struct, frozen=True, array_like=True, omit_defaults=True):
    """One level's blinds and ante. A level with no blinds is a break."""

    small: Money = 0
    big: Money = 0
    ante: Money = 0  # The big blind pays it.


def usual_seconds(whole: int) -> int:
    """How long a level lasts, in a tournament of so many seconds."""
    return 60 * (10 if whole < 2 * 3600 else 12 if whole < 3 * 3600 else 15 if whole < 4 * 3600 else 20)


def proposed(stack: Money, players: int, whole: int, each: int, chip: Money = 0, first: Money = 0) -> list[Level]:
    """Propose levels of `each` seconds, for a tournament that should last about `whole` seconds.

    `chip` is the smallest chip, and `first` the small blind to start at. Either is chosen if it is 0.
    """
    start = first or stack // (2 * FIRST_DEPTH)
    usual = max((size for size in _USUAL_CHIPS if size <= start and not first % size), default=_USUAL_CHIPS[0])
    unit = chip if chip and (usual % chip or chip >= 5_00) else usual
    in_a_row = max(2, round(_BETWEEN_BREAKS / each))
    levels = min(max(2, round((whole + BREAK_SECONDS) / (each + BREAK_SECONDS / in_a_row))), 200)
    smalls = [first or _nearest(start, unit, 0)]
    last = max(stack * players / (2 * LAST_DEPTH), 2 * smalls[0])
    growth = (last / smalls[0]) ** (1 / (levels - 1))
    for level in range(1, levels + SPARE_LEVELS):
        wanted = smalls[0] * growth**level if level < levels else smalls[-1] * 1.5
        smalls.append(_nearest(wanted, unit, smalls[-1]))
    structure: list[Level] = []
    for level, small in enumerate(smalls):
        structure += [Level()] * (0 < level < levels - 1 and not level % in_a_row) + [Level(small, 2 * small)]
    return structure


def _nearest(wanted: float, unit: Money, above: Money) -> Money:
    """The round amount nearest to `wanted`, among those over `above`."""
    sizes = (size for size in _round_sizes(unit) if size > above)
    low = high = next(sizes)
    while high < wanted:
        low, high = high, next(sizes)
    return min(low, high, key=lambda size: abs(log(size / max(wanted, 1))))


def _round_sizes(unit: Money) -> Iterator[Money]:
    """Yield, in rising order, the blinds that are easy to say and to post with chips of this size."""
    base = unit // gcd(unit, 10**15)
    for power in count():
        for size in (each * 10**power * base for each in _ROUND):
            is_awkward = str(size // base)[:2] in ("12", "25", "75") and size >= 5 * unit
            if not size % unit and not is_awkward:
                yield size
