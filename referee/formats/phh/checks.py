"""What a replay checks that the table does not: the cards that the file deals, and the result that it records."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from msgspec import Struct

from referee.errors import Illegal
from referee.formats.phh.reader import UNKNOWN, History
from referee.hand.events import Paid
from referee.money.amounts import Money, Player, plain
from referee.money.bank import POT, Event, Move
from referee.money.payments import Transfer, fewest_payments
from referee.text import cards_text

_BOARD = "the board"
_MOST_BURNS = 4


class Dealt:
    """Tracks every card that a PHH file deals, and refuses an impossible one. The table itself sees few of them."""

    def __init__(self, players: Iterable[Player], deck_size: int) -> None:
        self.holes: dict[Player, list[str]] = {player: [] for player in players}
        self.board: list[str] = []
        self._went_to: dict[str, str] = {}
        self._dead: set[str] = set()  # Discarded or folded: they can come again once the deck has run out.
        self._stock = deck_size - _MOST_BURNS
        self._left_out = "23456789"[: (52 - deck_size) // 4]

    def deal(self, player: Player, cards: Sequence[str]) -> None:
        self._stock -= len(cards)
        self._place(cards, player)
        self.holes[player] += cards

    def turn(self, cards: Sequence[str]) -> None:
        self._stock -= len(cards)
        self._place(cards, _BOARD)
        self.board += cards

    def fold(self, player: Player) -> None:
        self._dead.update(self.holes[player])

    def discard(self, player: Player, cards: Sequence[str]) -> None:
        hole = self.holes[player]
        if len(cards) > len(hole):
            raise Illegal(f"{player} holds only {cards_text(len(hole))}.")
        self._reveal(player, cards)
        for card in sorted(cards, key=UNKNOWN.__eq__):
            if card not in hole:  # One of her known cards has gone, but not which.
                for held in hole:
                    self._went_to.pop(held, None)
                hole[:] = [UNKNOWN] * len(hole)
            hole.remove(card)
        self._dead.update(cards)

    def show(self, player: Player, cards: Sequence[str]) -> None:
        if len(cards) != len(self.holes[player]):
            raise Illegal(f"{player} holds {cards_text(len(self.holes[player]))}, not {len(cards)}.")
        self._reveal(player, cards)

    def _reveal(self, player: Player, cards: Sequence[str]) -> None:
        """Record shown cards. Each must be one that the player was dealt, or take the place of an unknown one."""
        hole = self.holes[player]
        for card in cards:
            if card != UNKNOWN and cards.count(card) > 1:
                raise Illegal(f"{card} is written twice.")
            if card != UNKNOWN and card not in hole:
                if UNKNOWN not in hole:
                    raise Illegal(f"{player} does not hold {card}, but {''.join(hole)}.")
                self._place([card], player)
                hole[hole.index(UNKNOWN)] = card

    def _place(self, cards: Sequence[str], owner: str) -> None:
        for card in cards:
            if card in self._went_to and not (card in self._dead and self._stock < 0):
                raise Illegal(f"{card} was already dealt to {self._went_to[card]}.")
            if card[0] in self._left_out:
                raise Illegal(f"{card} is not in this game's deck.")
            if card != UNKNOWN:
                self._went_to[card] = owner
                self._dead.discard(card)


class ReplayedHand(Struct, frozen=True):
    """A hand that has been replayed."""

    history: History
    won: list[Money]
    any_size: bool  # Whether bets of any size had to be allowed.
    odd_chips: list[Transfer] = []  # What must change hands for the file's result.
    warnings: list[str] = []

    @property
    def finishing_stacks(self) -> list[Money | None]:
        return [stack and stack + won for stack, won in zip(self.history.stacks, self.won, strict=True)]

    def reconcile_with_file(self, events: Sequence[Event]) -> None:
        """Refuse the hand if the file records another result, unless only odd chips differ.

        Programs share odd chips in different ways. Then the file's result is taken, with a warning.
        """
        history = self.history
        stacks = zip(history.seats, self.finishing_stacks, history.finishing_stacks, strict=True)
        off = {p: (ours, theirs) for p, ours, theirs in stacks if ours is not None and theirs is not None}
        off = {p: pair for p, pair in off.items() if abs(pair[0] - Decimal(pair[1])) >= history.chip}
        moved = {player: round(theirs - ours) for player, (ours, theirs) in off.items()}
        for player, (ours, theirs) in off.items():
            if sum(moved.values()) or abs(moved[player]) > _most_odd_chips(player, events) * history.largest_chip:
                raise _mismatch("finishing_stacks", player, theirs, ours)
        for player, winnings in zip(history.seats, history.winnings, strict=True):
            # Winnings may be less than the pot, by a rake.
            if winnings and winnings - (taken := _taken_by(player, events) + moved.get(player, 0)) >= history.chip:
                raise _mismatch("winnings", player, winnings, taken)
        for each in fewest_payments(moved).payments if moved else ():
            self.odd_chips.append(each)
            self.warnings.append(
                f"The file gives {each.payee} odd chips worth {plain(each.amount)} that we give {each.payer}."
            )
        self.won[:] = [won + moved.get(player, 0) for player, won in zip(history.seats, self.won, strict=True)]


def _most_odd_chips(player: Player, events: Sequence[Event]) -> int:
    """The most chips that could be left over in the pots that this player shares."""
    awards = (award for event in events if isinstance(event, Paid) for award in event.awards)
    sharers = ([share.player for part in award.parts for share in part.shares] for award in awards)
    return sum(len(each) - 1 for each in sharers if player in each)


def _taken_by(player: Player, events: Sequence[Event]) -> Money:
    return sum(
        each.amount for each in events if isinstance(each, Move) and (each.source, each.target[1]) == (POT, player)
    )


def _mismatch(field: str, player: Player, theirs: Decimal | Money, ours: Money) -> Illegal:
    return Illegal(f"`{field}` gives {player} {plain(round(theirs))}, but the replay gives {plain(ours)}.")
