"""Read a group's past nights from a spreadsheet or a Poker Now ledger.

1. `sheet` and `workbook` turn the bytes into cells.
2. `layouts` finds the cells of each night, by the `labels` in the header and by `column_meanings`.
3. `assembly` makes `nights` of their `amounts` and `dates`, with `totals`, `running`, `paid_column` and `checks`.
4. `store` writes the nights to the ledger, and `overview` describes them.
"""

import re

from msgspec.structs import replace

from referee.errors import Ambiguous, Refused, Unreadable
from referee.formats.files import decode
from referee.formats.spreadsheets import column_meanings, poker_now, running
from referee.formats.spreadsheets.amounts import is_amount
from referee.formats.spreadsheets.assembly import add_nights
from referee.formats.spreadsheets.dates import DateReader, date_in_name, is_date, is_spelled_date
from referee.formats.spreadsheets.labels import MONEY, Role, mentions_totals, role, split_figure_label
from referee.formats.spreadsheets.layouts import Block, find_block
from referee.formats.spreadsheets.nights import DraftNight, FileContents
from referee.formats.spreadsheets.options import MissingOption, Options, WrongOption
from referee.formats.spreadsheets.sheet import HEADER_WITHIN, Sheet, first_cell, read_delimited, too_many
from referee.formats.spreadsheets.unread_cells import passed_over
from referee.text import listed, printable, quoted, when

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
MOST_RESULTS = 200_000
# A sheet with no dates is taken for a summary, unless its name is like `Mar 15` and lacks only a year.
_NEARLY_DATE = re.compile(r"[0-9][-. ]|[-. ][0-9]{1,2}\b")
_RUNNING = re.compile(r"\b(?:cumulative|running (?:total|balance)s?)\b", re.IGNORECASE)
_CENTS = re.compile(r"(?<![a-z])cents\b", re.IGNORECASE)
_MOST_NAMED = 12
_EXPECTED = (
    "It needs a row like `Date, Player, Buy-in, Cash-out`, or `Date, Player, Net`, "
    "or `Date` and then each player's name, with results under it."
)


def read_past_nights(data: bytes, filename: str, options: Options) -> FileContents:
    """Read every night in the file, oldest first. `filename` is used in refusals, and for the date if there is none."""
    found = FileContents()
    try:
        _add_nights(_sheets(data, options, found), filename, options, found)
    except Refused as refusal:
        raise refusal.within(f"{printable(filename)}:") from None
    found.nights.sort(key=lambda night: night.date)
    return found


def _sheets(data: bytes, options: Options, found: FileContents) -> list[Sheet]:
    if data.startswith(_OLD_OFFICE):
        raise Unreadable("This is an old `.xls` file, or has a password. Save it as plain `.xlsx` or CSV.")
    if data.startswith(_ZIP):
        from referee.formats.spreadsheets.workbook import read_workbook  # openpyxl is slow to load.

        if options.encoding:
            found.notes.append("`--encoding` does nothing for a workbook.")
        return read_workbook(data)

    def makes_sense(top: Sheet) -> bool:
        return poker_now.is_ledger(top) or find_block(_relabelled(top, options)) is not None

    return [read_delimited(decode(data, options.encoding, found.notes.append), makes_sense)]


def _add_nights(sheets: list[Sheet], filename: str, options: Options, found: FileContents) -> None:
    if not any(sheet.rows for sheet in sheets if not sheet.hidden):
        raise Unreadable("It is empty. Check that this is the right file.")
    games = [sheet for sheet in sheets if poker_now.is_ledger(sheet) and not sheet.hidden]
    for sheet in games:
        poker_now.add_game(sheet, options, found)
    others = [sheet for sheet in sheets if all(sheet is not game for game in games)]
    shown = [_relabelled(sheet, options) for sheet in others if not sheet.hidden]
    if games and not any(map(find_block, shown)):
        idle = [f"`--{name}`" for name in ("year", "date", "amounts", "columns", "unpaid") if getattr(options, name)]
        found.notes += [f"{each} does nothing for a Poker Now ledger." for each in idle]
        found.passed_over += passed_over(others, {}, ())
    else:
        poker_now.refuse_a_log(shown[0])
        column_meanings.check_found(options.columns, ((sheet, _header(sheet)) for sheet in others))
        _read_sheets(others, shown, filename, options, found)


def _header(sheet: Sheet) -> int | None:
    return block.header if (block := find_block(sheet)) else None


def _relabelled(sheet: Sheet, options: Options) -> Sheet:
    return column_meanings.relabelled(sheet, options.columns, _header(sheet)) if options.columns else sheet


def _read_sheets(
    as_saved: list[Sheet], relabelled: list[Sheet], filename: str, options: Options, found: FileContents
) -> None:
    blocks, drafts = list[Block](), list[DraftNight]()
    try:
        blocks = _blocks(relabelled)
        drafts = _drafts(blocks, options)
        dated_by = _give_date(drafts, filename, options, found)
        used = add_nights(drafts, dated_by, found, semicolons=relabelled[0].separator == ";")
        if not found.nights:
            raise Unreadable("There are no wins or losses under the header. Check that this is the right file.")
    except Refused as refusal:
        names_an_option = isinstance(refusal, MissingOption | WrongOption)  # One option to try is enough.
        offer = when(not names_an_option, f"If the sheet is misread, {column_meanings.OFFER}")
        more = f"{_how_it_was_read(blocks, drafts)} {offer}".strip()
        raise type(refusal)(f"{refusal}\n{more}".strip()) from None
    headers = {block.sheet.name: first_cell(block.sheet.rows[block.header]).row for block in blocks}
    found.passed_over += passed_over(as_saved, headers, (cell for cell in used if cell.sheet in headers))
    if found.has_paid_column and options.unpaid:
        paid = next((cell.text for block in blocks for cell in block.labels if role(cell.text) is Role.PAID), "Paid")
        found.notes.append(f"`--unpaid` overrides the column {quoted(paid)}.")


