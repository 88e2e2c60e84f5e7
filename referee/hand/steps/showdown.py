"""The steps that end a hand: declaring, and showing or mucking until the cards, `win` or `chop` decide the pots."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace

from referee.cards.card import Cards, rank_of, spell
from referee.cards.scales import High, Low
from referee.errors import Illegal
from referee.hand import awards
from referee.hand.cards import could_flush, down_cards_first, need_suits
from referee.hand.contest import Contest, Side, Winners, check_bar, check_shares, high_scale
from referee.hand.events import AlreadyShown, Award, Part, Share, SoFar
from referee.hand.hand import Hand
from referee.hand.parts import check_set
from referee.hand.point_totals import check_total
from referee.hand.steps.betting import Betting
from referee.hand.steps.dealing import board_cards, board_verb, rank_options
from referee.hand.steps.openers import dealers_left
from referee.hand.steps.paying import carry_over, claimants, open_pots, pay, pots_to_win
from referee.hand.steps.step import Ask, Step, Steps
from referee.language.command import Clause, Command, Name
from referee.language.names import DECK_HAND, RESERVED, typed
from referee.language.options import Amount, NewCards, OneOf, Option, a_name, some_names, with_examples
from referee.language.reader import Reader, a_player, each_named_once, each_once
from referee.language.talk.talk import Talk
from referee.language.verbs import GAME, STEPS, Saying, Verb
from referee.money.amounts import Player
from referee.money.pots import Pot
from referee.text import cards_text, label, listed, when

if TYPE_CHECKING:
    from referee.hand.driver import Driver
T = TypeVar("T")
# The fewest and the most cards that a player may show, given any that are typed: some games count by their ranks.
Sizes = Callable[[Player, Cards], tuple[int, int]]


MUCK = Verb["Driver"](
    "muck mucks",
    GAME,
    a_player,
    "muck Bob",
    "Give up at the showdown without showing.",
    name_first="argument",
    sayings=(
        Saying(
            "muck, fold, concede, give up, throw, toss, chuck, bin, lose, out, pass",
            "muck {each}",
            "in into hand card away face down without show",
            lambda driver: not driver.hand.betting,
        ),
        Saying("muck", "muck {each:object}"),
        Saying("rest muck, all muck, rest fold", "rest muck", "rest hand", as_answer=True),
    ),
)


def show_option(hand: Hand, player: Player, sizes: Sequence[int], contest: Contest) -> Option:
    """The option for a player to show her hand: the cards that are not yet typed, with any `|` that is needed."""
    ends = sizes[0], sizes[-1] + 4 * len(hand.game.earns_a_card)
    up = len(hand.cards.up.get(player, ()))
    if contest.parts:
        known, line = hand.cards.up.get(player, ()), list[str | NewCards]()
        for size in contest.parts:  # The whole hand is typed, so her up cards too. She may set them in any part.
            hers, known = known[:size], known[size:]
            new = size - len(hers)
            line += ["|", *[spell(hers)] * bool(hers), *[NewCards(new, new)] * bool(new)]
        return Option("show", [Name(player), *line[1:]])
    if shown := hand.cards.shown.get(player):
        return Option("show", [Name(player), NewCards(*ends, again=len(shown))])
    if not contest.needs_the_bar:
        return Option("show", [Name(player), NewCards(*(max(size - up, 1) for size in ends))])
    down = [len(range(size)[: contest.down]) for size in ends]
    others = [max(size - hidden - up, 0) for size, hidden in zip(ends, down, strict=True)]
    return Option("show", [Name(player), NewCards(*down), "|", NewCards(*others)])


def win_options(among: Sequence[Player], sides: Sequence[str]) -> list[Option]:
    by_share = [part for side in _typed_share_names(sides) for part in (side, some_names(among))]
    return [Option("win", [a_name(among)]), *[Option("win", by_share)] * (len(sides) > 1)]


def totals_option(hand: Hand) -> Option:
    totals = {each: hand.amounts(hand.rules.chip, hand.has_bet(each) + hand.behind(each)) for each in hand.contenders}
    return Option("totals", [part for player, total in totals.items() for part in (Name(player), total)])


class Showing(Step[T]):
    """The base of the steps that wait for hands to be shown or mucked."""

    verbs: tuple[str, ...] = ("show", "muck", "win", "chop", "rest")
    no_muck = ""  # Why a muck is refused, if it is.
    no_word = ""  # Why `win` and `chop` are refused, if they are.

    def __init__(self, hand: Hand, among: Sequence[Player], sizes: Sizes | None = None) -> None:
        super().__init__(hand)
        hand.skipping = False
        self.among = list(among)
        self.sizes = sizes or (lambda player, cards: (hand.cards.holds[player],) * 2)
        self.holes: dict[Player, Cards] = {}
        self.mucked: list[Player] = []

    def contest(self) -> Contest:
        raise NotImplementedError

    def take_tables_word(self, command: Command) -> None:
        """Take a `win` or a `chop`."""
        raise NotImplementedError

    def unseen(self) -> list[Player]:
        return [player for player in self.among if player not in self.holes and player not in self.mucked]

    def boards_missing(self) -> list[int]:
        seen = self.hand.cards
        missing = [board for board in range(len(seen.typed)) if seen.missing(board)]
        return [] if missing and self.contest().left_by_board else missing

    def in_seat_order(self) -> dict[Player, Cards]:
        return {player: self.holes[player] for player in self.among if player in self.holes}

    def read_hands(self, declared: Mapping[Player, str] | None = None, dead: Sequence[Player] = ()) -> awards.ReadHands:
        hand = self.hand
        holes, seen = self.in_seat_order(), hand.cards
        return awards.ReadHands(self.contest(), hand.split_rules, holes, seen.boards, declared, dead, seen.totals)

    def can_win(self) -> list[Player]:
        return [player for player in self.among if player not in self.mucked and player != DECK_HAND]

    def size(self, player: Player, cards: Cards) -> int:
        """The number of cards that her hand must have: as many as are given, if the game allows that many."""
        least, most = self.sizes(player, cards)
        return min(max(len(cards), least), most)

    def options(self) -> list[Option]:
        hand, contest, unseen = self.hand, self.contest(), [each for each in self.unseen() if each != DECK_HAND]
        options = [show_option(hand, player, self.sizes(player, ()), contest) for player in unseen]
        options += [board_cards(hand, board) for board in self.boards_missing()]
        if DECK_HAND in self.unseen():
            options.append(Option("deck", [NewCards(*self.sizes(DECK_HAND, ()))], example="deck CARDS"))
        if not self.no_word and "win" in self.verbs:
            options += win_options(self.can_win(), [side.name for side in contest.sides])
            options.append(Option("chop", [some_names(self.can_win(), 2)]))
        if not self.no_word and DECK_HAND in self.among:
            options.append(Option("win", ["deck"], example="win deck"))
            options.append(Option("chop", [some_names(self.can_win()), "deck"]))
        return options if self.no_muck else [*options, Option("muck", [a_name(unseen)])]

    def ask(self) -> Ask:
        unseen, examples = self.unseen(), {"win": "win NAME"}
        needs = [f"{listed(unseen)} to show"] if unseen else []
        if unseen:
            examples["show"] = f"show {typed(unseen[0])} CARDS" + " | CARDS" * len(self.contest().parts[1:])
        for board in self.boards_missing():
            needs.append(f"{cards_text(self.hand.cards.missing(board))} of the {board_verb(board)} to type")
            examples[board_verb(board)] = f"{board_verb(board)} CARDS"
        return Ask(f"Showdown: {'; '.join(needs)}", with_examples(self.options(), examples))

    def rivals(self) -> list[list[Player]]:
        """For each pot, the players who can win it."""
        return [[player for player in self.among if player not in self.mucked]]

    def take(self, command: Command) -> list[Command] | None:
        if command.verb == "rest":
            return self._rest_muck(command)
        self._take_one(command)
        if command.verb in ("show", "muck") and not self.is_ruled_now():
            self.hand.reply(f"{label(command.player)} {command.verb}s.")
        return None

    def is_ruled_now(self) -> bool:
        """Whether a ruling answers the hand that was just shown or mucked."""
        return not self.unseen() and not self.boards_missing()

    def _rest_muck(self, command: Command) -> list[Command]:
        unseen = [player for player in self.unseen() if player != DECK_HAND]
        if command.word != "muck" or command.players or command.clauses:
            raise Illegal("The betting is over.", "`rest muck` gives up every hand that has not been shown.")
        if not unseen:
            raise Illegal(f"Nobody is left to muck. {self.ask().question}.")
        if blind := next((each for each in self.rivals() if each[1:] and set(each) <= set(unseen)), None):
            raise Illegal(f"None of {listed(blind)} has shown.", "Type the winner's hand first, or `win NAME`.")
        mucks = [Command("muck", ("muck", Name(player)), players=(player,)) for player in unseen]
        for muck in mucks:
            self._take_one(muck)
        return mucks

    def _take_one(self, command: Command) -> None:
        players = (DECK_HAND,) if command.verb == "deck" else command.players
        if DECK_HAND in players and DECK_HAND not in self.among:
            raise Illegal("The deck has no hand at this showdown.")
        self.hand.check_in(players, [player for player in self.among if player not in self.mucked])
        if command.verb in ("win", "chop"):
            if self.no_word:
                raise Illegal(self.no_word, "Type each hand with `show`.")
            self.take_tables_word(command)
        elif players[0] in self.holes:
            right = "deck CARDS" if command.verb == "deck" else f"muck {typed(players[0])}"
            raise Illegal(f"{label(players[0])} has already shown.", f"To correct it: `fix {right}`.")
        elif command.verb == "muck":
            if self.no_muck:
                raise Illegal(f"Nobody may muck here. {self.no_muck}", f"Type `show {typed(players[0])} CARDS`.")
            self.mucked.append(players[0])
            self.hand.record(players[0], "muck")
        elif command.amount is not None:
            self._give_total(players[0], command.amount)
        else:
            if command.clauses:
                check_bar(self.contest())
            self._show(players[0], command.cards, [clause.cards for clause in command.clauses])

    def _give_total(self, player: Player, total: int) -> None:
        seen = self.hand.cards
        check_total(self.contest(), total, seen.up.get(player, ()))
        seen.totals[player] = total
        seen.shown[player] = self.holes[player] = ()
        self.hand.record(player, "show")

    def _show(self, player: Player, cards: Cards, rows: Sequence[Cards]) -> None:
        hand, seen = self.hand, self.hand.cards
        if (parts := self.contest().parts) and player != DECK_HAND:
            check_set(player, rows or [cards], parts, f"show {typed(player)} ", hand.game.private)
            rows = ()  # Those bars say nothing of which cards are face down.
        if len(rows) > 2:
            raise Illegal("One bar will do: the cards before it are face down.")
        if hand.game.rounds and (len(hand.game.sizes) > 1 or seen.dead):  # Its size does not tell if it is whole.
            cards = seen.with_up_cards(player, cards)
        if len(cards) != self.size(player, cards):
            others = cards + seen.up.get(player, ())
            whole = others if len(others) == self.size(player, others) else seen.with_up_cards(player, cards)
            if len(whole) != self.size(player, whole):
                size, sizes = self.size(player, whole), hand.game.sizes
                varies = hand.game.shows.counted is not None and sizes[1:]
                holds = f"{sizes[0]} to {sizes[-1]} cards" if varies else cards_text(size)
                whose = "That hand" if hand.game.private else f"{label(player)}'s hand"
                raise Illegal(
                    f"{whose[0].upper()}{whose[1:]} has {holds} here, not {len(whole)}. If it really has, "
                    "see `rules wrong number of cards`."
                )
            cards = whole
        if (contest := self.contest()).needs_the_bar:
            cards = down_cards_first(
                player, cards, rows[0] if rows else None, seen.up.get(player, ()), contest.down or 0
            )
        if hand.rules.odd_chip == "suit" or self._suits_matter(cards):
            need_suits(cards)
        seen.show(player, cards)
        self.holes[player] = cards
        if player != DECK_HAND:
            hand.record(player, "show")

    def _suits_matter(self, cards: Cards) -> bool:
        seen, contest = self.hand.cards, self.contest()
        if not contest.needs_suits(len(cards) + seen.board_size):
            return False
        if (
            self.boards_missing()
            or not seen.board_size
            or not contest.is_plain
            or not all(isinstance(s.scale, High | Low) for s in contest.sides)
        ):
            return True
        from_hole = len(cards) if contest.choice.hole is None else contest.choice.hole
        return any(could_flush(board, from_hole, contest.wild) for board in seen.boards)


class Showdown(Showing[None]):
    """The final showdown of a betting game. It pays every pot."""

    result = None

    def __init__(
        self, hand: Hand, sizes: Sizes | None = None, *, why_dead: Callable[[Player, Cards], str] | None = None
    ) -> None:
        super().__init__(hand, hand.live, sizes or self._sizes)
        self.mucked, self.no_muck, self.why_dead = hand.mucked, hand.game.no_muck, why_dead
        self.holes = {player: hole for player, hole in hand.cards.shown.items() if player in hand.live}
        self.dead: list[Player] = []
        self.pots = [] if hand.cards_first else open_pots(hand)
        # By a pot's number, if only some shares of it are left: those sides, and who took the others.
        self.halves: dict[int, tuple[tuple[int, ...], tuple[Player, ...]]] = {}
        if hand.cards_first:
            self.verbs = ("show", "muck", "rest", *["declare"] * hand.game.declared)
        elif len(hand.live) > 1 and not self.no_muck and not self.holes:
            hand.cue(f"{hand.clockwise(hand.shows_first or hand.players[0])[0]} shows first.")

    def contest(self) -> Contest:
        return self.hand.contest(max([*map(len, self.holes.values()), self.hand.cards.holds.get(self.among[0], 0)]))

    def _sizes(self, player: Player, cards: Cards) -> tuple[int, int]:
        """The fewest and the most cards that the player may show. Cards of a dead rank may be left out."""
        game, seen = self.hand.game, self.hand.cards
        least = most = seen.holds.get(player, 0)
        if game.shows.counted is not None:
            least, most = game.sizes[0] - max(game.shows.counted - least, 0), game.sizes[-1]
        if cards and seen.dead and not self.contest().needs_the_bar:
            least -= 4 * len(seen.dead) - sum(rank_of(card) in seen.dead for card in {*seen.known, *cards})
        return max(least, 1), most

    def is_ruled_now(self) -> bool:
        if self.hand.cards_first:
            return len(self.holes) > 1 and not self.boards_missing()
        return super().is_ruled_now()

    def can_win(self) -> list[Player]:
        return claimants(self.hand, self.pots[0]) if self.hand.paid else super().can_win()

    def options(self) -> list[Option]:
        options = [*super().options(), declare_option(self.hand), Option("none")]
        barred = {"declare", "none"} - set(self.verbs) | ({"show"} if self._undeclared() else set())
        return [option for option in options if option.verb not in barred]

    def rivals(self) -> list[list[Player]]:
        return super().rivals() if self.hand.cards_first else [claimants(self.hand, pot) for pot in self.pots]

    def unseen(self) -> list[Player]:
        """The players who have still to show: those who are in a contested pot."""
        if self.hand.cards_first:
            return super().unseen()
        contesting = {player for each in self.rivals() if len(each) > 1 for player in each}
        order = self.hand.clockwise(self.hand.shows_first or self.hand.players[0], contesting)
        return [player for player in order if player not in self.holes]

    def finished(self) -> bool:
        hand = self.hand
        if hand.cards_first:
            if so_far := self.so_far():
                self._note_what_was_printed()
                hand.bank.events.append(so_far)
                hand.cards.ruled = so_far.shown
            return False
        if hand.game.matches and not hand.paid:  # `cap` may be typed until then.
            self.pots = pots_to_win(hand)
        contested = any(len(claimants(hand, pot)) > 1 for pot in self.pots)
        if contested and (self.unseen() or self.boards_missing() or hand.still_to_name):
            return False
        self._check_openers()
        if contested:
            self._read_the_cards()
        elif self.pots:
            taken = [awards.share_out(pot, claimants(hand, pot), hand.split_rules) for pot in self.pots]
            mucked = [player for player in self.mucked if player not in self.dead]
            pay(hand, taken, f"{listed(mucked)} mucked." if mucked else "")
        return True

    def _note_what_was_printed(self) -> None:
        """Emit the ruling that was last printed for this hand, so that the display does not repeat it."""
        if ruled := self.hand.cards.ruled:
            self.hand.bank.events.append(AlreadyShown(ruled))

    def _check_openers(self) -> None:
        """Warn if the player who opened shows no openers. She may have split them in the draw, so the table decides."""
        hand, openers = self.hand, self.hand.game.openers
        if not openers:
            return
        bets = (each for each in hand.actions if each.round == hand.game.rounds[0] and each.verb in ("bet", "raise"))
        if not (first := next(bets, None)) or not (hole := self.holes.get(first.player)):
            return
        side, contest = Side("high", high_scale(hand.rules, 5), needs=openers.needs), self.contest()
        if not any(contest.read(side, hole, board, self.holes) for board in hand.cards.boards):
            hand.result(
                f"{first.player} opened, and that hand does not hold openers: {openers.name} or better. If they were "
                f"not split in the draw and the table calls the hand dead, type `fix muck {typed(first.player)}`."
            )

    def so_far(self) -> SoFar | None:
        """The ruling when hands are shown before any money is typed. None until the board and two hands are known."""
        hand, shown = self.hand, [player for player in self.in_seat_order() if player not in self.mucked]
        if len(shown) < 2 or self.boards_missing():
            return None
        declared = hand.declared if set(shown) <= set(hand.declared) else {}
        read = self.read_hands(declared, self.dead)
        parts = {player: part for player, part in read.fractions(shown).items() if part}
        text = awards.split_text(parts)
        text += when(hand.game.declared and not declared, " That is if the cards speak; `declare` gives the ways.")
        text = "The pot stays." if read.is_redealt(shown) else text
        text += "".join(
            f" No rank has been named {word} yet: `{word} 7` changes the ruling." for word in hand.still_to_name
        )
        won = frozenset(
            (player, board, side.name)
            for board in range(len(read.boards))
            for side, tied in zip(read.contest.sides, read.winners(shown, board), strict=False)
            for player in tied
        )
        return SoFar(read.shown(hand.number, hand.game, self.mucked), text, tuple(parts), won)

    def ask(self) -> Ask:
        hand = self.hand
        if hand.cards_first:
            return self._ask_cards_first()
        if hand.still_to_name and not self.unseen():
            word = hand.still_to_name[0]
            return Ask(f"Which rank is {word}?", [*rank_options(hand, word), *self.options()])
        if not hand.paid:
            return super().ask()
        pot, rivals = self.pots[0], self.can_win()
        if pot.number not in self.halves:
            return replace(super().ask(), question=f"{pot.name} is left, between {listed(rivals)}")
        sides, at = [side.name for side in self.contest().sides], self.halves[pot.number][0][0]
        share = f"The {sides[at]} {'half' if len(sides) == 2 else 'share'} of {pot.name.lower()}"
        options = [Option("win", [_typed_share_names(sides)[at], some_names(rivals)], example=f"win {sides[at]} NAME")]
        options += with_examples(self.options(), {"none": when(self._may_have_no_hand(pot), "none")})
        wording = "{all}" + when(self._may_have_no_hand(pot), f" if there is no {sides[at]}") + ", or cards"
        return Ask(f"{share} is left, between {listed(rivals)}", options, wording)

    def _ask_cards_first(self) -> Ask:
        options, chip = [*self.options(), totals_option(self.hand), Option("done")], self.hand.rules.chip
        examples = {board_verb(board): f"{board_verb(board)} CARDS" for board in self.boards_missing()[:1]}
        if len(self.holes) < 2:
            examples |= {"show": "show NAME CARDS"} if self.unseen() else {"done": "done"}
        if examples:
            return Ask("Cards first", with_examples(options, examples))
        options = [Option("middle", [Amount(chip, chip)]), *options]
        examples = {"middle": "middle 85", "totals": "totals", "done": "done"}
        return Ask("Any more hands?", with_examples(options, examples), "`show`, or the money: {}, {}; or {}")

    def drop(self, player: Player) -> None:
        self.hand.check_in([player], [each for each in self.among if each not in self.mucked])
        self.mucked.append(player)
        self.dead += [player] * (player in self.holes)

    def _take_one(self, command: Command) -> None:
        hand = self.hand
        if command.verb == "declare":
            declare(hand, command)
        elif command.verb == "none":
            self._no_low()
        elif command.verb == "show" and self._undeclared():
            raise Illegal(
                "Nobody declared, so cards cannot rule this pot.", "Type `win NAME`, or `undo` and `declare`."
            )
        else:
            super()._take_one(command)
        if (
            command.verb == "show"
            and self.why_dead
            and (why := self.why_dead(command.player, self.holes[command.player]))
        ):
            hand.result(why)
            self.drop(command.player)

    def take_tables_word(self, command: Command) -> None:
        if command.word == "odds":
            self._by_odds(command)
            return
        hand, sides = self.hand, [side.name for side in self.contest().sides]
        shares = {clause.word: clause.players for clause in command.clauses}
        if len(sides) == 1 and set(shares) - set(sides):
            raise Illegal("This pot is not split high and low.", "Type `win NAME`, or `chop` for a tie.")
        check_shares(shares, _typed_share_names(sides))
        named = (
            [shares.get(side, ()) for side in _typed_share_names(sides)]
            if len(sides) > 1 and shares
            else [command.players]
        )
        names, settled, left = sides if len(named) > 1 else [""], [], []
        for pot in self.pots[-1:] if command.word == "side" else self.pots:
            rivals = claimants(hand, pot)
            winners = tuple(tuple(player for player in rivals if player in share) for share in named)
            unwon = tuple(at for at, tied in enumerate(winners) if named[at] and not tied)
            if pot.number in self.halves:
                still_open = self.halves[pot.number][0]
                if any(winners := tuple(winners[side if len(named) > 1 else 0] for side in still_open)):
                    settled.append(awards.split(pot, [winners], [sides[side] for side in still_open], hand.split_rules))
            elif any(winners) and unwon and len(rivals) > 1:
                award, rest = self._award_named_shares(pot, winners, sides, unwon)
                settled.append(award)
                left.append(rest)
            elif any(winners):
                settled.append(awards.split(pot, [winners], names, hand.split_rules))
        able = {player for award in settled for player in claimants(hand, award.pot)}
        if idle := [player for player in command.players if player not in able]:
            raise Illegal(f"{listed(idle)} can win no pot that is left{' on the side' * bool(command.word)}.")
        self._pay(settled, "By the table's word.", left)

    def _award_named_shares(
        self, pot: Pot, winners: Winners, sides: list[str], unwon: tuple[int, ...]
    ) -> tuple[Award, Pot]:
        """Award the shares of a pot whose named winners are eligible for it. Also returns what is left of the pot."""
        named, won = (
            [at for at, tied in enumerate(winners) if tied or at in unwon],
            [at for at, t in enumerate(winners) if t],
        )
        amounts = awards.share_amounts(pot.amount, [sides[at] for at in named], self.hand.split_rules)
        taken = replace(pot, amount=sum(amount for at, amount in zip(named, amounts, strict=True) if at in won))
        self.halves[pot.number] = (unwon, winners[won[0]])
        award = awards.split(
            taken, [tuple(winners[at] for at in won)], [sides[at] for at in won], self.hand.split_rules
        )
        return award, replace(pot, amount=pot.amount - taken.amount)

    def _may_have_no_hand(self, pot: Pot) -> bool:
        """Whether the pot's unpaid share is one that nobody may qualify for, such as the low."""
        return pot.number in self.halves and 0 not in self.halves[pot.number][0]

    def _no_low(self) -> None:
        """Carry out `none`: nobody has the share that is left, so it goes to the winners of the other."""
        pot, sides = next(filter(self._may_have_no_hand, self.pots)), self.contest().sides
        unwon, others = self.halves[pot.number]
        award = awards.split(pot, [(others,)], [sides[0].name], self.hand.split_rules)
        self._pay([award], f"There is no {listed([sides[at].name for at in unwon], 'or')}.")

    def _by_odds(self, command: Command) -> None:
        """Pay a `chop by odds`. The command already holds each player's amount from each pot."""
        paid = []
        for pot in self.pots:
            shares = tuple(Share(each.player, each.amount) for each in command.clauses if each.word == str(pot.number))
            paid.append(Award(pot, (Part(None, "", pot.amount, shares),)))
        self.hand.not_all_typed()
        self._pay(paid, "Chopped by the odds.")

    def _pay(self, settled: list[Award], why: str, halves_left: Sequence[Pot] = ()) -> None:
        pay(self.hand, settled, why, halves_left)
        self.pots = list(self.hand.earlier)
        low_is_open = any(map(self._may_have_no_hand, self.pots))
        self.verbs = (*Showing.verbs, *["none"] * low_is_open)

    def _undeclared(self) -> bool:
        hand = self.hand
        return hand.game.declared and not hand.cards_first and not set(self.unseen()) <= set(hand.declared)

    def _read_the_cards(self) -> None:
        hand, paid = self.hand, []
        read = self.read_hands(hand.declared, self.dead)
        self._note_what_was_printed()
        hand.tell(read.shown(hand.number, hand.game, self.mucked))
        for pot in self.pots:
            if len(rivals := claimants(hand, pot)) == 1:
                paid.append(awards.share_out(pot, rivals, hand.split_rules))
            elif pot.number in self.halves or not read.is_redealt(rivals):
                paid.append(read.award(pot, rivals, *self.halves.get(pot.number, ())))
        if paid:
            pay(hand, paid)
        if len(paid) < len(self.pots):
            carry_over(hand, "Nobody wins it.")


