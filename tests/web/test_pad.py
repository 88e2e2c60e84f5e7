"""The pad in a browser. Each night is played by taps alone, and must end as its typed lines do."""

import pytest
from playwright.sync_api import expect

from referee.ledger.journal import Journal
from referee.table.table import Table
from tests.helpers import Dealer

THREE = "seat Ann Bob Cy; buyin all 100"
FOUR = "seat Ann Bob Cy Dee; buyin all 100"
UNTIL_ANSWERED = """async () => {
    for (const start = Date.now(); document.getElementById("pad").ariaDisabled === "true"; ) {
        if (Date.now() - start > 20000) throw new Error("The line was never answered.");
        await new Promise((resolve) => setTimeout(resolve, 5));
    }
}"""


class Phone:
    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, labels):
        """Tap the buttons with these labels, which have commas between."""
        for label in labels.split(", "):
            place = "#pad-sheet" if self.page.is_visible("#pad-sheet") else "#pad"
            self.press(self.page.locator(f"{place}, #pad-dock").get_by_role("button", name=label, exact=True))

    def cards(self, cards):
        for card in cards.split():
            self.press(self.page.locator(f"#pad-sheet button[value='{card}']"))

    def press(self, button):
        """Returns once any line has been answered."""
        button.tap()
        self.taps += 1
        self.page.evaluate(UNTIL_ANSWERED)

    def call(self, search, title):
        self.tap("Another game…")
        self.page.get_by_label("Search").fill(search)
        self.tap(title)


@pytest.fixture
def phone_at(browser):
    context = browser.new_context(viewport={"width": 360, "height": 640}, has_touch=True)
    context.set_default_timeout(5000)
    errors = []

    def open_at(link):
        page = context.new_page()
        page.on("pageerror", errors.append)
        page.goto(link)
        return Phone(page)

    yield open_at
    context.close()
    assert not errors


@pytest.fixture
def same_as_typed(db, tmp_path):
    def stored(dealer):
        night = dealer.night
        hands = [night.transcript(number + 1) for number in range(night.state.hands)]
        return dealer.table.standing(), night.entries(), hands

    def check(lines):
        with Dealer(db) as tapped, Dealer(tmp_path / "typed.db") as typed:
            tapped.table = Table(tapped.ledger, journal=Journal(tapped.ledger, 1))
            typed(lines)
            assert stored(tapped) == stored(typed)

    return check


def test_omaha_hi_lo_with_a_side_pot(served, phone_at, same_as_typed):
    seats = "seat Ann Bob Cy; buyin Ann Bob 100; buyin Cy 6"
    phone = phone_at(served(seats).dealer)
    phone.call("plo8", "Omaha hi-lo")
    phone.tap("All-in, Call $5, Call $4, Board")
    phone.cards("2c 7d 8h")
    phone.tap("Bet…, 1, 1, Done, Call $11, Check, Check, Check, Check, Board")
    phone.cards("Js Kd As 3s Qh Qd Kh Kc 9s 9d Ah 3h Jc Jd")
    same_as_typed(
        f"""{seats}; deal omaha8; allin; c; c; board 2c 7d 8h; bet 11; c; c; c; c; c; board Js Kd
        show Ann As 3s Qh Qd; show Bob Kh Kc 9s 9d; show Cy Ah 3h Jc Jd"""
    )


def test_two_one_three_with_a_replace(served, phone_at, same_as_typed):
    phone = phone_at(served(THREE).dealer)
    phone.call("213", "2-1-3")
    phone.tap("Check, " * 9 + "Replace…, Bob, Done, Nobody")
    phone.tap("Check, Check, Check, Winner…, Bob")
    same_as_typed(f"{THREE}; deal 213; {'c; ' * 9} replace Bob; none; c; c; c; win Bob")


