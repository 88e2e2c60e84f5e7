"""`void` and `fix`: a finished hand is reversed or ruled again, and only the change moves. No record is deleted."""

from collections.abc import Mapping
from copy import deepcopy

from msgspec import json
from msgspec.structs import replace

from referee.errors import Illegal, Refused
from referee.hand.between_hands import Progress, Transcript, added
from referee.hand.driver import Driver
from referee.hand.events import GameRecord, GameResult, HandRecord, Paid, Shown
from referee.hand.steps.paying import give_all_back
from referee.language.command import Command
from referee.language.reader import Misspelt, Reader
from referee.language.verbs import CORRECTIONS, SEATED, Verb
from referee.money.amounts import Money, Player
from referee.money.bank import DIFFERENCE, POT, STACK, Bank, Entry, Move
from referee.money.payments import fewest_payments
from referee.night import deals
from referee.night.deals import is_between_games
from referee.night.night import Happening, Night
from referee.night.replay import played_again, read_replacement, with_replacement
from referee.night.tournament import prizes
from referee.text import label, listed, subject, when

_DEAD_MONEY, _THE_POT = '"players who put in the dead money"', '"pot"'


def read_hand_number(read: Reader) -> int:
    """A hand's number, or 0 for `last`."""
    if read.take("last"):
        return 0
    if not (number := read.number()):
        raise Misspelt("Hands are numbered from 1.")
    return number


def _read_fix(read: Reader) -> Command:
    hand = read_hand_number(read)
    if not read:
        raise Misspelt("The `show`, `board`, `win` or `totals` that is right is missing.")
    return Command(number=hand, words=read.rest())


@Verb[Night](
    "void",
    CORRECTIONS,
    lambda read: Command(number=read_hand_number(read)),
    "void 12 | void last",
    "Reverse the whole finished game that holds this hand.",
    when=SEATED,
)
def void(night: Night, command: Command) -> list[Command]:
    number = _finished_hand(night, command)
    if not (game := night.game_holding(number)):
        raise Illegal(f"Hand {number} is part of the game in progress. `end` it first, or `fix` the hand.")
    night.state.voided.append(game.number)
    if game.tournament:
        prizes.bring_back(night, game.tournament, range(game.first_hand, game.last_hand + 1))
    hands = f"hand {number}" if game.first_hand == game.last_hand else f"hands {game.first_hand} to {game.last_hand}"
    night.bank.say(f"Void: {hands}.", "result")
    back = {player: -amount for player, amount in game.won.items()}
    _move_chips(night, _bank(night, game.tournament), back, game.unowned, "void", game.last_hand)
    record = ({}, {}) if game.tournament else (back, {player: -hands for player, hands in game.hands.items()})
    night.bank.events.append(GameResult(game.number, game.game, *record, voided=True))
    if game.number == night.state.games:
        night.state.last_won = {}
    return [replace(command, line=("void", str(number)))]


@Verb[Night](
    "fix",
    CORRECTIONS,
    _read_fix,
    "fix 12 show Bob Jc Jd | fix last win Bob | fix 12 board 2c 7d 9h Js 3s | fix 12 totals Ann 25 Bob 25",
    "Rule a finished hand again with one line, or all its betting, replaced; and move the change.",
    when=SEATED,
)
def fix(night: Night, command: Command) -> list[Command]:
    number, right = _finished_hand(night, command), read_replacement(command.words, night.names)
    game = night.game_holding(number)
    drivers = _rule_again(night, range(number, (game.last_hand if game else night.state.hands) + 1), right, bool(game))
    events = [event for driver in drivers for event in driver.bank.events]
    night.bank.events += [event for event in drivers[0].bank.events if isinstance(event, Shown)]
    night.bank.events += [event for event in events if isinstance(event, HandRecord | Transcript | GameRecord)]
    night.keep(events)
    # The pushes are not shown as such: the chips were pushed long ago, and only the change moves now.
    pushes = [push for event in drivers[0].bank.events if isinstance(event, Paid) for push in event.pushes.items()]
    due = listed(f"{drivers[0].bank.money(amount)} to {player}" for player, amount in pushes)
    ruled = f"should have paid {due}" if pushes else "is ruled again"
    later = when(len(drivers) > 1, " The later hands keep their winners, and their amounts follow.")
    night.bank.say(f"Hand {number} {ruled}.{later} `hand {number}` gives the whole ruling.", "result")

    fixed = drivers[-1].progress
    if game:
        change = added(fixed.won, game.won, -1)
        hands = range(game.first_hand, game.last_hand + 1)
        tournament = prizes.bring_back(night, game.tournament, hands) if game.tournament else None
        _move_chips(night, _bank(night, game.tournament), change, game.unowned - fixed.unowned, "fix", number)
        if not tournament:
            night.bank.events.append(GameResult(game.number, game.game, change, {}))
        elif not night.driver:
            prizes.after_a_game(night, tournament, drivers[-1])
        if game.number == night.state.games:
            night.state.last_won = fixed.won
    else:
        _fix_game_in_progress(night, fixed, number)
    return [replace(command, line=("fix", str(number), *right.line))]


