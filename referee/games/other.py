"""Any game that the referee has never heard of: rounds that repeat, and hands and a board of any size."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from referee.cards.choice import Choice
from referee.games.described.builder import build
from referee.hand.game import Board, Game
from referee.hand.rules import HouseRule, number_from

_HOLE = HouseRule(
    lambda text: None if text == "none" else number_from(0, 5)(text), "none", "Exactly this many play from the hand."
)
_DESCRIPTION = {
    "title": "Other game",
    "summary": "Any game that the table deals by itself. The referee keeps the bets, and the best five cards win.",
    "play": ["say Deal as the game goes; a board is typed before the last hand is shown", "bet repeat"],
}


def with_hole(game: Game, settings: Mapping[str, Any]) -> Game:
    return replace(game, choice=Choice(settings.get("hole")))


OTHER = replace(
    build("other", _DESCRIPTION),
    layout=Board(any_size=True),
    blinds_if_named=True,
    settings={"hole": _HOLE},
    shape=with_hole,
)
