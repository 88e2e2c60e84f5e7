"""Each hand's share of the pot over the cards to come, by the same contest that pays the pots."""

import operator
import random
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from fractions import Fraction
from itertools import accumulate, pairwise
from math import comb, sqrt

from msgspec import Struct
from msgspec.structs import replace

from referee.calculators import by_line, by_rank
from referee.calculators.showdown import check_cards, contest_for, unknown_wild
from referee.calculators.spot import Outcome, Spot, every_deal, places
from referee.cards.card import JOKER_RANK, Card, Cards
from referee.cards.choice import ANY
from referee.cards.quick import MOST_CARDS
from referee.cards.scales import High, RankScale
from referee.errors import Illegal
from referee.hand.cards import lacking, need_suits
from referee.hand.contest import Contest, Holes, Side, Winners, shares
from referee.hand.driver import Driver
from referee.hand.game import Game
from referee.hand.rules import Rules
from referee.hand.steps.paying import claimants
from referee.hand.steps.showdown import Showdown
from referee.language.command import Clause
from referee.money.amounts import Player
from referee.money.pots import Pot, in_proportion
from referee.text import cards_text

FEWEST_SAMPLES, MOST_SAMPLES = 500, 20_000
SECONDS = 0.8  # By an estimate from counts, so that the same question always gets the same answer.
CHOP_SECONDS = 30  # Money is paid only on an exact count, which is worth waiting for.
EXACT_DEALS = 30_000
Tracker = Callable[[range], Iterable[int]]  # Such as a progress bar.


def exact_outcomes(spot: Spot) -> Counter[Outcome]:
    """How many of the ways to complete the board from the stock give each outcome.

    Boards that differ only by the order of cards that lie in the same lines count as one.
    """
    return by_rank.outcomes(spot) if by_rank.can_count(spot) else by_line.outcomes(spot)


def exact_cost(spot: Spot) -> float:
    """Roughly how many seconds `exact_outcomes` would take, from counts alone, so the same on any machine."""
    return by_rank.cost(spot) if by_rank.can_count(spot) else by_line.cost(spot)


class Chances(Struct):
    """One player's fractions of the pot. `sides` has her average share of each side, in the contest's order."""

    equity: float
    scoops: float
    sides: list[float]


class Odds(Struct, frozen=True):
    exact: bool
    deals: int
    margin: float  # At 95%, for the least certain player. Zero when exact.
    sides: tuple[str, ...]
    chances: dict[Player, Chances]
    outs: dict[Player, Cards] | None = None
    pots: tuple[tuple[Pot, dict[Player, Fraction]], ...] = ()  # Of a hand in progress, each with its shares.
    note: str = ""


class Position(Struct, frozen=True):
    """A hand to work out odds for. `held` is how many cards each hand ends with, and `stock` those that can come."""

    contest: Contest
    holes: Holes
    held: int
    board: Cards
    board_size: int
    stock: Cards
    pots: tuple[Pot, ...] = ()
    seconds: float = SECONDS  # How long the count may take, exact or sampled.
    pays_money: bool = False  # Then a sample will not do.
    down_to_come: int = 0  # Where it matters which of a hand's cards are face down.

    def to_come(self) -> list[int]:
        """How many cards are still to come for each player, and last for the board."""
        return [*(max(0, self.held - len(hole)) for hole in self.holes.values()), self.board_size - len(self.board)]

    def deals_in_time(self) -> int:
        """Estimate how many deals can be scored one by one within `seconds`."""
        microseconds = sum(map(self._microseconds_to_score, self.contest.sides_to_read)) * len(self.holes)
        return int(self.seconds * 1e6 / (microseconds + 15))

    def _microseconds_to_score(self, side: Side) -> int:
        """Roughly what one hand costs. Each line of the board, and each number of hole cards, is scored apart."""
        scale, choice = side.scale, side.choice or self.contest.choice
        if not isinstance(scale, RankScale):
            return 70
        lines = choice.open_lines(self.board_size)
        tries = len(lines) * len(choice.exact_choices(self.board_size))
        cards = max(self.held, *map(len, self.holes.values())) + max(len(line.places) for line in lines)
        if choice.hole is None and not choice.whole_line and cards > MOST_CARDS:
            each = 27 * tries
        else:
            each = 7 if choice == ANY and self.contest.is_plain else 13 + 5 * tries
        return each * (2 if isinstance(scale, High) and scale.bug else 1)

    def outcome(self, cards: Sequence[Cards]) -> Outcome:
        """The players' places if these cards come. They are in the order of `to_come`."""
        hands = zip(self.holes.items(), cards, strict=False)
        holes = {player: more[: self.down_to_come] + hole + more[self.down_to_come :] for (player, hole), more in hands}
        return tuple(places(list(scores.values())) for scores in self.contest.scores(holes, self.board + cards[-1]))

    def winners(self, outcome: Outcome, among: Sequence[Player] = ()) -> Winners:
        scores = [dict(zip(self.holes, each, strict=True)) for each in outcome]
        return self.contest.winners(scores, among or list(self.holes))

    def shares(self, outcomes: Counter[Outcome], among: Sequence[Player]) -> dict[Player, Fraction]:
        """Each player's mean share of a pot that these players can win."""
        if len(among) == 1:  # She may have no hand: the last to muck takes a pot that nobody else claims.
            return {among[0]: Fraction(1)}
        results: Counter[Winners] = Counter()
        for outcome, count in outcomes.items():
            results[self.winners(outcome, among)] += count
        parts = dict.fromkeys(among, Fraction())
        for winners, count in results.items():
            for player, share in shares(winners).items():
                parts[player] += share * Fraction(count, results.total())
        return parts


