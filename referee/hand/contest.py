"""A showdown is four small choices: which cards combine, which are wild, the scale, and who shares the pot."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from referee.cards.best import BestHand, best_hand, score, scorer
from referee.cards.card import JOKER_RANK, PICTURES, Cards, Rank, Wild, is_wild, rank_of
from referee.cards.choice import ANY, Choice
from referee.cards.home_scales import AceMoved
from referee.cards.scales import CEILING, Badugi, High, Low, Scale
from referee.errors import Illegal
from referee.hand.parts import in_parts
from referee.hand.rules import Rules
from referee.money.amounts import Player
from referee.text import listed, quoted

WILD_RULES = ("first board", "last board", "lowest board", "own lowest", "own lowest down")
Holes = Mapping[Player, Cards]
Scores = Mapping[Player, int]
Winners = tuple[tuple[Player, ...], ...]  # For each side. Nobody wins a side for which nobody qualifies.


class Side(Struct, frozen=True):
    """One way to win the pot or a share of it, such as high or low. With `place` 2 the second-best hand wins."""

    name: str
    scale: Scale
    place: int = 1
    source: Literal["all", "hand", "down"] = "all"  # `hand` leaves out the board, and `down` her up cards too.
    choice: Choice | None = None  # If not the contest's.
    needs: tuple[int, ...] = ()  # What qualifies, as the scale reads it.
    scoops: bool = False  # Whoever has a hand for it takes the whole pot.
    part: int = 0  # The one of `Contest.parts` that plays, from 1; or 0 for the whole hand.
    needs_picture: bool = False  # Among her own cards, whether or not it plays.

    @property
    def has_qualifier(self) -> bool:
        return bool(self.needs) or self.needs_picture

    @property
    def is_plain(self) -> bool:
        """Whether the side uses all the cards in the contest's usual way, with no rule of its own."""
        has_own_rule = self.choice or self.part or self.has_qualifier or self.scoops
        return self.source == "all" and self.scale.takes_wilds and not has_own_rule