def _typed_share_names(sides: Sequence[str]) -> Sequence[str]:
    """The names by which `win` takes the shares. Best and second best are typed as `high` and `low`."""
    return ("high", "low") if "second best" in sides else sides


def at_a_share(read: Reader, *usual: str) -> bool:
    """Whether the next word names a share. Games name their own, so any word that is no player or verb counts."""
    word = read.words[0] if read else ""
    return read.at(*usual) or (word[:1].isalpha() and not read.could_be_name(word) and word.lower() not in RESERVED)


def read_share(read: Reader) -> str:
    read.resolved.append(word := read.pop("The share, such as `high` or `low`,").lower())
    return word


def players_of_a_share(read: Reader, *usual: str) -> tuple[Player, ...]:
    read.named = []
    players = [read.name()]
    while read and not at_a_share(read, *usual):
        players.append(read.name())
    return each_once(players)


def _read_declare(read: Reader) -> Command:
    ways: list[Clause] = []
    while read or not ways:
        who = players_of_a_share(read, "high", "low", "both")
        ways.append(Clause(read_share(read), who))
    return Command(clauses=each_named_once(ways))


def _declarations_said(talk: Talk, driver: "Driver") -> str:
    ways = talk.groups({"high": "high", "low": "low", "both": "both", "pig": "both"})
    return when(ways, "declare " + " ".join(f"{' '.join(names)} {way}" for way, names in ways))


