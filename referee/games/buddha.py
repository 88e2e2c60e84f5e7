"""Buddha's Folly: a card goes round the table, and then it is five-card Guts."""

from functools import partial

from referee.games.common.aims import LOW, announce_aim
from referee.games.common.prose import written_page
from referee.hand.game import Game, Script, Seats
from referee.hand.hand import Hand
from referee.hand.steps.dealing import deal
from referee.hand.steps.staying import InOrOut, compare_and_match, nobody_stays


def play(hand: Hand) -> Script:
    lead = hand.players[hand.carry.hands % len(hand.players)]
    deal(hand, 5)
    announce_aim(hand)
    hand.cue(
        f"{lead} leads: turn the top card. Each in turn passes it left, or takes it and passes a card of their own, "
        "until everyone has refused one card."
    )
    if stayers := (yield from InOrOut(hand)):
        yield from compare_and_match(hand, stayers)
    else:
        nobody_stays(hand)


BUDDHA = Game(
    name="buddha",
    title="Buddha's Folly",
    summary="Five cards, bettered as a card is passed round; then as Guts.",
    aliases=("buddhas-folly", "buddha's-folly", "folly"),
    family="matching",
    seats=Seats((4, 10)),
    play=play,
    page=partial(written_page, __file__),
    one_hand=False,
    cards=5,
    spare=1,
    straights=False,
    variations=(LOW,),
)
