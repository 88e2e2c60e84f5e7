"""Invented hands, for each of the format's corners; and the real ones, where they are at hand."""

import json
import random
import tomllib
from decimal import Decimal

import pytest
import tomli_w

from referee.errors import Refused
from referee.formats.phh.details import fingerprint_of, session_of
from referee.formats.phh.reader import hands_in, read_history
from referee.formats.phh.replay import replay
from tests.helpers import OUTSIDE, needs_outside_data, run

INF = Decimal("inf")
DEAL = "d dh p1 AsAd, d dh p2 KsKd, d dh p3 7c2d"
RUN_OUT = "d db 3h8cJd, d db 4s, d db 9h"
HOLDEM = {
    "variant": "NT",
    "antes": [0, 0, 0],
    "blinds_or_straddles": [1, 2, 0],
    "min_bet": 2,
    "starting_stacks": [100, 100, 100],
}
HEADS_UP = {"antes": [0, 0], "blinds_or_straddles": [1, 2], "starting_stacks": [100, 100]}
BADUGI = HEADS_UP | {"variant": "FB", "small_bet": 2, "big_bet": 4}
STUD = {"variant": "F7S", "antes": [1, 1, 1], "bring_in": 1, "small_bet": 4, "big_bet": 8}
BADUGI_DEAL = "d dh p1 As2d3hKh, d dh p2 4s5d6h7c, p2 cc, p1 cc"


def hand(actions, **fields):
    """It has a date, since hands without one would fall into two nights if midnight came during their import."""
    return HOLDEM | {"year": 2024} | fields | {"actions": actions.split(", ")}


def played(actions, **fields):
    return replay(read_history(hands_in(tomli_w.dumps(hand(actions, **fields)))[""]))


