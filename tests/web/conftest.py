import shutil
from contextlib import ExitStack

import httpx
import pytest
from playwright.sync_api import sync_playwright

from referee.web.server import serving
from tests.helpers import Dealer

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


class Served:
    """A real server on the loopback address. `table`, `dealer` and `host` are its links."""

    def __init__(self, laptop, links, http):
        self.laptop, self.links, self.http = laptop, links, http
        self.table, self.dealer, self.host = links.urls().values()

    def take(self, line):
        """Type a line at the laptop, and return its answer."""
        return self.laptop.table.take(line)

    def send(self, link, line, to="line", **more):
        return self.http.post(link + to, json={"line": line, **more}).raise_for_status().json()

    def state(self):
        return self.http.get(self.table + "state").json()


@pytest.fixture(autouse=True)
def links_folder(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("state")
    monkeypatch.setenv("XDG_STATE_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def http():
    with httpx.Client(trust_env=False, timeout=30) as client:
        yield client


@pytest.fixture
def served(db, http, links_folder):
    """Call it with any lines that are typed first."""
    with ExitStack() as stack:

        def serve(lines=""):
            laptop = stack.enter_context(Dealer(db))
            laptop(lines)
            return Served(laptop, stack.enter_context(serving(laptop.table, "127.0.0.1")), http)

        yield serve


@pytest.fixture(scope="package")
def browser():
    """Playwright keeps an event loop running in this thread, so it must end before other packages' tests."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("the tests of the pages need `chromium` on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)
