"""The league's table, in each form."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from referee.display.layout import fitted, wrap
from referee.display.output import Report
from referee.night.league import League, Scoring
from referee.text import counted

_KEYS = ("player", "points", "played", "wins")
_NOTHING = "There is no finished tournament to count."


def points_text(points: Fraction | Decimal) -> str:
    """Points with at most two decimals: `12`, `7.5`, `8.33`."""
    return f"{float(points):,.2f}".rstrip("0").rstrip(".")


def scoring_text(scoring: Scoring) -> str:
    if scoring.points:
        sentences = [f"Points from first place down: {' / '.join(map(points_text, scoring.points))}."]
    else:
        sentences = ["A place is worth 1 point, and 1 more for each player below it."]
    if scoring.knockout:
        sentences.append(f"A knock-out adds {points_text(scoring.knockout)}.")
    if scoring.best:
        counts = "tournament counts" if scoring.best == 1 else f"{scoring.best} tournaments count"
        sentences.append(f"Each player's best {counts}.")
    return " ".join(sentences)


def league_result(league: League, width: int, *, for_chat: bool = False) -> Report:
    table = [_NOTHING]
    if league.players:
        table = _for_chat(league) if for_chat else _table(league, width)
    rows = [(line.player, _number(line.points), line.played, line.wins) for line in league.players]
    scoring = scoring_text(league.scoring)
    return Report(
        [*table, "", *([scoring] if for_chat else wrap(scoring, width))],
        {"players": [dict(zip(_KEYS, row, strict=True)) for row in rows]},
        _KEYS,
        rows,
        _KEYS[1:],
    )


def _number(points: Fraction) -> int | float:
    return int(points) if points.denominator == 1 else float(points)


def _heading(league: League) -> Iterable[str]:
    dates = dict.fromkeys([league.tournaments[0].date, league.tournaments[-1].date])
    return counted(len(league.tournaments), "tournament"), " to ".join(dates)


def _table(league: League, width: int) -> list[str]:
    rows = [[line.rank, line.player, points_text(line.points), line.played, line.wins] for line in league.players]
    headers, numbers = ["#", "Player", "Points", "Played", "Wins"], ["#", "Points", "Played", "Wins"]
    return [" · ".join(_heading(league)), "", *fitted(headers, rows, width, numbers, ["Wins", "Played"], ["Player"])]


def _for_chat(league: League) -> list[str]:
    """The table as short lines without columns, since a chat's font is not monospaced."""
    lines = [
        f"{line.rank}. {line.player} {points_text(line.points)} (won {line.wins}/{line.played})"
        for line in league.players
    ]
    return [*_heading(league), "", *lines]
