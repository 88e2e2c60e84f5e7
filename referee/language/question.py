"""A question that a person is asked before her line is taken. Pipes, files and programs are never asked."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from referee.language.command import Command


class Question(Struct, frozen=True):
    """A question about a command that is seldom meant, or that has a likelier meaning. A verb's `asks` returns it."""

    text: str
    # What may have been meant instead, by the word that answers for it, with the likeliest first.
    meanings: Mapping[str, Sequence[Command]] = {}
    seldom_meant: bool = False  # Then `no` drops the line. Otherwise it takes the line as it was typed.
    needs_a_yes: bool = False  # So that a stray Enter cannot take it.
    declined: str = "That line is dropped."
