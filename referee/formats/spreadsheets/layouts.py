"""Find a sheet's header, and tell which layout it heads."""

from collections.abc import Iterator
from itertools import islice

import msgspec

from referee.formats.spreadsheets.amounts import is_amount
from referee.formats.spreadsheets.columns import (
    NO_COLUMN,
    sheet_date,
)
from referee.formats.spreadsheets.dates import is_spelled_date
from referee.formats.spreadsheets.labels import (
    role,
)
from referee.formats.spreadsheets.long_layout import long_columns, long_drafts, long_layout_in_words
from referee.formats.spreadsheets.nights import DraftNight
from referee.formats.spreadsheets.sheet import HEADER_WITHIN, Cell, Sheet
from referee.formats.spreadsheets.wide_layouts import (
    dates_across,
    dates_down,
    drafts_across,
    drafts_down,
    player_columns,
    running_totals,
    wide_drafts,
)

_ROWS_TO_JUDGE_BY = 20
_CELLS_TO_JUDGE_BY = 60


class Block(msgspec.Struct, frozen=True):
    """A sheet's header row, and the nights under it."""

    sheet: Sheet
    header: int
    drafts: Iterator[DraftNight]
    layout: str  # In words, for a refusal.
    labels: list[Cell]  # Of the columns; and of the rows, where each is a player.
    dated: bool = True
    running: Cell | None = None  # A header that says that the amounts are running totals.


def find_block(sheet: Sheet) -> Block | None:
    """Find the sheet's header, which is the first row that fits any layout, and the nights under it."""
    top = [dict(islice(row.items(), _CELLS_TO_JUDGE_BY)) for row in sheet.rows[: HEADER_WITHIN + _ROWS_TO_JUDGE_BY]]
    for number, row in enumerate(top[:HEADER_WITHIN]):
        below = top[number + 1 : number + 1 + _ROWS_TO_JUDGE_BY]
        labels = list(sheet.rows[number].values())
        if not sheet.has_money_columns and (player := dates_across(row, below)) is not None:
            labels += [each[player] for each in sheet.rows[number + 1 :] if player in each]
            drafts = drafts_across(sheet.rows[number:], player)
            return Block(sheet, number, drafts, "a row for each player and a column for each night", labels)
        if at := long_columns(row, below, is_long=sheet.has_money_columns):
            dated = at.date != NO_COLUMN or sheet_date(sheet, number) is not None
            return Block(sheet, number, long_drafts(sheet, number, at), long_layout_in_words(row, at), labels, dated)
        if not sheet.has_money_columns and (date := dates_down(row, below)) is not None:
            running = next((row[column] for column in running_totals(row, below, date)), None)
            drafts = drafts_down(sheet.rows[number:], date)
            return Block(sheet, number, drafts, "a column for each player", labels, running=running)
    return _undated_night(sheet)


def _undated_night(sheet: Sheet) -> Block | None:
    """Find a row of names with one row of nets under it, and no date."""
    if not 2 <= len(sheet.rows) <= HEADER_WITHIN or sheet.has_money_columns:
        return None
    *above, header, nets = sheet.rows
    date = max(header | nets) + 1
    if any(len(row) > 1 for row in above) or any(role(cell.text) or is_amount(cell) for cell in header.values()):
        return None
    if len(player_columns(header, [nets], date)) < 2 or any(map(is_spelled_date, (*header.values(), *nets.values()))):
        return None
    if title := sheet_date(sheet, len(above)):
        nets = nets | {date: title}
    drafts = wide_drafts(header, [nets], date)
    return Block(sheet, len(above), drafts, "a column for each player", list(header.values()), dated=bool(title))
