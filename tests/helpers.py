import json
import os
import subprocess
import sys
from collections import Counter
from decimal import Decimal
from pathlib import Path

import pytest

from referee.formats.own_games import own_games
from referee.ledger.file import Ledger
from referee.ledger.outline import balances_of
from referee.table.table import Table
from tests.forked import TIMEOUT, run_forked

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "sample_sessions"
OUTSIDE = ROOT.parent / "shared"
COMMAND = [sys.executable, "-m", "referee"]

needs_outside_data = pytest.mark.skipif(not OUTSIDE.is_dir(), reason="the real hands are not part of the project")
needs_posix = pytest.mark.skipif(os.name != "posix", reason="Windows has other signals, links, locks and locales")
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="the limits of a process are set in Linux's way")


def run(*arguments, input="", code=0, **options):
    """The real command, in a process of its own. With any option but `cwd`, Python starts afresh."""
    arguments, input = [*map(str, arguments)], input if isinstance(input, bytes) else input.encode()
    if options.keys() <= {"cwd"}:
        done = run_forked(arguments, input, **options)
    else:
        done = subprocess.run([*COMMAND, *arguments], input=input, capture_output=True, timeout=TIMEOUT, **options)
    done.stdout, done.stderr = (each.decode().replace(os.linesep, "\n") for each in (done.stdout, done.stderr))
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == code, done.stderr or done.stdout
    return done


def run_json(*arguments, **options):
    return json.loads(run(*arguments, "--json", **options).stdout)


def as_recorded(now, then):
    """Later releases may add keys."""
    if isinstance(then, dict):
        return {key: as_recorded(now[key], then[key]) for key in then}
    if isinstance(then, list):
        return [as_recorded(*pair) for pair in zip(now, then, strict=True)]
    return now


def by_balance(answer):
    """A list of payments as what it comes to for each player. An upgrade keeps that, and may route it otherwise."""
    due = Counter()
    for each in answer["transfers"] or ():
        due[f"{each['from']} {each.get('currency', '')}"] -= Decimal(each["amount"])
        due[f"{each['to']} {each.get('currency', '')}"] += Decimal(each["amount"])
    return answer | {"transfers": json.dumps({name: str(size) for name, size in sorted(due.items()) if size})}


class Dealer:
    """Types at a table on a real ledger file, in this process."""

    def __init__(self, path):
        self.ledger = Ledger(path)
        self.table = Table(self.ledger, own_games(path))

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.ledger.close()

    @property
    def night(self):
        return self.table.night

    def __call__(self, lines):
        """Every line must be accepted. Returns the answers."""
        answers = []
        for line in lines.strip().split("\n"):
            answer = self.table.take(line)
            assert answer.ok, f"{line.strip()}: {answer.error}"
            answers.append(answer.text)
        return "\n".join(answers)

    def refused(self, line):
        """The line must be refused, and change nothing. Returns the reason."""
        before = self.night.mark, self.table.where(), self.table.journal.length()
        answer = self.table.take(line)
        assert not answer.ok, f"{line}: {answer.text}"
        assert (self.night.mark, self.table.where(), self.table.journal.length()) == before
        return answer.error


def held(night):
    return balances_of(night.state)


def last_stored(dealer, lines=1):
    """The commands of each of the last lines, one to a row."""
    return ["\n".join(command.text for command in line.commands) for line in dealer.table.journal.counted_lines(lines)]
