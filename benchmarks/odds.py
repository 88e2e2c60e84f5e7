"""Odds beside poker-equity's exact count before the flop: for the same two hands, and for the slowest of any game."""

import json
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import islice, product
from statistics import median

import poker_equity

from benchmarks import Figure
from referee.calculators.odds import odds_of
from referee.cards.card import DECK, spell
from referee.games.setup.calls import set_up
from referee.games.setup.catalogue import all_games
from referee.hand.events import Call

MATCHES, GOAL = 11, 3
PEER = "import poker_equity; poker_equity.exact_from_text('holdem', ['AsKd', 'QhJh'])"
SETTINGS = ("", "wild=2", "jokers=2 bug=on")


def questions() -> Iterator[list[str]]:
    """Every game with cards to come, plain and wild, between two hands and between six."""
    for game, setting, players in product(all_games(), SETTINGS, (2, 6)):
        words = [game.name, *setting.split()]
        if game.contest and (game.board or max(game.sizes) > game.cards):
            deck = iter(random.Random(1).sample(game.deck, len(game.deck)))
            if players * max(game.sizes) + game.board <= len(game.deck):
                parts = game.contest(game, set_up(Call((game.name,)))[1], 5).parts or (game.cards,)
                hands = ("|".join(spell(islice(deck, size)) for size in parts) for _ in range(players))
                yield [*words, *(hand.replace(" ", "") for hand in hands)]


def seconds(*command: str) -> float:
    """Zero if it is refused, as when a game has no such setting."""
    began = time.perf_counter()
    done = subprocess.run([sys.executable, *command], capture_output=True)
    assert b"Traceback" not in done.stderr, done.stderr
    return 0 if done.returncode else time.perf_counter() - began


def slowest() -> Figure:
    """Whole processes. The five that are slowest at first are timed again, by turns with the peer."""
    ours = ["-m", "referee", "odds"]
    worst = sorted(questions(), key=lambda words: seconds(*ours, *words))[-5:]
    turns = [[seconds("-c", PEER), *(seconds(*ours, *words) for words in worst)] for _ in range(5)]
    peer, *times = map(median, zip(*turns, strict=True))
    mine, words = max(zip(times, worst, strict=True))
    margin = json.loads(subprocess.check_output([sys.executable, *ours, *words, "--json"]))["margin"]
    measured = (
        f"{mine:.2f} s (`{' '.join(words)}`, margin {margin}); poker-equity {peer:.2f} s: {mine / peer:.1f} times"
    )
    return "The slowest odds", measured, f"at most {GOAL} times", mine / peer <= GOAL


def run() -> Iterator[Figure]:
    shuffler, (game, rules) = random.Random(1), set_up(Call(("holdem",)))
    ours, theirs = [], []
    for _ in range(MATCHES):
        cards = tuple(shuffler.sample(DECK, 4))
        began = time.perf_counter()
        (odds,) = odds_of(game, rules, {"Ann": cards[:2], "Bob": cards[2:]})
        between = time.perf_counter()
        answer = poker_equity.exact_from_text("holdem", [spell(cards[:2]), spell(cards[2:])])
        ours.append(between - began)
        theirs.append(time.perf_counter() - between)
        assert odds.exact
        assert abs(odds.chances["Ann"].equity - answer["players"][0]["equity"]) < 1e-9
    for when, mine, peer in ("first use", ours[0], theirs[0]), ("steady", median(ours[1:]), median(theirs[1:])):
        yield f"Exact pre-flop odds, {when}", f"{mine:.3f} s; poker-equity {peer:.3f} s", "no slower", mine <= peer
    yield slowest()
