"""Rank the shown hands, and split pots among the winners. The table, the calculators and imports all use this."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from math import gcd

from msgspec.structs import replace

from referee.cards.best import BestHand
from referee.cards.card import ACE, Cards, rank_of
from referee.hand.contest import Contest, Holes, Side, Winners, shares
from referee.hand.events import Award, Part, Reading, Share, Shown
from referee.hand.game import Game
from referee.hand.point_totals import hand_of
from referee.hand.reasons import reasons
from referee.hand.rules import Rules
from referee.language.names import DECK_HAND
from referee.money.amounts import Money, Player
from referee.money.pots import Pot, divide
from referee.text import listed, when


class ReadHands:
    """Each player's best hand on every board and for every side, and who wins with them."""

    def __init__(
        self,
        contest: Contest,
        rules: Rules,
        holes: Holes,
        boards: Sequence[Cards] = ((),),
        declared: Mapping[Player, str] | None = None,
        dead: Collection[Player] = (),
        totals: Mapping[Player, int] | None = None,
    ) -> None:
        self.contest, self.rules, self.holes, self.boards = contest, rules, holes, boards
        self.declared, self.dead = declared or {}, dead
        self.theirs = {player: hole for player, hole in holes.items() if player != DECK_HAND}
        sides = contest.sides_to_read

        def read(side: Side, player: Player, board: Cards) -> BestHand | None:
            if totals and player in totals:
                return hand_of(side.scale, totals[player])
            return contest.read(side, holes[player], board, self.theirs)

        self.hands = [[{p: read(side, p, board) for p in holes} for side in sides] for board in boards]
        # A dead hand scores 1, which is below any other.
        self.scores = [
            [{p: 1 if p in dead else hand.score if hand else 0 for p, hand in hands.items()} for hands in by_side]
            for by_side in self.hands
        ]

    def winners(self, among: Sequence[Player], board: int = 0) -> Winners:
        if self.declared and len(among) > 1:
            share_ties = self.rules.both_ties == "share"
            return self.contest.declared_winners(self.scores[board], among, self.declared, share_ties)
        return self.contest.winners(self.scores[board], among)

    def award(
        self, pot: Pot, among: Sequence[Player], only: Sequence[int] = (), else_to: Sequence[Player] = ()
    ) -> Award:
        """Split a pot among the winners.

        If some sides have been paid already, `only` has the indexes of the others. Should nobody qualify for those, the
        money goes to the players in `else_to`.
        """
        winners = [
            tuple(self.in_odd_chip_order(tied, board, side) for side, tied in enumerate(self.winners(among, board)))
            for board in range(len(self.boards))
        ]
        sides = [side.name for side in self.contest.sides]
        if only:
            winners, sides = [tuple(each[side] for side in only) for each in winners], [sides[side] for side in only]
            winners = [each if any(each) else (tuple(else_to), *each[1:]) for each in winners]
        return split(pot, winners, sides, self.rules, by_suit=self.rules.odd_chip == "suit")

    def nobody_qualifies(self, among: Sequence[Player]) -> bool:
        boards = range(len(self.boards))
        return len(among) > 1 and not any(any(self.contest.qualifiers(self.scores[at], among)) for at in boards)

    def is_redealt(self, among: Sequence[Player]) -> bool:
        return self.contest.nobody == "redeal" and self.nobody_qualifies(among)

    def fractions(self, among: Sequence[Player]) -> dict[Player, Fraction]:
        """Each player's part of a pot that all these players can win."""
        parts: dict[Player, Fraction] = dict.fromkeys(among, Fraction())
        for board in range(len(self.boards)):
            for player, part in shares(self.winners(among, board)).items():
                parts[player] += part / len(self.boards)
        return parts

    def shown(self, number: int, game: Game, mucked: Collection[Player] = ()) -> Shown:
        """The event that shows these hands, with remarks and the reasons for any surprise."""
        readings = [
            Reading(player, board, side.name, hands[player], self._why_out(player, board, side))
            for board, sides in enumerate(self.hands)
            for player in self.holes
            for side, hands in zip(self.contest.sides, sides, strict=False)
        ]
        wild = {player: self.contest.wild_for(hole, self.theirs, self.boards[0]) for player, hole in self.holes.items()}
        remarks = {player: f"declared {way}" for player, way in self.declared.items()}
        remarks |= dict.fromkeys(mucked, "mucked") | dict.fromkeys(self.dead, "dead hand")
        return Shown(
            number,
            game.title,
            tuple(side.name for side in self.contest.sides),
            dict(self.holes),
            tuple(readings),
            tuple(board for board in self.boards if board),
            game.layout.grid,
            {player: tuple(sorted(ranks)) for player, ranks in wild.items() if ranks},
            remarks,
            tuple(dict.fromkeys([*reasons(self.contest, self.theirs, self.boards, readings), *self._fallback_notes()])),
        )

    def _fallback_notes(self) -> list[str]:
        """Explain how the pot goes if nobody qualifies, or if no declaration holds."""
        players = list(self.holes)
        if self.declared and set(players) <= set(self.declared) and len(players) > 1:
            won = zip(self.contest.sides, self.winners(players), strict=True)
            astray = any(self.declared[player] not in (side.name, "both") for side, tied in won for player in tied)
            return ["No declaration holds, so the cards speak."] * astray
        if self.declared or not self.nobody_qualifies(players):
            return []
        if self.contest.nobody == "redeal":
            return ["Nobody qualifies, so the pot stays for another deal."]
        winners, unqualified = self.winners(players)[0], self.hands[0][-1]
        if len(self.hands[0]) > len(self.contest.sides) and (hand := unqualified[winners[0]]):
            return [f"Nobody qualifies, so the best hand wins: {listed(winners)}, with {hand.name}."]
        return ["Nobody qualifies, so the pot is split."]

    def _why_out(self, player: Player, board: int, side: Side) -> str:
        """Why the player cannot win this side whatever her cards, as the end of a sentence; or nothing."""
        if player in self.dead:
            return "has a dead hand"
        if not (way := self.declared.get(player)):
            return ""
        if len(rivals := [p for p in self.holes if p in self.declared and p not in self.dead]) < 2:
            return ""
        winners = self.winners(rivals, board)
        if player in winners[self.contest.sides.index(side)]:
            return ""
        if way == "both" and not any(player in tied for tied in winners):
            return f"declared both ways, and did not win both{' outright' * (self.rules.both_ties == 'lose')}"
        return when(way not in (side.name, "both"), f"declared {way}")

    def in_odd_chip_order(self, tied: tuple[Player, ...], board: int = 0, side: int = 0) -> tuple[Player, ...]:
        """Sort tied players in the order that they get odd chips: by seat, or by their highest cards."""
        if self.rules.odd_chip == "seat":
            return tied
        ace_low = self.contest.sides[side].name == "low"

        def highest(player: Player) -> list[int]:
            hand = self.hands[board][side][player]
            cards = hand.hole + hand.board if hand else ()
            return sorted((card & 7 if ace_low and rank_of(card) == ACE else card for card in cards), reverse=True)

        return tuple(sorted(tied, key=highest, reverse=True))


