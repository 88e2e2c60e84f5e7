"""A table's own games: a new description, or a game that comes with the program under other rules."""

import re
from collections.abc import Callable, Mapping
from functools import cache

from msgspec.structs import replace

from referee.errors import Refused, Unreadable
from referee.games.described import shipped
from referee.games.described.builder import build
from referee.games.described.keys import BUILT_IN_ONLY, KEYS, Description, Keys, Mistake, Value, built_on, read_keys
from referee.games.setup import catalogue
from referee.games.setup.catalogue import squeezed
from referee.games.setup.changes import with_changes
from referee.games.setup.variations import with_variations
from referee.hand.game import Game
from referee.hand.rules import HOUSE_RULES, read_rule
from referee.text import did_you_mean, printable, quoted

NAME = re.compile(r"[^\W_][\w-]{0,39}")
PAGES = ("betting", "etiquette", "ranking")  # What `rules` explains besides games.
# A table's own game may take the name of any other, so a new game never unseats one. The list never grows.
_FIRST_GAMES = """holdem pineapple crazy-pineapple short-deck omaha omaha8 omaha5 omaha6 big-o onion 213 stud stud8 razz
    stud5 draw deuce-seven triple-draw badugi guts buddha double-revenge fifty-five rollercoaster 357 anaconda bid
    indian kenosha liars pig second-hand-high soda-bomb"""
_FOR_ANY_GAME = {"game", "variations", "settings", "title", "summary", "aliases"}


def is_reserved(spelling: str) -> bool:
    return bool((game := catalogue.find_game(spelling)) and game.name in _FIRST_GAMES.split())


def own_game(name: str, description: Description) -> Game:
    """The game that a description gives. A mistake is refused with the game's name and the key."""
    return own_game_with(name, description, {})[0]


def own_game_with(name: str, description: Description, line: Mapping[str, str]) -> tuple[Game, dict[str, str]]:
    """As `own_game`, with the settings of a `deal` line. Also returns those that are left for the house rules."""
    try:
        if not NAME.fullmatch(name):
            raise Mistake("name", "use up to 40 letters, digits and hyphens, with no spaces.")
        if is_reserved(name) or name in PAGES:
            raise Mistake("name", "that is already the name of a game, or of a page of `rules`.")
        keys = _read(description)
        # Plain ranks are a setting, which the `deal` line can change.
        ranks = _as_typed(keys.wild) if keys.wild is not None and not keys.play else ""
        ranks = ranks if re.fullmatch("(?i)[0-9tjqka, ]+|none|off", ranks) else ""
        changes = {key: value for key, value in description.items() if not (key == "wild" and ranks)}
        game = _on_a_base(name, keys, changes, bool(ranks)) if "game" in description else build(name, changes)
        variations = [word.lower() for word in keys.variations]
        written = {key: _as_typed(value) for key, value in keys.settings.items()}
        try:
            game, settings = with_changes(game, variations, written | dict(line))
        except Refused as error:
            if line:
                raise
            raise Mistake("settings", error.reason) from None
        try:
            game = with_variations(game, variations, written)
        except Refused as error:
            raise Mistake("variations", error) from None
        if "game" in description:
            kin = game.kin if game.name == name else game.name
            game = replace(game, kin=kin, becomes={}, phh={}, summary=f"{game.title}, as this table plays it.")
        title = printable(keys.title).strip() or name.replace("-", " ").title()
        summary = printable(keys.summary) or game.summary
        game = replace(game, name=name, title=title, aliases=tuple(keys.aliases), summary=summary)
        preset = {"wild": ranks} if ranks else {}
        preset |= {key: settings[key] for key in written if key in settings}
        _check_preset(preset, game)
        return replace(game, preset=preset, is_own=True), {key: settings[key] for key in line if key in settings}
    except Mistake as mistake:
        raise refusal(name, mistake.key, mistake.problem) from None


def refusal(name: str, key: str, problem: object) -> Unreadable:
    return Unreadable(f"The table's own game {quoted(name)}, key {quoted(key)}: {problem}")


def _read(description: Description) -> Keys:
    if not isinstance(description, dict):
        raise Mistake("name", "a game is a table, such as `[iron-cross]`, with its keys below.")
    for key in description:
        if key not in KEYS and (key in HOUSE_RULES or key in catalogue.all_settings()):
            raise Mistake(key, f"that is a setting. Write it as `settings = {{ {key} = ... }}`.")
        if key in BUILT_IN_ONLY:
            raise Mistake(key, "it is only for games that come with the program. Leave it out.")
    keys = read_keys(description)
    if keys.variations and not (keys.game or keys.play or keys.streets):
        raise Mistake("variations", 'it needs a game to build on, like `game = "guts"`.')
    if taken := [alias for alias in keys.aliases if is_reserved(alias)]:
        raise Mistake("aliases", f"{quoted(taken[0])} is already the name of a game. Leave it out.")
    return keys


