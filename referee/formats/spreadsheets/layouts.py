"""Find the cells of each night, in whichever layout the sheet has.

The long layout has a row for each player on each night. The wide ones have a net in each cell, with players across
and dates down, or the other way round.
"""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import islice, pairwise

import msgspec
from msgspec.structs import replace

from referee.errors import Ambiguous
from referee.formats.spreadsheets.amounts import CURRENCY, currency_in, is_absent, is_amount, is_remark, rough_amount
from referee.formats.spreadsheets.dates import is_date, is_spelled_date
from referee.formats.spreadsheets.labels import (
    Role,
    figure_in,
    is_statistic,
    is_total,
    mentions_totals,
    precedence,
    role,
)
from referee.formats.spreadsheets.nights import DraftNight, SheetEntry
from referee.formats.spreadsheets.sheet import HEADER_WITHIN, Cell, Row, Sheet, first_cell
from referee.language.names import loose_key
from referee.text import when

_EXTREME = re.compile(
    r"(?i)\b(?:best|worst|big(?:gest)?|top|bottom|(?:high|low)(?:est)?|winner|loser|most|average|avg)\b"
)
_ROWS_TO_JUDGE_BY = 20
_CELLS_TO_JUDGE_BY = 60
_NONE = -1  # No row has this column.
_UNIT = re.compile(rf"(?i) ?[(\[](?:{CURRENCY.pattern}|net)[)\]]$| (?:net|[$€£])$")


class Block(msgspec.Struct, frozen=True):
    """A sheet's header row, and the nights under it."""

    sheet: Sheet
    header: int
    drafts: Iterator[DraftNight]
    dated: bool = True


class LongColumns(msgspec.Struct, frozen=True):
    date: int
    player: int
    bought: list[int]
    rebuys: list[int]
    cashed: int
    net: int
    titles: list[int]  # The likeliest first.
    currency: int
    currency_in_header: str


def find_block(sheet: Sheet) -> Block | None:
    """Find the first row that heads any of the layouts."""
    top = [dict(islice(row.items(), _CELLS_TO_JUDGE_BY)) for row in sheet.rows[: HEADER_WITHIN + _ROWS_TO_JUDGE_BY]]
    for number, row in enumerate(top[:HEADER_WITHIN]):
        below = top[number + 1 : number + 1 + _ROWS_TO_JUDGE_BY]
        if (player := _dates_across(row, below)) is not None:
            return Block(sheet, number, _drafts_across(sheet.rows[number:], player))
        if at := _long_columns(row, below):
            dated = at.date != _NONE or _sheet_date(sheet, number) is not None
            return Block(sheet, number, _long_drafts(sheet, number, at), dated)
        if (date := _dates_down(row, below)) is not None:
            return Block(sheet, number, _drafts_down(sheet.rows[number:], date))
    return None


# The long layout


def _long_columns(header: Row, below: list[Row]) -> LongColumns | None:
    """Find each column, if this row heads a long layout. Unfamiliar labels are judged by the rows below."""
    roles: dict[Role | None, list[int]] = {}
    for column, cell in header.items():
        if Role.PLAYER in roles and any(header[c].text == cell.text for c in roles[Role.PLAYER]):
            break  # A second block stands beside the first.
        roles.setdefault(role(cell.text), []).append(column)

    def best(*wanted: Role) -> int:
        found = next((roles[each] for each in wanted if each in roles), [])
        return min(found, key=lambda column: precedence(header[column].text), default=_NONE)

    bought = [best(Role.ALL_BOUGHT)] if Role.ALL_BOUGHT in roles else roles.get(Role.BOUGHT, [])
    rebuys = roles.get(Role.REBUY, []) if bought and Role.ALL_BOUGHT not in roles else []
    cashed, net = best(Role.CASHED), best(Role.NET)
    if bought and cashed == net == _NONE:
        cashed = best(Role.WON)
    elif not bought and net == _NONE:
        net = best(Role.WON, Role.AMOUNT)
    if net == _NONE and not (bought and cashed != _NONE):
        return None

    unknown = roles.get(None, [])
    numeric = [c for c in unknown if any(is_amount(row[c]) for row in below if c in row)]
    if len(numeric) > 1 and not bought and not (Role.PLAYER in roles and Role.NET in roles):
        return None  # Those are players, and this is their total.
    date = best(Role.DATE)
    if date == _NONE:
        date = _date_column(header, below)
    player = best(Role.PLAYER)
    if player == _NONE:
        worded = [c for c in unknown if c not in numeric and c != date and any(c in row for row in below)]
        if len(worded) != 1:
            return None
        player = worded[0]

    titles = sorted((c for c in roles.get(Role.TITLE, []) if c != date), key=lambda c: precedence(header[c].text))
    currency = currency_in(" ".join(header[c].text for c in (*bought, cashed, net) if c in header))
    return LongColumns(date, player, bought, rebuys, cashed, net, titles, best(Role.CURRENCY), currency)


