"""Turn draft nights into finished ones: read their dates and amounts, group them, and check them."""

import datetime
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from referee.display.output import from_text
from referee.errors import Ambiguous, Unreadable
from referee.formats.spreadsheets import paid_column, running
from referee.formats.spreadsheets.amounts import AmountReader, may_stand_for
from referee.formats.spreadsheets.checks import SLIP_DIVISOR, check_nights
from referee.formats.spreadsheets.dates import DateReader, game_of_the_day
from referee.formats.spreadsheets.nights import (
    USUAL_CURRENCY,
    DraftNight,
    FileContents,
    FoundNight,
    PastNight,
    PlayerResult,
    ResultReader,
    nets_of,
    off_by,
)
from referee.formats.spreadsheets.options import MissingOption, Options
from referee.formats.spreadsheets.sheet import Cell
from referee.formats.spreadsheets.totals import SheetTotals
from referee.language.lines import LONGEST_TITLE
from referee.money.currencies import code_of
from referee.text import counted, listed

_PAYING = re.compile(r"settl|\bpa(?:id|y)|repa(?:id|y)|squar|\bclear|reset|transfer|venmo|zelle|revolut", re.IGNORECASE)
_NO_DATE = datetime.date.min


def add_nights(drafts: list[DraftNight], options: Options, found: FileContents, *, semicolons: bool) -> list[Cell]:
    """Add the nights to `found`, and return the cells that they were read from."""
    cells = (cell for draft in drafts if not draft.total for entry in draft.entries for cell in entry.amounts())
    amounts = AmountReader(cells, options.decimal, semicolons=semicolons)
    dates = DateReader((draft.date for draft in drafts if not draft.total), options.dates, options.year)
    if options.year and not dates.years:
        found.notes.append("`--year` does nothing here, since every date has its year.")
    sheets = [SheetTotals(list(own), amounts, options) for _, own in groupby(drafts, lambda draft: draft.date.sheet)]
    drafts = [draft for sheet in sheets for draft in sheet.nights]
    if payments := sum(draft.is_payment for draft in drafts):
        found.notes.append(f"Not stored: {counted(payments, 'row')} of the category `Payment`.")

    reader = ResultReader(amounts, in_cents=options.unit == "cents")
    rows = [
        FoundNight(
            PastNight(date, _title(parts), _currency(parts, amounts), results, not options.unpaid), parts[0].date, parts
        )
        for date, parts, results in _by_night([draft for draft in drafts if not draft.is_payment], dates, reader)
        if options.amounts == "running" or any(result.bought or result.cashed for result in results)
    ]
    _assign_currencies(rows, options, found)
    _handle_running_totals([each for each in rows if each.night.date != _NO_DATE], options, found)
    nights = list(_real_nights(rows, found))
    for sheet in sheets:
        sheet.check(dates)
    check_nights(nights, options)

    used = [cell for each in nights for part in each.parts for cell in part.cells()]
    if answers := paid_column.answers_in(nights):
        found.has_paid_column = True
        if not options.unpaid:
            found.notes += paid_column.mark_who_owes(nights)
            used += answers
    for each in nights:
        if len(each.night.title) > LONGEST_TITLE:
            found.notes.append(f"The title of {each.night.date} is cut to {LONGEST_TITLE} characters.")
            each.night = replace(each.night, title=each.night.title[:LONGEST_TITLE])
    found.nights += (kept := _without_repeats(nights))
    twice = dict.fromkeys(str(night.date) for night, times in Counter(kept).items() if times > 1)
    found.notes += [f"The file has the same results twice on {date}. They are taken for two games." for date in twice]
    return used


def _by_night(
    drafts: list[DraftNight], dates: DateReader, reader: ResultReader
) -> Iterator[tuple[datetime.date, list[DraftNight], tuple[PlayerResult, ...]]]:
    """Group the drafts into nights by date and title. Titles that only add up to zero together become one night."""

    def read(parts: list[DraftNight]) -> tuple[PlayerResult, ...]:
        return reader.read([entry for part in parts for entry in part.entries])

    days: dict[object, tuple[datetime.date, dict[object, list[DraftNight]]]] = {}
    for number, draft in enumerate(drafts):
        date = dates.read(draft.date) if draft.date.text else _NO_DATE
        day = number if draft.whole or date == _NO_DATE else (draft.date.sheet, date, game_of_the_day(draft.date))
        titled = days.setdefault(day, (date, {}))[1]
        titled.setdefault((draft.currency, *map(str.casefold, draft.titles)), []).append(draft)
    for date, titled in days.values():
        nights = [(parts, read(parts)) for parts in titled.values()]
        whole = [part for parts in titled.values() for part in parts]
        if len(nights) > 1 and not whole[0].is_exported:
            staked = min(sum(result.bought for result in results) for _, results in nights)
            if sum(off_by(results) for _, results in nights) - off_by(read(whole)) > staked // SLIP_DIVISOR:
                nights = [(whole, read(whole))]
        yield from ((date, parts, results) for parts, results in nights)


