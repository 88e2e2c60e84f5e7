"""Results across nights: the leaderboard, and one player's season."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import asdict

from referee.display.layout import fitted, wrap
from referee.display.output import Report
from referee.money.amounts import Money, Player, decimal, money
from referee.night.season import GameLine, Leaders, PlayerLine, TournamentLine, streaks
from referee.text import counted, when

BARS = "▁▂▃▄▅▆▇█"
SPARK = 12
_NUMBERS = ("Nights", "Hands", "Net", "Average", "Won", "Bought", "Best", "Worst", "Night", "Total")
_AMOUNTS = ("net", "best", "worst", "average", "bought")


def sparkline(running: Sequence[Money]) -> str:
    """A player's running total from zero to today, on a scale of its own."""
    totals = [0, *running]
    if len(totals) > SPARK:
        totals = [totals[at * (len(totals) - 1) // (SPARK - 1)] for at in range(SPARK)]
    low, span = min(totals), max(totals) - min(totals)
    return "".join(BARS[round((total - low) * (len(BARS) - 1) / span) if span else 0] for total in totals)


def leaderboard(leaders: Leaders, by: str | None, width: int) -> list[str]:
    lines: list[str] = []
    for currency in leaders.nights:
        players = [line for line in leaders.players if line.currency == currency]
        games = [line for line in leaders.games if line.currency == currency]
        lines += [" · ".join(_heading(leaders, currency)), ""]
        if by in (None, "player"):
            lines += [*_players(players, width), ""]
        if by == "game":
            lines += [*(_games(games, width) if games else ["No hand was typed."]), ""]
        elif games and not by:
            lines += [*_champions(games, width), ""]
        entrants = [line for line in leaders.tournaments if line.currency == currency]
        if by == "tournament" or (entrants and not by):
            lines += [*(_tournaments(entrants, width) if entrants else ["No tournament was finished."]), ""]
    if not lines:
        lines = ["There is no night to count. `referee nights` lists those in the ledger.", ""]
    if leaders.hands_left_out and by in (None, "game"):
        hands = counted(leaders.hands_left_out, "hand")
        lines += [*wrap(f"Left out of the games: {hands} with chips in the pot whose owners are not known.", width), ""]
    if leaders.open_night:
        how = "counts as it stands" if leaders.open_counted else "is left out until its chips add up"
        lines += [*wrap(f"Night {leaders.open_night} is still open, and {how}.", width), ""]
    return lines[:-1]


def _players(players: Sequence[PlayerLine], width: int) -> list[str]:
    rows = []
    for line in players:
        amounts = (line.net, line.average, line.best, line.worst)
        net, average, best, worst = (money(amount, line.currency, signed=True) for amount in amounts)
        figures = [net, average, share_won(line), _bought(line.bought, line.currency), best, worst]
        rows.append([line.player, f"{line.nights:,}", *figures, line.first, line.last, sparkline(line.running)])
    headers = ["Player", "Nights", "Net", "Average", "Won", "Bought", "Best", "Worst", "First", "Last", "Trend"]
    spare = ["First", "Last", "Worst", "Best", "Trend", "Bought", "Won", "Average"]
    return _fitted(headers, rows, width, spare)


def _bought(amount: Money | None, currency: str) -> str:
    return "" if amount is None else money(amount, currency)


def _fitted(headers: list[str], rows: Sequence[Sequence[object]], width: int, spare: list[str]) -> list[str]:
    """The table, without the column `Bought` if only nets are known."""
    at = headers.index("Bought")
    if not any(row[at] for row in rows):
        rows = [[*row[:at], *row[at + 1 :]] for row in rows]
        headers, spare = ([name for name in names if name != "Bought"] for names in (headers, spare))
    return fitted(headers, rows, width, _NUMBERS, spare)


def share_won(line: PlayerLine) -> str:
    return f"{line.won / line.nights:.0%}"


def _heading(leaders: Leaders, currency: str) -> tuple[str, str]:
    players = [line for line in leaders.players if line.currency == currency]
    dates = dict.fromkeys([min(line.first for line in players), max(line.last for line in players)])
    nights = counted(leaders.nights[currency], "night") + when(len(leaders.nights) > 1, f" in {currency}")
    return nights, " to ".join(dates)


def for_chat(leaders: Leaders) -> list[str]:
    """The leaderboard as short lines without columns, since a chat's font is not monospaced."""
    lines = []
    for currency in leaders.nights:
        lines += ["", *_heading(leaders, currency), ""]
        players = (line for line in leaders.players if line.currency == currency)
        for place, line in enumerate(players, start=1):
            net = money(line.net, currency, signed=True)
            lines.append(f"{place}. {line.player} {net} (won {line.won}/{line.nights})")
    return lines or ["There is no night to count."]


def _games(games: Sequence[GameLine], width: int) -> list[str]:
    rows = [
        ["" if at else game, line.player, f"{line.nights:,}", f"{line.hands:,}", _net(line)]
        for game, lines in groupby(games, lambda line: line.game)
        for at, line in enumerate(lines)
    ]
    return fitted(["Game", "Player", "Nights", "Hands", "Net"], rows, width, _NUMBERS, spare=["Nights", "Hands"])


def _champions(games: Sequence[GameLine], width: int) -> list[str]:
    rows = []
    for game, lines in groupby(games, lambda line: line.game):
        ranked = list(lines)
        rows.append([game, *(f"{line.player} {_net(line)}" if line.net else "" for line in (ranked[0], ranked[-1]))])
    return fitted(["Game", "Won most", "Lost most"], rows, width, _NUMBERS, spare=["Lost most"])


def _tournaments(entrants: Sequence[TournamentLine], width: int) -> list[str]:
    rows = [
        [e.player, e.tournaments, e.entries, e.wins, e.cashes, f"{e.average_place:.1f}", e.knockouts, _net(e)]
        for e in entrants
    ]
    headers = ["Player", "Tournaments", "Entries", "Wins", "Cashes", "Average place", "Knock-outs", "Net"]
    return fitted(headers, rows, width, headers[1:], ["Tournaments", "Knock-outs", "Average place", "Cashes"])


def _net(line: GameLine | TournamentLine) -> str:
    return money(line.net, line.currency, signed=True)


def leaders_result(leaders: Leaders, by: str | None, width: int) -> Report:
    tables = {name: [*map(_row, getattr(leaders, name))] for name in ("players", "games", "tournaments")}
    kind = {"game": GameLine, "tournament": TournamentLine}.get(by or "", PlayerLine)
    headers = [name for name in kind.__struct_fields__ if name != "running"]
    return Report(
        leaderboard(leaders, by, width),
        {name: each for name, each in asdict(leaders).items() if name != "played"} | tables,
        headers,
        [[row[name] for name in headers] for row in tables[f"{by or 'player'}s"]],
        ["nights", "hands", "won", *TournamentLine.__struct_fields__[2:], *_AMOUNTS],
    )


def _row(line: PlayerLine | GameLine | TournamentLine) -> dict[str, object]:
    row: dict[str, object] = {
        name: decimal(value) if name in _AMOUNTS and value is not None else value
        for name, value in asdict(line).items()
    }
    if isinstance(line, PlayerLine):
        row["running"] = list(map(decimal, line.running))
    return row


def player_result(leaders: Leaders, player: Player, width: int, *, brief: bool = False) -> Report:
    """One player's nights, running total, streaks and games. `brief` leaves out the list of nights."""
    lines, nights, totals = [], [], []
    for line in (line for line in leaders.players if line.player == player):
        currency, played = line.currency, leaders.played[line.currency, player]
        games = sorted((g for g in leaders.games if (g.player, g.currency) == (player, currency)), key=lambda g: -g.net)
        rows = [
            [each.night, each.date, each.title, _bought(each.bought, currency)]
            + [money(amount, currency, signed=True) for amount in (each.net, total)]
            for each, total in zip(played, line.running, strict=True)
        ]
        table = _fitted(["Night", "Date", "Title", "Bought", "Net", "Total"], rows, width, ["Bought", "Title"])
        won, lost, now = streaks([each.net for each in played])
        lines += ["", *(() if brief else table), "", *wrap("\n".join(_about(line, games, won, lost, now)), width, "  ")]
        nights += [
            {"night": each.night, "date": each.date, "title": each.title, "currency": currency}
            | {"bought": None if each.bought is None else decimal(each.bought)}
            | {"net": decimal(each.net), "running": decimal(total)}
            for each, total in zip(played, line.running, strict=True)
        ]
        totals.append(_row(line) | {"streaks": {"won": won, "lost": lost, "now": now}, "games": [*map(_row, games)]})
    headers = ["night", "date", "title", "currency", "bought", "net", "running"]
    return Report(
        lines or [f"{player} has no night to count."],
        {"player": player, "nights": nights, "totals": totals},
        headers,
        [[night[name] for name in headers] for night in nights],
        ["night", "bought", "net", "running"],
    )


def _about(line: PlayerLine, games: Sequence[GameLine], won: int, lost: int, now: int) -> Iterator[str]:
    def signed(amount: Money) -> str:
        return money(amount, line.currency, signed=True)

    yield f"{line.player}: {signed(line.net)} in {counted(line.nights, 'night')}  {sparkline(line.running)}"
    bought = _bought(line.bought, line.currency)
    yield f"Average {signed(line.average)}, won {share_won(line)}" + when(bought, f", bought {bought}")
    yield f"Best night: {signed(line.best)}, {line.best_date}"
    yield f"Worst night: {signed(line.worst)}, {line.worst_date}"
    yield f"Longest streaks: {won} won, {lost} lost"
    if now:
        yield f"Now: {abs(now)} {'won' if now > 0 else 'lost'} in a row"
    for which, each in (("Best", [g for g in games if g.net > 0]), ("Worst", [g for g in games[::-1] if g.net < 0])):
        if each:
            yield f"{which} games: " + ", ".join(f"{game.game} {signed(game.net)}" for game in each[:3])
