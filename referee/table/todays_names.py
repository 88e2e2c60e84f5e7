"""A night keeps the names that it was seated with. The table takes and prints what its players are called today."""

import re
from collections import Counter
from collections.abc import Mapping

from referee.language.names import key, typed
from referee.money.amounts import Player

_WORD = re.compile(r'^night\s.*|"[^"]*"|[^\s,;="#]+', re.IGNORECASE)  # A title stays whole.


def renamed_apart(names: Mapping[Player, Player]) -> dict[Player, Player]:
    """The names that have changed. Two who both sat and were merged since stay two in that night's lines."""
    changed = {was: now for was, now in names.items() if was != now}
    while True:
        taken = Counter(key(changed.get(was, was)) for was in names)
        apart = {was: now for was, now in changed.items() if taken[key(now)] == 1}
        if apart == changed:
            return changed
        changed = apart


class TodaysNames:
    def __init__(self, names: Mapping[Player, Player]) -> None:
        self.changed = {was: now for was, now in renamed_apart(names).items() if key(was) != key(now)}
        self._seated = {key(word): typed(was) for was, now in self.changed.items() for word in (typed(now), f'"{now}"')}
        # From today's names to the night's. For two who were merged, to the one that is today's, if either is.
        self.back = {now: was for was, now in names.items() if was in self.changed or key(was) == key(now)}

    def as_seated(self, line: str) -> str:
        return _WORD.sub(lambda word: self._seated.get(key(word[0]), word[0]), line) if self.changed else line

    def as_today(self, text: str) -> str:
        """Names between backticks are written as they must be typed, and columns stay in line."""
        if not self.changed:
            return text
        names = "|".join(map(re.escape, sorted(self.changed, key=len, reverse=True)))

        def new(found: re.Match[str]) -> str:
            was, gap = found["name"], found["gap"] or ""
            is_typed = found["quote"] or text.count("`", 0, found.start()) % 2
            now = typed(self.changed[was]) if is_typed else self.changed[was]
            return now + (gap and " " * max(2, len(gap) + len(was) - len(now)))

        return re.sub(rf'(?<!\w)(?P<quote>")?(?P<name>{names})(?(quote)"|(?!\w))(?P<gap>  +)?', new, text)

    def word(self, typed_name: str) -> str:
        return next((typed(now) for was, now in self.changed.items() if typed(was) == typed_name), typed_name)
