"""Carrying out commands on a night, and rebuilding a night from its mark. Every change goes through `apply`."""

from msgspec import Raw, json
from msgspec.structs import astuple, replace

from referee.errors import Illegal
from referee.games.setup import catalogue
from referee.games.setup.descriptions import Shelf
from referee.hand.commands import HAND_VERBS
from referee.hand.driver import Driver
from referee.language.command import Command
from referee.language.parser import Parser
from referee.language.verbs import PLAYING, Verb, Vocabulary, verbs_in
from referee.money.amounts import Money, Player
from referee.money.bank import Event, Move
from referee.night import cashier, deals, expenses, fix, house, late_entries, loans, seats, settlement, strike
from referee.night.night import Archive, Effect, Happening, Mark, Night, State
from referee.night.tournament import chops, clock, draw, endings, entries

NIGHT_VERBS = verbs_in(deals, cashier, expenses, loans, settlement, seats, house, strike, fix)
NIGHT_VERBS |= verbs_in(entries, clock, endings, chops, draw, late_entries)
VERBS = Vocabulary(NIGHT_VERBS | HAND_VERBS | catalogue.GAME_VERBS)


def parse(night: Night, sentence: str, verbs: Vocabulary = VERBS) -> list[Command]:
    return Parser(verbs, night.names, night.colours).parse(sentence)


def subject_of(night: Night, verb: Verb) -> object:
    """The argument that the functions of a verb's record take: the driver of the hand, or the night."""
    return night.driver if verb.when == PLAYING else night


def looks(night: Night, command: Command) -> bool:
    """Whether the command would change nothing."""
    if verb := NIGHT_VERBS.get(command.verb):
        return verb.looks(night, command)
    verb = HAND_VERBS.get(command.verb)
    return bool(verb and night.driver and verb.looks(night.driver, command))


def apply(night: Night, command: Command) -> list[Command]:
    """Carry out a command, and return the commands to store for it. A refusal may leave the night half changed."""
    verb, since = fix.fix if fix.is_shown_again(night, command) else NIGHT_VERBS.get(command.verb), night.since
    if looks(night, command) and (run := VERBS[command.verb].run):
        run(night if verb else night.driver, command)
        return []
    _check_open(night, verb)

    first_event, stacks = len(night.bank.events), dict(night.driver.stacks) if verb and night.driver else {}
    drawn = (night.playing, bool(night.tournament)) if night.state.tables else None
    resolved: list[Command] = (verb.run if verb and verb.run else deals.play)(night, command) or [command]
    night.update_cash_outs()
    if drawn:
        draw.update_tables(night, *drawn)
    if verb:
        cashier.check_box(night, night.bank.events[first_event:])
    if night.driver and night.since is since:  # The same hand goes on.
        if verb:
            since.append(Happening(effect=effect_of(night, night.bank.events[first_event:], stacks)))
        else:
            since += [Happening(each.stored()) for each in resolved]
    return resolved


def restore(mark: Mark, archive: Archive, shelf: Shelf) -> Night:
    """Rebuild a night from its mark, by replaying the hand in progress. `shelf` is only for later `deal` lines."""
    night = Night(json.decode(mark.state, type=State), archive, shelf)
    if night.state.game:
        deals.start_hand(night)
    for happening in mark.since:
        replay(night, happening)
    night.since = list(mark.since)
    night.bank.events.clear()
    return night


def copy_of(night: Night, mark: Mark | None = None) -> Night:
    """Copy a night, as it is or as it was at the mark, so that a line can be tried on the copy."""
    copy = restore(mark or night.mark, night.archive, night.shelf)
    copy.games, copy.transcripts = dict(night.games), dict(night.transcripts)
    copy.bank.entries, copy.unstored = dict(night.bank.entries), list(night.unstored)
    return copy


def replay(night: Night, happening: Happening) -> None:
    """Repeat one stored happening of the hand in progress."""
    if not night.driver:
        raise Illegal("The hand is over before the last of its stored commands.")
    if happening.effect:
        _repeat(night, night.driver, happening.effect)
    elif happening.command:
        apply(night, happening.command)


def _check_open(night: Night, verb: Verb | None) -> None:
    if night.phase == "abandoned":
        raise Illegal("This night is abandoned. `undo` brings it back.")
    if night.phase == "closed" and not (verb and "closed" in verb.when):
        raise Illegal(
            "The night is closed, and takes only `paid`, `expense`, `undo`, `redo` and `reopen`. "
            "For a new night, `quit` and start `referee table` again."
        )


def effect_of(night: Night, events: list[Event], stacks: dict[Player, Money]) -> Effect:
    """Record what a command did during a hand, from its events and the hand's stacks before it."""
    driver = night.driver
    assert driver
    state = replace(night.state, game=None, books=replace(night.state.books, balances={}))
    moves = tuple(event for event in events if isinstance(event, Move))
    changed = {player: stack for player, stack in driver.stacks.items() if stack != stacks.get(player, stack)}
    return Effect(Raw(json.encode(state)), moves, dict(driver.hand.waiting), changed)


def _repeat(night: Night, driver: Driver, effect: Effect) -> None:
    state = json.decode(effect.state, type=State)
    state.game, state.books.balances = night.state.game, night.state.books.balances
    night.set_state(state)
    for move in effect.moves:
        night.bank.move(*astuple(move))
    driver.hand.waiting = dict(effect.waiting)
    driver.stacks.update(effect.stacks)
