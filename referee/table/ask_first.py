"""The refusal that asks a person what she meant, before a doubtful line is taken."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from referee.errors import Refused
from referee.language.command import Command, Name
from referee.language.question import Question
from referee.money.amounts import Player
from referee.text import listed, when


class PendingQuestion(NamedTuple):
    """A verb's question, and the commands of the line that it is about."""

    question: Question
    start: int  # It is about this slice of the line's commands.
    stop: int


class AsksFirst(Refused):
    """The rules allow the line, but it waits for the answer to a question."""

    answers: dict[str, str]  # The line that each answer takes. An empty one takes nothing.
    declined: str


def asks_first(typed: str, commands: Sequence[Command], pending: Sequence[PendingQuestion]) -> AsksFirst:
    """One refusal that asks all of the line's questions. Enter takes the likeliest answer to each."""
    questions = [each.question for each in pending]
    refusal = AsksFirst(" ".join(question.text for question in questions))
    words = [*dict.fromkeys(word for question in questions for word in question.meanings)]
    refusal.answers = {word: _line_meant(commands, pending, word) for word in words}
    likeliest = refusal.answers[words[0]] if words else typed
    seldom_meant = any(question.seldom_meant for question in questions)
    refusal.answers |= {"yes": likeliest, "no": when(not seldom_meant, typed)}
    refusal.declined = questions[0].declined

    if any(question.needs_a_yes for question in questions):
        refusal.advice = "Type `yes` or `no`."
        return refusal
    refusal.offer = likeliest
    ways = [f"Enter takes `{likeliest}`."]
    if words[1:]:
        ways.append(f"Or type {listed((f'`{word}`' for word in words[1:]), 'or')}.")
    if words:
        ways.append(f"To have it as typed, type it again{when(not seldom_meant, ', or `no`')}.")
    if seldom_meant:
        ways.append("`no` drops it.")
    refusal.advice = " ".join(ways)
    return refusal


def _line_meant(commands: Sequence[Command], pending: Sequence[PendingQuestion], answer: str) -> str:
    """The whole line that an answer stands for. A question that has no such answer gets its likeliest meaning."""
    line = list(commands)
    for question, start, stop in reversed(pending):
        if question.meanings:
            meant = question.meanings.get(answer) or next(iter(question.meanings.values()))
            before, after = line[start].players, meant[0].players
            renamed = dict(zip(before, after, strict=True)) if len(before) == len(after) else {}
            line[start:] = [*meant, *(_with_names(command, renamed) for command in line[stop:])]
    return "; ".join(command.text for command in line)


def _with_names(command: Command, renamed: dict[Player, Player]) -> Command:
    """The command with these names replaced.

    If Sara turns out to be Sarah, it is Sarah who buys in later on the line.
    """
    line = (
        Name(renamed[word.player]) if isinstance(word, Name) and word.player in renamed else word
        for word in command.line
    )
    return replace(command, line=tuple(line))
