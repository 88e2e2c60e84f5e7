"""Hands are played on the nights that will hold them, and those go into the ledger closed. No hand goes in twice."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date
from itertools import chain, repeat
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from referee.errors import LedgerTrouble, Refused
from referee.formats.imported_night import about_players, as_name, close, digest, heading
from referee.formats.phh.checks import Played
from referee.formats.phh.reader import Fields, History
from referee.formats.phh.replay import Replay, replay
from referee.games.setup.descriptions import Shelf
from referee.hand.rules import read_rule
from referee.language.command import Clause, Command, Name
from referee.language.lines import clean
from referee.language.names import key
from referee.ledger.file import Ledger
from referee.ledger.imports import fingerprints_after, set_fingerprint
from referee.ledger.journal import Journal, NewLine
from referee.ledger.outline import outline_of
from referee.ledger.seats import Seats
from referee.money.amounts import Money, Player
from referee.money.bank import Books
from referee.money.currencies import CODES
from referee.money.payments import Payment
from referee.night import commands, deals
from referee.night.night import Archive, Night, State
from referee.night.seats import MOST_PLAYERS

_SIGNS = {code: sign for sign, code in CODES.items()}
MOST_HANDS = 500  # In one night, whose fingerprint lists those of its hands.


class Session(Struct, frozen=True):
    """Hands that share all of this go into one night."""

    date: str
    title: str
    table: str
    currency: str


def session_of(fields: Fields) -> Session:
    """Where and when a hand was played. These fields are optional, so one that makes no sense is passed over."""
    title = _text(fields, "event") or _text(fields, "venue") or "PHH hands"
    return Session(_date(fields).isoformat(), title, _text(fields, "table"), _currency(fields))


def _names(history: History) -> list[Player]:
    """The players' names. A missing or repeated one becomes `PHH seat 3`."""
    count = len(history.stacks)
    given, seats = _one_each(history.fields, "players", str, count), _one_each(history.fields, "seats", int, count)
    if len({*seats}) < count or not all(0 < seat < 100 for seat in seats):
        seats = list(range(1, count + 1))
    stand_ins = [f"PHH seat {seat}" for seat in seats]
    taken, chosen = {*map(key, stand_ins)}, []
    for name, stand_in in zip(map(as_name, given or [""] * count), stand_ins, strict=True):
        chosen.append(name if name and key(name) not in taken else stand_in)
        taken.add(key(name))
    return chosen


def fingerprint_of(history: History, names: list[Player]) -> str:
    """A digest of the hand, the same however the file is named, encoded, laid out or commented."""
    stakes = (history.variant.game.name, history.stacks, history.antes, history.blinds, history.bring_in, history.bets)
    acts = [(act.verb, act.player, act.cards, act.amount) for act in history.acts if act.verb]
    when = [_text(history.fields, name) for name in ("year", "month", "day", "time", "table", "hand")]
    return digest(stakes, acts, when, names)


def _text(fields: Fields, name: str) -> str:
    value = fields.get(name, "")
    too_long = isinstance(value, int) and value.bit_length() > 1000  # `str` refuses such a number.
    return "" if too_long or isinstance(value, list | dict) else str(value).strip()


def _one_each(fields: Fields, name: str, kind: type, count: int) -> list[Any]:
    values = fields.get(name)
    fits = isinstance(values, list) and len(values) == count and all(type(value) is kind for value in values)
    return fields[name] if fits else []


def _date(fields: Fields) -> date:
    try:
        return date(fields["year"], fields.get("month", 1), fields.get("day", 1))
    except (KeyError, TypeError, ValueError, OverflowError):
        return date.today()


def _currency(fields: Fields) -> str:
    code = _text(fields, "currency")
    for sign in (_text(fields, "currency_symbol"), _SIGNS.get(code, code)):
        try:
            return str(read_rule("currency", clean(sign)))
        except Refused:
            continue
    return "$"


