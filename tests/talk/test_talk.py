"""A dealer's own words."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.language.talk import english
from tests.talk.measure import HERE, SCENES, effect, fate, fates, pairs_in
from tests.terminal import Terminal

SAID = [(scene, typed) for scene, typed, plain in pairs_in(HERE / "lines.toml") if plain]


@pytest.mark.parametrize(
    ("name", "taken", "offered"),
    [
        ("lines", 1, 1),
        ("terse", 0.98, 1),
        ("mixed", 0.98, 0.99),
        ("spoken", 0.95, 0.97),
        ("wordy", 0.92, 0.94),
        ("hurried", 0.85, 0.99),
        ("careful", 0.85, 0.85),
        ("rushed", 0.75, 0.9),
        ("brisk", 0.75, 0.89),
        ("chatty", 0.75, 0.88),
        ("tricky", 0.3, 0.35),
        ("remarks", 1, 1),
        ("quick", 0.8, 0.92),
        ("traps", 0.75, 0.79),
        ("trials", 0.45, 0.8),
        ("tournament-money", 0.9, 1),
        ("tournament-endings", 0.85, 0.95),
        ("tournament-floor", 1, 1),
    ],
)
def test_lines_are_taken_or_offered_and_never_misread(name, taken, offered):
    results = fates(HERE / f"{name}.toml")
    outcomes = [outcome for _, _, plain, outcome, _ in results if plain]
    assert [typed for _, typed, _, outcome, _ in results if outcome in ("misread", "misoffered", "mislabelled")] == []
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
        ("idle", "Bob was paid 10 for pizza; Ann gets 5 from Bob"),
        ("idle", "Bob leaves in 20; Bob left at 10.30; Cy back in 5; Ann has 50 more"),
        ("board-turn", "burn 5s; burn 5s turn 9d"),
        ("plo-flop", "the pot is 10; pot's 10; Ann has the pot"),
        ("plo-raised", "6 to call; Dee to call; Dee has 20; Dee's on 20"),
        ("won-hilo", "Bob has a low"),
        ("showdown", "Ann is good thanks; Ann's good, cheers"),
        ("idle", "Bob paid 20 for parking; I take that back; Bob is on rebuy 3; Ann has 2 stacks"),
        ("seat Ann Bob Cy; tournament 20 chips 5000 rebuy 20", "Bob is on rebuy 3"),
    ],
)
def test_a_remark_changes_nothing(scene, remarks):
    assert [remark for remark in remarks.split("; ") if effect(scene, remark)[1]] == []


@pytest.mark.parametrize(
    ("scene", "typed", "plain", "outcome"),
    [
        ("idle", "Bob is given 5 by Ann", "Ann gives Bob 5", "taken"),
        ("idle", "Bob was paid 20 by Ann", "Ann paid Bob 20", "taken"),
        ("idle", "Ann is lent 10 by Bob", "Bob lends Ann 10", "taken"),
        ("idle", "Bob paid 20 for parking", "expense Bob 20 parking", "offered"),
        ("idle", "Bob paid 20 for parking, split between all", "expense Bob 20 parking for all", "taken"),
        ("nl-bet", "I take that back", "undo", "offered"),
        ("idle", "Ann gets 5 from Bob", "Bob paid Ann 5", "offered"),
        ("nl-bet", "Eve tops up 20", "buyin Eve 20", "offered"),
        ("nl-bet", "Eve buys 20", "buyin Eve 20", "offered"),
        ("nl-bet", "Eve buys in 20", "buyin Eve 20", "taken"),
        ("nl-bet", "Bob calls, raises 20", "call", "refused"),
        ("nl-bet", "Dee raises to 30", "call; call; raise to 30", "offered"),
        ("nl-bet", "looks like Dee shoves", "call; call; allin", "refused"),
        ("plo-flop", "Cy bets 5", "check; check; bet 5", "offered"),
        ("plo-first", "three limpers", "call; call; call", "taken"),
        ("plo-first", "utg folds, Dee folds, button calls", "fold; fold; call", "taken"),
        ("plo-flop", "7c should be 8c", "fix card 7c 8c", "taken"),
        ("plo-flop", "it was 8c not 7c", "fix card 7c 8c", "taken"),
        ("nl-bet", "ann's bet was 12 not 10", "fix Ann bet 12", "taken"),
        ("nl-bet", "no wait, cy folded", "fix Cy fold", "taken"),
        ("nl-bet", "actually ann bet 12", "fix Ann bet 12", "taken"),
        ("nl-bet", "ann did not bet 12", "fix Ann bet 12", "refused"),
        ("plo-flop", "pot is 26", "middle 26", "offered"),
        ("seat Ann Bob; buyin all 50; deal stud; wild 4", "jacks are wild, not fours", "fix wild J", "taken"),
        (
            "seat Ann Bob; buyin all 50; deal holdem; call; check down; win Ann",
            "bob won that one",
            "fix win Bob",
            "taken",
        ),
        ("guts", "bob and dee", "in Bob Dee", "taken"),
        ("213-replace", "bob", "replace Bob", "taken"),
        ("showdown", "ann has a flush, bob two pair", "win Ann", "offered"),
        ("two-boards", "flop 2h 3h 4h 5c 6c 7c", "board 2h 3h 4h; board2 5c 6c 7c", "taken"),
        (
            "seat Ann Bob; buyin all 50; deal holdem; board 2c 7d 9h Js Kd; show Ann As Ks Bob Qh Qd",
            "47.25",
            "middle 47.25",
            "taken",
        ),
        ("seat Ann Bob; buyin all 50; deal acey-deucey; bet 1", "hit the post", "post", "taken"),
    ],
)
def test_roles_answers_and_missed_turns(scene, typed, plain, outcome):
    assert fate(scene, typed, plain)[0] == outcome


def test_counts_may_be_bare_once_close_has_asked_for_them(dealer):
    dealer("seat Tom Raj Sue; house stacks off; buyin all 60")
    assert dealer.table.take("tom 70, raj 48").offer == "count Tom 70 Raj 48"
    assert not dealer.table.take("close").ok
    dealer("tom 70, raj 48")
    dealer("sue 62")
    dealer("close; expect net Tom 10 Raj -12 Sue 2")


@pytest.mark.parametrize("undo", ["scratch that", "udno"])
def test_an_undo_in_other_words_takes_back_a_rename_and_not_the_line_before(dealer, undo):
    dealer("seat Ann Bob\nbuyin all 50\nrename Bob Rob")
    assert "Rob is Bob again" in dealer(undo)
    assert dealer.night.stack("Bob") == 50_00


def test_private_cards_are_masked_for_a_name_that_starts_like_a_verb(dealer):
    dealer("seat Ina Bob; buyin all 50; deal 357; in Ina Bob")
    assert "Ks" not in dealer("Ina has Ks Kd 9c")
