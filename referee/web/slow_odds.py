"""Working out a phone's odds while the table is free for others.

A line that needs odds is given up, with nothing changed, and is taken again from its start once they are known.
"""

from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

from referee.calculators.odds import RUN_COUNT, Odds


class OddsPending(Exception):
    """The line needs odds that are still being counted. Take it again once `count` is done."""

    def __init__(self, count: Future[Odds]) -> None:
        self.count = count


class SlowOdds:
    """Counts odds in another thread, for one line at a time, and keeps them until that line is taken again."""

    def __init__(self) -> None:
        self._counter = ThreadPoolExecutor(1, "referee-odds")
        self._counts: list[Future[Odds]] = []
        self._line: Hashable = None

    @contextmanager
    def for_line(self, line: Hashable) -> Iterator[None]:
        """Within this block, asking for odds returns a finished count, or starts one and raises `OddsPending`.

        `line` must identify the ledger's version too, since only then does it ask for the same counts in the same
        order.
        """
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
