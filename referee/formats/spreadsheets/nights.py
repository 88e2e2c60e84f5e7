"""Turn the cells that a layout found into nights, and check that they add up."""

import datetime
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from referee.display.output import from_text
from referee.errors import Ambiguous, Illegal, Refused, Unreadable
from referee.formats.spreadsheets.amounts import AmountReader
from referee.formats.spreadsheets.dates import DateReader
from referee.formats.spreadsheets.options import MissingOption, Options, WrongOption
from referee.formats.spreadsheets.sheet import Cell
from referee.language.names import LONGEST_NAME, loose_key
from referee.money.amounts import LARGEST_AMOUNT, Money, money, plain
from referee.money.currencies import code_of
from referee.night.seats import MOST_PLAYERS
from referee.text import listed, quoted

USUAL_CURRENCY = "$"
_MOST_REBUYS = 20
_LONGEST_TITLE = 80
_SLIP_DIVISOR = 10  # A night that is off by more than a tenth of its buy-ins has more than a slip in it.
_PAYING = re.compile(r"settl|\bpa(?:id|y)|repa(?:id|y)|squar|\bclear|reset|transfer|venmo|zelle|revolut", re.IGNORECASE)


class SheetEntry(msgspec.Struct, frozen=True):
    """The cells that hold one player's name and amounts."""

    player: Cell | None
    net: Cell | None = None
    cashed: Cell | None = None
    bought: tuple[Cell, ...] = ()
    rebuys: tuple[Cell, ...] = ()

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
    date: datetime.date
    title: str
    currency: str
    results: tuple[PlayerResult, ...]
    paid: bool
    sittings: frozenset[str] = frozenset()  # Only a Poker Now game has them.

    @property
    def difference(self) -> Money:
        return sum(result.net for result in self.results)


class FileContents(msgspec.Struct):
    """The nights in a file, the parts that were not read, and notes for the host."""

    nights: list[PastNight] = []
    passed_over: list[str] = []
    notes: list[str] = []


_NightsAndStarts = list[tuple[PastNight, Cell]]  # Each night with the cell where it starts.


class NameReader:
    """Reads players' names, each in the spelling that the file used first."""

    def __init__(self) -> None:
        self._spellings: dict[str, str] = {}

    def read(self, cell: Cell) -> str:
        cell.refuse_formula()
        name = re.sub('["“”„]', "'", from_text(cell.text))  # Double quotes enclose a name at the table.
        if len(name) > LONGEST_NAME:
            raise Unreadable(f"The name {cell} is longer than {LONGEST_NAME} characters. Shorten it.")
        return self._spellings.setdefault(loose_key(name), name)


def check_nights(nights: _NightsAndStarts, options: Options) -> None:
    """Refuse nights that are too large, or that do not add up if the host has not said what to do then."""
    for night, start in nights:
        if len(night.results) > MOST_PLAYERS:
            raise Illegal(
                f"{night.date} ({start.place}) has {len(night.results):,} players. "
                f"The most in a night is {MOST_PLAYERS}, so split it."
            )
        for result in night.results:
            if max(result.bought, result.cashed) > LARGEST_AMOUNT:
                raise Illegal(
                    f"The total for {quoted(result.player)} on {night.date} ({start.place}) is too large. "
                    f"The most is {money(LARGEST_AMOUNT, '')}."
                )
    imbalances = [_imbalance(night, start) for night, start in nights if night.difference]
    if imbalances and not options.difference:
        count = "A night does" if len(imbalances) == 1 else f"{len(imbalances):,} nights do"
        advice = "`--difference keep` stores the results as written, and `--difference share` spreads what is off."
        raise Illegal("\n  ".join([f"{count} not add up to zero. {advice}", *imbalances]))


def _imbalance(night: PastNight, start: Cell) -> str:
    more, less = ("won", "lost") if night.difference > 0 else ("lost", "won")
    amount = money(abs(night.difference), night.currency)
    return f"{night.date} ({start.place}): {amount} more was {more} than {less}."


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
        # `2` under Rebuys can mean two more buy-ins. It does if the night then adds up.
        rebuys = [self._amounts.read(cell) for entry in entries if entry.player for cell in entry.rebuys]
        if any(rebuys) and all(rebuy % 100 == 0 and rebuy <= _MOST_REBUYS * 100 for rebuy in rebuys):
            with suppress(Refused):
                counted = self._results(entries, rebuys_are_counts=True)
                if sum(result.net for result in counted) == 0:
                    return counted
        return self._results(entries, rebuys_are_counts=False)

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


