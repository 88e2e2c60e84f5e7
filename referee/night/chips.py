"""The chips that a table is known to have, so that no pot is split into smaller ones."""

from math import gcd

from referee.games.setup.calls import known_chip, set_up
from referee.games.setup.catalogue import USUAL_GAME
from referee.hand.events import Call
from referee.hand.game import Game
from referee.hand.rules import Rules
from referee.money.amounts import Money
from referee.money.pots import divide
from referee.night.night import Night


def smallest_known(call: Call, game: Game, rules: Rules, night: Night) -> Money:
    """The smallest chip, as implied by a tournament's stack and blinds, or else by the colours' values.

    Returns 0 if nothing implies one, or if the rule `chip` is set.
    """
    return known_chip(call, game, rules, tournament_chip(night))


def tournament_chip(night: Night) -> Money:
    """The largest chip that divides the running tournament's starting stack and levels. 0 if there is no tournament."""
    if not (tournament := night.tournament):
        return 0
    return gcd(
        tournament.chips, *(each for level in tournament.levels for each in (level.small, level.big, level.ante))
    )


def shares_of(night: Night, amount: Money, ways: int) -> list[Money]:
    """Split an amount equally in the table's chips.

    If the amount is no whole number of chips, and `chip` is not set, smaller chips are assumed.
    """
    call = night.driver.progress.call if night.driver else Call(USUAL_GAME, night.house)
    game, rules = set_up(call)
    unit = smallest_known(call, game, rules, night) or rules.chip
    return divide(amount, ways, unit if "chip" in call.house else gcd(unit, amount))
