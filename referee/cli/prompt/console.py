"""The dealer's end of the table: reading a line with editing, history and completion, and showing its answer."""

import asyncio
import os
import sys
from collections.abc import Iterable
from functools import partial
from getpass import getpass

from prompt_toolkit import PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.buffer import CompletionState
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout.processors import Processor, Transformation, TransformationInput
from prompt_toolkit.shortcuts import CompleteStyle

from referee.cli import terminal
from referee.display.events import Closed
from referee.display.status import status_bar
from referee.errors import Refused
from referee.language import lines
from referee.table.answer import Answer
from referee.table.completion import completions, last_word
from referee.table.secrets import hidden, keeps_secrets
from referee.table.table import Table
from referee.text import printable

PROMPT = "> "
LINES_RECALLED = 200
POLL = 0.5  # Seconds.


class Console:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.offer: str | None = None  # From the last answer. Enter takes it, and any other key drops it.
        self.plain = os.environ.get("TERM") == "dumb" or not sys.stdout.isatty()
        if not self.plain:
            self.session = _session(table)
            self.session.default_buffer.on_text_insert += self._drop_offer
            self.questions: PromptSession[str] = _quiet(PromptSession())

    def read_line(self) -> str:
        """The next line. Ctrl-C gives an empty one, and Ctrl-D raises EOFError."""
        try:
            line = self._read()
        except KeyboardInterrupt:
            line, self.offer = "", None
            if self.plain:
                terminal.show("")
        if not line and self.offer:
            terminal.say(PROMPT + (line := self.offer))
        self.offer = None
        return line

    def _read(self) -> str:
        self.table.ledger.make_whole()  # Windows gives no time for it when the window is closed.
        if not self.plain:
            offered = FormattedText([("italic", f"{self.offer}   (Enter takes it)")] if self.offer else [])
            return self.session.prompt(
                placeholder=lambda: offered if self.offer else "", pre_run=self._start_keeping_up
            )
        if self.offer:
            terminal.say(f"Enter takes `{self.offer}`.")
        driver = self.table.night.driver
        secret = driver and keeps_secrets(self.table.night) and "show" in driver.step.verbs
        return getpass(f"(hidden) {PROMPT}") if secret else input(PROMPT)

    def _start_keeping_up(self) -> None:
        self.session.app.create_background_task(self._keep_up())

    async def _keep_up(self) -> None:
        """Show what the clock, another thread or another terminal does, above what is half typed."""
        changes: list[Answer] = []
        stop_listening = self.table.listen(changes.append)
        try:
            while True:
                level = self._level()
                self.table.keep_up()
                if self._level() != level:
                    self.session.app.output.bell()
                if changes or level is not None:
                    self.session.app.invalidate()  # The status bar counts down.
                while changes:
                    if text := changes.pop(0).laid_out(terminal.width()):
                        await run_in_terminal(partial(terminal.show, text))
                await asyncio.sleep(POLL - self.table.ledger.clock() % POLL + 0.01)
        finally:
            stop_listening()

    def _level(self) -> int | None:
        """Where a running clock stands among the levels."""
        tournament = self.table.night.tournament
        return tournament.at if tournament and tournament.ends is not None else None

    def _drop_offer(self, buffer: object) -> None:
        self.offer = None

    def ask(self, question: str, default: str = "") -> str:
        """Enter takes the default."""
        self.offer = None
        terminal.say(f"{question} [{default}]" if default else question)
        while True:
            try:
                return (input("? ") if self.plain else self.questions.prompt("? ")).strip() or default
            except KeyboardInterrupt:
                continue

    def take(self, typed: str) -> bool:
        """Take one line, or several that were pasted, up to the first refusal. `quit` raises EOFError."""
        pasted = typed.splitlines()
        for done, line in enumerate(pasted, start=1):
            if not self._take(line):
                if left := len(pasted) - done:
                    terminal.complain(f"That was line {done} of those pasted; the last {left} were not taken.")
                return False
        return True

    def type(self, line: str) -> bool:
        """Take a line as if the dealer had typed it."""
        terminal.say(PROMPT + line)
        return self.take(line)

    def _agrees(self, question: str) -> bool:
        return self.ask(f"{question} yes or no", "no").lower().startswith("y")

    def _take(self, line: str) -> bool:
        if _abandons(line) and not self._agrees("Drop this night from every total?"):
            terminal.say("The night is kept.")
            return False
        try:
            answer = self.table.take(line)
        except KeyboardInterrupt:
            terminal.complain("Stopped. `status` shows where the night stands.")
            return False
        if text := answer.laid_out(terminal.width()):
            terminal.show(text) if answer.ok else terminal.complain(text)
        self.offer = answer.offer
        if rounding := next((event.rounding for event in answer.events if isinstance(event, Closed)), ""):
            terminal.say("Round the dues, so that nobody is asked for odd cents? Later nights remember it.")
            self.offer = rounding
        if answer.quit:
            raise EOFError
        return answer.ok


