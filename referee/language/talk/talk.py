"""One part of a sentence, from which a saying takes its names, amounts, cards and words."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from itertools import groupby, pairwise

from referee.cards.card import NO_SUIT, Card, make_card, rank_of, read_cards, spell, suit_of
from referee.language.names import CARD_WORD
from referee.language.talk import english
from referee.language.talk.roles import CUE, PARTIES, listed_after
from referee.language.talk.tokens import COMMA, Token
from referee.money.amounts import looks_like_amount, plain

ANY = "any"  # In place of a role, where the line means the same whatever it is.
USUAL_FOR_AN_AMOUNT = ("before", "after", "for", "of", "with")
_PAIR = re.compile(r"([^/]+)/([^/]+)")


class Talk:
    """The tokens that a saying has not used yet. Each method removes the tokens that it returns."""

    def __init__(self, tokens: Iterable[Token], known: Collection[str]) -> None:
        self.tokens, self.known = list(tokens), known
        self.lacks_subject = False  # Whether a saying looked for one, and found none.

    @property
    def stems(self) -> set[str]:
        return {token.stem for token in self.tokens}

    @property
    def has_a_verb(self) -> bool:
        return any(token.role == CUE for token in self.tokens)

    def take(self, *stems: str) -> str:
        """Take the first token that has one of these stems, and return the stem; or an empty string."""
        found = self.pick(lambda token: token.stem in stems)
        return found.stem if found else ""

    def pick(self, wanted: Callable[[Token], object]) -> Token | None:
        at = next((at for at, token in enumerate(self.tokens) if wanted(token)), None)
        return None if at is None else self.tokens.pop(at)

    def name(self, *roles: str) -> str:
        """Take the first name in one of these roles.

        Listing `all`, `rest` or `box` as a role lets that word be a name.
        """
        found = self.pick(
            lambda token: (
                (token.player or token.stem in {*PARTIES} & {*roles}) and (token.role in roles or ANY in roles)
            )
        )
        return found.stem or found.text if found else ""

    def every_name(self, *roles: str) -> list[str]:
        """Take all the names that have any of these roles, in the order of the sentence."""
        return list(iter(partial(self.name, *roles), ""))

    def names(self, *roles: str) -> list[str]:
        """Take all the names in one role: the first of these that any name has. A `both` goes too, if they are two."""
        parties = [role for role in roles if role in PARTIES]
        lists = (self.every_name(role, *parties) for role in roles)
        found = next(filter(None, lists), [])
        self.pick(lambda token: found and token.count == len(found))
        self.lacks_subject |= "subject" in roles and not found
        return found

    def count(self) -> int:
        """Take the number of unnamed players, as in `three limpers`. It is 0 if there is none."""
        found = self.pick(lambda token: token.count)
        return found.count if found else 0

    def amount(self, *roles: str) -> str:
        roles = roles or USUAL_FOR_AN_AMOUNT
        found = self.pick(lambda token: token.amount is not None and (token.role in roles or ANY in roles))
        return plain(found.amount or 0) if found else ""

    def amounts(self, *roles: str) -> list[str]:
        return list(iter(lambda: self.amount(*roles), ""))

    def pair(self) -> str:
        """Take two amounts with a slash between, like `1/2`."""
        found = self.pick(lambda t: (pair := _PAIR.fullmatch(t.text)) and all(map(looks_like_amount, pair.groups())))
        return found.text if found else ""

    def unknown(self) -> list[str]:
        """Take the words that are in no vocabulary. They may be a new player's name, or what an expense was for."""
        words = [
            t for t in self.tokens if t.stem and t.amount is None and t.stem not in self.known and t.text[0].isalpha()
        ]
        words = [token for token in words if not token.respelled]
        self.tokens = [token for token in self.tokens if token not in words]
        return [token.text for token in words]

    def names_with_amounts(self) -> list[tuple[str, str]]:
        """Take pairs of a name and an amount. In `Ann 12, Bob and Cy 30`, each amount is for the names before it."""
        found: list[tuple[str, str]] = []
        waiting: list[Token] = []
        for token in list(self.tokens):
            if token.player and token.role in ("subject", "object", "for"):
                waiting.append(token)
            elif token.amount is not None and waiting and token.role not in ("by", "number"):
                found += [(each.text, plain(token.amount)) for each in waiting]
                self.tokens = [each for each in self.tokens if not any(each is used for used in (token, *waiting))]
                waiting = []
        return found

    def groups(self, markers: Mapping[str, str]) -> list[tuple[str, list[str]]]:
        """Take the names, grouped by the marker word before or after them: `Ann high, low to Bob and Cy`.

        `markers` maps each such word to its group. `rest` counts as a name. If the grouping is unclear, the result is
        empty.
        """
        items = [t for t in self.tokens if t.player or t.stem in markers or t.stem in (",", "rest", "all")]
        if any(item.role in english.PREPOSITIONS - {"to", "for", "between"} for item in items):
            return []  # `Cy wins the high and splits the low with Ann`
        parts: list[list[Token]] = [[]]
        for at, item in enumerate(items):
            marked_before, marked_after = (any(t.stem in markers for t in side) for side in (parts[-1], items[at:]))
            if item.stem != ",":
                parts[-1].append(item)
            elif marked_before and marked_after:
                parts.append([])
        found = []
        for part in filter(None, parts):
            runs = [list(run) for _, run in groupby(part, lambda token: markers.get(token.stem))]
            for first, second in zip(runs[::2], runs[1::2], strict=False):
                marker, who = (first, second) if first[0].stem in markers else (second, first)
                if marker[0].stem not in markers or who[0].stem in markers:
                    return []
                if not all(map(self._is_listed, who[1:])):  # `Ann wins, Bob low`
                    return []
                found.append((markers[marker[0].stem], [each.text if each.player else "rest" for each in who]))
            if len(runs) % 2 or any("rest" in who and who[1:] for _, who in found):
                return []
        self.tokens = [token for token in self.tokens if token not in items]
        return found

    def _is_listed(self, name: Token) -> bool:
        return listed_after(self.tokens, next(at for at, token in enumerate(self.tokens) if token is name)) is not None

    def cards(self) -> str:
        """Take the cards, whether typed (`Qh Jh`) or in words: `the queen and jack of hearts`, `pocket aces`."""
        cards: list[Card] = []
        unsuited, kept = 0, []
        typed_out = any(
            _are_cards(t, COMMA) and suit_of(read_cards(t.text)[0]) != NO_SUIT for t in self.tokens if t.stem
        )
        for token, following in pairwise([*_without_articles(self.tokens), COMMA]):
            word = token.text.lower()
            if (suit := english.SUIT_WORDS.get(token.stem)) is not None and unsuited:
                cards[-unsuited:] = [make_card(rank_of(card), suit) for card in cards[-unsuited:]]
                unsuited = 0
            elif (following.stem == "card" and token.amount) or (typed_out and _is_plural_rank(token)):
                # `her two cards`, and `a pair of eights, 8h 8s`, only describe the cards.
                continue
            elif word in ("two", "three", "four") and not typed_out and _is_plural_rank(following):
                cards += [make_card(english.RANK_WORDS[following.stem])] * (english.NUMBER_WORDS[word] - 2)
            elif token.stem in english.RANK_WORDS:
                many = 2 if _is_plural_rank(token) else 1
                cards += [make_card(english.RANK_WORDS[token.stem])] * many
                unsuited += many
            elif not token.player and _are_cards(token, following) and not self._is_english(token):
                cards += (read := read_cards(token.text))
                unsuited = unsuited + len(read) if suit_of(read[-1]) == NO_SUIT else 0
            else:
                kept.append(token)
        self.tokens = kept
        return spell(cards)

    def _is_english(self, token: Token) -> bool:
        """Whether the token is a known word that only happens to spell cards, as `that` does (Th A T)."""
        return len(token.text) > 2 and token.stem in self.known and token.text.isalpha()


def _is_plural_rank(token: Token) -> bool:
    return token.stem in english.RANK_WORDS and token.text.lower() != token.stem


def _are_cards(token: Token, following: Token) -> bool:
    """Whether the token spells cards here.

    `at` does so only before more cards or at the end, and `4th street` never.
    """
    if token.text == "at" and not (following is COMMA or CARD_WORD.fullmatch(following.text)):
        return False
    return CARD_WORD.fullmatch(token.text.replace("\ufe0f", "")) is not None and following.stem != "street"


def _without_articles(tokens: list[Token]) -> list[Token]:
    """The tokens without each `a` that is an article. It is one in `the turn is a 9`, but an ace in `flop a 9 3`."""
    is_card = [not token.player and bool(CARD_WORD.fullmatch(token.text)) for token in tokens] + [False, False]
    return [
        token
        for at, token in enumerate(tokens)
        if token.text != "a" or at == len(tokens) - 1 or is_card[at - 1] or (is_card[at + 1] and is_card[at + 2])
    ]
