"""Lines that only look, and a screen that says each thing once."""

import pytest

from referee.calculators.question_game import House
from referee.cards.hand_names import read_hand_name
from referee.games.setup import catalogue
from referee.games.setup.descriptions import Shelf
from referee.language.names import Names
from referee.table.search import best_match
from referee.table.verbs import TABLE_VERBS
from tests.helpers import run

HANDS = "board 3c 4d 8h ks kd mike a2kq sue a288"


@pytest.fixture
def idle(dealer):
    dealer("seat Mike Sue Raj Jack; house stacks off; stakes .25/.50; buyin all 40; buyin Raj 20")
    return dealer


@pytest.mark.parametrize(
    ("line", "says"),
    [
        (f"showdown omaha hi lo {HANDS}", "Split: Mike 1/4, Sue 3/4 of the pot."),
        (f"showdown {HANDS} pot 48 in pot limit omaha eight or better", "Push Sue $36, Mike $12"),
        ("showdown stud, deuces wild Zed AAKK883 Sue QQ99442", "Sue takes the whole pot."),
        ("showdown board 3h 4c 8d Ks Kd AQ vs 99", "P2 takes the whole pot."),
        ("odds AKs vs QQ on 2h 7c 9d", "Suits taken: A♠ K♠, Q"),
        ("odds 55 against A K on 2h 7c 9d", "Hold 'em"),
        ("beats five of a kind vs royal flush", "Yes: five of a kind beats a royal flush."),
        ("beats Mike aces full vs Sue four twos", "No: Sue's four twos beats Mike's aces full."),
        ("beats flush vs straight in 3 card guts", "do not count"),
        ("beats flush vs straight in guts straights=on", "No: a straight beats a flush"),
        ("beats flush vs boat in short deck", "Yes"),
        ("beats king high vs pair of twos in razz", "Yes"),
        ("beats wheel vs 8 6 low in 2-7 triple draw", "No"),
        ("beats jack high flush vs Jack queen high flush", "No: Jack's queen-high flush"),
        ("beats top pair vs bottom pair", "Yes"),
        ("beats a set of kings vs trips", "It depends on the cards."),
        ("beats broadway vs ace high straight", "tie"),
        ("split 47.25 3", "$15.75 each"),
        ("split 47 3", "2 get $15.75 and 1 gets $15.50"),
        ("balances Raj", "Raj $60 ? ?"),
        ("help bomb pot", "bomb="),
        ("help dealer flipped the turn too early", "shuffle"),
    ],
)
def test_a_question_is_answered_and_changes_nothing(idle, line, says):
    answer = idle.table.take(line)
    assert answer.ok, answer.error
    assert says in " ".join(answer.text.split())
    assert not answer.changed


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("showdown board 3h 4h 8h Ks Kd Mike AQ Sue 99", "Mike could have a flush"),
        ("showdown holdum AsKs QhQd board 2c 3d 4h 9s 9d", "`holdem`"),
        ("odds QQs vs AK", "cannot be of one suit"),
        ("beats boat vs trips in guts", "Nobody can have a full house"),
        ("beats flush vs blorp", "not the name of a hand"),
        ("split 10 0", "2 to 100 ways"),
    ],
)
def test_a_question_that_has_no_answer_says_why(idle, line, reason):
    assert reason in idle.refused(line)


def test_the_commands_read_the_same_words():
    assert "46.2%" in run("odds", "AKs vs QQ").stdout
    assert "Sue 3/4" in run("showdown", *f"omaha hi lo {HANDS}".title().split()).stdout


@pytest.mark.parametrize("words", ["", "high", "kings over fours", "flush draw", "pair of nines nines", "two"])
def test_what_names_no_hand(words):
    assert read_hand_name(words.split()) is None


@pytest.mark.parametrize(
    ("sentence", "title"),
    [
        ("i exposed a card", "Exposed card"),
        ("card fell on the floor", "Exposed card"),
        ("bob acted out of turn", "Out of turn"),
        ("he has five cards", "Wrong number of cards"),
        ("how do you play baseball", "Baseball"),
        ("taxi is coming at 11", None),
        ("nice hand bob", None),
        ("is the football on", None),
        ("bob is topping up", None),
        ("bob buys short 20", None),
    ],
)
def test_only_an_incident_or_a_question_is_a_strong_match(sentence, title):
    match = best_match(sentence.split(), House(Shelf()), TABLE_VERBS, Names(["Bob"]))
    assert (match.events[0].title if match and match.strong else None) == title


def test_new_verbs_give_way_to_players(dealer):
    dealer("seat Split Beats Cy; buyin all 40; deal holdem; Cy calls")
    assert "Split calls" in dealer("Split calls")
    assert "Beats checks" in dealer("Beats checks")


def test_split_with_names_is_a_chop(four):
    assert "`chop Ann Bob`" in four("deal holdem; rest call; split Ann Bob")


def test_a_ruling_is_printed_once(four):
    assert "three tens" in four("deal plo8; board 2c 4d 8s Ts Jc; show Ann Ac3dThTd; show Bob As3s4c5d")
    further = four("show Cy KdKh9c9d")
    assert "pair of kings" in further
    assert "Split: Ann 3/4" in further
    assert "three tens" not in further
    money = four("middle 40")
    assert "pair of" not in money
    assert money.endswith("Push Ann $30, Bob $10")
    assert all("three tens" in four(line) for line in ("why", "hand 1"))


def test_nothing_is_a_fact_until_it_is_counted(idle):
    idle("deal holdem; win Sue; count Raj 75")
    for line in ("status", "stacks", "balances"):
        said = idle(line)
        assert "$75" in said
        assert not any(words in said for words in ("$39", "$40.", "difference", "than was bought", "tacks are off"))
    assert "+$15" in idle("balances Raj")


def test_question_mark_fits_one_screen_in_every_game(four):
    for name in catalogue.names():
        if four.table.take(f"deal {name}").ok:
            lines = four("?").split("\n")
            assert len(lines) <= 20, name
            assert max(map(len, lines)) <= 80, name
            four("undo")
