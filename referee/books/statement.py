"""A player's statement, which explains her balance; and how a correction changes everyone's balance."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from referee.books.book import Balances, Book
from referee.books.records import Closing, Part, Payment
from referee.money.amounts import Money, Player
from referee.money.bank import BOX, Party
from referee.text import label, when

Results = Mapping[tuple[str, Party], Money]  # Each player's poker result, by currency.


class StatementEntry(NamedTuple):
    date: str
    what: str
    amount: Money
    currency: str
    balance: Money = 0  # In that currency, after it.


def counted_payments(book: Book, closings: Sequence[Closing]) -> list[Payment]:
    """The payments that count in the balances.

    One that names an open night counts only once that night is closed. One to or from a box counts only while its night
    does.
    """
    nights = {closing.night for closing in closings}

    def counts(payment: Payment) -> bool:
        if not payment.night or payment.night in nights:
            return True
        return BOX not in (payment.payer, payment.payee) and book.account(payment.night, payment.currency).was_closed

    return [*filter(counts, book.payments)]


def statement(
    player: Player, book: Book, closings: Sequence[Closing], titles: Mapping[int, str]
) -> list[StatementEntry]:
    """List a player's results, expenses, payments and IOUs by date, with her running balance.

    `closings` has the current closing of each night.
    """
    records: list[Closing | Payment] = [*closings, *counted_payments(book, closings)]
    entries: list[StatementEntry] = []
    for record in sorted(records, key=lambda record: (record.date, isinstance(record, Payment))):
        if isinstance(record, Closing):
            told = [(_describe_part(part, record.night, titles), part.amount) for part in record.parts.get(player, ())]
        else:
            told = list(_payment_rows(record, player))
        entries += [StatementEntry(record.date, what, amount, record.currency) for what, amount in told]
    balances: Counter[str] = Counter()
    for at, entry in enumerate(entries):
        balances[entry.currency] += entry.amount
        entries[at] = entry._replace(balance=balances[entry.currency])
    return entries


def since(entries: Sequence[StatementEntry], date: str) -> list[StatementEntry]:
    """The entries from this date on, led by the balance that is brought forward."""
    earlier = {entry.currency: entry.balance for entry in entries if entry.date < date}
    brought = [StatementEntry(date, "Brought forward", due, currency, due) for currency, due in earlier.items() if due]
    return [*brought, *(entry for entry in entries if entry.date >= date)]


def _describe_part(part: Part, night: int, titles: Mapping[int, str]) -> str:
    """Describe one part of a night's due, such as `Night 3: share of pizza`."""
    ahead, note = part.amount > 0, part.note or "an expense"
    what = {
        "result": "won" if ahead else "lost" if part.amount else "broke even",
        "expense": f"share of {note}",
        "spent": f"paid for {note}",
        "refund": f"refund of {note}",
        "cash": "cash paid in" if ahead else "cash taken out",
        "box difference": "share of the box's difference",
        "difference": "share of the night's difference",
        "settled": "settled on the night",
        "rounding": "rounded",
    }[part.kind]
    return f"Night {night}{when(part.kind == 'result' and titles.get(night), f' ({titles.get(night)})')}: {what}"


def _payment_rows(payment: Payment, player: Player) -> Iterator[tuple[str, Money]]:
    """The rows that a payment adds to this player's statement, each with its change to her balance."""
    payer, payee, amount = label(payment.payer), label(payment.payee), payment.change_for(player)
    note = when(payment.note, f" ({payment.note})")
    if player == payment.behalf:
        yield f"{payer} paid {payee} for {player}{note}", payment.amount
        yield f"Owed to {payer} for that", -payment.amount
    elif amount and payment.kind == "iou":
        yield (f"IOU from {payer}" if amount > 0 else f"IOU to {payee}") + note, amount
    elif amount and payment.kind == "set-off":
        yield f"Set off with {payee if amount > 0 else payer}", amount
    elif amount:
        yield (
            (f"Paid {payee}" if amount > 0 else f"Paid by {payer}")
            + when(payment.behalf, f" for {payment.behalf}")
            + note,
            amount,
        )


class BalanceChange(NamedTuple):
    party: Party
    currency: str
    result: Money  # By how much her poker result changed,
    change: Money  # and her balance,
    balance: Money  # which is now this.


class Changes(Struct, frozen=True):
    """What a change to closed nights has done to each player, and to their boxes."""

    rows: list[BalanceChange]


def results_of(closings: Iterable[Closing], merged: Mapping[Player, Player] = {}) -> Results:
    """Add up each player's poker results over these closings."""
    results: Counter[tuple[str, Party]] = Counter()
    for closing in closings:
        for seat, parts in closing.parts.items():
            results[closing.currency, merged.get(seat, seat)] += sum(e.amount for e in parts if e.kind == "result")
    return results


def changes(before: tuple[Balances, Results], after: tuple[Balances, Results]) -> Changes:
    """Compare balances and results before and after a correction, and list those that differ."""
    was, now = (
        {(currency, party): due for currency, dues in balances.items() for party, due in dues.items()}
        for balances, _ in (before, after)
    )
    rows = []
    for which in dict.fromkeys([*was, *now, *before[1], *after[1]]):
        result, change = after[1].get(which, 0) - before[1].get(which, 0), now.get(which, 0) - was.get(which, 0)
        if result or change:
            rows.append(BalanceChange(which[1], which[0], result, change, now.get(which, 0)))
    return Changes(sorted(rows, key=lambda row: (not isinstance(row.party, str), str(row.party))))


class Receipt(Struct, frozen=True):
    """Payments that were recorded or taken back, and the balances of those who took part."""

    payments: list[Payment]
    balances: dict[Party, dict[str, Money]]
    done: str = ""  # Such as `Took back`.
    notes: tuple[str, ...] = ()  # On how an open night counts in the balances.
