"""The real prompt in a pseudo-terminal, with an emulator for its screen."""

import os
import time

import pexpect
import pyte
import pytest

from tests.helpers import COMMAND


class Terminal:
    def __init__(self, *arguments, columns=80, rows=60, **environment):
        if not hasattr(pexpect, "spawn"):
            pytest.skip("Windows has no pseudo-terminals of this kind")
        environment = os.environ | {"TERM": "xterm-256color"} | environment
        self.child = pexpect.spawn(
            COMMAND[0],
            [*COMMAND[1:], *map(str, arguments)],
            env=environment,
            dimensions=(rows, columns),
            encoding="utf-8",
        )
        self.child.delaybeforesend = None
        self.screen = pyte.Screen(columns, rows)
        self.screen.write_process_input = self.child.send  # It answers when asked where the cursor is.
        self.stream = pyte.Stream(self.screen)
        self.raw = ""

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.child.close(force=True)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).strip()

    @property
    def line(self):
        """The line that the cursor is on."""
        return self.screen.display[self.screen.cursor.y].rstrip()

    def until(self, holds):
        deadline = time.monotonic() + 60
        while not holds():
            assert time.monotonic() < deadline, self.text
            try:
                self.raw += (chunk := self.child.read_nonblocking(65536, timeout=0.05))
                self.stream.feed(chunk)
            except pexpect.TIMEOUT:
                pass
            except pexpect.EOF:
                assert holds(), self.text

    def sees(self, text):
        self.until(lambda: text in self.text)

    def ready(self):
        self.until(lambda: self.line in (">", "?", "(hidden) >"))

    def press(self, keys):
        self.child.send(keys)

    def type(self, line, answer=""):
        """Type a line, and wait for its answer and the next prompt."""
        self.ready()
        before = len(self.raw)
        self.press(line + "\r")
        self.until(lambda: "\n" in self.raw[before:] and answer in self.text)
        self.ready()

    def leaves(self):
        self.until(lambda: self.child.eof())
        self.child.close()
        assert "Traceback" not in self.raw
        return self.child.exitstatus
