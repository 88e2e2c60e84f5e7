"""One hand in progress: who is in it, its cards and its pot. The steps of a game read and change this."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from referee.cards.card import Cards, Wild, wild_names
from referee.errors import Illegal
from referee.hand.awards import with_split_chip
from referee.hand.cards import Seen
from referee.hand.contest import Contest
from referee.hand.events import Action, After, Paid, Shown, Tracked
from referee.hand.following import Followed, follow
from referee.hand.game import Game
from referee.hand.point_totals import takes_totals
from referee.hand.rules import Rules
from referee.language.command import Command
from referee.language.options import Amount, Option
from referee.money.amounts import LARGEST_AMOUNT, Money, Player
from referee.money.bank import POT, STACK, Account, Bank, Said
from referee.money.betting import BOTTOMLESS
from referee.money.pots import Pot, build_pots
from referee.text import listed

Marker = tuple[int, Player, Money]  # With its number in the log.


class Carry(Struct, omit_defaults=True):
    """What one hand of a longer game passes to the next, beside the pot."""

    hands: int = 0
    points: dict[Player, int] = {}
    lives: dict[Player, int] = {}
    starter: Player | None = None
    out_of_deck: Cards = ()
    no_small_blind: bool = False  # The player who was due for it is not dealt in.
    pots: tuple[Pot, ...] = ()  # After a redeal, if one who was all-in cannot win them all.


class Aside(Struct, frozen=True):
    """An optional record, such as a draw, that may be typed until the next step is taken."""

    option: Option
    take: Callable[["Hand", Command], None]


class HandOver(Exception):
    """Raised to end a game's script early, as when all but one have folded."""


