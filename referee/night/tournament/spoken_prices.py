"""Turning table talk into plain lines: a tournament's prices, and buying into it or into the side game."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from referee.language.names import typed
from referee.language.talk.talk import Talk
from referee.language.talk.tokens import COMMA, Token
from referee.language.verbs import Saying
from referee.money.amounts import SIGNS, Money, in_thousands, plain
from referee.night.night import Night
from referee.night.tournament import side_game
from referee.night.tournament.clock import in_a_tournament
from referee.night.tournament.record import Tournament
from referee.text import when

_SETTINGS = {
    "bounty": "bounty",
    "knockout": "bounty",
    "min": "minutes",
    "hr": "hours",
    "fee": "fee",
    "chip": "chips",
    "stack": "chips",
}
_UNTIL = {"until", "till", "til", "through", "thru", "close", "end", "first"}
_MOST_TIMES_THE_ENTRY = 5  # A larger figure beside `rebuy` is no price.


def _figure(token: Token) -> Money:
    return token.amount or (0 if token.player else in_thousands(token.text)) or 0


def _purchase_verb(token: Token) -> str:
    """ "rebuy" or "addon" if the word means one of those, and otherwise ""."""
    is_add_on = token.text.lower().startswith("add") and not token.player
    return "addon" if is_add_on else when(token.stem in ("rebuy", "reentry", "reenter"), "rebuy")


def _words(talk: Talk) -> list[Token]:
    return [token for token in talk.tokens if token.stem not in ("of", "a", "the", "dollar", "start", "is", "are")]


def _drop(talk: Talk, *used: Token) -> None:
    talk.tokens = [token for token in talk.tokens if not any(token is each for each in used)]


# The `tournament` line


def _deadline(talk: Talk) -> str:
    """Take `until level 4`, `close after level 4` or `for the first 4 levels`."""
    words = _words(talk)
    for at, (first, second) in enumerate(pairwise(words)):
        number = second if first.stem == "level" else first if second.stem == "level" else None
        before = {token.stem for token in words[max(at - 2, 0) : at]}
        if not (number and number.amount and number.amount % 100 == 0 and before & _UNTIL):
            continue
        if (number is first) == ("first" in before) and not before & {"at", "before"}:
            _drop(talk, number)
            return f"until {plain(number.amount)}"
    return ""


def _sections(talk: Talk) -> dict[str, list[Token]] | None:
    """Split the sentence at `rebuy` and `addon`, with the entry's words under "". None if either comes twice."""
    sections: dict[str, list[Token]] = {"": []}
    words = sections[""]
    for token in _words(talk):
        if not (kind := _purchase_verb(token)):
            words.append(token)
        elif kind in sections:
            return None
        else:
            is_priced = words[1:] and words[-1].text[0] in SIGNS and words[-2].stem in (",", "and", "with", "chip")
            is_first = len(words) == 1 and words[0].text[0] in SIGNS and not sections.keys() - {""}
            words = sections[kind] = [words.pop()] if is_priced or is_first else []  # `$10 rebuys`
    return sections


def _figures(words: Sequence[Token]) -> tuple[dict[str, Money], list[Money]]:
    """Sort the figures into those beside a setting's word, by setting, and the others, smallest first."""
    named, loose = {}, []
    for at, token in enumerate(words):
        if figure := _figure(token):
            beside = [_SETTINGS.get(each.stem, "") for each in (*words[at + 1 : at + 2], *words[max(at - 1, 0) : at])]
            if kind := next((each for each in beside if each and each not in named), None):
                named[kind] = figure
            else:
                loose.append(figure)
    return named, sorted(loose)


