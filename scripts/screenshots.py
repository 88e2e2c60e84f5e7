"""Makes the manual's pictures of the page, from the real server and Chromium: `python -m scripts.screenshots`."""

import json
import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.helpers import COMMAND, ROOT, run

HAND = """date 2026-03-13
seat Ann Bob Cy Dee Eve Fay
buyin all 100
deal holdem wild=2
raise to 6; fold; call; fold; call; call
board Ks Th 7d
check; bet 15"""


@contextmanager
def serving(lines):
    """Yields the three links of a night with these lines."""
    with tempfile.TemporaryDirectory() as folder:
        ledger = ["--db", f"{folder}/ledger.db"]
        run("table", *ledger, input=lines)
        serve = [*COMMAND, "serve", *ledger, "--json", "--host", "127.0.0.1", "--port", "0"]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, env=os.environ | {"XDG_STATE_HOME": folder}) as server:
            try:
                yield json.loads(server.stdout.readline())
            finally:
                server.terminate()


def shoot(browser, link, name, width, height):
    page = browser.new_page(viewport={"width": width, "height": height}, color_scheme="dark")
    page.goto(link)
    page.screenshot(path=ROOT / "docs" / name)


def main():
    with sync_playwright() as playwright, serving(HAND) as links:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        shoot(browser, links["table"], "tv.png", 960, 540)
        shoot(browser, links["dealer"], "pad.png", 360, 700)


if __name__ == "__main__":
    main()
