"""List the parts of a file that no night was read from, so that nothing is left out unseen."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from referee.formats.spreadsheets.amounts import is_amount, is_remark
from referee.formats.spreadsheets.sheet import Cell, Row, Sheet, column_letters, first_cell
from referee.text import quoted, when


def passed_over(sheets: Sequence[Sheet], headers: Mapping[str, int], used: Iterable[Cell]) -> Iterator[str]:
    """Name each sheet, column, row and remark with no `used` cell. `headers` has each sheet's header row."""
    places: dict[str, set[tuple[int, int]]] = {}
    for cell in used:
        places.setdefault(cell.sheet, set()).add((cell.row, cell.column))
    for sheet in sheets:
        if sheet.name in places:
            where = when(len(sheets) > 1, f" of sheet {quoted(sheet.name)}")
            yield from (each + where for each in _in_sheet(sheet, headers[sheet.name], places[sheet.name]))
        else:
            yield f"{'hidden ' * sheet.hidden}sheet {quoted(sheet.name)}"


def _in_sheet(sheet: Sheet, header: int, used: set[tuple[int, int]]) -> Iterator[str]:
    rows, columns = {row for row, _ in used}, {column for _, column in used}
    labels = next(row for row in sheet.rows if first_cell(row).row == header)
    read = [row for row in sheet.rows if first_cell(row).row in rows]
    for column in sorted({column for row in (labels, *read) for column in row} - columns):
        yield f"column {quoted(labels[column].text) if column in labels else column_letters(column)}"
    for row in sheet.rows:
        if first_cell(row).row not in rows and _texts(row) != _texts(labels):
            words = [cell.text for cell in row.values() if not is_amount(cell)]
            yield f"row {first_cell(row).row}" + when(words, f" ({quoted(' '.join(words))})")
    unread = (cell for row in read if row is not labels for cell in row.values() if (cell.row, cell.column) not in used)
    remarks = dict.fromkeys(cell.text for cell in unread if cell.column in columns and is_remark(cell))
    yield from (f"cells that say {quoted(text)}" for text in remarks)


def _texts(row: Row) -> list[str]:
    return [cell.text for cell in row.values()]
