"""Settings as they are said: `one-eyed jacks wild`, `high spade in the hole splits`, `dollar ante`."""

from collections.abc import Mapping, Sequence
from itertools import pairwise, takewhile

from referee.hand.game import Game
from referee.language.talk.english import SUIT_WORDS
from referee.language.talk.talk import Talk
from referee.language.talk.tokens import COMMA, Token
from referee.money.amounts import Money, plain

_NICKNAMES = {
    ("one", "eyed", "jack"): "JhJs",
    ("one", "eyed", "king"): "Kd",
    ("suicide", "king"): "Kh",
    ("man", "with", "the", "axe"): "Kd",
}
_BETWEEN_CARDS = (",", "and", "the", "of", "is", "are")
_FOR_HALF = ("split", "half", "take", "get", "win", "for", "the", "pot", "in", "hole")
_PRICES = {"cap": "cap", "max": "cap", "ante": "ante", "bomb": "bomb"}
_FEES = ("fee", "replace", "replacement", "replaces", "replacements", "swap", "draw", "call")
_COINS = {"dollar": 100, "buck": 100, "quid": 100, "pound": 100, "euro": 100, "quarter": 25, "dime": 10, "nickel": 5}


def take_phrase(talk: Talk, phrase: tuple[str, ...]) -> bool:
    at = _find(talk.tokens, phrase)
    if at is not None:
        del talk.tokens[at : at + len(phrase)]
    return at is not None


def take_half(talk: Talk) -> list[str]:
    stems = [token.stem.strip('"') for token in talk.tokens]
    for at, (way, suit) in enumerate(pairwise(stems)):
        if way in ("high", "low") and suit in SUIT_WORDS:
            start = at - (stems[at - 1 : at] == ["half"])  # `half="high spade"`, among other words.
            end = at + 2 + len(list(takewhile(_FOR_HALF.__contains__, stems[at + 2 :])))
            said = set(stems[start:end])
            if said & {"split", "half"} or ("hole" in said and "pot" not in said):
                del talk.tokens[start:end]
                return [f"half={way}-{suit}"]
    return []


def take_wild(talk: Talk) -> list[str]:
    """Take the cards that stand before each `wild`, or else after it, and return them as a `wild=` setting."""
    if _find(talk.tokens, ("wild",)) is None:
        return []
    for phrase, named in _NICKNAMES.items():
        if (at := _find(talk.tokens, phrase)) is not None:
            talk.tokens[at : at + len(phrase)] = [Token(named, named)]
    cards: list[str] = []
    while (at := _find(tokens := talk.tokens, ("wild",))) is not None:
        start, end = at, at + 1
        while start and _names_a_card(tokens, start - 1):
            start -= 1
        if not _cards(tokens[start:at]):
            while end < len(tokens) and _names_a_card(tokens, end):
                end += 1
        cards += _cards(tokens[start:end])
        talk.tokens = [*tokens[:start], COMMA, *tokens[end:]]
    return [f"wild={','.join(dict.fromkeys(cards))}"]


def take_prices(talk: Talk, game: Game) -> list[str]:
    """Take prices like `dollar ante` as settings. Things and amounts are paired in order, if equal in number."""
    fees = dict.fromkeys(_FEES if "fee" in game.settings else (), "fee") | {name: name for name in game.fees}
    # A fee's name may be no price at all, as in `I call Kenosha` or `Woolworth, ante five`.
    per_card = {"card": "fee"} if "fee" in game.settings else {}
    return (
        _take_paired_prices(talk, _PRICES | fees)
        or _take_paired_prices(talk, _PRICES | per_card)
        or _take_paired_prices(talk, _PRICES)
    )


def _take_paired_prices(talk: Talk, keys: Mapping[str, str]) -> list[str]:
    tokens = talk.tokens
    things = {at: keys[token.stem] for at, token in enumerate(tokens) if token.stem in keys and not _is_sum(tokens, at)}
    amounts = {at: amount for at in range(len(tokens)) if at not in things and (amount := _amount(tokens, at))}
    if len(things) != len(amounts):
        return []
    talk.tokens = [token for at, token in enumerate(tokens) if at not in things and at not in amounts]
    return [f"{key}={plain(amount)}" for key, amount in zip(things.values(), amounts.values(), strict=True)]


def _is_sum(tokens: Sequence[Token], at: int) -> bool:
    """Whether the token is the number in a sum of money. In `two dollars` it is not the name of a fee."""
    return bool(tokens[at].amount) and any(token.stem in _COINS for token in tokens[at + 1 : at + 2])


def _amount(tokens: Sequence[Token], at: int) -> Money | None:
    """The amount that a token gives, or None. `dollar` is one in `dollar ante`, and not in `two dollar ante`."""
    is_a_unit = at > 0 and tokens[at - 1].amount is not None
    return tokens[at].amount or (None if is_a_unit else _COINS.get(tokens[at].stem))


def _names_a_card(tokens: Sequence[Token], at: int) -> bool:
    token, before = tokens[at], tokens[at - 1] if at else COMMA
    if token.text in ("a", "at", "as") or (token.amount and before.stem in (*_PRICES, *_FEES, "at", "card")):
        return False
    if token.amount and any(after.stem in (*_PRICES, *_COINS, "card") for after in tokens[at + 1 : at + 2]):
        return False
    return token.stem in _BETWEEN_CARDS or token.stem in SUIT_WORDS or bool(Talk([token], ()).cards())


def _cards(tokens: Sequence[Token]) -> list[str]:
    """Read the tokens as cards. `2s` and `Js` are plurals, unless other cards are typed with their suits."""
    pairs = [token for token in tokens if len(token.text) <= 3 and Talk([token], ()).cards()[1:2] in (*"cdhs",)]
    plurals = pairs if all(token.text[-1] in "sS" for token in pairs) else []
    cards: list[str] = []
    run: list[Token] = []
    # Read in parts, so that in `deuces and the jack of hearts` only the jack is a heart.
    for token in [*tokens, COMMA]:
        if token.stem in (",", "the") or (token.stem == "and" and run and run[-1].text.endswith("s")):
            cards, run = cards + Talk(run, ()).cards().split(), []
        else:
            run.append(Token(token.text[:-1], token.stem) if token in plurals else token)
    return cards


def _find(tokens: Sequence[Token], phrase: tuple[str, ...]) -> int | None:
    for at in range(len(tokens) - len(phrase) + 1):
        if all(word in (token.stem, token.text.lower()) for word, token in zip(phrase, tokens[at:], strict=False)):
            return at
    return None
