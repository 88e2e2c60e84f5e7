"""A currency is kept as it was typed, as a sign or as a code. This finds the code."""

from referee.money.amounts import SIGNS, Money

# A sign that several countries share is given to the one that most tables will mean.
CODES = {"$": "USD", "€": "EUR", "£": "GBP", "¥": "JPY", "₪": "ILS", "₱": "PHP", "฿": "THB", "₹": "INR", "₩": "KRW"}
CODES |= {"₽": "RUB", "₴": "UAH", "zł": "PLN", "Kč": "CZK", "Ft": "HUF"}
_WITHOUT_HUNDREDTHS = ("JPY", "KRW", "VND", "CLP", "ISK", "PYG", "UGX", "XAF", "XOF", "₫", "円", "YEN", "WON")


def is_code(currency: str) -> bool:
    return len(currency) == 3 and currency.isascii() and currency.isalpha()


def code_of(currency: str) -> str:
    """`EUR` for `€` and for `eur`. A sign with no code stands for itself."""
    return currency.upper() if is_code(currency) else CODES.get(currency, currency)


def smallest_unit(currency: str) -> Money:
    """The currency's smallest amount, in hundredths: 1, or 100 for a currency such as the yen."""
    return 100 if code_of(currency) in _WITHOUT_HUNDREDTHS else 1


def sign_in(amount: str) -> str:
    """The sign that an amount was typed with, if any."""
    return next((each for each in amount if each in SIGNS), "")
