"""Turn the words of a `deal` line and the house rules into a `Game` and its `Rules`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from math import gcd
from typing import Any

from msgspec import json
from msgspec.structs import replace

from referee.cards.card import JOKER_RANK, JOKERS
from referee.errors import Illegal, Refused, Unknown, Unreadable
from referee.games.setup import catalogue
from referee.games.setup.changes import CHANGES, with_changes
from referee.games.setup.descriptions import Shelf, is_reserved, own_game_with
from referee.games.setup.variations import with_variations
from referee.games.setup.words import tidy, variations_and_settings, with_hilo
from referee.hand.events import Call
from referee.hand.game import Game, Variation
from referee.hand.rules import HOUSE_RULES, HouseRule, Rules, read_rule, rules_from
from referee.money.amounts import Money
from referee.text import did_you_mean, printable, quoted

LONGEST_NAME = 10  # In words.
_IN_THE_TITLE = ("wild", "cards", "half", "bomb", "boards", "jokers")


def read_call(words: Sequence[str], house: Mapping[str, str], shelf: Shelf) -> Call:
    """Find the game that the first words name. The rest are its variations and settings."""
    typed, shelf = [word.replace('"', "") for word in words], shelf.read_once()
    longest = next((at for at, word in enumerate(typed) if "=" in word), len(typed))
    whole = with_hilo(typed)
    for length in range(min(longest, LONGEST_NAME), 0, -1):
        spelling, rest = " ".join(typed[:length]).lower(), with_hilo(typed[length:])
        if with_hilo(typed[:length]) + rest != whole:
            continue  # `omaha high low` is not Omaha High, played for low.
        name, *implied = catalogue.find_words(spelling) or ("",)
        if not is_reserved(spelling) and (own := shelf.find(spelling)):
            return Call((own[0], *tidy(rest)), dict(house), own[1])
        if name:
            own = None if is_reserved(name) else shelf.find(name)
            said = tidy(rest)
            keys = {word.partition("=")[0] for word in said}
            said = [*(word for word in implied if word.partition("=")[0] not in keys), *said]
            return Call((own[0], *said), dict(house), own[1]) if own else Call((name, *said), dict(house))
    raise no_such_game(typed[0] if typed else "", shelf)


def no_such_game(spelling: str, shelf: Shelf) -> Unknown:
    hint = did_you_mean(spelling, [*catalogue.names(), "plo", "plo8", *shelf.names()]) or " `games` lists them."
    return Unknown(
        f"There is no game {quoted(spelling)}.{hint} `deal other` runs any game. {shelf.read().get('', '')}".strip()
    )


def set_up(call: Call) -> tuple[Game, Rules]:
    """Build the game that was called, with its variations, and the rules that it is played under."""
    return _set_up(json.encode(call))


@lru_cache(maxsize=256)
def _set_up(stored: bytes) -> tuple[Game, Rules]:
    call = json.decode(stored, type=Call)
    name, *words = call.words
    variations, typed = variations_and_settings(words)
    if call.own is None:
        game, settings = with_changes(catalogue.game_named(name), variations, typed)
    else:
        game, settings = own_game_with(name, call.own, typed)
    game = with_variations(game, variations, settings)
    if game.blinds_if_named and "blinds" in {*settings, *game.preset}:
        game = replace(game, stakes="blinds")
    values = merged_settings(game, call.house, settings)
    if game.shape:
        game = game.shape(game, values)
    for key in settings:
        check_setting(game, key)
    game, rules = resolve(game, values)
    shown = [f"{key}={value}" for key, value in typed.items() if key in _IN_THE_TITLE]
    return replace(game, title=", ".join([game.title, *shown])), rules


def known_chip(call: Call, game: Game, rules: Rules, tournament_chip: Money = 0) -> Money:
    """The smallest chip that the table is known to have: the tournament's, or else what divides the named colours.

    It is 0 if nothing is known, or if the rule `chip` is set, which then decides.
    """
    keys = {*call.house, *game.preset, *(word.partition("=")[0] for word in call.words if "=" in word)}
    if not keys.isdisjoint(("chip", f"{game.name}.chip", f"{game.kin}.chip")):
        return 0
    return tournament_chip or gcd(*dict(rules.chips).values())


def rules_of_any_game(house: Mapping[str, str], settings: Sequence[str] = ()) -> Rules:
    """The house rules as they hold in a game with blinds and no defaults of its own."""
    for_all = {key: value for key, value in house.items() if "." not in key}
    return set_up(read_call(["omaha", *settings], for_all, Shelf()))[1]


def check_setting(game: Game | None, key: str, value: str = "VALUE") -> HouseRule:
    """The house rule or the game's setting that has this key."""
    if rule := HOUSE_RULES.get(key) or (game and game.settings.get(key)):
        return rule
    if key not in (settings := catalogue.all_settings()):
        hint = did_you_mean(key, [*HOUSE_RULES, *settings]) or " `house` lists them."
        raise Unreadable(f"There is no house rule {quoted(key)}.{hint}")
    if game:
        raise Illegal(f"`{key}` is not a setting of {game.title}.", "Leave it out.")
    owner = next(iter(settings[key].values()))[0]
    raise Illegal(f"`{key}` belongs to single games. Name the game: `house {owner}.{key} {printable(value[:20])}`.")


