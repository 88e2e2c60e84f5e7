"""Who does what to whom, from the order of the words and their prepositions.

A name is the `subject` before the verb and the `object` after it, unless a preposition gives it a role, such as `to` or
`from`. A passive is turned round. An amount has its preposition as its role, or else is `before` or `after` the verb.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from referee.language.talk import english
from referee.language.talk.tokens import Token

CUE, MARKER = "cue", "marker"  # The roles of a word that names the verb, and of a preposition that gave a role.
PARTIES = ("all", "rest", "box")  # These have roles, as names do.


def with_roles(tokens: Sequence[Token], cue: Sequence[str]) -> list[Token]:
    """The tokens with their roles, if the first word of the cue is the verb. With no cue, names come before it."""
    result = list(tokens)
    places = [next(at for at, token in enumerate(tokens) if token.stem == word) for word in cue]
    verb = places[0] if places else len(tokens)
    for at in places:
        result[at] = replace(tokens[at], role=CUE)
    for at, token in enumerate(tokens):
        is_party = token.player or token.stem in PARTIES
        if at in places or not (is_party or token.amount is not None):
            continue
        marker = _word_before(result, at, ("the", "a", "another", "his", "her"))
        listed_with = _word_before(result, at, ("and", ",")) if is_party else None
        if listed_with is not None and result[listed_with].player:
            role = result[listed_with].role
        elif marker is not None and result[marker].stem in english.PREPOSITIONS and result[marker].role != CUE:
            role, result[marker] = result[marker].stem, replace(result[marker], role=MARKER)
        else:
            role = _by_order(result, at, verb) if is_party else "after" if at > verb else "before"
        result[at] = replace(token, role=role)
    return _turned_round(result) if places and _is_passive(result, verb) else result


def _by_order(tokens: Sequence[Token], at: int, verb: int) -> str:
    """A sentence has one subject, so in `Ann buys Bob in` Bob is none, though he stands before `in`."""
    others = any(token.role == "subject" and token.player not in (None, tokens[at].player) for token in tokens[:at])
    return "object" if at > verb or others else "subject"


def _word_before(tokens: Sequence[Token], at: int, passing: Sequence[str]) -> int | None:
    return next((place for place in reversed(range(at)) if tokens[place].stem not in passing), None)


def _is_passive(tokens: Sequence[Token], verb: int) -> bool:
    """`Bob was paid 20`, `20 paid to Ann by Bob`. `Bob's paid` is `Bob has paid`."""
    word = tokens[verb].text.lower().split()[0]
    helper = _word_before(tokens, verb, ("just", "already", "now", "also", "finally", "both"))
    is_helped = helper is not None and tokens[helper].stem in ("is", "are", "be", "get") and tokens[helper].text != "'s"
    is_participle = word in english.PARTICIPLES or word.endswith("ed")
    return (is_helped and is_participle) or any(token.player and token.role == "by" for token in tokens)


def _turned_round(tokens: Sequence[Token]) -> list[Token]:
    roles = {"subject": "object", "by": "subject"}
    return [
        replace(token, role=roles.get(token.role, token.role)) if token.amount is None else token for token in tokens
    ]
