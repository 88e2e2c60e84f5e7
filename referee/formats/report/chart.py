"""Charts in a box of WIDTH by HEIGHT: one player's stack through a night, and everyone's total through a season."""

from collections.abc import Callable, Mapping, Sequence
from itertools import count, pairwise
from math import ceil
from typing import NamedTuple

from referee.ledger.stats import Holding
from referee.money.amounts import Money, Player

WIDTH, HEIGHT = 300, 100
BUCKETS = 60
TICKS = 6

Point = tuple[float, float, float]  # How far through the night, her chips, and what she had bought.


class Shapes(NamedTuple):
    """Each field is the `points` of an SVG shape."""

    stack: str
    bought: str
    ahead: str
    behind: str


class Scale(NamedTuple):
    """The amounts at the bottom and the top of a chart."""

    bottom: Money
    top: Money


def scales(courses: Mapping[Player, Sequence[Holding]]) -> dict[Player, Scale]:
    """A scale for each player's chart. All cover the same range, so that equal swings look equal."""
    ranges = {}
    for player, course in courses.items():
        amounts = [amount for holding in course for amount in holding]
        ranges[player] = min(amounts), max(amounts)
    span = max((high - low for low, high in ranges.values()), default=0) or 1
    bottoms = {player: low - (span - (high - low)) // 2 for player, (low, high) in ranges.items()}
    return {player: Scale(bottom, bottom + span) for player, bottom in bottoms.items()}


def shapes(course: Sequence[Holding], scale: Scale) -> Shapes:
    """The lines and areas of one player's chart. `course` is her chips and buy-ins after each hand."""
    points = _with_crossings([(at / (len(course) - 1), *course[at]) for at in _thinned_indexes(course)])

    def line(height: Callable[[float, float], float]) -> list[str]:
        return [_svg_point(time, height(chips, bought), scale) for time, chips, bought in points]

    stack, bought = line(lambda chips, _: chips), line(lambda _, bought: bought)
    way_back = bought[::-1]
    return Shapes(
        stack=" ".join(stack),
        bought=" ".join(bought),
        ahead=" ".join(line(max) + way_back),
        behind=" ".join(line(min) + way_back),
    )


def _svg_point(time: float, chips: float, scale: Scale) -> str:
    depth = (scale.top - chips) / (scale.top - scale.bottom)
    return f"{time * WIDTH:.1f},{depth * HEIGHT:.1f}"


def _thinned_indexes(course: Sequence[Holding]) -> list[int]:
    """Thin out a long night to its ends, its rebuys, and the peak and the trough of each stretch."""
    kept = {0, len(course) - 1}
    kept |= {at + side for at, (a, b) in enumerate(pairwise(course)) if a.bought != b.bought for side in (0, 1)}
    step = ceil(len(course) / BUCKETS)
    for start in range(0, len(course), step):
        stretch = sorted(range(start, min(start + step, len(course))), key=lambda at: course[at].chips)
        kept |= {stretch[0], stretch[-1]}
    return sorted(kept)


def _with_crossings(points: list[Point]) -> list[Point]:
    """Add the points where the player breaks even, so that the two colours meet exactly there."""
    result = points[:1]
    for (x0, chips0, bought0), (x1, chips1, bought1) in pairwise(points):
        before, after = chips0 - bought0, chips1 - bought1
        if before * after < 0:
            part = before / (before - after)
            even = bought0 + (bought1 - bought0) * part
            result.append((x0 + (x1 - x0) * part, even, even))
        result.append((x1, chips1, bought1))
    return result


class RunningTotals(NamedTuple):
    lines: dict[Player, str]
    ticks: list[tuple[Money, float]]  # Round amounts, each with its depth.


def running_totals(totals: Mapping[Player, Mapping[int, Money]], nights: int) -> RunningTotals:
    """Draw a line for each player. `totals` has her total after each night that she played, numbered from 1."""
    amounts = [0, *(total for each in totals.values() for total in each.values())]
    steps = (size * 10**power for power in count(2) for size in (1, 2, 5))
    step = next(step for step in steps if max(amounts) - min(amounts) <= step * TICKS)
    scale = Scale(min(amounts) // step * step, max(-(-max(amounts) // step), 1) * step)
    lines = {}
    for player, each in totals.items():
        points, last = {}, 0
        for place, total in each.items():
            points[place - 1], points[place], last = last, total, total
        points[nights] = last
        lines[player] = " ".join(_svg_point(place / nights, total, scale) for place, total in points.items())
    ticks = range(scale.bottom, scale.top + 1, step)
    return RunningTotals(
        lines, [(tick, round((scale.top - tick) / (scale.top - scale.bottom) * HEIGHT, 1)) for tick in ticks]
    )
