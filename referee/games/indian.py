"""Indian: you see every hand but your own."""

from msgspec.structs import replace

from referee.games.common.aims import SPLITS, announce_aim
from referee.games.common.prose import written_page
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
    both = when(game.way == "hilo" and game.cards == 1, "An ace can win both halves.")
    return written_page(__file__, game, rules, both=both)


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
