"""`referee games` and `referee rules`."""

from pathlib import Path

import click

from referee.calculators.question_game import Words, split_words
from referee.cli.options import db_option, json_option, open_ledger, print_result, table_options
from referee.cli.terminal import complain, width
from referee.display.output import Output
from referee.display.rules import games_result, page_result
from referee.errors import LedgerTrouble
from referee.formats.own_games import own_games
from referee.games.setup.topics import find_page
from referee.ledger.journal import Journal, open_night
from referee.ledger.loader import load_stored
from referee.night.lookups import list_games


@click.command()
@click.argument("words", nargs=-1, metavar="[FAMILY OR WORD]")
@db_option
@table_options
def games(words: tuple[str, ...], db: Path | None, output: Output) -> None:
    """List every game, by family; or those of one family, or with a word in their summary.

    The table's own games, from games.toml beside the ledger, come last. Any mistakes in that file are named.
    --json and --csv add each game's variations and settings.

    \b
    Example:
      referee games
      referee games wild
    """
    listing = list_games(own_games(db), " ".join(words))
    print_result(games_result(listing, width()), output)
    for mistake in listing.mistakes:
        complain(mistake)


@click.command()
@click.argument("words", nargs=-1, required=True, metavar="GAME [VARIATION | KEY=VALUE]...")
@db_option
@json_option
def rules(words: Words, db: Path | None, as_json: bool) -> None:
    """How to deal a game, in a page that can be read aloud.

    The amounts are those of the open night's house rules, if there is one. In place of a game, `betting`,
    `etiquette` and `ranking` explain what all games share, and `floor` lists the rulings on a table's arguments.

    \b
    Example:
      referee rules guts weenie cap=10
    """
    page = find_page(split_words(words), _house_rules(db), own_games(db))
    print_result(page_result(page, width()), Output(as_json))


def _house_rules(db: Path | None) -> dict[str, str]:
    """The house rules of the ledger's open night. A ledger in trouble must not keep a table from its rules."""
    try:
        night = open_night(ledger := open_ledger(db))
        return load_stored(Journal(ledger, night)).state.house if night else {}
    except LedgerTrouble as error:
        complain(f"{error} These are the default house rules.")
        return {}
