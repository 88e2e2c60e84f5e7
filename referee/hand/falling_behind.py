"""Verbs that skip ahead in a hand: `show`, `win` and `chop` before the showdown; `middle`, `done`, `drop`, `stand`."""

import re

from msgspec.structs import replace

from referee.cards.card import read_cards, spell
from referee.errors import Ambiguous, Illegal
from referee.hand.driver import Driver
from referee.hand.join_late import deal_afresh, pick_up, pick_up_this_round
from referee.hand.point_totals import read_total
from referee.hand.steps.betting import Betting
from referee.hand.steps.paying import pay_last_one
from referee.hand.steps.showdown import (
    Showdown,
    Showing,
    at_a_share,
    players_of_a_share,
    read_share,
    show_option,
    side_names,
    win_options,
)
from referee.language.command import Clause, Command, Name
from referee.language.names import DECK_HAND, typed
from referee.language.options import Amount, Option, a_name, some_names
from referee.language.reader import Reader, a_player, an_amount, are_cards, each_once, names_with_amounts, nothing
from referee.language.talk.talk import ANY, Talk
from referee.language.verbs import BETTING, GAME, STEPS, Saying, Verb
from referee.money.amounts import Player, looks_like_amount, plain
from referee.text import listed, when


def _read_show(read: Reader) -> Command:
    """Read one player's hand, up to the next name that cannot be cards. A `|` divides the hand into rows."""

    def ends(word: str) -> bool:
        is_cards = are_cards(word) and not (word.lower() == "joker" and read.names.whole(word))
        return word == "|" or (read.could_be_name(word) and not is_cards)

    player = read.name()
    has = read.spelling == "has" or (read.peek() == "has" and bool(read.pop("A word")))
    stands_alone = len(read.words) == 1 or read.peek(1) == "points" or (read.words[1:] and ends(read.words[1]))
    if stands_alone and read.peek(1) != "|" and (total := read_total(read.peek())) is not None:
        return _read_number(read, player, total, has)
    read.words = [
        part for word in read.words for part in ([word] if word[0] == '"' else re.split(r"(\|)", word)) if part
    ]
    rows = [read.cards(ends)]
    while read.peek() == "|":
        read.resolved.append(read.pop("A bar"))
        rows.append(read.cards(ends) if read and not ends(read.words[0]) else ())
    clauses = tuple(Clause(cards=row) for row in rows) if rows[1:] else ()
    return Command(players=(player,), cards=sum(rows, ()), clauses=clauses)


def _read_number(read: Reader, player: Player, total: int, has: bool) -> Command:
    """Read a hand that is one number. `27` may be a total or two cards, so both are kept until the game is known."""
    word = read.pop("A total")
    if read.peek() == "points" or not are_cards(word):
        read.resolved.append(word)
        read.take("points")
        return Command(players=(player,), amount=total)
    cards = read_cards(word)
    if len(word) > 2 or (len(cards) == 1 and not has):  # `345` is three cards, and `show Ann 7` her last one.
        read.resolved.append(spell(cards))
        return Command(players=(player,), cards=cards)
    read.resolved += ["has", word] if len(cards) == 1 else [word]
    return Command(players=(player,), cards=cards, amount=total)


def as_total_or_cards(driver: Driver, command: Command) -> Command:
    """Settle a `show` of one number: it is a total in a game of points, and cards in any other."""
    if command.verb != "show" or command.amount is None:
        return command
    start = ("show", Name(command.player))
    if driver.hand.takes_totals:
        return replace(command, cards=(), line=(*start, plain(command.amount), "points"))
    if not command.cards:
        raise Illegal(
            f"One total does not decide {driver.game.title}.", f"Type the cards: `show {typed(command.player)} CARDS`."
        )
    return replace(command, amount=None, line=(*start, spell(command.cards)))


def _contender(read: Reader) -> Player:
    return DECK_HAND if read.take("deck", "middle") else read.name()


def _read_win(read: Reader) -> Command:
    only = read.take("side")
    if not (read.at("high", "low") or (read.peek(1) and at_a_share(read))):
        winner = _contender(read)
        if read and read.peek() not in ("high", "low"):
            a, b = typed(winner), typed(_contender(read))
            raise Ambiguous(f"Is that a tie or a split? Type `chop {a} {b}`, or `win high {a} low {b}`.")
        return Command(players=(winner,), word=only)
    halves: list[Clause] = []
    while read and read.peek() not in (said := {clause.word for clause in halves}):
        read.at(*sorted({"high", "low"} - said))
        halves.append(Clause(read_share(read), players_of_a_share(read, "high", "low")))
    named = dict.fromkeys(player for half in halves for player in half.players)
    return Command(players=tuple(named), clauses=tuple(halves), word=only)


