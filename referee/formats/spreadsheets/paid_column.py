"""Read a `Paid` column of yes and no."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from referee.errors import Unreadable
from referee.formats.spreadsheets.amounts import is_absent, is_amount, unaccented
from referee.formats.spreadsheets.dates import is_date
from referee.formats.spreadsheets.nights import FoundNight, NameReader
from referee.formats.spreadsheets.sheet import WORDS, Cell
from referee.language.names import loose_key

_ANSWERS = {word: answer == "yes" for answer in ("yes", "no") for word in WORDS["labels"][answer].split()}
_FIRST_WORD = re.compile(r"\w+|\S")


def answers_in(nights: Sequence[FoundNight]) -> list[Cell]:
    """The cells of the `Paid` column, if it holds yes and no, and not amounts or who paid for the pizza."""
    cells = [entry.paid for each in nights for entry in each.entries() if entry.paid]
    in_words = any(_answer(cell) is not None and not is_amount(cell) for cell in cells)
    return cells if in_words or all(_answer(cell) is not None for cell in cells) else []


def mark_who_owes(nights: Sequence[FoundNight]) -> list[str]:
    """Mark each night's losers whose cell says no as still owing. Returns notes for the host."""
    names, notes = NameReader(), []
    for each in nights:
        marked = {loose_key(names.read(e.player)) for e in each.entries() if e.player and e.paid and _says_no(e.paid)}
        owing = frozenset(r.player for r in each.night.results if r.net < 0 and loose_key(r.player) in marked)
        if owing:
            each.night = replace(each.night, paid=False, owing=owing)
        elif marked:
            notes.append(f"{each.night.date} counts as paid, since nobody who is marked as unpaid lost.")
    return notes


def _answer(cell: Cell) -> bool | None:
    """Whether the cell says yes or no. None if it says neither."""
    if is_amount(cell):
        return _ANSWERS.get(cell.text)
    words = _FIRST_WORD.findall(unaccented(cell.text))
    if not words or cell.text.lower() == "n/a":
        return None
    first = _ANSWERS.get(words[0])
    # `Paid half, owes 10` is neither.
    return None if first and any(_ANSWERS.get(word) is False or word.isdigit() for word in words[1:]) else first


def _says_no(cell: Cell) -> bool:
    answer = _answer(cell)
    if answer is None and not is_absent(cell) and not is_date(cell):
        raise Unreadable(f"{cell} does not say whether it is paid. Write `yes` or `no`, or leave it empty.")
    return answer is False
