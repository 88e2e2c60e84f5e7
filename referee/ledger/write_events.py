"""The events of a line as rows, and the running totals that are kept up in the same transaction."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from msgspec import json, to_builtins
from msgspec.structs import astuple

from referee.cards.card import spell
from referee.hand.between_hands import Transcript
from referee.hand.events import GameRecord, HandRecord, Result, Shown
from referee.language.names import BOX, key
from referee.ledger import debts
from referee.ledger.file import Ledger
from referee.ledger.packing import pack
from referee.money.amounts import Money, Player
from referee.money.bank import PAID, Account, Entry, Event, Move
from referee.night.night import State, Status


def person(name: Player) -> Player | None:
    """The box and the deck are stored as no player."""
    return None if name[:1] in ("", '"') else name


@lru_cache(maxsize=1024)
def _stored_account(account: Account) -> Account:
    return ("box", "") if account == (PAID, BOX) else (account[0], person(account[1]) or "")


def account_of(kind: str, player: Player | None) -> Account:
    return (PAID, BOX) if kind == "box" else (kind, player or "")


def write(ledger: Ledger, night: int, line: int, events: Iterable[Event]) -> None:
    postings, entries = [], []
    for event in events:
        if isinstance(event, Move):
            hand = event.hand or 0
            postings.append((line, hand, *_stored_account(event.source), -event.amount, event.reason))
            postings.append((line, hand, *_stored_account(event.target), event.amount, event.reason))
        elif isinstance(event, Entry):
            entry = (event.number, event.kind, person(event.player), event.amount, event.note)
            entries.append((line, night, *entry, _json(event)))
            if event.kind == "payment":
                _write_payment(ledger, night, line, event)
        elif isinstance(event, HandRecord):
            _write_hand(ledger, night, line, event)
        elif isinstance(event, Transcript):
            ledger.add("transcripts", [(None, line, night, event.hand, "", pack(json.encode(event)))])
        elif isinstance(event, GameRecord):
            game = (event.number, event.game, event.first_hand, event.last_hand)
            ledger.add("games", [(None, line, night, *game, _json(event))])
        elif isinstance(event, Result):
            players = [(p, event.hands.get(p, 0), event.won.get(p, 0)) for p in event.hands | event.won]
            ledger.add("results", [(line, event.game_number, event.game, *player) for player in players])
            if event.voided:
                ledger.add("voids", [(line, night, event.game_number)])
    ledger.add("entries", entries)
    # sqlite3 binds None several times slower than a number or a string, and these are most of the rows.
    ledger.db.executemany("INSERT INTO postings VALUES (NULL, ?, nullif(?, 0), ?, nullif(?, ''), ?, ?)", postings)


def _write_payment(ledger: Ledger, night: int, line: int, entry: Entry) -> None:
    seated = "SELECT player_id FROM seats WHERE night = ? AND name = ?"
    parties = (entry.player, entry.moves[0].source[1])
    ids = [person(name) and (ledger.value(seated, night, name) or player_id(ledger, name)) for name in parties]
    ledger.run(
        """INSERT INTO payments (payer, payee, amount, night, line, entry, last_night)
        VALUES (?, ?, ?, ?, ?, ?, (SELECT max(id) FROM nights))""",
        *(*ids, entry.amount, night, line, entry.number),
    )


def _write_hand(ledger: Ledger, night: int, line: int, record: HandRecord) -> None:
    awards, settings = record.awards, {key.replace("-", "_"): value for key, value in record.settings.items()}
    shown = (reading for event in record.story if isinstance(event, Shown) for reading in event.readings)
    readings = [(each.player, each.board + 1, each.side, each.hand and each.hand.name) for each in shown]
    hand = ledger.run(
        "INSERT INTO hands VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        line,
        night,
        record.number,
        record.game_number,
        record.game,
        record.title,
        record.tracked,
        sum(award.pot.amount for award in awards),
        _json(record.call),
        _json(to_builtins(record.rules) | settings),
        "",
        _json(record.winners) if record.winners else None,
        record.standing_pot or None,
        record.call.tournament or None,
        pack(json.encode(record.story)),
        _json(readings) if readings else None,
    )

    def add(table: str, rows: Iterable[Iterable[object]]) -> None:
        ledger.add(table, [(hand, position, *row) for position, row in enumerate(rows, start=1)])

    players = record.stacks | {player: won for player, won in record.won.items() if won}
    add("hand_players", [(player, record.stacks.get(player), record.won.get(player, 0)) for player in players])
    boards = [("board", None, spell(board)) for board in record.boards if board]
    held = [(kind, person(p), spell(cards)) for kind, hands in record.cards.items() for p, cards in hands.items()]
    add("hand_cards", [*boards, *held])
    add("hand_actions", [(*astuple(action)[:-1], int(action.all_in)) for action in record.actions])  # A bool is slow.
    add("hand_pots", [(award.pot.name, award.pot.amount, _json(award.pot.eligible)) for award in awards])
    shares = [
        (pot, (part.board or 0) + 1, part.side, share.player, share.amount)
        for pot, award in enumerate(awards, start=1)
        for part in award.parts
        for share in part.shares
    ]
    add("hand_awards", shares)


def _json(record: object) -> str:
    return json.encode(record).decode()


def count_line(ledger: Ledger, night: int, line: int, sign: int) -> None:
    """Add a line's postings and results to the totals, or with -1 take them off."""
    ledger.run(
        """INSERT INTO balances SELECT ?, coalesce(player, ''), account, ? * amount FROM postings WHERE line = ?
        ON CONFLICT DO UPDATE SET amount = amount + excluded.amount""",
        night,
        sign,
        line,
    )
    ledger.run(
        """INSERT INTO tallies SELECT ?, game, player, ? * hands, ? * won FROM results WHERE line = ?
        ON CONFLICT DO UPDATE SET hands = hands + excluded.hands, won = won + excluded.won""",
        night,
        sign,
        sign,
        line,
    )


