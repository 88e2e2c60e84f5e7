"""The description that `save` keeps of the last game."""

from collections.abc import Sequence
from itertools import count

from referee.errors import Illegal, Unreadable
from referee.games.described.keys import NOT_INHERITED, Description
from referee.games.setup import catalogue
from referee.games.setup.calls import read_call
from referee.games.setup.descriptions import NAME, PAGES, Shelf, own_game
from referee.games.setup.words import variations_and_settings
from referee.text import quoted


def description_to_save(name: str, last_deal: Sequence[str], shelf: Shelf) -> Description:
    """A description that deals what the words of `last_deal` did. The name must be free."""
    if not last_deal:
        raise Illegal("No game has been dealt, so there is none to save.", f"Deal it first, and then `save {name}`.")
    if not NAME.fullmatch(name):
        raise Unreadable(
            f"{quoted(name)} cannot name a game.", "Use up to 40 letters, digits and hyphens, like `save tuesday`."
        )
    shelf = shelf.read_once()
    if _is_taken(name, shelf):
        free = next(other for number in count(2) if not _is_taken(other := f"{name[:36]}-{number}", shelf))
        refusal = Illegal(f"The name {quoted(name)} is taken.", f"Choose another, like `save {free}`.")
        refusal.offer = f"save {free}"
        raise refusal
    call = read_call(last_deal, {}, shelf)
    variations, settings = variations_and_settings(call.words[1:])
    # One of the table's own is copied, so that the new game outlasts it.
    base = {key: value for key, value in (call.own or {"game": call.words[0]}).items() if key not in NOT_INHERITED}
    added = {"variations": [*base.get("variations", []), *variations], "settings": base.get("settings", {}) | settings}
    description = base | {key: value for key, value in added.items() if value}
    own_game(name, description)
    return description


def _is_taken(name: str, shelf: Shelf) -> bool:
    return bool(name in PAGES or catalogue.find_words(name) or shelf.name_of(name))
