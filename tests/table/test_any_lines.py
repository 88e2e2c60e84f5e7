"""After any lines, accepted or refused, no chip has appeared or vanished, and a refused line has changed nothing."""

import random

import pytest

from referee.cards.card import DECK, spell
from referee.games.setup.catalogue import all_games
from referee.hand.commands import fitting
from referee.money.bank import BOUGHT, CASHED, POOL
from referee.night import commands
from referee.table.verbs import TABLE_VERBS
from tests.helpers import Dealer, held

PLAYERS = ["Ann", "Bob", "Cy", "Dee", "Eve"]
SETTINGS = [
    "",
    "",
    "",
    "wild=2",
    "limit=2/4",
    "limit=none",
    "limit=1-5",
    "cap=3",
    "stacks=off",
    "ante=30",
    "bring-in=1",
]
ANY_EXAMPLE = [example for verb in TABLE_VERBS for example in verb.examples if verb.name not in ("odds", "abandon")]


def next_line(rng, night):
    """Mostly a line that fits, with random names, amounts and cards; now and then any line at all."""
    driver = night.driver
    if rng.random() < 0.2:
        line = rng.choice(ANY_EXAMPLE)
    elif night.state.status != "open":
        line = rng.choice(["reopen", "undo"])
    elif not driver:
        game = rng.choice(all_games())
        variations = [each.name for each in game.variations if rng.random() < 0.15]
        return " ".join(["deal", game.name, *variations, rng.choice(SETTINGS)])
    else:
        verbs = fitting(driver)
        verb = rng.choice((rng.random() < 0.8 and [*filter(driver.waits_for, verbs)]) or verbs)
        player = rng.choice(driver.step.ask().players or PLAYERS)
        if verb in ("show", "deck", "board"):
            size = driver.hand.cards.missing(0) if verb == "board" else driver.hand.cards.holds.get(player, 2)
            return f"{verb} {player * (verb == 'show')} {spell(rng.sample(DECK, size))}"
        line = rng.choice(TABLE_VERBS[verb].examples)
    cast = dict(zip(PLAYERS, rng.sample(PLAYERS, len(PLAYERS)), strict=True))
    words = [str(rng.choice([1, 2, 3, 8, 40])) if w.isdigit() and rng.random() < 0.7 else w for w in line.split()]
    return " ".join(cast.get(word, word) for word in words)


@pytest.mark.parametrize("seed", range(12))
def test_the_books_always_balance(seed, db):
    rng, accepted = random.Random(seed), 0
    with Dealer(db) as dealer:
        table = dealer.table
        dealer(f"seat {' '.join(PLAYERS)}; buyin all 60")
        for _ in range(400):
            line = "; ".join(next_line(rng, table.night) for _ in range(rng.choice([1, 1, 1, 2])))
            before = table.night.mark, held(table.night), table.journal.length()
            answer, night = table.take(line), table.night
            if not answer.changed:
                assert (night.mark, held(night), table.journal.length()) == before, line
            accepted += answer.changed

            seats, balance = night.state.seats, night.bank.balance
            sold = -sum(balance(BOUGHT, player) + balance(CASHED, player) for player in seats)
            assert sum(map(night.stack, seats)) + night.pot + balance(*POOL) == sold + night.difference, line
            assert night.pot >= 0, line
            assert night.driver or not night.pot, line
            assert held(night) == table.journal.balances(), line
            if answer.changed:
                assert held(commands.restore(table.journal.mark() or before[0], table.journal, table.shelf)) == held(
                    night
                )
            if not seats:
                dealer(f"seat {' '.join(PLAYERS)}; buyin all 60")
    assert accepted > 100
