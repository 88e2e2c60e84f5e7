"""Players' names: what may be one, how one is found, and how it is written back."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

from referee.errors import Ambiguous, Unreadable
from referee.language.lines import clean
from referee.money.amounts import Player, looks_like_amount
from referee.text import did_you_mean, listed, quoted

LONGEST_NAME = 40

# No player's name holds a double quote, so this cannot be taken for a player.
DECK_HAND = '"deck"'

# These must be quoted to be names. The list never grows, since a new word must not unseat an old player.
_RESERVED = """
    & ? abandon after all all-in allin and away b back balances bet bets bid bids board board2 board3 both box
    bring-in bringin button buy-in buyin by c call calls cap cash cash-out cashout challenge challenges check checks
    cheese chop claim claims close count date dead deal deals deck declare declares discard draw draws earlier empty
    end exit expect expense f fix fold folded folds for games help high house in log low middle misdeal muck mucks
    night none odds offer offers on p paid pass passes pickup pool post posts pot pots quit r raise raises rebuy
    redo reopen replace rest rules run seat share show showdown shows side sidepots slam sold stacks stakes status
    straddle straddles strike to totals undo unseat up void why win wins
"""
RESERVED = frozenset(_RESERVED.split())
SHORT_FORM = re.compile(r"[cfp]|[br](?:[$€£]?[0-9.,]*[0-9][c$€£]?)?", re.IGNORECASE)
CARD_WORD = re.compile(r"(?:joker|[*🃏]|(?:10|[2-9tjqka])[cdhs♣♦♥♠]?)+", re.IGNORECASE)


def key(name: str) -> str:
    """The name in the form in which names are compared: case-folded and normalised."""
    return name.lower() if name.isascii() else unicodedata.normalize("NFC", name.casefold())


def loose_key(name: str) -> str:
    """A key that is the same whatever the case, the width of the letters or the curl of an apostrophe."""
    return unicodedata.normalize("NFKC", name).casefold().replace("’", "'")


def is_reserved(word: str) -> bool:
    return word.lower() in RESERVED or looks_like_amount(word) or SHORT_FORM.fullmatch(word) is not None


@lru_cache(maxsize=1024)
def typed(name: Player) -> str:
    """The name as it must be typed: in double quotes if it could be read as anything else."""
    if name[0] == '"':
        return name[1:-1]
    safe = not (re.search("^'|[ ,;#=]", name) or is_reserved(name) or CARD_WORD.fullmatch(name))
    return name if safe else f'"{name}"'


def new_name(word: str) -> Player:
    """Read a name, in quotes or without, that need not be a seated player's."""
    if word == '"':
        raise Unreadable('A double quote is not closed. Type a name with a space like `"Big Al"`.')
    if word[0] == "'":
        raise Unreadable('A name with a space takes double quotes, like `"Big Al"`.')
    if word[0] != '"' and is_reserved(word):
        raise Unreadable(f'{quoted(word)} means something else here. As a name, type it in quotes: `"{word[:40]}"`.')
    name = " ".join(word.strip('"').split())
    if not name.strip("\u200c\u200d "):
        raise Unreadable("A name cannot be empty.")
    if len(name) > LONGEST_NAME:
        raise Unreadable(f"The name {quoted(name)} is longer than {LONGEST_NAME} characters.")
    return name


class Names:
    """Finds tonight's players by a typed name or its start.

    `known` maps the key of every name in the ledger, merged ones too, to that player's name today.
    """

    def __init__(self, players: Iterable[Player] = (), known: Mapping[str, Player] | None = None) -> None:
        self.by_key, self.known = {key(player): player for player in players}, known or {}

    def called(self, name: str) -> Player | None:
        """The seated player who has this name, or had it before a merge."""
        return self.by_key.get(key(name)) or self.by_key.get(key(self.known.get(key(name), "")))

    def whole(self, word: str) -> Player | None:
        """The player whose whole name this typed word is. A reserved word is a name only in quotes."""
        if word[0] == '"':
            return self.called(" ".join(word.strip('"').split()))
        player = self.called(word)
        return None if player is None or (typed(player) != player and is_reserved(word)) else player

    def starting(self, word: str) -> list[Player]:
        """The players whose names start with this word, which needs at least two letters."""
        start = key(word.strip('"'))
        if len(start) < 2 or (word[0] != '"' and is_reserved(word)):
            return []
        return [player for name, player in self.by_key.items() if name.startswith(start)]

    def find(self, word: str, *, whole: bool = False) -> Player:
        """A player by her whole name or, unless `whole`, by a prefix that only she has."""
        if player := self.whole(word):
            return player
        if key(word) in self.by_key or word == '"':
            new_name(word)  # Says why it needs quotes.
        fits = self.starting(word)
        if len(fits) == 1 and not whole:
            return fits[0]
        if fits and whole:
            raise Unreadable(f"Money takes whole names: type {listed(map(typed, fits), 'or')}, not {quoted(word)}.")
        if fits:
            raise Ambiguous(f"{quoted(word)} could be {listed(fits, 'or')}. Type more of the name.")
        raise self.nobody_called(word.strip('"'), did_you_mean(word, map(typed, self.by_key.values())).strip())

    def nobody_called(self, name: str, nearest: str) -> Unreadable:
        seated = f"At the table: {listed(self.by_key.values())}. " if self.by_key else ""
        return Unreadable(f"Nobody called {quoted(name)} is seated.", nearest or f"{seated}`seat NAME` adds a player.")


def read_name(word: str) -> Player:
    """Read a name from a command-line argument. The shell has removed any quotes, so reserved words are allowed."""
    return new_name('"' + clean(word).replace('"', "") + '"')
