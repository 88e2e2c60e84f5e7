"""Cards that were given without suits: whether that can matter at a showdown, and which suits odds should take."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from referee.cards.card import (
    JOKER_RANK,
    NO_SUIT,
    RANKS,
    Card,
    Cards,
    make_card,
    pretty,
    rank_letter,
    rank_of,
    rank_plural,
    read_cards,
    spell,
    suit_of,
)
from referee.cards.scales import High
from referee.errors import Illegal
from referee.hand.cards import TYPE_THE_SUITS
from referee.hand.contest import Contest, Holes
from referee.language.reader import are_cards
from referee.text import label

_SUITS = (3, 2, 1, 0)
_TWO_RANKS = re.compile(r"(.*=)?((?:10|[2-9TJQKA]){2})(s|o|suited|offsuit|off)", re.IGNORECASE)
_PAIRS = {rank_plural(rank): rank_letter(rank) * 2 for rank in RANKS} | {"deuces": "22"}


def is_bare(card: Card) -> bool:
    return suit_of(card) == NO_SUIT


def check_suits(contest: Contest, holes: Holes, boards: Sequence[Cards], *, odd_chip_by_suit: bool) -> None:
    """Refuse bare ranks if their suits could change a hand or a share."""
    known = {card for cards in (*holes.values(), *boards) for card in cards}
    if not any(map(is_bare, known)):
        return
    if odd_chip_by_suit:
        raise Illegal("Suits can matter here: they decide who gets an odd chip.", TYPE_THE_SUITS)
    if max(contest.wild, default=0) > JOKER_RANK:
        raise Illegal("Suits can matter here: they decide which cards are wild.", TYPE_THE_SUITS)
    size = max(map(len, holes.values())) + len(boards[0])
    for side in contest.sides_to_read:
        if not side.scale.needs_suits(size):
            continue
        for (player, hole), board in product(holes.items(), boards):
            if not any(map(is_bare, hole + board)):
                continue
            if not isinstance(side.scale, High):
                raise Illegal(
                    f"Suits can matter here: they count in {label(player)}'s {side.name} hand.", TYPE_THE_SUITS
                )
            ways = [hole + board, *_most_suited(hole + board, known)]
            hands = [contest.read(side, way[: len(hole)], way[len(hole) :], holes) for way in ways]
            if len({hand.score if hand else 0 for hand in hands}) > 1:
                raise Illegal(f"Suits can matter here: {label(player)} could have a flush.", TYPE_THE_SUITS)


def _most_suited(cards: Cards, known: set[Card]) -> Iterator[Cards]:
    """Each way to give one suit to as many of the bare cards as can have it."""
    for suit in _SUITS:
        places: dict[Card, list[int]] = {}
        for at, card in enumerate(cards):
            if is_bare(card) and make_card(rank_of(card), suit) not in known:
                places.setdefault(card, []).append(at)
        for chosen in product(*places.values()):
            yield tuple(make_card(rank_of(card), suit) if at in chosen else card for at, card in enumerate(cards))


def without_shorthand(words: Sequence[str], others: Cards) -> tuple[list[str], bool]:
    """Replace `AKs`, `AKo` and `aces` by cards, avoiding the `others`. Also returns whether a suit was chosen."""
    joined: list[str] = []
    for word in words:
        if joined and word.lower() in ("suited", "offsuit", "off") and _TWO_RANKS.fullmatch(joined[-1] + word):
            joined[-1] += word
        elif word != "pocket":
            joined.append(_PAIRS.get(word, word))
    # With a capital and then a small letter, `Tao` is a name.
    found = [None if re.fullmatch("[A-Z][a-z]o", word) else _TWO_RANKS.fullmatch(word) for word in joined]
    texts = [word.rpartition("=")[2] for word, short in zip(joined, found, strict=True) if not short]
    taken = [*others, *(card for text in texts if are_cards(text) for card in read_cards(text))]
    before = len(taken)
    for at, short in enumerate(found):
        if short:
            cards = read_cards(short[2])
            if short[3].lower().startswith("s"):
                taken += (cards := _of_one_suit(cards, taken))
            joined[at] = (short[1] or "") + spell(cards).replace(" ", "")
    return joined, len(taken) > before


def _of_one_suit(bare: Cards, taken: Sequence[Card]) -> Cards:
    used = Counter(map(suit_of, taken))
    for suit in sorted(_SUITS, key=used.__getitem__):
        cards = tuple(make_card(rank_of(card), suit) for card in bare)
        if len(set(cards).difference(taken)) == len(cards):
            return cards
    raise Illegal(f"{pretty(bare)} cannot be of one suit here.")


def with_suits(groups: Sequence[Cards]) -> list[Cards]:
    """Give each bare card a suit: one that its own group lacks if possible, and then the least used."""
    taken = [card for cards in groups for card in cards if not is_bare(card)]
    filled = [list(cards) for cards in groups]
    for cards in filled:
        for at, card in enumerate(cards):
            free = [suit for suit in _SUITS if make_card(rank_of(card), suit) not in taken]
            if is_bare(card) and free:  # A fifth card of a rank stays bare, and is refused with the other faults.
                own, used = Counter(map(suit_of, cards)), Counter(map(suit_of, taken))
                cards[at] = make_card(rank_of(card), min(free, key=lambda suit: (own[suit], used[suit])))
                taken.append(cards[at])
    return [tuple(cards) for cards in filled]
