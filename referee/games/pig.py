"""High/Low Pig: players trade cards, and each one's lowest rank is wild for that player."""

from referee.cards.card import ACE, Cards, Rank, rank_of
from referee.errors import Illegal
from referee.games.common import pages
from referee.games.common.aims import BY_DECLARATION, HILO, announce_aim
from referee.hand.contest import Contest, Holes, high_scale, sides_for
from referee.hand.game import Game, Play, Script, Seats
from referee.hand.hand import Hand
from referee.hand.rules import Rules, one_of
from referee.hand.steps.auction import Auction
from referee.hand.steps.betting import Betting
from referee.hand.steps.dealing import deal
from referee.hand.steps.showdown import showdown
from referee.hand.steps.step import Anyone
from referee.language.command import Command
from referee.language.options import Number, Option, Players, a_name
from referee.language.reader import Reader, each_once
from referee.language.verbs import STEPS, Verb
from referee.text import cards_text


def read_offer(read: Reader) -> Command:
    offerer, many = read.name(), read.number()
    return Command(players=each_once([offerer, *(read.players() if read else ())]), number=many)


OFFER = Verb(
    "offer offers",
    STEPS,
    read_offer,
    "offer Ann 2 Bob Cy",
    "High/Low Pig: Ann offers two cards; Bob and Cy want them.",
    name_first="argument",
)


def play(hand: Hand) -> Script:
    deal(hand, 5)
    aces = "aces are wild besides" if hand.game.values["aces"] == "extra" else "an ace is the lowest"
    hand.cue(f"Each player's lowest rank is wild for that player; {aces}.")
    announce_aim(hand)
    yield from Betting(hand)
    yield from trading(hand)
    hand.cue("Everyone still in rolls four cards face up, one at a time, keeping one hidden.")
    yield from Betting(hand)
    yield from showdown(hand)


def trading(hand: Hand) -> Script:
    hand.cue("From the dealer's left, players offer cards to trade, unseen, until nobody wants to.")
    wanting = Players(tuple(hand.live), least=0, several=True, others=True)
    option = Option("offer", [a_name(hand.live), Number(1, 5), wanting], example="offer NAME 2 TAKERS")
    while offer := (yield from Anyone(hand, "Who offers a trade?", option)):
        offerer, *takers = offer.players
        if not 1 <= offer.number <= 5:
            raise Illegal("An offer is of 1 to 5 cards.")
        lot = f"{offerer}'s {cards_text(offer.number)}"
        hand.record(offerer, f"offer {offer.number}")
        taker = takers[0] if takers else None
        if len(takers) > 1:
            taker = yield from Auction(hand, hand.clockwise(offerer, takers), lot)
        hand.cue(f"{offerer} and {taker} swap {cards_text(offer.number)}." if taker else f"Nobody takes {lot}.")


def contest(game: Game, rules: Rules, cards: int) -> Contest:
    def lowest(hole: Cards, holes: Holes) -> frozenset[Rank]:
        ranks = set(map(rank_of, hole))
        if game.values["aces"] == "extra":
            return frozenset({ACE, min(ranks)})
        return frozenset({ACE if ACE in ranks else min(ranks)})

    return Contest(sides_for(game.way, rules, high_scale(rules, cards)), wild=rules.wild, more_wild=lowest)


def page(game: Game, rules: Rules) -> Play:
    steps = [
        pages.deal_text(game.cards),
        pages.BET_FROM_THE_LEFT,
        "Trade, from the dealer's left. Say how many cards you offer, without showing them. With one taker, the two "
        "of you swap that many for free. Several takers bid, from your left, and the buyer pays the pot and swaps. "
        "Go on until nobody wants to trade.",
        "Everyone still in rolls four cards face up, one at a time, keeping the fifth hidden.",
        pages.BET_FROM_THE_LEFT,
    ]
    aces = "Aces are wild, and so is the lowest other rank in your hand."
    if game.values["aces"] == "lowest":
        aces = "The lowest rank in your hand is wild, for you alone. An ace is the lowest, so it is always wild."
    typing = [
        pages.BET_LINES,
        "`offer Ann 2 Bob Cy`: Ann offers two, and Bob and Cy want them. `none` ends the trading.",
        pages.BID_LINES,
    ]
    return Play(
        [*steps, *pages.showdown_steps(game, rules)],
        [*typing, *pages.showdown_lines(game, rules), pages.LATE_LINES],
        [aces],
    )


PIG = Game(
    name="pig",
    title="High/Low Pig",
    summary="Five cards, traded between players; your lowest rank is wild. High and low split.",
    aliases=("high-low-pig", "high/low-pig", "hilo-pig"),
    seats=Seats((3, 8)),
    play=play,
    page=page,
    rounds=("first", "final"),
    cards=5,
    up_cards=4,
    contest=contest,
    way="hilo",
    settings={"aces": one_of("`extra`: aces and the lowest other rank are both wild.", "lowest", "extra")},
    variations=(HILO, BY_DECLARATION),
    chosen=("hilo",),
)
