"""Helpers for every importer: build the commands of an imported night, clean its names, and hash its content."""

import hashlib
from collections.abc import Iterator, Sequence
from functools import lru_cache

from referee.language.command import Clause, Command, Name, Word
from referee.language.lines import LONGEST_LINE, LONGEST_TITLE, clean
from referee.language.names import LONGEST_NAME
from referee.money.amounts import Money, Player, plain

RESULTS_HEADER = ("date", "player", "buy-in", "cash-out", "net", "currency", "title")  # Of `export results`.


def heading(date: str, title: str, currency: str) -> Iterator[Command]:
    """The commands that set a night's date, title and currency."""
    yield Command("date", ("date", date), word=date)
    if title := _plain_text(title, LONGEST_TITLE):
        yield Command("night", ("night", '"' + title.replace('"', '""') + '"'), word=title)
    if currency != "$":
        yield Command("house", ("house", "currency", currency), word="currency", words=(currency,))


def about_players(verb: str, players: Sequence[Player], amount: Money | None = None) -> Command:
    """A command such as `seat Ann Bob` or `buyin Ann 40`."""
    line: tuple[Word, ...] = (verb, *map(Name, players), *([] if amount is None else [plain(amount)]))
    return Command(verb, line, players=tuple(players), amount=amount)


def close(difference: str = "", *, paid: bool) -> Command:
    """The command that closes an imported night. `difference` is `keep`, `share` or nothing."""
    terms = ("paid",) if paid else ()
    return Command("close", ("close", *difference.split(), *terms), word=difference, words=terms)


def paid(payer: Player, payee: Player, amount: Money) -> Command:
    line: tuple[Word, ...] = ("paid", Name(payer), Name(payee), plain(amount))
    return Command("paid", line, amount=amount, clauses=(Clause(players=(payer,)), Clause(players=(payee,))))


@lru_cache(maxsize=1024)
def as_name(text: str) -> Player:
    """Clean and shorten a name as if it had been typed at the table. The result may be empty."""
    return _plain_text(text, LONGEST_NAME).replace('"', "'")


def digest(*content: object) -> str:
    return hashlib.sha256(repr(content).encode()).hexdigest()[:24]


def _plain_text(text: str, longest: int) -> str:
    return " ".join(clean(text[: LONGEST_LINE // 4]).split())[:longest].strip("\u200c\u200d ")
