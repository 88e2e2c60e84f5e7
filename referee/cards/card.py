"""A card, and how people spell it."""

import re
from collections.abc import Iterable

from referee.errors import Unreadable
from referee.text import quoted

# A card is a small integer, rank << 3 | suit, so that ranking can index by it and cards sort by rank, then suit.
Card = int
Cards = tuple[Card, ...]
Rank = int

JACK, KING, ACE = 11, 13, 14
RANKS = range(2, ACE + 1)
PICTURES = range(JACK, KING + 1)
SPADES, NO_SUIT = 3, 4  # Suits count up from clubs, through diamonds and hearts.
SUIT_NAMES = ("club", "diamond", "heart", "spade")

JOKER_RANK = ACE + 1  # No rank of the deck, so that jokers can be named among the wild ranks.
JOKERS: Cards = (JOKER_RANK << 3, JOKER_RANK << 3 | 1)  # Either is typed as the first.
Wild = frozenset[int]  # Ranks, and single cards. The lowest card is above the highest rank, so they cannot be confused.

DECK: Cards = tuple(rank << 3 | suit for rank in RANKS for suit in range(4))

_LETTERS = "..23456789TJQKA"
_NAMES = ". . two three four five six seven eight nine ten jack queen king ace joker"
_SUITS = {sign: suit for suit, signs in enumerate(("C♣♧", "D♦♢", "H♥♡", "S♠♤")) for sign in signs}
_IGNORED = re.compile(r"[\s,|()\[\]{}\ufe0e\ufe0f]+")
_CARD = re.compile(r"(JOKER|[*🃏])|(10|[2-9TJQKA])([CDHS♣♧♦♢♥♡♠♤]?)")


def make_card(rank: Rank, suit: int = NO_SUIT) -> Card:
    return rank << 3 | suit


def rank_of(card: Card) -> Rank:
    return card >> 3


def suit_of(card: Card) -> int:
    return card & 7


def read_cards(text: str) -> Cards:
    """Read cards, apart or run together: `As Kd`, `AsKd10h`, `[A♠, K♦]`, or bare ranks such as `KK9`."""
    cards = []
    for word in _IGNORED.split(text):
        spelled = word.upper()
        if _CARD.sub("", spelled):
            raise Unreadable(f"{quoted(word)} is not a card. Type a rank and a suit, like `As`, `Th` or `10h`.")
        for joker, rank, suit in _CARD.findall(spelled):
            number = 10 if rank == "10" else _LETTERS.index(rank)
            cards.append(JOKERS[0] if joker else make_card(number, _SUITS.get(suit, NO_SUIT)))
    return tuple(cards)


def rank_letter(rank: Rank) -> str:
    return _LETTERS[rank]


def rank_name(rank: Rank) -> str:
    return _NAMES.split()[rank]


def rank_plural(rank: Rank) -> str:
    return "sixes" if rank == 6 else rank_name(rank) + "s"


def spell(cards: Iterable[Card]) -> str:
    """Write cards as they are typed and stored: `As Kd`."""
    return _written(cards, ("c", "d", "h", "s", ""))


def pretty(cards: Iterable[Card]) -> str:
    """Write cards as they are shown: `A♠ K♦`."""
    return _written(cards, ("♣", "♦", "♥", "♠", ""))


def _written(cards: Iterable[Card], suits: tuple[str, ...]) -> str:
    return " ".join(["joker" if card in JOKERS else _LETTERS[card >> 3] + suits[card & 7] for card in cards])


def is_wild(card: Card, wild: Wild) -> bool:
    return card >> 3 in wild or card in wild


def as_wild(cards: Cards) -> Wild:
    """The set that makes these cards wild. A card with no suit makes its whole rank wild."""
    return frozenset(rank_of(card) if suit_of(card) == NO_SUIT or card in JOKERS else card for card in cards)


def wild_names(wild: Iterable[int]) -> list[str]:
    return [rank_plural(each) if each <= JOKER_RANK else f"the {pretty([each])}" for each in sorted(wild)]