class Contest(Struct, frozen=True):
    """The rules of a showdown."""

    sides: tuple[Side, ...]
    choice: Choice = ANY
    wild: Wild = frozenset()
    # Wild ranks that depend on a player's own cards, or on everyone's.
    more_wild: Callable[[Cards, Holes], Wild] | None = None
    # For a game whose board is not shared: what it leaves of a hand.
    left_by_board: Callable[[Cards, Cards], Cards] | None = None
    wild_rules: tuple[str, ...] = ()  # Of `WILD_RULES`.
    dead: frozenset[Rank] = frozenset()
    down: int | None = None  # A hand's face-down cards come first, and end at this index.
    nobody: Literal["best", "split", "redeal"] = "best"  # If nobody has a hand for any side.
    parts: tuple[int, ...] = ()  # The sizes of the parts that a hand is set in. Its cards come in that order.
    board_stands_in: bool = False  # A shared card is one of each hand's, which the deck was too short to deal.

    @property
    def is_plain(self) -> bool:
        """Whether every side reads the same cards, with wild ranks that are the same for all."""
        varies = self.more_wild or self.left_by_board or self.wild_rules or self.dead or self.choice.whole_hand
        return not varies and self.choice.fewest is None and all(side.is_plain for side in self.sides)

    @property
    def asks_what_is_down(self) -> bool:
        return "own lowest down" in self.wild_rules or any(side.source == "down" for side in self.sides)

    @property
    def needs_the_bar(self) -> bool:
        """Whether it matters which cards are face down, so that a hand is typed with a `|` after those."""
        return self.asks_what_is_down and self.down is not None

    @property
    def has_use_for_a_bar(self) -> bool:
        """Whether a `|` in a shown hand means anything. If it does not, it is refused."""
        return self.needs_the_bar or bool(self.parts)

    @property
    def sides_to_read(self) -> tuple[Side, ...]:
        """The sides to score. If the best hand wins when nobody qualifies, the first is added without its qualifier."""
        first = self.sides[0]
        if first.has_qualifier and self.nobody == "best":
            return (*self.sides, replace(first, needs=(), needs_picture=False))
        return self.sides

    def part_of(self, side: Side, hole: Cards) -> Cards:
        """The part of a hand that was set for this side; or all of it, if the side names no part."""
        return in_parts(hole, self.parts)[side.part - 1] if side.part else hole

    def lacks_picture(self, side: Side, hole: Cards, board: Cards) -> bool:
        """Whether the side needs a picture, and these cards that count for it have none."""
        if not side.needs_picture:
            return False
        return not any(rank_of(card) in PICTURES for card in (hole + board if self.board_stands_in else hole))

    def needs_suits(self, cards: int) -> bool:
        return any(side.scale.needs_suits(cards) for side in self.sides) or max(self.wild, default=0) > JOKER_RANK

    def wild_for(self, hole: Cards, holes: Holes, board: Cards = ()) -> Wild:
        """The ranks and cards that are wild for the player with this hole."""
        wild = self.wild | self.more_wild(hole, holes) if self.more_wild else self.wild
        for rule in self.wild_rules:
            cards = board if rule.endswith("board") else hole[: self.down] if rule.endswith("down") else hole
            if rule.startswith("own"):
                cards = tuple([card for card in cards if not is_wild(card, wild) and rank_of(card) not in self.dead])
            naming = cards[:1] if rule == "first board" else cards[-1:] if rule == "last board" else sorted(cards)[:1]
            wild |= {rank_of(card) for card in naming}
        return wild

    def read(self, side: Side, hole: Cards, board: Cards, holes: Holes) -> BestHand | None:
        """A player's best hand for a side, or None if it does not qualify."""
        hole, board, choice, wild = self._in_play(side, hole, board, holes)
        hand = best_hand(side.scale, hole, board, choice, wild)
        if not hand or not (worth := self._worth(side, hand.score, hole, board)):
            return None
        return hand if worth == hand.score else replace(hand, score=worth)

    def scores(self, holes: Holes, board: Cards) -> list[dict[Player, int]]:
        """Each player's score, for each side to read. Odds ask this of thousands of deals, so no hand is named."""
        if self.is_plain:
            scorers = [scorer(side.scale, self.choice, self.wild) for side in self.sides]
            return [{player: each(hole, board) for player, hole in holes.items()} for each in scorers]

        def worth(side: Side, hole: Cards) -> int:
            own, shared, choice, wild = self._in_play(side, hole, board, holes)
            return self._worth(side, score(side.scale, own, shared, choice, wild), own, shared)

        return [{player: worth(side, hole) for player, hole in holes.items()} for side in self.sides_to_read]

    def _in_play(self, side: Side, hole: Cards, board: Cards, holes: Holes) -> tuple[Cards, Cards, Choice, Wild]:
        """The cards that count for a side, how they combine, and which are wild."""
        if self.left_by_board:
            hole, board = self.left_by_board(hole, board), ()
        choice, wild = side.choice or self.choice, self.wild_for(hole, holes, board)
        hole = self.part_of(side, hole)
        if side.source != "all":
            hole, board, choice = hole[: self.down] if side.source == "down" else hole, (), ANY
        left_out = self.dead
        if not side.scale.takes_wilds:
            choice, wild, left_out = side.choice or ANY, frozenset(), left_out | {JOKER_RANK}
        if left_out:
            choice = choice.without([at for at, card in enumerate(board) if rank_of(card) in left_out])
            hole, board = (tuple([c for c in cards if rank_of(c) not in left_out]) for cards in (hole, board))
        return hole, board, choice, wild

    def _worth(self, side: Side, scored: int, hole: Cards, board: Cards) -> int:
        """Adjust a score for the side: 0 if it does not qualify. With dead ranks, a low with more cards wins."""
        if (side.needs and scored < side.scale.least(side.needs)) or self.lacks_picture(side, hole, board):
            return 0
        if scored and self.dead and side.scale.is_low:  # More live cards beat fewer.
            return scored + 2 * CEILING * min(len(hole + board), 5 * (not _is_badugi(side.scale)))
        return scored

    def qualifiers(self, scores: Sequence[Scores], among: Sequence[Player]) -> Winners:
        """The players with the best qualifying hand for each side. `scores` follows `sides_to_read`."""
        winners = tuple([best(each, among, side.place) for side, each in zip(self.sides, scores, strict=False)])
        if any(side.scoops and tied for side, tied in zip(self.sides, winners, strict=True)):
            return tuple(tied if side.scoops else () for side, tied in zip(self.sides, winners, strict=True))
        return winners

    def winners(self, scores: Sequence[Scores], among: Sequence[Player]) -> Winners:
        """The winners of each side. If nobody qualifies for any, the best hand wins, or else all share."""
        if any(winners := self.qualifiers(scores, among)):
            return winners
        unqualified = best(scores[-1], among) if len(scores) > len(self.sides) else ()
        return (unqualified or tuple(among), *winners[1:])

    def declared_winners(
        self, scores: Sequence[Scores], among: Sequence[Player], declared: Mapping[Player, str], share_ties: bool
    ) -> Winners:
        """The winners of each side among those who declared for it. One who declared both ways must win both."""
        entered = [
            {player: each[player] for player in among if declared[player] in (side.name, "both")}
            for side, each in zip(self.sides, scores, strict=False)
        ]

        def holds(player: Player, half: Scores) -> bool:
            rival = max((theirs for other, theirs in half.items() if other != player), default=0)
            return half[player] > rival or (share_ties and half[player] == rival > 0)

        standing = [p for p in among if declared[p] != "both" or all(holds(p, half) for half in entered)]
        winners = tuple(best(half, [player for player in standing if player in half]) for half in entered)
        return winners if any(winners) else self.winners(scores, among)


