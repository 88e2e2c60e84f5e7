"""What docs/ledger.md says about the views."""

import re
import sqlite3
from contextlib import closing

from tests.formats.test_import import rows
from tests.helpers import ROOT, SAMPLES, run

INNER_VIEWS = ("counted_nights", "unowned_games", "payment_records")
PAGE = (ROOT / "docs" / "ledger.md").read_text("utf-8")


def test_the_examples_and_the_columns_are_as_documented(db):
    run("play", SAMPLES / "friday.txt", "--save")
    examples = re.findall(r"```sql\n(.*?)\n-- ([^\n]*)\n```", PAGE, re.DOTALL)
    assert len(examples) == PAGE.count("```sql") > 0
    documented = {
        view: {"night", "date", "currency", *re.findall(r"`(\w+)`", columns)}
        for view, columns in re.findall(r"^\| `(\w+)` \| [^|]+ \| ([^|]+) \|$", PAGE, re.MULTILINE)
    }
    with closing(sqlite3.connect(db)) as ledger:
        for sql, first_row in examples:
            assert " | ".join(map(str, ledger.execute(sql).fetchone())) == first_row
        views = [name for (name,) in ledger.execute("SELECT name FROM sqlite_master WHERE type = 'view'")]
        views = [view for view in views if view not in INNER_VIEWS]
        assert {view: {row[1] for row in ledger.execute(f"PRAGMA table_info({view})")} for view in views} == documented


def test_plain_sql_reads_a_hand(db):
    run("play", SAMPLES / "friday.txt", "--save")
    assert rows(db, "SELECT player, cards, share, name, won FROM hand_showdowns WHERE hand = 1 ORDER BY 1, 3") == [
        ("Ming", "As 3s 4c 5d", "high", "pair of fours", 0),
        ("Ming", "As 3s 4c 5d", "low", "8-4-3-2-A", 7_25),
        ("Zoë", "Ac 3d Th Td", "high", "three tens", 14_75),
        ("Zoë", "Ac 3d Th Td", "low", "8-4-3-2-A", 7_25),
    ]
    assert rows(db, "SELECT player, name FROM hand_showdowns WHERE hand = 2 AND won") == [("Doc", "pair of kings")]
    assert rows(db, "SELECT round, player, action, amount FROM hand_betting WHERE hand = 1 AND position = 3") == [
        ("preflop", "Zoë", "raise", 1_75)
    ]
    run("table", input="reopen\nvoid 1")
    assert not rows(
        db, "SELECT hand FROM hand_showdowns WHERE hand = 1 UNION SELECT hand FROM hand_betting WHERE hand = 1"
    )
