"""A sentence cut into tokens: names, amounts, and words without their tense."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from referee.errors import Refused
from referee.language.names import CARD_WORD, Names, typed
from referee.language.talk import english
from referee.money.amounts import Money, Player, looks_like_amount, read_amount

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
_SAID_OF_A_SEAT = ("complete", "open", "make", "defend", "give", "come", "see", "flat", "toss", "throw", "lead")
_STREETS = {"f": "flop", "t": "turn", "r": "river"}

Positions = Mapping[str, Sequence[Player]]  # Who is meant by `button`, `sb`, `bb`, `utg`, `blind` and `all`.


class Token(Struct, frozen=True):
    text: str  # As typed.
    stem: str = ""  # In lower case and without its tense. A name has none.
    player: Player | None = None
    amount: Money | None = None
    count: int = 0  # Of players who are not named, as in `both call` and `three limpers`.
    mended: bool = False  # Whether the dealer typed something a letter away.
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


def tokens_of(
    sentence: str, names: Names, known: Collection[str], positions: Positions, mended: Collection[str] = ()
) -> list[Token]:
    """`known` are the words of all sayings. A seated player's name outranks them, and they outrank a prefix."""
    pieces = [part for piece in _PIECE.findall(_ASIDE.sub(" ", sentence)) for part in _taken_apart(piece, names)]
    tokens: list[Token] = []
    while pieces:
        length = next((n for n in (3, 2) if pieces[n - 1 :] and names.whole(f'"{" ".join(pieces[:n])}"')), 1)
        word = f'"{" ".join(pieces[:length])}"' if length > 1 else pieces[0]
        del pieces[:length]
        is_article = word.lower() != "an" or "".join(pieces)[:1].lower() in (*"aeiouh8",)
        tokens.append(replace(_token(word, names, known if is_article else ()), mended=word in mended))
    tokens = _with_counts(_with_numbers(_with_idioms(tokens)), len(positions.get("all", ())))
    return _with_dittos(_with_positions(_in_context(tokens), positions))


def _taken_apart(piece: str, names: Names) -> list[str]:
    """`Bob's` is `Bob is`, `doesn't` is `does not`, and `all-in` is `all in`."""
    piece = piece if names.whole(piece) else piece.rstrip(".")
    if not piece or piece[0] == '"' or names.whole(piece) or (looks_like_amount(piece) and piece[0] != "+"):
        return [piece] if piece else []
    if contracted := _CONTRACTION.fullmatch(piece):
        return ["not"] if contracted[2] else [*_taken_apart(contracted[1], names), "'s"]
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
    """`two thousand five hundred`, `2 grand`, `50 cents`, `a buck`. Words that make no one number stay apart."""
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
    """The words of a number at the start. `and` is one only in `hundred and ten`."""

    def is_one(token: Token) -> bool:
        return token.stem in english.NUMBER_WORDS or token.stem in _MULTIPLES

    run = list(takewhile(is_one, tokens))
    after = tokens[len(run) :]
    if run and run[-1].stem in _MULTIPLES and after[1:] and after[0].stem == "and" and is_one(after[1]):
        return [*run, after[0], *_number_words(after[1:])]
    return run


def _as_numbers(run: Sequence[Token]) -> list[Token]:
    if len(run) > 1 and all(token.text.lower() == token.stem for token in run):
        from text_to_num import text2num

        with suppress(ValueError):
            number = text2num(" ".join(token.stem for token in run).replace("grand", "thousand"), "en")
            return [Token(" ".join(token.text for token in run), "number", amount=100 * number)]
    values = english.NUMBER_WORDS | _MULTIPLES
    # `a pair of tens` and `two twenties` hold no amount of ten or twenty.
    return [replace(token, amount=100 * values[token.stem]) if token.text.lower() in values else token for token in run]


def _with_counts(tokens: list[Token], still_in: int) -> list[Token]:
    """`three limpers`, `fold x3` and `both call` are so many turns. In `all three`, a right number adds nothing."""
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


def _in_context(tokens: list[Token]) -> list[Token]:
    """Some words mean another thing beside their neighbours, and get another stem."""
    padded = [COMMA, COMMA, *tokens, COMMA, COMMA]
    return [
        Token(stem if token.text.isalpha() and len(token.text) == 1 else token.text, stem)
        if (stem := _stem_between(padded[at : at + 2], token, padded[at + 3 :]))
        else token
        for at, token in enumerate(tokens)
    ]


