"""`referee table`: the same table behind a prompt or a pipe."""

import io
import sys
from pathlib import Path
from typing import cast

import click

from referee.cli import terminal
from referee.cli.options import db_option, json_option, open_ledger, print_json
from referee.display.status import status_json
from referee.formats.files import piped_lines
from referee.formats.own_games import own_games
from referee.ledger.history import pick_night
from referee.ledger.journal import open_night
from referee.table.answer import Answer
from referee.table.corrections import ADVICE, Correction
from referee.table.table import Table
from referee.text import when


@click.command()
@click.option("--night", type=int, metavar="N", help="Correct this night. Leaving closes it again.")
@db_option
@json_option
def table(night: int | None, db: Path | None, as_json: bool) -> int:
    """The live table. It resumes the open night, or starts one.

    Type `?` for what fits now. From a pipe it reads the same lines, goes on after a refusal, and exits 1
    at the end if there was one; with --json each line is answered by one line of JSON.

    \b
    Example:
      referee table --db friday.db
      referee table --night 4
    """
    if night is None or pick_night(open_ledger(db), night) == open_night(open_ledger(db)):
        return _run(Table(open_ledger(db, write=True), own_games(db)), as_json)

    correction = Correction(open_ledger(db, write=True), own_games(db), night)
    if not as_json:
        state = correction.table.night.state
        terminal.say(f"Night {night}, of {state.date}, is {state.status}. {when(state.status == 'open', ADVICE)}")
    try:
        code = _run(correction.table, as_json)
    finally:
        answer = correction.finish()
        if answer.error:
            still = f"Night {night} stays open, and out of what is owed. `referee table --night {night}` goes on."
            terminal.complain(f"{answer.error}\n{still}")
        elif answer.events and not as_json:
            terminal.show(answer.laid_out(terminal.width()))
    return code or int(not answer.ok)


def _run(live: Table, as_json: bool) -> int:
    if sys.stdin.isatty() and not as_json:
        from referee.cli.prompt import sit_down

        sit_down(live)
        return 0

    if live.night.state.seats and not as_json:
        terminal.show((live.where() if live.live else Answer((live.standing(),))).laid_out(terminal.width()))
    refused = False
    for line in piped_lines(cast(io.BufferedReader, sys.stdin.buffer)):
        answer = live.take(line)
        refused |= not answer.ok
        if as_json:
            print_json(answer_json(live, answer))
        elif answer.error:
            terminal.complain(answer.error)
        elif line.split("#")[0].strip():
            terminal.show(answer.laid_out(terminal.width()) or "OK.")
        if answer.quit:
            break
    return int(refused)


def answer_json(live: Table, answer: Answer) -> dict[str, object]:
    result: dict[str, object] = {"ok": answer.ok, "text": answer.text, "error": answer.error, "offer": answer.offer}
    return result | status_json(live.view())
