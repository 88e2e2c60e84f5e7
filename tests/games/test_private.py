"""The cards of a private comparison reach no answer until the deal is over."""

import re

import pytest

from tests.helpers import Dealer, run

LOOKS = [
    "why",
    "status",
    "stacks",
    "pot",
    "odds",
    "?",
    "log",
    "balances",
    "undo",
    "redo",
    "undo",
    "undo",
    "redo",
    "redo",
]
# Mistakes whose refusals would repeat a card in any other game.
MISTAKES = [
    "show Bob Kh Qd 9c",
    "show Bob Kh Kh Kh",
    "show Ann Kh Qd 9c",
    "show Ann Kh Qd 9x",
    "show Anne Kh Qd 9c",
    "show Cy Kh Qd 9c",
    "show Ann Kh Qd 9c 2s 4s 6s",
    "Ann shows Kh Qd 9c 9c",
    "shwo Ann Kh Qd 9c",
    "discard Cy Kh",
]
SECRET = re.compile(r"\b(Kh|Qd|9c|9x|Jc|Js|8d)\b|[♣♦♥♠]|\b(king|queen|jack|nine|eight|pair)", re.IGNORECASE)
DEALS = {"357": "deal 357", "rollercoaster": "deal rollercoaster; none; none"}


def answers(dealer, lines):
    return "\n".join(answer.text + (answer.error or "") for answer in map(dealer.table.take, lines))


@pytest.mark.parametrize("deal", DEALS.values(), ids=DEALS)
def test_no_answer_gives_away_a_card_or_a_hand(deal, four, db):
    heard = [four(f"{deal}\nin Ann Bob\nshow Ann Kh Qd 9c"), answers(four, LOOKS), answers(four, MISTAKES[:-1])]
    heard += [ruling := four("show Bob Jc Js 8d"), answers(four, LOOKS)]
    heard += [four("in Ann Bob"), four.refused("show Ann 2s 4s 6s 7s" + " Ts" * ("357" in deal))]
    heard += [answers(four, MISTAKES)]
    with Dealer(db) as resumed:
        heard += [resumed.table.where().text, answers(resumed, LOOKS[:8])]
    assert "Push Bob $4" in ruling
    assert not (leak := SECRET.search("\n".join(heard))), leak.string[max(0, leak.start() - 80) : leak.end() + 80]

    over = four("win Ann" + "; none" * ("357" in deal) + "; win Cy" * ("357" not in deal))
    assert not SECRET.search(over)
    assert "K♥ Q♦ 9♣" in four("hand 1")
    assert "pair of jacks" in four("hand 1")


def test_an_echoed_night_file_hides_them_too():
    night = "seat Ann Bob Cy; buyin all 50\ndeal 357\nin Ann Bob\nshow Ann Kh Qd 9c\nBob shows Jc Js 8d\nwhy\n"
    printed = run("play", "--echo", "-", input=night).stdout
    assert "Bob wins" in printed
    assert not SECRET.search(printed)
