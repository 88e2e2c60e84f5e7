"""Every game that comes with the program, found by its name or any common spelling.

A game is a table of a TOML file in `games/`, or any `Game` at the top level of a Python file there. A
file is loaded only when it is searched, which keeps start-up short.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import get_args

from referee.games.described import shipped
from referee.hand.game import Family, Game
from referee.hand.rules import HouseRule
from referee.language.verbs import Verb, verbs_in

_FILES = sorted(file.stem for file in Path(__file__).parent.parent.glob("[!_]*.py"))


def squeezed(spelling: str) -> str:
    """`2-1-3` is `213`, and `Hold 'em` is `holdem`."""
    return "".join(letter for letter in spelling.casefold() if letter not in "-_' \"")


@lru_cache(maxsize=256)
def find_game(spelling: str) -> Game | None:
    wanted = squeezed(spelling)
    for file in sorted([*shipped.FILES, *_FILES], key=lambda file: squeezed(file) != wanted):
        if file in _FILES:
            if game := next((game for game in _games_in(file) if wanted in spellings(game)), None):
                return game
            continue
        for name, written in shipped.written_in(file).items():
            if wanted in map(squeezed, (name, written.get("title", name), *written.get("aliases", ()))):
                return shipped.shipped(name)
    return None


def spellings(game: Game) -> set[str]:
    return {squeezed(each) for each in (game.name, game.title, *game.aliases)}


def game_named(name: str) -> Game:
    """Raises KeyError for a name that no release has stored."""
    if game := find_game(name):
        return game
    raise KeyError(name)


def proper_name(spelling: str) -> str:
    """The name that a game is stored under. That of a table's own game is as it is spelled."""
    return game.name if (game := find_game(spelling)) else spelling


def each_game() -> Iterator[Game]:
    """The games, each loaded only when it is reached. One that several files hold comes more than once."""
    return (game for file in (*shipped.FILES, "guts", *_FILES) for game in _games_in(file))


def all_games() -> list[Game]:
    return sorted(dict.fromkeys(each_game()), key=lambda game: get_args(Family).index(game.family))


def names() -> list[str]:
    return [game.name for game in all_games()]


@cache
def names_by_spelling() -> dict[str, str]:
    return {spelling: game.name for game in all_games() for spelling in spellings(game)}


def all_settings() -> dict[str, dict[HouseRule, list[str]]]:
    """By key: each setting of that name, with the games that have it."""
    found: dict[str, dict[HouseRule, list[str]]] = {}
    for game in all_games():
        for key, setting in game.settings.items():
            found.setdefault(key, {}).setdefault(setting, []).append(game.name)
    return dict(sorted(found.items()))


def game_verbs() -> dict[str, Verb]:
    """The verbs that single games bring with them."""
    return verbs_in(*map(_module, _FILES))


def _module(file: str) -> ModuleType:
    return import_module(f"referee.games.{file}")


def _games_in(file: str) -> list[Game]:
    if file in shipped.FILES:
        return [*map(shipped.shipped, shipped.written_in(file))]
    return [each for each in vars(_module(file)).values() if isinstance(each, Game)]
