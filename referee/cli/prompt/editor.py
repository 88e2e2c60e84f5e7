"""The line that is being typed: history, completion, the preview under it, and the status bar."""

import asyncio
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app, run_in_terminal
from prompt_toolkit.buffer import CompletionState
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, is_done, is_searching, to_filter
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import ConditionalContainer, Dimension, FloatContainer, FormattedTextControl, HSplit, Window
from prompt_toolkit.layout.menus import MultiColumnCompletionsMenu
from prompt_toolkit.layout.processors import Processor, Transformation, TransformationInput

from referee.cli import terminal
from referee.cli.prompt.pager import Pager
from referee.display.layout import packed
from referee.display.preview import ROWS, Preview
from referee.display.status import status_bar, turn
from referee.table.answer import Answer
from referee.table.completion import completions, last_word
from referee.table.conversation import Conversation
from referee.table.secrets import has_private_cards, is_private, masked
from referee.table.table import Table
from referee.text import printable, when

PROMPT = "> "
LINES_RECALLED = 200
POLL = 0.5  # Seconds.
LOCK_WAIT = 0.01  # Seconds.
STALE_AFTER = 0.05  # Seconds for which the last key's preview stays up, so that the rows do not flicker.
MENU_ROWS = 2
MOST_WAITING_SHOWN = 3


