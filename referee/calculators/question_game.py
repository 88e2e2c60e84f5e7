"""Find the game in a calculator's words, in any spelling that `deal` takes."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from referee.errors import Refused
from referee.games.setup import catalogue
from referee.games.setup.calls import LONGEST_NAME, known_chip, read_call, rules_of_any_game, set_up
from referee.games.setup.changes import CHANGES
from referee.games.setup.descriptions import Shelf
from referee.games.setup.spoken import spoken_call
from referee.hand.game import Game
from referee.hand.rules import HOUSE_RULES, Rules
from referee.language import lines
from referee.language.names import Names
from referee.language.reader import are_cards
from referee.language.talk import english
from referee.language.talk.talk import Talk
from referee.language.talk.tokens import tokens_of
from referee.money.amounts import Money, looks_like_amount

Words = Sequence[str]
VERSUS = ("vs", "vs.", "v", "versus", "against")
_ENDS_A_CALL = ("rule", "rules", "poker", "game")


class House(Struct, frozen=True):
    """What a calculator knows of the table: its own games and, inside a night, its house rules."""

    shelf: Shelf
    rules: Mapping[str, str] = {}
    tournament_chip: Money = 0  # The smallest chip of the running tournament.

    def game(self, words: Words) -> tuple[Game, Rules]:
        """The game that these words would deal."""
        return set_up(read_call(split_words(words), self.rules, self.shelf))

    def known_chip(self, words: Words) -> Money:
        """The smallest chip that the table is known to have in that game, or 0."""
        call = read_call(split_words(words), self.rules, self.shelf)
        return known_chip(call, *set_up(call), self.tournament_chip)

    def any_game(self, settings: Words = ()) -> Rules:
        return rules_of_any_game(self.rules, split_words(settings))


def split_words(words: Words) -> list[str]:
    """Split each word again, since one argument from the shell may hold several."""
    return [word for each in words for word in lines.words(lines.clean(each))]


def take_game(house: House, words: Words) -> tuple[list[str], list[str]]:
    """Split the words into a `deal` line and the rest. The game may be named first or after `in`, or not at all."""
    house = House(house.shelf.read_once(), house.rules)
    words = [part for word in words for part in (word.split() if set(word.split()) & {*VERSUS} else [word])]
    for at in (0, *(at + 1 for at, word in enumerate(words) if word.lower() == "in")):
        call, length = _leading_game(house, words[at:])
        if call:
            return call, [*words[: max(at - 1, 0)], *words[at + length :]]
    return [], list(words)


def _leading_game(house: House, words: Words) -> tuple[list[str], int]:
    """Read the longest game name at the start, with its variations and settings. Also returns its length in words."""
    most = next((at for at in range(len(words)) if _ends_the_name(words, at)), len(words))
    for length in range(min(most, LONGEST_NAME), 0, -1):
        if call := _as_typed(house, words[:length]) or _as_spoken(house, words[:length]):
            break
    else:
        return [], 0
    following = "".join(words[length : length + 1]).lower()
    if length == 1 and are_cards(words[0]) and following in VERSUS:
        return [], 0  # In `55 vs AK`, that is a pair of fives and not the game.
    plain, _ = house.game(call[:1])
    variations = {spelling for each in plain.variations for spelling in (each.name, *each.aliases)}
    settings = tuple(f"{rule}=" for rule in (*HOUSE_RULES, *CHANGES, *catalogue.plain_game(plain).settings))
    for at, word in enumerate(words[length:], start=length):
        if _is_money(words, at) or not (word.lower() in variations or word.startswith(settings)):
            return call, at
        call.append(word)
    return call, len(words)


def _ends_the_name(words: Words, at: int) -> bool:
    word = words[at].lower()
    is_the_board = word == "board" and "".join(words[at - 1 : at]).lower() not in ("double", "two", "2")
    return is_the_board or word in VERSUS or (at > 0 and "=" in word) or _is_money(words, at)


def _is_money(words: Words, at: int) -> bool:
    """Whether the word starts an amount, as in `pot 100` or `middle 100`. `middle` alone is a variation."""
    word, following = words[at].lower(), "".join(words[at + 1 : at + 2])
    return looks_like_amount(following or "-") and (word == "pot" or (word == "middle" and not are_cards(following)))


def _as_typed(house: House, words: Words) -> list[str]:
    """The words as a `deal` line, if `deal` would take them as they are; or else nothing."""
    said = split_words(words)
    starts = (" ".join(said[:length]).lower() for length in range(1, len(said) + 1))
    if not any(catalogue.find_words(start) or house.shelf.find(start) for start in starts):
        return []
    try:
        call = read_call(said, house.rules, house.shelf)
        set_up(call)
    except Refused:
        if len(words) == 1:  # It is a game, so the fault is worth telling.
            raise
        return []
    return list(call.words)


def _as_spoken(house: House, words: Words) -> list[str]:
    """The words as a `deal` line, if all of them are a game as it is said, like `stud deuces wild`; or else nothing."""
    talk = Talk(tokens_of(" ".join(words), Names(), english.COMMON, {}), english.COMMON)
    last = talk.tokens[-1:]
    try:
        call = spoken_call(talk, house.shelf, house.rules, ())
    except Refused:
        return []
    left = [token for token in talk.tokens if token.stem not in (",", *_ENDS_A_CALL)]
    is_all_read = all(token.stem in english.FILLER and token is not last[0] for token in left)
    return call if is_all_read else []
