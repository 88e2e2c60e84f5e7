"""Parse a PHH file into hands, with amounts in hundredths. `replay.py` checks that the play is legal."""

import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from math import gcd
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from referee.errors import Refused, Unreadable
from referee.formats.files import load_toml
from referee.games.setup import catalogue
from referee.hand.game import Family, Game
from referee.money.amounts import LARGEST_AMOUNT, Money, Player, money
from referee.text import quoted

MOST_SEATS = 26
# A hand is replayed under the file's own labels, so that a refusal speaks of `p3` as the file does.
SEATS = tuple(f"p{number}" for number in range(1, MOST_SEATS + 1))
UNKNOWN = "??"
STUD_UP_CARDS = slice(2, 6)
T = TypeVar("T")
Fields = dict[str, Any]
SUFFIXES = (".phh", ".phhs")
MOST_ACTIONS = 2000
LARGEST_HAND = 500_000  # Bytes.
_PART = 500_000  # A part ends with the hand that takes it past this many characters.
_NEXT_HAND = re.compile(r"""\n[ \t]*\[[ \t]*(?:[^\W_][\w-]*|"[^"\n]*"|'[^'\n]*')[ \t]*\][ \t]*(?:#.*)?\n""")
_PHH_FIELD = re.compile(r"""^[ \t]*["']?(?:variant|starting_stacks)["']?[ \t]*=""", re.MULTILINE)
_CARD = re.compile(r"[2-9TJQKA][cdhs]|\?\?")
_CARDS = re.compile(f"(?:{_CARD.pattern})+")
_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]*)?(?:[eE][+-]?[0-9]{1,3})?|\.[0-9]+")
_CENT = Decimal("0.01")


class Variant(Struct, frozen=True):
    code: str
    game: Game
    limit: str

    @property
    def family(self) -> Family:
        return self.game.family


def each_variant() -> Iterator[Variant]:
    return (Variant(code, game, limit) for game in catalogue.all_games() for limit, code in game.phh.items())


@lru_cache(maxsize=32)
def find_variant(code: str) -> Variant | None:
    return next((variant for variant in each_variant() if variant.code == code), None)


class Act(Struct, frozen=True, array_like=True):
    """One action. `verb` is PHH's own, or `muck` for a bare `sm`, or empty for a comment."""

    verb: str = ""
    player: Player = ""
    cards: tuple[str, ...] = ()
    amount: Money = 0


class History(Struct, frozen=True):
    """One hand. Each list of amounts is in the players' order, even heads-up, and None is an unknown amount."""

    variant: Variant
    stacks: list[Money | None]
    antes: list[Money]
    antes_trimmed: bool
    blinds: list[Money]
    bring_in: Money
    bets: tuple[Money, Money]  # The least bet of the early rounds, and of the late ones.
    chip: Money
    largest_chip: Money  # The largest that divides every amount in the hand.
    acts: list[Act]
    finishing_stacks: list[Decimal | Money | None]  # These two are only compared, and may hold parts of a cent.
    winnings: list[Decimal | Money | None]
    fields: Fields
    names: tuple[Player, ...] = ()
    any_equal_opens: bool = False  # Whether any of equal up cards may open. Only a replay can find that out.

    @property
    def seats(self) -> tuple[Player, ...]:
        return self.names or SEATS[: len(self.stacks)]

    def with_names(self, names: Sequence[Player]) -> "History":
        """The same hand, with these names for `p1`, `p2` and so on."""
        new = dict(zip(self.seats, names, strict=True)) | {"": ""}
        acts = [Act(act.verb, new[act.player], act.cards, act.amount) for act in self.acts]
        return replace(self, acts=acts, names=tuple(names))


def looks_like_phh(text: str) -> bool:
    return _PHH_FIELD.search(text) is not None


def in_parts(text: str) -> list[str]:
    """Cut a large file between its hands, so that it can be read and stored a part at a time."""
    cuts = [found.start() for found in _NEXT_HAND.finditer(text)]
    if any(len(text[begins:ends].encode()) > LARGEST_HAND for begins, ends in pairwise([0, *cuts, len(text)])):
        raise Unreadable(f"It has a hand of more than {LARGEST_HAND // 1000} KB. Check that this is the right file.")
    parts, start = [], 0
    for cut in cuts:
        if cut - start >= _PART and len(text) - start > 2 * _PART:
            parts.append(text[start:cut])
            start = cut
    return [*parts, text[start:]]


def hands_in(text: str) -> dict[str, Fields]:
    """The hands of a `.phhs` file by their tables' names, or the one hand of a `.phh` file under no name."""
    document = load_toml(text, Decimal)
    hands = {name: fields for name, fields in document.items() if not name.startswith("_")}
    if not hands:
        raise Unreadable("It holds no hand. Check that this is the right file.")
    return hands if all(isinstance(fields, dict) for fields in hands.values()) else {"": document}


