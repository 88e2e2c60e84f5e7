"""One run of `referee import`: each file is read, stored and reported in turn."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from copy import copy
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct

from referee.books.statement import changes
from referee.display.accounts import changes_json, changes_lines
from referee.errors import LedgerTrouble, Refused, Unreadable
from referee.formats.files import decode, read_bytes
from referee.formats.phh import store as phh
from referee.formats.phh.checks import ReplayedHand
from referee.formats.phh.reader import SUFFIXES, Fields, hands_in, in_parts, looks_like_phh, read_history
from referee.formats.spreadsheets import overview, read_past_nights
from referee.formats.spreadsheets import store as past
from referee.formats.spreadsheets.nights import FileContents
from referee.formats.spreadsheets.options import Options
from referee.ledger import nights
from referee.ledger.book import snapshot
from referee.ledger.file import Ledger
from referee.ledger.imports import add_to_import
from referee.ledger.players import by_key
from referee.money.amounts import decimal
from referee.table.duplicates import IfDuplicate, remember
from referee.text import counted, joined, listed, printable, quoted, when

T = TypeVar("T")
Progress = Callable[[Sequence[Any], str], Iterator[Any]]
_ONLY_FOR_NIGHTS = ("unit", "amounts", "date", "dates", "decimal", "year", "columns", "difference")


class Choices(Struct, frozen=True):
    """The flags of `referee import`."""

    options: Options
    check: bool
    if_duplicate: IfDuplicate
    skip_refused: bool
    as_json: bool
    width: int


class HandResult(NamedTuple):
    """What to report about a hand. It is held back until its whole file has been accepted."""

    is_new: bool
    warnings: list[str]
    json: dict[str, object]


class Reporter(Struct, frozen=True):
    """Where the run's results, refusals and progress go."""

    say: Callable[[str], None]
    complain: Callable[[str], None]
    print_json: Callable[[object], None]
    with_progress: Progress


