"""Read a group's past nights from a spreadsheet or a Poker Now ledger.

1. `sheet` and `workbook` turn the bytes into cells.
2. `layouts` finds the cells of each night, by the `labels` in the header and by `column_meanings`.
3. `nights` reads their `amounts` and `dates`, and checks that each night adds up.
4. `store` writes the nights to the ledger, and `overview` describes them.
"""

import re

from referee.errors import Ambiguous, Refused, Unreadable
from referee.formats.files import decode
from referee.formats.spreadsheets import column_meanings, poker_now
from referee.formats.spreadsheets.amounts import is_amount
from referee.formats.spreadsheets.dates import is_date, is_spelled_date
from referee.formats.spreadsheets.labels import Role, figure_in, mentions_totals, role
from referee.formats.spreadsheets.layouts import Block, find_block
from referee.formats.spreadsheets.nights import DraftNight, FileContents, add_nights
from referee.formats.spreadsheets.options import MissingOption, Options, WrongOption
from referee.formats.spreadsheets.sheet import HEADER_WITHIN, Sheet, first_cell, read_delimited, too_many
from referee.formats.spreadsheets.unread_cells import passed_over
from referee.text import printable, quoted

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
MOST_RESULTS = 200_000
# A sheet with no dates is taken for a summary, unless its name is like `Mar 15` and lacks only a year.
_NEARLY_DATE = re.compile(r"[0-9][-. ]|[-. ][0-9]{1,2}\b")
_RUNNING = re.compile(r"\b(?:cumulative|running (?:total|balance)s?)\b", re.IGNORECASE)
_EXPECTED = (
    "It needs a row like `Date, Player, Buy-in, Cash-out`, or `Date, Player, Net`, "
    "or `Date` and then each player's name, with results under it."
)


def read_past_nights(data: bytes, filename: str, options: Options) -> FileContents:
    """Read every night in the file, oldest first. The file's name is used only to begin a refusal."""
    try:
        return _nights(_sheets(data, options), options)
    except Refused as refusal:
        raise refusal.within(f"{printable(filename)}:") from None


def _sheets(data: bytes, options: Options) -> list[Sheet]:
    if data.startswith(_OLD_OFFICE):
        raise Unreadable("This is an old `.xls` file, or has a password. Save it as plain `.xlsx` or CSV.")
    if data.startswith(_ZIP):
        from referee.formats.spreadsheets.workbook import read_workbook  # openpyxl is slow to load.

        return read_workbook(data)

    def makes_sense(top: Sheet) -> bool:
        return poker_now.is_ledger(top) or find_block(_relabelled(top, options)) is not None

    return [read_delimited(decode(data), makes_sense)]


def _nights(sheets: list[Sheet], options: Options) -> FileContents:
    if not any(sheet.rows for sheet in sheets if not sheet.hidden):
        raise Unreadable("It is empty. Check that this is the right file.")
    found, games = FileContents(), [sheet for sheet in sheets if poker_now.is_ledger(sheet) and not sheet.hidden]
    for sheet in games:
        poker_now.add_game(sheet, options, found)
    others = [sheet for sheet in sheets if all(sheet is not game for game in games)]
    shown = [_relabelled(sheet, options) for sheet in others if not sheet.hidden]
    if games and not any(map(find_block, shown)):
        idle = [f"`--{name}`" for name in ("year", "columns", "unpaid") if getattr(options, name)]
        found.notes += [f"{each} does nothing for a Poker Now ledger." for each in idle]
        found.passed_over += passed_over(others, {}, ())
    else:
        poker_now.refuse_a_log(shown[0])
        column_meanings.check_found(options.columns, others)
        try:
            _read_sheets(others, shown, options, found)
        except (MissingOption, WrongOption):
            raise  # One option to try is enough.
        except Refused as refusal:
            raise type(refusal)(f"{refusal}\nIf the sheet is misread, {column_meanings.OFFER}") from None
    found.nights.sort(key=lambda night: night.date)
    return found


