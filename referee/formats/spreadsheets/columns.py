"""Find and read the columns that all layouts may have: dates, players, currencies, categories and totals."""

import re
from collections.abc import Container

from referee.display.output import from_text
from referee.errors import Refused
from referee.formats.spreadsheets.amounts import currency_in, is_absent, is_amount
from referee.formats.spreadsheets.dates import is_date, is_spelled_date
from referee.formats.spreadsheets.labels import (
    Role,
    is_sum,
    mentions_totals,
    role,
)
from referee.formats.spreadsheets.sheet import Cell, Row, Sheet
from referee.hand.rules import read_rule

NO_COLUMN = -1  # An index that no row has.
_PAYMENT = ("payment", "zahlung", "paiement", "pago", "pagamento")
_AVERAGE = re.compile(r"(?i)averages?|avg|mean")


def currency_of(cell: Cell | None) -> str:
    """Read a cell of the currency column. It stays as it is written."""
    if cell is None or (is_absent(cell) and not currency_in(cell.text)):
        return ""
    try:
        return str(read_rule("currency", from_text(cell.text)))
    except Refused as refusal:
        raise type(refusal)(f"{cell} is not a currency. Write a sign, a code or one word, like `MXN`.") from None


def is_payment_category(category: Cell | None) -> bool:
    return category is not None and category.text.casefold() in _PAYMENT


def has_column_of_players(header: Row, below: list[Row]) -> bool:
    """Whether a column holds players' names. One headed `Players` that holds only numbers is a count, and does not."""
    return any(
        role(cell.text) is Role.PLAYER
        and not (cell.text.lower().endswith("s") and all(is_amount(row[column]) for row in below if column in row))
        for column, cell in header.items()
    )


def date_column(header: Row, below: list[Row]) -> int:
    """The first column that holds dates, whatever its label."""
    for row in below:
        for column, cell in row.items():
            label = header[column].text if column in header else ""
            if role(label) is Role.TITLE or label.lower() == "day":
                if is_date(cell):
                    return column
            elif role(label) is None and len(row) > 1 and is_spelled_date(cell):
                return column
    return NO_COLUMN


def total_beside(row: Row, not_in: Container[int]) -> Cell | None:
    """A cell that says that its row is a total or an average, even though the row has a date."""
    others = (cell for column, cell in row.items() if column not in not_in and not is_amount(cell))
    return next((cell for cell in others if is_sum(cell.text) or _AVERAGE.fullmatch(cell.text)), None)


def sheet_date(sheet: Sheet, header: int) -> Cell | None:
    """The date in the sheet's name or in a title above its header, unless a title speaks of totals."""
    titles = [cell for row in reversed(sheet.rows[:header]) for cell in row.values()]
    if any(mentions_totals(cell.text) for cell in titles):
        return None
    return next(filter(is_spelled_date, [Cell(sheet.name, sheet.name, 1, 0), *titles]), None)
