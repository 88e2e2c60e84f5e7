"""Correcting a night that is over, restoring a removed one, and taking back a payment."""

from msgspec.structs import replace

from referee.books.records import Payment
from referee.errors import Illegal
from referee.games.setup.descriptions import Shelf
from referee.language.command import Command
from referee.ledger import changes, duplicates, history, nights, payments
from referee.ledger.file import Ledger
from referee.ledger.journal import Journal
from referee.money.bank import Said
from referee.table.answer import Answer
from referee.table.duplicates import IfDuplicate, remember, to_replace
from referee.table.table import Table

ADVICE = (
    "`count NAME AMOUNT` changes what a player ended with, `buyin NAME 20 earlier` adds a buy-in that was missed, and "
    "`log` and `strike` take one out. Leaving closes the night again."
)


class Correction:
    """Reopens a night that is over, and gives a table at it. The night stays open, beside tonight's, until `finish`."""

    def __init__(self, ledger: Ledger, shelf: Shelf, night: int) -> None:
        if history.is_removed(ledger, night):
            raise history.removed_night(night)
        self.table = table = Table(ledger, shelf, Journal(ledger, night, correcting=True))
        if table.night.state.status == "closed":
            _run(table, Command("reopen", ("reopen",)))
        self._discrepancies_before = self._discrepancies()

    def finish(self) -> Answer:
        """Close the night again. If the books are off by as much as before, it is closed in the same way as before."""
        table = self.table
        if table.night.state.status != "open" or not table.journal.head():
            return Answer()
        if [command.verb for command in table.journal.counted_lines(1)[0].commands] == ["reopen"]:
            answer = table.run([Command("undo")])
            return Answer((Said("Nothing was changed, and the night is closed as it was."),)) if answer.ok else answer
        close = Command("close", ("close",))
        if any(self._discrepancies_before) and self._discrepancies() == self._discrepancies_before:
            before = next((each for each in reversed(table.journal.commands()) if each.verb == "close"), close)
            # Whether the night counts as paid is in its state, so that word is left out.
            close = replace(before, line=before.line[: len(before.line) - len(before.words)], words=())
        return table.run([close])

    def _discrepancies(self) -> tuple[int, int]:
        """How far the chips, and the cash box, are from what the books say."""
        return self.table.night.difference, self.table.night.state.box_off


def restore_night(ledger: Ledger, night: int, if_duplicate: IfDuplicate) -> list[int]:
    """Count a removed night again, inside `ledger.writing()`. Returns the night that it replaces, if any."""
    row = history.about(ledger, night)
    if not row["removed"]:
        abandoned = f" It was abandoned: `undo` at `referee table --night {night}` takes that back."
        raise Illegal(f"Night {night} is not removed.{abandoned * (row['status'] == 'abandoned')}")
    its = duplicates.stored(ledger, night=night)
    others = [each for each in duplicates.near(ledger, its) if not nights.stood_beside(ledger, each.night, night)]
    replaced = list(to_replace(its, others, if_duplicate).values())
    for other in replaced:
        nights.replace(ledger, other, night)
    nights.restore(ledger, night)
    remember(ledger, [night], if_duplicate)
    return replaced


def remove_payment(ledger: Ledger, number: int) -> Payment:
    """Take back a payment, inside `ledger.writing()`."""
    payment = payments.find(ledger, number)
    if typed := payments.typed_at(ledger, number):
        strike(ledger, *typed)
    else:
        payments.set_removed(ledger, number, True)
        changes.add(ledger, "payment removed", number)
    return payment


def strike(ledger: Ledger, night: int, entry: int) -> None:
    """Take back a payment that was typed in a night, by striking it from that night's log."""
    journal = Journal(ledger, night, correcting=bool(history.about(ledger, night)["correcting"]))
    _run(Table(ledger, journal=journal), Command("strike", ("strike", str(entry)), number=entry))


def _run(table: Table, command: Command) -> None:
    if refusal := table.run([command]).refusal:
        raise refusal.within(f"Night {table.journal.night}:")