ALL_IN = f"{DEAL}, p3 f, p1 cbr 100, p2 cc, p1 sm -, p2 sm KdKs, {RUN_OUT}"
WHOLE_HANDS = {
    "sm -, before the board": (ALL_IN, {}, [100, -100, 0]),
    "comments": (f"# start, {DEAL} # dealt, , p3   f #gone, p1 f", {}, [-1, 1, 0]),
    "a muck": (f"{DEAL}, p3 f, p1 cbr 100, p2 cc, {RUN_OUT}, p1 sm, p2 sm KsKd", {}, [-100, 100, 0]),
    "showing nothing": (
        f"d dh p1 ????, d dh p2 ????, d dh p3 ????, p3 f, p1 cbr 100, p2 cc, p1 sm ????, p2 sm KsKd, {RUN_OUT}",
        {},
        [-100, 100, 0],
    ),
    "a show after the folds": (f"{DEAL}, p3 f, p1 f, p2 sm KsKd", {}, [-1, 1, 0]),
    "a straddle": (f"{DEAL}, p1 f, p2 f", {"blinds_or_straddles": [1, 2, 4]}, [-1, -2, 3]),
    "a button straddle": (
        f"{DEAL}, d dh p4 ????, p1 f, p2 f, p3 f",
        {"blinds_or_straddles": [1, 2, 0, 4], "antes": [0] * 4, "starting_stacks": [100] * 4},
        [-1, -2, 0, 3],
    ),
    "a lone big blind": (f"{DEAL}, p2 f, p3 f", {"blinds_or_straddles": [2, 0, 0]}, [0, 0, 0]),
    "a newcomer's post": (f"{DEAL}, p3 cc, p1 f, p2 cbr 6, p3 f", {"blinds_or_straddles": [1, 2, -2]}, [-1, 3, -2]),
    "heads-up is reversed": ("d dh p1 AsAd, d dh p2 KsKd, p2 f", HEADS_UP, [1, -1]),
    "and so are its antes": ("d dh p1 AsAd, d dh p2 KsKd, p2 cbr 6, p1 f", HEADS_UP | {"antes": [0, 5]}, [-7, 7]),
    "dead antes all go to a short stack": (
        f"{DEAL}, p3 f, p1 sm -, p2 sm -, {RUN_OUT}",
        {"antes": [5, 5, 5], "starting_stacks": [3, 100, 100]},
        [11, -6, -5],
    ),
    "trimmed antes do not": (
        f"{DEAL}, p3 f, p1 sm -, p2 sm -, {RUN_OUT}",
        {"antes": [5, 5, 5], "starting_stacks": [3, 100, 100], "ante_trimming_status": True},
        [6, -1, -5],
    ),
    "a big-blind ante": (f"{DEAL}, p3 cbr 6, p1 f, p2 f", {"antes": [0, 3, 0]}, [-1, -5, 6]),
    "trimmed, it goes back": (
        f"{DEAL}, p3 cbr 6, p1 f, p2 f",
        {"antes": [0, 3, 0], "ante_trimming_status": True},
        [-1, -2, 3],
    ),
    "a button ante": (f"{DEAL}, p3 f, p1 f", {"antes": [0, 0, 3]}, [-1, 4, -3]),
    "unknown stacks": (f"{DEAL}, p3 cbr 5000, p1 f, p2 f", {"starting_stacks": [INF] * 3}, [-1, -2, 3]),
    "one known stack, all-in": (
        f"{DEAL}, p3 cbr 50, p1 cc, p2 f, p1 sm -, p3 sm -, {RUN_OUT}",
        {"starting_stacks": [20, INF, INF]},
        [22, -2, -20],
    ),
    "a short raise that covers all": (
        f"{DEAL}, p3 f, p1 cbr 20, p2 cbr 25, p1 cc, p1 sm -, p2 sm -, {RUN_OUT}",
        {"starting_stacks": [25, 100, 100]},
        [25, -25, 0],
    ),
    "a check with nobody left to bet": (
        f"{DEAL}, p3 cc, p1 f, p2 cc, p2 sm -, p3 sm -, {RUN_OUT}",
        {"starting_stacks": [100, 100, 2]},
        [-1, 3, -2],
    ),
    "winnings, less a rake": (ALL_IN, {"winnings": [197, 0, 0]}, [100, -100, 0]),
    "half a chip out": (ALL_IN, {"finishing_stacks": [199.5, 0.5, 100]}, [100, -100, 0]),
    "cents": (
        f"{DEAL}, p3 cbr 0.35, p1 f, p2 f",
        {"blinds_or_straddles": [0.05, 0.1, 0], "min_bet": 0.1},
        [-0.05, -0.1, 0.15],
    ),
    "badugi": (
        f"{BADUGI_DEAL}, p1 sd Kh, p2 sd, d dh p1 4c, p1 cbr 2, p2 cc, p1 sd, p2 sd, p1 cc, p2 cc, "
        "p1 sd, p2 sd ??, d dh p2 8c, p1 cbr 4, p2 cc, p1 sm 4c3h2dAs, p2 sm 4s5d6h8c",
        BADUGI,
        [8, -8],
    ),
    "stud, with up cards unknown": (
        "d dh p1 ??????, d dh p2 ??????, d dh p3 ??????, p2 pb, p3 f, p1 f",
        STUD,
        [-1, 2, -1],
    ),
}


@pytest.mark.parametrize(("actions", "fields", "won"), WHOLE_HANDS.values(), ids=WHOLE_HANDS)
def test_a_hand_replays(actions, fields, won):
    assert played(actions, **fields).won == [round(amount * 100) for amount in won]


