"""At a table where nobody is seated, `paid`, `undo` and `redo` are about the whole ledger."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from referee.errors import Illegal, Unreadable
from referee.language.names import Names
from referee.language.parser import Parser
from referee.ledger import changes, debts, history, payments, players
from referee.ledger.file import Ledger
from referee.ledger.journal import Journal, last_written_night
from referee.ledger.upgrade.set_offs import typed_set_offs
from referee.money.bank import Event
from referee.money.currencies import sign_in
from referee.night.commands import VERBS
from referee.night.debts import Owed, PaymentStepped
from referee.table.payments import NewPayments
from referee.text import quoted

_WAY_BACK = {
    "import": "an import. `referee import --undo` removes it",
    "import undone": "`import --undo`. Import the file again to have it back",
    "night removed": "the removal of night {0}. `referee nights restore {0}` brings it back",
    "night restored": "the return of night {0}. `referee nights remove {0}` removes it again",
}


class LedgerChange(NamedTuple):
    events: Sequence[Event]
    write: Callable[[], None]


class _Everyone(Names):
    """All the ledger's players, by any of their names."""

    def __init__(self, ledger: Ledger) -> None:
        super().__init__()
        self.by_key = players.by_key(ledger)

    def nobody_called(self, name: str, nearest: str) -> Unreadable:
        return Unreadable(f"Nobody called {quoted(name)} has played.", nearest)


def payments_of(ledger: Ledger, sentences: list[str], today: str) -> LedgerChange:
    """Decide a line of payments."""
    with ledger.reading():
        if not history.has_nights(ledger):
            raise Illegal("Nobody is seated, and there is no closed night for `paid`.", "Type `seat` and the names.")
        parser, new, receipts = Parser(VERBS, _Everyone(ledger)), NewPayments(ledger), []
        for sentence in sentences:
            command, *more = parser.parse(sentence)
            if more or command.verb != "paid":
                raise Illegal("Nobody is seated, so a payment stands on a line of payments only.")
            payer, payee = (clause.party for clause in command.clauses)
            receipts.append(new.pay(Owed(payer, payee, command.amount or 0, sign_in(sentence.split()[-1]), date=today)))
    return LedgerChange(receipts, new.write)


def step(ledger: Ledger, verb: str) -> LedgerChange | None:
    """Decide an `undo` or `redo` of what was last written outside a night. None if a night's line came later."""
    with ledger.reading():
        if not (change := changes.to_undo(ledger) if verb == "undo" else changes.to_redo(ledger)):
            return None
        if change.kind in _WAY_BACK:
            raise Illegal(f"The last thing written was {_WAY_BACK[change.kind].format(change.subject)}.")
        goes = (change.kind == "payment") == (verb == "undo")
        left = debts.unpaid(ledger, debts.worked_out(ledger, toggled=change.subject))
        stepped = PaymentStepped(payments.find_even_if_removed(ledger, change.subject), goes, left)

    def write() -> None:
        payments.set_removed(ledger, change.subject, goes)
        changes.set_undone(ledger, change, verb == "undo")

    return LedgerChange([stepped], write)


def night_to_step(ledger: Ledger, verb: str) -> int:
    """The night that was last written, if `undo` and `redo` may go to it."""
    if not (night := last_written_night(ledger)) or history.about(ledger, night)["removed"]:
        raise Illegal(f"There is nothing to {verb}.")
    row = history.about(ledger, night)
    if row["correcting"] or row["source"] not in ("table", "file"):
        ways = f"`referee table --night {night}` corrects it, and `referee nights remove {night}` removes it"
        raise Illegal(f"The last thing written was night {night}, and not at this table. {ways}.")
    last = [line.id for line in Journal(ledger, night).counted_lines(1)]
    if verb == "undo" and any(each.line in last for each in typed_set_offs(ledger)):
        raise Illegal("The last thing written was a set-off across nights. `referee payments` can remove a payment.")
    return night