def _date_column(header: Row, below: list[Row]) -> int:
    """The first column that holds dates, whatever its label."""
    for row in below:
        for column, cell in row.items():
            label = header[column].text if column in header else ""
            if role(label) is Role.TITLE or label.lower() == "day":
                if is_date(cell):
                    return column
            elif role(label) is None and len(row) > 1 and is_spelled_date(cell):
                return column
    return _NONE


def _long_drafts(sheet: Sheet, header: int, at: LongColumns) -> Iterator[DraftNight]:
    """Group neighbouring rows by date, currency and title. A row with no title belongs with the row above it."""
    draft = None
    for date, entry, row, here in _dated_entries(sheet, header, at):
        currency = _currency(row[here.currency]) if here.currency in row else here.currency_in_header
        titles = tuple(row[column].text for column in here.titles if column in row)
        same_day = draft and (draft.date.text, draft.currency) == (date.text, currency)
        if not (draft and same_day and titles in ((), draft.titles)):
            if draft:
                yield draft
            draft = DraftNight(date, [], titles, currency, whole=False)
        draft.entries.append(entry)
        draft.also_read += [date, *(row[column] for column in (*here.titles, here.currency) if column in row)]
        draft.remarks += [cell for column, cell in row.items() if column != here.player and is_remark(cell)]
    if draft:
        yield draft


def _currency(cell: Cell) -> str:
    """Read a cell of the currency column, where any short word is taken for a currency."""
    return currency_in(cell.text) or when(re.fullmatch(r"[^\W\d]{1,4}", cell.text), cell.text)


def _dated_entries(sheet: Sheet, header: int, at: LongColumns) -> Iterator[tuple[Cell, SheetEntry, Row, LongColumns]]:
    """Yield each player's row with its date, or else the last date above: in a cell or the sheet's name."""
    labels = [cell.text for cell in sheet.rows[header].values()]
    date = _sheet_date(sheet, header) if at.date == _NONE else None
    among_totals = False
    for row in sheet.rows[header + 1 :]:
        name, own_date, entry = row.get(at.player), row.get(at.date), _entry(row, at)
        has_amounts = entry is not None and any(map(is_amount, entry.amounts()))

        if not has_amounts and (again := _long_columns(row, [])):
            if again.date != _NONE:
                at = again
            elif labels != [cell.text for cell in row.values()]:
                date, among_totals = None, True  # Another block, with no dates: the season's totals.
            continue

        totals_below = is_statistic(own_date.text) if own_date else not name and is_total(first_cell(row).text)
        if totals_below or (name and is_total(name.text)):
            date, among_totals = None, totals_below or not entry
            continue

        if at.date == _NONE and not has_amounts and (own_date := next(filter(is_spelled_date, row.values()), None)):
            entry = None
        if own_date:
            date, among_totals = own_date, False
        if entry and not among_totals:
            date = date or Cell("", sheet.name, first_cell(row).row, max(at.date, 0))
            yield date, entry, row, at


def _sheet_date(sheet: Sheet, header: int) -> Cell | None:
    titles = [cell for row in reversed(sheet.rows[:header]) for cell in row.values()]
    if any(mentions_totals(cell.text) for cell in titles):
        return None
    return next(filter(is_spelled_date, [Cell(sheet.name, sheet.name, 1, 0), *titles]), None)


