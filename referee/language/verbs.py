"""`Verb`, the record that defines a verb. The parser, dispatch, `?`, `help`, completion and the manual all read it.

Each record stands beside the code that carries it out, and says what its functions are given: `Verb[Driver]` in `hand/`
and `games/`, and `Verb[Night]` in `night/`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from types import ModuleType
from typing import TYPE_CHECKING, Any, Generic, Literal, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from referee.language.command import Command
from referee.language.options import Option
from referee.language.question import Question
from referee.language.reader import Reader
from referee.language.talk.talk import Talk
from referee.money.amounts import Player

if TYPE_CHECKING:
    import typing_extensions

    Subject = typing_extensions.TypeVar("Subject", default=Any)  # A bare `Verb` is one of any layer.
else:
    Subject = TypeVar("Subject")

Handler = Callable[[Subject, Command], Any]
Phase = Literal["empty", "between games", "playing", "closed", "abandoned"]

PLAYING: tuple[Phase, ...] = ("playing",)
SEATED: tuple[Phase, ...] = ("between games", *PLAYING)
OPEN: tuple[Phase, ...] = ("empty", *SEATED)
ALWAYS: tuple[Phase, ...] = (*OPEN, "closed", "abandoned")

# The headings of `help` and of the manual, in their order.
TOPICS = ("The table", "Money", "Corrections", "A game", "Betting", "Other steps", "A tournament", "Looking")
TABLE, MONEY, CORRECTIONS, GAME, BETTING, STEPS, TOURNAMENT, LOOKING = TOPICS


class Saying(Struct, Generic[Subject], frozen=True):
    """One way that dealers say a verb. A sentence is read this way if the saying accounts for every word of it.

    `plain` is the line that it means, with slots. `{who}` takes one name, `{names}` several, and `{each}` makes a line
    for each. They take the sentence's subject, unless other roles are listed, as in `{who:object to}`: `talk/roles.py`
    has the roles. `{amount}` and `{cards}` take those, and any other word in braces takes itself. With `?` a slot may
    stay empty. Or `plain` is a function, which returns nothing if it does not fit.
    """

    cues: str  # Alternatives, with commas between. All the words of one must be there; the first is the verb.
    plain: str | Callable[[Talk, Subject], str]
    also: str = ""  # Words that may stand beside the cue, and add nothing.
    only: Callable[[Subject], object] = lambda _: True
    sure: bool = True  # Else the line is only offered.
    unless: str = ""  # Words with which the sentence is a remark, and means something else.
    as_answer: bool = False  # Whether it holds only while the referee is asking for this verb.
    is_question: bool = False  # Whether it only asks, though its verb can also change something.


class Verb(Struct, Generic[Subject], frozen=True):
    """One verb of the language. Used as a decorator, it takes the function under it as its handler."""

    spellings: str  # The name and then its aliases, with spaces between.
    topic: str
    read: Callable[[Reader], Command]
    usage: str  # Examples, with ` | ` between.
    meaning: str
    run: Handler[Subject] | None = None  # In a hand, a step that is waiting for the verb takes it instead.

    # Spellings of several words, or unreserved ones, which give way to a player of that name.
    phrases: tuple[str, ...] = ()
    sayings: tuple[Saying[Subject], ...] = ()  # How to read it from a dealer's own words.
    # A name in front is checked against the turn (`Ann calls`), or is the first argument (`Ann wins`).
    name_first: Literal["", "turn", "argument"] = ""
    repeats: bool = False  # Whether one sentence may hold several, as in `show Ann KK9 Bob AQ2`.

    when: tuple[Phase, ...] = PLAYING
    fits: Callable[[Subject], object] = lambda _: True  # Within those phases.
    usual: bool = False  # Whether `?` leads with it outside a game.
    looks: Callable[[Subject, Command], bool] = lambda *_: False  # Whether this command changes nothing.
    slow: Callable[[Command], bool] = lambda _: False  # Whether deciding it can take longer than a keystroke.
    by_chance: bool = False  # Whether its result is random, so that no preview may show one.
    # What to ask a person before the command is taken. It is given the subject as it is before the command.
    asks: Callable[[Subject, Command], Question | None] = lambda *_: None

    # What a hand takes while the verb fits and no step waits for it, if not the verb alone.
    options: Callable[[Subject], Iterable[Option]] | None = None
    # Groups of its words that fit only some games. `?` and completion show a group if an option has a word of it.
    conditional: tuple[str, ...] = ()
    # Outside a hand: who can be named, if not all who are present.
    players: Callable[[Subject], Iterable[Player]] | None = None
    # Completions that `read` cannot tell, given the words so far and the start of the next.
    complete: Callable[[Subject, list[str], str], Iterable[str]] = lambda *_: ()

    def __call__(self, run: Handler[Subject]) -> Self:
        return replace(self, run=run)

    @property
    def name(self) -> str:
        return self.spellings.partition(" ")[0]

    @property
    def is_a_query(self) -> bool:
        return self.topic == LOOKING

    @property
    def is_about_the_hand(self) -> bool:
        """Whether it plays, corrects or asks about what has happened, rather than changes the night."""
        return self.when == PLAYING or self.topic in (CORRECTIONS, LOOKING)

    @property
    def aliases(self) -> list[str]:
        return self.spellings.split()[1:]

    @property
    def examples(self) -> list[str]:
        return self.usage.split(" | ")


def verbs_in(*modules: ModuleType) -> dict[str, Verb]:
    """The records at the top level of these modules, by name."""
    return {each.name: each for module in modules for each in vars(module).values() if isinstance(each, Verb)}


class Vocabulary:
    """A set of verbs, found by name or by any spelling. Iterating gives them in the order of their topics."""

    def __init__(self, verbs: Mapping[str, Verb]) -> None:
        self._verbs = verbs
        self._by_topic = sorted(verbs.values(), key=lambda verb: TOPICS.index(verb.topic))
        self._spelled = {spelling: verb for verb in verbs.values() for spelling in verb.spellings.split()}
        self.phrases = {phrase: verb.name for verb in verbs.values() for phrase in verb.phrases}

    def find(self, spelling: str) -> Verb | None:
        return self._spelled.get(spelling.lower())

    def __getitem__(self, name: str) -> Verb:
        return self._verbs[name]

    def __iter__(self) -> Iterator[Verb]:
        return iter(self._by_topic)
