"""Ask the host whether a night duplicates a stored one: `--replace` or `--another`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from referee.display.layout import columns
from referee.errors import Ambiguous
from referee.language.names import loose_key
from referee.ledger.duplicates import Summary, paired, set_different
from referee.ledger.file import Ledger
from referee.money.amounts import Money, Player, money

IfDuplicate = Literal["replace", "another", ""]
MOST_SHOWN = 3


def to_replace(nights: Sequence[Summary], stored: Iterable[Summary], if_duplicate: IfDuplicate) -> dict[Summary, int]:
    """For each of these nights that replaces a stored one, that one's number.

    A likely duplicate is refused unless the host has given `--replace` or `--another`.
    """
    pairs = {} if if_duplicate == "another" else paired(nights, stored)
    if not pairs or if_duplicate:
        return {night: twin.night for night, twin in pairs.items()}
    lines = []
    for night, twin in list(pairs.items())[:MOST_SHOWN]:
        shown = {
            f"Night {twin.night}": (twin.date, twin.currency, twin.nets_today()),
            "This one": (night.date, night.currency, night.nets_today(twin)),
        }
        lines += [
            f"The night of {night.date} may be night {twin.night}, which is already stored.",
            *_side_by_side(shown),
        ]
    if more := [night.date for night in pairs][MOST_SHOWN:]:
        lines.append(f"So may those of {', '.join(more)}.")
    lines.append("Add `--replace` if it is the same game and this is right, or `--another` if it is a second game.")
    raise Ambiguous("\n".join(lines))


def remember(ledger: Ledger, nights: Sequence[int], if_duplicate: IfDuplicate) -> None:
    """If the host gave `--another`, record that these nights are no duplicates, so that she is not asked again."""
    if if_duplicate == "another" and nights:
        set_different(ledger, nights)


def _side_by_side(nights: Mapping[str, tuple[str, str, Mapping[Player, Money]]]) -> list[str]:
    """The lines of a table with a column for each night. `nights` maps a heading to a date, a currency and the nets."""
    rows = [["", *nights], ["", *(date for date, _, _ in nights.values())]]
    players: dict[str, list[str]] = {}
    for place, (_, currency, nets) in enumerate(nights.values(), start=1):
        for player, net in nets.items():
            row = players.setdefault(loose_key(player), [player, *["-"] * len(nights)])
            row[place] = money(net, currency, signed=True)
    return [f"  {line}" for line in columns([*rows, *players.values()], right=range(1, len(nights) + 1))]
