"""A tournament's stored record, and the places, prizes and clock that are worked out from it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from referee.calculators.structure import BREAK_SECONDS, Level
from referee.errors import Illegal
from referee.language.names import typed
from referee.money.amounts import Money, Player
from referee.money.bank import DIFFERENCE, STACK, Bank, Books, Event, Move
from referee.money.pots import divide

CHIPS = "T"  # The sign of tournament chips, as in T1,500.
WHOLE = 100_00  # Percentages are in hundredths too.
_USUAL_PAYOUTS = {4: (100,), 7: (65, 35), 12: (50, 30, 20)}  # For up to so many players.
_LARGE_PAYOUTS = (45, 27, 18, 10)
USUAL_PERCENTS = {len(each): each for each in (*_USUAL_PAYOUTS.values(), _LARGE_PAYOUTS)}  # By places paid.


class NoTournament(Illegal):
    """A tournament's verb was typed while none is running. The sentence may still be table talk."""


Kind = Literal["entry", "rebuy", "add-on"]


class Terms(NamedTuple):
    price: Money
    chips: Money


class Purchase(Struct, frozen=True, array_like=True):
    number: int  # In the night's log.
    kind: Kind
    player: Player
    price: Money
    bounty: Money
    chips: Money


class Out(Struct, omit_defaults=True):
    """Players who went out together, and so tie. All names are in the order of their seats at that time."""

    by: dict[Player, list[Player]]  # For each, those who knocked her out.
    hand: int = 0
    back: dict[Player, int] = {}  # Those who have bought back in, with the number of the rebuy.
    struck: list[Player] = []

    @property
    def unstruck(self) -> dict[Player, list[Player]]:
        return {player: by for player, by in self.by.items() if player not in self.struck}

    @property
    def players(self) -> list[Player]:
        return [player for player in self.unstruck if player not in self.back]


class Entrant(NamedTuple):
    """How one player has done so far."""

    player: Player
    place: int | None  # None while she is still in.
    entries: int  # With rebuys.
    paid: Money
    prize: Money
    bounties: Money
    knockouts: int


class Moment(NamedTuple):
    """Where the clock stands."""

    at: int  # An index in `levels`.
    left: int  # Seconds.


