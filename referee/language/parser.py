"""The parser of plain lines: one sentence in, commands out. The prompt, pipes, files and imports all use it."""

import re

from msgspec.structs import replace

from referee.errors import Refused, Unknown, Unreadable
from referee.language import lines
from referee.language.command import Command, Name
from referee.language.names import SHORT_FORM, Names, typed
from referee.language.reader import Missing, Misspelt, Reader, Unfinished
from referee.language.verbs import Verb, Vocabulary
from referee.money.amounts import Money, Player, looks_like_amount, plain, read_amount
from referee.text import quoted

SHORT_FORMS = {"c": ("call", "either"), "f": ("fold", ""), "p": ("bet", "pot"), "b": ("bet", ""), "r": ("raise", "")}
_FIRST_WORD = re.compile(r"\S+?(?:[\s,]+|$)")
_LONGEST_PHRASE = 3


class NoSuchCommand(Unknown):
    def __init__(self, word: str) -> None:
        super().__init__(f"There is no command {quoted(word)}.")
        self.word = word


class Parser:
    def __init__(self, verbs: Vocabulary, names: Names, colours: dict[str, Money] | None = None) -> None:
        self.verbs, self.names, self.colours = verbs, names, colours or {}

    def parse(self, sentence: str) -> list[Command]:
        """The sentence's commands. There are several for a run of short forms (`c c f`), or a verb that repeats."""
        return self.read(lines.words(sentence), sentence)

    def read(self, said: list[str], sentence: str = "") -> list[Command]:
        """Like `parse`, for a sentence that is already split. Only a verb that takes free text needs `sentence`."""
        if not said:
            return []
        front, words = self.name_and_command(said)
        if all(map(SHORT_FORM.fullmatch, words)) or not (verb := self.verbs.find(words[0])):
            return _short_forms(words, self.names.find(front) if front else None)
        if front and not verb.name_first:
            if self.names.whole(front) or self.names.starting(front):
                raise Unreadable(f"`{verb.name}` comes first. Type it like `{verb.examples[0]}`.")
            raise self._unknown(said)

        by = self.names.find(front) if front and verb.name_first == "turn" else None
        raw = _FIRST_WORD.sub("", sentence.lstrip(", "), count=1)
        read = Reader([front, *words[1:]] if front and not by else words[1:], raw, self.names, self.colours)
        read.spelling = said[1 if front else 0].lower()
        commands = [_command(verb, by, read)]
        while read:
            commands.append(_command(verb, by, read))
        return commands

    def name_and_command(self, said: list[str]) -> tuple[str | None, list[str]]:
        """The name in front, if there is one, and the words from the verb on.

        A player's name, or its start, outranks a verb that is not reserved, if a verb follows it.
        """
        ways: list[tuple[str | None, list[str]]] = [(None, said), (said[0], said[1:])]
        is_name = self.names.whole(said[0]) or self.names.starting(said[0])
        for front, rest in reversed(ways) if is_name else ways:
            words = rest if not rest or self.names.whole(rest[0]) else self._with_phrase_as_verb(rest)
            verb = self.verbs.find(words[0]) if words else None
            if front and verb and not verb.name_first and self.verbs.find(front):
                continue  # `level up` is no line of a player called Level.
            if words and (SHORT_FORM.fullmatch(words[0]) or verb):
                return front, words
        raise self._unknown(said)

    def _with_phrase_as_verb(self, words: list[str]) -> list[str]:
        """The words, with a phrase at their start replaced by its verb."""
        for length in range(min(len(words), _LONGEST_PHRASE), 0, -1):
            names_a_player = any(map(self.names.whole, words[1:length]))
            if not names_a_player and (verb := self.verbs.phrases.get(" ".join(words[:length]).lower())):
                return [verb, *words[length:]]
        return ["p", *words[1:]] if words[0].lower() == "pots" else words

    def _unknown(self, words: list[str]) -> Refused:
        player = self.names.whole(words[0])
        if player and len(words) == 1:
            return Unknown(f"What does {player} do?")
        return NoSuchCommand(words[1] if player else words[0])


def _command(verb: Verb, by: Player | None, read: Reader) -> Command:
    """Read the verb's arguments into a command. Where two verbs share a spelling, the reader may choose the other."""
    read.resolved = []
    try:
        command = verb.read(read)
        if not verb.repeats:
            read.end()
    except Misspelt as error:
        advice = f"Type it like `{'` or `'.join(verb.examples[:2])}`."
        if not isinstance(error, Missing):
            raise Unreadable(error.reason, advice) from None
        unfinished = Unfinished(error.reason, advice)
        unfinished.wanted, unfinished.example = error.wanted, verb.examples[0]
        raise unfinished from None
    if by and command.by:
        raise Unreadable(f"Name one player: `{typed(by)} {verb.name}`.")
    by = by or command.by
    line = (Name(by), verb.name, *read.resolved) if by else (verb.name, *read.resolved)
    return replace(command, verb=command.verb or verb.name, by=by, line=line)


def _short_forms(words: list[str], by: Player | None) -> list[Command]:
    commands: list[Command] = []
    for word in words:
        if looks_like_amount(word) and words[0].lower() == "p":
            raise Unreadable("`p` bets the pot. To ask the limit of an untyped hand, type `pot 45 180`.")
        if not SHORT_FORM.fullmatch(word):
            raise Unreadable(f"{quoted(word)} is not a short form (`c`, `f`, `p`, `b10`, `r30`). Put `;` before it.")
        letter, size = word[0].lower(), read_amount(word[1:]) if word[1:] else None
        verb, how = SHORT_FORMS[letter]
        line = (letter if size is None else letter + plain(size),)
        commands.append(Command(verb, line, None if commands else by, amount=size, word=how, follows=bool(commands)))
    return commands
