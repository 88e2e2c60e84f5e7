"""Why the chips or the cash box may not match the books."""

from collections.abc import Iterator
from itertools import pairwise, permutations

from referee.money.amounts import plain
from referee.night.night import Night
from referee.text import listed

MOST_CHIPS = 20  # A stack of chips, which is as many as a count is likely to be out by.


def out_of_balance(night: Night) -> str:
    """The message that refuses `close` when the books do not balance, with likely causes and what to type."""
    lines, off = [], night.state.box_off
    if night.difference:
        way = f"{night.money(abs(night.difference))} {'more' if night.difference > 0 else 'less'}"
        lines.append(f"The books do not balance: {way} in chips was counted than bought.")
        lines += [f"- {cause}" for cause in _likely_causes(night)]
    if off:
        lines.append(f"The box was {night.money(abs(off))} {'short' if off < 0 else 'over'} when it was counted.")
        entry = f"`expense box {plain(-off)} WHAT`" if off < 0 else f"`paid NAME box {plain(off)}`"
        lines.append(f"- If cash moved and was not typed, enter it, like {entry}; or `strike` a wrong entry.")
    way_out = "Else `close share` spreads it, or `close on NAMES` or `close on winners` puts it on some."
    way_out += " `close keep` leaves the results as they are."
    return "\n".join([*lines, f"Correct that, or `count` again. {way_out}"])


def _likely_causes(night: Night) -> list[str]:
    causes = [*_buy_ins(night), *_counts(night), *_colours(night)]
    return causes or ["No buy-in, stack or colour matches it. Check the `log`, and `count` each stack again."]


def _buy_ins(night: Night) -> Iterator[str]:
    """Causes that involve a buy-in which was typed twice, or never."""
    off, bought = night.difference, night.unstruck("buy-in")
    if off < 0:
        same = [entry for entry in bought if entry.amount == -off]
        twice = [b for a, b in pairwise(same) if a.player == b.player]
        for entry in twice[-2:]:
            yield f"{entry.player}'s buy-in may have been typed twice: `strike {entry.number}`."
        if same and not twice:
            yield "That is the size of one buy-in. If one was never taken, find it in the `log` and `strike` it."
        return
    for size in sorted({entry.amount for entry in bought}, reverse=True):
        if off in (size, 2 * size):
            many = "one buy-in" if off == size else "two buy-ins"
            yield f"That is the size of {many}. For a rebuy that was never typed: `buyin NAME {plain(size)} earlier`."
            return


def _counts(night: Night) -> Iterator[str]:
    """Causes that involve a stack which was not counted, or was counted wrongly."""
    stale = [player for player in night.present if player not in night.state.counted]
    if stale:
        yield f"Not counted since their last game: {listed(stale)}. Type `count NAME AMOUNT`."
    if guessed := [player for player in night.state.left if player not in night.state.books.counted_after]:
        yield f"Cashed out on the recorded stack, uncounted: {listed(guessed)}."
    for player in night.present:
        if night.stack(player) == night.difference:
            yield f"It equals {player}'s stack, which may have been counted twice."
        elif night.difference < 0 and not night.stack(player) and player not in stale:
            yield f"{player} was counted with nothing. Are there chips in a pocket?"


def _colours(night: Night) -> Iterator[str]:
    """Causes that involve chips of one colour."""
    off, colours = abs(night.difference), night.colours
    way = "too many" if night.difference > 0 else "missing"
    fitting = [(off // worth, colour) for colour, worth in colours.items() if not off % worth]
    if counts := [f"{many} {colour}" for many, colour in sorted(fitting) if many <= MOST_CHIPS]:
        yield f"One colour miscounted: {listed(counts[:2], 'or')} {way}."
    for colour, other in permutations(colours, 2):
        if colours[other] - colours[colour] == night.difference:
            yield f"One {colour} chip counted as {other}."
