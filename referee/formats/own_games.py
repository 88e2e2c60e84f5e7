"""Find the ledger, and read and add to the `games.toml` beside it, in which a table describes its own games."""

import os
import re
import shutil
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from referee.errors import LedgerTrouble, Refused, Unreadable
from referee.formats.files import BadToml, decode, encoding_of, load_toml, read_bytes, read_text
from referee.games.described.keys import Description
from referee.games.setup.descriptions import Shelf, refusal

FILE_NAME = "games.toml"
LONGEST_FILE = 200_000

_HEADER = re.compile(r"""^[ \t]*\[[ \t]*["']?([\w -]+?)["']?[ \t]*(?:\.[^\n]*)?\][ \t]*(?:#.*)?$""", re.MULTILINE)


def ledger_path(db: Path | None) -> Path:
    """The path from `--db`, or else from $REFEREE_DB, or else in the user's data folder."""
    if chosen := db or os.environ.get("REFEREE_DB"):
        return Path(os.path.expanduser(chosen))  # noqa: PTH111 - Path's own raises on an unknown user.
    return user_data_path("referee", appauthor=False) / "ledger.db"


def own_games(db: Path | None) -> Shelf:
    """The games in games.toml, beside the ledger."""
    path = ledger_path(db).parent / FILE_NAME
    return Shelf(partial(read_own_games, path), partial(add_own_game, path))


def read_own_games(path: Path) -> dict[str, Any]:
    """Map each game's name to its description or its refusal. A refusal of the whole file has an empty name.

    Phones see these refusals too, so none names the file's folder.
    """
    try:
        text = read_text(str(path), name=FILE_NAME) if path.exists() else ""
        if len(text) > LONGEST_FILE:
            raise Unreadable(f"{FILE_NAME} is longer than {LONGEST_FILE:,} characters.")
    except Refused as error:
        return {"": Unreadable(str(error))}
    except OSError as error:
        return {"": Unreadable(f"Cannot read {FILE_NAME}: {error.strerror}.")}
    return _games_in(text)


def add_own_game(path: Path, name: str, description: Description) -> None:
    """Add a game at the end of the file. If that fails, the file is as it was."""
    import tomli_w

    try:
        old = read_bytes(str(path)) if path.exists() else b""
        encoding = "utf-8" if old.isascii() and b"\0" not in old else encoding_of(old)
        text = old.decode(encoding)
        gap = "\n" * (bool(text) + (text[-1:] not in "\n"))
        added = (gap + tomli_w.dumps({name: description})).replace("\n", "\r\n" if "\r\n" in text else "\n")
        new = (text + added).encode(encoding)
        if len(read_back := decode(new)) > LONGEST_FILE or _games_in(read_back).get(name) != description:
            raise Unreadable("The game could not be read back from it. `games` names any mistake in the file.")
        _replace(path.resolve(), new)
    except (Refused, OSError, UnicodeError) as error:
        reason = str(getattr(error, "strerror", None) or error).removesuffix(".")
        raise LedgerTrouble(f"Nothing was saved, and {path} is as it was: {reason}.") from None


def _replace(path: Path, data: bytes) -> None:
    """Write a whole copy first, so that neither a full disk nor a crash leaves half a file."""
    with tempfile.TemporaryDirectory(prefix=".referee-", dir=path.parent) as folder:
        copy = Path(folder, path.name)
        copy.touch()
        if path.exists():
            shutil.copymode(path, copy)  # So a file that is read-only is refused.
        with copy.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        copy.replace(path)


def _games_in(text: str) -> dict[str, Any]:
    try:
        return load_toml(text)
    except BadToml:
        return _game_by_game(text)


def _game_by_game(text: str) -> dict[str, Any]:
    """Parse each game by itself, so that one game's broken line does not stop the others."""
    sections: dict[str, list[tuple[int, str]]] = {}
    name = ""
    for number, line in enumerate(text.split("\n"), start=1):
        if header := _HEADER.match(line[:200]):
            name = header[1]
        sections.setdefault(name, []).append((number, line))

    games: dict[str, Any] = {}
    for name, lines in sections.items():
        try:
            games |= load_toml("\n".join(line for _, line in lines))
        except BadToml as error:
            games[name] = _refusal_with_line(error, name, lines)
    return games


def _refusal_with_line(error: BadToml, game: str, lines: list[tuple[int, str]]) -> Unreadable:
    """Make a refusal that names the file's line and its key. The error counts lines from the game's first."""
    number, line = [each for each in lines[: error.line] if each[1]][-1]
    problem = f"{error.cause}."
    reason = refusal(game, line.partition("=")[0].strip(), problem) if game else problem
    return Unreadable(f"{FILE_NAME}:{number}: {reason}")
