"""The settings that change a game's description: `cards=`, `wild=`, `half=`, and the price of a fee."""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from referee.cards.home_scales import CardOfASuit
from referee.errors import Illegal, Unreadable
from referee.games.described.keys import Description, Keys, Mistake, read_keys, read_range
from referee.games.described.shares import read_scale
from referee.games.described.stages import read_stages
from referee.games.setup import catalogue
from referee.hand.game import Game
from referee.hand.rules import HOUSE_RULES, HouseRule, number_from, read_rule
from referee.text import quoted

CHANGES = {
    "cards": HouseRule(number_from(1, 7), "the game's", "How many cards are dealt down at first."),
    "half": HouseRule(str, "none", 'A second share, like `half="high spade"`.', ("high-spade", "low-spade", "badugi")),
}
_RANKS = re.compile("[0-9tjqka, ]*")
_NOTHING = ("none", "off")
_KEPT = ("title", "summary", "aliases", "kin", "variations")


def with_changes(game: Game, variations: Sequence[str], settings: Mapping[str, str]) -> tuple[Game, dict[str, str]]:
    """Rebuild the game with the settings that change its description. Also returns the other settings."""
    asked = {key: value for key, value in settings.items() if _changes_the_description(game, key, value)}
    left = {key: value for key, value in settings.items() if key not in asked}
    if not asked:
        return game, left
    if twin := next((game.becomes[word] for word in variations if word in game.becomes), None):
        game = catalogue.game_named(twin)
    for key, value in asked.items():
        game = _with_change(game, key, value)
    # Wild cards on the line take the place of the house's.
    return game, left | ({"wild": "none"} if "wild" in asked else {})


def _changes_the_description(game: Game, key: str, value: str) -> bool:
    if key == "wild":  # Plain ranks are a house rule, which any game takes.
        if value.lower() in _NOTHING:
            return bool(game.written and "wild" in game.written.description)
        return not _RANKS.fullmatch(value.lower())
    return key not in game.settings and key not in HOUSE_RULES and (key in CHANGES or key in game.fees)


def _with_change(game: Game, key: str, value: str) -> Game:
    if not (written := game.written):
        advice = "It takes only a list of ranks, like `wild=3,9`." if key == "wild" else "Leave it out."
        raise Illegal(f"{game.title} has a flow of its own, which {quoted(f'{key}={value}')} cannot change.", advice)
    keys = read_keys(written.description)
    try:
        match key:
            case "cards":
                changes = _cards(keys, read_rule(key, value, CHANGES[key]))
            case "wild":
                changes = _wild(keys, value.lower())
            case "half":
                changes = _half(game, keys, read_rule(key, value, CHANGES[key]))
            case _:
                changes = {"fees": {key: {"price": _spaced(value), "when": game.fees[key].when}}}
        before, after = written.changed({}), written.changed(changes)
    except Mistake as mistake:
        problem = f"{quoted(f'{key}={value}')} does not fit {game.title}: {mistake.problem}"
        raise Unreadable(problem, f"Leave `{key}=` out, or give it another value.") from None
    # A game may have more than its description says, as Onion has variations of its own.
    fields = [f for f in Game.__struct_fields__ if f not in _KEPT and getattr(before, f) != getattr(after, f)]
    described = {each.name for each in before.variations}
    variations = (*(each for each in game.variations if each.name not in described), *after.variations)
    return replace(game, **{f: getattr(after, f) for f in fields}, variations=variations, becomes={}, phh={})


def _cards(keys: Keys, cards: int) -> Description:
    if keys.shows is None:
        return {"cards": cards}
    more = cards - read_stages(keys)[0].moves[0].count
    least, most = read_range("shows", keys.shows, 26)
    return {"cards": cards, "shows": f"{max(least + more, 1)}-{max(most + more, 1)}"}


def _wild(keys: Keys, value: str) -> Description:
    """The change for `wild=`. The cards are added to the game's own wild cards, and `none` removes those."""
    if value in _NOTHING:
        return {"wild": []}
    added = [_spaced(each) for each in value.split(",")]
    if len({each for each in added if each.startswith(("after", "asked"))}) > 1:
        raise Mistake("wild", "only one rank can be named during a hand.")
    return {"wild": [*keys.wild_items, *added]}


def _half(game: Game, keys: Keys, value: str) -> Description:
    """The change for `half=`, which adds a second share to the pot."""
    if game.way == "hilo":
        raise Mistake("half", "its pot is split already.")
    first = keys.pot[0] if keys.pot else keys.split
    first_scale = " ".join((first if isinstance(first, str) else first.best).lower().split())
    if (best := _spaced(value)) == first_scale:
        raise Mistake("half", "that is what wins the first half.")
    name, scale = read_scale(best, {})
    share: Description = {"best": best} | ({"from": "down"} if isinstance(scale, CardOfASuit) else {})
    if name in ("", (not isinstance(first, str) and first.name) or read_scale(first_scale, {})[0]):
        share["name"] = "bonus"
    assert game.written
    return {"pot": [*game.written.description.get("pot", [keys.split]), share]}


def _spaced(value: str) -> str:
    """Replace the hyphens between words by spaces: `high-spade` becomes `high spade`, but `2-7` and `a-6` stay."""
    return re.sub(r"(?<=[a-z]{2})-|-(?=[a-z]{2})", " ", value)
