"""The lines that phones and programs send. Call these with the ledger's lock held."""

import os
from collections import OrderedDict
from typing import Annotated, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from referee.display.events import Refusal
from referee.errors import Illegal, Refused
from referee.money.bank import Event, Said
from referee.table.access import DEALER, HOST
from referee.table.answer import Answer
from referee.table.conversation import Conversation
from referee.table.table import Table
from referee.web.links import Role

K = TypeVar("K")
V = TypeVar("V")
Id = Annotated[str, Meta(max_length=100)]

ACCESS = {"dealer": DEALER, "host": HOST}
_MOST_REMEMBERED = 200  # Phones, and taps.
_PREVIEW_WIDTH = 200  # The page wraps the rows itself.


class Sent(Struct, frozen=True, forbid_unknown_fields=True):
    line: str
    version: int | None = None  # The moment that the tap was drawn for.
    tap: Id | None = None  # The same for a request that is sent again.
    phone: Id | None = None  # Without one it is a program, which is asked no questions.


class Phones:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._conversations = OrderedDict[tuple[Role, str], Conversation]()
        self._answers = OrderedDict[tuple[Role, str, str], dict[str, object]]()

    def take(self, role: Role, sent: Sent) -> dict[str, object]:
        tap = role, sent.tap or "", sent.line
        result = self._answers.get(tap) or self._as_json(self._take(role, sent))
        if sent.tap:
            _remember(self._answers, tap, result)
        return result

    def preview(self, role: Role, sent: Sent) -> dict[str, object]:
        found = self._conversation(role, sent.phone).preview(sent.line)
        found = replace(found, text=self._without_paths(found.text), outcome=self._without_paths(found.outcome))
        return {"rows": found.rows(_PREVIEW_WIDTH), "refused": found.refused}

    def _take(self, role: Role, sent: Sent) -> Answer:
        if sent.version not in (None, self.table.version):
            return Answer((Refusal(Illegal("The table has moved on, so that was not taken.", "Look again.")),))
        if sent.phone:
            return self._conversation(role, sent.phone).take(sent.line)
        return self.table.take(sent.line, access=ACCESS[role])

    def _as_json(self, answer: Answer) -> dict[str, object]:
        answer = replace(answer, events=tuple(map(self._event_without_paths, answer.events)))
        result = answer.as_json(self.table.view()) | {"version": self.table.version}
        return result | {"text": self._without_paths(answer.text)}

    def _conversation(self, role: Role, phone: str | None) -> Conversation:
        conversation = self._conversations.get((role, phone or "")) or Conversation(self.table, ACCESS[role])
        if phone:
            _remember(self._conversations, (role, phone), conversation)
        return conversation

    def _event_without_paths(self, event: Event) -> Event:
        """A long path is broken across lines once it is laid out, and could then not be found."""
        if isinstance(event, Refusal):
            refusal = Refused(self._without_paths(str(event.refused)))
            refusal.offer = event.refused.offer
            return Refusal(refusal)
        return replace(event, text=self._without_paths(event.text)) if isinstance(event, Said) else event

    def _without_paths(self, text: str) -> str:
        """Trouble with the ledger or with games.toml names the file. A guest need not learn where that is."""
        path = self.table.ledger.path
        return text.replace(f"{path.parent}{os.sep}", "") if path and path.parent.name else text


def _remember(newest: OrderedDict[K, V], key: K, value: V) -> None:
    newest[key] = value
    newest.move_to_end(key)
    if len(newest) > _MOST_REMEMBERED:
        newest.popitem(last=False)
