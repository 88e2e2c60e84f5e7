"""The parts that the step `set` makes of a hand, checked against the rest of a description."""

from collections.abc import Sequence

from referee.games.described.keys import Mistake
from referee.games.described.stages import DEALING, Stage, moves_of
from referee.hand.contest import Side
from referee.text import cards_text, quoted


def read_parts(stages: Sequence[Stage], sides: Sequence[Side], sizes: Sequence[int]) -> tuple[int, ...]:
    """The size of each part, or nothing if hands are not set. `sizes` are those that a shown hand may have."""
    moves = list(moves_of(stages, repeated=None))
    sets = [move for move in moves if move.kind == "set"]
    parts = sets[0].parts if sets else ()
    for side in sides:
        if side.part > len(parts):
            has = f"`set` makes only {len(parts)}" if parts else "`play` has no step like `set 2 4`"
            raise Mistake("pot", f"{quoted(side.name)} takes part {side.part}, and {has}.")
    if not parts:
        return ()
    step = f"step `set {' '.join(map(str, parts))}`"
    if sets[1:] or sets[0] not in moves_of(stages):
        raise Mistake("play", f"{step}: a hand is set only once.")
    if any(move.kind in (*DEALING, "discard") for move in moves[moves.index(sets[0]) :]):
        raise Mistake("play", f"{step}: it must come after the last `down`, `up` and `discard`.")
    if list(sizes) != [sum(parts)]:
        held = f"{sizes[0]} to {sizes[-1]} cards" if sizes[1:] else cards_text(sizes[0])
        raise Mistake("play", f"{step}: the parts must add up to the whole hand, which has {held}.")
    if not any(side.part for side in sides):
        raise Mistake("pot", 'no share takes a part of the hand. Name one, like { best = "high", part = 1 }.')
    return parts


def check_one_use_of_the_bar(sides: Sequence[Side], wild_rules: Sequence[str]) -> None:
    """For a game with both parts and up cards, where a bar cannot also mark which cards are face down."""
    for key, asks in ("pot", any(side.source == "down" for side in sides)), ("wild", "own lowest down" in wild_rules):
        if asks:
            raise Mistake(key, "the face-down cards cannot count in a game with up cards and `set`: both need the bar.")
