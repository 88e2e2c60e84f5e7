"""Rollercoaster: four cards one at a time, played for high, low, high and low, and then for high again."""

from referee.games.common import pages
from referee.hand.contest import Contest, high_scale, sides_for
from referee.hand.game import Game, HandSize, Play, Script, Seats, Variation
from referee.hand.hand import Hand
from referee.hand.rules import Rules
from referee.hand.steps.dealing import deal
from referee.hand.steps.paying import ante, match, take_pot
from referee.hand.steps.staying import Comparison, InOrOut, settle, take_unseen
from referee.money.amounts import Player
from referee.money.bank import Said
from referee.text import cards_text, listed, when


def play(hand: Hand) -> Script:
    for cards, way in enumerate(("high", "low", "high", "low"), start=1):
        if cards > 1 and hand.game.has("ante-each"):
            ante(hand, again=True)
        deal(hand, 1)
        aces = "; aces are low" if way == "low" else ""
        hand.remember(Said(f"Card {cards}, for {way}", "heading"))
        hand.cue(f"The {way} hand of {cards_text(cards)} wins this round{aces}.")
        if hand.game.has("all-match"):
            hand.cue("If fewer than two stay, all who are out match the pot.")
        stayers = yield from InOrOut(hand)
        contest = Contest(sides_for(way, hand.rules, high_scale(hand.rules, cards)), wild=hand.rules.wild)
        yield from settle_round(hand, stayers, contest)
    hand.remember(Said("All show, for high", "heading"))
    hand.cue("Everyone shows four cards. The high hand takes the pot, and nobody matches.")
    take_pot(hand, (yield from Comparison(hand, hand.players, hand.contest(4))).winners)


def settle_round(hand: Hand, stayers: list[Player], contest: Contest) -> Script:
    pot = hand.pot
    if len(stayers) > 1:
        found = yield from Comparison(hand, stayers, contest, private=True)
        if len(found.winners) == 1:
            settle(hand, found)
        else:
            hand.result(f"{listed(found.winners)} tie, so the pot stays.")
            match(hand, found.losers, pot)
        return
    if stayers:
        take_unseen(hand, stayers[0])
    else:
        hand.result("Nobody is in, so the pot stays.")
    if hand.game.has("all-match"):
        match(hand, [player for player in hand.players if player not in stayers], pot)


DIFFER = ["Some speak of a round of betting after each card. Here that is the in or out, and nobody bets."]


def page(game: Game, rules: Rules) -> Play:
    few = f"{pages.ALONE} If nobody is in, the pot stays."
    if game.has("all-match"):
        few = f"{pages.ALONE} All the others then match it. If nobody is in, the pot stays and everyone adds a match."
    ante = when(game.has("ante-each"), f" Before each of these cards, everyone antes {rules.money(rules.ante)} again.")
    steps = [
        f"{pages.deal_text(1)} The first round is for the highest card.",
        pages.FISTS,
        f"{pages.PRIVATE} The winner takes the pot, and each loser pays what it was. If the best hands tie, the pot "
        "stays, and those who were beaten add their match to it.",
        few,
        "Deal everyone a second card, and play the same way for the lowest hand; then a third, for the highest; "
        f"then a fourth, for the lowest. Everyone may play each round, even for an empty pot.{ante}",
        "Last, everyone shows all four cards. The high hand takes the pot, nobody matches, and the game is over.",
    ]
    low = "In the rounds for low, an ace is the lowest card, and pairs count against you."
    three = when(rules.straights, "On three cards only, straights and flushes count.")
    return Play(
        steps,
        [f"On each card: {pages.IN_LINES}", pages.SHOW_LINES, pages.SECRET, pages.STOP_LINES],
        [low, three],
        differ=DIFFER,
    )


ROLLERCOASTER = Game(
    name="rollercoaster",
    title="Rollercoaster",
    summary="Four cards one by one, in or out on each: for high, low, high, low. Then all show for high.",
    aliases=("coaster",),
    family="matching",
    seats=Seats((3, 8)),
    play=play,
    page=page,
    private=True,
    cards=1,
    shows=HandSize((4,)),
    variations=(
        Variation("ante-each", "Everyone antes before every card."),
        Variation("all-match", "Everyone else matches the pot that a lone stayer takes; all, if nobody stays."),
    ),
)
