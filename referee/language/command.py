"""`Command`, the parsed form of one sentence. Parsing does not check that the rules allow it."""

from msgspec import Struct
from msgspec.structs import replace

from referee.cards.card import Cards
from referee.language.names import typed
from referee.money.amounts import Money, Player
from referee.money.bank import BOX, Party


class Name(Struct, frozen=True, array_like=True):
    """A player's name within a command's line. It is marked so that the line can be rewritten after a rename."""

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
    """A verb and its arguments. Each verb uses only the fields that it needs.

    The commands of a hand are stored as they are, so a field's name and default are part of the ledger's format.
    """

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
    follows: bool = False  # It follows another short form (`c c f`), so it must fall in the same round.
    opens: bool = False  # This player opened the round, even if a `fix` has made it another's turn.

    @property
    def player(self) -> Player:
        return self.players[0]

    @property
    def text(self) -> str:
        return " ".join(map(str, self.line))

    def stored(self) -> "Command":
        """The command as the ledger stores it: without `line` and `follows`, which a replay does not need."""
        return replace(self, line=(), follows=False)
