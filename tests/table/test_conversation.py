"""A person at the table is asked before a doubtful line, sees each line's answer first, and loses no offer."""

import logging
import re

import pytest

from referee.table.conversation import Conversation
from tests.helpers import Dealer, last_stored

FOUR = "seat Ann Bob Cy Dee; buyin all 100"
TOURNAMENT = "seat Ann Bob Cy; tournament 20 chips 5000"
HILO = f"{FOUR}; deal omaha8; board 2c 4d 8s Ts Jc"
PAST = ['seat "Dan K" "Dan R" Sarah Tom; close', 'seat "Dan R" Tom; close']
ASKED = [
    ("", "seat Dan Eve", 'seat "Dan R" Eve'),
    ("", "seat Sara Eve; buyin Sara 40", "seat Sarah Eve; buyin Sarah 40"),
    ("", "seat Sarha", "seat Sarah"),
    ("", "seat Dan K Eve", 'seat "Dan K" Eve'),
    ("", "seat Mike, Big Al, Jen", 'seat Mike "Big Al" Jen'),
    ("", "seat Mike, Big Al and Sara", 'seat Mike "Big Al" Sarah'),
    ("", "seat Just Mike and Jen", "seat Mike Jen"),
    (FOUR, "seat Sara after Bob", "seat Sarah after Bob"),
    (f"{FOUR}; cashout Cy", "expense Ann 30 pizza", 'expense Ann 30 "pizza" for all'),
    (f"{FOUR}; cashout Cy", "expense Ann 30 pizza except Bob", 'expense Ann 30 "pizza" for all except Bob'),
    (f"{FOUR}; deal holdem", "totals Cy 50 Ann 50", "totals Cy 50 Ann 50 folded Bob 2"),
    (f"{TOURNAMENT}; addon Ann 10 chips 2500", "addon Bob cash", "addon Bob 10 chips 2500 cash"),
    (f"{TOURNAMENT}; addon Ann", "addon Ann", "addon Ann"),
    (f"{FOUR}; deal baseball; up Ann 3c; fee Ann three", "fee Ann three", "fee Ann three"),
    (f"{FOUR}; deal baseball; fee Ann 2", "fee Ann 2", "fee Ann 2"),
    (FOUR, "buyin Ann 4001", "buyin Ann 4001"),
    (f"{FOUR}; count Ann 120", "rebuy Ann", "rebuy Ann earlier"),
    (f"{FOUR}; count Ann 120", "buyin Bob Ann 20 cash", "buyin Ann 20 cash earlier; buyin Bob 20 cash"),
]


@pytest.fixture
def person(db):
    for night in PAST:
        with Dealer(db) as dealer:
            dealer(night)
    with Dealer(db) as dealer:
        yield Conversation(dealer.table)


def at(person, scene):
    assert person.table.take(scene).ok
    return person


def rows(person, typed, width=78):
    return "\n".join(person.preview(typed).rows(width))


@pytest.mark.parametrize(("scene", "line", "likelier"), ASKED)
def test_a_person_is_asked_and_a_program_is_not(person, scene, line, likelier):
    table = at(person, scene).table
    assert table.preview(line).ok
    assert rows(person, line).startswith("Asks first")
    for reply, meant in (("", likelier), ("yes", likelier), (line, line)):
        before, expected = table.night.mark, table.preview(meant).text
        assert (person.take(line).offer, table.night.mark) == (likelier, before)
        assert person.take(reply).text == expected != ""
        assert not person.waiting
        assert table.take("undo").ok


@pytest.mark.parametrize(
    ("scene", "line"),
    [
        ("", "seat Tim Sarah"),
        ("", "seat Sara Sarah"),
        ("", "seat Mike, Jen and Al"),
        ("", "seat Tom Sarah, Eve"),
        ("", 'seat "Dan P"'),
        (FOUR, "buyin Ann 4000"),
        (f"{FOUR}; deal baseball; up Ann 3c 3d; fee Ann three", "fee Ann three"),
        (f"{FOUR}; deal baseball; fee Ann three", "fee Ann four"),
        (f"{FOUR}; cashout Cy", "expense Ann 30 pizza except Cy"),
        (f"{FOUR}; house stacks off; deal holdem", "totals Cy 50 Ann 50"),
        (f"{TOURNAMENT}; addon Ann", "addon Bob"),
        (f"{FOUR}; count Ann 100 Bob 100 Cy 100 Dee 100", "close"),
        (f"{FOUR}; deal holdem; rest fold", "close"),
        (f"{TOURNAMENT}; bust Cy; bust Bob", "close"),
    ],
)
def test_other_lines_are_not_asked_about(person, scene, line):
    assert at(person, scene).take(line).changed


@pytest.mark.parametrize(("reply", "seated"), [("dan k", "Dan K"), ("no", "Dan")])
def test_another_answer(person, reply, seated):
    person.take("seat Dan")
    person.take(reply)
    assert person.table.night.state.seats == [seated]


@pytest.mark.parametrize(
    ("line", "seated"),
    [
        ("seat Tom and Jen are playing", "Tom Jen"),
        ("seat we have tom and jen here tonight", "tom jen"),
        ("seat Tom and Jen will be playing", "Tom Jen"),
        ("seat will guy chip mark", "will guy chip mark"),
        ("seat WILL and Guy are playing", "WILL Guy"),
        ('seat Are "here"', "Are here"),
    ],
)
def test_ordinary_words_seat_nobody(dealer, db, line, seated):
    dealer(line)
    with Dealer(db.with_name("again.db")) as again:
        again(last_stored(dealer)[0])
        assert dealer.night.state.seats == again.night.state.seats == seated.split()


