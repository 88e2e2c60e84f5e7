"""Export a night as a night file, CSV or PHH, or all nights' results. Call these inside `ledger.reading()`."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import tomli_w

from referee.display.layout import wrap
from referee.display.output import csv_text
from referee.errors import Illegal
from referee.formats.imported_night import RESULTS_HEADER
from referee.formats.night_file import night_lines, why_it_fails
from referee.formats.phh.writer import Inexpressible, night_fields, stored_hand_fields
from referee.games.setup.descriptions import Shelf
from referee.language.lines import LONGEST_TITLE
from referee.ledger import history
from referee.ledger.exports import night_row, postings, results
from referee.ledger.file import Ledger
from referee.ledger.hands import list_hands, read_hand
from referee.ledger.history import Row
from referee.ledger.journal import Journal
from referee.money.amounts import decimal
from referee.text import when

POSTINGS = ("night", "date", "line", "at", "hand", "account", "player", "amount", "currency", "reason")


class Export(NamedTuple):
    text: str
    warnings: list[str]


def as_night_file(ledger: Ledger, night: int, shelf: Shelf) -> Export:
    lines = night_lines(ledger, night, shelf)
    warnings = []
    if why := why_it_fails(lines):
        warnings = [f"Night {night} does not replay as it was stored; a rule may have been corrected since.\n{why}"]
    return Export("\n".join(lines) + "\n", warnings)


def as_csv(ledger: Ledger, night: int) -> Export:
    rows = postings(ledger, night)
    cells = ([decimal(row[name]) if name == "amount" else row[name] for name in POSTINGS] for row in rows)
    return Export(csv_text(POSTINGS, cells, numbers=["amount"]), [])


def as_results(ledger: Ledger, night: int | None) -> Export:
    """Every night's results as CSV. A title that repeats on one date is numbered, so that both nights read back."""
    rows, titles, taken = results(ledger, night), dict[int, str](), set[tuple[str, str]]()
    nights = {row["night"]: (row["date"], row["title"]) for row in rows}
    nights_on = Counter(date for date, _ in nights.values())
    for number, (date, title) in nights.items():
        titles[number], nth = title or when(nights_on[date] > 1, "Night"), 1
        while (date, titles[number].casefold()) in taken:
            suffix = f" ({(nth := nth + 1)})"
            titles[number] = (title or "Night")[: LONGEST_TITLE - len(suffix)] + suffix
        taken.add((date, titles[number].casefold()))
    for row in rows:
        row["title"] = titles[row["night"]]
        row |= {"buy-in": row["bought"], "cash-out": row["cashed"]}
    cells = [
        [decimal(row[name]) if name in RESULTS_HEADER[2:5] else row[name] for name in RESULTS_HEADER] for row in rows
    ]
    off = Counter[int]()
    for row in rows:
        off[row["night"]] += row["net"]
    warnings = [] if night else history.open_nights(ledger)
    if any(off.values()):
        warnings.append("Some nights were kept with a difference. To read them back, add `--difference keep`.")
    return Export(csv_text(RESULTS_HEADER, cells, numbers=RESULTS_HEADER[2:5]), warnings)


def as_phh(
    ledger: Ledger, night: int, single: bool, width: int, progress: Callable[[Sequence[Row]], Iterator[Row]]
) -> Export:
    """A `.phhs` file, or a `.phh` file if `single`. The warnings name the hands that are left out."""
    about, journal = night_fields(night_row(ledger, night)), Journal(ledger, night)
    hands = []
    left_out: dict[str, list[int]] = {}
    for row in progress(list_hands(journal)):
        try:
            hand = read_hand(journal, row["hand"])
            shared = {k: v for k, v in about.items() if not (hand.record.call.tournament and "currency" in k)}
            hands.append(stored_hand_fields(hand, journal.seats.merged) | shared)
        except Inexpressible as why:
            left_out.setdefault(str(why), []).append(row["hand"])
    if single and len(hands) > 1:
        raise Illegal(f"A .phh file holds one hand, and this night has {len(hands)}. End the name with .phhs.")
    warnings = []
    for reason, numbers in left_out.items():
        which = "hand" if len(numbers) == 1 else "hands"
        warnings += wrap(f"Left out {which} {', '.join(map(str, numbers))}: {reason}.", width, "  ")
    if not hands:
        warnings.append(f"Night {night} has no hand that PHH can express.")
    document = hands[0] if single and hands else {str(at): hand for at, hand in enumerate(hands, start=1)}
    return Export(tomli_w.dumps(document), warnings)
