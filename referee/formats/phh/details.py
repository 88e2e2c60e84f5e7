"""Read a hand's optional fields: who played it, when, where, and in what currency.

An impossible value is refused. A value that must be changed to be stored gets a warning.
"""

from collections.abc import Iterator
from datetime import date
from typing import Any

from msgspec import Struct

from referee.errors import Refused, Unreadable
from referee.formats.imported_night import as_name, digest, heading
from referee.formats.phh.reader import Fields, History
from referee.hand.rules import read_rule
from referee.language.lines import clean
from referee.language.names import key
from referee.money.amounts import Player
from referee.money.currencies import CODES, code_of
from referee.text import quoted

_SIGNS = {code: sign for sign, code in CODES.items()}
_DATE = ("year", "month", "day")
_LEAP_YEAR = 2000


class Session(Struct, frozen=True):
    """The date, title, table and currency of a hand. Hands with the same session go into one night."""

    date: str
    title: str
    table: str
    currency: str


def session_of(fields: Fields) -> Session:
    title = text_of(fields, "event") or text_of(fields, "venue") or "PHH hands"
    return Session(_date(fields).isoformat(), title, text_of(fields, "table"), _currency(fields))


def names_of(history: History) -> list[Player]:
    """The players' names. A missing one becomes `PHH seat 3`."""
    names = [
        as_name(name) or placeholder
        for name, placeholder in zip(_given_names(history), _placeholder_names(history), strict=True)
    ]
    keys = [*map(key, names)]
    for at, name in enumerate(names):
        if (first := keys.index(keys[at])) < at:
            raise Unreadable(
                f"`players`: p{first + 1} and p{at + 1} are both called {quoted(name)}. "
                'Give each a name of her own, or `""` if it is unknown.'
            )
    return names


def warnings_of(history: History, session: Session) -> Iterator[str]:
    """Warn of each name, title or date that is stored differently from how the file has it."""
    fields = history.fields
    for given, name in zip(_given_names(history), names_of(history), strict=True):
        if given.strip() not in ("", name):
            yield f"The name {quoted(given)} is stored as `{name}`."
    title = next((each.word for each in heading(session.date, session.title, "$") if each.verb == "night"), "")
    if title != session.title:
        yield f"The title {quoted(session.title)} is stored as `{title}`."
    for larger, smaller in (("year", "month"), ("month", "day")):
        if smaller in fields and larger not in fields:
            yield f"It has a `{smaller}` but no `{larger}`, and is stored under {session.date}."
    for name in ("event", "venue", "table"):
        if isinstance(fields.get(name), list | dict):
            yield f"`{name}` is not text, and is left out."


def fingerprint_of(history: History) -> str:
    """A digest of the hand, the same however the file is named, encoded, laid out or commented.

    Ledgers hold these, so its value for a hand must never change.
    """
    stakes = (history.variant.game.name, history.stacks, history.antes, history.blinds, history.bring_in, history.bets)
    acts = [(act.verb, act.player, act.cards, act.amount) for act in history.acts if act.verb]
    when = [text_of(history.fields, name) for name in (*_DATE, "time", "table", "hand")]
    placeholders = _placeholder_names(history)
    nameless = {*map(key, placeholders)}
    names = [own if key(name) in nameless else name for name, own in zip(names_of(history), placeholders, strict=True)]
    return digest(stakes, acts, when, names)


def text_of(fields: Fields, name: str) -> str:
    """An optional field as text. It is empty if the field is missing, or is a list or a table."""
    value = fields.get(name, "")
    too_long = isinstance(value, int) and value.bit_length() > 1000  # `str` refuses such a number.
    return "" if too_long or isinstance(value, list | dict) else str(value).strip()


def _given_names(history: History) -> list[str]:
    count = len(history.stacks)
    given: list[str] = history.fields.get("players", [""] * count)
    if not _is_one_each(given, str, count):
        raise Unreadable(f"`players`: It must be a list with a name in quotes for each of the {count} players.")
    return given


def _placeholder_names(history: History) -> list[Player]:
    count, seats = len(history.stacks), history.fields.get("seats", [])
    usable = _is_one_each(seats, int, count) and len({*seats}) == count and all(0 < seat < 100 for seat in seats)
    return [f"PHH seat {seat}" for seat in (seats if usable else range(1, count + 1))]


def _is_one_each(values: Any, kind: type, count: int) -> bool:
    return isinstance(values, list) and len(values) == count and all(type(value) is kind for value in values)


def _date(fields: Fields) -> date:
    given = {name: fields[name] for name in _DATE if name in fields}
    for name, value in given.items():
        if type(value) is not int:
            raise Unreadable(f"`{name}`: It must be a whole number, without quotes.")
    try:
        day = date(**{"year": _LEAP_YEAR, "month": 1, "day": 1} | given)
    except (ValueError, OverflowError):
        written = ", ".join(quoted(f"{name} = {text_of(fields, name)}") for name in given)
        raise Unreadable(f"There is no date with {written}. Correct it.") from None
    return day if "year" in given else date.today()


def _currency(fields: Fields) -> str:
    """Read the currency from our own `_currency` field, or else the code, or else the sign.

    The code comes before the sign, since pesos are written `$` too.
    """
    exact, code, sign = (text_of(fields, name) for name in ("_currency", "currency", "currency_symbol"))
    if code and code_of(sign) != code_of(code):
        sign = _SIGNS.get(code, code)
    try:
        return str(read_rule("currency", clean(exact or sign or "$")))
    except Refused as refusal:
        raise Unreadable(f"Its currency: {refusal} `--currency` gives another.") from None