class Editor:
    """The line editor. Previews and completions are worked out in other threads, so no key waits for the table."""

    def __init__(self, conversation: Conversation, pager: Pager) -> None:
        self.conversation, self.table, self.pager = conversation, conversation.table, pager
        self.preview = Preview()
        self._changes: list[Answer] = []  # Not yet shown.
        self._wake: Callable[[], object] | None = None  # Set while a prompt is up.
        self._thread = threading.get_ident()
        self.outdated = asyncio.Event()
        self.mask = _Mask()
        self._look_at_table()
        self.session: PromptSession[str] = without_warning(
            PromptSession(
                PROMPT,
                history=_History(self.table),
                completer=_Completer(self.table),
                complete_in_thread=True,
                reserve_space_for_menu=0,
                input_processors=[self.mask],
                key_bindings=self._keys(),
                placeholder=self._offer,
            )
        )
        self.session.app.ttimeoutlen = 0.1  # Seconds until an Esc is known to be no arrow key.
        self.buffer = self.session.default_buffer
        self.buffer.on_text_insert += lambda _: conversation.hide_offer()
        self.buffer.on_text_changed += lambda _: self.outdated.set()
        self._add_rows_under_the_line()

    def read(self) -> str:
        self._look_at_table()
        self.preview, self.outdated = Preview(), asyncio.Event()  # Each line has an event loop of its own.
        return self.session.prompt(pre_run=self._start)

    def _start(self) -> None:
        self.follow_table()
        self.session.app.create_background_task(self._keep_previewing())

    def _look_at_table(self) -> None:
        with self.table.ledger.lock:
            self.view, self.mask.is_on = self.table.view(), has_private_cards(self.table.night)
            self._level_seen = self._level()

    def without_the_turn(self, text: str) -> str:
        """The text without the lines that the status bar and the hint under the prompt are about to show."""
        hand = self.table.view().hand
        repeated = turn(hand.turn, terminal.width()) if hand else []
        return "\n".join(line for line in text.split("\n") if line not in repeated).strip("\n")

    # What goes on while she types

    async def _keep_previewing(self) -> None:
        """Preview the newest text. Keys that arrive together get one preview, and a line typed ahead gets none."""
        while not self.session.app.is_done:
            self.outdated.clear()
            if pasted := self.buffer.text.splitlines()[1:]:
                self._show(Preview(f"Enter takes these {len(pasted) + 1} lines, up to any that is refused."))
            elif self.buffer.text or self.conversation.offer:
                await self._work_out_preview()
            else:
                self._show(Preview())
            await self.outdated.wait()

    async def _work_out_preview(self) -> None:
        blanking = asyncio.get_running_loop().call_later(STALE_AFTER, self._show, Preview())
        try:
            preview = await asyncio.to_thread(self.conversation.preview, self.buffer.text)
        finally:
            blanking.cancel()
        if not self.outdated.is_set():
            self._show(preview)

    def _show(self, preview: Preview) -> None:
        if preview != self.preview:
            self.preview = preview
            self.session.app.invalidate()

    def hear(self, answer: Answer) -> None:
        """The table's listener, for any thread: queue a change to show above the prompt.

        The dealer's own lines are left out, since the console shows those. They come in this thread while no prompt is
        up.
        """
        if self._wake or threading.get_ident() != self._thread:
            self._changes.append(answer)
            if wake := self._wake:
                with suppress(RuntimeError):  # The prompt has just ended, and the next will show the change.
                    wake()

    def follow_table(self) -> None:
        """While this prompt is up, show what the clock, a phone or another terminal does, above what is half typed."""
        get_app().create_background_task(self._keep_up())

    async def _keep_up(self) -> None:
        heard = asyncio.Event()
        self._wake = partial(asyncio.get_running_loop().call_soon_threadsafe, heard.set)
        try:
            while True:
                heard.clear()
                # A preview or a phone may hold the table, and waiting for that would hold up the keys.
                if self.table.ledger.lock.acquire(timeout=LOCK_WAIT):
                    try:
                        self._catch_up()
                    finally:
                        self.table.ledger.lock.release()
                    if self._changes:
                        await run_in_terminal(self._show_changes)
                with suppress(TimeoutError):
                    async with asyncio.timeout(
                        LOCK_WAIT if self._changes else POLL - self.table.ledger.clock() % POLL + 0.01
                    ):
                        await heard.wait()
        finally:
            self._wake = None

    def _catch_up(self) -> None:
        level = self._level_seen
        self.table.keep_up()
        if self._level() != level:
            get_app().output.bell()
        if self._changes or level is not None:
            self._look_at_table()
            get_app().invalidate()  # The status bar counts down.

    def _show_changes(self) -> None:
        while self._changes:
            answer = self._changes.pop(0)
            if text := answer.with_echo(self.without_the_turn(answer.laid_out(terminal.width()))):
                terminal.show(text)
        self._look_at_table()
        self.outdated.set()

    def _level(self) -> int | None:
        """The tournament's current level, or None unless its clock is running."""
        tournament = self.table.night.tournament
        return tournament.at if tournament and tournament.ends is not None else None

    # Drawing

    def _add_rows_under_the_line(self) -> None:
        """Stack the preview, the menu and the bar under the line. The usual menu floats, and would hide the preview."""
        layout = self.session.layout
        line = next(each for each in layout.walk() if isinstance(each, FloatContainer))
        layout.current_window.dont_extend_height = to_filter(True)
        preview = Window(FormattedTextControl(self._preview_rows), dont_extend_height=True)
        under = HSplit(
            [preview, MultiColumnCompletionsMenu(show_meta=False), Window()],
            height=lambda: Dimension(min=ROWS + MENU_ROWS * bool(self.buffer.complete_state)),
        )
        bar = Window(FormattedTextControl(self._bar), style="class:bottom-toolbar", dont_extend_height=True)
        line.floats = []
        line.content = HSplit([line.content, ConditionalContainer(HSplit([under, bar]), ~is_done)])

    def _offer(self) -> FormattedText:
        offer = self.conversation.offer
        return FormattedText([("italic", f"{printable(offer)}   (Enter takes it)")] if offer else [])

    def _preview_rows(self) -> FormattedText:
        preview = self.preview if self.buffer.text or self.conversation.offer else self._hint()
        indent = " " * len(PROMPT)
        rows = preview.rows(terminal.width() - len(indent))
        style = when(terminal.in_colour(), "ansiyellow") if preview.refused else "italic"
        return FormattedText([(style, "\n".join(indent + row for row in rows))])

    def _hint(self) -> Preview:
        """What to show under an empty line."""
        if self.pager.unread:
            return Preview(self.pager.hint)
        now = self.view.hand and self.view.hand.turn
        needs_a_hint = now and not self.conversation.question and (now.ask.call is None or not now.begun)
        return Preview(f"Type {now.ask.hint}" if now and needs_a_hint else "")

    def _bar(self) -> str:
        rows = status_bar(self.view, terminal.width())
        if waiting := [f"`{line}`" for line in reversed(self.conversation.waiting)]:
            newest, *older = waiting[:MOST_WAITING_SHOWN]
            older += [f"{len(waiting) - MOST_WAITING_SHOWN} more"] * (len(waiting) > MOST_WAITING_SHOWN)
            parts = [f"Not taken: {newest}", "Tab types it", "Esc drops it", *(f"also {each}" for each in older)]
            rows = packed(parts, terminal.width()) + rows
        return "\n".join(map(printable, rows))

    # Keys

    def _keys(self) -> KeyBindings:
        keys, conversation = KeyBindings(), self.conversation
        is_empty = Condition(lambda: not self.buffer.text) & ~is_searching
        is_paging = is_empty & Condition(lambda: bool(self.pager.unread))
        keys.add("tab")(self._complete)

        @keys.add("tab", filter=is_empty & Condition(lambda: bool(conversation.waiting)))
        def type_what_waits(event: KeyPressEvent) -> None:
            self.buffer.insert_text(list(conversation.waiting)[-1])

        @keys.add("escape", eager=True, filter=Condition(lambda: bool(conversation.offer or conversation.waiting)))
        def drop_offer(event: KeyPressEvent) -> None:
            conversation.drop_offer()
            self.outdated.set()

        @keys.add("enter", filter=is_paging)
        @keys.add(" ", filter=is_paging)
        def turn_page(event: KeyPressEvent) -> None:
            run_in_terminal(partial(terminal.show, self.pager.next_page()))

        @keys.add("q", filter=is_paging)
        @keys.add("escape", eager=True, filter=is_paging)
        def stop_paging(event: KeyPressEvent) -> None:
            self.pager.stop()

        @keys.add("q", "u", filter=is_paging)
        def begin_quit(event: KeyPressEvent) -> None:
            self.buffer.insert_text("qu")

        return keys

    def _complete(self, event: KeyPressEvent) -> None:
        """Handle Tab at once. prompt_toolkit's own Tab waits for the menu, and is lost straight after a letter."""
        buffer = event.current_buffer
        if not (buffer.complete_state and buffer.complete_state.current_completion):
            asked = CompleteEvent(completion_requested=True)
            found = list(_Completer(self.table).get_completions(buffer.document, asked))
            if len(found) == 1:
                buffer.apply_completion(found[0])
                return
            buffer.complete_state = CompletionState(buffer.document, found) if found else None
        buffer.complete_next()


