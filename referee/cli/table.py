"""`referee table`: the same table behind a prompt or a pipe."""

import io
import sys
from pathlib import Path
from typing import TYPE_CHECKING, cast

import click

from referee.cli import terminal
from referee.cli.options import db_option, json_option, open_ledger, print_json
from referee.cli.serve import server_options, show_line_from_a_phone, show_links, start_server
from referee.errors import Refused
from referee.formats.files import piped_lines
from referee.formats.own_games import own_games
from referee.ledger.history import pick_night
from referee.ledger.journal import open_night
from referee.money.bank import Said
from referee.table.answer import Answer
from referee.table.corrections import ADVICE, Correction
from referee.table.table import Table
from referee.text import when

if TYPE_CHECKING:
    from referee.web.links import Links


@click.command()
@click.option("--night", type=int, metavar="N", help="Correct this night. Leaving closes it again.")
@click.option("--serve", is_flag=True, help="Also put the table on phones and a television.")
@server_options
@db_option
@json_option
def table(
    night: int | None, serve: bool, host: str | None, port: int | None, new_links: bool, db: Path | None, as_json: bool
) -> int:
    """The live table. It resumes the open night, or starts one.

    Type `?` for what fits now. From a pipe it reads the same lines, goes on after a refusal, and exits 1
    at the end if there was one; with --json each line is answered by one line of JSON.

    \b
    Example:
      referee table --db friday.db
      referee table --serve
      referee table --night 4
    """
    if not serve and (host is not None or port is not None or new_links):
        raise click.UsageError("--host, --port and --new-links need --serve.")
    if night is None or pick_night(open_ledger(db), night) == open_night(open_ledger(db)):
        live = Table(open_ledger(db, write=True), own_games(db))
        return _run(live, as_json, _serve(live, host, port, new_links, as_json) if serve else None)
    if serve:
        raise click.UsageError("--serve shows tonight only, and does not go with an earlier --night.")

    correction = Correction(open_ledger(db, write=True), own_games(db), night)
    if not as_json:
        state = correction.table.night.state
        terminal.say(f"Night {night}, of {state.date}, is {state.status}. {when(state.status == 'open', ADVICE)}")
    try:
        code = _run(correction.table, as_json)
    finally:
        answer = correction.finish()
        if answer.error:
            still = f"Night {night} stays open, and counts as last closed. `referee table --night {night}` goes on."
            terminal.complain(f"{answer.error}\n{still}")
        elif answer.events and not as_json:
            terminal.show(answer.laid_out(terminal.width()))
    return code or int(not answer.ok)


def _serve(live: Table, host: str | None, port: int | None, new_links: bool, as_json: bool) -> "Links | None":
    try:
        links = start_server(live, host, port, new_links)
    except Refused as refusal:
        terminal.complain(f"{refusal}\nThe table runs without phones.")
        return None
    if as_json:
        print_json(links.urls())
    else:
        show_links(links, with_codes=False)
        terminal.say("`links` shows each with its QR code.")
    return links


def _run(live: Table, as_json: bool, links: "Links | None" = None) -> int:
    if sys.stdin.isatty() and not as_json:
        from referee.cli.prompt import run_prompt

        run_prompt(live, links)
        return 0

    if live.night.state.seats and not as_json:
        terminal.show((live.where() if live.live else Answer((live.standing(),))).laid_out(terminal.width()))
    if not as_json:
        live.listen(show_line_from_a_phone)
    refused = False
    for line in piped_lines(cast(io.BufferedReader, sys.stdin.buffer)):
        answer = live.take(line)
        refused |= not answer.ok
        if as_json:
            if answer.wants_links and links:
                answer = Answer(tuple(map(Said, links.urls().values())))
            print_json(answer.as_json(live.view()))
        elif answer.wants_links and links:
            show_links(links)
        elif answer.error:
            terminal.complain(answer.error)
        elif line.split("#")[0].strip():
            terminal.show(answer.laid_out(terminal.width()) or "OK.")
        if answer.quit:
            break
    return int(refused)