def _read_chop(read: Reader) -> Command:
    if read.peek(1) and looks_like_amount(read.peek(1)) and read.could_be_name(read.words[0]):
        return Command("chop-pool", clauses=names_with_amounts(read))  # A tournament's deal.
    if read.take("by"):
        return Command(word=read.keyword("odds"))
    tied = [_contender(read), _contender(read)]
    while read:
        tied.append(_contender(read))
    return Command(players=each_once(tied))


_SHOWING = (
    "card hand pocket pair over up down lay open face suited hole both all broadway wheel straight flush twopair trip "
    "set boat full house quad nut top"
)


def _show_said(talk: Talk, driver: Driver) -> str:
    """The plain line for a name and cards with no verb, or nothing. `Ann 85` counts as cards only at a showdown."""
    if not _at_a_showdown(driver) and any(token.text.isdigit() for token in talk.tokens):
        return ""
    cards, who = talk.cards(), talk.name("subject") or talk.name("for")
    return when(cards and who, f"show {who} {cards}")


@Verb[Driver](
    "show shows",
    GAME,
    _read_show,
    "show Ann As 2c Ac Ks | show Ann KK9 Bob AQ2 | show Ann As4dKc|2c7h9sJd",
    "Hands, in any order; cards before a bar are face down. If no bet has been typed they are ruled at once, and the "
    "money can follow. In a game of points, `Ann has 27` gives a total.",
    phrases=("has",),
    name_first="argument",
    repeats=True,
    fits=lambda driver: _cards_may_come_first(driver),
    options=lambda driver: [
        show_option(driver.hand, player, driver.game.sizes, driver.hand.contest(5)) for player in driver.hand.live
    ],
    sayings=(
        Saying(
            "show, reveal, table, flip, turn over, turn up, roll over, expose, hold, have, get, open, turn",
            "show {who} {cards}",
            _SHOWING,
        ),
        Saying("", _show_said, _SHOWING),
    ),
)
def show(driver: Driver, command: Command) -> None:
    if not _cards_may_come_first(driver):
        advice = " To skip the betting, type `check down` or `totals`." * driver.hand.betting
        raise driver.misfit(command, advice)
    hand = deal_afresh(driver, "cards first")
    hand.tracked, hand.skipping = "cards only", True
    driver.start()
    driver.take_step(command)


def _cards_may_come_first(driver: Driver) -> bool:
    """Whether hands may be shown straight after the deal, with the money typed later or never."""
    barred = driver.game.unseen or driver.game.matches or driver.progress.carry.hands
    return driver.just_dealt and driver.hand.betting and not barred


@Verb[Driver](
    "middle",
    GAME,
    an_amount,
    "middle 85",
    "With only cards: split this much among those who have shown. During the betting: `pickup` of this round, with "
    "those who are still in.",
    fits=lambda driver: driver.hand.cards_first and len(driver.hand.cards.shown) > 1,
    options=lambda driver: [Option("middle", [Amount(driver.rules.chip, driver.rules.chip)])],
    sayings=(
        Saying("pot, middle, ", "middle {amount:before after of in}", "in total split", as_answer=True),
        Saying("pot, middle", "middle {amount}", "in total", lambda driver: driver.hand.betting, sure=False),
    ),
)
def middle(driver: Driver, command: Command) -> None:
    hand = driver.hand
    if isinstance(driver.step, Betting):
        pick_up_this_round(driver, driver.step, command.amount or 0)
        return
    if not hand.cards_first:
        raise driver.misfit(command, " `pickup showdown 85 NAMES` gives the pot.")
    if len(shown := tuple(player for player in hand.live if player in hand.cards.shown)) < 2:
        raise Illegal("`middle` is split among those who have shown. Show another hand first.")
    pick_up(driver, Command("pickup", word="showdown", clauses=(Clause("", shown, command.amount or 0),)))


