"""A frozen view of where a tournament stands, for the screens."""

from msgspec import Struct

from referee.calculators.structure import Level
from referee.money.amounts import Money
from referee.night.night import Night
from referee.night.tournament.record import Entrant


class TournamentView(Struct, frozen=True):
    number: int
    currency: str  # Of its money.
    over: bool
    just_over: bool  # No hand has been finished since.
    level: int
    blinds: Level  # All zero in a break.
    following: Level | None  # The next blinds.
    break_follows: bool
    seconds: int  # Left of this level.
    running: bool  # Whether the clock is running.
    pool: Money
    prizes: list[Money]  # Empty if amounts must be typed again.
    bounty: Money
    in_play: Money
    left: int  # Players still in.
    results: list[Entrant]
    entries_close: int | None  # In so many seconds; 0 once they have closed.

    hand_blinds: Level | None  # Those of the hand in progress, if the level's are others.
    break_left: int | None  # Seconds of a break that the dealer has called, or 0 if it has no set end.
    until_the_break: int | None  # Seconds.

    @property
    def average(self) -> Money:
        return self.in_play // self.left // 100 * 100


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
        results=tournament.results(),
        entries_close=tournament.seconds_to_enter(night.archive.now()),
        hand_blinds=None if tournament.is_over else _other_blinds(night, tournament.levels[at]),
        break_left=tournament.break_left(night.archive.now()),
        until_the_break=tournament.until_the_break(night.archive.now()),
    )


def _other_blinds(night: Night, level: Level) -> Level | None:
    if not (driver := night.driver) or not driver.game.has_blinds(driver.rules):
        return None
    blinds = Level(*driver.rules.blinds, driver.rules.bb_ante)
    return None if blinds == level else blinds
