"""The descriptions that come with the program, in the TOML files of `games/`. Each is built when it is first wanted."""

from functools import cache
from pathlib import Path

from referee.games.described.builder import build
from referee.games.described.keys import Description, built_on
from referee.hand.game import Family, Game

# The likeliest first, since a file is read only when it is searched.
FILES: dict[str, Family] = {
    "flop": "board",
    "stud": "stud",
    "draw": "draw",
    "home_flop": "board",
    "home_stud": "stud",
    "home_draw": "draw",
}


@cache
def written_in(file: str) -> dict[str, Description]:
    import tomli

    return tomli.loads((Path(__file__).parent.parent / f"{file}.toml").read_text(encoding="utf-8"))


def file_of(name: str) -> str:
    return next((file for file in FILES if name in written_in(file)), "")


def description_of(name: str) -> Description:
    """With all that it takes from the game that it is built on."""
    written = written_in(file_of(name))[name]
    whole = built_on(description_of(written["game"]), written) if "game" in written else written
    return {key: value for key, value in whole.items() if key != "game"}


@cache
def shipped(name: str) -> Game:
    return build(name, description_of(name), FILES[file_of(name)])
