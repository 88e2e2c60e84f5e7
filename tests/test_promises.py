"""What the manual of a release shows keeps working. released/names.json lists it.

A name that no manual shows is not listed, and may go. The verbs also include the spellings that `export night` writes.
"""

import json
import shutil
import sqlite3
from contextlib import closing

import click
import pytest

import referee
from referee.cli import NAMES, load
from tests.helpers import ROOT, run, run_json
from tests.released.write import HERE
from tests.released.write_format_3 import WRITTEN

RELEASED = json.loads((HERE / "names.json").read_text(encoding="utf-8"))


REMOVED_FLAGS = {"paid": {"--set-off"}}  # Each has its upgrade step in CHANGELOG.md.


def keys(value, path=""):
    """Each key by its path, alone and with the type of its value. A player's name starts with a capital, and is `*`."""
    if isinstance(value, list):
        return {path} | {key for item in value for key in keys(item, f"{path}[]")}
    if isinstance(value, dict):
        return {key for name, item in value.items() for key in keys(item, f"{path}.{name if name.islower() else '*'}")}
    return {path, f"{path}: {type(value).__name__}"}


def missing_keys(question, **options):
    printed = run(*question.split(), "--json", cwd=ROOT, **options).stdout
    answers = printed.splitlines() if question.startswith(("table", "import")) else [printed]
    return set(RELEASED["json"][question]) - {key for answer in answers for key in keys(json.loads(answer))}


def refusals(lines):
    with referee.Referee() as table:
        return {line: answer.error for line in lines if not (answer := table.take(line)).ok}


def test_the_python_api_remains():
    assert set(RELEASED["python"]) <= set(referee.__all__)
    assert all(getattr(referee, name) for name in referee.__all__)


@pytest.mark.parametrize("words", RELEASED["commands"])
def test_a_command_and_its_flags_remain(words):
    name, *subcommand = words.split()
    assert name in NAMES
    command = load(name).commands[subcommand[0]] if subcommand else load(name)
    flags = {flag for each in command.params if isinstance(each, click.Option) for flag in each.opts}
    assert set(RELEASED["commands"][words]) - flags == REMOVED_FLAGS.get(words, set())


def test_the_verbs_remain():
    assert refusals(f"help {verb}" for verb in RELEASED["verbs"]) == {}


@pytest.mark.parametrize("key", RELEASED["house rules"])
def test_a_house_rule_and_its_values_remain(key):
    assert refusals(f"house {key} {value}" for value in RELEASED["house rules"][key]) == {}


def test_the_games_and_their_variations_remain():
    games = {game["name"]: game for game in run_json("games")["games"]}
    for name, released in RELEASED["games"].items():
        assert set(released["aliases"]) <= set(games[name]["aliases"]), name
        assert set(released["variations"]) <= set(games[name]["variations"]), name


@pytest.mark.parametrize("question", [each for each in RELEASED["json"] if each not in ("table", "check")])
def test_json_keys_remain(db, question):
    shutil.copy(WRITTEN / "season.sqlite", db)
    assert missing_keys(question) == set()


def test_the_json_keys_of_the_table_remain():
    assert missing_keys("table", input="seat Ann Bob; buyin all 9; deal plo\nBob folds xyzzy", code=1) == set()


def test_the_json_keys_of_check_remain(db):
    shutil.copy(WRITTEN / "season.sqlite", db)
    with closing(sqlite3.connect(db)) as ledger, ledger:
        ledger.execute("UPDATE postings SET amount = amount + 1 WHERE account = 'stack' AND player = 'Ann'")
    assert missing_keys("check", code=1) == set()


@pytest.mark.parametrize("name", NAMES)
def test_every_command_has_an_example(name):
    assert f"referee {name}" in load(name).help.partition("Example")[2]