class Tournament(Struct, omit_defaults=True):
    """All that is stored of one tournament. Prices and prizes are money, and `books` is in tournament chips."""

    number: int
    price: Money
    chips: Money
    books: Books  # Of its chips.
    seconds: int  # Of each level.
    planned: int  # Seconds that it is meant to last.
    bounty: Money = 0
    cash: bool = False
    house: dict[str, str] = {}  # Rules with amounts that were set during it, and so are in chips.
    unit: Money = 1  # The least that its money is divided into.
    cash_deal: tuple[str, ...] = ()  # What `deal` repeated before it began.
    declared: dict[Kind, Terms] = {}  # For rebuys and add-ons, if they are not like the entry.
    until: int = 0  # The last level for entries and rebuys, if there is one.
    fee: Money = 0  # What each entry owes on top, as an expense.
    fee_to: Player | None = None

    purchases: list[Purchase] = []
    outs: list[Out] = []
    percents: list[int] = []
    amounts: list[Money] = []
    deal: dict[Player, tuple[int, Money]] = {}  # The place and the prize of each who agreed to it.
    agreed: dict[Player, Money] = {}  # What each has from deals after which play went on.
    result: dict[Player, int] = {}  # Every entrant's place, if `result` gave them.
    credited: dict[Player, tuple[Money, Money]] = {}  # The prize and the bounties that the night's books have.
    last_hand: int = 0  # The number of the night's last hand when the tournament ended.

    dealt_in: list[Player] = []  # In the last typed game. Anyone else may have to wait for the button.

    levels: list[Level] = []
    levels_typed: bool = False
    at: int = 0  # The index in `levels` of the current level.
    ends: int | None = None  # While the clock runs: when this level ends, in seconds since 1970 in UTC.
    left: int | None = None  # While the clock is paused: the seconds left of this level.
    added: int = 0  # Seconds by which this level has been made longer.
    break_ends: int | None = None  # When a break that the dealer has called ends, or 0 if it has no set end.

    # Players

    @property
    def entrants(self) -> list[Player]:
        return [each.player for each in self.purchases if each.kind == "entry"]

    @property
    def still_in(self) -> list[Player]:
        out = {player for each in self.outs for player in each.players}
        return [player for player in self.entrants if player not in out]

    @property
    def is_over(self) -> bool:
        return bool(self.deal or self.result) or len(self.still_in) < 2

    def check_still_in(self, players: Sequence[Player]) -> None:
        for player in players:
            if player not in self.entrants:
                raise Illegal(f"{player} is not in the tournament. `enter {typed(player)}` is a late entry.")
            if player not in self.still_in:
                raise Illegal(
                    f"{player} is already out. `rebuy {typed(player)}` brings them back, and `undo` takes it back."
                )

    def places(self) -> dict[Player, int]:
        """The place of each player who has finished. A late entry or a rebuy moves those who are out down one."""
        if self.result:
            return self.result
        left = self.still_in
        places = {player: place for player, (place, _) in self.deal.items()} or dict.fromkeys(left[: len(left) == 1], 1)
        ahead = len(left)
        for out in reversed(self.outs):
            places |= dict.fromkeys(out.players, ahead + 1)
            ahead += len(out.players)
        return places

    # Money and chips

    def terms(self, kind: Kind) -> Terms:
        """The usual price and chips of a purchase."""
        return self.declared.get(kind, Terms(self.price, self.chips))

    @property
    def closes_after(self) -> int | None:
        """The index in `levels` of the last level for entries and rebuys, or None with no deadline."""
        return next((at for at in range(len(self.levels)) if self.number_at(at) == self.until), None)

    @property
    def is_closed(self) -> bool:
        """Whether the time for entries and rebuys is over."""
        return self.closes_after is not None and self.at > self.closes_after

    def seconds_to_enter(self, now: float) -> int | None:
        """How long entries and rebuys stay open: 0 once they have closed, and None with no deadline."""
        if (last := self.closes_after) is None:
            return None
        at, left = self.moment(now)
        return 0 if at > last else left + sum(map(self.length, range(at + 1, last + 1)))

    @property
    def pool(self) -> Money:
        return sum(each.price for each in self.purchases)

    @property
    def in_play(self) -> Money:
        return sum(each.chips for each in self.purchases)

    @property
    def amounts_are_stale(self) -> bool:
        """Whether the payouts were typed as amounts, and the pool or the field has changed since."""
        return bool(self.amounts) and (sum(self.amounts) != self.pool or len(self.amounts) > len(self.entrants))

    def prizes(self) -> list[Money]:
        """What each place wins, besides amounts agreed in a deal.

        After such a deal, those who made it play on for one prize: whatever the deal left.
        """
        payouts, dealt = self._payouts(), len(self.agreed)
        if not dealt:
            return payouts
        rest, lower = sum(payouts[:dealt]) - sum(self.agreed.values()), payouts[dealt:]
        return [rest, *[0] * (dealt - 1), *lower] if lower else [rest]

    def prizes_left(self) -> list[Money]:
        return self.prizes()[: len(self.still_in)]

    def _payouts(self) -> list[Money]:
        """The prizes, first place first. A percentage is rounded down to a whole unit, and first gets the rest."""
        if self.amounts:
            return self.amounts
        players = len(self.entrants)
        usual = next((each for most, each in _USUAL_PAYOUTS.items() if players <= most), _LARGE_PAYOUTS)
        percents = self.percents[:players] or [percent * 100 for percent in usual]
        others = [self.pool * percent // WHOLE // 100 * 100 for percent in percents[1:]]
        return [self.pool - sum(others), *others]

    def is_in_the_money(self) -> bool:
        """Whether somebody has finished in a paid place, or has money from a deal."""
        best = min(self.places().values(), default=len(self.entrants) + 1)
        return bool(self.agreed) or best <= len(self.prizes())

    def results(self) -> list[Entrant]:
        """Each entrant's result: those still in, and then by place. Odd cents go by the seats of the time."""
        places, prizes = self.places(), self.prizes()
        won = {player: prize for player, (_, prize) in self.deal.items()}
        for place in {place for player, place in places.items() if player not in won}:
            tied = [player for player in places if places[player] == place]
            won |= zip(tied, divide(sum(prizes[place - 1 : place - 1 + len(tied)]), len(tied), self.unit), strict=True)
        bounties = dict.fromkeys(self.still_in if self.is_over else (), self.bounty)
        beaten = [each for out in self.outs for each in out.unstruck.items()]
        knockouts = [by for _, by in beaten]
        for by in (by or [player] for player, by in beaten):  # If nobody beat her, she keeps her own.
            for player, share in zip(by, divide(self.bounty, len(by), self.unit), strict=True):
                bounties[player] = bounties.get(player, 0) + share
        results = []
        for player in sorted(self.entrants, key=lambda player: places.get(player, 0)):
            hers = [each for each in self.purchases if each.player == player]
            entries, paid = sum(each.kind != "add-on" for each in hers), sum(each.price + each.bounty for each in hers)
            money = paid, won.get(player, 0) + self.agreed.get(player, 0), bounties.get(player, 0)
            results.append(Entrant(player, places.get(player), entries, *money, sum(player in by for by in knockouts)))
        return results

    # Levels and time

    def number_at(self, at: int) -> int:
        """A level's number. A break has that of the level before it."""
        return sum(bool(level.big) for level in self.levels[: at + 1])

    def next_blinds(self, at: int) -> int | None:
        """The index of the first level from `at` on that is not a break."""
        return next((place for place in range(at, len(self.levels)) if self.levels[place].big), None)

    def length(self, at: int) -> int:
        """How many seconds the level or break at this index lasts."""
        return self.seconds if self.levels[at].big else BREAK_SECONDS

    def moment(self, now: float) -> Moment:
        """Where the clock stands now, which may be past levels whose lines are not stored yet."""
        if self.ends is None:
            return Moment(self.at, self.length(self.at) if self.left is None else self.left)
        at, ends, now = self.at, self.ends, max(now, self.break_ends or 0)
        while ends <= now and at + 1 < len(self.levels):
            at += 1
            ends += self.length(at)
        return Moment(at, min(max(0, ends - int(now)), self.length(at) + self.added * (at == self.at)))

    def break_left(self, now: float) -> int | None:
        """The seconds left of a break that the dealer has called; 0 if it has no set end; None if none is on."""
        if self.break_ends and self.break_ends > int(now):
            return self.break_ends - int(now)
        return 0 if self.break_ends == 0 else None

    def until_the_break(self, now: float) -> int | None:
        """Seconds of play before the next break in `levels`, if there is one."""
        at, left = self.moment(now)
        place = next((place for place in range(at + 1, len(self.levels)) if not self.levels[place].big), None)
        return None if place is None else left + self.seconds * (place - at - 1)


class ChipBank(Bank):
    """The bank of a tournament's chips. Its sentences join the night's events, but its moves are never posted."""

    def __init__(self, books: Books, money: Bank) -> None:
        self._money = money
        self.currency = CHIPS
        self.open(books)

    def open(self, books: Books) -> None:
        self.books, self.stacks = books, books.balances.setdefault(STACK, {})

    @property
    def events(self) -> list[Event]:
        return self._money.events

    @events.setter
    def events(self, events: list[Event]) -> None:
        self._money.events = events

    def post(self, move: Move) -> None:
        pass

    def marker(self, player: Player, short: Money) -> int:
        self.say(f"{player} is {self.money(short)} short. There is no credit, so new chips make that up.", "note")
        self.move(DIFFERENCE, (STACK, player), short, "marker")
        return 0

    def cancel_marker(self, number: int, player: Player, amount: Money) -> None:
        self.move((STACK, player), DIFFERENCE, amount, "marker cancelled")
