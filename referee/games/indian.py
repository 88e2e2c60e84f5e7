"""Indian: you see every hand but your own."""

from msgspec.structs import replace

from referee.games.common import pages
from referee.games.common.aims import SPLITS, announce_aim
from referee.hand.game import Game, Play, Script, Seats
from referee.hand.hand import Hand
from referee.hand.rules import HouseRule, Rules, number_from
from referee.hand.steps.betting import Betting
from referee.hand.steps.dealing import deal
from referee.hand.steps.showdown import showdown
from referee.text import when


def play(hand: Hand) -> Script:
    deal(hand, hand.game.cards)
    hand.cue("Nobody looks: hold your cards on your forehead, facing the table.")
    announce_aim(hand)
    yield from Betting(hand)
    yield from showdown(hand)


def page(game: Game, rules: Rules) -> Play:
    steps = [
        f"{pages.deal_text(game.cards)} Nobody looks.",
        "All at once, hold what you were dealt against your forehead, facing out. You see every hand but your own.",
        pages.BET_FROM_THE_LEFT,
    ]
    both = when(game.way == "hilo" and game.cards == 1, "An ace can win both halves.")
    typing = [pages.BET_LINES, "No card is typed before the showdown, since the screen would give it away."]
    return Play([*steps, *pages.showdown_steps(game, rules)], [*typing, *pages.showdown_lines(game, rules)], [both])


INDIAN = Game(
    name="indian",
    title="Indian",
    summary="One card on the forehead, and one round of betting.",
    aliases=("indian-poker", "forehead"),
    seats=Seats((3, 52)),
    play=play,
    page=page,
    rounds=("first",),
    cards=1,
    unseen=True,
    settings={"cards": HouseRule(number_from(1, 5), "1", "How many cards each player is dealt.")},
    variations=SPLITS,
    shape=lambda game, settings: replace(game, cards=settings.get("cards", game.cards)),
)
