"""Playing a hand again from its transcript, on a bank of its own: as it was, or with some commands changed."""

from collections.abc import Iterable
from copy import deepcopy

from msgspec import Struct
from msgspec.structs import replace

from referee.cards.card import spell
from referee.errors import Illegal, Refused
from referee.games.setup.calls import set_up
from referee.hand.between_hands import Transcript
from referee.hand.commands import take
from referee.hand.driver import Driver
from referee.hand.events import Action
from referee.hand.steps.betting import Betting
from referee.hand.steps.showdown import Showing
from referee.hand.steps.staying import InOrOut
from referee.hand.steps.step import Anyone, Step
from referee.language.command import Clause, Command
from referee.language.names import typed
from referee.money.amounts import Player, plain
from referee.money.bank import POT, STACK, Bank, Books

RESULT_VERBS, SHOW_VERBS = ("win", "chop"), ("show", "muck", "deck")
# These are kept whole even if a correction makes a named player fold: a card that was seen stays seen, and a winner is
# never dropped from a result without the dealer asking.
_KEPT_AFTER_A_FOLD = ("up", "discard", *RESULT_VERBS)


class TakenCommand(Struct, frozen=True):
    """A command, and where the hand stood when it was first taken. One that a `fix` adds has only the command."""

    command: Command
    waiting: Step[object] | None = None  # The step that the hand was waiting on.
    step: Step[object] | None = None  # The step that took it: a later one, if the command skipped `waiting`.
    declarations: int = 0  # Rounds of in or out that were over.
    still_in: frozenset[Player] = frozenset()
    with_chips: frozenset[Player] = frozenset()
    actions: tuple[Action, ...] = ()  # Those that it made in the betting: one, or all the checks of `check down`.
    cards_first: bool = False
    is_fix: bool = False  # The dealer's correction, which is taken or refused, and never skipped.


def played_again(transcript: Transcript, commands: Iterable[Command]) -> Driver:
    """Deal the transcript's hand again, and take these commands until it is over."""
    replay = Replay(transcript)
    for command in commands:
        if not replay.driver.hand_over:
            replay.take(command)
    return replay.driver


