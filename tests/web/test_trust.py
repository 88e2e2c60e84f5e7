"""What each link may do, and what nobody may do without one."""

import json
import socket
import sqlite3
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest

from referee.errors import Refused
from referee.web import limits
from referee.web.address import checked_address, home_address
from tests.helpers import needs_posix, run

NIGHT = "seat Ann Bob Cy; buyin all 100; stakes 1/2"


def secret(link):
    return urlsplit(link).path.strip("/")


def connect(link):
    return socket.create_connection(("127.0.0.1", urlsplit(link).port), timeout=30)


def test_without_a_secret_everything_is_the_same_404(served, http):
    at = served(NIGHT)
    root = f"http://{at.links.address}/"
    paths = ["", "state", "style.css", "host/", "x/line", "%ff/", secret(at.host)[:-1] + "/", secret(at.host) + "x/"]
    answers = [http.request(method, root + path) for path in paths for method in ("GET", "POST", "OPTIONS")]
    answers += [http.get(at.host, headers={"Host": "example.test"}), http.get(at.host + "..%2fapp.py")]
    assert {each.status_code for each in answers} == {404}
    assert len({(each.text, str(each.headers)) for each in answers}) == 1
    assert min(len(secret(link)) for link in (at.table, at.dealer, at.host)) * 6 >= 128


def test_neither_the_tables_link_nor_another_site_changes_anything(served, http):
    at = served(NIGHT)
    before, body = at.state(), json.dumps({"line": "deal holdem"})
    for link, headers, status in [
        (at.table, {}, 403),
        (at.host, {"Origin": "http://example.test"}, 403),
        (at.host, {"Origin": "null"}, 403),
        (at.host, {"Sec-Fetch-Site": "cross-site"}, 403),
        (at.host, {"Content-Type": "text/plain"}, 415),
        (at.host, {"Host": "example.test", "Origin": "http://example.test"}, 404),
    ]:
        answer = http.post(link + "line", content=body, headers={"Content-Type": "application/json"} | headers)
        assert answer.status_code == status
    assert http.get(at.host + "line?line=deal").status_code == 405
    assert at.state() == before


def test_a_link_is_checked_on_the_line_as_understood(served):
    at = served(f"{NIGHT}\ndeal holdem; fold; fold\nbuyin Cy 5")
    before = at.state()
    cash = ["buyin Ann 40", "Ann buys in for 40", "buyni Ann 40", "deal holdem; rebuy Bob", "Bob paid Ann 5", "close"]
    others = ["expect refused buyin Ann 40", "seat Dee", "rename Ann Anna", "undo", "undo 2", "scratch that"]
    nobodys = ["quit", "exit", "abandon", "save tuesday", "links", "status; quit", "expect refused abandon"]
    for link, lines in [(at.dealer, cash + others + nobodys), (at.host, nobodys)]:
        for line in lines:
            for more in ({}, {"phone": "a"}):
                answer = at.send(link, line, **more)
                assert "link cannot" in (answer["error"] or ""), (line, answer)
                assert not answer["offer"]
            assert at.send(link, line, to="preview")["refused"], line
    assert at.state() == before
    assert at.send(at.host, "undo")["ok"]
    assert "cannot redo" in at.send(at.dealer, "redo")["error"]
    for line in ("undo", "redo", "deal holdem", "make it 6", "cancel that", "balances"):
        assert at.send(at.dealer, line)["ok"], line
    assert at.take("abandon").ok
    assert "cannot undo" in at.send(at.host, "undo")["error"]


def test_the_dealer_reaches_no_other_night_and_no_path(served, db):
    run("table", input="seat Yolanda Zed; buyin all 50\ncount Yolanda 87 Zed 13\nclose\n")
    (db.parent / "games.toml").write_text("[broken]\nplay = = 3\n")
    at = served()
    for seats in ("", NIGHT):
        at.laptop(seats)
        before = at.state()
        for line in (
            "undo",
            "reopen",
            "Zed paid Yolanda 5",
            "balances",
            "log",
            "seat ",
            "seat Y",
            "games",
            "deal broken",
        ):
            said = json.dumps([at.send(at.dealer, line), at.send(at.dealer, line, to="preview")])
            assert "Yolanda" in line or "Yolanda" not in said, line
            assert "37" not in said
            assert db.parent.name not in said, line
        assert at.state() == before


def test_between_nights_the_host_takes_back_a_payment_but_no_iou(served):
    run("table", input="seat Ann Bob; buyin all 50\ncount Ann 87 Bob 13\nclose\n")
    run("iou", "Bob", "Ann", 20)
    at = served()
    assert "cannot undo an IOU" in at.send(at.host, "undo")["error"]
    assert at.take("undo").ok
    assert "cannot redo an IOU" in at.send(at.host, "redo")["error"]
    for line in ("Bob paid Ann 5", "undo", "redo"):
        assert at.send(at.host, line)["ok"], line


