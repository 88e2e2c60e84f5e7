"""Guts: in or out, and the losers match the pot. Its variations change the deal, the cards or the ending."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from referee.cards.best import score
from referee.cards.card import Cards, Rank, pretty, rank_of
from referee.cards.scales import High, Low, Scale, SuitedCard
from referee.errors import Illegal
from referee.games.common import pages
from referee.games.common.aims import LOW, announce_aim, points_text
from referee.hand.contest import Contest, Holes, high_scale, sides_for
from referee.hand.game import Game, HandSize, Play, Script, Seats, Variation
from referee.hand.hand import Hand
from referee.hand.rules import HouseRule, Idle, Rules, number_from, sum_of_money
from referee.hand.steps.auction import Auction
from referee.hand.steps.dealing import deal, draw_option, draws, wild_text
from referee.hand.steps.paying import ante, match, stake, take_pot
from referee.hand.steps.staying import (
    Comparison,
    Finding,
    InOrOut,
    against_the_deck,
    nobody_stays,
    score_point,
    settle,
    take_unseen,
)
from referee.hand.steps.step import Ask, Step, Steps, each_may
from referee.language.command import Command
from referee.language.names import DECK_HAND, typed
from referee.language.options import NewCards, Option, a_name
from referee.money.amounts import Player
from referee.text import cards_text, listed, when

# What a player must know of these variations before declaring.
AT_STAKE = {
    "sevens": "Those who stay get one more card, face up.",
    "baseball": "Each four earns a stayer one more card.",
    "auction": "If two or more stay, they bid for the mystery hand.",
    "middle": "Those who stay must beat the hand in the middle too.",
    "beat-the-deck": "One who stays alone must beat the deck.",
    "weenie": "If nobody stays, the best hand matches the pot.",
}
TENNESSEE_WINS = 3
# The questions that variations answer. Two that answer the same one cannot combine.
NOBODY = "what happens when nobody is in"
LONE_STAYER = "what a lone stayer must beat"
DEAL = "how the cards are dealt"
WILD = "which cards are wild"
GROWING = {"cards": 2, "shows": HandSize(tuple(range(2, 27)), usual=2), "straights": True}
VARIATIONS = (
    Variation("weenie", "Nobody in: everyone shows, and the best hand adds a match.", (NOBODY,)),
    Variation("beat-the-deck", "A lone stayer must beat cards off the deck.", (LONE_STAYER,), aliases=("deck",)),
    Variation("auction", "Those who stay bid to swap with a mystery hand."),
    Variation("middle", "Those who stay must also beat a hand in the middle.", (LONE_STAYER,)),
    Variation("hold", "Nobody in: declare again on the same cards.", (NOBODY,)),
    Variation("pass", "Nobody in: pass cards to the right and declare again.", (NOBODY,)),
    Variation("progressive", "Two cards, and one more each time that nobody is in.", (NOBODY, DEAL), GROWING),
    Variation("blood", "Progressive, and a loser with a pair or better pays double.", (NOBODY, DEAL), GROWING),
    Variation("cohones", "Before declaring, players may draw, for a fee on each card.", aliases=("cojones",)),
    Variation(
        "sevens",
        "Two down and one up for those who stay. An up seven folds; down sevens are wild.",
        (DEAL, WILD),
        {"cards": 2, "shows": HandSize((2, 3)), "wild": frozenset({7})},
        ("bloody-sevens",),
    ),
    Variation("tennessee", "One card, with suits breaking ties. The third win takes the pot.", (DEAL,), {"cards": 1}),
    Variation(
        "baseball",
        "Threes and nines are wild; a four earns a card.",
        (WILD,),
        {"wild": frozenset({3, 9}), "earns_a_card": frozenset({4})},
    ),
    Variation("full-monty", "The highest and lowest ranks that the stayers hold are wild.", (WILD,)),
    LOW,
)


def play(hand: Hand) -> Script:
    has = hand.game.has
    deal_and_announce(hand)
    if has("cohones"):
        yield from cohones(hand)
    risk = when(has("auction"), ", and whatever the auction adds") + when(has("blood"), ", or double with a pair")
    while not (stayers := (yield from InOrOut(hand, risk=risk))):
        if not (yield from nobody_in(hand)):
            return
    dealt = hand.cards.holds[stayers[0]]
    hand.live[:] = stayers
    if has("sevens"):
        yield from bloody_sevens(hand)
    if has("auction") and len(hand.live) > 1:
        yield from mystery_auctions(hand)
    if not hand.live:
        hand.result("Nobody is left, so the pot carries over.")
        return

    alone = len(hand.live) == 1
    deck = 0  # The cards in the hand that is nobody's, if there is one to beat.
    if has("middle"):
        deck = dealt
    elif alone and has("beat-the-deck"):
        deck = hand.game.values["deck-cards"]
    found = (yield from compare(hand, deck)) if deck or not alone else Finding(hand.live, [])
    if has("tennessee"):
        tennessee(hand, found)
    elif alone and not deck:
        take_unseen(hand, hand.live[0])
    else:
        settle(hand, found, doubled(hand) if has("blood") else ())


def deal_and_announce(hand: Hand) -> None:
    game = hand.game
    hand.cards.leave_out(hand.carry.out_of_deck, "out of the deck, marking a win")
    deal(hand, game.cards)
    hand.cards.stock -= game.spare
    for variation, name in (("middle", "a hand for the middle"), ("auction", "a mystery hand")):
        if game.has(variation):
            hand.cue(f"Deal {name} too, face down.")
    if game.wild:
        hand.cue("Sevens are wild face down, and fold face up." if game.has("sevens") else wild_text(game.wild))
    if game.has("full-monty"):
        hand.cue("The highest and the lowest rank among the hands that stay will be wild.")
    announce_aim(hand)
    stakes = [text for variation, text in AT_STAKE.items() if game.has(variation)]
    if stakes and not hand.carry.hands:
        hand.cue(" ".join(stakes))
    if game.has("tennessee"):
        hand.cue(f"The winner scores, and the pot stays. {points_text(hand, TENNESSEE_WINS)}")


def nobody_in(hand: Hand) -> Steps[bool]:
    """Do what the variation says when nobody stays. Returns whether the players declare again in this deal."""
    has, held = hand.game.has, hand.cards.holds[hand.dealer]
    hands = len(hand.players) + has("middle") + has("auction")
    if has("hold"):
        hand.cue("Everyone keeps the same cards.")
    elif has("pass"):
        hand.cue(f"Everyone passes {cards_text(min(hand.game.values['pass-cards'], held))} to the right.")
    elif has("blood") and held == 5:
        hand.result("Nobody is in on five cards, so the deal starts again with two.")
        ante(hand, again=True)
        return False
    elif (has("progressive") or has("blood")) and hand.cards.stock >= hands:
        deal(hand, 1)
        hand.cards.stock -= hands - len(hand.players)
        if hands > len(hand.players):
            hand.cue("Add one card to each hand in the middle.")
        if held == 4 and hand.rules.straights is not False and not has("baseball"):
            hand.cue("Straights and flushes count from now on.")
    elif has("weenie"):
        hand.cue("The weenie rule: everyone shows, and the best hand pays.")
        everyone = Comparison(hand, hand.players, hand.contest(held), no_muck="The best hand must pay.")
        weenies = (yield from everyone).winners
        hand.result(f"{listed(weenies)} had the best hand and stayed out.")
        match(hand, weenies, hand.pot)
        return False
    else:
        nobody_stays(hand)
        return False
    return True


def compare(hand: Hand, deck: int) -> Steps[Finding]:
    has, holds = hand.game.has, hand.cards.holds

    def with_fours(player: Player, cards: Cards) -> tuple[int, int]:
        return (holds[player] + sum(rank_of(card) == 4 for card in cards if player in hand.live),) * 2

    if has("baseball"):
        hand.cue("Deal a stayer one more card for each four, new fours too.")
    if has("middle"):
        hand.cue("Turn over the hand in the middle: it must be beaten too.")
    elif deck:
        against_the_deck(hand, hand.live[0], deck)
    double = "A loser with a pair or better pays double." if has("blood") else ""
    monty = "Every hand decides what is wild." if has("full-monty") else ""
    no_muck = double or monty
    contest = hand.contest(holds[hand.live[0]])
    sizes = with_fours if has("baseball") else None
    return (yield from Comparison(hand, hand.live, contest, deck=deck, sizes=sizes, no_muck=no_muck, no_word=double))


def cohones(hand: Hand) -> Script:
    fee = hand.game.values["fee"]
    hand.cue(f"From the dealer's left, each player may draw up to a whole hand, at {hand.money(fee)} a card.")

    def pay_for(command: Command) -> None:
        for player, count in draws(hand, command).items():
            hand.pay(player, fee * count, "drawing fee")
        hand.reply(f"With the fees, the pot is {hand.money(hand.pot)}.")

    yield from each_may(hand, f"Who draws, at {hand.money(fee)} a card?", draw_option(hand), pay_for)


def mystery_auctions(hand: Hand) -> Script:
    hand.cue("Those who are in bid to swap with the mystery hand, from the dealer's left.")
    while buyer := (yield from Auction(hand, hand.live, "the mystery hand")):
        hand.cue(f"{buyer} takes the mystery hand, and the old one becomes the mystery hand.")
        hand.result(f"Losing now costs {hand.money(stake(hand, hand.pot))}.")


def bloody_sevens(hand: Hand) -> Script:
    deal(hand, 1, "face up", up=1)
    yield from UpCards(hand)
    if sevens := [player for player in hand.live if rank_of(hand.cards.up[player][0]) == 7]:
        hand.result(f"{listed(sevens)} must fold on an up seven, and pay nothing.")
        hand.live[:] = [player for player in hand.live if player not in sevens]


class UpCards(Step[None]):
    verbs = ("up",)
    result = None

    def unturned(self) -> tuple[Player, ...]:
        return tuple(player for player in self.hand.live if player not in self.hand.cards.up)

    def finished(self) -> bool:
        return not self.unturned()

    def ask(self) -> Ask:
        players = self.unturned()
        option = Option("up", [a_name(players), NewCards(1, 1)], example=f"up {typed(players[0])} CARD")
        return Ask(f"The up card of {listed(players)}", [option])

    def take(self, command: Command) -> None:
        for clause in command.clauses:
            self.hand.check_in(clause.players)
            if clause.player not in self.unturned() or len(clause.cards) > 1:
                raise Illegal(f"{clause.player} gets one card face up, and no more.")
            self.hand.cards.turn_up(clause.player, clause.cards)


def doubled(hand: Hand) -> list[Player]:
    """Blood and Guts: those who hold a pair or better, wild cards counted."""
    holes = {player: hole for player, hole in hand.cards.shown.items() if player != DECK_HAND}
    contest = hand.contest(hand.cards.holds[hand.live[0]])
    scale = contest.sides[0].scale if hand.game.way == "high" else High(straights=False)
    return [p for p, hole in holes.items() if score(scale, hole, wild=contest.wild_for(hole, holes)) >= High.pair_of(2)]


def tennessee(hand: Hand, found: Finding) -> None:
    """End a hand of Tennessee: losers match, the winner scores, and the third win takes the pot."""
    match(hand, found.losers, hand.pot)
    if not found.winners:
        return
    if champions := score_point(hand, found.winners, TENNESSEE_WINS):
        take_pot(hand, champions, "That is three wins.")
    elif marks := tuple(card for player in found.winners for card in hand.cards.shown.get(player, ())[:1]):
        hand.carry.out_of_deck += marks
        hand.cue(f"{pretty(marks)} stays face up to mark the win, out of the deck.")


def contest(game: Game, rules: Rules, cards: int) -> Contest:
    """How the hands are ranked. `cards` is what each was dealt, before any that a four earned."""
    high: Scale = high_scale(rules, cards, straights=game.straights and cards >= 5)
    low: Scale = Low()
    if game.has("tennessee"):
        high, low = SuitedCard(), SuitedCard(low=True)
    elif game.has("baseball"):
        high, low = High(bool(rules.straights), size=3), Low(size=3)
    monty = highest_and_lowest if game.has("full-monty") else None
    return Contest(sides_for(game.way, rules, high, low), wild=rules.wild | game.wild, more_wild=monty)


def highest_and_lowest(hole: Cards, holes: Holes) -> frozenset[Rank]:
    ranks = [rank_of(card) for cards in holes.values() for card in cards]
    return frozenset((min(ranks), max(ranks)) if ranks else ())


def shape(game: Game, settings: Mapping[str, Any]) -> Game:
    """Apply the `cards` setting, and count the cards for any hands that belong to no player."""
    if not any(DEAL in variation.answers for variation in VARIATIONS if game.has(variation.name)):
        game = replace(game, cards=settings.get("cards", game.cards))
    spare = sum(game.cards for extra_hand in ("middle", "auction") if game.has(extra_hand))
    if game.has("beat-the-deck"):
        spare += settings.get("deck-cards", 2)
    return replace(game, spare=spare)


DIFFER = [
    "Some end the game only when one player stays alone. Here it also ends when all who stayed tie, since the pot"
    " is then empty."
]


def page(game: Game, rules: Rules) -> Play:
    has = game.has
    growing = has("progressive") or has("blood")
    steps = [
        pages.deal_text(game.cards),
        when(has("middle"), "Deal a hand to the middle too, face down."),
        when(has("auction"), "Deal a mystery hand too, face down."),
        when(
            has("cohones"),
            f"Once in each deal, from the dealer's left, each player may exchange up to a whole hand, paying "
            f"{rules.money(game.values['fee'])} a card into the pot.",
        ),
        pages.FISTS,
        nobody_in_text(game, rules),
        when(
            has("sevens"),
            "Deal one card face up to each player who is in, even one alone. Whoever gets a seven must fold, and pays "
            "nothing. If that leaves nobody, the pot carries over.",
        ),
        when(
            has("auction"),
            "If two or more are in, they bid for the mystery hand, from the dealer's left. The buyer pays the pot and "
            "swaps hands, and the old hand is auctioned in its turn, until one gets no bid.",
        ),
        when(has("baseball"), "At a showdown, deal a stayer one more card for each four held, new fours too."),
        tennessee_text() if has("tennessee") else pages.MATCH,
        when(has("blood"), "A loser who holds a pair or better, wild cards counted, pays double."),
        alone_text(game, rules),
        pages.AGAIN,
    ]
    winning = [
        when(has("sevens"), "A seven dealt face down is wild."),
        when(
            growing and not has("baseball") and game.way == "high" and rules.straights is not False,
            "From five cards on, the best five play, and straights and flushes count.",
        ),
        when(has("baseball") and not has("tennessee"), "However many cards the fours add, three play."),
        when(
            has("full-monty"),
            "Of all the cards held by those who are in, the highest rank and the lowest are wild for everyone. Aces "
            "are high for this.",
        ),
    ]
    typing = [
        when(has("cohones"), "`draw Ann 2 Bob 1`, or `none`."),
        pages.IN_LINES,
        when(has("sevens"), "`up Ann Ks Bob 7d` for the up cards."),
        when(has("auction"), "`bid 2` or `pass` in turn; or just `sold Ann 5`, or `none`."),
        show_text(game),
        when(has("middle") or has("beat-the-deck"), "`deck CARDS` for the hand that is nobody's."),
        pages.STOP_LINES,
    ]
    return Play(steps, typing, winning, DIFFER, wild=not has("sevens"))


def nobody_in_text(game: Game, rules: Rules) -> str:
    one_more = "If nobody is in, deal one more card to every hand, and declare again."
    if game.has("weenie"):
        return "If nobody is in, everyone shows, and the best hand adds a match to the pot; each of them, if tied."
    if game.has("hold"):
        return "If nobody is in, keep the same cards and declare again, until somebody is."
    if game.has("pass"):
        passed = cards_text(min(game.values["pass-cards"], game.cards))
        return f"If nobody is in, everyone passes {passed} to the right and declares again, until somebody is."
    if game.has("blood"):
        return f"{one_more} If nobody is in on five cards, everyone antes again and the deal starts over with two."
    if game.has("progressive"):
        return f"{one_more} When the deck is too short for that, the deal starts over with two."
    return pages.carries_over(rules)


def tennessee_text() -> str:
    return (
        "Those who are in show. The winner scores a point, and the losers each add a match to the pot, which "
        "stays. A winning card that was shown lies face up as a counter, out of the deck. The first to "
        f"{TENNESSEE_WINS} points takes the pot, with that hand's matches."
    )


def alone_text(game: Game, rules: Rules) -> str:
    if game.has("middle"):
        return (
            "Whoever is in, even alone, must beat the hand in the middle too. If it wins or ties, the pot stays, and "
            "all who were in add a match." + when(game.has("baseball"), " Its fours earn it no cards.")
        )
    if game.has("beat-the-deck"):
        return (
            f"One who is in alone shows, and must beat {cards_text(game.values['deck-cards'])} turned off the deck. "
            "On a loss or a tie the pot stays, and that player adds a match."
        )
    return "One who is in alone scores without showing." if game.has("tennessee") else pages.ALONE


def show_text(game: Game) -> str:
    if game.has("blood"):
        return "`show Ann CARDS` for every hand, since the cards decide who pays double."
    if game.has("full-monty"):
        return "`show Ann CARDS` for every hand, since each helps to decide what is wild; or `win Ann`."
    return pages.SHOW_LINES


def only_with(variation: str) -> Idle:
    return Idle(lambda game, rules: not game.has(variation), f"it is for `{variation}`.")


GUTS = Game(
    name="guts",
    title="Guts",
    summary="Three cards; in or out. The best hand takes the pot, and the others who stayed match it.",
    family="matching",
    seats=Seats((4, 10)),
    play=play,
    page=page,
    one_hand=False,
    cards=3,
    contest=contest,
    straights=False,
    settings={
        "cards": HouseRule(number_from(1, 5), "3", "How many cards each player is dealt.", answers=DEAL),
        "deck-cards": HouseRule(
            number_from(1, 5), "2", "With `beat-the-deck`, the cards off the deck.", idle=(only_with("beat-the-deck"),)
        ),
        "pass-cards": HouseRule(
            number_from(1, 5), "1", "With `pass`, the cards that go to the right.", idle=(only_with("pass"),)
        ),
        "fee": sum_of_money(
            "the ante", "With `cohones`, the price of a card.", only_with("cohones"), usual=lambda rules: rules.ante
        ),
    },
    variations=VARIATIONS,
    shape=shape,
)
