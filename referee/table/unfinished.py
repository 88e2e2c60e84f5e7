"""Telling a line that is only unfinished from one that is wrong, and saying what may follow."""

from contextlib import suppress
from itertools import takewhile

from referee.cards.card import read_cards
from referee.errors import Refused, Unreadable
from referee.hand.commands import options
from referee.language import lines
from referee.language.options import NewCards
from referee.language.reader import Unfinished, are_cards
from referee.night.night import Night
from referee.table.completion import completions, last_word
from referee.table.secrets import has_private_cards
from referee.table.verbs import phrasebook
from referee.text import counted, listed, when

_MOST_LISTED = 8
# Words that cannot end a sentence, and what comes after them.
_LEADS_TO = {
    **dict.fromkeys(("with", "at", "of"), "an amount"),
    **dict.fromkeys(("for", "to", "by"), "an amount or a name"),
    **dict.fromkeys(("and", "from", "except", "after", "between"), "a name"),
    **dict.fromkeys(("the", "is", "has", "then"), "the rest of the sentence"),
}


def after_last_word(typed: str) -> str:
    """What must follow the line's last word, such as `an amount` after `with`.

    Empty if that word can end a sentence.
    """
    *before, last = ["", *typed.lower().split()]
    return _LEADS_TO.get(last, "") if any(before) else ""


def what_may_follow(night: Night, typed: str, refusal: Refused) -> str:
    """What could come next in a line that is refused as it stands. Nothing, if more typing would not help."""
    start = last_word(typed)
    if longer := [word for word in completions(night, typed) if start and word.lower() != start.lower()]:
        return _one_of(longer)
    if isinstance(refusal, Unfinished):
        # An example's cards could be taken for a private hand.
        example = when(not has_private_cards(night), f", as in `{refusal.example}`")
        return f"{refusal.wanted[0].lower()}{refusal.wanted[1:]}{example}"
    with suppress(Refused):
        words = lines.words(lines.clean(typed).rpartition(";")[2])
        if missing := _cards_missing(night, words):
            return counted(missing, "more card")
        if len(words) == 1 and (verbs := completions(night, f"{typed} ")):
            return _one_of(verbs)
    if isinstance(refusal, Unreadable) and _starts_a_word(start.lower()):
        return "the rest of the word"
    return after_last_word(typed)


def _one_of(words: list[str]) -> str:
    return ", ".join(words[:_MOST_LISTED]) + "…" if words[_MOST_LISTED:] else listed(words, "or")


def _starts_a_word(start: str) -> bool:
    return (
        bool(start) and start not in phrasebook().known and any(word.startswith(start) for word in phrasebook().known)
    )


def _cards_missing(night: Night, words: list[str]) -> int:
    """How many cards the hand or the board at the end of the sentence still lacks."""
    cards = [*takewhile(are_cards, reversed(words))]
    if not (cards and night.driver):
        return 0
    before = words[: -len(cards)]
    named = {player for word in before for player in (night.names.whole(word), *night.names.starting(word)) if player}
    fitting = [each for each in options(night.driver) if named & {*each.players} or not (named or each.players)]
    sizes = (sum(part.least for part in each.parts if isinstance(part, NewCards)) for each in fitting)
    return max(next(filter(None, sizes), 0) - sum(len(read_cards(word)) for word in cards), 0)
