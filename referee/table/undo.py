"""Which of a night's lines an `undo` or a `redo` steps over."""

from referee.errors import Illegal
from referee.language import lines
from referee.ledger import changes
from referee.ledger.journal import Journal, Step
from referee.text import counted


def step_asked_for(sentences: list[str]) -> tuple[str, int]:
    """The verb and how many times, if the line is nothing but a plain `undo` or `redo`."""
    match [lines.words(sentence.lower()) for sentence in sentences]:
        case [["undo" | "redo" as verb]]:
            return verb, 1
        case [["undo" | "redo" as verb, times]] if times.isascii() and times.isdigit() and len(times) < 10:
            return verb, int(times)
    return "", 0


def step_for(journal: Journal, verb: str, times: int = 1) -> Step:
    """The stored lines that `undo` or `redo` would step over now. It refuses if there are too few."""
    step = journal.to_undo(times) if verb == "undo" else journal.to_redo(times)
    if not step:
        raise Illegal(f"There is nothing to {verb}.")
    if (found := len(step.asked_for)) < times:
        raise Illegal(f"There {'is' if found == 1 else 'are'} only {counted(found, 'line')} to {verb}.")
    oldest, newest = min(line.id for line in step.lines), max(line.id for line in step.lines)
    ledger = journal.ledger
    between = (
        changes.to_undo_at_table(ledger, oldest) if step.undoes else changes.to_redo_at_table(ledger, oldest, newest)
    )
    if times > 1 and between:
        raise one_at_a_time(verb)
    return step


def one_at_a_time(verb: str) -> Illegal:
    return Illegal(
        "Among those is something outside the night, such as a payment or a new name.",
        f"Type `{verb}` alone, once for each.",
    )
