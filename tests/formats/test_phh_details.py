"""A PHH hand's date, names, currency and size: each is kept as it is written, or the answer says otherwise."""

import tomllib

import pytest
import tomli_w

from referee.errors import Refused
from referee.formats.phh.details import fingerprint_of
from referee.formats.phh.reader import in_parts, read_history
from tests.formats.test_phh import DEAL, STUD, hand, played
from tests.helpers import run, run_json

FOLDS = f"{DEAL}, p3 f, p1 f"


@pytest.fixture
def imported(tmp_path):
    def imported(fields, *options, code=0):
        (file := tmp_path / "hands.toml").write_text(tomli_w.dumps(fields), encoding="utf-8")
        return run("import", file, *options, code=code)

    return imported


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"month": 13}, "no date with `year = 2024`, `month = 13`"),
        ({"year": 2023, "month": 2, "day": 29}, "no date"),
        ({"day": 0}, "no date"),
        ({"year": 10**18}, "no date"),
        ({"year": "2024"}, "`year`: It must be a whole number"),
        ({"month": True}, "`month`: It must be a whole number"),
        ({"players": ["Ann", "ann ", "Cy"]}, "p1 and p2 are both called `ann`"),
        ({"players": ["x" * 40 + "1", "Bob", "x" * 40 + "2"]}, "p1 and p3 are both called"),
        ({"players": ["Ann", "Bob"]}, "`players`: It must be a list"),
        ({"players": ["Ann", "Bob", 3]}, "`players`: It must be a list"),
        ({"currency": "play money 2"}, "`--currency` gives another"),
    ],
)
def test_what_cannot_be_true_is_refused(imported, fields, reason):
    for options in ([], ["--check"]):
        assert reason in " ".join(imported(hand(FOLDS, **fields), *options, code=1).stderr.split())
    assert run_json("nights") == []


@pytest.mark.parametrize(
    ("fields", "warning"),
    [
        ({"players": ["x" * 50, "Bob", "Cy"]}, "The name"),
        ({"players": ['Al "Ace"', "Bob", "Cy"]}, "The name"),
        ({"event": "x" * 300}, "The title"),
        ({"event": ["Main"]}, "`event` is not text"),
        ({"day": 5}, "no `month`"),
    ],
)
def test_what_is_changed_is_said_once(imported, fields, warning):
    hands = {str(number): hand(FOLDS, hand=number, **fields) for number in (1, 2)}
    assert " ".join(imported(hands).stderr.split()).count(warning) == 1


def test_a_name_like_a_stand_in_is_kept_and_its_fingerprint_is_as_released(imported):
    fields = hand(FOLDS, players=["PHH seat 2", "PHH seat 1", ""])
    imported(fields)
    assert run_json("balances")["net"]["PHH seat 2"] == "-1.00"
    assert fingerprint_of(read_history(fields)) == "281067549852899effc3df09"
    assert (
        fingerprint_of(read_history(hand(FOLDS, players=["Ann", "", "x" * 50], seats=[4, 5, 6])))
        == "25892762dc928b38078131a4"
    )


@pytest.mark.parametrize("currency", ["$", "€", "zł", "R$", "kr", "MXN", "USD", "eur", "chips"])
def test_a_currency_survives_export_and_import(four, tmp_path, currency):
    four(f"house currency {currency}\ndeal holdem; f f f")
    exported = run("export", "phh").stdout
    assert len(tomllib.loads(exported)["1"].get("currency_symbol", "$")) == 1
    run("import", "-", "--db", tmp_path / "other.db", input=exported)
    assert run_json("balances", "--db", tmp_path / "other.db")["currency"] == currency


@pytest.mark.parametrize(("options", "currency"), [([], "MXN"), (["--currency", "€"], "€")])
def test_pesos_are_not_dollars(imported, options, currency):
    imported(hand(FOLDS, currency="MXN", currency_symbol="$"), *options)
    assert run_json("balances")["currency"] == currency


def test_two_who_were_merged_are_exported_under_their_own_names(four, tmp_path):
    four("deal holdem; f f f")
    run("players", "merge", "Bob", "Ann")
    run("import", "-", "--db", tmp_path / "other.db", input=run("export", "phh").stdout)
    assert run_json("balances", "--db", tmp_path / "other.db")["net"]["Bob"] == "1.00"


@pytest.mark.parametrize("place", [None, 0, 1, 2])
@pytest.mark.parametrize(
    ("notes", "fits"),
    [("x" * 499_000, True), ("x" * 501_000, False), ("ł" * 300_000, False)],
    ids=["under", "over", "in bytes"],
)
def test_the_limit_holds_for_each_hand(place, notes, fits):
    large = hand(FOLDS, _notes=notes)
    text = tomli_w.dumps(large if place is None else {str(n): large if n == place else hand(FOLDS) for n in range(3)})
    if fits:
        assert "".join(in_parts(text)) == text
    else:
        with pytest.raises(Refused, match="more than 500 KB"):
            in_parts(text)


# p1 and p3 come to show the same ranks, and p3 has the spades. p2 shows less.
HIGH = "d dh p1 ????Kc, d dh p2 ????2d, d dh p3 ????Ks, p2 pb, p3 cc, p1 cc, d dh p1 9c, d dh p2 3d, d dh p3 9s"
LOW = "d dh p1 ????2s, d dh p2 ????Kd, d dh p3 ????2c, p2 pb, p3 cc, p1 cc, d dh p1 5s, d dh p2 Qd, d dh p3 5c"


@pytest.mark.parametrize(("variant", "start"), [("F7S", HIGH), ("F7S/8", HIGH), ("FR", LOW)])
def test_either_of_equal_up_cards_opens_and_no_other(variant, start):
    fields = STUD | {"variant": variant}
    assert played(f"{start}, p1 cbr 4, p2 f, p3 f", **fields).won == [400, -200, -200]
    assert played(f"{start}, p3 cbr 4, p1 f, p2 f", **fields).won == [-200, -200, 400]
    with pytest.raises(Refused, match="p1's turn"):
        played(f"{start}, p2 cbr 4, p3 f, p1 f", **fields)


def test_a_hand_that_opened_by_suit_is_stored_and_replays(imported):
    imported(hand(f"{HIGH}, p3 cbr 4, p1 f, p2 f", **STUD))
    assert run_json("play", "-", input=run("export", "night").stdout)["net"]["PHH seat 3"] == "4.00"
    assert "equal up cards" in " ".join(run("export", "phh").stderr.split())
    assert run_json("check")["ok"]
