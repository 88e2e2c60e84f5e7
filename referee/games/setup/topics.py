"""The pages that hold for every game: betting, table manners and the ranking of hands.

Their text is in `topics.toml`.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Literal

from msgspec import Struct, convert

from referee.cards.card import rank_name
from referee.errors import Unknown, Unreadable
from referee.games.common.prose import Items, filled, toml_beside
from referee.games.setup.calls import read_call, rules_of_any_game, set_up
from referee.games.setup.descriptions import Shelf
from referee.games.setup.floor import RULINGS, find_ruling, floor_page, ruling_page
from referee.games.setup.pages import Page, Section, limit_text, page_of
from referee.hand.rules import Rules
from referee.hand.steps.dealing import wild_text
from referee.money.betting import pot_limit
from referee.text import did_you_mean, quoted, when


class _WrittenSection(Struct, frozen=True, forbid_unknown_fields=True):
    heading: str
    items: Items
    style: Literal["list", "steps"] = "list"


class _Topic(Struct, frozen=True, forbid_unknown_fields=True):
    lead: str
    sections: list[_WrittenSection]


def _topic_page(name: str, topic: _Topic, rules: Rules) -> Page:
    money, (small, big) = rules.money, rules.blinds
    middle, bet = 80 * rules.chip, 20 * rules.chip
    most = pot_limit(middle + bet, bet, 0, rules.pot_rule, rules.round_pot)
    amounts = {"small": small, "big": big, "chip": rules.chip, "bb_ante": rules.bb_ante}
    example = {"middle": middle, "bet": bet, "most": most}
    words = {key: money(amount) for key, amount in (amounts | example).items()} | {
        "rules": rules,
        "limit": limit_text(rules, rounds=4),
        "moving": "big blind" if rules.button_rule == "dead" else "button",
        "ties": "from the button's left" if rules.odd_chip == "seat" else "by the highest card played, spades first",
        "qualifier": f"the {rank_name(rules.qualifier)}" if rules.qualifier else "the qualifier, usually the eight",
        "wild": wild_text(rules.wild) if rules.wild else "",
    }
    holding = {
        when(rules.bb_ante, "bb-ante"),
        when(rules.complete_small_blind, "complete-small-blind"),
        when(rules.straights is False, "straights=off"),
    }
    sections = [Section(each.heading, filled(each.items, holding, words), each.style) for each in topic.sections]
    return Page(name.capitalize(), topic.lead, sections)


_TOPICS = convert(toml_beside(__file__), dict[str, _Topic])
TOPIC_PAGES: dict[str, Callable[[Rules], Page]] = {
    **{name: partial(_topic_page, name, topic) for name, topic in _TOPICS.items()},
    "floor": floor_page,
}


def find_page(words: Sequence[str], house: Mapping[str, str], shelf: Shelf) -> Page:
    """The page that `rules` and these words ask for: a game as they would deal it, or one of the topics."""
    name, *settings = words
    if name.lower() == "floor" and settings:
        name, words = "", settings
    if (topic := TOPIC_PAGES.get(name.lower())) and not (name.lower() == "floor" and shelf.find(name)):
        if other := [word for word in settings if "=" not in word]:
            raise Unreadable(
                f"`rules {name.lower()}` takes only house rules, like `limit=2/4`, not {quoted(other[0])}."
            )
        return topic(rules_of_any_game(house, settings))
    try:
        return page_of(*set_up(read_call(words, house, shelf)))
    except Unknown:
        if ruling := find_ruling(words):
            return ruling_page(ruling)
        if hint := did_you_mean(" ".join(words), [*TOPIC_PAGES, *(each.name for each in RULINGS)]):
            raise Unknown(f"There is no game or page {quoted(' '.join(words))}.{hint}") from None
        raise
