"""The television and the phone, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

HTML_NAME = "<img src=x>"
TEN = f'Ann Bob Cy "Maximiliana Featherstone" محمد 山田太郎 Zoë "{HTML_NAME}" Ivy Jo'
THIRTY = TEN + "".join(f" Pat{a}{b}" for a in "abcd" for b in "vwxyz")
TOURNAMENT = "seat Ann Bob; tournament 20 chips 5000; levels 25/50 50/100"
CUT_OFF = """() => [document.documentElement, ...document.querySelectorAll(".room, .fit")]
    .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
    .map((box) => box.className)"""
COUNT_NOTES = """window.notes = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { window.notes++; start.call(this, at); };"""


@pytest.fixture
def phone(browser):
    with browser.new_context(viewport={"width": 360, "height": 740}) as context:
        yield context.new_page()


@pytest.mark.parametrize(
    ("lines", "shown"),
    [
        ("seat Ann Bob; buyin all 100; deal tic-tac-toe; board 2c 3d Th", "Ann to act"),
        (f"seat {TEN}; buyin all 100; deal holdem boards=2; board 2c 3d Th; board2 As Ks Qs", "Cy to act"),
        (f"seat {THIRTY}; tournament 20 chips 5000 until 2; shuffle seats", "Table 3"),
        (f"seat {THIRTY}; buyin all 100; count Ann 0 Bob 200; close", "Who pays whom"),
    ],
    ids=["two", "ten", "a tournament of thirty", "thirty closed"],
)
def test_a_television_shows_everything_without_scrolling(served, phone, lines, shown):
    link = served(lines).table
    for width, height in [(1920, 1080), (1280, 720)]:
        phone.set_viewport_size({"width": width, "height": height})
        phone.goto(link)
        expect(phone.locator("#screen").get_by_text(shown)).to_be_in_viewport(ratio=1)
        expect(phone.locator(".qr")).to_be_in_viewport(ratio=1)
        assert phone.evaluate(CUT_OFF) == []


def test_a_name_is_picked_once_and_stays_text(served, phone):
    table = served(f"night <img src=y>\nseat {TEN}; buyin all 100")
    phone.goto(table.table)
    phone.get_by_role("button", name=HTML_NAME).press("Enter")
    phone.get_by_role("button", name="Four colours").click()
    table.take(f'count "{HTML_NAME}" 70 Bob 130; close')
    expect(phone.get_by_text("You pay Bob $30")).to_be_visible()
    expect(phone.get_by_role("button", name="Four colours")).to_be_focused()
    phone.reload()
    expect(phone.get_by_text("You pay Bob $30")).to_be_visible()
    expect(phone.locator("body")).to_contain_class("four-colours")
    expect(phone.get_by_text(f"{HTML_NAME} pays you $30")).to_be_hidden()
    assert phone.locator("img").count() == 0
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    phone.get_by_role("button", name="Not me").click()
    expect(phone.get_by_text("Pick your name")).to_be_visible()


def test_the_clock_counts_down_and_sounds_at_each_level_after_a_tap(served, phone):
    table = served(f"{TOURNAMENT}; clock start")
    phone.clock.install()
    phone.add_init_script(COUNT_NOTES)
    phone.goto(table.table)
    table.take("level up")
    expect(phone.locator(".blinds")).to_have_text("Blinds 50/100")
    assert phone.evaluate("notes") == 0
    phone.get_by_role("button", name="Sound at each level").click()
    phone.clock.fast_forward("02:00")
    expect(phone.locator(".clock")).to_have_text(re.compile(r"^12:[345]\d$"))
    table.take("level down")
    expect(phone.locator(".blinds")).to_have_text("Blinds 25/50")
    assert phone.evaluate("notes") == 6  # Three at the tap, and three for the level.


def test_the_head_of_the_pad_keeps_its_height(served, phone):
    table = served(f"seat {TEN}; buyin all 100")
    phone.goto(table.dealer)
    height = phone.locator("#screen").bounding_box()["height"]
    table.take("deal holdem wild=2; totals Ann 9 Bob 9 Cy 9 Jo 9; chop Ann Bob Cy Jo; deal holdem wild=2")
    expect(phone.locator("#screen")).to_contain_text("Wild: twos")
    assert phone.locator("#screen").bounding_box()["height"] == height
