"""A game as it is called at a table: `2 card guts, weenie rule`, `stud, deuces wild`, `$5 plo bomb pot`."""

from collections.abc import Mapping, Sequence

from referee.games.common.pages import side_names
from referee.games.setup import catalogue
from referee.games.setup.calls import LONGEST_NAME, read_call, set_up
from referee.games.setup.catalogue import squeezed
from referee.games.setup.descriptions import Shelf
from referee.games.setup.spoken_settings import take_half, take_phrase, take_prices, take_wild
from referee.hand.game import Game
from referee.hand.rules import Rules
from referee.language.talk import english
from referee.language.talk.talk import Talk
from referee.money.amounts import plain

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
_BIG_BLINDS_IN_A_BOMB = 2
_LIMITS = {("pot", "limit"): "pot", ("pl",): "pot", ("nl",): "none"}
_SPLIT = (("high", "low"), ("high", "and", "low"), ("hilo",))


def spoken_call(talk: Talk, shelf: Shelf, house: Mapping[str, str], last: Sequence[str]) -> list[str]:
    """The words of the `deal` line, or none. A bomb pot alone is one of the `last` game."""
    stems = {token.stem for token in talk.tokens}
    if (
        stems & _EVERYDAY
        and stems & {"is", "have", "get", "go", "like"}
        and not stems & {"deal", "play", "game", "next"}
    ):
        return []  # `the football is on`, `Ann got the chinese`.
    ends_in_limit = bool(talk.tokens) and talk.tokens[-1].stem == "limit"
    half = take_half(talk)
    split = sum(take_phrase(talk, phrase) for phrase in _SPLIT)
    eight, halves = take_phrase(talk, ("eight-or-better",)), take_phrase(talk, ("split", "pot"))
    if split:
        talk.take("split")
    words = list(_take_name(talk, shelf) or (_bomb_pot_game(last, shelf) if "bomb" in stems else ()))
    if not words:
        return []
    if (split or eight or halves) and (twin := catalogue.find_game(f"{words[0]} hi lo")):
        words[0] = twin.name
    game, rules = set_up(read_call(words, house, shelf))
    if (size := _take_size(talk, game)) is None:
        return []
    words += _take_limit(talk, rules, may_be_fixed=not ends_in_limit)
    is_high_low = game.way == "hilo" and (game.has("hilo") or not game.written or _has_a_low(game, rules))
    if ((split or eight) and not is_high_low) or (halves and game.way != "hilo"):
        words.append("hilo")
    wild = take_wild(talk)
    words += [name for name in _take_variations(talk, game) if not game.has(name)]
    if game.way == "high" and not {"hilo", "low"} & set(words) and not half:
        talk.take("high")
    if talk.take("noqualifier") or (split and talk.take("regular")):
        words.append("qualifier=none")
    elif eight and not game.eight_or_better:
        words.append("qualifier=8")
    if talk.take("nowild") and (rules.wild or game.wild or (game.written and "wild" in game.written.description)):
        wild.append("wild=none")
    return words + size + sorted([*wild, *_take_stakes(talk, game, rules)], reverse=True) + half


def _has_a_low(game: Game, rules: Rules) -> bool:
    return list(side_names(game, rules)[:2]) == ["high", "low"]


def _bomb_pot_game(last: Sequence[str], shelf: Shelf) -> Sequence[str]:
    """The last game, if it can have a bomb pot; or else Omaha, as is usual."""
    return last[:1] if last and "bomb" in set_up(read_call(last[:1], {}, shelf))[0].settings else ("omaha",)


def _take_size(talk: Talk, game: Game) -> list[str] | None:
    """Take a number of cards, as in `three card holdem`, and return its setting. None if a stud game cannot have it."""
    for at, token in enumerate(talk.tokens):
        beside = [place for place in (at - 1, at + 1) if 0 <= place < len(talk.tokens) and talk.tokens[place].amount]
        if token.stem == "card" and beside and talk.tokens[beside[0]].text[0].isalnum():
            size = plain(talk.tokens[beside[0]].amount or 0)
            talk.tokens = [each for place, each in enumerate(talk.tokens) if place not in (at, beside[0])]
            if beside[0] < at and game.up_cards and game.written:
                return [] if size == str(game.sizes[0]) else None
            return [f"cards={size}"] if size != str(game.cards) or "cards" in game.settings or game.up_cards else []
    return []


