"""The layout that has a row for each player on each night."""

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from referee.formats.imported_night import RESULTS_HEADER
from referee.formats.spreadsheets.amounts import currency_in, is_absent, is_amount, is_remark, rough_amount
from referee.formats.spreadsheets.columns import (
    NO_COLUMN,
    currency_of,
    date_column,
    has_column_of_players,
    is_payment_category,
    sheet_date,
    total_beside,
)
from referee.formats.spreadsheets.dates import is_date, is_spelled_date
from referee.formats.spreadsheets.labels import (
    Role,
    is_statistic,
    is_sum,
    is_total,
    precedence,
    role,
)
from referee.formats.spreadsheets.nights import DraftNight, SheetEntry
from referee.formats.spreadsheets.sheet import Cell, Row, Sheet, first_cell
from referee.text import listed, quoted

_MOST_UNUSUAL = 12  # Columns that are tried as a buy-in and a cash-out.


class LongColumns(msgspec.Struct, frozen=True):
    """The index of each column of the long layout, or `NO_COLUMN`."""

    date: int
    player: int
    bought: list[int]
    rebuys: list[int]
    cashed: int
    net: int
    titles: list[int]  # The likeliest first.
    currency: int
    currency_in_header: str
    paid: int
    category: int


def long_columns(header: Row, below: list[Row], *, is_long: bool = False) -> LongColumns | None:
    """Find each column, if this row heads a long layout. Unfamiliar labels are judged by the rows below."""
    roles: dict[Role | None, list[int]] = {}
    for column, cell in header.items():
        if Role.PLAYER in roles and any(header[c].text == cell.text for c in roles[Role.PLAYER]):
            break  # A second block stands beside the first.
        roles.setdefault(role(cell.text), []).append(column)

    def best(*wanted: Role) -> int:
        found = next((roles[each] for each in wanted if each in roles), [])
        return min(found, key=lambda column: precedence(header[column].text), default=NO_COLUMN)

    bought = [best(Role.ALL_BOUGHT)] if Role.ALL_BOUGHT in roles else roles.get(Role.BOUGHT, [])
    rebuys = roles.get(Role.REBUY, []) if bought and Role.ALL_BOUGHT not in roles else []
    cashed, net = best(Role.CASHED), best(Role.NET)
    if bought and cashed == net == NO_COLUMN:
        cashed = best(Role.WON)
    elif not bought and net == NO_COLUMN:
        net = best(Role.WON, Role.AMOUNT)
    if net == NO_COLUMN and not (bought and cashed != NO_COLUMN):
        return None

    unknown = roles.get(None, [])
    numeric = [c for c in unknown if any(is_amount(row[c]) for row in below if c in row)]
    if len(numeric) > 1 and not (bought or is_long or has_column_of_players(header, below)):
        return None  # Those are players, and this is their total.
    date = best(Role.DATE)
    if date == NO_COLUMN:
        date = date_column(header, below)
    player = best(Role.PLAYER)
    if player == NO_COLUMN:
        worded = [c for c in unknown if c not in numeric and c != date and any(c in row for row in below)]
        if len(worded) != 1:
            return None
        player = worded[0]

    titles = sorted((c for c in roles.get(Role.TITLE, []) if c != date), key=lambda c: precedence(header[c].text))
    currency = currency_in(" ".join(header[c].text for c in (*bought, cashed, net) if c in header))
    others = best(Role.CURRENCY), currency, best(Role.PAID), best(Role.CATEGORY)
    return LongColumns(date, player, bought, rebuys, cashed, net, titles, *others)


def long_layout_in_words(header: Row, at: LongColumns) -> str:
    meanings = {"player": [at.player], "buy-in": at.bought + at.rebuys, "cash-out": [at.cashed], "net": [at.net]}
    found = (
        f"the {meaning} in {listed(quoted(header[column].text) for column in columns)}"
        for meaning, columns in meanings.items()
        if columns and columns != [NO_COLUMN]
    )
    return f"a row for each result ({', '.join(found)})"


def _with_unusual_columns(at: LongColumns, header: Row, body: list[Row]) -> LongColumns:
    """Find a buy-in and a cash-out column with unknown labels: two whose difference is the net in every row."""
    if at.bought or at.cashed != NO_COLUMN:
        return at
    rows = [row for row in body if at.player in row and at.net in row and is_amount(row[at.net])]
    unusual = [
        column
        for column, cell in header.items()
        if role(cell.text) in (None, Role.PAID, Role.WON, Role.AMOUNT, Role.NOBODYS)
        and column not in (at.date, at.player, at.net)
        and "balance" not in cell.text.lower()  # The one before and the one after would agree too.
        and all(column not in row or is_absent(row[column]) or is_amount(row[column]) for row in rows)
        and all(rough_amount(row.get(column)) >= 0 for row in rows)
        and any(rough_amount(row.get(column)) for row in rows)
    ]
    for bought, cashed in permutations(unusual[:_MOST_UNUSUAL], 2):
        if all(
            abs(rough_amount(row.get(cashed)) - rough_amount(row.get(bought)) - rough_amount(row[at.net])) <= 0.005
            for row in rows
        ):
            return replace(
                at, bought=[bought], cashed=cashed, paid=NO_COLUMN if at.paid in (bought, cashed) else at.paid
            )
    return at


