"""The command line. Each command is loaded only when it is used, which keeps start-up short."""

import errno
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module

import click

from referee.cli.terminal import complain, prepare_streams
from referee.errors import Refused
from referee.text import did_you_mean

# By the heading that `--help` lists them under, and then by their file.
COMMANDS = {
    "At the table": {"table": "table", "watch": "watch", "serve": "serve", "play": "play"},
    "One question, no ledger": {"calculators": "showdown pot sidepots odds icm", "games": "games rules"},
    "The books": {
        "night": "balances hands hand",
        "owing": "settle owes statement",
        "payments": "paid iou forgive payments",
        "nights": "nights",
        "stats": "stats",
        "league": "league",
        "players": "players",
        "sql": "sql",
        "upkeep": "check backup",
        "exports": "report export",
        "imports": "import",
    },
}
FILES = {name: file for files in COMMANDS.values() for file, names in files.items() for name in names.split()}
NAMES = list(FILES)


def load(name: str) -> click.Command:
    found = vars(import_module(f"referee.cli.{FILES[name]}")).values()
    return next(each for each in found if isinstance(each, click.Command) and each.name == name)


class Referee(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(NAMES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in NAMES and not ctx.resilient_parsing:
            ctx.fail(f"There is no command {cmd_name!r}.{did_you_mean(cmd_name, NAMES)}")
        return load(cmd_name) if cmd_name in NAMES else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, files in COMMANDS.items():
            names = [name for name, file in FILES.items() if file in files]
            with formatter.section(heading):
                formatter.write_dl([(name, load(name).get_short_help_str(66)) for name in names])


@click.group("referee", cls=Referee, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="poker-referee", message="referee %(version)s")
def cli() -> None:
    """A referee and ledger for a home poker game.

    \b
    Example:
      referee table
    """


def _leave(number: int, frame: object) -> None:
    """Exit on a signal by unwinding, so that the ledger is closed properly. A second signal is ignored meanwhile."""
    signal.signal(number, signal.SIG_IGN)
    sys.exit(128 + number)


def main() -> None:
    prepare_streams()
    for name in ("SIGHUP", "SIGTERM", "SIGBREAK"):  # The window is closed, or the computer is shutting down.
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _leave)
    try:
        try:
            code = cli.main(prog_name="referee", standalone_mode=False)
        finally:
            sys.stdout.flush()
    except Refused as error:
        complain(str(error))
        code = 1
    except click.ClickException as error:
        error.show()
        code = error.exit_code
    except (click.Abort, KeyboardInterrupt):
        complain("Stopped.")
        code = 130
    except OSError as error:
        # Python flushes once more as it exits, which would fail in the same way.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno not in (errno.EPIPE, errno.EINVAL) or error.filename:  # A closed pipe is EINVAL on Windows.
            with suppress(OSError):
                complain(f"{error.filename or 'The output'}: {error.strerror}.")
        code = 1
    sys.exit(code if isinstance(code, int) else 0)
