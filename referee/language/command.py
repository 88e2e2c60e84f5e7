"""A command: what a sentence of the language says, before anyone asks whether it is allowed."""

from msgspec import Struct
from msgspec.structs import replace

from referee.cards.card import Cards
from referee.language.names import typed
from referee.money.amounts import Money, Player
from referee.money.bank import BOX, Party


class Name(Struct, frozen=True, array_like=True):
    """A player among the words of a line, so that the line can be written again after she is renamed."""

    player: Player
    quoted: bool = False  # Where the bare name would be read as another word.

    def __str__(self) -> str:
        return f'"{self.player}"' if self.quoted else typed(self.player)


Word = str | Name


class Clause(Struct, frozen=True, omit_defaults=True):
    """One item of a list, such as `Ann 37`, `side 16 Bob Cy` or `low Bob`."""

    word: str = ""
    players: tuple[Player, ...] = ()
    amount: Money = 0
    cards: Cards = ()

    @property
    def player(self) -> Player:
        return self.players[0]

    @property
    def party(self) -> Party:
        """Its player; or the cash box, which is the word `box`."""
        return BOX if self.word == "box" else self.player


class Command(Struct, frozen=True, omit_defaults=True):
    """The commands of a hand are stored as they are, so a field's name and default are part of the ledger's format."""

    verb: str = ""
    line: tuple[Word, ...] = ()  # The plain line, with whole names and exact amounts, for people and for exports.
    by: Player | None = None  # The name in front, as in `Ann calls`.
    players: tuple[Player, ...] = ()
    amount: Money | None = None
    number: int = 0
    cards: Cards = ()
    word: str = ""
    words: tuple[str, ...] = ()
    clauses: tuple[Clause, ...] = ()
    options: tuple[tuple[str, str], ...] = ()  # Such as `--middle 10`, by name.
    follows: bool = False  # Typed after another short form, and so bound to the same round.
    opens: bool = False  # She opened the round, though after a `fix` another should have.

    @property
    def player(self) -> Player:
        return self.players[0]

    @property
    def text(self) -> str:
        return " ".join(map(str, self.line))

    def stored(self) -> "Command":
        """The command without what only typing needed."""
        return replace(self, line=(), follows=False)
