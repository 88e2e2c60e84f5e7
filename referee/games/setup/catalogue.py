"""Every game that comes with the program, found by its name or any common spelling.

A game is a table of a TOML file in `games/`, or any `Game` at the top level of a Python file there.
"""

import re
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import get_args

import tomli

from referee.games.described import shipped
from referee.hand.game import Family, Game
from referee.hand.rules import HouseRule
from referee.language.verbs import verbs_in

_FILES = sorted(file.stem for file in Path(__file__).parent.parent.glob("[!_]*.py"))
_MODULES = {file: import_module(f"referee.games.{file}") for file in _FILES}
_SCRIPTED = {
    each.name: each for module in _MODULES.values() for each in vars(module).values() if isinstance(each, Game)
}
_SEPARATORS = str.maketrans("", "", "-_' \"")
USUAL_GAME = ("holdem",)  # What a question is about, if it names no game.
GAME_VERBS = verbs_in(*_MODULES.values())  # Those that single games bring with them.


def squeezed(spelling: str) -> str:
    """A spelling without case, spaces or punctuation, for comparing: `2-1-3` is `213`, and `Hold 'em` is `holdem`."""
    return spelling.casefold().translate(_SEPARATORS)


@cache
def all_games() -> list[Game]:
    """Every built-in game, sorted by family. Guts comes first in its family."""
    games = map(_game, [*shipped.WRITTEN, *_SCRIPTED])
    return sorted(dict.fromkeys(games), key=lambda game: (get_args(Family).index(game.family), game.name != "guts"))


def _game(name: str) -> Game:
    return _SCRIPTED.get(name) or shipped.shipped(name)


@cache
def by_spelling() -> dict[str, str]:
    """Each spelling, with its game's name. It builds no described game, since a question needs only one."""
    titles = {name: [each.get("title", name), *each.get("aliases", ())] for name, (_, each) in shipped.WRITTEN.items()}
    titles |= {name: [game.title, *game.aliases] for name, game in _SCRIPTED.items()}
    return {form: name for name, others in titles.items() for form in spellings(name, *others)}


def find_game(spelling: str) -> Game | None:
    return _game(name) if (name := by_spelling().get(squeezed(spelling))) else None


def plain_game(game: Game) -> Game:
    """A game as it comes with the program, before any variation. A table's own game is left as it is."""
    return game if game.is_own else find_game(game.name) or game


def spellings(*names: str) -> set[str]:
    """Each name squeezed, and also as it is typed, since a typed line loses its commas and the word `and`."""
    return {squeezed(form) for name in names for form in (name, re.sub(r",|\band\b", "", name))}


@cache
def usual_names() -> dict[str, tuple[str, ...]]:
    """Each name of `names.toml`, with the words of its `deal` line."""
    written = tomli.loads(Path(__file__).with_name("names.toml").read_text("utf-8"))
    return {name: tuple(line.split()) for line, names in written.items() for name in names}


@cache
def words_by_spelling() -> dict[str, tuple[str, ...]]:
    usual = {form: words for name, words in usual_names().items() for form in spellings(name)}
    return usual | {spelling: (name,) for spelling, name in by_spelling().items()}


def find_words(spelling: str) -> tuple[str, ...]:
    """The game that has this name, and any variations and settings that the name stands for."""
    return words_by_spelling().get(squeezed(spelling), ())


def game_named(name: str) -> Game:
    """The game with this stored name. Raises KeyError if there is none."""
    return _game(by_spelling()[squeezed(name)])


def proper_name(spelling: str) -> str:
    """The name that a game is stored under. That of a table's own game is as it is spelled."""
    return by_spelling().get(squeezed(spelling), spelling)


def names() -> list[str]:
    return [game.name for game in all_games()]


def words_in_names() -> set[str]:
    """Each word of a game's title or name, such as `queen` and `texas`."""
    return {word for game in all_games() for word in re.findall("[a-z]+", f"{game.name} {game.title}".lower())}


def all_variations() -> set[str]:
    return {name for game in all_games() for each in game.variations for name in (each.name, *each.aliases)}


def all_settings() -> dict[str, dict[HouseRule, list[str]]]:
    """By key: each setting of that name, with the games that have it."""
    found: dict[str, dict[HouseRule, list[str]]] = {}
    for game in all_games():
        for key, setting in game.settings.items():
            found.setdefault(key, {}).setdefault(setting, []).append(game.name)
    return dict(sorted(found.items()))
