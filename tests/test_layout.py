"""What docs/architecture.md says of where things are."""

import ast
import os
import re
import shutil
from textwrap import indent

from referee.games.setup import catalogue
from referee.table.verbs import TABLE_VERBS
from tests.helpers import ROOT, run

SOURCES = sorted((ROOT / "referee").rglob("*.py"))


def strings(file):
    """All but the docstrings, which a command's help and its example come from."""
    nodes = list(ast.walk(ast.parse(file.read_text(encoding="utf-8"))))
    texts = {node for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    return {node.value for node in texts - {node.value for node in nodes if isinstance(node, ast.Expr)}}


def outside(package):
    return [file for file in SOURCES if package not in file.relative_to(ROOT).parts]


def test_all_sql_is_in_the_ledger():
    sql = re.compile(r"\b(SELECT .*FROM|INSERT INTO|UPDATE \w+ SET|DELETE FROM|PRAGMA)\b", re.DOTALL)
    assert [file.name for file in outside("ledger") if any(map(sql.search, strings(file)))] == []


def test_only_the_games_know_the_games():
    names = {name for game in catalogue.all_games() for name in (game.name, *(each.name for each in game.variations))}
    names |= set(catalogue.GAME_VERBS)
    # These are also words of every table: verbs, ways to win, and families of games.
    names -= {"bid", "pass", "declare", "middle", "open", "low", "hilo", "draw", "stud", "empty", "replace"}
    names -= {"hold", "split", "pig", "offer", "other", "lose", "pool"}  # And these are plain English.
    files = [file for file in outside("games") if file.name not in ("names.py", "resolved_lines.py")]  # Old words.
    assert {file.name: found for file in files if (found := strings(file) & names)} == {}
    assert [file.name for file in outside("games") if "game.has(" in file.read_text(encoding="utf-8")] == []


def test_no_two_games_or_verbs_share_a_spelling():
    games = [
        form for game in catalogue.all_games() for form in catalogue.spellings(game.name, game.title, *game.aliases)
    ]
    verbs = [spelling for verb in TABLE_VERBS for spelling in verb.spellings.split()]
    assert (len(games), len(verbs)) == (len(set(games)), len(set(verbs)))


NEW_GAME = """
from referee.games.indian import *
from referee.hand.steps.step import Anyone
from referee.language.options import Option, a_name
from referee.language.reader import a_player
from referee.language.verbs import STEPS, Verb

PEEK = Verb("peek peeks", STEPS, a_player, "peek Ann", "Pay an ante to see your card.", name_first="argument")

def play(hand):
    deal(hand, 1)
    option = Option("peek", [a_name(hand.live)], example="peek NAME")
    if asked := (yield from Anyone(hand, "Who peeks?", option)):
        hand.pay(asked.player, hand.rules.ante, "peek")
    yield from showdown(hand)

PEEKING = Game(
    name="peeking", title="Peeking", summary="One card.", play=play, cards=1,
    page=lambda game, rules: Play(["One player may peek."], ["`peek Ann`"]),
)
"""


def run_copy(folder, lines):
    """Python starts afresh, and so loads the copy of the package in this folder."""
    return run("table", input=lines, cwd=folder, env=os.environ).stdout


def test_a_game_and_its_verb_are_one_file(tmp_path):
    shutil.copytree(ROOT / "referee", tmp_path / "referee")
    (tmp_path / "referee" / "games" / "peeking.py").write_text(NEW_GAME)
    lines = "seat Ann Bob; buyin all 9\ndeal peeking\n?\nrules\nhelp peek\nBob peeks\nwin Ann\nexpect won Ann 2 Bob -2"
    printed = run_copy(tmp_path, lines)
    assert all(text in printed for text in ("  peek Ann", "One player may peek.", "Pay an ante"))


def test_a_house_rule_is_one_record_in_one_file(tmp_path):
    manual = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    record = re.search(r"## Adding a house rule.*?```python\n(.*?)```", manual, re.DOTALL)[1]
    shutil.copytree(ROOT / "referee", tmp_path / "referee")
    rules, last = tmp_path / "referee" / "hand" / "rules.py", "\n    def money("
    rules.write_text(rules.read_text(encoding="utf-8").replace(last, indent(record, "    ") + last), encoding="utf-8")

    def printed(lines):
        return " ".join(run_copy(tmp_path, lines).split())

    assert "straddling on" in printed("seat Ann Bob; buyin all 9; house")
    assert "House rule `straddling`: Whether a player may straddle. One of: on, off." in printed("help straddling")
    assert "`straddling=on` changes nothing here: there are no blinds." in printed("deal guts straddling=on; end")
    assert "changes nothing" not in printed("deal holdem straddling=on")
