"""How soon each key has its preview in a nine-way hand, on a real file, with and without a typo in the line."""

import random
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles

from benchmarks import Figure
from benchmarks.table import DECK, GOAL_MS
from referee.ledger.file import Ledger
from referee.table.completion import completions
from referee.table.conversation import Conversation
from referee.table.table import Table

PLAYERS = ["Ann", "Bob", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal", "Ivy"]
GAMES = [("holdem", 2), ("omaha8", 4), ("omaha", 4)]


def hand_lines(table: Table, number: int) -> Iterator[str]:
    """All nine stay to the showdown, and every action has its own line, so that the hand is as long as it gets."""
    game, held = GAMES[number % len(GAMES)]
    deck = iter(random.Random(number).sample(DECK, len(DECK)))

    def cards(count: int) -> str:
        return " ".join(next(deck) for _ in range(count))

    def turn() -> str:
        return table.view().hand.turn.ask.turn.lower()

    yield f"deal {game}"
    for street in (0, 3, 1, 1):
        if street:
            yield f"board {cards(street)}"
        yield f"{turn()} bets 4" if street else f"{turn()} raises to 6"
        for _ in PLAYERS[1:]:
            yield f"{turn()} calls"
    for player in PLAYERS:
        yield f"{player.lower()} shows {cards(held)}"


def with_a_typo(line: str, chance: random.Random) -> str:
    """Swap two letters of the longest word."""
    word = max(line.split(), key=len)
    at = chance.choice([at for at in range(len(word) - 1) if word[at] != word[at + 1]])
    return line.replace(word, word[:at] + word[at + 1] + word[at] + word[at + 2 :])


def keys_of(conversation: Conversation, line: str) -> Iterator[float]:
    """Milliseconds for each key. The completion menu counts too, since the preview may have to wait for it."""
    for end in range(1, len(line) + 1):
        began = time.perf_counter()
        completions(conversation.table.night, line[:end])
        rows = conversation.preview(line[:end]).rows(78)
        yield (time.perf_counter() - began) * 1000
        assert rows, line[:end]


def run(hands: int = 6) -> Iterator[Figure]:
    plain, mistyped, chance = [], [], random.Random(0)
    with tempfile.TemporaryDirectory() as folder, Ledger(Path(folder, "keys.db")) as ledger:
        conversation = Conversation(Table(ledger))
        assert conversation.take(f"seat {' '.join(PLAYERS)}; buyin all 20000; stakes 1/2").ok
        for number in range(hands):
            for line in hand_lines(conversation.table, number):
                mistyped += keys_of(conversation, with_a_typo(line, chance))
                plain += keys_of(conversation, line)
                assert conversation.take(line).ok, line
    for work, times in (("99% of keys' previews, nine-way", plain), ("The same, with a typo in the line", mistyped)):
        slow = quantiles(times, n=100)[-1]
        measured = f"{slow:.1f} ms (median {median(times):.2f} ms, {len(times):,} keys)"
        yield work, measured, f"within {GOAL_MS} ms", slow <= GOAL_MS
