"""The commands that answer one question about cards or chips, and need no ledger."""

from pathlib import Path

import click

from referee.calculators.icm import equities
from referee.calculators.question_game import House, Words
from referee.calculators.questions import ask_odds, ask_pot, ask_showdown, ask_side_pots, named
from referee.cli.options import (
    board_option,
    db_option,
    json_option,
    middle_option,
    print_result,
    table_options,
    with_option,
)
from referee.cli.terminal import complain, width, with_progress
from referee.display.calculators import odds_result, pot_limit_result, ruling_result, side_pots_result
from referee.display.layout import columns
from referee.display.output import Output, Report
from referee.errors import Unreadable
from referee.formats.own_games import own_games
from referee.money.amounts import decimal, looks_like_amount, money, read_amount
from referee.money.currencies import sign_in


@click.command()
@click.argument("words", nargs=-1, required=True, metavar="[GAME] HANDS...")
@board_option
@middle_option
@click.option(
    "--bet", "bets", multiple=True, metavar="NAME=AMOUNT", help="What she put in. Without a hand, she folded."
)
@click.option("--declare", "ways", multiple=True, metavar="NAME=WAY", help="high, low or both. Otherwise cards speak.")
@with_option
@db_option
@json_option
def showdown(
    words: Words,
    boards: Words,
    middle: str,
    bets: Words,
    ways: Words,
    extras: Words,
    db: Path | None,
    as_json: bool,
) -> None:
    """Rule on a showdown.

    Give the hands clockwise from the button's left, with names or without. A hand named `deck` is the deck's. The game
    is Hold 'em unless one is named. Bare ranks do wherever suits cannot matter.

    \b
    Example:
      referee showdown omaha8 --board "2c 4d 8s Ts Jc" Ann=Ac3dThTd Bob=As3s4c5d --middle 100
      referee showdown holdem board 2c 4d 8s Ts Jc Ann As Ks Bob Qh Qd
    """
    ruling = ask_showdown(House(own_games(db)), words, boards, middle, bets, ways, extras)
    print_result(ruling_result(ruling, width()), Output(as_json))


@click.command()
@click.argument("middle")
@click.argument("bets", nargs=-1)
@click.option("--mine", default="", metavar="AMOUNT", help="What you already have in front of you.")
@with_option
@json_option
def pot(middle: str, bets: Words, mine: str, extras: Words, as_json: bool) -> None:
    """The most that may be bet in pot limit.

    Give what is in the middle, and then each bet in front of the others.

    \b
    Example:
      referee pot 45 180 --mine 45
      referee pot 12 bet 4
    """
    house = House(own_games(None))
    limit = ask_pot(house, [middle, *bets], mine, extras)
    print_result(pot_limit_result(limit, house.any_game(extras).currency, width()), Output(as_json))


@click.command()
@click.argument("bets", nargs=-1, required=True)
@click.option("--folded", multiple=True, metavar="NAME=AMOUNT", help="One who folded, and what she put in. Repeat it.")
@middle_option
@table_options
def sidepots(bets: Words, folded: Words, middle: str, output: Output) -> None:
    """Build the side pots from what each put in.

    \b
    Example:
      referee sidepots Ann=50 Bob=100 Cy=120 --folded Dee=80
      referee sidepots Ann 12.50 Bob 37 Cy 55 middle 6
    """
    pots, returned = ask_side_pots(bets, folded, middle)
    print_result(side_pots_result(pots, returned, "$", width()), output)


@click.command()
@click.argument("words", nargs=-1, required=True, metavar="[GAME] HANDS...")
@board_option
@click.option("--dead", multiple=True, metavar="CARDS", help="Cards that are out of the deck.")
@with_option
@db_option
@table_options
def odds(words: Words, boards: Words, dead: Words, extras: Words, db: Path | None, output: Output) -> None:
    """Each hand's share of the pot, over the cards to come.

    It is exact where that takes about a second, and otherwise sampled, with the margin stated. The game is Hold 'em
    unless one is named. Where suits are left out, it says which it took.

    \b
    Example:
      referee odds AKs vs QQ
      referee odds omaha8 --board "2c 4d 8s" Ann=Ac3dThTd Bob=As3s4c5d
    """
    asked = ask_odds(House(own_games(db)), words, boards, dead, extras, lambda deals: with_progress(deals, "Dealing"))
    print_result(odds_result(asked, width()), output)


@click.command()
@click.argument("stacks", nargs=-1, required=True, metavar="[NAME=]CHIPS...")
@click.option("--prizes", required=True, metavar="50/30/20", help="Amounts or percentages, first place first.")
@table_options
def icm(stacks: Words, prizes: str, output: Output) -> None:
    """What each tournament stack is worth.

    The shares are Malmuth-Harville's, in the unit of the prizes. They are exact for up to 17 players who are all
    paid, and for more if fewer are; past that they are sampled, and it says so.

    \b
    Example:
      referee icm 5000 3000 2000 --prizes 50/30/20
      referee icm Ann=9000 Bob=15000 Cy=6000 --prizes 60/36/24
    """
    chips, words = named(_paired(stacks), read_amount), prizes.replace("/", " ").replace(", ", " ").split()
    if not any(amounts := [read_amount(word.rstrip("%")) for word in words]):
        raise Unreadable("--prizes needs an amount above zero, like `50/30/20`.")
    found = equities(list(chips.values()), amounts)
    worth, sign = dict(zip(chips, found.amounts, strict=True)), sign_in(prizes)
    lines = columns(
        [[name, money(chips[name], ""), sign + decimal(each)] for name, each in worth.items()], right=(1, 2)
    )
    result = {"equity": {name: decimal(each) for name, each in worth.items()}, "exact": not found.samples}
    rows = [[name, decimal(chips[name]), decimal(each)] for name, each in worth.items()]
    sampled = [f"Not exact: sampled from {found.samples:,} tournaments."] if found.samples else []
    print_result(Report(lines + sampled, result, ["player", "chips", "equity"], rows, ["chips", "equity"]), output)
    if sampled and not output.for_people:
        complain(sampled[0])


def _paired(words: Words) -> list[str]:
    """Join each name to the amount after it, so that `Ann 5000` becomes `Ann=5000`."""
    paired: list[str] = []
    for word in words:
        if paired and "=" not in paired[-1] and not looks_like_amount(paired[-1]) and looks_like_amount(word):
            paired[-1] += f"={word}"
        else:
            paired.append(word)
    return paired
