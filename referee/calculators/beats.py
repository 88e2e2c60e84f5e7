"""Which of some hands wins, when only their names are given."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from referee.calculators.question_game import VERSUS
from referee.cards import kinds
from referee.cards.card import Rank, rank_of
from referee.cards.hand_names import (
    HAND_WORDS,
    NamedHand,
    best_named,
    ranks_by_name,
    read_hand_name,
    scores_of,
    spoken_name,
)
from referee.cards.scales import High, Low, Scale
from referee.errors import Illegal, Unreadable
from referee.hand.game import Game
from referee.hand.rules import Rules
from referee.language.names import Names, read_name
from referee.text import listed, quoted, when

_NEED_STRAIGHTS = (kinds.STRAIGHT, kinds.FLUSH, kinds.STRAIGHT_FLUSH)
_EXAMPLE = "Type it like `beats aces full vs four twos`."


class Claim(Struct, frozen=True):
    """A hand that is given by its name, and perhaps whose it is."""

    owner: str
    hand: NamedHand

    def __str__(self) -> str:
        name = spoken_name(self.hand)
        return f"{self.owner}'s {name.removeprefix('a ').removeprefix('an ')}" if self.owner else name


class Ranking(Struct, frozen=True):
    """How a game ranks hands that are given by name."""

    side: str
    scale: Scale
    size: int
    lowest: Rank

    def winners(self, hands: Sequence[NamedHand]) -> tuple[int, ...]:
        return best_named(hands, self.scale, self.size, self.lowest)

    def allows(self, hand: NamedHand) -> bool:
        return scores_of(hand, self.scale, self.size, self.lowest) is not None


def ranking_of(game: Game, rules: Rules, *, low: bool = False) -> Ranking | None:
    """The ranking of a game's first side, or with `low` of its low side. None if its hands have no such names."""
    contest = game.contest(game, rules, max(game.sizes)) if game.contest else None
    sides = [(side.name, side.scale) for side in contest.sides] if contest else [("high", High())] * bool(game.settles)
    found = [(name, scale) for name, scale in sides if ranks_by_name(scale) and (scale.is_low or not low)]
    if not found:
        return None
    name, scale = found[0]
    scale = replace(scale, qualifier=None) if isinstance(scale, Low) else scale
    size = min(scale.size if isinstance(scale, High | Low) else 5, max(game.sizes) + game.board)
    return Ranking(when(sides[1:], name), scale, size, rank_of(min(game.deck)))


def read_claims(words: Sequence[str], names: Names) -> list[Claim]:
    """Read two or more hands by name, with `vs` between them. Each may follow its owner's name."""
    runs = groupby(words, lambda word: word.lower() in (*VERSUS, "or"))
    claims = [_read_claim(list(run), names) for is_between, run in runs if not is_between]
    if len(claims) < 2:
        raise Unreadable("Name two hands.", _EXAMPLE)
    return claims


def _read_claim(words: list[str], names: Names) -> Claim:
    lowered = [word.lower() for word in words]
    whole, hers = read_hand_name(lowered), read_hand_name([w for w in lowered[1:] if w not in ("has", "had")])
    owner = words[0].removesuffix("'s") or words[0]
    seated = names.called(owner)
    is_a_rank = whole and (not seated or lowered[1:2] in (["high"], ["low"]))  # Jack may have a jack-high flush.
    could_be_a_name = owner[0].isalpha() and owner.lower() not in HAND_WORDS
    if hers and not is_a_rank and (seated or could_be_a_name):
        return Claim(seated or read_name(owner), hers)
    if not whole:
        raise Unreadable(f"{quoted(' '.join(words))} is not the name of a hand.", _EXAMPLE)
    return Claim("", whole)


def verdict(claims: Sequence[Claim], game: Game | None, rules: Rules) -> str:
    """Say whether the first hand wins, and which does. With no game, the usual ranking is used."""
    hands = [claim.hand for claim in claims]
    low, where = any(hand.low for hand in hands), f" in {game.title}" if game else ""
    ranking = ranking_of(game, rules, low=low) if game else Ranking("", Low() if low else High(), 5, 2)
    if not ranking:
        raise Illegal(f"Hands are not ranked by those names{where}.", "`rules` and the game's name tells who wins.")
    if impossible := [hand for hand in hands if not ranking.allows(hand)]:
        raise Illegal(f"Nobody can have {spoken_name(impossible[0])}{where}.")
    where += when(ranking.side, f", for {ranking.side}")
    winners, scale = ranking.winners(hands), ranking.scale
    answer = "Yes" if winners == (0,) else "No"
    has_no_straights = isinstance(scale, Low) or (isinstance(scale, High) and not scale.straights)
    if not (has_no_straights and any(hand.kind in _NEED_STRAIGHTS for hand in hands)):
        return f"{answer}: {_result(claims, winners)}{where}." if winners else f"It depends on the cards{where}."
    text = f"{answer}: straights and flushes do not count{where}, so {_result(claims, winners)}."
    counting = replace(ranking, scale=High(size=ranking.size))
    if not scale.is_low and ranking.size in (3, 5) and (otherwise := counting.winners(hands)):
        text += f" Where they count among {ranking.size} cards, {_result(claims, otherwise)}."
    return text


def _result(claims: Sequence[Claim], winners: tuple[int, ...]) -> str:
    if not winners:
        return "it depends on the cards"
    if winners[1:]:
        return f"{listed(claims[at] for at in winners)} tie"
    return f"{claims[winners[0]]} beats {listed(claim for at, claim in enumerate(claims) if at not in winners)}"
