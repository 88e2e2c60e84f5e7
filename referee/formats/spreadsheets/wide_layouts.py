"""The layouts that have a net in each cell, with players across and dates down, or the other way round."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import pairwise

from msgspec.structs import replace

from referee.errors import Ambiguous
from referee.formats.spreadsheets.amounts import CURRENCY, currency_in, is_absent, is_amount, is_remark, rough_amount
from referee.formats.spreadsheets.columns import (
    NO_COLUMN,
    currency_of,
    date_column,
    has_column_of_players,
    is_payment_category,
    total_beside,
)
from referee.formats.spreadsheets.dates import is_date, is_spelled_date
from referee.formats.spreadsheets.labels import (
    Role,
    is_statistic,
    is_sum,
    is_total,
    mentions_totals,
    role,
    split_figure_label,
    without_totals,
)
from referee.formats.spreadsheets.nights import DraftNight, SheetEntry
from referee.formats.spreadsheets.sheet import Cell, Row, first_cell
from referee.language.names import loose_key

_EXTREME = re.compile(
    r"(?i)\b(?:best|worst|big(?:gest)?|top|bottom|(?:high|low)(?:est)?|winner|loser|most|average|avg)\b"
)
_COST = ("cost", "kosten", "coût", "coste")  # With a category and a currency, it marks Splitwise's export.
_UNIT = re.compile(rf"(?i) ?[(\[](?:{CURRENCY.pattern}|net)[)\]]$| (?:net|[$€£])$")


def dates_down(header: Row, below: list[Row]) -> int | None:
    """Find the column of dates, if this row names players."""
    roles = {role(cell.text): column for column, cell in reversed(header.items())}
    date = roles[Role.DATE] if Role.DATE in roles else date_column(header, below)
    if date < 0 or {Role.BOUGHT, Role.CASHED} <= roles.keys() or any(map(is_spelled_date, header.values())):
        return None
    if has_column_of_players(header, below):
        return None
    if Role.DATE not in roles and not (below and date in below[0] and is_date(below[0][date])):
        return None  # With no label to go by, this could be a title above the header.
    players = player_columns(header, below, date)
    return date if len(players) > 1 and not all(map(is_amount, players.values())) else None


def dates_across(header: Row, below: list[Row]) -> int | None:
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


def drafts_down(rows: list[Row], date: int) -> Iterator[DraftNight]:
    for header, *body in _blocks(rows, date):
        yield from wide_drafts(header, body, date)


def drafts_across(rows: list[Row], player: int) -> Iterator[DraftNight]:
    """Turn each block on its side, and read it as if the dates ran down."""
    for whole in _blocks(rows, player):
        header = whole[0]
        own = {role(cell.text): column for column, cell in header.items()}
        # Beside the dates, a column that is headed by words alone is a summary, such as `Per game`.
        dated = [column for column, cell in header.items() if is_date(cell)] or [player]
        beside = {c for c, cell in header.items() if not min(dated) <= c <= max(dated) and is_remark(cell)}
        sums = {column for column, cell in header.items() if _heads_a_sum(cell)}
        for currency, block in _by_currency(whole[1:], own.get(Role.CURRENCY, NO_COLUMN)).items():
            turned: dict[int, Row] = {player: {}}
            for number, row in enumerate([header, *block]):
                for column, cell in row.items():
                    turned.setdefault(column, {})[number] = cell
            body = [
                turned[column]
                for column in sorted(turned)
                if column in sums or (column >= min(player, *dated) and column not in {player, *beside})
            ]
            paid = {cell.row: cell for cell in turned.get(own.get(Role.PAID, NO_COLUMN), {}).values()}
            signs = turned.get(own.get(Role.CURRENCY, NO_COLUMN), {}).values()
            for draft in wide_drafts(turned[player], body, date=0, header_row=first_cell(header).row):
                draft.currency = currency or draft.currency
                draft.also_read += signs
                draft.entries = [replace(e, paid=e.paid or paid.get(e.amounts()[0].row)) for e in draft.entries]
                yield draft


def _by_currency(rows: list[Row], column: int) -> dict[str, list[Row]]:
    """Group the rows by their cell in this column. An empty one is like the one above."""
    groups: dict[str, list[Row]] = {}
    currency = next((currency_of(row[column]) for row in rows if column in row), "")
    for row in rows:
        groups.setdefault(currency := currency_of(row.get(column)) or currency, []).append(row)
    return groups


def _heads_a_sum(label: Cell) -> bool:
    return is_sum(label.text) or role(label.text) is Role.NET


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


def wide_drafts(header: Row, body: list[Row], date: int, header_row: int | None = None) -> Iterator[DraftNight]:
    """Yield a draft for each row that holds a night or a total, with a player in each column."""
    summaries = [_summary_label(row, date) for row in body]
    players = player_columns(header, [row for row, label in zip(body, summaries, strict=True) if not label], date)
    _check_no_name_twice(players.values())
    columns = {role(cell.text): column for column, cell in header.items() if column not in players}
    titled = [c for c, cell in header.items() if role(cell.text) is Role.TITLE and c != date and c not in players]
    has_cost = any(cell.text.casefold() in _COST for cell in header.values())
    is_splitwise = has_cost and {Role.CATEGORY, Role.CURRENCY} <= columns.keys()
    if is_splitwise and Role.NOTE in columns:
        titled.append(columns[Role.NOTE])
    paid, signs, category = (columns.get(each, NO_COLUMN) for each in (Role.PAID, Role.CURRENCY, Role.CATEGORY))
    in_header = currency_in(" ".join(unit[0] for cell in header.values() if (unit := _UNIT.search(cell.text))))
    for row, summary in zip(body, summaries, strict=True):
        nets = {column: cell for column, cell in row.items() if column in players and not is_absent(cell)}
        dated = date in row and is_date(row[date])
        # Words beside a date are a remark, such as "cancelled". Anything else may be amounts gone wrong.
        if not any(map(is_amount, nets.values())) and not (dated and sum(not is_remark(c) for c in nets.values()) > 1):
            continue
        if summary and not _heads_a_sum(summary):
            continue
        if is_splitwise and not summary:
            nets = {column: cell for column, cell in nets.items() if rough_amount(cell) or not is_amount(cell)}
        blank = replace(first_cell(row), text="", kind="text")
        blank = replace(blank, row=header_row) if header_row else replace(blank, column=date)
        entries = [SheetEntry(players[column], net, paid=row.get(paid)) for column, net in nets.items()]
        amounts = [entry for entry in entries if entry.net and not is_remark(entry.net)]
        if summary or len(amounts) == len(entries) or not _is_far_off([entry.net for entry in amounts]):
            entries = amounts  # Otherwise the words stay, and are refused.
        titles = [row[column] for column in titled if column in row]
        day = row.get(date, blank)
        yield DraftNight(
            day,
            entries,
            tuple(cell.text for cell in titles),
            currency_of(row.get(signs)) or in_header,
            whole=True,
            also_read=[day, *titles, *filter(None, [row.get(signs)])],
            remarks=[cell for c, cell in row.items() if c not in players and c != paid and not is_amount(cell)],
            total=summary,
            is_payment=is_payment_category(row.get(category)),
            is_exported=is_splitwise,
        )


def _is_far_off(nets: list[Cell | None]) -> bool:
    """Whether the nets miss zero by more than a quarter of their size, as when a player's amount is missing."""
    amounts = [rough_amount(net) for net in nets]
    return abs(sum(amounts, Decimal())) * 4 > sum(abs(amount) for amount in amounts)


