"""The answers of verbs that change nothing, such as `help` and `log`. They are events, which `display` lays out."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from referee.calculators.showdown import PotLimit
from referee.errors import Unknown
from referee.games.setup.catalogue import all_games, squeezed
from referee.games.setup.descriptions import Shelf
from referee.hand.events import HandRecord, Story
from referee.hand.game import Game
from referee.money.amounts import Money, Player
from referee.money.bank import Entry
from referee.money.pots import Pot
from referee.night.standing import Standing
from referee.night.view import Turn, View
from referee.text import quoted

FAMILIES = {"board": "With a board", "stud": "Stud", "draw": "Draw", "matching": "Match the pot", "other": "Others"}


class WhatNow(Struct, frozen=True):
    examples: list[list[str]]  # For each of the likeliest verbs, with tonight's names.
    others: list[str]  # The other verbs that fit.
    turn: Turn | None


class HelpIndex(Struct, frozen=True):
    topics: dict[str, list[str]]  # The verbs under each heading.


class RuleHelp(Struct, frozen=True):
    meaning: str
    default: str
    choices: tuple[str, ...]  # If they are all that it takes.
    games: list[str]  # Whose setting it is. A house rule has none.


class WordHelp(Struct, frozen=True):
    """The help on one word, which may be a verb, a house rule and a game's setting at once."""

    word: str
    meaning: str  # As a verb.
    examples: list[str]
    rules: list[RuleHelp]


class Stacks(Struct, frozen=True):
    view: View


class PlayersBooks(Struct, frozen=True):
    standing: Standing
    players: tuple[Player, ...]


class Log(Struct, frozen=True):
    entries: list[Entry]
    struck: list[int]
    currency: str


class HandList(Struct, frozen=True):
    rows: Sequence[Mapping[str, Any]]


class StoredHand(Struct, frozen=True):
    record: HandRecord
    void: bool


class Why(Struct, frozen=True):
    story: Story


class GameList(Struct, frozen=True):
    families: dict[str, list[Game]]  # By the name of each. The table's own games come last.
    found: list[Game] | None  # Those that fit what was asked for, if anything was.
    own: list[Game]
    mistakes: list[str]  # In games.toml.


def list_games(shelf: Shelf, wanted: str = "") -> GameList:
    """Every game, and those of the family that is `wanted` or with that word in their summary."""
    own, mistakes = shelf.games_and_mistakes()
    taken = {squeezed(game.name) for game in own}
    shipped = [game for game in all_games() if squeezed(game.name) not in taken]
    families = {name: [game for game in shipped if game.family == key] for key, name in FAMILIES.items()}
    families["Your own"] = own
    if not (wanted := wanted.lower()):
        return GameList(families, None, own, mistakes)
    family = [games for name, games in families.items() if wanted in (name.lower(), name.lower().split()[-1])]
    if not (found := family[0] if family else [game for game in (*shipped, *own) if wanted in _searched(game)]):
        raise Unknown(f"No game fits {quoted(wanted)}.", "`games` lists them all, and `deal other` runs any game.")
    return GameList(families, found, own, mistakes)


def _searched(game: Game) -> str:
    return " ".join([game.name, game.title, game.summary, game.family, *game.aliases]).lower()


class MostToBet(Struct, frozen=True):
    limit: PotLimit
    currency: str


class SidePots(Struct, frozen=True):
    pots: list[Pot]
    returned: dict[Player, Money]
    currency: str
