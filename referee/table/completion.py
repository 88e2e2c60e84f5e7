"""What could come next in a line: a pure function of the text so far and the night.

The verb's own reader is run up to the cursor, and says which keywords it would take there, and whether a name. In a
hand, the options say which verbs, names and words fit.
"""

import re
from collections.abc import Iterable
from contextlib import suppress

from referee.errors import Refused
from referee.hand.commands import options
from referee.hand.rules import HOUSE_RULES
from referee.language import lines
from referee.language.names import key, typed
from referee.language.options import Option
from referee.language.parser import Parser
from referee.language.reader import CURSOR, Reader
from referee.language.verbs import Verb
from referee.money.amounts import Player
from referee.night.commands import NIGHT_VERBS, subject_of
from referee.night.night import Night
from referee.table.help import fitting_verbs, unfit_words
from referee.table.verbs import TABLE_VERBS

_WORD = re.compile(r'"[^"]*"?|[^\s,;"]+')


def last_word(text: str) -> str:
    """What has been typed of the word at the end."""
    return next((word[0] for word in _WORD.finditer(text) if word.end() == len(text)), "")


def completions(night: Night, text: str) -> list[str]:
    """The words that could finish or follow the text."""
    start = last_word(text)
    before = text[: len(text) - len(start)].rpartition(";")[2]
    try:
        candidates = list(_candidates(night, lines.words(lines.clean(before)), start))
    except Refused:
        return []
    wanted = key(start.strip('"'))
    return [word for word in dict.fromkeys(candidates) if key(word.strip('"')).startswith(wanted)]


def _candidates(night: Night, words: list[str], start: str) -> Iterable[str]:
    first, others = fitting_verbs(night, TABLE_VERBS)
    fitting = [verb for verb in (*first, *others) if verb.name not in ("?", "expect") or words]
    if not words:
        verbs = [verb.name for verb in fitting]
        return [*verbs, *map(typed, night.state.seats)] if start else verbs
    offered = options(night.driver) if night.driver else []
    if len(words) == 1 and not TABLE_VERBS.find(words[0]):
        player = night.names.find(words[0])
        return [verb.name for verb in fitting if verb.name_first and player in _players(night, verb, offered)]

    front, (spelling, *arguments) = Parser(TABLE_VERBS, night.names).name_and_command(words)
    if not (verb := TABLE_VERBS.find(spelling)) or verb not in fitting:
        return []
    arguments = [front, *arguments] if front and verb.name_first == "argument" else arguments
    read = Reader([*arguments, CURSOR], "", night.names, night.colours)
    with suppress(Refused):
        verb.read(read)
    if verb.name == "help" and not arguments:
        return [*(each.name for each in TABLE_VERBS), *HOUSE_RULES]
    names = [
        typed(player) for player in _players(night, verb, offered) if read.name_wanted and player not in read.named
    ]
    keywords = [word for word in read.keywords_wanted if word not in unfit_words(verb, offered)]
    return [*names, *keywords, *verb.complete(subject_of(night, verb), arguments, start)]


def _players(night: Night, verb: Verb, offered: list[Option]) -> Iterable[Player]:
    """The players who can be named with this verb now."""
    if own := [option for option in offered if option.verb == verb.name]:
        return [player for option in own for player in option.players]
    if verb.players:
        return verb.players(subject_of(night, verb))
    return night.present if not night.driver or verb.name in NIGHT_VERBS else night.driver.hand.live
