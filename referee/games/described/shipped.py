"""The descriptions that come with the program, in the TOML files of `games/`."""

from functools import cache
from pathlib import Path

import tomli

from referee.games.described.builder import build
from referee.games.described.keys import Description, built_on
from referee.hand.game import Family, Game

_FILES: dict[str, Family] = {
    "flop": "board",
    "stud": "stud",
    "draw": "draw",
    "home_flop": "board",
    "home_stud": "stud",
    "home_draw": "draw",
    "matching": "matching",
}
WRITTEN: dict[str, tuple[Family, Description]] = {
    name: (family, description)
    for file, family in _FILES.items()
    for name, description in tomli.loads((Path(__file__).parents[1] / f"{file}.toml").read_text("utf-8")).items()
}


def description_of(name: str) -> Description:
    """A built-in game's description, merged with that of the game that it is built on."""
    _, written = WRITTEN[name]
    whole = built_on(description_of(written["game"]), written) if "game" in written else written
    return {key: value for key, value in whole.items() if key != "game"}


@cache
def shipped(name: str) -> Game:
    family, _ = WRITTEN[name]
    return build(name, description_of(name), family)
