"""An answer summed up in at most two rows, to show what a line would do before it is taken."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from referee.display import ruling, status, story
from referee.display.events import Closed, tell
from referee.display.layout import shortened, wrap
from referee.hand.events import Action, Paid, Shown, SoFar
from referee.money.amounts import Player
from referee.money.bank import Event, Said
from referee.night.lookups import StoredHand, Why
from referee.night.view import Turn
from referee.text import label, printable

ROWS = 2
_UNWRAPPED = 400  # A width at which hardly any line of an answer is broken.


class Preview(Struct, frozen=True):
    text: str = ""
    outcome: str = ""  # Such as whose turn it then is. It keeps a row, however long the text.
    refused: bool = False

    def rows(self, width: int) -> list[str]:
        text, outcome = printable(self.text), printable(self.outcome)
        rows = wrap(f"{text} {outcome}".strip(), width)
        if len(rows) > 1 and text and outcome:
            rows = [text, outcome]
        elif len(rows) > ROWS:
            rows = [rows[0], " ".join(rows[1:])]
        return [shortened(row[: 2 * width], width) for row in rows if row]


class HandsSoFar(Struct, frozen=True):
    """The hands that have been shown, before there is a ruling. Only a preview uses this event."""

    shown: Shown


def summary(events: Sequence[Event], currency: str, named: Collection[Player] = ()) -> Preview:
    """Sum up the events that a line would cause. The hands of the `named` players come first."""
    turn = next((_turn(event) for event in events if isinstance(event, Turn)), "")
    split = [event.shares for event in events if isinstance(event, SoFar)][-1:]
    pushes = [ruling.push_text(event) for event in events if isinstance(event, Paid) and any(event.pushes.values())]
    outcome = " ".join(split + pushes) or turn

    shown = [event.shown if isinstance(event, SoFar | HandsSoFar) else event for event in events]
    if rulings := [event for event in shown if isinstance(event, Shown) and not event.private]:
        return Preview(_hands(rulings[-1], named) + ".", outcome)
    if actions := [story.action_text(event, currency) for event in events if isinstance(event, Action)]:
        text = " ".join(actions)
        return Preview(text if pushes else text.removesuffix("."), outcome)
    return Preview(" ".join(filter(None, (_in_one_row(event, currency) for event in events))), outcome)


def _turn(turn: Turn) -> str:
    return "→ " + ", ".join(status.turn_parts(turn)[: 1 if turn.pot is None else 2])


def _hands(shown: Shown, named: Collection[Player]) -> str:
    hands = []
    for player in sorted(shown.holes, key=lambda player: player not in named):
        names = [each.hand.name if each.hand else f"no {each.side}" for each in shown.readings if each.player == player]
        hands.append(f"{label(player)}: {', '.join(dict.fromkeys(names))}")
    return " · ".join(hands)


def _in_one_row(event: Event, currency: str) -> str:
    if isinstance(event, Turn | Paid | Shown | Closed) or (isinstance(event, Said) and event.tone == "cue"):
        return ""
    # These two may hold hands that were compared in private.
    if isinstance(event, StoredHand):
        return f"Shows {ruling.heading(event.record.number, event.record.title)}."
    if isinstance(event, Why):
        return "Explains the last ruling."
    lines = (line for line in tell([event], currency, _UNWRAPPED) if line.strip(" -"))
    return " · ".join(" ".join(line.split()) for line in lines)
