import pytest
from click.testing import CliRunner

from referee.table.verbs import TABLE_VERBS
from scripts import docs


@pytest.mark.parametrize("name", docs.PAGES)
def test_the_generated_page_is_current(name):
    assert docs.is_current(name), "Run `python -m scripts.docs`."


def test_check_names_a_stale_page_and_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(docs, "DOCS", tmp_path)
    monkeypatch.setattr(docs, "PAGES", {"language.md": docs.language})
    page, runner = tmp_path / "language.md", CliRunner()
    page.write_text("old")
    stale = runner.invoke(docs.main, ["--check"])
    assert (stale.exit_code, page.read_text()) == (1, "old")
    assert "docs/language.md" in stale.output
    runner.invoke(docs.main)
    assert runner.invoke(docs.main, ["--check"]).exit_code == 0
    assert all(f"`{verb.examples[0]}`" in page.read_text(encoding="utf-8") for verb in TABLE_VERBS)