def add_nights(drafts: list[DraftNight], options: Options, found: FileContents, *, semicolons: bool) -> Iterator[Cell]:
    """Add the nights to `found`, and yield the cells that they were read from."""
    cells = (cell for draft in drafts for entry in draft.entries for cell in entry.amounts())
    amounts = AmountReader(cells, options.decimal, semicolons=semicolons)
    reader = ResultReader(amounts, in_cents=options.unit == "cents")
    dates = DateReader((draft.date for draft in drafts), options.dates, options.year)
    if options.year and not dates.years:
        found.notes.append("`--year` does nothing here, since every date has its year.")
    nights: _NightsAndStarts = []
    so_far: dict[str, Counter[str]] = {}
    for date, parts, results in _by_night(drafts, dates, reader):
        start = parts[0].date
        if not any(result.bought or result.cashed for result in results):
            continue  # A row made ready for a night to come.
        totals = so_far.setdefault(start.sheet, Counter())
        if not date and Counter(_nets(results)) != totals:  # Otherwise it is a totals row with no label.
            raise Unreadable(f"There is no date at {start.place}. Add one, or write `Total` if it is a total.")
        is_night = not _is_payments(parts, results, totals)
        if date:
            totals.update(_nets(results))
            if is_night and len(results) > 2 and not any(totals.values()):
                found.notes.append(f"{date} brings every total back to zero. If it is payments, `--columns skip=` it.")
        if date and is_night:
            title = next((from_text(part.titles[0]) for part in parts if part.titles), "")[:_LONGEST_TITLE]
            nights.append((PastNight(date, title, _currency(parts, amounts), results, not options.unpaid), start))
            yield from (cell for part in parts for cell in part.cells())

    currencies = {night.currency for night, _ in nights} - {""}
    if options.currency and (others := {each for each in currencies if code_of(each) != code_of(options.currency)}):
        found.notes.append(f"The file writes {listed(sorted(others))}, and is stored in {options.currency}.")
    usual = currencies.pop() if len(currencies) == 1 else USUAL_CURRENCY
    nights = [(replace(night, currency=options.currency or night.currency or usual), start) for night, start in nights]
    check_nights(nights, options)
    found.nights += (kept := _without_repeats(nights))
    twice = dict.fromkeys(str(night.date) for night, times in Counter(kept).items() if times > 1)
    found.notes += [f"The file has the same results twice on {date}. They are taken for two games." for date in twice]


def _by_night(
    drafts: list[DraftNight], dates: DateReader, reader: ResultReader
) -> Iterator[tuple[datetime.date | None, list[DraftNight], tuple[PlayerResult, ...]]]:
    """Group the drafts into nights by date and title. Titles that add up only together are games of one night."""

    def read(parts: list[DraftNight]) -> tuple[PlayerResult, ...]:
        return reader.read([entry for part in parts for entry in part.entries])

    def off(results: tuple[PlayerResult, ...]) -> Money:
        return abs(sum(result.net for result in results))

    days: dict[object, tuple[datetime.date | None, dict[object, list[DraftNight]]]] = {}
    for number, draft in enumerate(drafts):
        date = dates.read(draft.date) if draft.date.text else None
        titled = days.setdefault(number if draft.whole or not date else (draft.date.sheet, date), (date, {}))[1]
        titled.setdefault(tuple(map(str.casefold, draft.titles)), []).append(draft)
    for date, titled in days.values():
        nights = [(parts, read(parts)) for parts in titled.values()]
        if len(nights) > 1:
            whole = [part for parts in titled.values() for part in parts]
            staked = min(sum(result.bought for result in results) for _, results in nights)
            if sum(off(results) for _, results in nights) - off(read(whole)) > staked // _SLIP_DIVISOR:
                nights = [(whole, read(whole))]
        yield from ((date, parts, results) for parts, results in nights)


def _is_payments(parts: list[DraftNight], results: tuple[PlayerResult, ...], totals: Counter[str]) -> bool:
    """Whether the amounts are payments: a remark speaks of paying, and they bring every total back towards zero."""
    sheet = replace(parts[0].date, text=parts[0].date.sheet)
    remarks = (sheet, *(cell for part in parts for cell in part.remarks))
    said = next((cell for cell in remarks if _PAYING.search(cell.text)), None)
    nets = _nets(results)
    if not said or any(net * totals[player] >= 0 or abs(net) > abs(totals[player]) for player, net in nets.items()):
        return False
    if all(net == -totals[player] for player, net in nets.items()):
        return bool(nets)
    raise MissingOption(
        f'{said} could be a night or payments. Leave it out with `--columns "skip={said.text}"`, or reword it.'
    )


def _nets(results: tuple[PlayerResult, ...]) -> dict[str, Money]:
    return {result.player: result.net for result in results if result.net}


def _currency(parts: list[DraftNight], amounts: AmountReader) -> str:
    cells = (cell for part in parts for entry in part.entries for cell in entry.amounts())
    signs = set(map(amounts.currency, cells)) - {""} or {part.currency for part in parts} - {""}
    if len(signs) > 1:
        raise Ambiguous(f"The night of {parts[0].date} mixes {' and '.join(sorted(signs))}. Write it in one currency.")
    return signs.pop() if signs else ""


def _without_repeats(found: _NightsAndStarts) -> list[PastNight]:
    """Drop a night that another sheet of the workbook has already shown."""
    nights = []
    seen: dict[tuple[datetime.date, frozenset[str]], tuple[PastNight, Cell]] = {}
    for night, start in found:
        nets = _nets(night.results)
        earlier, earlier_start = seen.setdefault((night.date, frozenset(nets)), (night, start))
        if earlier_start.sheet == start.sheet:
            nights.append(night)
        elif _nets(earlier.results) != nets:
            raise Ambiguous(
                f"{night.date} has the same players with other results at {earlier_start.place} and at "
                f"{start.place}. Put both on one sheet, or put `summary` in the name of a sheet to leave out."
            )
    return nights
