"""Three Five Seven: losers pay the winner, and staying in alone scores the points that take the pot."""

from referee.games.common import pages
from referee.games.common.aims import points_text
from referee.hand.contest import Contest, high_scale, sides_for
from referee.hand.game import Game, HandSize, Play, Script, Seats
from referee.hand.hand import Hand
from referee.hand.rules import HouseRule, Rules, number_from
from referee.hand.steps.dealing import deal, wild_text
from referee.hand.steps.paying import ante, collect, take_pot
from referee.hand.steps.staying import Comparison, InOrOut, score_point
from referee.money.amounts import Player
from referee.money.bank import ASIDE, Said
from referee.money.pots import divide
from referee.text import listed


def play(hand: Hand) -> Script:
    hand.cue(
        f"Losers pay the winner, and staying in alone scores a point. {points_text(hand, hand.game.values['points'])}"
    )
    for cards, more in ((3, 3), (5, 2), (7, 2)):
        deal(hand, more)
        hand.remember(Said(f"On {cards} cards", "heading"))
        counting = "count" if high_scale(hand.rules, cards).needs_suits(cards) else "do not count"
        hand.cue(f"{wild_text(hand.contest(cards).wild)} Straights and flushes {counting}.")
        stayers = yield from InOrOut(hand)
        if len(stayers) > 1:
            found = yield from Comparison(hand, stayers, hand.contest(cards), private=True)
            pay_the_winners(hand, found.winners, found.losers)
        elif stayers and score_point(hand, stayers, hand.game.values["points"]):
            take_pot(hand, stayers, f"{stayers[0]} has the points.")
            return
    ante(hand, again=True)


def pay_the_winners(hand: Hand, winners: list[Player], losers: list[Player]) -> None:
    if not losers:
        hand.result(f"{listed(winners)} tie, and no money moves.")
        return
    hand.winners += winners
    paying = collect(hand, dict.fromkeys(losers, hand.pot), "match", ASIDE)
    shares = dict(zip(winners, divide(hand.bank.balance(*ASIDE), len(winners), hand.rules.chip), strict=True))
    for player, share in shares.items():
        hand.push(player, share, "won", ASIDE)
    pushes = ", ".join(f"{player} {hand.money(share)}" for player, share in shares.items())
    hand.result(f"{listed(winners)} {'wins' if len(winners) == 1 else 'tie'}. {paying} Push {pushes}; the pot stays.")


def contest(game: Game, rules: Rules, cards: int) -> Contest:
    """The wild rank is the number of cards."""
    return Contest(sides_for("high", rules, high_scale(rules, cards)), wild=rules.wild | {cards})


def page(game: Game, rules: Rules) -> Play:
    def counting(cards: int) -> str:
        return f"straights and flushes {'count' if high_scale(rules, cards).needs_suits(cards) else 'do not count'}"

    steps = [
        f"{pages.deal_text(3)} Threes are wild, and {counting(3)}.",
        pages.FISTS,
        f"{pages.PRIVATE} Each loser pays the winner as much as is in the pot, and the pot itself stays. Tied winners "
        "share what the losers pay.",
        f"One who is in alone scores a point. The first to {game.values['points']} takes the pot at once, and the "
        "game is over.",
        f"Deal everyone two more, and play again. Now fives are wild, and {counting(5)}.",
        "Deal everyone two more, and play again. Now sevens are wild, and the best five play.",
        f"If nobody has the points, everyone antes {rules.money(rules.ante)} again. Shuffle and start over; the "
        "pot and the points stand.",
    ]
    winning = ["The high hand wins each round. A round's wild rank is not wild in the later rounds."]
    return Play(
        steps,
        [f"In each round: {pages.IN_LINES}", pages.SHOW_LINES, pages.SECRET, pages.STOP_LINES],
        winning,
        aim=False,
    )


THREE_FIVE_SEVEN = Game(
    name="357",
    title="Three Five Seven",
    summary="In or out on three, five and seven cards. Losers pay the winner; staying alone scores a point.",
    family="matching",
    seats=Seats((3, 7), most=7),
    play=play,
    page=page,
    one_hand=False,
    private=True,
    cards=3,
    contest=contest,
    shows=HandSize((3, 5, 7)),
    settings={"points": HouseRule(number_from(1, 20), "3", "The points that take the pot.")},
)
