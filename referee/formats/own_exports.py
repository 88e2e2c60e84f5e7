"""Recognise files that `referee` exported. Only those may be overwritten without asking."""

import csv
import io
import re
from collections.abc import Sequence
from pathlib import Path

from referee.errors import Unreadable
from referee.formats.exports import POSTINGS
from referee.formats.files import LARGEST_FILE, load_toml
from referee.formats.imported_night import RESULTS_HEADER
from referee.ledger.exports import dates
from referee.ledger.file import Ledger

_NIGHT_BEGINS = re.compile(r"# Night -?\d+\. `referee play` runs this file\.\n")
_NIGHT_ENDS = re.compile(r"expect (?:over|pot \S+)")
_PAGE_HAS = ("content=\"default-src 'none'; style-src 'unsafe-inline'\">\n<title>", "<footer>♠ ♥ ♣ ♦</footer>")
_AMOUNT = re.compile(r"-?\d+\.\d\d")


def is_export(file: Path, kind: str, ledger: Ledger) -> bool:
    """Whether `referee` wrote the file, as this kind of export or as a `report`."""
    if file.stat().st_size > LARGEST_FILE:
        return False
    try:
        text = file.read_bytes().decode("utf-8-sig")
        match kind:
            case "night":
                return bool(_NIGHT_BEGINS.match(text) and _NIGHT_ENDS.fullmatch(text.splitlines()[-1]))
            case "csv":
                return _is_our_csv(text, POSTINGS, ["amount"], ledger)
            case "results":
                return _is_our_csv(text, RESULTS_HEADER, RESULTS_HEADER[2:5], ledger)
            case "phh":
                document = load_toml(text)
                hands = [document] if "variant" in document else list(document.values())
                return bool(hands) and all(isinstance(hand, dict) and "_night" in hand for hand in hands)
            case _:
                return all(part in text for part in _PAGE_HAS)
    except (UnicodeDecodeError, csv.Error, Unreadable):
        return False


def _is_our_csv(text: str, headers: Sequence[str], amounts: Sequence[str], ledger: Ledger) -> bool:
    """Whether the CSV is formatted exactly as we write it, and has only dates of nights in the ledger.

    The headers are not enough, since a host may keep her own sheet under the same ones.
    """
    rows = list(csv.reader(io.StringIO(text)))
    csv.writer(again := io.StringIO(), lineterminator="\n").writerows(rows)
    if again.getvalue() != text or rows[:1] != [list(headers)] or any(len(row) != len(headers) for row in rows):
        return False
    known, records = dates(ledger), (dict(zip(headers, row, strict=True)) for row in rows[1:])
    return all(each["date"] in known and all(_AMOUNT.fullmatch(each[name]) for name in amounts) for each in records)