@Verb[Driver](
    "done",
    GAME,
    nothing,
    "done",
    "With only cards: log the ruling, and move no chips. The next `deal` does the same.",
    fits=lambda driver: driver.hand.cards_first,
)
def done(driver: Driver, command: Command) -> None:
    hand, step = driver.hand, driver.step
    if not (hand.cards_first and isinstance(step, Showdown)):
        raise driver.misfit(command)
    if ruling := step.so_far():
        hand.remember(ruling.shown)
        hand.winners += ruling.winners
    hand.result(f"Hand {hand.number}: {ruling.shares if ruling else 'There was no ruling.'} No chips move.")
    driver.hand_over = True


def _in_the_betting(driver: Driver) -> bool:
    """Whether there is betting for `win` or `chop` to skip. In a matching game, only once it is known who stays."""
    return bool(driver.hand.stayed) or (driver.game.one_betting_hand and not driver.hand.cards_first)


def _may_name_winner(driver: Driver) -> bool:
    return _in_the_betting(driver) and not set(driver.hand.contenders) <= set(driver.hand.cards.shown)


_WINNING = (
    "middle give win take pot hand down in all lot whole everything both best nolow uncontested money way rest "
    "flush straight pair twopair trip set boat full house quad kicker nut ace king queen jack better bigger higher"
)


def _skip_to_the_showdown(driver: Driver, command: Command) -> None:
    """Carry out a `win` or `chop` that is typed during the betting.

    The named players call, and the others fold. A player stays in if she is all-in, or is in a side pot that no named
    player can win.
    """
    hand, step = driver.hand, driver.step
    if not _in_the_betting(driver) or command.word:
        raise driver.misfit(command)
    hand.check_in(command.players)
    if isinstance(step, Betting):
        step.call_for(command.players)
    all_in = [player for player in command.players if not hand.behind(player)]
    reach = max(hand.matched.get(player, 0) for player in command.players)
    out_of_reach = {
        player for pot in hand.earlier if not set(pot.eligible) & set(command.players) for player in pot.eligible
    }
    if len(all_in) == len(command.players):
        out_of_reach |= {player for player in hand.live if hand.matched.get(player, 0) > reach}
    folding = [p for p in hand.live if hand.behind(p) and p not in command.players and p not in out_of_reach]
    for player in folding:
        hand.live.remove(player)
        hand.record(player, "fold")
    hand.reply(
        "The rest was not typed" + (f", so {listed(folding)} fold{'s' * (len(folding) == 1)}." if folding else ".")
    )
    hand.skipping, hand.joins_at = True, None
    hand.not_all_typed()
    driver.untouched = False
    driver.advance()
    if not driver.hand_over and not driver.waits_for(command.verb):
        driver.pass_over()  # A declaration.
    if not driver.hand_over:
        driver.take_step(command)


def _at_a_showdown(driver: Driver) -> bool:
    return isinstance(driver.step, Showing)


def _halves_said(talk: Talk, driver: Driver) -> str:
    stems, halves = {token.stem for token in talk.tokens}, talk.groups({"high": "high", "low": "low"})
    if len(halves) == 1 and "have" in stems and "nolow" not in stems:  # `Bob has a low` gives away no pot.
        return ""
    if len(halves) == 1 and stems <= {"", "high"}:  # `Hi Cy`
        return ""
    if len(dict(halves)) != len(halves) or any("rest" in names for _, names in halves):
        return ""
    return when(halves, "win " + " ".join(f"{half} {' '.join(names)}" for half, names in halves))


def _beats_said(talk: Talk, driver: Driver) -> str:
    """The plain line for `Ann beats Bob`, or nothing if someone else could still win."""
    winner, losers = talk.name("subject"), talk.names("object", "over")
    others = [player for player in driver.step.ask().players if typed(player) not in (winner, *losers)]
    return when(winner and not (losers and others), f"win {winner}")


