"""Merging two players, and taking a merge back. Each is done inside `ledger.writing()`.

A merge points one player's seats and payments at another, and records whose each was first. The nights stay as they
were typed.
"""

from msgspec import Struct

from referee.errors import Illegal
from referee.language.names import key
from referee.ledger import book
from referee.ledger.file import Ledger
from referee.ledger.history import Row
from referee.money.amounts import Player
from referee.money.links import SERVICES

# Every column that refers to a player, and so moves with a merge.
_SEAT_TABLES = ("seats", "former_seats")
_PAYMENT_ROLES = ("payer", "payee", "behalf")
REFERENCES = (*((table, "player_id") for table in _SEAT_TABLES), *(("payments", role) for role in _PAYMENT_ROLES))

# Where the log entry of a payment that was typed in a night has each party's seat.
_SEAT_IN_ENTRY = {"payer": "entries.player", "payee": "json_extract(entries.record, '$.moves[0][0][1]')"}

Seat = tuple[int, str]  # Its night and its id.


class Unmerged(Struct, frozen=True):
    """What taking back a merge did, and what it could not know."""

    player: Player
    kept: Player
    nights: list[int]
    payments: list[int]
    names: list[Player]  # Names that had been merged into hers, and are hers again.
    handles: list[str]  # The services for which the kept player had her handle, and now has none.
    recorded: bool  # False for a merge of an older release.
    nights_in_doubt: list[int]  # These stay with the kept player, though they may be hers.
    payments_in_doubt: list[int]


