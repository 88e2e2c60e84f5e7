"""At a table where nobody is seated, `paid`, `undo` and `redo` are about the whole ledger."""

from referee.display.owing import made_sentence, overall, receipt_lines
from referee.errors import Illegal, Unreadable
from referee.language.names import Names
from referee.language.parser import Parser
from referee.ledger import changes, debts, history, payments, players
from referee.ledger.file import Ledger
from referee.ledger.journal import Journal, last_written_night
from referee.money.currencies import sign_in
from referee.night.commands import VERBS
from referee.night.debts import Owed
from referee.table.paying import pay

_WAY_BACK = {
    "import": "an import. `referee import --undo` removes it",
    "import undone": "`import --undo`. Import the file again to have it back",
    "night removed": "the removal of night {0}. `referee nights restore {0}` brings it back",
    "night restored": "the return of night {0}. `referee nights remove {0}` removes it again",
}


def take_payments(ledger: Ledger, sentences: list[str], today: str) -> list[str]:
    if not history.has_nights(ledger):
        raise Illegal("Nobody is seated, and there is no closed night for `paid`. Type `seat` and the names.")
    names, lines = Names(), []
    with ledger.writing():
        names.by_key = players.by_key(ledger)
        for sentence in sentences:
            try:
                commands = Parser(VERBS, names).parse(sentence)
            except Unreadable as error:
                raise Unreadable(
                    str(error).replace(" is seated.", " has played.").partition(" At the table")[0]
                ) from None
            if [command.verb for command in commands] != ["paid"]:
                raise Illegal("Nobody is seated, so a payment stands on a line of payments only.")
            (payer, payee), amount = commands[0].players, commands[0].amount or 0
            lines += receipt_lines(pay(ledger, Owed(payer, payee, amount, sign_in(sentence.split()[-1]), date=today)))
    return lines


def step(ledger: Ledger, verb: str) -> list[str] | None:
    """Undo or redo what was last written outside a night. None if a night's line came later."""
    find = changes.to_undo if verb == "undo" else changes.to_redo
    if not find(ledger):
        return None
    with ledger.writing():
        if not (change := find(ledger)):
            return None
        if change.kind in _WAY_BACK:
            raise Illegal(f"The last thing written was {_WAY_BACK[change.kind].format(change.subject)}.")
        goes = (change.kind == "payment") == (verb == "undo")
        before = payments.listing(ledger, change.subject)
        payments.set_removed(ledger, change.subject, goes)
        changes.set_undone(ledger, change, verb == "undo")
        made = before or payments.listing(ledger, change.subject)
    done = "Took back" if goes else "Put back"
    if not made:
        return [f"{done}: the setting off of debts."]
    owed = debts.unpaid(ledger)
    return [f"{done}: {made_sentence(made[0])}.", *(overall(owed, each) for each in (made[0].payer, made[0].payee))]


def night_to_step(ledger: Ledger, verb: str) -> int:
    """The night that was last written, if `undo` and `redo` may go to it."""
    if not (night := last_written_night(ledger)) or history.about(ledger, night)["removed"]:
        raise Illegal(f"There is nothing to {verb}.")
    row = history.about(ledger, night)
    if row["correcting"] or row["source"] not in ("table", "file"):
        ways = f"`referee table --night {night}` corrects it, and `referee nights remove {night}` removes it"
        raise Illegal(f"The last thing written was night {night}, and not at this table. {ways}.")
    last = [line.id for line in Journal(ledger, night).standing_lines(1)]
    if verb == "undo" and any(row["line"] in last for row in payments.typed_set_offs(ledger)):
        raise Illegal("The last thing written was a set-off across nights. `referee payments` can remove a payment.")
    return night
