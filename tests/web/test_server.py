"""One table, with the prompt, other terminals, phones and programs on it."""

import json
import signal
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
import segno
from playwright.sync_api import expect

from referee.calculators import odds
from tests.helpers import COMMAND, Dealer, needs_posix, run, run_json
from tests.terminal import Terminal

HAND = "seat Ann Bob Cy Dee; buyin all 100; stakes 1/2\ndeal holdem"
LOOPBACK = ["--host", "127.0.0.1"]


@contextmanager
def serve(*options):
    command = [*COMMAND, "serve", *LOOPBACK, "--json", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            yield process, json.loads(process.stdout.readline())
        finally:
            process.kill()


def events(response):
    return (json.loads(line.removeprefix("data:")) for line in response.iter_lines() if line.startswith("data:"))


def test_a_program_gets_the_state_and_an_event_for_every_change(served, http, db):
    at = served(HAND)
    with http.stream("GET", at.table + "events") as response, Dealer(db) as other:
        states = events(response)
        assert next(states) == run_json("watch", "--once") | {"version": at.state()["version"]}
        at.take("call")
        at.send(at.dealer, "call")
        assert [next(states)["turn"] for _ in range(2)] == ["Dee", "Ann"]
        other.table.keep_up()
        other("call; check")
        assert next(states)["pot"] == "8.00"


def test_the_clock_is_followed(served, http):
    at = served("seat Ann Bob\ntournament 20 chips 5000\nclock start")
    with http.stream("GET", at.table + "events") as response:
        states = events(response)
        first, later = next(states), at.laptop.ledger.clock() + 3600
        at.laptop.ledger.clock = lambda: later
        assert next(states)["version"] > first["version"]


def test_two_dealers_who_tap_at_once_fold_one_player(served):
    at = served(HAND)
    version = at.state()["version"]
    with ThreadPoolExecutor() as pool:
        answers = pool.map(lambda phone: at.send(at.dealer, "fold", version=version, phone=phone), "ab")
    assert sorted(each["ok"] for each in answers) == [False, True]
    assert at.state()["turn"] == "Dee"


def test_a_tap_that_is_sent_twice_counts_once(served):
    at = served(HAND)
    first, second = (at.send(at.dealer, "fold", tap="one") for _ in range(2))
    assert first == second
    assert [at.send(at.dealer, "fold", version=first["version"])["ok"] for _ in range(2)] == [True, False]
    assert at.state()["turn"] == "Ann"


@pytest.mark.parametrize("line", ["odds; odds AKs vs QQ", "chop by odds"])
def test_the_prompt_does_not_wait_for_a_phones_odds(served, monkeypatch, line):
    at = served(f"{HAND}; fold; fold; allin; call; show Ann As Ks; show Bob Qh Qd; board 2c 7d 9h")
    counting, may_end, exactly = threading.Event(), threading.Event(), odds._exactly

    def held_up(position):
        counting.set()
        assert may_end.wait(20)
        return exactly(position)

    monkeypatch.setattr(odds, "_exactly", held_up)
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(at.send, at.dealer, line, phone="a")
        assert counting.wait(20)
        assert at.take("board Kd").ok
        assert at.send(at.host, "pot")["ok"]
        assert not answer.done()
        may_end.set()
    if line == "chop by odds":
        assert at.take("undo").ok
    assert answer.result()["text"] == at.take(line).text != ""


def test_a_phone_that_sleeps_says_so_and_catches_up(served, browser):
    at = served(HAND)
    with browser.new_context() as phone:
        page = phone.new_page()
        page.goto(at.dealer)
        phone.set_offline(True)
        expect(page.locator("#not-live")).to_be_visible()
        at.take("fold")
        phone.set_offline(False)
        expect(page.locator("body")).to_have_attribute("data-version", str(at.state()["version"]))
        expect(page.locator("#not-live")).to_be_hidden()
        options = {"method": "POST", "headers": {"Content-Type": "application/json"}, "body": '{"line": "fold"}'}
        assert page.evaluate("options => fetch('line', options).then(answer => answer.json())", options)["ok"]


@needs_posix
def test_links_and_lines_outlive_a_kill_and_the_dealers_link_ends_with_the_night(http, db):
    with serve("--port", "0") as (_, links):
        for line in HAND.split("\n"):
            assert http.post(links["host"] + "line", json={"line": line}).json()["ok"]
    with serve() as (process, again):
        assert again == links
        assert http.get(links["dealer"] + "state").json()["turn"] == "Cy"
        for lines in ("misdeal\nclose", "seat Eve Flo"):
            with Dealer(db) as other:
                other(lines)
        next_night = json.loads(process.stdout.readline())
        assert [role for role in links if links[role] != next_night[role]] == ["dealer"]
        assert http.get(links["dealer"]).status_code == 404
        with http.stream("GET", links["table"] + "events"):
            process.send_signal(signal.SIGINT)
            assert (process.communicate(timeout=30), process.returncode) == ((b"", b""), 0)
    with serve("--new-links"):
        assert {http.get(link).status_code for link in next_night.values()} == {404}


def test_the_table_runs_though_the_port_is_taken():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        options = [*LOOPBACK, "--port", taken.getsockname()[1]]
        done = run("table", "--serve", *options, input=HAND)
        assert "Cannot listen" in done.stderr
        assert "Cy" in done.stdout
        assert "another program has that port" in run("serve", *options, code=1).stderr
    assert "need --serve" in run("table", "--port", 0, code=2).stderr


def test_the_prompt_shows_the_codes_and_a_phones_line_above_what_is_half_typed(http):
    run("table", input=HAND)
    with Terminal("table", "--serve", *LOOPBACK, columns=80, rows=24) as terminal:
        terminal.ready()
        _, dealer, table = [line for line in terminal.text.split("\n") if line.startswith("http")]
        terminal.type("links", "▀")
        terminal.until(lambda: table in terminal.text and dealer not in terminal.text)
        terminal.ready()
        drawn = terminal.text.rpartition(table + "\n")[2].split("\n")
        code = [list(row) for row in segno.make_qr(table).matrix_iter(border=2)]
        dark = ("▄ ", "▀ ")  # In the upper half of a row, and in the lower.
        assert [[int(each in dark[y % 2]) for each in drawn[y // 2]] for y in range(len(code))] == code
        terminal.press("raise t")
        assert http.post(dealer + "line", json={"line": "Cy folds"}).json()["ok"]
        terminal.sees("dealer> Cy folds")
        terminal.until(lambda: terminal.line == "> raise t")
        terminal.press("o 6\r")
        terminal.until(lambda: http.get(dealer + "state").json()["turn"] == "Ann")
        terminal.ready()
        terminal.press("quit\r")
        assert terminal.leaves() == 0


def test_new_links_end_the_old_ones_in_a_server_that_is_running(served, http):
    at = served(HAND)
    with http.stream("GET", at.table + "events") as response, serve("--new-links") as (_, new):
        assert {http.get(link).status_code for link in (at.table, at.dealer, at.host)} == {404}
        assert http.post(at.host + "line", json={"line": "fold"}).status_code == 404
        assert len(list(events(response))) == 1  # The stream ends.
        assert at.links.secret("host") in new["host"]
        assert at.send(at.links.urls()["host"], "fold")["ok"]
