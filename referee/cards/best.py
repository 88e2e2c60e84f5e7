"""A player's best hand: its score, and for a ruling its name and cards."""

from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from referee.cards import quick
from referee.cards.card import ACE, JOKERS, NO_SUIT, Card, Cards, Wild, is_wild, make_card
from referee.cards.choice import ANY, Choice
from referee.cards.quick import Scorer
from referee.cards.scales import High, RankScale, Scale


class BestHand(Struct, frozen=True):
    """The cards that play, in reading order. `stands_for` pairs each wild one with what it became."""

    score: int
    name: str
    hole: Cards
    board: Cards
    line: str
    stands_for: tuple[tuple[Card, Card], ...]


def score(scale: Scale, hole: Cards, board: Cards = (), choice: Choice = ANY, wild: Wild = frozenset()) -> int:
    """Larger is better on every scale, and 0 is no qualifying hand."""
    return scorer(scale, choice, wild)(hole, board)


@cache
def scorer(scale: Scale, choice: Choice = ANY, wild: Wild = frozenset()) -> Scorer:
    """Return a function of a hole and a board that gives their `score`. Use it in a loop."""
    if choice.whole_hand:
        return lambda hole, board: score(scale, hole, board, choice.for_hand(len(hole)), wild)
    if choice.fewest is not None:
        return lambda hole, board: max(score(scale, hole, board, c, wild) for c in choice.exact_choices(len(board)))
    if isinstance(scale, High) and scale.bug:
        aces, runs = scorer(replace(scale, bug=False), choice, wild), scorer(_runs_of(scale), choice, wild)
        return lambda hole, board: max(aces(_as_aces(hole), _as_aces(board)), runs(hole, board))
    if choice.lines or choice.whole_line:
        return _by_lines(scale, choice, wild)

    def plain(hole: Cards, board: Cards) -> int:
        if choice.hole is None:
            return scale.score(*_naturals_and_wilds(hole + board, wild))
        return max(
            scale.score(*_naturals_and_wilds(own + common, wild)) for _, own, common in choice.pools(hole, board)
        )

    if not isinstance(scale, RankScale):
        return plain
    if choice.hole is None:
        return quick.any_cards(scale, wild, plain)
    return quick.exactly(scale, choice.hole, wild, plain)


def best_hand(
    scale: Scale, hole: Cards, board: Cards = (), choice: Choice = ANY, wild: Wild = frozenset()
) -> BestHand | None:
    """The best hand, or None if none qualifies. Of equal hands, the one with the higher suits."""
    choice = choice.for_hand(len(hole))
    best = score(scale, hole, board, choice, wild)
    if not best:
        return None
    if choice.fewest is not None:
        choice = next(c for c in choice.exact_choices(len(board)) if score(scale, hole, board, c, wild) == best)
    if isinstance(scale, High) and scale.bug:
        return _with_the_bug(scale, best, hole, board, choice, wild)
    if choice.hole is not None and choice.size == 5 and not choice.lines and (ranks := scale.ranks_that_play(best)):
        # Of Omaha's sixty ways to make five cards, this leaves a few.
        hole = tuple([card for card in hole if card >> 3 in ranks or (wild and is_wild(card, wild))])
        board = tuple([card for card in board if card >> 3 in ranks or (wild and is_wild(card, wild))])
        if len(hole) == choice.hole and len(hole + board) == 5:
            return _pick_cards(scale, best, "", hole, board, wild)
    if len(pools := choice.pools(hole, board)) > 1:
        score_pool = scorer(scale, ANY, wild)
        pools = [pool for pool in pools if score_pool(pool[1], pool[2]) == best]
    if len(pools) == 1:
        return _pick_cards(scale, best, *pools[0], wild)
    if choice.hole is not None or choice.whole_line:
        # These pools are five cards each, and many may be equal: laying out one is enough.
        pools = [max(pools, key=lambda pool: _preference(pool[1] + pool[2], wild))]
    hands = [_pick_cards(scale, best, *pool, wild) for pool in pools]
    return max(hands, key=lambda hand: _preference(hand.hole + hand.board, wild))


def _runs_of(scale: High) -> High:
    return replace(scale, bug=False, runs_only=True)


def _as_aces(cards: Cards) -> Cards:
    return tuple([make_card(ACE) if card in JOKERS else card for card in cards])


def _with_the_bug(scale: High, best: int, hole: Cards, board: Cards, choice: Choice, wild: Wild) -> BestHand | None:
    """The best hand when jokers are the bug, which is an ace unless it completes a straight or a flush."""
    hand = best_hand(replace(scale, bug=False), _as_aces(hole), _as_aces(board), choice, wild)
    if not hand or hand.score < best:
        return best_hand(_runs_of(scale), hole, board, choice, wild)
    jokers, swaps = [card for card in hole + board if card in JOKERS], list(hand.stands_for)

    def back(card: Card) -> Card:
        if card != make_card(ACE) or not jokers:
            return card
        swaps.append((jokers[-1], card))
        return jokers.pop()

    return replace(hand, hole=tuple(map(back, hand.hole)), board=tuple(map(back, hand.board)), stands_for=tuple(swaps))


def _by_lines(scale: Scale, choice: Choice, wild: Wild) -> Scorer:
    @cache
    def lines(turned: int) -> list[tuple[tuple[int, ...], Scorer]]:
        return [
            (line.places, scorer(scale, Choice(choice.from_hole(line), size=choice.size), wild))
            for line in choice.open_lines(turned)
        ]

    def best_line(hole: Cards, board: Cards) -> int:
        best = 0
        for places, score_line in lines(len(board)):
            best = max(best, score_line(hole, tuple([board[place] for place in places])))
        return best

    return best_line


def _naturals_and_wilds(cards: Cards, wild: Wild) -> tuple[Cards, int]:
    """The natural cards, and the number of wild ones."""
    naturals = tuple([card for card in cards if not is_wild(card, wild)]) if wild else cards
    return naturals, len(cards) - len(naturals)


def _preference(cards: Cards, wild: Wild) -> tuple[list[Card], list[Card]]:
    """A key for choosing among equal hands: natural cards before wild ones, and higher suits before lower."""
    return sorted(_naturals_and_wilds(cards, wild)[0], reverse=True), sorted(cards, reverse=True)


def _pick_cards(scale: Scale, best: int, line: str, hole: Cards, board: Cards, wild: Wild) -> BestHand:
    """Find a card for each place in the hand: a natural one if there is one, or else a wild one."""
    cards = sorted(hole + board, reverse=True)
    wilds = [card for card in cards if is_wild(card, wild)] if wild else []
    naturals = [card for card in cards if card not in wilds] if wilds else cards
    unplayed, own, common, stands_for = list(hole), [], [], []
    for wanted in scale.shape(best, tuple(naturals), len(wilds)):
        for card in naturals:
            if wanted == card & ~7 | NO_SUIT or wanted == card:  # That card, or its rank in any suit.
                naturals.remove(card)
                break
        else:
            card = wilds.pop(0)
            stands_for.append((card, wanted))
        if card in unplayed:
            unplayed.remove(card)
            own.append(card)
        else:
            common.append(card)
    if isinstance(scale, High) and common and len(own) == 2:
        own.sort(reverse=True)  # Two hole cards are said higher first: "ace-four".
    return BestHand(best, scale.name(best), tuple(own), tuple(common), line, tuple(stands_for))
