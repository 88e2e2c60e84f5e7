"""`referee sql`."""

import math
from pathlib import Path

import click

from referee.cli.options import db_option, open_ledger, print_result, table_options
from referee.cli.terminal import width
from referee.display.layout import fitted
from referee.display.output import Output, Report
from referee.ledger.query import Value, query
from referee.text import counted, printable


@click.command()
@click.argument("statement", metavar="QUERY")
@db_option
@table_options
def sql(statement: str, db: Path | None, output: Output) -> None:
    """Ask the ledger a question in SQL.

    QUERY is one statement, and it can only read. Start from the views night_results, game_results, night_hands
    and hand_results. Amounts are in hundredths.

    \b
    Example:
      referee sql "SELECT player, sum(net) / 100.0 FROM night_results GROUP BY player"
    """
    names, found = query(open_ledger(db), statement)
    rows = [[_as_json(value) for value in row] for row in found]
    records = [dict(zip(names, row, strict=True)) for row in rows]
    headers = [printable(name) for name in names]
    rows = [[_harmless(value) if isinstance(value, str) else value for value in row] for row in rows]
    numbers = set(headers) - {headers[at] for row in rows for at, value in enumerate(row) if isinstance(value, str)}
    lines = []
    if output.for_people:
        cells = (["NULL" if value is None else value for value in row] for row in rows)
        lines = [*fitted(headers, cells, width(), numbers, table_format="simple"), "", f"{counted(len(rows), 'row')}."]
    print_result(Report(lines, records, headers, rows, numbers), output)


def _as_json(value: Value) -> Value:
    """Turn the two values that JSON lacks into text: a BLOB as SQL's `hex` writes it, and infinity."""
    if isinstance(value, bytes):
        return value.hex().upper()
    return str(value) if isinstance(value, float) and math.isinf(value) else value


def _harmless(text: str) -> str:
    """Drop the characters that could drive a terminal. Line breaks stay, since CSV can quote them."""
    return "\n".join(map(printable, text.split("\n")))
