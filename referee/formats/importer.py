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
from referee.formats.phh.checks import Played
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
    options: Options
    check: bool
    word: IfDuplicate
    skip_refused: bool
    as_json: bool
    width: int


class HandResult(NamedTuple):
    """What there is to say about a hand, once its whole file has been taken."""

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
        self.unsaid: list[dict[str, object]] = []  # JSON for the hands that wait to be stored.

    def run(self, paths: Sequence[str]) -> bool:
        """Whether every file was taken. Only trouble with the ledger stops the run."""
        files = [file for path in paths for file in self._files(path)]
        self.many_files = len(files) > 20
        for file in self.reporter.with_progress(files, "Importing") if self.many_files else files:
            try:
                self._take(file)
            except LedgerTrouble:
                raise
            except Refused as refusal:
                self._refuse(str(refusal))
            self._print_stored()
        self._store_hands()
        self._print_stored()
        self._sum_up(len(files))
        return not self.refused and not (self.skipped and not self.hands)

    def _files(self, path: str) -> list[str]:
        if not os.path.isdir(path):  # noqa: PTH112 - Path's own raises on a name that is too long.
            return [path]
        walk = os.walk(path, onerror=lambda error: self._refuse(f"Cannot read {error.filename}: {error.strerror}."))
        found = [Path(folder, name) for folder, _, names in walk for name in names if not name.startswith(".")]
        files = sorted(
            (file for file in found if file.suffix.lower() in SUFFIXES and not file.is_fifo()), key=_in_order
        )
        if not files:
            self._refuse(f"The folder {quoted(path)} holds no .phh or .phhs file. Name a spreadsheet by itself.")
        return list(map(str, files))

    def _take(self, file: str) -> None:
        data = read_bytes(file)
        encoding = self.choices.options.encoding
        if _is_phh(file, data, encoding):
            with _naming(file):
                text = decode(data, encoding, lambda note: self.reporter.complain(f"{printable(file)}: {note}"))
                self._take_hands(file, text)
            return
        found = read_past_nights(data, file, self.choices.options)
        if self.choices.skip_refused:
            found.notes.append("`--skip-refused` does nothing here. It is for PHH hands.")
        with _naming(file):
            self._take_nights(file, found)

    # Hands

    def _take_hands(self, file: str, text: str) -> None:
        """Take a file whole or not at all. Whatever is stored meanwhile is stored in one transaction."""
        parts, results, seen = in_parts(text), list[HandResult](), Counter[str]()
        before, is_large = (copy(self.store), self.change), len(parts) > 1
        try:
            with ExitStack() as transaction:
                for part in self._each(parts, "Importing") if is_large else parts:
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
                self.unsaid.append(hand.json | ({} if self.choices.check else {"stored": hand.is_new}))

    def _play(self, file: str, hands: dict[str, Fields], seen: Counter[str], *, with_bar: bool) -> Iterator[HandResult]:
        currency = self.choices.options.currency
        for name, fields in self._each(list(hands.items()), "Replaying") if with_bar else hands.items():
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

    def _print_stored(self) -> None:
        if not self.store.waiting:
            for line in self.unsaid:
                self.reporter.print_json(line)
            self.unsaid.clear()

    # Nights

    def _take_nights(self, file: str, found: FileContents) -> None:
        check, options = self.choices.check, self.choices.options
        known = by_key(self.ledger)
        with Ledger() as scratch:
            ledger, label = (scratch, "Checking") if check else (self.ledger, "Storing")
            with ledger.writing():
                planned = past.plan(self.ledger, found.nights, options, self.choices.word)
                new = [each for each in planned if not each.copy_of]
                before = snapshot(ledger) if not check and any(each.replaces for each in new) else None
                for each in self._each(new, label):
                    past.store(ledger, each, options)
                    if each.replaces and each.number and not check:
                        nights.replace(ledger, each.replaces, each.number)
                numbers = [] if check else [each.number for each in new if each.number]
                change = add_to_import(ledger, self.change, numbers)
                remember(ledger, numbers, self.choices.word)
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
        outcome = _outcome(len(planned), len(new), None if check else numbers)
        if numbers:
            outcome += " `referee import --undo` takes it back."
        lines = [f"{file}: {counted(len(planned), 'night')}, {dates}."]
        lines += overview.details(found, planned, known, self.choices.width)
        self.reporter.say(joined([*lines, outcome, *changed]))

    # Words

    def _each(self, items: Sequence[T], label: str) -> Iterator[T]:
        """The items with a progress bar, unless the files already have one."""
        return iter(items) if self.many_files else self.reporter.with_progress(items, label)

    def _refuse(self, reason: str) -> None:
        self.refused += 1
        self.reporter.complain(reason)

    def _sum_up(self, files: int) -> None:
        if self.hands and not self.choices.as_json:
            outcome = "Nothing was stored."
            if not self.choices.check:
                outcome = _outcome(self.hands, self.new_hands, self.store.numbers)
            skipped = when(self.skipped, f", and {self.skipped:,} skipped")
            self.reporter.say(f"{counted(self.hands, 'PHH hand')} replayed{skipped}. {outcome}")
        if self.hands:
            idle = [name for name in _ONLY_FOR_NIGHTS if getattr(self.choices.options, name)]
            for name in filter(None, [*idle, self.choices.word]):
                self.reporter.complain(f"`--{name}` does nothing for PHH hands.")
        if self.refused and files > 1:
            self.reporter.complain(
                f"Refused: {self.refused:,} of {files:,} files. Nothing from a refused file is stored."
            )


