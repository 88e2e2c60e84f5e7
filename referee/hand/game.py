"""The frozen description of a game. A variation is a named change to it."""

from collections.abc import Callable, Generator, Mapping
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

from referee.cards.card import DECK, Cards, Rank, Wild
from referee.cards.choice import ANY, Choice, Grid
from referee.hand.contest import Contest, Holes, high_scale, sides_for
from referee.hand.events import Shown
from referee.hand.rules import HouseRule, Rules
from referee.money.amounts import Money, Player

if TYPE_CHECKING:
    from referee.hand.hand import Hand
    from referee.hand.steps.step import Step

Script = Generator["Step[Any]", None, None]  # A game's script, which yields each step that it waits on.
Family = Literal["board", "stud", "draw", "matching", "other"]


class Variation(Struct, frozen=True):
    """A named change to a game. `answers` has the questions that it settles; two that share one cannot combine."""

    name: str
    meaning: str
    answers: tuple[str, ...] = ()
    change: Mapping[str, Any] = {}
    aliases: tuple[str, ...] = ()


class Street(Struct, frozen=True):
    """Board cards that are turned together."""

    name: str
    cards: int


class Board(Struct, frozen=True):
    streets: tuple[Street, ...] = ()
    grid: Grid = ()  # Where each card lies.
    any_size: bool = False  # It is as large as what is typed.


class Seats(Struct, frozen=True):
    usual: tuple[int, int] = (2, 10)  # Only advice; the limits are enforced.
    least: int = 2
    most: int = 52


class HandSize(Struct, frozen=True):
    """How many cards a shown hand holds."""

    sizes: tuple[int, ...] = ()  # The sizes allowed. If empty, that of the first deal.
    usual: int = 0  # What most hands are played out on, if not the most.
    uneven: int = 0  # By how many cards the hands of one showdown may differ.
    counted: int | None = None  # What the script deals, in a game where cards also come or go uncounted.


class Fee(Struct, frozen=True):
    """A named payment into the pot: an amount, a number of antes, or else the size of the pot."""

    when: str
    amount: Money | None = None
    antes: int | None = None
    up: Wild = frozenset()  # The up cards that call for it.

    def price(self, rules: Rules) -> Money | None:
        """The fee's amount, or None if it is the size of the pot."""
        return self.antes * (rules.ante or rules.blinds[0]) if self.antes else self.amount


class Openers(Struct, frozen=True):
    """The weakest hand that may open the betting, such as jacks or better."""

    name: str
    needs: tuple[int, ...]  # As `Side.needs`.


class Play(Struct, frozen=True):
    """The text that a game supplies for its rules page. The stakes and the variations are added from the `Game`."""

    steps: list[str]
    typing: list[str]  # What the dealer types.
    winning: list[str] = []  # Who wins, besides what is told from the contest.
    differ: list[str] = []  # Notes on rules that tables differ over.
    other_ways: Mapping[str, str] = {}  # Another way to play, and its TOML.
    aim: bool = True  # Whether the contest tells who wins.
    wild: bool = True  # Whether the game's wild ranks are simply wild.


class Written(Struct, frozen=True, eq=False):
    """The description that a game was built from, and how to build it again with some keys changed."""

    description: dict[str, Any]
    changed: Callable[[dict[str, Any]], "Game"]


def usual_contest(game: "Game", rules: Rules, cards: int) -> Contest:
    high = high_scale(rules, cards + game.board, straights=game.straights)
    return Contest(sides_for(game.way, rules, high), game.choice, rules.wild | game.wild)


