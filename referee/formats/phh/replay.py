"""Replay a PHH hand by turning its actions into the table's own commands, so that the usual rules check it."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from referee.cards.card import DECK, Cards, spell
from referee.errors import Illegal, Refused
from referee.formats.phh.checks import Dealt, ReplayedHand
from referee.formats.phh.reader import STUD_UP_CARDS, UNKNOWN, Act, History, at_action
from referee.hand.commands import take
from referee.hand.steps.betting import Betting
from referee.language.command import Clause, Command, Name
from referee.money.amounts import Money, Player, plain
from referee.money.bank import STACK, Books
from referee.money.betting import BOTTOMLESS, Round
from referee.night import commands
from referee.night.night import Night, State
from referee.text import cards_text, listed

_CARDS = {spell([card]): card for card in DECK}
Posts = dict[Player, Money]


def replay(history: History) -> ReplayedHand:
    """Replay a hand by itself. Refuse an illegal action, an unfinished hand, or a result that is not the file's.

    A bet or raise of a size that our rules forbid is taken with a warning, as the standard asks.
    """
    if history.variant.family == "stud":
        with suppress(Refused):
            return Replay(history).to_the_end()
        history = replace(history, any_equal_opens=True)  # Some card rooms go by suit, and not by seat.
    try:
        return Replay(history).to_the_end()
    except Refused as refusal:
        refusal.advice = ""  # Nobody is typing.
        with suppress(Refused):
            played = Replay(history, any_size=True).to_the_end()
            played.warnings.insert(0, f"{refusal} It is taken as written.")
            return played
        raise


def _known(cards: Sequence[str]) -> Cards:
    return tuple([_CARDS[card] for card in cards if card != UNKNOWN])


class Replay:
    def __init__(self, history: History, night: Night | None = None, *, any_size: bool = False) -> None:
        """Deal the hand. A given `night` must have these players seated with their stacks; without one, one is made."""
        self.history, self.any_size = history, any_size
        self.family, self.commands = history.variant.family, list[Command]()
        self.dealt = Dealt(history.seats, len(history.variant.game.deck))
        self.draws = dict.fromkeys(history.seats, 0)
        self.shows: dict[Player, bool] = {}  # False for a muck. All-in hands are shown early, so these wait.
        self.known = {player: stack for player, stack in zip(history.seats, history.stacks, strict=True) if stack}
        self.checked_round = 0

        self.night = night or Night(State("", Books({STACK: dict(self.known)}), seats=list(history.seats)))
        self.first_event = len(self.night.bank.events)
        words, antes, blinds, big = _stakes(history, any_size=any_size)
        deal = Command("deal", by=history.seats[-1], words=words)
        self.commands += commands.apply(self.night, deal)
        assert self.night.driver
        self.driver, self.hand = self.night.driver, self.night.driver.hand
        self._post(antes, blinds, big)
        if short := [player for player in self.known if self.behind(player) < 0]:
            raise Illegal(f"{listed(short)} cannot cover the ante or blind. For that, give every starting stack.")

    def give(self, command: Command) -> None:
        self.commands += take(self.driver, command)

    def act(self, player: Player, verb: str, amount: Money | None = None) -> None:
        """Give a player's betting action as a command. It is built directly, since nothing is left to parse."""
        line = (Name(player), verb) if amount is None else (Name(player), verb, plain(amount))
        self.give(Command(verb, line, player, amount=amount, word="either" if verb == "call" else ""))

    def behind(self, player: Player) -> Money:
        return self.night.stack(player) if player in self.known else BOTTOMLESS

    def take(self, act: Act) -> None:
        _HANDLERS[act.verb](self, act)

    def to_the_end(self) -> ReplayedHand:
        for number, act in enumerate(self.history.acts):
            try:
                self.take(act)
            except Refused as refusal:
                raise at_action(number + 1, self.history.fields["actions"][number], refusal) from None
        if not self.hand.betting:
            self._showdown()
        if not self.driver.hand_over:
            raise Illegal(f"The hand is unfinished. {self.driver.step.ask().question}.")
        won = self.driver.won
        played = ReplayedHand(self.history, [won.get(player, 0) for player in self.history.seats], self.any_size)
        played.reconcile_with_file(self.night.bank.events[self.first_event :])
        return played

    # Cards

    def _deal(self, act: Act) -> None:
        player, hand = act.player, self.hand
        self._check_not_over()
        hand.check_in([player])
        held = len(self.dealt.holes[player])
        if held + len(act.cards) > hand.cards.holds[player]:
            raise self._too_early(f"{player} should hold only {cards_text(hand.cards.holds[player])} now.")
        self.dealt.deal(player, act.cards)
        if self.family == "stud":
            up = act.cards[max(0, STUD_UP_CARDS.start - held) : max(0, STUD_UP_CARDS.stop - held)]
            if cards := _known(up):
                self.give(Command("up", ("up", Name(player), spell(cards)), clauses=(Clause("", (player,), 0, cards),)))

    def _turn(self, act: Act) -> None:
        self._check_not_over()
        if len(self.dealt.board) + len(act.cards) > self.hand.cards.turned:
            raise self._too_early(f"The board should have only {cards_text(self.hand.cards.turned)} now.")
        self.dealt.turn(act.cards)
        if cards := _known(act.cards):
            self.give(Command("board", ("board", spell(cards)), cards=cards))

    def _draw(self, act: Act) -> None:
        self._check_not_over()
        self.hand.check_in([act.player])
        if self.family != "draw" or self.draws[act.player] >= self.hand.round - 1:
            raise self._too_early(f"{act.player} has no draw now.")
        self.draws[act.player] += 1
        self.dealt.discard(act.player, act.cards)
        line = ("draw", Name(act.player), str(len(act.cards)))
        self.give(Command("draw", line, clauses=(Clause("", (act.player,), len(act.cards)),)))

    def _show(self, act: Act) -> None:
        if self.hand.betting:
            raise self._too_early("It is not the showdown yet.")
        if not self.driver.hand_over:
            self.hand.check_in([act.player], [player for player in self.hand.live if self.shows.get(player, True)])
        if act.cards:
            self.dealt.show(act.player, act.cards)
        self.shows.pop(act.player, None)
        self.shows[act.player] = act.verb == "sm"

    def _showdown(self) -> None:
        holes, holds = self.dealt.holes, self.hand.cards.holds
        whole = [
            p for p, shows in self.shows.items() if shows and UNKNOWN not in holes[p] and len(holes[p]) == holds.get(p)
        ]
        for player, shows in self.shows.items():
            if self.driver.hand_over:
                return
            if player in whole:
                cards = _known(holes[player])
                self.give(Command("show", ("show", Name(player), spell(cards)), players=(player,), cards=cards))
            elif not shows or (whole and {*holes[player]} == {UNKNOWN}):  # To show nothing is to muck.
                self.give(Command("muck", ("muck", Name(player)), players=(player,)))

    # Betting

    def _post(self, antes: Posts, blinds: Posts, high: Money) -> None:
        """Post what the deal has not. A short stack posts what it has left."""

        def post(player: Player, size: Money, how: str) -> None:
            line = ("post", Name(player), plain(size), how)
            self.give(Command("post", line, players=(player,), amount=size, word=how))

        # The deepest first: once all the others are all-in, the round takes no more posts.
        for player in sorted(filter(antes.get, antes), key=self.behind, reverse=True):
            if size := min(antes[player], self.behind(player)):
                post(player, size, "dead")

        seats, straddler = self.history.seats, 2 if high else None
        for player in filter(blinds.get, blinds):
            size = min(blinds[player], self.behind(player))
            if seats.index(player) == straddler and size > high:
                high, straddler = size, seats.index(player) + 1
                self.act(player, "straddle", size)
            elif size:
                post(player, size, "whole")

    def _fold(self, act: Act) -> None:
        self._round()
        self.act(act.player, "fold")
        self.dealt.fold(act.player)

    def _bring_in(self, act: Act) -> None:
        self._round()
        self.act(act.player, "bringin")

    def _check_or_call(self, act: Act) -> None:
        player, hand = act.player, self.hand
        if not hand.betting and player in hand.live and self.behind(player) and self._all_in_but(player):
            return  # Some programs give a turn to the last player with chips, who has nothing to call.
        round_ = self._round()
        if not hand.rules.stacks and round_.call(player) >= self.behind(player):
            self.act(player, "allin", round_.bet(player) + self.behind(player))
        else:
            self.act(player, "call")

    def _raise(self, act: Act) -> None:
        player, total, round_ = act.player, act.amount, self._round()
        all_in = round_.bet(player) + self.behind(player)
        if total > all_in:
            raise Illegal(f"{player} has only {plain(all_in)} for this round.")
        if round_.high < total < (least := min(round_.least(player), all_in)):
            covers_all = all(total >= round_.bet(p) + self.behind(p) for p in self.hand.live if p != player)
            total = least if covers_all else total  # It comes to the same: the rest goes back.
        verb = "allin" if total == all_in and not self.hand.rules.stacks else "raise" if round_.high else "bet"
        self.act(player, verb, total)

    def _round(self) -> Round:
        """Return the round of betting in progress. Refuse if there is none, or if its cards have not been dealt."""
        step, hand = self.driver.step, self.hand
        self._check_not_over()
        if not isinstance(step, Betting):
            raise Illegal("The betting is over.")
        if self.checked_round < hand.round:
            if len(self.dealt.board) < hand.cards.turned:
                raise Illegal(f"The last round of betting is over, and the {step.name} has not been dealt.")
            for player in hand.live:
                if self.family == "draw" and self.draws[player] < hand.round - 1:
                    raise Illegal(f"The last round of betting is over, and {player} has not drawn or stood pat.")
                if len(self.dealt.holes[player]) < hand.cards.holds[player]:
                    raise Illegal(f"{player} has not been dealt all {cards_text(hand.cards.holds[player])}.")
            self.checked_round = hand.round
        return step.round

    def _all_in_but(self, player: Player) -> bool:
        return not self.driver.hand_over and not any(self.behind(p) for p in self.hand.live if p != player)

    # Refusals

    def _check_not_over(self) -> None:
        if self.driver.hand_over:
            raise Illegal("The hand is over: everyone else has folded.")

    def _too_early(self, reason: str) -> Illegal:
        turn = self.driver.step.ask().turn
        return Illegal(f"{reason} It is {turn}'s turn to bet." if turn else reason)


