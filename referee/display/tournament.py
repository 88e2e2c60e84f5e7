"""A tournament in words and as JSON."""

from referee.calculators.structure import Level
from referee.display.layout import columns, packed, wrap
from referee.money.amounts import decimal, money
from referee.night.tournament.clock import blinds_text, time_text
from referee.night.tournament.record import CHIPS
from referee.night.tournament.view import TournamentView
from referee.text import ordinal, when


def level_name(view: TournamentView) -> str:
    return f"Level {view.level}" if view.blinds.big and view.break_left is None else "Break"


def time_left(view: TournamentView) -> str:
    """The time of a break that is being counted down, or else the level's."""
    return time_text(view.break_left or view.seconds)


def clock_text(view: TournamentView) -> str:
    return time_left(view) + when(not (view.running or view.break_left), " stopped")


def break_parts(view: TournamentView) -> list[str]:
    """The time until the next break, unless the clock already shows it."""
    is_ahead = view.until_the_break and view.blinds.big and view.break_left is None and not view.break_follows
    return [f"break in {time_text(view.until_the_break or 0)}"] if is_ahead else []


def next_text(view: TournamentView) -> str:
    if view.hand_blinds and view.blinds.big:
        return f"next hand {blinds_text(view.blinds)}"
    if view.break_left is not None:
        return f"then {blinds_text(view.blinds)}"
    if not view.following:
        return "the last level"
    return f"{'break, then' if view.break_follows else 'next'} {blinds_text(view.following)}"


def deadline_parts(view: TournamentView) -> list[str]:
    if view.entries_close is None:
        return []
    return [f"entries close in {time_text(view.entries_close)}" if view.entries_close else "entries closed"]


def clock_parts(view: TournamentView) -> list[str]:
    blinds = [blinds_text(view.blinds)] if view.blinds.big and view.break_left is None else []
    blinds = [f"this hand {blinds_text(view.hand_blinds)}"] if view.hand_blinds else blinds
    coming = [next_text(view), *break_parts(view), *deadline_parts(view)]
    return [level_name(view), *blinds, clock_text(view), *coming, f"{view.left} left"]


def field_parts(view: TournamentView) -> list[str]:
    big = (view.blinds if view.blinds.big else view.following or view.blinds).big
    average = f"average {money(view.average, CHIPS)} ({view.average // big} big blinds)"
    return [f"{view.left} of {len(view.results)} left", average]


def prize_parts(view: TournamentView) -> list[str]:
    prizes = [f"{ordinal(place)} {money(prize, view.currency)}" for place, prize in enumerate(view.prizes, start=1)]
    bounty = [f"bounty {money(view.bounty, view.currency)}"] if view.bounty else []
    return [f"Pool {money(view.pool, view.currency)}", *(prizes or ["type the `payouts` again"]), *bounty]


def places(view: TournamentView) -> list[str]:
    rows = [
        [
            ordinal(each.place),
            each.player,
            when(each.prize, money(each.prize, view.currency)),
            when(each.bounties, f"+ {money(each.bounties, view.currency)} in bounties"),
        ]
        for each in view.results
        if each.place
    ]
    return columns(rows, right=(0, 2))


def summary(view: TournamentView, width: int) -> list[str]:
    if view.over:
        lines = packed([f"Tournament {view.number} is over", f"pool {money(view.pool, view.currency)}"], width)
    else:
        parts = (clock_parts(view)[:-1], field_parts(view), prize_parts(view))
        lines = [line for each in parts for line in packed(each, width)]
    return lines + [each for line in places(view) for each in wrap(f"  {line}", width, "      ")]


def as_json(view: TournamentView) -> dict[str, object]:
    def blinds(level: Level | None) -> dict[str, str] | None:
        sizes = level and level.big and {"small": level.small, "big": level.big, "ante": level.ante}
        return {name: decimal(size) for name, size in sizes.items()} if sizes else None

    amounts = ("paid", "prize", "bounties")
    return {
        "number": view.number,
        "over": view.over,
        "level": view.level,
        "blinds": blinds(view.blinds),
        "next": blinds(view.following),
        "hand_blinds": blinds(view.hand_blinds),
        "seconds": view.seconds,
        "break_left": view.break_left,
        "until_break": view.until_the_break,
        "running": view.running,
        "entries_close": view.entries_close,
        "pool": decimal(view.pool),
        "prizes": [*map(decimal, view.prizes)],
        "left": view.left,
        "average": decimal(view.average),
        "results": [each._asdict() | {name: decimal(getattr(each, name)) for name in amounts} for each in view.results],
    }
