"""`referee league`."""

import re
from datetime import datetime
from decimal import Decimal
from pathlib import Path

import click
from msgspec.structs import replace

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
from referee.cli.terminal import complain, width
from referee.display.league import league_result
from referee.display.output import Output
from referee.ledger.league import finished_tournaments, save_scoring, saved_scoring
from referee.night.league import Scoring, rank_players
from referee.text import quoted, when

_POINTS = re.compile(r"[0-9]{1,6}|[0-9]{0,6}\.[0-9]{1,2}")


def _points(text: str) -> Decimal:
    if not _POINTS.fullmatch(text.strip()):
        raise click.BadParameter(
            f"{quoted(text)} is not a number of points. Give 0 to 999999, with at most two decimals, like 10 or 0.5."
        )
    return Decimal(text)


def _points_table(text: str) -> tuple[Decimal, ...]:
    table = [_points(each) for each in re.split("[,/]", text)]
    if table != sorted(table, reverse=True):
        raise click.BadParameter("A place is worth more than the one above it. Begin with first place, like 10,7,5.")
    return tuple(table)


@click.command()
@since_option
@until_option
@click.option("--points", type=_points_table, metavar="LIST", help="For each place from first down, like 10,7,5,3,1.")
@click.option("--knockout", type=_points, metavar="POINTS", help="Added for each knock-out.")
@click.option("--best", type=click.IntRange(1, 999_999), metavar="N", help="Count each player's best N tournaments.")
@click.option("--default", is_flag=True, help="Start from the default scoring, and not from what is saved.")
@click.option("--save", is_flag=True, help="Keep this scoring in the ledger, also for the season's page.")
@text_option
@db_option
@table_options
def league(
    since: datetime | None,
    until: datetime | None,
    points: tuple[Decimal, ...] | None,
    knockout: Decimal | None,
    best: int | None,
    default: bool,
    save: bool,
    text: bool,
    db: Path | None,
    output: Output,
) -> None:
    """Rank the players by their points from finished tournaments.

    By default a place is worth one point, and one more for each player who finished below it. Those who tie share
    the points of their places. An option overrides what is saved, and `--default --save` goes back to the default.

    \b
    Example:
      referee league --since 2026-01-01
      referee league --points 10,7,5,3,1 --knockout 1 --best 8 --save
    """
    check_text(text, output)
    first, last = days(since, until)
    options = {"points": points, "knockout": knockout, "best": best}
    given = {name: value for name, value in options.items() if value is not None}
    if save and not (given or default):
        raise click.UsageError("--save needs --points, --knockout or --best; or --default, to go back to the default.")

    ledger = open_ledger(db, write=save)
    with ledger.writing() if save else ledger.reading():
        scoring = replace(Scoring() if default else saved_scoring(ledger), **given)
        if save:
            save_scoring(ledger, scoring)
        tournaments = finished_tournaments(ledger, first, last)
    print_result(league_result(rank_players(tournaments, scoring), width(), for_chat=text), output)
    if save:
        way_back = when(scoring != Scoring(), " `referee league --default --save` goes back to the default.")
        complain(f"The scoring is saved{when(since or until, ', but not the dates')}.{way_back}")
