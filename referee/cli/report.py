"""`referee report`."""

from datetime import datetime
from pathlib import Path

import click

from referee.cli.options import days, db_option, json_option, night_option, open_ledger, since_option, until_option
from referee.cli.saving import output_option, save
from referee.ledger.history import pick_night


@click.command()
@output_option("Where to write it; `-` is standard output. Otherwise night-N.html or season.html.")
@night_option
@click.option("--all", "all_nights", is_flag=True, help="The season: every night.")
@since_option
@until_option
@db_option
@json_option
def report(
    file: Path | None,
    night: int | None,
    all_nights: bool,
    since: datetime | None,
    until: datetime | None,
    db: Path | None,
    as_json: bool,
) -> None:
    """A night or a season as one web page, to send to the group.

    A night's has the results, the payments, the stacks and the biggest pots. A season's has the leaderboard, the
    running totals, the records and who still owes whom. Neither needs anything outside itself.

    \b
    Example:
      referee report -o night.html
      referee report --since 2026-01-01
    """
    from referee.formats.report.night import night_page
    from referee.formats.report.season import season_page

    ledger = open_ledger(db)
    if not (all_nights or since or until):
        night = pick_night(ledger, night)
        save(night, night_page(ledger, night), file or Path(f"night-{night}.html"), db, as_json)
    elif night is None:
        save(None, season_page(ledger, *days(since, until)), file or Path("season.html"), db, as_json)
    else:
        raise click.UsageError("--night does not go with --all, --since or --until.")