def count_night(ledger: Ledger, night: int) -> None:
    """The totals of a night that has none yet."""
    ledger.run(
        """INSERT INTO balances SELECT night, coalesce(player, ''), account, sum(amount)
        FROM lines JOIN postings ON line = lines.id WHERE night = ? GROUP BY 2, 3""",
        night,
    )
    ledger.run(
        """INSERT INTO tallies SELECT night, game, player, sum(hands), sum(won)
        FROM lines JOIN results ON line = lines.id WHERE night = ? GROUP BY 2, 3""",
        night,
    )


class About(NamedTuple):
    """A night's own row in `nights`."""

    date: str
    title: str
    currency: str
    status: Status
    hands: int


class Outline(NamedTuple):
    """All that the tables `nights`, `seats`, `settlements`, `payments` and `entrants` say about a night."""

    about: About
    seats: dict[Player, int | None]
    settlements: list[tuple[int, Player | None, Player | None, Money, Money]]
    struck: list[int]
    entrants: list[tuple[object, ...]]


def outline(state: State) -> Outline:
    return Outline(
        About(state.date, state.title, state.house.get("currency", "$"), state.status, state.hands),
        {name: at for at, name in enumerate(state.seats, start=1)} | dict.fromkeys(state.guests),
        [(at, person(d.payer), person(d.payee), d.amount, d.unpaid) for at, d in enumerate(state.debts, start=1)],
        list(state.books.struck),
        [(each.number, each.is_over, *result) for each in state.tournaments for result in each.results(state.seats)],
    )


def balances_of(state: State) -> dict[Account, Money]:
    """What the table `balances` should say about a night."""
    accounts = state.books.balances.items()
    return {(kind, owner): amount for kind, owners in accounts for owner, amount in owners.items() if amount}