WIN = Verb[Driver](
    "win wins",
    GAME,
    _read_win,
    "win Ann | win high Ann low Bob Cy | win side high Bob low Cy | win high Ann spade Bob | win deck",
    "Name the winner, without cards or the rest of the betting. `side`: only the last side pot.",
    name_first="argument",
    run=_skip_to_the_showdown,
    fits=_may_name_winner,
    options=lambda driver: win_options(
        driver.hand.contenders, side_names(driver.hand) if driver.game.way == "hilo" else ()
    ),
    conditional=("side", "high", "low", "deck", "middle"),
    sayings=(
        Saying(
            "win, take it, take pot, take down, take lot, take hand, scoop, collect, drag, rake, have best, best hand, "
            "get pot, get lot",
            "win {who}",
            _WINNING,
        ),
        Saying("give, ship, push, pot, award, slide, send", "win {who:to}", f"{_WINNING} over"),
        Saying("win is, win", "win {who:object}", "hand pot", unless="over against versus"),
        Saying("good", "win {who}", _WINNING, _at_a_showdown, unless="thank cheer"),  # That declines a drink.
        Saying("best, ftw, have it, get it, take, high low, both, pot", "win {who}", _WINNING, _at_a_showdown),
        Saying("ship, push, award", "win {who:object}", _WINNING, _at_a_showdown),
        Saying("go, all, to", "win {who:to object}", _WINNING, _at_a_showdown),
        Saying("that is", "win {who:object}", only=_at_a_showdown, sure=False),
        Saying("beat, over", _beats_said, f"{_WINNING} them", _at_a_showdown),
        Saying("high, low", _halves_said, f"{_WINNING} split share chop tie half side nolow quarter good wheel"),
        Saying("deck win, deck take, middle win", "win deck", "hand pot"),
    ),
)


def _tie_said(talk: Talk, driver: Driver) -> str:
    """The plain line for a sentence about a tie, or nothing. With no names, it means the only two who are left."""
    left = [typed(player) for player in driver.step.ask().players] if _at_a_showdown(driver) else []
    all_of_them = talk.pick(lambda token: token.amount == 100 * len(left)), talk.take("all")
    names = talk.every_name(ANY) or (left if len(left) == 2 or any(all_of_them) else [])
    return when(len(names) > 1, f"chop {' '.join(names)}")


CHOP = Verb[Driver](
    "chop",
    GAME,
    _read_chop,
    "chop Ann Bob | chop by odds",
    "Split the pot between these players. `by odds`: after an all-in, pay each shown hand its exact share. "
    "For a tournament's deal, see `help chop-pool`.",
    run=_skip_to_the_showdown,
    fits=_may_name_winner,
    slow=lambda command: command.word == "odds",
    options=lambda driver: [Option("chop", [some_names(driver.hand.contenders, 2)])],
    conditional=("by", "deck", "middle"),
    sayings=(
        Saying(
            "chop, split, tie, share, draw, halve, dead heat, same hand, both win, push",
            _tie_said,
            "pot hand up between both even evenly half all same",
        ),
        Saying("chop odds, chop equity, split odds, split equity, odds deal", "chop by odds", "by pot"),
    ),
)


@Verb[Driver](
    "drop drops",
    BETTING,
    a_player,
    "drop Ann",
    "Out of the hand at once, out of turn: a dead hand, or a price that the player will not pay.",
    name_first="argument",
    fits=lambda driver: driver.hand.betting and not driver.just_dealt,
    options=lambda driver: [Option("drop", [a_name(driver.hand.live)])],
    sayings=(Saying("dead hand, kill hand, foul hand", "drop {who:any}", "out"),),
)
def drop(driver: Driver, command: Command) -> None:
    hand, player = driver.hand, command.player
    if not (driver.game.one_betting_hand or hand.betting):
        raise driver.misfit(command)
    hand.check_in([player])
    driver.step.drop(player)
    hand.record(player, "drop")
    hand.reply(f"{player} is out of the hand.")
    driver.untouched = False
    hand.not_all_typed()
    if len(hand.live) == 1 and not hand.betting:
        pay_last_one(hand)
        driver.hand_over = True


@Verb[Driver](
    "stand stands",
    STEPS,
    a_player,
    "Ann stands",
    "This player takes no new card.",
    name_first="argument",
    fits=lambda driver: False,
    looks=lambda driver, command: (
        not (driver.waits_for("stand") or driver.hand.aside("stand")) or not set(command.players) <= {*driver.hand.live}
    ),
    sayings=(
        Saying("stand, pat, keep, replace not, draw not, swap not, card no", "{each} stand", "pat card hand all"),
        Saying("good, pass, no, stay, stick, hold", "{each} stand", "pat", as_answer=True),
        Saying("xx", "{who} stand"),
    ),
)
def stand(driver: Driver, command: Command) -> None:
    """Acknowledge a `stand` that no step is waiting for: after the first draw, or from a player who has folded."""
    hand, player = driver.hand, command.player
    hand.check_in([player], hand.players)
    if player in hand.live and not hand.aside("none"):
        raise driver.misfit(command)
    hand.reply(f"{player} stands." if player in hand.live else f"{player} is out of this hand.")
