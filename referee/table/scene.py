"""What table talk needs to know of the night: the vocabulary, who sits in which position, and what has been asked."""

import re
from functools import cache

from referee.games.setup import catalogue
from referee.hand.commands import options
from referee.hand.rules import HOUSE_RULES
from referee.language.talk import english
from referee.language.talk.phrasebook import Scene
from referee.language.talk.tokens import Positions
from referee.language.talk.typos import Speller, one_typo_from
from referee.night.commands import subject_of
from referee.night.night import Night
from referee.table.help import outside_the_hand
from referee.table.verbs import TABLE_VERBS, phrasebook


@cache
def speller() -> Speller:
    spellings = " ".join(f"{verb.spellings} {' '.join(verb.phrases)}" for verb in TABLE_VERBS)
    examples = " ".join(verb.usage for verb in TABLE_VERBS)
    keywords = re.findall(r"\b[a-z]{2,}\d?\b", " ".join([spellings, examples, *HOUSE_RULES]))
    return Speller(phrasebook().known, [*keywords, *_ways_to_play(), *catalogue.words_in_names()])


@cache
def _ways_to_play() -> set[str]:
    settings = [*catalogue.all_settings(), *catalogue.all_variations(), "wild", "limit", "hilo"]
    return {*catalogue.by_spelling(), *(word for name in settings for word in name.split("-") if len(word) > 3)}


def scene_of(night: Night, wanted: str) -> Scene:
    """The night as the sayings see it. `wanted` is a verb that a refusal has asked for, such as `count`."""
    asked = {wanted}
    if driver := night.driver:
        asked = {*driver.step.verbs, *driver.step.stops, *(aside.option.verb for aside in driver.hand.asides)}
        asked |= {"middle"} if driver.hand.cards_first else set()
        asked |= {"fee"} if driver.game.fees else set()

    def could_matter(word: str) -> bool:
        word, book = word.lower(), phrasebook()
        near = [english.stem_of(each, book.known) for each in speller().near(word)] if len(word) > 3 else []
        is_near = not english.NEVER_PASSED.isdisjoint(near) or one_typo_from(word, [*night.names.by_key])
        return bool(is_near) or word in _ways_to_play()

    return Scene(lambda verb: subject_of(night, verb) if night.phase in verb.when else None, asked, could_matter)


def positions_of(night: Night) -> Positions:
    if not (driver := night.driver):
        return {}
    players, blinds = driver.hand.players, [player for player, *_ in driver.hand.blinds]
    found = {"button": [driver.progress.dealer], "dealer": [driver.progress.dealer], "all": driver.hand.live}
    if blinds:
        small, big = blinds[:-1][:1], blinds[1:2] or blinds
        first = players[(players.index(big[0]) + 1) % len(players)]
        found |= {"sb": small, "small-blind": small, "bb": big, "big-blind": big, "blind": blinds[:2], "utg": [first]}
    return found


def words_that_fit(night: Night) -> list[str]:
    """The words that can be typed now. Only these are guessed from their first letters."""
    offered = options(night.driver) if night.driver else []
    verbs = [*(TABLE_VERBS[option.verb] for option in offered), *outside_the_hand(night, TABLE_VERBS)]
    words = [word for verb in verbs for word in (verb.name, *verb.phrases) if " " not in word]
    words += [word for option in offered for word in option.words if word.islower()]
    return [*dict.fromkeys(words if night.driver else [*words, *catalogue.names()])]
