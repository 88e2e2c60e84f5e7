"""Dealing the hand in progress again, on the night's own bank, and taking its corrected commands."""

from collections.abc import Mapping, Sequence
from copy import deepcopy

from msgspec.structs import replace

from referee.hand.between_hands import Progress, Transcript, added
from referee.hand.driver import Driver
from referee.hand.events import GameRecord, GameResult, HandRecord, SoFar
from referee.hand.steps.paying import give_all_back
from referee.language.command import Command
from referee.money.amounts import Money, Player
from referee.money.bank import DIFFERENCE, STACK, Entry, Event, Move, Said
from referee.night import deals
from referee.night.night import Happening, Night

_ALWAYS_KEPT = (Move, Entry, HandRecord, Transcript, GameRecord, GameResult, SoFar)


def transcript_so_far(driver: Driver) -> Transcript:
    """The transcript of the hand in progress.

    In a game without betting rounds, chips bought during the hand play at once, so they are added to the starting
    stacks.
    """
    transcript = driver.transcript
    if driver.game.rounds:
        return transcript
    won = added(driver.won, transcript.progress.won, -1)
    stacks = {each: max(had, driver.bank.stacks[each] - won.get(each, 0)) for each, had in driver.stacks.items()}
    return replace(transcript, stacks=stacks)


def take_back(night: Night, driver: Driver) -> dict[Player, Money]:
    """Reverse all that the hand has moved. Returns the changes to stacks, such as buy-ins, that wait for its end."""
    hand, progress, began, stacks = driver.hand, driver.progress, driver.transcript.progress, driver.bank.stacks
    markers = hand.markers + [marker for marker in progress.markers if marker not in began.markers]
    unowned = hand.unowned + progress.unowned - began.unowned
    give_all_back(hand, added(driver.won, began.won, -1), unowned, markers, "fix")
    for player in (each for each in hand.players if each in hand.counted):  # `allin 37` will count her again.
        counted = stacks[player] - hand.waiting.get(player, 0) - driver.stacks[player]
        driver.bank.move((STACK, player), DIFFERENCE, counted, "count")
    night.update_cash_outs()
    if not driver.game.rounds:
        return {}
    return {player: stacks[player] - had for player, had in driver.stacks.items() if stacks[player] != had}


def deal_again(
    night: Night, began: Progress, waiting: Mapping[Player, Money], commands: Sequence[Command], told: Sequence[Event]
) -> None:
    """Deal the hand again from `began`, and take the corrected commands.

    The night's mark moves to this deal, so a restart replays the corrected hand. Events in `told` are not announced
    again.
    """
    night.state.game, night.state.waiting = deepcopy(began), dict(waiting)
    first = len(night.bank.events)
    deals.start_hand(night)
    since = night.since  # If the commands end the hand, the next has a list of its own.
    for command in commands:
        since += [Happening(each.stored()) for each in deals.play(night, command)]
        night.update_cash_outs()
    cues = night.driver.hand.cues_due if night.driver else []

    def is_kept(event: Event) -> bool:
        is_stale_cue = isinstance(event, Said) and event.tone == "cue" and event.text not in cues
        return isinstance(event, _ALWAYS_KEPT) or not (is_stale_cue or event in told)

    night.bank.events[first:] = filter(is_kept, night.bank.events[first:])