def _title(parts: list[DraftNight]) -> str:
    return next((from_text(part.titles[0]) for part in parts if part.titles), "")


def _currency(parts: list[DraftNight], amounts: AmountReader) -> str:
    """The night's currency as it is first written: in its own column or the header, or else in the amounts."""
    cells = (cell for part in parts for entry in part.entries for cell in entry.amounts())
    signs = list(dict.fromkeys(filter(None, [*(part.currency for part in parts), *map(amounts.currency, cells)])))
    if not all(may_stand_for(sign, signs[0]) for sign in signs[1:]):
        raise Ambiguous(f"The night of {parts[0].date} mixes {' and '.join(sorted(signs))}. Write it in one currency.")
    return signs[0] if signs else ""


def _assign_currencies(nights: list[FoundNight], options: Options, found: FileContents) -> None:
    """Give every night a currency. Two spellings of one, such as `€` and `EUR`, become the first."""
    written: dict[str, str] = {}
    for each in nights:
        if each.night.currency:
            written.setdefault(code_of(each.night.currency), each.night.currency)
    if options.currency and (others := [sign for code, sign in written.items() if code != code_of(options.currency)]):
        found.notes.append(f"The file writes {listed(sorted(others))}, and is stored in {options.currency}.")
    usual = next(iter(written.values()), USUAL_CURRENCY)
    for each in nights:
        own = each.night.currency
        if not own and len(written) > 1 and not options.currency and each.night.date != _NO_DATE:
            raise Ambiguous(
                f"The night of {each.start} has no currency, and others have {listed(written.values())}. Add it."
            )
        if not each.parts[0].is_exported:
            own = written.get(code_of(own), usual)
        each.night = replace(each.night, currency=options.currency or own or usual)


def _handle_running_totals(nights: list[FoundNight], options: Options, found: FileContents) -> None:
    """Convert running totals if `--amounts running` is given. Without the option, refuse what looks like them."""
    all_series = running.series(nights)
    for series in all_series:
        if options.amounts == "running":
            running.take_differences(series)
            where = series[0].start.place
            found.notes.append(f"The running totals are taken to start from zero before {where}.")
        elif not options.amounts:
            running.check_not_running(series)
    if options.amounts == "running" and not all_series:
        found.notes.append("`--amounts` does nothing here, since the sheet has buy-ins or cash-outs.")


def _real_nights(rows: list[FoundNight], found: FileContents) -> Iterator[FoundNight]:
    """Yield the rows that are nights, and not payments, unlabelled totals or empty rows for future nights."""
    so_far: dict[str, Counter[str]] = {}
    for each in rows:
        date, results = each.night.date, each.night.results
        totals = so_far.setdefault(each.start.sheet, Counter())
        if not any(result.bought or result.cashed for result in results):
            continue
        if date == _NO_DATE:
            if Counter(nets_of(results)) != totals:
                raise Unreadable(f"There is no date at {each.start.place}. Add one, or write `Total` if it is a total.")
            continue
        is_night = not _is_payments(each.parts, results, totals)
        totals.update(nets_of(results))
        if is_night:
            if len(results) > 2 and not any(totals.values()):
                found.notes.append(f"{date} brings every total back to zero. If it is payments, `--columns skip=` it.")
            yield each


def _is_payments(parts: list[DraftNight], results: tuple[PlayerResult, ...], totals: Counter[str]) -> bool:
    """Whether the amounts are payments: a remark speaks of paying, and they bring every total back towards zero."""
    sheet = replace(parts[0].date, text=parts[0].date.sheet)
    remarks = (sheet, *(cell for part in parts for cell in part.remarks))
    said = next((cell for cell in remarks if _PAYING.search(cell.text)), None)
    nets = nets_of(results)
    if not said or any(net * totals[player] >= 0 or abs(net) > abs(totals[player]) for player, net in nets.items()):
        return False
    if all(net == -totals[player] for player, net in nets.items()):
        return bool(nets)
    raise MissingOption(
        f'{said} could be a night or payments. Leave it out with `--columns "skip={said.text}"`, or reword it.'
    )


def _without_repeats(found: list[FoundNight]) -> list[PastNight]:
    """Drop a night that another sheet of the workbook has already shown."""
    nights = []
    seen: dict[tuple[datetime.date, frozenset[str], str], FoundNight] = {}
    for each in found:
        night, nets = each.night, nets_of(each.night.results)
        earlier = seen.setdefault((night.date, frozenset(nets), game_of_the_day(each.start)), each)
        if earlier.start.sheet == each.start.sheet:
            nights.append(night)
        elif nets_of(earlier.night.results) != nets:
            raise Ambiguous(
                f"{night.date} has the same players with other results at {earlier.start.place} and at "
                f"{each.start.place}. Put both on one sheet, or put `summary` in the name of a sheet to leave out."
            )
    return nights
