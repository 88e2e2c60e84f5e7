"""Results across nights, ready to print."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

from referee.money.amounts import Money, Player


class PlayerLine(Struct, frozen=True):
    currency: str
    player: Player
    nights: int
    net: Money
    best: Money
    best_date: str
    worst: Money
    worst_date: str
    first: str
    last: str
    running: list[Money]  # The player's total after each night.
    average: Money
    won: int  # Nights.
    bought: Money | None  # None if only the net is known of any of the nights.


class Played(NamedTuple):
    """One player's night."""

    night: int
    date: str
    title: str
    bought: Money | None
    net: Money


class GameLine(Struct, frozen=True):
    currency: str
    game: str
    player: Player
    nights: int
    hands: int
    net: Money


class TournamentLine(Struct, frozen=True):
    currency: str
    player: Player
    tournaments: int
    entries: int  # With rebuys.
    wins: int
    cashes: int
    average_place: float
    knockouts: int
    net: Money


class Leaders(Struct, frozen=True):
    nights: dict[str, int]  # How many in each currency.
    players: list[PlayerLine]  # The winners first, as in each game.
    games: list[GameLine]
    open_night: int | None
    open_counted: bool
    hands_left_out: int  # Hands missing from `games`, because some of their chips had no known owner.
    played: dict[tuple[str, Player], list[Played]]  # By currency and player, oldest first.
    tournaments: list[TournamentLine]


def total_bought(amounts: Iterable[Money | None]) -> Money | None:
    """The sum, or None if any part of it is not known."""
    parts = list(amounts)
    return None if None in parts else sum(filter(None, parts))


def streaks(nets: Sequence[Money]) -> tuple[int, int, int]:
    """The longest winning streak, the longest losing streak, and the current one, which is negative if losing."""
    runs = [sign * len(list(run)) for sign, run in groupby((net > 0) - (net < 0) for net in nets)]
    return max(0, *runs), -min(0, *runs), runs[-1]
