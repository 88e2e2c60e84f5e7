"""A season as one page: the league, the running totals, the leaderboard, the records, the debts and the nights."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from referee.books.book import Book, netted
from referee.books.records import Debt
from referee.display.league import scoring_text
from referee.errors import Illegal
from referee.formats.report import chart, links, render, signed
from referee.ledger import history
from referee.ledger.book import load_book
from referee.ledger.file import Ledger
from referee.ledger.league import finished_tournaments, saved_scoring
from referee.ledger.players import handles
from referee.ledger.stats import leaders
from referee.money.amounts import Money, Player, money
from referee.night.league import League, rank_players
from referee.night.season import Leaders, Played, PlayerLine, streaks, total_bought
from referee.text import counted, listed

COLOURS = 8


class Record(NamedTuple):
    what: str
    who: str
    figure: str
    date: str = ""


class NightLine(NamedTuple):
    date: str
    title: str
    players: int
    outcome: str


def season_page(ledger: Ledger, since: str, until: str, title: str | None = None) -> str:
    with ledger.reading():
        found, apps, still_open = leaders(ledger, since, until), handles(ledger), history.open_nights(ledger)
        owed = _still_owed(load_book(ledger), found, is_whole=not (since or until))
        league = rank_players(finished_tournaments(ledger, since, until), saved_scoring(ledger))
    if not found.players:
        raise Illegal("There is no night to count. `referee nights` lists those in the ledger.")
    tables = [_table(found, currency) for currency in found.nights]
    for table in tables:
        table["owed"] = [(each, links(each, apps, "Poker")) for each in owed if each.currency == table["currency"]]
    dates = [min(table["first"] for table in tables), max(table["last"] for table in tables)]
    return render(
        "season.html",
        title=title,
        league=league,
        scoring=scoring_text(league.scoring),
        listed_nights=_nights(found, league),
        tables=tables,
        dates=" to ".join(dict.fromkeys(dates)),
        nights=sum(found.nights.values()),
        players=len({line.player for line in found.players}),
        open=["A night is still open, so some of this may change."] if still_open else [],
        box=(chart.WIDTH, chart.HEIGHT),
    )


def _nights(found: Leaders, league: League) -> list[NightLine]:
    """The nights, newest first, each with its tournaments' winners, or else with whoever won most."""
    outcomes: defaultdict[int, list[str]] = defaultdict(list)
    for each in league.tournaments:
        outcomes[each.night].append(f"{listed(each.leaders)} {'won' if len(each.leaders) == 1 else 'tied for first'}")
    nets: defaultdict[tuple[str, int, str, str], dict[Player, Money]] = defaultdict(dict)
    for (currency, player), played in found.played.items():
        for night in played:
            nets[night.date, night.night, night.title, currency][player] = night.net
    return [
        NightLine(date, title, len(its), " · ".join(outcomes[number]) or _won_most(its, currency))
        for (date, number, title, currency), its in sorted(nets.items(), reverse=True)
    ]


def _won_most(nets: Mapping[Player, Money], currency: str) -> str:
    most = max(nets.values())
    winners = [player for player, net in nets.items() if net == most]
    return f"{listed(winners)} {signed(most, currency)}" if most > 0 else "nobody won"


def _still_owed(book: Book, found: Leaders, *, is_whole: bool) -> list[Debt]:
    """The debts of the nights that the page covers, and of no others."""
    nights, debts = {night.night for each in found.played.values() for night in each}, book.by_night()
    its = [debt for debt in debts if debt.night in nights]
    return (book.one_list() if is_whole or its == debts else netted(its)).debts


def _table(found: Leaders, currency: str) -> dict[str, Any]:
    """The template's values for one currency: its leaderboard, chart and records."""
    players = [line for line in found.players if line.currency == currency]
    played = {line.player: found.played[currency, line.player] for line in players}
    nights = sorted({(night.date, night.night) for each in played.values() for night in each})
    place = {night: at for at, (_, night) in enumerate(nights, start=1)}
    # With many players, those who are furthest from zero get the colours.
    furthest = sorted(players, key=lambda line: -abs(line.net))
    totals = {
        line.player: {place[night.night]: total for night, total in zip(played[line.player], line.running, strict=True)}
        for line in furthest
    }
    coloured = [line.player for line in players if line in furthest[:COLOURS]]
    return {
        "currency": currency,
        "bought": total_bought(line.bought for line in players),
        "players": players,
        "first": nights[0][0],
        "last": nights[-1][0],
        "chart": chart.running_totals(totals, len(nights)),
        "colours": {player: f"line{at}" for at, player in enumerate(coloured, start=1)},
        "records": list(_records(players, played, currency)),
    }


def _records(players: Sequence[PlayerLine], played: Mapping[Player, list[Played]], currency: str) -> Iterator[Record]:
    best, worst = max(players, key=lambda line: line.best), min(players, key=lambda line: line.worst)
    yield Record("Best night", best.player, signed(best.best, currency), best.best_date)
    yield Record("Worst night", worst.player, signed(worst.worst, currency), worst.worst_date)
    runs = {player: streaks([night.net for night in nights]) for player, nights in played.items()}
    for what, figures in (
        ("Longest winning streak", {player: run[0] for player, run in runs.items()}),
        ("Longest losing streak", {player: run[1] for player, run in runs.items()}),
        ("Most nights", {line.player: line.nights for line in players}),
    ):
        if (most := max(figures.values())) > 1:
            holders = [player for player, figure in figures.items() if figure == most]
            yield Record(
                what, listed(holders) if len(holders) < 5 else counted(len(holders), "player"), counted(most, "night")
            )
    bought: Counter[tuple[str, int]] = Counter()
    for night in (night for nights in played.values() for night in nights):
        if night.bought is not None:
            bought[night.date, night.night] += night.bought
    for (date, _), most in bought.most_common(1):
        yield Record("Most bought in one night", "", money(most, currency), date)
