"""Working out a phone's odds while the table is free for others.

A line that needs odds is given up, with nothing changed, and is taken again from its start once they are known.
"""

from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

from referee.calculators.odds import RUN_COUNT, Odds


class OddsPending(Exception):
    """Take the line again once `count` is done."""

    def __init__(self, count: Future[Odds]) -> None:
        self.count = count


class SlowOdds:
    """The counts of one line at a time. They are kept, so that a request that is sent again need not start over."""

    def __init__(self) -> None:
        self._counter = ThreadPoolExecutor(1, "referee-odds")
        self._counts: list[Future[Odds]] = []
        self._line: Hashable = None

    @contextmanager
    def for_line(self, line: Hashable) -> Iterator[None]:
        """`line` must tell its moment too: the same line at the same moment asks for the same counts, in order."""
        known = iter(self._counts if line == self._line else ())

        def run(count: Callable[[], Odds]) -> Odds:
            if self._counts and not self._counts[-1].done():
                raise OddsPending(self._counts[-1])
            if found := next(known, None):
                return found.result()
            if line != self._line:
                self._line, self._counts = line, []
            self._counts.append(self._counter.submit(count))
            raise OddsPending(self._counts[-1])

        token = RUN_COUNT.set(run)
        try:
            yield
        finally:
            RUN_COUNT.reset(token)
