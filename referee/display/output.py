"""A result in every form that can be asked for: for people, as JSON, as CSV, or in one of tabulate's formats."""

import csv
import io
import json
from collections.abc import Collection, Iterable, Sequence

from msgspec import Struct

from referee.display.layout import WIDTH, fitted
from referee.errors import Unreadable
from referee.money.amounts import Money, decimal
from referee.money.bank import Box, Party
from referee.text import joined, printable

# How a `|` in a name is written, in the formats that part their cells with one.
_BARS = {
    "github": "\\|",
    "pipe": "\\|",
    "jira": "\\|",
    "orgtbl": "\\vert{}",
    "mediawiki": "&#124;",
    "textile": "&#124;",
}
_STARTS_A_FORMULA = tuple("=+-@\t\r＝＋－＠")


class Report(Struct, frozen=True):
    """A command's result in every form: `lines` for people, `json`, and `headers` and `rows` for a table."""

    lines: list[str]
    json: object
    headers: Sequence[str] = ()
    rows: Sequence[Sequence[object]] = ()
    numbers: Collection[str] = ()  # The columns that hold our own figures. All else is text, and stays text.


class Output(Struct, frozen=True):
    """The form that was asked for, by `--json`, `--csv` or `--format`."""

    as_json: bool = False
    as_csv: bool = False
    table_format: str | None = None

    @property
    def for_people(self) -> bool:
        return not (self.as_json or self.as_csv or self.table_format)

    def check(self) -> None:
        if self.as_json + self.as_csv + bool(self.table_format) > 1:
            raise Unreadable("Choose one of --json, --csv and --format.")
        if self.table_format:
            from tabulate import tabulate_formats

            known = [name for name in tabulate_formats if name not in ("unsafehtml", "latex_raw")]
            if self.table_format not in known:
                raise Unreadable(f"For --format, choose one of {', '.join(known)}.")

    def text(self, report: Report) -> str:
        if self.as_json:
            return json.dumps(report.json)
        if self.as_csv:
            return csv_text(report.headers, report.rows, report.numbers).rstrip("\n")
        if self.table_format:
            bar = _BARS.get(self.table_format, "|")
            rows = [[printable(c).replace("|", bar) if isinstance(c, str) else c for c in row] for row in report.rows]
            headers, numbers = ([name.replace("|", bar) for name in each] for each in (report.headers, report.numbers))
            return "\n".join(fitted(headers, rows, WIDTH, numbers, table_format=self.table_format))
        return joined(report.lines)


def party_name(party: Party) -> str:
    """A player's name, or `box` for the cash box, for JSON and CSV."""
    return "box" if isinstance(party, Box) else party


def transfer(payer: Party, payee: Party, amount: Money) -> dict[str, object]:
    return {"from": party_name(payer), "to": party_name(payee), "amount": decimal(amount)}


def csv_text(headers: Sequence[str], rows: Iterable[Sequence[object]], numbers: Collection[str]) -> str:
    """Write CSV in which no text can run as a spreadsheet's formula. The `numbers` columns are not escaped."""
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    writer.writerow(map(as_text, headers))
    for row in rows:
        writer.writerow(
            [cell if header in numbers else as_text(cell) for header, cell in zip(headers, row, strict=True)]
        )
    return text.getvalue()


def as_text(cell: object) -> object:
    """Put `'` before a text that a spreadsheet would take for a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip(" \n").startswith(_STARTS_A_FORMULA) else cell


def from_text(cell: str) -> str:
    """Undo `as_text`."""
    return cell[1:] if cell[:1] == "'" and cell[1:].startswith(_STARTS_A_FORMULA) else cell
