"""Past each stated limit comes a clear refusal, under caps of 5 s of processor time and 500 MB."""

import zipfile

import pytest

from tests.helpers import needs_linux, run

resource = pytest.importorskip("resource")
pytestmark = needs_linux

MB = 1024 * 1024
SEATED = "seat Ann Bob\nbuyin all 100\n"
PHH = 'variant = "NT"\nantes = [0, 0]\nblinds_or_straddles = [1, 2]\nmin_bet = 2\nstarting_stacks = [100, 100]\n'


def capped():
    resource.setrlimit(resource.RLIMIT_CPU, (5, 5))
    resource.setrlimit(resource.RLIMIT_DATA, (500 * MB, 500 * MB))


def refusal(*arguments, **options):
    error = run(*arguments, code=1, preexec_fn=capped, **options).stderr
    assert len(error) < 1000
    return error


TOO_MUCH = {
    "line": ("play", lambda: "seat " + "Ann " * 5_000_000, "longer than 4,000 characters"),
    "name": ("play", lambda: "seat " + "A" * 41, "longer than 40 characters"),
    "title": ("play", lambda: "night " + "A" * 201, "1 to 200 characters"),
    "amount": ("play", lambda: SEATED + "buyin Ann " + "9" * 3000, "too large"),
    "stack": ("play", lambda: SEATED + "buyin Ann 1,000,000,000,000", "more than $1,000,000,000,000"),
    "pot": ("play", lambda: SEATED + "deal guts middle\n" + "in all; win deck\n" * 100, "more than $1,000,000,000,000"),
    "players": ("play", lambda: "seat " + " ".join(f"P{n}" for n in range(101)), "at most 100 players"),
    "file": ("play", lambda: "#\n" * (17 * MB), "32 MB"),
    "rows": ("import", lambda: "date,player,net\n" + "2026-03-14,Ann,0\n" * 200_001, "200,000"),
    "columns": ("import", lambda: "date," + "x," * 3000 + "\n", "2,000"),
    "actions": ("import", lambda: PHH + "actions = [" + '"p1 cc", ' * 2001 + "]\n", "2,000"),
    "millions of actions": ("import", lambda: PHH + "actions = [" + '"", ' * 8_000_000 + "]\n", "500 KB"),
    "nested lists": ("import", lambda: PHH + "actions = " + "[" * 100_000, "nested"),
    "nested keys": ("import", lambda: PHH + "a." * 100_000 + "a = 1\n", "nested"),
}


@pytest.mark.parametrize("what", TOO_MUCH)
def test_too_much_in_a_file(what, tmp_path, db):
    command, text, cause = TOO_MUCH[what]
    file = tmp_path / ("hand.phh" if text()[:7] == "variant" else "file.txt")
    file.write_text(text())
    assert cause in refusal(command, file, "--db", db)
    assert not db.exists()


@pytest.mark.parametrize("nothing", ["#\n", "\n", " \r\n", "# a comment\n", ";\n"])
def test_a_night_just_under_the_limit(nothing, tmp_path):
    (file := tmp_path / "night.txt").write_text(SEATED + nothing * (31 * MB // len(nothing)) + "buyin Ann 5\n")
    assert "$105" in run("play", file, "--save", preexec_fn=capped).stdout


def test_an_endless_file():
    assert "32 MB" in refusal("play", "/dev/zero")


def test_an_endless_line_at_the_table():
    assert "longer than 4,000" in refusal("table", input="x" * (100 * MB))


def test_a_workbook_that_unpacks_to_too_much(tmp_path):
    with zipfile.ZipFile(book := tmp_path / "nights.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("[Content_Types].xml", "<Types/>")
        archive.writestr("xl/workbook.xml", "<workbook/>")
        archive.writestr("xl/worksheets/sheet1.xml", " " * (50 * MB))
    assert "40 MB" in refusal("import", book)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("[mine]\ncards = " + "[" * 100_000, "nested"), ("[mine]\n" + "#" * 200_000, "longer than 200,000")],
    ids=["nesting", "length"],
)
def test_too_much_in_the_tables_own_games(text, cause, db):
    db.with_name("games.toml").write_text(text)
    assert cause in refusal("rules", "mine")
