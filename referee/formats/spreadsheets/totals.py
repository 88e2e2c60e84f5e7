"""Tell a sheet's own totals from its nights, and check them against what was read."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from referee.errors import Illegal, Refused
from referee.formats.spreadsheets.amounts import AmountReader
from referee.formats.spreadsheets.dates import DateReader
from referee.formats.spreadsheets.labels import mentions_totals
from referee.formats.spreadsheets.nights import DraftNight, SheetEntry
from referee.formats.spreadsheets.options import MissingOption, Options
from referee.formats.spreadsheets.sheet import Cell
from referee.language.names import loose_key
from referee.money.amounts import Money, plain
from referee.money.currencies import code_of

_Subject = tuple[str, str | int]  # A currency, or nothing for any; and a player, or a column of the long layout.
_Span = tuple[int, int]  # Of drafts, as in a slice.
_Stated = dict[_Subject, tuple[Cell, Money]]
_DECIMALS = re.compile(r"[.,]([0-9]{1,2})(?![0-9])")
_TOO_MANY_FOR_CHANCE = 3  # So many different amounts would not all match by accident.


class SheetTotals:
    """Separates one sheet's drafts into `nights` and totals, and checks the totals against the nights."""

    def __init__(self, drafts: Sequence[DraftNight], amounts: AmountReader, options: Options) -> None:
        self._amounts, self._options = amounts, options
        self.nights: list[DraftNight] = []
        self._totals: list[tuple[int, DraftNight]] = []  # Each with the number of nights above it.
        self._sums: dict[_Subject, list[tuple[int, Money]]] = {}  # The sum so far, at each night that adds to it.
        self._has_rebuys = any(entry.rebuys for draft in drafts for entry in draft.entries)
        self._possible_total: DraftNight | None = None
        for draft in drafts:
            draft.total = draft.total or self._remark_on_total(draft)
            if draft.total:
                self._totals.append((len(self.nights), draft))
            else:
                if not self._possible_total and self._may_be_a_total(draft, is_last=draft is drafts[-1]):
                    self._possible_total = draft
                self._add(draft)

    def check(self, dates: DateReader) -> None:
        """Refuse a total that is not the sum of any run of nights, and an unlabelled night that is such a sum."""
        if self._possible_total and not self._totals and not self._options.amounts:
            date = self._possible_total.date
            raise MissingOption(
                f"The amounts of {date} are the sums of the nights before it. "
                "Write `Total` in place of the date if it is a total, or add `--amounts nightly` if it is a night."
            )
        if not self._totals:
            return
        years = [dates.read(night.date).year if night.date.text else 0 for night in self.nights]
        new_years = [0, *(at for at, (a, b) in enumerate(pairwise(years), start=1) if a != b), len(years)]
        units = (1, 100) if self._options.unit == "cents" else (1,)  # A sheet in cents may have totals in dollars.
        for at, total in self._totals:
            stated = self._stated(total)
            if self._options.amounts == "running":
                agrees = any(self._is_latest(stated, at, unit) for unit in units)
            else:
                agrees = any(
                    self._agrees(stated, span, unit) for span in self._spans(at, stated, new_years) for unit in units
                )
            if not agrees:
                raise self._disagreement(total, stated, at)

    # Adding up

    def _add(self, draft: DraftNight) -> None:
        """Count the draft as a night, and add its amounts to the running sums."""
        figures = Counter[str | int]()
        for entry in draft.entries:
            if entry.player:  # Otherwise it is a row of totals with no label.
                figures.update(self._figures(entry, loose_key(entry.player.text)))
        for whose, amount in figures.items():
            for currency in {"", code_of(draft.currency)}:
                sums = self._sums.setdefault((currency, whose), [(-1, 0)])
                sums.append((len(self.nights), sums[-1][1] + amount))
        self.nights.append(draft)

    def _figures(self, entry: SheetEntry, player: str) -> dict[str | int, Money]:
        """The entry's amount in each column, and the player's net."""
        read = self._amounts.read
        figures: dict[str | int, Money] = {cell.column: read(cell) for cell in entry.amounts()}
        if entry.net:
            figures[player] = read(entry.net)
        elif not self._has_rebuys:  # They may be counts, which only the whole night shows.
            figures[player] = (read(entry.cashed) if entry.cashed else 0) - sum(map(read, entry.bought))
        return figures

    def _sum(self, subject: _Subject, span: _Span) -> Money:
        sums = self._sums[subject]
        before, after = (sums[bisect_left(sums, (end,)) - 1][1] for end in span)
        return after - before

    def _stated(self, draft: DraftNight) -> _Stated:
        """The draft's amounts, by player or column. Those that no night has an amount for are left out."""
        stated: _Stated = {}
        for entry in draft.entries:
            for cell in filter(None, [entry.net] if entry.player else [*entry.bought, entry.cashed, entry.net]):
                subject = code_of(draft.currency), loose_key(entry.player.text) if entry.player else cell.column
                if subject in self._sums:
                    with suppress(Refused):  # Such as a formula that was saved without its value.
                        stated[subject] = cell, self._amounts.read(cell)
        return stated

    def _spans(self, at: int, stated: _Stated, new_years: Sequence[int] = ()) -> Iterator[_Span]:
        """Yield each run of nights that a total could be the sum of: all, a year's, or those up to another total."""
        yield from ((0, len(self.nights)), (0, at))
        if at and any(isinstance(whose, int) for _, whose in stated):
            start = at - 1
            while start and self.nights[start - 1].date.text == self.nights[start].date.text:
                start -= 1
            yield start, at
        others = bisect_left(self._totals, at, key=lambda total: total[0])
        yield from ((self._totals[other][0], at) for other in reversed(range(others)))
        yield from ((at, other) for other, _ in self._totals[others:] if other > at)
        yield at, len(self.nights)
        yield from pairwise(new_years)

    def _agrees(self, stated: _Stated, span: _Span, unit: float = 1) -> bool:
        return (span[0] < span[1] or not stated) and not any(self._differing(stated, span, unit))

    def _differing(self, stated: _Stated, span: _Span, unit: float = 1) -> Iterator[_Subject]:
        """Yield the totals that differ from the sum by more than rounding. Each is first multiplied by `unit`."""
        for subject, (cell, amount) in stated.items():
            decimals = _DECIMALS.search(cell.text)
            rounding = 50 // 10 ** len(decimals[1]) if decimals else 50
            if abs(amount * unit - self._sum(subject, span)) > max(rounding, 0.5) * unit:
                yield subject

    def _is_latest(self, stated: _Stated, at: int, unit: int = 1) -> bool:
        """Whether the totals repeat the newest night, as they do under running totals."""
        for night in {0, max(at - 1, 0), len(self.nights) - 1}:
            span = night, night + 1
            if self._agrees({each: cell for each, cell in stated.items() if self._sum(each, span)}, span, unit):
                return True
        return False

    # Totals that have a date

    def _remark_on_total(self, draft: DraftNight) -> Cell | None:
        """The remark that makes a dated row a total, like `Poker totals`, if the amounts agree.

        The words alone are not enough, since `Total wipeout` may be a night's title.
        """
        remark = next((cell for cell in draft.remarks if mentions_totals(cell.text)), None)
        if not remark or draft.is_payment or len(stated := self._stated(draft)) < 2:
            return None
        return remark if any(self._agrees(stated, span) for span in self._spans(len(self.nights), stated)) else None

    def _may_be_a_total(self, draft: DraftNight, *, is_last: bool) -> bool:
        """Whether an unlabelled draft's amounts are exactly the sums of all the nights before it."""
        is_ours = draft.is_exported and not draft.whole  # `export results` writes no totals, as Splitwise does.
        if is_ours or not draft.date.text or len(self.nights) < 2:
            return False
        stated = self._stated(draft)
        sizes = {abs(amount) for _, amount in stated.values() if amount}
        if len(stated) < max(2, len(draft.entries)) or len(sizes) < (1 if is_last else _TOO_MANY_FOR_CHANCE):
            return False
        if any(amount != self._sum(subject, (0, len(self.nights))) for subject, (_, amount) in stated.items()):
            return False
        # Where the prizes are fixed, the same results come again and again.
        own = {subject: amount for subject, (_, amount) in stated.items()}
        return all(own != {each: self._sum(each, (at, at + 1)) for each in own} for at in range(len(self.nights)))

    def _disagreement(self, total: DraftNight, stated: _Stated, at: int) -> Refused:
        """The refusal for a total that is wrong, with the option that would make it right, if there is one."""
        assert total.total
        spans = [span for span in self._spans(at, stated) if span[0] < span[1]]
        nearest = min(spans, key=lambda span: sum(abs(a - self._sum(each, span)) for each, (_, a) in stated.items()))
        subject = next(self._differing(stated, nearest), next(iter(stated)))
        cell, read = stated[subject][0], plain(self._sum(subject, nearest))
        cause = f"The sheet's own total {cell} is not what its nights add up to, which is {read}."

        def fits(*units: float) -> bool:
            return any(self._agrees(stated, span, unit) for span in spans for unit in units)

        if fits(100):
            return MissingOption(f"{cause} Add `--unit cents` if the nights are in cents.")
        if fits(1000, 0.001):
            return MissingOption(f"{cause} Say what `1.500` means, with `--decimal point` or `--decimal comma`.")
        if self._options.amounts == "running" and fits(1):
            return MissingOption(f"{cause} Try `--amounts nightly`.")
        if len(self.nights) > 1 and self._is_latest(stated, at):
            return MissingOption(f"{cause} Add `--amounts running` if each night's amounts are totals so far.")
        skip = f'`--columns "skip={total.total.text}"`'
        return Illegal(f"{cause} Correct one of them, or leave the total out with {skip}.")