# What runs each count. The server sets its own, so that a phone's odds do not hold up the table.
RUN_COUNT = ContextVar[Callable[[Callable[[], Odds]], Odds]]("RUN_COUNT", default=operator.call)


def odds(position: Position, progress: Tracker = iter) -> Odds:
    return RUN_COUNT.get()(lambda: _counted(position, progress))


def _counted(position: Position, progress: Tracker) -> Odds:
    exactly = _exactly(position)
    if exactly is None and position.pays_money:
        raise Illegal("Too many boards could come to count them all. Turn the first cards, and chop then.")
    outcomes, exact = exactly or _sampled(position, progress), exactly is not None
    results: Counter[Winners] = Counter()
    for outcome, count in outcomes.items():
        results[position.winners(outcome)] += count
    deals, players, contest = results.total(), list(position.holes), position.contest

    chances = {player: Chances(0, 0, [0] * len(contest.sides)) for player in players}
    squares = dict.fromkeys(players, 0.0)
    for winners, count in results.items():
        weight = count / deals
        for player, part in shares(winners).items():
            share = float(part)
            chances[player].equity += share * weight
            chances[player].scoops += (share == 1) * weight
            squares[player] += share * share * weight
        for side, tied in enumerate(winners):
            for player in tied:
                chances[player].sides[side] += weight / len(tied)
    spread = max(squares[player] - chances[player].equity ** 2 for player in players)
    margin = 0 if exact else 1.96 * sqrt(max(spread, 0) / deals)
    pots = tuple((pot, position.shares(outcomes, pot.eligible)) for pot in position.pots)
    if len(pots) > 1:  # A player's share is then of all the money, which she may not be able to win.
        for player, chance in chances.items():
            hers = sum(pot.amount * parts.get(player, 0) for pot, parts in pots)
            chance.equity = float(hers / sum(pot.amount for pot in position.pots))
    return Odds(exact, deals, margin, tuple(side.name for side in contest.sides), chances, _outs(position), pots)


def _exactly(position: Position) -> Counter[Outcome] | None:
    """Count the outcomes of every possible deal. None if that would take too long."""
    contest, to_come = position.contest, position.to_come()
    has_odd_wilds = max(contest.wild, default=0) >= JOKER_RANK
    if any(to_come[:-1]) or not to_come[-1] or has_odd_wilds or not contest.is_plain:
        by_place = contest.choice.lines or {"first board", "last board"} & set(contest.wild_rules)
        if (by_place and to_come[-1] > 1) or (position.down_to_come and max(to_come[:-1]) > 1):
            return None  # The order of the cards matters, and deals are counted without it.
        deals, left = 1, len(position.stock)
        for count in to_come:
            deals, left = deals * comb(left, count), left - count
        if deals > min(EXACT_DEALS, max(position.deals_in_time(), 52)):
            return None
        return Counter(map(position.outcome, every_deal(position.stock, to_come)))

    scales, holes = [side.scale for side in contest.sides], list(position.holes.values())
    spot = Spot(scales, holes, position.board, to_come[-1], position.stock, contest.choice, contest.wild)
    return exact_outcomes(spot) if exact_cost(spot) <= position.seconds else None


