"""`referee icm`."""

import click

from referee.calculators.icm import equities
from referee.calculators.questions import named
from referee.cli.options import Words, print_result, table_options
from referee.cli.terminal import complain
from referee.display.layout import columns
from referee.display.output import Output, Report
from referee.errors import Unreadable
from referee.money.amounts import decimal, looks_like_amount, money, read_amount
from referee.money.currencies import sign_in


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
    """`Ann 5000` is `Ann=5000`."""
    paired: list[str] = []
    for word in words:
        if paired and "=" not in paired[-1] and not looks_like_amount(paired[-1]) and looks_like_amount(word):
            paired[-1] += f"={word}"
        else:
            paired.append(word)
    return paired
