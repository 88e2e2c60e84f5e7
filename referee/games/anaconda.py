"""Anaconda: seven cards, passed to the left, cut to five, and rolled one at a time."""

from referee.games.common import pages
from referee.games.common.aims import SPLITS, announce_aim
from referee.games.common.layouts import who_opens
from referee.hand.game import Game, HandSize, Play, Script, Seats
from referee.hand.hand import Hand
from referee.hand.rules import Rules
from referee.hand.steps.betting import Betting
from referee.hand.steps.dealing import deal, discard, up_cards_typed
from referee.hand.steps.openers import best_showing
from referee.hand.steps.showdown import showdown

PASS_THE_TRASH = "Everyone still in passes three cards to the left, then two, then one."
KEEP_FIVE = "Everyone still in discards two cards, and stacks the other five face down in the order to roll them."


def play(hand: Hand) -> Script:
    deal(hand, 7)
    announce_aim(hand)
    yield from Betting(hand)
    hand.cue(PASS_THE_TRASH)
    yield from Betting(hand)
    discard(hand, 2, KEEP_FIVE)
    hand.cue(who_opens(hand.game, hand.rules))
    for rolled in range(1, 5):
        hand.cue(f"Everyone still in rolls card {rolled} of 4 face up.", up_cards_typed(hand, rolled))
        yield from Betting(hand, best_showing(rolled))
    yield from showdown(hand)


def page(game: Game, rules: Rules) -> Play:
    steps = [
        pages.deal_text(game.cards),
        pages.BET_FROM_THE_LEFT,
        PASS_THE_TRASH,
        pages.BET_FROM_THE_LEFT,
        KEEP_FIVE,
        f"All roll their top card face up, and bet. {who_opens(game, rules)}",
        "Roll and bet three more times, which leaves one card hidden.",
    ]
    return Play(
        [*steps, *pages.showdown_steps(game, rules)],
        [pages.UP_LINES, pages.BET_LINES, *pages.showdown_lines(game, rules), pages.LATE_LINES],
    )


ANACONDA = Game(
    name="anaconda",
    title="Anaconda",
    summary="Seven cards; pass three, two and one to the left. Keep five, and roll four with a round on each.",
    aliases=("pass-the-trash",),
    seats=Seats((3, 7), most=7),
    play=play,
    page=page,
    rounds=("deal", "pass", "first", "second", "third", "fourth"),
    cards=7,
    up_cards=4,
    shows=HandSize((5,)),
    variations=SPLITS,
)
