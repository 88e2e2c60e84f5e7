"""Who has the button and the blinds in the next game."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from referee.hand.between_hands import Progress
from referee.money.amounts import Player
from referee.night.night import State


class Positions(NamedTuple):
    button: Player
    no_small_blind: bool = False
    by_dead_rule: bool = False


def clockwise_from(seats: Sequence[Player], first: Player | None) -> list[Player]:
    at = seats.index(first) if first in seats else 0
    return [*seats[at:], *seats[:at]]


def positions(state: State, players: Sequence[Player], dead_rule: bool) -> Positions:
    """Place the button for a game between these players. The dead button rule holds between games with blinds."""
    last = state.last_big_blind
    if not (dead_rule and last) or state.button_named:
        return Positions(next(each for each in clockwise_from(state.seats, state.button) if each in players))
    others = [each for each in clockwise_from(state.seats, last)[1:] if each in players]
    if len(players) == 2:
        return Positions(next(each for each in players if each != others[0]), by_dead_rule=True)
    return Positions(others[-1], last not in players, by_dead_rule=True)


def waiting_for_the_button(state: State, players: Sequence[Player], old: Sequence[Player]) -> list[Player]:
    """The newcomers who must wait a game, because they sit between the button and the small blind.

    `old` are those who were in the last game. Nobody waits if the dealer was named, since that turns off the dead
    button rule.
    """
    old = [each for each in players if each in old]
    if len(old) < 2 or not state.last_big_blind or state.button_named:
        return []
    before_the_small_blind = reversed(clockwise_from(state.seats, state.last_big_blind)[1:])
    return [each for each in takewhile(lambda each: each not in old, before_the_small_blind) if each in players]


def big_blind_of(progress: Progress) -> Player:
    return progress.players[0 if progress.carry.no_small_blind or len(progress.players) == 2 else 1]


def blind_out_of_turn(state: State, progress: Progress) -> str:
    """A note that says so if somebody misses the big blind or has it twice; otherwise an empty string."""
    last, now = state.last_big_blind, big_blind_of(progress)
    order = [each for each in clockwise_from(state.seats, last) if each in progress.players and each != last]
    if not last or now == order[0]:
        return ""
    what = f"{now} has the big blind again" if now == last else f"{order[0]} misses the big blind"
    return f"{what}, since the button moves one player."