class Game(Struct, frozen=True, kw_only=True, eq=False):
    """All that the referee knows about a game.

    The fields are not grouped into smaller records, because a variation replaces whole fields, and two variations must
    be able to change neighbouring ones.
    """

    name: str
    title: str
    summary: str
    aliases: tuple[str, ...] = ()
    family: Family = "other"
    kin: str = ""  # The game that this one is a variation of, whose house rules it shares.
    seats: Seats = Seats()
    is_own: bool = False  # A table's own, even if one that comes with the program has its name.

    play: Callable[["Hand"], Script]
    page: Callable[["Game", Rules], Play]
    rounds: tuple[str, ...] = ()  # Rounds of betting. A game that has any is a betting game.
    open_ended: bool = False  # It has as many rounds as the players like.
    stakes: Literal["blinds", "antes", "dealer"] = "antes"
    blinds_if_named: bool = False  # `blinds=` on the deal line takes the place of the antes.
    antes: int = 1
    one_hand: bool = True  # Else it is dealt again until the pot is empty.
    private: bool = False  # Hands are compared in private.

    deck: Cards = DECK
    cards: int  # The first deal, to each.
    spare: int = 0  # Cards of the first deal that go to no player and no board.
    up_cards: int = 0  # The most that a player can have face up.
    swaps_up_cards: bool = False  # A draw may replace one.
    unseen: bool = False  # Players may not know their own cards, so none is typed before the showdown.
    layout: Board = Board()

    # Given how many cards each player holds. A game that does not end in cards has none.
    contest: Callable[["Game", Rules, int], Contest] | None = usual_contest
    # For a game with no pot: the ruling on these hands, and what each pays whom.
    settles: Callable[["Game", Rules, Holes], tuple[Shown, dict[Player, Money]]] | None = None
    shows: HandSize = HandSize()
    earns_a_card: frozenset[int] = frozenset()  # Ranks that add a card to the hand that holds them.
    way: Literal["high", "low", "hilo"] = "high"
    declared: bool = False  # Players declare their way before they show.
    choice: Choice = ANY
    straights: bool = True
    wild: Wild = frozenset()
    named_in_play: tuple[str, ...] = ()  # `wild` or `dead`, if payment waits for a line that names such a rank.
    wild_after: Rank | None = None  # The up card that follows the last of this rank makes its own rank wild.
    openers: Openers | None = None
    fees: Mapping[str, Fee] = {}
    redeal_on: Wild = frozenset()  # Up cards that stop the hand.
    redeal_without_folded: bool = False
    deal_passes: bool = False  # To the left, with each hand of the game.
    capped: bool = False  # `cap` limits a payment, though nobody matches the pot.
    eight_or_better: bool = False  # When it is split.
    no_muck: str = ""  # Why nobody may muck, if nobody may.
    shows_in_order: bool = False  # From the dealer's left, whoever bet last.

    defaults: Mapping[str, str] = {}  # Its own defaults for house rules.
    preset: Mapping[str, str] = {}  # Rules that a table has written into its own game.
    settings: Mapping[str, HouseRule] = {}
    values: Mapping[str, Any] = {}  # Of the settings, once the game is set up.
    variations: tuple[Variation, ...] = ()
    chosen: tuple[str, ...] = ()
    becomes: Mapping[str, str] = {}  # Variations that make it a game with a name of its own.
    phh: Mapping[str, str] = {}  # Its code in a PHH file, by limit.
    written: Written | None = None  # None for a game with a flow of its own.
    # For settings that change the description itself, given their values.
    shape: Callable[["Game", Mapping[str, Any]], "Game"] | None = None
    # For a game that changes with the number of players.
    seated: Callable[["Game", int], "Game"] | None = None

    def has(self, variation: str) -> bool:
        return variation in self.chosen

    def for_table(self, players: int) -> "Game":
        return self.seated(self, players) if self.seated else self

    def has_blinds(self, rules: Rules) -> bool:
        return self.stakes == "blinds" and bool(rules.blinds[1]) and not self.bomb

    @property
    def matches(self) -> bool:
        """Whether losers match the pot."""
        return self.family == "matching"

    @property
    def one_betting_hand(self) -> bool:
        """Whether it has betting, and a player who folds has no more to do with the game."""
        return bool(self.rounds) and not self.matches

    @property
    def is_stud(self) -> bool:
        return self.family == "stud" or bool(self.up_cards and self.rounds and self.cards < 4)

    @property
    def sizes(self) -> tuple[int, ...]:
        return self.shows.sizes or (self.cards,)

    @property
    def boards(self) -> int:
        return int(self.values.get("boards", 1))

    @property
    def bomb(self) -> Money:
        """What everyone antes in place of the blinds."""
        return int(self.values.get("bomb", 0))

    @property
    def dealer_ante(self) -> Money:
        return int(self.values.get("dealer-ante", 0))

    @property
    def board(self) -> int:
        return sum(street.cards for street in self.layout.streets)
