"""Acey-Deucey: bet against the pot that a third card falls between two."""

from itertools import cycle

from referee.errors import Illegal
from referee.hand.game import Game, Play, Script
from referee.hand.hand import Hand
from referee.hand.rules import Rules
from referee.hand.steps.paying import stake
from referee.hand.steps.step import Ask, Step, check_turn
from referee.language.command import Command
from referee.language.options import Option
from referee.language.reader import nothing
from referee.language.verbs import STEPS, Saying, Verb
from referee.money.amounts import Money, Player, plain
from referee.text import when

HOW = (
    "In turn from the dealer's left, deal a player two cards face up. The player passes, or bets that a third card "
    "will fall between them."
)
PAYS = "Inside takes the bet from the pot, outside pays it in, and a card that pairs one of the two pays in double."

INSIDE = Verb(
    "inside",
    STEPS,
    nothing,
    "inside",
    "Acey-Deucey: the third card falls between, and wins. `post`: it pairs one of the two.",
    name_first="turn",
    sayings=(Saying("between, inside, win, in", "{who?} inside", "in card fall land", as_answer=True),),
)
OUTSIDE = Verb(
    "outside",
    STEPS,
    nothing,
    "outside",
    "Acey-Deucey: the third card loses.",
    name_first="turn",
    sayings=(Saying("outside, out, miss, lose", "{who?} outside", "card fall land", as_answer=True),),
)


class Wager(Step[Money]):
    verbs = ("bet", "pass")
    result = 0

    def __init__(self, hand: Hand, player: Player) -> None:
        super().__init__(hand)
        self.player = player

    def ask(self) -> Ask:
        player, bet = self.player, self.hand.amounts(self.hand.rules.chip, stake(self.hand, self.hand.pot))
        options = [
            Option("pass", [], player, "pass"),
            Option("bet", [bet], player, f"bet {plain(bet.least)}"),
            Option("bet", ["pot"], player, "bet pot"),
        ]
        return Ask(f"{player} to bet or pass", options, turn=player, least=bet.least, most=bet.most, verb="bet")

    def take(self, command: Command) -> None:
        hand, most = self.hand, stake(self.hand, self.hand.pot)
        check_turn(command, self.player)
        if command.verb == "bet":
            if command.word not in ("", "pot") or not (command.word or command.amount):
                raise Illegal("Type the amount, like `bet 5`; or `bet pot`.")
            self.result = command.amount or most
            if self.result > most:
                raise Illegal(f"The most is {hand.money(most)}: {'the pot' if most == hand.pot else 'the cap'}.")
            if self.result < most:
                hand.check_chips(self.result, "bet")
        hand.reply(f"{self.player} bets {hand.money(self.result)}." if self.result else f"{self.player} passes.")
        self.done = True


class ThirdCard(Step[str]):
    verbs = ("inside", "outside", "post")

    def __init__(self, hand: Hand, player: Player) -> None:
        super().__init__(hand)
        self.player = player

    def ask(self) -> Ask:
        options = [Option(verb, by=self.player, example=verb) for verb in ("inside", "outside")]
        return Ask("Where does the third card fall?", [*options, Option("post", example="post")])

    def take(self, command: Command) -> None:
        check_turn(command, self.player)
        if command.players:
            raise Illegal("Here `post` stands alone: the third card pairs one of the two.")
        self.result, self.done = command.verb, True


def play(hand: Hand) -> Script:
    hand.cue(HOW)
    hand.cue(PAYS)
    for player in cycle(hand.players):
        if not hand.pot:
            return
        if not (bet := (yield from Wager(hand, player))):
            hand.record(player, "pass")
        elif (fell := (yield from ThirdCard(hand, player))) == "inside":
            hand.push(player, bet, "won")
            hand.record(player, "inside", -bet)
            hand.winners.append(player)
            hand.result(f"Push {player} {hand.money(bet)}. The pot is {hand.money(hand.pot) if hand.pot else 'empty'}.")
        else:
            hand.pay(player, loss := stake(hand, bet * (2 if fell == "post" else 1)), fell)
            hand.result(f"{player} pays {hand.money(loss)}. The pot is {hand.money(hand.pot)}.")


def page(game: Game, rules: Rules) -> Play:
    steps = [
        HOW,
        "A bet is one chip up to the pot. Turn the third card; aces are high.",
        "Go round until the pot is empty.",
    ]
    typing = ["`pass`, `bet 5` or `bet pot`; then `inside`, `outside` or `post`.", "`end` shares the pot and stops."]
    cap = when(rules.cap, f"No bet or loss is more than {rules.money(rules.cap or 0)}.")
    differ = ["Some let a first ace be called high or low. The referee needs only where the card fell."]
    return Play(steps, typing, [PAYS, cap], differ)


ACEY_DEUCEY = Game(
    name="acey-deucey",
    title="Acey-Deucey",
    summary="Bet against the pot that a third card falls between your two.",
    aliases=("in-between", "between-the-sheets", "acey-ducey", "yablon"),
    play=play,
    page=page,
    cards=0,
    contest=None,
    capped=True,
)
