"""The parsed form of a description, and the contest that is built from it."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from referee.cards.card import DECK, rank_of
from referee.cards.scales import High, Low
from referee.games.described.keys import Keys
from referee.games.described.stages import Stage
from referee.hand.contest import Contest, Side, high_scale
from referee.hand.game import Game
from referee.hand.hand import Hand
from referee.hand.rules import Rules


class Discards(Struct, frozen=True):
    """How a game discards: a function that does it in a hand, and one that words it for the rules page."""

    make: Callable[[Hand, int], None]
    text: Callable[[Game, int], str]


class Described(Struct, frozen=True, eq=False):
    """What a game's script, contest and page are made from."""

    stages: tuple[Stage, ...]
    sides: tuple[Side, ...]
    held: int  # Cards in a hand, not counting the steps that repeat.
    down: int | None  # As `Contest.down`.
    wild_rules: tuple[str, ...]
    named_by: str  # How a wild rank is named in play: `asked`, or the rank whose next up card names it.
    keys: Keys
    discards: Discards
    parts: tuple[int, ...] = ()  # As `Contest.parts`.


def contest(described: Described, game: Game, rules: Rules, cards: int) -> Contest:
    def high(side: Side) -> High:
        if game.deck[0] != DECK[0]:
            return High(rules.straights is not False, 5, True, rules.trips_high, rank_of(game.deck[0]), rules.bug)
        if side.part:
            return high_scale(rules, described.parts[side.part - 1] + game.board * (side.source == "all"))
        return high_scale(rules, cards + game.board)

    sides = tuple(replace(side, scale=high(side)) if isinstance(side.scale, High) else side for side in described.sides)
    if len(sides) == 1 and sides[0].name == "high" and game.way != "high":
        scale = Low(rules.qualifier if game.way == "hilo" else None)
        low = replace(sides[0], name="low", scale=scale, needs=(), scoops=False)
        sides = (sides[0], low) if game.way == "hilo" else (low,)
    return Contest(
        sides,
        game.choice,
        rules.wild | game.wild,
        wild_rules=described.wild_rules,
        dead=game.values.get("dead-rank", frozenset()),
        down=described.down,
        nobody=described.keys.nobody,
        parts=described.parts,
        board_stands_in=not (game.board or game.layout.any_size),
    )
