"""The dealer's end of the table: reading a line, and showing its answer."""

import os
import sys
from functools import cached_property
from getpass import getpass
from typing import TYPE_CHECKING

from prompt_toolkit import PromptSession

from referee.cli import terminal
from referee.cli.prompt.editor import PROMPT, Editor, without_warning
from referee.cli.prompt.pager import Pager
from referee.cli.serve import show_line_from_a_phone, show_links
from referee.table.answer import Answer
from referee.table.conversation import Conversation
from referee.table.secrets import has_private_cards
from referee.table.table import Table

if TYPE_CHECKING:
    from referee.web.links import Links


class Console:
    def __init__(self, table: Table, links: "Links | None" = None) -> None:
        self.links = links
        self.table, self.conversation, self.pager = table, Conversation(table), Pager()
        self.plain = os.environ.get("TERM") == "dumb" or not sys.stdout.isatty()
        if not self.plain:
            self.editor = Editor(self.conversation, self.pager)
        self.close = table.listen(show_line_from_a_phone if self.plain else self.editor.hear)

    @cached_property
    def questions(self) -> PromptSession[str]:
        """The prompt for the opening questions, which a night that is resumed does not need."""
        return without_warning(PromptSession())

    def read_line(self) -> str:
        """The next line, or the offer that Enter took. Ctrl-C gives an empty one, and Ctrl-D raises EOFError."""
        try:
            line = self._read()
        except KeyboardInterrupt:
            line = ""
            self.conversation.hide_offer()
            if self.plain:
                terminal.show("")
        self.pager.stop()
        if not line and self.conversation.offer:
            terminal.say(PROMPT + (line := self.conversation.offer))
        self.conversation.hide_offer()
        return line

    def _read(self) -> str:
        self.table.ledger.make_whole()  # Windows gives no time for it when the window is closed.
        if not self.plain:
            return self.editor.read()
        if self.conversation.offer and not self.conversation.question:  # A question has said so itself.
            terminal.say(f"Enter takes `{self.conversation.offer}`.")
        driver = self.table.night.driver
        secret = driver and has_private_cards(self.table.night) and "show" in driver.step.verbs
        return getpass(f"(hidden) {PROMPT}") if secret else input(PROMPT)

    def ask(self, question: str, default: str = "") -> str:
        """Ask a question and return the answer. Enter takes the default."""
        self.conversation.hide_offer()
        terminal.say(f"{question} [{default}]" if default else question)
        while True:
            try:
                typed = input("? ") if self.plain else self.questions.prompt("? ", pre_run=self.editor.follow_table)
                return typed.strip() or default
            except KeyboardInterrupt:
                continue

    def take(self, typed: str) -> bool:
        """Take one line, or several that were pasted, up to the first refusal. `quit` raises EOFError."""
        pasted = typed.splitlines() or [""]
        for done, line in enumerate(pasted, start=1):
            if pasted[1:] and not line.strip():  # In a paste, a blank line must not take an offer.
                continue
            if not self._take(line, may_page=done == len(pasted)):
                if left := len(pasted) - done:
                    terminal.complain(f"That was line {done} of those pasted; the last {left} were not taken.")
                return False
        return True

    def type(self, line: str) -> bool:
        """Take a line as if the dealer had typed it."""
        terminal.say(PROMPT + line)
        return self.take(line)

    def take_quietly(self, line: str) -> bool:
        """Take a line that the dealer need not see, unless it is refused."""
        answer = self.conversation.take(line)
        if not answer.ok:
            self.show(answer)
        return answer.ok

    def show(self, answer: Answer, *, may_page: bool = False) -> None:
        if answer.wants_links and self.links:
            show_links(self.links)
            return
        text = answer.laid_out(terminal.width())
        if not self.plain:
            # If she asks only for what the status bar shows, as with `pot`, she is still answered.
            is_asked_for = may_page and answer.ok and not answer.changed
            text = text if is_asked_for else self.editor.without_the_turn(text)
            if is_asked_for:  # The end of a ruling matters most, so it is never paged.
                text = self.pager.first_page(text)
        if text:
            terminal.show(text) if answer.ok else terminal.complain(text)

    def _take(self, line: str, may_page: bool) -> bool:
        try:
            answer = self.conversation.take(line)
        except KeyboardInterrupt:
            terminal.complain("Stopped. `status` shows where the night stands.")
            return False
        self.show(answer, may_page=may_page)
        if answer.refusal and answer.offer in self.conversation.waiting:
            terminal.ring()
        if answer.quit:
            raise EOFError
        return answer.ok
