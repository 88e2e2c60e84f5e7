"""Matching a part of a sentence against the sayings of every verb, to find the plain lines that it could mean.

A reading is sure only if its saying accounts for every word. A word that is left over is passed over if it could be no
card, name, action, amount or variation, and the reading can then only be offered.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from referee.language.talk import english
from referee.language.talk.leftovers import (
    has_a_loose_denial,
    is_a_recollection,
    is_accounted_for,
    is_two_turns,
    matters,
)
from referee.language.talk.roles import CUE, with_roles
from referee.language.talk.talk import Talk
from referee.language.talk.tokens import Token

if TYPE_CHECKING:
    from referee.language.verbs import Saying, Verb

_SLOT = re.compile(r"\{(\w+)(?::([^}?]+))?(\??)\}")


class Reading(NamedTuple):
    """One plain line that some words could mean."""

    verb: Verb
    line: str
    sure: bool
    passed: tuple[str, ...]  # The words that it does not account for.
    cues: int  # How many words its cue has.
    answers: bool  # Whether it answers what the referee has asked.
    only_looks: bool


class Scene(NamedTuple):
    """What the sayings may know of the table."""

    subject: Callable[[Verb], object]  # What a verb's functions are given, or None if the verb is of no use now.
    asked: Collection[str]  # The verbs that answer the referee's question.
    could_matter: Callable[[str], bool]  # Whether a word is a game's, or a letter away from one that matters.


class _Entry(NamedTuple):
    verb: Verb
    saying: Saying
    cues: list[list[str]]
    words: set[str]


class Phrasebook:
    """The sayings of some verbs, indexed by their cues."""

    def __init__(self, verbs: Iterable[Verb]) -> None:
        self._entries = [_entry(verb, saying) for verb in verbs for saying in verb.sayings]
        self._by_first_word: dict[str, list[tuple[int, list[str]]]] = {}
        for number, entry in enumerate(self._entries):
            for cue in entry.cues:
                self._by_first_word.setdefault(cue[0] if cue else "", []).append((number, cue))
        changing = [entry for entry in self._entries if not entry.verb.is_a_query]
        self.verb_words = (
            {cue[0] for entry in changing for cue in entry.cues if len(cue) == 1} - english.FILLER - english.APOLOGIES
        )
        self.known = {word for entry in self._entries for word in entry.words} | english.COMMON

    def readings(self, tokens: Sequence[Token], scene: Scene) -> list[Reading]:
        """Every reading of the tokens that a saying allows in this scene. None has been tried on the night yet."""
        first, found = {token.stem: at for at, token in reversed(list(enumerate(tokens)))}, []
        for (verb, saying, _, words), cue in self._cued(first):
            if saying.as_answer and verb.name not in scene.asked:
                continue
            about = scene.subject(verb)
            if about is None or not saying.only(about) or first.keys() & {*saying.unless.split()}:
                continue
            # With no verb to say otherwise, `5c` is a card.
            said = tokens if cue else [Token(t.text, t.stem) if t.has_suits else t for t in tokens]
            said = with_roles(said, cue)
            if not verb.is_about_the_hand and "was" not in words and is_a_recollection(said):
                continue
            talk = Talk(said, self.known)
            line = _filled(saying.plain, talk) if isinstance(saying.plain, str) else saying.plain(talk, about)
            if not line or is_two_turns(talk.tokens, cue) or has_a_loose_denial(talk.tokens):
                continue
            if (
                saying.as_answer
                and not cue
                and any(token.stem not in english.BESIDE_A_BARE_ANSWER for token in talk.tokens)
            ):
                continue
            passed = [token for token in talk.tokens if not is_accounted_for(token, words)]
            if passed and (not cue or any(matters(token, talk, tokens, self.verb_words) for token in passed)):
                continue
            if any(
                scene.could_matter(token.text) for token in passed if token.respelled or token.stem not in self.known
            ):
                continue
            strange, sure = tuple(token.text for token in passed), saying.sure and not passed
            answers, looks = verb.name in scene.asked, verb.is_a_query or saying.is_question
            found.append(Reading(verb, " ".join(line.split()), sure, strange, len(cue), answers, looks))
        # Of one verb's readings, `raises 10 more` is the one with `more` in its cue.
        best = {reading.verb.name: reading.cues for reading in sorted(found, key=lambda r: r.cues) if reading.sure}
        return [each for each in found if not each.sure or each.cues == best[each.verb.name]]

    def _cued(self, first: Mapping[str, int]) -> Iterator[tuple[_Entry, list[str]]]:
        """Each saying that has a cue among the words, with its best cue. `first` gives the place of each stem.

        The best cue is the longest, then one that names a turn, then the earliest.
        """
        said: dict[int, list[list[str]]] = {}
        for word in ("", *first):
            for number, cue in self._by_first_word.get(word, ()):
                if all(each in first for each in cue):
                    said.setdefault(number, []).append(cue)

        def rank(cue: list[str]) -> tuple[int, bool, int]:
            return -len(cue), english.TURNS.isdisjoint(cue), first[cue[0]] if cue else 0

        return ((self._entries[number], min(said[number], key=rank)) for number in sorted(said))


def is_question(tokens: Sequence[Token]) -> bool:
    words = [token for token in tokens if token.stem not in ("so", "ok", "and", "well", "sorry", ",")]
    starts_so = len(words) > 1 and words[0].text.lower() in english.ASKING_VERBS and not words[0].player
    starts_so = starts_so and not (words[0].text.lower() == "were" and not words[1].player)  # `we're`
    return starts_so or any(token.stem == "?" or token.stem in english.QUESTION_WORDS for token in tokens)


def _entry(verb: Verb, saying: Saying) -> _Entry:
    words = {*saying.also.split(), *{*saying.cues.replace(",", " ").split()} - english.DENIALS}
    words |= english.ASKING if verb.is_a_query or saying.is_question else set()
    return _Entry(verb, saying, [cue.split() for cue in saying.cues.split(",")], words)


def _filled(template: str, talk: Talk) -> str:
    """The template with its slots filled, or nothing if one that is needed stays empty."""
    slots = sorted(_SLOT.finditer(template), key=lambda slot: slot[1] != "cards")
    lines = [template]
    for slot in slots:
        values = _values(slot[1], (slot[2] or "").split(), talk)
        if not values and not slot[3]:
            return ""
        lines = [line.replace(slot[0], value, 1) for line in lines for value in values or [""]]
    return "; ".join(lines)


def _values(kind: str, roles: list[str], talk: Talk) -> list[str]:
    """Take what fills a slot out of `talk`. Only `each` gives several values, and each of those makes a line."""
    if kind in ("who", "each", "names"):
        names = talk.names(*roles or ["subject"])
        if kind == "each":
            return names or [""] * talk.count()
        # Two names in a slot for one are put back as a word that cannot be passed over.
        talk.tokens += [Token(name, player=name) for name in names[1:] if kind == "who"]
        return [" ".join(names)] if names else []
    if kind not in ("amount", "cards"):  # In `cash Ann out`, that word is the verb and no way to pay.
        return [kind] * bool(talk.pick(lambda token: token.stem == kind and token.role != CUE))
    value = talk.amount(*roles) if kind == "amount" else talk.cards()
    return [value] if value else []
