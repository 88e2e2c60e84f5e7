"""Nights and hands, read back as they were stored."""

from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from referee.cards.card import Cards, read_cards
from referee.errors import Illegal, Refused
from referee.hand.events import Action, Call, HandRecord, Story
from referee.hand.rules import Rules
from referee.language.names import BOX, DECK_HAND
from referee.ledger import debts
from referee.ledger.file import Ledger
from referee.ledger.journal import TONIGHT, Journal, damaged, decode, open_night
from referee.ledger.loading import load_stored
from referee.ledger.packing import unpack
from referee.money.amounts import Player
from referee.night.clearing import Due
from referee.night.debts import Owed
from referee.night.standing import Standing, standing
from referee.text import when

Row = dict[str, Any]
_UNDATED = "source = 'phh' AND date = (SELECT date(at, 'localtime') FROM lines WHERE night = nights.id AND seq = 1)"


class StoredHand(Struct, frozen=True):
    record: HandRecord
    void: bool


def pick_night(ledger: Ledger, night: int | None) -> int:
    """The night of that number; or else the open one, or the latest."""
    if night is not None:
        if not 0 < night < 1 << 62 or not ledger.value("SELECT 1 FROM nights WHERE id = ?", night):
            raise Illegal(f"There is no night {night}. `referee nights` lists them.")
        return night
    latest = open_night(ledger) or _latest_closed_night(ledger)
    if not latest:
        raise Illegal("The ledger has no night yet. `referee table` starts one, and --db chooses another ledger.")
    return latest


def _latest_closed_night(ledger: Ledger) -> int | None:
    """Hands with no date are filed under the day of their import, which must not hide the group's own nights."""
    has_own = ledger.value("SELECT 1 FROM counted_nights WHERE status = 'closed' AND source != 'phh'")
    night: int | None = ledger.value(
        f"""SELECT id FROM nights WHERE +status = 'closed' AND NOT removed AND NOT (? AND {_UNDATED})
        ORDER BY date DESC, id DESC LIMIT 1""",
        bool(has_own),
    )
    return night


def names_now(ledger: Ledger, night: int) -> dict[Player, Player]:
    """From each name of that night to the player's name today."""
    sql = "SELECT seats.name AS was, players.name FROM seats JOIN players ON players.id = player_id WHERE night = ?"
    return {row["was"]: row["name"] for row in ledger.rows(sql, night)}


def night_standing(ledger: Ledger, night: int) -> Standing:
    with ledger.reading():
        return as_it_stands(ledger, night, standing(load_stored(Journal(ledger, night))))


def as_it_stands(ledger: Ledger, night: int, own: Standing) -> Standing:
    """A night's own books under today's names, with the payments that were recorded away from its table."""
    with ledger.reading():
        row, now = about(ledger, night), own.renamed(names_now(ledger, night))
        if row["removed"]:
            return replace(now, debts=None, removed=True)
        if now.status == "closed":
            return now.after_payments(debts.stored(ledger, night))
        original = row["original"] or night
        sql = "SELECT 1 FROM standing_payments WHERE last_night >= ? AND NOT in_its_night"
        if not ledger.value(sql, original):
            return now
        if now.debts is None:
            return now.with_payments(paid_for(ledger, night))
        its_list = [
            Due(now.date, night, at, debt.payer, debt.payee, debt.amount, debt.unpaid, 0, now.currency, original)
            for at, debt in enumerate(now.debts)
        ]
        return now.after_payments([debt for debt in debts.worked_out(ledger, night, its_list) if debt.night == night])


def paid_for(ledger: Ledger, night: int) -> list[Owed]:
    """The payments that were said to be for a night, and are not in its lines."""
    sql = """SELECT coalesce(names.payer, ?) AS payer, coalesce(names.payee, ?) AS payee, names.amount, names.currency
        FROM all_payments AS names JOIN standing_payments ON id = number WHERE names.night = ? AND NOT in_its_night"""
    return [Owed(**row) for row in ledger.rows(sql, BOX, BOX, night)]


