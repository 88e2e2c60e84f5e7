"""The dealer's and the host's pad, as HTML. Call this with the ledger's lock held."""

from markupsafe import Markup
from msgspec import to_builtins

from referee.cards.card import Cards
from referee.table.pad.layout import pad_of
from referee.table.table import Table
from referee.web.links import Role
from referee.web.screens import Face, face
from referee.web.templates import TEMPLATES


def _by_suit(deck: Cards) -> list[list[Face]]:
    """The deck in a row for each suit, aces first. A joker takes the spare place at the end of a row."""
    faces = [face(card) for card in sorted(deck, reverse=True)]
    jokers = [each for each in faces if each.suit == "joker"]
    return [[each for each in faces if each.suit == suit] + jokers[at : at + 1] for at, suit in enumerate("shdc")]


def pad(table: Table, role: Role) -> Markup:
    drawn = pad_of(table.night, is_host=role == "host")
    template = TEMPLATES.get_template("pad.html")
    return Markup(template.render(pad=drawn, deck=_by_suit(drawn.deck), face=face, as_data=to_builtins))
