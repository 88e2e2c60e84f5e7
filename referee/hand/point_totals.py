"""In a game of points, a hand may be typed as its total in place of its cards."""

import re
from math import gcd

from referee.cards.best import BestHand
from referee.cards.card import JOKERS, Cards, pretty, rank_of
from referee.cards.home_scales import Total
from referee.cards.scales import Points, Scale
from referee.errors import Illegal
from referee.hand.contest import Contest
from referee.money.amounts import plain

_TOTAL = re.compile(r"([0-9]{1,4})(?:\.([0-9]{1,2}))?")


def read_total(word: str) -> int | None:
    """`27`, `7.5` or `7½`, in hundredths; or None if the word is no such number."""
    found = _TOTAL.fullmatch(word.replace("½", ".5"))
    return int(found[1]) * 100 + int((found[2] or "").ljust(2, "0")) if found else None


def takes_totals(contest: Contest) -> bool:
    """Whether one total says all about a hand: every share counts the same points of the same cards."""
    if not all(isinstance(side.scale, Total | Points) for side in contest.sides):
        return False
    counts = {(side.source, side.scale.points if isinstance(side.scale, Total) else ()) for side in contest.sides}
    return len(counts) == 1


def check_total(contest: Contest, total: int, up: Cards = ()) -> None:
    """Refuse a total that no cards make, or that is less than the player's up cards."""
    side = contest.sides[0]
    points = side.scale.points if isinstance(side.scale, Total) else ((100,),)
    step = gcd(*(value for values in points for value in values))
    if total % step if step else total:
        raise Illegal(f"No hand makes {plain(total)} here: points come in steps of {plain(step)}.")
    if isinstance(side.scale, Total) and side.source != "down":
        counting = [card for card in up if card not in JOKERS and rank_of(card) not in contest.dead]
        if total < sum(min(points[rank_of(card) - 2]) for card in counting):
            raise Illegal(f"The up cards, {pretty(up)}, make more than {plain(total)}.", "Give the whole hand's total.")


def hand_of(scale: Scale, total: int) -> BestHand:
    """The hand that a total of points stands for. It has no cards."""
    assert isinstance(scale, Total | Points)
    score = scale.score_total(total)
    return BestHand(score, scale.name(score), (), (), "", ())
