"""However a file is damaged, it is refused or its nights add up."""

import random
import re

import pytest

from referee.errors import Refused
from tests.formats.past_nights import nights_in
from tests.formats.test_spreadsheets import LAYOUTS
from tests.formats.test_spreadsheets_poker_now import LEDGER
from tests.formats.test_spreadsheets_workbook import APRIL, MARCH, workbook

SAMPLES = [*LAYOUTS.values(), *[LEDGER] * 4]
SCRAPS = [
    *',;\t\n"-().€\x1b\u0301²٣İ',
    *("", "Total", "Date", "Player", "Net", "sep=", "=A1", "1e99", "9" * 50, "1.234", "45366", "1/2/24"),
    *("0001-01-01T00:00+23:00", "9999-12-31", "2024-03-15T25:61Z", "1900-01-01T00:00+23:59"),
]


def damaged(rng):
    pieces = re.split(r"([,;\t\n])", rng.choice(SAMPLES))
    for _ in range(rng.randint(1, 5)):
        at = rng.randrange(len(pieces))
        pieces[at : at + rng.choice([0, 1, 1, 4])] = [rng.choice(rng.choice([SCRAPS, pieces]))]
    return "".join(pieces)


def assert_refused_or_sound(data, rng):
    try:
        nights = nights_in(data, "f", unit="cents", dates=rng.choice([None, "dmy"]))
    except Refused as refusal:
        assert str(refusal).replace("\n", "").isprintable()
        return
    for night in nights:
        assert sum(result.cashed - result.bought for result in night.results) == 0
        assert all(r.bought >= 0 and r.cashed >= 0 and 0 < len(r.player) <= 40 for r in night.results)


@pytest.mark.parametrize("seed", range(3))
def test_damaged_text(seed):
    rng = random.Random(seed)
    for _ in range(400):
        assert_refused_or_sound(damaged(rng).encode(), rng)


def test_damaged_cells_in_a_workbook():
    rng = random.Random(1)
    for _ in range(25):
        rows = [line.split(",") for line in damaged(rng).replace("\x1b", "").splitlines()]
        assert_refused_or_sound(workbook({"A": rows, "B": rng.choice([APRIL, []])}), rng)


def test_damaged_bytes():
    rng = random.Random(1)
    for sample in [workbook({"S": MARCH}), LEDGER.encode("utf-16")] * 60:
        data = bytearray(sample)
        data[rng.randrange(len(data))] = rng.randrange(256)
        assert_refused_or_sound(bytes(data), rng)
