"""A choice is an `Option` made ready for a button: it has a label, and each of its blanks says how it is filled."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from referee.language.command import Name
from referee.language.names import typed
from referee.language.options import Amount, NewCards, Number, OneOf, Option, Part, Players
from referee.money.amounts import LARGEST_AMOUNT, Money, Player, money, plain


class Item(Struct, frozen=True, omit_defaults=True):
    """One thing that can be tapped to fill a blank."""

    words: str  # As they are typed.
    label: str
    aliases: str = ""  # A search finds it by these too.


class Pick(Struct, frozen=True, tag=True):
    """A blank that is filled from a list of items."""

    items: Sequence[Item]
    least: int = 1
    several: bool = False
    others: bool = False  # Only those that the line does not have yet.
    or_typed: Literal["", "name", "words"] = ""  # What may be typed in place of an item. Typing also searches.


class Sum(Struct, frozen=True, tag=True):
    """A blank for an amount, with a keypad and a button for each `usual` one."""

    least: Money
    most: Money | None
    currency: str
    usual: Sequence[Item] = ()


Blank = Pick | Sum | NewCards


class Choice(Struct, frozen=True, omit_defaults=True):
    """A button. It makes a line once the blanks among its `parts` are filled, or else it opens a `menu`."""

    label: str
    parts: Sequence[str | Blank] = ()
    menu: Sequence["Choice"] = ()
    prompts: Sequence[str] = ()  # One for each blank, where the label does not say enough.
    leads_on: bool = False  # Whether the pad's `following` opens by itself afterwards.
    occasion: str = ""  # The hand or round that it is for. What is half entered is not carried over to another.


def menu(label: str, choices: Sequence[Choice]) -> list[Choice]:
    """A list of one button that opens these choices, or an empty list if there are none."""
    return [Choice(label, menu=choices)] if choices else []


def players(among: Iterable[Player], *, several: bool = False) -> Pick:
    return Pick([Item(typed(player), player) for player in among], several=several)


def one_of(labels: Mapping[str, str]) -> Pick:
    return Pick([Item(words, label) for words, label in labels.items()])


def sum_of(currency: str, least: Money, most: Money | None = None, usual: Iterable[Money] = ()) -> Sum:
    return Sum(least, most, currency, [Item(plain(each), money(each, currency)) for each in dict.fromkeys(usual)])


def from_option(option: Option, label: str, currency: str) -> Choice:
    parts = [_part(part, currency) for part in option.parts]
    prompts, before = [], list[str]()
    for part, ready in zip(option.parts, parts, strict=True):
        if not isinstance(ready, str):
            prompts.append(" ".join(before) if len(option.parts) > 2 else option.by or "")
            before = []
        elif part != "|":
            before.append(part.player if isinstance(part, Name) else ready)
    return Choice(label, [*([typed(option.by)] if option.by else []), option.verb, *parts], prompts=prompts)


def _part(part: Part, currency: str) -> str | Blank:
    match part:
        case Players(among, least, several, others):
            return Pick(players(among).items, least, several, others)
        case OneOf(words):
            return one_of({word: word.capitalize() for word in words})
        case Number(least, most):
            return one_of({str(number): str(number) for number in range(least, most + 1)})
        case Amount(least, _, most) if least == most:
            return plain(least)
        case Amount(least, _, most) if most >= LARGEST_AMOUNT:
            return sum_of(currency, least, None, [least])
        case Amount(least, unit, most):
            between = [amount for amount in (2 * least, 3 * least) if amount < most and not amount % unit]
            return sum_of(currency, least, most, [least, *between, most])
        case NewCards(0, 0):
            return ""
        case NewCards():
            return part
    return str(part)
