"""Reading what follows `fix`: one correction to a hand, or several joined by `then`."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from referee.cards.card import read_cards, spell
from referee.errors import Illegal, Unknown, Unreadable
from referee.games.setup import catalogue
from referee.hand.commands import HAND_VERBS
from referee.hand.join_late import ORDINALS
from referee.language.command import Command, Name, Word
from referee.language.names import Names
from referee.language.parser import Parser
from referee.language.verbs import Vocabulary
from referee.money.amounts import Money, looks_like_amount, plain, read_amount

VERBS = Vocabulary(HAND_VERBS | catalogue.GAME_VERBS)
TURNS = ("check", "call", "fold", "bet", "raise", "allin", "bringin")
STREETS = {"flop": 0, "turn": 3, "river": 4}  # Where each begins on the board.
_EXAMPLES = "Type it like `fix card 2h 3c`, `fix Ann bet 12`, `fix show Bob Jc Jd` or `fix 12 win Bob`."


class Correction(Struct, frozen=True):
    """One command of a hand, as it should have been. For the verb `card`, it has the wrong card and the right one."""

    right: Command
    round: str = ""  # The betting round of the action to replace, if one is named; or a street of the board.
    was: Money | None = None  # The size of the action to replace, if one is named.
    names_one_player: bool = False  # `Bob replaces` says nothing of the others, where `replace Bob` is the whole list.


def read_changes(words: Sequence[str], names: Names) -> list[Correction]:
    parts = groupby(words, lambda word: word.lower() == "then" and not names.whole(word))
    if not (changes := [each for is_then, part in parts if not is_then for each in _read(list(part), names)]):
        raise Illegal("The correction is missing.", _EXAMPLES)
    return changes


def line_of(changes: Sequence[Correction]) -> tuple[Word, ...]:
    """The words that `read_changes` would read as these corrections."""
    return tuple(word for change in changes for word in ("then", *_words(change)))[1:]


def _read(words: list[str], names: Names) -> list[Correction]:
    if words[0].lower() == "card" and not (words[1:] and names.whole(words[0]) and VERBS.find(words[1])):
        cards = read_cards(" ".join(word for word in words[1:] if word.lower() != "to"))
        if len(cards) != 2:
            raise Illegal("`fix card` takes the wrong card, and then the right one.", "Type it like `fix card 2h 3c`.")
        return [Correction(Command("card", ("card", spell(cards[:1]), spell(cards[1:])), cards=cards))]

    words, round_, was = _without_which_action(words)
    try:
        commands = Parser(VERBS, names).read(words)
    except Unknown:
        raise Illegal("`fix` takes a line of the hand, as it should have been.", _EXAMPLES) from None
    right = commands[0]
    if right.word in ("odds", "down") or not VERBS.find(right.verb) or (right.verb in TURNS and commands[1:]):
        raise Illegal("`fix` takes one action, some cards or a result.", _EXAMPLES)
    if right.verb in TURNS and not right.by:
        raise Illegal("Say whose action it was.", "Type it like `fix Bob fold`.")
    if (round_ or was) and right.verb not in TURNS:
        raise Unreadable("Only an action in the betting takes `on` or `not`.", "Type it like `fix Ann bet 12 on flop`.")
    street = words[0].lower() if right.verb == "board" and words[0].lower() in STREETS else ""
    names_one_player = right.verb == "replace" and not VERBS.find(words[0])
    return [Correction(each, round_ or street, was, names_one_player) for each in commands]


def _without_which_action(words: list[str]) -> tuple[list[str], str, Money | None]:
    """Take `on flop` and `not 10` off the end of the words. Returns the rest, the round and the amount."""
    round_, was = "", None
    while len(words) > 2:
        *_, first, second, last = map(str.lower, words)
        if second == "not" and looks_like_amount(last) and was is None:
            words, was = words[:-2], read_amount(last)
        elif (second == "on" or (words[3:] and (first, second) == ("on", "the"))) and not round_:
            words, round_ = words[: -2 if second == "on" else -3], ORDINALS.get(last, last)
        else:
            break
    return words, round_, was


def _words(change: Correction) -> tuple[Word, ...]:
    right = change.right
    if right.verb == "board" and change.round:
        return (change.round, *right.line[1:])
    if change.names_one_player:
        return (right.line[1], right.verb, *right.line[2:])
    if right.by and not isinstance(right.line[0], Name):  # A short form.
        right = replace(right, line=(Name(right.by), *right.line))
    was = ("not", plain(change.was)) if change.was else ()
    return (*right.line, *was, *(("on", change.round) if change.round else ()))
