"""The summary of a night in the tables `nights`, `seats` and `entrants`, which is updated with each line."""

from msgspec import Struct
from msgspec.structs import astuple

from referee.language.names import key
from referee.ledger import book
from referee.ledger.file import Ledger
from referee.ledger.seats import SeatId, Seats
from referee.money.amounts import Money, Player
from referee.money.bank import Account
from referee.night.night import Night, State, Status

Rows = list[dict[str, object]]


class About(Struct, frozen=True):
    """A night's own row in `nights`."""

    date: str
    title: str
    currency: str
    status: Status
    hands: int


class Outline(Struct, frozen=True):
    """All that those tables say about one night, and the numbers of its struck entries."""

    about: About
    seats: dict[SeatId, int | None]  # With their places. A guest has none.
    entrants: Rows
    struck: list[int]


def outline_of(night: Night, seats: Seats) -> Outline:
    state = seats.with_ids(night.state)
    return Outline(
        About(state.date, state.title, night.bank.currency, state.status, state.hands),
        {seat: at for at, seat in enumerate(state.seats, start=1)} | dict.fromkeys(state.guests),
        [
            {"tournament": each.number, "finished": each.is_over, **entrant._asdict()}
            for each in state.tournaments
            for entrant in each.results()
        ],
        list(state.books.struck),
    )


def balances_of(state: State) -> dict[Account, Money]:
    """What the table `balances` should say about a night."""
    accounts = state.books.balances.items()
    return {(kind, owner): amount for kind, owners in accounts for owner, amount in owners.items() if amount}


def write_outline(
    ledger: Ledger, night: int, outline: Outline, seats: Seats, *, correcting: bool, stepping: bool
) -> None:
    """Store the outline. `stepping` is for `undo` and `redo`, which give a seat back to the player who had it."""
    is_open = outline.about.status == "open"
    sql = "UPDATE nights SET (date, title, currency, status, hands, correcting) = (?, ?, ?, ?, ?, ?) WHERE id = ?"
    ledger.run(sql, *astuple(outline.about), correcting and is_open, night)
    _write_seats(ledger, night, outline.seats, seats, stepping)
    ledger.run("DELETE FROM entrants WHERE night = ?", night)
    ledger.insert_all("entrants", outline.entrants, night=night)


def mark_struck_payments(ledger: Ledger, night: int, outline: Outline) -> None:
    """Make `struck` in the table `payments` agree with the night's log."""
    sql = """UPDATE payments SET struck = NOT struck
        WHERE night = ? AND struck != (entry IN (SELECT value FROM json_each(?)))"""
    if ledger.db.execute(sql, [night, str(outline.struck)]).rowcount:
        book.update_debts_at_commit(ledger)


def _write_seats(ledger: Ledger, night: int, places: dict[SeatId, int | None], seats: Seats, stepping: bool) -> None:
    stored = ledger.db.execute("SELECT name, position, player_id FROM seats WHERE night = ?", [night]).fetchall()
    if places == {seat: position for seat, position, _ in stored}:
        return
    former = ledger.db.execute("SELECT name, player_id FROM former_seats WHERE night = ? AND ?", [night, stepping])
    players = dict(former) | {seat: player for seat, _, player in stored}
    ledger.run("DELETE FROM seats WHERE night = ?", night)
    rows = (
        {"name": seat, "player_id": players.get(seat) or _player_id(ledger, seats.name_of(seat)), "position": at}
        for seat, at in places.items()
    )
    ledger.insert_all("seats", rows, night=night)
    for seat, _, player in stored:
        if seat not in places:
            ledger.run("REPLACE INTO former_seats SELECT ?, ?, id FROM players WHERE id = ?", night, seat, player)
            # A mistyped name that was undone leaves no player behind.
            ledger.run(
                """DELETE FROM players WHERE id = ? AND name = ? AND coalesce(venmo, paypal, cashapp) IS NULL
                AND NOT EXISTS (SELECT 1 FROM seats WHERE player_id = players.id)
                AND NOT EXISTS (SELECT 1 FROM payments WHERE players.id IN (payer, payee, behalf))
                AND NOT EXISTS (SELECT 1 FROM players AS other WHERE other.merged_into = players.id)""",
                player,
                seat,
            )


def _player_id(ledger: Ledger, name: Player) -> int:
    """The player who has this name, or had it before a merge; or else a new one."""
    known: int | None = ledger.value("SELECT coalesce(merged_into, id) FROM players WHERE key = ?", key(name))
    return known or ledger.insert("players", name=name, key=key(name))


def new_number(ledger: Ledger, *, seated: bool) -> int:
    """The id for a new night. Until somebody is seated it is below zero, so that no night's number is used up."""
    sql = "SELECT max(0, max(id)) + 1 FROM nights" if seated else "SELECT min(0, min(id)) - 1 FROM nights"
    return ledger.value(sql) or (1 if seated else -1)


def renumber(ledger: Ledger, old: int, new: int) -> None:
    """Change a night's id, in every table that refers to it."""
    ledger.run("PRAGMA defer_foreign_keys = ON")
    ledger.run("UPDATE nights SET id = ? WHERE id = ?", new, old)
    references = """SELECT name, "from" FROM sqlite_master, pragma_foreign_key_list(name) WHERE "table" = 'nights'"""
    for table, column in ledger.db.execute(references).fetchall():
        ledger.run(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", new, old)