def _give_date(drafts: list[DraftNight], filename: str, options: Options, found: FileContents) -> Options:
    """Date a sheet that has no date, from `--date` or the file's name. Returns the options that are left to apply."""
    nights = [draft for draft in drafts if not draft.total]
    if not nights or any(draft.date.text for draft in nights):
        if options.date:
            found.notes.append("`--date` does nothing here, since the sheet has dates.")
        return options
    if date := options.date:
        found.notes.append(f"The date, {date}, is from `--date`.")
    elif cell := date_in_name(filename):
        dates = DateReader([cell], options.dates, options.year)
        date, options = dates.read(cell), replace(options, year=None if dates.years else options.year)
        found.notes.append(f"The date, {date}, is from the file's name. `--date` gives another.")
    else:
        raise MissingOption("There is no date in the sheet or in the file's name. Give it, like `--date 2025-07-15`.")
    for draft in nights:
        draft.date = replace(draft.date, text=date.isoformat())
    return options


def _how_it_was_read(blocks: list[Block], drafts: list[DraftNight]) -> str:
    """Describe the layout and the players that were found, to follow a refusal."""
    if not blocks:
        return ""
    said = f"It was read as {listed(dict.fromkeys(block.layout for block in blocks))}."
    if names := list(dict.fromkeys(e.player.text for d in drafts if not d.total for e in d.entries if e.player)):
        others = ["others"] * (len(names) > _MOST_NAMED)
        said += f" The players are {listed([*map(quoted, names[:_MOST_NAMED]), *others])}."
    labels = (cell.text for block in blocks for cell in block.labels)
    if nobodys := list(dict.fromkeys(quoted(label) for label in labels if role(label) is Role.NOBODYS)):
        said += f" Left out as no player's money: {listed(nobodys[:_MOST_NAMED])}."
    return said


def _blocks(sheets: list[Sheet]) -> list[Block]:
    """Find the block of results on each sheet. Summaries would count each night twice, and are left out."""
    blocks = {sheet.name: block for sheet in sheets if (block := find_block(sheet))}
    if not blocks:
        no_header = f"There is no header in the first {HEADER_WITHIN} rows. {_EXPECTED}{_no_header_hint(sheets[0])}"
        raise Unreadable(_missing_column(sheets[0]) or no_header)
    for sheet in sheets:
        if sheet.name not in blocks and not mentions_totals(sheet.name) and _seems_to_hold_nights(sheet):
            raise Unreadable(
                f"Sheet {quoted(sheet.name)} has dates and amounts but no header. {_EXPECTED} "
                "To leave it out, put `summary` in its name."
            )

    wanted = [block for name, block in blocks.items() if not mentions_totals(name)]
    wanted = [block for block in wanted if block.dated or _NEARLY_DATE.search(block.sheet.name)]
    return wanted or list(blocks.values())


def _missing_column(sheet: Sheet) -> str:
    """Name the column that is missing, if a row looks like the header of the long layout. Otherwise return nothing."""
    for row in sheet.rows[:HEADER_WITHIN]:
        has = {role(cell.text): quoted(cell.text) for cell in reversed(row.values())}
        bought, cashed = has.get(Role.BOUGHT) or has.get(Role.ALL_BOUGHT), has.get(Role.CASHED)
        if Role.PLAYER in has and len(row) > 1:
            read = f"It has a row for each result, with the players in {has[Role.PLAYER]}"
            if bought:
                return f"{read} and the buy-ins in {bought}, but no column for the cash-out or the net."
            if cashed:
                return f"{read} and the cash-outs in {cashed}, but no column for the buy-in or the net."
            if Role.POINTS in has or "`place`" in map(str.lower, has.values()):
                return f"{read}, but holds places or points and no money. It needs a net, or a buy-in and a cash-out."
            return f"{read}, but no column for the net, or for the buy-in and the cash-out."
        if (bought and cashed) or (Role.NET in has and Role.DATE in has):
            return f"Row {first_cell(row).row} heads amounts, but no column of players."
    return ""


def _no_header_hint(sheet: Sheet) -> str:
    top = [cell for row in sheet.rows[:HEADER_WITHIN] for cell in row.values()]
    if not any(map(is_date, top)):
        return " It has no date either, and every night needs one."
    if len(figures := [cell for cell in top if split_figure_label(cell.text)]) > 1:
        return f" Columns like {quoted(figures[0].text)} are running totals or buy-ins, and not each night's result."
    return ""


def _drafts(blocks: list[Block], options: Options) -> list[DraftNight]:
    found = []
    results = 0
    for block in blocks:
        _check_commas(block)
        if not options.amounts:
            _check_not_running(block)
        if not options.unit:
            _check_not_cents(block)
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
    """Refuse a sheet whose title or headers say that its amounts are running totals."""
    titles = [block.sheet.name, *(cell.text for row in block.sheet.rows[: block.header] for cell in row.values())]
    if title := block.running.text if block.running else next(filter(_RUNNING.search, titles), None):
        raise MissingOption(f"{quoted(title)} says that these are running totals. {running.ADVICE}")


def _check_not_cents(block: Block) -> None:
    for cell in block.labels:
        if _CENTS.search(cell.text) and role(cell.text) in MONEY:
            raise MissingOption(f"{cell} speaks of cents. Add `--unit cents` if 2000 means 20.00, or `--unit whole`.")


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