def _finished_hand(night: Night, command: Command) -> int:
    if is_between_games(night):
        deals.end_game_for(night, command.verb)
    state, number = night.state, command.number or night.state.hands
    if night.driver and number == night.driver.number:
        raise Illegal(f"Hand {number} is still being played. `undo` takes back its lines, one by one.")
    if not 0 < number <= state.hands:
        last = f"The last was hand {state.hands}." if state.hands else "None has been played."
        raise Illegal(f"There is no {f'hand {number}' if number else 'finished hand'}. {last}")
    if (game := night.game_holding(number)) and game.number in state.voided:
        raise Illegal(f"Hand {number} is already void.")
    return number


def _rule_again(night: Night, hands: range, right: Command, game_ended: bool) -> list[Driver]:
    """The first of these hands with a line replaced, and each later one from the pot and the points that follow."""
    drivers: list[Driver] = []
    for number in hands:
        if not (transcript := night.transcript(number)):
            raise Illegal(f"An older release stored hand {number} without its lines. `void` it, and type it anew.")
        try:
            commands = transcript.commands if drivers else with_replacement(transcript, right)
            if drivers:
                before, stored = drivers[-1], transcript.progress
                progress = replace(before.progress, players=stored.players, call=stored.call)
                transcript = replace(transcript, progress=progress, pot=before.hand.pot)
            drivers.append(driver := played_again(transcript, commands))
        except Refused as error:
            where = when(drivers, f" Hand {number} could not then have gone as it did.")
            raise Illegal(f"Hand {hands[0]} cannot be ruled that way.{where} {error.reason}", error.advice) from None
        if not driver.hand_over:
            raise Illegal(
                f"That leaves hand {number} undecided. {driver.step.ask().question.rstrip('?')}. "
                f"Give the result: `fix {number} win NAME`."
            )
        if driver.game_over != (game_ended and number == hands[-1]):
            how = f"ended sooner, with hand {number}" if driver.game_over else f"gone on after hand {number}"
            raise Illegal(f"{driver.game.title} would then have {how}. Settle it by hand, with `gives`.")
    return drivers


def _fix_game_in_progress(night: Night, fixed: Progress, number: int) -> None:
    """The hand in progress is dealt again on the new pot, and its commands are taken again."""
    assert night.driver
    hand, began, commands = night.driver.hand, json.decode(night.driver.began, type=Progress), night.driver.commands
    give_all_back(hand, hand.won, hand.unowned, hand.markers, "fix")
    _move_chips(night, night.chips, added(fixed.won, began.won, -1), 0, "fix", number)
    night.state.game = replace(deepcopy(fixed), players=began.players, call=began.call)
    first_event, since = len(night.bank.events), []
    deals.take_up(night)
    for command in commands:
        since += [Happening(each.stored()) for each in deals.play(night, command)]
    if night.state.hands >= hand.number:
        raise Illegal(f"Hand {hand.number} would then be over already. `undo` its lines first.")
    night.since += since
    replayed = night.bank.events[first_event:]
    night.bank.events[first_event:] = [event for event in replayed if isinstance(event, Move | Entry)]


def _bank(night: Night, tournament: int) -> Bank:
    return night.tournament_chips if tournament else night.bank


def _move_chips(
    night: Night, bank: Bank, change: Mapping[Player, Money], unowned: Money, reason: str, hand: int
) -> None:
    """Move the change to each stack. `unowned` goes back to the difference, and what is left over is the pot's."""
    waits, driver = False, night.driver if bank is night.chips else None
    for player, amount in change.items():
        bank.move(POT, (STACK, player), amount, reason, hand)
        waits |= bool(amount and driver and driver.top_up(player, amount))
    bank.move(POT, DIFFERENCE, unowned, reason, hand)

    handed = fewest_payments({**change, _DEAD_MONEY: unowned, _THE_POT: -unowned - sum(change.values())}).payments
    for each in handed:
        bank.say(f"{subject(each.payer)} hands {bank.money(each.amount)} to {label(each.payee)}.", "result")
    if waits or not handed:
        bank.say("The chips play from the next hand." if handed else "No chips change hands.", "result")
    if bank is not night.bank:
        for player in (player for player in change if bank.stacks[player] < 0):
            bank.marker(player, -bank.stacks[player])
        return
    for player in night.state.left:
        if change.get(player):
            night.note(f"{player} has left, so the cash-out changes by {night.money(change[player], signed=True)}.")
    night.cover(change)
