"""A round of betting, as the dealer types it, with the straddles and missed blinds that may come before it."""

from collections.abc import Collection

from msgspec.structs import replace

from referee.cards.card import rank_of
from referee.errors import Illegal, Unreadable
from referee.hand.events import Action
from referee.hand.hand import Hand, HandOver
from referee.hand.steps.dealing import up_card
from referee.hand.steps.openers import Opener, dealers_left, equal_showing
from referee.hand.steps.paying import pay_last_one
from referee.hand.steps.sizing import raise_options, raise_total
from referee.hand.steps.step import Ask, Step, Steps, check_turn
from referee.language.command import Command, Name
from referee.language.names import typed
from referee.language.options import OneOf, Option, a_name, with_examples
from referee.money.amounts import LARGEST_AMOUNT, Money, Player, plain
from referee.money.betting import Round, RoundRules, round_up
from referee.money.pots import uncalled
from referee.text import listed, when


class Betting(Step[None]):
    """Waits for one round of betting."""

    verbs: tuple[str, ...] = ("bringin", "check", "call", "fold", "bet", "raise", "allin", "rest", "straddle", "post")
    result = None

    def __init__(self, hand: Hand, opener: Opener = dealers_left, *, bring_in: Money = 0) -> None:
        super().__init__(hand)
        hand.round += 1
        self.number = hand.round
        names = () if hand.game.open_ended else hand.game.rounds
        self.name = (*names, "after declaring")[hand.round - 1] if names else f"round {hand.round}"
        self.round = Round(_terms(hand), hand.live, hand.behind)
        self.opener, self.bring_in = opener, bring_in
        self.anyone_opens = False
        self.started = False
        self.first_to_act: Player | None = None
        self._resolved: list[Command] = []
        if hand.skipping and hand.joins_at == hand.round:
            hand.skipping, hand.reached = False, hand.cards.turned
            self.opener = lambda hand: hand.opener
        for player, posted, blind in hand.blinds if hand.round == 1 else ():
            self.blind(player, posted, blind)
            if hand.carry.no_small_blind:
                self.round.dead_blind = hand.rules.blinds[hand.rules.complete_small_blind]

    def __iter__(self) -> Steps[None]:
        hand = self.hand
        hand.betting = True
        yield from super().__iter__()
        hand.betting = False
        back = self.round.bets if self.stopped_by else uncalled(self.round.bets, hand.live)
        for player, amount in back.items():
            if amount:
                hand.give_back(player, amount, uncalled=not self.stopped_by)
        if self.started:
            hand.reached = hand.cards.turned
            opened = None if hand.blinds and hand.round == 1 else self.first_to_act  # The blinds were in before her.
            hand.shows_first = None if hand.game.shows_in_order else self.round.aggressor or opened
        if len(hand.live) == 1 and not hand.cards_first:
            pay_last_one(hand)
            raise HandOver

    def blind(self, player: Player, posted: Money, counts_as: Money) -> None:
        """Count a blind or straddle. The round then starts to the left of its player."""
        self.round.post(player, posted, counts_as)
        self.opener = lambda hand: hand.left_of(player)

    def finished(self) -> bool:
        if not self.started:
            # Up cards may be typed after the round has begun to wait, so the opener is settled late.
            opener = self.opener(self.hand)
            self.anyone_opens = opener is None
            self.round.open(self.hand.clockwise(opener or self.hand.players[0]))
            self.round.big_bet = self.hand.rules.limit.high if _pair_is_open(self.hand) else 0
        while self.hand.checking_down and (player := self.round.turn()):
            self.round.stay(player, 0)
            self.started, self.first_to_act = True, self.first_to_act or player
            self.hand.actions.append(Action(self.name, player, "check"))
        return self.round.turn() is None

    def drop(self, player: Player) -> None:
        self.round.fold(player)

    def call_for(self, players: Collection[Player]) -> None:
        """Make these players call the current bet, whoever's turn it is."""
        for player in players:
            if call := self.round.call(player):
                self.hand.bet(player, call, "call")
                self.round.bets[player] = self.round.bet(player) + call
                self._record(player, "call", call)

    @property
    def turn(self) -> Player:
        return self.round.waiting[0]

    def ask(self) -> Ask:
        player, round_ = self.turn, self.round
        call, least, most = round_.call(player), None, None
        if not round_.bar_to_raising(player):
            least, most = round_.least(player), round_.most(player, self.hand.pot)
            most = most if most <= LARGEST_AMOUNT else None  # With stacks off, no limit is none.
        verb = "raise to" if round_.high else "bet"
        owed = when(self._owes_bring_in(), f"bring in {self.hand.money(self.bring_in)}")
        question, size = f"{player} to {owed or 'act'}", plain(least or 0)
        short = {"bringin": "bringin", "check": "c", "call": "c", "fold": "f", "bet": f"b{size}", "raise": f"r{size}"}
        options, wording = [*with_examples(self._actions(player), short), *self._for_others()], "{all}"
        if self.anyone_opens and not self.started:
            question += ", or name who opens"
            others = [option for other in round_.waiting[1:] for option in self._actions(other)]
            opening = {"bringin": "NAME bringin", "check": "NAME checks", "call": "NAME calls"}
            options += with_examples(others, {first.verb: opening[first.verb] for first in others[:1]})
            options += with_examples([up_card(self.hand)], {"up": f"up {typed(player)} CARD ..."})
        elif not self.started:
            wording += "; several may share a line"
        return Ask(question, options, wording, player, call, least, most, verb)

    def _actions(self, player: Player) -> list[Option]:
        staying = "call" if self.round.call(player) else "check"
        verbs = ["bringin"] if self._owes_bring_in() else [staying, "fold"]
        return [*(Option(verb, by=player) for verb in verbs), *raise_options(self.hand, self.round, player)]

    def _for_others(self) -> list[Option]:
        """The options that are not one player's turn: `rest`, and before the first action a straddle or a post."""
        hand, round_, player = self.hand, self.round, self.turn
        if self._owes_bring_in():
            return []
        ways = OneOf(("call", "fold") if any(map(round_.call, round_.waiting)) else ("call", "check", "fold"))
        options = [Option("rest", [ways]), Option("rest", [ways, "to", a_name(round_.waiting[1:])])]
        if self.started or hand.round > 1:
            return options
        may_straddle = hand.blinds and len(hand.players) > 2 and player not in (blind[0] for blind in hand.blinds)
        if may_straddle and round_.all_in(player) > round_.high:
            options.append(
                Option(
                    "straddle",
                    [hand.amounts(round_up(2 * round_.high, hand.rules.chip), round_.all_in(player))],
                    player,
                )
            )
        posts = {each: hand.amounts(hand.rules.chip, hand.behind(each)) for each in hand.live if hand.behind(each)}
        return options + [Option("post", [Name(each), amount]) for each, amount in posts.items()]

    def bets(self) -> dict[Player, Money]:
        return self.round.bets

    def take(self, command: Command) -> list[Command] | None:
        verb, hand = command.verb, self.hand
        if verb in ("straddle", "post"):
            (straddle if verb == "straddle" else post)(self, command)
            return None
        if command.by and command.by != self.turn:
            hand.check_in([command.by])
            if not self.started and hand.behind(command.by) and (command.opens or self._may_open(command.by)):
                self.round.open(hand.clockwise(command.by))
            check_turn(command, self.turn)
        self._resolved = []
        if command.word == "down":
            self._check_down()
            return None
        if verb == "rest":
            self._rest(command)
        elif verb == "allin" and command.amount is not None:
            correct_stack(self, command.amount)
            line = (Name(self.turn), "allin", plain(command.amount))
            resolved = Command("allin", line, self.turn, amount=command.amount)
            self._act(command)
            self._resolved = [resolved]
        else:
            self._act(command)
        if command.words:
            hand.bank.say(f"The first verb counts: that was a {verb}, and no more. See `rules string bet`.", "note")
        return [replace(each, opens=command.opens) for each in self._resolved]

    def _may_open(self, player: Player) -> bool:
        """Whether the dealer may name this player to open the round, though it is not her turn."""
        hand, opener = self.hand, self.opener(self.hand)
        if self.anyone_opens or opener is None:
            return True
        if hand.rules.equal_up_cards == "first" or self.bring_in or self.round.high:
            return False
        # One who is all-in passes the opening to her left.
        return any(player == next(filter(hand.behind, hand.clockwise(each))) for each in equal_showing(hand, opener))

    def _rest(self, command: Command) -> None:
        """Carry out `rest`: everyone still to act does the same, up to the player or seat that is named, if any."""
        hand, verb = self.hand, "fold" if command.word == "muck" else command.word
        if verb in ("in", "out"):
            raise Illegal("This is a round of betting.", "Type `rest call`, `rest check` or `rest fold`.")
        seats = {"button": (hand.dealer,), "blinds": tuple(blind[0] for blind in hand.blinds[:2])}
        last = seats[command.clauses[0].word] if command.clauses else command.players or None
        if last is not None and (self.turn in last or not set(last) & set(self.round.waiting)):
            raise Illegal(f"Nobody is still to act before {listed(last, 'or')}.")
        while (turn := self.round.turn()) and turn not in (last or ()):
            self._act(Command(verb, word="either" if verb == "call" else ""))

    def _check_down(self) -> None:
        if self._owes_bring_in() or any(map(self.round.call, self.round.waiting)):
            raise Illegal("There is a bet to call, so the hand cannot be checked down yet. `rest call` calls it.")
        self.hand.checking_down = True
        self.hand.reply("Checked down.")

    def _act(self, command: Command) -> None:
        verb, player = command.verb, self.turn
        if verb == "allin" and self._owes_bring_in() and self.hand.behind(player) <= self.bring_in:
            verb = "bringin"
        if verb not in ("bet", "raise", "allin") and (verb == "bringin") != self._owes_bring_in():
            if verb == "bringin":
                raise Illegal("No bring-in is due now.")
            raise Illegal(f"{player} must post the bring-in or make a full bet.", "Type `bringin` or `bet`.")
        if verb == "bringin":
            posted = min(self.bring_in, self.hand.behind(player))
            self.hand.bet(player, posted, "bring-in")
            self.round.bring_in(player, posted, self.bring_in)
            self._record(player, "bringin", posted)
        elif verb == "fold":
            self.round.fold(player)
            self._record(player, "fold")
        elif verb in ("check", "call"):
            self._check_or_call(player, command)
        elif (total := raise_total(self.hand, self.round, player, command)) is None:
            self._check_or_call(player, Command("call", word="either"))
        else:
            self._raise(player, total)

    def _check_or_call(self, player: Player, command: Command) -> None:
        call, money = self.round.call(player), self.hand.money
        if command.verb == "check" and call:
            raise Illegal(f"{player} cannot check: it is {money(call)} to call.", "Type `call`, `fold` or `raise`.")
        if command.verb == "call" and not call and command.word != "either":
            raise Illegal(f"{player} has nothing to call.", "Type `check` (or `c`), or bet.")
        if command.amount not in (None, call, self.round.bet(player) + call if command.word == "to" else None):
            raise Illegal(f"{player}'s call adds {money(call)}, not {money(command.amount or 0)}.", "Type `call`.")
        if call:
            self.hand.bet(player, call, "call")
        self.round.stay(player, call)
        self._record(player, "call" if call else "check", call)

    def _raise(self, player: Player, total: Money) -> None:
        verb = "raise" if self.round.high else "bet"
        by, added = total - self.round.high, total - self.round.bet(player)
        self.hand.bet(player, added, verb)
        self.round.raise_to(player, total)
        self.hand.aggressor = player
        self._record(player, verb, added, by)

    def _record(self, player: Player, verb: str, added: Money = 0, by: Money = 0) -> None:
        self.started, self.first_to_act = True, self.first_to_act or player
        total = self.round.bet(player)
        action = Action(self.name, player, verb, added, total, by, bool(added) and not self.hand.behind(player))
        self.hand.actions.append(action)
        self.hand.bank.events.append(action)
        self._resolved.append(_as_command(action))

    def _owes_bring_in(self) -> bool:
        return bool(self.bring_in) and not self.round.high