def left_out(ledger: Ledger) -> list[str]:
    """A sentence for each night whose debts are not fixed."""
    sql = f"SELECT id, correcting FROM counted_nights AS nights WHERE status = 'open' AND correcting OR {TONIGHT}"
    return [
        f"Night {row['id']} is still open, and is left out."
        + when(row["correcting"], f" `referee table --night {row['id']}` finishes its correction.")
        for row in ledger.rows(sql)
    ]


def about(ledger: Ledger, night: int) -> Row:
    return ledger.rows("SELECT * FROM nights WHERE id = ?", night)[0]


def has_nights(ledger: Ledger) -> bool:
    return bool(ledger.value("SELECT 1 FROM nights WHERE id > 0"))


def last_dealt_night(ledger: Ledger) -> int | None:
    """The closed night that was last begun at a table or played from a file."""
    night: int | None = ledger.value(
        "SELECT max(id) FROM counted_nights WHERE status = 'closed' AND source IN ('table', 'file')"
    )
    return night


def nights(ledger: Ledger, *, removed: bool = False) -> list[Row]:
    return ledger.rows(
        """SELECT id AS night, date, title, status, currency, hands,
            (SELECT count(DISTINCT player_id) FROM seats WHERE night = id AND position IS NOT NULL) AS players,
            (SELECT -coalesce(sum(amount), 0) FROM balances WHERE night = id AND account = 'bought') AS bought
        FROM nights WHERE removed = ? AND players ORDER BY date, id""",
        removed,
    )


def hands(ledger: Ledger, night: int, *, todays_names: bool = True) -> list[Row]:
    """A night's hands, each with its `winners`. Where no pot was awarded, `pot` is the one that stood."""
    with ledger.reading():
        names = names_now(ledger, night) if todays_names else {}
        rows = ledger.rows(
            """SELECT hand, hands.game, hands.title, coalesce(nullif(hands.pot, 0), standing_pot, 0) AS pot, void,
                currency, coalesce(winners, '[]') AS winners,
                (SELECT json_group_array(player) FROM hand_awards WHERE hand_awards.hand = hands.id) AS awarded
            FROM night_hands JOIN hands USING (id) WHERE night_hands.night = ? ORDER BY hand""",
            night,
        )
    for row in rows:
        winners = decode(row["winners"], list[str]) + decode(row.pop("awarded"), list[str])
        row["winners"] = list(dict.fromkeys(names.get(name, name) for name in winners))
    return rows


def hand(ledger: Ledger, night: int, number: int) -> StoredHand:
    """A hand as it was ruled, under the names of that night."""
    with ledger.reading():
        sql = "SELECT hands.*, void FROM night_hands JOIN hands USING (id) WHERE night_hands.night = ? AND hand = ?"
        found = ledger.rows(sql, night, number) if 0 < number < 1 << 62 else []
        if not found:
            raise Illegal(f"Night {night} has no finished hand {number}. `referee hands` lists them.")
        row = found[0]
        players, cards, actions = (
            ledger.rows(f"SELECT * FROM {table} WHERE hand = ? ORDER BY 2", row["id"])
            for table in ("hand_players", "hand_cards", "hand_actions")
        )
    held: dict[str, dict[Player, Cards]] = {"shown": {}, "up": {}, "discarded": {}}
    for each in cards:
        if each["kind"] in held:
            held[each["kind"]][each["player"] or DECK_HAND] = _cards(each)
    record = HandRecord(
        number=number,
        game_number=row["game_number"],
        game=row["game"],
        title=row["title"],
        call=decode(row["call"], Call),
        rules=decode(row["rules"], Rules),
        stacks={each["player"]: each["stack"] for each in players if each["stack"] is not None},
        won={each["player"]: each["won"] for each in players},
        tracked=row["tracked"],
        actions=tuple(map(_action, actions)),
        boards=tuple(_cards(each) for each in cards if each["kind"] == "board"),
        cards=held,
        story=decode(unpack(row["packed"] or row["story"]), Story),
    )
    return StoredHand(record, bool(row["void"]))


def _cards(row: Row) -> Cards:
    if isinstance(row["cards"], str):
        with suppress(Refused):
            return read_cards(row["cards"])
    raise damaged("a list of cards")


def _action(row: Row) -> Action:
    return Action(
        row["round"], row["player"], row["verb"], row["amount"], row["total"], row["raised_by"], bool(row["all_in"])
    )
