"""Self-contained HTML reports, of a night and of a season."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from referee.books.records import Debt
from referee.cards.card import pretty
from referee.display import owing
from referee.display.league import points_text
from referee.money.amounts import Money, money
from referee.text import counted, printable, subject


def render(template: str, **values: Any) -> str:
    templates = Environment(
        loader=PackageLoader(__name__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    currency = values.get("currency", "$")  # A page of several currencies names one with each amount.
    templates.filters |= {
        "money": lambda amount, *other: money(amount, *other or [currency]),
        "signed": lambda amount, *other: signed(amount, *other or [currency]),
        "points": points_text,
        "counted": counted,
        "party": subject,
        "cards": lambda cards: pretty(cards).split(),
    }
    return templates.get_template(template).render(**values)


def signed(amount: Money, currency: str) -> str:
    return money(amount, currency, signed=True).replace("-", "−", 1)


def links(owed: Debt, apps: owing.Handles, note: str) -> dict[str, str]:
    """The payment's links, by the name of each app."""
    return {owing.APPS[app]: link for app, link in owing.links(owed, apps, note).items()}