def setting_up(talk: Talk, night: Night) -> str:
    """Make the `tournament` line. Of two figures with no word beside them, the smaller is the price."""
    until, running = _deadline(talk), night.tournament
    if not (sections := _sections(talk)):
        return ""
    line, settings, entry, unpriced = [], dict[str, Money](), running.price if running else 0, 0
    for kind, words in sections.items():
        named, loose = _figures(words)
        chips = named.pop("chips", 0) or (loose.pop() if loose[1:] else 0)
        price = sum(loose)
        if loose[1:] or named.keys() & settings.keys() or 0 < chips <= price:
            return ""
        settings |= named
        if not kind:
            if (price or chips) if running else not (price and chips):
                return ""
            entry = entry or price
        elif price > _MOST_TIMES_THE_ENTRY * entry:
            return ""
        if price or chips:
            line += [kind, when(price, plain(price)), when(chips, f"chips {plain(chips)}")]
        else:
            unpriced += bool(kind)
    if unpriced and {"rebuy", "addon"} & {*line} and not until:  # `rebuys and add-ons are 10`
        return ""
    if until and "addon" in sections and "addon" not in line:  # Add-ons never close.
        return ""
    states_a_price = line and not talk.stems.isdisjoint(("is", "are", "cost"))  # `rebuy 10` may only lack a name.
    if running and (settings or not (states_a_price or until)):
        return ""
    collector = talk.name("to") if "fee" in settings else ""
    if "fee" in settings and not collector:
        return ""
    line += [f"{word} {plain(size)}{when(word == 'fee', f' to {collector}')}" for word, size in settings.items()]
    _drop(talk, *(token for token in talk.tokens if _figure(token) or _purchase_verb(token)))
    return " ".join(["tournament", *line, until, "" if running else talk.take("cash")])


_TERMS = "cost get give chip level until till til through thru close end first after allow open late reg ons"
_STARTING = f"{_TERMS} start play run buy buyin entry in stack bounty knockout min hr fee all freezeout tournament"
SET_UPS = (
    Saying[Night](
        "tournament, tourney, freezeout, for chip, buyin chip, buy in chip, entry chip, buyin stack",
        setting_up,
        _STARTING,
        lambda night: not night.tournament,
    ),
    Saying[Night](
        "rebuy, addon, add, reg level, registration level, entry level", setting_up, f"{_TERMS} entry", in_a_tournament
    ),
)


# One purchase


class _Purchase(NamedTuple):
    line: str = ""
    sure: bool = False


def _price_and_chips(talk: Talk, running: Tournament) -> tuple[Money, Money] | None:
    """Take a purchase's figures, with 0 for one that is not said. None if it is not clear what they are."""
    sold = [running.terms(kind) for kind in ("entry", "rebuy", "add-on")]
    prices, chips = list[Money](), list[Money]()
    for token, following in pairwise([*talk.tokens, COMMA]):
        if not (figure := _figure(token)):
            continue
        if _purchase_verb(following) and token.text[0] not in SIGNS and not figure >= min(each.price for each in sold):
            return None  # `Ann takes 2 rebuys`
        if following.stem == "time" or token.role in ("to", "from", "by", "on", "in", "number"):
            return None
        in_chips = following.stem == "chip" or any(figure == each.chips != each.price for each in sold)
        (chips if in_chips or in_thousands(token.text) else prices).append(figure)
        _drop(talk, token)
    if len(prices) == 2 and not chips and max(prices) > _MOST_TIMES_THE_ENTRY * running.price:
        prices, chips = [min(prices)], [max(prices)]
    return None if prices[1:] or chips[1:] else (sum(prices), sum(chips))