def _on_a_base(name: str, keys: Keys, changes: Description, has_own_ranks: bool) -> Game:
    """Build a game whose description starts from a built-in one, with `game = NAME`."""
    if not (base := catalogue.find_game(keys.game)):
        hint = did_you_mean(keys.game, catalogue.names()) or " `games` lists them."
        raise Mistake("game", f"there is no game {quoted(keys.game)}.{hint}")
    new = [key for key in changes if key not in _FOR_ANY_GAME]
    if base.name not in shipped.WRITTEN:
        if "wild" in new:
            raise Mistake("wild", f"that is not a list of ranks, like `[3, 9]`, which is all that {base.title} takes.")
        if new:
            raise Mistake(new[0], f"{base.title} has a flow of its own, so it takes only `variations` and `settings`.")
        return base
    written = shipped.description_of(base.name)
    if has_own_ranks and "wild" in written and not base.matches:  # Guts and its cousins add ranks to their own.
        del written["wild"]
    elif not new:
        return base
    whole = {"stakes": base.stakes} | built_on(written, changes)
    if "streets" in changes:
        whole.setdefault("cards", base.cards)
    return replace(build(name, whole, base.family), kin=base.name, title=base.title)


def _check_preset(preset: Mapping[str, str], game: Game) -> None:
    known, values = HOUSE_RULES | dict(game.settings), {}
    for key in preset.keys() & known.keys():
        try:
            values[key] = read_rule(key, preset[key], known[key])
        except Refused as error:
            raise Mistake(key, error.reason) from None
    settings = (game.shape(game, values) if game.shape else game).settings  # A base brings its own.
    for key in preset:
        if key not in HOUSE_RULES and key not in settings:
            hint = did_you_mean(key, [*HOUSE_RULES, *settings])
            raise Mistake(key, f"it is not a setting of this game, which has {', '.join(settings) or 'none'}.{hint}")


def _as_typed(value: Value) -> str:
    """A value as it would stand on a `deal` line."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)


def _with_bases_merged(name: str, written: Mapping[str, Description | Refused]) -> Description | Refused:
    description = written[name]
    if not isinstance(description, dict) or "game" not in description:
        return description
    others = {squeezed(other): each for other, each in written.items() if other != name}
    while "game" in description and isinstance(base := others.pop(squeezed(str(description["game"])), 0), dict):
        if is_reserved(str(description["game"])):
            break
        changes = {key: value for key, value in description.items() if key != "game"}
        description = built_on(base, changes) | ({"game": base["game"]} if "game" in base else {})
    return description


class Shelf:
    """A table's own games: the descriptions in `games.toml`, which is read again for each use, and any in memory.

    A description that cannot be parsed is held as the refusal that says why.
    """

    def __init__(
        self,
        read: Callable[[], Mapping[str, Description | Refused]] = dict,
        write: Callable[[str, Description], None] | None = None,
    ) -> None:
        self._read, self._write = read, write
        self._in_memory: dict[str, Description] = {}
        self.unwritten: dict[str, Description] = {}  # Those that were added, with nowhere to write them.

    def _written(self) -> dict[str, Description | Refused]:
        replaced = set(map(squeezed, self._in_memory))
        return {name: each for name, each in self._read().items() if squeezed(name) not in replaced} | self._in_memory

    def read(self) -> dict[str, Description | Refused]:
        """All the descriptions. One that builds on another here is merged with it, so that it can be stored alone."""
        written = self._written()
        return {name: _with_bases_merged(name, written) for name in written}

    def read_once(self) -> "Shelf":
        """A shelf that reads the descriptions only the first time."""
        return Shelf(cache(self._written))

    def draft(self) -> "Shelf":
        """A shelf with the same file, which keeps new descriptions in memory and never writes."""
        return Shelf(self._read)

    def put(self, name: str, description: Description) -> None:
        """Use this description in place of any of that name, without writing it."""
        self._in_memory = {other: each for other, each in self._in_memory.items() if squeezed(other) != squeezed(name)}
        self._in_memory[name] = description

    def add(self, name: str, description: Description) -> None:
        """Write a new game. A shelf that is not `writable` keeps it in memory."""
        if self._write:
            self._write(name, description)
        else:
            self.put(name, description)
            self.unwritten[name] = description

    @property
    def writable(self) -> bool:
        return self._write is not None

    def names(self) -> list[str]:
        return [name for name in self.read() if NAME.fullmatch(name)]

    def name_of(self, spelling: str) -> str:
        """The name of the game that has this name or alias, even if it has a mistake; or nothing."""
        for name, description in self.read().items():
            aliases = description.get("aliases") if isinstance(description, dict) else None
            spellings = map(str, [name, *(aliases if isinstance(aliases, list) else ())])
            if name and squeezed(spelling) in map(squeezed, spellings):
                return name
        return ""

    def find(self, spelling: str) -> tuple[str, Description] | None:
        shelf = self.read_once()
        if not (name := shelf.name_of(spelling)):
            return None
        if isinstance(description := shelf.read()[name], Refused):
            raise description
        return own_game(name.lower(), description).name, description

    def games_and_mistakes(self) -> tuple[list[Game], list[str]]:
        """The games that can be dealt, and what is wrong with each of the others."""
        games, mistakes = [], []
        spelled: dict[str, str] = {}
        for name, description in self.read().items():
            try:
                if isinstance(description, Refused):
                    raise description
                if (first := spelled.setdefault(squeezed(name), name)) != name:
                    raise refusal(name, "name", f"it cannot be told from {quoted(first)}.")
                games.append(own_game(name.lower(), description))
            except Refused as error:
                mistakes.append(str(error))
        return games, mistakes
