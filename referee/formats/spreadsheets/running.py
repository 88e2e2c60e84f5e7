"""Detect a sheet that holds running totals, and convert them to each night's results."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from referee.formats.spreadsheets.nights import FoundNight, PlayerResult, from_net, off_by
from referee.formats.spreadsheets.options import MissingOption
from referee.money.amounts import Money

FEWEST_NIGHTS = 5  # With fewer, ordinary results can look like running totals.
ADVICE = "Add `--amounts running` if each is a total so far, or `--amounts nightly` if it is one night's result."


def series(nights: Sequence[FoundNight]) -> list[list[FoundNight]]:
    """Group the nights that have only nets by sheet and currency, oldest first."""
    found: dict[tuple[str, str], list[FoundNight]] = {}
    for each in nights:
        if not any(entry.bought or entry.cashed for entry in each.entries()):
            found.setdefault((each.start.sheet, each.night.currency), []).append(each)
    # Where the newest night is at the top, so is the later game of one day.
    in_order = (own[::-1] if own[0].night.date > own[-1].night.date else own for own in found.values())
    return [sorted(own, key=lambda each: each.night.date) for own in in_order]


def check_not_running(nights: Sequence[FoundNight]) -> None:
    """Refuse amounts that look like running totals: they are nearer to the previous night's than to zero."""
    if len(nights) < FEWEST_NIGHTS or any(part.is_exported for part in nights[0].parts):
        return
    written, changes = [each.night.results for each in nights], list(_changes(nights))
    mostly_move = sum(map(bool, changes)) * 2 > len(changes)
    adds_up_as_well = sum(map(off_by, changes)) <= 2 * sum(map(off_by, written))  # One typo spoils two changes.
    if mostly_move and adds_up_as_well and _spread(changes) < _spread(written):
        raise MissingOption(f"The amounts from {nights[0].start.place} on behave like running totals. {ADVICE}")


def take_differences(nights: Sequence[FoundNight]) -> None:
    """Replace each night's running totals by what that night added to them."""
    for each, results in zip(nights, list(_changes(nights)), strict=True):
        each.night = replace(each.night, results=results)


def _changes(nights: Sequence[FoundNight]) -> Iterator[tuple[PlayerResult, ...]]:
    """What each night added to the totals. A player whose total is blank or unchanged was not there."""
    totals: dict[str, Money] = {}
    for each in nights:
        now = {result.player: result.net for result in each.night.results}
        yield tuple(from_net(name, change) for name, total in now.items() if (change := total - totals.get(name, 0)))
        totals |= now


def _spread(nights: Sequence[tuple[PlayerResult, ...]]) -> int:
    return sum(result.net**2 for results in nights for result in results)
