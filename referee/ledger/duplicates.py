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
    """The facts by which two nights are compared. It may be of a stored night or of a new one."""

    date: str
    title: str
    currency: str
    nets: dict[Player, Money]  # Under the names of that night.
    today: Mapping[Player, Player]  # What those players are called now.
    sittings: frozenset[str] = frozenset()  # For a Poker Now game: digests of who sat down when.
    night: int = 0
    source: str = ""
    fingerprint: str = ""
    came_with: int | None = None  # The import that stored it.
    differs_from: frozenset[int] = frozenset()  # The nights that the host has said are other games.

    def nets_today(self, other: "Summary | None" = None) -> dict[Player, Money]:
        """The nets under today's names. A name that `other` also has is taken to mean the same player."""
        known = {loose_key(name): now for name, now in other.today.items()} if other else {}
        nets: Counter[Player] = Counter()
        for name, net in self.nets.items():
            nets[known.get(loose_key(name)) or self.today.get(name, name)] += net
        return dict(nets)

    def has_the_results_of(self, stored: "Summary") -> bool:
        """Whether the nets are the same. Those who broke even do not count, since a sheet may leave them out."""
        ours, theirs = _comparable_nets(self, stored)
        return {item for item in ours.items() if item[1]} == {item for item in theirs.items() if item[1]}


def stored(ledger: Ledger, first: str = "", last: str = "9", night: int | None = None) -> list[Summary]:
    """Summarize the nights that count between two dates; or one night, whether it counts or not.

    Imported PHH hands are left out, since they are not an evening's game.
    """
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
    """For each night, the nights that the host has said it does not duplicate.

    A night that replaces another inherits those answers.
    """
    rows = ledger.db.execute(
        """WITH RECURSIVE pairs (night, other) AS (
            SELECT night, other FROM different_nights UNION SELECT other, night FROM different_nights
            UNION SELECT id, other FROM pairs JOIN nights ON replaces = night AND id > other
            UNION SELECT night, id FROM pairs JOIN nights ON replaces = other AND id > night
        ) SELECT night, group_concat(other, ' ') FROM pairs GROUP BY night"""
    )
    return {night: frozenset(map(int, others.split())) for night, others in rows}


def set_different(ledger: Ledger, numbers: Collection[int]) -> None:
    """Record that these nights do not duplicate the stored ones that they resemble, inside `ledger.writing()`."""
    nights, new = stored(ledger), set(numbers)
    calendar = Calendar(night for night in nights if night.night not in new)
    pairs = ((night, twin) for night in nights if night.night in new for _, twin in calendar.twins(night))
    ledger.insert_all("different_nights", ({"night": night.night, "other": twin.night} for night, twin in pairs))


def near(ledger: Ledger, nights: Sequence[Summary]) -> list[Summary]:
    """The stored nights that are close enough in date for any of these to duplicate them."""
    if not nights:
        return []
    if any(night.sittings for night in nights):  # A game may have been given another date.
        return stored(ledger)
    dates = [night.date for night in nights]
    return stored(ledger, _days_around(min(dates))[0], _days_around(max(dates))[-1])


class Calendar:
    """An index of nights by date and by Poker Now sitting."""

    def __init__(self, nights: Iterable[Summary] = ()) -> None:
        self._nights: dict[str, list[Summary]] = {}
        for night in nights:
            self.add(night)

    def add(self, night: Summary) -> None:
        for each in (night.date, *night.sittings):
            self._nights.setdefault(each, []).append(night)

    def around(self, night: Summary) -> list[Summary]:
        """The nights within a day of this one, or that share a sitting with it."""
        found = (other for each in (*_days_around(night.date), *night.sittings) for other in self._nights.get(each, ()))
        return list(dict.fromkeys(found))

    def twins(self, night: Summary) -> Iterator[tuple[float, Summary]]:
        """The nights that this one may duplicate, each after its score from `_likeness`."""
        return ((how, other) for other in self.around(night) if (how := _likeness(night, other)))


def paired(nights: Sequence[Summary], others: Iterable[Summary]) -> dict[Summary, Summary]:
    """Match each night with the one of `others` that it most resembles, using none of those twice."""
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
    """Find pairs of stored nights that look like one game stored twice.

    A pair is left out if the host has said that they differ, or if one import brought both.
    """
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
    """Score how alike two nights are. Zero means that they are different games."""
    if other.night in night.differs_from:
        return 0
    if night.sittings and other.sittings:
        return 10 * len(night.sittings & other.sittings)
    ours, theirs = _comparable_nets(night, other)
    shared = ours.keys() & theirs.keys()
    same = sum(ours[player] == theirs[player] for player in shared)
    if 2 * (len(shared) if night.date == other.date else same) < min(len(ours), len(theirs)):
        return 0
    return (len(shared) + same) / len(ours | theirs) + (night.date == other.date) + (night.title == other.title) / 10


def _comparable_nets(night: Summary, other: Summary) -> tuple[dict[str, Money], dict[str, Money]]:
    """The nets of both nights, keyed so that the same player has the same key in each."""
    ours, theirs = night.nets_today(None if night.night else other), other.nets_today()
    return {loose_key(name): net for name, net in ours.items()}, {loose_key(name): net for name, net in theirs.items()}


def _days_around(day: str) -> list[str]:
    middle = min(max(date.fromisoformat(day), date(1, 1, 2)), date(9999, 12, 30))
    return [(middle + timedelta(days)).isoformat() for days in (-1, 0, 1)]
