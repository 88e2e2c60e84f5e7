"""What a description says of typed cards: which up cards call for a fee or a redeal, and what opens the betting."""

from referee.cards import kinds
from referee.cards.card import JOKERS, RANKS, Wild, as_wild, rank_name, rank_of, rank_plural, read_cards
from referee.errors import Unreadable
from referee.games.described.keys import Mistake, Value
from referee.games.described.shares import HANDS
from referee.hand.game import Openers
from referee.text import printable, quoted


def read_up_cards(key: str, written: Value | None, has_up_cards: bool, name: str = "") -> Wild:
    """The ranks and cards of an `up` key. Without one, a fee that is named after a rank is for that rank."""
    if written is None:
        return frozenset(rank for rank in RANKS if name in (rank_name(rank), rank_plural(rank)))
    if written in (False, "none", []):
        return frozenset()
    text = " ".join(map(str, written)) if isinstance(written, list) else str(written)
    try:
        cards = read_cards(text)
    except Unreadable:
        cards = ()
    if not cards:
        raise Mistake(key, f'`up` {quoted(text)} is not a rank like 3, a card like "Qs", or a list of them.')
    if not has_up_cards:
        raise Mistake(key, "`up` needs a step that turns cards face up, `up` or `roll`.")
    return as_wild(cards)


def read_openers(written: str) -> Openers | None:
    """Read `opens` as a hand that can be checked, like `jacks` or `trips`. None for any other words."""
    text = " ".join(written.lower().split()).removesuffix(" or better").removeprefix("a ").removeprefix("pair of ")
    if text in HANDS:
        return Openers(printable(text), (HANDS[text],))
    ranks = [rank for rank in RANKS if text == rank_plural(rank)] * 2
    try:
        ranks = ranks or [rank_of(card) for card in read_cards(text) if card not in JOKERS]
    except Unreadable:
        return None
    if len(set(ranks)) != 1 or not 2 <= len(ranks) <= 4:
        return None
    name = f"{('a pair of', 'three', 'four')[len(ranks) - 2]} {rank_plural(ranks[0])}"
    return Openers(name, (kinds.kind_of_sets(len(ranks), 1), *ranks))
