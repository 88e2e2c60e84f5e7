"""Write the `paid` lines of an exported night, from the payments that the account book credits to it.

The file will be played without the ledger's other nights. So a payment that went to an older debt is left out, and a
payment for this night that was recorded elsewhere is put in. Both shift the numbers of the log's entries, so `strike`
lines are renumbered.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from referee.books.debts import by_pair
from referee.books.records import Payment
from referee.language.command import Command
from referee.language.names import typed
from referee.ledger.journal import Journal, StoredLine
from referee.ledger.payments import made_after_line
from referee.money.amounts import plain
from referee.money.bank import Box
from referee.money.payments import Transfer, dues_of
from referee.night.dues import book_of, credits
from referee.night.night import Night


class PaidLines:
    """Corrects the payments while a night is exported. Call its methods in the order of the night's lines."""

    def __init__(self, journal: Journal, night: Night) -> None:
        book, lines = book_of(night), [line.id for line in journal.counted_lines()]
        made, credited = {each.number: each for each in book.payments}, defaultdict[int, list[Transfer]](list)
        for credit in credits(night, book):
            credited[credit.payment].append(credit.transfer)
        self._in_the_log = iter(each for each in night.entries() if each.kind in ("payment", "settlement"))
        self._typed = {each.entry: credited.pop(number, []) for number, each in made.items() if each.entry}
        self._is_abandoned = night.state.status == "abandoned"
        # By the line that each follows. What was paid before the night began waits for its `close`.
        self._others = defaultdict[int, list[str]](list)
        moments = made_after_line(journal.ledger)
        for number, transfers in sorted(credited.items()):
            line = max((line for line in lines if line <= moments.get(number, 0)), default=0)
            self._others[line] += _lines(transfers, made.get(number))
        self._last_entries = journal.last_entries()
        self._shifts: list[tuple[int, int]] = []  # The log's numbers after an entry shift by so many.
        self._is_closed = False

    def in_place_of(self, command: Command) -> Iterator[str]:
        """The lines to write for a stored command. Only `paid` and `strike` may differ from its own text."""
        self._is_closed = command.verb == "close" or (self._is_closed and command.verb != "reopen")
        if command.verb == "strike" and command.number:
            yield f"strike {command.number + sum(by for entry, by in self._shifts if entry < command.number)}"
            return
        entry = next(self._in_the_log, None) if command.verb == "paid" else None
        if not entry or entry.number not in self._typed or self._is_abandoned:
            yield command.text
            return
        transfers = self._typed[entry.number]
        if _add_up_to(transfers, Transfer(entry.player, entry.sources[0], entry.amount)):
            yield command.text
            return
        yield f"# {command.text}: {'some' if transfers else 'all'} of this went to other debts."
        yield from (lines := _lines(transfers, None))
        self._shifts.append((entry.number, len(lines) - 1))

    def after(self, line: StoredLine) -> Iterator[str]:
        """The `paid` lines for payments that were recorded elsewhere, just after this line."""
        lines = self._others.pop(line.id, []) + (self._others.pop(0, []) if self._is_closed else [])
        if lines:
            entry = max((last for its, last in self._last_entries.items() if its <= line.id), default=0)
            self._shifts.append((entry, len(lines)))
        yield from lines

    def the_rest(self) -> list[str]:
        """The `paid` lines for payments made before the night began, if the night was never closed."""
        return self._others.pop(0, [])


def _add_up_to(transfers: Sequence[Transfer], whole: Transfer) -> bool:
    """Whether the transfers have the same effect on everyone's dues as the one `whole` transfer."""
    return {party: due for party, due in dues_of(transfers).items() if due} == dues_of([whole])


def _lines(transfers: Sequence[Transfer], payment: Payment | None) -> list[str]:
    """The transfers as `paid` lines: one for the payment if all of it went to this night, or else one a pair."""
    whole = payment and payment.kind == "payment" and Transfer(payment.payer, payment.payee, payment.amount)
    is_whole = whole and _add_up_to(transfers, whole)
    lines = []
    for each in [whole] if whole and is_whole else by_pair(transfers):
        parties = ("box" if isinstance(party, Box) else typed(party) for party in (each.payer, each.payee))
        lines.append(f"paid {' '.join(parties)} {plain(each.amount)}")
    return lines
