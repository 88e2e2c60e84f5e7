"""`referee watch`."""

import shutil
import sys
import time
from contextlib import suppress
from pathlib import Path

import click

from referee.cli import terminal
from referee.cli.options import db_option, json_option, print_json
from referee.display.screen import screen
from referee.display.status import watch_json
from referee.formats.own_games import ledger_path
from referee.table.watcher import Watcher

POLL = 0.25
_ENTER, _LEAVE = "\x1b[?1049h\x1b[?25l", "\x1b[?25h\x1b[?1049l"  # A screen of its own, with no cursor.


@click.command()
@click.option("--once", is_flag=True, help="Print the screen as it is now, and stop.")
@db_option
@json_option
def watch(once: bool, db: Path | None, as_json: bool) -> None:
    """A second screen, for a monitor that the table can see.

    It shows the clock and the blinds, or the game, the pot and whose turn it is, and then the ruling. It only reads
    the ledger, and never shows a private card. Ctrl-C leaves.

    \b
    Example:
      referee watch --db friday.db
    """
    watcher = Watcher(ledger_path(db))
    whole_screen = sys.stdout.isatty() and not (once or as_json)
    sys.stdout.write(_ENTER * whole_screen)
    try:
        with suppress(KeyboardInterrupt):
            _follow(watcher, once, as_json, whole_screen)
    finally:
        sys.stdout.write(_LEAVE * whole_screen)


def _follow(watcher: Watcher, once: bool, as_json: bool, whole_screen: bool) -> None:
    shown: object = None
    was, break_was, size_was = None, None, (0, 0)
    while True:
        changed, size = watcher.poll(), shutil.get_terminal_size()
        tournament = watcher.night.tournament if watcher.night else None
        moment = tournament.moment(watcher.clock()) if tournament else None
        on_break = tournament.break_left(watcher.clock()) if tournament else None
        if changed or moment != was or on_break != break_was or size != size_was:
            if (frame := _frame(watcher, size, as_json)) != shown or size != size_was:
                rings = bool(moment and was and (moment.at != was.at or (break_was and on_break is None)))
                _draw(frame, whole_screen, rings)
            shown, was, break_was, size_was = frame, moment, on_break, size
        if once:
            return
        time.sleep(POLL)


def _frame(watcher: Watcher, size: tuple[int, int], as_json: bool) -> list[str] | dict[str, object]:
    if not as_json:
        return screen(watcher.view(), watcher.ruling, *size)
    return watch_json(watcher.view())


def _draw(frame: list[str] | dict[str, object], whole_screen: bool, rings: bool) -> None:
    if isinstance(frame, dict):
        print_json(frame)
    elif whole_screen:
        sys.stdout.write("\a" * rings + "\x1b[H" + "\x1b[K\n".join(frame) + "\x1b[J")
        sys.stdout.flush()
    else:
        terminal.show("\n".join(frame))
