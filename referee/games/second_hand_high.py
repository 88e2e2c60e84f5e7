"""Second Hand High: any of five games, won by the second-best hand."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from referee.games.described.shipped import shipped
from referee.hand.contest import Contest, Side
from referee.hand.game import Game, Play, Seats, Variation, usual_contest
from referee.hand.rules import Rules, one_of

BASES = {name: shipped(name) for name in ("stud", "stud5", "draw", "holdem", "omaha")}
BASE = {"base": one_of("The game that it is played on.", *BASES)}
# What the base decides: how the cards are dealt and bet.
FROM_THE_BASE = ("play", "rounds", "stakes", "cards", "up_cards", "shows", "layout", "choice")


def contest(game: Game, rules: Rules, cards: int) -> Contest:
    usual = usual_contest(game, rules, cards)
    best, second = Side("best", usual.sides[0].scale), Side("second best", usual.sides[0].scale, place=2)
    return replace(usual, sides=(best, second) if game.has("split") else (second,))


def on_its_base(game: Game, settings: Mapping[str, Any]) -> Game:
    base = BASES[settings.get("base", "stud")]
    taken = {field: getattr(base, field) for field in FROM_THE_BASE}
    title = ", ".join([f"{SECOND_HAND_HIGH.title} ({base.title})", *game.chosen])
    return replace(game, title=title, settings=BASE | dict(base.settings), **taken)


def page(game: Game, rules: Rules) -> Play:
    told = BASES[game.values["base"]].page(game, rules)
    second = (
        "Second best is the next different hand below the best. If all tie they split, and one left alone wins. "
        "Everyone plays their best five, and nobody may muck."
    )
    return replace(told, winning=[*told.winning, second], differ=[])


SECOND_HAND_HIGH = replace(
    BASES["stud"],
    name="second-hand-high",
    title="Second Hand High",
    summary="Stud, or another base, where the second-best hand wins.",
    aliases=("second-hand", "second-best", "shh"),
    family="other",
    seats=Seats((3, 7)),
    page=page,
    contest=contest,
    no_muck="Every hand decides which is second.",
    settings=BASE | dict(BASES["holdem"].settings),
    becomes={},
    phh={},
    written=None,
    variations=(
        Variation("low", "The second-best low hand wins.", change={"way": "low"}),
        Variation("split", "The best and the second-best hands split the pot."),
    ),
    shape=on_its_base,
)
