"""The driver runs one hand's script, from the deal to the records that it leaves."""

from collections.abc import Mapping

from msgspec import json
from msgspec.structs import replace

from referee.errors import Illegal
from referee.hand.between_hands import Progress, Transcript, added
from referee.hand.events import Shown
from referee.hand.game import Game, Script
from referee.hand.hand import Hand, HandOver
from referee.hand.rules import Rules
from referee.hand.steps.dealing import house_wild
from referee.hand.steps.paying import gather, others_ante, pay_last_one, post_stakes
from referee.hand.steps.step import Step
from referee.language.command import Command
from referee.money.amounts import Money, Player
from referee.money.bank import POT, Bank
from referee.text import listed


class Driver:
    hand: Hand
    step: Step[object]
    script: Script

    def __init__(self, game: Game, rules: Rules, progress: Progress, bank: Bank) -> None:
        self.game, self.rules, self.progress, self.bank = game, rules, progress, bank
        self.hand_over = self.game_over = self.misdealt = False
        self.untouched = True  # No step of this hand has been taken.
        self.last_step: Step[object] | None = None  # The step that took the last command.
        # For the hand's transcript.
        self.began, self.first_pot = json.encode(progress), bank.balance(*POT)
        self.stacks = {player: bank.stacks.setdefault(player, 0) for player in (*progress.players, *progress.away)}
        self.commands: list[Command] = []

    @property
    def number(self) -> int:
        return self.progress.first_hand + self.progress.carry.hands

    @property
    def won(self) -> dict[Player, Money]:
        """What the game has moved to or from each player so far."""
        return added(self.progress.won, self.hand.won)

    @property
    def just_dealt(self) -> bool:
        """Whether this is a game's first deal, and no step of it has been typed."""
        return (
            self.untouched
            and (self.game.one_hand or not self.progress.carry.hands)
            and self.hand.tracked == "every action"
        )

    @property
    def transcript(self) -> Transcript:
        return Transcript(json.decode(self.began, type=Progress), self.stacks, tuple(self.commands), self.first_pot)

    def deal(self, waiting: Mapping[Player, Money] | None = None) -> None:
        """Start a hand. `waiting` has the chips in each stack that play only from the next hand."""
        dealer = self.progress.players[-1] if self.game.deal_passes else self.progress.dealer
        self.bank.say(f"Hand {self.number} · {self.game.title} · {dealer} deals", "heading")
        hand = self.new_hand()
        hand.waiting = dict(waiting or {})
        self.stacks = added(self.stacks, hand.waiting, -1)
        if not self.progress.opened:
            post_stakes(hand)
            if not self.game.one_hand:
                self.progress.open_with(hand)
        if hand.away:
            hand.reply(f"Away, with a dead hand: {listed(hand.away)}.")
        if hand.away and len(hand.live) == 1 and self.game.one_betting_hand:
            pay_last_one(hand)
            self.step, self.hand_over = Step(hand), True
            self._finish()
        else:
            self.start()

    def new_hand(self) -> Hand:
        carry = self.progress.carry
        carry = replace(carry, points=dict(carry.points), lives=dict(carry.lives))
        self.hand = Hand(self.number, self.game, self.rules, list(self.progress.players), carry, self.bank)
        self.hand.unit, self.hand.away = self.progress.call.unit, list(self.progress.away)
        self.hand.live = [player for player in self.hand.players if player not in self.hand.away]
        return self.hand

    def start(self) -> None:
        for sentence in house_wild(self.rules):
            self.hand.cue(sentence)
        self.script = self.game.play(self.hand)
        self.advance()

    def advance(self) -> None:
        """Run the script until it waits."""
        try:
            self.step = next(self.script)
        except (StopIteration, HandOver):
            self.hand_over = True

    def waits_for(self, verb: str) -> bool:
        return verb in self.step.verbs or verb in self.step.stops

    def pass_over(self) -> None:
        """Skip the step that is waiting."""
        self.step.done = True
        self.advance()

    def misfit(self, command: Command, advice: str = "") -> Illegal:
        """The refusal for a command that the hand cannot take now, with what it is waiting for."""
        ask = self.step.ask()
        question = ask.question if ask.question.endswith("?") else f"{ask.question}."
        return Illegal(f"`{command.verb}` does not fit {self.game.title} now. {question}", f"Type {ask.hint}.{advice}")

    def take_step(self, command: Command) -> list[Command] | None:
        """Give a command to the waiting step. Returns the commands to store instead, if the step has any."""
        step = self.last_step = self.step
        self.hand.asides, self.hand.cues, self.hand.held_cues = [], [], None
        self.hand.fees_due.clear()
        self.hand.redeal_due = False
        self.untouched &= command.verb in ("straddle", "post")
        if command.verb in step.stops:
            step.stopped_by = command
            return None
        return step.take(command)

    def go_on(self, taken: list[Command]) -> None:
        """After a command: keep it for the transcript, and run on to the next step or the end of the hand."""
        self.commands += [command.stored() for command in taken]
        if not self.hand_over:
            self.advance()
        self.hand.checking_down = False
        if self.hand_over and not self.misdealt:
            self._finish()

    def top_up(self, player: Player, amount: Money) -> bool:
        """Record a change to a stack during the hand, such as a buy-in. Returns whether it waits for the next hand."""
        if player not in self.stacks:
            return False
        if self.game.rounds:
            self.hand.waiting[player] = self.hand.waiting.get(player, 0) + amount
        elif self.game.one_hand:
            self.stacks[player] += max(amount, 0)  # So that `fix` allows the same bids.
        return bool(self.game.rounds)

    def take_out_of_play(self, player: Player, amount: Money) -> None:
        """Lower a player's starting stack after a correction. Chips that wait for the next hand are taken first."""
        waiting = min(amount, max(self.hand.waiting.get(player, 0), 0))
        self.top_up(player, -waiting)
        self.stacks[player] -= amount - waiting

    def _finish(self) -> None:
        hand, progress, game = self.hand, self.progress, self.game
        gather(hand)
        if hand.rules.reante == "others" and game.matches and hand.pot and not game.one_hand:
            others_ante(hand)
        if hand.game.private and any(isinstance(event, Shown) and event.private for event in hand.story):
            hand.reply(f"The deal is over. `hand {hand.number}` has the hands that were compared in private.")
        self.bank.events += [progress.add(hand, self.stacks), self.transcript]
        self.game_over = not hand.redealt and (game.one_hand or not hand.pot)
        if self.game_over:
            self.bank.events += [progress.record(game.name), progress.result(game.name)]
