"""Format 1 stored the commands of a hand as text, which is read here once and for all."""

from collections.abc import Collection
from contextlib import suppress

from msgspec import Struct, json

from referee.errors import Refused
from referee.games.setup import catalogue
from referee.games.setup.descriptions import Shelf
from referee.hand.between_hands import Progress, Transcript
from referee.hand.events import Call
from referee.hand.hand import Carry
from referee.language.command import Command, Name
from referee.language.names import Names
from referee.language.parser import Parser
from referee.ledger.upgrade.resolved_lines import words_of
from referee.money.amounts import Money, Player
from referee.money.bank import Entry
from referee.night.commands import NIGHT_VERBS, VERBS, apply, effect_of, restore
from referee.night.house import set_rule
from referee.night.night import Archive, Happening, Mark


class _Game(Struct):
    """The record of a one-hand game, which served as its transcript."""

    number: int
    last_hand: int
    call: Call | None = None
    stacks: dict[Player, Money] = {}
    commands: tuple[str, ...] = ()


class _Text(Struct):
    text: str = ""


class _Log(Archive):
    def __init__(self, entries: list[Entry]) -> None:
        self._entries = entries

    def entries(self) -> list[Entry]:
        return self._entries


class Hands:
    """Follows one night's lines, undone ones too, and keeps the hand in progress and the log after each."""

    def __init__(self) -> None:
        self._after: dict[int, tuple[Mark, _Log]] = {0: (Mark(b""), _Log([]))}

    def add(
        self, seq: int, after: int, state: bytes | None, happened: bytes, entries: list[Entry], players: set[Player]
    ) -> bytes:
        """Take the next line. Returns its happenings as JSON, with format 1's text turned into commands."""
        mark, log = self._after[after]
        mark, log = Mark(state) if state else mark, _Log(log.entries() + entries) if entries else log
        before = len(mark.since)
        texts, happenings = json.decode(happened, type=list[_Text]), json.decode(happened, type=list[Happening])
        for text, happening in zip(texts, happenings, strict=True):
            new = _happenings(_command(text.text, players), mark, log) if text.text else [happening]
            mark = Mark(mark.state, (*mark.since, *new))
        self._after[seq] = mark, log
        return json.encode(mark.since[before:])

    def log_after(self, seq: int) -> Archive:
        return self._after[seq][1]


def transcript_of(record: bytes) -> Transcript | None:
    game = json.decode(record, type=_Game)
    if not (game.call and game.commands):
        return None
    players = list(game.stacks)
    progress = Progress(game.call, game.number, game.last_hand, players, players[-1], Carry())
    return Transcript(progress, game.stacks, tuple(_command(text, players).stored() for text in game.commands))


def _command(text: str, players: Collection[Player]) -> Command:
    """Parse a command of format 1. Every name is quoted first, so that no word added since can be mistaken for it."""
    line = [Name(word.player, quoted=True) if isinstance(word, Name) else word for word in words_of(text, {*players})]
    if line[0] == "post" and line[3:] != ["dead"]:
        line[3:] = ["whole"]  # A live post was then live in full, whatever its size.
    if line[0] == "house":
        game, dot, rule = str(line[1]).rpartition(".")
        line[1] = f"{catalogue.proper_name(game)}.{rule}" if dot else rule
    try:
        return Parser(VERBS, Names(players)).parse(" ".join(map(str, line)))[0]
    except Refused:
        return Command(text)  # No hand takes that, so the table will ask for a misdeal.


def _happenings(command: Command, mark: Mark, log: Archive) -> list[Happening]:
    """The happenings to store for a command.

    One that is not part of the game, such as a buy-in, is stored as its effect, and is run again here to find that.
    """
    if command.verb not in NIGHT_VERBS:
        return [Happening(command.stored())]
    # If a corrected rule refuses the hand, a buy-in stands all the same.
    for since in (mark.since, tuple(each for each in mark.since if each.effect)):
        with suppress(Refused):
            night = restore(Mark(mark.state, since), log, Shelf())
            if command.verb == "house":  # It may be for a table's own game, which no shelf has here.
                set_rule(night, command.word, command.words[0])
                return [Happening(effect=effect_of(night, [], {}))]
            apply(night, command)
            return night.since[len(since) :]
    return []
