"""What a line did, told in order."""

from collections.abc import Iterable
from itertools import groupby

from referee.display import ruling, tournament
from referee.display.layout import columns, wrap
from referee.hand.events import Action, Paid, Shown, SoFar, Story
from referee.money.amounts import money
from referee.money.bank import Event, Listing, Said
from referee.night.view import TournamentView

TALK = ("heading", "reply", "cue")


def tell(events: Iterable[Event], currency: str, width: int, *, brief: bool = False) -> list[str]:
    """The events as lines.

    `brief` keeps the rulings, results and notes, and leaves out the running talk of the table.
    """
    lines: list[str] = []
    named = 0  # The last hand whose heading a ruling has printed.
    spoken = [
        event for event in events if isinstance(event, Action | Said | Listing | Shown | Paid | SoFar | TournamentView)
    ]
    rulings = [event for event in spoken if isinstance(event, Shown | SoFar)]
    spoken = [event for event in spoken if not isinstance(event, SoFar) or (event is rulings[-1] and not brief)]
    for is_action, run in groupby(spoken, lambda event: isinstance(event, Action)):
        actions = []
        for event in run:
            if isinstance(event, Action):
                actions.append(action_text(event, currency))
            elif isinstance(event, Said):
                if not (brief and event.tone in TALK):
                    lines += _said(event, width)
            elif isinstance(event, Listing):
                lines += [line for row in columns(event.rows, event.right) for line in wrap(row, width, "      ")]
            elif isinstance(event, TournamentView):
                lines += tournament.summary(event, width)
            elif isinstance(event, SoFar):
                lines += ["", *ruling.shown_lines(event.shown, width), "", *wrap(event.shares, width, "  ")]
            elif isinstance(event, Shown):
                lines += ["", *ruling.shown_lines(event, width), ""]
                named = event.hand
            else:
                if event.hand != named:
                    lines += ["", *wrap(ruling.heading(event.hand, event.title), width)]
                lines += ruling.paid_lines(event, width)
                named = event.hand
        if is_action and not brief:
            lines += wrap(" ".join(actions), width)
    return lines


def _said(said: Said, width: int) -> list[str]:
    if said.tone == "look":
        return said.text.split("\n")  # Already laid out.
    if said.tone == "cue":
        return wrap(f"» {said.text}", width, "  ")
    lines = wrap(said.text, width)
    return ["", *lines] if said.tone == "heading" else lines


def action_text(action: Action, currency: str) -> str:
    player, amount, total = action.player, money(action.amount, currency), money(action.total, currency)
    text = {
        "check": "checks",
        "fold": "folds",
        "call": f"calls {amount}",
        "bet": f"bets {total}",
        "bringin": f"brings in {amount}",
        "raise": f"raises to {total} (by {money(action.by, currency)}, adding {amount})",
    }[action.verb]
    return f"{player} {text}, all-in." if action.all_in else f"{player} {text}."


def why(story: Story, width: int, *, headed: bool = False) -> list[str]:
    """A hand's rulings again, with the reasons that are left out at first."""
    lines: list[str] = []
    for event in story:
        if isinstance(event, Shown):
            lines += ["", *ruling.shown_lines(event, width), "", *ruling.ranking(event, width), ""]
        elif isinstance(event, Paid):
            if not headed and not any(isinstance(each, Shown) for each in story):
                lines += wrap(ruling.heading(event.hand, event.title), width)
            lines += [*ruling.reasons(event, width), *ruling.paid_lines(event, width)]
        elif isinstance(event, Said):
            lines += _said(event, width)
    return lines
