"""Rules pages that are written in TOML.

An item is a text, or a table with a `text` and its conditions. A name in braces is filled in: `written_page` lists
those that every game has, `prose.toml` has shared sentences, and `{pages.BET_LINES}` is one that code shares too.
"""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

import tomli
from msgspec import Struct, convert, field

from referee.games.common import pages
from referee.games.common.layouts import who_opens
from referee.hand.game import Game, Play
from referee.hand.rules import Rules


class Conditional(Struct, frozen=True, forbid_unknown_fields=True):
    """A text that is told `if` any of some words of the `deal` line hold, `unless` any of some others do."""

    text: str
    needs: frozenset[str] = field(default=frozenset(), name="if")
    unless: frozenset[str] = frozenset()

    def is_told(self, holding: Collection[str]) -> bool:
        return self.unless.isdisjoint(holding) and not (self.needs and self.needs.isdisjoint(holding))


Items = Sequence[str | Conditional]


class _WrittenPlay(Struct, frozen=True, forbid_unknown_fields=True):
    """The parts of a `Play`, before they are filled in."""

    steps: Items
    typing: Items
    winning: Items = ()
    differ: Items = ()
    aim: bool = True


def toml_beside(module_file: str) -> dict[str, Any]:
    """The TOML file that has the name of this Python file."""
    return tomli.loads(Path(module_file).with_suffix(".toml").read_text(encoding="utf-8"))


def filled(items: Items, holding: Collection[str], words: Mapping[str, object]) -> list[str]:
    """The items that are told, filled in. A word with several lines makes an item of each."""
    texts = [item if isinstance(item, str) else item.text if item.is_told(holding) else "" for item in items]
    return [line for text in texts for line in text.format_map(words).splitlines()]


def written_page(module_file: str, game: Game, rules: Rules, **own_words: object) -> Play:
    """A game's page, from the TOML file beside its code. Its settings, and its `own_words`, may stand in braces too."""
    written = convert(toml_beside(module_file), _WrittenPlay)
    settings = {key: rules.money(value) if game.settings[key].amounts else value for key, value in game.values.items()}
    holding = {*game.chosen, *(f"{key}={value}" for key, value in settings.items())}
    if rules.straights is not None:
        holding.add("straights=on" if rules.straights else "straights=off")
    words = toml_beside(__file__) | {
        "pages": pages,
        "ante": rules.money(rules.ante),
        "deal": pages.deal_text(game.cards),
        "carries_over": pages.carries_over(rules),
        "who_opens": who_opens(game, rules) if game.contest else "",
        "showdown_steps": "\n".join(pages.showdown_steps(game, rules)),
        "showdown_lines": "\n".join(pages.showdown_lines(game, rules)),
    }
    parts = (written.steps, written.typing, written.winning, written.differ)
    steps, typing, winning, differ = (filled(part, holding, words | settings | own_words) for part in parts)
    return Play(steps, typing, winning, differ, aim=written.aim)
