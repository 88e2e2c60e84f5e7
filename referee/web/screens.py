"""What a page shows of the night, as HTML. Call these with the ledger's lock held."""

from functools import lru_cache
from typing import NamedTuple

import segno
from markupsafe import Markup

from referee.cards.card import JOKERS, NO_SUIT, SUIT_NAMES, Card, pretty, rank_name, rank_of, spell, suit_of
from referee.display import tournament
from referee.display.owing import APPS
from referee.money.amounts import money
from referee.night.tournament.clock import blinds_text, time_text
from referee.table import spectator
from referee.table.table import Table
from referee.text import label, listed, ordinal, printable, subject
from referee.web.links import Role
from referee.web.templates import TEMPLATES


class Face(NamedTuple):
    """What is printed on a card."""

    word: str  # As it is typed.
    rank: str
    sign: str
    suit: str  # Its letter.
    spoken: str


def face(card: Card) -> Face:
    if card in JOKERS:
        return Face("joker", "★", "", "joker", "joker")
    word, name = spell([card]), rank_name(rank_of(card))
    rank = word[0].replace("T", "10")
    if suit_of(card) == NO_SUIT:
        return Face(word, rank, "", "", name)
    return Face(word, rank, pretty([card])[1], word[1], f"{name} of {SUIT_NAMES[suit_of(card)]}s")


_WORDS = (blinds_text, face, label, listed, money, ordinal, pretty, printable, subject, time_text)
_HELPERS = {each.__name__: each for each in _WORDS} | {"tournament": tournament, "apps": APPS}


def screen(table: Table, role: Role, table_link: str) -> Markup:
    """The HTML that shows the night: the whole screen for the table's link, or the heading above a pad."""
    view = table.view()
    clock = view.tournament if view.in_a_tournament and view.status == "open" else None
    shown = {
        "view": view,
        "hand": view.hand if view.status == "open" else None,
        "ruling": spectator.ruling(table),
        "clock": clock,
    }
    if role != "table":
        return Markup(TEMPLATES.get_template("screen_head.html").render(_HELPERS | shown))
    page = TEMPLATES.get_template("screen.html").render(
        _HELPERS | shown,
        buyers=spectator.buyers(table.night),
        side_game=spectator.side_game(table.night),
        payments=spectator.payments(table),
        house=table.night.state.house,
        stakes=spectator.stakes(table.night),
        qr_code=_qr_code(table_link),
    )
    return Markup(page)


def rules(table: Table) -> str:
    """The whole page of the rules of the game that was called."""
    return TEMPLATES.get_template("rules.html").render(_HELPERS, page=spectator.rules_page(table.night))


@lru_cache(maxsize=1)
def _qr_code(link: str) -> Markup:
    """The link's QR code as SVG.

    It is black on white in either colour scheme, since not every camera reads the reverse.
    """
    return Markup(segno.make_qr(link).svg_inline(omitsize=True, border=3, light="#fff"))
