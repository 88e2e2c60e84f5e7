"""A sentence cut into tokens: names, amounts, and words without their tense."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from referee.errors import Refused
from referee.language.names import CARD_WORD, Names, typed
from referee.language.talk import english
from referee.money.amounts import Money, Player, looks_like_amount, read_amount
from referee.text import when

MOST_WORDS = 48
_PIECE = re.compile(r'"[^"]*"|(?:[^\s,:!?()\[\]]|(?<=\d),(?=\d))+|[,?]')
_ASIDE = re.compile(r"\((?:x|\s|(?:10|[2-9tjqka])[cdhs])+\)(?=\s*[a-z])", re.IGNORECASE)  # `Doc (X X) checks`
_CONTRACTION = re.compile(r"(.+?)(?:(n't)|'(?:s|re|ll|ve|m))", re.IGNORECASE)
_RUN_TOGETHER = re.compile(
    r"(?i)([br]|bet|raise|call)([$€£]?[0-9.]+)|([2-9]|10)(bet\w*|cards?|way)|(min|re)(raise\w*|bet\w*)"
)
RUN_OF_TURNS = re.compile("(?i)[xcf]{3,9}|[cf]{2}")
_SUITED = re.compile(r"(?i)(?:(?:10|[2-9tjqka])[cdhs♣♦♥♠]\ufe0f?)+")
_MULTIPLES = {"hundred": 100, "thousand": 1000, "grand": 1000}
_VERBS_AFTER_A_POSITION = ("complete", "open", "make", "defend", "give", "come", "see", "flat", "toss", "throw", "lead")
_MOVES_CASH = ("pay", "buy", "buyin", "rebuy", "cashout", "give", "send")
_STREETS = {"f": "flop", "t": "turn", "r": "river"}

Positions = Mapping[str, Sequence[Player]]  # Who is meant by `button`, `sb`, `bb`, `utg`, `blind` and `all`.


class Token(Struct, frozen=True):
    text: str  # As typed.
    stem: str = ""  # In lower case and without its tense. A name has none.
    player: Player | None = None
    amount: Money | None = None
    count: int = 0  # Of players who are not named, as in `both call` and `three limpers`.
    respelled: bool = False  # Whether it is a correction of what the dealer typed.
    role: str = ""  # In one reading of the sentence. See `roles.py`.

    @property
    def is_spade_or_plural(self) -> bool:
        """`7s` may be the seven of spades, or sevens."""
        return re.fullmatch("(?i)([2-9]|10)s", self.text) is not None

    @property
    def has_suits(self) -> bool:
        return not self.player and _SUITED.fullmatch(self.text) is not None


COMMA = Token(",", ",")


def name_token(player: Player) -> Token:
    return Token(typed(player), player=player)


def is_too_long(sentence: str) -> bool:
    """Whether a sentence is longer than any that a dealer says. Reading one would take too long."""
    return len(sentence.split(maxsplit=MOST_WORDS)) > MOST_WORDS or len(sentence) > 10 * MOST_WORDS


def tokens_of(
    sentence: str, names: Names, known: Collection[str], positions: Positions, respelled: Collection[str] = ()
) -> list[Token]:
    """Cut a sentence into tokens. `known` are the words of all sayings.

    A word is a seated player's name if it can be, else a known word, else the start of a name.
    """
    pieces = [part for piece in _PIECE.findall(_ASIDE.sub(" ", sentence)) for part in _split_piece(piece, names)]
    tokens: list[Token] = []
    while pieces:
        length = next((n for n in (3, 2) if pieces[n - 1 :] and names.whole(f'"{" ".join(pieces[:n])}"')), 1)
        word = f'"{" ".join(pieces[:length])}"' if length > 1 else pieces[0]
        del pieces[:length]
        is_article = word.lower() != "an" or "".join(pieces)[:1].lower() in (*"aeiouh8",)
        tokens.append(replace(_token(word, names, known if is_article else ()), respelled=word in respelled))
    tokens = _with_counts(_with_numbers(_with_idioms(tokens)), len(positions.get("all", ())))
    return _with_dittos(_with_positions(_in_context(tokens), positions))


def _split_piece(piece: str, names: Names) -> list[str]:
    """Split contractions and words that run together: `Bob's` into `Bob 's`, and `b10` into `b 10`."""
    piece = piece if names.whole(piece) else piece.rstrip(".")
    if not piece or piece[0] == '"' or names.whole(piece) or (looks_like_amount(piece) and piece[0] != "+"):
        return [piece] if piece else []
    if contracted := _CONTRACTION.fullmatch(piece):
        return ["not"] if contracted[2] else [*_split_piece(contracted[1], names), "'s"]
    if piece[-1] in "sS" and piece[1:] and names.whole(piece[:-1]) and not CARD_WORD.fullmatch(piece):
        return [piece[:-1], "'s"]
    if piece.lower() in english.IRREGULAR:  # Such as `c/r`, which is one turn.
        return [piece]
    if piece.lower().endswith("'d"):  # `KO'd`
        return [f"{piece[:-2]}ed"]
    if re.fullmatch("(?i)(x|check|b|bet)/(f|fold|c|call)", piece):  # That is one player's plan, and not two turns.
        return [piece]
    if RUN_OF_TURNS.fullmatch(piece):
        return list(piece)
    if piece[0] == "+" and piece[1:] and not names.whole(piece[1:]):
        return ["adds", piece[1:]]
    if together := _RUN_TOGETHER.fullmatch(piece):
        return [part for part in together.groups() if part]
    apart = re.split(r"(?<=[^\W\d])/(?=[^\W\d]|\d+[cdhs])|[-=]|([&+])", piece)
    return ["and" if part in "&+" else part for part in apart if part]


def _token(word: str, names: Names, known: Collection[str]) -> Token:
    if player := names.whole(word):
        return name_token(player)
    if re.fullmatch("([2-9TJQKA][cdhs]){2,}", word):  # `AsKs` has nothing to do with asking.
        return Token(word, word)
    stem = english.stem_of(word.lower(), known)
    if looks_like_amount(word) or re.fullmatch("(?i)[0-9.]+k", word):
        with suppress(Refused):
            amount = read_amount(word.rstrip("kK")) * (1000 if word[-1] in "kK" else 1)
            return Token(word, stem, amount=amount)
    if stem not in known and not CARD_WORD.fullmatch(word) and len(fits := names.starting(word)) == 1:
        return Token(word, player=fits[0])  # Left as typed, since money takes whole names.
    return Token(word, stem)


def _with_idioms(tokens: list[Token]) -> list[Token]:
    """Replace each idiom by one token with its meaning, trying the longest first."""
    result: list[Token] = []
    while tokens:
        for length in (4, 3, 2, 1):
            idiom = tuple(token.stem for token in tokens[:length])
            if length == 1 or (len(idiom) == length and idiom in english.IDIOMS):
                break
        # `Everyone's in` is no all-in.
        if length == 1 or (idiom == ("all", "in") and tokens[0].text.lower() != "all"):
            result.append(tokens[0])
            length = 1
        elif meaning := english.IDIOMS[idiom]:
            result.append(Token(" ".join(token.text for token in tokens[:length]), meaning))
        tokens = tokens[length:]
    return result


def _with_numbers(tokens: list[Token]) -> list[Token]:
    """Turn numbers in words into amounts: `two thousand five hundred`, `2 grand`, `50 cents`, `a buck`."""
    result: list[Token] = []
    while tokens:
        token, last, run = tokens[0], result[-1] if result else COMMA, _number_words(tokens)
        before, is_figure = last.amount or 0, last.amount and not last.text[-1].isalpha()
        if token.stem in _MULTIPLES and is_figure:
            result[-1], run = Token(f"{last.text} {token.text}", "number", amount=before * _MULTIPLES[token.stem]), []
        elif run:
            result += _as_numbers(run)
        elif token.stem == "and-a-half" and before:
            result[-1] = Token(f"{last.text} {token.text}", "number", amount=before + 50)
        elif token.stem in ("cent", "pence") and before and not before % 100:
            result[-1] = Token(token.text, "cents", amount=before // 100)
        elif token.stem in english.COINS and last.stem == "a":
            result[-1] = Token(token.text, token.stem, amount=100)
        else:
            result.append(token)
        tokens = tokens[len(run) or 1 :]
    return result


def _number_words(tokens: Sequence[Token]) -> list[Token]:
    """The run of number words that the tokens start with. It includes the `and` of `hundred and ten`."""

    def is_one(token: Token) -> bool:
        return token.stem in english.NUMBER_WORDS or token.stem in _MULTIPLES

    run = list(takewhile(is_one, tokens))
    after = tokens[len(run) :]
    if run and run[-1].stem in _MULTIPLES and after[1:] and after[0].stem == "and" and is_one(after[1]):
        return [*run, after[0], *_number_words(after[1:])]
    return run


def _as_numbers(run: Sequence[Token]) -> list[Token]:
    """One amount for the whole run if it makes one number, and otherwise one for each word."""
    if len(run) > 1 and all(token.text.lower() == token.stem for token in run):
        from text_to_num import text2num

        with suppress(ValueError):
            number = text2num(" ".join(token.stem for token in run).replace("grand", "thousand"), "en")
            return [Token(" ".join(token.text for token in run), "number", amount=100 * number)]
    values = english.NUMBER_WORDS | _MULTIPLES
    # `a pair of tens` and `two twenties` hold no amount of ten or twenty.
    return [replace(token, amount=100 * values[token.stem]) if token.text.lower() in values else token for token in run]


def _with_counts(tokens: list[Token], still_in: int) -> list[Token]:
    """Mark the numbers that count players: `three limpers`, `fold x3`, `both call`.

    The number in `all three` is dropped if that many are still in.
    """
    result: list[Token] = []
    for token in tokens:
        last, before = (result[-1:] or [COMMA])[0], (result[-2:-1] or [COMMA])[0]
        if last.stem == "all" and token.text.isalpha() and token.amount == 100 * still_in:
            continue
        if last.stem in english.PASSIVE_TURNS and re.fullmatch("(?i)x[2-9]", token.text):
            token = Token(token.text, "count", count=int(token.text[1]))
        many = 1 if last.text.lower() == "a" else (last.amount or 0) / 100
        is_plural = token.stem in english.PASSIVE_TURNS and token.text.lower() == f"{token.stem}s"
        if many in range(1, 10) and (token.stem in english.TURN_TAKERS or (is_plural and before is COMMA)):
            result[-1] = Token(last.text, "count", count=int(many))
            token = replace(token, stem=english.TURN_TAKERS.get(token.stem, token.stem))
        result.append(replace(token, count=2) if token.stem == "both" else token)
    return result


class _Context(NamedTuple):
    """A token with two neighbours on each side. Past either end of the sentence, they are commas."""

    second_last: Token
    last: Token
    token: Token
    following: Token
    second_following: Token

    @property
    def word(self) -> str:
        return self.token.text.lower()


def _in_context(tokens: list[Token]) -> list[Token]:
    """Give another stem to each word whose neighbours change its meaning. The first rule that returns one decides."""
    padded, result = [COMMA, COMMA, *tokens, COMMA, COMMA], []
    for at, token in enumerate(tokens):
        context = _Context(*padded[at : at + 5])
        stem = next(filter(None, (rule(context) for rule in _CONTEXT_RULES)), "")
        is_one_letter = token.text.isalpha() and len(token.text) == 1
        result.append(Token(stem if is_one_letter else token.text, stem) if stem else token)
    return result


def _not_done_yet(at: _Context) -> str:
    """`will`, for a word that puts the action in the future: `Sue will rebuy`, `Raj's call`, `6 to call`."""
    is_beside_a_person = _is_a_person(at.last) or _is_a_person(at.following)
    if at.token.player and at.word in english.NAMES_THAT_ARE_VERBS and is_beside_a_person:
        return "will"
    if at.word == "'s" and at.last.player and at.following.text in ("call", "bet") and at.second_following is COMMA:
        return "will"
    if at.word == "to" and at.following.stem in english.TURNS:
        return when(at.last.stem not in ("decide", "choose", "want"), "will")
    return when(at.word == "to" and at.last.player and at.following.stem in _MOVES_CASH, "will")


def _announced_turn(at: _Context) -> str:
    """`do`, since `Dee will see that` and `Dee wants to call` announce a turn that is taken now."""
    if at.word == "will" and at.last.player and at.following.stem in (*english.TURNS, "see", "match"):
        return "do"
    return when(
        at.token.stem == "want" and at.following.stem == "to" and at.second_following.stem in english.TURNS, "do"
    )


def _unmarked_question(at: _Context) -> str:
    """`?`, for `we all in` and for a closing `right`."""
    if at.token.stem == "allin" and at.last.stem in ("we", "they"):
        return "?"
    ends_a_sentence = at.following is COMMA and at.second_last is not COMMA
    return when(at.word == "right" and ends_a_sentence and at.last.stem != "is", "?")


def _relative_who(at: _Context) -> str:
    """`who` asks nothing in `the player who called` or `to Bob, who folds`."""
    if at.word != "who":
        return ""
    if at.last.player or at.last.stem in ("people", "player", "only"):
        return "that"
    return when(at.last.stem == "," and (at.second_last.player or at.second_last.stem.endswith("-blind")), "she")


def _shorthand(at: _Context) -> str:
    """A letter for a street or a check: `f Ah Kd 7c`, `Bob k`."""
    if at.word in _STREETS and at.last is COMMA and at.following.has_suits:
        return _STREETS[at.word]
    return when(at.word == "k" and at.following is COMMA and (at.last is COMMA or at.last.player), "check")


def _letter_a(at: _Context) -> str:
    """With no noun after it, `a` is no article, but an all-in or an ace."""
    if at.word != "a":
        return ""
    if _is_a_turn(at.following, at.second_following):
        return "allin"
    if at.following.text.lower() == "a" or at.following is COMMA:
        return "allin" if at.last.stem in english.TURNS else "ace"
    return ""


def _card(at: _Context) -> str:
    """At the end of a part, `as` and the 5 in `a 5` are cards."""
    if at.following.stem not in english.JOINING:
        return ""
    if at.word == "as":
        return "ace-of-spades"
    return when(at.last.text.lower() == "a" and re.fullmatch("[2-9]|10", at.word), at.word)


def _after_a_list_of_names(at: _Context) -> str:
    """`and Cy too` repeats the turn before, and `all` adds nobody in `Bob, Cy and Dee all fold`."""
    if not (at.last.player and at.second_last.stem in english.JOINING):
        return ""
    return "ditto" if at.word == "too" else when(at.word == "all" and at.following.stem != "in", "also")


def _leading_no(at: _Context) -> str:
    """`no Bob folded` corrects the last line, and denies nothing."""
    return when(at.word == "no" and at.last is COMMA and _is_a_person(at.following), "correction")


def _chips_left(at: _Context) -> str:
    """`60 left` has nothing to do with leaving."""
    return when(at.word == "left" and (at.last.amount is not None or at.second_last.amount is not None), "remain")


_CONTEXT_RULES = (
    _not_done_yet,
    _announced_turn,
    _unmarked_question,
    _relative_who,
    _shorthand,
    _letter_a,
    _card,
    _after_a_list_of_names,
    _leading_no,
    _chips_left,
)


def _is_a_person(token: Token) -> bool:
    return bool(token.player) or token.stem in english.SUBJECT_PRONOUNS


def _is_a_turn(following: Token, then: Token) -> bool:
    """Whether `a` before these is a turn, as in `a f f`, and no article."""
    if following.stem in english.JOINING or len(then.text) == 1:
        return then.stem in english.TURNS or (following.stem in english.TURNS and len(following.text) == 1)
    return following.stem in english.TURNS and (len(following.text) == 1 or then.stem in english.PASSIVE_TURNS)


def _with_positions(tokens: list[Token], positions: Positions) -> list[Token]:
    """Replace a position by its player's name, as in `button calls` and `folds to the big blind`."""
    result: list[Token] = []
    for token, following in zip(tokens, [*tokens[1:], COMMA], strict=False):
        players = positions.get(token.stem, ()) if token.stem != "all" else ()
        before = [each.stem for each in result if each.stem != "the"]
        if players and before[-1:] == ["to"] and not english.PASSIVE_TURNS.isdisjoint(before):
            result.append(name_token(players[0]))
        elif players and (following.stem in english.TURNS or following.stem in _VERBS_AFTER_A_POSITION):
            result += map(name_token, players)
        else:
            result.append(token)
    return result


def _with_dittos(tokens: list[Token]) -> list[Token]:
    """Spell out a repeated turn: `Bob folds and so does Cy` becomes `Bob folds and Cy fold`."""
    result = list(tokens)
    for at, token in enumerate(tokens):
        turns = [each.stem for each in tokens[:at] if each.stem in english.TURNS]
        if token.stem == "ditto" and turns and turns[-1] in english.PASSIVE_TURNS:
            name = list(takewhile(lambda each: each.player, tokens[at + 1 :]))
            result[at : at + len(name) + 1] = [*name, replace(token, stem=turns[-1])]
    return result
