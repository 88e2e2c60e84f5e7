"""Bid Poker: cards are turned one at a time and sold to the highest bidder."""

from referee.errors import Illegal
from referee.games.common import pages
from referee.games.common.aims import SPLITS, announce_aim
from referee.hand.game import Game, Play, Script, Seats, Variation
from referee.hand.hand import Aside, Hand
from referee.hand.rules import Rules
from referee.hand.steps.auction import Auction
from referee.hand.steps.betting import Betting
from referee.hand.steps.dealing import deal, exchange
from referee.hand.steps.showdown import showdown
from referee.language.command import Command
from referee.language.options import Option, a_name
from referee.language.reader import a_player
from referee.language.verbs import STEPS, Saying, Verb
from referee.money.amounts import Player
from referee.text import when

SLAM = Verb(
    "slam",
    STEPS,
    a_player,
    "slam Bob",
    "Bid Poker: who is given the discard.",
    sayings=(Saying("slam, give, ", "slam {who:any}", as_answer=True),),
)


def play(hand: Hand) -> Script:
    has = hand.game.has
    deal(hand, 5)
    announce_aim(hand)
    for number, opener in enumerate(hand.players, start=1):
        hand.cue(f"Turn a card face up for auction {number} of {len(hand.players)}.")
        exchange(hand, 1)
        buyer = yield from Auction(hand, hand.clockwise(opener), "the card")
        if not buyer:
            hand.cue("With no bid, the card is dead.")
        elif has("slam") or has("slam-chain"):
            choices = "discard or slam on" if has("slam-chain") else "discard"
            hand.cue(
                f"{buyer} takes it, and slams any one card face down in front of another player,"
                f" who must {choices} before looking at it."
            )
            hand.asides = [slam_by(hand, buyer)]
        else:
            hand.cue(f"{buyer} takes it, and discards any one card face down.")
    if has("final-bet"):
        yield from Betting(hand)
    yield from showdown(hand)


def slam_by(hand: Hand, giver: Player) -> Aside:
    def slam(hand: Hand, command: Command) -> None:
        hand.check_in(command.players)
        if command.player == giver:
            raise Illegal(f"{giver} slams another player. Name the one who gets the card.")
        hand.record(command.player, "slammed")
        chain = hand.game.has("slam-chain")
        hand.cue(f"{command.player} {'discards or slams on' if chain else 'discards'} before looking at it.")
        hand.asides = [slam_by(hand, command.player)] if chain else []

    return Aside(Option("slam", [a_name(player for player in hand.live if player != giver)]), slam)


def page(game: Game, rules: Rules) -> Play:
    slams = game.has("slam") or game.has("slam-chain")
    discard = "discards any one card face down, even the new one"
    if slams:
        discard = "slams any one card face down in front of another player, who must discard before looking at it"
    steps = [
        pages.deal_text(game.cards),
        "Turn a card face up, and auction it. The player at the dealer's left opens. Each in turn tops the bid or "
        "passes, and a pass is final for that card. A card with no bid is dead.",
        f"The buyer pays the bid into the pot, takes the card, and {discard}.",
        when(game.has("slam-chain"), "A player who is slammed may slam that discard on anyone in turn, the giver too."),
        "Turn the next card, and the next player to the left opens. Go on until everyone has opened once.",
        when(game.has("final-bet"), pages.BET_FROM_THE_LEFT),
    ]
    typing = [
        pages.BID_LINES,
        when(slams, "`slam Bob` records a slam, if you wish."),
        when(game.has("final-bet"), pages.BET_LINES),
    ]
    return Play([*steps, *pages.showdown_steps(game, rules)], [*typing, *pages.showdown_lines(game, rules)])


BID = Game(
    name="bid",
    title="Bid Poker",
    summary="Five cards, and one auction of a turned card for each player.",
    aliases=("bid-poker",),
    seats=Seats((3, 8)),
    play=play,
    page=page,
    cards=5,
    variations=(
        Variation("slam", "The buyer gives the discard to a player, who must discard first.", ("slams",)),
        Variation("slam-chain", "A player who is slammed may slam on in turn.", ("slams",)),
        Variation("final-bet", "One round of betting before the showdown.", change={"rounds": ("final",)}),
        *SPLITS,
    ),
)