class RepeatedBetting(Betting):
    """A round that may not happen: before its first bet, `none` or a line of the showdown ends the rounds."""

    def __init__(self, hand: Hand) -> None:
        super().__init__(hand, lambda hand: None)
        self.verbs = (*self.verbs, "none")

    def _may_end(self) -> bool:
        return not (self.started or self.round.high)

    def finished(self) -> bool:
        return self.done or super().finished()

    def gives_way(self, command: Command) -> bool:
        ends = command.verb in ("show", "muck", "declare", "win", "chop") and self._may_end() and self.hand.round > 1
        if ends:
            self.hand.skipping, self.hand.joins_at = True, None
        return ends

    def ask(self) -> Ask:
        ask = super().ask()
        ask = replace(ask, options=[*ask.options, *[Option("none")] * self._may_end()])
        if self.started or not self.anyone_opens:
            return ask
        options = [replace(option, example="") for option in ask.options]
        options = with_examples(options, {"check": "NAME checks", "bet": "NAME bets 2"})
        return replace(ask, options=options, wording="{all}; or, if the betting is over, `none` or `show`")

    def take(self, command: Command) -> list[Command] | None:
        if command.verb != "none":
            return super().take(command)
        if not self._may_end():
            raise Illegal("This round has begun. Finish it, and then type `none`.")
        self.done = True
        return None


