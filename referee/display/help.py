"""What can be typed now, and what a word means."""

from itertools import groupby

from referee.display.layout import packed, wrap
from referee.display.status import turn
from referee.errors import Unreadable
from referee.games.setup import catalogue
from referee.hand.commands import HAND_VERBS, fitting
from referee.hand.rules import HOUSE_RULES, HouseRule
from referee.language.names import typed
from referee.language.parser import SHORT_FORMS
from referee.language.verbs import TOURNAMENT, Verb, Vocabulary
from referee.night.commands import NIGHT_VERBS
from referee.night.night import Night
from referee.night.view import turn_view
from referee.text import did_you_mean, listed, quoted, when

SAMPLE_NAMES = ("Ann", "Bob", "Cy", "Dee")


def fitting_verbs(night: Night, verbs: Vocabulary) -> tuple[list[Verb], list[Verb]]:
    """What can be typed now: the likeliest, and the others."""
    anytime = [
        verb for verb in verbs.known if verb.name not in HAND_VERBS and night.phase in verb.when and verb.fits(night)
    ]
    if night.phase == "playing" and night.driver:
        first = [verbs[name] for name in fitting(night.driver)]
    else:
        usual = [verb for verb in NIGHT_VERBS.values() if verb.usual and verb in anytime]
        usual += [verb for verb in anytime if verb.topic == TOURNAMENT] if night.tournament else []
        first = usual if night.phase == "between games" else anytime[:3]
    return first, [verb for verb in anytime if verb not in first]


def unfit_words(night: Night, verb: Verb) -> set[str]:
    if not (driver := night.driver):
        return set()
    return driver.step.unfit() if driver.waits_for(verb.name) else set(verb.unfit(driver))


def what_now(night: Night, verbs: Vocabulary, width: int) -> list[str]:
    first, others = fitting_verbs(night, verbs)
    lines = [line for verb in first for line in _example_lines(night, verb, width)]
    also = ", ".join(verb.name for verb in others if verb.name not in ("?", "expect"))
    lines = ["You can type:", *lines, *wrap(f"Also: {also}. `help WORD` explains one.", width, "  ")]
    return lines + (turn(turn_view(night.driver), width) if night.driver else [])


def _example_lines(night: Night, verb: Verb, width: int) -> list[str]:
    """The verb's examples that fit this game, with the names of those who are playing it."""
    players, street = night.present, {}
    if driver := night.driver:
        players = [*dict.fromkeys([*driver.step.ask().players, *driver.hand.live])]
        street = {} if "river" in driver.game.rounds else {"river": "last"}
    cast = dict(zip(SAMPLE_NAMES, map(typed, players), strict=False)) | street
    examples = [each.split() for each in verb.examples if unfit_words(night, verb).isdisjoint(each.split())]
    lines = [" ".join(cast.get(word, word) for word in words) for words in examples]
    return [f"  {line}" for line in packed(lines, width - 2)]


def help_on(word: str, verbs: Vocabulary, width: int) -> list[str]:
    word = word.lower()
    if not word:
        topics = [f"{topic}: {', '.join(verb.name for verb in each)}" for topic, each in groupby(verbs, _topic)]
        last = "`help WORD` explains a word or a house rule. `?` lists what fits now."
        return [*wrap("\n".join(topics), width, "  "), *wrap(last, width)]
    lines, settings = [], catalogue.all_settings()
    if verb := verbs.find(SHORT_FORMS[word][0] if word in SHORT_FORMS else "bet" if word == "pots" else word):
        lines += [verb.meaning, *(f"  {example}" for example in verb.examples)]
    if word in HOUSE_RULES:
        lines.append(f"House rule `{word}`: {_rule_text(HOUSE_RULES[word])}")
    for setting, games in settings.get(word, {}).items():
        lines.append(f"Setting `{word}` of {listed(games)}: {_rule_text(setting)}")
    if not lines:
        hint = did_you_mean(word, [*(verb.name for verb in verbs), *HOUSE_RULES, *settings])
        hint = hint or " `help` lists the words, and `rules GAME` explains a game."
        raise Unreadable(f"There is no help for {quoted(word)}.{hint}")
    return wrap("\n".join(lines), width)


def _topic(verb: Verb) -> str:
    return verb.topic


def _rule_text(rule: HouseRule) -> str:
    choices = when(rule.default in rule.choices, f" One of: {', '.join(rule.choices)}.")
    return f"{rule.meaning}{choices} Default: {rule.default}."
