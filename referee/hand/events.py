"""What happens in a hand, as plain records."""

from typing import Any, Literal

from msgspec import Struct

from referee.cards.best import BestHand
from referee.cards.card import Cards, Rank
from referee.cards.choice import Grid
from referee.hand.rules import Rules
from referee.money.amounts import Money, Player
from referee.money.bank import Said
from referee.money.pots import Pot

Tracked = Literal["every action", "pickup", "totals", "ended early", "in part", "cards only"]


class Action(Struct, frozen=True):
    """One player's action. `amount` is what she added, and `total` her bet in this round."""

    round: str
    player: Player
    verb: str
    amount: Money = 0
    total: Money = 0
    by: Money = 0
    all_in: bool = False


class Reading(Struct, frozen=True, omit_defaults=True):
    """One player's best hand for one side of one board. `hand` is None if she does not qualify."""

    player: Player
    board: int
    side: str
    hand: BestHand | None
    out: str = ""  # Why the hand cannot win this side, however good it is.


class Shown(Struct, frozen=True, tag=True, omit_defaults=True):
    """The hands at a showdown, and how each was read."""

    hand: int
    title: str
    sides: tuple[str, ...]
    holes: dict[Player, Cards]
    readings: tuple[Reading, ...]
    boards: tuple[Cards, ...] = ()
    grid: Grid = ()
    wild: dict[Player, tuple[Rank, ...]] = {}
    remarks: dict[Player, str] = {}  # "mucked", "declared low", "dead hand"
    reasons: tuple[str, ...] = ()  # For whatever may surprise the table.
    private: bool = False  # Compared in private, and so never shown unasked.


class SoFar(Struct, frozen=True):
    """The ruling on the hands that are shown so far, when no money has been typed."""

    shown: Shown
    shares: str
    winners: tuple[Player, ...]
    won: frozenset[tuple[Player, int, str]]  # Each winner, with the board and the side that she wins.


class AlreadyShown(Struct, frozen=True):
    """A ruling that was printed earlier, so that only the changes in the next one are printed."""

    shown: Shown


class After(Struct, frozen=True, tag=True):
    """A marker in a hand's story: the events after it came after this many of the hand's actions."""

    actions: int


class Share(Struct, frozen=True):
    player: Player
    amount: Money


class Part(Struct, frozen=True):
    """What one board and side of a pot is worth, and who shares it. `why` explains any odd chip."""

    board: int | None
    side: str
    amount: Money
    shares: tuple[Share, ...]
    why: tuple[str, ...] = ()


class Award(Struct, frozen=True):
    """One pot, and how it was divided."""

    pot: Pot
    parts: tuple[Part, ...]


class Paid(Struct, frozen=True, tag=True, omit_defaults=True):
    """Pots that were paid out."""

    hand: int
    title: str
    awards: tuple[Award, ...]
    currency: str
    why: str = ""
    put_in: dict[Player, Money] = {}
    dead: Money = 0

    @property
    def pushes(self) -> dict[Player, Money]:
        """The total that each winner gets."""
        pushes: dict[Player, Money] = {}
        for award in self.awards:
            for part in award.parts:
                for share in part.shares:
                    pushes[share.player] = pushes.get(share.player, 0) + share.amount
        return pushes


Story = tuple[Shown | Paid | Said | After, ...]


class Call(Struct, frozen=True, omit_defaults=True):
    """The game that the dealer called, with all that is needed to set it up again."""

    words: tuple[str, ...]
    house: dict[str, str] = {}
    own: dict[str, Any] | None = None  # The description of a table's own game.
    tournament: int = 0  # If it is played for a tournament's chips, that one's number in the night.
    unit: Money = 0  # The smallest chip that the table was known to have, if `chip` was not set.


class HandRecord(Struct, frozen=True):
    """A finished hand. A `fix` adds a second record of the same number."""

    number: int
    game_number: int
    game: str
    title: str
    call: Call
    rules: Rules
    stacks: dict[Player, Money]  # As it began, clockwise from the button's left.
    won: dict[Player, Money]
    tracked: Tracked
    actions: tuple[Action, ...]
    boards: tuple[Cards, ...]
    cards: dict[str, dict[Player, Cards]]  # "shown", "up" and "discarded"
    story: Story
    settings: dict[str, Any] = {}  # The game's own, which are stored with the rules.
    # For a hand that is won without taking the pot, as when it scores a point.
    winners: tuple[Player, ...] = ()
    standing_pot: Money = 0

    @property
    def awards(self) -> list[Award]:
        return [award for event in self.story if isinstance(event, Paid) for award in event.awards]


class GameRecord(Struct, frozen=True, omit_defaults=True):
    """A finished game. A `fix` adds a second record of the same number."""

    number: int
    game: str
    first_hand: int
    last_hand: int
    won: dict[Player, Money]
    hands: dict[Player, int]
    unowned: Money  # Dead money whose owners are not known.
    tournament: int = 0


class GameResult(Struct, frozen=True):
    """What a game, or a correction of it, adds to each player's record in that game."""

    game_number: int
    game: str
    won: dict[Player, Money]
    hands: dict[Player, int]
    voided: bool = False
