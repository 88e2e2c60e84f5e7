"""A game as it is called at a table: `2 card guts, weenie rule`, `stud, deuces wild`, `$5 plo bomb pot`."""

from collections.abc import Sequence

from referee.games.setup import catalogue
from referee.games.setup.calls import read_call, set_up
from referee.games.setup.catalogue import squeezed
from referee.games.setup.descriptions import Shelf
from referee.hand.game import Game
from referee.language import english
from referee.language.talk import Talk, Token
from referee.money.amounts import plain

_LONGEST_NAME = 5
_EVERYDAY = {
    "football",
    "baseball",
    "chinese",
    "indian",
    "irish",
    "twist",
    "flip",
    "spit",
    "london",
    "chicago",
    "elevator",
}
_LIMITS = {("pot", "limit"): "pot", ("pl",): "pot", ("nl",): "none"}
_SPLIT = (("high", "low"), ("eight-or-better",), ("split", "pot"))


def spoken_call(talk: Talk, shelf: Shelf, last: Sequence[str]) -> list[str]:
    """The words of the `deal` line, or none. A bomb pot alone is one of the `last` game."""
    stems = {token.stem for token in talk.tokens}
    if (
        stems & _EVERYDAY
        and stems & {"is", "have", "get", "go", "like"}
        and not stems & {"deal", "play", "game", "next"}
    ):
        return []  # `the football is on`, `Ann got the chinese`.
    split = sum(_take_phrase(talk, phrase) for phrase in _SPLIT)
    game = _take_game(talk, shelf)
    if game and split and (twin := catalogue.find_game(f"{game.name} hi lo")):
        game = set_up(read_call([twin.name], {}, shelf))[0]
    words = [game.name] if game else list(last[:1]) if any(token.stem == "bomb" for token in talk.tokens) else []
    if not words:
        return []
    game = game or set_up(read_call(words, {}, shelf))[0]
    size = _amount_beside(talk, "card")
    for phrase, limit in _LIMITS.items():
        if _take_phrase(talk, phrase) and limit != game.defaults.get("limit", "pot"):
            words.append(f"limit={limit}")
    if split and game.way != "hilo":
        words.append("hilo")
    said = {}
    for variation in sorted(game.variations, key=lambda each: -len(each.name)):
        spellings = (tuple(name.split("-")) for name in (variation.name, *variation.aliases))
        said[variation.name] = any(_take_phrase(talk, phrase) for phrase in spellings) and not game.has(variation.name)
    words += [variation.name for variation in game.variations if said[variation.name]]
    if size and (size != str(game.cards) or "cards" in game.settings):
        words.append(f"cards={size}")
    return words + sorted(_settings(talk), reverse=True)


def _settings(talk: Talk) -> list[str]:
    words = []
    if any(_take_phrase(talk, (word, "board")) for word in ("double", "two", "2")):
        words.append("boards=2")
    for key in ("cap", "ante"):
        if amount := _amount_beside(talk, key):
            words.append(f"{key}={amount}")
    if pair := talk.pair():
        words.append(f"limit={pair}" if talk.take("limit", "fixed") else f"blinds={pair}")
    if talk.take("wild"):
        plural = [t for t in talk.tokens if t.is_spade_or_plural]  # `2s wild` is no spade.
        talk.tokens = [Token(t.text[:-1], t.stem) if t in plural else t for t in talk.tokens]
        words.append("wild=" + ",".join(dict.fromkeys(card[0] for card in talk.cards().split())))
    if talk.take("bomb"):
        talk.take("pot")
        words.append(f"bomb={talk.amount()}")
    return words


def _take_game(talk: Talk, shelf: Shelf) -> Game | None:
    """The longest run of words that names a game. Figures may be in words, and words in figures."""
    tokens, names = talk.tokens, {spelling: game.name for spelling, game in catalogue.by_spelling().items()}
    names = {squeezed(own): own for own in shelf.names()} | names
    # In `auction guts`, the first word is a variation of the second, though it is a game too.
    games = [game for token in tokens if (game := catalogue.find_game(token.text))]
    variations = {variation.name for game in games for variation in game.variations}
    names = {spelling: name for spelling, name in names.items() if name not in variations}
    for length in range(min(_LONGEST_NAME, len(tokens)), 0, -1):
        for at in range(len(tokens) - length + 1):
            run = tokens[at : at + length]
            is_english = run[0].text == "a" or run[0].stem == "other"  # `a 5 dollar bomb pot` is not A-5.
            if is_english or any(token.player or token.stem == "," for token in run):
                continue
            figures = [plain(t.amount) if t.amount and t.text.isalpha() else t.text for t in run]
            in_words = [
                english.NUMBERS.get(t.amount // 100, t.text) if t.amount and t.text.isdigit() else t.text for t in run
            ]
            for spelling in dict.fromkeys(map("".join, ([token.text for token in run], figures, in_words))):
                if name := names.get(squeezed(spelling)):
                    del tokens[at : at + length]
                    return set_up(read_call([name], {}, shelf))[0]
    return None


def _take_phrase(talk: Talk, phrase: tuple[str, ...]) -> bool:
    for at in range(len(talk.tokens)):
        run = talk.tokens[at : at + len(phrase)]
        if len(run) == len(phrase) and all(
            word in (t.stem, t.text.lower()) for word, t in zip(phrase, run, strict=True)
        ):
            del talk.tokens[at : at + len(phrase)]
            return True
    return False


def _amount_beside(talk: Talk, stem: str) -> str:
    """`cap 20`, `a $20 cap`, `capped at 20`. A number of cards comes before the word."""
    at = next((at for at, token in enumerate(talk.tokens) if token.stem == stem), None)
    places = [] if at is None else [at - 1] if stem == "card" else [at + 1, at - 1, at + 2, at + 3]
    for place in places:
        if at is not None and 0 <= place < len(talk.tokens) and (amount := talk.tokens[place].amount):
            talk.tokens = [token for each, token in enumerate(talk.tokens) if each not in (at, place)]
            return plain(amount)
    return ""
