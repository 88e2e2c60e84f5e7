"""The one way to load a night, and what to do when its open hand no longer replays as it was stored.

That happens only when a later release has corrected a rule in the middle of a hand. The stored money
stands until the dealer calls a misdeal, which then moves it all back.
"""

from contextlib import suppress
from typing import NamedTuple

from referee.errors import Illegal, Refused
from referee.games.setup.descriptions import Shelf
from referee.ledger.file import Ledger
from referee.ledger.history import is_removed
from referee.ledger.journal import Journal, Step
from referee.ledger.outline import balances_of
from referee.ledger.packing import damaged
from referee.money.bank import POT, Event, Move
from referee.night.commands import replay, restore
from referee.night.night import Mark, Night
from referee.night.standing import Standing, standing

REPLAYS_DIFFERENTLY = (
    "This hand was stored under rules that gave another result than today's. "
    "Type `misdeal` to give its chips back, and deal it again."
)


class Loaded(NamedTuple):
    """A night that has been rebuilt from the ledger."""

    night: Night
    # Whether its balances differ from the stored ones. An open hand is then as it was dealt, with no command taken.
    differs: bool


def load(journal: Journal, shelf: Shelf | None = None, step: Step | None = None) -> Loaded | None:
    """Rebuild the night as it stands, or as it would after the step. Returns None if none of its lines counts."""
    shelf = shelf or Shelf()
    with journal.ledger.reading():
        if not (mark := journal.mark(step)):
            return None
        try:
            with suppress(Refused):
                night = restore(mark, journal, shelf)
                if balances_of(night.state) == journal.balances(step):
                    return Loaded(night, differs=False)
            return Loaded(_restore_without_play(mark, journal, shelf), differs=True)
        except KeyError as error:  # Well-formed JSON that names a game or a player that there is not.
            raise damaged(error) from None


def night_standing(ledger: Ledger, night: int) -> Standing:
    with ledger.reading():
        return standing(load_stored(Journal(ledger, night)), removed=is_removed(ledger, night))


def load_stored(journal: Journal) -> Night:
    """Load a night for reading. It has the stored balances, whatever today's rules make of its open hand."""
    if not (loaded := load(journal)):
        raise Illegal(f"Every line of night {journal.night} was undone.")
    if loaded.differs and loaded.night.driver:
        balances = loaded.night.state.books.balances
        for accounts in balances.values():
            accounts.clear()
        for (kind, owner), amount in journal.balances().items():
            balances.setdefault(kind, {})[owner] = amount
    return loaded.night


def _restore_without_play(mark: Mark, journal: Journal, shelf: Shelf) -> Night:
    """Rebuild the night without the open hand's play, but with the buy-ins and the like typed during it."""
    night = restore(Mark(mark.state), journal, shelf)
    standing = [move for each in mark.since if each.effect for move in each.effect.moves]
    markers = [
        entry.number
        for entry in journal.entries()
        if entry.kind == "marker" and entry.number > night.state.books.entries and entry.moves[0] not in standing
    ]
    for happening in mark.since:
        _skip_numbers(night, markers)
        with suppress(Refused):
            if happening.effect:
                replay(night, happening)
    _skip_numbers(night, markers)
    night.state.books.struck += [number for number in markers if number not in night.state.books.struck]
    night.since = [each for each in mark.since if each.effect]
    night.bank.events.clear()
    return night


def _skip_numbers(night: Night, markers: list[int]) -> None:
    """Advance the log's count past these markers. They go back with the hand's chips, but keep their numbers."""
    while night.state.books.entries + 1 in markers:
        night.state.books.entries += 1


def reconciled(night: Night, journal: Journal, events: list[Event]) -> list[Event]:
    """Replace the moves among the events with moves that lead from the stored balances to the night's."""
    stored, now = journal.balances(), balances_of(night.state)
    changes = {account: now.get(account, 0) - stored.get(account, 0) for account in stored | now if account != POT}
    moves = [Move(POT, account, amount, "misdeal") for account, amount in changes.items() if amount]
    return [*(event for event in events if not isinstance(event, Move)), *moves]