def _as_command(action: Action) -> Command:
    """The action as a command to store, with its player and amount spelled out."""
    amount = {"raise": action.total, "bet": action.total, "call": action.amount}.get(action.verb)
    way = "to" if action.verb == "raise" else ""
    words = filter(None, [action.verb, way, plain(amount) if amount else ""])
    return Command(action.verb, (Name(action.player), *words), action.player, amount=amount, word=way)


def _terms(hand: Hand) -> RoundRules:
    rules = hand.rules
    late = hand.round > (1 if len(hand.game.rounds) == 2 else 2)
    any_raise = rules.min_raise == "any"
    return RoundRules(
        rules.limit, rules.min_bet[late], rules.chip, rules.raises, rules.pot_rule, rules.round_pot, any_raise
    )


def straddle(betting: Betting, command: Command) -> None:
    hand, high = betting.hand, betting.round.high
    _check_before_first_action(betting, "A straddle")
    if not hand.blinds or len(hand.players) < 3:
        raise Illegal("A straddle needs blinds and three players or more.")
    last = hand.blinds[-1][0]
    player = command.by or hand.left_of(last)
    hand.check_in([player])
    if player in (blind[0] for blind in hand.blinds):
        raise Illegal(f"{player} has posted already, and nobody may straddle from the blinds.")
    if not command.by and any(action.verb == "straddle" for action in hand.actions):
        raise Illegal(f"{last} has straddled. For a second straddle, name the player: `{player} straddles`.")
    size = command.amount or 2 * high
    if size <= high:
        raise Illegal(f"A straddle must be more than {hand.money(high)}.")
    posted = _checked_post(betting, player, size - betting.round.bet(player))
    hand.bet(player, posted, "straddle")
    hand.blinds.append((player, posted, size))
    betting.blind(player, posted, size)
    hand.record(player, "straddle", posted)
    hand.reply(f"{player} straddles for {hand.money(size)}.")


