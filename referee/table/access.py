"""What may be done from the laptop, from the host's link and from the dealer's."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from referee.books.records import Payment
from referee.errors import LedgerTrouble, Refused
from referee.language.verbs import PLAYING, Verb

_LAPTOP_ONLY = ("quit", "abandon", "save", "links")
_ABOUT_HANDS = ("deal", "fix", "void", "undo", "redo")


class NotAllowed(Refused):
    """A line that is beyond the link that sent it."""


class Attempt(Struct):
    """All that one line does or tries to do. It is gathered while the line is decided, for `Access.check`."""

    other_nights: bool = False  # Whether it reaches a night other than tonight.
    verbs: list[Verb] = []
    step: str = ""  # `undo` or `redo`, if the line is one.
    stepped_verbs: list[Verb] = []  # The verbs of the lines that are undone or redone.
    stepped_payments: list[Payment] = []


class Access(Struct, frozen=True):
    """The rights of one link, or of the laptop."""

    link: str  # Whose link it is. The laptop has none.
    allows: Callable[[Verb], bool]
    tonight_only: bool = False

    def check(self, attempt: Attempt) -> None:
        """Raise `NotAllowed` unless all of the attempt is within these rights."""
        if attempt.other_nights and self.tonight_only:
            raise NotAllowed(f"The {self.link}'s link is for tonight's hands.", "Use the host's link or the laptop.")
        self._check_verbs(attempt.verbs, "take")
        self._check_verbs(attempt.stepped_verbs, attempt.step)
        # IOUs and set-offs are made at the command line, so no link could have typed one.
        if self.link and any(each.kind != "payment" for each in attempt.stepped_payments):
            raise NotAllowed(f"The {self.link}'s link cannot {attempt.step} an IOU or a set-off.", "Use the laptop.")

    def _check_verbs(self, verbs: Iterable[Verb], action: str) -> None:
        for verb in verbs:
            if not self.allows(verb):
                where = "the host's link or the laptop" if HOST.allows(verb) else "the laptop"
                raise NotAllowed(f"The {self.link}'s link cannot {action} `{verb.name}`.", f"Use {where}.")

    def to_show(self, refusal: Refused) -> Refused:
        """The refusal as this link may see it.

        Trouble with the ledger names its path, which only the laptop is told.
        """
        if self.link and isinstance(refusal, LedgerTrouble):
            return LedgerTrouble("The ledger cannot be used just now.", "The same line at the laptop will say why.")
        return refusal


def _is_for_the_host(verb: Verb) -> bool:
    return verb.name not in _LAPTOP_ONLY


def _is_for_the_dealer(verb: Verb) -> bool:
    return _is_for_the_host(verb) and (verb.when == PLAYING or verb.is_a_query or verb.name in _ABOUT_HANDS)


LAPTOP = Access("", lambda verb: True)
HOST = Access("host", _is_for_the_host)
DEALER = Access("dealer", _is_for_the_dealer, tonight_only=True)