def _purchase(talk: Talk, night: Night) -> _Purchase:
    """Make the `enter`, `rebuy`, `addon` or `buyin` line that a sentence means, and say whether that is sure."""
    running, stems = night.running("rebuy"), talk.stems
    is_add_on = any(_purchase_verb(token) == "addon" for token in talk.tokens)
    is_again = not stems.isdisjoint(("rebuy", "reload", "reenter", "re"))
    says_tournament = not stems.isdisjoint(("rebuy", "reenter", "enter", "entry", "reg", "register", "tournament"))
    says_side_game = "side" in stems or {"cash", "game"} <= stems
    only_buys = stems & {"buy", "buyin"} and not (says_tournament or is_add_on or stems & {"back", "late"})
    is_amount_first = any(_figure(token) for token in talk.tokens[:1])
    if "twice" in stems or not (figures := _price_and_chips(talk, running)):
        return _Purchase()
    price, chips = figures
    names = talk.names("subject", "object", "for")
    players = [player for name in names if (player := night.names.whole(name))]
    could_be_new = not (names or is_again or is_add_on or says_side_game or is_amount_first or "back" in stems)
    if could_be_new and (says_tournament or "late" in stems or side_game.is_a_tournament_price(running, price)):
        return _newcomer(talk, running, price, chips, is_clear=says_tournament)
    who = " ".join(names) or when(is_add_on and talk.take("all"), "all")
    way = when(not {"cash", "game"} <= stems, talk.take("cash", "credit"))
    if not who:
        return _Purchase()

    in_side_game = not {*players}.isdisjoint(side_game.players(night))
    is_top_up = in_side_game and not says_tournament and "back" not in stems
    could_be_either = not price or side_game.is_a_tournament_price(running, price)
    if says_side_game or ((only_buys or is_top_up) and not (could_be_either or chips)):
        return _Purchase(when(price and not (chips or says_tournament), f"buyin {who} {plain(price)} {way}"), True)

    if is_add_on:
        verb = "addon"
    elif not {*players} & {*running.entrants}:
        verb = "enter"
    elif is_again or not {*players} & {*running.still_in}:
        verb = "rebuy"
    else:
        return _Purchase()
    dearest = max(running.terms(kind).price for kind in ("entry", "rebuy", "add-on")) + running.bounty + running.fee
    if price > _MOST_TIMES_THE_ENTRY * dearest:
        return _Purchase()
    is_unclear = (only_buys and price and not chips) or (in_side_game and not says_tournament) or price > dearest
    line = f"{verb} {who} {_sizes(running, verb, price, chips)} {way} {talk.take('anyway')}"
    return _Purchase(line, not is_unclear)


def _sizes(running: Tournament, verb: str, price: Money, chips: Money) -> str:
    """The price and chips for the plain line. The price is left out if it is an entry's usual cost."""
    is_usual = verb == "enter" and price - running.price in (0, running.bounty, running.bounty + running.fee)
    return when(price and not is_usual, plain(price)) + when(chips, f" chips {plain(chips)}")


def _newcomer(talk: Talk, running: Tournament, price: Money, chips: Money, *, is_clear: bool) -> _Purchase:
    """Make an `enter` line for the one unknown word. That is sure only if it is capitalized like a name."""
    if len(new := talk.unknown()) != 1:
        return _Purchase()
    rest = f"{_sizes(running, 'enter', price, chips)} {talk.take('cash', 'credit')} {talk.take('anyway')}"
    name = typed(new[0].capitalize() if new[0].islower() else new[0])
    return _Purchase(f"enter {name} {rest}", is_clear and new[0].istitle())


def _sayings(cues: str, also: str) -> tuple[Saying[Night], ...]:
    """One saying for the purchases that are certain, and one for those that are only offered."""

    def certain(talk: Talk, night: Night) -> str:
        found = _purchase(talk, night)
        return when(found.sure, found.line)

    def likely(talk: Talk, night: Night) -> str:
        found = _purchase(talk, night)
        return when(not found.sure, found.line)

    return (
        Saying(cues, certain, also, in_a_tournament, unless="pay"),
        Saying(cues, likely, also, in_a_tournament, sure=False, unless="pay"),
    )


ENTERING = "late in into tournament tourney want credit side game cash back again buy"
ENTRIES = _sayings("enter, entry, register, reg, join, buy, buyin, sign up", ENTERING)
REBUYS = _sayings("rebuy, reload, reenter, re enter, back in, addon, add, topup, top up", f"{ENTERING} take get")
