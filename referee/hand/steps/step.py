"""A step is what a hand is waiting for. The step checks the next command, and feeds the prompt and `?`."""

from collections.abc import Callable, Generator, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct

from referee.errors import Illegal, OutOfTurn
from referee.hand.hand import Aside, Hand
from referee.language.command import Command
from referee.language.options import Option, a_name
from referee.language.reader import nothing
from referee.language.verbs import STEPS, Saying, Verb
from referee.money.amounts import Money, Player
from referee.text import listed

T = TypeVar("T")
Steps = Generator["Step[Any]", None, T]


NONE = Verb(
    "none",
    STEPS,
    nothing,
    "none",
    "Nobody stays, replaces, draws, bids, trades or calls.",
    phrases=("nobody",),
    sayings=(
        Saying(
            "nobody, all stand, all pat, all pass, all keep, rest stand, rest pat, rest keep, no replacement, no bid",
            "none",
            "replace draw swap bid trade want card change call buy take pat else rest",
        ),
        Saying("no, nope, nah", "none", as_answer=True, unless="oh"),
    ),
)
NOBODY = Option("none", example="none")


class Ask(Struct, frozen=True):
    """What a step is waiting for: a question and the options that answer it, and any turn and amounts."""

    question: str
    options: Sequence[Option]
    wording: str = "{all}"  # Of the hint: `{}` stands for the next example, and `{all}` for a list of them.
    turn: Player | None = None
    call: Money | None = None
    least: Money | None = None
    most: Money | None = None  # None too when nothing limits a bet.
    verb: str = ""  # What the least and the most are for: "bet", "raise to" or "bid".

    @property
    def hint(self) -> str:
        examples = [f"`{option.example}`" for option in self.options if option.example]
        return self.wording.format(*examples, all=", ".join(examples))

    @property
    def players(self) -> list[Player]:
        """Whom the question is about: the player whose turn it is to bet, or else all whom an answer can name."""
        if self.turn and self.call is not None:
            return [self.turn]
        widest_first = sorted((option.players for option in self.options), key=lambda players: -len(set(players)))
        return [*dict.fromkeys(player for each in widest_first for player in each)]


class Step(Generic[T]):
    """`result = yield from SomeStep(hand)` waits until the step is finished."""

    verbs: tuple[str, ...] = ()  # Those that it takes, or refuses in its own words; in the order that `?` lists them.
    result: T

    def __init__(self, hand: Hand) -> None:
        self.hand = hand
        self.done = False
        self.stops: dict[str, Option] = {}
        self.stopped_by: Command | None = None

    def __iter__(self) -> Steps[T]:
        while not (self.hand.skipping or self.stopped_by or self.finished()):
            yield self
        return self.result

    def unless(self, option: Option) -> Steps[Command | None]:
        """Wait for the step, unless a line with the option's verb comes first. Returns that line's command, or None."""
        self.stops = {option.verb: option}
        yield from self
        return self.stopped_by

    def finished(self) -> bool:
        return self.done

    def ask(self) -> Ask:
        raise NotImplementedError

    def take(self, command: Command) -> list[Command] | None:
        """Carry out a command. It may return commands that spell it out, to be stored in its place."""
        raise NotImplementedError

    def bets(self) -> dict[Player, Money]:
        """The chips in front of each player."""
        return {}

    def drop(self, player: Player) -> None:
        """Take a player out of the hand, out of turn."""
        self.hand.live.remove(player)

    def gives_way(self, command: Command) -> bool:
        """Whether this command shows that the table has gone on to the next step."""
        return False


def check_turn(command: Command, turn: Player) -> None:
    if command.by and command.by != turn:
        refusal = OutOfTurn(
            f"It is {turn}'s turn, not {command.by}'s.", f"Type what {turn} did first, or see `rules out of turn`."
        )
        refusal.player = command.by
        raise refusal


class Anyone(Step[Command | None]):
    """Waits for one line: somebody does a thing, or `none`. The result is the command, or None for `none`."""

    result = None

    def __init__(
        self, hand: Hand, question: str, *options: Option, moves_on: Callable[[Command], bool] | None = None
    ) -> None:
        super().__init__(hand)
        self.question, self.options, self.moves_on = question, (options[0], NOBODY, *options[1:]), moves_on
        self.verbs = tuple(option.verb for option in self.options)

    def gives_way(self, command: Command) -> bool:
        return bool(self.moves_on and self.moves_on(command))

    def ask(self) -> Ask:
        return Ask(self.question, [option.only_for(self.hand.live) for option in self.options])

    def take(self, command: Command) -> None:
        self.hand.check_in([*command.players, *(clause.player for clause in command.clauses)])
        self.result = None if command.verb == "none" else command
        self.done = True


_AFTERWARDS = ("check", "call", "fold", "bet", "raise", "allin", "rest", "board", "show", "muck", "win", "chop")


def each_may(hand: Hand, question: str, option: Option, do: Callable[[Command], None]) -> Steps[None]:
    """Let each player do a thing once, such as draw. `do` is called with each such command.

    The script goes on after the first of them, so that a line that names several players needs no `none` after it.
    Others may still follow until the next step is typed. The next cues are held back until all have spoken.
    """
    have_done: list[Player] = []
    stood: list[Player] = []

    def to_speak() -> list[Player]:
        return [player for player in hand.live if player not in have_done + stood]

    def hear(command: Command) -> None:
        players = [*command.players, *(clause.player for clause in command.clauses)]
        hand.check_in(players)
        if again := [player for player in players if player in have_done]:
            raise Illegal(f"{listed(again)} had a turn at that already.", "To correct it, put `fix` in front.")
        if command.verb == "stand":
            stood.extend(players)
            hand.reply(f"{command.player} stands.")
        else:
            have_done.extend(players)
            do(command)
        if to_speak():
            hand.reply(f"Still to say: {listed(to_speak())}. If nobody else does, type `none`.")

    def follow(hand: Hand, command: Command) -> None:
        hear(command)
        let_others_follow()

    def let_others_follow() -> None:
        others = [player for player in hand.live if player not in have_done]
        stand = Option("stand", [a_name(others)])
        hand.asides = [Aside(option.only_for(others), follow), Aside(stand, follow), Aside(NOBODY, finish)]
        if not to_speak():
            _give_held_cues(hand)
        elif hand.held_cues is None:
            hand.held_cues = []

    def finish(hand: Hand, command: Command) -> None:
        hand.asides.clear()
        _give_held_cues(hand)

    while to_speak() and not have_done:
        stand = Option("stand", [a_name(hand.live)])
        step = Anyone(hand, question, option, stand, moves_on=lambda each: bool(stood) and each.verb in _AFTERWARDS)
        if not (said := (yield from step)):
            return
        hear(said)
    let_others_follow()


def _give_held_cues(hand: Hand) -> None:
    held, hand.held_cues = hand.held_cues or [], None
    for text in held:
        hand.cue(text)