@contextmanager
def _naming(file: str) -> Iterator[None]:
    """Put the file's name before any refusal from inside, unless the trouble is the ledger's."""
    try:
        yield
    except LedgerTrouble:
        raise
    except Refused as refusal:
        raise Unreadable(f"{printable(file)}: {refusal}") from None


def _is_phh(file: str, data: bytes, encoding: str | None) -> bool:
    if file.lower().endswith(SUFFIXES):
        return True
    with suppress(Refused):
        return looks_like_phh(decode(data, encoding))
    return False


def _in_order(file: Path) -> list[tuple[int, str]]:
    """A key for sorting, by which `9.phh` comes before `10.phh`."""
    return [(len(part) if part.partition(".")[0].isdigit() else 0, part) for part in file.parts]


def _outcome(found: int, new: int, numbers: Sequence[int] | None) -> str:
    """Say what was stored. `numbers` are the nights that were made, or None if this was only a check."""
    if not new:
        return "Already in the ledger, so nothing was stored."
    some = "" if new == found else f"{found - new:,} already in the ledger, {new:,} new. "
    if numbers is None:
        return f"{some}Nothing was stored."
    return f"{some}Stored as {_numbered(numbers)}."


def _numbered(numbers: Sequence[int]) -> str:
    if len(numbers) > 1 and max(numbers) - min(numbers) == len(numbers) - 1:
        return f"nights {min(numbers)} to {max(numbers)}"
    return f"night{'s' * (len(numbers) > 1)} {listed(map(str, numbers))}"


def undo(ledger: Ledger, width: int, *, force: bool) -> tuple[str, dict[str, object]]:
    """Remove what the last import stored. Returns what to say, in words and as JSON."""
    with ledger.writing():
        before = snapshot(ledger)
        removed, restored = nights.undo_import(ledger, force=force)
        changed = changes(before, snapshot(ledger))
    back = when(restored, f" Counted again: {_numbered(restored)}.")
    lines = [f"Removed what the last import stored: {_numbered(removed)}.{back}", *changes_lines(changed, width)]
    return joined(lines), {"removed": removed, "restored": restored, "changes": changes_json(changed)}


def _hand_json(file: str, name: str, hand: Played) -> dict[str, object]:
    stacks = ["inf" if stack is None else decimal(stack) for stack in hand.finishing_stacks]
    results = {"finishing_stacks": stacks, "net": [*map(decimal, hand.won)]}
    place = {"file": file, "hand": name} if name else {"file": file}
    return place | results | ({"warnings": hand.warnings} if hand.warnings else {})
