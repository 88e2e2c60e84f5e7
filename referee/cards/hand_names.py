"""Hands as a dealer names them, such as `aces full` or `queen high flush`, and which of several such hands wins."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import combinations, permutations

from msgspec import Struct

from referee.cards import kinds
from referee.cards.card import ACE, RANKS, Cards, Rank, make_card, rank_letter, rank_name, rank_plural
from referee.cards.home_scales import ACE_TO_SIX, Soko
from referee.cards.kinds import Kind, ace_low
from referee.cards.scales import DeuceToSeven, High, Low, Scale


class NamedHand(Struct, frozen=True):
    kind: Kind
    ranks: tuple[Rank, ...] = ()  # Those that were said, each once, in the order that they are compared.
    place: int | None = None  # Against the board: 0 for an overpair, 1 for top pair, and so on down.
    low: bool = False  # Said as a low, like `eight six low`.


_NAMES = {
    tuple(name.split()): hand
    for hand, names in {
        NamedHand(kinds.HIGH_CARD): "high card, no pair, nothing",
        NamedHand(kinds.PAIR): "pair, one pair, 1 pair, pocket pair",
        NamedHand(kinds.PAIR, place=0): "overpair, over pair",
        NamedHand(kinds.TWO_PAIR): "two pair, two pairs, 2 pair, 2 pairs",
        NamedHand(kinds.TRIPS): "three kind, 3 kind, trips, trip, set",
        NamedHand(kinds.STRAIGHT): "straight",
        NamedHand(kinds.STRAIGHT, (ACE,)): "broadway, broadway straight",
        NamedHand(kinds.STRAIGHT, (5,)): "wheel, bicycle, wheel straight",
        NamedHand(kinds.FLUSH): "flush",
        NamedHand(kinds.FLUSH, (ACE,)): "nut flush",
        NamedHand(kinds.FULL_HOUSE): "full house, fullhouse, full boat, boat, full",
        NamedHand(kinds.QUADS): "four kind, 4 kind, quads, quad",
        NamedHand(kinds.STRAIGHT_FLUSH): "straight flush",
        NamedHand(kinds.STRAIGHT_FLUSH, (ACE,)): "royal, royal flush, royal straight flush",
        NamedHand(kinds.STRAIGHT_FLUSH, (5,)): "steel wheel",
        NamedHand(kinds.FIVES): "five kind, 5 kind, quints",
    }.items()
    for name in names.split(", ")
}
_ONE = {word: rank for rank in RANKS for word in (rank_name(rank), rank_letter(rank).lower()) if word != "a"}
_ONE |= {"10": 10, "deuce": 2, "trey": 3}
_SEVERAL = {word + ending: rank for word, rank in _ONE.items() for ending in ("s", "'s")}
_SEVERAL |= {"sixes": 6, "bullets": ACE, "rockets": ACE, "cowboys": 13, "ladies": 12}
_PLACES = {"top": 1, "nut": 1, "second": 2, "middle": 2, "bottom": 3}
_FILLER = ("a", "an", "the", "of", "and", "with", "to", "kicker")
_BESIDE = ("high", "low", "up", "over", "pocket")
_SETS: dict[Kind, tuple[int, ...]] = {
    kinds.PAIR: (2,),
    kinds.TWO_PAIR: (2, 2),
    kinds.TRIPS: (3,),
    kinds.FULL_HOUSE: (3, 2),
    kinds.QUADS: (4,),
    kinds.FIVES: (5,),
}
_RUNS, _FLUSHES = (kinds.STRAIGHT, kinds.STRAIGHT_FLUSH), (kinds.FLUSH, kinds.STRAIGHT_FLUSH)
HAND_WORDS = frozenset({word for name in _NAMES for word in name}.union(_ONE, _SEVERAL, _PLACES, _FILLER, _BESIDE))


def read_hand_name(words: Sequence[str]) -> NamedHand | None:
    """The hand that these lower-case words name, if every one of them belongs to the name."""
    said = [part for word in words for part in word.split("-") if part and part not in _FILLER]
    hand, rest = _take_kind(said)
    places = [_PLACES[word] for word in rest if word in _PLACES]
    rank_words = [word for word in rest if word not in _PLACES and word not in _BESIDE]
    if places[1:] or any(word not in _ONE and word not in _SEVERAL for word in rank_words):
        return None
    if not (hand := hand or _kind_by_ranks(rank_words, rest)):
        return None
    sets = _SETS.get(hand.kind, ())
    if hand.kind not in (kinds.HIGH_CARD, kinds.TWO_PAIR) and "up" in rest:
        return None
    if sets and rank_words[1:] and _is_counted(rank_words):
        rank_words = rank_words[1:]
    # The sets are compared first, wherever the kicker was said.
    ranks = [(_SEVERAL | _ONE)[word] for word in sorted(rank_words, key=lambda word: word not in _SEVERAL)]
    if hand.kind == kinds.TWO_PAIR:
        ranks[:2] = sorted(ranks[:2], reverse=True)
    if len(set(ranks)) < len(ranks) or (hand.ranks and ranks) or (not sets and any(w in _SEVERAL for w in rank_words)):
        return None
    if hand.kind in _RUNS and ranks[1:]:  # `five to nine`, or `ace to five`.
        ranks = [5 if {ACE, 5} <= set(ranks) else max(ranks)]
    return NamedHand(hand.kind, hand.ranks or tuple(ranks), places[0] if places else hand.place, hand.low)


def _take_kind(words: list[str]) -> tuple[NamedHand | None, list[str]]:
    """The longest name of a kind among the words, and the other words."""
    for length in (3, 2, 1):
        for at in range(len(words) - length + 1):
            if hand := _NAMES.get(tuple(words[at : at + length])):
                return hand, words[:at] + words[at + length :]
    return None, words


def _is_counted(rank_words: list[str]) -> bool:
    """Whether the first word is a count and not a rank, as in `three kings`."""
    return _ONE.get(rank_words[0], ACE) <= 5 and rank_words[1] in _SEVERAL


def _kind_by_ranks(rank_words: list[str], words: list[str]) -> NamedHand | None:
    """The kind of `four twos`, `nines`, `aces up`, `kings and fours`, `ace high` or `seven low`."""
    sets = sum(word in _SEVERAL for word in rank_words)
    if not sets:
        is_named = rank_words and not {"high", "low"}.isdisjoint(words)
        return NamedHand(kinds.HIGH_CARD, low="low" in words) if is_named else None
    if "over" in words or sets > 2:  # `kings over fours` is two pair at some tables, and a full house at others.
        return None
    if rank_words[1:] and _is_counted(rank_words):
        return NamedHand(kinds.kind_of_sets(_ONE[rank_words[0]], 1)) if sets == 1 else None
    return NamedHand(kinds.TWO_PAIR if sets == 2 or "up" in words else kinds.PAIR)


def spoken_name(hand: NamedHand) -> str:
    """The hand in a sentence: `a flush`, `aces full`, `top pair`."""
    kind, ranks = hand.kind, hand.ranks
    if not ranks:
        places = ("an overpair", "top {}", "second {}", "bottom {}")
        what = {kinds.PAIR: "pair", kinds.TRIPS: "set", kinds.TWO_PAIR: "two pair"}.get(kind)
        return places[hand.place].format(what) if what and hand.place is not None else kinds.KIND_NAMES[kind]
    if kind == kinds.HIGH_CARD:
        return f"{'-'.join(map(rank_name, ranks))} {'low' if hand.low else 'high'}"
    sets = _SETS.get(kind, (5,))
    if len(ranks) < len(sets):
        return f"{rank_plural(ranks[0])} {'up' if kind == kinds.TWO_PAIR else 'full'}"
    name = kinds.high_name(kind, [rank for rank, size in zip(ranks, sets, strict=False) for _ in range(size)])
    if kind == kinds.PAIR or kind not in _SETS:
        name = f"{'an' if name.startswith(('ace', 'eight')) else 'a'} {name}"
    others = "-".join(map(rank_name, ranks[len(sets) :]))
    return f"{name} with {others} kicker" if others else name


def ranks_by_name(scale: Scale) -> bool:
    """Whether hands on this scale go by these names, as a badugi or a total of points does not."""
    return isinstance(scale, High | Low | DeuceToSeven | Soko) or scale == ACE_TO_SIX


def best_named(hands: Sequence[NamedHand], scale: Scale, size: int = 5, lowest: Rank = 2) -> tuple[int, ...]:
    """The index of the winning hand, or of each that ties. Empty if the names do not decide.

    `size` is the number of cards that play, and `lowest` the lowest rank in the deck.
    """
    spans = [span for hand in hands if (span := scores_of(hand, scale, size, lowest))]
    if len(spans) < len(hands):
        return ()

    def beats(one: int, other: int) -> bool:
        first, second = hands[one], hands[other]
        if first.kind == second.kind and first.place is not None and second.place is not None and not scale.is_low:
            return first.place < second.place or spans[one][0] > spans[other][1]
        return spans[one][0] > spans[other][1]

    everyone = range(len(hands))
    unbeaten = tuple(at for at in everyone if not any(beats(other, at) for other in everyone))
    is_a_tie = len({score for at in unbeaten for score in spans[at]}) == 1
    return unbeaten if len(unbeaten) == 1 or is_a_tie else ()


@lru_cache(maxsize=256)
def scores_of(hand: NamedHand, scale: Scale, size: int = 5, lowest: Rank = 2) -> tuple[int, int] | None:
    """The scores of the worst and of the best hand that has this name, if there is any such hand."""
    if not ranks_by_name(scale):
        return None
    scale = High() if isinstance(scale, Soko) else scale  # Its own two kinds leave the usual ones in their order.
    ace_is_low = scale.is_low and not isinstance(scale, DeuceToSeven)

    def worth(rank: Rank) -> Rank:
        return ace_low(rank) if ace_is_low else rank

    deck = sorted(range(lowest, ACE + 1), key=worth, reverse=True)
    if hand.kind in _RUNS:
        examples = _runs(size, lowest)
    elif hand.kind in _SETS:
        examples = list(_with_sets(_SETS[hand.kind], size, deck))
    else:
        runs = [] if isinstance(scale, Low) else [set(run) for run in _runs(size, lowest)]
        examples = [ranks for ranks in combinations(deck, size) if set(ranks) not in runs]
    fitting = [ranks for ranks in examples if ranks[: len(hand.ranks)] == hand.ranks]
    if not fitting or (hand.kind in _FLUSHES and size < 3):
        return None
    ends = fitting if hand.kind in _RUNS else [fitting[0], fitting[-1]]  # The others are in order between these.
    scores = [scale.score(cards, 0) for cards in map(partial(_cards_of, hand.kind), ends)]
    return min(scores), max(scores)


def _runs(size: int, lowest: Rank) -> list[tuple[Rank, ...]]:
    ladder = [*range(ACE, lowest - 1, -1), ACE]
    return [tuple(ladder[at : at + size]) for at in range(len(ladder) - size + 1)] if size > 2 else []


def _with_sets(sets: tuple[int, ...], size: int, deck: list[Rank]) -> Iterator[tuple[Rank, ...]]:
    """The ranks of the sets and then of the kickers, of every such hand from the highest down."""
    if (kickers := size - sum(sets)) >= 0:
        for ranks in (combinations if len(set(sets)) == 1 else permutations)(deck, len(sets)):
            for others in combinations([rank for rank in deck if rank not in ranks], kickers):
                yield ranks + others


def _cards_of(kind: Kind, ranks: tuple[Rank, ...]) -> Cards:
    sizes = (*_SETS.get(kind, ()), *[1] * len(ranks))
    each = [rank for rank, size in zip(ranks, sizes, strict=False) for _ in range(size)]
    return tuple(make_card(rank, 0 if kind in _FLUSHES else at % 4) for at, rank in enumerate(each))
