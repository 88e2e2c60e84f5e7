"""Every way that a game can be called."""

from itertools import combinations

from referee.display.rules import page_result
from referee.errors import Illegal
from referee.games.setup import catalogue
from referee.games.setup.calls import read_call, set_up
from referee.games.setup.descriptions import Shelf
from referee.games.setup.pages import page_of
from referee.games.setup.variations import on_offer

NO_OWN_GAMES = Shelf()
NAMES = catalogue.names()
# The settings that change how a game goes, which the source pages count among its variations.
SHAPES = {
    "guts": ["cards=1", "cards=2"],
    "indian": ["cards=2", "cards=3", "cards=5"],
    "pig": ["aces=extra"],
    "second-hand-high": ["base=stud5", "base=draw", "base=holdem", "base=omaha"],
}


def dealt(call, shelf=NO_OWN_GAMES):
    return set_up(read_call(call.split(), {}, shelf))


def calls_of(name):
    """The game with each allowed combination of its variations."""
    variations = [each.name for each in on_offer(dealt(name)[0])]
    for shape in ["", *SHAPES.get(name, ())]:
        for count in range(min(len(variations), 7) + 1):  # No more than seven combine.
            for chosen in combinations(variations, count):
                call = " ".join([name, *chosen, shape]).strip()
                try:
                    dealt(call)
                except Illegal:
                    continue
                yield call


def game_page(game, rules, width):
    return page_result(page_of(game, rules), width).lines
