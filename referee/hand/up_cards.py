"""What typed up cards decide: the rank that is wild after a queen, and the fees and redeals that they call for."""

from collections.abc import Sequence

from referee.cards.card import Card, Wild, is_wild, pretty, rank_name, rank_of
from referee.errors import Illegal
from referee.hand.hand import Hand
from referee.hand.steps.dealing import wild_text
from referee.language.names import typed
from referee.money.amounts import Player


def announce_wild(hand: Hand, named: Wild) -> None:
    every = named | hand.always_wild
    hand.result(wild_text(every) if every else "Nothing is wild.")


def check_wild(hand: Hand, named: Wild) -> None:
    """Refuse a `wild` line that contradicts the up cards."""
    if not (followed := hand.followed) or named | hand.always_wild == followed.wild | hand.always_wild:
        return
    leader = rank_name(followed.rank)
    if followed.follower:
        why = f"{_whose(*followed.follower)} follows the last open {leader}"
    elif followed.leader:
        why = f"{_whose(*followed.leader)} is the last up card"
    else:
        why = f"No {leader} is face up"
    every = followed.wild | hand.always_wild
    raise Illegal(
        f"{why}. {wild_text(every) if every else 'Nothing is wild.'}",
        "If an up card was typed wrong: `fix card WRONG RIGHT`.",
    )


def follow_the_cards(hand: Hand, turned: Sequence[tuple[Player, Card]]) -> None:
    """Announce any change of the wild rank after these up cards, and forget a `wild` line that they make outdated."""
    seen, followed, rank = hand.cards, hand.followed, hand.game.wild_after
    if rank is None:
        return
    if followed:
        is_news = followed.wild != seen.announced_wild
        if seen.wild is not None and seen.wild | hand.always_wild != followed.wild | hand.always_wild:
            seen.wild, is_news = None, True
        if is_news:
            announce_wild(hand, followed.wild)
        seen.announced_wild = followed.wild
    if any(rank_of(card) == rank for _, card in turned):
        if seen.wild is not None and not followed:
            hand.result(f"A new {rank_name(rank)} is up. Type every up card, or the wild rank again.")
        seen.wild = None


def call_for_lines(hand: Hand, turned: Sequence[tuple[Player, Card]]) -> None:
    """Announce the fees or the redeal that these up cards call for."""
    if hand.cards_first or hand.paid:
        return
    for player, card in turned:
        if is_wild(card, hand.game.redeal_on):
            hand.redeal_due = True
            hand.cue(f"{_whose(player, card)} stops the hand, and the pot stays. Type `redeal`.")
            return
    for player, card in turned:
        for name, fee in hand.game.fees.items():
            if player in hand.live and is_wild(card, fee.up):
                hand.fees_due[player, name] += 1
                if hand.fees_due[player, name] > 0:  # Else she paid before her card was typed.
                    hand.cue(f"{_whose(player, card)}: {fee.when or 'It has a price.'} Type `{_fee(player, name)}`.")


def line_called_for(hand: Hand) -> str | None:
    """The next line that an up card has called for since the last step, if it is still to be typed."""
    if hand.redeal_due:
        return "redeal"
    return next((_fee(player, name) for player, name in +hand.fees_due if player in hand.live), None)


def count_as_paid(hand: Hand, player: Player, name: str) -> None:
    """Mark a fee as paid. One that was typed as an amount or as `pot` counts as the first that she owes."""
    if name not in hand.game.fees:
        name = next((owed for payer, owed in +hand.fees_due if payer == player), name)
    hand.fees_due[player, name] -= 1


def _fee(player: Player, name: str) -> str:
    return f"fee {typed(player)} {name}"


def _whose(player: Player, card: Card) -> str:
    return f"{player}'s {pretty([card])}"