def read_history(fields: Fields) -> History:
    variant = _field(fields, "variant", _variant)
    stacks = _field(fields, "starting_stacks", _stacks)
    count = len(stacks)

    def each(key: str, read: Callable[[Any], T]) -> list[T]:
        return _field(fields, key, lambda values: [*map(read, _one_each(values, count))])

    def optional(key: str) -> list[Decimal | Money | None]:
        return each(key, _recorded_amount) if key in fields else [None] * count

    is_stud = variant.family == "stud"
    antes = each("antes", hundredths)
    blinds = [0] * count if is_stud else each("blinds_or_straddles", _blind)
    if count == 2:
        antes, blinds = antes[::-1], blinds[::-1]
    bring_in = _field(fields, "bring_in", hundredths) if is_stud else 0
    if variant.limit == "fixed":
        bets = _field(fields, "small_bet", _positive), _field(fields, "big_bet", _positive)
    else:
        bets = (_field(fields, "min_bet", _positive),) * 2
    trimmed = "ante_trimming_status" in fields and _field(fields, "ante_trimming_status", _flag)
    acts = _acts(_field(fields, "actions", _strings), count)

    # The format does not give the smallest chip. Our own exports do.
    amounts = [*filter(None, stacks), *antes, *blinds, bring_in, *bets, *[act.amount for act in acts]]
    chip = 1 if gcd(*amounts) % 100 else 100
    chip = _field(fields, "_chip", _positive) if "_chip" in fields else chip
    checks = optional("finishing_stacks"), optional("winnings")
    return History(variant, stacks, antes, trimmed, blinds, bring_in, bets, chip, gcd(*amounts), acts, *checks, fields)


def at_action(number: int, text: str, refusal: Refused) -> Refused:
    """The refusal, with the number and text of the action in front."""
    return refusal.within(f"action {number}, {quoted(text)}:")


def _field(fields: Fields, key: str, read: Callable[[Any], T]) -> T:
    if key not in fields:
        raise Unreadable(f"The field `{key}` is missing. Add it.")
    try:
        return read(fields[key])
    except Unreadable as refusal:
        raise Unreadable(f"`{key}`: {refusal}") from None


def _variant(code: object) -> Variant:
    if variant := isinstance(code, str) and find_variant(code):
        return variant
    raise Unreadable(f"It must be one of {', '.join(dict.fromkeys(each.code for each in each_variant()))}.")


def _stacks(values: object) -> list[Money | None]:
    if not isinstance(values, list) or not 2 <= len(values) <= MOST_SEATS:
        raise Unreadable(f"It must be a list of 2 to {MOST_SEATS} stacks.")
    return [None if _is_unknown(value) else _positive(value) for value in values]


def _one_each(values: object, count: int) -> list[object]:
    if not isinstance(values, list) or len(values) != count:
        raise Unreadable(f"It must be a list with one entry for each of the {count} players.")
    return values


def _blind(value: object) -> Money:
    """Read a blind. Some programs put a minus before one that a newcomer posts out of turn."""
    return hundredths(abs(value) if type(value) is int else value.copy_abs() if type(value) is Decimal else value)


def _positive(value: object) -> Money:
    if not (amount := hundredths(value)):
        raise Unreadable("The amount must be more than zero.")
    return amount


def _recorded_amount(value: Any) -> Decimal | Money | None:
    if isinstance(value, Decimal) and is_amount(value):
        return value * 100
    return None if _is_unknown(value) else hundredths(value)


def _is_unknown(value: object) -> bool:
    return isinstance(value, Decimal) and value.is_infinite() and value > 0


def _flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise Unreadable("It must be `true` or `false`.")
    return value


def _strings(values: object) -> list[str]:
    if not isinstance(values, list) or len(values) > MOST_ACTIONS or {*map(type, values)} - {str}:
        raise Unreadable(f"It must be a list of at most {MOST_ACTIONS:,} strings.")
    return values


def _acts(actions: list[str], count: int) -> list[Act]:
    acts: list[Act] = []
    empty_seats = frozenset(SEATS[count:])
    try:
        for text in actions:
            if (act := read_action(text)).player in empty_seats:
                raise Unreadable(f"The hand has only {count} players.")
            acts.append(act)
    except Refused as refusal:
        raise at_action(len(acts) + 1, actions[len(acts)], refusal) from None
    return acts


def read_action(text: str) -> Act:
    match text.partition("#")[0].split():
        case []:
            return Act()
        case ["d", "dh", player, cards]:
            return Act("dh", _player(player), _cards(cards))
        case ["d", "db", cards]:
            return Act("db", "", _cards(cards))
        case [player, "f" | "cc" | "pb" | "sd" as verb]:
            return Act(verb, _player(player))
        case [player, "cbr", amount] if _NUMBER.fullmatch(amount):
            return Act("cbr", _player(player), amount=hundredths(Decimal(amount)))
        case [player, "sm"]:
            return Act("muck", _player(player))
        case [player, "sm", "-"]:
            return Act("sm", _player(player))
        case [player, "sd" | "sm" as verb, cards]:
            return Act(verb, _player(player), _cards(cards))
    raise Unreadable("That is not a PHH action. They look like `d dh p1 AcKd`, `p1 cc` and `p1 cbr 600`.")


def hundredths(number: object) -> Money:
    if type(number) is int and 0 <= number <= LARGEST_AMOUNT // 100:
        return number * 100
    if not is_amount(number):
        raise Unreadable(f"An amount is a number from 0 to {money(LARGEST_AMOUNT, '')}.")
    assert isinstance(number, Decimal)
    if number != number.quantize(_CENT):
        raise Unreadable(f"{quoted(str(number))} has more than two decimals.")
    return int(number * 100)


def is_amount(number: object) -> bool:
    is_number = type(number) is int or (isinstance(number, Decimal) and number.is_finite())
    return is_number and 0 <= number <= LARGEST_AMOUNT // 100  # type: ignore[operator]


def _player(word: str) -> Player:
    if word not in SEATS:
        raise Unreadable(f"{quoted(word)} is not a player. They are `p1`, `p2` and so on.")
    return word


def _cards(word: str) -> tuple[str, ...]:
    if not _CARDS.fullmatch(word):
        raise Unreadable(f"{quoted(word)} is not cards. Write them like `AcTd`, with `??` for one that is unknown.")
    return tuple(_CARD.findall(word))
