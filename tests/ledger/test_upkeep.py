import pytest

from tests.helpers import Dealer, needs_linux, needs_posix, run, run_json
from tests.ledger.terminals import (
    MID_HAND,
    Terminal,
    files,
    limit_files,
    obey_permissions,
    problems,
    tamper,
    typed_lines,
)

NIGHTS = [
    """seat Ann Bob; buyin all 50 cash; stakes 1/2
    deal holdem; totals Ann 5 Bob 5; board 2c 7d 9h Js Kd; show Ann Ac Ad; show Bob 3c 4d
    buyin Bob 9
    undo
    close""",
    "\n".join(MID_HAND),
]


@pytest.fixture
def two_nights(db):
    for night in NIGHTS:
        with Dealer(db) as dealer:
            dealer(night)


def test_a_sound_ledger(two_nights):
    assert run("check").stdout == "The ledger is sound: 2 nights, 1 hand, 10 lines.\n"
    assert run_json("check") == {"ok": True, "problems": [], "nights": 2, "hands": 1, "lines": 10, "alike": []}


@pytest.mark.parametrize(
    ("change", "place", "words"),
    [
        ("UPDATE postings SET amount = amount + 1 WHERE id = 1", (1, 1, None), "do not balance"),
        ("UPDATE postings SET player = 'Ann' WHERE line = 2 AND player = 'Bob'", (1, 2, "Bob"), "stored state has $45"),
        ("UPDATE postings SET account = 'pot', player = NULL WHERE id = 2", (1, 1, None), "$50 is left in the pot"),
        ("UPDATE balances SET amount = 1 WHERE night = 2 AND player = 'Cy'", (2, None, "Cy"), "running total"),
        ("UPDATE tallies SET won = 0 WHERE player = 'Ann'", (1, None, "Ann"), "total for holdem"),
        ("UPDATE lines SET happened = pack('[]') WHERE typed = 'call'", (2, 5, None), "another result"),
        ("UPDATE lines SET happened = pack('[7]') WHERE typed = 'call'", (2, 5, None), "cannot be taken up"),
        (
            "UPDATE lines SET state = pack(replace(unpack(state), 'holdem', 'old')) WHERE night = 2",
            (2, 5, None),
            "is damaged",
        ),
        ("UPDATE lines SET undone = 0 WHERE id = 3", (1, 5, None), "now follows line 3"),
        ("DELETE FROM lines WHERE id = 4", (1, 4, None), "line is missing"),
        ("UPDATE debts SET unpaid = 100", (1, None, None), "stored as owed"),
        ("UPDATE closings SET debts = '[]'", (None, None, "Ann"), "$55"),
        ("DELETE FROM postings WHERE reason = 'close'", (1, None, "Ann"), "closed with $55 in `stack`"),
        ("UPDATE nights SET status = 'open'", (2, None, None), "so is night 1"),
        ("UPDATE nights SET hands = 7 WHERE id = 1", (1, None, None), "number of hands"),
        ("DELETE FROM seats WHERE name = 'Cy'", (2, None, "Cy"), "seat"),
        ("UPDATE hand_awards SET amount = 1", (1, 2, None), "awarded in hand 1"),
        ("UPDATE lines SET state = x'ffff' WHERE id = 1", (1, 1, None), "state of the night cannot be read"),
        ("UPDATE lines SET state = pack('[]') WHERE id = 5", (1, 5, None), "state of the night cannot be read"),
        ("UPDATE entries SET record = '{}' WHERE line = 3", (1, 3, None), "log entry cannot be read"),
        ("UPDATE games SET record = ''", (1, 2, None), "game cannot be read"),
        ("UPDATE hands SET story = x'5b22ff225d'", (1, 2, None), "ruling cannot be read"),
        ("UPDATE hand_cards SET cards = 'Zz'", (1, 2, None), "cards cannot be read"),
        ("DELETE FROM players WHERE name = 'Cy'", (None, None, None), "`seats` point to rows of `players`"),
        ("DROP VIEW night_results", (None, None, None), "view `night_results` is missing"),
        ("PRAGMA ignore_check_constraints = 1; UPDATE lines SET kind = 'x'", (None, None, None), "file is damaged"),
    ],
)
def test_check_names_what_is_wrong(db, two_nights, change, place, words):
    tamper(db, change)
    found = problems(db)
    assert [each for each in found if (each.night, each.line, each.player) == place and words in each.text], found


def test_check_prints_the_place_and_changes_nothing(db, two_nights):
    tamper(db, "UPDATE postings SET player = 'Ann' WHERE line = 2 AND player = 'Bob'")
    before = files(db.parent)
    text = run("check", code=1).stdout
    assert "Night 1, line 2, Bob: The stored state has $45 in `stack`" in text
    assert max(map(len, text.split("\n"))) <= 80
    found = run_json("check", code=1)
    assert (found["ok"], list(found["problems"][0])) == (False, ["text", "night", "line", "player"])
    assert files(db.parent) == before


def test_a_backup_of_a_running_night_opens_by_itself(db, tmp_path_factory):
    copy, lines = tmp_path_factory.mktemp("safe") / "copy.db", MID_HAND + ["buyin Ann 1"] * 400
    with Terminal() as table:
        table(*MID_HAND)
        table.send(*lines[len(MID_HAND) :])
        assert run_json("backup", copy)["nights"] == 1
    assert list(copy.parent.iterdir()) == [copy]
    copied = typed_lines(copy)
    assert (copied, problems(copy)) == (lines[: max(len(copied), len(MID_HAND))], [])
    assert typed_lines(db) == lines
    with Dealer(copy) as dealer:
        dealer("fold\nexpect turn Bob")


@needs_posix
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("ledger.db", "the ledger itself"),
        ("link", "the ledger itself"),
        ("ledger.db-wal", "the ledger itself"),
        ("notes.txt", "already there"),
        ("old.db", "old.db-wal is already there"),
        (".", "is a folder"),
        ("nowhere/copy.db", "cannot be written"),
    ],
)
def test_backup_replaces_nothing(db, two_nights, name, cause):
    db.with_name("link").symlink_to(db)
    db.with_name("notes.txt").write_text("mine")
    db.with_name("old.db-wal").write_text("of another ledger")
    before = files(db.parent)
    assert cause in run("backup", db.parent / name, code=1).stderr
    assert files(db.parent) == before


@needs_linux
def test_backup_leaves_no_half_of_a_copy(db, two_nights, tmp_path_factory):
    copy = tmp_path_factory.mktemp("safe") / "copy.db"
    assert "No copy was made: the disk" in run("backup", copy, code=1, preexec_fn=lambda: limit_files(50_000)).stderr
    copy.parent.chmod(0o555)
    assert "cannot be written" in run("backup", copy, code=1, preexec_fn=obey_permissions).stderr
    copy.parent.chmod(0o755)
    whole = db.read_bytes()
    db.write_bytes(whole[:-4096] + bytes(4096))
    assert "damaged" in run("backup", copy, code=1).stderr
    assert not list(copy.parent.iterdir())