DECLARE = Verb["Driver"](
    "declare declares",
    STEPS,
    _read_declare,
    "declare Ann high Bob low Cy both",
    "Which way each player goes.",
    name_first="argument",
    sayings=(Saying("high, low, both, pig", _declarations_said, "declare call way"),),
)


def side_names(hand: Hand) -> list[str]:
    return [side.name for side in hand.contest(5).sides]


def how_to_declare(ways: Sequence[str]) -> str:
    if ways[2:]:
        return f"All declare at once: {listed([f'`{way}`' for way in ways], 'or')}; `both` goes for all three."
    return f"All declare at once, with chips in a fist: none for {ways[1]}, one for {ways[0]}, two for both."


def declare_option(hand: Hand) -> Option:
    silent = [player for player in hand.contenders if player not in hand.declared]
    return Option("declare", [some_names(silent), OneOf((*side_names(hand), "both"))])


def declare(hand: Hand, command: Command) -> None:
    check_shares((clause.word for clause in command.clauses), (*side_names(hand), "both"))
    for clause in command.clauses:
        hand.check_in(clause.players, hand.contenders)
        for player in clause.players:
            if player in hand.declared:
                raise Illegal(
                    f"{player} has already declared {hand.declared[player]}.",
                    f"To correct it: `fix declare {typed(player)} {clause.word}`.",
                )
            hand.declared[player] = clause.word
            hand.record(player, f"declare {clause.word}")


