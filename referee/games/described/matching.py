"""The step `in or out`, which makes a described game one in which losers match the pot: its checks, play and page."""

from collections.abc import Sequence
from contextlib import suppress

from referee.games.common import pages
from referee.games.described.contest import Described
from referee.games.described.keys import Keys, Mistake
from referee.games.described.stages import DEALING, IN_OR_OUT, Stage, counted, moves_of
from referee.hand.events import Paid
from referee.hand.game import Game, Script
from referee.hand.hand import Hand, HandOver
from referee.hand.rules import Rules
from referee.hand.steps.dealing import draw
from referee.hand.steps.paying import match, share_pots, tell_what_the_cap_left
from referee.hand.steps.staying import Comparison, InOrOut, against_the_deck, nobody_stays
from referee.text import cards_text, when


def check_in_or_out(keys: Keys, stages: Sequence[Stage]) -> None:
    """Refuse the steps and keys that cannot go with `in or out`."""
    kinds = [move.kind for move in moves_of(stages, repeated=None)]
    if IN_OR_OUT not in kinds:
        if keys.beat_the_deck:
            raise Mistake("beat-the-deck", "it is for one who stays alone, so `play` needs the step `in or out`.")
        return
    if not {*DEALING, "board"} & set(kinds[: kinds.index(IN_OR_OUT)]):
        raise Mistake("play", 'step `in or out`: no card is dealt by then. Deal first, like "down 3, in or out".')
    if "declare" in kinds and IN_OR_OUT in kinds[kinds.index("declare") :]:
        raise Mistake("play", "step `declare`: only those who stay declare a share, so put it after `in or out`.")
    if any(stage.repeats and counted(stages[at:], IN_OR_OUT, repeated=None) for at, stage in enumerate(stages)):
        raise Mistake("play", "step `in or out`: it cannot repeat, or follow what repeats. Give a number, like `x3`.")
    if keys.stakes == "blinds":
        raise Mistake("stakes", 'a game with `in or out` starts with antes. Write `stakes = "antes"`.')
    if key := "opens" if keys.opens else when(keys.redeal, "redeal"):
        raise Mistake(key, "it cannot go with `in or out`, which says when the cards are dealt again.")


def check_deck_hand(described: Described) -> None:
    """Refuse `beat-the-deck` in a game where a few cards off the deck could not be compared with a player's hand."""
    keys, (first, *others) = described.keys, described.sides
    if not keys.beat_the_deck:
        return
    if others or keys.split == "hilo" or first.needs:
        raise Mistake("beat-the-deck", "it needs a pot of one share, with no `needs`.")
    if described.parts:
        raise Mistake("beat-the-deck", "the deck's hand cannot be set, and this game has `set`.")
    if first.source == "down" or "own lowest down" in described.wild_rules:
        raise Mistake("beat-the-deck", "the deck's hand has no face-down cards, and this game asks for them.")
    if described.named_by or keys.dead:
        raise Mistake("beat-the-deck", "it cannot go with a wild or dead rank that is named in play.")
    if (first.choice or keys.hole is not None or keys.whole_line) and keys.beat_the_deck < described.held:
        raise Mistake("beat-the-deck", f"to play with the board, the deck needs {cards_text(described.held)} too.")


def in_or_out(described: Described, hand: Hand, number: int) -> Script:
    """Play the game's declaration of this `number`, from 1. Only those who stay in the last must match the pot."""
    if len(hand.live) == 1:
        return
    is_last = number == counted(described.stages, IN_OR_OUT)
    risk = when(hand.game.rounds, ", and more as the pot grows") if is_last else ", if you stay to the end"
    hand.live[:] = yield from InOrOut(hand, risk)
    if not hand.live:
        nobody_stays(hand)
        raise HandOver
    if is_last or len(hand.live) == 1:
        hand.stayed = list(hand.live)
    if len(hand.live) == 1 and not described.keys.beat_the_deck:
        share_pots(hand, hand.live, f"Only {hand.live[0]} is in, and need not show.", capped=True)
        raise HandOver


def beat_the_deck(hand: Hand, cards: int) -> Script:
    """Compare the hand of a lone stayer with so many cards off the deck."""
    (player,) = hand.live
    draw(hand, cards)
    against_the_deck(hand, player, cards)
    found = yield from Comparison(hand, [player], hand.contest(hand.cards.holds[player]), deck=cards)
    if found.winners:
        share_pots(hand, found.winners, "", capped=True)


def then_losers_match(hand: Hand, steps: Script) -> Script:
    """Play the steps. However they end, each who stayed and won no share pays what the pot came to."""
    with suppress(HandOver):
        yield from steps
    pushes = [push for event in hand.story if isinstance(event, Paid) for push in event.pushes.items()]
    if pushes and not hand.redealt:
        tell_what_the_cap_left(hand)
    winners, paid_out = {player for player, _ in pushes}, sum(amount for _, amount in pushes)
    match(hand, [player for player in hand.stayed if player not in winners], paid_out + hand.pot)


def alone_text(keys: Keys) -> str:
    if not keys.beat_the_deck:
        return pages.ALONE
    return (
        f"One who is in alone plays on, and must beat {cards_text(keys.beat_the_deck)} turned off the deck, with the "
        "same cards wild. On a loss or a tie the pot stays, and that player matches it."
    )


def declaration_text(keys: Keys, rules: Rules) -> str:
    return f"{pages.FISTS} Out is free. {pages.carries_over(rules)} {alone_text(keys)}"


def ending_steps(described: Described, game: Game) -> list[str]:
    """What the rules page tells after the showdown."""
    losers = "Each who stayed in and wins no share of the pot pays what the pot was, which makes the next pot."
    folding = when(game.rounds, " The pot includes the bets, and one who stays and then folds pays too.")
    nobody = when(described.keys.nobody == "redeal", " If nobody qualifies, all who stayed pay.")
    return [f"{losers} Tied winners split it and pay nothing.{folding}{nobody}", pages.AGAIN]
