"""Reading and writing the account book's records, and the table `debts`, which shows the outcome to plain SQL."""

from collections.abc import Iterator, Sequence
from heapq import merge
from typing import Literal

from msgspec import json
from msgspec.structs import replace

from referee.books.book import Balances, Book, unpaid
from referee.books.debts import NightAccount, Pair
from referee.books.records import Closing, Part, Payment, Record, Replacement
from referee.books.statement import Results, results_of
from referee.ledger.file import Ledger
from referee.ledger.packing import decode
from referee.money.amounts import Player
from referee.money.bank import BOX, Party
from referee.money.payments import Transfer

_DEBT_COLUMNS = ("night", "position", "payer", "payee", "amount", "unpaid", "set_off", "currency", "date")


def load_book(ledger: Ledger) -> Book:
    return Book(records(ledger))


def records(ledger: Ledger, *, at: int | None = None, alone: bool = False, toggled: Sequence[int] = ()) -> list[Record]:
    """Read every closing, replacement and payment that counts, in the order in which they were made.

    Payments that were typed in the night `at` get their numbers in its log. If `alone`, only that night's records are
    read. The payments numbered in `toggled` are read as if they had been removed, or put back.
    """
    with ledger.reading():
        only = (at or 0) if alone else None
        paid = [((each.number, 0), each) for each in _payments(ledger, at, only, toggled)]
        closed = [((after, 1), each) for after, each in _closings(ledger, only)]
    return [record for _, record in merge(closed, paid, key=lambda each: each[0])]


def last_closings(ledger: Ledger, night: int | None = None) -> list[Closing]:
    """Read the current closing of each night that counts, or of one night, with the parts of each due."""
    with ledger.reading():
        last = {each.night: each for _, each in _closings(ledger, night, with_parts=True) if isinstance(each, Closing)}
    return [closing for closing in last.values() if closing.debts is not None]


def snapshot(ledger: Ledger) -> tuple[Balances, Results]:
    """Everyone's balance and poker result, to compare with those after a change."""
    return load_book(ledger).balances(), results_of(last_closings(ledger))


def _closings(
    ledger: Ledger, only: int | None, *, with_parts: bool = False
) -> Iterator[tuple[int, Closing | Replacement]]:
    """Read closings and replacements in order, each with the number of the last payment made before it."""
    which, values = ("1", []) if only is None else ("night = ?", [only])
    seats: dict[int, dict[Party, Player]] = {}
    sql = f"SELECT night, seats.name, players.name FROM seats JOIN players ON players.id = player_id WHERE {which}"
    for night, seat, player in ledger.db.execute(sql, values):
        seats.setdefault(night, {})[seat] = player
    last: dict[int, Closing] = {}
    sql = f"""SELECT night, kind, after_payment, other, date, currency, debts, {"parts" if with_parts else "NULL"}
        FROM closings WHERE {which} AND (SELECT undone FROM lines WHERE id = line) IS NOT 1 ORDER BY id"""
    for night, kind, after, other, date, currency, debts, parts in ledger.db.execute(sql, values).fetchall():
        if kind == "closed":
            last[night] = _closing(night, date, currency, debts, parts, seats.get(night, {}))
        elif kind == "abandoned" and night in last:
            last[night] = replace(last[night], debts=None)
        if kind == "replaces":
            yield after, Replacement(other, night)
        elif night in last:
            yield after, replace(last[night], debts=None) if kind == "removed" else last[night]


def _closing(
    night: int, date: str, currency: str, debts: str, parts: str | None, players: dict[Party, Player]
) -> Closing:
    """Decode a stored closing. `players` has today's name for each seat's id."""
    listed = decode(debts, list[Transfer])
    by_player: dict[Player, list[Part]] = {}
    for seat, hers in decode(parts, dict[str, list[Part]]).items() if parts else ():
        by_player.setdefault(players.get(seat, seat), []).extend(hers)
    owed = [Transfer(players.get(e.payer, e.payer), players.get(e.payee, e.payee), e.amount) for e in listed]
    return Closing(night, date, currency, tuple(players.values()), tuple(owed), by_player)