def _entry(row: Row, at: LongColumns) -> SheetEntry | None:
    def filled(*columns: int) -> tuple[Cell, ...]:
        return tuple(row[column] for column in columns if column in row and not is_absent(row[column]))

    bought, rebuys, cashed, net = filled(*at.bought), filled(*at.rebuys), filled(at.cashed), filled(at.net)
    if net and net[0].kind == "formula" and at.bought and at.cashed != _NONE:
        net = ()  # It was only to be checked against the other two.
    amounts = bought + rebuys + cashed + net
    if all(map(is_remark, amounts)) or (at.player not in row and not any(map(is_amount, amounts))):
        return None
    return SheetEntry(row.get(at.player), net[0] if net else None, cashed[0] if cashed else None, bought, rebuys)


# The wide layouts


def _dates_down(header: Row, below: list[Row]) -> int | None:
    """Find the column of dates, if this row names players."""
    roles = {role(cell.text): column for column, cell in reversed(header.items())}
    date = roles[Role.DATE] if Role.DATE in roles else _date_column(header, below)
    if date < 0 or {Role.BOUGHT, Role.CASHED} <= roles.keys() or any(map(is_spelled_date, header.values())):
        return None
    if Role.DATE not in roles and not (below and date in below[0] and is_date(below[0][date])):
        return None  # With no label to go by, this could be a title above the header.
    players = _players(header, below, date)
    return date if len(players) > 1 and not all(map(is_amount, players.values())) else None


def _dates_across(header: Row, below: list[Row]) -> int | None:
    """Find the column of players, if this row holds dates."""
    dated = [column for column, cell in header.items() if is_date(cell)]
    if not dated or not below:
        return None
    labelled = [column for column, cell in header.items() if role(cell.text) is Role.PLAYER]
    named = [column for column, cell in below[0].items() if not is_amount(cell) and not is_date(cell)]
    player = next(iter(labelled or [column for column in named if column < dated[0]]), None)
    if player is None or not (labelled or len(dated) > 1 or player not in header):
        return None
    if labelled:
        return player if any(is_amount(row[c]) for row in below for c in dated if c in row) else None
    # With no label to go by, this could be a title with the header under it.
    under = [below[0][column] for column in dated if column in below[0]]
    holds_results = all(is_amount(cell) or is_absent(cell) for cell in under)
    return player if holds_results and role(below[0][player].text) is None else None


def _drafts_down(rows: list[Row], date: int) -> Iterator[DraftNight]:
    for header, *body in _blocks(rows, date):
        yield from _wide_drafts(header, body, date)


def _drafts_across(rows: list[Row], player: int) -> Iterator[DraftNight]:
    """Turn each block on its side, and read it as if the dates ran down."""
    for block in _blocks(rows, player):
        turned: dict[int, Row] = {player: {}}
        for number, row in enumerate(block):
            for column, cell in row.items():
                turned.setdefault(column, {})[number] = cell
        # Beside the dates, a column that is headed by words alone is a summary, such as `Per game`.
        dated = [column for column, cell in block[0].items() if is_date(cell)] or [player]
        beside = {c for c, cell in block[0].items() if not min(dated) <= c <= max(dated) and is_remark(cell)}
        body = [
            turned[column]
            for column in sorted(turned)
            if column >= min(player, *dated) and column not in {player, *beside}
        ]
        yield from _wide_drafts(turned[player], body, date=0, header_row=first_cell(block[0]).row)


def _blocks(rows: list[Row], column: int) -> list[list[Row]]:
    """Split the rows where the header comes again. A block under a title like `Running totals` is left out."""
    label = rows[0][column].text.casefold() if column in rows[0] else None
    block = [rows[0]]
    blocks = [block]
    for above, row in pairwise(rows):
        if column in row and row[column].text.casefold() == label:
            block = []
            if len(above) > 1 or not mentions_totals(first_cell(above).text):
                blocks.append(block)
        block.append(row)
    return blocks


