"""Two nights that the host has said are different are never again taken for one."""

import pytest

from tests.helpers import run, run_json


def store(how, won, *options, code=0):
    if how == "import":
        sheet = f"date,player,net\n2026-01-02,Ann,{won}\n2026-01-02,Bob,-{won}\n"
        return run("import", "-", *options, input=sheet, code=code)
    night = f"date 2026-01-02; seat Ann Bob; buyin all 50; count Ann {50 + won} Bob {50 - won}; close"
    return run("play", "-", "--save", *options, input=night, code=code)


@pytest.mark.parametrize("how", ["import", "play"])
def test_another_is_remembered_for_those_nights_only(how):
    store(how, 10)
    store(how, 20, "--another")
    store(how, 30, "--another")
    assert run_json("check")["alike"] == []
    for verb, night in (("remove", 1), ("remove", 2), ("restore", 2), ("restore", 1)):
        run("nights", verb, night)
    assert "--another" in store(how, 40, code=1).stderr
    store(how, 40, "--replace")
    assert run_json("check")["alike"] == []


def test_restore_takes_her_word_for_a_pair_that_check_names():
    for won in (10, 20):
        run("table", input=f"date 2026-01-02; seat Ann Bob; buyin all 50; count Ann {50 + won} Bob {50 - won}; close")
    assert run_json("check")["alike"] == [[1, 2]]
    run("nights", "remove", 2)
    run("nights", "restore", 2, "--another")
    assert run_json("check")["alike"] == []


def test_a_night_and_its_replacement_are_still_one_game():
    store("import", 10)
    store("import", 20, "--replace")
    run("nights", "restore", 1, "--another")
    store("import", 20, "--replace", "--unpaid")
    assert "night 3" in run("nights", "restore", 2, code=1).stderr
