"""Collect PHH hands into nights in memory, and store those as closed nights. A hand is never stored twice."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from referee.errors import LedgerTrouble, Refused
from referee.formats.imported_night import about_players, close, digest, heading
from referee.formats.phh.checks import ReplayedHand
from referee.formats.phh.details import Session, fingerprint_of, names_of, session_of, text_of, warnings_of
from referee.formats.phh.reader import History
from referee.formats.phh.replay import Replay, replay
from referee.games.setup.descriptions import Shelf
from referee.language.command import Clause, Command, Name
from referee.language.names import key
from referee.ledger.file import Ledger
from referee.ledger.imports import fingerprints_after, set_fingerprint
from referee.ledger.journal import Journal, NewLine
from referee.ledger.outline import outline_of
from referee.ledger.seats import Seats
from referee.money.amounts import Money, Player
from referee.money.bank import Books
from referee.money.payments import Transfer
from referee.night import commands, deals
from referee.night.night import Archive, Night, State
from referee.night.seats import MOST_PLAYERS

MOST_HANDS = 500  # In one night, whose fingerprint lists those of its hands.


class UnsavedNight(Struct, frozen=True):
    """A night in memory that hands are added to. It is immutable, so a refused hand leaves no trace."""

    session: Session
    lines: tuple[NewLine, ...]
    fingerprints: tuple[str, ...] = ()

    @classmethod
    def empty(cls, session: Session) -> Self:
        night = Night(State(session.date, Books()))
        return cls(session, (_line(night, _apply(night, heading(session.date, session.title, session.currency))),))

    def restored(self) -> Night:
        return commands.restore(self.lines[-1].mark, Archive(), Shelf())

    def has_room_for(self, names: Sequence[Player]) -> bool:
        players = {*self.restored().names.by_key, *map(key, names)}
        return len(self.fingerprints) < MOST_HANDS and len(players) <= MOST_PLAYERS

    def play(
        self, history: History, names: Sequence[Player], trial: ReplayedHand | None = None
    ) -> tuple[ReplayedHand, NewLine]:
        """Play a hand on a copy of this night, and return its result and the line to store.

        `trial` is the result of replaying the hand by itself, if that was needed.
        """
        night = self.restored()
        players = [night.names.by_key.get(key(name), name) for name in names]
        before = _apply(
            night, chain(_seating_commands(night, players), _stack_commands(night, players, history.stacks, trial))
        )
        replaying = Replay(history.with_names(players), night, any_size=bool(trial and trial.any_size))
        played = replaying.to_the_end()
        deals.end_hand(night, replaying.driver)
        return played, _line(
            night, [*before, *replaying.commands, *_apply(night, map(_give_command, played.odd_chips))]
        )

    def store(self, ledger: Ledger, *, paid: bool) -> int:
        """Close the night and store it, inside `ledger.writing()`. Returns its number."""
        night, journal = self.restored(), Journal(ledger, source="phh")
        for line in (*self.lines, _line(night, _apply(night, [close(paid=paid)]))):
            journal.add(line)
        assert journal.night
        set_fingerprint(ledger, journal.night, " ".join(self.fingerprints))
        return journal.night


class Store:
    """Collects hands, so that a folder of single hands becomes a few nights and not thousands.

    Its fields are replaced and never changed in place, so a shallow copy keeps the store as it was.
    """

    def __init__(self, ledger: Ledger, *, paid: bool) -> None:
        self.ledger, self.paid = ledger, paid
        self.numbers: tuple[int, ...] = ()  # Of the nights that it has stored.
        self._unsaved: tuple[UnsavedNight, ...] = ()
        self._in_ledger: frozenset[str] = frozenset()
        self._read_to = 0

    @property
    def waiting(self) -> list[str]:
        """The fingerprints of the hands that are not stored yet."""
        return [fingerprint for night in self._unsaved for fingerprint in night.fingerprints]

    def add(self, history: History, in_this_file: Counter[str], *, only_check: bool) -> tuple[ReplayedHand, bool]:
        """Replay a hand, and queue it unless it is stored already. Returns its result, and whether it is new.

        `in_this_file` counts the file's hands and warnings, so that two equal hands stay two and a warning is given
        once.
        """
        names, session, content = names_of(history), session_of(history.fields), fingerprint_of(history)
        in_this_file[content] += 1
        fingerprint = digest(content, in_this_file[content])
        came_from = text_of(history.fields, "_night")
        is_new = not (only_check or fingerprint in self.waiting or self._has_stored([fingerprint, came_from]))
        played = self._add_new(history, names, session, fingerprint) if is_new else replay(history)
        warnings = [warning for warning in warnings_of(history, session) if not in_this_file[warning]]
        in_this_file.update(warnings)
        played.warnings.extend(warnings)
        return played, is_new

    def _add_new(self, history: History, names: list[Player], session: Session, fingerprint: str) -> ReplayedHand:
        nights = list(self._unsaved)
        at = max((at for at, night in enumerate(nights) if night.session == session), default=None)
        if at is None or not nights[at].has_room_for(names):
            at = len(nights)
            nights.append(UnsavedNight.empty(session))
        played, line = _play(nights[at], history, names)
        nights[at] = UnsavedNight(session, (*nights[at].lines, line), (*nights[at].fingerprints, fingerprint))
        self._unsaved = tuple(nights)
        return played

    def store(self) -> list[int]:
        """Store the waiting hands, inside `ledger.writing()`. Returns the nights that they have become."""
        if self._has_stored(self.waiting):
            raise LedgerTrouble("Another import has just stored some of these hands. Run this one again.")
        new = [night.store(self.ledger, paid=self.paid) for night in self._unsaved]
        self._unsaved, self.numbers = (), (*self.numbers, *new)
        return new

    def _has_stored(self, fingerprints: Iterable[str]) -> bool:
        """Whether the ledger has any of these. Only the nights that are new since the last call are read."""
        if nights := fingerprints_after(self.ledger, self._read_to):
            self._in_ledger, self._read_to = self._in_ledger.union(*nights.values()), max(nights)
        return not self._in_ledger.isdisjoint(fingerprints)


def _play(night: UnsavedNight, history: History, names: Sequence[Player]) -> tuple[ReplayedHand, NewLine]:
    """Play a hand on the night. If that is refused, or a stack is unknown, replay it by itself first.

    That replay finds how much an unknown stack loses, and words any refusal with the file's own `p1` and `p2`.
    """
    if None not in history.stacks:
        with suppress(Refused):
            return night.play(history, names)
    trial = replay(history)
    return trial, night.play(trial.history, names, trial)[1]


def _apply(night: Night, line: Iterable[Command]) -> list[Command]:
    return [done for command in line for done in commands.apply(night, command)]


def _line(night: Night, taken: list[Command]) -> NewLine:
    return NewLine("", taken, night.bank.events, night.mark, outline_of(night, Seats({})))


def _seating_commands(night: Night, players: list[Player]) -> Iterator[Command]:
    """Commands that seat these players and no others, in this order. The deal names the button."""
    seats, away = night.state.seats, night.state.away
    order = [player for player in seats if player in players]
    at = order.index(players[0]) if players[0] in order else 0
    if order[at:] + order[:at] != players:
        first, others = players[0], about_players("seat", players[1:])
        yield from [about_players("seat", [first])] * (first not in seats)
        yield replace(others, line=(*others.line, "after", Name(first)), clauses=(Clause(players=(first,)),))
    for verb, who in (
        ("away", [player for player in seats if player not in players and player not in away]),
        ("back", [player for player in players if player in away]),
    ):
        yield from [about_players(verb, who)] if who else []


def _give_command(gift: Transfer) -> Command:
    players = [str(gift.payer), str(gift.payee)]
    parties = tuple(Clause(players=(player,)) for player in players)
    return replace(about_players("give", players, gift.amount), players=(), clauses=parties)


def _stack_commands(
    night: Night, players: list[Player], stacks: list[Money | None], trial: ReplayedHand | None
) -> Iterator[Command]:
    """Commands that give each player the file's stack or, if that is unknown, what she is about to lose."""
    for at, (player, stack) in enumerate(zip(players, stacks, strict=True)):
        has = night.stack(player)
        if stack is None:
            stack = max(has, -trial.won[at]) if trial else has
        if stack < has:
            yield about_players("cashout", [player])
        if more := stack if stack < has else stack - has:
            yield about_players("buyin", [player], more)