class _Completer(Completer):
    def __init__(self, table: Table) -> None:
        self.table = table

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        text = document.text_before_cursor
        start = last_word(text)
        # A menu after one letter would open on every `c`, `f` and `p`.
        if complete_event.completion_requested or (text.strip() and len(start) != 1):
            for word in completions(self.table.night, text):
                if complete_event.completion_requested or word != start:
                    yield Completion(word + " " * (not word.endswith("=")), -len(start), display=word)


class _History(InMemoryHistory):
    def __init__(self, table: Table) -> None:
        recalled = [
            line.typed for line in table.journal.counted_lines(LINES_RECALLED) if line.typed and not line.by_clock
        ]
        super().__init__([line for line in recalled if not _is_secret(table, line)])
        self.table = table

    def append_string(self, string: str) -> None:
        if not _is_secret(self.table, string):
            super().append_string(string)


class _Mask(Processor):
    def __init__(self, table: Table) -> None:
        self.table = table

    def apply_transformation(self, transformation_input: TransformationInput) -> Transformation:
        fragments = transformation_input.fragments
        text = "".join(fragment[1] for fragment in fragments)
        return Transformation([("", hidden(text))] if _is_secret(self.table, text) else fragments)


def _session(table: Table) -> PromptSession[str]:
    def bar() -> str:
        return "\n".join(map(printable, status_bar(table.view(), terminal.width())))

    session: PromptSession[str] = PromptSession(
        PROMPT,
        history=_History(table),
        completer=_Completer(table),
        complete_style=CompleteStyle.MULTI_COLUMN,
        reserve_space_for_menu=3,
        bottom_toolbar=bar,
        input_processors=[_Mask(table)],
        key_bindings=_tab(table),
    )
    return _quiet(session)


def _tab(table: Table) -> KeyBindings:
    """The usual Tab waits on the menu, and is lost if it comes hard on the heels of a letter."""
    keys = KeyBindings()

    @keys.add("tab")
    def complete(event: KeyPressEvent) -> None:
        buffer = event.current_buffer
        if not (buffer.complete_state and buffer.complete_state.current_completion):
            found = list(_Completer(table).get_completions(buffer.document, CompleteEvent(completion_requested=True)))
            if len(found) == 1:
                buffer.apply_completion(found[0])
                return
            buffer.complete_state = CompletionState(buffer.document, found) if found else None
        buffer.complete_next()

    return keys


def _quiet(session: PromptSession[str]) -> PromptSession[str]:
    """A terminal that does not report its cursor loses only the status bar, which is not worth a warning."""
    session.app.renderer.cpr_not_supported_callback = None
    return session


def _is_secret(table: Table, line: str) -> bool:
    return keeps_secrets(table.night) and hidden(line) != line


def _abandons(line: str) -> bool:
    try:
        return any(sentence.lower() == "abandon" for sentence in lines.sentences(lines.clean(line)))
    except Refused:
        return False
