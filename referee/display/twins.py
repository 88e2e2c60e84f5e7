"""Two nights that may be one game, side by side."""

from collections.abc import Mapping

from referee.display.layout import columns
from referee.language.names import loose_key
from referee.money.amounts import Money, Player, money


def side_by_side(nights: Mapping[str, tuple[str, str, Mapping[Player, Money]]]) -> list[str]:
    """Under each heading, a night's date, currency and nets."""
    rows = [["", *nights], ["", *(date for date, _, _ in nights.values())]]
    players: dict[str, list[str]] = {}
    for place, (_, currency, nets) in enumerate(nights.values(), start=1):
        for player, net in nets.items():
            row = players.setdefault(loose_key(player), [player, *["-"] * len(nights)])
            row[place] = money(net, currency, signed=True)
    return [f"  {line}" for line in columns([*rows, *players.values()], right=range(1, len(nights) + 1))]