def _payments(ledger: Ledger, at: int | None, only: int | None, toggled: Sequence[int]) -> Iterator[Payment]:
    names = dict(ledger.db.execute("SELECT id, name FROM players")) if ledger.value("SELECT 1 FROM payments") else {}
    # A night that was dropped before it ever had a list has nothing to be paid.
    has_a_list = """(SELECT id FROM nights WHERE id = {} AND (status != 'abandoned' OR EXISTS (
        SELECT 1 FROM closings JOIN lines ON lines.id = line
        WHERE closings.night = nights.id AND debts NOTNULL AND NOT undone)))"""
    rows = ledger.db.execute(
        f"""SELECT payer, payee, behalf, amount, currency, date, kind, note,
            iif(payer + payee IS NULL, counted_night, {has_a_list.format("for_night")}), {has_a_list.format("during")},
            id, iif(typed_in = ?, entry, 0)
        FROM payment_records WHERE removed = (id IN (SELECT value FROM json_each(?)))
            AND {"1" if only is None else "typed_in = ?1"} ORDER BY id""",
        [at, str(list(toggled))],
    )
    for payer, payee, behalf, amount, currency, date, kind, note, night, during, number, entry in rows.fetchall():
        parties = names.get(payer, BOX), names.get(payee, BOX)
        yield Payment(*parties, amount, currency, date, kind, note, night, during, names.get(behalf), number, entry)


# Writing, inside `ledger.writing()`


def add_closing(ledger: Ledger, night: int, line: int, closing: Closing) -> None:
    """Store a closing. Its players must already be given as the ids of their seats."""
    if closing.debts is None:
        _add(ledger, night, "abandoned", line=line)
    else:
        debts, parts = json.encode(closing.debts).decode(), json.encode(closing.parts).decode()
        _add(ledger, night, "closed", line=line, date=closing.date, currency=closing.currency, debts=debts, parts=parts)


def add_event(
    ledger: Ledger, night: int, kind: Literal["removed", "restored", "replaces"], other: int | None = None
) -> None:
    """Record that a night was removed or restored, or that it replaces the night `other`."""
    _add(ledger, night, kind, other=other)


def _add(ledger: Ledger, night: int, kind: str, **more: object) -> None:
    after_payment = ledger.value("SELECT coalesce(max(id), 0) FROM payments")
    ledger.insert("closings", night=night, kind=kind, after_payment=after_payment, **more)
    update_debts_at_commit(ledger)


def update_debts_at_commit(ledger: Ledger) -> None:
    """Bring `debts` up to date at the commit. Call this after a change to a record of the book, or to who is who."""
    ledger.before_commit.add(write_debts)


def write_debts(ledger: Ledger, book: Book | None = None) -> None:
    """Bring the table `debts` up to date. Pass the current `book`, if there is one, to save loading it again."""
    ledger.before_commit.discard(write_debts)
    for night, rows in stale_debt_rows(ledger, book or load_book(ledger)).items():
        ledger.run("DELETE FROM debts WHERE night = ?", night)
        ledger.insert_all("debts", (dict(zip(_DEBT_COLUMNS, row, strict=True)) for row in rows))


def stale_debt_rows(ledger: Ledger, book: Book) -> dict[int, list[tuple[object, ...]]]:
    """Find the nights whose rows in `debts` are wrong, and return the right rows for each."""
    ids = dict(ledger.db.execute("SELECT name, id FROM players"))
    have: dict[int, list[tuple[object, ...]]] = {}
    for row in ledger.db.execute(f"SELECT {', '.join(_DEBT_COLUMNS)} FROM debts ORDER BY night, position"):
        have.setdefault(row[0], []).append(row)
    want: dict[int, list[tuple[object, ...]]] = {}
    for currency, account in book.accounts():
        for night, date, (payer, payee), figures in _debt_rows(account, currency):
            rows = want.setdefault(night, [])
            rows.append((night, len(rows) + 1, ids.get(payer), ids.get(payee), *figures, currency, date))
    return {night: want.get(night, []) for night in sorted(have | want) if have.get(night) != want.get(night)}


def _debt_rows(account: NightAccount, currency: str) -> Iterator[tuple[int, str, Pair, tuple[int, int, int]]]:
    """An account's rows for `debts`: the night or 0, the date, the pair, and the total, unpaid and set off."""
    left = {(debt.payer, debt.payee): debt for debt in unpaid(account, currency)}
    cleared: dict[Pair, list[int]] = {}
    for each, handed, _ in account.credits:
        if account.has(each.payer, each.payee):
            cleared.setdefault((each.payer, each.payee), [0, 0])[handed] += each.amount
    for pair in cleared | left:
        set_off, paid = cleared.get(pair, (0, 0))
        debt = left.get(pair)
        night, date, amount = (debt.night, debt.date, debt.amount) if debt else (account.night, account.date, 0)
        yield night or 0, date, pair, (amount + paid + set_off, amount, set_off)
