"""Editing a hand's list of commands: which of them each kind of `fix` replaces."""

from collections.abc import Callable, Sequence
from itertools import groupby, islice

from msgspec.structs import replace

from referee.cards.card import JOKERS, NO_SUIT, Cards, pretty, suit_of
from referee.errors import Illegal
from referee.hand import board
from referee.hand.between_hands import Transcript
from referee.hand.driver import Driver
from referee.hand.join_late import is_fee
from referee.hand.steps.auction import Auction
from referee.hand.steps.betting import Betting, RepeatedBetting
from referee.hand.steps.showdown import Showing
from referee.hand.steps.staying import InOrOut
from referee.language.command import Clause, Command
from referee.language.verbs import verbs_in
from referee.money.amounts import Player
from referee.night.changes import STREETS, TURNS, VERBS, Correction
from referee.night.replay import RESULT_VERBS, SHOW_VERBS, Replay, TakenCommand, named_in, without
from referee.text import cards_text, listed, quoted, when

_BOARDS, _RANKS, _EXCHANGES = ("board", "board2", "board3"), ("wild", "dead"), ("replace", "draw", "stand", "none")


class NothingToReplace(Illegal):
    """A `fix` names a kind of command that the hand does not have."""


class EditedHand:
    """A hand's commands, to be edited and played again. `old` is the driver that played them unedited."""

    def __init__(self, transcript: Transcript) -> None:
        replay = Replay(transcript)
        self.commands = [replay.take(command) for command in transcript.commands]
        self.transcript, self.old = transcript, replay.driver
        self.may_add = False  # After a change of who is in, there may be cards to type that never were.

    def play(self) -> Driver:
        """Play the edited commands on a bank of their own."""
        replay = Replay(self.transcript)
        for played in self.commands:
            replay.follow(played)
        return replay.driver

    def make(self, change: Correction) -> None:
        """Apply one correction to the commands."""
        right = change.right.stored()
        verb = right.verb
        if verb not in RESULT_VERBS and self._indexes_where(lambda each: each.command.word == "odds"):
            raise Illegal("It was chopped by the odds, so only its result can be corrected.", self._give_the_result())
        if verb == "card":
            self._card(right)
        elif verb in _BOARDS:
            self._board(right, STREETS.get(change.round))
        elif verb == "up":
            for clause in right.clauses:
                self._up(clause)
        elif verb in SHOW_VERBS:
            self._hand(right)
        elif verb in _RANKS:
            self._rank(right)
        elif verb in RESULT_VERBS:
            self._result(right)
        elif verb == "middle":
            self._middle(right)
        elif verb == "totals":
            self._totals(right)
        elif verb == "declare":
            self._declare(right)
        elif verb in ("in", "out") or (verb == "none" and not self._exchanges()):
            self._in_or_out(right)
        elif verb == "fold" and right.by and not self.old.game.rounds:
            self._in_or_out(Command("out", players=(right.by,)))
        elif verb in TURNS:
            self._action(right, change)
        elif verb in _EXCHANGES:
            self._exchange(right, whole=verb == "none" or (verb == "replace" and not change.names_one_player))
        else:
            self._any_other(right)
        self.may_add |= verb in (*TURNS, "in", "out", "totals", *SHOW_VERBS)

    def _indexes_where(self, fits: Callable[[TakenCommand], object]) -> list[int]:
        """The indexes of the commands that fit."""
        return [at for at, each in enumerate(self.commands) if fits(each)]

    def _indexes_of(self, *verbs: str) -> list[int]:
        """The indexes of the commands with any of these verbs."""
        return self._indexes_where(lambda each: each.command.verb in verbs)

    def _put(self, at: int, command: Command) -> None:
        self.commands[at] = replace(self.commands[at], command=command)

    def _add(self, command: Command) -> None:
        self.commands.append(TakenCommand(command, is_fix=True))

    def _give_the_result(self) -> str:
        return when(self.old.hand_over, f"Give the result with `win`: `fix {self.transcript.hand} win NAME`.")

    def _not_typed(self, what: str, advice: str = "") -> NothingToReplace:
        return NothingToReplace(f"Hand {self.transcript.hand} has no {what}.", advice)

    # Cards

    def _card(self, right: Command) -> None:
        """Swap the wrong card for the right one, wherever it was typed."""
        wrong, card = right.cards
        holding = self._indexes_where(lambda each: each.command.verb not in _RANKS and wrong in _cards_of(each.command))
        name = "such card" if self.old.game.private else pretty([wrong])
        if not holding:
            raise self._not_typed(f"{name} among its typed cards")
        times = sum(_cards_of(self.commands[at].command).count(wrong) for at in holding)
        if times > 1 and (wrong in JOKERS or suit_of(wrong) == NO_SUIT):
            raise Illegal(
                f"More than one {name} was typed.",
                f"Type the hand again: `fix {self.transcript.hand} show NAME CARDS`.",
            )

        def swapped(cards: Cards) -> Cards:
            return tuple(card if each == wrong else each for each in cards)

        for at in holding:
            old = self.commands[at].command
            clauses = tuple(replace(clause, cards=swapped(clause.cards)) for clause in old.clauses)
            self._put(at, replace(old, cards=swapped(old.cards), clauses=clauses))

    def _board(self, right: Command, start: int | None) -> None:
        places = self._indexes_of(right.verb)
        if not places and self.may_add:
            self._add(right)
            return
        typed = [self.commands[at].command.cards for at in places]
        for at, cards in zip(places, self._retyped(typed, right.cards, right.verb, start), strict=True):
            self._put(at, replace(right, cards=cards))

    def _up(self, hers: Clause) -> None:
        places = [
            (at, place)
            for at in self._indexes_of("up")
            for place, clause in enumerate(self.commands[at].command.clauses)
            if clause.players == hers.players
        ]
        typed = [self.commands[at].command.clauses[place].cards for at, place in places]
        retyped = self._retyped(typed, hers.cards, f"row of up cards for {hers.player}")
        for (at, place), cards in zip(places, retyped, strict=True):
            clauses = list(self.commands[at].command.clauses)
            clauses[place] = replace(hers, cards=cards)
            self._put(at, Command("up", clauses=tuple(clauses)))

    def _retyped(self, typed: list[Cards], right: Cards, what: str, start: int | None = None) -> list[Cards]:
        """Put the right cards in place of typed ones, and return the new cards of each command.

        They go in from index `start`. Without that they replace all the cards, or, if they are fewer, those of the last
        command that had so many.
        """
        old = sum(typed, ())
        if len(old) <= (start or 0):
            raise self._not_typed(f"{what} typed{when(old, ' that far')}", self._give_the_result())
        if start is None and len(right) < len(old):
            if not (same_size := [at for at, cards in enumerate(typed) if len(cards) == len(right)]):
                raise Illegal(f"Type the whole {what} again: it has {cards_text(len(old))}.")
            start = sum(map(len, typed[: same_size[-1]]))
        start = start or 0
        new = iter((*old[:start], *right, *old[start + len(right) :]))
        return [*(tuple(islice(new, len(cards))) for cards in typed[:-1]), tuple(new)]

    def _hand(self, right: Command) -> None:
        """Replace that player's last shown hand; or, where she showed several, the one with as many cards."""
        hers = [at for at in self._indexes_of(*SHOW_VERBS) if self.commands[at].command.players == right.players]
        if hers:
            self._put(max(hers, key=lambda at: (len(self.commands[at].command.cards) == len(right.cards), at)), right)
        elif self.may_add:
            self._add(right)
        else:
            whose = right.player if right.players else "The deck"
            raise NothingToReplace(
                f"{whose} neither showed nor mucked in hand {self.transcript.hand}.", self._give_the_result()
            )

    def _rank(self, right: Command) -> None:
        """Replace the wild or dead rank, or add it if none was typed."""
        if right.word:
            raise Illegal("Say which rank is wild, like `fix wild J` or `fix wild none`.")
        named, game, progress = self._indexes_of(right.verb), self.old.game, self.transcript.progress
        if right.verb == "wild" and game.wild_after:  # It must come after every open queen.
            ends_the_hand = self.old.hand_over and len(self.commands) - 1 not in named
            self.commands = [each for each in self.commands if each.command.verb != "wild"]
            self.commands.insert(len(self.commands) - ends_the_hand, TakenCommand(right))
        elif named:
            self._put(named[-1], right)
        else:
            self.commands.insert(0, TakenCommand(right))
            if right.verb == "wild":  # The wrong rank may have been named on the `deal` line.
                words = tuple(word for word in progress.call.words if not word.startswith("wild="))
                call = replace(progress.call, words=words)
                self.transcript = replace(self.transcript, progress=replace(progress, call=call))

    # What players did

    def _action(self, right: Command, change: Correction) -> None:
        """Replace one action of a player: for a bet or raise, her latest bet or raise; otherwise her last action."""
        if self._indexes_of("totals"):
            raise Illegal(
                "Its bets were given as totals.", f"Give them again: `fix {self.transcript.hand} totals NAME AMOUNT …`."
            )
        hers = [
            (at, place, action)
            for at, each in enumerate(self.commands)
            for place, action in enumerate(each.actions)
            if action.player == right.by
            and isinstance(each.step, Betting)
            and change.round in ("", action.round, str(each.step.number) if place == 0 else "")
            and change.was in (None, action.total, action.amount)
        ]
        if not hers:
            which = when(change.was, " of that size") + when(change.round, f" on {quoted(change.round)}")
            raise self._not_typed(f"action by {right.by}{which}")
        if right.verb in ("bet", "raise"):
            sized = [each for each in hers if each[2].verb in ("bet", "raise")]
            hers = [each for each in sized if each[2].verb == right.verb] or sized or hers
        hers = [each for each in hers if each[2].total == change.was] or hers  # A later raise may have added as much.
        at, place, _ = hers[-1]
        old = self.commands[at]
        if old.command.word == "down":
            self.commands[at : at + 1] = [*_checks(old)[: place + 1], old]
            at += place
        self.commands[at] = replace(self.commands[at], command=right, is_fix=True)

    def _in_or_out(self, right: Command) -> None:
        """Correct who was in. `Bob in` and `out Bob` change only Bob, and `in Ann Bob` is the whole list."""
        named, whole = named_in(right), right.verb != "out" and not right.by
        steps = [each.step for each in self.commands if isinstance(each.step, InOrOut) and each.step.said]
        if not (step := next((each for each in reversed(steps) if whole or named <= each.said.keys()), None)):
            raise self._not_typed(f"`in` or `out`{when(named, f' from {listed(sorted(named))}')}")
        if right.verb == "in" and not (named or right.word):
            raise Illegal("Who was in?", "Type it like `fix in Ann Bob`, or `fix Bob out`.")
        places = [at for at in self._indexes_of(*step.verbs) if self.commands[at].step is step]
        first = self.commands[places[0]]
        players = [player for player in self.old.hand.players if player in first.still_in]
        self.old.hand.check_in(sorted(named), players)
        if whole:
            step.said = {player: player in named or right.word == "all" for player in players}
        else:
            step.said |= dict.fromkeys(named, right.verb == "in")

        staying = tuple(player for player in players if step.said.get(player))
        if len(step.said) == len(players):
            said = [Command("in", players=staying) if staying else Command("none")]
        else:
            said = [
                Command("in", by=each) if step.said[each] else Command("out", players=(each,)) for each in step.said
            ]
        self._replace_all(places, [replace(first, command=command) for command in said])

    def _declare(self, right: Command) -> None:
        for clause in right.clauses:
            for player in clause.players:
                if not (
                    hers := [at for at in self._indexes_of("declare") if player in named_in(self.commands[at].command)]
                ):
                    raise self._not_typed(f"declaration by {player}", self._give_the_result())
                others = without(self.commands[hers[-1]].command, frozenset([player]))
                clauses = (*(others.clauses if others else ()), Clause(clause.word, (player,)))
                self._put(hers[-1], Command("declare", clauses=clauses))

    def _exchanges(self) -> list[list[int]]:
        """For each round in which players drew or replaced cards, the indexes of its commands."""

        def is_exchange(at: int) -> bool:
            played = self.commands[at]
            has_its_own_none = isinstance(played.waiting, InOrOut | Showing | RepeatedBetting | Auction)
            return played.command.verb in _EXCHANGES and not (played.command.verb == "none" and has_its_own_none)

        return [list(run) for fits, run in groupby(range(len(self.commands)), is_exchange) if fits]

    def _exchange(self, right: Command, *, whole: bool) -> None:
        if not (exchanges := self._exchanges()):
            raise self._not_typed("draw or replacement typed")
        places, named = exchanges[-1], frozenset(named_in(right))
        old = [self.commands[at] for at in places]
        others = [replace(each, command=left) for each in old if (left := without(each.command, named))]
        self._replace_all(places, [replace(old[0], command=right, is_fix=True), *([] if whole else others)])

    def _any_other(self, right: Command) -> None:
        """Replace the last command with this verb. For a verb that takes a name in front, it must be hers."""
        named = named_in(right) if VERBS[right.verb].name_first else set[Player]()
        if not (places := [at for at in self._indexes_of(right.verb) if named <= named_in(self.commands[at].command)]):
            raise self._not_typed(f"`{right.verb}`{when(named, f' by {listed(sorted(named))}')}")
        self.commands[places[-1]] = replace(self.commands[places[-1]], command=right, is_fix=True)

    def _replace_all(self, places: Sequence[int], new: Sequence[TakenCommand]) -> None:
        """Take out the commands at these places, and put the new ones where the last of them was."""
        before = [each for at, each in enumerate(self.commands[: places[-1]]) if at not in places]
        self.commands = [*before, *new, *self.commands[places[-1] + 1 :]]

    # The money and the result

    def _middle(self, right: Command) -> None:
        if places := self._indexes_of("middle", "done"):
            self._put(places[-1], right)
        elif self.old.hand.cards_first:
            self._add(right)
        else:
            raise self._not_typed("`middle`", f"Give the money with `fix {self.transcript.hand} totals NAME AMOUNT …`.")

    def _totals(self, right: Command) -> None:
        """Replace all the betting with these totals. The fees, the cards and the showdown are kept."""
        old = self.old.hand
        if not any(clause.word == "dead" for clause in right.clauses):
            fees = [Clause("dead", (each.player,), each.amount) for each in old.actions if is_fee(each)]
            right = replace(right, clauses=(*right.clauses, *fees))
        staying = {clause.player for clause in right.clauses if not clause.word}
        declared = tuple(Clause(way, (player,)) for player, way in old.declared.items() if player in staying)
        kept = [self.commands[at] for at in self._indexes_of(*verbs_in(board), *SHOW_VERBS, *RESULT_VERBS)]
        if len(old.live) == 1 and not self._indexes_of(*RESULT_VERBS):  # The others folded.
            kept.append(TakenCommand(Command("win", players=tuple(old.live))))
        declaring = [TakenCommand(Command("declare", clauses=declared))] * bool(declared)
        self.commands = [TakenCommand(right), *declaring, *kept]

    def _result(self, right: Command) -> None:
        """Put a `win` or `chop` first in the last showdown, after any fees and board that were typed there.

        The shown hands come next, and decide any side pot that it leaves open. The old `win` or `chop` comes last.
        """
        if given := self._indexes_where(
            lambda each: each.is_fix and each.command.verb in RESULT_VERBS
        ):  # This is for a side pot.
            self.commands.insert(given[-1] + 1, replace(self.commands[given[-1]], command=right))
            return
        self._money_before_cards(right)
        ends = self._indexes_of(*SHOW_VERBS, *RESULT_VERBS)
        if not ends and not self.old.hand_over and not self.may_add:
            raise self._not_typed("result yet", f"To give it, type `{right.verb}` without `fix`.")
        if not ends:
            self._add(right)
            return
        last = self.commands[ends[-1]]
        places = [
            at
            for at in self._indexes_of(*SHOW_VERBS, *RESULT_VERBS, "none")
            if self._is_of_showdown(self.commands[at], last)
        ]
        showdown = [self.commands[at] for at in places if self.commands[at].command.word != "odds"]
        old_word = [each for each in showdown if each.command.verb in RESULT_VERBS][:1]
        rest = [
            each
            for each in showdown
            if each not in old_word and not (each.command.verb == "muck" and each.command.player in right.players)
        ]
        # A fee or the board may have followed the last hand. Only a round of in or out starts something new.
        later = self._indexes_where(lambda each: isinstance(each.waiting, InOrOut))
        end = next((at for at in later if at > places[-1]), len(self.commands))
        others = [each for at, each in enumerate(self.commands[:end]) if at not in places]
        word = replace(last, command=right, is_fix=True)
        self.commands = [*others, word, *rest, *old_word, *self.commands[end:]]

    @staticmethod
    def _is_of_showdown(played: TakenCommand, last: TakenCommand) -> bool:
        if played.command.verb == "none":
            return played.step is last.step and isinstance(played.step, Showing)
        return played.step is last.step or played.cards_first or not (played.step and last.step)

    def _money_before_cards(self, right: Command) -> None:
        """If cards were typed before any money, move the money ahead of the result.

        Otherwise the cards would decide the pot as soon as it was typed, before the new `win` or `chop`.
        """
        first = self._indexes_where(lambda each: each.cards_first)
        if not first:
            return
        if not (money := [at for at in self._indexes_of("middle", "totals", "pickup") if at <= first[-1] + 1]):
            fix = f"fix {self.transcript.hand} middle AMOUNT"
            raise Illegal("No money was typed for it.", f"Give that first: `{fix}`, or `totals` in place of `middle`.")
        at = money[0]
        if (command := self.commands[at].command).verb == "middle":
            shown = {self.commands[each].command.player for each in self._indexes_of("show")} | {*right.players}
            players = tuple(player for player in self.old.hand.players if player in shown)
            self._put(at, Command("pickup", word="showdown", clauses=(Clause("", players, command.amount or 0),)))
        declared = [each for each in self._indexes_of("declare") if each < at]
        self._replace_all([*declared, at], [self.commands[each] for each in (at, *declared)])


def _cards_of(command: Command) -> Cards:
    return command.cards or sum((clause.cards for clause in command.clauses), ())


def _checks(down: TakenCommand) -> list[TakenCommand]:
    """Expand `check down` into one check for each player. They are tied to no round, since none moves money."""
    return [
        TakenCommand(Command("check", by=action.player, opens=True), down.waiting, actions=(action,))
        for action in down.actions
    ]
