"""The table `debts`: what the payments leave of each closed night's list."""

from collections.abc import Sequence
from itertools import groupby

from referee.ledger.file import Ledger
from referee.money.bank import BOX, Party
from referee.night.clearing import Due, Payment, clear
from referee.night.debts import Owed

_FIELDS = "date, night, position, payer, payee, amount, unpaid, set_off, currency"


def have_changed(ledger: Ledger) -> None:
    """Make the table anew at the commit. Call this after a change to a payment, a closed night or who is who."""
    ledger.before_commit.add(_update)


def _update(ledger: Ledger) -> None:
    ledger.before_commit.discard(_update)
    ids = {party: player for player, party in _parties(ledger).items()}
    for night, debts in out_of_date(ledger).items():
        ledger.run("DELETE FROM debts WHERE night = ?", night)
        rows = ({name: getattr(debt, name) for name in _FIELDS.split(", ")} for debt in debts)
        ledger.insert_all("debts", (row | {"payer": ids[row["payer"]], "payee": ids[row["payee"]]} for row in rows))


def out_of_date(ledger: Ledger) -> dict[int, list[Due]]:
    """The right debts of each night whose stored ones are not."""
    have, want = (
        {night: list(each) for night, each in groupby(sorted(debts, key=_place), lambda debt: debt.night)}
        for debts in (stored(ledger), worked_out(ledger))
    )
    return {night: want.get(night, []) for night in sorted(have | want) if have.get(night) != want.get(night)}


def worked_out(
    ledger: Ledger,
    night: int | None = None,
    its_list: Sequence[Due] = (),
    *,
    more: Sequence[Payment] = (),
    toggled: int | None = None,
) -> list[Due]:
    """The debts that the payments leave of the closed nights, oldest first.

    Or what they would be: if `night` closed with `its_list`, if `more` were paid, or if the payment `toggled` were
    removed or put back.
    """
    parties = _parties(ledger)
    sql = f"SELECT {_FIELDS}, original FROM closed_settlements WHERE night IS NOT ? AND payer IS NOT payee"
    rows = ledger.db.execute(sql, [night])
    listed = [Due(a, b, c, parties[payer], parties[payee], *rest) for a, b, c, payer, payee, *rest in rows]
    made = ledger.db.execute(
        """SELECT payer, payee, amount, currency, date, counted_night, last_night FROM payment_records
        WHERE removed = (id IS ?) AND NOT in_its_night AND (NOT waiting OR counted_night = ?)
        AND (payer IS NOT payee OR set_off) ORDER BY id""",
        [toggled, night],
    )
    payments = [Payment(parties[payer], parties[payee], *rest) for payer, payee, *rest in made]
    cleared = clear(sorted([*listed, *its_list], key=_place), [*payments, *more])
    for debt in cleared[len(listed) + len(its_list) :]:  # One that arose and was set off again was never on any list.
        debt.amount, debt.set_off = debt.amount - debt.set_off, 0
    debts = sorted((debt for debt in cleared if debt.amount), key=_place)
    for _, of_a_night in groupby(debts, lambda debt: debt.night):
        for position, debt in enumerate(of_a_night, start=1):
            debt.position, debt.original = position, 0
    return sorted(debts, key=lambda debt: debt.date)


def stored(ledger: Ledger, night: int | None = None) -> list[Due]:
    """The debts of one night, or of all, paid or not."""
    with ledger.reading():
        if _update in ledger.before_commit:
            _update(ledger)
        parties = _parties(ledger)
        which, values = ("", []) if night is None else ("WHERE night = ?", [night])
        rows = ledger.db.execute(f"SELECT {_FIELDS} FROM debts {which} ORDER BY date, night, position", values)
        # Until the table is made anew, it may name a player whose only night has just been undone.
        return [
            Due(a, b, c, parties.get(payer, ""), parties.get(payee, ""), *rest) for a, b, c, payer, payee, *rest in rows
        ]


def unpaid(ledger: Ledger, debts: Sequence[Due] | None = None) -> list[Owed]:
    """What is owed of these debts, or else of the stored ones, oldest first. One pair's debts on one night add up."""
    owed: dict[tuple[Party, Party, str, int, str], int] = {}
    with ledger.reading():
        still_open = {row["id"] for row in ledger.rows("SELECT id FROM nights WHERE status = 'open'")}
        for debt in stored(ledger) if debts is None else debts:
            if debt.unpaid and debt.night not in still_open:
                which = debt.payer, debt.payee, debt.currency, debt.night, debt.date
                owed[which] = owed.get(which, 0) + debt.unpaid
    return [
        Owed(payer, payee, amount, currency, night or None, date)
        for (payer, payee, currency, night, date), amount in owed.items()
    ]


def _place(debt: Due) -> tuple[int, int]:
    return debt.night, debt.position


def _parties(ledger: Ledger) -> dict[int | None, Party]:
    return {None: BOX, **dict(ledger.db.execute("SELECT id, name FROM players"))}
