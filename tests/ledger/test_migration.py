"""Today's format, as a later release with one more migration will find it."""

import os
import shutil
import sqlite3
import zlib
from contextlib import closing

import pytest

from referee.errors import LedgerTrouble
from referee.ledger import upgrade
from referee.ledger.file import Ledger
from tests.helpers import ROOT, Dealer, needs_posix, run
from tests.ledger.terminals import MID_HAND, files, problems, typed_lines

VENUE = "ALTER TABLE nights ADD COLUMN venue TEXT;\nUPDATE nights SET venue = 'home; as ever';\n"
TODAY = len(upgrade.MIGRATIONS)


@pytest.fixture
def release(db, tmp_path_factory, monkeypatch):
    with Dealer(db) as dealer:
        dealer("\n".join(MID_HAND))

    def release(script):
        (migration := tmp_path_factory.mktemp("release") / "next.sql").write_text(script)
        monkeypatch.setattr(upgrade, "MIGRATIONS", [*upgrade.MIGRATIONS[:TODAY], migration])

    return release


def version(db):
    with closing(sqlite3.connect(db)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


def copies(db):
    return sorted(db.parent.glob(f"{db.stem}-format-{TODAY}-*.db"))


def test_a_ledger_that_was_restored_and_used_is_copied_afresh(db, release, monkeypatch):
    os.utime(db, (0, 1_000_000_000))
    release(VENUE)
    with Dealer(db) as dealer:
        dealer("buyin Ann 1")
    monkeypatch.setattr(upgrade, "MIGRATIONS", upgrade.MIGRATIONS[:TODAY])
    shutil.copy(copies(db)[0], db)
    with Dealer(db) as dealer:
        dealer("buyin Ann 2")
    release(VENUE)
    with Dealer(db) as dealer:
        dealer("buyin Ann 3")
    assert [typed_lines(copy) for copy in copies(db)] == [MID_HAND, [*MID_HAND, "buyin Ann 2"]]


def test_a_reader_sees_the_new_format_and_leaves_the_file_in_the_old(db, release):
    release(VENUE)
    before = files(db.parent)
    with Ledger(db, read_only=True) as ledger:
        assert ledger.value("SELECT venue FROM nights") == "home; as ever"
    assert problems(db) == []
    assert files(db.parent) == before


def test_the_first_write_migrates_and_the_old_release_then_refuses(db, release):
    release(VENUE)
    with Dealer(db) as dealer:
        dealer("fold\nexpect turn Bob")
    assert (version(db), typed_lines(db), problems(db)) == (TODAY + 1, [*MID_HAND, "fold"], [])
    assert "newer release" in run("balances", code=1).stderr


def test_the_old_release_can_open_the_copy_that_an_upgrade_leaves(db, release):
    assert not list(db.parent.glob("*-format-*"))
    release(VENUE)
    with Dealer(db) as dealer:
        dealer("fold")
    (copy,) = copies(db)
    assert (version(copy), typed_lines(copy)) == (TODAY, list(MID_HAND))
    run("check", "--db", copy)


@needs_posix
def test_the_copy_is_beside_the_ledger_and_not_beside_a_link_to_it(db, release):
    release(VENUE)
    (folder := db.parent / "links").mkdir()
    (link := folder / "friday.db").symlink_to(db)
    with Dealer(link) as dealer:
        dealer("fold")
    assert [*map(version, copies(db))] == [TODAY]
    assert list(folder.iterdir()) == [link]


def test_a_migration_that_fails_leaves_no_half_of_itself(db, release):
    release(VENUE + "UPDATE nowhere SET nothing = 1;\n")
    before = files(db.parent)
    with Ledger(db) as ledger, pytest.raises(LedgerTrouble), ledger.writing():
        pass
    (copy,) = copies(db)
    copy.unlink()
    assert files(db.parent) == before


def test_the_words_that_records_are_packed_with_never_change():
    words = b"".join((ROOT / "referee" / "ledger" / "packing.words").read_bytes().splitlines())
    assert zlib.crc32(words) == 3559497428
