"""The cards and bets of this hand, or of the one just ended, each with the `fix` that changes it."""

from contextlib import suppress
from itertools import takewhile

from msgspec import Struct

from referee.cards.card import Card, Cards, pretty, spell
from referee.errors import Refused
from referee.hand.driver import Driver
from referee.hand.events import Action
from referee.hand.steps.dealing import board_verb
from referee.language.names import typed
from referee.language.options import NewCards
from referee.money.amounts import Money, plain
from referee.night.changes import TURNS
from referee.night.night import Night
from referee.night.replay import played_again
from referee.table.pad.choices import Choice, Sum, sum_of
from referee.text import label


class Row(Struct, frozen=True):
    owner: str
    cards: list[tuple[Card, Choice]]


class Bet(Struct, frozen=True):
    round: str
    player: str
    size: str
    fix: Choice


class Corrections(Struct, frozen=True):
    hand: int
    is_over: bool
    rows: list[Row]
    bets: list[Bet]
    taken: Cards  # No card can be changed to one of these.


def corrections(night: Night) -> Corrections | None:
    if not (driver := _latest(night)):
        return None
    number, seen = driver.hand.number, driver.hand.cards
    held = {board_verb(at).capitalize(): cards for at, cards in enumerate(seen.typed)}
    places = [*held.items()]
    if not driver.game.private:
        places += [(label(player), cards) for player, cards in (seen.up | seen.shown).items()]
        places += [(f"{player} threw", cards) for player, cards in seen.discarded.items()]
    rows = [Row(owner, [(card, _card_fix(number, card)) for card in cards]) for owner, cards in places if cards]
    return Corrections(number, driver is not night.driver, rows, _bets(driver), public_cards(driver))


def public_cards(driver: Driver) -> Cards:
    """The cards that the whole table has seen, and that cannot come again."""
    seen = driver.hand.cards
    return sum(seen.typed, ()) if driver.game.private else seen.known


def _latest(night: Night) -> Driver | None:
    """The hand to correct: the one in progress once anything is entered in it, and until then the one before."""
    if night.driver and night.driver.commands:
        return night.driver
    number = night.state.hands
    if night.state.status != "open" or not number or not (transcript := night.transcript(number)):
        return None
    if (game := night.game_holding(number)) and game.number in night.state.voided:
        return None
    with suppress(Refused):  # A hand that no longer replays cannot be fixed either.
        return played_again(transcript, transcript.commands)
    return None


def _card_fix(hand: int, card: Card) -> Choice:
    return Choice(f"Change {pretty([card])}", ["fix", str(hand), "card", spell([card]), NewCards(1, 1)])


def _bets(driver: Driver) -> list[Bet]:
    """The actions that can be corrected: every bet and raise, and a call or fold that ends a player's round.

    `fix` cannot address her earlier calls in the same round.
    """
    actions = [each for each in driver.hand.actions if each.verb in TURNS and each.round and driver.game.rounds]
    last = {(each.round, each.player): each for each in actions}
    return [
        _bet(driver, each) if each.verb in ("bet", "raise") else _call_or_fold(driver, each)
        for each in actions
        if each.verb in ("bet", "raise") or (each.verb in ("call", "fold") and last[each.round, each.player] is each)
    ]


def _bet(driver: Driver, action: Action) -> Bet:
    verb = "bet" if action.verb == "bet" else "raise to"
    size = f"{verb} {driver.hand.money(action.total)}"
    parts = _fix(driver, action, verb, sum_of(driver.rules.currency, 1), f"not {plain(action.total)}")
    return Bet(action.round, action.player, size, Choice(_change(action, size), parts))


def _call_or_fold(driver: Driver, action: Action) -> Bet:
    size = f"call {driver.hand.money(action.amount)}" if action.verb == "call" else "fold"
    faced = _bet_faced(driver, action)
    other = "fold" if action.verb == "call" else "call" if faced > action.total else "check"
    verb = "raise to" if faced else "bet"
    instead = [
        Choice(other.capitalize(), _fix(driver, action, other)),
        Choice(f"{verb.capitalize()}…", _fix(driver, action, verb, sum_of(driver.rules.currency, 1))),
        Choice("All-in", _fix(driver, action, "allin")),
    ]
    return Bet(action.round, action.player, size, Choice(_change(action, size), menu=instead))


def _bet_faced(driver: Driver, action: Action) -> Money:
    before = takewhile(lambda each: each is not action, driver.hand.actions)
    blinds = driver.hand.blinds if action.round == driver.game.rounds[0] else []
    bets = [each.total for each in before if each.round == action.round]
    return max([*bets, *(posted for _, posted, _ in blinds)], default=0)


def _fix(driver: Driver, action: Action, *right: str | Sum) -> list[str | Sum]:
    return ["fix", str(driver.hand.number), typed(action.player), *right, f"on {action.round}"]


def _change(action: Action, size: str) -> str:
    return f"Change {action.player}'s {size} ({action.round})"