def check_table(game: Game, rules: Rules, players: int) -> None:
    if not game.seats.least <= players <= game.seats.most:
        most = f"at most {game.seats.most}" if players > game.seats.most else f"at least {game.seats.least}"
        raise Illegal(f"{game.title} takes {most} players, not {players}.")
    needed = players * game.cards + game.board * game.boards + game.spare
    if needed > len(game.deck):
        raise Illegal(
            f"{game.title} for {players} needs {needed} cards, and the deck has {len(game.deck)}. "
            "Someone must sit out (`away NAME`)."
        )
    if not game.one_betting_hand and not rules.ante:
        raise Illegal(f"{game.title} needs an ante to play for. Add `ante=1`.")


def idle_settings(game: Game, rules: Rules, words: Sequence[str]) -> Iterator[str]:
    """A note for each setting on a `deal` line that can change nothing in that game."""
    for key, _, value in (word.partition("=") for word in words):
        rule = HOUSE_RULES.get(key) or game.settings.get(key)
        cases = rule.idle if rule and value not in ("", "off", "none", "0") else ()
        if idle := next((case for case in cases if case.when(game, rules)), None):
            yield f"`{key}={value}` changes nothing here: {idle.why.format(value=value)}"


def prices(game: Game, rules: Rules) -> Iterator[str]:
    """A sentence for each price that comes due later in the game. A description's fees are told by its script."""
    if (fee := game.settings.get("fee")) and not any(case.when(game, rules) for case in fee.idle):
        yield f"{fee.meaning.removesuffix('.')}: {rules.money(game.values['fee'])}."
    if rules.cap and game.matches:
        yield f"The cap is {rules.money(rules.cap)}."


def house_rule(key: str, value: str, shelf: Shelf) -> str:
    """Check a `house` line, and return its key with the game's proper name."""
    spelling, _, rule = key.rpartition(".")
    game = None
    if spelling:
        call = read_call([spelling], {}, shelf)
        game = set_up(call)[0] if call.own else catalogue.game_named(call.words[0])
    read_rule(rule, value, check_setting(game, rule, value))
    return f"{game.name}.{rule}" if game else rule


def game_words(words: list[str], start: str, shelf: Shelf) -> list[str]:
    """For completion: the games; then the variations that can still be added, the game's settings, and house rules."""
    if not words:
        return [*dict.fromkeys([*catalogue.names(), *shelf.names()])]
    game = set_up(read_call(words, {}, shelf))[0]
    changes = CHANGES if game.written else {}
    if "=" in start:
        key = start.partition("=")[0].lower()
        return [f"{key}={choice}" for choice in (changes.get(key) or check_setting(game, key)).choices]
    variations = [each.name for each in game.variations if not game.has(each.name) and _can_add(words, each, shelf)]
    usual = ["ante", "wild", "cap" if game.matches else "limit"]
    keys = dict.fromkeys([*game.settings, *([*changes, *HOUSE_RULES] if start else usual)])
    return variations + [f"{key}=" for key in keys]