def test_three_hands_of_guts(served, phone_at, same_as_typed):
    phone = phone_at(served(THREE).dealer)
    phone.call("guts", "Guts")
    phone.tap("Who is in…, Ann, Bob, Done, Winner…, Ann, Who is in…, Bob, Cy, Done, Bob")
    phone.cards("As Ad 4c Kh 9d 2s")
    phone.tap("Who is in…, Cy, Done")
    same_as_typed(f"{THREE}; deal guts; in Ann Bob; win Ann; in Bob Cy; show Bob As Ad 4c; show Cy Kh 9d 2s; in Cy")


def test_a_card_and_a_bet_are_corrected(served, phone_at, same_as_typed):
    played = f"{THREE}; deal holdem; c; c; c; board 2h 7d 9s; bet 4; c; f"
    phone = phone_at(served(played).dealer)
    phone.tap("Change two of hearts")
    expect(phone.page.locator("#pad-sheet button[value='7d']")).to_be_disabled()
    phone.cards("3c")
    phone.tap("Change Ann's bet $4 (flop), 6, Done, Bet…, $2, Fold, Change nine of spades")
    phone.cards("Ts")
    same_as_typed(f"{played}; fix card 2h 3c; fix Ann bet 6 on flop; bet 2; f; fix card 9s Ts")


def test_a_call_and_a_fold_are_corrected(served, phone_at, same_as_typed):
    played = f"{FOUR}; deal holdem; r 6; f; c"
    phone = phone_at(served(played).dealer)
    phone.tap("Change Dee's fold (preflop), Call, Change Ann's call $5 (preflop), Fold")
    phone.tap("Change Dee's call $6 (preflop), Raise to…, 2, 0, Done")
    same_as_typed(f"{played}; fix Dee call on preflop; fix Ann fold on preflop; fix Dee raise to 20 on preflop")


