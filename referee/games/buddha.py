"""Buddha's Folly: a card goes round the table, and then it is five-card Guts."""

from referee.games.common import pages
from referee.games.common.aims import LOW, announce_aim
from referee.hand.game import Game, Play, Script, Seats
from referee.hand.hand import Hand
from referee.hand.rules import Rules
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


def page(game: Game, rules: Rules) -> Play:
    steps = [
        pages.deal_text(game.cards),
        "Turn the top card in front of the lead. The first lead is at the dealer's left, and the lead moves one "
        "seat with each hand.",
        "The lead either passes that card to the left, or keeps it and passes a card from the hand instead. Each "
        "player in turn has the same choice, round and round, until everyone has refused the same card.",
        pages.FISTS,
        pages.MATCH,
        f"{pages.ALONE} {pages.carries_over(rules)}",
        pages.AGAIN,
    ]
    return Play(steps, [pages.IN_LINES, pages.SHOW_LINES, pages.STOP_LINES])


BUDDHA = Game(
    name="buddha",
    title="Buddha's Folly",
    summary="Five cards, bettered as a card is passed round; then as Guts.",
    aliases=("buddhas-folly", "buddha's-folly", "folly"),
    family="matching",
    seats=Seats((4, 10)),
    play=play,
    page=page,
    one_hand=False,
    cards=5,
    spare=1,
    straights=False,
    variations=(LOW,),
)
