"""Apply `--columns`, which says what a header means, by giving that header its usual name."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from referee.errors import Unreadable
from referee.formats.spreadsheets.amounts import currency_in, is_amount
from referee.formats.spreadsheets.dates import is_spelled_date
from referee.formats.spreadsheets.labels import Role, is_sum, role
from referee.formats.spreadsheets.sheet import HEADER_WITHIN, Cell, Row, Sheet, first_cell, tidy
from referee.text import listed, quoted

# Each meaning's usual name, and the roles that no other column may then be guessed to have.
_MEANINGS = {
    "date": ("Date", (Role.DATE,)),
    "player": ("Player", (Role.PLAYER,)),
    "in": ("Buy-in", (Role.ALL_BOUGHT, Role.BOUGHT, Role.REBUY)),
    "out": ("Cash-out", (Role.CASHED,)),
    "net": ("Net", (Role.NET,)),
    "title": ("Title", (Role.TITLE,)),
    "currency": ("Currency", (Role.CURRENCY,)),
    "paid": ("Paid", (Role.PAID,)),
    "skip": ("Notes", ()),
}
_SEVERAL = ("in", "title", "skip")
OFFER = f'`--columns "player=Who,net=P&L"` says what a header means: {listed(_MEANINGS, "or")}.'

Meanings = dict[str, str]  # From a header, without case, to its meaning.


def read_meanings(options: Sequence[str]) -> Meanings:
    """Parse the values of `--columns`. A header may hold a comma, so only a comma before `WORD=` separates."""
    meanings: Meanings = {}
    for part in (part for option in options for part in re.split(r",(?=\s{0,9}[A-Za-z]{1,12} ?=)", option)):
        meaning, _, header = part.partition("=")
        meaning, header = meaning.strip().lower(), tidy(header).strip('",').casefold()
        if meaning not in _MEANINGS or not header:
            raise Unreadable(f"{quoted(part)} is not a meaning and a header. {OFFER}")
        if header in meanings:
            raise Unreadable(f"--columns names {quoted(header)} twice. Give it one meaning.")
        if meaning in meanings.values() and meaning not in _SEVERAL:
            raise Unreadable(f"--columns gives two headers for `{meaning}`. Choose one.")
        meanings[header] = meaning
    return meanings


def check_found(meanings: Meanings, sheets: Iterable[tuple[Sheet, int | None]]) -> None:
    """Refuse a `--columns` header that no sheet has. Each sheet comes with the header row found without the option."""
    if not meanings:
        return
    texts, top = set[str](), list[Row]()
    for sheet, header in sheets:
        labels = _header(sheet, meanings, header)
        texts.add(sheet.name.casefold())
        texts.update(cell.text.casefold() for row in sheet.rows for cell in _labels_in(row, labels))
        top += sheet.rows[:HEADER_WITHIN]
    if missing := [header for header in meanings if header not in texts]:
        headers = listed(quoted(cell.text) for cell in list(max(top, key=len).values())[:20])
        raise Unreadable(
            f"--columns names {quoted(missing[0])}, and no label says that. The headers seem to be {headers}."
        )


def relabelled(sheet: Sheet, meanings: Meanings, header: int | None) -> Sheet:
    """Return the sheet with its headers renamed, less what is skipped. `header` is the row found without the option."""
    if meanings.get(sheet.name.casefold()) == "skip":
        return replace(sheet, rows=[])
    labels = _header(sheet, meanings, header)
    in_header = _named(labels.values(), meanings)
    taken = {each for text in in_header for each in _MEANINGS[meanings[text]][1]}
    skipped = {column for column, cell in labels.items() if meanings.get(cell.text.casefold()) == "skip"}
    rows, under_skipped_totals = [], False
    for row in sheet.rows:
        named = _named(_labels_in(row, labels), meanings)
        has_amounts = any(map(is_amount, row.values()))
        under_skipped_totals = under_skipped_totals and not any(map(is_spelled_date, row.values()))
        if row is labels or (in_header and named == in_header and not has_amounts):
            rows.append(
                {column: replace(cell, text=_label(cell.text, meanings, taken)) for column, cell in row.items()}
            )
        elif skips := [text for text in named if meanings[text] == "skip"]:
            # Without their heading, the totals under it would join the night above.
            under_skipped_totals = under_skipped_totals or (bool(rows) and not has_amounts and any(map(is_sum, skips)))
        elif not under_skipped_totals:
            rows.append({column: cell for column, cell in row.items() if column not in skipped})
    has_money_columns = any(meanings[text] in ("in", "out", "net") for text in in_header)
    return replace(sheet, rows=[row for row in rows if row], has_money_columns=has_money_columns)


def _header(sheet: Sheet, meanings: Meanings, found_unaided: int | None) -> Row:
    """Find the header row: the one that `--columns` names most cells of, or else the one found without it."""

    def explained(row: Row) -> int:
        return sum(meanings[text] != "skip" for text in _named(row.values(), meanings))

    def skipped(row: Row) -> int:
        return len(_named((cell for cell in row.values() if not is_amount(cell)), meanings))

    top = sheet.rows[:HEADER_WITHIN]
    if any(map(explained, top)) or found_unaided is None:
        return max(top, key=lambda row: (explained(row), skipped(row)), default={})
    return top[found_unaided]


def _named(cells: Iterable[Cell], meanings: Meanings) -> set[str]:
    return {text for cell in cells if (text := cell.text.casefold()) in meanings}


def _labels_in(row: Row, header: Row) -> Iterable[Cell]:
    """Yield the cells that `--columns` can name: any text, and a number that is a header or identifies its row."""
    for column, cell in row.items():
        above = role(header[column].text) if column in header else Role.NOTE
        numbers_the_rows = above is Role.NOTE and column <= first_cell(header).column
        if row is header or above in (Role.DATE, Role.PLAYER, Role.TITLE) or numbers_the_rows or not is_amount(cell):
            yield cell


def _label(text: str, meanings: Meanings, taken: set[Role]) -> str:
    if meaning := meanings.get(text.casefold()):
        currency = currency_in(text.replace("_", " "))
        return _MEANINGS[meaning][0] + (f" ({currency})" if currency else "")
    return _MEANINGS["skip"][0] if role(text) in taken else text
