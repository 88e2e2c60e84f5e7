"""Apply `--columns`, which says what a header means, by giving that header its usual name."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from referee.errors import Unreadable
from referee.formats.spreadsheets.amounts import currency_in
from referee.formats.spreadsheets.labels import Role, role
from referee.formats.spreadsheets.sheet import HEADER_WITHIN, Row, Sheet, tidy
from referee.text import listed, quoted

# Each meaning's usual name, and the roles that no other column may then be guessed to have.
_MEANINGS = {
    "date": ("Date", (Role.DATE,)),
    "player": ("Player", (Role.PLAYER,)),
    "in": ("Buy-in", (Role.ALL_BOUGHT, Role.BOUGHT, Role.REBUY)),
    "out": ("Cash-out", (Role.CASHED,)),
    "net": ("Net", (Role.NET,)),
    "title": ("Title", (Role.TITLE,)),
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


def check_found(meanings: Meanings, sheets: Sequence[Sheet]) -> None:
    if not meanings:
        return
    texts = {cell.text.casefold() for sheet in sheets for row in sheet.rows for cell in row.values()}
    texts |= {sheet.name.casefold() for sheet in sheets}
    if missing := [header for header in meanings if header not in texts]:
        widest = max((row for sheet in sheets for row in sheet.rows[:HEADER_WITHIN]), key=len)
        headers = listed(quoted(cell.text) for cell in list(widest.values())[:20])
        raise Unreadable(
            f"--columns names {quoted(missing[0])}, and no cell says that. The headers seem to be {headers}."
        )


def relabelled(sheet: Sheet, meanings: Meanings, header: int | None) -> Sheet:
    """Return the sheet with its headers renamed and without what is skipped. `header` is the row found unaided."""
    if meanings.get(sheet.name.casefold()) == "skip":
        return replace(sheet, rows=[])

    def named(row: Row) -> set[str]:
        return {text for cell in row.values() if (text := cell.text.casefold()) in meanings}

    def explained(row: Row) -> int:
        return sum(meanings[text] != "skip" for text in named(row))

    top = sheet.rows[:HEADER_WITHIN]
    if any(map(explained, top)) or header is None:
        labels = max(top, key=lambda row: (explained(row), len(named(row))), default={})
    else:
        labels = top[header]
    taken = {each for text in named(labels) for each in _MEANINGS[meanings[text]][1]}
    skipped = {column for column, cell in labels.items() if meanings.get(cell.text.casefold()) == "skip"}
    rows = []
    for row in sheet.rows:
        if labels and (row is labels or (named(labels) and named(row) == named(labels))):
            rows.append(
                {column: replace(cell, text=_label(cell.text, meanings, taken)) for column, cell in row.items()}
            )
        elif all(meanings[text] != "skip" for text in named(row)):
            rows.append({column: cell for column, cell in row.items() if column not in skipped})
    return replace(sheet, rows=[row for row in rows if row])


def _label(text: str, meanings: Meanings, taken: set[Role]) -> str:
    if meaning := meanings.get(text.casefold()):
        currency = currency_in(text.replace("_", " "))
        return _MEANINGS[meaning][0] + (f" ({currency})" if currency else "")
    return _MEANINGS["skip"][0] if role(text) in taken else text
