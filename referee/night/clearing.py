"""Which debts the payments clear. Whatever is chosen, each player is still owed her dues less her payments."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush

from msgspec import Struct

from referee.money.amounts import Money
from referee.money.bank import BOX, Box, Party

NO_NIGHT = 0
_ANYONE = ""
_AFTER_THE_LIST = 1_000_000
_ROUNDING = 4  # Up to a quarter more than is owed is taken for rounding up.

Pair = tuple[Party, Party]


class Due(Struct, order=True):
    """One of a night's debts. They sort oldest first."""

    date: str
    night: int
    position: int
    payer: Party
    payee: Party
    amount: Money
    unpaid: Money
    set_off: Money  # Cleared, though the payer did not hand it to the payee.
    currency: str
    original: int = NO_NIGHT  # The number that its night had before any replacement.


class Payment(Struct, frozen=True):
    """With no amount, it is the host's word that debts which go round in a circle are cancelled."""

    payer: Party
    payee: Party
    amount: Money
    currency: str
    date: str
    night: int | None  # The night that it is for, if that was said.
    last_night: int  # The newest night when it was made.


def clear(debts: Sequence[Due], payments: Iterable[Payment]) -> list[Due]:
    """The debts, changed by the payments in the order of their making, and then any new ones."""
    currencies: dict[str, _Clearing] = defaultdict(_Clearing)
    waiting = sorted(debts, key=lambda debt: debt.original, reverse=True)
    for payment in payments:
        while waiting and waiting[-1].original <= payment.last_night:
            currencies[waiting[-1].currency].add(waiting.pop())
        if payment.amount:
            currencies[payment.currency].pay(payment)
        else:
            for each in currencies.values():
                each.set_off()
    for currency, each in currencies.items():
        if overpaid := [debt.payer for debt in each.overpaid if debt.unpaid]:
            for debt in waiting:
                if debt.currency == currency:
                    each.add(debt)
            each.set_off(overpaid)
    return [*debts, *(debt for each in currencies.values() for debt in each.arisen)]


def _party(name: Party, night: int | None) -> Party:
    return Box(night or 0) if name == BOX else name


def _pair(debt: Due) -> Pair:
    return _party(debt.payer, debt.night), _party(debt.payee, debt.night)


