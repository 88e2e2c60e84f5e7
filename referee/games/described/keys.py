"""The keys of a description, and the words for a mistake in one."""

import re
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from referee.text import did_you_mean, printable

Description = dict[str, Any]
# TOML has `inf` and `nan`, which could not be stored with a hand.
Number = int | Annotated[float, Meta(ge=0, le=1e15)]
Value = str | Number | bool | list[str | int]
Text = Annotated[str, Meta(max_length=400)]
Points = dict[str, Number | Annotated[list[Number], Meta(min_length=1, max_length=3)]]
# msgspec's words for what it expected and what it found, and ours.
_PLAINER = {
    "Expected": "it must be",
    ", got": ", not",
    "|": "or",
    ">=": "at least",
    "<=": "at most",
    "int": "a whole number",
    "float": "a decimal",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
    "Object": "it",
    "field": "key",
}
_CHOICES = {
    "split": "high, low or hilo",
    "stakes": "blinds or antes",
    "nobody": "best, split or redeal",
    "deck": "`6 up` or `7 up`",
    "dead": "`asked`",
    "from": "hand or down",
    "folded": "in or out",
}


class Mistake(Exception):
    """An error in a description, with the key that it is in."""

    def __init__(self, key: str, problem: object) -> None:
        self.key, self.problem = key, problem


class Table(Struct, frozen=True, kw_only=True, rename="kebab", forbid_unknown_fields=True):
    pass


class ShareKeys(Table, frozen=True, kw_only=True):
    best: Text
    name: str = ""
    source: Literal["hand", "down"] | None = msgspec.field(default=None, name="from")
    hole: int | str | None = None
    needs: int | str | None = None
    points: Points | None = None
    scoops: bool = False
    part: Annotated[int, Meta(ge=1)] | None = None


class FeeKeys(Table, frozen=True, kw_only=True):
    price: Number | str
    when: Text = ""
    up: Value | None = None


class RedealKeys(Table, frozen=True, kw_only=True):
    when: Text = ""
    up: Value | None = None
    folded: Literal["in", "out"] = "in"


class Keys(Table, frozen=True, kw_only=True):
    game: str = ""
    variations: list[str] = []
    settings: dict[str, Value] = {}
    title: Annotated[str, Meta(max_length=40)] = ""
    summary: Text = ""
    aliases: Annotated[list[Text], Meta(max_length=20)] = []
    players: tuple[Annotated[int, Meta(ge=2)], Annotated[int, Meta(ge=2)]] | None = None
    differ: list[Text] = []
    other_ways: dict[str, Text] = {}
    options: Annotated[dict[str, dict[str, Any]], Meta(max_length=10)] = {}

    stakes: Literal["blinds", "antes"] | None = None
    deck: Literal["6 up", "7 up"] | None = None
    play: Annotated[list[Text], Meta(max_length=40)] = []
    rounds: list[Annotated[str, Meta(pattern="^[a-z0-9-]{1,20}$")]] = []
    shows: int | str | None = None
    opens: Text = ""
    redeal: RedealKeys | None = None
    beat_the_deck: Annotated[int, Meta(ge=0, le=13)] = 0
    fees: Annotated[dict[str, FeeKeys], Meta(max_length=12)] = {}

    # A board game in short. Its cards are single letters, placed by `grid` and turned by `streets`.
    cards: Annotated[int, Meta(ge=1, le=7)] | None = None
    streets: Annotated[list[str], Meta(min_length=1, max_length=12)] | None = None
    discards: list[Annotated[int, Meta(ge=0)]] = []
    grid: list[str] = []
    lines: Annotated[dict[str, str], Meta(max_length=24)] = {}
    whole_line: bool = False
    hole: Annotated[int, Meta(ge=0, le=5)] | str | None = None

    split: Literal["high", "low", "hilo"] = "high"
    pot: Annotated[list[Text | ShareKeys], Meta(min_length=1, max_length=3)] | None = None
    points: Points | None = None
    nobody: Literal["best", "split", "redeal"] = "best"
    wild: Value | None = None
    dead: Literal["asked"] | None = None

    # Only for the games that come with the program.
    kin: str = ""
    becomes: dict[str, str] = {}
    phh: dict[str, str] = {}
    defaults: dict[str, str] = {}
    offers: list[str] = []  # Its only variations, if not all that its pot allows.

    @property
    def wild_items(self) -> list[Any]:
        """The value of `wild` as a list, however it was written."""
        if isinstance(self.wild, list):
            return self.wild
        return [] if self.wild in (None, False, "none", "off") else [self.wild]


KEYS = Keys.__struct_encode_fields__
BUILT_IN_ONLY = ("kin", "becomes", "phh", "defaults", "offers")
# What names and explains a game, and so does not pass to one that is built on it.
NOT_INHERITED = ("title", "summary", "aliases", "differ", "other-ways", "kin", "becomes", "phh", "offers")


def read_keys(description: Description) -> Keys:
    if unknown := [key for key in description if key not in KEYS]:
        raise Mistake(unknown[0], f"there is no such key.{did_you_mean(unknown[0], KEYS) or ' See `play` and `pot`.'}")
    try:
        return msgspec.convert(description, Keys)
    except msgspec.ValidationError as error:
        problem, _, path = str(error).partition(" - at `$.")
        parts = re.findall(r"[\w-]+", path)
        inside = f"in `{printable(path.rstrip('`'))}`, " if len(parts) > 1 and parts[0] in ("pot", "fees") else ""
        raise Mistake(parts[0], inside + _plainly(problem, parts[-1])) from None


def _plainly(problem: str, key: str) -> str:
    """Reword one of msgspec's errors for someone who writes TOML."""
    if problem.startswith("Invalid enum value"):
        return f"`{key}` is {_CHOICES[key]}."
    problem = printable(problem).replace(" | null", "").replace("`", "")
    return re.sub(r"\w+|, got|\||[<>]=", lambda word: _PLAINER.get(word[0], word[0]), problem) + "."


def built_on(base: Description, changes: Description) -> Description:
    """Merge changes into a base description. New `play` or `streets` also drop the base's other keys for dealing."""
    dropped = {*NOT_INHERITED, "game"}
    if "play" in changes or "streets" in changes:
        dropped |= {"play", "streets", "discards", "rounds", "players", "shows", *["cards"] * ("play" in changes)}
    dropped |= {"split"} if "pot" in changes else {"pot"} if "split" in changes else set()
    whole = {key: value for key, value in base.items() if key not in dropped} | changes
    if isinstance(base.get("fees"), dict) and isinstance(changes.get("fees"), dict):
        whole["fees"] = base["fees"] | changes["fees"]
    return whole


def read_range(key: str, value: int | str, most: int) -> tuple[int, int]:
    """Read a number like `2`, or a range like `"0-2"`, as its least and its most."""
    found = re.fullmatch(r"([0-9]{1,2})(?:\s*-\s*([0-9]{1,2}))?", str(value).strip())
    if not found or not int(found[1]) <= int(found[2] or found[1]) <= most:
        raise Mistake(key, f'give a number up to {most}, or two with a dash between, like "2-4".')
    return int(found[1]), int(found[2] or found[1])
