import time
from datetime import date

import pytest

from referee.errors import Ambiguous, Illegal, Unreadable
from referee.formats.spreadsheets.nights import PastNight, PlayerResult
from tests.formats.past_nights import found_in, nights_in

LEDGER = """player_nickname,player_id,session_start_at,session_end_at,buy_in,buy_out,stack,net
"Ann B",aB3,2026-03-15T02:10:05.120Z,,2000,,5550,3550
"Ann",aB3,2026-03-15T01:00:00.450Z,2026-03-15T02:08:41.007Z,2000,0,0,-2000
"Bob",-7Z,,2026-03-15T03:30:12.900Z,4000,2450,0,-1550
"""
RESULTS = (PlayerResult("Ann B", 40_00, 55_50), PlayerResult("Bob", 40_00, 24_50))


def read(text, unit="cents"):
    [night] = nights_in(text.encode(), "ledger.csv", unit=unit)
    return night


@pytest.fixture
def zone(monkeypatch):
    if not hasattr(time, "tzset"):
        pytest.skip("a process on Windows cannot change its time zone")

    def move(name):
        monkeypatch.setenv("TZ", name)
        time.tzset()

    yield move
    monkeypatch.undo()
    time.tzset()


@pytest.mark.parametrize(("name", "day"), [("UTC0", 15), ("EST5", 14)])
@pytest.mark.parametrize("start", ["2026-03-15T01:00:00.450Z", "3/15/2026 1:00 AM"])
def test_sittings_add_up_under_the_latest_name_on_the_local_date(zone, name, day, start):
    zone(name)
    night = read(LEDGER.replace("2026-03-15T01:00:00.450Z", start))
    assert night == PastNight(date(2026, 3, day), "Poker Now", "$", RESULTS, paid=False, sittings=read(LEDGER).sittings)


def test_whole_chips():
    assert read(LEDGER, "whole").results[1] == PlayerResult("Bob", 4000_00, 2450_00)


def test_the_unit_must_be_given():
    with pytest.raises(Ambiguous, match="--unit cents"):
        read(LEDGER, None)


def test_columns_are_found_by_name():
    assert read("\n".join(";".join(reversed(line.split(","))) for line in LEDGER.splitlines())).results == RESULTS


@pytest.mark.parametrize("net", [3550, 3500])
def test_escrow_counts_whether_or_not_the_net_includes_it(net):
    text = LEDGER.replace("stack,", "stack,nit_escrow,").replace(",0,-", ",0,,-")
    assert read(text.replace("5550,3550", f"5500,50,{net}")).results == RESULTS


def test_a_second_id_with_the_same_name_is_the_same_player():
    assert read(LEDGER.replace('"Ann",aB3', '"ann b",other')).results == RESULTS


def test_even_if_both_sat_at_once():
    found = found_in(LEDGER.replace('"Bob"', '"Ann B"'), unit="cents")
    assert [result.player for result in found.nights[0].results] == ["Ann B"]
    assert found.notes == ["Ann B sat under 2 Poker Now ids, which are taken for one player."]


@pytest.mark.parametrize(
    ("old", "new", "kind", "message"),
    [
        ("5550,3550", "5550,3500", Illegal, r"`Ann B` \(row 2, column A\) is 3500, but .* is 3550"),
        ("5550,3550", "5600,3600", Illegal, r"\$0.50 more was won than lost"),
        ("5550,3550", "5550.5,3550.5", Unreadable, "not a whole number of cents"),
        (",stack", ",chips", Unreadable, "no `stack` column"),
        ("-7Z", "", Unreadable, "no `player_id`"),
        ("T03:30", "T33:30", Unreadable, "not a time"),
    ],
)
def test_refusals(old, new, kind, message):
    with pytest.raises(kind, match=message):
        read(LEDGER.replace(old, new))