def test_a_raise_is_not_taken_for_a_later_one_that_added_as_much(served, phone_at):
    table = served("seat Ann Bob; buyin all 100; deal holdem; r 6; r 10; r 16; r 22; r 32")
    phone = phone_at(table.dealer)
    phone.tap("Change Bob's raise to $16 (preflop), 1, 5, Done")
    raises = [each.total // 100 for each in table.laptop.night.driver.hand.actions if each.verb == "raise"]
    assert raises == [6, 10, 15, 22, 32]


def test_a_tap_on_a_pad_that_is_behind_is_refused(served, phone_at):
    table = served(f"{FOUR}; deal holdem")
    phone = phone_at(table.dealer)
    phone.page.route("**/parts", lambda route: route.abort())
    phone.page.reload()  # Or a drawing that is already on its way could bring the change.
    table.take("call; call; call; check; check; check")
    with phone.page.expect_response("**/line"):
        phone.page.get_by_role("button", name="Fold").tap()
    phone.page.unroute("**/parts")
    expect(phone.page.locator("#pad-answer")).to_contain_text("moved on")
    expect(phone.page.locator("#pad .pad-first")).to_contain_text("Check")
    assert len(table.laptop.night.driver.hand.live) == 4


def test_a_tap_whose_answer_is_lost_counts_once(served, phone_at, same_as_typed):
    table = served(f"{FOUR}; deal holdem")
    phone = phone_at(table.dealer)

    def lose_the_answer(route):
        table.send(table.dealer, **route.request.post_data_json)
        route.abort()

    phone.page.route("**/line", lose_the_answer, times=1)
    phone.tap("Fold")
    expect(phone.page.locator("#pad-answer")).to_contain_text("Cy folds")
    phone.tap("Fold, Fold")
    same_as_typed(f"{FOUR}; deal holdem; f; f; f")


def test_a_double_tap_folds_one_player(served, phone_at):
    table = served(f"{FOUR}; deal holdem")
    phone = phone_at(table.dealer)
    page, fold = phone.page, phone.page.get_by_role("button", name="Fold", exact=True)
    page.clock.install(time=0)
    page.clock.pause_at(1)
    with page.expect_response("**/line"):
        fold.tap(force=True)
    expect(page.locator("#pad-question")).to_contain_text("Dee")
    page.clock.run_for(150)
    fold.tap(force=True)
    page.clock.resume()
    page.evaluate(UNTIL_ANSWERED)
    assert table.state()["turn"] == "Dee"


def test_a_hand_by_the_keyboard_alone(served, phone_at, same_as_typed):
    page = phone_at(served(THREE).dealer).page

    def press(keys):
        for key in keys.split():
            page.keyboard.press(key)
            page.evaluate(UNTIL_ANSWERED)

    def tab_to(name):
        for _ in range(25):
            if page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.textContent") == name:
                return
            press("Tab")
        pytest.fail(f"Tab never reaches {name}.")

    for name, keys in [
        ("Another game…", "Enter"),
        ("Search", "h o l d e m Enter"),
        ("Raise to…", "Enter Escape Enter"),
        ("$4 to $100", "7 Enter"),
        ("Fold", "Space"),
        ("Call $5", "Enter"),
        ("Board", "Enter"),
        ("ace of spades", "Enter ArrowRight ArrowDown Enter ArrowRight Enter"),
        ("Fold", "Enter"),
    ]:
        tab_to(name)
        press(keys)
    same_as_typed(f"{THREE}; deal holdem; raise to 7; f; c; board As Kh Qh; f")


def test_the_clock_an_add_on_and_a_side_game(served, phone_at):
    table = served("seat Ann Bob Cy; tournament 20 chips 5000 addon 10")
    phone = phone_at(table.host)
    phone.tap("Start clock, Clock, Next level, Clock, Add a minute, Clock, Add 5 minutes, Pause clock")
    phone.tap("Clock, Take a break, Clock, End the break, Add-on…, Ann, Bob, Done, Cash now, Bust…, Cy")
    phone.tap("More, Buy-in…, Cy, Done, 3, 0, Done, Settle later, More, Cash out")
    expect(phone.page.locator("#pad-blank button")).to_have_text(["Cy"])
    phone.tap("Cy, $30, Settle later")
    lines = [line.typed for line in table.laptop.table.journal.counted_lines(11)]
    assert "; ".join(lines) == (
        "clock start; level up; clock add 1; clock add 5; clock pause; break; break over; addon Ann Bob cash; "
        "bust Cy; buyin Cy 30; cashout Cy 30"
    )


def test_a_cash_out(served, phone_at, same_as_typed):
    phone = phone_at(served(THREE).host)
    phone.tap("Cash out, Bob, 8, 0, Done, Settle later, Cash out, Cy, $0, Settle later")
    same_as_typed(f"{THREE}; cashout Bob 80; cashout Cy 0")


def test_a_bust_and_a_rebuy(served, phone_at, same_as_typed):
    begun = "seat Ann Bob Cy; tournament 20 chips 5000 rebuy 10"
    phone = phone_at(served(begun).host)
    phone.tap("Bust…, Bob, Rebuy…, Bob, Cash now, Bust…, Cy")
    same_as_typed(f"{begun}; bust Bob; rebuy Bob cash; bust Cy")


def test_seats_counts_and_close(served, phone_at, same_as_typed):
    phone = phone_at(served("seat Ann").host)
    phone.tap("Seat a player…")
    phone.page.get_by_label("Name", exact=True).fill("Big Al")
    phone.tap("“Big Al”, Buy-in…, All, Done, 4, 0, Done, Settle later")
    phone.tap("Count, Ann, 5, 2, ., 5, Done, Count, Big Al, 2, 7, ., 5, Done, Close, Close the night")
    same_as_typed('seat Ann "Big Al"; buyin all 40; count Ann 52.5; count "Big Al" 27.5; close')


def test_a_showdown_between_three_takes_its_cards_and_two_taps(served, phone_at, same_as_typed):
    played = f"{THREE}; deal holdem; c; c; c; check down"
    phone = phone_at(served(played).dealer)
    phone.tap("Board")
    phone.cards("2c 7d 9h Js 3s As Ad Kh Kd Qc Qd")
    assert phone.taps <= 11 + 2
    same_as_typed(f"{played}; board 2c 7d 9h Js 3s; show Ann As Ad; show Bob Kh Kd; show Cy Qc Qd")


def test_cards_first_takes_the_cards_the_names_and_at_most_four_taps(served, phone_at, same_as_typed):
    phone = phone_at(served(FOUR).dealer)
    phone.tap("Hold 'em, Cards first, Bob")
    phone.cards("Kh Kd 2c 7d 9h Js 3s")
    phone.tap("Dee")
    phone.cards("Qc Qd")
    phone.tap("Ann")
    phone.cards("As Ad")
    phone.tap("Done")
    assert phone.taps <= 11 + 3 + 4
    same_as_typed(f"{FOUR}; deal holdem; show Bob Kh Kd; board 2c 7d 9h Js 3s; show Dee Qc Qd; show Ann As Ad; done")


def test_half_a_hand_outlasts_a_redraw_and_a_lost_request(served, phone_at, same_as_typed):
    played = f"{THREE}; deal holdem; c; c; c"
    table = served(played)
    phone = phone_at(table.dealer)
    phone.tap("Board")
    phone.cards("2c 7d")
    table.take("c")
    expect(phone.page.locator("#pad-question")).to_contain_text("Bob")
    requests = []
    phone.page.on("request", lambda request: request.url.endswith("/line") and requests.append(request.post_data_json))
    phone.page.route("**/line", lambda route: route.abort(), times=1)
    phone.cards("9h")
    assert requests == [requests[0]] * 2
    assert requests[0].keys() == {"line", "version", "tap", "phone"}
    phone.tap("Fold, Undo, Check, Bet…, $2, Fold, Fold")
    same_as_typed(f"{played}; c; board 2c 7d 9h; c; bet 2; f; f")


def test_half_a_bet_is_never_given_to_the_next_player(served, phone_at):
    table = served(f"{THREE}; deal holdem")
    phone = phone_at(table.dealer)
    phone.tap("Raise to…, 8")
    table.take("c")
    expect(phone.page.locator("#pad-sheet")).to_be_hidden()
    expect(phone.page.locator("#pad-answer")).to_contain_text("moved on")


def test_half_a_buy_in_outlasts_the_next_deal(served, phone_at, same_as_typed):
    table = served(THREE)
    phone = phone_at(table.host)
    phone.tap("Buy-in…, Bob, Done, 2")
    table.take("deal holdem")
    expect(phone.page.locator("#pad-question")).to_contain_text("to act")
    phone.tap("5, Done, Cash now")
    same_as_typed(f"{THREE}; deal holdem; buyin Bob 25 cash")


def test_a_typed_line_has_a_preview_and_its_offer_is_a_button(served, phone_at, same_as_typed):
    phone = phone_at(served(f"{THREE}; deal holdem").dealer)
    phone.page.get_by_label("Any line").fill("raise to 6")
    expect(phone.page.locator("#pad-answer")).to_contain_text("$6")
    phone.page.get_by_label("Any line").fill("end game")
    phone.tap("Send, end")
    same_as_typed(f"{THREE}; deal holdem; end")


def test_every_target_is_44_px_and_nothing_is_wider_than_the_phone(served, phone_at):
    names = '"Bartholomew Featherstone" Александра 山田太郎 Ann Bob Cy Dee Eve Flo Gus'
    table = served(f"seat {names}; buyin all 100; deal holdem jokers=2; r 4; rest call; board 2c 7d")
    phone = phone_at(table.host)
    for labels in ("More", "Cancel, Bet…", "Cancel, Change two of clubs", "Cancel"):
        phone.tap(labels)
        targets = phone.page.locator(":is(#pad, #pad-sheet, #pad-dock) :is(button, input):visible")
        boxes = targets.evaluate_all("all => all.map(each => each.getBoundingClientRect().toJSON())")
        assert min(min(box["width"], box["height"]) for box in boxes) >= 44
        assert max(box["right"] for box in boxes) <= 360
