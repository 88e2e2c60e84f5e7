"""Refuse nights that are too large or do not add up, and say what is likeliest to be wrong."""

from collections.abc import Sequence

from referee.errors import Illegal, Unreadable
from referee.formats.spreadsheets.nights import FoundNight, PastNight
from referee.formats.spreadsheets.options import Options
from referee.formats.spreadsheets.sheet import Cell
from referee.money.amounts import LARGEST_AMOUNT, money
from referee.night.seats import MOST_PLAYERS
from referee.text import quoted

SLIP_DIVISOR = 10  # A night that is off by more than a tenth of its buy-ins has more than a slip in it.
_MOST_LISTED = 5


def check_nights(nights: Sequence[FoundNight], options: Options) -> None:
    """Refuse nights that are too large or are not money; and, without `--difference`, those that do not add up."""
    for each in nights:
        _check_size(each.night, each.start)
    _check_is_money(nights)
    wrong = [each for each in nights if each.night.difference]
    if not wrong or options.difference:
        return
    if any(map(_empty_cash_out, wrong)):
        advice = "Fill in each cash-out, with 0 for a player who left with nothing."
    elif all(_is_nearly_right(each.night) for each in wrong):
        advice = "`--difference keep` stores the results as written, and `--difference share` spreads what is off."
    else:
        advice = "That is more than a slip, so look for a missing player or sign."
    count = "A night does" if len(wrong) == 1 else f"{len(wrong):,} nights do"
    wrong.sort(key=lambda each: not _empty_cash_out(each) and _is_nearly_right(each.night))  # The cause comes first.
    more = [f"And {len(wrong) - _MOST_LISTED:,} more."] * (len(wrong) > _MOST_LISTED)
    raise Illegal("\n  ".join([f"{count} not add up to zero. {advice}", *map(_imbalance, wrong[:_MOST_LISTED]), *more]))


def _check_size(night: PastNight, start: Cell) -> None:
    if len(night.results) > MOST_PLAYERS:
        raise Illegal(
            f"{night.date} ({start.place}) has {len(night.results):,} players. "
            f"The most in a night is {MOST_PLAYERS}, so split it."
        )
    for result in night.results:
        if max(result.bought, result.cashed) > LARGEST_AMOUNT:
            raise Illegal(
                f"The total for {quoted(result.player)} on {night.date} ({start.place}) is too large. "
                f"The most is {money(LARGEST_AMOUNT, '')}."
            )


def _check_is_money(nights: Sequence[FoundNight]) -> None:
    """Refuse a sheet in which nobody ever loses. It holds points, which `--difference` would store as money."""
    entries = [entry for each in nights for entry in each.entries()]
    nobody_pays = not any(result.bought for each in nights for result in each.night.results)
    if entries and nobody_pays and not any(entry.bought for entry in entries):
        raise Unreadable(
            "Nobody loses on any night, so these are places, points or prizes, and not money won and lost. "
            "It needs a column of buy-ins, or nets with a minus sign for each loss."
        )


def _is_nearly_right(night: PastNight) -> bool:
    return abs(night.difference) * SLIP_DIVISOR <= sum(result.bought for result in night.results)


def _empty_cash_out(found: FoundNight) -> str:
    """A sentence that names the first player with no cash-out, if the night is short of money; or nothing."""
    entries = [(entry.player.text, entry) for entry in found.entries() if entry.player]
    counted = {name.casefold() for name, entry in entries if not entry.no_cash_out}
    for name, entry in entries:
        if entry.no_cash_out and name.casefold() not in counted and found.night.difference < 0:
            return f" The cash-out of {quoted(name)} is empty ({entry.no_cash_out.place})."
    return ""


def _imbalance(found: FoundNight) -> str:
    night = found.night
    more, less = ("won", "lost") if night.difference > 0 else ("lost", "won")
    amount = money(abs(night.difference), night.currency)
    return f"{night.date} ({found.start.place}): {amount} more was {more} than {less}.{_empty_cash_out(found)}"
