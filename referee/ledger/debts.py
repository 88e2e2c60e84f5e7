"""The table `debts`: what the payments leave of each closed night's list."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from itertools import groupby

from referee.language.names import BOX
from referee.ledger.file import Ledger
from referee.money.amounts import Player
from referee.night.clearing import NO_NIGHT, Due, Payment, clear
from referee.night.debts import Owed

DebtRow = tuple[object, ...]
_FIELDS = "date, night, position, payer, payee, amount, unpaid, set_off, currency"


def have_changed(ledger: Ledger) -> None:
    """Inside `ledger.writing()`, after a change to a payment, a closed night or who is who."""
    ledger.before_commit.add(update)


def update(ledger: Ledger) -> None:
    ledger.before_commit.discard(update)
    stored, wanted = stored_rows(ledger), worked_out_rows(ledger)
    for night in stored.keys() | wanted.keys():
        if stored.get(night) != wanted.get(night):
            ledger.run("DELETE FROM debts WHERE night = ?", night)
            ledger.add("debts", wanted.get(night, ()))


def stored_rows(ledger: Ledger) -> dict[int, list[DebtRow]]:
    rows = ledger.db.execute("SELECT * FROM debts ORDER BY night, position")
    return {night: list(each) for night, each in groupby(rows, lambda row: row[0])}


def worked_out_rows(ledger: Ledger) -> dict[int, list[DebtRow]]:
    ids = {name: player for player, name in _names(ledger).items()}
    nights: dict[int, list[DebtRow]] = {}
    for d in worked_out(ledger):
        rows = nights.setdefault(d.night, [])
        rows.append(
            (d.night, len(rows) + 1, ids[d.payer], ids[d.payee], d.amount, d.unpaid, d.set_off, d.currency, d.date)
        )
    return nights


def worked_out(ledger: Ledger, open_night: int | None = None, its_list: Sequence[Due] = ()) -> list[Due]:
    """The debts of the closed nights, and of an open one if it closed with this list."""
    names = _names(ledger)
    sql = f"SELECT {_FIELDS}, original FROM closed_settlements WHERE night IS NOT ? ORDER BY night, position"
    listed = ledger.db.execute(sql, [open_night])
    debts = [
        Due(a, b, c, names[payer], names[payee], *more) for a, b, c, payer, payee, *more in listed if payer != payee
    ]
    made = ledger.db.execute(
        """SELECT payer, payee, amount, currency, date, counted_night, last_night FROM standing_payments
        WHERE NOT in_its_night AND (NOT waiting OR counted_night = ?) AND (payer IS NOT payee OR set_off)
        ORDER BY id""",
        [open_night],
    )
    payments = [Payment(names[payer], names[payee], *more) for payer, payee, *more in made]
    new = len(debts) + len(its_list)
    cleared = clear([*debts, *its_list], payments)
    for debt in cleared[new:]:  # One that arose and was set off again was never on any list.
        debt.amount, debt.set_off = debt.amount - debt.set_off, 0
    return [debt for debt in cleared if debt.amount]


def stored(ledger: Ledger, night: int | None = None) -> list[Due]:
    """The debts of one night, or of all, paid or not."""
    with _reading(ledger):
        names = _names(ledger)
        which, values = ("", []) if night is None else ("WHERE night = ?", [night])
        rows = ledger.db.execute(f"SELECT {_FIELDS} FROM debts {which} ORDER BY date, night, position", values)
        return [Due(a, b, c, names[payer], names[payee], *more) for a, b, c, payer, payee, *more in rows]


def unpaid(ledger: Ledger) -> list[Owed]:
    """What is owed, oldest first. One pair's debts on one night add up."""
    with _reading(ledger):
        names = _names(ledger)
        rows = ledger.db.execute(
            f"""SELECT payer, payee, sum(unpaid), currency, nullif(night, {NO_NIGHT}), date FROM debts
            WHERE unpaid AND night NOT IN (SELECT id FROM nights WHERE status = 'open')
            GROUP BY night, date, currency, payer, payee ORDER BY date, night, min(position)"""
        )
        return [Owed(names[payer], names[payee], *more) for payer, payee, *more in rows]


def _reading(ledger: Ledger) -> AbstractContextManager[None]:
    if update in ledger.before_commit:
        update(ledger)
    return ledger.reading()


def _names(ledger: Ledger) -> dict[int | None, Player]:
    return {None: BOX, **dict(ledger.db.execute("SELECT id, name FROM players"))}
