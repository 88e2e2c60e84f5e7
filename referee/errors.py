"""The few kinds of refusal. A refusal names its cause, and has changed nothing."""

from copy import copy
from typing import Self


class Refused(Exception):
    """Input that the referee will not take. Code reads its fields and its class, and never its wording."""

    def __init__(self, reason: str, advice: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.advice = advice  # What a dealer can type instead. It is left out where nobody is typing.
        self.where: tuple[str, ...] = ()  # Such as a file's name, or a night.
        self.offer: str | None = None  # A plain line that was probably meant.
        self.wants = ""  # A verb that it asks for, whose arguments may then be typed bare.

    def __str__(self) -> str:
        return " ".join(filter(None, [*self.where, self.reason, self.advice]))

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(self.reason)

    def within(self, where: str) -> Self:
        """A copy of the refusal whose message starts with `where`, such as a file's name."""
        refusal = copy(self)
        refusal.where = (where, *self.where)
        return refusal


class Unreadable(Refused):
    """A name, an amount, a card or a file that cannot be read."""


class Unknown(Unreadable):
    """A command or a game that does not exist."""


class Ambiguous(Refused):
    """Input with two readings. The referee never guesses."""


class Illegal(Refused):
    """Input that can be read, but that the rules do not allow now."""


class OutOfTurn(Illegal):
    """A line for a player whose turn has not come."""

    player = ""


class LedgerTrouble(Refused):
    """The ledger cannot be read or written."""
