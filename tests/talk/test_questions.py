"""Questions in a dealer's own words."""

import tomllib

import pytest

from tests.talk.measure import HERE, effect

CASES = tomllib.loads((HERE / "questions" / "questions.toml").read_text())


@pytest.mark.parametrize("case", CASES["question"], ids=lambda case: case["line"])
def test_a_question_is_answered_and_changes_nothing(case):
    answer, changed, _ = effect(CASES["scenes"][case["scene"]], case["line"])
    assert answer.ok, answer.error
    assert not changed
    assert [words for words in case["says"] if words.lower() not in " ".join(answer.text.lower().split())] == []
