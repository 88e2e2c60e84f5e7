"""Who does what to whom, from the order of the words and their prepositions.

A name is the `subject` before the verb and the `object` after it, unless a preposition gives it a role, such as `to` or
`from`. A passive is turned round. An amount has its preposition as its role, or else is `before` or `after` the verb;
a time or a quantity is only a `number`.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from referee.language.talk import english
from referee.language.talk.tokens import COMMA, Token

CUE, MARKER = "cue", "marker"  # The roles of a word that names the verb, and of a preposition that gave a role.
PARTIES = ("all", "rest", "box")  # These have roles, as names do.


def with_roles(tokens: Sequence[Token], cue: Sequence[str]) -> list[Token]:
    """The tokens with their roles. The cue's first word is the verb; with no cue, the verb counts as standing last."""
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
        if is_party and (listed_with := listed_after(result, at)) is not None:
            role = result[listed_with].role
        elif marker is not None and result[marker].stem in english.PREPOSITIONS and result[marker].role != CUE:
            role, result[marker] = result[marker].stem, replace(result[marker], role=MARKER)
        else:
            role = _by_order(result, at, verb) if is_party else "after" if at > verb else "before"
        result[at] = replace(token, role=role if is_party or _is_money(result, at, role) else "number")
    return _as_active(result) if places and _is_passive(result, verb) else result


def listed_after(tokens: Sequence[Token], at: int) -> int | None:
    """The index of the previous name, if the name at `at` continues a list of names.

    A comma after `Ann and Bob` or `just Bob` ends the list.
    """
    last = _word_before(tokens, at, ("and", ","))
    if last is None or not tokens[last].player:
        return None
    is_whole = last > 0 and tokens[last - 1].stem in ("and", "just", "only")
    return None if is_whole and tokens[at - 1].stem == "," else last


def _is_money(tokens: Sequence[Token], at: int, role: str) -> bool:
    """Whether a figure is money, and not a quantity (`2 pizzas`), a time (`at 11`) or a tally (`on rebuy 3`)."""
    token, following = tokens[at], (tokens[at + 1 : at + 2] or [COMMA])[0]
    if not token.text[0].isalnum() or following.stem in english.COINS | english.TURNS | {"chip"}:
        return True
    is_plural = following.text.lower() in (f"{following.stem}s", f"{following.stem}es")
    is_a_quantity = is_plural and token.amount in range(200, 1000, 100)
    is_a_time = role == "at" and 100 <= (token.amount or 0) < 1300
    is_a_tally = at > 1 and tokens[at - 2].stem == "on" and tokens[at - 1].role == CUE
    return not (is_a_quantity or is_a_time or is_a_tally)


def _by_order(tokens: Sequence[Token], at: int, verb: int) -> str:
    """`subject` for the first name before the verb, and otherwise `object`: in `Ann buys Bob in`, Bob is the object."""
    others = any(token.role == "subject" and token.player not in (None, tokens[at].player) for token in tokens[:at])
    return "object" if at > verb or others else "subject"


def _word_before(tokens: Sequence[Token], at: int, passing: Sequence[str]) -> int | None:
    return next((place for place in reversed(range(at)) if tokens[place].stem not in passing), None)


def _is_passive(tokens: Sequence[Token], verb: int) -> bool:
    """Whether the sentence is passive: `Bob was paid 20`, `20 paid to Ann by Bob`. `Bob's paid` is active."""
    word = tokens[verb].text.lower().split()[0]
    helper = _word_before(tokens, verb, ("just", "already", "now", "also", "finally", "both"))
    is_helped = helper is not None and tokens[helper].stem in ("is", "are", "be", "get") and tokens[helper].text != "'s"
    is_participle = word in english.PARTICIPLES or word.endswith("ed")
    return (is_helped and is_participle) or any(token.player and token.role == "by" for token in tokens)


def _as_active(tokens: Sequence[Token]) -> list[Token]:
    """The tokens of a passive sentence, with the roles that they would have in the active one."""
    roles = {"subject": "object", "by": "subject"}
    return [
        replace(token, role=roles.get(token.role, token.role)) if token.amount is None else token for token in tokens
    ]
