"""A question's words, read alike wherever they were typed: a game, hands, and `NAME=AMOUNT`."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TypeVar

from msgspec import Struct

from referee.calculators.showdown import PotLimit, Ruling, check_parts, most_in_pot_limit, rule_on, side_pots
from referee.cards.card import Cards, read_cards
from referee.errors import Illegal, Unreadable
from referee.games.setup import catalogue
from referee.games.setup.calls import read_call, rules_of_any_game, set_up
from referee.games.setup.changes import CHANGES
from referee.games.setup.descriptions import Shelf
from referee.hand.cards import down_cards_first
from referee.hand.contest import check_bar
from referee.hand.game import Game
from referee.hand.point_totals import read_total, takes_totals
from referee.hand.rules import HOUSE_RULES, Rules
from referee.language import lines
from referee.language.names import DECK_HAND, key, read_name
from referee.language.reader import are_cards
from referee.money.amounts import Money, Player, looks_like_amount, read_amount
from referee.money.pots import Pot
from referee.text import quoted

T = TypeVar("T")
Words = Sequence[str]
MOST_NAMES = 100
Sections = dict[str, list[str]]  # Words by the keyword that they follow, or by "" if none.
_POT_WORDS = ("middle", "pot", "bet", "bets", "raise", "raised", "to", "call", "calls", "and")
_KEYWORD_AND_VALUE = re.compile("^(middle|mine|folded)=", re.IGNORECASE)


class House(Struct, frozen=True):
    """What a question is asked under: a table's own games and, inside a night, its house rules."""

    shelf: Shelf
    rules: Mapping[str, str] = {}

    def game(self, words: Words) -> tuple[Game, Rules]:
        """The game that these words would deal."""
        return set_up(read_call(split_words(words), self.rules, self.shelf))

    def any_game(self, settings: Words = ()) -> Rules:
        return rules_of_any_game(self.rules, split_words(settings))


def split_words(words: Words) -> list[str]:
    """A shell's argument may hold several words."""
    return [word for each in words for word in lines.words(lines.clean(each))]


def ask_pot(house: House, words: Words, mine: str = "", extras: Words = ()) -> PotLimit:
    """The words are the middle, then each bet in front of the others, and perhaps `mine` and an amount."""
    sections = _sections([word for word in _pieces(words) if word.lower() not in _POT_WORDS], "mine")
    if not sections[""] or len(sections["mine"]) + bool(mine) > 1:
        raise Unreadable("Give the middle, the others' bets, and any of your own once: `pot 45 180 mine 45`.")
    middle, *bets = map(read_amount, sections[""])
    return most_in_pot_limit(
        house.any_game(extras), middle, bets, read_amount(mine or "".join(sections["mine"]) or "0")
    )


def ask_side_pots(words: Words, folded: Words = (), middle: str = "") -> tuple[list[Pot], dict[Player, Money]]:
    sections = _sections(_pieces(words), "folded", "middle")
    if not (bets := _with_names(sections[""])):
        raise Unreadable("Give what each player put in: `sidepots Ann 50 Bob 100`.")
    put_in = named([*bets, *_with_names(sections["folded"]), *folded], read_amount)
    return side_pots(put_in, list(put_in)[: len(bets)], _middle(sections, middle))


def ask_showdown(
    house: House, words: Words, boards: Words, middle: str, bets: Words, ways: Words, extras: Words
) -> Ruling:
    game, rules, sections = _game_and_sections(house, words, extras, ("middle", "bet", "folded"))
    totals = _totals(sections) if game.contest and takes_totals(game.contest(game, rules, 5)) else {}
    holes = _holes(game, rules, sections, totals)
    put_in = named([*_with_names(sections["bet"] + sections["folded"]), *bets], read_amount, list(holes))
    cards, declared = [*map(read_cards, [*sections["board"], *boards])], named(ways, str.lower, list(holes))
    return rule_on(game, rules, holes, cards, put_in, _middle(sections, middle), declared, totals)


def game_and_hands(
    house: House, words: Words, extras: Words, *keywords: str
) -> tuple[Game, Rules, dict[Player, Cards], Sections]:
    """The words are the game's name, any of its variations and settings, and then the hands, `board` and `keywords`."""
    game, rules, sections = _game_and_sections(house, words, extras, keywords)
    return game, rules, _holes(game, rules, sections), sections


def _game_and_sections(house: House, words: Words, extras: Words, keywords: Words) -> tuple[Game, Rules, Sections]:
    name, *rest = words
    plain, _ = house.game([name])
    variations = {spelling for each in plain.variations for spelling in (each.name, *each.aliases)}
    settings = tuple(f"{rule}=" for rule in (*HOUSE_RULES, *CHANGES, *catalogue.plain_game(plain).settings))
    changes = []
    while rest and (rest[0].lower() in variations or rest[0].startswith(settings)):
        if rest[0].lower() in keywords and rest[1:] and looks_like_amount(rest[1]) and not are_cards(rest[1]):
            break  # `middle 100` is money, though `middle` is a variation too.
        changes.append(rest.pop(0))
    game, rules = house.game([name, *changes, *extras])
    return game, rules, _hands_and_sections(rest, game, keywords)


