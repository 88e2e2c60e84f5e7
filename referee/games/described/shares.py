"""The `pot` of a description: its scales, and which cards each share is played with."""

import re

from msgspec.structs import replace

from referee.cards import kinds
from referee.cards.card import ACE, JOKERS, NO_SUIT, RANKS, SUIT_NAMES, Cards, rank_of, read_cards, suit_of
from referee.cards.choice import Choice
from referee.cards.home_scales import ACE_TO_SIX, BADUGI_ACE_HIGH, CardOfASuit, HighBadugi, Holds, Soko, Total
from referee.cards.scales import Badugi, DeuceToSeven, High, Low, Scale
from referee.errors import Unreadable
from referee.games.described.keys import Keys, Mistake, Points, ShareKeys, read_range
from referee.hand.contest import Side
from referee.language.names import RESERVED
from referee.text import did_you_mean, quoted, when

_SCALES: dict[str, tuple[str, Scale]] = {
    "high": ("high", High()),
    "soko": ("high", Soko()),
    "low": ("low", Low()),
    "2-7": ("low", DeuceToSeven()),
    "a-6": ("low", ACE_TO_SIX),
    "badugi": ("badugi", Badugi()),
    "badugi ace high": ("badugi", BADUGI_ACE_HIGH),
    "high badugi": ("badugi", HighBadugi()),
}
_OTHER_SCALES = ("high spade", "low spade", "low spade ace low", "holds Qs", "most", "fewest", "nearest 27")
HANDS = {
    "pair": kinds.PAIR,
    "two pair": kinds.TWO_PAIR,
    "trips": kinds.TRIPS,
    "straight": kinds.STRAIGHT,
    "flush": kinds.FLUSH,
    "full house": kinds.FULL_HOUSE,
    "quads": kinds.QUADS,
}
_MOST_POINTS = 1000


def read_shares(keys: Keys, choice: Choice) -> tuple[Side, ...]:
    written = [ShareKeys(best=each) if isinstance(each, str) else each for each in keys.pot or ["high"]]
    sides = tuple(_read_share(each, keys.points or {}, choice) for each in written)
    if len({side.name for side in sides}) < len(sides):
        raise Mistake("pot", 'two shares have one name. Name one, like { name = "hand", best = "high" }.')
    if keys.points and not any(isinstance(side.scale, Total) for side in sides):
        raise Mistake("points", "no share counts them. That takes `most`, `fewest` or `nearest 27`.")
    if keys.pot and keys.split != "high":
        raise Mistake("split", "it cannot go with `pot`, which says the same.")
    return sides


def _read_share(keys: ShareKeys, points: Points, choice: Choice) -> Side:
    name, scale = read_scale(" ".join(keys.best.lower().split()), keys.points or points)
    name = keys.name.lower() or name
    if not re.fullmatch(r"[^\W\d_][\w-]{0,19}", name) or name in RESERVED - {"high", "low"}:
        instead = when(name, f" other than {quoted(name)}")
        raise Mistake(
            "pot", f'{quoted(keys.best)} needs a `name`{instead}: one word that is no command, like "sevens".'
        )
    if keys.points and not isinstance(scale, Total):
        raise Mistake("pot", f"{quoted(keys.best)} counts no `points`.")
    own = None
    if keys.hole is not None:
        if keys.source:
            raise Mistake("pot", "`hole` cannot go with `from`, which leaves out the board.")
        own = with_hole(Choice(lines=choice.lines), "pot", keys.hole)
    fives = own or choice
    if "badugi" in keys.best.lower() and not keys.source and (fives.hole is not None or fives.whole_hand):
        own = replace(fives, hole=fives.hole and min(fives.hole, 4), size=4)
    picture = str(keys.needs).strip().lower() == "picture"
    return Side(
        name,
        scale,
        source=keys.source or "all",
        choice=own,
        needs=() if keys.needs is None or picture else _read_needs(str(keys.needs), scale),
        scoops=keys.scoops,
        part=keys.part or 0,
        needs_picture=picture,
    )


def with_hole(choice: Choice, key: str, hole: int | str) -> Choice:
    if str(hole).strip().lower() == "all":
        return Choice(lines=choice.lines, whole_hand=True)
    try:
        fewest, most = read_range(key, hole, 5)
    except Mistake as mistake:
        raise Mistake(key, f'{mistake.problem} With "all", every card of the hand plays.') from None
    return Choice(most, choice.lines, choice.whole_line, fewest if fewest < most else None)


def read_scale(text: str, points: Points) -> tuple[str, Scale]:
    if text in _SCALES:
        return _SCALES[text]
    if one := re.fullmatch(rf"(high|low) ({'|'.join(SUIT_NAMES)})s?( ace low)?", text):
        return one[2], CardOfASuit(SUIT_NAMES.index(one[2]), one[1] == "low", bool(one[3]))
    if text.startswith("holds ") and (cards := cards_in(text.removeprefix("holds "))):
        return "", Holds(cards)
    if text in ("most", "fewest"):
        return "points", Total(_read_points(points), "most" if text == "most" else "fewest")
    if near := re.fullmatch(r"nearest ([0-9]{1,3}(?:\.[0-9]{1,2})?)", text):
        return "points", Total(_read_points(points), "nearest", round(float(near[1]) * 100))
    known = [*_SCALES, *_OTHER_SCALES]
    hint = did_you_mean(text, known) or f" There are {', '.join(known)}."
    raise Mistake("pot", f"there is no scale {quoted(text)}.{hint}")


def _read_points(points: Points) -> tuple[tuple[int, ...], ...]:
    values: dict[int, tuple[int, ...]] = {rank: (100 * (1 if rank == ACE else min(rank, 10)),) for rank in RANKS}
    for rank, worth in points.items():
        cards, each = cards_in(rank), worth if isinstance(worth, list) else [worth]
        if len(cards) != 1 or suit_of(cards[0]) != NO_SUIT or not all(0 <= n <= _MOST_POINTS for n in each):
            raise Mistake("points", f"give a rank 0 to {_MOST_POINTS} points, like {{ A = [1, 11], K = 0.5 }}.")
        values[rank_of(cards[0])] = tuple(round(n * 100) for n in each)
    return tuple(values.values())


def _read_needs(text: str, scale: Scale) -> tuple[int, ...]:
    ranks = [*map(rank_of, cards_in(text))]
    if scale.is_low and len(ranks) == 1 and 4 <= ranks[0] < ACE:
        return (ranks[0],)
    if isinstance(scale, High | Soko) and text.lower() in HANDS:
        return (HANDS[text.lower()],)
    if isinstance(scale, High | Soko) and len(set(ranks)) == 1 and 2 <= len(ranks) <= 4:
        return (kinds.kind_of_sets(len(ranks), 1), *ranks)
    raise Mistake(
        "pot",
        f'`needs` {quoted(text)} does not fit. A low needs a card, like 8; a high a hand, like "66" or "trips". '
        'Any share may need a "picture".',
    )


def cards_in(text: str) -> Cards:
    """The cards that the text spells. Empty if it is anything else, or has a joker."""
    try:
        return () if JOKERS[0] in (cards := read_cards(text)) else cards
    except Unreadable:
        return ()
