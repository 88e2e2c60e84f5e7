"""Finding stored nights that a new one may duplicate."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date, timedelta

from msgspec import Struct

from referee.language.names import loose_key
from referee.ledger.file import Ledger
from referee.ledger.journal import open_night
from referee.money.amounts import Money, Player


class Summary(Struct, frozen=True, eq=False):
    """What a night is known by, whether it is stored or not."""

    date: str
    title: str
    currency: str
    nets: dict[Player, Money]  # Under the names of that night.
    today: Mapping[Player, Player]  # What those players are called now.
    sittings: frozenset[str] = frozenset()  # Of a Poker Now game.
    night: int = 0
    source: str = ""
    fingerprint: str = ""
    came_with: int | None = None  # The import that stored it.
    differs_from: frozenset[int] = frozenset()  # The nights that the host has said are other games.

    def nets_today(self, other: "Summary | None" = None) -> dict[Player, Money]:
        """The nets under today's names. A name that the other night has means the same player here."""
        known = {loose_key(name): now for name, now in other.today.items()} if other else {}
        nets: Counter[Player] = Counter()
        for name, net in self.nets.items():
            nets[known.get(loose_key(name)) or self.today.get(name, name)] += net
        return dict(nets)

    def has_the_results_of(self, stored: "Summary") -> bool:
        """Whether the nets are the same. Those who broke even do not count, since a sheet may leave them out."""
        ours, theirs = _beside(self, stored)
        return {item for item in ours.items() if item[1]} == {item for item in theirs.items() if item[1]}


def stored(ledger: Ledger, first: str = "", last: str = "9", night: int | None = None) -> list[Summary]:
    """The nights that count between these dates, or one night whether it counts or not. PHH hands are no game."""
    which = "id = :night" if night else "id IN (SELECT id FROM counted_nights WHERE date BETWEEN :first AND :last)"
    nights: dict[int, Summary] = {}
    with ledger.reading():
        rows = ledger.db.execute(
            f"""SELECT id, date, title, currency, source, coalesce(fingerprint, ''), import, seats.name,
                (SELECT name FROM players WHERE id = player_id),
                (SELECT coalesce(sum(amount), 0) FROM balances WHERE night = id AND player = seats.name
                    AND account IN ('bought', 'cashed', 'stack')),
                (SELECT coalesce(group_concat(sitting, ' '), '') FROM sittings WHERE night = id)
            FROM nights JOIN seats ON night = id WHERE position AND source != 'phh' AND {which}
            ORDER BY id, position""",
            {"night": night, "first": first, "last": last},
        ).fetchall()
        different = _different_nights(ledger)
    today: dict[Player, Player] = {}
    for number, day, title, currency, source, mark, came_with, was, now, net, sittings in rows:
        if number not in nights:
            today, sat = {}, frozenset(sittings.split())
            others = different.get(number, frozenset())
            nights[number] = Summary(day, title, currency, {}, today, sat, number, source, mark, came_with, others)
        nights[number].nets[was], today[was] = net, now
    return list(nights.values())


def _different_nights(ledger: Ledger) -> dict[int, frozenset[int]]:
    """For each night, those that the host has said are other games. That passes to a night which replaces either."""
    rows = ledger.db.execute(
        """WITH RECURSIVE pairs (night, other) AS (
            SELECT night, other FROM different_nights UNION SELECT other, night FROM different_nights
            UNION SELECT id, other FROM pairs JOIN nights ON replaces = night AND id > other
            UNION SELECT night, id FROM pairs JOIN nights ON replaces = other AND id > night
        ) SELECT night, group_concat(other, ' ') FROM pairs GROUP BY night"""
    )
    return {night: frozenset(map(int, others.split())) for night, others in rows}


