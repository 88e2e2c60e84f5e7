"""The Python API: a table on a ledger, and the showdown and settling calculators."""

from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from referee.calculators.question_game import House
from referee.calculators.showdown import check_parts, rule_on
from referee.cards.card import read_cards
from referee.display.books import standing_json
from referee.display.calculators import ruling_json
from referee.errors import Refused
from referee.formats.own_games import own_games
from referee.ledger.file import Ledger
from referee.money.amounts import decimal, read_amount
from referee.money.payments import fewest_payments
from referee.table.answer import Answer
from referee.table.table import Table

__all__ = ["Answer", "Referee", "Refused", "settle", "showdown"]


class Referee:
    """A table on the ledger at `path`, resuming its open night; or, with no path, on one in memory.

    Any thread may use it.
    """

    def __init__(self, path: str | PathLike[str] | None = None) -> None:
        file = None if path is None else Path(path)
        self._ledger = Ledger(file)
        self._table = Table(self._ledger, own_games(file))

    def __enter__(self) -> "Referee":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def take(self, line: str) -> Answer:
        """Take one line of the language. The line is in the ledger by the time that it is answered."""
        return self._table.take(line)

    def preview(self, line: str) -> Answer:
        """What `take` would answer now. Nothing changes."""
        return self._table.preview(line)

    def listen(self, listener: Callable[[Answer], None]) -> Callable[[], None]:
        """Call `listener` with the answer to each change, in the thread that made it. Returns a function to stop."""
        return self._table.listen(listener)

    def keep_up(self) -> None:
        """Read what other programs have written, advance the tournament's clock, and tell the listeners."""
        self._table.keep_up()

    def balances(self) -> dict[str, Any]:
        """What `referee balances --json` prints."""
        return standing_json(self._table.standing())

    def close(self) -> None:
        """Close the file. The night stays open."""
        self._ledger.close()


def showdown(
    game: str, hands: Mapping[str, str], board: str = "", middle: str = "0", bets: Mapping[str, str] | None = None
) -> dict[str, Any]:
    """What `referee showdown --json` prints. `game` is written as after `deal`."""
    house = House(own_games(None))
    described, rules = house.game([game])
    check_parts(described, rules, hands)
    holes = {player: read_cards(cards) for player, cards in hands.items()}
    put_in = {player: read_amount(bet) for player, bet in (bets or {}).items()}
    boards, chip = [read_cards(board)], house.known_chip([game])
    return ruling_json(rule_on(described, rules, holes, boards, put_in, read_amount(middle), known_chip=chip))


def settle(dues: Mapping[str, str]) -> list[dict[str, str]]:
    """The fewest payments that clear these dues. A due above zero is owed to that player."""
    settlement = fewest_payments({player: read_amount(due, signed=True) for player, due in dues.items()})
    return [
        {"from": str(each.payer), "to": str(each.payee), "amount": decimal(each.amount)} for each in settlement.payments
    ]
