"""Judging the words that a saying leaves over: some add nothing, and others rule the reading out."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from referee.language.names import CARD_WORD
from referee.language.talk import english
from referee.language.talk.roles import CUE, MARKER, PARTIES
from referee.language.talk.talk import Talk
from referee.language.talk.tokens import COMMA, Token


def matters(token: Token, talk: Talk, sentence: Sequence[Token], verb_words: Collection[str]) -> bool:
    """Whether a word that is left over could change the meaning, so that the reading cannot even be offered."""
    at = talk.tokens.index(token)
    if token.stem in english.APOLOGIES and any(map(_is_a_card, sentence)):  # It may correct one of the cards.
        return True
    if token.stem in ("think", "tank"):  # They do not matter in `Bob thinks it over and folds`.
        return _is_beside_the_verb(talk.tokens, at)
    if _always_matters(token) or _is_the_verbs_object(talk.tokens, at):
        return True
    is_a_noun, verb_is_weak = _follows_a_determiner(talk.tokens, at), _has_only_weak_cues(talk.tokens)
    if token.stem in talk.known and not token.respelled:
        is_another_verb = token.stem in verb_words and not is_a_noun
        return is_another_verb and (verb_is_weak or _is_beside_the_verb(talk.tokens, at))
    if is_a_noun and verb_is_weak:  # `Dee is in the kitchen`
        return True
    return _could_be_a_figure_or_card(token) or _could_be_a_name(token, talk, sentence)


def _always_matters(token: Token) -> bool:
    return bool(token.player or token.amount is not None or token.count or token.stem in english.NEVER_PASSED)


def _follows_a_determiner(tokens: Sequence[Token], at: int) -> bool:
    return at > 0 and tokens[at - 1].text.lower() in english.DETERMINERS


def _is_the_verbs_object(tokens: Sequence[Token], at: int) -> bool:
    """Whether it gives the verb another meaning, as in `Bob calls his wife` and `close the door`."""
    return _follows_a_determiner(tokens, at) and tokens[max(at - 2, 0)].role == CUE


def _has_only_weak_cues(tokens: Sequence[Token]) -> bool:
    """Whether the saying was found only by words as common as `is`, `in` and `out`."""
    weak = english.FILLER | english.PREPOSITIONS | {"out", *PARTIES}
    return all(token.stem in weak for token in tokens if token.role == CUE)


def _could_be_a_figure_or_card(token: Token) -> bool:
    return any(map(str.isdigit, token.text)) or CARD_WORD.fullmatch(token.text) is not None


def is_accounted_for(token: Token, words: Collection[str]) -> bool:
    """Whether a token that is left over is harmless: a cue, a preposition, filler, or one of the saying's `words`."""
    if token.role in (CUE, MARKER):
        return True
    if token.player or token.amount is not None:
        return False
    is_filler = token.stem in english.FILLER or token.stem == ","
    return (is_filler or token.stem in words) and not (token.respelled and token.stem not in english.TURNS)


def _is_a_card(token: Token) -> bool:
    return token.has_suits or token.stem in english.SUIT_WORDS


def _is_beside_the_verb(tokens: Sequence[Token], at: int) -> bool:
    """Whether this word is in the same clause as a cue, with no comma or `and` between them."""
    spans = (tokens[min(at, cue) : max(at, cue)] for cue, token in enumerate(tokens) if token.role == CUE)
    return any(all(token.stem not in english.JOINING for token in span) for span in spans)


def _could_be_a_name(token: Token, talk: Talk, sentence: Sequence[Token]) -> bool:
    """Whether an unknown word could be a name: it has a capital, stands for the subject, or is listed with a player."""
    at = next(at for at, each in enumerate(sentence) if each.text == token.text)
    pairs = (sentence[max(at - 2, 0) : at][::-1], sentence[at + 1 : at + 3])
    is_listed = any(len(pair) == 2 and pair[0].stem == "and" and pair[1].player for pair in pairs)
    after = talk.tokens[talk.tokens.index(token) :]
    is_subject = talk.lacks_subject and any(each.role == CUE for each in after)
    return is_listed or is_subject or (at > 0 and token.text.istitle())


def is_a_recollection(tokens: Sequence[Token]) -> bool:
    """Whether the sentence tells how things were, like `Cy was in for 100`. A passive like `Bob was paid` does not."""
    return any(
        token.text.lower() in ("was", "had")
        and not (following.role == CUE and following.text.lower() != following.stem)
        for token, following in pairwise([*tokens, COMMA])
    )


def has_a_loose_denial(tokens: Sequence[Token]) -> bool:
    """Whether a cue's denial is parted from its verb. In `does not replace`, they must stand together."""
    return any(
        token.stem in english.DENIALS and token.role == CUE and following.role != CUE
        for token, following in pairwise(tokens)
    )


def is_two_turns(tokens: Sequence[Token], cue: Sequence[str]) -> bool:
    """Whether the tokens hold a second turn besides the cue's.

    `fold fold`, `call, raise` and `all in and a call` are two turns; `calls the raise` and `bets all in` are one.
    """
    verb = next((at for at, token in enumerate(tokens) if token.role == CUE and token.stem == cue[0]), None)
    for at, token in enumerate(tokens):
        if verb is None or token.role == CUE or not (token.stem in english.TURNS or token.stem == cue[0]):
            continue
        is_noun = _follows_a_determiner(tokens, at)
        is_apart = any(each.stem in english.JOINING for each in tokens[min(at, verb) : max(at, verb)])
        pair = {token.stem, cue[0]}
        if pair <= english.TURNS and is_apart and not (is_noun and tokens[at - 1].stem == "the"):
            return True
        if not is_noun and pair != {"call", "allin"} and (pair & english.PASSIVE_TURNS or len(pair) == 1):
            return token.stem in english.TURNS or abs(at - verb) == 1
        if not is_noun and pair == {"call", "allin"} and (at < verb) == (token.stem == "allin"):
            return True
    return False
