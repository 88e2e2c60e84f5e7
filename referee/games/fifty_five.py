"""Fifty-Five: fives are wild, and a lone stayer must beat eight cards off the deck."""

from referee.games.common import pages
from referee.games.common.aims import LOW, announce_aim
from referee.hand.game import Game, HandSize, Play, Script, Seats
from referee.hand.hand import Hand
from referee.hand.rules import Rules
from referee.hand.steps.dealing import deal, draw, wild_text
from referee.hand.steps.staying import Comparison, InOrOut, against_the_deck, nobody_stays, settle

DECK_CARDS = 8


def play(hand: Hand) -> Script:
    deal(hand, 5)
    announce_aim(hand)
    hand.cue(f"{wild_text(hand.game.wild)} Those who stay get two more cards; one alone must beat the deck.")
    hand.live[:] = yield from InOrOut(hand)
    if not hand.live:
        nobody_stays(hand)
        return
    deal(hand, 2)
    deck = DECK_CARDS if len(hand.live) == 1 else 0
    if deck:
        draw(hand, deck)
        against_the_deck(hand, hand.live[0], deck)
    settle(hand, (yield from Comparison(hand, hand.live, hand.contest(7), deck=deck)))


DIFFER = ["Some say that the game goes on when more than two stay. Here two are enough."]


def page(game: Game, rules: Rules) -> Play:
    steps = [
        pages.deal_text(game.cards),
        f"{pages.FISTS} {pages.carries_over(rules)}",
        "Deal two more to those who are in, which makes seven.",
        pages.MATCH,
        f"One who is in alone must beat the deck: turn {DECK_CARDS} cards, whose best five play, with the same "
        "cards wild. A better hand takes the pot. On a loss or a tie the pot stays, and that player matches it.",
        pages.AGAIN,
    ]
    typing = [pages.IN_LINES, pages.SHOW_LINES, "`deck CARDS` for the deck's hand, or `win deck`.", pages.STOP_LINES]
    return Play(steps, typing, ["Your best five of the seven play."], differ=DIFFER)


FIFTY_FIVE = Game(
    name="fifty-five",
    title="Fifty-Five",
    summary="Five cards, fives wild, and two more for those who stay. Alone, you must beat the deck.",
    aliases=("55",),
    family="matching",
    seats=Seats((3, 8)),
    play=play,
    page=page,
    one_hand=False,
    cards=5,
    shows=HandSize((7,)),
    wild=frozenset({5}),
    variations=(LOW,),
)
