"""A dealer's own words."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.language.talk import english
from tests.talk.measure import HERE, SCENES, effect, fates, pairs_in
from tests.terminal import Terminal

SAID = [(scene, typed) for scene, pairs in pairs_in(HERE / "lines.toml").items() for typed, plain in pairs if plain]


@pytest.mark.parametrize(
    ("name", "taken", "offered"),
    [("lines", 1, 1), ("terse", 0.98, 1), ("mixed", 0.96, 0.97), ("spoken", 0.85, 0.93), ("wordy", 0.83, 0.9)],
)
def test_lines_are_taken_or_offered_and_never_misread(name, taken, offered):
    results = fates(HERE / f"{name}.toml")
    outcomes = [outcome for _, _, plain, outcome, _ in results if plain]
    assert [typed for _, typed, _, outcome, _ in results if outcome in ("misread", "mislabelled")] == []
    assert outcomes.count("taken") >= taken * len(outcomes)
    assert outcomes.count("taken") + outcomes.count("offered") >= offered * len(outcomes)


@settings(max_examples=300)
@given(
    st.sampled_from(SAID),
    st.sampled_from(["not", "never", "didn't", "maybe", "might", "if", "?", "blorp"]),
    st.integers(0, 12),
)
def test_a_denial_a_doubt_a_question_or_an_unknown_word_changes_nothing(said, word, at):
    scene, typed = said
    words = typed.split()
    words.insert(len(words) if word == "?" else min(at, len(words)), word)
    answer, changed, _ = effect(scene, " ".join(words))
    # An unknown word may be a new player's name, or what an expense was for; the answer then repeats it.
    assert not changed or (word == "blorp" and "blorp" in answer.text.lower())


@pytest.mark.parametrize(
    ("scene", "typed", "plain"),
    [
        ("plo-flop", "x x x", "check; check; check"),
        ("plo-flop", "Ann (X X X X) Bets the pot of $10", "Ann bet pot 10"),
        ("nl-bet", "all in and a call", "allin; call"),
        ("nl-bet", "Bob Raise the pot by $20, making the bet $30", "Bob raise by 20 to 30"),
        ("board-turn", "the turn is a 9 of clubs", "board 9c"),
        ("213-replace", "Ann replaces the 2s for $5 and receives the 3c", "replace Ann 5; discard Ann 2s"),
        ("idle", "Hank sits between Bob and Cy", "seat Hank after Bob"),
        ("idle", "a 5 dollar plo bomb pot", "deal omaha bomb=5"),
        ("idle", "let's play follow the queen", "deal follow-the-queen"),
        ("plo-flop", "sevens are wild", "wild 7"),
        ("idle", "Bob's paid Ann 2 and a half", "Bob paid Ann 2.50"),
        ("board-turn", "burn and turn 9d", "board 9d"),
        ("idle", "Ann has 85.25", "count Ann 85.25"),
    ],
)
def test_the_answer_says_what_was_taken(scene, typed, plain):
    assert effect(scene, typed)[0].text.startswith(f"Taken as `{plain}`.")


@pytest.mark.parametrize(
    ("scene", "typed", "cause"),
    [
        ("plo-flop", "Ann bets the pot of $11", "The pot is $10, not $11"),
        ("plo-flop", "x x x x x x", ""),
        ("nl-bet", "Bob calls Cy", ""),
        ("nl-bet", "Bob cals", "Did you mean `call`"),
        ("idle", "dael holdem", "Did you mean `deal`?"),
        ("idle", "deal guts weeny", "Did you mean `weenie`?"),
        ("idle", "Fran sits out", "Fran"),
        ("idle", "the football is on", ""),
        ("idle", "Ann got the chinese", ""),
        ("idle", "the other one", ""),
    ],
)
def test_refusals(scene, typed, cause):
    answer, changed, _ = effect(scene, typed)
    assert not changed
    assert cause in answer.error
    assert answer.offer != "seat Fran"


def test_no_filler_denies_or_doubts():
    assert not english.FILLER & (english.DENIALS | english.DOUBTS)


def test_a_private_hand_is_not_offered_back(four):
    four("deal 357; in Ann Bob")
    answer = four.table.take("Ann slyly tables Kh Qd 9c")
    assert not answer.ok
    assert "Kh" not in f"{answer.error} {answer.offer}"


def test_enter_takes_an_offer_and_another_key_drops_it(dealer):
    dealer(SCENES["nl-bet"])
    with Terminal("table") as terminal:
        terminal.ready()
        terminal.child.send("Bob grudgingly folds\r")
        terminal.sees("(Enter takes it)")
        terminal.child.send("c\r")
        terminal.sees("Bob calls $10")
        terminal.child.send("Cy grudgingly folds\r")
        terminal.sees("> Cy fold ")
        terminal.child.send("\r")
        terminal.sees("Cy folds.")


def test_a_denial_may_say_that_a_player_stands(dealer):
    dealer(SCENES["213-replace"] + "; Ann replaces")
    answer = dealer.table.take("Bob does not replace")
    assert "Bob stands." in answer.text
    assert not dealer.table.take("Cy does not stand").changed


@pytest.mark.parametrize(
    ("scene", "remarks"),
    [
        ("idle", "Bob was paid 20 by Ann; Ann is lent 10 by Bob; Bob was paid 10 for pizza; Ann gets 5 from Bob"),
        ("idle", "Bob leaves in 20; Bob left at 10.30; Cy back in 5; Ann has 50 more"),
        ("board-turn", "burn 5s; burn 5s turn 9d"),
        ("plo-flop", "the pot is 10; pot's 10; Ann has the pot"),
        ("plo-raised", "6 to call; Dee to call; Dee has 20; Dee's on 20"),
        ("won-hilo", "Bob has a low"),
    ],
)
def test_a_remark_changes_nothing(scene, remarks):
    assert [remark for remark in remarks.split("; ") if effect(scene, remark)[1]] == []


def test_a_passive_is_not_offered_the_wrong_way_round():
    assert effect("idle", "Bob is given 5 by Ann")[0].offer is None
