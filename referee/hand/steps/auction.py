"""An auction: in turn each tops the bid or passes for good. The buyer pays the pot."""

from collections.abc import Sequence

from referee.errors import Illegal
from referee.hand.hand import Hand
from referee.hand.steps.step import NOBODY, Ask, Step, check_turn
from referee.language.command import Command, Name
from referee.language.options import Amount, Option, with_examples
from referee.language.reader import Reader, an_amount, nothing
from referee.language.verbs import STEPS, Saying, Verb
from referee.money.amounts import LARGEST_AMOUNT, Money, Player, plain
from referee.money.betting import round_up


def _read_sale(read: Reader) -> Command:
    return Command(players=(read.name(),), amount=read.amount())


BID = Verb(
    "bid bids",
    STEPS,
    an_amount,
    "bid 2",
    "Top the bid, in turn.",
    name_first="turn",
    sayings=(
        Saying("bid", "{who?} bid {amount}"),
        Saying("raise, make, offer, ", "{who?} bid {amount:before after to}", as_answer=True),
    ),
)
PASS = Verb(
    "pass passes",
    STEPS,
    nothing,
    "pass",
    "Drop out of this auction.",
    name_first="turn",
    sayings=(Saying("pass, out", "{each?} pass"), Saying("fold, drop, no", "{each?} pass", as_answer=True)),
)
SOLD = Verb(
    "sold",
    STEPS,
    _read_sale,
    "sold Ann 5",
    "Just the result of an auction.",
    sayings=(
        Saying("buy, win, get, take", "sold {who} {amount:after for at}", "card auction", as_answer=True),
        Saying("sell, go", "sold {who:to} {amount:before after for at}", "card auction", as_answer=True),
    ),
)


class Auction(Step[Player | None]):
    """Waits for bids until one bidder is left. The result is the buyer, or None if nobody bid."""

    verbs = ("bid", "pass", "sold", "none")
    result = None

    def __init__(self, hand: Hand, bidders: Sequence[Player], lot: str) -> None:
        super().__init__(hand)
        self.bidders, self.lot = list(bidders), lot  # The first is to bid, and the high bidder is last.
        self.high: Money = 0

    def drop(self, player: Player) -> None:
        raise Illegal("The auction must end first. Type `pass`, or who it is `sold` to.")

    def ask(self) -> Ask:
        player, bids = self.bidders[0], {each: bid for each in self.bidders if (bid := self._bids(each))}
        bid = bids.get(player)
        options = [Option("bid", [bid], player, f"bid {plain(bid.least)}")] if bid else []
        options.append(Option("pass", by=player, example="pass"))
        options += with_examples((Option("sold", [Name(each), bids[each]]) for each in bids), {"sold": "sold NAME 5"})
        options += [] if self.high else [NOBODY]
        standing = f", against {self.result}'s {self.hand.money(self.high)}" if self.high else ""
        least, most = (bid.least, bid.most if bid.most < LARGEST_AMOUNT else None) if bid else (None, None)
        question = f"{player} to bid for {self.lot}{standing}"
        return Ask(question, options, turn=player, least=least, most=most, verb="bid")

    def _bids(self, player: Player) -> Amount | None:
        """The amounts that the player could buy for, or None. The high bidder need not top her own bid."""
        hand, must_top = self.hand, self.high - (player == self.result)
        if hand.behind(player) <= must_top:
            return None
        return hand.amounts(round_up(must_top + 1, hand.rules.chip), hand.behind(player))

    def take(self, command: Command) -> None:
        hand, amount = self.hand, command.amount or 0
        if command.verb == "none":
            if self.high:
                raise Illegal(f"{self.result} has bid. Type `pass`, or `sold {self.result} {plain(self.high)}`.")
            self.bidders = []
        elif command.verb == "sold":
            if command.player not in self.bidders:
                raise Illegal(f"{command.player} is not in this auction, or has passed.")
            if (command.player, amount) != (self.result, self.high):
                self._bid(command.player, amount)
            self.bidders = [command.player]
        else:
            check_turn(command, self.bidders[0])
            player = self.bidders.pop(0)
            if command.verb == "bid":
                self._bid(player, amount)
                self.bidders.append(player)
        self.done = self.bidders in ([], [self.result])
        if self.done and self.result:
            hand.pay(self.result, self.high, "bid")
            hand.result(f"{self.result} buys {self.lot} for {hand.money(self.high)}. Pot {hand.money(hand.pot)}.")

    def _bid(self, player: Player, amount: Money) -> None:
        hand = self.hand
        if amount <= self.high:
            raise Illegal(f"A bid must top {self.result}'s {hand.money(self.high)}. Bid more, or `pass`.")
        if amount > hand.behind(player):
            raise Illegal(f"{player} has only {hand.money(hand.behind(player))}, and cannot bid more.")
        if amount != hand.behind(player):
            hand.check_chips(amount, "bid")
        self.result, self.high = player, amount
