"""Helpers for wording that every layer uses: lists, plurals, suggestions, and users' text made safe to print."""

from collections.abc import Iterable
from difflib import get_close_matches


def printable(text: str) -> str:
    """The text without the characters that could drive a terminal or turn the line around."""
    if text.isprintable():
        return text
    # The two joiners stay: Persian names and emoji are spelled with them.
    kept = (c if c.isprintable() or c in "\u200c\u200d" else " " if c.isspace() else "" for c in text)
    return "".join(kept)


def quoted(text: str) -> str:
    """A user's words in backticks for a message, shortened and without control characters."""
    text = printable(text[:200])
    return f"`{text}`" if len(text) <= 40 else f"`{text[:39]}…`"


def did_you_mean(word: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """A sentence that suggests the nearest known words, with a space before it. Empty if no word is near."""
    spelled = {each.casefold(): each for each in known}
    word = word[:50].casefold()
    swapped = [each for each in spelled if sorted(each) == sorted(word)]
    near = swapped or get_close_matches(word, spelled, n=2, cutoff=cutoff)
    return f" Did you mean {' or '.join(f'`{spelled[each]}`' for each in near[:2])}?" if near else ""


def label(who: object) -> str:
    """How to name a party in a sentence: a player's name, `the box` or `the deck` (which is stored as `"deck"`)."""
    name = str(who)
    return f"the {name[1:-1]}" if name[0] == '"' else name


def subject(who: object) -> str:
    """Like `label`, but for the start of a sentence: `The box`. A player's name keeps its own case."""
    return label(who) if label(who) == who else label(who).capitalize()


def listed(names: Iterable[object], last: str = "and") -> str:
    """Join names as in a sentence: `Ann`, `Ann and Bob`, `Ann, Bob and Cy`; or `nobody`."""
    *others, final = [label(name) for name in names] or ["nobody"]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, thing: str) -> str:
    """A number with its noun, plural if need be: `1 night`, `1,200 hands`."""
    return f"{number:,} {thing}" if number == 1 else f"{number:,} {thing}s"


def ordinal(number: int) -> str:
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def when(condition: object, text: str) -> str:
    """The text if the condition is true, and otherwise an empty string."""
    return text if condition else ""


def cards_text(count: int) -> str:
    return counted(count, "card")


def joined(lines: Iterable[str]) -> str:
    """The lines as one text, with no blank line at either end, and never two together."""
    text = "\n".join(lines).strip("\n")
    while "\n\n\n" in text:
        text = text.replace("\n\n\n", "\n\n")
    return text
