"""Replayed hands go into the ledger, each of them once, in nights that are closed and paid."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from msgspec import Struct

from referee.errors import Refused
from referee.formats.imported_night import ImportedNight, as_name, digest, heading
from referee.formats.phh.checks import Played
from referee.formats.phh.reading import Fields, History
from referee.hand.rules import read_rule
from referee.language.lines import clean
from referee.language.names import key, typed
from referee.ledger.file import Ledger
from referee.ledger.imports import fingerprints_after
from referee.money.amounts import Money, Player, plain
from referee.money.currencies import CODES
from referee.night.night import Night
from referee.night.seating import MOST_PLAYERS

_SIGNS = {code: sign for sign, code in CODES.items()}
MOST_HANDS = 500  # In one night, whose fingerprint lists those of its hands.
_SEAT = re.compile(r"\bp([0-9]+)\b")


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


def fingerprint_of(history: History) -> str:
    """A digest of the hand, the same however the file is named, encoded, laid out or commented."""
    stakes = (history.variant.game.name, history.stacks, history.antes, history.blinds, history.bring_in, history.bets)
    acts = [(act.verb, act.player, act.cards, act.amount) for act in history.acts if act.verb]
    when = [_text(history.fields, name) for name in ("year", "month", "day", "time", "table", "hand")]
    return digest(stakes, acts, when, _names(history))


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


class Ready(Struct, frozen=True):
    """A replayed hand, ready to be stored."""

    fingerprint: str
    session: Session
    exported_from: str  # The UUID of a night, in a file that we wrote.
    stacks: dict[Player, Money | None]
    won: list[Money]
    sentences: list[str]


def ready(hands: Sequence[Played]) -> Iterator[Ready]:
    """The hands of one file. Two in it that are alike in every way are still two hands."""
    seen: Counter[str] = Counter()
    for hand in hands:
        history, content = hand.history, fingerprint_of(hand.history)
        seen[content] += 1
        origin = history.fields.get("_night")
        yield Ready(
            *(digest(content, seen[content]), session_of(history.fields), origin if type(origin) is str else ""),
            *(dict(zip(_names(history), history.stacks, strict=True)), hand.won, hand.sentences),
        )


class Store:
    """Stores hands. Used inside `ledger.writing()`, over as many transactions as the caller likes."""

    def __init__(self, ledger: Ledger, *, paid: bool = True) -> None:
        self.ledger, self.paid = ledger, paid
        self._told = 0
        self.nights: list[int] = []
        self._known: set[str] = set()
        self._read_to = 0
        self._filling: dict[Session, tuple[ImportedNight, list[str]]] = {}

    def catch_up(self) -> None:
        """Read what is stored. Call at the start of each transaction, since another import may be running."""
        for night, fingerprints in fingerprints_after(self.ledger, self._read_to).items():
            self._read_to = max(self._read_to, night)
            self._known.update(fingerprints)

    def add(self, hand: Ready) -> bool:
        """Store a hand. Returns False if the ledger already has it."""
        if hand.fingerprint in self._known or hand.exported_from in self._known:
            return False
        imported, fingerprints = self._night_for(hand)
        night = imported.table.night
        players = [night.names.by_key.get(key(name), name) for name in hand.stacks]
        names = [typed(player) for player in players]
        play = [_SEAT.sub(lambda seat: names[int(seat[1]) - 1], sentence) for sentence in hand.sentences]
        imported.type([*_seating(night, players), *_chips(night, players, hand), *play])
        fingerprints.append(hand.fingerprint)
        self._known.add(hand.fingerprint)
        return True

    def close_nights(self) -> list[int]:
        """Call at the end of each transaction. Returns the nights that it has stored."""
        for session in list(self._filling):
            self._close(session)
        new, self._told = self.nights[self._told :], len(self.nights)
        return new

    def _night_for(self, hand: Ready) -> tuple[ImportedNight, list[str]]:
        session = hand.session
        if session in self._filling:
            imported, fingerprints = self._filling[session]
            players = {*imported.table.night.names.by_key, *map(key, hand.stacks)}
            if len(fingerprints) >= MOST_HANDS or len(players) > MOST_PLAYERS:
                self._close(session)
        if session not in self._filling:
            imported = ImportedNight(self.ledger, "phh", session.date)
            imported.type(heading(session.date, session.title, session.currency))
            self._filling[session] = imported, []
        return self._filling[session]

    def _close(self, session: Session) -> None:
        imported, fingerprints = self._filling.pop(session)
        imported.type(["close paid" if self.paid else "close"])
        self.nights.append(imported.finish(" ".join(fingerprints)))


def _seating(night: Night, players: list[Player]) -> Iterator[str]:
    """Commands that seat these players and no others, in this order. The deal names the button."""
    seats, away = night.state.seats, night.state.away
    order = [player for player in seats if player in players]
    at = order.index(players[0]) if players[0] in order else 0
    if order[at:] + order[:at] != players:
        first, *others = map(typed, players)
        yield from [f"seat {first}"] * (players[0] not in seats)
        yield f"seat {' '.join(others)} after {first}"
    yield from (f"away {typed(player)}" for player in seats if player not in players and player not in away)
    yield from (f"back {typed(player)}" for player in players if player in away)


def _chips(night: Night, players: list[Player], hand: Ready) -> Iterator[str]:
    """Commands that give each player the file's stack or, if that is unknown, what she is about to lose."""
    for player, stack, won in zip(players, hand.stacks.values(), hand.won, strict=True):
        has = night.stack(player)
        if stack is None:
            if (short := -won - has) > 0:
                yield f"buyin {typed(player)} {plain(short)}"
        elif stack < has:
            yield from (f"cashout {typed(player)}", f"buyin {typed(player)} {plain(stack)}")
        elif stack > has:
            yield f"buyin {typed(player)} {plain(stack - has)}"
