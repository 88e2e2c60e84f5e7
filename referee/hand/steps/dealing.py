"""What the dealer does with the cards, and may type of them. These steps are announced, and never wait."""

from collections.abc import Callable, Sequence

from referee.cards.card import ACE, JOKER_RANK, Wild, rank_letter, rank_of, wild_names
from referee.errors import Illegal
from referee.hand.game import Street
from referee.hand.hand import Hand
from referee.hand.rules import Rules
from referee.language.command import Clause, Command
from referee.language.options import NewCards, Number, OneOf, Option, a_name
from referee.language.reader import Reader, each_named_once
from referee.language.verbs import STEPS, Saying, Verb
from referee.money.amounts import Player
from referee.text import cards_text, listed


def up_cards_typed(hand: Hand, count: int) -> Callable[[], bool]:
    """For a cue: whether so many up cards have been typed for everyone who is in."""
    return lambda: all(len(hand.cards.up.get(player, ())) >= count for player in hand.live)


def board_typed(hand: Hand) -> Callable[[], bool]:
    """For a cue: whether every board has been typed as far as it is turned now."""
    turned = hand.cards.turned
    return lambda: all(len(board) >= turned for board in hand.cards.boards)


def deal(hand: Hand, count: int, how: str = "face down", to: Sequence[Player] | None = None, up: int = 0) -> None:
    """Tell the dealer to deal `count` cards to each player who is in, and take them off the deck.

    If the deck runs short even with the discards, the missing cards are turned for all to share. For cards that are
    dealt face up, `up` is how many each player then has showing.
    """
    players, cards = hand.live if to is None else to, hand.cards
    more = "more " if cards.holds else ""
    # With cards first nobody knows how many stayed, so the deck is taken to last.
    dealt = count if hand.cards_first or draw(hand, count * len(players)) else 0
    while dealt < count and draw(hand, len(players)):
        dealt += 1
    for player in players:
        cards.holds[player] = cards.holds.get(player, 0) + dealt
    if dealt:
        whom = "each player" if len(players) == len(hand.players) else listed(players)
        hand.cue(
            f"Deal {dealt} {more}card{'s' * (dealt > 1)} {how} to {whom}.", up_cards_typed(hand, up) if up else None
        )
    if shared := min(count - dealt, cards.stock):
        cards.stock -= shared
        cards.board_size += shared
        cards.turned += shared
        short = f"The deck is too short to go round. Turn {cards_text(shared)} for all to share (`board`)."
        hand.cue(short, board_typed(hand))


def count_up_streets(hand: Hand, count: int) -> None:
    """Record who is dealt these up cards. If the betting is being skipped, that is all who were last known to be in."""
    streets = hand.cards.up_streets
    for _ in range(count):
        streets.add((streets.last_known_in or hand.players) if hand.skipping else hand.live)


def draw(hand: Hand, count: int) -> bool:
    """Take cards off the deck, telling the dealer if the discards must be shuffled in. False if there are too few."""
    short = count > hand.cards.stock
    drawn = hand.cards.draw(count, hand.live)
    if drawn and short:
        hand.cue("The deck has run out: shuffle the discards and folded hands, and deal on from them.")
    return drawn


def exchange(hand: Hand, count: int) -> None:
    """Count so many cards as thrown away and replaced from the deck."""
    hand.cards.pile += count
    draw(hand, count)


def discard(hand: Hand, count: int, cue: str) -> None:
    for player in hand.live:
        hand.cards.holds[player] -= count
        hand.cards.pile += count
    hand.cue(cue)


def turn(hand: Hand, street: Street, *, burn: bool = True) -> None:
    hand.cards.turned += street.cards
    each = " on each board" if hand.game.boards > 1 else ""
    verb = "Burn a card and turn" if burn else "Turn"
    hand.cue(f"{verb} the {street.name}: {cards_text(street.cards)}{each}.", board_typed(hand))


def wild_text(wild: Wild) -> str:
    names = listed(wild_names(wild))
    return f"{names[0].upper()}{names[1:]} {'is' if len(wild) == 1 and min(wild) > JOKER_RANK else 'are'} wild."


def house_wild(rules: Rules) -> list[str]:
    """Sentences that say what the house rules make wild."""
    ranks, jokers = rules.wild - {JOKER_RANK}, "a joker, which is" if rules.jokers == 1 else "two jokers, which are"
    bug = "wild for low. For high a joker is an ace, unless it completes a straight or a flush" if rules.bug else "wild"
    return [*([wild_text(ranks)] if ranks else []), *[f"The deck has {jokers} {bug}."] * bool(rules.jokers)]


def up_card(hand: Hand) -> Option:
    seen = hand.cards
    have_room = [p for p in hand.live if p not in seen.shown and len(seen.up.get(p, ())) < hand.game.up_cards]
    return Option("up", [a_name(have_room), NewCards(1, 1)])


def board_verb(board: int) -> str:
    return f"board{board + 1}" if board else "board"


def board_cards(hand: Hand, board: int) -> Option:
    return Option(board_verb(board), [NewCards(1, hand.cards.room(board))])


def rank_options(hand: Hand, verb: str) -> list[Option]:
    """The options for naming a rank with `wild` or `dead`."""
    ranks = OneOf(tuple(map(rank_letter, range(rank_of(hand.game.deck[0]), ACE + 1))))
    return [Option(verb, [ranks], example=f"{verb} 7"), Option(verb, ["none"], example=f"{verb} none")]


def draw_option(hand: Hand) -> Option:
    held = min(hand.cards.holds[player] for player in hand.live)
    return Option("draw", [a_name(hand.live), Number(0, held)], example="draw NAME 2 NAME 1")


def _read_draw(read: Reader) -> Command:
    draws: list[Clause] = []
    while read or not draws:
        draws.append(Clause(players=(read.name(),), amount=read.number()))
    return Command(clauses=each_named_once(draws))


DRAW = Verb(
    "draw draws",
    STEPS,
    _read_draw,
    "draw Ann 2 Bob 1",
    "How many cards each draws.",
    name_first="argument",
    sayings=(
        Saying("draw, swap, discard", "draw {each} {amount:before after number}", "card new"),
        Saying(
            "take, want, need, get, change, buy, ",
            "draw {each} {amount:before after number}",
            "card new",
            as_answer=True,
        ),
        Saying("draw card, take card", "draw {each} 1", "new", as_answer=True, unless="some few"),
    ),
)


def draws(hand: Hand, command: Command) -> dict[Player, int]:
    """Carry out a `draw` line, and return how many cards each player exchanged."""
    drawn = {clause.player: clause.amount for clause in command.clauses}
    hand.check_in(drawn)
    for player, count in drawn.items():
        if count > hand.cards.holds[player]:
            raise Illegal(f"{player} holds {cards_text(hand.cards.holds[player])}, and cannot draw {count}.")
        exchange(hand, count)
        hand.record(player, f"draw {count}")
    return drawn