class _LongRow(NamedTuple):
    date: Cell
    entry: SheetEntry
    cells: Row
    at: LongColumns
    total: Cell | None = None  # Its label, if the row is one.
    is_exported: bool = False


def long_drafts(sheet: Sheet, header: int, at: LongColumns) -> Iterator[DraftNight]:
    """Group neighbouring rows by date, currency and title. A row with no title belongs with the row above it."""
    draft: DraftNight | None = None
    at = _with_unusual_columns(at, sheet.rows[header], sheet.rows[header + 1 :])
    for date, entry, row, here, total, is_exported in _long_rows(sheet, header, at):
        currency = currency_of(row.get(here.currency)) or here.currency_in_header
        if total:
            if draft:
                yield draft
            yield DraftNight(date, [entry], (), currency, whole=True, total=total)
            draft = None
            continue
        titles = tuple(row[column].text for column in here.titles if column in row)
        is_payment = is_payment_category(row.get(here.category))
        same_day = draft and draft.date.text == date.text and currency in ("", draft.currency)
        same_kind = draft and (here.category not in row or is_payment == draft.is_payment)
        if not (draft and same_day and same_kind and titles in ((), draft.titles)):
            if draft:
                yield draft
            draft = DraftNight(date, [], titles, currency, whole=False, is_payment=is_payment, is_exported=is_exported)
        draft.entries.append(entry)
        draft.also_read += [date, *(row[column] for column in (*here.titles, here.currency) if column in row)]
        if not is_exported:
            draft.remarks += [cell for c, cell in row.items() if c not in (here.player, here.paid) and is_remark(cell)]
    if draft:
        yield draft


def _long_rows(sheet: Sheet, header: int, at: LongColumns) -> Iterator[_LongRow]:
    """Yield each row that holds a player's result or a total. A row with no date takes the last one above it."""
    labels = [cell.text for cell in sheet.rows[header].values()]
    is_export = tuple(labels) == RESULTS_HEADER
    date = sheet_date(sheet, header) if at.date == NO_COLUMN else None
    among_totals = False
    heading: Cell | None = None  # Of the totals that the row is among.
    first_at = totals_at = at
    for row in sheet.rows[header + 1 :]:
        name, own_date, entry = row.get(at.player), row.get(at.date), _entry(row, at)
        has_amounts = entry is not None and any(map(is_amount, entry.amounts()))
        no_date = Cell("", sheet.name, first_cell(row).row, max(at.date, 0))

        if is_export and entry and name and own_date and at.currency in row and is_date(own_date):
            yield _LongRow(date := own_date, entry, row, at, is_exported=True)  # Even a player called Total.
            continue

        if not has_amounts and (again := long_columns(row, [])):
            if again.date != NO_COLUMN:
                at = again if labels != [cell.text for cell in row.values()] else first_at
            elif labels != [cell.text for cell in row.values()]:
                date, among_totals, totals_at = None, True, again  # Another block, with no dates: the season's totals.
                heading = row[again.net] if again.net in row and row[again.net].text not in labels else None
            continue

        totals_below = is_statistic(own_date.text) if own_date else not name and is_total(first_cell(row).text)
        if totals_below or (name and is_total(name.text)):
            date, among_totals, totals_at = None, totals_below or not entry, at
            heading = (own_date or first_cell(row)) if totals_below else name
            if entry and heading and is_sum(heading.text):
                whose = name if name and not is_total(name.text) else None
                yield _LongRow(no_date, replace(entry, player=whose), row, at, heading)
            continue

        if entry and (label := total_beside(row, (at.player, at.date))):
            if is_sum(label.text):
                yield _LongRow(no_date, entry, row, at, label)
            date, among_totals, totals_at, heading = None, True, at, label
            continue

        if at.date == NO_COLUMN and not has_amounts and (own_date := next(filter(is_spelled_date, row.values()), None)):
            entry = None
        if own_date:
            date, among_totals = own_date, False
        if entry and not among_totals:
            yield _LongRow(date := date or no_date, entry, row, at)
        elif among_totals and heading and is_sum(heading.text) and (entry := _entry(row, totals_at)) and entry.player:
            yield _LongRow(no_date, entry, row, totals_at, heading)


def _entry(row: Row, at: LongColumns) -> SheetEntry | None:
    """Pick a row's name and amounts. None if it has no amounts."""

    def filled(*columns: int) -> tuple[Cell, ...]:
        return tuple(row[column] for column in columns if column in row and not is_absent(row[column]))

    bought, rebuys, cashed, net = filled(*at.bought), filled(*at.rebuys), filled(at.cashed), filled(at.net)
    if net and net[0].kind == "formula" and at.bought and at.cashed != NO_COLUMN:
        net = ()  # It was only to be checked against the other two.
    amounts = bought + rebuys + cashed + net
    if all(map(is_remark, amounts)) or (at.player not in row and not any(map(is_amount, amounts))):
        return None
    empty = (
        None if net or cashed else replace(amounts[0], text="", column=at.net if at.cashed == NO_COLUMN else at.cashed)
    )
    return SheetEntry(
        row.get(at.player),
        net[0] if net else None,
        cashed[0] if cashed else None,
        bought,
        rebuys,
        row.get(at.paid),
        empty,
    )
