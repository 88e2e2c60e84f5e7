"""`referee stats`."""

from datetime import datetime
from pathlib import Path

import click

from referee.cli.options import (
    check_text,
    days,
    db_option,
    open_ledger,
    print_result,
    since_option,
    table_options,
    text_option,
    until_option,
)
from referee.cli.terminal import width
from referee.display.output import Output, Report
from referee.display.season import for_chat, leaders_result, player_result
from referee.language.names import read_name
from referee.ledger.players import find
from referee.ledger.stats import leaders

PHONE = 36


@click.command()
@click.argument("name", required=False)
@since_option
@until_option
@click.option("--by", type=click.Choice(["player", "game", "tournament"]), help="Only that table, in full.")
@text_option
@db_option
@table_options
def stats(
    name: str | None,
    since: datetime | None,
    until: datetime | None,
    by: str | None,
    text: bool,
    db: Path | None,
    output: Output,
) -> None:
    """The leaderboard across nights, or one player's season.

    Each currency is counted by itself. The open night counts as it stands, whenever its chips add up.

    \b
    Example:
      referee stats --since 2026-01-01
      referee stats Ann
    """
    check_text(text, output)
    if name is not None and by:
        raise click.UsageError("Choose one of NAME and --by.")
    ledger, room = open_ledger(db), PHONE if text else width()
    found = leaders(ledger, *days(since, until))
    if name is not None:
        print_result(player_result(found, find(ledger, read_name(name)), room, brief=text), output)
    elif text and by in (None, "player"):
        print_result(Report(for_chat(found), None), output)
    else:
        print_result(leaders_result(found, by, room), output)
