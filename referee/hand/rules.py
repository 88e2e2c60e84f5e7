"""House rules: what each means, how its value is typed, and the rules that a game is played under."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Literal

from msgspec import Struct

from referee.cards.card import Rank, rank_of, read_cards
from referee.errors import Unreadable
from referee.money.amounts import Money, money, read_amount
from referee.money.betting import Limit, PotRule
from referee.text import did_you_mean, quoted


class Rules(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The house rules as they hold for one game, with nothing left to look up. Amounts are hundredths."""

    currency: str = "$"
    chips: tuple[tuple[str, Money], ...] = ()
    chip: Money = 100
    blinds: tuple[Money, Money] = (100, 200)
    ante: Money = 0
    bb_ante: Money = 0
    bring_in: Money = 0
    limit: Limit = Limit("pot")
    min_bet: tuple[Money, Money] = (0, 0)
    raises: int | None = 3
    pot_rule: PotRule = "standard"
    complete_small_blind: bool = False
    round_pot: Money = 0
    bare_raise: Literal["to", "by"] = "to"
    qualifier: Rank | None = None
    odd_half: Literal["high", "low"] = "high"
    odd_chip: Literal["seat", "suit"] = "seat"
    both_ties: Literal["lose", "share"] = "lose"
    wild: frozenset[Rank] = frozenset()
    straights: bool | None = None  # None leaves it to the game.
    cap: Money | None = None
    reante: bool = False
    stacks: bool = True
    button_rule: Literal["simple", "dead"] = "simple"
    buyins: Literal["credit", "cash"] = "credit"
    bet_cap: Money | None = None
    open_pair: bool = False
    last_bet: bool = False
    trips_high: bool = False
    cap_winner: bool = False
    jokers: int = 0
    bug: bool = False
    min_raise: Literal["full", "any"] = "full"

    def money(self, amount: Money) -> str:
        return money(amount, self.currency)


class HouseRule(Struct, frozen=True):
    """A rule of all games, or a setting of one. A setting's `usual` gives a default that follows from the stakes."""

    read: Callable[[str], object]
    default: str
    meaning: str
    choices: tuple[str, ...] = ()
    usual: Callable[[Rules], object] | None = None
    needs: str = ""  # The variation without which a setting does nothing.

    @property
    def is_amount(self) -> bool:
        return self.read is read_amount


def one_of(meaning: str, *choices: str, default: str = "") -> HouseRule:
    def read(text: str) -> object:
        if text not in choices:
            raise Unreadable(f"{quoted(text)} is not one of {', '.join(choices)}.{did_you_mean(text, choices)}")
        return {"on": True, "off": False}.get(text, text)

    return HouseRule(read, default or choices[0], meaning, choices)


