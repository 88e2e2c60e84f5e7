"""Typos: the sentences that a sentence could have been, with its unknown words respelled."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import islice, product
from typing import NamedTuple

from referee.language.names import CARD_WORD, SHORT_FORM, Names, key, typed
from referee.language.talk import english
from referee.language.talk.tokens import RUN_OF_TURNS, Token
from referee.money.amounts import looks_like_amount

MOST_TYPOS = 3
MOST_TRIED = 64
_SHORT_WORDS = ("to", "in", "out", "all", "for", "low", "bet", "pot", "won", "has", "up", "by", "is")
_WORD = re.compile(r'"[^"]*"|[$€£.]?[^\W_]+(?:[.\']\w+)?')


class Respelling(NamedTuple):
    """What one unknown word may have been meant as."""

    text: str
    sure: bool  # Not after a wrong letter or a word cut short, which may have been meant as another word.


class Respelled(NamedTuple):
    """A sentence with one or more of its unknown words respelled."""

    sentence: str
    sure: bool
    words: tuple[str, ...]  # The new spellings.
    left: int  # How many words that could be respelled are left as typed.
    is_plain: bool  # Whether every new word is a name or a word of the language, and so the likelier.


def one_typo_from(word: str, words: Collection[str]) -> list[str]:
    """The words that differ from this one by two swapped letters, or by one that is missing, extra or wrong."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    return [found for found, *_ in process.extract(word, words, scorer=OSA.distance, score_cutoff=1, limit=None)]


class Speller:
    """Knows the words that may be typed, and suggests them for unknown ones.

    `stems` are the words of sayings, which may be typed in any tense. `plain` are the keywords and the games' names.
    """

    def __init__(self, stems: Collection[str], plain: Iterable[str]) -> None:
        self.stems, self.plain = stems, set(plain)
        forms = (form for stem in stems if stem.isalpha() for form in _forms(stem))
        self.words = {*forms, *english.IRREGULAR, *self.plain}
        self._targets = sorted(
            word for word in self.words if len(word) > 1 and word[0].isalpha() and word not in ("ah", "as", "at")
        )

    def knows(self, word: str) -> bool:
        return word.lower() in self.words or english.stem_of(word.lower(), self.stems) in self.stems

    def near(self, word: str) -> list[str]:
        return one_typo_from(word.lower(), self._targets)

    def respellings(self, sentence: str, names: Names, fitting: Callable[[], list[str]]) -> Iterator[Respelled]:
        """Each way to respell the sentence.

        `fitting` gives the words that fit now, which may also be typed cut short.
        """
        words = _WORD.finditer(sentence)
        unknown = [word for word in words if self._is_unknown(word[0], sentence[word.end() :], names)]
        fit = fitting() if unknown else []
        typos = [(word, candidates) for word in unknown if (candidates := self._respellings_of(word[0], names, fit))]
        if not 0 < len(typos) <= MOST_TYPOS:
            return
        # With several, one may be no typo but a new name or a remark.
        choices = [[*candidates, Respelling(word[0], sure=True)] for word, candidates in typos]
        for chosen in islice(product(*choices), MOST_TRIED):
            changes = [
                (word, respelling)
                for (word, _), respelling in zip(typos, chosen, strict=True)
                if respelling.text != word[0]
            ]
            text = sentence
            for word, respelling in reversed(changes):
                text = text[: word.start()] + respelling.text + text[word.end() :]
            if changes:
                said = tuple(respelling.text for _, respelling in changes if " " not in respelling.text)
                text = _WORD.sub(lambda word: typed(name) if (name := names.whole(word[0])) else word[0], text)
                is_plain = all(word in self.plain or names.whole(word) for word in said)
                yield Respelled(
                    text, all(respelling.sure for respelling in chosen), said, len(typos) - len(changes), is_plain
                )

    def _is_unknown(self, word: str, after: str, names: Names) -> bool:
        if word[0] == '"' or names.whole(word.removesuffix("'s")) or looks_like_amount(word.rstrip("kK") or word):
            return False
        if RUN_OF_TURNS.fullmatch(word):
            return False
        if word.lower() == "w":
            return True
        if word.lower() == "an":
            return not re.match(r"\s*[aeiouh8]", after, re.IGNORECASE)
        return not (self.knows(word) or CARD_WORD.fullmatch(word) or SHORT_FORM.fullmatch(word) or "'" in word)

    def _respellings_of(self, word: str, names: Names, fitting: Collection[str]) -> list[Respelling]:
        """What an unknown word may be: a word or name one typo away, one that is cut short, or two run together."""
        said, seated = key(word), {name: typed(player) for name, player in names.by_key.items()}
        found: dict[str, bool] = {}
        if word[0].isalpha():
            # Two letters are a typo away from too many words to try them all.
            near = self.near(said) if len(said) > 2 else one_typo_from(said, [*fitting, *_SHORT_WORDS])
            for each in [*one_typo_from(said, [*seated]), *near]:
                is_wrong_letter = len(each) == len(said) and sorted(each) != sorted(said)
                found[seated.get(each, each)] = not is_wrong_letter and len(said) > (1 if each in seated else 2)
            for each in [*seated, *fitting]:
                if each.startswith(said):
                    found.setdefault(seated.get(each, each), False)
        for cut in range(1, len(word)):
            first, second = word[:cut], word[cut:]
            in_a_number = (first[-1].isdigit() or first[-1] == ".") and (second[0].isdigit() or second[0] == ".")
            is_stutter = found and min(cut, len(second)) == 1  # `ffold` is not `f fold`.
            if not (in_a_number or is_stutter) and all(self._stands_alone(part, names) for part in (first, second)):
                found[f"{first} {second}"] = True
        return [Respelling(text, sure) for text, sure in found.items()]

    def _stands_alone(self, word: str, names: Names) -> bool:
        is_word = word.lower() in self.words and (len(word) > 1 or word.lower() in english.TURNS)
        return is_word or bool(names.whole(word)) or looks_like_amount(word) or Token(word).has_suits


def _forms(stem: str) -> Iterator[str]:
    """The stem with its `-s`, `-ed` and `-ing` forms. Short words, prepositions and filler have no such forms."""
    yield stem
    if len(stem) > 2 and stem not in english.PREPOSITIONS | english.FILLER - {"get", "say", "chip", "dollar"}:
        start = stem + stem[-1] if re.fullmatch("[^aeiou]+[aeiou][bgmnpt]", stem) else stem.removesuffix("e")
        yield from (stem + ("es" if stem.endswith(("s", "sh", "ch", "x")) else "s"), f"{start}ed", f"{start}ing")
