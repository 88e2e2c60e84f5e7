"""The small words that every layer uses, and users' text made safe to repeat."""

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
    """A user's words, safe and short enough to repeat in a message."""
    text = printable(text[:200])
    return f"`{text}`" if len(text) <= 40 else f"`{text[:39]}…`"


def did_you_mean(word: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """A sentence that offers the nearest known words, with a space before it; or nothing."""
    spelled = {each.casefold(): each for each in known}
    word = word[:50].casefold()
    swapped = [each for each in spelled if sorted(each) == sorted(word)]
    near = swapped or get_close_matches(word, spelled, n=2, cutoff=cutoff)
    return f" Did you mean {' or '.join(f'`{spelled[each]}`' for each in near[:2])}?" if near else ""


def label(who: object) -> str:
    """A player's name as it is; or `the box`, or `the deck`, whose hand is kept under a name in quotes."""
    name = str(who)
    return f"the {name[1:-1]}" if name[0] == '"' else name


def subject(who: object) -> str:
    """The label at the start of a sentence."""
    return label(who) if label(who) == who else label(who).capitalize()


def listed(names: Iterable[object], last: str = "and") -> str:
    """`Ann`, `Ann and Bob`, `Ann, Bob and Cy`."""
    *others, final = [label(name) for name in names] or ["nobody"]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, thing: str) -> str:
    """`1 night`, `1,200 hands`."""
    return f"{number:,} {thing}" if number == 1 else f"{number:,} {thing}s"


def ordinal(number: int) -> str:
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def when(condition: object, text: str) -> str:
    """Words that are said only if the condition holds."""
    return text if condition else ""


def cards_text(count: int) -> str:
    return counted(count, "card")


def joined(lines: Iterable[str]) -> str:
    """The lines as one text, with no blank line at either end, and never two together."""
    text = "\n".join(lines).strip("\n")
    while "\n\n\n" in text:
        text = text.replace("\n\n\n", "\n\n")
    return text
