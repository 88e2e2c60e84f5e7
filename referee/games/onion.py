"""Onion: Hold 'em with four cards, peeled down to two."""

from msgspec.structs import replace

from referee.cards.card import pretty
from referee.games.common import pages
from referee.games.common.aims import SPLITS
from referee.games.described.builder import build
from referee.games.described.contest import Discards
from referee.games.described.shipped import description_of
from referee.hand.game import Game, Variation
from referee.hand.hand import Hand
from referee.hand.steps.dealing import discard
from referee.text import cards_text, listed


def peel(hand: Hand, count: int) -> None:
    if hand.game.has("crazier"):
        how = f"face up, in turn: {listed(hand.live)}"
    elif hand.game.has("crazy"):
        how = "face up, all at once, when everyone has chosen"
    else:
        how = "face down"
    discard(hand, count, f"Peel the onion: everyone still in, all-in or not, discards one card {how}.")
    if how != "face down" and hand.cards.discarded:
        so_far = ", ".join(f"{player} {pretty(cards)}" for player, cards in hand.cards.discarded.items())
        hand.cue(f"Face up so far: {so_far}.")


DIFFER = [
    "Some start the betting at the dealer's left, with no blinds: that is `blinds=0/0 ante=1`. The default is "
    "blinds, as in Hold 'em.",
    pages.POT_LIMIT,
    "A variation called Funyun is heard of, but its rules are not given with Onion's, so it is not here.",
]


def peeling_text(game: Game, count: int) -> str:
    how = "face down"
    if game.has("crazy"):
        how = "face up. All choose first, then turn them at once, and nobody may change"
    elif game.has("crazier"):
        how = "face up, in turn from the dealer's left, so that each sees the earlier ones"
    return f"Peel the onion: everyone still in, all-in or not, discards {cards_text(count)} {how}."


DESCRIPTION = {
    "summary": "Hold 'em with four cards; discard one after the flop and one after the turn.",
    "aliases": ["onion-holdem"],
    "stakes": "blinds",
    "play": ["down 4, bet", "board 3, bet, discard", "board, bet, discard", "board, bet"],
    "rounds": description_of("holdem")["rounds"],
    "differ": DIFFER,
}
ONION = replace(
    build("onion", DESCRIPTION, "board", Discards(peel, peeling_text)),
    shows_in_order=True,
    variations=(
        Variation("crazy", "The discards are face up, all at once.", ("how the discards are made",)),
        Variation("crazier", "The discards are face up, in turn.", ("how the discards are made",)),
        *SPLITS,
    ),
)