def describe_night(ledger: Ledger, night: int, state: State, *, correcting: bool, stepping: bool) -> None:
    """`stepping` is for `undo` and `redo`, which give a seat back to the player who had it."""
    about, seats, settlements, struck, entrants = outline(state)
    if (
        about.status != "open"
        or state.reopened
        or ledger.value("SELECT status != 'open' FROM nights WHERE id = ?", night)
    ):
        debts.have_changed(ledger)
    sql = "UPDATE nights SET (date, title, currency, status, hands, correcting) = (?, ?, ?, ?, ?, ?) WHERE id = ?"
    ledger.run(sql, *about, correcting and about.status == "open", night)
    fewer_seats = len(seats) < ledger.value("SELECT count(*) FROM seats WHERE night = ?", night)
    _seat(ledger, night, seats, stepping)
    if fewer_seats or not (about.status == "open" and state.reopened):
        ledger.run("DELETE FROM settlements WHERE night = ?", night)
        ledger.add("settlements", [(night, *each) for each in settlements])
    ledger.run("DELETE FROM entrants WHERE night = ?", night)
    ledger.add("entrants", [(night, *each) for each in entrants])
    sql = "UPDATE payments SET struck = entry IN (SELECT value FROM json_each(?)) WHERE night = ? AND entry"
    ledger.run(sql, _json(struck), night)


def _seat(ledger: Ledger, night: int, seats: dict[Player, int | None], stepping: bool) -> None:
    stored = ledger.db.execute("SELECT name, position, player_id FROM seats WHERE night = ?", [night]).fetchall()
    if seats == {name: position for name, position, _ in stored}:
        return
    former = ledger.db.execute("SELECT name, player_id FROM former_seats WHERE night = ? AND ?", [night, stepping])
    ids = dict(former) | {name: player for name, _, player in stored}  # These stand, whoever has been renamed.
    ledger.run("DELETE FROM seats WHERE night = ?", night)
    ledger.add("seats", [(night, name, ids.get(name) or player_id(ledger, name), at) for name, at in seats.items()])
    for name, _, player in stored:
        if name not in seats:
            ledger.run("REPLACE INTO former_seats SELECT ?, ?, id FROM players WHERE id = ?", night, name, player)
            # A mistyped name that was undone leaves no player behind.
            ledger.run(
                """DELETE FROM players WHERE id = ? AND name = ? AND coalesce(venmo, paypal, cashapp) IS NULL
                AND NOT EXISTS (SELECT 1 FROM seats WHERE player_id = players.id)
                AND NOT EXISTS (SELECT 1 FROM payments WHERE players.id IN (payer, payee))
                AND NOT EXISTS (SELECT 1 FROM players AS other WHERE other.merged_into = players.id)""",
                player,
                name,
            )


def new_number(ledger: Ledger, *, seated: bool) -> int:
    """A night in which nobody has sat uses no number: its id is below zero."""
    sql = "SELECT max(0, max(id)) + 1 FROM nights" if seated else "SELECT min(0, min(id)) - 1 FROM nights"
    return ledger.value(sql) or (1 if seated else -1)


def renumber(ledger: Ledger, old: int, new: int) -> None:
    ledger.run("PRAGMA defer_foreign_keys = ON")
    ledger.run("UPDATE nights SET id = ? WHERE id = ?", new, old)
    references = """SELECT name, "from" FROM sqlite_master, pragma_foreign_key_list(name) WHERE "table" = 'nights'"""
    for table, column in ledger.db.execute(references).fetchall():
        ledger.run(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", new, old)


def player_id(ledger: Ledger, name: Player) -> int:
    """A name that was merged into another still leads to that player."""
    known: int | None = ledger.value("SELECT coalesce(merged_into, id) FROM players WHERE key = ?", key(name))
    return known or ledger.run("INSERT INTO players (name, key) VALUES (?, ?)", name, key(name))
