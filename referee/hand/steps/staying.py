"""The steps of games in which losers match the pot: declaring in or out, and comparing the hands that stayed."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from referee.errors import Illegal
from referee.hand.contest import Contest
from referee.hand.hand import Hand
from referee.hand.steps.paying import ante, match, stake, take_pot
from referee.hand.steps.showdown import Showing, Sizes
from referee.hand.steps.step import NOBODY, Ask, Step, Steps
from referee.language.command import Command
from referee.language.names import DECK_HAND, typed
from referee.language.options import Option, a_name, some_names, with_examples
from referee.language.reader import Reader, some_cards, some_players
from referee.language.talk.talk import Talk
from referee.language.verbs import STEPS, Saying, Verb
from referee.money.amounts import Player
from referee.text import cards_text, listed, when

if TYPE_CHECKING:
    from referee.hand.driver import Driver


def _read_in(read: Reader) -> Command:
    word = read.take("all", "none")
    return Command(word=word, players=read.players() if read and not word else ())


_STAYS = dict.fromkeys(["in", "stay", "hold", "play", "call", "keep"], "in")
_GOES = dict.fromkeys(["out", "drop", "fold", "pass", "bail", "muck"], "out")


def _declaring(driver: "Driver") -> bool:
    return isinstance(driver.step, InOrOut)


def _declarations_said(talk: Talk, driver: "Driver") -> str:
    """The plain line for a sentence about who is in or out, or nothing.

    It declares only for the players that it names. But `only Ann` puts all the others out, and so does a list of those
    who are in, in a game where all declare at once.
    """
    if any(token.stem == "except" for token in talk.tokens):
        way = (_STAYS | _GOES).get(talk.take(*_STAYS, *_GOES), "")
        others = [f"{name} {'out' if way == 'in' else 'in'}" for name in talk.names("except")]
        return when(others and talk.take("all") and talk.take("except"), "; ".join([*others, f"rest {way}"]))
    talk.pick(lambda token: token.amount == 100 * len(driver.hand.live))  # `all 5 in`
    only, groups = talk.take("only", "alone", "just"), talk.groups(_STAYS | _GOES | {"between": "in"})
    in_turn = isinstance(driver.step, InOrOut) and driver.step.in_turn
    if len(groups) == 1 and groups[0][0] == "in" and "rest" not in groups[0][1]:
        names = groups[0][1]
        if only or (len(names) > 1 and not in_turn):
            return f"in {' '.join(names)}"
    lines = [f"{name} {way}" for way, names in groups for name in names]
    if only and len(groups) == 1:
        lines.append("rest in")
    return "; ".join(sorted(lines, key=lambda line: line.startswith("rest ")))


def _stayers_said(talk: Talk, driver: "Driver") -> str:
    """The plain line for `Bob against Cy`, or for names alone. Those are not enough if players declare one by one."""
    names = talk.every_name("subject", "object", "versus", "between")
    is_bare = all(token.stem in ("and", ",") for token in talk.tokens)
    in_turn = isinstance(driver.step, InOrOut) and (driver.step.in_turn or driver.step.said)
    return when(names and not (is_bare and in_turn), f"in {' '.join(names)}")


IN = Verb["Driver"](
    "in",
    STEPS,
    _read_in,
    "in Ann Bob | in all | in none | Ann in",
    "Who stays; those who have not spoken are out. With the name in front, that player alone.",
    name_first="turn",
    sayings=(
        Saying(
            ", ".join([*_STAYS, *_GOES]),
            _declarations_said,
            "card only alone both still hand all rest declare gut",
            _declaring,
        ),
        Saying(
            "just, versus, head up, between, only, alone, ",
            _stayers_said,
            "in stay hold play gut versus",
            _declaring,
            as_answer=True,
        ),
        Saying("allin, all", "in all", only=_declaring),
        Saying("nobody", "in none", " ".join(_STAYS), _declaring),
    ),
)
OUT = Verb["Driver"]("out", STEPS, some_players, "Ann out", "This player does not stay.", name_first="argument")
DECK = Verb["Driver"](
    "deck",
    STEPS,
    some_cards,
    "deck Kd 4c",
    "The deck's hand, or the hand in the middle.",
    sayings=(Saying("deck, middle", "deck {cards}", "show turn card hand over"),),
)


class InOrOut(Step[list[Player]]):
    """Waits until everyone has declared in or out. The result is those who are in."""

    verbs = ("in", "out", "rest", "none")

    def __init__(self, hand: Hand, risk: str = "", *, in_turn: bool = False) -> None:
        super().__init__(hand)
        self.risk, self.in_turn = risk, in_turn
        self.said: dict[Player, bool] = {}
        at_once = "All declare at once, a chip in the fist for in."
        hand.cue("Each declares in or out in turn, from the dealer's left." if in_turn else at_once)

    def silent(self) -> tuple[Player, ...]:
        return tuple(player for player in self.hand.live if player not in self.said)

    def ask(self) -> Ask:
        cost, silent = self.hand.money(stake(self.hand, self.hand.pot)), self.silent()
        singly = [*(Option("in", by=player) for player in silent), Option("out", [a_name(silent)])]
        if not self.said:
            options = [Option("in", [some_names(silent)], example="in NAMES"), *singly, NOBODY]
            return Ask(f"Who is in? Losing costs {cost}{self.risk}", options)
        options = with_examples(singly, {way: f"{typed(silent[0])} {way}" for way in ("in", "out")})
        options += [*(Option("rest", [way], example=f"rest {way}") for way in ("out", "in")), Option("none")]
        return Ask(f"{listed(silent)} to declare. Losing costs {cost}{self.risk}", options)

    def take(self, command: Command) -> None:
        hand, named = self.hand, (command.by, *command.players) if command.by else command.players
        if command.verb == "rest" and command.word not in ("in", "out", "muck"):
            raise Illegal("Nobody bets here. Type `rest in` or `rest out`.")
        if command.verb == "in" and not (named or command.word):
            raise Illegal("Who is in? Type `in NAMES`, `in all` or `none`.")
        hand.check_in(named)
        for player in named:
            if self.said.setdefault(player, command.verb == "in") != (command.verb == "in"):
                raise Illegal(
                    f"{player} has already declared.", f"To correct it: `fix {typed(player)} {command.verb}`."
                )
        if command.verb != "out" and not (command.by and len(named) == 1 and not command.word):
            self.said |= dict.fromkeys(self.silent(), command.word in ("all", "in"))
        if self.silent():
            hand.reply(f"{listed(named)}: {command.verb}.")
            return
        self.result, self.done = [player for player in hand.live if self.said[player]], True
        for player in hand.live:
            hand.record(player, "in" if self.said[player] else "out")
        hand.reply(f"In: {listed(self.result)}.")


class Finding(Struct, frozen=True):
    """The winners and losers of a comparison. There are no winners when the deck has the best hand."""

    winners: list[Player]
    losers: list[Player]


class Comparison(Showing[Finding]):
    """Finds the best hand among those who stayed, and moves no chips. A tie with the deck's hand loses."""

    verbs = (*Showing.verbs, "deck")

    def __init__(
        self,
        hand: Hand,
        stayers: Sequence[Player],
        contest: Contest,
        *,
        deck: int = 0,
        sizes: Sizes | None = None,
        private: bool = False,
        no_muck: str = "",
        no_word: str = "",
    ) -> None:
        super().__init__(hand, [*stayers, DECK_HAND] if deck else stayers, sizes)
        self.stayers, self._contest, self.private = stayers, contest, private
        self.no_muck, self.no_word = no_muck, no_word
        if deck:
            hand.cards.holds[DECK_HAND] = deck
        if private:
            hand.cue(f"{listed(stayers)} swap hands face down; nobody else may see them.")

    def contest(self) -> Contest:
        return self._contest

    def finished(self) -> bool:
        if self.done:
            return True
        left = [player for player in self.among if player not in self.mucked]
        if len(left) == 1:
            self._set_result(left)
        elif not (self.unseen() or self.boards_missing()):
            self._read_the_cards(left)
        return self.done

    def take_tables_word(self, command: Command) -> None:
        if {clause.word for clause in command.clauses} - {self._contest.sides[0].name}:
            raise Illegal("This pot is not split high and low. Type `win NAME`, or `chop` for a tie.")
        self._set_result([player for player in self.among if player in command.players])

    def _read_the_cards(self, left: list[Player]) -> None:
        hand = self.hand
        read = self.read_hands()
        shown = read.shown(hand.number, hand.game, self.mucked)
        if self.private:
            hand.remember(replace(shown, private=True))
        else:
            hand.tell(shown)
        self._set_result(read.in_odd_chip_order(read.winners(left)[0]))

    def _set_result(self, best: Sequence[Player]) -> None:
        winners = [] if DECK_HAND in best else list(best)
        self.result = Finding(winners, [p for p in self.stayers if p not in winners])
        self.done = True
        if not winners:
            self.hand.result(f"The deck wins{' the tie' * (len(best) > 1)}, and the pot stays.")


