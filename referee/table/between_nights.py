"""Lines that are about the whole ledger and go into no night's log: payments, a new name, and undoing those."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from referee.books.book import Book
from referee.books.records import Payment
from referee.books.statement import Receipt
from referee.errors import Illegal, Unreadable
from referee.language.command import Command
from referee.language.lines import sentences as sentences_in
from referee.language.names import Names
from referee.language.parser import Parser
from referee.language.talk.phrasebook import Phrasebook, Scene, is_question
from referee.language.talk.tokens import is_too_long, tokens_of
from referee.ledger import book, changes, history, payments, players
from referee.ledger.changes import Change
from referee.ledger.file import Ledger
from referee.ledger.journal import Journal, last_written_night
from referee.money.amounts import Player
from referee.money.bank import Event, Said
from referee.money.currencies import sign_in
from referee.night.commands import VERBS
from referee.table.payments import NewPayments, parties_of
from referee.text import quoted

_HOW_TO_REVERSE = {
    "import": "an import. `referee import --undo` removes it",
    "import undone": "`import --undo`. Import the file again to have it back",
    "night removed": "the removal of night {0}. `referee nights restore {0}` brings it back",
    "night restored": "the return of night {0}. `referee nights remove {0}` removes it again",
}


class LedgerChange(NamedTuple):
    """A decided change outside any night: the events to show, and the function that stores it."""

    events: Sequence[Event]
    write: Callable[[], None]


class _Everyone(Names):
    """All the ledger's players, by any of their names."""

    def __init__(self, ledger: Ledger) -> None:
        super().__init__()
        self.by_key = players.by_key(ledger)

    def nobody_called(self, name: str, nearest: str) -> Unreadable:
        return Unreadable(f"Nobody called {quoted(name)} has played.", nearest)


@cache
def _ways_to_say_paid() -> Phrasebook:
    return Phrasebook([VERBS["paid"]])


class PaymentLine:
    """A line of nothing but payments between any of the ledger's players, plain or in the dealer's words."""

    def __init__(self, ledger: Ledger, sentences: Sequence[str], today: str) -> None:
        self.ledger, self.today, self.said = ledger, today, list[Event]()
        self._parser = Parser(VERBS, _Everyone(ledger))
        self.payments = [(command, sign_in(sentence)) for sentence in sentences for command in self._read(sentence)]

    def decide(self, *, at_table: bool) -> LedgerChange:
        new = NewPayments(self.ledger)
        for command, sign in self.payments:
            payer, payee = (clause.party for clause in command.clauses)
            way = "" if command.word else f"type `{command.text} another`"
            new.pay(Payment(payer, payee, command.amount or 0, sign, self.today), way)
        return LedgerChange([*self.said, new.receipt()], partial(new.write, at_table=at_table))

    def _read(self, sentence: str) -> list[Command]:
        try:
            return self._plain(sentence)
        except Unreadable:
            if is_too_long(sentence):
                raise
            book = _ways_to_say_paid()
            tokens = tokens_of(sentence, self._parser.names, book.known, {})
            readings = book.readings(tokens, Scene(lambda verb: self, (), lambda word: True))
            sure = {each.line for each in readings if each.sure}
            if len(sure) != 1 or is_question(tokens):
                raise
            self.said.append(Said(f"Taken as `{min(sure)}`."))
            return self._plain(min(sure))

    def _plain(self, line: str) -> list[Command]:
        commands = [command for sentence in sentences_in(line) for command in self._parser.parse(sentence)]
        if any(command.verb != "paid" for command in commands):
            raise Unreadable("Nobody is seated, so a payment stands on a line of payments only.")
        return commands


def rename(ledger: Ledger, name: Player, new: Player) -> LedgerChange:
    player = players.find(ledger, name)
    players.check_free(ledger, player, new)

    def write() -> None:
        players.rename(ledger, player, new)
        changes.add(ledger, "rename", players.id_of(ledger, new), at_table=True, note=player)

    return LedgerChange([Said(f"{player} is now {new}, on every night.")], write)


def change_to_step(journal: Journal, verb: str, *, seated: bool) -> Change | None:
    """The change outside any night that `undo` or `redo` would reach next, or None if a night's line comes first."""
    ledger = journal.ledger
    if not seated:
        return changes.to_undo(ledger) if verb == "undo" else changes.to_redo(ledger)
    head = next((line.id for line in journal.counted_lines(1)), 0)
    if verb == "undo":
        return changes.to_undo_at_table(ledger, head)
    following = journal.to_redo()
    return changes.to_redo_at_table(ledger, head, following.lines[0].id if following else None)


def step(ledger: Ledger, change: Change, verb: str) -> LedgerChange:
    """Decide the `undo` or `redo` of a change that was made outside any night."""
    if change.kind in _HOW_TO_REVERSE:
        raise Illegal(f"The last thing written was {_HOW_TO_REVERSE[change.kind].format(change.subject)}.")
    if change.kind == "rename":
        return _step_rename(ledger, change, verb)
    goes, made = (change.kind == "payment") == (verb == "undo"), payments.of_change(ledger, change)
    after = Book(book.records(ledger, toggled=[each.number for each in made]))
    balances = {party: after.balances_of(party) for each in made if each.amount for party in parties_of(each)}

    def write() -> None:
        for each in made:
            payments.set_removed(ledger, each.number, goes)
        changes.set_undone(ledger, change, verb == "undo")

    return LedgerChange([Receipt(made, balances, "Took back" if goes else "Put back")], write)


def _step_rename(ledger: Ledger, change: Change, verb: str) -> LedgerChange:
    player = players.name_of(ledger, change.subject)
    players.check_free(ledger, player, change.note)

    def write() -> None:
        players.rename(ledger, player, change.note)
        changes.set_undone(ledger, change, verb == "undo", note=player)

    return LedgerChange([Said(f"{player} is {change.note} again.", "note")], write)


def night_to_step(ledger: Ledger, verb: str) -> int:
    """The night that `undo` or `redo` goes to when nobody is seated: the last one written, if it was played here."""
    if not (night := last_written_night(ledger)) or history.is_removed(ledger, night):
        raise Illegal(f"There is nothing to {verb}.")
    row = history.about(ledger, night)
    if row["correcting"] or row["source"] not in ("table", "file"):
        ways = f"`referee table --night {night}` corrects it, and `referee nights remove {night}` removes it"
        raise Illegal(f"The last thing written was night {night}, and not at this table. {ways}.")
    return night
