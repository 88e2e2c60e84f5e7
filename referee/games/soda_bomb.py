"""Soda Bomb: a pile of discards is turned two by two, and takes the same ranks out of every hand."""

from msgspec.structs import replace

from referee.cards.card import Cards, rank_of
from referee.cards.scales import Points
from referee.errors import Illegal
from referee.games.common import pages
from referee.games.common.aims import BY_DECLARATION, HILO, announce_aim
from referee.hand.contest import Contest, sides_for
from referee.hand.game import Game, HandSize, Play, Script, Seats
from referee.hand.hand import Hand, HandOver
from referee.hand.rules import Rules
from referee.hand.steps.betting import Betting
from referee.hand.steps.dealing import board_typed, deal, discard
from referee.hand.steps.paying import pay_last_one, share_pots
from referee.hand.steps.showdown import Declaring, Showdown, Sizes, last_bet
from referee.language.command import Command
from referee.language.options import Option, some_names
from referee.language.reader import some_players
from referee.language.verbs import STEPS, Saying, Verb
from referee.money.amounts import Player
from referee.text import cards_text, listed

# For three, four and five players: the cards dealt to each, and those that each gives to the pile.
DEALS = {3: (17, 4), 4: (13, 3), 5: (10, 2)}


EMPTY = Verb(
    "empty",
    STEPS,
    some_players,
    "empty Ann",
    "Soda Bomb: this player has turned all her cards.",
    sayings=(Saying("empty, out, ", "empty {names}", "card", as_answer=True),),
)


def play(hand: Hand) -> Script:
    seen = hand.cards
    dealt, given = DEALS[len(hand.players)]
    spare = len(hand.game.deck) - dealt * len(hand.players)
    seen.board_size = given * len(hand.players) + spare
    deal(hand, dealt)
    extra = f", with the {cards_text(spare)} left over" if spare else ""
    discard(hand, given, f"Everyone gives {cards_text(given)} to a pile, face down{extra}. Shuffle the pile.")
    announce_aim(hand)
    hand.cue("A player who lays down every card takes the pot at once (`empty NAME`).")
    going_out = Option("empty", [some_names(hand.players)])
    yield from Betting(hand)
    while count := min(2, seen.board_size - seen.turned):
        seen.turned += count
        hand.cue(
            f"Turn {cards_text(count)} of the pile. Everyone lays down any cards of the same rank.", board_typed(hand)
        )
        while empty := (yield from Betting(hand).unless(going_out)):
            goes_out(hand, empty)
            hand.round -= 1  # Those who can win a pot that is left play the round again.
    was_bet = not hand.skipping
    while empty := (yield from Declaring(hand).unless(going_out)):
        goes_out(hand, empty)
    if was_bet:
        yield from last_bet(hand)
    while empty := (yield from Showdown(hand, any_size(hand)).unless(going_out)):
        goes_out(hand, empty)


def goes_out(hand: Hand, empty: Command) -> None:
    hand.check_in(empty.players, hand.contenders)
    share_pots(hand, empty.players, f"{listed(empty.players)} turned every card.")
    hand.live[:] = hand.earlier[0].eligible if hand.earlier else []
    if len(hand.live) == 1:
        pay_last_one(hand)
    if len(hand.live) < 2:
        raise HandOver


def any_size(hand: Hand) -> Sizes:
    def sizes(player: Player, cards: Cards) -> tuple[int, int]:
        if cards and not unturned(cards, hand.cards.typed[0]):
            raise Illegal(f"All those ranks have been turned, so {player} has no cards. Type `empty {player}`.")
        return 1, hand.cards.holds[player]

    return sizes


def unturned(hole: Cards, pile: Cards) -> Cards:
    turned = set(map(rank_of, pile))
    return tuple(card for card in hole if rank_of(card) not in turned)


def contest(game: Game, rules: Rules, cards: int) -> Contest:
    sides = sides_for("hilo", rules, Points(low=False), Points(low=True))
    return Contest(sides, wild=rules.wild, left_by_board=unturned)


def seated(game: Game, players: int) -> Game:
    dealt, given = DEALS[players]
    rounds = (*game.rounds, "eighth") if players == 3 else game.rounds
    return replace(game, rounds=rounds, shows=HandSize(tuple(range(1, dealt - given + 1))))


DIFFER = [
    "An empty hand is said to take the whole pot. Here it takes every pot that its player can win, so not a side "
    "pot above an all-in."
]


def page(game: Game, rules: Rules) -> Play:
    deals = " ".join(
        f"{players} players get {dealt} each, and give {given}." for players, (dealt, given) in DEALS.items()
    )
    steps = [
        f"Deal out the deck face down, and each player gives some cards to a pile. {deals} Any cards left over "
        "join the pile. Shuffle it.",
        pages.BET_FROM_THE_LEFT,
        "Turn two cards of the pile. Everyone lays down, face up, any cards of those ranks. Bet.",
        "Go on two at a time until the pile is all turned: seven rounds of betting in all. With three players "
        "the last card is turned alone, which makes eight.",
    ]
    winning = [
        "A player who has laid down every card takes, at once, each pot that they can win; several share it. The "
        "bets of an unfinished round go back first."
    ]
    typing = [
        pages.BET_LINES,
        "`board K 4` for the turned cards, if you wish.",
        "`empty Ann` when Ann has no cards left.",
    ]
    return Play(
        [*steps, *pages.showdown_steps(game, rules)],
        [*typing, *pages.showdown_lines(game, rules), pages.LATE_LINES],
        winning,
        differ=DIFFER,
    )


SODA_BOMB = Game(
    name="soda-bomb",
    title="Soda Bomb",
    summary="The whole deck is dealt; turned ranks leave your hand. The highest and lowest totals split.",
    aliases=("soda",),
    seats=Seats((3, 5), least=3, most=5),
    play=play,
    page=page,
    rounds=("first", "second", "third", "fourth", "fifth", "sixth", "seventh"),
    cards=10,
    contest=contest,
    shows=HandSize(tuple(range(1, 14))),
    way="hilo",
    declared=True,
    variations=(HILO, BY_DECLARATION),
    chosen=("hilo", "declare"),
    seated=seated,
)
