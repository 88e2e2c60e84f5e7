"""One run of `referee import`: each file is read, stored and reported in turn."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct

from referee.errors import LedgerTrouble, Refused, Unreadable
from referee.formats.files import decode, read_bytes
from referee.formats.phh import store as phh
from referee.formats.phh.checks import Played
from referee.formats.phh.reader import SUFFIXES, Fields, hands_in, in_parts, looks_like_phh, read_history
from referee.formats.phh.replay import replay
from referee.formats.spreadsheets import overview, read_past_nights
from referee.formats.spreadsheets import store as past
from referee.formats.spreadsheets.nights import FileContents
from referee.formats.spreadsheets.options import Options
from referee.ledger import nights
from referee.ledger.file import Ledger
from referee.ledger.imports import add_to_import
from referee.ledger.players import by_key
from referee.money.amounts import decimal
from referee.table.duplicates import IfDuplicate
from referee.text import counted, joined, listed, printable, quoted, when

T = TypeVar("T")
Progress = Callable[[Sequence[Any], str], Iterator[Any]]
_ONLY_FOR_NIGHTS = ("unit", "dates", "decimal", "year", "columns", "difference")


class Choices(Struct, frozen=True):
    options: Options
    check: bool
    word: IfDuplicate
    skip_refused: bool
    as_json: bool
    width: int


class Told(NamedTuple):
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
            if self.store.waiting >= phh.MOST_HANDS:
                self._store_hands()
        self._store_hands()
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
        if _is_phh(file, data):
            with _naming(file):
                self._take_hands(file, decode(data))
            return
        found = read_past_nights(data, file, self.choices.options)
        if self.choices.skip_refused:
            found.notes.append("`--skip-refused` does nothing here. It is for PHH hands.")
        with _naming(file):
            self._take_nights(file, found)

    # Hands

    def _take_hands(self, file: str, text: str) -> None:
        parts = in_parts(text)
        if len(parts) == 1:
            self._tell(self._take_part(file, text, self._each))
            return
        # So many hands cannot wait in memory. They are stored as they come, in one transaction.
        self._store_hands()
        before, told = (self.store.nights[:], self.change), []
        try:
            with nullcontext() if self.choices.check else self.ledger.writing():
                for at, part in enumerate(self._each(parts, "Importing")):
                    told += self._take_part(file, part, lambda hands, label: iter(hands), same_file=at > 0)
                    self._store_hands()
        except Refused:
            self.store = phh.Store(self.ledger, paid=self.store.paid)
            self.store.nights, self.change = before
            raise
        self._tell(told)

    def _take_part(self, file: str, text: str, each: Progress, *, same_file: bool = False) -> list[Told]:
        hands, told = hands_in(text), []
        with nullcontext() if self.choices.check else self.store.all_or_none(same_file=same_file):
            for name, fields in each(list(hands.items()), "Replaying"):
                where = when(name, f"hand {quoted(name)}: ")
                try:
                    hand, is_new = self._play(fields)
                except Refused as refusal:
                    if not self.choices.skip_refused:
                        rest = when(len(hands) > 1, " `--skip-refused` stores the other hands.")
                        raise Unreadable(f"{where}{refusal}{rest}") from None
                    self.skipped += 1
                    self.reporter.complain(f"{printable(file)}: {where}Skipped. {refusal}")
                else:
                    warnings = [f"{printable(file)}: {where}Warning: {warning}" for warning in hand.warnings]
                    told.append(
                        Told(is_new, warnings, {"file": file} | _hand_json(name, hand) if self.choices.as_json else {})
                    )
        return told

    def _tell(self, hands: list[Told]) -> None:
        self.hands += len(hands)
        for hand in hands:
            self.new_hands += hand.is_new
            for warning in hand.warnings:
                self.reporter.complain(warning)
            if hand.json:
                self.unsaid.append(hand.json | ({} if self.choices.check else {"stored": hand.is_new}))
        if not self.store.waiting:
            self._store_hands()

    def _play(self, fields: Fields) -> tuple[Played, bool]:
        currency = self.choices.options.currency
        history = read_history(fields | {"currency_symbol": currency} if currency else fields)
        return (replay(history), False) if self.choices.check else self.store.add(history)

    def _store_hands(self) -> None:
        if self.store.waiting:
            with self.ledger.writing():
                self.change = add_to_import(self.ledger, self.change, self.store.store())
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
                fates = past.fates(self.ledger, found.nights, options, self.choices.word)
                new = [fate for fate in fates if not fate.copy_of]
                for fate in self._each(new, label):
                    past.store(ledger, fate, options)
                    if fate.replaces and fate.number and not check:
                        nights.replace(ledger, fate.replaces, fate.number)
                numbers = [] if check else [fate.number for fate in new if fate.number]
                change = add_to_import(ledger, self.change, numbers)
            self.change = change
        if options.unpaid and len(new) < len(fates):
            found.notes.append("`--unpaid` does nothing to nights that are already stored, unless with `--replace`.")
        if self.choices.as_json:
            self.reporter.print_json({"file": file} | overview.as_json(found, fates) | {"stored": numbers})
            return
        dates = " to ".join(dict.fromkeys(str(fates[end].night.date) for end in (0, -1)))
        outcome = _outcome(len(fates), len(new), None if check else numbers)
        if numbers:
            outcome += " `referee import --undo` takes it back."
        lines = [f"{file}: {counted(len(fates), 'night')}, {dates}."]
        self.reporter.say(joined([*lines, *overview.details(found, fates, known, self.choices.width), outcome]))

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
                outcome = _outcome(self.hands, self.new_hands, self.store.nights)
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


def _is_phh(file: str, data: bytes) -> bool:
    if file.lower().endswith(SUFFIXES):
        return True
    with suppress(Refused):
        return looks_like_phh(decode(data))
    return False


def _in_order(file: Path) -> list[tuple[int, str]]:
    """A key for sorting, by which `9.phh` comes before `10.phh`."""
    return [(len(part) if part.partition(".")[0].isdigit() else 0, part) for part in file.parts]


def _outcome(found: int, new: int, numbers: list[int] | None) -> str:
    """Say what was stored. `numbers` are the nights that were made, or None if this was only a check."""
    if not new:
        return "Already in the ledger, so nothing was stored."
    some = "" if new == found else f"{found - new:,} already in the ledger, {new:,} new. "
    if numbers is None:
        return f"{some}Nothing was stored."
    return f"{some}Stored as {_numbered(numbers)}."


def _numbered(numbers: list[int]) -> str:
    if len(numbers) > 1 and max(numbers) - min(numbers) == len(numbers) - 1:
        return f"nights {min(numbers)} to {max(numbers)}"
    return f"night{'s' * (len(numbers) > 1)} {listed(map(str, numbers))}"


def undo(ledger: Ledger) -> tuple[str, dict[str, list[int]]]:
    """Remove what the last import stored. Returns what to say, in words and as JSON."""
    with ledger.writing():
        removed, restored = nights.undo_import(ledger)
    back = when(restored, f" Counted again: {_numbered(restored)}.")
    return f"Removed what the last import stored: {_numbered(removed)}.{back}", {
        "removed": removed,
        "restored": restored,
    }


def _hand_json(name: str, hand: Played) -> dict[str, object]:
    stacks = ["inf" if stack is None else decimal(stack) for stack in hand.finishing_stacks]
    results = {"finishing_stacks": stacks, "net": [*map(decimal, hand.won)]}
    return ({"hand": name} if name else {}) | results | ({"warnings": hand.warnings} if hand.warnings else {})
