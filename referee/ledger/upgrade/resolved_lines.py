"""Formats 1 to 3 stored a line's commands as text. This finds the names among its words."""

import re
from collections.abc import Collection

from referee.language.command import Command, Name, Word
from referee.language.names import key, typed
from referee.money.amounts import Player

_WORD = re.compile(r'"[^"]*"|\S+')
_WITHOUT_NAMES = ("night", "date", "house", "stakes", "claim", "deal")


def commands_of(resolved: str, players: set[Player]) -> list[Command]:
    """Turn a stored line into commands that have only a verb and words.

    A `close` also gets its terms, since a correction repeats it. Whoever the line seats is added to `players`.
    """
    commands = []
    for text in resolved.split("\n"):
        line = words_of(text, players)
        verb = next((word for word in line if isinstance(word, str)), "")
        command = Command("deal" if verb == "deals" else verb, line)
        if verb == "close":
            named = tuple(word.player for word in line if isinstance(word, Name))
            how = next((way for way in ("winners", "on", "share", "keep") if way in line), "")
            command = Command(verb, line, word=how, players=named, words=tuple({"paid", "unpaid"}.intersection(line)))
        commands.append(command)
    return commands


def words_of(text: str, players: set[Player]) -> tuple[Word, ...]:
    """Split one stored command into words, and mark the names among them.

    A name that could be taken for a card or a reserved word was stored in quotes.
    """
    verb, _, rest = text.partition(" ")
    if verb in ("night", "house") and rest:
        return (verb, rest) if verb == "night" else (verb, *rest.split(" ", 1))
    said = _WORD.findall(text)
    if verb == "seat":  # One who is moved stands there in whatever case was typed.
        seated = {key(player): player for player in players}
        names = [seated.get(key(word.strip('"')), word.strip('"')) for word in said[1:]]
        players.update(name for name, word in zip(names, said[1:], strict=True) if word != "after")
        return (verb, *(word if word == "after" else Name(name) for name, word in zip(names, said[1:], strict=True)))
    # A round or a kind of blind may be spelled like a player, and no other name follows one in front.
    first = 2 if verb == "pickup" else 0
    last = 0 if verb in _WITHOUT_NAMES else 1 if _name(said[0], players) else 2 if verb == "post" else len(said)
    note = 3 if verb == "expense" else None
    return tuple((first <= at < last and at != note and _name(word, players)) or word for at, word in enumerate(said))


def _name(word: str, players: Collection[Player]) -> Name | None:
    player = word.strip('"')
    if player in players and (word != player or typed(player) == word or word[0] == "'"):  # Format 1 left those bare.
        return Name(player, quoted=word not in (player, typed(player)))
    return None
