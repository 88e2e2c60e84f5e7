"""`-o FILE` replaces only what `referee` wrote there."""

import codecs
import shutil

import pytest

from tests.helpers import run
from tests.released.write_format_3 import WRITTEN

COMMANDS = ["export night", "export csv", "export phh", "export results", "report"]
HEADERS = "date,player,buy-in,cash-out,net,currency,title\n"


@pytest.fixture
def file(four, tmp_path):
    four("date 2026-01-02; deal holdem; f f f; close")
    return tmp_path / "out"


def is_kept(file, command):
    before = file.read_bytes()
    return "--force" in run(*command.split(), "-o", file, code=1).stderr and file.read_bytes() == before


@pytest.mark.parametrize("command", COMMANDS)
def test_a_file_is_replaced_only_by_its_own_kind(file, command):
    file.touch()
    for _ in range(2):
        run(*command.split(), "-o", file)
    mark = codecs.BOM_UTF8 if command in ("export csv", "export results") else b""
    printed = run(*command.split(), "-o", "-").stdout.encode()
    assert file.read_bytes() == mark + printed and not printed.startswith(codecs.BOM_UTF8)
    assert all(is_kept(file, other) for other in COMMANDS if other != command)


@pytest.mark.parametrize(
    "sheet",
    [
        b"date,player,net\n2026-01-02,Ann,-1.00\n2026-01-02,Bob,1.00\n",
        f"{HEADERS}2026-01-02,Ann,100,99,-1,$,\n".encode(),
        f"{HEADERS}2026-01-02,Ann,100.00,99.00,-1.00,$,\n".replace("\n", "\r\n").encode(),
        f"{HEADERS}2026-01-02,Ann,100.00,99.00,-1.00,$,,owes me\n".encode(),
        f"{HEADERS}2019-05-05,Ann,100.00,99.00,-1.00,$,\n".encode(),
        b"PK\x03\x04\xff\xfe",
        b"\n",
    ],
)
def test_the_hosts_own_sheet_needs_force(file, sheet):
    file.write_bytes(sheet)
    assert is_kept(file, "export results")
    run("export", "results", "-o", file, "--force")
    assert file.read_text("utf-8-sig") == run("export", "results").stdout


def test_a_report_keeps_a_page_that_has_its_usual_name(file, tmp_path):
    (tmp_path / "season.html").write_text("<h1>Ours</h1>")
    assert "--force" in run("report", "--all", code=1, cwd=tmp_path).stderr


def test_force_never_replaces_a_ledger(file, db):
    run("backup", file)
    for ledger in (db, file):
        assert "is a ledger" in run("export", "csv", "-o", ledger, "--force", code=1).stderr
    assert "-o" in run("export", "csv", "--force", code=2).stderr


@pytest.mark.parametrize(("kind", "name"), [("night", "1.txt"), ("phh", "1.phhs"), ("results", "results.csv")])
def test_an_export_of_the_last_release_is_replaced(db, tmp_path, kind, name):
    shutil.copy(WRITTEN / "season.sqlite", db)
    file = shutil.copy(WRITTEN / f"season-{name}", tmp_path)
    assert "is written" in run("export", kind, "-o", file).stdout
