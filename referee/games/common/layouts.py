"""How the cards lie: a board that is laid out face down, and the up cards that decide who opens."""

from referee.hand.game import Game
from referee.hand.hand import Hand
from referee.hand.rules import Rules


def drawn(game: Game) -> list[str]:
    """The board's grid, with each card numbered in the order that it is turned and typed."""
    return [" ".join(f"{'' if at is None else at + 1:>2}" for at in row).rstrip() for row in game.layout.grid]


def lay_out(hand: Hand) -> None:
    boards = "both boards" if hand.game.boards > 1 else "the board"
    hand.cue("\n  ".join([f"Lay {boards} face down, to be turned and typed in this order:", *drawn(hand.game)]))


def who_opens(game: Game, rules: Rules, *, bring_in: bool = False) -> str:
    assert game.contest
    best, worst = ("lowest", "highest") if game.contest(game, rules, 5).sides[0].scale.is_low else ("best", "lowest")
    if bring_in:
        return f"The {worst} up card brings it in; after that, the {best} hand showing opens each round."
    return f"The {best} hand showing opens each round."
