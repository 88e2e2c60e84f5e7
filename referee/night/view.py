"""One frozen view of where the night stands. The status bar, `status`, JSON, `watch` and the page all draw on it.

It holds no card that the table has not seen.
"""

from collections.abc import Iterator
from itertools import takewhile

from msgspec import Struct

from referee.cards.card import Cards, wild_names
from referee.cards.choice import Grid
from referee.hand.driver import Driver
from referee.hand.events import After
from referee.hand.steps.step import Ask
from referee.money.amounts import Money, Player
from referee.money.bank import ASIDE, Said
from referee.money.pots import Pot
from referee.night.deals import next_dealer
from referee.night.night import Night, Status
from referee.night.settlement import uncounted
from referee.night.tournament import side_game
from referee.night.tournament.view import TournamentView, tournament_view


class Turn(Struct, frozen=True):
    ask: Ask
    pot: Money | None  # None while cards are being shown with no money typed.
    currency: str
    may_call: bool  # Not while the bring-in is to be posted.
    begun: bool


class HandView(Struct, frozen=True):
    number: int
    game: str
    title: str
    dealer: Player
    boards: tuple[Cards, ...]
    grid: Grid
    wild: list[str]
    dead: list[str]
    cues: list[str]
    results: list[str]  # What has been ruled in the hand since its last action.
    pot: Money
    pots: list[Pot]
    aside: Money
    turn: Turn


class Seat(Struct, frozen=True):
    player: Player
    chips: Money
    notes: list[str]
    known: bool  # False while stacks are off and she has not been counted.
    cards: Cards = ()  # Those that lie face up.
    out: bool = False  # She has folded or mucked in the hand in progress.


class View(Struct, frozen=True):
    title: str
    date: str
    status: Status
    currency: str  # Of the chips on the table.
    hands: int
    next_dealer: Player | None
    last_deal: tuple[str, ...]
    seats: list[Seat]
    anyone_sat: bool
    stacks_off: bool
    difference: Money
    hand: HandView | None
    tournament: TournamentView | None  # The one that is running, or else the last.
    side_game: list[Seat]  # In cash, while a tournament runs.

    tables: dict[int, list[Player]]  # The draw: who sits at each, clockwise.

    @property
    def in_a_tournament(self) -> bool:
        return bool(self.tournament and not self.tournament.over)


def view(night: Night) -> View:
    state, chips, running = night.state, night.chips, night.tournament
    playing = [player for player in night.present if not running or player in running.still_in]
    unknown = [] if running or state.status != "open" else uncounted(night, playing)
    return View(
        title=state.title,
        date=state.date,
        status=state.status,
        currency=chips.currency,
        hands=state.hands,
        next_dealer=None if night.driver or not state.button else next_dealer(night),
        last_deal=state.last_deal,
        seats=[_seat(night, player, player not in unknown) for player in playing],
        anyone_sat=bool(state.seats),
        stacks_off=not night.rules.stacks,
        difference=0 if running else night.difference,
        hand=hand_view(night.driver) if night.driver else None,
        tournament=tournament_view(night) if state.tournaments else None,
        side_game=[
            Seat(each, night.stack(each), [], not uncounted(night, [each])) for each in side_game.players(night)
        ],
        tables=night.tables if state.status == "open" else {},
    )


def turn_view(driver: Driver) -> Turn:
    ask, pot = driver.step.ask(), None if driver.hand.cards_first else driver.hand.pot
    may_call = ask.call is not None and all(option.verb != "bringin" for option in ask.options)
    return Turn(ask, pot, driver.rules.currency, may_call, not driver.untouched)


def hand_view(driver: Driver) -> HandView:
    hand, game = driver.hand, driver.game
    since_last_action = list(takewhile(lambda event: not isinstance(event, After), reversed(hand.story)))[::-1]
    told = since_last_action if hand.told_after == len(hand.actions) else []
    contest = hand.contest_now()
    return HandView(
        number=hand.number,
        game=game.name,
        title=game.title,
        dealer=hand.dealer,
        boards=hand.cards.boards,
        grid=game.layout.grid,
        wild=hand.wild_now(),
        dead=wild_names(contest.dead) if contest else [],
        cues=hand.cues_due,
        results=[each.text for each in told if isinstance(each, Said)],
        pot=hand.pot,
        pots=hand.earlier if hand.paid else hand.pots(unfinished=hand.betting),
        aside=hand.bank.balance(*ASIDE),
        turn=turn_view(driver),
    )


def _seat(night: Night, player: Player, known: bool) -> Seat:
    cards: Cards = ()
    out = False
    if night.driver and player in (hand := night.driver.hand).players:
        out = player not in hand.live or player in hand.mucked
        if hand.cards_first:
            cards = () if hand.game.private else hand.cards.shown.get(player, ())
        elif not out:
            cards = hand.cards.up.get(player, ())
    return Seat(player, night.chips.stacks.get(player, 0), list(_notes(night, player, out)), known, cards, out)


def _notes(night: Night, player: Player, out: bool) -> Iterator[str]:
    """What is written beside her stack."""
    if len(tables := night.tables) > 1:
        yield from (f"table {number}" for number, players in tables.items() if player in players)
    if player in night.state.away:
        yield "away"
    if not night.driver or player not in night.driver.hand.players:
        return
    hand = night.driver.hand
    if hand.cards_first:
        return
    if out:
        yield "out"
    elif hand.game.rounds and not hand.behind(player):
        yield "all-in"
    if bet := night.driver.step.bets().get(player):
        yield f"bet {hand.money(bet)}"
    if player in hand.carry.points:
        yield f"points {hand.carry.points[player]}"
    if player in hand.carry.lives:
        yield f"lives {hand.carry.lives[player]}"
