"""Every example in the manual is run, and must print what the page says."""

import doctest
import re
import shlex
import shutil
from contextlib import ExitStack

import pytest

from referee.night.commands import parse
from referee.table.verbs import TABLE_VERBS
from tests.helpers import ROOT, SAMPLES, Dealer, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
HEADING = re.compile(r"^#+ (.*)", re.MULTILINE)


def blocks(page, kind):
    return [text for language, text in FENCE.findall(page.read_text(encoding="utf-8")) if language == kind]


def examples(page, kind, prompt):
    """Each line that follows the prompt, with what is printed under it."""
    for block in blocks(page, kind):
        for example in re.split(f"^{re.escape(prompt)}", block, flags=re.MULTILINE)[1:]:
            line, _, printed = example.replace("\\\n", "").partition("\n")
            yield line, printed.strip("\n")


def pages_with(kind, prompt):
    return pytest.mark.parametrize("page", [p for p in PAGES if any(examples(p, kind, prompt))], ids=lambda p: p.name)


def assert_matches(printed, expected, line):
    """A line of three dots stands for any lines."""
    pattern = "".join("(?:.*\n)*?" if each == "..." else re.escape(each) + " *\n" for each in expected.split("\n"))
    assert re.fullmatch(pattern, printed.strip("\n") + "\n"), f"{line}\n{printed}"


@pages_with("console", "$ ")
def test_commands(page, tmp_path):
    for folder in (SAMPLES, ROOT / "docs"):
        shutil.copytree(folder, tmp_path / folder.name)
    for line, expected in examples(page, "console", "$ "):
        command, *arguments = shlex.split(line)
        assert command == "referee"
        done = run(*arguments, cwd=tmp_path)
        assert_matches(done.stdout + done.stderr, expected, line)


@pages_with("text", "> ")
def test_lines_at_the_table(page):
    with ExitStack() as nights:
        for line, expected in examples(page, "text", "> "):
            if line.startswith("seat Ann Bob"):
                dealer = nights.enter_context(Dealer(None))
            answer = dealer.table.take(line)
            assert_matches(answer.error or answer.text, expected, line)


def test_the_python_api(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    session = "\n".join(blocks(ROOT / "docs" / "python.md", "pycon"))
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(session, {}, "python.md", None, 0))
    assert result.attempted
    assert not result.failed


def test_every_line_on_the_card_can_be_read(four):
    lines = re.findall(r"`([^`]+)`", (ROOT / "docs" / "card.md").read_text(encoding="utf-8"))
    assert len(lines) > 40
    for line in lines:
        assert line.startswith("referee ") or all(
            parse(four.night, sentence, TABLE_VERBS) for sentence in line.split(";")
        )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8"))
    for target, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", prose):
        file = page.parent / (target or page.name)
        text = file.read_text(encoding="utf-8", errors="replace").lower()  # It may be a picture.
        assert heading in ["", *(re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in HEADING.findall(text))], (
            target
        )


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name}" not in readme] == []
