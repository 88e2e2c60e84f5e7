"""Chinese poker: thirteen cards in three rows, and every pair of players settles row by row."""

from collections.abc import Sequence
from itertools import combinations, pairwise

from msgspec.structs import replace

from referee.cards.best import BestHand, best_hand
from referee.cards.card import Cards
from referee.errors import Illegal
from referee.hand.cards import need_suits
from referee.hand.contest import Holes, high_scale
from referee.hand.events import Reading, Shown
from referee.hand.game import Game, Play, Script, Seats
from referee.hand.hand import Hand
from referee.hand.rules import Rules, one_of
from referee.hand.steps.dealing import deal
from referee.hand.steps.step import Ask, Step
from referee.language.command import Command, Name
from referee.language.names import typed
from referee.language.options import NewCards, Option, with_examples
from referee.money.amounts import Money, Player
from referee.text import listed

ROWS = {"front": 3, "middle": 5, "back": 5}
SET = (
    "Set them in three rows: three cards in front, five in the middle and five at the back. No row may beat the one "
    "behind it, and the front has no straights or flushes."
)


class ShowingRows(Step[None]):
    verbs = ("show",)
    result = None

    def finished(self) -> bool:
        return len(self.hand.cards.shown) == len(self.hand.players)

    def ask(self) -> Ask:
        unseen = tuple(player for player in self.hand.players if player not in self.hand.cards.shown)
        front, middle, back = (NewCards(size, size) for size in ROWS.values())
        options = [Option("show", [Name(player), front, "|", middle, "|", back]) for player in unseen]
        example = f"show {typed(unseen[0])} FRONT | MIDDLE | BACK"
        return Ask(f"{listed(unseen)} to show", with_examples(options, {"show": example}))

    def take(self, command: Command) -> None:
        player, rows = command.player, [clause.cards for clause in command.clauses]
        self.hand.check_in([player])
        if [*map(len, rows)] != [*ROWS.values()]:
            raise Illegal(
                f"Type three cards, five and five, with bars between: `show {typed(player)} FRONT | MIDDLE | BACK`."
            )
        need_suits(command.cards)
        self.hand.cards.show(player, command.cards)
        self.hand.record(player, "show")


def read_rows(rules: Rules, rows: Sequence[Cards]) -> list[BestHand]:
    hands = [best_hand(high_scale(rules, 5), row, wild=rules.wild) for row in rows]
    return [hand for hand in hands if hand]


def is_fouled(hands: Sequence[BestHand]) -> bool:
    return any(ahead.score > behind.score for ahead, behind in pairwise(hands))


def points(hers: Sequence[BestHand], his: Sequence[BestHand], scoring: str) -> int:
    """How many antes the second hand pays the first. It is negative if the first pays."""
    if is_fouled(hers) or is_fouled(his):
        rows = len(ROWS) * (is_fouled(his) - is_fouled(hers))
    else:
        rows = sum((a.score > b.score) - (a.score < b.score) for a, b in zip(hers, his, strict=True))
    if scoring == "1-6":
        return 2 * rows if abs(rows) == len(ROWS) else rows
    return rows + (rows > 0) - (rows < 0)


def settle(game: Game, rules: Rules, holes: Holes) -> tuple[Shown, dict[Player, Money]]:
    """Compare every pair of players. Returns the ruling and each one's net. A hand is its front, middle and back."""
    if wrong := [player for player, hole in holes.items() if len(hole) != game.cards]:
        raise Illegal(f"{wrong[0]}'s hand must have three cards, five and five: `FRONT | MIDDLE | BACK`.")
    need_suits(sum(holes.values(), ()))
    hands = {player: read_rows(rules, (hole[:3], hole[3:8], hole[8:])) for player, hole in holes.items()}
    won, told = dict.fromkeys(hands, 0), []
    for pair in combinations(hands, 2):
        due = points(hands[pair[0]], hands[pair[1]], game.values["scoring"]) * rules.ante
        winner, loser = pair if due > 0 else pair[::-1]
        won[winner], won[loser] = won[winner] + abs(due), won[loser] - abs(due)
        told.append(f"{loser} pays {winner} {rules.money(abs(due))}." if due else f"{listed(pair)} are even.")
    readings = [Reading(who, 0, row, each) for who in hands for row, each in zip(ROWS, hands[who], strict=True)]
    fouled = {player: "fouled" for player in hands if is_fouled(hands[player])}
    return Shown(0, game.title, tuple(ROWS), dict(holes), tuple(readings), remarks=fouled, reasons=tuple(told)), won


def play(hand: Hand) -> Script:
    deal(hand, sum(ROWS.values()))
    hand.cue(SET)
    hand.cue(_scoring(hand.game, hand.rules))
    yield from ShowingRows(hand)
    shown, won = settle(hand.game, hand.rules, {player: hand.cards.shown[player] for player in hand.players})
    hand.tell(replace(shown, hand=hand.number))
    for player in sorted(won, key=won.__getitem__):  # Those who pay come first.
        if won[player] < 0:
            hand.pay(player, -won[player], "rows lost")
        elif won[player]:
            hand.push(player, won[player], "won")
            hand.winners.append(player)


def _scoring(game: Game, rules: Rules) -> str:
    bonus = "three more for winning all three" if game.values["scoring"] == "1-6" else "one more for winning more rows"
    return f"Each pair of players settles {rules.money(rules.ante)} for each row won, and {bonus}."


def page(game: Game, rules: Rules) -> Play:
    fouls = "A fouled hand loses every row to a sound one, and two fouled hands pay each other nothing."
    return Play(
        ["Deal 13 cards face down to each player.", SET, "All show at once."],
        ["Each hand from the front to the back, with bars between: `show Ann 2c3d4h | 5c5d6h7s8c | AcAdAhKsKc`."],
        [_scoring(game, rules), "A tied row scores nothing.", fouls],
        ["Many pay royalties for big hands, or let a player surrender. Settle those with `Bob gives Ann 2`."],
    )


CHINESE = Game(
    name="chinese",
    title="Chinese poker",
    summary="Thirteen cards in three rows, compared with every other player's.",
    aliases=("pusoy", "13-card"),
    seats=Seats((2, 4), most=4),
    play=play,
    page=page,
    antes=0,
    cards=13,
    contest=None,
    settles=settle,
    settings={
        "scoring": one_of("`2-4`: one more for winning more rows. `1-6`: three more for all three.", "2-4", "1-6")
    },
)
