"""The tournaments that count for the league, and its saved scoring."""

from itertools import groupby

from msgspec import json

from referee.ledger.file import Ledger
from referee.ledger.packing import decode
from referee.night.league import Finish, FinishedTournament, Scoring


def finished_tournaments(ledger: Ledger, since: str, until: str) -> list[FinishedTournament]:
    sql = """SELECT night, date, tournament, player, place, knockouts FROM tournament_results
        WHERE finished AND date BETWEEN ? AND ? ORDER BY date, night, tournament, place, player"""
    with ledger.reading():
        rows = ledger.db.execute(sql, [since, until]).fetchall()
    return [
        FinishedTournament(night, date, [Finish(*row[3:]) for row in entrants])
        for (night, date, _), entrants in groupby(rows, lambda row: row[:3])
    ]


def saved_scoring(ledger: Ledger) -> Scoring:
    with ledger.reading():
        return decode(ledger.value("SELECT scoring FROM league") or "{}", Scoring)


def save_scoring(ledger: Ledger, scoring: Scoring) -> None:
    """Replace what is saved, inside `ledger.writing()`."""
    ledger.run("DELETE FROM league")
    ledger.insert("league", scoring=json.encode(scoring).decode())