def _wide_drafts(header: Row, body: list[Row], date: int, header_row: int | None = None) -> Iterator[DraftNight]:
    body = [row for row in body if not _is_summary(row, date)]
    players = _players(header, body, date)
    _check_no_name_twice(players.values())
    titled = [c for c, cell in header.items() if role(cell.text) is Role.TITLE and c != date]
    currency = currency_in(" ".join(unit[0] for cell in header.values() if (unit := _UNIT.search(cell.text))))
    for row in body:
        nets = {column: cell for column, cell in row.items() if column in players and not is_absent(cell)}
        dated = date in row and is_date(row[date])
        # Words beside a date are a remark, such as "cancelled". Anything else may be amounts gone wrong.
        if not any(map(is_amount, nets.values())) and not (dated and sum(not is_remark(c) for c in nets.values()) > 1):
            continue
        blank = replace(first_cell(row), text="", kind="text")
        blank = replace(blank, row=header_row) if header_row else replace(blank, column=date)
        entries = [SheetEntry(players[column], net) for column, net in nets.items() if not is_remark(net)]
        if len(entries) < len(nets) and _is_far_off([entry.net for entry in entries]):
            entries = [SheetEntry(players[column], net) for column, net in nets.items()]  # So the words are refused.
        titles = [row[column] for column in titled if column in row]
        remarks = [cell for column, cell in row.items() if column not in players and not is_amount(cell)]
        day = row.get(date, blank)
        yield DraftNight(day, entries, tuple(cell.text for cell in titles), currency, True, [day, *titles], remarks)


def _is_far_off(nets: list[Cell | None]) -> bool:
    amounts = [rough_amount(net) for net in nets]
    return abs(sum(amounts, Decimal())) * 4 > sum(abs(amount) for amount in amounts)


def _is_summary(row: Row, date: int) -> bool:
    label = row.get(date) or first_cell(row)
    if label.kind == "formula":
        return False
    return is_statistic(label.text) or (date in row and role(label.text) is not None and not is_date(label))


def _players(header: Row, body: list[Row], date: int) -> dict[int, Cell]:
    """Find the players' columns: those with amounts. If one is missed, its nights do not add up, and are refused."""
    numeric: set[int] = set()
    for row in body:
        numeric.update(c for c in (row.keys() & header.keys()) - numeric if c != date and is_amount(row[c]))
    names = {
        word for cell in header.values() if not mentions_totals(cell.text) for word in cell.text.casefold().split()
    }

    def is_player(label: str) -> bool:
        someones_total = mentions_totals(label) and not names.isdisjoint(label.casefold().split())
        return role(label) in (None, Role.WON) and not is_total(label) and not someones_total

    players = {
        column: replace(cell, text=_name_in(cell.text))
        for column, cell in header.items()
        if column in numeric and is_player(cell.text)
    }
    return _without_figures(players, body)


def _name_in(label: str) -> str:
    name = _UNIT.sub("", label) or label
    figure = figure_in(name)
    return figure[0] if figure and figure[1] is Role.NET and not _EXTREME.fullmatch(figure[0]) else name


def _without_figures(players: dict[int, Cell], body: list[Row]) -> dict[int, Cell]:
    """Drop columns like `Biggest win` or `Ann balance`, unless the nights add up better with them."""
    plain = {column: cell for column, cell in players.items() if not figure_in(cell.text)}
    if others := [column for column, cell in plain.items() if not _EXTREME.search(cell.text)]:
        ends = [[end(rough_amount(row.get(column)) for column in others) for row in body] for end in (max, min)]
        plain = {
            c: cell
            for c, cell in plain.items()
            if c in others or [rough_amount(row.get(c)) for row in body] not in ends
        }

    def off(columns: Iterable[int]) -> Decimal:
        totals = (sum((rough_amount(row.get(column)) for column in columns), Decimal()) for row in body)
        return sum(map(abs, totals), Decimal())

    return players if len(plain) == len(players) or off(players) < off(plain) else plain


def _check_no_name_twice(players: Iterable[Cell]) -> None:
    """Refuse two columns under one name. The second is as likely a running total as more winnings."""
    seen: dict[str, Cell] = {}
    for player in players:
        if (earlier := seen.setdefault(loose_key(player.text), player)) is not player:
            raise Ambiguous(
                f"{earlier} comes again at {player.place}. "
                "Join the two, rename one, or add `total` to the name of one to leave it out."
            )
