"""The ways that hands are ranked."""

from collections.abc import Collection, Sequence
from typing import ClassVar

from msgspec import Struct

from referee.cards import high, kinds, low
from referee.cards.card import ACE, KING, SPADES, Card, Cards, Rank, make_card, rank_of, suit_of
from referee.cards.kinds import ace_low, pack, ranks_of, tier_of

# Above every value. A low scores this less its value, so that larger is better on every scale.
CEILING = 1 << 24


class Scale(Struct, frozen=True):
    """A way to rank hands, of any number of cards.

    A larger score is always better, lows too, and 0 is no qualifying hand. Methods take the natural
    cards and the number of wild ones.
    """

    is_low: ClassVar[bool] = False
    takes_wilds: ClassVar[bool] = True  # Else a wild card is itself, and the board and the hand count alike.

    def least(self, needs: tuple[int, ...]) -> int:
        """The least score that qualifies. A high needs a kind of hand and its ranks, and a low its highest card."""
        return CEILING - pack(kinds.HIGH_CARD, [needs[0] + 1]) + 1

    def needs_suits(self, cards: int) -> bool:
        """Whether suits can matter when a hand is picked from this many cards."""
        raise NotImplementedError

    def score(self, cards: Cards, wilds: int) -> int:
        raise NotImplementedError

    def name(self, score: int) -> str:
        raise NotImplementedError

    def deciding_ranks(self, better: int, worse: int) -> tuple[Rank, Rank] | None:
        """The first cards that differ between two hands of one name, if cards decide."""
        return None

    def ranks_that_play(self, score: int) -> Collection[Rank] | None:
        """The ranks in a hand with this score, or None if the score does not show them."""
        return None

    def shape(self, score: int, cards: Cards, wilds: int) -> Cards:
        """The cards that make this score, in reading order. Suits are given only where they matter."""
        raise NotImplementedError


class RankScale(Scale, frozen=True):
    """A scale on which a hand is worth the better of its ranks and its flushes. Ranks come highest first."""

    @property
    def flush_size(self) -> int:
        """How many cards make a flush, or 0 if none do."""
        return 0

    def score_ranks(self, ranks: Sequence[Rank], wilds: int) -> int:
        raise NotImplementedError

    def score_flush(self, ranks: Sequence[Rank], wilds: int) -> int:
        """The best flush or straight flush from ranks of one suit, or 0."""
        return 0

    def alike(self, rank: Rank) -> Rank:
        """Map ranks that always score the same to one of them, so that memos have fewer keys."""
        return rank

    def needs_suits(self, cards: int) -> bool:
        return 0 < self.flush_size <= cards

    def score(self, cards: Cards, wilds: int) -> int:
        best = self.score_ranks(sorted([card >> 3 for card in cards], reverse=True), wilds)
        if size := self.flush_size:
            suits = [card & 7 for card in cards]
            for suit in range(4):
                if suits.count(suit) + wilds >= size:
                    best = max(best, self.score_flush(ranks_in(suit, cards), wilds))
        return best


def ranks_in(suit: int, cards: Cards) -> list[Rank]:
    return sorted({card >> 3 for card in cards if card & 7 == suit}, reverse=True)


class High(RankScale, frozen=True):
    """The best `size` cards play. `straights` covers flushes too, in hands of five cards or of three."""

    straights: bool = True
    size: int = 5
    short_deck: bool = False
    trips_high: bool = False  # With a short deck, three of a kind beats a straight.
    lowest: Rank = 6  # Of a short deck.
    bug: bool = False  # A joker is an ace, unless it completes a straight or a flush.
    runs_only: bool = False  # Nothing counts but those.

    def least(self, needs: tuple[int, ...]) -> int:
        return pack(self._order()[needs[0]], needs[1:])

    @staticmethod
    def pair_of(rank: Rank) -> int:
        """The least score of a hand that is a pair of this rank or better."""
        return pack(kinds.PAIR, (rank, rank))

    @property
    def flush_size(self) -> int:
        return self.size if self.straights and self.size in (3, 5) else 0

    def score_ranks(self, ranks: Sequence[Rank], wilds: int) -> int:
        order = self._order()
        kind, hand = (0, []) if self.runs_only else high.best_sets(ranks, wilds, self.size)
        if self.flush_size and order[kind] < order[kinds.STRAIGHT] and (run := self._straight(ranks, wilds)):
            kind, hand = kinds.STRAIGHT, run
        return pack(order[kind], hand)

    def score_flush(self, ranks: Sequence[Rank], wilds: int) -> int:
        if not 0 < self.flush_size <= len(ranks) + wilds:
            return 0
        if run := self._straight(ranks, wilds):
            return pack(self._order()[kinds.STRAIGHT_FLUSH], run)
        return pack(self._order()[kinds.FLUSH], high.best_flush(ranks, wilds, self.size))

    def name(self, score: int) -> str:
        return kinds.high_name(self._kind(score), ranks_of(score))

    def deciding_ranks(self, better: int, worse: int) -> tuple[Rank, Rank] | None:
        return next(((a, b) for a, b in zip(ranks_of(better), ranks_of(worse), strict=False) if a != b), None)

    def ranks_that_play(self, score: int) -> Collection[Rank] | None:
        return ranks_of(score) if self.size == 5 else None

    def shape(self, score: int, cards: Cards, wilds: int) -> Cards:
        if self._kind(score) not in (kinds.FLUSH, kinds.STRAIGHT_FLUSH):
            return tuple(map(make_card, ranks_of(score)))
        suit = max(each for each in range(4) if self.score_flush(ranks_in(each, cards), wilds) == score)
        return tuple([make_card(rank, suit) for rank in ranks_of(score)])

    def _order(self) -> kinds.Order:
        if self.straights and self.size == 3:
            return kinds.THREE_CARD_ORDER
        if self.trips_high:
            return kinds.TRIPS_HIGH_ORDER
        return kinds.SHORT_DECK_ORDER if self.short_deck else kinds.USUAL_ORDER

    def _kind(self, score: int) -> kinds.Kind:
        return self._order().index(tier_of(score))

    def _straight(self, ranks: Sequence[Rank], wilds: int) -> list[Rank]:
        return high.best_straight(ranks, wilds, self.size, self.lowest if self.short_deck else 2)


