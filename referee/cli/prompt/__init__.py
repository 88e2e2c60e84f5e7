"""The live prompt. It only reads lines and prints answers; the table is the one that pipes and files use."""

from contextlib import suppress
from typing import TYPE_CHECKING

from referee.cli import terminal
from referee.cli.prompt.console import Console
from referee.cli.prompt.opening import resume, start
from referee.cli.serve import show_links
from referee.table.table import Table

if TYPE_CHECKING:
    from referee.web.links import Links


def run_prompt(table: Table, links: "Links | None" = None) -> None:
    """Resume or start a night, and take lines until the dealer leaves."""
    console = Console(table, links)
    with suppress(EOFError):
        if not table.live:
            console.take("balances")
        elif table.night.state.seats and not resume(console):
            table.next_night()
            console.close()
            console = Console(table, links)
            if links:  # The dealer's is a new one.
                show_links(links, with_codes=False)
        if not table.night.state.seats:
            start(console)
        while True:
            console.take(console.read_line())
    console.close()
    if console.conversation.waiting:
        terminal.complain(console.conversation.still_waiting())
    if table.live and table.night.state.status == "open" and table.night.state.seats:
        terminal.say("Every line is saved. `referee table` takes the night up again.")
