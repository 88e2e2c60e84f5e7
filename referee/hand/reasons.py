"""One sentence for each surprise of a showdown: why the hand that looks best does not win, or which card decides."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from referee.cards.best import BestHand, score
from referee.cards.card import Cards, rank_name, wild_names
from referee.cards.scales import High
from referee.hand.contest import Contest, Holes, Side
from referee.hand.events import Reading
from referee.money.amounts import Player
from referee.text import label, listed, subject


def reasons(contest: Contest, holes: Holes, boards: Sequence[Cards], readings: Sequence[Reading]) -> Iterator[str]:
    if contest.dead:
        yield f"Dead: {listed(wild_names(contest.dead))}"
    for at, board in enumerate(boards):
        for side in contest.sides:
            read = [each for each in readings if (each.board, each.side) == (at, side.name)]
            hands = {each.player: each.hand for each in read if each.hand and not each.out}
            top = max((hand.score for hand in hands.values()), default=0)
            for each in read:
                if each.out and each.hand and each.hand.score >= top:
                    yield f"{subject(each.player)}'s {each.hand.name} does not win: {label(each.player)} {each.out}."
                if not each.hand and each.player in holes and _has_no_picture(contest, side, holes[each.player], board):
                    yield f"{subject(each.player)} holds no picture, which the {side.name} needs."
            is_open = not (side.has_qualifier or contest.dead)
            if side.place == 1 and side.source == "all" and side.scale.takes_wilds and is_open:
                yield from _cards_that_cannot_play(contest, side, holes, board, hands)
            yield from _deciding_card(side, hands)


def _has_no_picture(contest: Contest, side: Side, hole: Cards, board: Cards) -> bool:
    return contest.lacks_picture(side, contest.part_of(side, hole), board)


def _cards_that_cannot_play(
    contest: Contest, side: Side, holes: Holes, board: Cards, hands: Mapping[Player, BestHand]
) -> Iterator[str]:
    """Explain a loser who would have won if any five cards could play, as with four to a flush in Omaha."""
    scale, choice = side.scale, side.choice or contest.choice
    own = {player: contest.part_of(side, hole) for player, hole in holes.items()}
    if isinstance(scale, High) and scale.size < max(map(len, own.values()), default=0) and scale.size < 5:
        scale, rule = High(straights=False), "only the best three cards play"
    elif choice.whole_hand:
        rule = "every card of the hand must play"
    elif choice.fewest is not None:
        rule = f"only {choice.fewest} to {choice.hole} cards may come from the hand"
    elif choice.hole is not None:
        rule = f"exactly {rank_name(choice.hole) if choice.hole > 1 else choice.hole} must come from the hand"
    elif choice.lines:
        rule = "the board's cards must come from one line"
    else:
        return

    def with_any_five(player: Player) -> int:
        return score(scale, own[player], board, wild=contest.wild_for(holes[player], holes, board))

    top = max((hand.score for hand in hands.values()), default=0)
    winners = [player for player, hand in hands.items() if hand.score == top and player in holes]
    # A winner is judged by the hand that she really has, unless the hands are of another size.
    to_beat = max(map(with_any_five, winners), default=0) if scale is not side.scale else top
    losers = {player: with_any_five(player) for player in holes if player not in winners}
    if (looks := max(losers.values(), default=0)) > to_beat:
        name = scale.name(looks)
        for player in losers:
            if losers[player] == looks and (player not in hands or name != hands[player].name):
                yield f"{player}'s {name} does not count: {rule}."


def _deciding_card(side: Side, hands: Mapping[Player, BestHand]) -> Iterator[str]:
    """Name the kicker that decides between the two best hands, if they have the same name."""
    by_score = {hand.score: player for player, hand in reversed(list(hands.items()))}
    scores = sorted(by_score, reverse=True)
    for better, worse in pairwise(scores[: side.place + 1]):
        first, second = by_score[better], by_score[worse]
        if hands[first].name == hands[second].name:
            ranks = side.scale.deciding_ranks(better, worse)
            decides = f"{rank_name(ranks[0])} beats {label(second)}'s {rank_name(ranks[1])}" if ranks else ""
            yield f"Both have {hands[first].name}: {label(first)}'s {decides or 'extra card decides'}."
