"""What happened in a hand, in words: its actions, what was said, and its rulings again with their reasons."""

from referee.display import ruling
from referee.display.layout import wrap
from referee.hand.events import Action, Paid, Shown, Story
from referee.money.amounts import money
from referee.money.bank import Said


def said_lines(said: Said, width: int) -> list[str]:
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
            lines += said_lines(event, width)
    return lines
