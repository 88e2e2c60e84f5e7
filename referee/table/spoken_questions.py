"""The sayings' functions for questions: each turns a dealer's own words into the plain line that answers them."""

from collections.abc import Sequence
from itertools import groupby

from referee.calculators.beats import ranking_of
from referee.cards.hand_names import HAND_WORDS, read_hand_name
from referee.hand.steps.showdown import Showing
from referee.language.names import CARD_WORD
from referee.language.talk import english
from referee.language.talk.talk import ANY, Talk
from referee.language.talk.tokens import Token
from referee.night.night import Night
from referee.text import when

_ASKING = english.QUESTION_WORDS | english.word_set(
    "? , win take best better have hold is are do the of it this get show with"
)
_BETWEEN_HANDS = ("beat", "or", "versus", "than", "over", ",")


def about_this_pot(talk: Talk, night: Night) -> str:
    """`pot`, for a question about the hand in progress. `how much is Ann in for` is about her buy-ins instead."""
    is_about_her_books = talk.name(ANY) and {"in", "for"} <= talk.stems and "call" not in talk.stems
    return when(night.driver and not is_about_her_books, "pot")


def about_another_pot(talk: Talk, night: Night) -> str:
    """`pot` with the figures of an untyped hand. The middle comes first, though `15 into 25` names the bet first."""
    talk.names(ANY)
    if blinds := talk.pair():
        return f"pot 0 {blinds.replace('/', ' ')}"
    first = next((at for at, token in enumerate(talk.tokens) if token.amount is not None), 0)
    words = [token.stem for token in talk.tokens[:first] if token.stem in ("pot", "middle", "bet")]
    bet_first = talk.take("into") or words[-1:] == ["bet"]
    amounts = talk.amounts(ANY)
    return when(amounts, f"pot {' '.join(amounts[-1:] + amounts[:-1] if bet_first else amounts)}")


def side_pots(talk: Talk, night: Night) -> str:
    if talk.take("way"):  # `3 way all in`
        talk.amount(ANY)
    bets = [f"{name}={amount}" for name, amount in talk.names_with_amounts()] or talk.amounts(ANY)
    asked = any(token.stem in ("side", "sidepot", "main") for token in talk.tokens)
    return when(len(bets) > 1 and (asked or not night.driver), f"sidepots {' '.join(bets)}")


def showdown(talk: Talk, night: Night) -> str:
    """`showdown`, for `who wins omaha, board 3c 4d 8h ks kd, mike a2kq, sue a288`.

    Its own reader sorts out the words.
    """
    return when(sum(map(_is_cards, talk.tokens)) > 3, f"showdown {_other_words(talk)}")


def odds(talk: Talk, night: Night) -> str:
    talk.take("odds", "equity", "chance")
    if not any(map(_is_cards, talk.tokens)):
        return "odds"
    talk.take("for")
    return f"odds {_other_words(talk)}"


def ranking(talk: Talk, night: Night) -> str:
    """`beats`, for `does a flush beat a straight in 3 card guts` or `tom has aces full, sue four twos, who wins`."""
    cut = next((at for at, token in enumerate(talk.tokens) if token.stem == "in"), len(talk.tokens))
    game = [token.text for token in talk.tokens[cut:] if token.stem not in ("?", ",")]
    runs = groupby(talk.tokens[:cut], lambda token: token.stem in _BETWEEN_HANDS)
    hands = [words for is_between, run in runs if not is_between and (words := _name_words(list(run)))]
    if len(hands) < 2 or not all(read_hand_name(words) or read_hand_name(words[1:]) for words in hands):
        return ""
    talk.tokens = []
    return f"beats {' vs '.join(map(' '.join, hands))} {' '.join(game)}"


def winner_by_names(talk: Talk, night: Night) -> str:
    """`win` or `chop`, for hands that are only named at a showdown: `raj has a flush, tom two pair`."""
    driver, owners = night.driver, [at for at, token in enumerate(talk.tokens) if token.player]
    if not (driver and owners[1:] and owners[0] == 0) or driver.game.way == "hilo":
        return ""
    if not (isinstance(driver.step, Showing) or driver.game.one_betting_hand):
        return ""
    said = [talk.tokens[start + 1 : end] for start, end in zip(owners, [*owners[1:], None], strict=True)]
    hands = [hand for tokens in said if (hand := read_hand_name(_name_words(tokens)))]
    scale = ranking_of(driver.game, driver.rules)
    if len(hands) < len(owners) or not scale or not (best := scale.winners(hands)):
        return ""
    winners, talk.tokens = [talk.tokens[owners[at]].text for at in best], []
    return f"{'chop' if winners[1:] else 'win'} {' '.join(winners)}"


def the_last_ruling(talk: Talk, night: Night) -> str:
    talk.names(ANY)
    return "why"


def shares(talk: Talk, night: Night) -> str:
    """`split`, for `split 47.25 three ways` or `divide 90 by 4`."""
    figures = talk.amounts(ANY)
    return when(len(figures) == 2, f"split {' '.join(figures)}")


def _is_cards(token: Token) -> bool:
    return not token.player and token.text != "a" and CARD_WORD.fullmatch(token.text) is not None


def _other_words(talk: Talk) -> str:
    """Take all that is left, and return it without the words that only ask."""
    tokens, talk.tokens = talk.tokens, []
    kept = (token for token in tokens if token.stem not in _ASKING | {"and"} or token.has_suits or token.text == "hold")
    return " ".join(token.text for token in kept)


def _name_words(tokens: Sequence[Token]) -> list[str]:
    """The words of a hand's name, perhaps after its owner's."""
    kept = [t for t in tokens if t.text.lower() in HAND_WORDS or t.stem not in _ASKING | english.FILLER | {"higher"}]
    words = [word for token in kept for word in (token.text if token.player else token.text.lower()).split()]
    return words if set(words) - {"a", "the"} else []
