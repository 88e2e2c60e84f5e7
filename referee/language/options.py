"""What may be typed now, as data: a verb, its fixed words, and blanks that say what may fill them."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from referee.language.command import Name, Word
from referee.money.amounts import LARGEST_AMOUNT, Money, Player


class Players(Struct, frozen=True, tag=True):
    """A blank for one or more of these players."""

    among: tuple[Player, ...]
    least: int = 1
    several: bool = False  # Else no more than one.
    others: bool = False  # Only those whom the line has not named yet.


class Amount(Struct, frozen=True, tag=True):
    """A blank for an amount: the least, the most, or a multiple of `unit` between them."""

    least: Money
    unit: Money
    most: Money = LARGEST_AMOUNT


class Number(Struct, frozen=True, tag=True):
    least: int
    most: int


class NewCards(Struct, frozen=True, tag=True):
    """A blank for cards that are new to this hand. Up to `again` of them may be cards that the player showed before."""

    least: int
    most: int
    again: int = 0


class OneOf(Struct, frozen=True, tag=True):
    """A blank for one of these words, such as a rank or a round."""

    words: tuple[str, ...]


Part = Word | Players | Amount | Number | NewCards | OneOf


class Option(Struct, frozen=True):
    """A line that the table will take once its blanks are filled: `by` if there is one, the verb, and the parts."""

    verb: str
    parts: Sequence[Part] = ()
    by: Player | None = None
    example: str = ""  # A step's hint shows those of its options that have one.

    @property
    def players(self) -> list[Player]:
        """Everyone whom the line can name."""
        blanks = [player for part in self.parts if isinstance(part, Players) for player in part.among]
        return [*filter(None, [self.by]), *(part.player for part in self.parts if isinstance(part, Name)), *blanks]

    @property
    def words(self) -> set[str]:
        """Every word that the line or its example can hold."""
        blanks = {word for part in self.parts if isinstance(part, OneOf) for word in part.words}
        return {*(part for part in self.parts if isinstance(part, str)), *blanks, *self.example.split()}

    @property
    def can_be_filled(self) -> bool:
        return all(len(part.among) >= part.least for part in self.parts if isinstance(part, Players))

    def only_for(self, players: Collection[Player]) -> "Option":
        """A copy of the option whose blanks for players are narrowed to these."""

        def narrowed(blank: Players) -> Players:
            return replace(blank, among=tuple(player for player in blank.among if player in players))

        return replace(self, parts=[narrowed(part) if isinstance(part, Players) else part for part in self.parts])


def a_name(among: Iterable[Player]) -> Players:
    return Players(tuple(among))


def some_names(among: Iterable[Player], least: int = 1) -> Players:
    return Players(tuple(among), least, several=True)


def with_examples(options: Iterable[Option], by_verb: Mapping[str, str]) -> list[Option]:
    """The options, with the example for each verb set on that verb's first option."""
    left = dict(by_verb)
    return [replace(option, example=left.pop(option.verb)) if option.verb in left else option for option in options]
