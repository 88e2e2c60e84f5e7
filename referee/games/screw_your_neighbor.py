"""Screw Your Neighbor: one card each, swapped to the left, and the lowest loses a life."""

from msgspec.structs import replace

from referee.hand.game import Game, Play, Script, Seats
from referee.hand.hand import Hand
from referee.hand.rules import HouseRule, Rules, number_from
from referee.hand.steps.paying import take_pot
from referee.hand.steps.step import Ask, Step
from referee.language.command import Command
from referee.language.options import Option, some_names
from referee.language.reader import some_players
from referee.language.verbs import STEPS, Saying, Verb
from referee.money.amounts import Player
from referee.text import listed

HOW = [
    "Deal one card face down to each player. Aces are low.",
    "From the dealer's left, each keeps the card or swaps it with the player to the left, who may refuse only by "
    "showing a king. The dealer may swap with the deck.",
    "All show, and the lowest card loses a life.",
]

LOSE = Verb(
    "lose loses",
    STEPS,
    some_players,
    "lose Ann | lose Ann Bob",
    "Screw Your Neighbor: who had the lowest card.",
    name_first="argument",
    sayings=(Saying("lose, low, ", "lose {names}", "life card", as_answer=True),),
)


class Lowest(Step[tuple[Player, ...]]):
    verbs = ("lose",)

    def ask(self) -> Ask:
        return Ask("Who had the lowest card?", [Option("lose", [some_names(self.hand.live)], example="lose NAMES")])

    def take(self, command: Command) -> None:
        self.hand.check_in(command.players)
        self.result, self.done = command.players, True


def play(hand: Hand) -> Script:
    lives = hand.carry.lives = hand.carry.lives or dict.fromkeys(hand.players, hand.game.antes)
    for sentence in HOW[:1] if hand.carry.hands else HOW:
        hand.cue(sentence)
    hand.cue("Lives: " + ", ".join(f"{player} {lives[player]}" for player in hand.players) + ".")
    losers = yield from Lowest(hand)
    if not (alive := [player for player in hand.players if lives[player] > (player in losers)]):
        hand.result("That would put everyone out, so nobody loses a life.")
        return
    for player in losers:
        lives[player] -= 1
        hand.record(player, "lose a life")
    out = [player for player in losers if player not in alive]
    hand.result(f"{listed(losers)} lose{'s' * (len(losers) == 1)} a life." + f" Out: {listed(out)}." * bool(out))
    if len(alive) == 1:
        take_pot(hand, alive, f"{alive[0]} is the last with a life.")


def page(game: Game, rules: Rules) -> Play:
    winning = [
        "Players who tie for the lowest each lose a life; if that would put out everyone left, nobody loses one.",
        "The last player with a life takes the pot.",
    ]
    return Play(
        [*HOW, "Pass the deck to the left, and deal again."], ["`lose Ann`, or `lose Ann Bob` for a tie."], winning
    )


SCREW_YOUR_NEIGHBOR = Game(
    name="screw-your-neighbor",
    title="Screw Your Neighbor",
    summary="One card each, kept or swapped to the left. The lowest loses a life.",
    aliases=("screw-your-neighbour", "ranter-go-round", "chase-the-ace", "cuckoo"),
    seats=Seats((3, 52)),
    play=play,
    page=page,
    antes=3,
    one_hand=False,
    deal_passes=True,
    cards=1,
    contest=None,
    settings={"lives": HouseRule(number_from(1, 9), "3", "How many lives each player pays for.")},
    shape=lambda game, settings: replace(game, antes=settings.get("lives", game.antes)),
)
