"""Mending the books after the night: correcting any night, bringing one back, and taking back a payment."""

from referee.errors import Illegal
from referee.games.setup.descriptions import Shelf
from referee.ledger import changes, history, nights, payments, twins
from referee.ledger.check import half_set_off
from referee.ledger.file import Ledger
from referee.ledger.journal import Journal
from referee.night.debts import Made
from referee.table.table import Answer, Table
from referee.table.twice import Word, to_replace

ADVICE = (
    "`count NAME AMOUNT` changes what a player ended with, `buyin NAME 20 earlier` adds a buy-in that was missed, and "
    "`log` and `strike` take one out. Leaving closes the night again."
)


class Correction:
    """A table at a night that is over. The night is open until `finish`, whatever else is."""

    def __init__(self, ledger: Ledger, shelf: Shelf, night: int) -> None:
        if history.about(ledger, night)["removed"]:
            raise Illegal(f"Night {night} is removed. `referee nights restore {night}` brings it back.")
        journal = Journal(ledger, night)
        journal.correcting = True
        self.table = table = Table(ledger, shelf, journal)
        if table.night.state.status == "closed":
            _type(table, "reopen")
        self._was_off = self._off()

    def finish(self) -> Answer:
        """Close the night. A difference that is as it was goes where it went before."""
        table = self.table
        if table.night.state.status != "open":
            return Answer()
        commands = [each for line in table.journal.standing_lines() for each in line.resolved.split("\n")]
        if table.journal.standing_lines(1)[0].resolved == "reopen":
            answer = table.take("undo")
            return Answer("Nothing was changed, and the night is closed as it was.") if answer.ok else answer
        as_before = next((each for each in reversed(commands) if each.split()[0] == "close"), "close")
        is_as_it_was = any(self._was_off) and self._off() == self._was_off
        return table.take(as_before.removesuffix(" paid").removesuffix(" unpaid") if is_as_it_was else "close")

    def _off(self) -> tuple[int, int]:
        return self.table.night.difference, self.table.night.state.box_off


def restore_night(ledger: Ledger, night: int, word: Word) -> list[int]:
    """Inside `ledger.writing()`. Returns the night that it replaces, if any."""
    row = history.about(ledger, night)
    if not row["removed"]:
        abandoned = f" It was abandoned: `undo` at `referee table --night {night}` takes that back."
        raise Illegal(f"Night {night} is not removed.{abandoned * (row['status'] == 'abandoned')}")
    its = twins.stored(ledger, night=night)
    others = [each for each in twins.near(ledger, its) if not nights.stood_beside(ledger, each.night, night)]
    replaced = list(to_replace(its, others, word).values())
    for other in replaced:
        nights.replace(ledger, other, night)
    nights.restore(ledger, night)
    return replaced


def remove_payment(ledger: Ledger, number: int) -> Made:
    """Inside `ledger.writing()`."""
    payment = payments.find(ledger, number)
    if typed := payments.typed_at(ledger, number):
        strike(ledger, *typed)
    else:
        payments.set_removed(ledger, number, True)
        changes.add(ledger, "payment removed", number)
    return payment


def mend_set_offs(ledger: Ledger) -> None:
    """Inside `ledger.writing()`. If an older release's set-offs no longer cancel out, they all go."""
    if any(half_set_off(ledger)):
        for row in payments.typed_set_offs(ledger):
            if typed := payments.typed_at(ledger, row["id"]):
                strike(ledger, *typed)
            else:
                payments.set_removed(ledger, row["id"], True)


def strike(ledger: Ledger, night: int, entry: int) -> None:
    """A payment that was typed in a night is in that night's books, and is struck there."""
    journal = Journal(ledger, night)
    journal.correcting = bool(history.about(ledger, night)["correcting"])
    _type(Table(ledger, journal=journal), f"strike {entry}")


def _type(table: Table, line: str) -> None:
    if error := table.take(line).error:
        raise Illegal(f"Night {table.journal.night}: {error}")