class Importer:
    def __init__(self, ledger: Ledger, choices: Choices, reporter: Reporter) -> None:
        self.ledger, self.choices, self.reporter = ledger, choices, reporter
        self.store = phh.Store(ledger, paid=not choices.options.unpaid)
        self.change: int | None = None  # The ledger's number for this run, once it has stored anything.
        self.skipped = 0
        self.refused = self.hands = self.new_hands = 0
        self.many_files = False
        self.pending_json: list[dict[str, object]] = []  # JSON for the hands that wait to be stored.

    def run(self, paths: Sequence[str]) -> bool:
        """Import the files, and return whether all were accepted. Only a ledger error stops the run."""
        files = [file for path in paths for file in self._files(path)]
        self.many_files = len(files) > 20
        for file in self.reporter.with_progress(files, "Importing") if self.many_files else files:
            try:
                self._import_file(file)
            except LedgerTrouble:
                raise
            except Refused as refusal:
                self._refuse(str(refusal))
            self._print_pending_json()
        self._store_hands()
        self._print_pending_json()
        self._report_totals(len(files))
        return not self.refused and not (self.skipped and not self.hands)

    def _files(self, path: str) -> list[str]:
        """The path itself, or the PHH files under it if it is a folder."""
        if not os.path.isdir(path):  # noqa: PTH112 - Path's own raises on a name that is too long.
            return [path]
        walk = os.walk(path, onerror=lambda error: self._refuse(f"Cannot read {error.filename}: {error.strerror}."))
        found = [Path(folder, name) for folder, _, names in walk for name in names if not name.startswith(".")]
        files = sorted(
            (file for file in found if file.suffix.lower() in SUFFIXES and not file.is_fifo()), key=_natural_sort_key
        )
        if not files:
            self._refuse(f"The folder {quoted(path)} holds no .phh or .phhs file. Name a spreadsheet by itself.")
        return list(map(str, files))

    def _import_file(self, file: str) -> None:
        data = read_bytes(file)
        encoding = self.choices.options.encoding
        if _is_phh(file, data, encoding):
            with _refusals_name(file):
                text = decode(data, encoding, lambda note: self.reporter.complain(f"{printable(file)}: {note}"))
                self._import_hands(file, text)
            return
        found = read_past_nights(data, file, self.choices.options)
        if self.choices.skip_refused:
            found.notes.append("`--skip-refused` does nothing here. It is for PHH hands.")
        with _refusals_name(file):
            self._import_nights(file, found)

    # Hands

    def _import_hands(self, file: str, text: str) -> None:
        """Import all the hands of a PHH file, or none. Whatever is stored meanwhile is stored in one transaction."""
        parts, results, seen = in_parts(text), list[HandResult](), Counter[str]()
        before, is_large = (copy(self.store), self.change), len(parts) > 1
        try:
            with ExitStack() as transaction:
                for part in self._with_progress(parts, "Importing") if is_large else parts:
                    results += self._play(file, hands_in(part), seen, with_bar=not is_large)
                    # No part of a large file waits, or an interrupted run could leave half of it stored.
                    if len(self.store.waiting) >= (1 if is_large else phh.MOST_HANDS):
                        transaction.enter_context(self.ledger.writing())
                        self._store_hands()
        except Refused:
            self.store, self.change = before
            raise
        for hand in results:
            self.hands += 1
            self.new_hands += hand.is_new
            for warning in hand.warnings:
                self.reporter.complain(warning)
            if hand.json:
                self.pending_json.append(hand.json | ({} if self.choices.check else {"stored": hand.is_new}))

    def _play(self, file: str, hands: dict[str, Fields], seen: Counter[str], *, with_bar: bool) -> Iterator[HandResult]:
        """Replay each hand, and queue it to be stored."""
        currency = self.choices.options.currency
        for name, fields in self._with_progress(list(hands.items()), "Replaying") if with_bar else hands.items():
            where = when(name, f"hand {quoted(name)}: ")
            try:
                history = read_history(fields | {"_currency": currency} if currency else fields)
                hand, is_new = self.store.add(history, seen, only_check=self.choices.check)
            except LedgerTrouble:
                raise
            except Refused as refusal:
                if not self.choices.skip_refused:
                    rest = when(len(hands) > 1, " `--skip-refused` stores the other hands.")
                    raise Unreadable(f"{where}{refusal}{rest}") from None
                self.skipped += 1
                self.reporter.complain(f"{printable(file)}: {where}Skipped. {refusal}")
            else:
                warnings = [f"{printable(file)}: {where}Warning: {warning}" for warning in hand.warnings]
                yield HandResult(is_new, warnings, _hand_json(file, name, hand) if self.choices.as_json else {})

    def _store_hands(self) -> None:
        if self.store.waiting:
            with self.ledger.writing():
                self.change = add_to_import(self.ledger, self.change, self.store.store())

    def _print_pending_json(self) -> None:
        if not self.store.waiting:
            for line in self.pending_json:
                self.reporter.print_json(line)
            self.pending_json.clear()

    # Nights

    def _import_nights(self, file: str, found: FileContents) -> None:
        """Store the nights of a spreadsheet in one transaction, and report them. `--check` uses a ledger in memory."""
        check, options = self.choices.check, self.choices.options
        with Ledger() as scratch:
            ledger, label = (scratch, "Checking") if check else (self.ledger, "Storing")
            with ledger.writing():
                known = by_key(self.ledger)
                planned = past.plan(self.ledger, found.nights, options, self.choices.if_duplicate)
                new = [each for each in planned if not each.copy_of]
                before = snapshot(ledger) if not check and any(each.replaces for each in new) else None
                for each in self._with_progress(new, label):
                    past.store(ledger, each, options)
                    if each.replaces and each.number and not check:
                        nights.replace(ledger, each.replaces, each.number)
                numbers = [] if check else [each.number for each in new if each.number]
                change = add_to_import(ledger, self.change, numbers)
                remember(ledger, numbers, self.choices.if_duplicate)
                changed = changes_lines(changes(before, snapshot(ledger)), self.choices.width) if before else []
            self.change = change
        if options.unpaid and len(new) < len(planned):
            found.notes.append("`--unpaid` does nothing to nights that are already stored, unless with `--replace`.")
        if found.has_paid_column and not options.unpaid and any(each.copy_of for each in planned):
            found.notes.append("The `Paid` column changes no night that is already stored. Use `referee paid`.")
        if self.choices.as_json:
            self.reporter.print_json({"file": file} | overview.as_json(found, planned) | {"stored": numbers})
            return
        dates = " to ".join(dict.fromkeys(str(planned[end].night.date) for end in (0, -1)))
        outcome = _outcome_text(len(planned), len(new), None if check else numbers)
        if numbers:
            outcome += " `referee import --undo` takes it back."
        lines = [f"{file}: {counted(len(planned), 'night')}, {dates}."]
        lines += overview.details(found, planned, known, self.choices.width)
        self.reporter.say(joined([*lines, outcome, *changed]))

    # Words

    def _with_progress(self, items: Sequence[T], label: str) -> Iterator[T]:
        """The items with a progress bar, unless the files already have one."""
        return iter(items) if self.many_files else self.reporter.with_progress(items, label)

    def _refuse(self, reason: str) -> None:
        self.refused += 1
        self.reporter.complain(reason)

    def _report_totals(self, files: int) -> None:
        if self.hands and not self.choices.as_json:
            outcome = "Nothing was stored."
            if not self.choices.check:
                outcome = _outcome_text(self.hands, self.new_hands, self.store.numbers)
            skipped = when(self.skipped, f", and {self.skipped:,} skipped")
            self.reporter.say(f"{counted(self.hands, 'PHH hand')} replayed{skipped}. {outcome}")
        if self.hands:
            idle = [name for name in _ONLY_FOR_NIGHTS if getattr(self.choices.options, name)]
            for name in filter(None, [*idle, self.choices.if_duplicate]):
                self.reporter.complain(f"`--{name}` does nothing for PHH hands.")
        if self.refused and files > 1:
            self.reporter.complain(
                f"Refused: {self.refused:,} of {files:,} files. Nothing from a refused file is stored."
            )


