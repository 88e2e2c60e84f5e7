"""The pad's buttons during a hand, made from its options: the current step's in front, and the others under More."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from referee.hand.commands import options
from referee.hand.driver import Driver
from referee.hand.steps.dealing import board_verb
from referee.hand.steps.showdown import Showing
from referee.hand.steps.step import Ask
from referee.language.command import Name
from referee.language.options import Amount, NewCards, Option, Players
from referee.money.amounts import Player
from referee.table.pad.choices import Choice, from_option, menu

# Any other verb is its own label.
_LABELS = {
    "allin": "All-in",
    "board2": "Second board",
    "board3": "Third board",
    "bringin": "Bring in",
    "deck": "Deck's hand",
    "end": "End the game",
    "middle": "In the middle",
    "none": "Nobody",
    "pickup": "Pick up",
    "up": "Up card",
    "win": "Winner",
}
_MOST_OF_ONE_VERB = 3  # More go into a menu.


class HandChoices(Struct, frozen=True):
    first: list[Choice]
    second: list[Choice]
    more: list[Choice]
    following: str = ""  # The label of the cards that are due next at a showdown.


def hand_choices(driver: Driver) -> HandChoices:
    ask, offered = driver.step.ask(), options(driver)
    asked = [option for option in offered if option in ask.options]
    aside_verbs = {*driver.step.stops, *(aside.option.verb for aside in driver.hand.asides)}
    asides = [option for option in offered if option not in asked and option.verb in aside_verbs]
    others = [option for option in offered if option not in asked and option not in asides]
    if isinstance(driver.step, Showing):
        return _at_a_showdown(driver, asked, asides, others)
    if ask.turn and ask.call is not None:
        return _in_the_betting(driver, ask, asked, asides, others)
    second = [*_board_due(driver), *_by_verb(driver, asides)]
    return HandChoices(_by_verb(driver, asked), second, _by_verb(driver, others))


def _in_the_betting(
    driver: Driver, ask: Ask, asked: list[Option], asides: list[Option], others: list[Option]
) -> HandChoices:
    """The buttons of a betting round. Fold, call and bet keep their places from turn to turn."""
    turns = [option for option in asked if option.by and not _is_rare(option)]
    hers = sorted((option for option in turns if option.by == ask.turn), key=lambda option: option.verb != "fold")
    sizes = [option for option in hers if option.verb == "allin" or "pot" in option.parts]
    rest = [option for option in asked if option not in turns]
    usual = [option for option in rest if option.example or option.verb == "none"]
    openers = [
        Choice(player, menu=[_choice(driver, option) for option in turns if option.by == player])
        for player in dict.fromkeys(option.by for option in turns)
        if player and player != ask.turn
    ]
    shows = [option for option in others if option.verb == "show" and driver.untouched]
    second = [
        *(_board_due(driver) + _by_verb(driver, [*asides, *usual]) + menu("Another opens", openers)),
        *menu("Cards first", [_showing(driver, option) for option in shows]),
        *(_choice(driver, option) for option in sizes),
    ]
    more = [option for option in (*rest, *others) if option not in (*usual, *shows)]
    return HandChoices([_choice(driver, each) for each in hers if each not in sizes], second, _by_verb(driver, more))


def _is_rare(option: Option) -> bool:
    """Whether the option is seldom needed: a straddle, or an all-in for other than the recorded stack."""
    return option.verb == "straddle" or (option.verb == "allin" and bool(option.parts))


def _at_a_showdown(driver: Driver, asked: list[Option], asides: list[Option], others: list[Option]) -> HandChoices:
    hand = driver.hand
    with_cards = [option for option in asked if any(isinstance(part, NewCards) for part in option.parts)]
    boards = [_showing(driver, option) for option in with_cards if option.verb.startswith("board")]
    hands = [_showing(driver, option) for option in with_cards if not option.verb.startswith("board")]
    words = _by_verb(driver, [option for option in (*asked, *asides) if option not in with_cards])
    due = boards if hand.cards_first else [*boards, *hands]  # With cards first, nobody knows who else is in.
    return HandChoices([*boards, *hands], words, _by_verb(driver, others), due[0].label if due else "")


def _showing(driver: Driver, option: Option) -> Choice:
    """The button that enters a hand or a board at a showdown, and then opens the next one that is due."""
    choice = _choice(driver, option)
    if option.verb.startswith("board") and not driver.hand.cards.any_board:  # The whole of it needs no last tap.
        missing = max(part.most for part in option.parts if isinstance(part, NewCards))
        choice = replace(choice, parts=[option.verb, NewCards(missing, missing)])
    return replace(choice, label=_subject(driver, option) or _name(option.verb), leads_on=True)


def _board_due(driver: Driver) -> list[Choice]:
    """Buttons for the board cards that the dealer has been told to turn, and that nobody has entered."""
    seen = driver.hand.cards
    due = {board_verb(at): min(seen.turned - len(cards), seen.missing(at)) for at, cards in enumerate(seen.boards)}
    return [
        replace(_choice(driver, Option(verb, [NewCards(count, count)])), label=_name(verb))
        for verb, count in due.items()
        if count > 0
    ]


def _by_verb(driver: Driver, offered: Sequence[Option]) -> list[Choice]:
    """A choice for each option; but those of one verb share a menu if they are many, or differ by the player."""
    found = []
    for verb in dict.fromkeys(option.verb for option in offered):
        same = [option for option in offered if option.verb == verb]
        named = [option for option in same if _subject(driver, option)]
        general = _with_distinct_labels(driver, [option for option in same if option not in named])
        found += general if len(general) <= _MOST_OF_ONE_VERB else menu(_name(verb), general)
        by_player = [replace(_choice(driver, each), label=_subject(driver, each) or "") for each in named]
        if len(by_player) == 1:
            found.append(replace(by_player[0], label=f"{_name(verb)}: {by_player[0].label}"))
        else:
            found += menu(f"{_name(verb)}, one player" if general else _name(verb), by_player)
    return found


def _with_distinct_labels(driver: Driver, same_verb: Sequence[Option]) -> list[Choice]:
    """A button for each option. If two would share a label, as two kinds of fee do, the later is `any amount…`."""
    found: dict[str, Choice] = {}
    for option in same_verb:
        choice = _choice(driver, option)
        label = f"{_name(option.verb)}, any amount…" if choice.label in found else choice.label
        found[label] = replace(choice, label=label)
    return [*found.values()]


def _subject(driver: Driver, option: Option) -> Player | None:
    """The player to name on the option's button: the one whom it is about, unless it is her turn anyway."""
    if option.by:
        return None if option.by == driver.step.ask().turn else option.by
    names = [part.player for part in option.parts if isinstance(part, Name)]
    return names[0] if len(names) == 1 else None


def _name(verb: str) -> str:
    return _LABELS.get(verb, verb.capitalize())


def _choice(driver: Driver, option: Option) -> Choice:
    choice = from_option(option, _label(driver, option), driver.rules.currency)
    return replace(choice, occasion=f"{driver.number}.{driver.hand.round}" if option.by else str(driver.number))


def _label(driver: Driver, option: Option) -> str:
    money, subject, parts = driver.hand.money, _subject(driver, option), list(option.parts)
    if parts == ["pot"]:
        return "Pot"
    if option.verb == "in" and parts and isinstance(parts[0], Players):
        return "Who is in…"
    words = [_name(option.verb)]
    if option.verb == "call" and not subject and (call := driver.step.ask().call):
        words.append(money(call))
    is_open = False
    for part in parts:
        if isinstance(part, Amount) and part.least == part.most:
            words.append(money(part.least))
        elif isinstance(part, str):
            words += [part] * (part != "|")
        elif not isinstance(part, Name):
            is_open = True
    return " ".join(words) + "…" * is_open
