"""Turning table talk into `fix` lines. Each function returns the line, or "" if the sentence is not its kind."""

from referee.cards.card import spell
from referee.hand.board import STREETS
from referee.language.names import typed
from referee.language.talk.talk import ANY, Talk
from referee.language.talk.tokens import Token
from referee.night.night import Night
from referee.text import when

_ACTIONS = {"bet": "bet", "raise": "raise to", "call": "call", "check": "check", "fold": "fold", "allin": "allin"}
_SIZES = ("before", "after", "to", "of", "for")


def card(talk: Talk, night: object) -> str:
    """Correct a card: `2h should be 3c`, `the turn was 3c, not 2h`, `the river should be Kh`."""
    talk.name("subject")  # A card is in one place, so its owner adds nothing.
    street, wrong = talk.take(*STREETS), _denied(talk)
    cards = talk.cards().split()
    if wrong:
        cards = [*(denied := wrong.cards().split()), *cards] if len(cards) == 1 else []
        talk.tokens += wrong.tokens
        return when(cards and len(denied) == 1, f"fix card {' '.join(cards)}")
    if len(cards) == 2 and all(token[1:] for token in cards):
        return f"fix card {' '.join(cards)}"
    return when(street and cards, f"fix {street} {' '.join(cards)}")


def last_card(talk: Talk, night: Night) -> str:
    """Correct a board card from `that's the Qd, sorry`: the one of that rank, or else the last."""
    boards, cards = night.driver.hand.cards.typed if night.driver else [], talk.cards().split()
    if len(boards) != 1 or len(boards[0]) < 4 or len(cards) != 1 or not cards[0][1:]:
        return ""
    same_rank = [card for card in boards[0] if spell((card,))[0] == cards[0][0]]
    return f"fix card {spell((*same_rank, boards[0][-1])[:1])} {cards[0]}"


def wild_rank(talk: Talk, night: object) -> str:
    """Correct the wild rank: `jacks are wild, not fours`."""
    if wrong := _denied(talk):
        wrong.cards()
        talk.tokens += wrong.tokens
    ranks = " ".join(dict.fromkeys(talk.cards().split()))
    return when(ranks, f"fix wild {ranks}")


def action(talk: Talk, night: object) -> str:
    """Correct a player's action: `no wait, bob folded`, `ann's bet was 12 not 10`, `bob called, not folded`."""
    is_past = any(map(_is_past, talk.tokens))
    wrong = _denied(talk) or Talk([], talk.known)
    who, verb, size, old = talk.name("subject"), talk.take(*_ACTIONS), talk.amount(*_SIZES), wrong.amount(ANY)
    wrong.take(*_ACTIONS)
    talk.tokens += wrong.tokens
    if (
        "not" in talk.stems
        or not (who and verb)
        or (verb in ("bet", "raise") and not size)
        or not (is_past or "actually" not in talk.stems)
    ):
        return ""
    street = talk.take("preflop", *STREETS)
    return f"fix {who} {_ACTIONS[verb]} {size} {when(old, f'not {old}')} {when(street, f'on {street}')}"


def last_bet(talk: Talk, night: Night) -> str:
    """Correct the bet that was just made: `no wait, 12`, `Ann meant 35`, `no, she just called`."""
    actions = night.driver.hand.actions if night.driver else []
    if not actions or (last := actions[-1]).verb not in ("bet", "raise"):
        return ""
    who, size = talk.name("subject"), talk.amount(*_SIZES)
    meant = f"{_ACTIONS[last.verb]} {size}" if size else talk.take("call", "check")
    return when(meant and who in ("", typed(last.player)), f"fix {typed(last.player)} {meant}")


def _is_past(token: Token) -> bool:
    return not token.player and (token.text.lower().endswith("ed") or token.text.lower() in ("was", "bet", "went"))


def _denied(talk: Talk) -> Talk | None:
    """Split off and return the words after `not` or `instead`, if there are words on both sides."""
    at = next((at for at, token in enumerate(talk.tokens) if token.text.lower() in ("not", "instead")), 0)
    if not at or not talk.tokens[at + 1 :]:
        return None
    talk.tokens, denied = talk.tokens[:at], talk.tokens[at + 1 :]
    return Talk(denied, talk.known)