def house_words(words: list[str], start: str, shelf: Shelf) -> Iterable[str]:
    """For completion: the keys of a `house` line, and then a key's values."""
    name, dot, key = (words[0].lower() if words else start).rpartition(".")
    game = set_up(read_call([name], {}, shelf))[0] if dot else None
    if words:
        return check_setting(game, key).choices if len(words) == 1 else ()
    return [f"{name}.{key}" for key in (*game.settings, *HOUSE_RULES)] if game else HOUSE_RULES


def _can_add(words: list[str], variation: Variation, shelf: Shelf) -> bool:
    try:
        set_up(read_call([*words, variation.name], {}, shelf))
    except Refused:
        return False
    return True


def merged_settings(game: Game, house: Mapping[str, str], line: Mapping[str, str]) -> dict[str, Any]:
    """Merge the values of all the rules that have been set for this game.

    From the strongest: the deal line, a house rule for the game, its preset, a house rule for all games, its default.
    """
    layers = [
        game.defaults,
        {key: value for key, value in house.items() if "." not in key},
        game.preset,
        *(_for_game(house, name) for name in (game.kin, game.name) if name),
        line,
    ]
    known = HOUSE_RULES | dict(game.settings)
    values = {key: read_rule(key, text, known[key]) for layer in layers for key, text in layer.items() if key in known}
    if "ante" in values and not any("ante" in layer for layer in layers[2:]):
        values["house-ante"] = values.pop("ante")

    # A fixed limit brings its own blinds, unless they were set after it or on the same line.
    limit = values.get("limit")
    if (
        limit
        and limit.kind == "fixed"
        and _order_of_setting("blinds", game, house, line) < _order_of_setting("limit", game, house, line)
    ):
        values["blinds"] = (limit.low // 2, limit.low)
    return values


def resolve(game: Game, values: dict[str, Any]) -> tuple[Game, Rules]:
    """The game with the values of its settings, and the house rules with every default worked out."""
    rules = rules_from(values)
    if rules.jokers:
        game, rules = (
            replace(game, deck=game.deck + JOKERS[: rules.jokers]),
            replace(rules, wild=rules.wild | {JOKER_RANK}),
        )
    small, big = rules.blinds
    has_blinds = game.stakes == "blinds" and big > 0

    if "ante" not in values and not has_blinds and game.stakes != "dealer":
        rules = replace(rules, ante=values.get("house-ante", small))
    usual = {key: each.usual(rules) if each.usual else each.read(each.default) for key, each in game.settings.items()}
    game = replace(game, values={key: values.get(key, default) for key, default in usual.items()})
    if "qualifier" not in values and game.way == "hilo" and game.eight_or_better:
        rules = replace(rules, qualifier=8)
    if "chip" not in values:
        stakes = [*rules.blinds, rules.ante, rules.bb_ante, rules.bring_in]
        stakes += [game.values[key] for key, setting in game.settings.items() if setting.amounts]
        stakes += [fee.amount or 0 for fee in game.fees.values()]
        limits = [rules.limit.low, rules.limit.high, *rules.min_bet, rules.cap or 0, rules.bet_cap or 0]
        rules = replace(rules, chip=gcd(100, *dict(rules.chips).values(), *stakes, *limits))
    forced = big if has_blinds else game.dealer_ante or rules.ante
    return game, replace(rules, min_bet=_min_bet(rules, usual=game.bomb or forced))


def _min_bet(rules: Rules, usual: int) -> tuple[int, int]:
    limit, (early, late) = rules.limit, rules.min_bet
    if limit.kind == "fixed":
        return limit.low, limit.high
    if limit.kind == "spread":
        return min(max(early, limit.low), limit.high), min(max(late, limit.low), limit.high)
    least = usual or rules.chip
    return (early, late) if early else (least, least)


def _for_game(house: Mapping[str, str], name: str) -> dict[str, str]:
    return {key.partition(".")[2]: value for key, value in house.items() if key.startswith(f"{name}.")}


def _order_of_setting(key: str, game: Game, house: Mapping[str, str], line: Mapping[str, str]) -> int:
    """A number that is higher the later the rule in force was set. The deal line is last, and -1 means never."""
    if key in line:
        return len(house) + 1
    order = list(house)
    for name in (f"{game.name}.{key}", f"{game.kin}.{key}"):
        if name in house:
            return order.index(name)
    if key in game.preset:
        return len(house)
    return order.index(key) if key in house else -1
