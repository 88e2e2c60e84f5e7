"""The scales of home and mixed games: other lowballs and badugis, Soko, one card of a suit, and totals of points."""

from itertools import combinations
from typing import ClassVar, Literal

from referee.cards import high, kinds
from referee.cards.card import ACE, NO_SUIT, RANKS, Card, Cards, Rank, make_card, pretty, rank_name, rank_of, suit_of
from referee.cards.kinds import ace_low, pack, ranks_of, tier_of
from referee.cards.scales import CEILING, Badugi, DeuceToSeven, High, Scale, ranks_in

_FOUR_IN_A_ROW, _FOUR_OF_A_SUIT = kinds.PAIR + 1, kinds.PAIR + 2
_TWO_TIERS = pack(2, [])


def _rotated(rank: Rank, by: int) -> Rank:
    return (rank - 2 + by) % len(RANKS) + 2


class AceMoved(Scale, frozen=True):
    """A low scale with the ace moved to its other end, made by rotating every rank by one before `base` scores it."""

    is_low: ClassVar[bool] = True
    base: Scale
    by: int

    def least(self, needs: tuple[int, ...]) -> int:
        return self.base.least((needs[0] + self.by,))

    def needs_suits(self, cards: int) -> bool:
        return self.base.needs_suits(cards)

    def score(self, cards: Cards, wilds: int) -> int:
        return self.base.score(self._moved(cards, self.by), wilds)

    def name(self, score: int) -> str:
        ranks = [_rotated(rank, -self.by) for rank in ranks_of(CEILING - score)]
        if isinstance(self.base, Badugi):
            return kinds.badugi_name(ranks)
        return kinds.low_name(tier_of(CEILING - score), ranks)

    def shape(self, score: int, cards: Cards, wilds: int) -> Cards:
        return self._moved(self.base.shape(score, self._moved(cards, self.by), wilds), -self.by)

    @staticmethod
    def _moved(cards: Cards, by: int) -> Cards:
        return tuple([make_card(_rotated(rank_of(card), by), suit_of(card)) for card in cards])


ACE_TO_SIX = AceMoved(DeuceToSeven(), 1)
BADUGI_ACE_HIGH = AceMoved(Badugi(), -1)


class HighBadugi(Scale, frozen=True):
    """The most cards that differ in rank and in suit, up to four, and then the highest."""

    def needs_suits(self, cards: int) -> bool:
        return cards >= 2

    def score(self, cards: Cards, wilds: int) -> int:
        hand = self.shape(0, cards, wilds)
        return pack(len(hand) + 1, [*map(rank_of, hand)])

    def name(self, score: int) -> str:
        return kinds.badugi_name(ranks_of(score))

    def shape(self, score: int, cards: Cards, wilds: int) -> Cards:
        wilds = min(wilds, 4)
        for count in range(4 - wilds, -1, -1):
            hands = [
                hand
                for hand in combinations(cards, count)
                if len(set(map(rank_of, hand))) == len(set(map(suit_of, hand))) == count
            ]
            if hands:
                return max((self._filled(hand, wilds) for hand in hands), key=lambda hand: [*map(rank_of, hand)])
        return ()

    @staticmethod
    def _filled(hand: Cards, wilds: int) -> Cards:
        ranks = [rank for rank in reversed(RANKS) if rank not in map(rank_of, hand)][:wilds] if wilds else []
        suits = [suit for suit in (3, 2, 1, 0) if suit not in map(suit_of, hand)]
        return tuple(sorted((*hand, *map(make_card, ranks, suits)), reverse=True))