class Low(RankScale, frozen=True):
    """Ace-to-five. With a `qualifier`, the cards that play must all differ and none be above it."""

    is_low: ClassVar[bool] = True
    qualifier: int | None = None
    size: int = 5

    def score_ranks(self, ranks: Sequence[Rank], wilds: int) -> int:
        value = low.ace_to_five(ranks, wilds, self.size)
        if self.qualifier is not None and value >= pack(kinds.HIGH_CARD, [min(self.qualifier, ACE) + 1]):
            return 0
        return CEILING - value

    def alike(self, rank: Rank) -> Rank:
        return KING if self.qualifier is not None and ace_low(rank) > self.qualifier else rank

    def name(self, score: int) -> str:
        return _low_name(score)

    def deciding_ranks(self, better: int, worse: int) -> tuple[Rank, Rank] | None:
        return High().deciding_ranks(CEILING - better, CEILING - worse)

    def ranks_that_play(self, score: int) -> Collection[Rank] | None:
        return ranks_of(CEILING - score) if self.size == 5 else None

    def shape(self, score: int, cards: Cards, wilds: int) -> Cards:
        return tuple(map(make_card, sorted(ranks_of(CEILING - score), key=ace_low)))


class DeuceToSeven(Scale, frozen=True):
    """The worst high hand wins. An ace is only high, so A-2-3-4-5 is no straight."""

    is_low: ClassVar[bool] = True

    def needs_suits(self, cards: int) -> bool:
        return cards >= 5

    def score(self, cards: Cards, wilds: int) -> int:
        return CEILING - low.deuce_to_seven(cards, wilds)

    def name(self, score: int) -> str:
        return _low_name(score)

    def shape(self, score: int, cards: Cards, wilds: int) -> Cards:
        ranks = sorted(ranks_of(CEILING - score))
        hand = [*map(make_card, ranks)]
        highest = [max((card for card in cards if rank_of(card) == rank), default=0) for rank in ranks]
        if len(set(ranks)) == 5 and all(highest) and low.one_suit(highest):
            # The highest suits would make a flush, which a lower suit or a wild card may break.
            others = [card for card in cards if rank_of(card) in ranks and card not in highest]
            if others:
                hand[ranks.index(rank_of(min(others)))] = min(others)
            elif wilds:
                hand[0] = make_card(ranks[0], (suit_of(highest[0]) - 1) % 4)
        return tuple(hand)


class Badugi(Scale, frozen=True):
    """The most cards that differ in rank and in suit, up to four, and then the lowest."""

    is_low: ClassVar[bool] = True

    def least(self, needs: tuple[int, ...]) -> int:
        return CEILING - pack(0, [needs[0] + 1]) + 1

    def needs_suits(self, cards: int) -> bool:
        return cards >= 2

    def score(self, cards: Cards, wilds: int) -> int:
        return CEILING - low.badugi(cards, wilds)[0]

    def name(self, score: int) -> str:
        return kinds.badugi_name(ranks_of(CEILING - score))

    def shape(self, score: int, cards: Cards, wilds: int) -> Cards:
        return low.badugi(cards, wilds)[1][::-1]


class SuitedCard(Scale, frozen=True):
    """The best single card. Equal ranks go to the higher suit, with `low` too."""

    low: bool = False

    def needs_suits(self, cards: int) -> bool:
        return cards >= 1

    def score(self, cards: Cards, wilds: int) -> int:
        return max(map(self._worth, [make_card(ACE, SPADES)] if wilds else cards), default=1)

    def name(self, score: int) -> str:
        return "".join(map(kinds.card_name, self.shape(score, (), 0))) or kinds.NO_CARDS

    def shape(self, score: int, cards: Cards, wilds: int) -> Cards:
        if score == 1:
            return ()
        place, suit = divmod(score, 8)
        rank = ACE + 1 - place if self.low and place != ACE else place
        return (make_card(rank, (suit - 1) % 5),)

    def _worth(self, card: Card) -> int:
        place = ACE + 1 - ace_low(rank_of(card)) if self.low else rank_of(card)
        return place * 8 + (suit_of(card) + 1) % 5  # An unknown suit is below clubs.


class Points(RankScale, frozen=True):
    """The total of all the cards: faces 10, and aces and wild cards 11 for high, 1 for low."""

    low: bool

    def score_ranks(self, ranks: Sequence[Rank], wilds: int) -> int:
        ace = 1 if self.low else 11
        total = sum(ace if rank == ACE else min(rank, 10) for rank in ranks) + ace * wilds
        return self.score_total(100 * total)

    def score_total(self, hundredths: int) -> int:
        return CEILING - hundredths // 100 if self.low else hundredths // 100 + 1

    def name(self, score: int) -> str:
        total = CEILING - score if self.low else score - 1
        return "1 point" if total == 1 else f"{total} points"

    def shape(self, score: int, cards: Cards, wilds: int) -> Cards:
        ranks = [*map(rank_of, cards), *[ACE] * wilds]
        return tuple(map(make_card, sorted(ranks, key=ace_low) if self.low else sorted(ranks, reverse=True)))


def _low_name(score: int) -> str:
    value = CEILING - score
    return kinds.low_name(tier_of(value), ranks_of(value))
