"""An open hand that a later release would rule differently. Changing its stored lines has the same effect."""

import pytest

from referee.ledger.loader import night_standing
from tests.helpers import Dealer, run
from tests.ledger.terminals import MID_HAND, problems, tamper


def rewritten(typed, old, new):
    changed = f"pack(replace(unpack(happened), '{old}', '{new}'))"
    return f"UPDATE lines SET happened = {changed} WHERE typed = '{typed}'"


@pytest.fixture(params=[8_00, 3_00], ids=["other money", "refused now"])
def differing(db, request):
    with Dealer(db) as dealer:
        dealer("\n".join([*MID_HAND, "seat Eve", "buyin Eve 30", "fold"]))
    tamper(db, rewritten("raise to 6", "600", request.param))
    with Dealer(db) as dealer:
        yield dealer


def test_it_says_so_and_the_stored_money_stands(db, differing):
    assert "Type `misdeal`" in differing.table.where().laid_out(200)
    assert "Type `misdeal`" in differing.refused("call")
    books = night_standing(differing.ledger, 1)
    assert (books.pot, books.players["Cy"].stack, books.players["Eve"].stack) == (15_00, 94_00, 30_00)
    assert problems(db)


def test_a_misdeal_gives_every_chip_back_and_keeps_the_buy_in(db, differing):
    differing("misdeal\nexpect stack Ann 100 Bob 100 Cy 100 Dee 100 Eve 30\nexpect difference 0")
    assert problems(db) == []
    differing("undo")
    assert "Type `misdeal`" in differing.refused("call")
    differing("redo\ndeal holdem\nrest fold")
    assert problems(db) == []


def test_undo_leads_back_to_before_it_differed(db, differing):
    differing("undo\n" * 5 + "raise to 6\nexpect pot 9")
    assert problems(db) == []


def test_it_can_be_abandoned(db, differing):
    differing("abandon\nseat Ann Bob")
    assert problems(db) == []


def test_its_markers_go_back_and_keep_their_numbers(db):
    with Dealer(db) as dealer:
        dealer("seat Ann Bob Cy; buyin all 2\ndeal guts cohones ante=2\ndraw Ann 1\nbuyin Bob 7")
        assert [entry.kind for entry in dealer.night.entries()[3:]] == ["marker", "buy-in"]
    tamper(db, rewritten("draw Ann 1", "Ann", "Zed"))
    with Dealer(db) as dealer:
        dealer.refused("draw Bob 1")
        dealer("misdeal\nbuyin Cy 3\nexpect stack Ann 0 Bob 7 Cy 3\nexpect net Ann -2")
        assert [(entry.number, entry.player) for entry in dealer.night.entries()[4:]] == [(5, "Bob"), (6, "Cy")]
        assert "already struck" in dealer.refused("strike 4")
    assert problems(db) == []


def test_stacks_that_differ_between_games_are_never_played_on(db):
    with Dealer(db) as dealer:
        dealer(MID_HAND[0])
    tamper(db, "UPDATE balances SET amount = 1 WHERE player = 'Ann'")
    assert "referee check" in run("table", input="deal holdem\n", code=1).stderr