def _is_badugi(scale: Scale) -> bool:
    return isinstance(scale.base if isinstance(scale, AceMoved) else scale, Badugi)


def best(scores: Scores, among: Sequence[Player], place: int = 1) -> tuple[Player, ...]:
    """The players who hold the best qualifying hand, or the next different one below it if there is one."""
    values = sorted({scores[player] for player in among} - {0}, reverse=True)
    if not values:
        return ()
    winning = values[min(place, len(values)) - 1]
    return tuple(player for player in among if scores[player] == winning)


def high_scale(rules: Rules, cards: int, *, straights: bool = True) -> High:
    """The scale for high hands of so many cards.

    `straights` is whether the game counts straights and flushes, and the house rule overrides it. Among three cards
    they count only if the house rule is on.
    """
    if rules.straights and cards == 3:
        return High(straights=True, size=3, bug=rules.bug)
    return High(straights if rules.straights is None else rules.straights, bug=rules.bug)


def sides_for(way: str, rules: Rules, high: Scale, low: Scale | None = None) -> tuple[Side, ...]:
    """The sides for `high`, `low` or `hilo`. The low has a qualifier only in `hilo`, where high can take the pot."""
    if way == "hilo":
        return Side("high", high), Side("low", low or Low(rules.qualifier))
    return (Side("low", low or Low()),) if way == "low" else (Side("high", high),)


def shares(winners: Winners) -> dict[Player, Fraction]:
    """Each winner's part of the pot."""
    halves = [tied for tied in winners if tied]
    share: dict[Player, Fraction] = {}
    for tied in halves:
        for player in tied:
            share[player] = share.get(player, 0) + Fraction(1, len(halves) * len(tied))
    return share


def check_bar(contest: Contest) -> None:
    """Refuse a `|` in a hand where it means nothing."""
    if not contest.has_use_for_a_bar:
        why = "every card counts as face down" if contest.asks_what_is_down else "the face-down ones count as any other"
        raise Illegal(f"A bar has no use among these cards: {why}.", "Type the hand without it.")


def check_shares(said: Iterable[str], names: Sequence[str]) -> None:
    if unknown := [word for word in said if word not in names]:
        shares = listed([f"`{name}`" for name in names], "or")
        raise Illegal(f"{quoted(unknown[0])} is no seated player, and no share of this pot: {shares}.")
