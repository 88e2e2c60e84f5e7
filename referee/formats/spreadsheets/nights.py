"""The records of a spreadsheet's nights, from raw cells to finished results, and the readers of names and results."""

import datetime
import re
from collections.abc import Iterable, Iterator
from contextlib import nullcontext, suppress

import msgspec

from referee.display.output import from_text
from referee.errors import Illegal, Refused, Unreadable
from referee.formats.spreadsheets.amounts import AmountReader
from referee.formats.spreadsheets.options import WrongOption
from referee.formats.spreadsheets.sheet import Cell
from referee.language.names import LONGEST_NAME, loose_key
from referee.money.amounts import Money, plain
from referee.text import quoted

USUAL_CURRENCY = "$"
_MOST_REBUYS = 20


class SheetEntry(msgspec.Struct, frozen=True):
    """The cells that hold one player's name and amounts."""

    player: Cell | None
    net: Cell | None = None
    cashed: Cell | None = None
    bought: tuple[Cell, ...] = ()
    rebuys: tuple[Cell, ...] = ()
    paid: Cell | None = None
    no_cash_out: Cell | None = None  # The empty cell, in a row that has only a buy-in.

    def amounts(self) -> list[Cell]:
        return [cell for cell in (*self.bought, *self.rebuys, self.cashed, self.net) if cell]


class DraftNight(msgspec.Struct):
    """The cells of one night, before their dates and amounts are read."""

    date: Cell  # Its text is empty if the date was left out.
    entries: list[SheetEntry]
    titles: tuple[str, ...]  # The event, the club and the like.
    currency: str
    whole: bool  # Otherwise the sheet's other drafts of that date and those titles are the same night.
    also_read: list[Cell] = []
    remarks: list[Cell] = []
    total: Cell | None = None  # Its label, if this is no night but one of the sheet's own totals.
    is_payment: bool = False  # Its category says so.
    is_exported: bool = False  # A program wrote it, so nothing about it needs guessing.

    def cells(self) -> Iterator[Cell]:
        yield from self.also_read
        for entry in self.entries:
            yield from filter(None, (entry.player, *entry.amounts()))


class PlayerResult(msgspec.Struct, frozen=True):
    player: str
    bought: Money
    cashed: Money

    @property
    def net(self) -> Money:
        return self.cashed - self.bought


class PastNight(msgspec.Struct, frozen=True):
    """A night that has been read, and is ready to store."""

    date: datetime.date
    title: str
    currency: str
    results: tuple[PlayerResult, ...]
    paid: bool
    sittings: frozenset[str] = frozenset()  # Only a Poker Now game has them.
    owing: frozenset[str] = frozenset()  # If there are any, only these losers have still to pay.

    @property
    def difference(self) -> Money:
        return sum(result.net for result in self.results)


class FileContents(msgspec.Struct):
    """The nights in a file, the parts that were not read, and notes for the host."""

    nights: list[PastNight] = []
    passed_over: list[str] = []
    notes: list[str] = []
    has_paid_column: bool = False


class FoundNight(msgspec.Struct):
    """A night with the cell where it starts, and the drafts that it was read from."""

    night: PastNight
    start: Cell
    parts: list[DraftNight] = []

    def entries(self) -> Iterator[SheetEntry]:
        return (entry for part in self.parts for entry in part.entries)


def nets_of(results: Iterable[PlayerResult]) -> dict[str, Money]:
    return {result.player: result.net for result in results if result.net}


def from_net(player: str, net: Money) -> PlayerResult:
    """A result for a player of whom only the net is known: a loss as a buy-in, and a win as a cash-out."""
    return PlayerResult(player, max(-net, 0), max(net, 0))


def off_by(results: Iterable[PlayerResult]) -> Money:
    """By how much the results fail to add up to zero."""
    return abs(sum(result.net for result in results))


class NameReader:
    """Reads players' names, each in the spelling that the file used first."""

    def __init__(self) -> None:
        self._spellings: dict[str, str] = {}
        self._known: dict[str, str] = {}  # By the cell's text, since a long sheet has few names.

    def read(self, cell: Cell) -> str:
        cell.refuse_formula()
        if cell.text not in self._known:
            self._known[cell.text] = self._read(cell)
        return self._known[cell.text]

    def _read(self, cell: Cell) -> str:
        name = re.sub('["“”„]', "'", from_text(cell.text))  # Double quotes enclose a name at the table.
        if len(name) > LONGEST_NAME:
            raise Unreadable(f"The name {cell} is longer than {LONGEST_NAME} characters. Shorten it.")
        return self._spellings.setdefault(loose_key(name), name)


