"""`referee check` and `referee backup`."""

import os
from pathlib import Path

import click
from msgspec.structs import asdict

from referee.cli.options import db_option, json_option, open_ledger, print_json
from referee.cli.terminal import say, show, with_progress
from referee.errors import Illegal, LedgerTrouble
from referee.formats.own_games import ledger_path
from referee.ledger import check as checking
from referee.ledger.audit import Problem
from referee.ledger.backup import back_up
from referee.text import counted, when

MOST_SHOWN = 50


@click.command()
@db_option
@json_option
def check(db: Path | None, as_json: bool) -> int:
    """Verify the whole ledger, and name what is wrong.

    It reads the file, every stored record, and each night's books against its postings. It changes
    nothing, and exits 1 if it finds a problem.

    \b
    Example:
      referee check --db friday.db
    """
    need_ledger(db)
    try:
        found = checking.check(open_ledger(db), lambda nights: with_progress(nights, "Checking"))
    except LedgerTrouble as trouble:
        found = checking.Findings([Problem(str(trouble))])
    problems = found.problems
    if as_json:
        print_json({"ok": not problems} | asdict(found) | {"problems": [asdict(each) for each in problems]})
        return int(bool(problems))

    lines = []
    for each in problems[:MOST_SHOWN]:
        place = f"Night {each.night}" + when(each.line, f", line {each.line}") + when(each.player, f", {each.player}")
        lines.append(f"{place}: {each.text}" if each.night else each.text)
    if problems:
        rest = when(len(problems) > MOST_SHOWN, f" These are the first {MOST_SHOWN}; --json lists all.")
        lines.append(f"Found {counted(len(problems), 'problem')}, and changed nothing.{rest}")
    else:
        sizes = f"{counted(found.nights, 'night')}, {counted(found.hands, 'hand')}, {counted(found.lines, 'line')}"
        lines.append(f"The ledger is sound: {sizes}.")
    for one, other in found.alike[:MOST_SHOWN]:
        lines.append(f"Nights {one} and {other} look like one game. If they are: `referee nights remove {other}`.")
    say("\n".join(lines), indent="  ")
    return int(bool(problems))


def need_ledger(db: Path | None) -> None:
    if not (path := ledger_path(db)).exists():
        raise Illegal(f"There is no ledger at {path}. `referee table` starts one, and --db chooses another.")


@click.command()
@click.argument("path", type=click.Path(path_type=Path, readable=False))
@db_option
@json_option
def backup(path: Path, db: Path | None, as_json: bool) -> None:
    """Copy the ledger safely, also while a night is running.

    PATH is a new file; none is ever replaced. The copy is a whole ledger, which --db opens.

    \b
    Example:
      referee backup march.db
    """
    need_ledger(db)
    ledger, path = open_ledger(db), Path(os.path.expanduser(path))  # noqa: PTH111 - As in `ledger_path`.
    with ledger.reading():
        nights = back_up(ledger.db, ledger_path(db), path)
    if as_json:
        print_json({"path": str(path), "nights": nights, "bytes": path.stat().st_size})
    else:
        show(f"Copied {counted(nights, 'night')} to {path}.")