def merge(ledger: Ledger, player: Player, into: Player) -> None:
    """Make two players one. Both are named as `players.find` gives them."""
    if player == into:
        raise Illegal(f"Both of those names are already {into}.")
    hers, kept = _named(ledger, player), _named(ledger, into)
    old, new = hers["id"], kept["id"]
    handles = [service for service in SERVICES if hers[service] and not kept[service]]
    ledger.insert(
        "merges",
        player=old,
        kept=new,
        handles=" ".join(handles),
        last_night=ledger.value("SELECT coalesce(max(id), 0) FROM nights"),
        last_payment=ledger.value("SELECT coalesce(max(id), 0) FROM payments"),
    )
    for table in _SEAT_TABLES:
        ledger.run(
            f"INSERT OR IGNORE INTO merged_seats SELECT night, name, player_id FROM {table} WHERE player_id = ?", old
        )
    for role in _PAYMENT_ROLES:
        ledger.run(
            f"INSERT OR IGNORE INTO merged_payments SELECT id, ?, {role} FROM payments WHERE {role} = ?", role, old
        )
    for table, column in REFERENCES:
        ledger.run(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", new, old)
    ledger.run("UPDATE players SET merged_into = ? WHERE ? IN (id, merged_into)", new, old)
    for service in handles:
        ledger.run(f"UPDATE players SET {service} = ? WHERE id = ?", hers[service], new)
    book.update_debts_at_commit(ledger)


def make_permanent(ledger: Ledger, name: Player) -> None:
    """Prepare to delete a name. If it was merged, its records become the kept player's own for good."""
    player = ledger.value("SELECT id FROM players WHERE key = ?", key(name))
    if kept := ledger.value("SELECT kept FROM merges WHERE player = ?", player):
        for table, column in (("merges", "kept"), ("merged_seats", "player"), ("merged_payments", "player")):
            ledger.run(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", kept, player)


def unmerge(ledger: Ledger, name: Player) -> Unmerged:
    """Take back the merge of a name that the ledger has."""
    hers = _named(ledger, name)
    if not hers["merged_into"]:
        others = [row["name"] for row in ledger.rows("SELECT name FROM players WHERE merged_into = ?", hers["id"])]
        hint = f"Name the one who was: {', '.join(others)}." if others else "`referee players` lists those who were."
        raise Illegal(f"{hers['name']} was not merged into anyone. {hint}")
    return _Unmerging(ledger, hers).run()


def _named(ledger: Ledger, name: Player) -> Row:
    return ledger.rows("SELECT * FROM players WHERE key = ?", key(name))[0]


class _Unmerging:
    """Gives a player back the seats and payments that her merge moved.

    One that was added after the merge, or that an older release did not record, goes back only if a seat shows that it
    is hers.
    """

    def __init__(self, ledger: Ledger, hers: Row) -> None:
        self.ledger, self.hers = ledger, hers
        self.player, self.holder = hers["id"], hers["merged_into"]
        # Her own merge, then that of the player who was kept, and so on up to today's holder.
        self.chain = ledger.rows(
            """WITH RECURSIVE chain AS (
                SELECT * FROM merges WHERE player = ?
                UNION SELECT merges.* FROM chain JOIN merges ON merges.player = chain.kept
            ) SELECT * FROM chain""",
            self.player,
        )
        family = ledger.rows(
            """WITH RECURSIVE family (id) AS (SELECT ? UNION SELECT player FROM merges JOIN family ON kept = id)
            SELECT id, name FROM players WHERE id IN family ORDER BY key""",
            self.player,
        )
        self.family: dict[int, Player] = {row["id"]: row["name"] for row in family}  # She, and those merged into her.
        # A later merge took all that a kept player had, so its record does not say that a row was not hers.
        self.unproven = {None, *(merge["kept"] for merge in self.chain)}

    def run(self) -> Unmerged:
        ledger = self.ledger
        seats, nights_in_doubt = self._move_seats()
        payments, payments_in_doubt = self._move_payments(seats)
        handles = self._take_back_handles()
        for member in self.family:
            ledger.run("UPDATE players SET merged_into = nullif(?, id) WHERE id = ?", self.player, member)
        for table in ("merges", "merged_seats", "merged_payments"):
            ledger.run(f"DELETE FROM {table} WHERE player = ?", self.player)
        book.update_debts_at_commit(ledger)
        return Unmerged(
            player=self.hers["name"],
            kept=ledger.value("SELECT name FROM players WHERE id = ?", self.holder),
            nights=sorted(self._nights_of(self.player)),
            payments=sorted(payments),
            names=[name for member, name in self.family.items() if member != self.player],
            handles=handles,
            recorded=self.chain[0]["last_night"] is not None,
            nights_in_doubt=sorted(nights_in_doubt & self._nights_of(self.holder) - self._nights_of(self.player)),
            payments_in_doubt=sorted(payments_in_doubt),
        )

    def _move_seats(self) -> tuple[set[Seat], set[int]]:
        """Move her seats back. Returns those, and the nights of seats that stay but may be hers."""
        ledger, since = self.ledger, self.chain[0]["last_night"] or 0
        spellings = {*map(key, self.family.values())}
        moved, in_doubt = set[Seat](), set[int]()
        for table in _SEAT_TABLES:
            sql = f"""SELECT night, name, player FROM {table} LEFT JOIN merged_seats USING (night, name)
                WHERE player_id = ?"""
            for night, name, first in ledger.db.execute(sql, [self.holder]).fetchall():
                unrecorded = night > since and first in self.unproven
                if first in self.family or (unrecorded and key(name) in spellings):
                    moved.add((night, name))
                    ledger.run(
                        f"UPDATE {table} SET player_id = ? WHERE night = ? AND name = ?", self.player, night, name
                    )
                    if first not in self.family:
                        ledger.run("DELETE FROM merged_seats WHERE night = ? AND name = ?", night, name)
                elif unrecorded:
                    in_doubt.add(night)
        return moved, in_doubt

    def _move_payments(self, seats: set[Seat]) -> tuple[set[int], set[int]]:
        """Move her payments back. Returns their numbers, and those of payments that stay but may be hers."""
        ledger, since = self.ledger, self.chain[0]["last_payment"] or 0
        only_hers = self._nights_of(self.player) - self._nights_of(self.holder)
        moved, in_doubt = set[int](), set[int]()
        for role in _PAYMENT_ROLES:
            sql = f"""SELECT id, coalesce(payments.night, for_night), {_SEAT_IN_ENTRY.get(role, "NULL")},
                merged_payments.player, removed FROM payments
                LEFT JOIN entries ON (entries.night, entries.line, number) = (payments.night, payments.line, entry)
                LEFT JOIN merged_payments ON payment = id AND role = ? WHERE payments.{role} = ?"""
            for number, night, seat, first, removed in ledger.db.execute(sql, [role, self.holder]).fetchall():
                unrecorded = not seat and number > since and first in self.unproven
                if first in self.family or (night, seat) in seats or (unrecorded and night in only_hers):
                    moved.add(number)
                    ledger.run(f"UPDATE payments SET {role} = ? WHERE id = ?", self.player, number)
                    if first not in self.family:
                        ledger.run("DELETE FROM merged_payments WHERE payment = ? AND role = ?", number, role)
                elif unrecorded and not removed:
                    in_doubt.add(number)
        return moved, in_doubt

    def _take_back_handles(self) -> list[str]:
        """Remove her payment handles from players who got them by a merge.

        Returns the services that the holder loses.
        """
        services = list(SERVICES)
        for merge in self.chain:
            (kept,) = self.ledger.rows("SELECT * FROM players WHERE id = ?", merge["kept"])
            got = merge["handles"].split()
            services = [each for each in services if each in got and kept[each] and kept[each] == self.hers[each]]
            for service in services:
                self.ledger.run(f"UPDATE players SET {service} = NULL WHERE id = ?", kept["id"])
        return services

    def _nights_of(self, player: int) -> set[int]:
        sql = "SELECT night FROM seats WHERE player_id = ? AND position"
        return {row["night"] for row in self.ledger.rows(sql, player)}
