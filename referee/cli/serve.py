"""`referee serve`, and what `referee table --serve` shares with it."""

import io
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from referee.cli import terminal
from referee.cli.options import F, db_option, json_option, open_ledger, print_json
from referee.errors import LedgerTrouble
from referee.formats.own_games import own_games
from referee.ledger.journal import open_night
from referee.table.answer import Answer
from referee.table.table import Table

if TYPE_CHECKING:
    from referee.web.links import Links

POLL = 0.5  # Seconds.
_HEADINGS = {
    "table": "The table's link only looks. It is for the television and every phone.",
    "dealer": "The dealer's link calls games and runs hands, tonight only.",
    "host": "The host's link also has the seats and the cash. Keep it to yourself.",
}


def server_options(command: F) -> F:
    options: list[Callable[[F], F]] = [
        click.option("--new-links", is_flag=True, help="Replace the three links, so that the old ones stop working."),
        click.option(
            "--port", type=click.IntRange(0, 65535), metavar="N", help="Otherwise, or with 0, the last or a free one."
        ),
        click.option("--host", metavar="ADDRESS", help="Otherwise this computer's address on the home network."),
    ]
    for option in options:
        command = option(command)
    return command


@click.command()
@server_options
@db_option
@json_option
def serve(host: str | None, port: int | None, new_links: bool, db: Path | None, as_json: bool) -> None:
    """The table on phones and a television, with no prompt.

    It prints three links: the table's, the dealer's and the host's. It follows a table in another terminal. Ctrl-C
    leaves.

    \b
    Example:
      referee serve --db friday.db
    """
    table = Table(open_ledger(db, write=True), own_games(db))
    with suppress(KeyboardInterrupt):
        links, shown = start_server(table, host, port, new_links), None
        if not as_json:
            table.listen(show_line_from_a_phone)
        while True:
            if shown != (shown := links.urls()):  # A new night has a new link for the dealer.
                print_json(shown) if as_json else show_links(links)
            time.sleep(POLL)
            with table.ledger.lock, suppress(LedgerTrouble):
                table.ledger.make_whole()
                if table.night.state.status != "open" and open_night(table.ledger, table.journal.night):
                    table.next_night()


def start_server(table: Table, host: str | None, port: int | None, new_links: bool) -> "Links":
    """Serve the table until the command ends."""
    from referee.web.server import serving  # It is slow to import.

    return click.get_current_context().with_resource(serving(table, host, port or 0, new_links=new_links))


def show_links(links: "Links", *, with_codes: bool = True) -> None:
    """Print the links.

    The table's comes last, since a small window shows only the last code, and any guest may scan it.
    """
    for role, url in reversed(links.urls().items()):
        terminal.say(_HEADINGS[role])
        terminal.show(url)
        if with_codes:
            _show_code(url)


def _show_code(url: str) -> None:
    import segno

    code = io.StringIO()
    segno.make_qr(url).terminal(code, compact=True, border=2)
    for row in code.getvalue().splitlines():  # The blocks are the code's light parts, whatever the terminal's colours.
        click.echo(click.style(row, fg="bright_white", bg="black"), color=terminal.in_colour())
    click.echo()


def show_line_from_a_phone(answer: Answer) -> None:
    if answer.echo:
        terminal.show(answer.with_echo(answer.laid_out(terminal.width())))
