"""The dealer's and the host's pad, as HTML. Call this with the ledger's lock held."""

from typing import NamedTuple

from markupsafe import Markup
from msgspec import to_builtins

from referee.cards.card import JOKERS, NO_SUIT, SUIT_NAMES, Card, Cards, pretty, rank_name, rank_of, spell, suit_of
from referee.table.pad.layout import pad_of
from referee.table.table import Table
from referee.web.links import Role
from referee.web.templates import TEMPLATES


class Face(NamedTuple):
    word: str  # As it is typed.
    rank: str
    suit: str
    colour: str  # The class that style.css colours it by.
    name: str  # For a screen reader.


def _face(card: Card) -> Face:
    if card in JOKERS:
        return Face("joker", "★", "", "joker", "joker")
    word, rank = spell([card]), rank_name(rank_of(card))
    sign = word[0].replace("T", "10")
    if suit_of(card) == NO_SUIT:
        return Face(word, sign, "", "", rank)
    return Face(word, sign, pretty([card])[1], word[1], f"{rank} of {SUIT_NAMES[suit_of(card)]}s")


def _by_suit(deck: Cards) -> list[list[Face]]:
    """Aces first. A joker takes the spare place at the end of a suit."""
    faces = [_face(card) for card in sorted(deck, reverse=True)]
    jokers = [face for face in faces if face.colour == "joker"]
    return [[face for face in faces if face.colour == suit] + jokers[at : at + 1] for at, suit in enumerate("shdc")]


def pad(table: Table, role: Role) -> Markup:
    drawn = pad_of(table.night, is_host=role == "host")
    template = TEMPLATES.get_template("pad.html")
    return Markup(template.render(pad=drawn, deck=_by_suit(drawn.deck), face=_face, as_data=to_builtins))