@pytest.mark.parametrize(
    ("actions", "fields", "reason"),
    [
        (f"{DEAL}, p1 f", {}, "action 4, `p1 f`: It is p3's turn, not p1's.$"),
        (f"{DEAL}, p3 cbr 3", {}, "`p3 cbr 3`: .* too little. The least is `raise to 4`"),
        (f"{DEAL}, p3 cbr 101", {}, "p3 has only 100"),
        (f"{DEAL}, p3 cbr 101", {"starting_stacks": [INF, INF, 100]}, "p3 has only 100"),
        (f"{DEAL}, p3 cbr 6", {"variant": "FT", "small_bet": 2, "big_bet": 4}, "over the fixed limit"),
        (f"{DEAL}, p1 cbr 6", {"blinds_or_straddles": [1, 2, 4]}, "The least is `raise to 8`"),
        (f"{DEAL}, p3 pb", {}, "No bring-in is due"),
        (f"{DEAL}, p4 f", {}, "only 3 players"),
        (f"{DEAL}, p3 raises", {}, "not a PHH action"),
        (f"{DEAL}, p3 cbr 4.001", {}, "more than two decimals"),
        (f"{DEAL}, p3 f", {}, "unfinished. p1 to act"),
        (f"{DEAL}, p3 f, p1 f, p2 cc", {}, "The hand is over"),
        (f"{DEAL}, p3 f, p1 cbr 100, p2 cc, p1 sm -, p2 sm -", {}, "unfinished. .*5 cards of the board"),
        (f"{DEAL}, p3 f, p1 cbr 100, p2 cc, p1 sm -, {RUN_OUT}", {}, "unfinished. .*p2 to show"),
        (f"{DEAL}, p3 f, p1 cc, d db 3h8cJd", {}, "It is p2's turn"),
        (f"{DEAL}, p3 f, p1 cc, p2 cc, p1 cc", {}, "the flop has not been dealt"),
        (f"{DEAL}, p3 f, p1 sm -", {}, "not the showdown"),
        (f"{DEAL}, p3 f, p1 cc, p2 cc, d db 3h7cJd", {}, "7c was already dealt to p3"),
        ("d dh p1 AsAd, d dh p2 AsKd", {}, "As was already dealt to p1"),
        ("d dh p1 AsAdAh", {}, "only 2 cards"),
        ("d dh p1 AsAd, p3 f", {}, "p2 has not been dealt"),
        ("d dh p1 As2d", {"variant": "NS"}, "2d is not in this game's deck"),
        (ALL_IN.replace("sm KdKs", "sm KdKh"), {}, "p2 does not hold Kh"),
        (ALL_IN.replace("sm KdKs", "sm KdKd"), {}, "Kd is written twice"),
        (ALL_IN, {"finishing_stacks": [199, 1, 100]}, "gives p1 199, but the replay gives 200"),
        (ALL_IN, {"winnings": [0, 200, 0]}, "gives p2 200, but the replay gives 0"),
        (f"{BADUGI_DEAL}, p1 cc", BADUGI, "p1 has not drawn"),
        (f"{BADUGI_DEAL}, p1 sd Qh", BADUGI, "p1 does not hold Qh"),
        (f"{BADUGI_DEAL}, p1 sd, p1 sd", BADUGI, "p1 has no draw now"),
        (f"{BADUGI_DEAL}, p1 sd Kh, p2 sd, d dh p1 Kh", BADUGI, "Kh was already dealt"),
        ("d dh p1 ????2c, d dh p2 ????9d, d dh p3 ????Ah, p2 pb", STUD, "It is p1's turn"),
        (ALL_IN, {"variant": "PT"}, "`variant`: It must be one of NT"),
        (ALL_IN, {"variant": "FT"}, "`small_bet` is missing"),
        (ALL_IN, {"antes": [0, 0]}, "`antes`: .* each of the 3 players"),
        (ALL_IN, {"starting_stacks": [100, 0, 100]}, "more than zero"),
    ],
)
def test_a_refusal_names_the_action_and_the_rule(actions, fields, reason):
    with pytest.raises(Refused, match=reason):
        played(actions, **fields)


def test_a_discard_may_come_again_once_the_deck_has_run_out():
    six = {"antes": [0] * 6, "blinds_or_straddles": [1, 2, 0, 0, 0, 0], "starting_stacks": [100] * 6}
    actions = ["d dh p1 As??????", *(f"d dh p{seat} ????????" for seat in range(2, 7))]
    actions += [f"p{seat} cc" for seat in (3, 4, 5, 6, 1, 2)]
    actions += ["p1 sd As??????", *(f"p{seat} sd ????????" for seat in range(2, 7))]
    actions += [*(f"d dh p{seat} ????????" for seat in range(1, 7)), *(f"p{seat} cc" for seat in range(1, 7))]
    actions += [*(f"p{seat} sd" for seat in range(1, 6)), "p6 sd ??", "d dh p6 As", "p1 cbr 4"]
    actions += [f"p{seat} f" for seat in range(2, 7)]
    assert played(", ".join(actions), **BADUGI | six).won == [1000] + [-200] * 5


