"""The four limits, and one round of betting: whose turn it is, and what may be bet. Nothing here moves chips."""

from collections.abc import Callable
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from referee.money.amounts import LARGEST_AMOUNT, Money, Player

PotRule = Literal["standard", "no-call", "capped"]
# What a player has behind when stacks are not trusted.
BOTTOMLESS: Money = LARGEST_AMOUNT * 1000


class Limit(Struct, frozen=True):
    """`low` and `high` are the small and big bet of a fixed limit, or the ends of a spread."""

    kind: Literal["pot", "none", "fixed", "spread"]
    low: Money = 0
    high: Money = 0


def round_up(amount: Money, unit: Money) -> Money:
    return -(-amount // unit) * unit if unit else amount


def pot_limit(pot: Money, bet: Money, mine: Money, rule: PotRule = "standard", unit: Money = 0) -> Money:
    """The largest total for a player with `mine` in front, facing `bet`. `pot` includes every bet."""
    pot = round_up(pot, unit)
    if rule == "capped":
        return mine + pot
    if rule == "no-call":
        return bet + pot
    return bet + pot + (bet - mine)


class RoundRules(Struct, frozen=True):
    """The house rules that apply to one round of betting. In fixed limit, `min_bet` is the round's only size."""

    limit: Limit
    min_bet: Money
    chip: Money
    raises: int | None
    pot_rule: PotRule
    round_pot: Money
    any_raise: bool = False


class Round:
    """The state of one round of betting. `behind` gives the chips that a player has not yet bet."""

    def __init__(self, terms: RoundRules, live: list[Player], behind: Callable[[Player], Money]) -> None:
        self.terms = terms
        self.live = live
        self.behind = behind
        self.bets: dict[Player, Money] = {}
        self.blinds: dict[Player, Money] = {}  # What each blind counts as, though it was posted short.
        self.dead_blind = 0  # A small blind that nobody posted. The pot limit counts it.
        self.high = 0  # The bet to match.
        self.full = 0  # The last full bet or raise, which a short all-in does not move.
        self.step = terms.min_bet  # The size of a full raise.
        self.big_bet = 0  # In fixed limit, a larger size that may be bet instead.
        self.raises = 0
        self.capped = False
        self.acted: dict[Player, Money] = {}  # The bet when each last acted, since the last full raise.
        self.waiting: list[Player] = []  # Those still to act, in order.
        self.aggressor: Player | None = None

    def post(self, player: Player, posted: Money, blind: Money) -> None:
        """Count a live blind or straddle. Posting is not an action, so the player keeps the option."""
        self.bets[player] = self.bets.get(player, 0) + posted
        self.blinds[player] = max(blind, self.blinds.get(player, 0))
        if blind > self.high:
            self.high = self.full = blind
            limit = self.terms.limit
            if limit.kind != "fixed":
                self.step = max(self.step, min(blind, limit.high) if limit.kind == "spread" else blind)

    def open(self, order: list[Player]) -> None:
        self.waiting = [player for player in order if self.behind(player)]

    def turn(self) -> Player | None:
        """Who is to act, or None when the round is over."""
        if not self.waiting or len(self.live) < 2:
            return None
        player = self.waiting[0]
        if len(self.waiting) == 1 and self._others_are_all_in(player) and not self.call(player):
            return None
        return player

    def bet(self, player: Player) -> Money:
        return self.bets.get(player, 0)

    def all_in(self, player: Player) -> Money:
        return self.bets.get(player, 0) + self.behind(player)

    def call(self, player: Player) -> Money:
        """How much the player must add to call."""
        mine, high = self.bets.get(player, 0), self.high
        if high > mine and self.blinds and self._others_are_all_in(player):
            # A short blind counts in full only while someone could still make it so.
            high = max((bet for other, bet in self.bets.items() if other != player), default=0)
        return min(high - mine, self.behind(player)) if high > mine else 0

    def can_be_answered(self, player: Player) -> bool:
        """Whether any opponent has the chips to put in more than the current bet."""
        return any(other != player and self.all_in(other) > self.high for other in self.live)

    def bar_to_raising(self, player: Player) -> str | None:
        """Why a player may not bet or raise, or None if she may."""
        if self.all_in(player) <= self.high:
            return "calling takes all the chips"
        if not self.can_be_answered(player):
            return "nobody has chips left to answer a raise"
        if self.capped:
            return f"the round is capped at {self.terms.raises} raises"
        if player in self.acted and not self._is_full(self.high - self.acted[player]):
            return "a short all-in does not reopen the betting for a player who has acted"
        return None

    def least(self, player: Player) -> Money:
        """The smallest total that the player may bet or raise to."""
        return min(self._least(), self.all_in(player))

    def most(self, player: Player, pot: Money) -> Money:
        """The largest total that the player may bet or raise to."""
        limit = self.terms.limit
        if limit.kind == "pot":
            return self.pot_sized(player, pot)
        if limit.kind == "none":
            return self.all_in(player)
        if self.big_bet:
            return min(self._base() + self.big_bet, self.all_in(player))
        spread = self._base() + limit.high if limit.kind == "spread" else 0
        return min(max(self._least(), spread - spread % self.terms.chip), self.all_in(player))

    def pot_sized(self, player: Player, pot: Money) -> Money:
        """The pot-limit maximum, with short and dead blinds counted in full."""
        pot += self.dead_blind
        pot += sum(max(0, blind - self.bet(other)) for other, blind in self.blinds.items() if other != player)
        most = pot_limit(pot, self.high, self.bet(player), self.terms.pot_rule, self.terms.round_pot)
        return min(max(self._least(), most - most % self.terms.chip), self.all_in(player))

    def part_of_pot(self, player: Player, pot: Money, part: Fraction) -> Money:
        """A raise by this part of the pot after calling, rounded down to a chip, and never below the least."""
        total = self.high + int(part * (pot + self.high - self.bet(player)))
        return min(max(self._least(), total - total % self.terms.chip), self.all_in(player))

    def stay(self, player: Player, added: Money) -> None:
        """Count a check or a call by the player whose turn it is."""
        self.bets[player] = self.bets.get(player, 0) + added
        self.acted[player] = self.high
        del self.waiting[0]

    def fold(self, player: Player) -> None:
        """Take a player out, in turn or not."""
        self.live.remove(player)
        if player in self.waiting:
            self.waiting.remove(player)

    def bring_in(self, player: Player, posted: Money, size: Money) -> None:
        self.blinds[player] = self.high = size
        if size >= self.terms.min_bet:
            self.full = size
        self.stay(player, posted)

    def raise_to(self, player: Player, total: Money) -> None:
        """Count a bet or a raise, whose chips have already left the stack."""
        base = self._base()
        if self._is_full(total - base):
            self.raises += bool(self.full)
            if self.terms.limit.kind != "fixed" or total - base == self.big_bet:
                self.step = max(self.step, total - base)
            self.full = total
            self.acted.clear()
            most = self.terms.raises if self.terms.limit.kind in ("fixed", "spread") else None
            self.capped = most is not None and self.raises >= most and len(self.live) > 2
        self.bets[player] = self.acted[player] = self.high = total
        self.aggressor = player
        seat = self.live.index(player)
        self.open(self.live[seat + 1 :] + self.live[:seat])

    def _base(self) -> Money:
        """The bet that a raise is measured from.

        After a bring-in, or a short all-in in fixed limit, that is the last full bet.
        """
        completing = self.terms.limit.kind == "fixed" or (self.blinds and not self.full)
        return self.full if completing else self.high

    def _least(self) -> Money:
        if self.terms.any_raise and self.high and self.terms.limit.kind != "fixed":
            return round_up(self.high + 1, self.terms.chip)
        least = self._base() + self.step
        if least <= self.high:
            least = self.high + self.step
        return least if self.terms.limit.kind == "fixed" else round_up(least, self.terms.chip)

    def _is_full(self, by: Money) -> bool:
        if self.terms.limit.kind == "fixed":
            return by * 2 >= self.step
        return by >= (1 if self.terms.any_raise else self.step)

    def _others_are_all_in(self, player: Player) -> bool:
        """Whether all of the player's opponents are all-in."""
        return not any(other != player and self.behind(other) for other in self.live)
