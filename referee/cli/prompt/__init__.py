"""The live prompt. It only reads lines and prints answers; the table is the one that pipes and files use."""

from contextlib import suppress

from referee.cli import terminal
from referee.cli.prompt.console import Console
from referee.cli.prompt.opening import resume, start
from referee.table.table import Table


def sit_down(table: Table) -> None:
    console = Console(table)
    with suppress(EOFError):
        if not table.live:
            console.take("balances")
        elif table.night.state.seats and not resume(console):
            console = Console(table := Table(table.ledger, table.shelf))
        if not table.night.state.seats:
            start(console)
        while True:
            console.take(console.read_line())
    if console.conversation.waiting:
        terminal.complain(console.conversation.still_waiting())
    if table.live and table.night.state.status == "open" and table.night.state.seats:
        terminal.say("Every line is saved. `referee table` takes the night up again.")