class Replay:
    """One hand that is being played again, apart from the night."""

    def __init__(self, transcript: Transcript) -> None:
        progress = deepcopy(transcript.progress)
        game, rules = set_up(progress.call)
        bank = Bank(Books({STACK: dict(transcript.stacks), POT[0]: {"": transcript.pot}}), rules.currency)
        self.driver = Driver(game.for_table(len(progress.players)), rules, progress, bank)
        self.driver.deal()
        self.declarations = 0

    def take(self, command: Command) -> TakenCommand:
        """Take a command as it is, and note where the hand stood."""
        driver, declarations, still_in = self.driver, self.declarations, self._still_in()
        waiting, hand, acted = driver.step, driver.hand, len(driver.hand.actions)
        with_chips = frozenset(filter(hand.behind, hand.live))
        take(driver, command)
        self.declarations += isinstance(waiting, InOrOut) and waiting.done
        is_turn = command.verb in Betting.verbs
        actions = tuple(action for action in hand.actions[acted:] if action.round and is_turn)
        step = driver.last_step if is_turn or command.verb in (*RESULT_VERBS, *SHOW_VERBS) else waiting
        cards_first = hand.cards_first or driver.hand.cards_first
        return TakenCommand(command, waiting, step, declarations, still_in, with_chips, actions, cards_first)

    def follow(self, played: TakenCommand) -> None:
        """Take a command of an edited hand: adapt it, or skip it if it no longer applies. A refusal quotes it."""
        try:
            if self._nobody_is_left_to_answer(played):
                self.take(Command("none"))
            if command := self._as_it_applies(played):
                self.take(command)
            elif played.is_fix:
                raise Illegal("It comes after the pot was won." if self.driver.hand_over else "Its turn never comes.")
        except Refused as refusal:
            named = replace(played.command, cards=()) if self.driver.game.private else played.command
            where = f" ({played.actions[0].round})" if played.actions else ""
            raise Illegal(f"`{text_of(named)}`{where} would not fit. {refusal.reason}") from None

    def _still_in(self) -> frozenset[Player]:
        step = self.driver.step
        return frozenset(step.among if isinstance(step, Showing) else self.driver.hand.live)

    def _nobody_is_left_to_answer(self, played: TakenCommand) -> bool:
        """Whether the hand still waits on a question, such as who replaces a card, whose answer was dropped."""
        driver = self.driver
        had_moved_on = played.waiting and not isinstance(played.waiting, Anyone)
        is_open = isinstance(driver.step, Anyone) and not driver.hand_over
        return bool(is_open and had_moved_on and not driver.waits_for(played.command.verb))

    def _as_it_applies(self, played: TakenCommand) -> Command | None:
        """The command as the edited hand should take it, or None to skip it."""
        command: Command | None = played.command
        if self.driver.hand_over:
            return None
        if played.command.verb not in _KEPT_AFTER_A_FOLD:
            command = without(played.command, played.still_in - self._still_in())
        if not command:
            is_whole_list = played.command.verb == "in" and not played.command.by
            return Command("none") if is_whole_list and isinstance(self.driver.step, InOrOut) else None
        if played.actions and isinstance(played.step, Betting):
            return self._in_its_round(played, played.step)
        if isinstance(played.waiting, Showing) and command.verb in (*RESULT_VERBS, *SHOW_VERBS, "none"):
            return command if self._showdown_is_ahead(played) else None
        return command

    def _in_its_round(self, played: TakenCommand, then: Betting) -> Command | None:
        """Adapt a betting action to the edited hand, or return None to skip it.

        A call matches the new bet, an all-in stays all-in, and whoever opened the round still does.
        """
        command, now, round_now = played.command, self.driver.step, self.driver.hand.round
        only_stays = command.verb in ("check", "call") and not played.is_fix
        if command.word == "down":
            return replace(command, by=None) if isinstance(now, Betting | Anyone) else None
        if isinstance(now, Betting) and round_now < then.number:
            raise Illegal(f"{now.turn} would still be to act in the round before.")
        if round_now < then.number and not isinstance(now, Showing):  # The step gives way to this round, or refuses.
            return replace(command, opens=True)
        if not isinstance(now, Betting) or round_now > then.number:
            if only_stays:
                return None
            raise Illegal("That round would be over.")
        if only_stays and command.by not in now.round.waiting:
            return None
        if not now.started and now.turn != command.by and now.turn in played.with_chips:
            command = replace(command, opens=True)
        if played.is_fix:
            return _bet_or_raise(command, now)
        if command.verb == "call":
            return replace(command, amount=None, word="either")
        if command.verb in ("bet", "raise") and played.actions[0].all_in:
            return replace(command, verb="allin", amount=None, word="")
        return command

    def _showdown_is_ahead(self, played: TakenCommand) -> bool:
        """Whether the showdown that first took this command is still to be decided."""
        now = self.driver.step
        if isinstance(now, Betting) and not (played.is_fix or now.gives_way(played.command)):
            raise Illegal(f"{now.turn} would still be to act.")
        if self.declarations < played.declarations or not isinstance(now, Showing | InOrOut):
            return True
        return self.declarations == played.declarations and type(now) is type(played.waiting)


def _bet_or_raise(command: Command, betting: Betting) -> Command:
    """Turn `bet` into `raise to`, or the reverse, to fit the round. The amount is the player's total either way."""
    if command.verb == "bet" and command.amount and not command.word and betting.round.high:
        return replace(command, verb="raise", word="to")
    if command.verb == "raise" and command.word in ("", "to") and not betting.round.high:
        return replace(command, verb="bet", word="")
    return command


def named_in(command: Command) -> set[Player]:
    by = [command.by] if command.by else []
    return {*by, *command.players, *(player for clause in command.clauses for player in clause.players)}


def without(command: Command, gone: frozenset[Player]) -> Command | None:
    """The command with these players taken out of it, or None if it names nobody else."""
    if not (named := named_in(command)) & gone:
        return command
    if named <= gone:
        return None

    def others(players: tuple[Player, ...]) -> tuple[Player, ...]:
        return tuple(player for player in players if player not in gone)

    clauses = tuple(replace(each, players=others(each.players)) for each in command.clauses if others(each.players))
    return replace(command, players=others(command.players), clauses=clauses)


def text_of(command: Command) -> str:
    """Spell out a command as it could be typed. A transcript stores commands without their words."""

    def words(part: Command | Clause) -> list[str]:
        word, names = "" if part.word == "either" else part.word, [*map(typed, part.players)]
        amount = str(part.amount) if command.verb == "draw" and part is not command else plain(part.amount or 0)
        about = [*names, word] if command.verb in ("declare", "fee", "post") else [word, *names]
        return [*about, amount if part.amount else "", spell(part.cards)]

    parts = command.clauses if command.clauses and command.verb != "show" else ()
    whole = words(replace(command, players=()) if parts else command)
    no_cap = "none" if command.verb == "cap" and not command.amount else ""
    every = [typed(command.by) if command.by else "", command.verb, *whole, *(w for p in parts for w in words(p))]
    return " ".join(filter(None, [*every, no_cap]))
