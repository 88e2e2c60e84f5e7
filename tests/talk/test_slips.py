"""Lines with a slip of the finger, or with a word dropped, added or swapped."""

import random
import re
from collections import Counter

import pytest

from referee.language.talk import english
from tests.talk.measure import HERE, dealer_in, effect, fate, pairs_in

SAID = [pair for name in ("lines", "hurried", "careful") for pair in pairs_in(HERE / f"{name}.toml") if pair[2]]
NEIGHBOURS = "qwertyuiop asdfghjkl zxcvbnm"


def with_a_slip(line, rng):
    """The line with one slip in a word that is no card or amount, or None."""
    words = [
        word for word in re.finditer(r"\b[A-Za-z]{3,}\b(?![\d=-])", line) if word[0] not in ("pizza", "beer", "pizzas")
    ]
    if not words or line.startswith(("seat", "sidepots", "showdown")):  # A new name cannot be known for a slip.
        return None
    word = rng.choice(words)
    at = word.start() + rng.randrange(len(word[0]) - 1)
    beside = NEIGHBOURS[NEIGHBOURS.index(line[at].lower()) - 1].strip() or "s"
    slips = [line[at + 1] + line[at], line[at + 1], line[at] + line[at : at + 2], beside + line[at + 1]]
    slipped = [line[:at] + slip + line[at + 2 :] for slip in slips]
    slipped += [line[: word.end()] + line[word.end() + 1 :]] * (line[word.end() : word.end() + 1] == " ")
    return rng.choice([each for each in slipped if each != line])


def test_plain_lines_with_one_slip_are_taken_or_offered_and_never_misread():
    rng, outcomes = random.Random(1), {}
    for scene, plain in sorted({(scene, plain) for scene, _, plain in SAID}):
        for _ in range(2):
            if slipped := with_a_slip(plain, rng):
                outcomes[slipped, plain] = fate(scene, slipped, plain)[0]
    counts = Counter(outcomes.values())
    assert not counts["misread"]
    assert counts["taken"] + counts["offered"] >= 0.95 * len(outcomes)


@pytest.mark.parametrize(
    ("scene", "typed", "plain", "outcome"),
    [
        ("nl-bet", "bob calsl", "call", "taken"),
        ("nl-bet", "bbo folds", "fold", "taken"),
        ("nl-bet", "bobfolds", "fold", "taken"),
        ("nl-bet", "bob gold", "fold", "offered"),
        ("nl-bet", "bob holds", "fold", "refused"),
        ("idle", "dael holdem", "deal holdem", "taken"),
        ("idle", "deal guts wenie", "deal guts weenie", "taken"),
        ("idle", "bal", "balances", "offered"),
        ("idle", "buyni Bob 20", "buyin Bob 20", "offered"),
        ("idle", "buyin Bbo 20", "buyin Bob 20", "offered"),
        ("idle", "expense Ann 32 pizza exept Cy", "expense Ann 32 pizza except Cy", "offered"),
        ("won", "w ann", "win Ann", "offered"),
        ("board-turn", "turn 9j", "board 9h", "refused"),
        ("plo-flop", "bet 1o", "bet 10", "refused"),
    ],
)
def test_a_slip_is_taken_only_where_undo_costs_nothing(scene, typed, plain, outcome):
    assert fate(scene, typed, plain)[0] == outcome


def money_after(scene, line):
    """What the line has moved, or None if it was not stored."""
    dealer = dealer_in(scene)
    if not dealer.table.preview(line).changed:
        return None
    answer = dealer.table.take(line)
    night = dealer.night
    moved = repr((night.state.books.balances, night.driver and night.driver.step.bets()))
    assert dealer.table.take("redo" if answer.text.count("Took back") else "undo").ok
    return moved


# Words that are no name, amount, card or action. The first few say who does what, or that it is not done.
OTHER_WORDS = [
    *[
        "to",
        "from",
        "by",
        "for",
        "with",
        "not",
        "maybe",
        "if",
        "the",
        "is",
        "and",
        "so",
        "then",
        "just",
        "blorp",
        "table",
        "again",
        "later",
        "please",
    ]
]


def test_no_word_but_a_name_an_amount_a_card_or_an_action_changes_the_money_that_is_stored():
    rng, harmless, wrong = random.Random(2), english.FILLER | {*OTHER_WORDS}, []
    harmless -= {"a", "as", "ah", "at", "more", "another", "dollar", "buck", "quid", "pound", "euro"}
    for scene, typed, _ in SAID:
        if not (moved := money_after(scene, typed)):
            continue
        for _ in range(4):
            words = typed.split()
            at = rng.choice([at for at, word in enumerate(words) if word.lower() in harmless] or [None])
            way = rng.choice(["drop", "add", "swap"]) if at is not None else "add"
            at = rng.randrange(len(words) + 1) if way == "add" else at
            words[at : at + (way != "add")] = [rng.choice(OTHER_WORDS)] * (way != "drop")
            if money_after(scene, " ".join(words)) not in (None, moved):
                wrong.append((typed, " ".join(words)))
    assert not wrong, str(wrong)


def test_an_unknown_name_is_not_dropped_from_an_offer():
    for scene, typed in [("nl-bet", "Seamus calls the ten"), ("guts", "ann and zed are in"), ("nl-bet", "ben folds")]:
        assert effect(scene, typed)[0].offer is None