@pytest.mark.parametrize(
    "games", [b"\0\1\0\0\2", b"#" * 300_000, b"= 3", None], ids=["binary", "long", "bad", "folder"]
)
def test_no_trouble_with_the_tables_games_names_a_path(served, db, games):
    file = db.parent / "games.toml"
    file.write_bytes(games) if games else file.mkdir()
    at = served(NIGHT)
    said = at.send(at.dealer, "games")["text"]
    assert "games.toml" in said
    assert "/games.toml" not in "".join(said.split())


def test_only_the_laptop_is_told_where_a_locked_ledger_is(served, db):
    at = served(NIGHT)
    at.laptop.ledger.run("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(db)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert at.send(at.host, "deal holdem")["error"].startswith("The ledger cannot be used just now.")
        assert str(db) in str(at.take("deal holdem").refusal)


@needs_posix
def test_no_secret_is_stored_with_the_ledger_or_shown_by_a_page(served, http, db, links_folder):
    at = served(NIGHT)
    assert at.take("links").wants_links
    stored = b"".join(file.read_bytes() for file in db.parent.iterdir())
    assert not any(secret(link).encode() in stored for link in (at.table, at.dealer, at.host))
    assert [file.stat().st_mode & 0o077 for file in links_folder.rglob("*.json")] == [0]
    for link, stronger in [(at.table, at.dealer), (at.table, at.host), (at.dealer, at.host)]:
        for name in ("", "parts", "state", "rules", "script.js"):
            answer = http.get(link + name).raise_for_status()
            assert secret(stronger) not in answer.text
            assert answer.headers["referrer-policy"] == "no-referrer"
            assert answer.headers["content-security-policy"].startswith("default-src 'none'")


def test_names_and_titles_stay_text(served, http):
    at = served(f"{NIGHT}\nnight <img src=x>")
    assert not any("<img src=x>" in http.get(link).text for link in (at.table, at.dealer, at.host))


def test_a_private_card_is_not_repeated_at_the_laptop(served):
    at = served(f"{NIGHT}\ndeal 357")
    heard = []
    at.laptop.table.listen(heard.append)
    for line in ("in Ann Bob", "Ann has Ks Kd 9c", "show Bob Qs Jd 8c", "undo"):
        assert at.send(at.dealer, line)["ok"]
    shown = "\n".join(each.with_echo(each.text) for each in heard)
    assert "dealer> show Ann ••" in shown
    assert not any(card in shown for card in ("Ks", "K♠", "Qs", "Q♠"))


def test_bad_bodies_and_a_flood_are_refused(served, http, monkeypatch):
    at = served(NIGHT)
    bad = [b"", b"{", b"[]", b'{"line": 3}', b'{"line": "\xff"}', b'{"line": "\\ud800"}', b'{"line": "", "what": 1}']
    for body, status in [*((each, 400) for each in bad), (b" " * 70_000, 413), (iter([b" " * 70_000]), 413)]:
        answer = http.post(at.host + "line", content=body, headers={"Content-Type": "application/json"})
        assert (answer.status_code, answer.json()["ok"]) == (status, False)
    monkeypatch.setattr(limits, "LINES_A_SECOND", 0)
    flood = [http.post(at.dealer + "line", json={"line": ""}).status_code for _ in range(limits.LINES_AT_ONCE + 1)]
    assert flood == [200] * limits.LINES_AT_ONCE + [429]
    assert at.send(at.host, "deal holdem")["ok"]


def test_silent_connections_lock_nobody_out_and_are_dropped(served, monkeypatch):
    monkeypatch.setattr(limits, "MOST_CONNECTIONS", 20)
    at = served(NIGHT)
    with ExitStack() as stack:
        silent = [stack.enter_context(connect(at.table)) for _ in range(100)]
        assert at.send(at.dealer, "deal holdem")["ok"]
        assert silent[0].recv(1) == b""
    monkeypatch.setattr(limits, "REQUEST_SECONDS", 0.2)
    with connect(at.table) as slow:
        slow.sendall(b"GET / HT")
        assert slow.recv(1) == b""


def test_the_address_is_the_home_networks():
    others = [("lo", "127.0.0.1"), ("eth0", "8.8.8.8"), ("eth1", "169.254.3.4"), ("wwan0", "100.64.0.9")]
    virtual = [("docker0", "172.17.0.1"), ("virbr0", "192.168.122.1")]
    assert home_address([*others, *virtual, ("wlan0", "10.0.0.7")]) == "10.0.0.7"
    assert home_address([("eth2", "10.0.0.7"), ("wlan0", "192.168.1.20")]) == "192.168.1.20"
    with pytest.raises(Refused, match="no home network"):
        home_address(others)
    for host in ("8.8.8.8", "0.0.0.0", "::", "", "example.test"):
        with pytest.raises(Refused):
            checked_address(host)
