"""What the table's link shows, read from its HTML."""

import re
from html import unescape

import pytest
import segno

from referee.ledger.players import set_handle
from referee.web import screens
from referee.web.links import ROLES
from tests.helpers import SAMPLES, Dealer

LINK = "http://127.0.0.1:1/secret/"
HI_LO = "board 2c 4d 8s Ts Jc; show Ann As 3s 4c 5d; show Bob Ac 6d Th Td"


def html(dealer, role="table"):
    return str(screens.screen(dealer.table, role, LINK))


def words(page):
    return " ".join(unescape(re.sub("<[^>]*>", " ", page)).split())


def cards(page):
    return re.findall(r'class="card[^"]*" role="img" aria-label="([^"]*)"', page)


def test_a_hand_has_its_game_board_pot_and_limits(four):
    four("deal holdem wild=2 limit=pot; r6; rest call; board 3c Td Ah; b20")
    page = html(four)
    for each in ("Hold 'em", "Wild: twos", "Pot $44", "Bob to act To call $20 Raise to $40 At most $84"):
        assert each in words(page)
    assert cards(page) == ["three of clubs", "ten of diamonds", "ace of hearts"]


def test_a_side_game_is_in_cash_without_the_tournaments_entry(four):
    four("seat Eve Flo; tournament 20 chips 5000; bust Eve; bust Flo; buyin Eve 40; buyin Flo 15; buyin Flo 10")
    assert "Side game, in for Eve $40 Flo $25" in words(html(four))


def test_a_grid_has_backs_for_the_cards_to_come(four):
    four("deal iron-cross; board 2c")
    assert sorted(cards(html(four))) == [*["face down"] * 4, "two of clubs"]


def test_up_cards_leave_with_a_fold(four):
    four("deal stud; up Ann Ks Bob 2d Cy 9c Dee 8h")
    assert "two of diamonds" in cards(html(four))
    four("bet 1; fold")
    assert cards(html(four)) == ["king of spades", "nine of clubs", "eight of hearts"]


@pytest.mark.parametrize("money", ["totals Ann 12 Bob 12; ", ""])
def test_a_ruling_picks_out_the_cards_that_win_each_half(four, money):
    four(f"deal omaha8; {money}{HI_LO}")
    page = html(four)
    assert "High: three tens" in words(page)
    assert "Low: 8-4-3-2-A" in words(page)
    assert "pair of fours" not in words(page)
    assert {"ace of spades, plays", "five of diamonds", "ten of hearts, plays", "ace of clubs"} <= set(cards(page))


def test_one_who_wins_both_halves_has_both_hands(four):
    four("deal omaha8; totals Ann 12 Bob 12; board 2c 4d 8s Ts Jc; show Ann As 3s Jd Jh; show Bob Kc Kd Qh 6d")
    assert "three jacks, 8-4-3-2-A" in words(html(four, "dealer"))


def test_no_hole_card_is_picked_out_when_the_board_plays(four):
    four("deal holdem; totals Ann 12 Bob 12; board As Ks Qs Js Ts; show Ann 2c 3c; show Bob 2d 3d")
    assert html(four).count(" idle") == 4


def test_no_private_card_reaches_any_screen(four):
    for line in ("deal 357; in Ann Bob; show Ann Kc Kd 4h", "show Bob Qc Qd 2h"):
        four(line)
        for role in ROLES:
            assert not re.search('king|queen|[KQ][♣♦cd]\\b|class="card', html(four, role))
    assert "Ann wins" in words(html(four))


def test_with_no_hands_it_has_the_stakes_and_who_is_in_for_what(four):
    four("stakes .25/.50; house limit pot; buyin Bob 40\nbuyin Bob 7\nundo")
    shown = words(html(four))
    assert "Blinds $0.25/$0.50 Pot limit" in shown
    assert "In for Ann $100 Bob $140 Cy $100" in shown
    assert "Bob Not me Buy-in $100 Buy-in $40 In for $140" in shown


def test_a_tournament_has_its_clock_prizes_and_deadline(four):
    four("tournament 20 chips 5000 until 1; levels 25/50 50/100 break 100/200; payouts 75/25")
    shown = words(html(four))
    for each in ("15:00 Blinds 25/50 Next 50/100", "Break in 30:00", "Entries close in 15:00", "1st $60 2nd $20"):
        assert each in shown


def test_only_a_time_that_is_running_is_counted_down(four):
    def counted():
        return [round(int(each), -2) for each in re.findall(r'data-seconds="(\d+)"', html(four))]

    four("tournament 20 chips 5000; levels 25/50 50/100 break 100/200")
    assert counted() == []
    four("clock start")
    assert counted() == [900, 1800]
    four("break 5")
    assert counted() == [300]


def test_only_tonights_payments_follow_the_close(four, db):
    four("count Cy 63 Dee 137; close")
    with Dealer(db) as next_week:
        next_week("seat Ann Bob Cy Dee; buyin all 100; count Ann 80 Bob 120; close")
        shown = words(html(next_week))
    assert "Who pays whom Ann pays Bob $20" in shown
    assert "$37" not in shown


def test_the_qr_code_is_the_tables_link_and_only_on_its_page(four):
    assert segno.make_qr(LINK).svg_inline(omitsize=True, border=3, light="#fff") in html(four)
    assert "<svg" not in html(four, "dealer") + html(four, "host")


def test_the_rules_are_those_of_the_game_as_it_was_called(four):
    assert "No game has been called" in screens.rules(four.table)
    four("deal holdem limit=2/4")
    assert "Fixed limit" in screens.rules(four.table)
    assert "<code>holdem</code>" in screens.rules(four.table)
    four("f f f")
    assert "Fixed limit" in screens.rules(four.table)


@pytest.mark.parametrize("night", ["tournament", "friday"])
def test_every_screen_of_a_night_keeps_to_the_content_security_policy(dealer, night):
    for line in ["", *(SAMPLES / f"{night}.txt").read_text("utf-8").split("\n")]:
        dealer(line)
        page = html(dealer) + html(dealer, "dealer")
        assert not re.search(r"<script|<style| style=| src=", page)
    assert "Who pays whom" in page


def test_a_payer_has_her_payees_link(four):
    with four.ledger.writing():
        set_handle(four.ledger, "Bob", "venmo", "bob-b")
    four.table.keep_up()
    four("count Ann 80 Bob 120; close")
    assert 'href="https://venmo.com/bob-b?txn=pay&amp;amount=20.00' in html(four)
