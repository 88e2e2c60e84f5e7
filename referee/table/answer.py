"""The answer to a line: events, which a screen lays out."""

from msgspec import Struct

from referee.display.events import Refusal, tell
from referee.display.layout import WIDTH
from referee.display.status import status_json
from referee.errors import Refused
from referee.language.command import Command
from referee.money.bank import Event
from referee.night.view import View
from referee.text import joined


class Offer(Struct, frozen=True):
    """An event that offers the line that an up card calls for. It shows no text, since the card has been announced."""

    line: str


class Answer(Struct, frozen=True):
    """What a line came to: the events to show, and whether it changed anything."""

    events: tuple[Event, ...] = ()
    currency: str = "$"  # Of the chips that the events speak of.
    changed: bool = False
    quit: bool = False
    commands: tuple[Command, ...] = ()  # Those that the line stores in the night.
    takes_back: str = ""  # For an `undo`: what it takes back.
    wants_links: bool = False  # The line is `links`. Only the command line knows them, so no answer can hold one.
    echo: str = ""  # A line from a phone, as the laptop may show it.

    @property
    def refusal(self) -> Refused | None:
        return next((event.refused for event in self.events if isinstance(event, Refusal)), None)

    @property
    def ok(self) -> bool:
        return not self.refusal

    @property
    def offer(self) -> str | None:
        """A line that Enter may take: what a refused line probably meant, or what an up card calls for."""
        if self.refusal:
            return self.refusal.offer
        return next((event.line for event in self.events if isinstance(event, Offer)), None)

    @property
    def text(self) -> str:
        """What to show the dealer if the line was taken, at the usual width."""
        return self.laid_out(WIDTH) if self.ok else ""

    @property
    def error(self) -> str | None:
        """Why the line was refused, if it was."""
        return None if self.ok else self.laid_out(WIDTH)

    def with_echo(self, text: str) -> str:
        return f"{self.echo}\n{text}".strip("\n")

    def as_json(self, view: View) -> dict[str, object]:
        """The answer for a program, with the view of the night after it."""
        result: dict[str, object] = {"ok": self.ok, "text": self.text, "error": self.error, "offer": self.offer}
        return result | status_json(view)

    def laid_out(self, width: int, *, brief: bool = False) -> str:
        """The events as text for a screen of this width."""
        return joined(tell(self.events, self.currency, width, brief=brief))