def test_nothing_but_a_refusal_comes_of_a_damaged_hand():
    rng = random.Random(6)
    words = [
        "d",
        "dh",
        "db",
        "p1",
        "p2",
        "p3",
        "p0",
        "p99",
        "f",
        "cc",
        "pb",
        "cbr",
        "sd",
        "sm",
        "-",
        "#",
        "??",
        "????",
        "As",
        "AsKd",
        "Zz",
        "0",
        "1",
        "4",
        "100",
        "1e999",
        "1e-999",
        "-5",
        ".5",
        "٣",
        "nan",
    ]
    numbers = [0, 1, 3, -1, 10**400, True, INF, -INF, *map(Decimal, ["nan", "0.001", "1e999999", "-1e9999999", "0.5"])]
    junk = [*numbers, "", "NT", "FB", "FR", "x" * 5000, [], {}, [[]], ["", "", ""], ['"', "\x1b", "box"]]
    keys = [*HOLDEM, *BADUGI, *STUD, "actions", "finishing_stacks", "winnings", "ante_trimming_status", "_chip"]
    keys += ["players", "seats", "year", "event", "currency", "hand"]
    accepted = 0
    for _ in range(4000):
        actions, fields, _ = rng.choice(list(WHOLE_HANDS.values()))
        fields = hands_in(tomli_w.dumps(hand(actions, **fields)))[""]
        actions, at = fields["actions"], rng.randrange(len(fields["actions"]))
        match rng.randrange(6):
            case 0:
                actions[at] = " ".join(rng.choices(words, k=rng.randint(1, 4)))
            case 1:
                actions.insert(
                    at, rng.choice([*actions, "p1 sd", "p2 sm", "p3 sm -", "p1 pb", "d db ??", "d dh p1 ??"])
                )
            case 2:
                actions.insert(rng.randrange(len(actions)), actions.pop(at))
            case 3:
                actions[at] = " ".join(rng.choice([word, word, rng.choice(words)]) for word in actions[at].split())
            case 4:
                fields[rng.choice(keys)] = rng.choice(junk)
            case 5:
                fields[rng.choice(keys)] = [rng.choice(rng.choice([numbers, numbers[:3]])) for _ in fields["antes"]]
        try:
            result = replay(read_history(fields))
            assert fingerprint_of(result.history) and session_of(fields)
        except Refused:
            continue
        accepted += 1
        assert sum(result.won) == 0
        assert all(stack is None or stack >= 0 for stack in result.finishing_stacks)
    assert 400 < accepted < 3000


@needs_outside_data
def test_real_hands_replay_to_their_recorded_stacks():
    lines = [json.loads(line) for line in run("import", OUTSIDE / "hands", "--check", "--json").stdout.splitlines()]
    assert len(lines) == len(list((OUTSIDE / "hands").rglob("*.phh")))
    assert sum("wsop-2023" in line["file"] for line in lines) == 83
    for line in lines:
        fields = tomllib.loads((OUTSIDE / line["file"]).read_text(), parse_float=Decimal)
        ours = [*map(Decimal, line["finishing_stacks"])]
        assert sum(ours) == sum(fields["starting_stacks"])
        for stack, recorded in zip(ours, fields.get("finishing_stacks", ours), strict=True):
            assert abs(stack - recorded) == recorded % 1 or "famous" in line["file"]


def test_a_large_file_is_stored_in_parts_and_only_once(tmp_path):
    hands = {str(n): hand(f"{DEAL}, p3 f, p1 f", hand=n, _notes="x" * 100_000) for n in range(25)}
    (file := tmp_path / "many.phhs").write_text(tomli_w.dumps(hands))
    for _ in range(2):
        run("import", file)
        assert json.loads(run("check", "--json").stdout)["hands"] == 25