class ResultReader:
    """Reads what each player bought and cashed in one night."""

    def __init__(self, amounts: AmountReader, *, in_cents: bool) -> None:
        self._amounts, self._in_cents = amounts, in_cents
        self._names = NameReader()

    def read(self, entries: list[SheetEntry]) -> tuple[PlayerResult, ...]:
        results = self._as_written(entries)
        if not self._in_cents:
            return results
        for cell in (cell for entry in entries for cell in entry.amounts() if self._amounts.read(cell) % 100):
            raise WrongOption(f"{cell} is not a whole number of cents. Leave out `--unit cents`.")
        return tuple(PlayerResult(each.player, each.bought // 100, each.cashed // 100) for each in results)

    def _as_written(self, entries: list[SheetEntry]) -> tuple[PlayerResult, ...]:
        # `2` under Rebuys can mean two more buy-ins. It does if that brings the night nearer to adding up.
        rebuys = [self._amounts.read(cell) for entry in entries if entry.player for cell in entry.rebuys]
        readings = []
        if any(rebuys) and all(rebuy % 100 == 0 and rebuy <= _MOST_REBUYS * 100 for rebuy in rebuys):
            with suppress(Refused):
                readings.append(self._results(entries, rebuys_are_counts=True))
        with suppress(Refused) if readings else nullcontext():  # A net may agree only with the counts.
            readings.insert(0, self._results(entries, rebuys_are_counts=False))
        return min(readings, key=off_by)

    def _results(self, entries: list[SheetEntry], *, rebuys_are_counts: bool) -> tuple[PlayerResult, ...]:
        players: dict[str, list[SheetEntry]] = {}
        for entry in entries:
            if entry.player:
                players.setdefault(self._names.read(entry.player), []).append(entry)
            else:
                self._check_nameless(entry)
        return tuple(self._result(name, own, rebuys_are_counts) for name, own in players.items())

    def _check_nameless(self, entry: SheetEntry) -> None:
        """Refuse amounts without a name, unless they come to zero, as an unlabelled row of totals does."""
        read = self._amounts.read
        if entry.net and read(entry.net) == 0:
            return
        if entry.net or sum(map(read, entry.bought + entry.rebuys)) != (read(entry.cashed) if entry.cashed else 0):
            raise Unreadable(f"{entry.amounts()[0]} has no player. Add the name, or `Total` if it is a total.")

    def _result(self, name: str, entries: list[SheetEntry], rebuys_are_counts: bool) -> PlayerResult:
        buys = [cell for entry in entries for cell in entry.bought]
        rebuys = [cell for entry in entries for cell in entry.rebuys]
        cashes = [entry.cashed for entry in entries if entry.cashed]
        nets = [entry.net for entry in entries if entry.net]
        bought, cashed = self._sum(buys), self._sum(cashes)
        if rebuys and rebuys_are_counts:
            bought += self._sum(rebuys) // 100 * self._sum(buys[:1])
        else:
            bought += self._sum(rebuys)
        if not nets:
            return PlayerResult(name, bought, cashed)

        net = sum(map(self._amounts.read, nets))
        if not buys and not rebuys:
            bought = max(cashed - net, 0)
        if not cashes:
            cashed = max(bought + net, 0)
        if cashed - bought != net:
            raise Illegal(
                f"{quoted(name)} bought {plain(bought)} and cashed {plain(cashed)}, but has a net of "
                f"{plain(net)} ({nets[0].place}). Correct one of them."
            )
        return PlayerResult(name, bought, cashed)

    def _sum(self, cells: Iterable[Cell]) -> Money:
        total = 0
        for cell in cells:
            if (amount := self._amounts.read(cell)) < 0:
                raise Unreadable(
                    f"{cell} is below zero, as no buy-in or cash-out can be. "
                    "Remove the sign, or call the column `Net` if it holds wins and losses."
                )
            total += amount
        return total