def _stem_between(before: list[Token], token: Token, after: list[Token]) -> str:
    word, last, following = token.text.lower(), before[-1], after[0]
    if token.player and word in english.NAMES_THAT_ARE_VERBS and any(map(_is_a_person, (last, following))):
        return "will"  # `Sue will rebuy`, `mark Raj in`
    if word == "'s" and last.player and following.text in ("call", "bet") and after[1] is COMMA:
        return "will"  # `Raj's call` says whose turn it is.
    if token.stem == "allin" and last.stem in ("we", "they"):
        return "?"
    if word == "to" and following.stem in english.TURNS:
        return "" if last.stem in ("decide", "choose", "want") else "will"  # `6 to call` is no call.
    if word == "to" and last.player and following.stem in ("pay", "buy", "buyin", "rebuy", "cashout", "give", "send"):
        return "will"
    if word == "right" and following is COMMA and before[0] is not COMMA and last.stem != "is":
        return "?"
    if word == "as" and following.stem in english.JOINING:
        return "ace-of-spades"
    if word == "will" and last.player and following.stem in (*english.TURNS, "see", "match"):
        return "do"  # `Dee will see that` is how a call is announced.
    if token.stem == "want" and following.stem == "to" and after[1].stem in english.TURNS:
        return "do"
    if word == "who" and (last.player or last.stem in ("people", "player", "only")):
        return "that"
    if word == "who" and last.stem == "," and (before[0].player or before[0].stem.endswith("-blind")):
        return "she"
    if word in _STREETS and last is COMMA and following.has_suits:
        return _STREETS[word]
    if word == "k" and following is COMMA and (last is COMMA or last.player):
        return "check"
    if word == "too" and last.player and before[0].stem in english.JOINING:
        return "ditto"
    if word == "no" and last is COMMA and (following.player or following.stem in english.SUBJECT_PRONOUNS):
        return "correction"
    if word == "left" and any(each.amount is not None for each in before):
        return "remain"  # `60 left` has nothing to do with leaving.
    if word == "a" and _is_a_turn(following, after[1]):
        return "allin"
    if word == "a" and (following.text.lower() == "a" or following is COMMA):  # With no noun, it is no article.
        return "allin" if last.stem in english.TURNS else "ace"
    if word == "all" and last.player and before[0].stem in english.JOINING and following.stem != "in":
        return "also"  # `Bob, Cy and Dee all fold`
    if last.text.lower() == "a" and re.fullmatch("[2-9]|10", word) and following.stem in english.JOINING:
        return word  # `a 5` is a card.
    return ""


def _is_a_person(token: Token) -> bool:
    return bool(token.player) or token.stem in english.SUBJECT_PRONOUNS


def _is_a_turn(following: Token, then: Token) -> bool:
    """Whether `a` before these is a turn, as in `a f f`, and no article."""
    if following.stem in english.JOINING or len(then.text) == 1:
        return then.stem in english.TURNS or (following.stem in english.TURNS and len(following.text) == 1)
    return following.stem in english.TURNS and (len(following.text) == 1 or then.stem in english.PASSIVE_TURNS)


def _with_positions(tokens: list[Token], positions: Positions) -> list[Token]:
    """In `button calls` and `folds to the big blind`, a position is a player."""
    result: list[Token] = []
    for token, following in zip(tokens, [*tokens[1:], COMMA], strict=False):
        players, before = (
            positions.get(token.stem, ()) if token.stem != "all" else (),
            [each.stem for each in result if each.stem != "the"],
        )
        if players and before[-1:] == ["to"] and not english.PASSIVE_TURNS.isdisjoint(before):
            result.append(name_token(players[0]))
        elif players and (following.stem in english.TURNS or following.stem in _SAID_OF_A_SEAT):
            result += map(name_token, players)
        else:
            result.append(token)
    return result


def _with_dittos(tokens: list[Token]) -> list[Token]:
    """`Bob folds and so does Cy`."""
    result = list(tokens)
    for at, token in enumerate(tokens):
        turns = [each.stem for each in tokens[:at] if each.stem in english.TURNS]
        if token.stem == "ditto" and turns and turns[-1] in english.PASSIVE_TURNS:
            name = list(takewhile(lambda each: each.player, tokens[at + 1 :]))
            result[at : at + len(name) + 1] = [*name, replace(token, stem=turns[-1])]
    return result
