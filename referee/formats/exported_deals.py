"""Rewrite the `deal` lines of an exported night so that the button moves as it did.

A stored `deal` names its dealer, unless the dead-button rule placed the button. When such a line is replayed, the name
counts as the dealer's own choice, and a chosen button stays put after a misdeal. The next deal would then ignore the
dead-button rule, so the name has to be left out.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from referee.language.command import Name
from referee.ledger.journal import StoredLine
from referee.night.commands import NIGHT_VERBS


def with_replayable_deals(lines: Sequence[StoredLine]) -> list[StoredLine]:
    """Return the lines, without the dealer's name on misdeals that come just before a deal by the dead-button rule."""
    rewritten = [replace(line, commands=list(line.commands)) for line in lines]
    next_is_by_rule, last_verb_of_game = False, ""
    for line in reversed(rewritten):
        for at, command in reversed(list(enumerate(line.commands))):
            if command.verb == "deal":
                if not isinstance(command.line[0], Name):
                    next_is_by_rule = True
                elif next_is_by_rule and last_verb_of_game == "misdeal":
                    line.commands[at] = replace(command, line=("deal", *command.line[2:]))
                else:
                    next_is_by_rule = False
                last_verb_of_game = ""
            elif command.verb not in NIGHT_VERBS:
                last_verb_of_game = last_verb_of_game or command.verb
    return rewritten