def set_different(ledger: Ledger, numbers: Collection[int]) -> None:
    """Record that these nights are other games than any stored one that they look like, inside `ledger.writing()`."""
    nights, new = stored(ledger), set(numbers)
    calendar = Calendar(night for night in nights if night.night not in new)
    pairs = ((night, twin) for night in nights if night.night in new for _, twin in calendar.twins(night))
    ledger.insert_all("different_nights", ({"night": night.night, "other": twin.night} for night, twin in pairs))


def near(ledger: Ledger, nights: Sequence[Summary]) -> list[Summary]:
    """The stored nights that any of these could be."""
    if not nights:
        return []
    if any(night.sittings for night in nights):  # A game may have been given another date.
        return stored(ledger)
    dates = [night.date for night in nights]
    return stored(ledger, _days_around(min(dates))[0], _days_around(max(dates))[-1])


class Calendar:
    """Stored nights, found by date and by sitting."""

    def __init__(self, nights: Iterable[Summary] = ()) -> None:
        self._nights: dict[str, list[Summary]] = {}
        for night in nights:
            self.add(night)

    def add(self, night: Summary) -> None:
        for each in (night.date, *night.sittings):
            self._nights.setdefault(each, []).append(night)

    def around(self, night: Summary) -> list[Summary]:
        found = (other for each in (*_days_around(night.date), *night.sittings) for other in self._nights.get(each, ()))
        return list(dict.fromkeys(found))

    def twins(self, night: Summary) -> Iterator[tuple[float, Summary]]:
        """Those that the night may be, each with how alike the two are."""
        return ((how, other) for other in self.around(night) if (how := _likeness(night, other)))


def paired(nights: Sequence[Summary], others: Iterable[Summary]) -> dict[Summary, Summary]:
    """For each night, the other that it is most like. None is used twice."""
    calendar = Calendar(others)
    candidates = [(how, night, other) for night in nights for how, other in calendar.twins(night)]
    pairs: dict[Summary, Summary] = {}
    taken: set[Summary] = set()
    for _, night, other in sorted(candidates, key=lambda each: -each[0]):
        if night not in pairs and other not in taken:
            pairs[night] = other
            taken.add(other)
    return {night: pairs[night] for night in nights if night in pairs}


def alike(ledger: Ledger) -> list[tuple[int, int]]:
    """Stored nights that look like one game, unless the host has said that they are two, or one import brought both."""
    calendar, pairs = Calendar(), []
    tonight = open_night(ledger)
    for night in (each for each in stored(ledger) if each.night != tonight):
        twins = [(how, other) for how, other in calendar.twins(night) if (night.came_with or 0) != other.came_with]
        if twins:
            pairs.append((max(twins, key=lambda twin: twin[0])[1].night, night.night))
        else:  # One that has a twin need not be compared again, which keeps many copies from taking long.
            calendar.add(night)
    return pairs


def _likeness(night: Summary, other: Summary) -> float:
    """How alike two nights are. Zero if they are two games."""
    if other.night in night.differs_from:
        return 0
    if night.sittings and other.sittings:
        return 10 * len(night.sittings & other.sittings)
    ours, theirs = _beside(night, other)
    shared = ours.keys() & theirs.keys()
    same = sum(ours[player] == theirs[player] for player in shared)
    if 2 * (len(shared) if night.date == other.date else same) < min(len(ours), len(theirs)):
        return 0
    return (len(shared) + same) / len(ours | theirs) + (night.date == other.date) + (night.title == other.title) / 10


def _beside(night: Summary, other: Summary) -> tuple[dict[str, Money], dict[str, Money]]:
    ours, theirs = night.nets_today(None if night.night else other), other.nets_today()
    return {loose_key(name): net for name, net in ours.items()}, {loose_key(name): net for name, net in theirs.items()}


def _days_around(day: str) -> list[str]:
    middle = min(max(date.fromisoformat(day), date(1, 1, 2)), date(9999, 12, 30))
    return [(middle + timedelta(days)).isoformat() for days in (-1, 0, 1)]
