"""Detect hands that other PHH readers would rule differently, so that they are not exported.

The standard leaves some rules to the reader, and pokerkit, its reference reader, does not always share ours.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from referee.formats.phh.reader import Variant
from referee.hand.events import Action, Award, HandRecord
from referee.money.amounts import Money, Player

_MOST_BETS = 4


def betting_differs(record: HandRecord, variant: Variant) -> str:
    """How other readers would rule the betting differently, or an empty string."""
    rules, posted = record.rules, {action.verb: action.amount for action in record.actions}
    due = {"big blind": rules.blinds[1], "bringin": rules.bring_in}
    due |= {"small blind": rules.blinds[0]} if variant.limit == "pot" else {}
    if any(posted.get(verb, size) < size for verb, size in due.items()):
        return "a blind or bring-in was posted short, which other readers do not count in full"
    if len(record.stacks) == 2 and posted.get("small blind", 0) == posted.get("big blind"):
        return "with equal blinds heads-up, other readers start with the other player"
    for street, name in enumerate(rounds := variant.game.rounds):
        actions = [action for action in record.actions if action.round == name]
        if why := _raises_differ(actions, rules.min_bet[street >= min(2, len(rounds) - 1)], variant):
            return why
    return ""


def _raises_differ(actions: list[Action], step: Money, variant: Variant) -> str:
    acted, raises, after_short = set[Player](), 0, False
    for action in actions:
        if action.by:
            raises += 1
            if after_short and (variant.limit == "fixed" or action.player in acted):
                return "a short all-in was raised, which other readers rule differently"
            if variant.limit == "fixed" and raises > _MOST_BETS and variant.code != "FO/8":
                return f"other readers cap a round at {_MOST_BETS} bets and raises"
            after_short = after_short or (action.all_in and action.by < step)
            step = max(step, action.by)
        acted.add(action.player)
    return ""


def payout_differs(awards: Sequence[Award], order: Sequence[Player], in_whole_chips: bool) -> str:
    """How other readers would pay the hand differently, or an empty string.

    They merge pots once the losers are out, and give every odd chip to the first winner.
    """
    ours: Counter[Player] = Counter()
    for share in (share for award in awards for part in award.parts for share in part.shares):
        ours[share.player] += share.amount
    any_low = any("low" in part.side and "high" in _sides(award) for award in awards for part in award.parts)

    pots: dict[tuple[Player, ...], tuple[Money, list[list[Player]]]] = {}
    for award in awards:
        left = tuple(player for player in award.pot.eligible if player in ours)
        halves = [sorted((share.player for share in part.shares), key=order.index) for part in award.parts]
        if any_low and "low" not in _sides(award) and len(left) > len(halves[0]):
            return "other readers halve a side pot that has no low"
        pots[left] = award.pot.amount + pots.get(left, (0,))[0], halves * (2 if any_low and len(halves) == 1 else 1)

    theirs = dict.fromkeys(ours, Fraction())
    for amount, halves in pots.values():
        for half, winners in zip(_divide(Fraction(amount), len(halves), in_whole_chips), halves, strict=True):
            for part, player in zip(_divide(half, len(winners), in_whole_chips), winners, strict=True):
                theirs[player] += part
    return "" if theirs == dict(ours) else "other readers divide its odd chips differently"


def _sides(award: Award) -> str:
    return " ".join(part.side for part in award.parts)


def _divide(amount: Fraction, ways: int, in_whole_chips: bool) -> list[Fraction]:
    each = Fraction(amount // (100 * ways) * 100) if in_whole_chips else amount / ways
    return [amount - each * (ways - 1)] + [each] * (ways - 1)
