"""The floor's rulings on the arguments that a table has. Their text is in `floor.toml`."""

from collections.abc import Sequence
from pathlib import Path

import tomli
from msgspec import Struct, convert

from referee.games.setup.pages import Page, Section
from referee.hand.rules import Rules
from referee.language.stems import stems


class FloorRuling(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    aliases: tuple[str, ...]
    ruling: str
    to_type: str
    source: str
    incidents: str = ""


_WRITTEN = tomli.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
RULINGS = convert(_WRITTEN["rulings"], tuple[FloorRuling, ...])


def floor_page(rules: Rules) -> Page:
    names = [", ".join(each.name for each in RULINGS) + "."]
    lead = "Rulings on the table's arguments. Ask for one by name, like `rules string bet`."
    return Page("The floor", lead, [Section("There is a ruling on", names)])


def ruling_page(ruling: FloorRuling) -> Page:
    sections = [Section("Type", [ruling.to_type]), Section("Source", [ruling.source])]
    return Page(ruling.name.capitalize(), ruling.ruling, sections)


def find_ruling(words: Sequence[str]) -> FloorRuling | None:
    """The ruling with the longest name all of whose words were typed, in any order."""
    asked = set(stems(" ".join(words)))
    found = [(len(name), each) for each in RULINGS for name in (each.name, *each.aliases) if asked >= set(stems(name))]
    return max(found, key=lambda pair: pair[0])[1] if found else None