def test_a_seat_line_that_cannot_be_taken(dealer):
    assert "`not`" in dealer.refused("seat Tom and Jen are not playing")
    assert dealer.table.take("seat Dan K, Dan R, Jen").offer == 'seat "Dan K" "Dan R" Jen'


def test_undo_asks_only_straight_after_a_refusal(person):
    at(person, f"{FOUR}; deal holdem").take("call")
    assert not person.take("check").ok
    assert "`Cy call 2`?" in person.take("undo").error
    assert not person.take("no").changed
    assert "Enter takes `undo`" in person.take("\x1bundo").error
    assert "Took back: Cy call" in person.take("").text
    assert person.take("undo").changed


@pytest.mark.parametrize("scene", [FOUR, f"{HILO}; show Ann Ac3dThTd Bob As3s4c5d; done"])
def test_close_asks_when_no_chips_were_counted_or_moved(person, scene):
    table = at(person, scene).table
    assert table.preview("close").ok
    assert "Ann, Bob, Cy and Dee were not counted" in person.take("close").error
    assert not person.take("").changed
    assert table.night.state.status == "open"
    person.take("close")
    person.take("yes")
    assert table.night.state.status == "closed"


ONE_PAID_ONE_NOT = f"{FOUR}; deal holdem; win Bob; deal holdem; board 2c 4d 8s Ts Jc; show Ann Ac3d Bob As3s; done"


@pytest.mark.parametrize("line", ["close", "cashout Bob"])
@pytest.mark.parametrize("scene", [ONE_PAID_ONE_NOT, ONE_PAID_ONE_NOT.removesuffix("; done")])
def test_a_stack_that_leaves_out_a_hand_is_not_cashed_out_unasked(person, scene, line):
    at(person, scene)
    assert "typed with no amounts" in person.take(line).error
    assert not person.take("").changed
    person.take(line)
    assert person.take("yes").changed


def test_a_count_ends_the_doubt_about_that_stack_alone(person):
    at(person, f"{ONE_PAID_ONE_NOT}; count Ann 99")
    assert person.take("rename Cy Cyril").ok
    assert person.take("cashout Bob 101").ok
    assert person.take("deal holdem; win Ann; cashout Ann").ok
    assert "The chips of Cyril and Dee were not counted" in person.take("close").error


def test_an_offer_about_money_waits_until_it_is_dealt_with(person):
    at(person, f"{FOUR}; deal holdem").take("Cy grudgingly folds")
    assert (person.offer, person.waiting) == ("Cy fold", {})
    for line in ("buyin Ann 5000", "rest fold", "", "buyin Ann 20", "buyin Bob 6000", "buyin Bob 60", "buyin Cy 7000"):
        person.take(line)
    assert list(person.waiting) == ["buyin Ann 5000", "buyin Cy 7000"]
    person.drop_offer()
    assert "never taken: `buyin Ann 5000`." in person.take("close").text
    person.take("reopen")
    assert person.take("buyin Ann 5000").changed
    assert not person.waiting


@pytest.mark.parametrize(
    ("scene", "typed", "shown"),
    [
        (f"{FOUR}; deal omaha", "cy calls", "Cy calls $2 → Dee to act, pot $5"),
        (f"{FOUR}; deal omaha", "r50", "over the pot limit"),
        (f"{FOUR}; deal omaha", "Cy grudgingly folds", "Enter offers `Cy fold`"),
        (f"{FOUR}; deal omaha", "f f f", "Push Bob"),
        (HILO, "ann Ac3dThTd", "Ann: three tens, 8-4-3-2-A"),
        (f"{HILO}; show Ann Ac3dThTd", "bob As3s4c5d", "Ann 3/4, Bob 1/4"),
        (HILO, "show ann Ac3d", "Next: 2 more cards"),
        (FOUR, "ann leaves with 85", "Ann cashes out $85, net -$15"),
        (FOUR, "ann leaves with", "Next: an amount"),
        (FOUR, "count Ann", "Next: an amount"),
        (FOUR, "odds holdem AsKs QhQd", "on Enter"),
        (FOUR, "undo", "Takes back: seat Ann"),
    ],
)
def test_a_preview(person, scene, typed, shown):
    assert shown in rows(at(person, scene), typed)


@pytest.mark.parametrize("scene", ["", FOUR, HILO, TOURNAMENT, f"{FOUR}; deal guts; in Ann Bob"])
def test_every_key_has_two_rows_at_most_and_changes_nothing(person, scene, caplog):
    caplog.set_level(logging.DEBUG, "referee")
    table = at(person, scene).table
    before = table.ledger.version(), table.night.mark
    lines = ['seat Al, "B x" c,', "show ann Ac3d; why", "ann Ac3dThTd", "totals Ann 5", "close", "rules", "?\x1b\"'漢"]
    for typed in (line[:end] for line in lines for end in range(1, len(line) + 1)):
        shown = person.preview(typed).rows(28)
        assert 1 <= len(shown) <= 2, typed
        assert max(map(len, shown)) <= 28
    assert (table.ledger.version(), table.night.mark, caplog.text) == (*before, "")


def test_a_preview_tells_nothing_of_private_hands(person):
    at(person, f"{FOUR}; deal 357; in Ann Bob; show Ann Kh Qd 9c")
    lines = ["show Bob Jc Js 8d", "bob JcJs8d", "shwo Bob Jc Js Kh", "why", "undo", "status"]
    seen = [rows(person, line[:end]) for line in lines for end in range(1, len(line) + 1)]
    at(person, "show Bob Jc Js 8d; none; none")
    seen += [rows(person, line) for line in ("hand 1", "why", "hands")]
    assert not re.search(r"Jc|Js|Kh|Qd|[♣♦♥♠]|jack|king|pair|Push", "\n".join(seen))