def _sampled(position: Position, progress: Tracker) -> Counter[Outcome]:
    shuffler, to_come = random.Random(0), position.to_come()
    needed, hands = sum(to_come), list(pairwise(accumulate(to_come, initial=0)))
    results: Counter[Outcome] = Counter()
    for _ in progress(range(min(max(position.deals_in_time() // 100 * 100, FEWEST_SAMPLES), MOST_SAMPLES))):
        drawn = tuple(shuffler.sample(position.stock, needed))
        results[position.outcome([drawn[start:end] for start, end in hands])] += 1
    return results


def _outs(position: Position) -> dict[Player, Cards] | None:
    """With one board card to come: the cards that give each player more of the pot than she has as things stand."""
    *holes, board = position.to_come()
    if board != 1 or any(holes):
        return None
    nothing: list[Cards] = [()] * len(holes)

    def parts(*more: Card) -> dict[Player, Fraction]:
        return shares(position.winners(position.outcome([*nothing, more])))

    now, after = parts(), {card: parts(card) for card in sorted(position.stock, reverse=True)}
    return {
        player: tuple(card for card, then in after.items() if then.get(player, 0) > now.get(player, 0))
        for player in position.holes
    }


def odds_of(
    game: Game, rules: Rules, holes: Holes, boards: Sequence[Cards] = (), dead: Cards = (), progress: Tracker = iter
) -> list[Odds]:
    """The odds on each board."""
    positions = _positions(game, rules, holes, boards, dead)
    positions = [replace(each, seconds=each.seconds / len(positions)) for each in positions]
    return [replace(odds(position, progress), note=unknown_wild(game, rules)) for position in positions]


def _positions(game: Game, rules: Rules, holes: Holes, boards: Sequence[Cards], dead: Cards) -> list[Position]:
    """Check the cards, and make a position for each board. A stud hand may be given as far as it has been dealt."""
    boards = [*boards, *(() for _ in range(len(boards), game.boards))]
    if len(holes) < 2:
        raise Illegal("Odds need two hands or more.")
    grows = len(game.sizes) == 1 or game.shows.counted is not None
    held = game.sizes[0] if grows and game.sizes[0] > game.cards else 0
    shared = 0 if game.board or game.layout.any_size else len(boards[0])
    whole = {player: hole + (0,) * (held - shared - len(hole)) for player, hole in holes.items()}
    contest = contest_for(game, rules, whole, len(boards[0]))
    stock = check_cards(game, rules, contest, holes, boards, dead)
    if any(len(board) > game.board > 0 for board in boards):
        raise Illegal(f"The board of {game.title} has only {cards_text(game.board)}.")

    positions = [Position(contest, holes, held - shared, board, game.board or len(board), stock) for board in boards]
    if contest.needs_the_bar and held:  # The first deal has one card up, and the other down cards come last.
        down = max(len(([0] * held)[: contest.down]) - (game.cards - 1), 0)
        positions = [replace(position, down_to_come=down) for position in positions]
    if to_come := sum(sum(position.to_come()) for position in positions):
        need_suits(tuple(card for cards in (*holes.values(), *boards, dead) for card in cards))
    if to_come > len(stock):
        raise Illegal(f"{cards_text(to_come)} are still to come, and the deck has only {len(stock)}.")
    return positions


def odds_in_play(driver: Driver, *, pays_money: bool = False) -> tuple[Holes, list[Odds]]:
    """The shown hands of the hand in progress, and their odds on each board, pot by pot."""
    hand, seen = driver.hand, driver.hand.cards
    if driver.game.private:
        raise Illegal("Hands are private in this game, so there are no odds until the deal is over.")
    if seen.totals:
        raise Illegal("Odds need cards, and a hand was given as a total.")
    live = hand.contenders
    holes = {player: seen.shown[player] for player in live if player in seen.shown}
    if len(holes) < (2 if hand.cards_first else len(live)):
        raise Illegal(
            "Odds need every live hand: after an all-in, `show` them before the board. "
            f"Or give the hands: `odds {driver.game.name} CARDS CARDS`."
        )
    dead = lacking(seen.known, tuple(card for cards in (*holes.values(), *seen.boards) for card in cards))
    open_pots = driver.step.pots if isinstance(driver.step, Showdown) else []
    pots = tuple(replace(pot, eligible=tuple(claimants(hand, pot))) for pot in open_pots)
    positions = _positions(driver.game, driver.rules, holes, seen.boards, dead)
    seconds = CHOP_SECONDS if pays_money else SECONDS
    positions = [
        replace(each, contest=hand.as_named(each.contest), pots=pots, seconds=seconds, pays_money=pays_money)
        for each in positions
    ]
    note = " ".join(f"The {word} rank is not known yet, and counts as none." for word in hand.still_to_name)
    return holes, [replace(odds(position), note=note) for position in positions]


def chop_by_odds(driver: Driver) -> tuple[Clause, ...]:
    """Share each pot by the exact odds. Each clause has a pot's number as its word, a player, and her amount."""
    step = driver.step
    if driver.game.matches:
        raise Illegal(f"In {driver.game.title} losers match the pot, so it cannot be chopped by the odds.")
    if not isinstance(step, Showdown) or driver.hand.cards_first or driver.game.declared or step.halves:
        raise Illegal("`chop by odds` is for an all-in: the betting closed, and every live hand shown.")
    if unnamed := driver.hand.still_to_name:
        raise Illegal(f"The odds depend on the {unnamed[0]} rank. Type `{unnamed[0]} 7` or `{unnamed[0]} none` first.")
    boards = odds_in_play(driver, pays_money=True)[1]
    clauses = []
    for at, (pot, parts) in enumerate(boards[0].pots):
        weights = [sum((board.pots[at][1][player] for board in boards), Fraction()) for player in parts]
        amounts = zip(parts, in_proportion(pot.amount, weights, driver.hand.split_rules.chip), strict=True)
        clauses += [Clause(str(pot.number), (player,), amount) for player, amount in amounts if amount]
    return tuple(clauses)