def _take_limit(talk: Talk, rules: Rules, *, may_be_fixed: bool) -> list[str]:
    kinds = [kind for phrase, kind in _LIMITS.items() if take_phrase(talk, phrase)]
    words = [f"limit={kind}" for kind in kinds if kind != rules.limit.kind or len(set(kinds)) > 1]
    if pair := talk.pair():
        is_limit = sum(bool(talk.take(word)) for word in ("fixed", "limit")) and not talk.take("blind")
        talk.take("blind")
        return [*words, f"limit={pair}" if is_limit else f"blinds={pair}"]
    if may_be_fixed and talk.take("limit"):
        talk.take("fixed")
        small, big = rules.blinds
        if rules.limit.kind != "fixed":  # The small bet is the big blind.
            words.append(f"limit={plain(big)}/{plain(2 * big)}")
            words += [f"blinds={plain(small)}/{plain(big)}"] if small != big // 2 else []
    return words


def _take_variations(talk: Talk, game: Game) -> list[str]:
    said = set()
    for variation in sorted(game.variations, key=lambda each: -len(each.name)):
        if any(take_phrase(talk, tuple(name.split("-"))) for name in (variation.name, *variation.aliases)):
            said.add(variation.name)
    return [variation.name for variation in game.variations if variation.name in said]


def _take_stakes(talk: Talk, game: Game, rules: Rules) -> list[str]:
    two_boards = any(take_phrase(talk, (word, "board")) for word in ("double", "two", "2"))
    words = take_prices(talk, game)
    if talk.take("bomb"):  # With no price, which only a double board has a usual one for.
        words.append(f"bomb={plain(_BIG_BLINDS_IN_A_BOMB * rules.blinds[1]) if two_boards else ''}")
    if any(word.startswith("bomb=") for word in words):
        talk.take("pot")
    return [*words, "boards=2"] if two_boards else words


def _take_name(talk: Talk, shelf: Shelf) -> tuple[str, ...]:
    """Take the game's name, and return its `deal` words. In `stud, deuces wild` the game is Stud, not Deuces Wild."""
    # In `guts with an auction`, the last word is a variation of the first, though it is a game too.
    named = [game for token in talk.tokens if (game := catalogue.find_game(token.text))]
    variations = {variation.name for game in named for variation in game.variations}
    known = {spelling: words for spelling, words in catalogue.words_by_spelling().items() if spelling not in variations}
    games = {spelling: known[spelling] for spelling in catalogue.by_spelling() if spelling in known}
    own = {squeezed(name): (name,) for name in shelf.names()}
    tokens = list(talk.tokens)
    words = _take_longest(talk, known | own | games)
    beside = Talk(talk.tokens, talk.known)
    if words[1:] and (other := _take_longest(beside, own | games)):
        taken = set(map(id, talk.tokens)) - set(map(id, beside.tokens))
        talk.tokens = [token for token in tokens if id(token) not in taken]
        return other
    return words


def _take_longest(talk: Talk, names: Mapping[str, tuple[str, ...]]) -> tuple[str, ...]:
    """The longest run of words that is one of the names. Figures may be in words, and words in figures."""
    tokens = talk.tokens
    for length in range(min(LONGEST_NAME, len(tokens)), 0, -1):
        for at in range(len(tokens) - length + 1):
            run = tokens[at : at + length]
            is_english = run[0].text == "a" or run[0].stem == "other"  # `a 5 dollar bomb pot` is not A-5.
            if is_english or any(token.player for token in run):
                continue
            figures = [plain(t.amount) if t.amount and t.text.isalpha() else t.text for t in run]
            in_words = [
                english.NUMBERS.get(t.amount // 100, t.text) if t.amount and t.text.isdigit() else t.text for t in run
            ]
            for spelling in dict.fromkeys(map("".join, ([token.text for token in run], figures, in_words))):
                if words := names.get(squeezed(spelling)):
                    del tokens[at : at + length]
                    return words
    return ()
