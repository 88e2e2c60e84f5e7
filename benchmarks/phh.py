"""`referee import` of PHH hands into a new ledger, beside a pokerkit script that only replays them."""

import random
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

import tomli_w
from pokerkit import HandHistory, parse_action

from benchmarks import Figure
from referee.formats.phh.reader import each_variant, find_variant

HANDS, ROUNDS = 1500, 5
POKERKIT = """
import collections, sys, warnings
from pokerkit import HandHistory
warnings.simplefilter("ignore")
for hand in HandHistory.load_all(open(sys.argv[1], "rb")):
    assert collections.deque(hand, maxlen=1)[0].stacks == hand.finishing_stacks
"""
CHIP = 120  # Every pot divides evenly, so the two agree to the chip.


def generated(rng: random.Random, code: str) -> str:
    """A whole hand between deep stacks, as pokerkit deals it."""
    variant, count = find_variant(code), 6 if code == "NT" else 4
    fields: dict[str, Any] = {"variant": code, "antes": [CHIP * (variant.family == "stud")] * count}
    fields |= (
        {"bring_in": CHIP}
        if variant.family == "stud"
        else {"blinds_or_straddles": [2 * CHIP, 4 * CHIP, 0, 0, 0, 0][:count]}
    )
    fields |= {"small_bet": 4 * CHIP, "big_bet": 8 * CHIP} if variant.limit == "fixed" else {"min_bet": 4 * CHIP}
    fields |= {"starting_stacks": [rng.randint(2000, 4000) * CHIP for _ in range(count)], "actions": []}
    state = HandHistory(**fields).create_state()
    deck = sorted(map(repr, state.deck))
    rng.shuffle(deck)
    while state.status:
        if state.can_burn_card():
            state.burn_card("??")
        fields["actions"].append(_action(state, rng, deck))
        parse_action(state, fields["actions"][-1])
    return tomli_w.dumps(fields | {"finishing_stacks": state.stacks})


def _action(state: Any, rng: random.Random, deck: list[str]) -> str:
    """Most hands are folded early, as real ones are."""
    if (player := state.actor_index) is not None:
        if state.can_post_bring_in():
            return f"p{player + 1} pb"
        if state.checking_or_calling_amount and rng.random() < 0.55:
            return f"p{player + 1} f"
        if state.completion_betting_or_raising_count < 3 and rng.random() < 0.4:
            least = state.min_completion_betting_or_raising_to_amount
            return f"p{player + 1} cbr {least + CHIP * rng.randrange(8) * (state.betting_structure == 'No-limit')}"
        return f"p{player + 1} cc"
    if (player := state.stand_patter_or_discarder_index) is not None:
        return f"p{player + 1} sd {''.join(map(repr, state.hole_cards[player][: rng.randint(0, 2)]))}"
    if (player := state.hole_dealee_index) is not None:
        return f"d dh p{player + 1} {''.join(deck.pop() for _ in state.hole_dealing_statuses[player])}"
    if state.board_dealing_count:
        return f"d db {''.join(deck.pop() for _ in range(state.board_dealing_count))}"
    return f"p{state.showdown_index + 1} sm {''.join(map(repr, state.hole_cards[state.showdown_index]))}"


def seconds(*command: object) -> float:
    """Either fails unless every hand ends with the stacks that the file records."""
    began = time.perf_counter()
    subprocess.run([sys.executable, *map(str, command)], check=True, capture_output=True)
    return time.perf_counter() - began


def run() -> Iterator[Figure]:
    rng, codes = random.Random(1), sorted({variant.code for variant in each_variant()})
    with warnings.catch_warnings(action="ignore"):
        hands = [generated(rng, "NT" if at % 3 else codes[at // 3 % len(codes)]) for at in range(HANDS)]
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "hands.phhs")).write_text("".join(f"[{at}]\n{hand}\n" for at, hand in enumerate(hands)))
        turns = [
            (seconds("-m", "referee", "import", file, "--db", Path(folder, f"{run}.db")), seconds("-c", POKERKIT, file))
            for run in range(ROUNDS)
        ]
    ours, theirs = map(median, zip(*turns, strict=True))
    measured = f"{ours:.2f} s; pokerkit's bare replay {theirs:.2f} s: {ours / theirs:.2f} times"
    yield f"`import` of {HANDS:,} PHH hands", measured, "", True
