"""Whatever is typed, it is taken or refused in plain text, and a refusal changes nothing.

Plain lines, descriptions, spreadsheets and PHH hands are fuzzed beside their other tests.
"""

import os
import random

import pytest

from referee.errors import Refused
from tests.formats.past_nights import found_in
from tests.formats.test_spreadsheets import LAYOUTS
from tests.helpers import Dealer
from tests.talk.measure import HERE, pairs_in

SEEDS = range(int(os.environ.get("FUZZ_SEEDS", 2)))
SCRAPS = [
    *"\"'|#;,./=-+%$()[]?!:*\\\x00\x1b\u0301\u202e²٣İß",
    *("0", "00", "-1", ".001", "1e9", "1k", "1,000", "9" * 30, "1/0", "0/0", "1//2", "5:61", "nan", "inf", "100%"),
]
SAID = [(scene, typed) for path in sorted(HERE.glob("*.toml")) for scene, typed, _ in pairs_in(path)]
WORDS = sorted({word for _, typed in SAID for word in typed.split()})
TOURNAMENT = [
    "levels 25/50 50/100 break 100/200/200",
    "levels from 50/100",
    "levels minutes 20",
    "level 4",
    "level break",
    "blinds up",
    "clock set 7",
    "clock start",
    "payouts 50/30/20",
    "payouts 60 40",
    "addon Ann 10 chips 2500",
    "bust Bob by Ann",
    "cancel; tournament 20 chips 5000 cash bounty 5 minutes 15 hours 3",
    "icm",
    "tournament",
]


def mangled(chance, line, others):
    words = line.split()
    for _ in range(chance.randint(1, 3)):
        at, new = chance.randrange(len(words) + 1), chance.choice(chance.choice([SCRAPS, others]))
        glued = "".join(words[at : at + 1]) + new
        words[at : at + chance.randint(0, 1)] = chance.choice([[new], [new], [glued], []])
    return " ".join(words)


def assert_taken_or_refused(dealer, line):
    before = dealer.night.mark, dealer.table.journal.length()
    answer = dealer.table.take(line)
    assert answer.ok or (dealer.night.mark, dealer.table.journal.length()) == before, line
    assert (answer.error or answer.text).replace("\n", "").isprintable(), line
    assert dealer.table.take("status").ok, line


@pytest.mark.parametrize("seed", SEEDS)
def test_a_dealers_words(seed):
    chance = random.Random(seed)
    for scene, typed in chance.sample(SAID, 40):
        with Dealer(None) as dealer:
            dealer(scene.replace("; ", "\n"))
            for _ in range(10):
                assert_taken_or_refused(dealer, mangled(chance, typed, WORDS))


@pytest.mark.parametrize("seed", SEEDS)
def test_levels_and_payouts(seed):
    chance, words = random.Random(seed), " ".join(TOURNAMENT).replace("/", " ").split()
    for _ in range(10):
        with Dealer(None) as dealer:
            dealer("seat Ann Bob Cy Dee Eve; tournament 20 chips 5000")
            for line in chance.choices(TOURNAMENT, k=60):
                assert_taken_or_refused(dealer, mangled(chance, line, words) if chance.random() < 0.8 else line)


@pytest.mark.parametrize("seed", SEEDS)
def test_columns(seed):
    chance, meanings = random.Random(seed), ["date", "player", "in", "out", "net", "title", "skip", "", "x"]
    for _ in range(400):
        sheet = chance.choice([*LAYOUTS.values()])
        cells = [*sheet.replace("\n", ",").split(",")[:12], *chance.sample(SCRAPS, 2)]
        columns = ",".join(f"{chance.choice(meanings)}={chance.choice(cells)}" for _ in range(chance.randint(1, 3)))
        try:
            nights = found_in(sheet, columns=columns).nights
        except Refused as refusal:
            assert str(refusal).replace("\n", "").isprintable(), columns
        else:
            assert all(sum(each.cashed - each.bought for each in night.results) == 0 for night in nights), columns
