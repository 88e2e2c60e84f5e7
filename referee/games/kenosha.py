"""Kenosha Cheese Porn: a card and a round, again and again, until someone calls for the end."""

from referee.cards.best import score
from referee.cards.card import JACK, Cards
from referee.cards.scales import High
from referee.games.common import pages
from referee.games.common.aims import announce_aim
from referee.games.common.layouts import who_opens
from referee.hand.game import Game, HandSize, Play, Script, Seats, Variation
from referee.hand.hand import Hand
from referee.hand.rules import Rules, sum_of_money
from referee.hand.steps.betting import Betting
from referee.hand.steps.dealing import deal
from referee.hand.steps.openers import best_showing, dealers_left
from referee.hand.steps.showdown import Showdown
from referee.hand.steps.step import Anyone, Steps
from referee.language.command import Command
from referee.language.options import Option, a_name
from referee.language.reader import a_player
from referee.language.verbs import STEPS, Saying, Verb
from referee.money.amounts import Player
from referee.text import when

SIZES = tuple(range(2, 27))
CHEESE = Verb(
    "cheese",
    STEPS,
    a_player,
    "cheese Ann",
    "Kenosha: call for the last round.",
    name_first="argument",
    sayings=(Saying("cheese, porn", "cheese {who}", "call"), Saying("call, ", "cheese {who}", as_answer=True)),
)


def play(hand: Hand) -> Script:
    is_open = hand.game.has("open")
    deal(hand, 2)
    if is_open:
        deal(hand, 1, "face up", up=1)
        hand.cue(who_opens(hand.game, hand.rules))
    announce_aim(hand)
    hand.cue("After each round everyone gets one more card, until a player with jacks or better calls for the end.")
    if hand.skipping and not hand.joins_at:
        yield from joined_at_the_end(hand)
        return

    while True:
        opener = best_showing(hand.cards.holds[hand.live[0]] - 2) if is_open else dealers_left
        yield from Betting(hand, opener)
        caller = yield from ask_who_calls(hand)
        if hand.skipping and not hand.joins_at:
            yield from joined_at_the_end(hand)
            return
        if caller or hand.cards.stock < len(hand.live):
            break
        deal(hand, 1, "face up" if is_open else "face down", up=is_open * (hand.cards.holds[hand.live[0]] - 1))
    if caller:
        others = [player for player in hand.live if player != caller]
        if is_open and hand.cards.stock >= len(others):
            deal(hand, 1, to=others)
        yield from Betting(hand, opener)

    def false_call(player: Player, cards: Cards) -> str:
        high = hand.contest(len(cards)).sides[0].scale
        too_weak = player == caller and score(high, cards, wild=hand.rules.wild) < High.pair_of(JACK)
        return when(too_weak, f"{player} called on less than a pair of jacks, and so has a dead hand.")

    yield from Showdown(hand, why_dead=false_call)


def ask_who_calls(hand: Hand) -> Steps[Player | None]:
    """Ask who calls for the end. A bet, the next up cards or a shown hand also mean that nobody does."""
    if hand.cards.stock < len(hand.live):
        hand.cue("The deck cannot serve everyone again: unless someone calls now, show the hands.")
    showing, fee = hand.cards.holds[hand.live[0]] - 2, hand.money(hand.game.values["fee"])

    def next_round(command: Command) -> bool:
        turned = [len(hand.cards.up.get(each.player, ()) + each.cards) for each in command.clauses if each.players]
        return command.verb in Betting.verbs + Showdown.verbs or (command.verb == "up" and max(turned) > showing)

    option = Option("cheese", [a_name(hand.live)], example="cheese NAME")
    call = yield from Anyone(hand, f"Who calls, for {fee}, on jacks or better?", option, moves_on=next_round)
    if not call:
        return None
    hand.pay(call.player, hand.game.values["fee"], "call for the end")
    hand.reply(f"{call.player} calls and pays {fee}. One last round; less than jacks is a dead hand.")
    return call.player


def joined_at_the_end(hand: Hand) -> Script:
    """Finish a hand that was joined late. The number of cards dealt is unknown, so the first shown hand sets it."""

    def sizes(player: Player, cards: Cards) -> tuple[int, int]:
        longest = len(hand.game.deck) // (2 if hand.cards_first else len(hand.live))
        return next(((len(hole),) * 2 for hole in hand.cards.shown.values()), (hand.game.cards, longest))

    if hand.joins_at == 0:
        hand.round, hand.joins_at = 2, 3  # The last round is a late one, whichever it is.
        yield from Betting(hand)
    yield from Showdown(hand, sizes)


DIFFER = [
    "The caller must hold jacks or better, but nobody can check that during play. Here it is checked at the "
    "showdown, where a false call is a dead hand."
]


def page(game: Game, rules: Rules) -> Play:
    is_open = game.has("open")
    last = when(is_open, "everyone but the caller gets one more card, face down, if the deck allows. Then ")
    steps = [
        "Deal 2 cards face down and 1 face up to each player." if is_open else pages.deal_text(game.cards),
        f"Bet. {who_opens(game, rules)}" if is_open else pages.BET_FROM_THE_LEFT,
        f'Now anyone with a pair of jacks or better may call "cheese porn", paying {rules.money(game.values["fee"])} '
        "into the pot.",
        f"If nobody calls, deal everyone still in one more card, face {'up' if is_open else 'down'}, bet, and ask "
        "again. When the deck cannot serve them all, go straight to the showdown.",
        f"After a call, {last}there is one last round of betting.",
    ]
    typing = [
        when(is_open, "`up Ann Ks Bob 2d`, and the referee says who opens."),
        pages.BET_LINES,
        "`cheese Ann` for the call. If nobody calls, `none`, or just the next bet.",
    ]
    winning = ["Your best five cards play. A caller who shows less than a pair of jacks has a dead hand."]
    return Play(
        [*steps, *pages.showdown_steps(game, rules)],
        [*typing, *pages.showdown_lines(game, rules), pages.LATE_LINES],
        winning,
        differ=DIFFER,
    )


KENOSHA = Game(
    name="kenosha",
    title="Kenosha Cheese Porn",
    summary="Two cards, then one more after every round, until someone with jacks or better calls.",
    aliases=("kenosha-cheese-porn", "cheese-porn", "cheese"),
    seats=Seats((3, 8)),
    play=play,
    page=page,
    rounds=("first", "later", "last"),
    open_ended=True,
    cards=2,
    shows=HandSize(SIZES),
    settings={"fee": sum_of_money("the ante", "The price of the call.", usual=lambda rules: rules.ante)},
    variations=(
        Variation(
            "open",
            "All cards after the second are face up, and the caller gets no last card.",
            change={"cards": 3, "up_cards": 24, "shows": HandSize(SIZES[1:], uneven=1)},
        ),
    ),
)