class Sitting:
    """A night that is being filled with hands, in memory."""

    def __init__(self, session: Session) -> None:
        self.night = Night(State(session.date, Books()))
        self.lines: list[NewLine] = []
        self.fingerprints: list[str] = []
        self.run(heading(session.date, session.title, session.currency))

    def has_room_for(self, names: Sequence[Player]) -> bool:
        players = {*self.night.names.by_key, *map(key, names)}
        return len(self.fingerprints) < MOST_HANDS and len(players) <= MOST_PLAYERS

    def run(self, line: Iterable[Command]) -> None:
        self._keep(self._apply(line))

    def play(self, history: History, names: Sequence[Player], fingerprint: str, trial: Played | None) -> Played:
        """Play a hand on this night. `trial` is how it went on a night of its own, if that is known."""
        night = self.night
        players = [night.names.by_key.get(key(name), name) for name in names]
        try:
            before = self._apply(chain(_seating(night, players), _chips(night, players, history.stacks, trial)))
            replaying = Replay(history.called(players), night, any_size=bool(trial and trial.any_size))
            played = replaying.to_the_end()
            deals.end_hand(night, replaying.driver)
            self._keep([*before, *replaying.commands, *self._apply(map(_gift, played.odd_chips))])
        except Refused:
            self.go_back_to(len(self.lines), len(self.fingerprints))
            raise
        self.fingerprints.append(fingerprint)
        return played

    def go_back_to(self, lines: int, hands: int) -> None:
        del self.lines[lines:], self.fingerprints[hands:]
        self.night = commands.restore(self.lines[-1].mark, Archive(), Shelf())

    def store(self, ledger: Ledger, *, paid: bool) -> int:
        """Close the night and store it, inside `ledger.writing()`. Returns its number."""
        self.run([close(paid=paid)])
        journal = Journal(ledger, source="phh")
        for line in self.lines:
            journal.add(line)
        assert journal.night
        set_fingerprint(ledger, journal.night, " ".join(self.fingerprints))
        return journal.night

    def _apply(self, line: Iterable[Command]) -> list[Command]:
        return [done for command in line for done in commands.apply(self.night, command)]

    def _keep(self, taken: list[Command]) -> None:
        night = self.night
        self.lines.append(NewLine("", taken, night.bank.events, night.mark, outline_of(night, Seats({}))))
        night.bank.events, night.bank.entries = [], {}


class Store:
    """Collects hands, so that a folder of single hands becomes a few nights and not thousands."""

    def __init__(self, ledger: Ledger, *, paid: bool) -> None:
        self.ledger, self.paid = ledger, paid
        self.nights: list[int] = []
        self._known: set[str] = set()
        self._read_to = 0
        self._sittings: list[Sitting] = []
        self._filling: dict[Session, Sitting] = {}
        self._in_this_file: Counter[str] = Counter()

    @property
    def waiting(self) -> int:
        return sum(len(sitting.fingerprints) for sitting in self._sittings)

    @contextmanager
    def all_or_none(self, *, same_file: bool) -> Iterator[None]:
        """Drop the hands that were added inside if there is a refusal. Two that are alike in one file stay two."""
        if not same_file:
            self._in_this_file.clear()
        self._known |= self._stored_since()
        sizes = [(len(sitting.lines), len(sitting.fingerprints)) for sitting in self._sittings]
        try:
            yield
        except Refused:
            for sitting, (lines, hands) in zip(self._sittings, chain(sizes, repeat((1, 0))), strict=False):
                self._known.difference_update(sitting.fingerprints[hands:])
                sitting.go_back_to(lines, hands)
            raise

    def add(self, history: History) -> tuple[Played, bool]:
        """The hand as it went, and whether it is new to the ledger."""
        names = _names(history)
        content = fingerprint_of(history, names)
        self._in_this_file[content] += 1
        fingerprint = digest(content, self._in_this_file[content])
        if fingerprint in self._known or _text(history.fields, "_night") in self._known:
            return replay(history), False
        session = session_of(history.fields)
        if not (sitting := self._filling.get(session)) or not sitting.has_room_for(names):
            sitting = self._filling[session] = Sitting(session)
            self._sittings.append(sitting)
        # Most hands are played only once. The others are tried by themselves first, under the file's own `p1`, `p2`.
        played = None
        if None not in history.stacks:
            with suppress(Refused):
                played = sitting.play(history, names, fingerprint, None)
        if not played:
            sitting.play(history, names, fingerprint, played := replay(history))
        self._known.add(fingerprint)
        return played, True

    def store(self) -> list[int]:
        """Store the waiting hands, inside `ledger.writing()`. Returns the nights that they have become."""
        sittings = [sitting for sitting in self._sittings if sitting.fingerprints]
        self._sittings, self._filling = [], {}
        others = self._stored_since()
        if any(not others.isdisjoint(sitting.fingerprints) for sitting in sittings):
            raise LedgerTrouble("Another import has just stored some of these hands. Run this one again.")
        self._known |= others
        self.nights += (new := [sitting.store(self.ledger, paid=self.paid) for sitting in sittings])
        self._read_to = max([self._read_to, *new])
        return new

    def _stored_since(self) -> set[str]:
        stored = fingerprints_after(self.ledger, self._read_to)
        self._read_to = max([self._read_to, *stored])
        return {fingerprint for each in stored.values() for fingerprint in each}


def _seating(night: Night, players: list[Player]) -> Iterator[Command]:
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


def _gift(gift: Payment[Player]) -> Command:
    parties = (Clause(players=(gift.payer,)), Clause(players=(gift.payee,)))
    return replace(about_players("give", [gift.payer, gift.payee], gift.amount), players=(), clauses=parties)


def _chips(night: Night, players: list[Player], stacks: list[Money | None], trial: Played | None) -> Iterator[Command]:
    """Commands that give each player the file's stack or, if that is unknown, what she is about to lose."""
    for at, (player, stack) in enumerate(zip(players, stacks, strict=True)):
        has = night.stack(player)
        if stack is None:
            stack = max(has, -trial.won[at]) if trial else has
        if stack < has:
            yield about_players("cashout", [player])
        if more := stack if stack < has else stack - has:
            yield about_players("buyin", [player], more)
