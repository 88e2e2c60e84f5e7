"""The one place where a stored player gets her name.

A night's records know a player by the id of her seat, which never changes, and `seats` leads from that to her row in
`players`. The id is spelled like the name that she sat down with, so that plain SQL is readable. In memory she is
always known by today's name: each record is translated as it is read or written, by the fields that are declared as
`Player`.
"""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from functools import cache
from itertools import count
from types import UnionType
from typing import Any, TypeVar, Union, cast, get_args, get_origin

from msgspec import Raw, Struct, json
from msgspec.structs import fields, replace

from referee.language.names import key
from referee.ledger.file import Ledger
from referee.money.amounts import Player
from referee.night.night import State

T = TypeVar("T")
SeatId = str


class Seats:
    """Translates between one night's seat ids and today's names.

    No two seats get the same name, even if a merge has made them one player's.
    """

    def __init__(self, players: Mapping[SeatId, Player]) -> None:
        """`players` has today's name of the player in each seat."""
        self._names: dict[SeatId, Player] = {}
        self._ids: dict[Player, SeatId] = {}
        times = Counter(players.values())
        for seat, player in sorted(players.items(), key=lambda each: times[each[1]]):
            self._add(seat, _unused(player if times[player] == 1 else seat, self._ids))
        # From the name of each seat that is not its player's name, to that.
        self.merged = {self._names[seat]: player for seat, player in players.items() if self._names[seat] != player}
        self.any_renamed = any(seat != name for seat, name in self._names.items())

    def name_of(self, seat: SeatId) -> Player:
        if self.any_renamed and seat not in self._names:  # A seat that `redo` is about to give back.
            self._add(seat, _unused(seat, self._ids))
        return self._names.get(seat, seat)

    def _id_of(self, name: Player) -> SeatId:
        if name not in self._ids:  # A newcomer, who may have the old name of another.
            self._add(_unused(name, self._names) if name in self._names else name, name)
        return self._ids[name]

    def with_names(self, record: T, kind: object = None) -> T:
        """Translate a stored record to today's names. `kind` is its type, if it is not a Struct."""
        return cast(T, _translated(record, kind, self.name_of)) if self.any_renamed else record

    def with_ids(self, record: T, kind: object = None) -> T:
        """Translate a record to seat ids, for storing."""
        return cast(T, _translated(record, kind, self._id_of)) if self.any_renamed else record

    def _add(self, seat: SeatId, name: Player) -> None:
        self._names[seat], self._ids[name] = name, seat


def load_seats(ledger: Ledger, night: int | None) -> Seats:
    """Read a night's seats.

    Those that were taken away are included, since old lines still name them, unless their player has another seat.
    """
    rows = ledger.rows(
        """SELECT seat.name AS seat, players.name FROM players JOIN (
            SELECT name, player_id FROM seats WHERE night = ?1
            UNION ALL SELECT name, max(player_id) FROM former_seats WHERE night = ?1
                AND player_id NOT IN (SELECT player_id FROM seats WHERE night = ?1)
                AND name NOT IN (SELECT name FROM seats WHERE night = ?1) GROUP BY player_id
        ) AS seat ON players.id = player_id""",
        night,
    )
    return Seats({row["seat"]: row["name"] for row in rows})


def _unused(name: str, taken: Collection[str]) -> str:
    """The name itself if it is not taken, or else the first free one like `Bob 2`."""
    keys = {*map(key, taken)}
    return next(each for n in count(1) if key(each := name if n == 1 else f"{name} {n}") not in keys)


def _translated(value: Any, kind: object, new: Callable[[str], str]) -> object:
    """The value with `new` applied wherever its type says `Player`."""
    parts = get_args(kind)
    if isinstance(value, str):
        is_player = kind == Player or (get_origin(kind) in (Union, UnionType) and Player in parts)
        return new(value) if is_player and value else value
    if isinstance(value, Struct):
        return replace(
            value, **{name: _translated(getattr(value, name), its, new) for name, its in _types(type(value))}
        )
    if isinstance(value, bytes | Raw) and value:  # A night's state, which marks and effects hold as JSON.
        return type(value)(json.encode(_translated(json.decode(value, type=State), State, new)))
    if isinstance(value, dict):
        of_keys, of_values = parts if get_origin(kind) is dict else (None, None)
        return {_translated(name, of_keys, new): _translated(each, of_values, new) for name, each in value.items()}
    if type(value) in (list, tuple):
        kinds = parts if len(parts) == len(value) and ... not in parts else (parts or (None,))[:1] * len(value)
        return type(value)(_translated(each, its, new) for each, its in zip(value, kinds, strict=True))
    return value


@cache
def _types(record: type[Struct]) -> list[tuple[str, object]]:
    return [(field.name, field.type) for field in fields(record)]