def post(betting: Betting, command: Command) -> None:
    if not command.players:
        raise Unreadable("A name is missing.", "Type it like `post Ann 2`.")
    hand, player = betting.hand, command.player
    _check_before_first_action(betting, "A missed blind")
    hand.check_in([player])
    size, high, mine = (
        _checked_post(betting, player, command.amount or 0),
        betting.round.high,
        betting.round.bet(player),
    )
    has_blinds = hand.game.stakes == "blinds"
    dead = size if command.word == "dead" else 0
    if has_blinds and command.word in ("", "live") and mine < high < mine + size < 2 * high:
        dead = mine + size - high  # Both missed blinds: the big one is live.
    if live := size - dead:
        hand.bet(player, live, "post")
        hand.record(player, "post", live)
        # Twice the bet is no missed blind, but a button blind or straddle, which has the last word.
        (betting.blind if has_blinds and mine + live >= 2 * high else betting.round.post)(player, live, mine + live)
    if dead:
        hand.take(player, dead, "dead post")
        hand.record(player, "dead post", dead)
    parts = [f"{hand.money(part)}, {how}" for part, how in ((live, "live"), (dead, "dead")) if part]
    hand.reply(f"{player} posts {', and '.join(parts)}.")


def correct_stack(betting: Betting, total: Money) -> None:
    """Set a player's stack from `allin 37`, which says that 37 is all she has, with her bet in this round."""
    hand, player = betting.hand, betting.turn
    bet = betting.round.bet(player)
    if total < bet:
        raise Illegal(f"{player} already has {hand.money(bet)} in. Give the total for this round, with that.")
    change = hand.bank.count(player, total - bet + hand.waiting.get(player, 0))
    hand.counted.add(player)
    if change and hand.rules.stacks:
        off = f"{hand.money(abs(change))} {'more' if change > 0 else 'less'}"
        hand.bank.say(f"{player} has {off} than recorded; that goes to the difference.", "note")


def _check_before_first_action(betting: Betting, what: str) -> None:
    if betting.started or betting.hand.round > 1:
        raise Illegal(f"{what} comes before the first action of the hand.")


def _checked_post(betting: Betting, player: Player, size: Money) -> Money:
    hand = betting.hand
    if size > hand.behind(player):
        raise Illegal(f"{player} has only {hand.money(hand.behind(player))}.")
    if size != hand.behind(player):
        hand.check_chips(size, "post")
    return size


def _pair_is_open(hand: Hand) -> bool:
    """Whether `open-pair` allows the big bet: on fourth street of stud for high, with a pair showing."""
    rules, game = hand.rules, hand.game
    if not (rules.open_pair and rules.limit.kind == "fixed" and game.way == "high" and hand.round == 2):
        return False
    showing = ([rank_of(card) for card in hand.cards.up.get(player, ())[:2]] for player in hand.live)
    return any(len(ranks) == 2 and (ranks[0] == ranks[1] or not rules.wild.isdisjoint(ranks)) for ranks in showing)