class Soko(Scale, frozen=True):
    """High, with four in a row and then four of a suit between a pair and two pair."""

    def least(self, needs: tuple[int, ...]) -> int:
        return High().least(needs) + _TWO_TIERS * (needs[0] > kinds.PAIR)

    def needs_suits(self, cards: int) -> bool:
        return cards >= 4

    def score(self, cards: Cards, wilds: int) -> int:
        usual = High().score(cards, wilds)
        if tier_of(usual) > kinds.PAIR:
            return usual + _TWO_TIERS
        return max([usual, *(value for value, _ in self._fours(cards, wilds))])

    def name(self, score: int) -> str:
        if what := {_FOUR_IN_A_ROW: "four in a row", _FOUR_OF_A_SUIT: "four of a suit"}.get(tier_of(score)):
            return f"{what}, {rank_name(ranks_of(score)[0])} high"
        return High().name(self._usual(score))

    def deciding_ranks(self, better: int, worse: int) -> tuple[Rank, Rank] | None:
        return High().deciding_ranks(better, worse)

    def shape(self, score: int, cards: Cards, wilds: int) -> Cards:
        if tier_of(score) not in (_FOUR_IN_A_ROW, _FOUR_OF_A_SUIT):
            return High().shape(self._usual(score), cards, wilds)
        suit = dict(self._fours(cards, wilds))[score]
        return tuple(make_card(rank, suit if at < 4 else NO_SUIT) for at, rank in enumerate(ranks_of(score)))

    @staticmethod
    def _usual(score: int) -> int:
        return score - _TWO_TIERS * (tier_of(score) > kinds.PAIR)

    @staticmethod
    def _fours(cards: Cards, wilds: int) -> list[tuple[int, int]]:
        """The score and suit of each four in a row or four of a suit, with its best fifth card."""
        ranks, found = sorted(map(rank_of, cards), reverse=True), []
        fours = [(_FOUR_IN_A_ROW, NO_SUIT, ranks, high.best_straight(ranks, wilds, 4, 2))]
        for suit in range(4):
            fours.append((_FOUR_OF_A_SUIT, suit, suited := ranks_in(suit, cards), [*high.best_flush(suited, wilds, 4)]))
        for tier, suit, held, four in fours:
            rest = list(ranks)
            for rank in {ACE if each == kinds.LOW_ACE else each for each in four} & set(held):
                rest.remove(rank)
            if len(four) == 4:
                found.append((pack(tier, four + rest[:1]), suit))
        return found


class CardOfASuit(Scale, frozen=True):
    """The highest or the lowest card of one suit. Without that suit there is no hand."""

    takes_wilds: ClassVar[bool] = False
    suit: int
    low: bool = False
    ace_is_low: bool = False

    def needs_suits(self, cards: int) -> bool:
        return True

    def score(self, cards: Cards, wilds: int) -> int:
        return max((self._worth(card) for card in cards if suit_of(card) == self.suit), default=0)

    def name(self, score: int) -> str:
        return kinds.card_name(*self.shape(score, (), 0))

    def shape(self, score: int, cards: Cards, wilds: int) -> Cards:
        return tuple(card for rank in RANKS if self._worth(card := make_card(rank, self.suit)) == score)

    def _worth(self, card: Card) -> int:
        rank = ace_low(rank_of(card)) if self.ace_is_low else rank_of(card)
        return 2 + (ACE - rank if self.low else rank)  # A score of 1 is a dead hand's.


class Holds(Scale, frozen=True):
    """A hand qualifies if it holds these cards, and all that do tie. A bare rank is any card of that rank."""

    takes_wilds: ClassVar[bool] = False
    cards: Cards

    def needs_suits(self, cards: int) -> bool:
        return any(suit_of(card) != NO_SUIT for card in self.cards)

    def score(self, cards: Cards, wilds: int) -> int:
        ranks, wanted = [*map(rank_of, cards)], [*map(rank_of, self.cards)]
        has_ranks = all(ranks.count(rank) >= wanted.count(rank) for rank in wanted)
        return 2 * (has_ranks and all(card in cards for card in self.cards if suit_of(card) != NO_SUIT))

    def name(self, score: int) -> str:
        return f"holds {pretty(self.cards)}"

    def shape(self, score: int, cards: Cards, wilds: int) -> Cards:
        return tuple(sorted(self.cards, key=suit_of))


class Total(Scale, frozen=True):
    """The points of all the cards, in hundredths. `points` has the values that each rank may take, from the two up."""

    takes_wilds: ClassVar[bool] = False
    points: tuple[tuple[int, ...], ...]
    aim: Literal["most", "fewest", "nearest"]
    target: int = 0

    def needs_suits(self, cards: int) -> bool:
        return False

    def score(self, cards: Cards, wilds: int) -> int:
        totals = {0}
        for card in cards:
            totals = {total + value for total in totals for value in self.points[rank_of(card) - 2]}
        return max(map(self.score_total, totals))

    def score_total(self, total: int) -> int:
        if self.aim == "most":
            return 2 + total
        return CEILING - 2 * abs(total - self.target) - (total > self.target)

    def name(self, score: int) -> str:
        distance, over = divmod(CEILING - score, 2)
        total = score - 2 if self.aim == "most" else self.target + (distance if over else -distance)
        return f"{total / 100:g} point{'s' * (total != 100)}"

    def shape(self, score: int, cards: Cards, wilds: int) -> Cards:
        return cards
