"""The cards and bets of this hand, or of the one just ended, each with the `fix` that changes it."""

from contextlib import suppress

from msgspec import Struct

from referee.cards.card import Card, Cards, pretty, spell
from referee.errors import Refused
from referee.hand.driver import Driver
from referee.hand.steps.dealing import board_verb
from referee.language.names import typed
from referee.language.options import NewCards
from referee.money.amounts import plain
from referee.night.night import Night
from referee.night.replay import played_again
from referee.table.pad.choices import Choice, sum_of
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
    """The hand in progress once anything is entered in it, and until then the last."""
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
    hand, found = driver.hand, []
    for action in hand.actions:
        if action.verb in ("bet", "raise") and action.round and driver.game.rounds:
            verb, size = "bet" if action.verb == "bet" else "raise to", hand.money(action.total)
            which = f"not {plain(action.total)} on {action.round}"
            parts = ("fix", str(hand.number), typed(action.player), verb, sum_of(driver.rules.currency, 1), which)
            fix = Choice(f"Change {action.player}'s {verb} {size} ({action.round})", parts)
            found.append(Bet(action.round, action.player, f"{verb} {size}", fix))
    return found