_HANDLERS: dict[str, Callable[[Replay, Act], None]] = {
    "": lambda replay, comment: None,
    "dh": Replay._deal,
    "db": Replay._turn,
    "sd": Replay._draw,
    "sm": Replay._show,
    "muck": Replay._show,
    "f": Replay._fold,
    "pb": Replay._bring_in,
    "cc": Replay._check_or_call,
    "cbr": Replay._raise,
}


def _stakes(history: History, *, any_size: bool) -> tuple[tuple[str, ...], Posts, Posts, Money]:
    """Return the words of the `deal` line, the antes and the blinds that it will not post, and the big blind."""
    seats, blinds, antes = history.seats, dict(zip(history.seats, history.blinds, strict=True)), _antes(history)
    first, second = seats[::-1] if len(seats) == 2 else seats[:2]
    small, big = (blinds.pop(first), blinds.pop(second)) if blinds[first] <= blinds[second] else (0, 0)

    ante = bb_ante = 0
    if not any(history.antes) or _antes_count_as_matched(history, antes):
        ante, antes = antes[first], {}
    elif big:
        ante = min(antes.values()) if _nobody_is_short(history, antes) else 0
        antes = {player: amount - ante for player, amount in antes.items()}
        bb_ante = antes.pop(second)
    amounts = {"ante": ante, "bb-ante": bb_ante, "bring-in": history.bring_in}
    stakes = [f"blinds={plain(small)}/{plain(big)}", *(f"{key}={plain(size)}" for key, size in amounts.items() if size)]
    stakes += [f"chip={plain(history.chip)}"] if history.chip != 100 or "_chip" in history.fields else []
    stakes += ["stacks=off"] if None in history.stacks else []
    stakes += ["equal-up-cards=any"] if history.any_equal_opens else []
    limit = ["limit=none", f"min-bet={plain(history.chip)}", "min-raise=any"] if any_size else _limit(history, big)
    return (history.variant.game.name, *limit, *stakes), antes, blinds, big


def _limit(history: History, big_blind: Money) -> list[str]:
    early, late = map(plain, history.bets)
    if history.variant.limit == "fixed":  # The format has no cap on raises, and card rooms differ.
        return [f"limit={early}/{late}", "raises=none"]
    return [f"limit={history.variant.limit}", *([f"min-bet={early}"] if history.bets[0] != big_blind else [])]


def _antes(history: History) -> dict[Player, Money]:
    """Each player's ante. With `ante_trimming_status`, the part of the largest that nobody matches is left off."""
    most = sorted(history.antes)[-2 if history.antes_trimmed else -1]
    return {player: min(ante, most) for player, ante in zip(history.seats, history.antes, strict=True)}


def _antes_count_as_matched(history: History, antes: dict[Player, Money]) -> bool:
    """Whether the antes can be posted as one ordinary ante: they are equal, and either trimmed or all covered."""
    return len({*antes.values()}) == 1 and (history.antes_trimmed or _nobody_is_short(history, antes))


def _nobody_is_short(history: History, antes: dict[Player, Money]) -> bool:
    least = min(antes.values())
    return all(stack is None or stack >= least for stack in history.stacks)
