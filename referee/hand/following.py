"""The order in which up cards were dealt, and so the card that follows the last open queen, or any other rank."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from referee.cards.card import JOKERS, Card, Cards, Rank, Wild, rank_of
from referee.money.amounts import Player

UpCard = tuple[Player, Card]


class Followed(Struct, frozen=True):
    """The last up card of a rank, and the one that was dealt next. Either may be missing."""

    rank: Rank
    leader: UpCard | None = None
    follower: UpCard | None = None

    @property
    def wild(self) -> Wild:
        if not self.follower or self.follower[1] in JOKERS:
            return frozenset()
        return frozenset({rank_of(self.follower[1])})


class UpStreets(Struct):
    """Which players were dealt each street of up cards, from which the order of those cards follows."""

    streets: list[tuple[Player, ...]] = []
    reached: int = 0  # How many the script has dealt. It starts again when the dealer joins late.
    last_known_in: tuple[Player, ...] = ()  # When the betting stopped being typed.
    uncounted: bool = False  # Up cards may have been dealt that no street counts.

    def start_again(self, live: Sequence[Player]) -> None:
        self.reached, self.last_known_in = 0, tuple(live)

    def add(self, players: Sequence[Player]) -> None:
        if self.reached == len(self.streets):
            self.streets.append(tuple(players))
        self.reached += 1

    def go_back_to(self, reached: int) -> None:
        """Forget the streets after the first `reached`. They were announced for a round that did not happen."""
        del self.streets[reached:]
        self.reached = reached

    def in_order(self, up: Mapping[Player, Cards], players: Sequence[Player], live: Sequence[Player]) -> list[UpCard]:
        """Every up card so far, clockwise from the dealer's left; or none, if one of them has not been typed."""
        if self.uncounted:
            return []
        dealt = []
        for at in range(max([len(self.streets), *map(len, up.values())])):
            served = self.streets[at] if at < len(self.streets) else live  # Cards may be typed ahead of the betting.
            for player in players:
                if at < len(up.get(player, ())):
                    dealt.append((player, up[player][at]))
                elif player in served:
                    return []
        return dealt


def follow(rank: Rank, dealt: Sequence[UpCard]) -> Followed:
    """Find the last up card of this rank, and the one after it."""
    for at in reversed(range(len(dealt))):
        if rank_of(dealt[at][1]) == rank:
            return Followed(rank, *dealt[at : at + 2])
    return Followed(rank)