def _relabelled(sheet: Sheet, options: Options) -> Sheet:
    if not options.columns:
        return sheet
    block = find_block(sheet)
    return column_meanings.relabelled(sheet, options.columns, block.header if block else None)


def _read_sheets(as_saved: list[Sheet], relabelled: list[Sheet], options: Options, found: FileContents) -> None:
    blocks = _blocks(relabelled)
    used = list(add_nights(_drafts(blocks), options, found, semicolons=relabelled[0].separator == ";"))
    if not found.nights:
        raise Unreadable("There are no wins or losses under the header. Check that this is the right file.")
    headers = {block.sheet.name: first_cell(block.sheet.rows[block.header]).row for block in blocks}
    found.passed_over += passed_over(as_saved, headers, (cell for cell in used if cell.sheet in headers))


def _blocks(sheets: list[Sheet]) -> list[Block]:
    """Find the block of results on each sheet. Summaries would count each night twice, and are left out."""
    blocks = {sheet.name: block for sheet in sheets if (block := find_block(sheet))}
    if not blocks:
        raise Unreadable(
            f"There is no header in the first {HEADER_WITHIN} rows. {_EXPECTED}{_no_header_hint(sheets[0])}"
        )
    for sheet in sheets:
        if sheet.name not in blocks and not mentions_totals(sheet.name) and _seems_to_hold_nights(sheet):
            raise Unreadable(
                f"Sheet {quoted(sheet.name)} has dates and amounts but no header. {_EXPECTED} "
                "To leave it out, put `summary` in its name."
            )

    wanted = [block for name, block in blocks.items() if not mentions_totals(name)]
    wanted = [block for block in wanted if block.dated or _NEARLY_DATE.search(block.sheet.name)]
    return wanted or list(blocks.values())


def _no_header_hint(sheet: Sheet) -> str:
    top = [cell for row in sheet.rows[:HEADER_WITHIN] for cell in row.values()]
    if not any(map(is_date, top)):
        return " It has no date either, and every night needs one."
    if len(figures := [cell for cell in top if figure_in(cell.text)]) > 1:
        return f" Columns like {quoted(figures[0].text)} are running totals or buy-ins, and not each night's result."
    return ""


def _drafts(blocks: list[Block]) -> list[DraftNight]:
    found = []
    results = 0
    for block in blocks:
        _check_commas(block)
        _check_not_running(block)
        for draft in block.drafts:
            found.append(draft)
            results += len(draft.entries)
            if results > MOST_RESULTS:
                raise too_many("results", MOST_RESULTS)
    return found


def _seems_to_hold_nights(sheet: Sheet) -> bool:
    rows = (row.values() for row in sheet.rows[:HEADER_WITHIN])
    return any(
        any(map(is_spelled_date, cells))
        and sum(2 if cell.text.startswith("-") else 1 for cell in cells if is_amount(cell)) > 1
        for cells in rows
    )


def _check_not_running(block: Block) -> None:
    """Refuse running totals. They add up to zero just as results do, so only their title tells them apart."""
    titles = [block.sheet.name, *(cell.text for row in block.sheet.rows[: block.header] for cell in row.values())]
    if title := next(filter(_RUNNING.search, titles), None):
        raise Ambiguous(f"{quoted(title)} says that these are running totals. Import each night's results instead.")


def _check_commas(block: Block) -> None:
    """Refuse a row in which an unquoted `12,50` fell into two cells. The night might add up without its cents."""
    if block.sheet.separator != ",":
        return
    header, *body = block.sheet.rows[block.header :]
    widths = block.sheet.widths
    last = max((c for c, cell in header.items() if role(cell.text) not in (Role.NOTE, Role.TITLE)), default=0)
    width = widths[first_cell(header).row]
    for row in body:
        if not any(map(is_amount, row.values())):
            width = max(width, widths[first_cell(row).row])  # A later header may be wider.
        elif (spilled := row.get(last + 1)) and widths[spilled.row] > width and is_amount(spilled):
            raise Ambiguous(
                f"{spilled} is one cell more than the header has. "
                'Put quotes around anything with a comma in it, like `"12,50"`, or give the column a name.'
            )
