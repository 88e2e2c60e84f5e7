"""2-1-3: five cards each, and a board whose rows and columns play whole."""

from referee.cards.choice import Choice, Line
from referee.errors import Illegal
from referee.games.common import pages
from referee.games.common.aims import SPLITS, announce_aim
from referee.games.common.layouts import lay_out
from referee.hand.driver import Driver
from referee.hand.game import Board, Game, Play, Script, Seats, Street
from referee.hand.hand import Hand
from referee.hand.rules import Rules, sum_of_money
from referee.hand.steps.betting import Betting
from referee.hand.steps.dealing import deal, exchange, turn
from referee.hand.steps.openers import last_to_bet
from referee.hand.steps.showdown import showdown
from referee.hand.steps.step import each_may
from referee.language.command import Command
from referee.language.options import Option, some_names
from referee.language.talk.english import FILLER
from referee.language.talk.talk import Talk
from referee.language.verbs import STEPS, Saying, Verb
from referee.money.amounts import plain
from referee.text import listed, when

A, B, C, D, E, F = range(6)
GRID = ((A, B), (C,), (D, E, F))
LINES = (
    Line("top row", (A, B)),
    Line("middle row", (C,)),
    Line("bottom row", (D, E, F)),
    Line("left column", (A, C, D)),
    Line("middle column", (B, E)),
    Line("right column", (F,)),
)
ROWS = (Street("top row", 2), Street("middle row", 1), Street("bottom row", 3))


def _replacing(talk: Talk, driver: Driver) -> str:
    """The plain line for a sentence about replacing a card, or nothing. Only the card that goes is recorded."""
    is_bare = not talk.has_a_verb
    if "have" in talk.stems or (
        is_bare and not all(token.player or token.stem in FILLER | {","} for token in talk.tokens)
    ):
        return ""
    talk.take("one", "1")
    names, fee = (
        talk.names("subject", "for"),
        talk.pick(lambda token: token.amount and not token.text.lower().endswith("c")),
    )
    line, cards = f"replace {' '.join(names)} {plain(fee.amount or 0) if fee else ''}", talk.cards().split()
    if len(cards) > ("receive" in talk.stems) + 1:  # That is a hand being shown.
        return ""
    return when(names, f"{line}; discard {names[0]} {cards[0]}" if cards and names else line)


REPLACE = Verb[Driver](
    "replace replaces",
    STEPS,
    lambda read: Command(players=read.players(), amount=read.maybe_amount()),
    "replace Ann Bob | Ann replaces",
    "2-1-3: who pays to replace a card.",
    name_first="argument",
    sayings=(
        Saying(
            "replacement, replace, swap, exchange, change, draw, switch, new card, buy, take, want, get, pay, ",
            _replacing,
            "card one receive pay new replacement each all only",
            as_answer=True,
        ),
    ),
)


def play(hand: Hand) -> Script:
    deal(hand, 5)
    lay_out(hand)
    announce_aim(hand)
    yield from Betting(hand)
    for row in ROWS:
        if row is ROWS[-1]:
            yield from replacements(hand)
        turn(hand, row, burn=False)
        yield from Betting(hand, last_to_bet)
    yield from showdown(hand)


def replacements(hand: Hand) -> Script:
    fee = hand.game.values["fee"]
    hand.cue(f"From the dealer's left, each player may replace one card for {hand.money(fee)}.")

    def replace_cards(command: Command) -> None:
        if command.amount not in (None, fee):
            raise Illegal(f"A replacement costs {hand.money(fee)}, not {hand.money(command.amount or 0)}.")
        for player in command.players:
            hand.pay(player, fee, "replacement")
        price = hand.money(fee) + when(len(command.players) > 1, " each")
        hand.reply(f"{listed(command.players)}: {price} to replace a card. The pot is {hand.money(hand.pot)}.")
        exchange(hand, len(command.players))

    option = Option("replace", [some_names(hand.live)], example="replace NAMES")
    yield from each_may(hand, f"Who replaces a card, for {hand.money(fee)}?", option, replace_cards)


DIFFER = [
    "The sample hand in the game's published rules miscounts its last round. The raise to 1,100 is by 770, and is"
    " under the limit of 1,335. With the three fees the pot is 4,745, so high takes 2,373 and low 2,372."
]


def page(game: Game, rules: Rules) -> Play:
    steps = [
        pages.deal_text(game.cards),
        "Lay six cards face down as drawn: rows of two, one and three. No card is burned.",
        pages.BET_FROM_THE_LEFT,
        "Turn the top row, and bet. From here on, whoever last bet or raised starts each round, however long ago "
        "that was; if that player cannot act, the next to the left does. Until someone has bet, start at the "
        "dealer's left.",
        "Turn the middle row, and bet.",
        f"From the dealer's left, each player may replace one card, for {rules.money(game.values['fee'])} into the "
        "pot.",
        "Turn the bottom row, and bet.",
    ]
    typing = [pages.BET_LINES, "`board CARDS`, row by row or all at the end.", "`replace Ann Bob`, or `none`."]
    line = "A line of three takes two of your cards, a line of two takes three, and a line of one takes four."
    return Play(
        [*steps, *pages.showdown_steps(game, rules)],
        [*typing, *pages.showdown_lines(game, rules), pages.LATE_LINES],
        [line],
        differ=DIFFER,
    )


TWO_ONE_THREE = Game(
    name="213",
    title="2-1-3",
    summary="Five cards each; fill one whole row or column of the board to five. High and low split.",
    family="board",
    seats=Seats((2, 9)),
    play=play,
    page=page,
    rounds=("deal", "top", "middle", "bottom"),
    stakes="dealer",
    cards=5,
    layout=Board(ROWS, GRID),
    choice=Choice(lines=LINES, whole_line=True),
    way="hilo",
    eight_or_better=True,
    settings={
        "fee": sum_of_money(
            "five small blinds", "The price of a replacement.", usual=lambda rules: 5 * rules.blinds[0]
        ),
        "dealer-ante": sum_of_money(
            "the big blind", "What the dealer alone antes.", usual=lambda rules: rules.blinds[1]
        ),
    },
    variations=SPLITS,
    chosen=("hilo",),
)