def with_split_chip(rules: Rules, known_chip: Money, amounts: Iterable[Money]) -> Rules:
    """The rules, with the chip that a pot is split in: the largest that divides the known one and all that went in."""
    return replace(rules, chip=gcd(known_chip, *amounts)) if known_chip else rules


def split_text(fractions: Mapping[Player, Fraction]) -> str:
    """Who gets what part of the pot, as a sentence."""
    parts = {player: part for player, part in fractions.items() if part}
    if len(parts) == 1:
        return f"{listed(parts)} takes the whole pot."
    return f"Split: {', '.join(f'{player} {part}' for player, part in parts.items())} of the pot."


def split(pot: Pot, winners: Sequence[Winners], sides: Sequence[str], rules: Rules, by_suit: bool = False) -> Award:
    """Divide a pot between the boards, then between high and low, and then between tied players."""
    parts = []
    amounts = divide(pot.amount, len(winners), rules.chip)
    for board, (amount, halves) in enumerate(zip(amounts, winners, strict=True)):
        notes = ["the odd chip goes to the first board"] if not board and amount > amounts[-1] else []
        for side, share, tied, why in _divide_between_sides(amount, halves, sides, rules):
            shares = divide(share, len(tied), rules.chip)
            notes += why
            if shares[0] > shares[-1]:
                order = "by the highest card" if by_suit else "to the first left of the button"
                notes.append(f"tied; odd chip{'s' * (shares[1] > shares[-1])} {order}")
            number = board if len(winners) > 1 else None
            parts.append(Part(number, side, share, tuple(map(Share, tied, shares)), tuple(notes)))
            notes = []
    return Award(pot, tuple(parts))


def share_out(pot: Pot, players: Sequence[Player], rules: Rules) -> Award:
    """Divide a whole pot equally among these players."""
    return split(pot, [(tuple(players),)], [""], rules)


def _divide_between_sides(
    amount: Money, winners: Winners, sides: Sequence[str], rules: Rules
) -> list[tuple[str, Money, tuple[Player, ...], list[str]]]:
    """Divide an amount equally between the sides that have a winner. Each comes with its winners and notes."""
    won = [(side, tied) for side, tied in zip(sides, winners, strict=True) if tied]
    notes = [f"no {side}" for side, tied in zip(sides, winners, strict=True) if not tied]
    if all(set(tied) == set(won[0][1]) for _, tied in won):  # As at the WSOP, the whole pot is split once.
        return [(" and ".join(side for side, _ in won), amount, won[0][1], notes)]
    amounts = share_amounts(amount, [side for side, _ in won], rules)
    return [
        (side, share, tied, notes * (not at) + [f"the odd chip goes to {side}"] * (share > min(amounts)))
        for at, ((side, tied), share) in enumerate(zip(won, amounts, strict=True))
    ]


def share_amounts(amount: Money, sides: Sequence[str], rules: Rules) -> list[Money]:
    """Divide an amount between sides. Odd chips go to the first, or to the low if `odd-half` says so."""
    amounts = list(divide(amount, len(sides), rules.chip))
    return amounts[::-1] if list(sides[1:]) == [rules.odd_half] == ["low"] else amounts