def _totals(sections: Sections) -> dict[Player, int]:
    """The hands that are one number, unless it spells three cards or more."""
    texts = {player: text for player, text in named(sections[""], str).items() if not (text[2:] and are_cards(text))}
    return {player: total for player, text in texts.items() if (total := read_total(text)) is not None}


def _holes(game: Game, rules: Rules, sections: Sections, totals: Collection[Player] = ()) -> dict[Player, Cards]:
    texts = named(sections[""], str)
    hands = {player: () if player in totals else read_cards(text) for player, text in texts.items()}
    if game.contest and not game.settles and any("|" in text for text in texts.values()):
        check_bar(game.contest(game, rules, 5))
    if empty := [player for player, cards in hands.items() if not cards and player not in totals]:
        raise Unreadable(f"{empty[0]} has no cards. Give a hand like `{empty[0]}=AsKd`.")
    if game.contest and (contest := game.contest(game, rules, 5)).needs_the_bar:
        for player, text in named(sections[""], str).items():
            down = read_cards(text.partition("|")[0]) if "|" in text else None
            if len(hands[player]) >= min(game.sizes):
                hands[player] = down_cards_first(player, hands[player], down, (), contest.down or 0)
    check_parts(game, rules, named(sections[""], str))
    return {DECK_HAND if player.lower() == "deck" else player: cards for player, cards in hands.items()}


def _hands_and_sections(words: Words, game: Game, keywords: Words) -> Sections:
    """Cards belong to the name or the `board` before them, until that is full. Others are a hand with no name."""
    sections: Sections = {name: [] for name in ("", "board", "dead", *keywords)}
    section, room = "", 0
    for at, word in enumerate(words):
        name, equals, value = word.rpartition("=")
        keyword = (name if equals else word).lower()
        if keyword and keyword in sections and (keyword != "dead" or "dead" in keywords):
            section, room = keyword, {"board": game.board or 52, "dead": 52}.get(keyword, 0) * (not equals)
            sections[section] += [value] if equals else [""] * bool(room)
        elif room > 0 and are_cards(word):
            sections[section][-1] += f" {word}"
            room -= len(read_cards(word))
        elif room > 0 and not section and sections[""][-1].endswith("=") and (keyword == "has" or read_total(word)):
            sections[""][-1] += "" if keyword == "has" else word  # `Ann has 7.5`
        elif (section == "middle" and not sections[section]) or section in ("bet", "folded"):
            sections[section].append(word)
        else:
            section, is_name = "", not equals and not are_cards(word)
            room = (52 if game.earns_a_card else max(game.sizes)) * is_name
            if name and are_cards(value) and "|" in words[at + 1 :]:  # A hand with a bar may go on in the next words.
                room = max(game.sizes) - len(read_cards(value))
            sections[""].append(f"{word}=" if is_name else word)
    return sections


def _pieces(words: Words) -> list[str]:
    """`middle=30` is `middle 30`."""
    return [piece for word in words for piece in _KEYWORD_AND_VALUE.sub("\\1\0", word).split("\0")]


def _sections(words: Words, *keywords: str) -> Sections:
    """The words after each keyword. `middle` and `mine` take only one."""
    sections: Sections = {name: [] for name in ("", *keywords)}
    section = before = ""
    for word in words:
        if word.lower() in keywords:
            section, before = word.lower(), section
        else:
            sections[section].append(word)
            section = before if section in ("middle", "mine") else section
    if section in ("middle", "mine"):
        raise Unreadable(f"`{section}` needs an amount.")
    return sections


def _with_names(words: Words) -> list[str]:
    """`Ann 12` as `Ann=12`. An amount may stand alone."""
    items, name = [], ""
    for word in words:
        if "=" in word or looks_like_amount(word) or name:
            items.append(f"{name}={word}" if name else word)
            name = ""
        else:
            name = word
    return [*items, name] if name else items


def _middle(sections: Sections, option: str) -> Money:
    given = [*sections["middle"], *filter(None, [option])]
    if len(given) > 1:
        raise Unreadable("The middle is given twice.")
    return read_amount(given[0]) if given else 0


def named(items: Sequence[str], read: Callable[[str], T], known: Sequence[Player] = ()) -> dict[Player, T]:
    """Values by name, from `Ann=…` for each, or just the value, for P1, P2 and so on.

    A name is spelled as it is in `known`.
    """
    if len(items) > MOST_NAMES:
        raise Illegal(f"That is more than {MOST_NAMES} players.")
    values: dict[Player, T] = {}
    spelled = {key(player): player for player in known}
    for place, item in enumerate(items, start=1):
        name, _, value = lines.clean(item).rpartition("=")
        name = read_name(name if name.strip('"') else f"P{place}")
        name = spelled.setdefault(key(name), name)
        if name in values:
            raise Unreadable(f"{quoted(name)} is named twice.")
        values[name] = read(value.strip())
    return values
