"""`referee players`, and what changes a player."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from msgspec.structs import asdict

from referee.cli.options import (
    db_option,
    group_option,
    has_subcommand,
    json_option,
    open_ledger,
    print_json,
    print_result,
    table_options,
)
from referee.cli.terminal import say, width
from referee.display.history import players_result
from referee.display.output import Output
from referee.display.owing import APPS
from referee.language.names import key, read_name
from referee.ledger import merges
from referee.ledger import players as roll
from referee.ledger.file import Ledger
from referee.money.amounts import Player
from referee.money.links import SERVICES, read_handle
from referee.text import counted, listed, when


@click.group(invoke_without_command=True, subcommand_metavar="[COMMAND] [ARGS]...")
@db_option
@table_options
def players(db: Path | None, output: Output) -> None:
    """List, rename, merge and unmerge players, and set their payment handles.

    \b
    Example:
      referee players
      referee players handle Ann venmo @ann-lee
    """
    if not has_subcommand(output):
        print_result(players_result(roll.listing(open_ledger(db)), width()), output)


@players.command()
@click.argument("old")
@click.argument("new")
@db_option
@json_option
def rename(old: str, new: str, db: Path | None, as_json: bool) -> None:
    """Give a player another name, on every night.

    The old name is then free for somebody else.

    \b
    Example:
      referee players rename Bob "Big Bob"
    """
    name = read_name(new)
    with _changing(db, old) as (ledger, player):
        was_merged = key(name) != key(player) and roll.by_key(ledger).get(key(name)) == player
        roll.rename(ledger, player, name)
    final = when(was_merged, f" The merge of {name} can no longer be taken back.")
    _answer(ledger, name, f"{player} is now {name}.{final}", as_json)


@players.command()
@click.argument("old")
@click.argument("into")
@db_option
@json_option
def merge(old: str, into: str, db: Path | None, as_json: bool) -> None:
    """Make two names one player, called INTO.

    Their results and debts add up, and the OLD name keeps leading to her. `players unmerge OLD` takes it back.

    \b
    Example:
      referee players merge Bobby Bob
    """
    with _changing(db, old) as (ledger, player):
        kept = roll.find(ledger, read_name(into))
        merges.merge(ledger, player, kept)
    _answer(ledger, kept, f"{player} is merged into {kept}. Either name leads to {kept}.", as_json)


@players.command()
@click.argument("name")
@db_option
@json_option
def unmerge(name: str, db: Path | None, as_json: bool) -> None:
    """Take back the merge of a name.

    Her nights, payments and handles are hers again. What was entered since under the kept name stays with the kept
    player, and the answer lists it.

    \b
    Example:
      referee players unmerge Bobby
    """
    with _changing(db, name) as (ledger, _):
        done = merges.unmerge(ledger, read_name(name))
    _answer(ledger, done.player, "\n".join(_unmerged_lines(done)), as_json, unmerged=asdict(done))


def _unmerged_lines(done: merges.Unmerged) -> Iterator[str]:
    player, kept = done.player, done.kept
    hers = f"{counted(len(done.nights), 'night')} and {counted(len(done.payments), 'payment')}"
    yield f"{player} is parted from {kept} again, with {hers}."
    if done.names:
        yield f"Leading to {player} again: {listed(done.names)}."
    if done.handles:
        yield f"{kept} no longer has {player}'s handle on {listed(APPS[service] for service in done.handles)}."
    if not done.recorded:
        yield (
            f"An older release made this merge, and kept no record of it. Only seats taken under the name {player} "
            f"have gone back. Any under an earlier name stay with {kept}, as do names that were merged into {player}."
        )
    elif done.nights_in_doubt:
        yield f"Nights that stay with {kept}, since they came after the merge: {listed(done.nights_in_doubt)}."
    if done.payments_in_doubt:
        yield (
            f"Payments that stay with {kept}, since the ledger cannot tell whose they were: "
            f"{listed(done.payments_in_doubt)}. If one was {player}'s, `referee payments remove N` and record it again."
        )


@players.command()
@click.argument("name")
@click.argument("service", type=click.Choice(SERVICES, case_sensitive=False))
@click.argument("handle", required=False)
@click.option("--clear", is_flag=True, help="Forget the handle.")
@db_option
@json_option
def handle(name: str, service: str, handle: str | None, clear: bool, db: Path | None, as_json: bool) -> None:
    """Set where a player takes payments, for the links in `settle`.

    HANDLE is her name in that app, or a link to her profile.

    \b
    Example:
      referee players handle Ann venmo @ann-lee
      referee players handle Ann venmo --clear
    """
    if clear == (handle is not None):
        raise click.UsageError("Give either the handle or --clear.")
    bare = None if handle is None else read_handle(service, handle)
    with _changing(db, name) as (ledger, player):
        roll.set_handle(ledger, player, service, bare)
    app = APPS[service]
    _answer(ledger, player, f"{player} is {bare} on {app}." if bare else f"{player} has no {app} handle.", as_json)


@contextmanager
def _changing(db: Path | None, name: str) -> Iterator[tuple[Ledger, Player]]:
    db = db or group_option("db")
    roll.find(open_ledger(db), read_name(name))  # Asked first, so that a refusal makes no file.
    ledger = open_ledger(db, write=True)
    with ledger.writing():
        yield ledger, roll.find(ledger, read_name(name))


def _answer(ledger: Ledger, player: Player, text: str, as_json: bool, **more: object) -> None:
    if as_json or group_option("as_json"):
        print_json({"player": player, **dict.fromkeys(SERVICES), **roll.handles(ledger)[player], **more})
    else:
        say(text)
