"""The cards of one hand: those that have been typed, and how many are left in the deck."""

from collections.abc import Collection, Iterable, Sequence

from referee.cards.card import (
    JOKER_RANK,
    JOKERS,
    NO_SUIT,
    Card,
    Cards,
    Rank,
    Wild,
    is_wild,
    pretty,
    rank_of,
    rank_plural,
    spell,
    suit_of,
)
from referee.cards.choice import Grid
from referee.errors import Illegal
from referee.hand.events import Shown
from referee.hand.following import UpStreets
from referee.money.amounts import Player
from referee.text import label, when

LARGEST_BOARD = 12
TYPE_THE_SUITS = "Type each card with its suit, like `As` or `10h`."
_CHECK = "Check the cards. If an earlier one was typed wrong: `fix card WRONG RIGHT`."


class Seen:
    """Tracks a hand's cards: where each typed card is, so that none is in two places, and how many are left to deal."""

    def __init__(
        self, deck: Cards, board: int = 0, boards: int = 1, *, private: bool = False, any_board: bool = False
    ) -> None:
        self.any_board = any_board  # The board is as large as what is typed.
        self.wild: Wild | None = None  # As the dealer last named them.
        self.announced_wild: Wild = frozenset()  # As the up cards last decided them.
        self.dead: frozenset[Rank] | None = None
        self.deck = deck
        self.private = private
        self.stock = len(deck) - board * boards  # Burns are not counted: they go back when cards run short.
        self._undealt = self.stock, board
        self.holds: dict[Player, int] = {}  # How many cards each player has.
        self.pile = 0  # Discards, typed or not.
        self.reshuffled = False

        self.board_size = board
        self.turned = 0  # Board cards that the dealer has been told to turn.
        self.typed: list[Cards] = [()] * boards
        self.common = 0  # When the board is run more than once, the cards that the runs share.
        self.up: dict[Player, Cards] = {}
        self.up_streets = UpStreets()
        self.shown: dict[Player, Cards] = {}
        self.ruled: Shown | None = None  # With cards first, the last ruling that was announced.
        self.totals: dict[Player, int] = {}  # Points, in hundredths, of those who showed no cards.
        self.discarded: dict[Player, Cards] = {}
        self._places: dict[Rank, list[tuple[Card, str]]] = {}

    def before_the_deal(self, live: Sequence[Player]) -> "Seen":
        """Reset the counts of dealt cards, for a script that starts again. The typed cards are kept."""
        self.up_streets.start_again(live)
        self.stock, self.board_size = self._undealt
        self.board_size = len(self.typed[0]) if self.any_board else self.board_size
        self.holds, self.pile, self.turned = {}, 0, 0
        return self

    @property
    def boards(self) -> tuple[Cards, ...]:
        first, *others = self.typed
        return (first, *(first[: self.common] + other for other in others))

    def missing(self, board: int) -> int:
        """How many cards of this board have not been typed."""
        return self.board_size - (self.common if board else 0) - len(self.typed[board])

    def room(self, board: int) -> int:
        """How many more cards a board can take."""
        return LARGEST_BOARD - len(self.typed[board]) if self.any_board else self.missing(board)

    def place(self, cards: Cards, where: str) -> None:
        """Record where these cards are. Refuse one that is elsewhere already, or is not in the deck."""
        for card in cards:
            if card in JOKERS:
                self._place_joker(where)
                continue
            rank = card >> 3
            if rank << 3 < self.deck[0]:
                raise self._refusal(f"{pretty([card])} is not in this game's deck.")
            same_rank = self._places.setdefault(rank, [])
            for other, place in same_rank:
                if other == card and suit_of(card) != NO_SUIT:
                    twice = place == where and cards.count(card) > 1
                    floor = when(not twice, " If it is really there twice, see `rules fouled deck`.")
                    problem = "is typed twice" if twice else f"is already {place}"
                    raise self._refusal(f"{pretty([card])} {problem}.", f"{_CHECK}{floor}")
            if len(same_rank) >= 4:
                raise self._refusal(f"That makes five {rank_plural(rank)} in one deck.", "Check the cards.")
            same_rank.append((card, where))

    def _place_joker(self, where: str) -> None:
        jokers = sum(card in JOKERS for card in self.deck)
        if self.known.count(JOKERS[0]) == jokers:
            has = ("no joker. `jokers=1` on the `deal` line adds one", "one joker, not two", "two jokers, not three")
            raise self._refusal(f"This deck has {has[jokers]}.", _CHECK)
        self._places.setdefault(JOKER_RANK, []).append((JOKERS[0], where))

    def leave_out(self, cards: Cards, where: str) -> None:
        self.place(cards, where)
        self.stock -= len(cards)

    def forget(self, cards: Iterable[Card], where: str) -> None:
        for card in cards:
            if (card, where) in (same_rank := self._places.get(card >> 3, [])):
                same_rank.remove((card, where))

    def turn_up(self, player: Player, cards: Cards) -> None:
        self.place(cards, held_by(player))
        self.up[player] = self.up.get(player, ()) + cards

    def take_back(self, player: Player, cards: Cards) -> None:
        """Remove these cards from the player's up cards, if she has them."""
        if up := self.up.get(player):
            self.forget([card for card in up if card in cards], held_by(player))
            self.up[player] = tuple(card for card in up if card not in cards)

    def discard(self, player: Player, cards: Cards) -> None:
        self.place(cards, discarded_by(player))
        self.discarded[player] = self.discarded.get(player, ()) + cards
        if self.reshuffled:
            self.forget(cards, discarded_by(player))

    def with_up_cards(self, player: Player, cards: Cards) -> Cards:
        """A player's whole hand, from a `show` that may repeat her face-up cards or give only the others."""
        return cards + lacking(self.up.get(player, ()), cards)

    def show(self, player: Player, cards: Cards) -> None:
        """Record a player's whole hand, which must hold all that she has shown before."""
        known = self.shown.get(player) or self.up.get(player, ())
        if lost := lacking(known, cards):
            which = "a card" if self.private else pretty(lost)
            raise Illegal(
                f"That hand lacks {which} that {label(player)} showed earlier.",
                "Type the whole hand, or `fix card WRONG RIGHT`.",
            )
        self.forget(known, held_by(player))
        self.place(cards, held_by(player))
        self.shown[player] = cards

    def available(self, live: Collection[Player]) -> int:
        """How many cards can still be dealt, with the discards and the folded hands."""
        return self.stock + self.pile + sum(held for player, held in self.holds.items() if player not in live)

    def draw(self, count: int, live: Collection[Player]) -> bool:
        """Take cards from the stock, shuffling the discards into it if need be. False if there are too few."""
        if count > self.stock:
            if count > (available := self.available(live)):
                return False
            for player in [player for player in self.holds if player not in live]:
                del self.holds[player]
                self.forget(self.shown.get(player) or self.up.get(player, ()), held_by(player))
            for player, cards in self.discarded.items():
                self.forget(cards, discarded_by(player))
            self.stock, self.pile, self.reshuffled = available, 0, True
        self.stock -= count
        return True

    @property
    def known(self) -> Cards:
        return tuple([card for same_rank in self._places.values() for card, _ in same_rank])

    @property
    def unknown(self) -> Cards:
        known = {*self.known, *JOKERS[: self.known.count(JOKERS[0])]}
        return tuple(card for card in self.deck if card not in known)

    def _refusal(self, reason: str, advice: str = "") -> Illegal:
        """A refusal that, in a game with private hands, does not say which card is where."""
        if self.private:
            return Illegal("One of those cards is already elsewhere in this deal.")
        return Illegal(reason, advice)


