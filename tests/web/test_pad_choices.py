"""The pad's choices as data, with no browser."""

import random

import pytest

from referee.cards.card import read_cards, spell
from referee.games.setup import catalogue
from referee.language.options import NewCards
from referee.money.amounts import plain
from referee.night.commands import parse
from referee.table.pad.choices import Pick, Sum
from referee.table.pad.layout import pad_of
from referee.web.pad import pad


def line_of(choice, pick, fresh):
    """Fill the blanks at random, as the script would from taps."""
    while choice.menu:
        choice = pick.choice(choice.menu)
    words = []
    for part in choice.parts:
        match part:
            case Pick(items, least, several, others):
                items = [item.words for item in items if not (others and item.words in words)]
                words += pick.sample(items, min(pick.randint(least, max(least, 3) if several else 1), len(items)))
            case Sum():
                words.append(part.usual[-1].words if part.usual and not part.most else plain(part.least or 1_00))
            case NewCards(least):
                words += [spell([fresh.pop()]) for _ in range(min(least, len(fresh)))]
            case _:
                words.append(part)
    return " ".join(words)


def leaves(choices):
    for choice in choices:
        yield from leaves(choice.menu) if choice.menu else [choice]


def has_distinct_labels(choices):
    """The script finds a choice by its label."""
    labels = [choice.label for choice in choices]
    return len({*labels}) == len(labels) and all(has_distinct_labels(choice.menu) for choice in choices)


@pytest.mark.parametrize("game", catalogue.names())
def test_a_random_tapper_finishes_a_hand(dealer, game):
    pick = random.Random(game)
    dealer("seat Ann Bob Cy Dee; buyin all 1000")
    search = pad_of(dealer.night, is_host=False).first[-1]
    assert game in [item.words for item in search.parts[1].items]
    dealer(f"deal {game}")
    tapped = []
    while not dealer.night.state.hands:
        drawn = pad_of(dealer.night, is_host=False)
        assert has_distinct_labels([*drawn.first, *drawn.second])
        assert len(tapped) < 150, tapped
        fresh = [card for card in drawn.deck if card not in drawn.taken]
        pick.shuffle(fresh)
        in_front = [choice for choice in (*drawn.first, *drawn.second) if choice.label != "More"]
        staying = [choice for choice in drawn.first if choice.label != "Fold"]
        tapped.append(line_of(pick.choice(staying if staying and pick.random() < 0.8 else in_front), pick, fresh))
        dealer.table.take(tapped[-1])
    assert dealer.night.state.hands == 1


def test_the_dealer_has_no_choice_about_seats_or_cash(four):
    def verbs(is_host):
        drawn = pad_of(four.night, is_host=is_host)
        return {choice.parts[0] for choice in leaves([*drawn.first, *drawn.second])}

    assert verbs(is_host=False) == {"deal"}
    assert verbs(is_host=True) >= {"deal", "seat", "buyin", "count", "cashout", "close"}


@pytest.mark.parametrize("night", ["count Ann 90", "tournament 20 chips 5000 rebuy 10 addon 5 bounty 5", "close"])
def test_each_of_the_hosts_choices_makes_a_line_that_is_understood(four, night):
    four(night)
    drawn = pad_of(four.night, is_host=True)
    assert has_distinct_labels([*drawn.first, *drawn.second])
    for choice in leaves(drawn.second):
        if choice.parts[0] != "seat":  # Her name is typed.
            line = line_of(choice, random.Random(0), [])
            assert [command.verb for command in parse(four.night, line)] == [choice.parts[0]]


def test_the_games_last_played_come_first_with_their_settings(four):
    four("deal holdem; f; f; f; deal omaha8 limit=none; f; f; f; deal holdem; f; f; f")
    first = pad_of(four.night, is_host=False).first
    assert [choice.parts for choice in first[:-1]] == [["deal", "holdem"], ["deal", "omaha8", "limit=none"]]


@pytest.mark.parametrize(
    ("played", "instead"),
    [
        ("holdem; f", ["Call", "Raise to…"]),
        ("holdem; c", ["Fold", "Raise to…"]),
        ("holdem; c; c; c; f", ["Check", "Raise to…"]),
        ("holdem; c; c; c; c; f", ["Check", "Bet…"]),
        ("draw; f", ["Check", "Bet…"]),
    ],
)
def test_a_call_or_a_fold_can_be_changed_to_what_she_could_have_done(four, played, instead):
    four(f"deal {played}")
    menu = pad_of(four.night, is_host=False).corrections.bets[-1].fix.menu
    assert [choice.label for choice in menu] == [*instead, "All-in"]
    assert four.table.take(" ".join(menu[0].parts)).ok


def test_cards_that_were_seen_are_taken(four):
    four("deal holdem; c; c; c; c; board 2c 7d 9h")
    assert {*pad_of(four.night, is_host=False).taken} == {*read_cards("2c 7d 9h")}


def test_the_page_is_the_same_whatever_the_private_cards(four):
    four("deal 357; in Ann Bob")
    pages = []
    for cards in ("As Kd 9c", "2h 4s Jd"):
        four(f"show Ann {cards}")
        pages.append(pad(four.table, "host"))
        four("undo")
    assert pages[0] == pages[1]


def test_a_name_stays_text(dealer):
    dealer('seat "<b>Al" Bob; buyin all 20; deal guts')
    page = pad(dealer.table, "host")
    assert r"\u003cb\u003eAl" in page  # In a choice's JSON.
    assert "<b>" not in page
