"""The best match for a dealer's words among the floor's rulings, the help, the settings and the rules pages."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import chain
from math import log

from msgspec import Struct
from msgspec.structs import replace

from referee.calculators.question_game import House, take_game
from referee.errors import Refused
from referee.games.setup import catalogue
from referee.games.setup.calls import rules_of_any_game
from referee.games.setup.floor import RULINGS, FloorRuling, ruling_page
from referee.games.setup.pages import page_of
from referee.games.setup.topics import TOPIC_PAGES
from referee.hand.rules import HOUSE_RULES
from referee.language.names import Names
from referee.language.stems import stems
from referee.language.verbs import Vocabulary
from referee.money.amounts import looks_like_amount
from referee.money.bank import Event, Said
from referee.table.help import help_on

Phrase = tuple[frozenset[str], ...]  # For each of its words, the stems that will do.

_ASKING = frozenset(stems("what whats how explain help rule define can does"))
_STOP_WORDS = _ASKING | frozenset(
    stems(
        "is when why i we you he she they it me my our his her their someone somebody this that there "
        "are was were be been do did "
        "has have had to for with on in at by and or if so just now again about mean work happen play type use should "
        "came come put out too would get got dealer player accidentally accident mistake oops please tell here game go"
    )
)
# What dealers call a verb, a setting or a page, where its own name would not find it.
_ALSO_CALLED = {
    "bomb": "bomb pot",
    "boards": "double|two board",
    "sidepots": "side pot",
    "run": "run twice|times",
    "away": "sit|sitting out",
    "wild": "wild card",
    "chop": "split pot, tie",
    "button-rule": "dead button",
    "blinds": "big|small blind",
    "limit": "pot|no|fixed|spread limit",
    "qualifier": "eight|8 better, low qualify|qualifies",
    "ranking": "hand rank|ranking|order, what|which beats, kicker",
    "etiquette": "check raise, manners",
}
_MOST_EXTRA_WORDS = 2  # How many other words may stand beside an incident's phrase.


class Entry(Struct, frozen=True):
    """One thing that a search can find: its names, the stems of its text, and a function that gives its answer."""

    names: tuple[Phrase, ...]
    text: frozenset[str]
    answer: Callable[[House], list[Event]]
    incidents: tuple[Phrase, ...] = ()  # How a dealer tells that it has happened.
    words: frozenset[str] = frozenset()  # Every stem in the fields above, to rule the entry out quickly.


class Match(Struct, frozen=True):
    events: list[Event]
    strong: bool  # Whether the words can hardly be about anything else, so that it may be given unasked.


def best_match(words: Sequence[str], house: House, verbs: Vocabulary, names: Names) -> Match | None:
    """The entry that fits the words best, if any does.

    The match is strong if the words tell of an incident that has a ruling, or ask about exactly one thing.
    """
    is_question = not _ASKING.isdisjoint(stems(" ".join(words[:1])))
    unnamed = [word for word in words if not names.called(word.strip("?,.!").removesuffix("'s"))]
    said = stems(" ".join(unnamed))
    significant = {stem for stem in said if stem not in _STOP_WORDS}
    entries, rarity = _index(verbs)
    significant = (significant - {"deal"} if is_question else significant) or significant  # `How do I deal a bomb pot?`
    is_general = is_question and len(unnamed) == len(words)

    found: list[tuple[bool, float, Callable[[House], list[Event]]]] = []
    for entry in (each for each in entries if not each.words.isdisjoint(said)):
        name, incident = (_longest_said(phrases, said) for phrases in (entry.names, entry.incidents))
        named, in_text = (name & significant and name) | incident, significant & entry.text
        if not named and 2 * len(in_text) <= len(significant):
            continue
        extra = significant - incident - name
        is_incident = incident and len(extra) <= _MOST_EXTRA_WORDS and not any(map(looks_like_amount, extra))
        strong = bool(is_incident or (is_general and named and not extra))
        weight = sum(3 * rarity.get(stem, 1) for stem in named) + sum(rarity[stem] for stem in in_text - named)
        found.append((strong, weight, entry.answer))
    strong, _, answer = max(found, key=lambda each: each[:2], default=(False, 0, None))
    if not strong and (page := _game_page(unnamed, house)):
        return Match(page, is_general)
    return Match(answer(house), strong) if answer else None


def _game_page(words: Sequence[str], house: House) -> list[Event]:
    """The rules of the game that the words name, if they say nothing else."""
    bare = [word.strip("?,.!") for word in words]
    significant = [at for at, word in enumerate(bare) if not _STOP_WORDS.issuperset(stems(word))]
    try:
        call, others = take_game(house, bare[significant[0] :]) if significant else ([], [])
        return [page_of(*house.game(call))] if call and _STOP_WORDS.issuperset(stems(" ".join(others))) else []
    except Refused:
        return []


def _longest_said(phrases: Sequence[Phrase], said: Sequence[str]) -> set[str]:
    """The stems of the longest phrase that is all among those said, in any order."""
    return max((_words_of(phrase, said) for phrase in phrases), key=len, default=set())


def _words_of(phrase: Phrase, said: Sequence[str]) -> set[str]:
    if any(choices.isdisjoint(said) for choices in phrase):
        return set()
    words = {stem for stem in said if any(stem in choices for choices in phrase)}
    return words if len(words) >= len(phrase) else set()


def _phrases(*texts: str) -> tuple[Phrase, ...]:
    """Parse phrases like `double|two board, tie`: commas separate phrases, and bars the alternatives for a word."""
    every = (phrase.replace("-", " ").split() for text in texts for phrase in text.split(","))
    found = (tuple(filter(None, (frozenset(stems(word)) for word in words))) for words in every)
    return tuple(filter(None, found))


@cache
def _index(verbs: Vocabulary) -> tuple[list[Entry], dict[str, float]]:
    """Every entry, and a weight for each word: the fewer entries hold it, the more it says."""
    entries = [*map(_ruling_entry, RULINGS), *_word_entries(verbs), *_page_entries()]
    holding = Counter(stem for entry in entries for stem in entry.text)
    entries = [replace(each, words=each.text.union(*chain(*each.names, *each.incidents))) for each in entries]
    return entries, {stem: log(len(entries) / count) for stem, count in holding.items()}


def _ruling_entry(ruling: FloorRuling) -> Entry:
    names, text = (ruling.name, *ruling.aliases), frozenset(stems(f"{ruling.name} {ruling.ruling}"))
    return Entry(_phrases(*names), text, lambda house: [ruling_page(ruling)], _phrases(ruling.incidents))


def _word_entries(verbs: Vocabulary) -> Iterator[Entry]:
    spellings = {verb.name: [*verb.spellings.split(), *verb.phrases] for verb in verbs}
    for word in dict.fromkeys([*spellings, *HOUSE_RULES, *catalogue.all_settings()]):
        meanings = [verbs[word].meaning] if word in spellings else []
        meanings += [HOUSE_RULES[word].meaning] if word in HOUSE_RULES else []
        names = _phrases(*spellings.get(word, [word]), _ALSO_CALLED.get(word, ""))
        yield Entry(names, frozenset(stems(" ".join([word, *meanings]))), partial(_on_a_word, word, verbs))


def _on_a_word(word: str, verbs: Vocabulary, house: House) -> list[Event]:
    """The help on a word, after what the rules pages say of it if that is only a sentence or two."""
    wanted = set(stems(word))
    told = [item for topic in TOPIC_PAGES for item in _items(topic, house) if wanted <= set(stems(item))]
    return [*(Said(item) for item in told if len(told) <= 2), help_on(word, verbs)]


def _page_entries() -> Iterator[Entry]:
    for topic, page in TOPIC_PAGES.items():
        yield Entry(_phrases(topic, _ALSO_CALLED.get(topic, "")), frozenset(), partial(_whole_page, topic))
        items = [item for section in page(rules_of_any_game({})).sections for item in section.items]
        for at, item in enumerate(items if topic != "floor" else ()):
            yield Entry((), frozenset(stems(item)), partial(_one_item, topic, at))


def _items(topic: str, house: House) -> list[str]:
    sections = TOPIC_PAGES[topic](house.any_game()).sections if topic != "floor" else []
    return [item for section in sections for item in section.items]


def _whole_page(topic: str, house: House) -> list[Event]:
    return [TOPIC_PAGES[topic](house.any_game())]


def _one_item(topic: str, at: int, house: House) -> list[Event]:
    return [Said(f"{_items(topic, house)[at]} More: `rules {topic}`.")]