def number_from(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not re.fullmatch("[0-9]{1,3}", text) or not least <= int(text) <= most:
            raise Unreadable(f"{quoted(text)} is not a number from {least} to {most}.")
        return int(text)

    return read


def _or_none(read: Callable[[str], object], nothing: object = None) -> Callable[[str], object]:
    return lambda text: nothing if text in ("none", "off") else read(text)


def _positive(text: str) -> Money:
    if not (amount := read_amount(text)):
        raise Unreadable("The amount must be more than zero.")
    return amount


def _pair(text: str, mark: str, read: Callable[[str], Money]) -> tuple[Money, Money]:
    first, _, second = (part.strip() for part in text.partition(mark))
    if not first or not second:
        raise Unreadable(f"{quoted(text)} is not two amounts, like `1{mark}2`.")
    if read(first) > read(second):
        raise Unreadable(f"In {quoted(text)} the smaller amount comes first.")
    return read(first), read(second)


def _limit(text: str) -> Limit:
    if text in ("pot", "none"):
        return Limit("pot" if text == "pot" else "none")
    if "/" in text:
        return Limit("fixed", *_pair(text, "/", _positive))
    if re.search("[0-9]", text) and "-" in text:
        return Limit("spread", *_pair(text, "-", _positive))
    raise Unreadable(f"{quoted(text)} is not a limit. Type `pot`, `none`, `2/4` (fixed) or `1-5` (spread).")


def _min_bet(text: str) -> tuple[Money, Money]:
    return _pair(text if "/" in text else f"{text}/{text}", "/", _positive)


def read_ranks(text: str) -> frozenset[Rank]:
    try:
        cards = read_cards(text)
    except Unreadable:
        cards = ()
    if not cards or re.search("[^0-9tjqka, ]", text):
        raise Unreadable(f"{quoted(text)} is not a list of ranks, like `2` or `3,9`.")
    return frozenset(map(rank_of, cards))


def _qualifier(text: str) -> Rank:
    if not re.fullmatch("[5-9tjqk]|10", text):
        raise Unreadable(f"{quoted(text)} is not a rank from 5 to K, or `none`.")
    return min(read_ranks(text))


def _currency(text: str) -> str:
    if not 1 <= len(text) <= 4 or re.search(r'[\d\s=;#",]', text):
        raise Unreadable(f"{quoted(text)} is not a currency sign, like `$`, `€` or `kr`.")
    return text


def _chips(text: str) -> tuple[tuple[str, Money], ...]:
    colours = {}
    for word in re.sub(r",(?![0-9])", " ", text).split():
        colour, _, worth = word.partition("=")
        if not colour.isalpha() or not worth or colour in colours:
            raise Unreadable(f"{quoted(word)} is not a new colour and its worth. Type `white=.25 red=1`.")
        colours[colour] = _positive(worth)
    return tuple(colours.items())


_WITH_AMOUNTS = ("chips", "chip", "blinds", "ante", "bb-ante", "bring-in", "min-bet", "round-pot", "cap", "bet-cap")
HOUSE_RULES = {
    "currency": HouseRule(_currency, "$", "The sign to print."),
    "chips": HouseRule(_or_none(_chips, ()), "none", "Colours for counting: `white=.25 red=1 green=5`."),
    "chip": HouseRule(
        _positive,
        "what divides 1, the colours and the stakes",
        "The smallest chip. Bets and bids are multiples of it, except all-ins.",
    ),
    "blinds": HouseRule(
        lambda text: _pair(text, "/", read_amount),
        "1/2",
        "The small and big blind. A fixed limit brings its own, unless the blinds are set after it.",
    ),
    "ante": HouseRule(
        read_amount, "the small blind", "For games without blinds. Set for one game, it holds in that game."
    ),
    "bb-ante": HouseRule(read_amount, "0", "Dead money that the big blind pays after the blind."),
    "bring-in": HouseRule(read_amount, "0", "Stud: the worst up card posts it, or makes a full bet."),
    "limit": HouseRule(
        _limit, "none for holdem, else pot", "`pot`, `none`, `2/4` (fixed) or `1-5` (spread).", ("pot", "none")
    ),
    "min-bet": HouseRule(
        _min_bet, "the big blind, else the ante", "One amount, or `5/10` for the early and the late rounds."
    ),
    "min-raise": one_of("A raise is by at least the last bet or raise; `any`: by as little as a chip.", "full", "any"),
    "raises": HouseRule(
        _or_none(number_from(1, 99)), "3", "Raises a round in fixed and spread limit, or `none`. No cap heads-up."
    ),
    "pot-rule": one_of(
        "A pot raise is by the pot after calling; `no-call`: by the pot before; `capped`: adds at most the pot.",
        "standard",
        "no-call",
        "capped",
    ),
    "complete-small-blind": one_of("Before the flop the small blind counts as a big one.", "off", "on"),
    "round-pot": HouseRule(read_amount, "0", "Round the pot up to this unit before taking the limit."),
    "bare-raise": one_of("What `raise 30` means.", "to", "by"),
    "qualifier": HouseRule(
        _or_none(_qualifier),
        "8 in split flop and stud games, else none",
        "The highest card that a low may hold in a split game.",
        ("8", "none"),
    ),
    "odd-half": one_of("Which half gets the odd chip.", "high", "low"),
    "odd-chip": one_of("Among tied players: from the button's left, or by highest card.", "seat", "suit"),
    "both-ties": one_of("A player who declared both ways and ties one.", "lose", "share"),
    "wild": HouseRule(_or_none(read_ranks, frozenset()), "none", "Wild ranks, in any game: `2` or `3,9`."),
    "jokers": HouseRule(_or_none(number_from(0, 2), 0), "0", "Jokers in the deck, which are wild.", ("1", "2")),
    "bug": one_of("For a high hand, a joker is an ace unless it completes a straight or a flush.", "off", "on"),
    "straights": one_of("Whether straights and flushes count.", "on", "off", default="by game"),
    "cap": HouseRule(_or_none(_positive), "none", "When the pot is matched or is the price, the most paid at a time."),
    "reante": one_of("Everyone antes again when nobody stays and the hand is redealt.", "off", "on"),
    "stacks": one_of("`off` when many hands go untyped: recorded stacks then limit nothing.", "on", "off"),
    "button-rule": one_of(
        "`simple`: the button moves one player. `dead`: the big blind does, so nobody skips or repeats it.",
        "simple",
        "dead",
    ),
    "buyins": one_of("How a plain `buyin` is paid for.", "credit", "cash"),
    "bet-cap": HouseRule(_or_none(_positive), "none", "A player who has bet this much in a hand is all-in."),
    "open-pair": one_of("Fixed-limit stud for high: with a pair showing on fourth street, either bet.", "off", "on"),
    "last-bet": one_of("A round of betting after the declaration.", "off", "on"),
    "trips-high": one_of("With a short deck, three of a kind beats a straight.", "off", "on"),
    "cap-winner": one_of("With `cap`, the winner takes at most the cap, and the rest stays in the pot.", "off", "on"),
}


@lru_cache(maxsize=1024)
def read_rule(key: str, text: str, rule: HouseRule | None = None) -> Any:
    """The value of a house rule, or of the setting `rule`; or a refusal that names the key."""
    rule = rule or HOUSE_RULES[key]
    if not text:
        raise Unreadable(f"`{key}` needs a value. {rule.meaning}")
    try:
        return rule.read(text if key == "currency" else text.lower())
    except Unreadable as error:
        raise Unreadable(f"{key}: {error}") from None


def has_amounts(key: str, value: str) -> bool:
    """Whether a house rule holds sums of money. Any of a game's own settings may."""
    rule = key.rpartition(".")[2]
    if rule == "limit":
        return value.lower() not in ("pot", "none")
    return rule in _WITH_AMOUNTS or rule not in HOUSE_RULES
