"""What docs/architecture.md says of where things are."""

import ast
import re
import shutil

from referee.games.setup import catalogue
from referee.table.line import TABLE_VERBS
from tests.helpers import ROOT, run

SOURCES = sorted((ROOT / "referee").rglob("*.py"))


def strings(file):
    nodes = ast.walk(ast.parse(file.read_text(encoding="utf-8")))
    return {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}


def outside(package):
    return [file for file in SOURCES if package not in file.relative_to(ROOT).parts]


def test_all_sql_is_in_the_ledger():
    sql = re.compile(r"\b(SELECT .*FROM|INSERT INTO|UPDATE \w+ SET|DELETE FROM|PRAGMA)\b", re.DOTALL)
    assert [file.name for file in outside("ledger") if any(map(sql.search, strings(file)))] == []


def test_only_the_games_know_the_games():
    names = {name for game in catalogue.all_games() for name in (game.name, *(each.name for each in game.variations))}
    names |= set(catalogue.game_verbs())
    # These are also words of every table: verbs, ways to win, and families of games.
    names -= {"bid", "pass", "declare", "middle", "open", "low", "hilo", "draw", "stud", "empty", "replace"}
    names -= {"hold", "split", "pig", "offer", "other", "lose", "pool"}  # And these are plain English.
    files = [file for file in outside("games") if file.name != "names.py"]  # That has the first release's words.
    assert {file.name: found for file in files if (found := strings(file) & names)} == {}
    assert [file.name for file in outside("games") if "game.has(" in file.read_text(encoding="utf-8")] == []


def test_no_two_games_or_verbs_share_a_spelling():
    games = [spelling for game in catalogue.all_games() for spelling in catalogue.spellings(game)]
    verbs = [spelling for verb in TABLE_VERBS for spelling in verb.spellings.split()]
    assert (len(games), len(verbs)) == (len(set(games)), len(set(verbs)))


NEW_GAME = """
from referee.games.indian import *
from referee.hand.steps.step import Anyone
from referee.language.reader import a_player
from referee.language.verbs import STEPS, Verb

PEEK = Verb("peek peeks", STEPS, a_player, "peek Ann", "Pay an ante to see your card.", name_first="argument")

def play(hand):
    deal(hand, 1)
    if asked := (yield from Anyone(hand, "peek NAME", "Who peeks?")):
        hand.pay(asked.player, hand.rules.ante, "peek")
    yield from showdown(hand)

PEEKING = Game(
    name="peeking", title="Peeking", summary="One card.", play=play, cards=1,
    page=lambda game, rules: Play(["One player may peek."], ["`peek Ann`"]),
)
"""


def test_a_game_and_its_verb_are_one_file(tmp_path):
    shutil.copytree(ROOT / "referee", tmp_path / "referee")
    (tmp_path / "referee" / "games" / "peeking.py").write_text(NEW_GAME)
    lines = "seat Ann Bob; buyin all 9\ndeal peeking\n?\nrules\nhelp peek\nBob peeks\nwin Ann\nexpect won Ann 2 Bob -2"
    printed = run("table", input=lines, cwd=tmp_path).stdout
    assert all(text in printed for text in ("  peek Ann", "One player may peek.", "Pay an ante"))