def _summary_label(row: Row, date: int) -> Cell | None:
    """The cell that says that the row is no night, but a total or the like."""
    label = row.get(date) or first_cell(row)
    if label.kind == "formula":
        return None
    if is_statistic(label.text) or is_sum(label.text):
        return label
    if date in row and role(label.text) is not None and not is_date(label):
        return label
    return total_beside(row, (date,))


def _with_amounts(header: Row, body: list[Row], date: int) -> set[int]:
    numeric: set[int] = set()
    for row in body:
        numeric.update(c for c in (row.keys() & header.keys()) - numeric if c != date and is_amount(row[c]))
    return numeric


def running_totals(header: Row, body: list[Row], date: int) -> dict[int, Cell]:
    """The players' columns, if all are headed like `Ann balance`; or else none."""
    numeric = _with_amounts(header, body, date)
    labels = {
        c: cell for c, cell in header.items() if c in numeric and not role(cell.text) and without_totals(cell.text)
    }
    if not all(mentions_totals(cell.text) for cell in labels.values()):
        return {}
    return {column: replace(cell, text=without_totals(cell.text)) for column, cell in labels.items()}


def player_columns(header: Row, body: list[Row], date: int) -> dict[int, Cell]:
    """Find the players' columns: those with amounts. If one is missed, its nights do not add up, and are refused."""
    if running := running_totals(header, body, date):
        return running
    numeric = _with_amounts(header, body, date)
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
    figure = split_figure_label(name)
    return figure[0] if figure and figure[1] is Role.NET and not _EXTREME.fullmatch(figure[0]) else name


def _without_figures(players: dict[int, Cell], body: list[Row]) -> dict[int, Cell]:
    """Drop columns like `Biggest win` or `Ann balance`, unless the nights add up better with them."""
    plain = {column: cell for column, cell in players.items() if not split_figure_label(cell.text)}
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
