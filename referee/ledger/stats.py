"""Figures for the leaderboard and the report: results across nights, and one night's stacks and biggest pots."""

from fractions import Fraction
from itertools import accumulate, groupby
from typing import NamedTuple

from referee.hand.events import HandRecord
from referee.ledger.file import Ledger
from referee.ledger.hands import read_hand
from referee.ledger.journal import Journal
from referee.money.amounts import Money, Player
from referee.money.bank import ASIDE, BOUGHT, CASHED, POT, STACK
from referee.night.season import GameLine, Leaders, Played, PlayerLine, TournamentLine, total_bought

_COUNTED = "date BETWEEN ? AND ? AND night NOT IN (SELECT value FROM json_each(?))"


def leaders(ledger: Ledger, since: str, until: str) -> Leaders:
    """Add up the results between two dates, for the leaderboard.

    It reads only the running totals. An open night counts only while its results add up to zero.
    """
    with ledger.reading():
        sql = """SELECT id, (SELECT sum(amount) FROM balances
                WHERE night = id AND account IN ('bought', 'cashed', 'stack'))
            FROM counted_nights WHERE status = 'open' AND id > 0 AND date BETWEEN ? AND ? ORDER BY id"""
        off: dict[int, Money] = dict(ledger.db.execute(sql, [since, until]))
        left_open = [night for night, difference in off.items() if difference]
        counted, still_open = (since, until, str(left_open)), next(iter(left_open or off), None)
        results = ledger.db.execute(
            f"SELECT currency, player, night, date, title, bought, net FROM night_results WHERE {_COUNTED} ORDER BY "
            "date, night",
            counted,
        ).fetchall()
        sheets = {night for (night,) in ledger.db.execute("SELECT id FROM nights WHERE source = 'spreadsheet'")}
        games = ledger.db.execute(
            f"""SELECT currency, game, player, count(DISTINCT night), sum(hands), sum(won)
            FROM game_results WHERE {_COUNTED} GROUP BY 1, 2, 3 ORDER BY 1, 2, 6 DESC, 3""",
            counted,
        ).fetchall()
        tournaments = ledger.db.execute(
            """SELECT currency, player, count(*), sum(entries), sum(won), sum(prize > 0), round(avg(place), 2),
                sum(knockouts), sum(prize + bounties - paid)
            FROM tournament_results WHERE finished AND date BETWEEN ? AND ? GROUP BY 1, 2 ORDER BY 1, 9 DESC, 2""",
            [since, until],
        ).fetchall()
        left_out = ledger.value(
            f"""SELECT sum(last_hand - first_hand + 1) FROM unowned_games
            JOIN counted_nights ON counted_nights.id = night WHERE {_COUNTED}""",
            *counted,
        )

    # A sheet of nets stores each loss as bought and each win as cashed, so no winner has a buy-in.
    only_nets = sheets - {night for _, _, night, _, _, bought, net in results if bought and net >= 0}
    played: dict[tuple[str, str], list[Played]] = {}
    nights: dict[str, set[int]] = {}
    for currency, player, night, date, title, bought, net in results:
        played.setdefault((currency, player), []).append(
            Played(night, date, title, None if night in only_nets else bought, net)
        )
        nights.setdefault(currency, set()).add(night)
    players = [_line(*who, each) for who, each in played.items()]
    return Leaders(
        nights={currency: len(nights[currency]) for currency in sorted(nights)},
        players=sorted(players, key=lambda line: (line.currency, -line.net, line.player)),
        games=[GameLine(*row) for row in games],
        open_night=still_open,
        open_counted=bool(off) and not left_open,
        hands_left_out=left_out or 0,
        played=played,
        tournaments=[TournamentLine(*row) for row in tournaments],
    )


def _line(currency: str, player: str, nights: list[Played]) -> PlayerLine:
    dates, nets = [night.date for night in nights], [night.net for night in nights]
    best, worst = max(nets), min(nets)
    return PlayerLine(
        currency=currency,
        player=player,
        nights=len(nets),
        net=sum(nets),
        best=best,
        best_date=dates[nets.index(best)],
        worst=worst,
        worst_date=dates[nets.index(worst)],
        first=dates[0],
        last=dates[-1],
        running=list(accumulate(nets)),
        average=round(Fraction(sum(nets), len(nets))),
        won=sum(net > 0 for net in nets),
        bought=total_bought(night.bought for night in nights),
    )


class Holding(NamedTuple):
    chips: Money  # With what the player has cashed out, so that leaving does not look like losing.
    bought: Money


def stacks(ledger: Ledger, night: int) -> list[dict[Player, Holding]]:
    """The stacks before the first hand, after each one, and after each buy-in or count between them."""
    with ledger.reading():
        sql = "SELECT line, account, player, amount FROM night_postings WHERE night = ? ORDER BY id"
        postings = ledger.db.execute(sql, [night]).fetchall()
        sql = "SELECT seq FROM hands JOIN lines ON lines.id = line WHERE hands.night = ? AND NOT undone"
        endings = {row["seq"] for row in ledger.rows(sql, night)}

    moments: list[dict[Player, Holding]] = []
    now: dict[Player, Holding] = {}
    pot, begun = 0, False
    for line, rows in groupby(postings, lambda row: row[0]):
        for _, account, player, amount in rows:
            chips, bought = now.get(player, (0, 0))
            if account in (STACK, CASHED):
                now[player] = Holding(chips + amount, bought)
            elif account == BOUGHT:
                now[player] = Holding(chips, bought - amount)
            elif account in (POT[0], ASIDE[0]):
                pot += amount
                if not begun:  # The first buy-ins may share a line with the first deal.
                    moments, begun = [{name: Holding(each.bought, each.bought) for name, each in now.items()}], True
        if begun and (line in endings or not pot) and now != moments[-1]:
            moments.append(dict(now))
    return moments


def biggest_pots(journal: Journal, most: int) -> list[HandRecord]:
    sql = """SELECT hand FROM night_hands WHERE night = ? AND pot AND NOT void AND tournament IS NULL
        ORDER BY pot DESC, hand LIMIT ?"""
    return [read_hand(journal, row["hand"]).record for row in journal.ledger.rows(sql, journal.night, most)]
