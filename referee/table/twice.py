"""The host's word on a night that may be one the ledger has: `--replace` or `--another`."""

from collections.abc import Iterable, Sequence
from typing import Literal

from referee.display.twins import side_by_side
from referee.errors import Ambiguous
from referee.ledger.twins import Summary, paired

Word = Literal["replace", "another", ""]
MOST_SHOWN = 3


def to_replace(nights: Sequence[Summary], stored: Iterable[Summary], word: Word) -> dict[Summary, int]:
    """The stored night whose place each of these takes. Without the host's word, any that may be one is refused."""
    pairs = {} if word == "another" else paired(nights, stored)
    if not pairs or word:
        return {night: twin.night for night, twin in pairs.items()}
    lines = []
    for night, twin in list(pairs.items())[:MOST_SHOWN]:
        shown = {
            f"Night {twin.night}": (twin.date, twin.currency, twin.nets_today()),
            "This one": (night.date, night.currency, night.nets_today(twin)),
        }
        lines += [
            f"The night of {night.date} may be night {twin.night}, which is already stored.",
            *side_by_side(shown),
        ]
    if more := [night.date for night in pairs][MOST_SHOWN:]:
        lines.append(f"So may those of {', '.join(more)}.")
    lines.append("Add `--replace` if it is the same game and this is right, or `--another` if it is a second game.")
    raise Ambiguous("\n".join(lines))