class Declaring(Step[None]):
    """Everyone declares high, low or both; on one line or several."""

    verbs = ("declare", "muck")
    result = None

    def __init__(self, hand: Hand) -> None:
        super().__init__(hand)
        hand.skipping = hand.cards_first
        if len(hand.live) > 1 and self._silent():
            hand.cue(how_to_declare(side_names(hand)))

    def finished(self) -> bool:
        return self.done or not self._silent() or len(self.hand.live) - len(self.hand.mucked) == 1

    def gives_way(self, command: Command) -> bool:
        return command.verb in ("win", "chop")  # The table's word needs no declarations.

    def ask(self) -> Ask:
        silent, (first, second, *_) = self._silent(), side_names(self.hand)
        declaring = replace(declare_option(self.hand), example=f"declare {typed(silent[0])} {first}")
        options = [declaring, Option("muck", [a_name(silent)])]
        return Ask(f"{listed(silent)} to declare", options, f"{{}}, `{second}` or `both`")

    def drop(self, player: Player) -> None:
        self.hand.check_in([player], self.hand.contenders)
        self.hand.mucked.append(player)

    def take(self, command: Command) -> None:
        if command.verb == "muck":
            self.drop(command.player)
            self.hand.record(command.player, "muck")
        else:
            declare(self.hand, command)

    def _silent(self) -> list[Player]:
        return declare_option(self.hand).players


def last_bet(hand: Hand) -> Steps[None]:
    """Play one more round of betting after the declaration, if the house rule `last-bet` is on."""
    staying = hand.contenders
    if hand.rules.last_bet and len(staying) > 1 and set(staying) <= set(hand.declared):
        hand.live[:], hand.mucked[:] = staying, []
        hand.round = max(hand.round, len(hand.game.rounds))
        yield from Betting(hand, (lambda hand: None) if hand.game.up_cards else dealers_left)


def showdown(hand: Hand) -> Steps[None]:
    """Wait for the declarations, if the game has them, and then for the showdown."""
    if hand.game.declared:
        was_bet = not hand.skipping and hand.game.rounds
        yield from Declaring(hand)
        if was_bet:
            yield from last_bet(hand)
    yield from Showdown(hand)
