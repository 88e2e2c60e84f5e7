"""The house rules. Each is one field of `Rules`, annotated with the `HouseRule` that describes it."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import Struct

from referee.cards.card import DECK, Rank, rank_of, read_cards
from referee.errors import Unreadable
from referee.money.amounts import Money, money, read_amount
from referee.money.betting import Limit, PotRule
from referee.text import did_you_mean, quoted

if TYPE_CHECKING:
    from referee.hand.game import Game


class Idle(Struct, frozen=True):
    """A case in which a rule changes nothing, and what the dealer is told. `{value}` stands for what she set."""

    when: Callable[["Game", "Rules"], object]
    why: str


class HouseRule(Struct, frozen=True):
    """A rule of all games, or a setting of one."""

    read: Callable[[str], object]
    default: str  # As `house` and `help` tell it.
    meaning: str
    choices: tuple[str, ...] = ()
    amounts: bool = False  # Whether a value other than the `choices` holds money, and so chips in a tournament.
    idle: tuple[Idle, ...] = ()  # The first that holds is told.
    usual: Callable[["Rules"], object] | None = None  # A setting's default, if it follows from the stakes.
    answers: str = ""  # For a setting that counts as a variation on the `deal` line, as `Variation.answers`.


def one_of(meaning: str, *choices: str, default: str = "", idle: tuple[Idle, ...] = ()) -> HouseRule:
    def read(text: str) -> object:
        if text not in choices:
            raise Unreadable(f"{quoted(text)} is not one of {', '.join(choices)}.{did_you_mean(text, choices)}")
        return {"on": True, "off": False}.get(text, text)

    return HouseRule(read, default or choices[0], meaning, choices, idle=idle)


def switch(meaning: str, *idle: Idle) -> HouseRule:
    """A rule that is off until it is turned on."""
    return one_of(meaning, "off", "on", idle=idle)


def sum_of_money(default: str, meaning: str, *idle: Idle, usual: Callable[["Rules"], Money] | None = None) -> HouseRule:
    return HouseRule(read_amount, default, meaning, amounts=True, idle=idle, usual=usual)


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
    if not 1 <= len(text) <= 12 or re.search(r'[\d\s=;#",]', text):
        raise Unreadable(f"{quoted(text)} is not a currency, like `$`, `R$`, `MXN` or `chips`.")
    return text


def _chips(text: str) -> tuple[tuple[str, Money], ...]:
    colours = {}
    for word in re.sub(r",(?![0-9])", " ", text).split():
        colour, _, worth = word.partition("=")
        if not colour.isalpha() or not worth or colour in colours:
            raise Unreadable(f"{quoted(word)} is not a new colour and its worth. Type `white=.25 red=1`.")
        colours[colour] = _positive(worth)
    return tuple(colours.items())


_NO_BETTING = (
    Idle(
        lambda game, rules: game.matches and not game.rounds, "there is no betting. `cap=10` limits what a loser pays."
    ),
    Idle(lambda game, rules: not game.rounds, "there is no betting."),
)
_NO_BLINDS = Idle(lambda game, rules: not game.has_blinds(rules), "there are no blinds.")
_NO_UP_CARDS = Idle(lambda game, rules: not game.up_cards, "no card is dealt face up.")
_NO_MATCH = Idle(lambda game, rules: not game.matches, "nobody matches the pot.")
_ONE_HAND = Idle(lambda game, rules: game.one_hand, "the game is over after one deal.")
_NO_SPLIT = Idle(lambda game, rules: game.way != "hilo", "the pot is not split. Add `hilo`.")
_NO_DECLARATION = Idle(lambda game, rules: not game.declared, "nobody declares. Add `hilo declare`.")
_NO_JOKER = Idle(lambda game, rules: not rules.jokers, "there is no joker. Add `jokers=1`.")
_NO_CAP = Idle(lambda game, rules: rules.cap is None, "there is no cap. Add `cap=10`.")
_NO_STRAIGHTS = Idle(
    lambda game, rules: game.way == "low" or not game.contest,
    "straights and flushes play no part. They count against a low in `deuce-seven`.",
)
_NO_POT_TO_PAY = Idle(
    lambda game, rules: not (game.matches or game.capped),
    "nobody matches the pot. `bet-cap={value}` caps what a player may bet.",
)
_FIXED = Idle(lambda game, rules: rules.limit.kind == "fixed", "a fixed limit sets the bets, like `limit=2/4`.")
_LIMITED = Idle(lambda game, rules: rules.limit.kind in ("fixed", "spread"), "it is for `limit=pot`.")
_UNLIMITED = Idle(
    lambda game, rules: rules.limit.kind in ("pot", "none"),
    "raises are capped only in fixed and spread limit, like `limit=2/4`.",
)
_NOT_STUD = Idle(
    lambda game, rules: not game.is_stud, "only stud has a bring-in. `min-bet={value}` sets the least bet."
)
_NOT_FIXED_STUD = Idle(
    lambda game, rules: not (game.is_stud and rules.limit.kind == "fixed" and game.way == "high"),
    "it is for stud for high at a fixed limit, like `limit=2/4`.",
)
_OWN_QUALIFIERS = Idle(
    lambda game, rules: "hilo" not in game.chosen, "this game's shares have qualifiers of their own."
)
_WHOLE_DECK = Idle(lambda game, rules: game.deck[0] == DECK[0], "it is for `short-deck`.")
_FOR_THE_NIGHT = Idle(lambda game, rules: True, "it is for the whole night. Type `house buyins {value}`.")


class Rules(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The house rules as they hold for one game. Each hand stores them, so a field's name and default never change."""

    currency: Annotated[str, HouseRule(_currency, "$", "The sign, code or word to print.")] = "$"
    chips: Annotated[
        tuple[tuple[str, Money], ...],
        HouseRule(_or_none(_chips, ()), "none", "Colours for counting: `white=.25 red=1 green=5`.", amounts=True),
    ] = ()
    chip: Annotated[
        Money,
        HouseRule(
            _positive,
            "what divides 1, the colours and the stakes",
            "The smallest chip. Bets and bids are multiples of it, except all-ins.",
            amounts=True,
        ),
    ] = 100
    blinds: Annotated[
        tuple[Money, Money],
        HouseRule(
            lambda text: _pair(text, "/", read_amount),
            "1/2",
            "The small and big blind. A fixed limit brings its own, unless the blinds are set after it.",
            amounts=True,
        ),
    ] = (100, 200)
    ante: Annotated[
        Money,
        sum_of_money("the small blind", "For games without blinds. Set for one game, it holds in that game."),
    ] = 0
    bb_ante: Annotated[
        Money,
        sum_of_money(
            "0",
            "Dead money that the big blind pays after the blind.",
            Idle(_NO_BLINDS.when, "there are no blinds. `ante={value}` is everyone's ante."),
        ),
    ] = 0
    bring_in: Annotated[
        Money,
        sum_of_money("0", "Stud: the worst up card posts it, or makes a full bet.", *_NO_BETTING, _NOT_STUD),
    ] = 0
    limit: Annotated[
        Limit,
        HouseRule(
            _limit,
            "none for holdem, else pot",
            "`pot`, `none`, `2/4` (fixed) or `1-5` (spread).",
            ("pot", "none"),
            amounts=True,
            idle=_NO_BETTING,
        ),
    ] = Limit("pot")
    min_bet: Annotated[
        tuple[Money, Money],
        HouseRule(
            _min_bet,
            "the big blind, else the ante",
            "One amount, or `5/10` for the early and the late rounds.",
            amounts=True,
            idle=(*_NO_BETTING, _FIXED),
        ),
    ] = (0, 0)
    min_raise: Annotated[
        Literal["full", "any"],
        one_of("A raise is by at least the last bet or raise; `any`: by as little as a chip.", "full", "any"),
    ] = "full"
    raises: Annotated[
        int | None,
        HouseRule(
            _or_none(number_from(1, 99)),
            "3",
            "Raises a round in fixed and spread limit, or `none`. No cap heads-up.",
            idle=(*_NO_BETTING, _UNLIMITED),
        ),
    ] = 3
    pot_rule: Annotated[
        PotRule,
        one_of(
            "A pot raise is by the pot after calling; `no-call`: by the pot before; `capped`: adds at most the pot.",
            "standard",
            "no-call",
            "capped",
            idle=(*_NO_BETTING, _LIMITED),
        ),
    ] = "standard"
    complete_small_blind: Annotated[
        bool, switch("Before the flop the small blind counts as a big one.", _NO_BLINDS)
    ] = False
    round_pot: Annotated[
        Money,
        sum_of_money("0", "Round the pot up to this unit before taking the limit.", *_NO_BETTING, _LIMITED),
    ] = 0
    bare_raise: Annotated[Literal["to", "by"], one_of("What `raise 30` means.", "to", "by", idle=_NO_BETTING)] = "to"
    qualifier: Annotated[
        Rank | None,
        HouseRule(
            _or_none(_qualifier),
            "8 in split flop and stud games, else none",
            "The highest card that a low may hold in a split game.",
            ("8", "none"),
            idle=(_NO_SPLIT, _OWN_QUALIFIERS),
        ),
    ] = None
    odd_half: Annotated[
        Literal["high", "low"], one_of("Which half gets the odd chip.", "high", "low", idle=(_NO_SPLIT,))
    ] = "high"
    odd_chip: Annotated[
        Literal["seat", "suit"],
        one_of("Among tied players: from the button's left, or by highest card.", "seat", "suit"),
    ] = "seat"
    both_ties: Annotated[
        Literal["lose", "share"],
        one_of("A player who declared both ways and ties one.", "lose", "share", idle=(_NO_DECLARATION,)),
    ] = "lose"
    wild: Annotated[
        frozenset[Rank],
        HouseRule(
            _or_none(read_ranks, frozenset()), "none", "Wild ranks: `2` or `3,9`. For one game, `deal holdem wild=2`."
        ),
    ] = frozenset()
    jokers: Annotated[
        int, HouseRule(_or_none(number_from(0, 2), 0), "0", "Jokers in the deck, which are wild.", ("1", "2"))
    ] = 0
    bug: Annotated[
        bool,
        switch("For a high hand, a joker is an ace unless it completes a straight or a flush.", _NO_JOKER),
    ] = False
    straights: Annotated[
        bool | None,
        one_of("Whether straights and flushes count.", "on", "off", default="by game", idle=(_NO_STRAIGHTS,)),
    ] = None
    cap: Annotated[
        Money | None,
        HouseRule(
            _or_none(_positive),
            "none",
            "When the pot is matched or is the price, the most paid at a time.",
            amounts=True,
            idle=(_NO_POT_TO_PAY,),
        ),
    ] = None
    reante: Annotated[
        bool | Literal["others"],
        one_of(
            "`on`: everyone antes again when nobody stays and the hand is redealt. `others`: before each new hand, "
            "all who did not pay for the last one ante again.",
            "off",
            "on",
            "others",
            idle=(_NO_MATCH, _ONE_HAND),
        ),
    ] = False
    round_dues: Annotated[
        Money,
        HouseRule(
            _or_none(_positive, 0),
            "none",
            "At `close`, round the dues to this unit, so that nobody is asked for 28 cents.",
            idle=(Idle(lambda game, rules: True, "it is for the whole night. Type `house round-dues {value}`."),),
        ),
    ] = 0
    stacks: Annotated[
        bool, one_of("`off` when many hands go untyped: recorded stacks then limit nothing.", "on", "off")
    ] = True
    blind_off: Annotated[
        bool, one_of("Whether one who is away in a tournament pays blinds and antes. `off` deals her out.", "on", "off")
    ] = True
    late_wait: Annotated[
        bool,
        one_of(
            "Whether a tournament's late entry between the button and the small blind waits. `off` deals her in.",
            "on",
            "off",
        ),
    ] = True
    button_rule: Annotated[
        Literal["simple", "dead"],
        one_of(
            "`simple`: the button moves one player. `dead`: the big blind does, so nobody skips or repeats it.",
            "simple",
            "dead",
            idle=(_NO_BLINDS,),
        ),
    ] = "simple"
    buyins: Annotated[
        Literal["credit", "cash"], one_of("How a plain `buyin` is paid for.", "credit", "cash", idle=(_FOR_THE_NIGHT,))
    ] = "credit"
    bet_cap: Annotated[
        Money | None,
        HouseRule(
            _or_none(_positive),
            "none",
            "A player who has bet this much in a hand is all-in.",
            amounts=True,
            idle=_NO_BETTING,
        ),
    ] = None
    open_pair: Annotated[
        bool,
        switch(
            "Fixed-limit stud for high: with a pair showing on fourth street, either bet.",
            *_NO_BETTING,
            _NOT_FIXED_STUD,
        ),
    ] = False
    equal_up_cards: Annotated[
        Literal["first", "any"],
        one_of(
            "Who opens when the best up cards are equal: the `first` from the dealer's left, or `any` who is named.",
            "first",
            "any",
            idle=(*_NO_BETTING, _NO_UP_CARDS),
        ),
    ] = "first"
    last_bet: Annotated[bool, switch("A round of betting after the declaration.", _NO_DECLARATION, *_NO_BETTING)] = (
        False
    )
    trips_high: Annotated[bool, switch("With a short deck, three of a kind beats a straight.", _WHOLE_DECK)] = False
    cap_winner: Annotated[
        bool,
        switch("With `cap`, the winner takes at most the cap, and the rest stays in the pot.", _NO_MATCH, _NO_CAP),
    ] = False

    def money(self, amount: Money) -> str:
        return money(amount, self.currency)


HOUSE_RULES: dict[str, HouseRule] = {
    field.replace("_", "-"): annotation.__metadata__[-1] for field, annotation in Rules.__annotations__.items()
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
        raise error.within(f"{key}:") from None


def rules_from(values: Mapping[str, Any]) -> Rules:
    """The rules with these values, by key. A key that is no house rule is left out."""
    return Rules(**{key.replace("-", "_"): value for key, value in values.items() if key in HOUSE_RULES})


def house_rules(house: Mapping[str, str]) -> Rules:
    """The rules that a night has set for all games. Defaults that depend on the game are not worked out."""
    return rules_from({key: read_rule(key, text) for key, text in house.items() if key in HOUSE_RULES})


def has_amounts(key: str, value: str) -> bool:
    """Whether a house rule holds sums of money. Any of a game's own settings may."""
    rule = HOUSE_RULES.get(key.rpartition(".")[2])
    return not rule or (rule.amounts and value.lower() not in rule.choices)