@contextmanager
def _refusals_name(file: str) -> Iterator[None]:
    """Put the file's name before any refusal from inside, unless the trouble is the ledger's."""
    try:
        yield
    except LedgerTrouble:
        raise
    except Refused as refusal:
        raise refusal.within(f"{printable(file)}:") from None


def _is_phh(file: str, data: bytes, encoding: str | None) -> bool:
    if file.lower().endswith(SUFFIXES):
        return True
    with suppress(Refused):
        return looks_like_phh(decode(data, encoding))
    return False


def _natural_sort_key(file: Path) -> list[tuple[int, str]]:
    """A key for sorting, by which `9.phh` comes before `10.phh`."""
    return [(len(part) if part.partition(".")[0].isdigit() else 0, part) for part in file.parts]


def _outcome_text(found: int, new: int, numbers: Sequence[int] | None) -> str:
    """Say what was stored. `numbers` are the nights that were made, or None if this was only a check."""
    if not new:
        return "Already in the ledger, so nothing was stored."
    some = "" if new == found else f"{found - new:,} already in the ledger, {new:,} new. "
    if numbers is None:
        return f"{some}Nothing was stored."
    return f"{some}Stored as {_nights_text(numbers)}."


def _nights_text(numbers: Sequence[int]) -> str:
    if len(numbers) > 1 and max(numbers) - min(numbers) == len(numbers) - 1:
        return f"nights {min(numbers)} to {max(numbers)}"
    return f"night{'s' * (len(numbers) > 1)} {listed(map(str, numbers))}"


def undo(ledger: Ledger, width: int, *, force: bool) -> tuple[str, dict[str, object]]:
    """Remove what the last import stored. Returns what to say, in words and as JSON."""
    with ledger.writing():
        before = snapshot(ledger)
        removed, restored = nights.undo_import(ledger, force=force)
        changed = changes(before, snapshot(ledger))
    back = when(restored, f" Counted again: {_nights_text(restored)}.")
    lines = [f"Removed what the last import stored: {_nights_text(removed)}.{back}", *changes_lines(changed, width)]
    return joined(lines), {"removed": removed, "restored": restored, "changes": changes_json(changed)}


def _hand_json(file: str, name: str, hand: ReplayedHand) -> dict[str, object]:
    stacks = ["inf" if stack is None else decimal(stack) for stack in hand.finishing_stacks]
    results = {"finishing_stacks": stacks, "net": [*map(decimal, hand.won)]}
    place = {"file": file, "hand": name} if name else {"file": file}
    return place | results | ({"warnings": hand.warnings} if hand.warnings else {})
