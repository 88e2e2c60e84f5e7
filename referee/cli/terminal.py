"""Printing to the terminal: its width, colour, and stand-ins for the characters that it cannot print."""

import codecs
import io
import os
import re
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

import click

from referee.display.layout import WIDTH, wrap
from referee.text import printable

T = TypeVar("T")

_PLAINER = str.maketrans({"♣": "c", "♦": "d", "♥": "h", "♠": "s", "·": "|", "»": "*", "→": ">", "–": "-", "•": "*"})
_PLAINER |= dict(zip(map(ord, "▁▂▃▄▅▆▇█"), "_.,:-=+#", strict=True)) | {ord("▀"): '"'}
_SUIT_COLOURS = {"♣": "green", "♦": "bright_blue", "♥": "bright_red"}  # Spades keep the terminal's own.
_CARD = re.compile(r"[2-9TJQKA][♣♦♥♠]")
_QUIET_SECONDS = 0.5


def prepare_streams() -> None:
    """Make the standard streams safe to use: present, and able to print any character in some form."""

    def plainer(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        text = error.object[error.start : error.end].translate(_PLAINER).replace("±", "+/-").replace("…", "...")
        return text.encode("ascii", "replace").decode(), error.end

    codecs.register_error("plainer", plainer)
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # It was closed before we started.
            setattr(sys, name, io.TextIOWrapper(io.FileIO(os.devnull, "r+")))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows writes a pipe or a file in its code page, where two names can both become `??`.
            stream.reconfigure(encoding="utf-8" if sys.platform == "win32" else None, errors="plainer")
    if sys.platform == "win32":
        import colorama

        # The classic console prints colour codes as they are, unless it is told. On one that cannot be told,
        # `just_fix_windows_console` would leave a stdout with no `flush` or `isatty`.
        colorama.init(strip=False)


def width() -> int:
    try:
        return max(30, min(os.get_terminal_size(sys.stdout.fileno()).columns or WIDTH, WIDTH))
    except (OSError, ValueError):
        return WIDTH


def in_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def show(text: str) -> None:
    """Print a result. No character of it can drive the terminal."""
    lines = [printable(line) for line in text.split("\n")]
    sys.stdout.write("\n".join(map(_coloured, lines) if in_colour() else lines) + "\n")
    sys.stdout.flush()


def say(text: str, indent: str = "") -> None:
    """Show sentences, wrapped to the terminal."""
    show("\n".join(wrap(text, width(), indent)))


def complain(text: str) -> None:
    lines = [printable(line) for line in text.split("\n")]
    if sys.stderr.isatty():
        lines = wrap("\n".join(lines), width())
        lines = [click.style(line, fg="yellow") for line in lines] if in_colour() else lines
    sys.stderr.write("\n".join(lines) + "\n")
    sys.stderr.flush()


def ring() -> None:
    if sys.stdout.isatty():
        click.echo("\a", nl=False)


def with_progress(items: Sequence[T], label: str) -> Iterator[T]:
    """Yield the items. On a terminal, a progress bar appears once the work has taken more than half a second."""
    began = time.monotonic()
    for done, item in enumerate(items):
        if time.monotonic() - began > _QUIET_SECONDS and sys.stderr.isatty():
            rest: Iterable[T] = items[done:]
            steps = max(1, len(items) // 200)
            with click.progressbar(rest, len(items), label, file=sys.stderr, width=0, update_min_steps=steps) as bar:
                bar.update(done)
                yield from bar
            return
        yield item


def _coloured(line: str) -> str:
    if line.startswith(("→", "Push ")):
        return click.style(line, bold=True)
    return _CARD.sub(lambda card: click.style(card[0], fg=_SUIT_COLOURS.get(card[0][1]), bold=True), line)
