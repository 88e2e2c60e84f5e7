"""Recognise the labels that people give to columns and to totals."""

import re
from enum import Enum, auto
from functools import lru_cache

from referee.formats.spreadsheets.amounts import CURRENCY, unaccented
from referee.formats.spreadsheets.sheet import WORDS


class Role(Enum):
    """What a column holds."""

    DATE = auto()
    PLAYER = auto()
    ALL_BOUGHT = auto()
    BOUGHT = auto()
    REBUY = auto()
    CASHED = auto()
    NET = auto()
    WON = auto()  # The cash-out beside a buy-in, and otherwise the net.
    AMOUNT = auto()  # The net if nothing else is, and otherwise perhaps a running total.
    TITLE = auto()
    CURRENCY = auto()
    NOTE = auto()
    PAID = auto()
    CATEGORY = auto()
    POINTS = auto()
    NOBODYS = auto()  # Money that is no player's result, such as the rake.


_ROLES = {word: (Role[name], at) for name, words in WORDS["headers"].items() for at, word in enumerate(words.split())}
MONEY = (Role.ALL_BOUGHT, Role.BOUGHT, Role.REBUY, Role.CASHED, Role.NET, Role.WON, Role.AMOUNT)
_NOBODYS = set(WORDS["headers"]["NOBODYS"].split())
_BESIDE_NOBODYS = set(WORDS["labels"]["beside_nobodys"].split())
_SUMS = set(WORDS["labels"]["sum"].split())
_BESIDE_SUM = set(WORDS["labels"]["beside_sum"].split())
_BESIDE_SUM |= {name[:length] for names in WORDS["months"] for name in names.split() for length in (3, None)}
_DECORATION = re.compile(r"\(.*?\)|\[.*?\]|[^\w+#-]|_")

_TOTAL = "(?:sub-? ?)?totals?|sums?|summe|gesamt|gesamtsumme|totaal|totale|totaux|totales|suma|somme|checksum"
_TOTAL += "|razem|celkem|итого|всего"
_SUMMARY = (
    "summary|leaderboard|standings?|cumulative|running|overall|ytd|all[- ]time|lifetime|stats|statistics"
    "|rankings?|pivot|chart|dashboard|averages?|balances?|cum|so far|to date"
)
_FIGURE = "avg|mean|median|check|net|count|pot"
_EXTREME = "max|min|maximum|minimum|best|worst|biggest|wins|played|roi"
_ONLY_TOTAL = re.compile(rf"\W*(?:(?:{_TOTAL}|{_SUMMARY}|{_FIGURE})\b\W*)+(?:(?:for |of |[0-9]).*)?|.* totals?\W*|σ")
_ANY_TOTAL = re.compile(rf"\b(?:{_TOTAL}|{_SUMMARY})\b")
_ANY_FIGURE = re.compile(rf"\b(?:{_FIGURE}|{_EXTREME})\b")


def role(label: str) -> Role | None:
    known = _role_and_precedence(label)
    return known[0] if known else None


def precedence(label: str) -> int:
    """A label's rank among those with the same role. If a sheet has two, the lower rank is used."""
    known = _role_and_precedence(label)
    return known[1] if known else 0


def split_figure_label(label: str) -> tuple[str, Role | None] | None:
    """Split a label like `Ann Buy-in` or `Biggest win` into its other words and its role. None for a plain name."""
    words = label.replace("_", " ").split()
    for at in range(1, len(words)):
        for rest, figure in ((words[:at], words[at:]), (words[at:], words[:at])):
            if (kind := role(" ".join(figure))) in MONEY:
                return " ".join(rest).strip(" -:"), kind
    return (label, None) if len(words) > 1 and is_statistic(label) else None


def is_total(name: str) -> bool:
    """Whether a name labels a total. The test is strict, since Max and Total Fish are players."""
    return _ONLY_TOTAL.fullmatch(name[:60].lower()) is not None


@lru_cache(maxsize=4096)
def is_sum(label: str) -> bool:
    """Whether a label says that results are added up, like `Season total`. `Total buy-ins` does not."""
    words = _words(label)
    return not _SUMS.isdisjoint(words) and words <= _SUMS | _BESIDE_SUM


def without_totals(label: str) -> str:
    """Remove the words for a total from a label: `Ann balance` and `Ann (running total)` become `Ann`."""
    return re.sub(_ANY_TOTAL.pattern, "", label, flags=re.IGNORECASE).strip(" -:()[]")


def mentions_totals(label: str) -> bool:
    """Whether a title or a sheet's name has a word like `total` anywhere in it."""
    return _ANY_TOTAL.search(label.lower()) is not None


def is_statistic(label: str) -> bool:
    """Whether a label that stands in place of a date names a total, an average or the like."""
    return mentions_totals(label) or is_total(label) or _ANY_FIGURE.search(label.lower()) is not None


@lru_cache(maxsize=4096)
def _role_and_precedence(label: str) -> tuple[Role, int] | None:
    word = _DECORATION.sub("", CURRENCY.sub("", unaccented(label[:60]).replace("−", "-")))
    if word not in _ROLES:
        word = re.sub(r"[-+#]", "", word)
    if word not in _ROLES:
        word = re.sub(r"(?:amount|amt)$|(?<=buyin)\d+$|(?<=rebuy)\d+$|(?<=addon)\d+$", "", word)
    if word not in _ROLES and (words := _words(label)) & _NOBODYS and words <= _NOBODYS | _BESIDE_NOBODYS:
        return Role.NOBODYS, 0
    return _ROLES.get(word)


def _words(label: str) -> set[str]:
    """A label's words, without its currency. `PotTotal` has two."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label[:60])
    return set(re.findall(r"[^\W\d_]+", CURRENCY.sub(" ", unaccented(parted))))
