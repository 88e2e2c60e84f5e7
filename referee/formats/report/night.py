"""A night's report, as one self-contained HTML page."""

from collections.abc import Iterable, Mapping
from datetime import date
from functools import partial
from typing import Any

from referee.books.records import Debt
from referee.cards.card import Cards, pretty
from referee.cards.choice import Grid
from referee.display import books, owing
from referee.errors import Refused
from referee.formats.report import chart, links, render
from referee.games.setup.calls import set_up
from referee.hand.events import HandRecord, Paid, Shown
from referee.ledger import stats
from referee.ledger.file import Ledger
from referee.ledger.journal import Journal
from referee.ledger.loader import load_stored, night_standing
from referee.ledger.players import handles
from referee.ledger.stats import Holding
from referee.money.amounts import Money, Player
from referee.money.bank import merged_into
from referee.night.night import Night
from referee.night.standing import Standing
from referee.night.tournament.record import Entrant
from referee.night.tournament.view import tournament_view
from referee.text import listed

MOST_POTS = 6


def night_page(ledger: Ledger, night: int, title: str | None = None) -> str:
    with ledger.reading():
        standing, journal = night_standing(ledger, night), Journal(ledger, night)
        merged = journal.seats.merged
        moments, apps = stats.stacks(ledger, night), handles(ledger)
        pots = [_pot(record, merged) for record in stats.biggest_pots(journal, MOST_POTS)]
        stored = load_stored(journal)
        expenses = _expenses(stored, merged)
    sat = [(name, each) for name, each in standing.players.items() if each.bought or each.net or not each.paid]
    results = sorted(sat, key=lambda result: -result[1].net)
    tournaments = [tournament_view(stored, at) for at in range(len(stored.state.tournaments))]
    nets = _nets(tournaments[0].results, merged) if len(tournaments) == 1 else {}
    only_a_tournament = (
        bool(nets) and not standing.difference and all(each.net == nets.get(name, 0) for name, each in sat)
    )
    if only_a_tournament:
        results = [(name, standing.players[name]) for name in nets]
    day = date.fromisoformat(standing.date)

    return render(
        "night.html",
        currency=standing.currency,
        night=standing,
        title=title or standing.title or "Poker night",
        day=f"{day:%A} {day.day} {day:%B %Y}",
        results=results,
        payments=_payments(standing, apps),
        why_not=books.no_payments(standing) if standing.debts is None else "",
        notes=[owing.NOT_FEWEST] * (not standing.fewest) + books.list_notes(standing),
        charts=_charts([name for name, _ in results], moments),
        box=(chart.WIDTH, chart.HEIGHT),
        pots=pots,
        expenses=expenses,
        tournaments=tournaments,
        only_a_tournament=only_a_tournament,
        merged=merged,
        difference=books.kept_difference(standing) if standing.status == "closed" and standing.difference else "",
    )


def _nets(entrants: Iterable[Entrant], merged: Mapping[Player, Player]) -> dict[Player, Money]:
    """What each player won or lost in a tournament, in the order of their places."""
    nets: dict[Player, Money] = {}
    for each in entrants:
        player = merged.get(each.player, each.player)
        nets[player] = nets.get(player, 0) + each.prize + each.bounties - each.paid
    return nets


def _charts(players: list[Player], moments: list[dict[Player, Holding]]) -> dict[Player, dict[str, Any]]:
    """Each player's chart, if any hand was typed. Before her first buy-in, her line is level at that amount."""
    if len(moments) < 2:
        return {}
    courses = {}
    for player in players:
        first = next((moment[player].bought for moment in moments if player in moment), 0)
        courses[player] = [moment.get(player, Holding(first, first)) for moment in moments]
    return {
        player: {
            "shapes": chart.shapes(courses[player], scale),
            "low": min(holding.chips for holding in courses[player]),
            "peak": max(holding.chips for holding in courses[player]),
        }
        for player, scale in chart.scales(courses).items()
    }


def _expenses(night: Night, merged: Mapping[Player, Player]) -> list[dict[str, Any]]:
    one = partial(merged_into, merged=merged)
    rows = []
    for entry in night.unstruck("expense"):
        sharers = listed(dict.fromkeys(map(one, entry.sources)))
        rows.append({"payer": one(entry.player), "amount": entry.amount, "what": entry.note, "sharers": sharers})
    for each in night.state.tournaments:
        if each.fee_to:
            fees, sharers = each.fee * len(each.entrants), listed(dict.fromkeys(map(one, each.entrants)))
            rows.append({"payer": one(each.fee_to), "amount": fees, "what": "entry fees", "sharers": sharers})
    return rows


def _payments(standing: Standing, apps: owing.Handles) -> list[dict[str, Any]]:
    """The payments, with those still to be made first."""
    rows = []
    for debt in sorted(books.ticked_off(standing), key=lambda debt: not debt.unpaid):
        owed = Debt(debt.payer, debt.payee, debt.unpaid, standing.currency)
        rows.append({"debt": debt, "links": links(owed, apps, f"Poker {standing.date}") if debt.unpaid else {}})
    return rows


def _pot(record: HandRecord, merged: Mapping[Player, Player]) -> dict[str, Any]:
    """What the page shows of a hand, with only the cards that were shown at the table."""
    shown = next((event for event in reversed(record.story) if isinstance(event, Shown) and not event.private), None)
    taken: dict[Player, Money] = {}
    for event in record.story:
        for player, amount in event.pushes.items() if isinstance(event, Paid) else ():
            taken[player] = taken.get(player, 0) + amount
    in_private = any(isinstance(event, Shown) and event.private for event in record.story)
    holes, readings = (shown.holes, shown.readings) if shown else ({} if in_private else record.cards["shown"], ())
    seats = [
        {
            "name": merged.get(player, player),
            "cards": holes.get(player, ()),
            "hands": list(dict.fromkeys(each.hand.name for each in readings if each.player == player and each.hand)),
            "taken": taken.get(player, 0),
        }
        for player in sorted({**taken, **holes}, key=lambda player: -taken.get(player, 0))
    ]
    grid = shown.grid if shown else _grid(record)
    boards = [_laid_out(board, grid) for board in record.boards if board]
    return {"hand": record.number, "title": record.title, "size": sum(taken.values()), "boards": boards, "seats": seats}


def _grid(record: HandRecord) -> Grid:
    """The board's layout, from the game, since a hand that ended without a showdown has stored none."""
    try:
        return set_up(record.call)[0].layout.grid
    except Refused:
        return ()


def _laid_out(board: Cards, grid: Grid) -> list[list[str]]:
    """Row by row: a card, `?` for one that was never turned, or nothing for a gap."""
    faces = pretty(board).split()
    if not grid:
        return [faces]
    widest, by_place = max(map(len, grid)), dict(enumerate(faces))
    rows = [["" if at is None else by_place.get(at, "?") for at in row] for row in grid]
    return [row + [""] * (widest - len(row)) for row in rows]
