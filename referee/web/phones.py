"""The lines that phones and programs send. Call these with the ledger's lock held."""

from collections import OrderedDict
from typing import Annotated, TypeVar

from msgspec import Meta, Struct

from referee.display.events import Refusal
from referee.errors import Illegal
from referee.table.access import DEALER, HOST
from referee.table.answer import Answer
from referee.table.conversation import Conversation
from referee.table.table import Table
from referee.web.links import Role
from referee.web.slow_odds import SlowOdds

K = TypeVar("K")
V = TypeVar("V")
Id = Annotated[str, Meta(max_length=100)]

ACCESS = {"dealer": DEALER, "host": HOST}
_MOST_REMEMBERED = 200  # Phones, and taps.
_PREVIEW_WIDTH = 200  # The page wraps the rows itself.


class Sent(Struct, frozen=True, forbid_unknown_fields=True):
    """The body of a request that sends a line."""

    line: str
    version: int | None = None  # The ledger's version when the tapped button was drawn.
    tap: Id | None = None  # The same for a request that is sent again.
    phone: Id | None = None  # Without one it is a program, which is asked no questions.


class Phones:
    """Keeps a conversation for each phone, and the answer to each recent tap, so that a repeat is taken only once."""

    def __init__(self, table: Table) -> None:
        self.table, self._odds = table, SlowOdds()
        self._conversations = OrderedDict[tuple[Role, str], Conversation]()
        self._answers = OrderedDict[tuple[Role, str, str], dict[str, object]]()

    def take(self, role: Role, sent: Sent) -> dict[str, object]:
        """Take a line and return its answer as JSON. Raises `OddsPending` if it needs odds that are not yet known."""
        tap = role, sent.tap or "", sent.line
        result = self._answers.get(tap) or self._as_json(self._take(role, sent))
        if sent.tap:
            _remember(self._answers, tap, result)
        return result

    def preview(self, role: Role, sent: Sent) -> dict[str, object]:
        found = self._conversation(role, sent.phone).preview(sent.line)
        return {"rows": found.rows(_PREVIEW_WIDTH), "refused": found.refused}

    def _take(self, role: Role, sent: Sent) -> Answer:
        if sent.version not in (None, self.table.version):
            return Answer((Refusal(Illegal("The table has moved on, so that was not taken.", "Look again.")),))
        with self._odds.for_line((role, sent, self.table.version)):
            if sent.phone:
                return self._conversation(role, sent.phone).take(sent.line)
            return self.table.take(sent.line, access=ACCESS[role])

    def _as_json(self, answer: Answer) -> dict[str, object]:
        return answer.as_json(self.table.view()) | {"version": self.table.version}

    def _conversation(self, role: Role, phone: str | None) -> Conversation:
        conversation = self._conversations.get((role, phone or "")) or Conversation(self.table, ACCESS[role])
        if phone:
            _remember(self._conversations, (role, phone), conversation)
        return conversation


def _remember(newest: OrderedDict[K, V], key: K, value: V) -> None:
    newest[key] = value
    newest.move_to_end(key)
    if len(newest) > _MOST_REMEMBERED:
        newest.popitem(last=False)
