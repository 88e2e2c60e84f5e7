"""Recognise the labels that people give to columns and to totals."""

import re
from enum import Enum, auto
from functools import lru_cache

from referee.formats.spreadsheets.amounts import CURRENCY, unaccented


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


# Without spaces or marks. Where two columns have one role, the earlier word here wins.
_WORDS = {
    Role.DATE: "date gamedate sessiondate nightdate dateplayed playedon datetime datum fecha data when timestamp",
    Role.PLAYER: "player playername name players names nickname fullname firstname who person participant "
    "member spieler joueur jugador giocatore jogador speler nom nombre nome naam",
    Role.ALL_BOUGHT: "totalbuyin totalbuyins buyintotal totalin totalbought totalboughtin totalinvested",
    Role.BOUGHT: "buyin buyins boughtin bought buy in cashin moneyin paidin amountin initialbuyin invested "
    "spent lost loss losses einsatz einkauf cave mise entrada compra inleg",
    Role.REBUY: "rebuy rebuys addon addons topup topups reload reloads recave recompra nachkauf",
    Role.CASHED: "totalcashout totalout cashout cashouts cashedout cashed out buyout payout paidout moneyout "
    "amountout finalstack endstack endingstack final stack finalchips chips auszahlung sortie salida",
    Role.NET: "net profit netprofit profitloss profitorloss profitandloss pl pnl +- winloss winlose wonlost "
    "winsloss gainloss updown wl netresult netwin netwinloss netwinnings netgain netgainloss result results "
    "netto neto ergebnis resultat resultado risultato resultaat gewinnverlust",
    Role.WON: "winnings won win prize gain gains gewinn ganancia winst",
    Role.AMOUNT: "amount total balance difference diff score saldo bilanz betrag montant importe",
    Role.TITLE: "title night event session game venue location place where host ort lieu lugar club group",
    Role.CURRENCY: "currency ccy wahrung devise moneda valuta",
    Role.NOTE: "notes note comment comments remark remarks memo description notiz notizen bemerkung "
    "kommentar notas # no nr id index number week day weekday month year season time hours duration "
    "stakes blinds pot rank position paid settled winner attendance nights games sessions played",
}
_ROLES = {word: (role, at) for role, words in _WORDS.items() for at, word in enumerate(words.split())}
_MONEY = (Role.ALL_BOUGHT, Role.BOUGHT, Role.REBUY, Role.CASHED, Role.NET, Role.WON, Role.AMOUNT)
_DECORATION = re.compile(r"\(.*?\)|\[.*?\]|[^\w+#-]|_")

_TOTAL = "(?:sub-? ?)?totals?|sums?|summe|gesamt|gesamtsumme|totaal|totale|totaux|totales|suma|somme|checksum"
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
    known = _known(label)
    return known[0] if known else None


def precedence(label: str) -> int:
    """Of two labels with one role, the one with the lower number is used."""
    known = _known(label)
    return known[1] if known else 0


def figure_in(label: str) -> tuple[str, Role | None] | None:
    """Split a label like `Ann Buy-in` or `Biggest win` into its other words and its role. None for a plain name."""
    words = label.replace("_", " ").split()
    for at in range(1, len(words)):
        for rest, figure in ((words[:at], words[at:]), (words[at:], words[:at])):
            if (kind := role(" ".join(figure))) in _MONEY:
                return " ".join(rest).strip(" -:"), kind
    return (label, None) if len(words) > 1 and is_statistic(label) else None


def is_total(name: str) -> bool:
    """Whether a name labels a total. The test is strict, since Max and Total Fish are players."""
    return _ONLY_TOTAL.fullmatch(name[:60].lower()) is not None


def mentions_totals(label: str) -> bool:
    """Whether a title or a sheet's name has a word like `total` anywhere in it."""
    return _ANY_TOTAL.search(label.lower()) is not None


def is_statistic(label: str) -> bool:
    """Whether a label that stands in place of a date names a total, an average or the like."""
    return mentions_totals(label) or is_total(label) or _ANY_FIGURE.search(label.lower()) is not None


@lru_cache(maxsize=4096)
def _known(label: str) -> tuple[Role, int] | None:
    word = _DECORATION.sub("", CURRENCY.sub("", unaccented(label[:60]).replace("−", "-")))
    if word not in _ROLES:
        word = re.sub(r"[-+#]", "", word)
    if word not in _ROLES:
        word = re.sub(r"(?:amount|amt)$|(?<=buyin)\d+$|(?<=rebuy)\d+$|(?<=addon)\d+$", "", word)
    return _ROLES.get(word)
