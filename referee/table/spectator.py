"""What anyone in the room may see of tonight, beyond the view. Call these with the ledger's lock held."""

from contextlib import suppress

from msgspec import Struct

from referee.books.records import Debt
from referee.display.owing import links
from referee.errors import Refused
from referee.games.setup.calls import read_call, rules_of_any_game, set_up
from referee.games.setup.pages import Page, page_of
from referee.hand.rules import Rules
from referee.hand.steps.showdown import Showdown
from referee.ledger.hands import story_just_ruled
from referee.ledger.players import handles
from referee.money.amounts import Money, Player
from referee.money.bank import BOUGHT, Entry, EntryKind
from referee.night.night import Night
from referee.night.ruling import Ruling, ruling_by_cards, ruling_of
from referee.night.tournament.side_game import players as in_the_side_game
from referee.table.table import Table

_PURCHASES: tuple[EntryKind, ...] = ("buy-in", "marker", "entry", "rebuy", "add-on")


class Buyer(Struct):
    bought: Money = 0
    net: Money = 0
    purchases: list[Entry] = []


class ToPay(Struct, frozen=True):
    debt: Debt
    links: dict[str, str]  # By service.


def ruling(table: Table) -> Ruling | None:
    """The ruling on the cards that are on the table, until play goes on."""
    night = table.night
    if night.state.status != "open":
        return None
    if driver := night.driver:
        is_by_cards = driver.hand.cards_first and not driver.game.private
        if is_by_cards and isinstance(driver.step, Showdown) and (so_far := driver.step.so_far()):
            return ruling_by_cards(so_far)
        if not driver.untouched:
            return None
    with table.ledger.reading():
        return ruling_of(story_just_ruled(table.journal))


def buyers(night: Night) -> dict[Player, Buyer]:
    """Each player's purchases and net tonight. A player who sat under two names that are now merged has one sum."""
    merged, found = night.archive.merged(), dict[Player, Buyer]()
    purchases = night.unstruck(*_PURCHASES)
    for seat in night.state.seats + night.state.guests:
        buyer = found.setdefault(merged.get(seat, seat), Buyer())
        buyer.bought -= night.bank.balance(BOUGHT, seat)
        buyer.net += night.net(seat)
        buyer.purchases += [each for each in purchases if each.player == seat]
    return found


def side_game(night: Night) -> dict[Player, Money]:
    """How much each player of the cash game beside a tournament has bought for it."""
    bought = night.unstruck("buy-in", "marker")
    return {player: sum(each.amount for each in bought if each.player == player) for player in in_the_side_game(night)}


def payments(table: Table) -> list[ToPay]:
    """What is still to be paid for tonight, once it is closed."""
    if table.night.state.status != "closed":
        return []
    standing, apps = table.standing(), handles(table.ledger)
    return [ToPay(debt, links(debt, apps, f"Poker {standing.date}")) for debt in standing.debts or ()]


def stakes(night: Night) -> Rules:
    """The cash game's rules, whatever game is called."""
    return rules_of_any_game(night.state.house)


def rules_page(night: Night) -> Page | None:
    """The rules page of the game in progress, or else of the last one that was called."""
    if night.driver:
        return page_of(night.driver.game, night.driver.rules)
    if night.state.last_deal:
        with suppress(Refused):  # It may have been taken out of games.toml since.
            return page_of(*set_up(read_call(night.state.last_deal, night.house, night.shelf)))
    return None
