"""Each trouble gets a clear message, leaves the file as it was, and lets the same table go on afterwards."""

import shutil
import signal
import sqlite3
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from referee.ledger import connect
from referee.ledger.upgrade import MIGRATIONS
from tests.helpers import Dealer, needs_linux, needs_posix, run, run_json
from tests.ledger.terminals import (
    CLOSED,
    MID_HAND,
    Terminal,
    files,
    limit_files,
    obey_permissions,
    problems,
    tamper,
    typed_lines,
)
from tests.terminal import Terminal as Prompt

DAMAGE = {
    "noise": lambda data: b"not a ledger at all\n" * (len(data) // 20),
    "cut short": lambda data: data[:8192],
    "cut to a byte": lambda data: data[:1],
    "pages zeroed": lambda data: data[:4096] + bytes(len(data) - 4096),
}


@pytest.fixture
def mid_hand(db):
    """A table with some lines in the file itself, and the newest still in the log."""
    with Dealer(db) as first:
        first("\n".join(MID_HAND[:3]))
    with Terminal() as table:
        table(*MID_HAND[3:])
        yield table


def goes_on(table, db):
    answer = table("fold")
    assert (answer["turn"], answer["pot"]) == ("Bob", "15.00")
    assert typed_lines(db) == [*MID_HAND, "fold"]
    assert problems(db) == []


@needs_linux
@pytest.mark.parametrize("room", [0, 5000])
def test_a_full_disk(db, mid_hand, room):
    before = db.read_bytes()
    limit_files(Path(f"{db}-wal").stat().st_size + room, mid_hand.process.pid)
    for line in ("fold", "undo", "fold; call"):
        assert "disk is full" in mid_hand.refused(line)
    assert mid_hand("status")["turn"] == "Ann"
    assert (db.read_bytes(), typed_lines(db)) == (before, MID_HAND)
    limit_files(None, mid_hand.process.pid)
    goes_on(mid_hand, db)


@needs_linux
def test_a_disk_too_full_for_a_new_ledger(db):
    with Terminal() as table:
        table("status")
        for room in (0, 20_000):
            limit_files(room, table.process.pid)
            assert "disk is full" in table.refused(MID_HAND[0])
        limit_files(None, table.process.pid)
        table(*MID_HAND)
        goes_on(table, db)


@needs_linux
@pytest.mark.parametrize("locked", ["folder", "file"])
def test_read_only(db, locked):
    with Dealer(db) as first:
        first("\n".join(MID_HAND))
    before, path = files(db.parent), db if locked == "file" else db.parent
    path.chmod(0o555)
    try:
        assert "Dee" in run("balances", preexec_fn=obey_permissions).stdout
        with Terminal(preexec_fn=obey_permissions) as table:
            assert "read-only" in table.refused("fold")
            assert table("status")["turn"] == "Ann"
            assert (files(db.parent), len(list(db.parent.iterdir()))) == (before, 1)
            path.chmod(0o755)
            goes_on(table, db)
    finally:
        path.chmod(0o755)


@needs_linux
def test_a_read_only_folder_with_no_ledger_yet(db):
    db.parent.chmod(0o555)
    with Terminal(preexec_fn=obey_permissions) as table:
        refusal = table.refused(MID_HAND[0])
        db.parent.chmod(0o755)
        assert "read-only" in refusal
        table(*MID_HAND)
        goes_on(table, db)


def test_locked(db, dealer, monkeypatch):
    monkeypatch.setattr(connect, "PATIENCE", 0.05)
    dealer("\n".join(MID_HAND))
    with closing(sqlite3.connect(db, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert "locked by another program" in dealer.refused("fold")
    dealer("fold\nexpect turn Bob")


@pytest.mark.parametrize("damage", DAMAGE)
def test_damaged_under_a_running_table(db, mid_hand, damage):
    whole = db.read_bytes()
    db.write_bytes(damaged := DAMAGE[damage](whole))
    for _ in range(2):
        assert "damaged" in mid_hand.refused("fold")
    assert mid_hand("status")["turn"] == "Ann"
    assert db.read_bytes() == damaged
    db.write_bytes(whole)
    goes_on(mid_hand, db)


def test_leaving_does_not_fold_the_log_into_a_damaged_file(db, mid_hand):
    whole = db.read_bytes()
    db.write_bytes(damaged := DAMAGE["pages zeroed"](whole))
    mid_hand("quit")
    mid_hand.process.wait()
    assert db.read_bytes() == damaged
    db.write_bytes(whole)
    assert typed_lines(db) == MID_HAND


@needs_posix
@pytest.mark.parametrize("way", ["moved", "deleted", "emptied"])
def test_gone_and_put_back(db, mid_hand, way):
    whole, away = db.read_bytes(), db.with_name("away")
    {"moved": lambda: db.rename(away), "deleted": db.unlink, "emptied": lambda: db.write_bytes(b"")}[way]()
    assert "moved, emptied or deleted" in mid_hand.refused("fold")
    assert not db.exists() or not db.read_bytes()
    away.rename(db) if way == "moved" else db.write_bytes(whole)
    goes_on(mid_hand, db)


@needs_posix
def test_deleted_for_good_and_rescued(db, mid_hand):
    for path in db.parent.iterdir():
        path.unlink()
    refusal = mid_hand.refused("fold")
    (rescued,) = db.parent.iterdir()
    assert rescued.name in refusal
    rescued.rename(db)
    goes_on(mid_hand, db)


def test_a_newer_release_takes_over_a_running_table(db, mid_hand):
    tamper(db, "PRAGMA user_version = 99")
    assert "newer release" in mid_hand.refused("fold")
    tamper(db, f"PRAGMA user_version = {len(MIGRATIONS)}")
    goes_on(mid_hand, db)


@needs_posix
def test_a_strike_in_the_hand_outlives_the_trouble(db, dealer):
    dealer("\n".join([*MID_HAND, "buyin Ann 5", "strike 5"]))
    db.rename(away := db.with_name("away"))
    assert not dealer.table.take("fold").ok
    away.rename(db)
    dealer("fold\nexpect turn Bob\nexpect stack Ann 99")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        *[(lambda db, how=how: db.write_bytes(how(db.read_bytes())), "damaged") for how in DAMAGE.values()],
        (lambda db: (db.unlink(), tamper(db, "CREATE TABLE songs (title)")), "not a ledger"),
        (lambda db: (db.unlink(), tamper(db, "PRAGMA user_version = 1")), "not a ledger"),
        (lambda db: tamper(db, "PRAGMA user_version = 99"), "newer release"),
    ],
)
def test_a_file_that_will_not_do_is_left_untouched(db, spoil, cause):
    with Dealer(db) as dealer:
        dealer(CLOSED)
    spoil(db)
    before = files(db.parent)
    assert cause in run("table", input="seat Ann\n", code=1).stderr
    assert cause in " ".join(run("check", code=1).stdout.split())
    assert files(db.parent) == before


def test_a_folder_is_no_ledger(tmp_path):
    assert "is a folder" in run("table", "--db", tmp_path, input="seat Ann\n", code=1).stderr


def test_readers_neither_make_nor_change_the_file(db):
    run("nights")
    run("table", input="status\nundo\n", code=1)
    assert "no ledger" in run("check", code=1).stderr
    assert not list(db.parent.iterdir())
    with Dealer(db) as dealer:
        dealer(CLOSED)
    before = files(db.parent), db.stat().st_mtime_ns
    run("balances")
    assert (files(db.parent), db.stat().st_mtime_ns) == before
    assert list(db.parent.iterdir()) == [db]


@needs_posix
def test_a_path_with_odd_characters_behind_a_link(tmp_path):
    (link := tmp_path / "link.db").symlink_to(real := tmp_path / "new folder" / "Zoë's ?mode=ro #1 100%.db")
    with Dealer(link) as dealer:
        dealer(CLOSED)
        assert len(typed_lines(link)) == len(typed_lines(real)) == 3


@needs_posix
@pytest.mark.parametrize("way", ["SIGHUP", "SIGTERM", "SIGINT", "quit"])
@pytest.mark.parametrize("watched", [False, True])
def test_leaving_makes_one_whole_file(db, mid_hand, way, watched):
    with closing(sqlite3.connect(db)) as other:
        if watched:
            other.execute("SELECT count(*) FROM lines").fetchall()
        mid_hand.send(way) if way == "quit" else mid_hand.process.send_signal(getattr(signal, way))
        mid_hand.process.wait(60)
        assert watched or list(db.parent.iterdir()) == [db]
        assert typed_lines(Path(shutil.copy(db, db.with_name("copy.db")))) == MID_HAND


def test_the_file_is_whole_while_the_prompt_waits(db):
    run("table", input=MID_HAND[0])
    with Prompt("table", "--db", db) as table:
        table.type("deal holdem", "to act")
        assert typed_lines(Path(shutil.copy(db, db.with_name("copy.db"))))[-1] == "deal holdem"
        table.child.ptyproc.fileobj.close()  # The window is closed.
        table.child.wait()
    assert sorted(path.name for path in db.parent.iterdir()) == ["copy.db", db.name]


@pytest.fixture
def crashed(db, mid_hand):
    """The newest lines are in a log that has no index."""
    mid_hand.process.kill()
    mid_hand.process.wait()
    Path(f"{db}-shm").unlink()


@needs_linux
@pytest.mark.parametrize("log", [False, True])
def test_reading_needs_no_room(db, request, log):
    if log:
        request.getfixturevalue("crashed")
    else:
        run("table", input="\n".join(MID_HAND))
    full = {"preexec_fn": lambda: limit_files(0)}
    assert "Dee" in run("balances", **full).stdout
    assert "raise to 6" in run("export", "night", **full).stdout
    assert run_json("check", **full)["lines"] == len(MID_HAND)


@needs_linux
def test_a_log_without_its_index_in_a_read_only_folder(db, crashed, tmp_path_factory):
    before, copy = files(db.parent), tmp_path_factory.mktemp("safe") / "copy.db"
    db.parent.chmod(0o555)
    try:
        run("backup", copy, preexec_fn=obey_permissions)
    finally:
        db.parent.chmod(0o755)
    assert (typed_lines(copy), files(db.parent)) == (MID_HAND, before)


@needs_linux
@pytest.mark.parametrize("command", ["report", "export night"])
def test_half_a_file_never_replaces_a_good_one(db, command, tmp_path_factory):
    run("table", input=CLOSED)
    (file := tmp_path_factory.mktemp("pages") / "night.txt").write_text("last week's")
    assert "night.txt" in run(*command.split(), "-o", file, code=1, preexec_fn=lambda: limit_files(20)).stderr
    assert files(file.parent) == {file.name: b"last week's"}


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\server\share\our game.db"), "file:////server/share/our%20game.db"),
        (PureWindowsPath(r"C:\poker\#1.db"), "file:///C:/poker/%231.db"),
        (PurePosixPath("/poker/a?.db"), "file:///poker/a%3F.db"),
    ],
)
def test_sqlite_is_given_no_host(path, uri):
    assert connect.uri_of(path) == uri
