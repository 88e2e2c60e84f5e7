"""Links that open a payment app with the payee and the amount filled in."""

import re
from pathlib import Path
from urllib.parse import quote, unquote

import msgspec
import tomli

from referee.errors import Unknown, Unreadable
from referee.money.amounts import Money, decimal
from referee.money.currencies import code_of
from referee.text import did_you_mean, quoted


class _Service(msgspec.Struct, frozen=True):
    name: str
    profile: str  # A pattern for what comes before the handle in a link to a profile.
    handle: str
    rule: str
    link: str
    currencies: str  # Their codes.


_WRITTEN = tomli.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_SERVICES = msgspec.convert(_WRITTEN, dict[str, _Service])
SERVICES = tuple(_SERVICES)


def read_handle(service: str, text: str) -> str:
    """The bare handle in `ann`, `@ann`, `$ann` or a pasted link to a profile."""
    known = _service(service)
    handle = text.strip()
    if link := re.match(rf"(?:https?://)?(?:www\.)?(?:{known.profile})([^/?#]*)", unquote(handle), re.I):
        handle = link[1]
    if handle.startswith(("@", "$", "£")):
        handle = handle[1:]
    if not re.fullmatch(known.handle, handle):
        raise Unreadable(f"{quoted(text)} is not a {known.name} name. Type the name on the profile: {known.rule}.")
    return handle


def payment_link(service: str, handle: str, amount: Money, currency: str, note: str) -> str | None:
    """Make a link to pay, or return None if the service cannot take this currency. Only Venmo's has the note."""
    known = _service(service)
    if code_of(currency) not in known.currencies.split():
        return None
    code = "" if currency == "$" else code_of(currency)  # Many countries write `$`, so PayPal uses the payee's own.
    return known.link.format(handle=_escaped(handle), amount=decimal(amount), code=code, note=_escaped(note))


def _service(name: str) -> _Service:
    if name not in _SERVICES:
        advice = did_you_mean(name, SERVICES) or f" Choose from {', '.join(SERVICES)}."
        raise Unknown(f"{quoted(name)} is not a payment service.{advice}")
    return _SERVICES[name]


def _escaped(text: str) -> str:
    return quote(text, safe="", errors="replace")
