"""One frozen view of where the night stands. The status bar, `status`, JSON and `watch` all draw on it.

It holds no card that the table has not seen.
"""

from collections.abc import Iterator
from itertools import takewhile

from msgspec import Struct

from referee.calculators.structure import Level
from referee.cards.card import Cards, pretty, wild_names
from referee.cards.choice import Grid
from referee.hand.driver import Driver
from referee.hand.events import After
from referee.hand.steps.step import Ask
from referee.money.amounts import Money, Player
from referee.money.bank import ASIDE, Said
from referee.money.pots import Pot
from referee.night.dealing import next_dealer
from referee.night.night import Night, Status
from referee.night.tournament import Result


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


class TournamentView(Struct, frozen=True):
    number: int
    currency: str  # Of its money.
    over: bool
    just_over: bool  # No hand has been finished since.
    level: int
    blinds: Level  # None of them in a break.
    following: Level | None  # The next blinds.
    break_follows: bool
    seconds: int  # That are left.
    running: bool  # The clock.
    pool: Money
    prizes: list[Money]  # Empty if amounts must be typed again.
    bounty: Money
    in_play: Money
    left: int
    results: list[Result]

    @property
    def average(self) -> Money:
        return self.in_play // self.left // 100 * 100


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

    @property
    def in_a_tournament(self) -> bool:
        return bool(self.tournament and not self.tournament.over)


def view(night: Night) -> View:
    state, chips, running = night.state, night.chips, night.tournament
    playing = [player for player in night.present if not running or player in running.still_in]
    return View(
        title=state.title,
        date=state.date,
        status=state.status,
        currency=chips.currency,
        hands=state.hands,
        next_dealer=None if night.driver or not state.button else next_dealer(night),
        last_deal=state.last_deal,
        seats=[Seat(player, chips.stacks.get(player, 0), list(_notes(night, player))) for player in playing],
        anyone_sat=bool(state.seats),
        stacks_off=not night.trusts_stacks,
        difference=0 if running else night.difference,
        hand=hand_view(night.driver) if night.driver else None,
        tournament=tournament_view(night) if state.tournaments else None,
    )


def turn_view(driver: Driver) -> Turn:
    ask, pot = driver.step.ask(), None if driver.hand.cards_first else driver.hand.pot
    may_call = ask.call is not None and "bringin" not in driver.step.fitting()
    return Turn(ask, pot, driver.rules.currency, may_call, not driver.untouched)


def hand_view(driver: Driver) -> HandView:
    hand, game = driver.hand, driver.game
    held = max(hand.cards.holds.values(), default=game.cards) if game.matches else max(game.sizes)
    told = list(takewhile(lambda event: not isinstance(event, After), reversed(hand.story)))
    contest = hand.contest(held) if game.contest else None
    return HandView(
        number=hand.number,
        game=game.name,
        title=game.title,
        dealer=hand.dealer,
        boards=hand.cards.boards,
        grid=game.grid,
        wild=[*wild_names(contest.wild), *contest.wild_rules] if contest else [],
        dead=wild_names(contest.dead) if contest else [],
        cues=list(hand.cues),
        results=[each.text for each in told[::-1] if isinstance(each, Said)]
        if hand.told_after == len(hand.actions)
        else [],
        pot=hand.pot,
        pots=hand.earlier if hand.paid else hand.pots(unfinished=hand.betting),
        aside=hand.bank.balance(*ASIDE),
        turn=turn_view(driver),
    )


def tournament_view(night: Night, which: int = -1) -> TournamentView:
    tournament = night.state.tournaments[which]
    at, seconds = tournament.moment(night.archive.now())
    following = tournament.next_blinds(at + 1)
    return TournamentView(
        number=tournament.number,
        currency=night.bank.currency,
        over=tournament.is_over,
        just_over=tournament.is_over and tournament.last_hand == night.state.hands,
        level=tournament.number_at(at),
        blinds=tournament.levels[at],
        following=None if following is None else tournament.levels[following],
        break_follows=following not in (None, at + 1),
        seconds=seconds,
        running=tournament.ends is not None and not tournament.is_over,
        pool=tournament.pool,
        prizes=[] if tournament.amounts_are_stale else tournament.prizes(),
        bounty=tournament.bounty,
        in_play=tournament.in_play,
        left=len(tournament.still_in),
        results=tournament.results(night.state.seats),
    )


def _notes(night: Night, player: Player) -> Iterator[str]:
    """What is written beside her stack."""
    if player in night.state.away:
        yield "away"
    if not night.driver or player not in night.driver.hand.players:
        return
    hand = night.driver.hand
    out = player not in hand.live or player in hand.mucked
    if hand.cards_first:
        yield from [pretty(hand.cards.shown[player])] if player in hand.cards.shown and not hand.game.private else []
        return
    if out:
        yield "out"
    elif hand.game.rounds and not hand.behind(player):
        yield "all-in"
    if bet := night.driver.step.bets().get(player):
        yield f"bet {hand.money(bet)}"
    if player in hand.cards.up and not out:
        yield pretty(hand.cards.up[player])
    if player in hand.carry.points:
        yield f"points {hand.carry.points[player]}"
    if player in hand.carry.lives:
        yield f"lives {hand.carry.lives[player]}"
