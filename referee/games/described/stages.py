"""Parse the `play` of a description into stages and moves."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from referee.games.described.keys import Keys, Mistake
from referee.hand.cards import LARGEST_BOARD
from referee.text import did_you_mean, printable, quoted, when

DEALING = ("down", "up")
IN_OR_OUT = "in or out"
_COUNTED = (*DEALING, "roll", "board", "draw", "discard", "pass")
_KINDS = (*_COUNTED, "set", "say", "bet", "declare", IN_OR_OUT)
_MOST_TIMES = 20
_ENDING = re.compile(r"(.*?)(?:[\s,]+(?:x\s*([0-9]+)|(repeat)))?\s*", re.IGNORECASE | re.DOTALL)


class Move(Struct, frozen=True):
    """One step of `play`. `text` is what is said, a board's letters, or the name of what is turned."""

    kind: str
    count: int = 0
    text: str = ""
    parts: tuple[int, ...] = ()  # The sizes that `set` gives.


class Stage(Struct, frozen=True):
    """One string of `play`."""

    moves: tuple[Move, ...]
    repeats: bool = False


def read_stages(keys: Keys) -> tuple[Stage, ...]:
    if keys.play and (other := "streets" if keys.streets else when(keys.discards, "discards")):
        raise Mistake(other, "it cannot go with `play`, which has the steps `board` and `discard`.")
    if not keys.play:
        return _from_streets(keys)
    stages = [stage for text in keys.play for stage in _read_string(text)]
    if keys.cards:
        first, *rest = stages[0].moves
        if first.kind != "down":
            raise Mistake("cards", "it changes the first `down` of `play`, and this game starts with none.")
        stages[0] = replace(stages[0], moves=(replace(first, count=keys.cards), *rest))
    return tuple(stages)


def _read_string(text: str) -> list[Stage]:
    found = _ENDING.fullmatch(text)
    assert found
    moves = tuple(_read_move(step.strip()) for step in found[1].split(","))
    if found[2] and not (len(found[2]) < 4 and 1 <= int(found[2]) <= _MOST_TIMES):
        raise Mistake("play", f"step {quoted(text)}: it can come 1 to {_MOST_TIMES} times, or end in `repeat`.")
    if found[3] and sum(move.kind == "bet" for move in moves) != 1:
        raise Mistake("play", f"step {quoted(text)}: what repeats has one `bet`, like `up, bet repeat`.")
    return [Stage(moves, bool(found[3]))] * int(found[2] or 1)


def _read_move(step: str) -> Move:
    if re.fullmatch(r"(?i)in[\s-]+or[\s-]+out", step):
        return Move(IN_OR_OUT, 1)
    if re.match(r"(?i)in\b", step):
        raise Mistake("play", f"step {quoted(step)}: write it as just `in or out`.")
    kind, _, rest = step.partition(" ")
    kind, rest = kind.lower(), rest.strip()
    if kind not in _KINDS:
        hint = did_you_mean(kind, _KINDS) or f" The steps are {', '.join(_KINDS)}; a `say` ends at its first comma."
        raise Mistake("play", f"there is no step {quoted(step)}.{hint}")
    if kind == "set":
        if not re.fullmatch(r"[1-9][0-9]?(\s+[1-9][0-9]?){1,2}", rest):
            raise Mistake("play", f"step {quoted(step)}: give the sizes of two parts or three, like `set 2 4`.")
        return Move(kind, parts=tuple(map(int, rest.split())))
    if kind == "say" and rest:
        return Move(kind, text=printable(rest))
    if not rest and kind != "say":
        return Move(kind, int(kind in _COUNTED and kind != "draw"))
    if kind in _COUNTED and re.fullmatch("[1-9][0-9]?", rest):
        return Move(kind, int(rest))
    if kind == "board" and letters(rest).isalpha():
        return Move(kind, len(letters(rest)), letters(rest))
    example = f"`{kind} 2`" if kind in _COUNTED else "`say Burn a card`" if kind == "say" else f"just `{kind}`"
    raise Mistake("play", f"step {quoted(step)}: write it like {example}.")


def _from_streets(keys: Keys) -> tuple[Stage, ...]:
    if not (keys.cards and keys.streets):
        raise Mistake(
            "streets" if keys.cards else "cards" if keys.streets else "play",
            'it is missing. Give `play`; or `cards` and `streets`; or a game to build on: `game = "guts"`.',
        )
    streets = [letters(street) for street in keys.streets]
    order = "".join(streets)
    if not all(streets) or not order.isalpha() or len(set(order)) < len(order) or len(order) > LARGEST_BOARD:
        example = '["A B", "C", "D E"]'
        raise Mistake("streets", f"give each of up to {LARGEST_BOARD} board cards its own letter, like {example}.")
    if len(keys.discards) > len(streets) + 1 or sum(keys.discards) >= keys.cards:
        raise Mistake("discards", "give a number for each round of betting, and leave a card in the hand.")
    deals = [Move("down", keys.cards), *(Move("board", len(street), street) for street in streets)]
    discards = [*keys.discards, *[0] * len(deals)]
    return tuple(
        Stage((deal, Move("bet"), *[Move("discard", count)] * bool(count)))
        for deal, count in zip(deals, discards, strict=False)
    )


def moves_of(stages: Sequence[Stage], *, repeated: bool | None = False) -> Iterator[Move]:
    """The moves of the stages that come once. With `repeated` true, of those that repeat; with None, of all."""
    return (move for stage in stages if repeated in (None, stage.repeats) for move in stage.moves)


def counted(stages: Sequence[Stage], *kinds: str, repeated: bool | None = False) -> int:
    """How many cards the moves of these kinds deal or take, in all."""
    return sum(move.count for move in moves_of(stages, repeated=repeated) if move.kind in kinds)


def check_moves(stages: Sequence[Stage]) -> None:
    """Refuse a `play` that uses cards which a player does not hold, has no betting, or has too large a board."""
    hidden = 0
    for move in moves_of(stages):
        if move.kind in ("roll", "discard", "pass", "draw") and max(move.count, 1) > hidden:
            step = f"{move.kind} {move.count or ''}".strip()
            raise Mistake("play", f"step `{step}`: a player has only {hidden} face down by then. Deal more first.")
        hidden += move.count * {"down": 1, "roll": -1, "discard": -1}.get(move.kind, 0)
    if not any(move.kind in ("bet", IN_OR_OUT) for move in moves_of(stages, repeated=None)):
        raise Mistake("play", 'it has no round of betting. Add `bet`, like "down 5, bet", or `in or out`.')
    if counted(stages, "board") > LARGEST_BOARD:
        raise Mistake("play", f"step `board`: a board has at most {LARGEST_BOARD} cards.")


def letters(text: str) -> str:
    return "".join(text.replace(",", " ").split())