def held_by(player: Player) -> str:
    return f"in {label(player)}'s hand"


def discarded_by(player: Player) -> str:
    return f"among {player}'s discards"


def lacking(wanted: Cards, cards: Cards) -> Cards:
    """The cards of `wanted` that `cards` does not hold. A bare rank stands for any suit."""
    left, lost = list(cards), []
    for card in sorted(wanted, key=suit_of):
        bare = suit_of(card) == NO_SUIT
        fits = [c for c in left if rank_of(c) == rank_of(card) and (bare or suit_of(c) in (suit_of(card), NO_SUIT))]
        if fits:
            left.remove(min(fits))
        else:
            lost.append(card)
    return tuple(lost)


def need_suits(cards: Cards) -> None:
    if any(suit_of(card) == NO_SUIT for card in cards):
        raise Illegal("Suits can matter here.", TYPE_THE_SUITS)


def grid_rows(board: Cards, grid: Grid) -> list[str]:
    """The board as it lies, with dots for the backs of cards that are not yet typed."""

    def place(at: int | None) -> str:
        return "  " if at is None else pretty(board[at : at + 1]) or "··"

    return [f"  {' '.join(map(place, row))}".rstrip() for row in grid]


def could_flush(board: Cards, from_hole: int, wild: Wild) -> bool:
    """Whether so many cards from a hand could make a flush with this board."""
    suited = (sum(suit_of(card) in (suit, NO_SUIT) or is_wild(card, wild) for card in board) for suit in range(4))
    return max(suited) + from_hole >= 5


def down_cards_first(player: Player, cards: Cards, before_the_bar: Cards | None, up: Cards, down: int) -> Cards:
    """Put a hand's face-down cards first, as `Contest.down` expects.

    They are the cards typed before a `|`, or else all but her typed up cards. If their number is wrong, refuse.
    """
    wanted, hidden = len(cards[:down]), lacking(cards, up) if before_the_bar is None else before_the_bar
    if len(hidden) != wanted or len(lacking(hidden, up)) != wanted:
        raise Illegal(
            f"Which of {label(player)}'s cards are face down decides money here.",
            f"Type those {wanted} first, and then a bar: `{spell(cards[:down])} | {spell(cards[down:])}`, "
            "if that is how they lie.",
        )
    return hidden + lacking(cards, hidden)
