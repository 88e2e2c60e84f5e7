"""Limits on bodies, lines and connections. docs/limits.md lists them."""

import asyncio
import time

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

LARGEST_BODY = 64_000  # Bytes. The longest line fits, even with every character escaped.
LINES_A_SECOND, LINES_AT_ONCE = 50, 100
MOST_CONNECTIONS = 200  # macOS lets a program open 256 files, and the ledger needs some.
MOST_STREAMS = 150
REQUEST_SECONDS = 10
_LAST_ANSWER_SECONDS = 0.5


class RateLimit:
    """A token bucket of the lines that one link may still send."""

    def __init__(self) -> None:
        self._left, self._at = float(LINES_AT_ONCE), time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left, self._at = min(LINES_AT_ONCE, self._left + (now - self._at) * LINES_A_SECOND), now
        if self._left < 1:
            return False
        self._left -= 1
        return True


class Connection(H11Protocol):
    """Uvicorn's connection with a deadline for each request, which uvicorn itself lacks."""

    _timer: asyncio.TimerHandle

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._timer = self.loop.call_later(REQUEST_SECONDS, self._drop_if_silent)
        if len(self.connections) > MOST_CONNECTIONS:  # Silent ones give way, so that they lock nobody out.
            silent = [each for each in self.connections if isinstance(each, Connection) and each._is_silent()]
            oldest = min(silent, key=lambda each: each._timer.when())
            self.connections.discard(oldest)
            oldest.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def on_response_complete(self) -> None:
        self._timer.cancel()
        self._timer = self.loop.call_later(REQUEST_SECONDS, self._drop_if_silent)
        super().on_response_complete()

    def shutdown(self) -> None:
        super().shutdown()
        self.loop.call_later(_LAST_ANSWER_SECONDS, self.transport.abort)

    def _is_silent(self) -> bool:
        """Whether the other end has yet to finish a request, or has stopped reading."""
        return self.conn.their_state in (h11.IDLE, h11.SEND_BODY) or self.flow.write_paused

    def _drop_if_silent(self) -> None:
        if self._is_silent():
            self.transport.abort()
        else:
            self._timer = self.loop.call_later(REQUEST_SECONDS, self._drop_if_silent)
