"""A game's state between its hands. A generator cannot be stored, so a hand is rebuilt from this and its commands."""

from msgspec import Struct

from referee.hand.events import Call, GameRecord, GameResult, HandRecord
from referee.hand.hand import Carry, Hand, Marker
from referee.language.command import Command
from referee.money.amounts import Money, Player


class Progress(Struct, omit_defaults=True):
    """How far a game has come. A game such as Guts lasts for several hands."""

    call: Call
    number: int
    first_hand: int
    players: list[Player]  # Clockwise from the button's left.
    dealer: Player  # The button does not move inside a game, even if she leaves.
    carry: Carry
    opened: bool = False  # A longer game's antes are in, and belong to no hand that a misdeal could void.
    won: dict[Player, Money] = {}
    recorded: dict[Player, Money] = {}  # The part of `won` that finished hands have accounted for.
    hands: dict[Player, int] = {}
    unowned: Money = 0
    markers: list[Marker] = []
    button_named: bool = False  # By the dealer, and not by the button rule.
    # In a tournament: those who pay, but whose hands are dead. Only a game with one betting hand deals them in.
    away: list[Player] = []

    def open_with(self, hand: Hand) -> None:
        """Move the antes that the hand has posted to the game's account, so that a misdeal does not give them back."""
        self.opened, self.won, self.unowned, self.markers = True, hand.won, hand.unowned, hand.markers
        hand.won, hand.unowned, hand.markers = {}, 0, []

    def add(self, hand: Hand, stacks: dict[Player, Money]) -> HandRecord:
        """Add a finished hand to the game, and return its record. `stacks` are as the hand began."""
        self.won, hand.won = added(self.won, hand.won), {}
        won, self.recorded = added(self.won, self.recorded, -1), self.won
        self.unowned += hand.unowned
        self.hands = added(self.hands, dict.fromkeys(hand.players, 1))
        self.carry = hand.carry
        self.carry.hands += 1
        self.players = [player for player in self.players if self.carry.lives.get(player, 1)]
        if hand.redealt and hand.game.redeal_without_folded:
            self.players = [player for player in self.players if player in hand.live]
        if hand.game.deal_passes:
            self.players = self.players[1:] + self.players[:1]
        seen = hand.cards
        return HandRecord(
            number=hand.number,
            game_number=self.number,
            game=hand.game.name,
            title=hand.game.title,
            call=self.call,
            rules=hand.split_rules,
            settings=dict(hand.game.values),
            stacks=stacks,
            won=won,
            tracked=hand.tracked,
            actions=tuple(hand.actions),
            boards=seen.boards,
            cards={"shown": seen.shown, "up": seen.up, "discarded": seen.discarded},
            story=tuple(hand.story),
            winners=tuple(dict.fromkeys(hand.winners)),
            standing_pot=hand.pot,
        )

    def record(self, game: str) -> GameRecord:
        last_hand = self.first_hand + self.carry.hands - 1
        return GameRecord(
            self.number, game, self.first_hand, last_hand, self.won, self.hands, self.unowned, self.call.tournament
        )

    def result(self, game: str) -> GameResult:
        """What the game adds to each player's statistics. A game for tournament chips adds nothing."""
        return GameResult(self.number, game, *(({}, {}) if self.call.tournament else (self.won, self.hands)))


class Transcript(Struct, frozen=True, omit_defaults=True):
    """All that it takes to play a finished hand again: how it began, and its commands."""

    progress: Progress
    stacks: dict[Player, Money]
    commands: tuple[Command, ...]
    pot: Money = 0

    @property
    def hand(self) -> int:
        return self.progress.first_hand + self.progress.carry.hands


def added(first: dict[Player, int], second: dict[Player, int], sign: int = 1) -> dict[Player, int]:
    """Add two dicts of amounts, player by player; or with a `sign` of -1, subtract the second."""
    return first | {player: first.get(player, 0) + sign * amount for player, amount in second.items()}
