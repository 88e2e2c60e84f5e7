"""A nine-way ruling of Omaha hi-lo, as `showdown` gives it: every hand named, and the pot split."""

from collections.abc import Iterator
from statistics import median

import pokerkit

from benchmarks import Figure
from benchmarks.wild import deals, timed
from referee.calculators.showdown import Ruling, rule_on
from referee.cards.card import Cards, spell
from referee.games.setup.calls import set_up
from referee.hand.contest import Winners
from referee.hand.events import Call

GOAL_TIMES = 15
ROUNDS, EACH, BETWEEN = 10, 50, 5000


def by_pokerkit(holes: dict, board: tuple) -> Winners:
    """Only who wins high and who wins low."""
    halves = []
    for half in pokerkit.OmahaHoldemHand, pokerkit.OmahaEightOrBetterLowHand:
        hands = {player: hand for player, hole in holes.items() if (hand := half.from_game_or_none(hole, board))}
        halves.append(tuple(player for player in hands if hands[player] == max(hands.values())))
    return tuple(halves)


def parsed(cards: Cards) -> tuple:
    return tuple(pokerkit.Card.parse(spell(cards)))


def run() -> Iterator[Figure]:
    """The two take turns on the same deals, from empty memos, and no deal comes twice."""
    game, rules = set_up(Call(("omaha8",)))
    every = deals(2 * ROUNDS * EACH + BETWEEN, 9, 4, 5)

    def rule(holes: dict, board: Cards) -> Ruling:
        return rule_on(game, rules, holes, [board], middle=10_000)

    def turn() -> tuple[float, float]:
        ours, rulings = timed(rule, hands := [every.pop() for _ in range(EACH)])
        theirs = [({player: parsed(hole) for player, hole in holes.items()}, parsed(board)) for holes, board in hands]
        kit, winners = timed(by_pokerkit, theirs)
        assert winners == [(ruling.high, ruling.low) for ruling in rulings]
        return ours, kit

    first = [turn() for _ in range(ROUNDS)]
    for _ in range(BETWEEN):
        rule(*every.pop())
    for which, turns, goal in (
        (f"the first {EACH}", first[:1], 0),
        (f"the first {ROUNDS * EACH}", first, GOAL_TIMES),
        (f"after {BETWEEN:,} more", [turn() for _ in range(ROUNDS)], 0),
    ):
        ours, kit = map(median, zip(*turns, strict=True))
        measured = f"{ours:.0f} µs; pokerkit {kit / 1000:.1f} ms: {kit / ours:.0f} times"
        yield f"A nine-way hi-lo ruling, {which}", measured, f"{goal} times" * bool(goal), kit / ours >= goal
