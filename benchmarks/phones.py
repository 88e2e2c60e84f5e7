"""The real `referee serve` with twenty phones, on the path that a page takes. It reads Linux's /proc."""

import asyncio
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlsplit

from benchmarks import Figure
from referee.web.limits import LINES_A_SECOND

PLAYERS = "Ann Bob Cy Dee Eve Flo Gus Hal Ivy"
TAPS = ["deal holdem", *["call"] * 8, "check", "board 2c 7d 9h", "bet 4", *["fold"] * 8]
HAND = "; ".join(["deal holdem", *["fold"] * 8])
IDLE_SECONDS = 10  # A page asks for the state once in this time.
NOISE_MB = 3  # SQLite's cache alone fills to 2 MB.


class Phone:
    """Speaks HTTP by hand, since twenty of a library's clients would take more time than the server does."""

    def __init__(self, link: str) -> None:
        self.link, self.version, self.drawn = urlsplit(link), -1, asyncio.Event()

    async def _ask(self, name: str, body: str = "") -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        reader, writer = await asyncio.open_connection(self.link.hostname, self.link.port)
        head = f"{'POST' if body else 'GET'} {self.link.path}{name} HTTP/1.1\r\nHost: {self.link.netloc}\r\n"
        head += f"Connection: close\r\nContent-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
        writer.write((head + body).encode())
        assert b" 200 " in (status := await reader.readuntil(b"\r\n\r\n")), status
        return reader, writer

    async def get(self, name: str, body: str = "") -> bytes:
        reader, writer = await self._ask(name, body)
        content = await reader.read()
        writer.close()
        return content

    async def tap(self, line: str) -> int:
        sent = {"line": line, "phone": "benchmark", "tap": os.urandom(8).hex()}
        answer = json.loads(await self.get("line", json.dumps(sent)))
        assert answer["ok"], answer
        return answer["version"]

    async def follow(self) -> None:
        reader, writer = await self._ask("events")
        try:
            async for line in reader:
                if line.startswith(b"data:"):
                    self.version = json.loads(await self.get("parts"))["version"]
                    self.drawn.set()
        finally:
            writer.close()

    async def shows(self, version: int) -> None:
        while self.version < version:
            self.drawn.clear()
            await self.drawn.wait()

    async def page_size(self) -> int:
        page = await self.get("")
        files = re.findall(r'(?:href|src)="([\w-]+\.(?:css|js))"', page.decode())
        return len(page) + sum([len(await self.get(file)) for file in files])


def busy_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


async def measure(links: dict[str, str], pid: int, hands: int) -> list[Figure]:
    host, dealer = Phone(links["host"]), Phone(links["dealer"])
    phones = [host, dealer, *(Phone(links["table"]) for _ in range(18))]
    await host.tap(f"seat {PLAYERS}; buyin all 20000; stakes 1/2")
    following = [asyncio.create_task(phone.follow()) for phone in phones]
    times, size = [], 0
    for line in TAPS * 3:
        began = time.perf_counter()
        version = await dealer.tap(line)
        for phone in phones:
            await phone.shows(version)
        times.append((time.perf_counter() - began) * 1000)
        size = max(size, *[await phone.page_size() for phone in phones[:3]])
    slow = quantiles(times, n=20)[-1]

    busy, began = busy_seconds(pid), time.perf_counter()
    for phone in phones:
        await phone.get("state")
        await asyncio.sleep(IDLE_SECONDS / len(phones))
    idle = 100 * (busy_seconds(pid) - busy) / (time.perf_counter() - began)

    for task in following[3:]:  # One of each link stays, so that every part is still drawn for every hand.
        task.cancel()
    memory = []
    for count in (hands // 10, hands):  # The first fill the caches.
        for _ in range(count):
            await asyncio.gather(dealer.tap(HAND), asyncio.sleep(1 / LINES_A_SECOND))
        memory.append(megabytes(pid))
    growth = memory[1] - memory[0]
    return [
        (
            "95% of taps, to twenty screens",
            f"{slow:.0f} ms (median {median(times):.0f} ms)",
            "within 100 ms",
            slow <= 100,
        ),
        ("The largest page, with its files", f"{size / 1000:.0f} KB", "under 100 KB", size < 100_000),
        ("Idle, with twenty phones", f"{idle:.1f}% of a core", "under 2%", idle < 2),
        (f"The server's growth over {hands:,} hands", f"{growth:.1f} MB", f"under {NOISE_MB} MB", growth < NOISE_MB),
    ]


def run(hands: int = 1000) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "referee", "serve", "--host", "127.0.0.1", "--json", "--db", f"{folder}/a.db"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | {"XDG_STATE_HOME": folder}) as server:
            try:
                yield from asyncio.run(measure(json.loads(server.stdout.readline()), server.pid, hands))
            finally:
                server.terminate()