def settle(hand: Hand, found: Finding, doubled: Sequence[Player] = ()) -> None:
    """Pay the pot to the winners, and make each loser match it."""
    pot = hand.pot
    if found.winners:
        take_pot(hand, found.winners, capped=True)
    match(hand, found.losers, pot, doubled)


def take_unseen(hand: Hand, player: Player) -> None:
    take_pot(hand, [player], f"Only {player} is in, and need not show.", capped=True)


def nobody_stays(hand: Hand) -> None:
    """Announce that the pot carries over, and take new antes if `reante` is on."""
    hand.result("Nobody is in, so the pot carries over.")
    if hand.rules.reante:
        ante(hand, again=True)


def against_the_deck(hand: Hand, player: Player, count: int) -> None:
    hand.cue(f"{player} is alone, and must beat the deck: turn {cards_text(count)} off the top.")


def compare_and_match(hand: Hand, stayers: Sequence[Player]) -> Steps[None]:
    """End a hand in the usual way: a lone stayer takes the pot, or else the hands are compared and losers match it."""
    if len(stayers) == 1:
        take_unseen(hand, stayers[0])
    else:
        settle(hand, (yield from Comparison(hand, stayers, hand.contest(hand.cards.holds[stayers[0]]))))


def score_point(hand: Hand, winners: Sequence[Player], goal: int) -> list[Player]:
    """Give each winner a point. Returns those who have now reached the goal."""
    points = hand.carry.points
    for player in winners:
        points[player] = points.get(player, 0) + 1
    hand.winners += winners
    standing = hand.points_so_far()
    hand.result(f"{listed(winners)} score{'s' * (len(winners) == 1)}. Points: {standing}; {goal} take the pot.")
    return [player for player in winners if points[player] >= goal]