class _Clearing:
    """The debts of one currency."""

    def __init__(self) -> None:
        self.arisen: list[Due] = []
        self.overpaid: list[Due] = []  # These are set off against later debts.
        self._queues: dict[Pair, list[Due]] = defaultdict(list)  # Heaps, for each pair and for each side.
        self._nights: dict[int, list[Due]] = defaultdict(list)
        self._between: Counter[Pair] = Counter()
        self._due: Counter[Party] = Counter()

    def add(self, debt: Due) -> None:
        self._nights[debt.night].append(debt)
        if debt.unpaid:
            for queue in _queues_of(debt):
                heappush(self._queues[queue], debt)
            self._count(_pair(debt), debt.unpaid)

    def pay(self, payment: Payment) -> None:
        payer, payee = pair = _party(payment.payer, payment.night), _party(payment.payee, payment.night)
        left, night = payment.amount, payment.night
        direct = sum(d.unpaid for d in self._nights[night] if _pair(d) == pair) if night else self._between[pair]
        is_direct = left <= direct + direct // _ROUNDING
        passed_on: list[Due] = []
        handed = None
        while left:
            if is_direct:
                owes = is_owed = self._oldest(pair, night)
            else:
                owes, is_owed = self._oldest((payer, _ANYONE), night), self._oldest((_ANYONE, payee), night)
            if not (owes and is_owed) and direct:
                owes = is_owed = self._oldest(pair, night)
            if not (owes or is_owed):
                self._overpay(payment, left, handed)
                break
            if theirs := next((debt for debt in (owes, is_owed) if debt and _pair(debt) == pair), None):
                handed = theirs
                left -= self._take(theirs, left, handed=True)
                continue
            left -= self._pass_on(owes, is_owed, left, payment)
            passed_on += filter(None, (owes, is_owed))

        if passed_on:
            self.set_off(until=max(passed_on))
        if not any(self._due.values()):
            self.set_off()
        elif square := [each for each in pair if not self._due[each] and self._oldest((each, _ANYONE))]:
            self.set_off(square)

    def set_off(self, through: Iterable[Party] = (), until: Due | None = None) -> None:
        """Cancel what only goes round in a circle: through these players, or among the nights up to a debt's."""
        owing: dict[Party, dict[Party, Money]] = defaultdict(dict)
        for (payer, payee), amount in self._between.items():
            if amount and until:
                queue = self._queues[payer, payee]
                amount = sum(debt.unpaid for debt in queue if (debt.date, debt.night) <= (until.date, until.night))
            if amount:
                owing[payer][payee] = amount
        for player in through or list(owing):
            while circle := _circle(owing, player):
                least = min(owing[payer][payee] for payer, payee in circle)
                for payer, payee in circle:
                    owing[payer][payee] -= least
                    left = least
                    while left and (debt := self._oldest((payer, payee))):
                        left -= self._take(debt, left)

    def _overpay(self, payment: Payment, amount: Money, last: Due | None) -> None:
        """What is over is owed back, on the night of the last debt that the payment cleared."""
        if last:
            last.amount += amount
        beside = last or next(iter(self._nights[payment.night] if payment.night else ()), None)
        self._arise(payment.payee, payment.payer, amount, payment, beside)
        self.overpaid += [] if payment.night else self.arisen[-1:]

    def _pass_on(self, owes: Due | None, is_owed: Due | None, most: Money, payment: Payment) -> Money:
        """The payer's creditor is owed instead by whoever owed the payee. A banker stands in for either."""
        cleared = [debt for debt in (owes, is_owed) if debt]
        part = min(most, *(debt.unpaid for debt in cleared))
        for debt in cleared:
            self._take(debt, part)
        debtor = _pair(is_owed)[0] if is_owed else _party(payment.payee, payment.night)
        creditor = owes.payee if owes else _party(payment.payer, payment.night)
        if debtor != creditor:
            self._arise(debtor, creditor, part, payment, cleared[-1] if isinstance(debtor, Box) else cleared[0])
        return part

    def _arise(self, payer: Party, payee: Party, amount: Money, payment: Payment, beside: Due | None) -> None:
        payer, payee = (BOX if isinstance(name, Box) else name for name in (payer, payee))
        date, night = (beside.date, beside.night) if beside else (payment.date, payment.night or NO_NIGHT)
        position = _AFTER_THE_LIST + len(self.arisen)
        self.arisen.append(Due(date, night, position, payer, payee, amount, amount, 0, payment.currency))
        self.add(self.arisen[-1])

    def _oldest(self, pair: Pair, night: int | None = None) -> Due | None:
        if night:
            return next((debt for debt in self._nights[night] if debt.unpaid and pair in _queues_of(debt)), None)
        queue = self._queues[pair]
        while queue and not queue[0].unpaid:
            heappop(queue)
        return queue[0] if queue else None

    def _take(self, debt: Due, most: Money, *, handed: bool = False) -> Money:
        part = min(most, debt.unpaid)
        debt.unpaid -= part
        debt.set_off += 0 if handed else part
        self._count(_pair(debt), -part)
        return part

    def _count(self, pair: Pair, amount: Money) -> None:
        self._between[pair] += amount
        self._due[pair[0]] -= amount
        self._due[pair[1]] += amount


def _queues_of(debt: Due) -> Iterator[Pair]:
    yield (pair := _pair(debt))
    if debt.payee != BOX:  # Nobody stands in for a box.
        yield from ((pair[0], _ANYONE), (_ANYONE, pair[1]))


def _circle(owing: dict[Party, dict[Party, Money]], start: Party) -> list[Pair]:
    """The shortest chain of debts that leads back to this player, if any does."""
    chains: list[tuple[Party, list[Pair]]] = [(start, [])]
    reached = {start}
    for player, chain in chains:
        for payee, amount in owing.get(player, {}).items():
            if amount and payee == start:
                return [*chain, (player, payee)]
            if amount and payee not in reached:
                reached.add(payee)
                chains.append((payee, [*chain, (player, payee)]))
    return []
