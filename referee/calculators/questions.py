"""Read a calculator's words, from the command line or from the table, and call it."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from referee.calculators.odds import Odds, Tracker, odds_of
from referee.calculators.question_game import VERSUS, House, Words, take_game
from referee.calculators.showdown import PotLimit, Ruling, check_parts, most_in_pot_limit, rule_on, side_pots
from referee.calculators.suits import with_suits, without_shorthand
from referee.cards.card import Cards, pretty, read_cards
from referee.errors import Illegal, Unreadable
from referee.games.setup.calls import no_such_game
from referee.games.setup.catalogue import USUAL_GAME
from referee.hand.cards import down_cards_first
from referee.hand.contest import Holes, check_bar
from referee.hand.game import Game
from referee.hand.point_totals import read_total, takes_totals
from referee.hand.rules import Rules
from referee.language import lines
from referee.language.names import DECK_HAND, key, read_name
from referee.language.reader import are_cards
from referee.money.amounts import Money, Player, looks_like_amount, read_amount
from referee.money.pots import Pot
from referee.text import quoted, when

T = TypeVar("T")
MOST_NAMES = 100
Sections = dict[str, list[str]]  # Words by the keyword that they follow, or by "" if none.
_POT_WORDS = ("middle", "pot", "bet", "bets", "raise", "raised", "to", "call", "calls", "and")
_OTHER_KEYWORDS = {"pot": "middle", "flop": "board", "on": "board"}
_KEYWORD_AND_VALUE = re.compile("^(middle|mine|folded)=", re.IGNORECASE)


class OddsOfHands(Struct, frozen=True):
    game: Game
    holes: Holes
    boards: Sequence[Cards]
    found: Sequence[Odds]  # For each board.
    currency: str


def ask_pot(house: House, words: Words, mine: str = "", extras: Words = ()) -> PotLimit:
    """Work out the pot limit. The words are the middle, each other player's bet, and perhaps `mine` and an amount."""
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
    house: House,
    words: Words,
    boards: Words,
    middle: str,
    bets: Words,
    ways: Words,
    extras: Words,
    unnamed: Words = USUAL_GAME,
) -> Ruling:
    """Rule on a showdown. The words are the hands, `board`, the money, and a game if it is not the `unnamed` one."""
    call, rest = take_game(house, words)
    game, rules = house.game(deal_line := [*(call or unnamed), *extras])
    sections = _hands_and_sections(rest, game, ("middle", "bet", "folded"))
    if not call:
        _refuse_misspelt_game(house, rest, sections)
    totals = _totals(sections) if game.contest and takes_totals(game.contest(game, rules, 5)) else {}
    holes = _holes(game, rules, sections, totals)
    put_in = named([*_with_names(sections["bet"] + sections["folded"]), *bets], read_amount, list(holes))
    cards, declared = [*map(read_cards, [*sections["board"], *boards])], named(ways, str.lower, list(holes))
    chip = house.known_chip(deal_line)
    return rule_on(game, rules, holes, cards, put_in, _middle(sections, middle), declared, totals, chip)


def ask_odds(
    house: House, words: Words, boards: Words, dead: Words, extras: Words, progress: Tracker = iter
) -> OddsOfHands:
    """Work out the odds. The words are the hands, `board`, `dead`, and perhaps a game. Missing suits are chosen."""
    call, rest = take_game(house, words)
    game, rules = house.game([*(call or USUAL_GAME), *extras])
    rest, has_chosen = without_shorthand(rest, read_cards(" ".join([*boards, *dead])))
    sections = _hands_and_sections(rest, game, ("dead",))
    if not call:
        _refuse_misspelt_game(house, rest, sections)
    typed = _holes(game, rules, sections)
    given = [*typed.values(), *map(read_cards, [*sections["board"], *boards, " ".join([*sections["dead"], *dead])])]
    *groups, out = filled = with_suits(given)
    holes, cards = dict(zip(typed, groups, strict=False)), groups[len(typed) :]
    took = when(has_chosen or filled != given, f"Suits taken: {', '.join(map(pretty, filter(None, filled)))}.")
    found = odds_of(game, rules, holes, cards, out, progress)
    noted = [replace(each, note=f"{each.note} {took}".strip()) for each in found]
    return OddsOfHands(game, holes, cards, noted, rules.currency)


def _refuse_misspelt_game(house: House, words: Words, sections: Sections) -> None:
    """Refuse a first word that is likelier a misspelt game than a player, as in `holdme AsKs QhQd`."""
    first, *others = sections[""] or [""]
    is_unlikely = first.endswith("=") or not others or any("=" not in hand for hand in others)
    if words and first.startswith(f"{words[0]}=") and is_unlikely:
        raise no_such_game(words[0], house.shelf)


def _totals(sections: Sections) -> dict[Player, int]:
    """The hands that are given as a total of points. A number like `345`, which is three cards, is not one."""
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
    """Sort the words by keyword, with each hand as one `NAME=CARDS` under the empty keyword.

    Cards join the name or the `board` before them until that is full. Any other cards are a hand with no name.
    """
    sections: Sections = {name: [] for name in ("", "board", "dead", *keywords)}
    section, room, has_versus = "", 0, any(word in VERSUS for word in words)
    for at, word in enumerate(words):
        name, equals, value = word.rpartition("=")
        keyword = (name if equals else word).lower()
        keyword = _OTHER_KEYWORDS.get(name if equals else word, keyword)
        if word in VERSUS:
            section, room = "", 0
        elif section == "board" and room > 0 and word in ("turn", "river"):
            continue
        elif keyword and keyword in sections and (keyword != "dead" or "dead" in keywords):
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
            # With a bar in it, or with `vs` to end it, a hand may go on in the next words.
            if are_cards(value) and (has_versus or (name and "|" in words[at + 1 :])):
                room = max(game.sizes) - len(read_cards(value))
            sections[""].append(f"{word}=" if is_name else word)
    return sections


def _pieces(words: Words) -> list[str]:
    """Split words like `middle=30` into `middle` and `30`."""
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
    """Join each name to the amount after it, so that `Ann 12` becomes `Ann=12`. An amount may stand alone."""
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
    """Read items like `Ann=VALUE` into a dict. An item with no name is for P1, P2 and so on, by its place.

    A name that is among the `known` is spelled as it is there.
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
