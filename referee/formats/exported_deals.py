"""Which `deal` lines of an exported night must leave out the dealer's name.

A stored `deal` names the dealer, whether she was typed or not, unless the dead-button rule placed her. Played
again, that line counts as naming her, and a named button outlasts a misdeal. So the next deal would not follow
the rule.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from referee.language.command import Name
from referee.ledger.journal import StoredLine
from referee.night.commands import NIGHT_VERBS


def with_replayable_deals(lines: Sequence[StoredLine]) -> list[StoredLine]:
    """The lines, with no dealer's name on the misdealt games that lead up to a deal by the dead-button rule."""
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