class _Completer(Completer):
    def __init__(self, table: Table) -> None:
        self.table = table

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        text = document.text_before_cursor
        start = last_word(text)
        # A menu after one letter would open on every `c`, `f` and `p`.
        if complete_event.completion_requested or (text.strip() and len(start) != 1):
            with self.table.ledger.lock:
                words = completions(self.table.night, text)
            for word in words:
                if complete_event.completion_requested or word != start:
                    yield Completion(word + " " * (not word.endswith("=")), -len(start), display=word)


class _History(InMemoryHistory):
    def __init__(self, table: Table) -> None:
        recalled = [
            line.typed for line in table.journal.counted_lines(LINES_RECALLED) if line.typed and not line.by_clock
        ]
        super().__init__([line for line in recalled if not is_private(table.night, line)])
        self.table = table

    def append_string(self, string: str) -> None:
        with self.table.ledger.lock:
            if not is_private(self.table.night, string):
                super().append_string(string)


class _Mask(Processor):
    """Shows private cards as dots while they are typed."""

    is_on = False

    def apply_transformation(self, transformation_input: TransformationInput) -> Transformation:
        fragments = transformation_input.fragments
        text = "".join(fragment[1] for fragment in fragments)
        return Transformation([("", masked(text))] if self.is_on and masked(text) != text else fragments)


def without_warning(session: PromptSession[str]) -> PromptSession[str]:
    """Turn off the warning about a terminal that does not report its cursor. The status bar then only stands higher."""
    session.app.renderer.cpr_not_supported_callback = None
    return session
