"""Which of a player's cards and the board's may be combined."""

from collections.abc import Collection
from itertools import combinations, product

from msgspec import Struct
from msgspec.structs import replace

from referee.cards.card import Cards

Grid = tuple[tuple[int | None, ...], ...]  # The board as it lies: rows of indexes into it, with None for a gap.


class Line(Struct, frozen=True):
    """A row or column of the board, as indexes into it."""

    name: str
    places: tuple[int, ...]


class Choice(Struct, frozen=True):
    """Exactly `hole` cards from the hole and the rest of five from the board; or, with None, any cards.

    With `lines`, the board's cards come from any one of them. With `whole_line` all of that line plays,
    filled to five from the hole, and a line counts only once it is all turned. With `whole_hand` every hole
    card plays, however many a player holds.
    """

    hole: int | None = None
    lines: tuple[Line, ...] = ()
    whole_line: bool = False
    fewest: int | None = None  # If fewer than `hole` may play.
    size: int = 5  # Of the hand that `hole` is part of.
    whole_hand: bool = False

    def for_hand(self, held: int) -> "Choice":
        """Turn `whole_hand` into an exact number of hole cards, for a player who holds `held`."""
        return replace(self, hole=min(held, self.size), whole_hand=False) if self.whole_hand else self

    def exact_choices(self, board: int) -> list["Choice"]:
        """Expand a range of hole cards into one choice for each number that can make a hand with `board` cards."""
        if self.hole is None or self.fewest is None:
            return [self]
        shortest = min(len(line.places) for line in self.open_lines(board))
        counts = range(min(max(self.fewest, self.size - shortest), self.hole), self.hole + 1)
        return [Choice(count, self.lines, size=self.size) for count in counts]

    def without(self, places: Collection[int]) -> "Choice":
        """The same lines, on a board from which these cards have been taken."""

        def moved(line: Line) -> tuple[int, ...]:
            return tuple(at - sum(gone < at for gone in places) for at in line.places if at not in places)

        return replace(self, lines=tuple(Line(line.name, moved(line)) for line in self.lines))

    def from_hole(self, line: Line) -> int | None:
        """How many hole cards play with this line."""
        return max(5 - len(line.places), 0) if self.whole_line else self.hole

    def open_lines(self, turned: int) -> list[Line]:
        """The lines that may play when so many cards are turned, each cut to those cards."""
        lines = self.lines or (Line("", tuple(range(turned))),)
        if self.whole_line:
            return [line for line in lines if all(place < turned for place in line.places)]
        return [Line(line.name, tuple([place for place in line.places if place < turned])) for line in lines]

    def pools(self, hole: Cards, board: Cards) -> list[tuple[str, Cards, Cards]]:
        """List the sets of cards that a hand may be picked from, each as a line's name, hole cards and board cards."""
        if not (self.lines or self.whole_line):
            return self._picks("", hole, board, self.hole)
        return [
            pool
            for line in self.open_lines(len(board))
            for pool in self._picks(line.name, hole, tuple([board[at] for at in line.places]), self.from_hole(line))
        ]

    def _picks(self, line: str, hole: Cards, shared: Cards, count: int | None) -> list[tuple[str, Cards, Cards]]:
        if count is None:
            return [(line, hole, shared)]
        own, common = min(count, len(hole)), min(self.size - count, len(shared))
        return [*product([line], combinations(hole, own), combinations(shared, common))]


ANY = Choice()
OMAHA = Choice(hole=2)