class Hand:
    def __init__(self, number: int, game: Game, rules: Rules, players: list[Player], carry: Carry, bank: Bank):
        self.number, self.game, self.rules, self.carry, self.bank = number, game, rules, carry, bank
        self.players = players  # Clockwise from the button's left, so the last is the dealer.
        self.live = list(players)
        self.away: list[Player] = []  # They pay their blinds and antes, and are never live.
        self.mucked: list[Player] = []
        self.stayed: list[Player] = []  # In a described game: those who match the pot unless they win a share.
        self.paid_for_next: set[Player] = set()  # Those who have matched the pot, or anted again.
        self.declared: dict[Player, str] = {}
        self.cards = Seen(game.deck, game.board, game.boards, private=game.private, any_board=game.layout.any_size)

        self.matched: dict[Player, Money] = {}
        self.picked_up: dict[Player, Money] = {}  # Bets from before a `pickup`, which are in `earlier`.
        self.earlier, carry.pots = list(carry.pots), ()  # Pots that were built before `matched` came in.
        self.put_in: dict[Player, list[Money]] = {}  # Each ante, bet and fee, less what went back.
        self.unit: Money = 0  # The smallest chip that the table is known to have, if that is not the house's `chip`.
        self.blinds: list[tuple[Player, Money, Money]] = []  # Who, what she posted, and what it counts as.
        self.won: dict[Player, Money] = {}
        self.unowned: Money = 0
        self.markers: list[Marker] = []
        self.waiting: dict[Player, Money] = {}  # Changes to stacks that play only from the next hand.
        self.counted: set[Player] = set()  # Stacks that are known although `stacks` is off.
        self.shut_out: set[Player] = set()  # All-in before the dealer joined the hand.

        self.round = 0
        self.betting = False
        self.reached = 0  # The board's size at the last round that was really bet.
        self.aggressor: Player | None = None  # Who last bet or raised, however long ago.
        self.shows_first: Player | None = None
        self.tracked: Tracked = "every action"
        self.skipping = False  # Steps are skipped after `pickup` or `totals`, until `joins_at` or the showdown.
        self.joins_at: int | None = None
        self.opener: Player | None = None
        self.redealt = False
        self.checking_down = False  # Until a step that is no round of betting.

        self.asides: list[Aside] = []
        self.cues: list[str] = []  # Those since the last step, which `status` repeats.
        self._obeyed: dict[str, Callable[[], bool]] = {}  # By a cue's text: whether its cards have been typed.
        self.held_cues: list[str] | None = None  # Those that wait while somebody may still have her turn.
        # What up cards have called for since the last step. Fees are counted by player and name.
        self.fees_due: Counter[tuple[Player, str]] = Counter()
        self.redeal_due = False
        self.actions: list[Action] = []
        self.story: list[Shown | Paid | Said | After] = []
        self.told_after = 0  # How many actions had been taken at the last event of the story.
        self.winners: list[Player] = []  # Those who won something other than a pot.

    @property
    def cards_first(self) -> bool:
        """Whether hands are being shown with no money typed."""
        return self.tracked == "cards only"

    @property
    def paid(self) -> bool:
        return any(isinstance(event, Paid) for event in self.story)

    def aside(self, verb: str) -> Aside | None:
        return next((aside for aside in self.asides if aside.option.verb == verb), None)

    def not_all_typed(self) -> None:
        if self.tracked == "every action":
            self.tracked = "in part"

    # Seats

    @property
    def dealer(self) -> Player:
        return self.players[-1]

    @property
    def paying(self) -> list[Player]:
        """All who owe an ante."""
        return [*dict.fromkeys([*self.players, *self.away])]

    @property
    def contenders(self) -> list[Player]:
        """Those who have neither folded nor mucked."""
        return [player for player in self.live if player not in self.mucked]

    def clockwise(self, first: Player, among: Collection[Player] | None = None) -> list[Player]:
        """The players who are in, or `among`, starting with `first` or else the next to the left."""
        seat, among = self.players.index(first), self.live if among is None else among
        return [player for player in self.players[seat:] + self.players[:seat] if player in among]

    def left_of(self, player: Player) -> Player:
        return self.players[(self.players.index(player) + 1) % len(self.players)]

    def check_in(self, players: Iterable[Player], among: Sequence[Player] | None = None) -> None:
        """Refuse any of these players who is not `among` those, or by default is no longer in the hand."""
        among = self.live if among is None else among
        for player in players:
            if player not in among:
                state = "is out of this hand" if player in self.players else "was not dealt in"
                raise Illegal(f"{listed([player])} {state}. Still in: {listed(among)}.")

    # Chips

    @property
    def pot(self) -> Money:
        return self.bank.balance(*POT)

    def has_bet(self, player: Player) -> Money:
        return self.matched.get(player, 0) + self.picked_up.get(player, 0)

    def behind(self, player: Player) -> Money:
        """What a player can still bet."""
        if player in self.shut_out:
            return 0
        behind = self.bank.stacks.get(player, 0) - self.waiting.get(player, 0)
        if not self.rules.stacks and player not in self.counted:
            behind = BOTTOMLESS
        if self.rules.bet_cap and self.game.rounds:
            behind = min(behind, self.rules.bet_cap - self.has_bet(player))
        return behind if behind > 0 else 0

    def bet(self, player: Player, amount: Money, reason: str) -> None:
        """Put a bet in the pot. It counts towards side pots: she can win as much from each opponent."""
        self.matched[player] = self.matched.get(player, 0) + amount
        self.take(player, amount, reason)

    def pay(self, player: Player, amount: Money, reason: str, to: Account = POT) -> None:
        """Put dead money in the pot. What her stack cannot cover is lent to her as a marker."""
        short = amount - self.bank.stacks.get(player, 0) + self.waiting.get(player, 0)
        if short > 0 and self.rules.stacks:
            self.markers.append((self.bank.marker(player, short), player, short))
        self.take(player, amount, reason, to)
        self.record(player, reason, amount)

    def take(self, player: Player, amount: Money, reason: str, to: Account = POT) -> None:
        """Move chips from a player's stack to the pot."""
        self.bank.move((STACK, player), to, amount, reason, self.number)
        self.won[player] = self.won.get(player, 0) - amount
        self.put_in.setdefault(player, []).append(amount)

    def push(self, player: Player, amount: Money, reason: str, source: Account = POT) -> None:
        """Move chips from the pot to a player's stack."""
        self.bank.move(source, (STACK, player), amount, reason, self.number)
        self.won[player] = self.won.get(player, 0) + amount

    def give_back(self, player: Player, amount: Money, *, uncalled: bool = True) -> None:
        """Return part of a player's bet."""
        self.matched[player] -= amount
        hers, left = self.put_in.setdefault(player, []), -amount
        while hers and left < 0:
            left += hers.pop()
        hers.append(left)
        self.push(player, amount, "returned")
        self.record(player, "returned", -amount)
        self.result(f"{self.money(amount)} goes back to {player}{', uncalled' * uncalled}.")

    @property
    def dead(self) -> Money:
        """The part of the pot that is nobody's bet."""
        return self.pot - sum(self.matched.values()) - sum(pot.amount for pot in self.earlier)

    def pots(self, *, unfinished: bool = False) -> list[Pot]:
        """The main pot and side pots. With `unfinished`, players who still have chips stay eligible for all of them."""
        may_add = [player for player in self.live if self.behind(player)] if unfinished else []
        return build_pots(self.matched, self.live, self.dead, earlier=self.earlier, may_add=may_add)

    @property
    def split_rules(self) -> Rules:
        """The rules, with the chip that this hand's pots are split in."""
        amounts = chain(*self.put_in.values(), (pot.amount for pot in self.earlier), [self.pot])
        return with_split_chip(self.rules, self.unit, amounts)

    def check_chips(self, amount: Money, what: str) -> None:
        if amount % self.rules.chip:
            raise Illegal(
                f"The smallest chip is {self.money(self.rules.chip)}, so a {what} cannot be {self.money(amount)}.",
                "`house chip` changes it for the next game.",
            )

    def amounts(self, least: Money, most: Money) -> Amount:
        """The range of amounts to offer for a bet or a bid. A player with less than `least` may put in all she has."""
        return Amount(min(least, most), self.rules.chip, min(most, LARGEST_AMOUNT))

    def contest_now(self) -> Contest | None:
        """How the cards would be ranked as the hand stands, if the game ranks any."""
        game = self.game
        held = max(self.cards.holds.values(), default=game.cards) if game.matches else max(game.sizes)
        return self.contest(held) if game.contest else None

    def wild_now(self) -> list[str]:
        """All that is wild as the hand stands, in words."""
        contest = self.contest_now()
        return [*wild_names(contest.wild), *contest.wild_rules] if contest else []

    def contest(self, cards: int) -> Contest:
        assert self.game.contest, "only a game that ends in cards has a showdown"
        return self.as_named(self.game.contest(self.game, self.rules, cards))

    @property
    def takes_totals(self) -> bool:
        return bool(self.game.contest) and takes_totals(self.contest(5))

    @property
    def always_wild(self) -> Wild:
        return self.game.wild | self.rules.wild

    @property
    def followed(self) -> Followed | None:
        """What follows the last open queen, in a game that asks, while every up card so far has been typed."""
        if self.game.wild_after is None:
            return None
        dealt = self.cards.up_streets.in_order(self.cards.up, self.players, self.live)
        return follow(self.game.wild_after, dealt) if dealt else None

    @property
    def named_wild(self) -> Wild | None:
        """As the up cards decide, or else as the dealer has said."""
        return followed.wild if (followed := self.followed) else self.cards.wild

    def as_named(self, contest: Contest) -> Contest:
        """The contest with the wild and dead cards that have been named in play."""
        wild, dead = self.named_wild, self.cards.dead
        if wild is None and dead is None:
            return contest
        return replace(contest, wild=contest.wild | (wild or frozenset()), dead=contest.dead if dead is None else dead)

    @property
    def still_to_name(self) -> list[str]:
        """Which of `wild` and `dead` must still be typed before the pot can be paid."""
        named = {"wild": self.named_wild, "dead": self.game.values.get("dead-rank") or self.cards.dead}
        return [word for word in self.game.named_in_play if named[word] is None]

    # Words

    def money(self, amount: Money) -> str:
        return self.rules.money(amount)

    def points_so_far(self) -> str:
        """The score of a game that is played for points: `Ann 2, Bob 1`."""
        points = self.carry.points
        return ", ".join(f"{player} {points[player]}" for player in self.players if player in points)

    def is_obeyed(self, cue: str) -> bool:
        """Whether the cards that this cue asks for have been typed."""
        return cue in self._obeyed and self._obeyed[cue]()

    @property
    def cues_due(self) -> list[str]:
        return [cue for cue in self.cues if not self.is_obeyed(cue)]

    def cue(self, text: str, unless: Callable[[], bool] | None = None) -> None:
        """Tell the dealer what to do with the cards. The cue is dropped once `unless` returns true."""
        if unless:
            self._obeyed[text] = unless
        if self.is_obeyed(text):
            return
        if self.held_cues is not None:
            self.held_cues.append(text)
        elif not self.skipping:
            self.cues.append(text)
            self.bank.say(text, "cue")

    def reply(self, text: str) -> None:
        """Say something now, without keeping it in the hand's story."""
        self.bank.say(text)

    def result(self, text: str) -> None:
        """Say something now, and keep it in the hand's story."""
        self.tell(Said(text, "result"))

    def tell(self, event: Shown | Paid | Said) -> None:
        self.remember(event)
        self.bank.events.append(event)

    def remember(self, event: Shown | Paid | Said) -> None:
        """Add to the story that `hand N` tells, without saying it now."""
        if self.told_after < len(self.actions):
            self.told_after = len(self.actions)
            self.story.append(After(self.told_after))
        self.story.append(event)

    def record(self, player: Player, verb: str, amount: Money = 0) -> None:
        """Note something that a player did outside a round of betting."""
        self.actions.append(Action("", player, verb, amount))
