"""The slowest wild-card showdowns. No peer is loaded, or the collector's walk over its tables would be timed too."""

import random
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor

from benchmarks import Figure
from referee.calculators.showdown import rule_on
from referee.cards.card import DECK, Cards
from referee.games.setup.calls import set_up
from referee.hand.events import Call

Deal = tuple[dict[str, Cards], Cards]

GOAL_MS = 20
# Full tables, with as many cards each as the game allows, and the cards of the board.
WILD_TABLES = {
    "stud8 wild=2,3,9": (7, 7, 0),
    "fifty-five wild=2,3": (7, 7, 0),
    "kenosha wild=2,3,9": (3, 17, 0),
    "213 wild=2,3,9": (9, 5, 6),
    "omaha6 hilo wild=2,3,9": (7, 6, 5),
    "omaha8 wild=2,3,9": (11, 4, 5),
    "night-baseball hilo jokers=2": (4, 11, 0),
    "night-baseball jokers=2 bug=on": (4, 11, 0),
    "razzdugi jokers=2 wild=2": (7, 7, 0),
    "london-lowball jokers=2 wild=2": (7, 7, 0),
    "dramadugi jokers=2": (9, 5, 5),
    "lazy-pineapple hilo jokers=2 bug=on": (11, 3, 5),
    "cincinnati hilo jokers=2": (9, 5, 5),
    "low-hole-wild hilo jokers=2": (7, 7, 0),
    "sohe wild=2 jokers=2 bug=on": (8, 6, 5),
    "cowpie wild=2 jokers=2 bug=on": (7, 7, 0),
    "scrotum hilo wild=2 jokers=2 bug=on": (11, 3, 5),
    "action-razz wild=2 jokers=2": (7, 7, 0),
    "chowaha hilo wild=2 jokers=2 bug=on": (11, 2, 12),
    "twin-beds hilo jokers=2 bug=on": (11, 4, 10),
}


def deals(count: int, players: int, held: int, board: int, cards: Cards = DECK) -> list[Deal]:
    shuffler = random.Random(count)
    decks = [tuple(shuffler.sample(cards, players * held + board)) for _ in range(count)]
    return [({f"P{n}": deck[board + n * held :][:held] for n in range(players)}, deck[:board]) for deck in decks]


def timed(rule: Callable, hands: list) -> tuple[float, list]:
    """Microseconds for each, and the answers."""
    began = time.process_time()
    answers = [rule(*hand) for hand in hands]
    return (time.process_time() - began) * 1e6 / len(hands), answers


def slowest_wild(words: str) -> float:
    """In milliseconds, from empty memos: the whole ruling, with every hand named."""
    game, rules = set_up(Call(tuple(words.split())))
    each = [
        timed(lambda h, b: rule_on(game, rules, h, [b], middle=10_000), [deal])
        for deal in deals(200, *WILD_TABLES[words], game.deck)
    ]
    return max(microseconds for microseconds, _ in each) / 1000


def run() -> Iterator[Figure]:
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        slowest, words = max(zip(pool.map(slowest_wild, WILD_TABLES), WILD_TABLES, strict=True))
    yield "The worst wild-card showdown", f"{slowest:.1f} ms ({words})", f"under {GOAL_MS} ms", slowest < GOAL_MS
