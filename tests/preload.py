"""What `forked.py` has loaded and worked out before it forks. No ledger is open."""

import gc
import pkgutil
from importlib import import_module

import chardet
import pytest  # noqa: F401 - multiprocessing runs the main script's imports again in each fork.
import tabulate  # noqa: F401

import referee
import tests.forked  # noqa: F401
from referee.ledger.file import Ledger
from referee.table.table import Table

for module in pkgutil.walk_packages(referee.__path__, "referee."):
    if not module.name.startswith(("referee.__main__", "referee.web", "referee.cli.prompt")):
        import_module(module.name)
chardet.detect("Zoë pays £5".encode("cp1252"))
with Ledger() as ledger:
    Table(ledger).take("seat Ann Bob; buyin all 40; we're playing holdem; Ann has folded")
gc.freeze()  # A collection would write to every object, and so make each fork copy them all.
