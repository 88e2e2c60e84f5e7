"""Who starts a round of betting. None leaves it to the first player whom the dealer names."""

from collections.abc import Callable

from referee.cards.card import ACE, SPADES, Cards, is_wild, make_card, rank_of, suit_of
from referee.cards.home_scales import ACE_TO_SIX
from referee.cards.scales import Badugi, Low
from referee.hand.contest import Contest, Side
from referee.hand.hand import Hand
from referee.money.amounts import Player

Opener = Callable[[Hand], Player | None]


def dealers_left(hand: Hand) -> Player:
    return hand.players[0]


def last_to_bet(hand: Hand) -> Player:
    return hand.aggressor or hand.players[0]


def best_showing(count: int) -> Opener:
    """An opener that picks the best hand among each player's first `count` up cards. Ties go to the dealer's left."""

    def opener(hand: Hand) -> Player | None:
        if not (showing := _showing(hand, count)):
            return None
        scores = _by_up_cards(hand).scores(showing, ())[0]
        return max(showing, key=scores.__getitem__)

    return opener


def equal_showing(hand: Hand, player: Player) -> list[Player]:
    """Those whose up cards have the same ranks as this player's. Nobody, if she has none."""
    ranks = {each: sorted(map(rank_of, hand.cards.up.get(each, ()))) for each in hand.live}
    return [each for each in ranks if ranks[each] and ranks[each] == ranks.get(player)]


def _by_up_cards(hand: Hand) -> Contest:
    """A contest for ranking up cards: the first side's scale, with only the cards that are wild for everyone."""
    contest = hand.contest(5)
    return Contest((Side("", contest.sides[0].scale),), wild=contest.wild, dead=contest.dead)


def worst_showing(hand: Hand) -> Player | None:
    """Who posts the bring-in: the lowest up card, clubs lowest. In a game for low, the highest, spades highest."""
    showing, contest = _showing(hand, 1), _by_up_cards(hand)
    scale = contest.sides[0].scale
    low, ace_low = scale.is_low, isinstance(scale, Low | Badugi) or scale == ACE_TO_SIX

    def worth(player: Player) -> int:
        (card,) = showing[player]
        if is_wild(card, contest.wild):
            return make_card(ACE, SPADES) + 1 + (SPADES - suit_of(card) if low else suit_of(card))
        if low:
            return -(suit_of(card) if ace_low and rank_of(card) == ACE else card)
        return card

    return min(showing, key=worth, default=None)


def _showing(hand: Hand, count: int) -> dict[Player, Cards]:
    """Everyone's first up cards, or nothing until they are all typed."""
    up = hand.cards.up
    if any(len(up.get(player, ())) < count for player in reversed(hand.live)):  # The last is usually typed last.
        return {}
    return {player: up[player][:count] for player in hand.live}
