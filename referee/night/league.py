"""A league: the points that players earn by their places in many tournaments."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

from referee.money.amounts import Player


class Scoring(Struct, frozen=True, omit_defaults=True):
    """How a league awards points. It is stored in the ledger, so a default can never change."""

    points: tuple[Decimal, ...] = ()  # From first place down. Without a table, the size of the field decides.
    knockout: Decimal = Decimal(0)
    best: int | None = None  # How many of a player's tournaments count; None for all.

    def worth(self, place: int, players: int) -> Decimal:
        """The points for one place in a field of so many players."""
        if not self.points:
            return Decimal(1 + players - place)
        return self.points[place - 1] if place <= len(self.points) else Decimal(0)


class Finish(NamedTuple):
    player: Player
    place: int
    knockouts: int


class FinishedTournament(NamedTuple):
    night: int
    date: str
    finishes: list[Finish]  # By place.

    @property
    def leaders(self) -> list[Player]:
        """The players in first place. It counts as a win only if there is just one."""
        return [each.player for each in self.finishes if each.place == 1]


class LeagueLine(NamedTuple):
    rank: int  # Shared by players with equal points.
    player: Player
    points: Fraction
    played: int
    wins: int


class League(NamedTuple):
    scoring: Scoring
    tournaments: Sequence[FinishedTournament]  # By date.
    players: list[LeagueLine]  # Best first.


def rank_players(tournaments: Sequence[FinishedTournament], scoring: Scoring) -> League:
    """Rank by points. Of players with equal points, the one with more wins is listed first."""
    scores: defaultdict[Player, list[Fraction]] = defaultdict(list)
    for tournament in tournaments:
        for player, score in _scores(tournament.finishes, scoring):
            scores[player].append(score)
    wins = Counter(each.leaders[0] for each in tournaments if len(each.leaders) == 1)
    points = {player: sum(sorted(each, reverse=True)[: scoring.best], Fraction(0)) for player, each in scores.items()}

    lines: list[LeagueLine] = []
    in_order = sorted(points, key=lambda player: (-points[player], -wins[player], player.casefold()))
    for total, level in groupby(in_order, points.__getitem__):
        rank = len(lines) + 1
        lines += [LeagueLine(rank, player, total, len(scores[player]), wins[player]) for player in level]
    return League(scoring, tournaments, lines)


def _scores(finishes: Sequence[Finish], scoring: Scoring) -> Iterator[tuple[Player, Fraction]]:
    """Each player's points from one tournament. Those who tie share the points of the places that they fill."""
    # Places are counted afresh, since a merge of two entrants leaves a gap in the stored ones.
    first, knockout = 1, Fraction(scoring.knockout)
    for _, group in groupby(finishes, lambda finish: finish.place):
        tied = list(group)
        places = range(first, first + len(tied))
        share = Fraction(sum(scoring.worth(place, len(finishes)) for place in places)) / len(tied)
        for finish in tied:
            yield finish.player, share + finish.knockouts * knockout
        first += len(tied)
