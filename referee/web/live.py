"""The table as the server sees it: calls that keep off the event loop, and a stream of its changes."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from referee.display.status import watch_json
from referee.errors import Refused
from referee.table.table import Table
from referee.web import pad, screens
from referee.web.limits import MOST_STREAMS
from referee.web.links import ROLES, Links, Role

T = TypeVar("T")
Stream = asyncio.Queue[str | None]  # None ends it.

POLL = 0.25  # Seconds between looks at the clock, and at what other terminals have written.
_MOST_UNREAD = 100  # Events. A phone that is further behind needs only the newest.


class Live:
    """Joins the server's event loop to the table. All calls to the table go through one worker thread."""

    def __init__(self, table: Table, links: Links) -> None:
        self.table, self.links = table, links
        # With one thread, the prompt waits for one request at most, however many there are.
        self._worker = ThreadPoolExecutor(1, "referee-table")
        self._streams: dict[Role, list[Stream]] = {role: [] for role in ROLES}
        self._drawn: dict[Role, dict[str, object]] = {}
        self._drawn_at = 0
        self._was_on_break = False
        self._urls = links.urls()  # Those that the open streams came by.

    @asynccontextmanager
    async def following(self, app: object) -> AsyncIterator[None]:
        """Follow the table for as long as the server runs."""
        self._loop = asyncio.get_running_loop()
        stop_listening = self.table.listen(lambda answer: self._changed())
        polling = asyncio.create_task(self._poll())
        try:
            yield
        finally:
            polling.cancel()
            await self.call(stop_listening)
            self._worker.shutdown()

    async def call(self, work: Callable[[], T]) -> T:
        """Run `work` in the worker thread, with the ledger's lock held."""

        def locked() -> T:
            with self.table.ledger.lock:
                return work()

        return await self._loop.run_in_executor(self._worker, locked)

    async def events(self, role: Role) -> AsyncIterator[str]:
        """A page's stream of events: the state as JSON, now and after each change."""
        if sum(map(len, self._streams.values())) >= MOST_STREAMS:
            _put(max(self._streams.values(), key=len).pop(0), None)
        stream = Stream(_MOST_UNREAD)
        self._streams[role].append(stream)
        try:
            # It goes through the stream as a change does, so that no older state can follow it.
            await self.call(lambda: self._loop.call_soon_threadsafe(_put, stream, json.dumps(self.state())))
            while event := await stream.get():
                yield event
        finally:
            with suppress(ValueError):
                self._streams[role].remove(stream)

    async def parts(self, role: Role) -> dict[str, object]:
        """The HTML that a page redraws.

        It is shared by all who hold a link, until the next change or the next second.
        """
        is_fresh = self._drawn_at == int(self.table.ledger.clock())
        return (is_fresh and self._drawn.get(role)) or await self.call(lambda: self._draw(role))

    def end_streams(self, *roles: Role) -> None:
        """End the event streams of these roles. Any thread may call this."""
        for role in roles:
            self._loop.call_soon_threadsafe(self._send, role, None)

    def _send(self, role: Role, event: str | None) -> None:
        for stream in self._streams[role]:
            _put(stream, event)
        if event is None:
            self._streams[role].clear()

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(POLL)
            with suppress(Refused):  # The next line will name the trouble.
                await self.call(self.keep_up)

    # The methods below need the ledger's lock.

    def keep_up(self) -> None:
        """Follow the ledger, the clock and the links' key, and tell the pages of any change."""
        self.links.reload_key()
        if self.links.urls() != self._urls:
            self._changed()
        self.table.keep_up()
        tournament = self.table.night.tournament
        is_on_break = bool(tournament and tournament.break_left(self.table.ledger.clock()) is not None)
        if self._was_on_break and not is_on_break:  # A break can run out with no line.
            self._changed()
        self._was_on_break = is_on_break

    def state(self) -> dict[str, object]:
        view = self.table.view() if self.table.night.state.seats else None
        return watch_json(view) | {"version": self.table.version}

    def _draw(self, role: Role) -> dict[str, object]:
        if self._drawn_at != (now := int(self.table.ledger.clock())):
            self._drawn, self._drawn_at = {}, now
        if role not in self._drawn:
            self._drawn[role] = {
                "version": self.table.version,
                "screen": screens.screen(self.table, role, self.links.urls()["table"]),
                "pad": "" if role == "table" else pad.pad(self.table, role),
            }
        return self._drawn[role]

    def _changed(self) -> None:
        """Send the new state to every page, after ending the streams of any link that has been replaced."""
        self._drawn = {}
        self.links.night = self.table.journal.number()
        old, self._urls = self._urls, self.links.urls()
        self.end_streams(*(role for role in ROLES if self._urls[role] != old[role]))
        event = json.dumps(self.state())
        for role in ROLES:
            self._loop.call_soon_threadsafe(self._send, role, event)


def _put(stream: Stream, event: str | None) -> None:
    if stream.full():
        stream.get_nowait()
    stream.put_nowait(event)
