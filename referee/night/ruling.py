"""A ruling as the whole room may see it: who takes what, and with which cards. It holds no private hand."""

from collections import Counter
from itertools import takewhile

from msgspec import Struct

from referee.cards.card import Cards
from referee.hand.events import After, Paid, Part, Reading, Shown, SoFar, Story
from referee.money.amounts import Money, Player
from referee.money.bank import Said


class Winner(Struct, frozen=True):
    player: Player
    amount: Money  # 0 while no money is typed.
    readings: list[Reading]  # Her hands that won, if they were shown.

    @property
    def hand_names(self) -> list[str]:
        return list(dict.fromkeys(each.hand.name for each in self.readings if each.hand))


class Ruling(Struct, frozen=True):
    title: str
    currency: str
    winners: list[Winner]  # The largest first. There are none if no pot was pushed.
    shown: Shown | None
    results: list[str]

    def playing(self, board: int) -> Cards | None:
        """The cards of this board that play in a winning hand. None if no such hand was shown."""
        readings = [each for winner in self.winners for each in winner.readings if each.board == board]
        return tuple(card for each in readings if each.hand for card in each.hand.board) if readings else None

    @property
    def others(self) -> dict[Player, list[Reading]]:
        """The hands that were shown and took no pot."""
        if not self.shown:
            return {}
        winners = {each.player for each in self.winners}
        return {player: _hands_of(player, self.shown) for player in self.shown.holes if player not in winners}


def ruling_of(story: Story) -> Ruling | None:
    """The ruling in a finished hand's story."""
    paid = [event for event in story if isinstance(event, Paid)]
    shown = next((event for event in reversed(story) if isinstance(event, Shown) and not event.private), None)
    if not paid:
        results = _results(story)
        return Ruling(shown.title if shown else "", "", [], shown, results) if results else None
    takes: Counter[Player] = Counter()
    for event in paid:
        takes.update(event.pushes)
    parts = [part for event in paid for award in event.awards for part in award.parts]
    winners = [
        Winner(player, amount, [each for each in _hands_of(player, shown) if any(_won(each, part) for part in parts)])
        for player, amount in takes.most_common()
    ]
    ending = tuple(takewhile(lambda event: not isinstance(event, After), reversed(story)))[::-1]
    return Ruling(paid[0].title, paid[0].currency, winners, shown, _results(ending))


def ruling_by_cards(so_far: SoFar) -> Ruling:
    """The ruling on hands that were shown with no money typed."""
    shown = so_far.shown
    winners = [
        Winner(player, 0, [each for each in _hands_of(player, shown) if (player, each.board, each.side) in so_far.won])
        for player in so_far.winners
    ]
    return Ruling(shown.title, "", winners, shown, [so_far.shares])


def _results(story: Story) -> list[str]:
    return [event.text for event in story if isinstance(event, Said) and event.tone == "result"]


def _hands_of(player: Player, shown: Shown | None) -> list[Reading]:
    return [each for each in shown.readings if each.player == player and each.hand] if shown else []


def _won(reading: Reading, part: Part) -> bool:
    """A part names no side if the pot was not split, and several if the same players won them all."""
    is_its_side = not part.side or reading.side in part.side.split(" and ")
    is_hers = any(share.player == reading.player for share in part.shares)
    return is_hers and is_its_side and part.board in (None, reading.board)
