"""Who pays whom, in the fewest payments.

A group of k players whose dues add up to zero can settle among themselves in k - 1 payments, and no
settlement does better than its groups. So the fewest payments come from the most groups.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from math import comb
from typing import TypeVar

import msgspec

from referee.errors import Illegal
from referee.money.amounts import Money, plain
from referee.money.bank import Box, Party

# Players left once equal and opposite dues are paired off. Each one more doubles the search.
EXACT_UP_TO = 22
_MOST_TRIES = 200_000

Who = TypeVar("Who", bound=Party)
_Due = tuple[Who, Money]
_Group = list[_Due[Who]]


class Transfer(msgspec.Struct, frozen=True, array_like=True):
    """An amount that goes from one party to another."""

    payer: Party
    payee: Party
    amount: Money


class Settlement(msgspec.Struct, frozen=True):
    """A list of payments. `fewest` is False if there were too many parties to be sure that none is shorter."""

    payments: tuple[Transfer, ...]
    fewest: bool


def fewest_payments(dues: Mapping[Who, Money]) -> Settlement:
    """Find the fewest payments that settle the dues.

    A party whose due is above zero is owed money. Nobody both pays and receives.
    """
    # Some best answer always keeps an equal and opposite pair together, so this loses nothing.
    pairs, unpaired = _take_groups(_open_dues(dues), size=2, leave=0)

    # Taking larger groups as they come can lose, so it stops as soon as the exact search can go on.
    guesses: list[_Group[Who]] = []
    rest, size = unpaired, 3
    while len(rest) > EXACT_UP_TO and comb(len(rest), size - 1) <= _MOST_TRIES:
        found, rest = _take_groups(rest, size, leave=EXACT_UP_TO)
        guesses += found
        size += 1
    last = _most_groups(rest) if len(rest) <= EXACT_UP_TO else [rest]

    payments = [payment for group in pairs + guesses + last for payment in _settle(group)]
    fewest = len(unpaired) <= EXACT_UP_TO or len(payments) == len(pairs) + _no_fewer_than(unpaired)
    return Settlement(tuple(sorted(payments, key=lambda p: (_by_name(p.payer), -p.amount, _by_name(p.payee)))), fewest)


def payments_via(dues: Mapping[Who, Money], banker: Who) -> tuple[Transfer, ...]:
    """Losers pay the banker, who need not have played, and then the banker pays the winners."""
    others = [(name, due) for name, due in _open_dues(dues) if name != banker]
    coming_in = [Transfer(name, banker, -due) for name, due in others if due < 0]
    going_out = [Transfer(banker, name, due) for name, due in others if due > 0]
    return (*coming_in, *going_out)


def dues_of(transfers: Iterable[Transfer]) -> dict[Party, Money]:
    """What each party is due if these are owed."""
    dues: dict[Party, Money] = {}
    for each in transfers:
        dues[each.payer] = dues.get(each.payer, 0) - each.amount
        dues[each.payee] = dues.get(each.payee, 0) + each.amount
    return dues


def _open_dues(dues: Mapping[Who, Money]) -> _Group[Who]:
    """The dues that are not zero, largest first and then by name, so that the given order changes no answer."""
    if difference := sum(dues.values()):
        more, less = ("wins", "losses") if difference > 0 else ("losses", "wins")
        raise Illegal(
            f"The amounts do not add up to zero: the {more} are {plain(abs(difference))} more than "
            f"the {less}. Look for a player left out or an amount mistyped."
        )
    return sorted(((name, due) for name, due in dues.items() if due), key=lambda d: (-abs(d[1]), _by_name(d[0])))


def _by_name(party: Party) -> tuple[str, int]:
    """Boxes sort before players."""
    return ("", party.night) if isinstance(party, Box) else (party, 0)


def _settle(group: _Group[Who]) -> Iterator[Transfer]:
    """The payments within one zero-sum group. Each clears one player, and the last clears two."""
    winners = [(name, due) for name, due in reversed(group) if due > 0]
    for payer, due in group:
        while due < 0:
            payee, owed = winners.pop()
            amount = min(-due, owed)
            yield Transfer(payer, payee, amount)
            due += amount
            if owed > amount:
                winners.append((payee, owed - amount))


def _no_fewer_than(unpaired: _Group[Who]) -> int:
    """A lower bound on the payments. Every group needs a winner, a loser and, with pairs gone, three players."""
    winners = sum(due > 0 for _, due in unpaired)
    return len(unpaired) - min(winners, len(unpaired) - winners, len(unpaired) // 3)


def _take_groups(dues: _Group[Who], size: int, leave: int) -> tuple[list[_Group[Who]], _Group[Who]]:
    """Greedily take zero-sum groups of one size, until only `leave` dues are left. Returns both."""
    holders: dict[Money, list[int]] = {}
    for place, (_, due) in enumerate(dues):
        holders.setdefault(due, []).append(place)
    groups: list[_Group[Who]] = []
    taken: set[int] = set()
    for some in combinations(range(len(dues)), size - 1):
        if len(dues) - len(taken) <= leave:
            break
        matches = holders.get(-sum(dues[place][1] for place in some), [])
        while matches and matches[-1] in taken:
            matches.pop()
        if matches and matches[-1] > some[-1] and taken.isdisjoint(some):
            places = (*some, matches.pop())
            taken.update(places)
            groups.append([dues[place] for place in places])
    return groups, [due for place, due in enumerate(dues) if place not in taken]


# The exact search. A set of players is a number with one bit for each player. A family of sets is a
# big integer with one bit for each set, so a single shift adds a player to a million sets at once.


def _most_groups(dues: _Group[Who]) -> list[_Group[Who]]:
    """Split the dues into as many zero-sum groups as possible."""
    players = range(len(dues))
    zero_sum = _zero_sum_sets([due for _, due in dues])
    lacking = [_subsets(p for p in players if p != player) for player in players]

    # levels[k] holds the sets that split into at least k + 1 groups. A zero-sum set that strictly
    # contains one of those splits into one more, since the remainder also sums to zero.
    levels = []
    level = zero_sum & ~1
    while level:
        levels.append(level)
        larger = 0
        for player in players:
            larger |= ((larger | level) & lacking[player]) << (1 << player)
        level = larger & zero_sum

    groups = []
    left = list(players)
    for level in reversed(levels[:-1]):
        inside = level & _subsets(left)
        kept = (inside & -inside).bit_length() - 1
        groups.append([dues[player] for player in left if not kept >> player & 1])
        left = [player for player in left if kept >> player & 1]
    return [*groups, [dues[player] for player in left]]


def _subsets(players: Iterable[int]) -> int:
    """The family of all subsets of these players."""
    family = 1
    for player in players:
        family |= family << (1 << player)
    return family


def _zero_sum_sets(amounts: Sequence[Money]) -> int:
    """The family of the sets whose amounts add up to zero.

    It meets in the middle: each set of the later half is paired with the sets of the earlier half that cancel it.
    """
    half = max(3, len(amounts) // 2)  # Three players make a row of one whole byte.
    cancelling: dict[Money, int] = {}
    for players, total in enumerate(_sums(amounts[:half])):
        cancelling[-total] = cancelling.get(-total, 0) | 1 << players
    rows = (cancelling.get(total, 0).to_bytes(1 << half - 3, "little") for total in _sums(amounts[half:]))
    return int.from_bytes(b"".join(rows), "little")


def _sums(amounts: Sequence[Money]) -> list[Money]:
    """The sum of every subset, indexed by the subset's bits."""
    sums = [0]
    for amount in amounts:
        sums += [total + amount for total in sums]
    return sums
