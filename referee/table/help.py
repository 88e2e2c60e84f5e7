"""What can be typed now, and what a word means."""

from collections.abc import Sequence
from itertools import cycle, groupby, islice

from referee.cards.card import read_cards, spell
from referee.errors import Unreadable
from referee.games.setup import catalogue
from referee.games.setup.catalogue import GAME_VERBS
from referee.hand.commands import HAND_VERBS, fitting, options
from referee.hand.rules import HOUSE_RULES, HouseRule
from referee.language.names import typed
from referee.language.options import NewCards, Option
from referee.language.parser import SHORT_FORMS
from referee.language.verbs import TOURNAMENT, Verb, Vocabulary
from referee.money.amounts import plain
from referee.night.commands import NIGHT_VERBS
from referee.night.lookups import HelpIndex, RuleHelp, WhatNow, WordHelp
from referee.night.night import Night
from referee.night.view import turn_view
from referee.text import did_you_mean, quoted

SAMPLE_NAMES = ("Ann", "Bob", "Cy", "Dee")
SAMPLE_CARDS = read_cards("As Kd 9h 7c Qs Jd 8h 6c Ts Ah Kc 9d 7s")
MOST_VERBS, MOST_EXAMPLES = 6, 3  # That `?` leads with, and for each of them.
_SELDOM = ("allin", "straddle", "post", "drop", "discard", "fee", "redeal", "pickup", "cap", "misdeal", "end", "house")
_IN_A_TOURNAMENT = ("deal", "bust", "clock", "level", "rebuy", "count")


def outside_the_hand(night: Night, verbs: Vocabulary) -> list[Verb]:
    """The verbs that fit now, leaving out those that act on a hand."""
    in_a_hand = HAND_VERBS | GAME_VERBS
    return [verb for verb in verbs if verb.name not in in_a_hand and night.phase in verb.when and verb.fits(night)]


def fitting_verbs(night: Night, verbs: Vocabulary) -> tuple[list[Verb], list[Verb]]:
    """The verbs that fit now, in two lists: the likeliest, and the others."""
    anytime = outside_the_hand(night, verbs)
    if night.phase == "playing" and night.driver:
        first = [verbs[name] for name in fitting(night.driver)]
    else:
        usual = [verb for verb in NIGHT_VERBS.values() if verb.usual and verb in anytime]
        usual += [verb for verb in anytime if verb.topic == TOURNAMENT] if night.tournament else []
        first = usual if night.phase == "between games" else anytime[:3]
    return first, [verb for verb in anytime if all(verb is not each for each in first)]


def unfit_words(verb: Verb, offered: Sequence[Option]) -> set[str]:
    """The verb's `conditional` words that do not apply now, such as `low` in a game that has none."""
    fit = {word for option in offered if option.verb == verb.name for word in option.words}
    return {word for group in map(str.split, verb.conditional) if fit.isdisjoint(group) for word in group}


def what_now(night: Night, verbs: Vocabulary) -> WhatNow:
    """The answer to `?`: examples of the likeliest verbs, and the names of the others."""
    players, street, offered = night.present, {}, []
    if driver := night.driver:
        players, offered = [*dict.fromkeys([*driver.step.ask().players, *driver.hand.live])], options(driver)
        street = {} if "river" in driver.game.rounds else {"river": "last"}
    cast = dict(zip(SAMPLE_NAMES, map(typed, players), strict=False)) | street

    def examples(verb: Verb) -> list[str]:
        """The verb's examples that fit this game, with tonight's players in place of the sample names."""
        fit = filter(unfit_words(verb, offered).isdisjoint, map(str.split, verb.examples))
        usual = [" ".join(cast.get(word, word) for word in words) for words in fit if "=" not in "".join(words)]
        return (_examples_for_now(verb, night, offered) or usual or [verb.name])[:MOST_EXAMPLES]

    first, others = fitting_verbs(night, verbs)
    likeliest = _likeliest(night, first, others)
    also = [verb.name for verb in (*first, *others) if verb not in likeliest and verb.name not in ("?", "expect")]
    return WhatNow([*map(examples, likeliest)], also, turn_view(driver) if driver else None)


def _likeliest(night: Night, first: list[Verb], others: list[Verb]) -> list[Verb]:
    if night.tournament and night.phase == "between games":
        return [verb for name in _IN_A_TOURNAMENT for verb in (*first, *others) if verb.name == name]
    usual = [verb for verb in first if verb.name not in _SELDOM] or first
    if night.phase == "between games" and not night.state.books.entries:
        usual = sorted(usual, key=lambda verb: verb.name != "buyin")
    return usual[:MOST_VERBS]


def _examples_for_now(verb: Verb, night: Night, offered: Sequence[Option]) -> list[str]:
    """Examples with this hand's amounts or number of cards, for the verbs whose usual ones might be refused."""
    if not night.driver:
        return ["buyin all 40", "buyin all 40 cash"] if verb.name == "buyin" and not night.state.books.entries else []
    ask = night.driver.step.ask()
    if ask.least is not None and ask.verb.startswith(verb.name):
        sizes = dict.fromkeys(size for size in (ask.least, ask.most) if size is not None)
        return [f"{ask.verb} {plain(size)}" for size in sizes]
    if verb.name == "call":
        return ["call", "c"]
    shows = [option for option in offered if option.verb == verb.name == "show"]
    return [_with_sample_cards(option) for option in shows[:1]]


def _with_sample_cards(option: Option) -> str:
    cards = cycle(SAMPLE_CARDS)
    parts = (spell(islice(cards, part.least)) if isinstance(part, NewCards) else str(part) for part in option.parts)
    return " ".join([option.verb, *filter(None, parts)])


def help_on(word: str, verbs: Vocabulary) -> HelpIndex | WordHelp:
    """The help on a verb, a house rule or a setting; or the index, if the word is empty."""
    if not (word := word.lower()):
        return HelpIndex(
            {topic: [verb.name for verb in each] for topic, each in groupby(verbs, lambda verb: verb.topic)}
        )
    settings = catalogue.all_settings()
    verb = verbs.find(SHORT_FORMS[word][0] if word in SHORT_FORMS else "bet" if word == "pots" else word)
    rules = [_rule_help(HOUSE_RULES[word], [])] if word in HOUSE_RULES else []
    rules += [_rule_help(setting, games) for setting, games in settings.get(word, {}).items()]
    if not (verb or rules):
        hint = did_you_mean(word, [*(verb.name for verb in verbs), *HOUSE_RULES, *settings])
        hint = hint or " `help` lists the words, and `rules GAME` explains a game."
        raise Unreadable(f"There is no help for {quoted(word)}.{hint}")
    return WordHelp(word, verb.meaning if verb else "", verb.examples if verb else [], rules)


def _rule_help(rule: HouseRule, games: list[str]) -> RuleHelp:
    return RuleHelp(rule.meaning, rule.default, rule.choices if rule.default in rule.choices else (), games)
