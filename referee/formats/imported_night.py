"""An imported night is typed at a table of its own, so the same rules and books apply as to any other."""

import hashlib
from collections.abc import Iterable, Iterator

from referee.errors import Illegal
from referee.language.lines import LONGEST_LINE, LONGEST_TITLE, clean
from referee.language.names import LONGEST_NAME
from referee.ledger.file import Ledger
from referee.ledger.imports import set_fingerprint
from referee.ledger.journal import Journal
from referee.money.amounts import Player
from referee.table.table import Table


class ImportedNight:
    """A night being stored. Used inside `ledger.writing()`, so that nobody sees the night before it is closed."""

    def __init__(self, ledger: Ledger, source: str, date: str) -> None:
        self.table = Table(ledger, journal=Journal(ledger, source=source), today=date)
        self.table.brief = True

    def type(self, sentences: Iterable[str]) -> None:
        """Type the commands on as few lines as will hold them, since each line is a record."""
        lines: list[str] = []
        for sentence in sentences:
            if lines and len(lines[-1]) + len(sentence) + 2 <= LONGEST_LINE:
                lines[-1] += f"; {sentence}"
            else:
                lines.append(sentence)
        for line in lines:
            if error := self.table.take(line).error:
                raise Illegal(f"The night of {self.table.today} cannot be stored: {error}")

    def finish(self, fingerprint: str, sittings: Iterable[str] = ()) -> int:
        """Record what the closed night is known by. Returns its number."""
        night = self.table.journal.night
        assert night
        set_fingerprint(self.table.ledger, night, fingerprint, sittings)
        return night


def heading(date: str, title: str, currency: str) -> Iterator[str]:
    yield f"date {date}"
    if title := _plain_text(title, LONGEST_TITLE):
        yield f'night "{title}"'
    if currency != "$":
        yield f"house currency {currency}"


def as_name(text: str) -> Player:
    """The name as the table will read it. The result may be empty."""
    return _plain_text(text, LONGEST_NAME)


def digest(*content: object) -> str:
    return hashlib.sha256(repr(content).encode()).hexdigest()[:24]


def _plain_text(text: str, longest: int) -> str:
    return " ".join(clean(text[: LONGEST_LINE // 4]).replace('"', "'").split())[:longest].strip("\u200c\u200d ")
