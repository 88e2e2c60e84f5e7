"""How a tournament ends: its payouts, knock-outs by the dealer's word, and deals."""

import re

from msgspec.structs import replace

from referee.calculators.icm import equities
from referee.errors import Illegal, Unreadable
from referee.language.command import Clause, Command
from referee.language.names import typed
from referee.language.reader import Misspelt, Reader, nothing
from referee.language.talk.talk import ANY, Talk
from referee.language.verbs import SEATED, TOURNAMENT, Saying, Verb
from referee.money.amounts import Money, Player, plain, read_amount
from referee.money.bank import STACK, Listing
from referee.money.pots import divide, in_proportion
from referee.night import deals
from referee.night.night import Night
from referee.night.tournament import prizes
from referee.night.tournament.clock import in_a_tournament
from referee.night.tournament.entries import tell_the_pool
from referee.night.tournament.record import WHOLE, Tournament
from referee.text import ordinal, when


def _read_payouts(read: Reader) -> Command:
    if not (words := read.rest()):
        raise Misspelt("The percentages or the amounts are missing.")
    text = " ".join(words)
    figures = [read_amount(figure) for figure in text.replace("/", " ").replace("%", " ").split()]
    if not figures or not all(figures) or figures != sorted(figures, reverse=True):
        raise Unreadable("Each prize must be above zero, and no larger than the one before it.")
    are_percents = "/" in text or "%" in text or figures == [WHOLE]
    return Command(word=when(are_percents, "percent"), clauses=tuple(Clause(amount=figure) for figure in figures))


def _percentages(talk: Talk, night: Night) -> str:
    """`pay 60/30/10`, or `top two get paid, 70 and 30 percent`."""
    slashed = talk.pick(lambda token: re.fullmatch(r"\d+(/\d+)+", token.text))
    figures = [*talk.amounts(ANY), *(slashed.text.split("/") if slashed else ())]
    figures = figures[1:] if figures[:1] == [str(len(figures) - 1)] else figures
    return when(figures[1:] and sum(map(read_amount, figures)) == WHOLE, f"payouts {'/'.join(figures)}")


@Verb[Night](
    "payouts payout",
    TOURNAMENT,
    _read_payouts,
    "payouts 50/30/20 | payouts 100 60 40",
    "The prizes: percentages with slashes, or amounts that add up to the pool.",
    when=SEATED,
    fits=in_a_tournament,
    sayings=(
        Saying("win take all", "payouts 100", only=in_a_tournament),
        Saying("pay, payout, prize, split", _percentages, "percent top place out spot structure", in_a_tournament),
    ),
)
def payouts(night: Night, command: Command) -> None:
    tournament, figures = night.running("payouts"), [clause.amount for clause in command.clauses]
    if tournament.is_in_the_money():
        raise Illegal("Somebody is out in a paid place, so the payouts stand. Those who are left can `chop`.")
    if len(figures) > len(tournament.entrants):
        raise Illegal(f"That pays {len(figures)} places, and only {len(tournament.entrants)} have entered.")
    if command.word and sum(figures) != WHOLE:
        raise Illegal(f"Those percentages add up to {plain(sum(figures))}, and not to 100.")
    if not command.word and sum(figures) != tournament.pool:
        percents = when(sum(figures) == WHOLE, f" For percentages, type `payouts {'/'.join(map(plain, figures))}`.")
        raise Illegal(
            f"Those add up to {night.money(sum(figures))}, and the pool is {night.money(tournament.pool)}.{percents}"
        )
    tournament.percents, tournament.amounts = (figures, []) if command.word else ([], figures)
    prizes.credit(night, tournament)
    tell_the_pool(night, tournament)


def _read_bust(read: Reader) -> Command:
    players = read.players("by")
    return Command(players=players, clauses=(Clause(players=read.players()),) if read.take("by") else ())


def _knocking_out(talk: Talk, night: Night) -> str:
    """`Ann knocks out Fran`, `Fran is knocked out by Ann`, or just `Fran is out`.

    A place that is said must be right.
    """
    assert night.tournament
    subjects, objects = talk.names("subject"), talk.names("object")
    losers, winners = (objects, subjects) if objects else (subjects, talk.names("to"))
    is_active = talk.stems & {"eliminate", "ko", "felt", "knock", "take", "get", "stack"} and not (objects or winners)
    if is_active and not any(token.text.lower().endswith(("ed", "'d", "kod")) for token in talk.tokens):
        return ""  # `Ann knocks him out`.
    place = len(night.tournament.still_in) - len(losers) + 1
    talk.pick(lambda token: token.text.lower() == ordinal(place) or (place < 10 and token.stem == _PLACES[place]))
    if not talk.stems.isdisjoint(_PLACES) or (objects and subjects and talk.stems & {",", "then"}):
        return ""
    return when(losers, f"bust {' '.join(losers)}" + when(winners, f" by {' '.join(winners)}"))


_PLACES = ("zeroth", "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_BUSTING = "out take send both together tournament in place home"


@Verb[Night](
    "bust",
    TOURNAMENT,
    _read_bust,
    "bust Bob | bust Bob by Ann | bust Bob Cy",
    "Out, in the lowest place left; those named together tie. `by` collects the bounty. It moves no chips.",
    when=SEATED,
    fits=in_a_tournament,
    players=lambda night: night.tournament.still_in if night.tournament else (),
    sayings=(
        Saying(
            "bust, busto, knock out, take out, eliminate, ko, kos, felt, lose last chip, send rail",
            _knocking_out,
            _BUSTING,
            in_a_tournament,
        ),
        Saying(
            "out, go out, gone",
            lambda talk, night: when(
                not any(t.role == "object" for t in talk.tokens) or "by" in talk.stems, _knocking_out(talk, night)
            ),
            "both together tournament in place",
            lambda night: night.tournament and not night.driver,  # In a hand, that is a fold.
            unless="sit step deal cash nip pop",
        ),
    ),
)
def bust(night: Night, command: Command) -> None:
    tournament, losers = night.running("bust"), command.players
    winners = command.clauses[0].players if command.clauses else ()
    tournament.check_still_in([*losers, *winners])
    if both := next((player for player in winners if player in losers), None):
        raise Illegal(f"{both} cannot both go out and knock someone out.")
    if len(losers) == len(tournament.still_in):
        raise Illegal("That leaves nobody. If they share what is left, type `chop even`.")
    if tournament.bounty and not winners:
        raise Illegal(f"There is a bounty, so say who gets it: `bust {' '.join(map(typed, losers))} by NAME`.")
    for player in losers:
        deals.make_free(night, player, "bust")
    if len(tournament.still_in) - len(losers) == 1:
        deals.end_game_for(night, "bust")
    prizes.put_out(night, tournament, [dict.fromkeys(losers, winners)])
    deals.leave_game(night, losers)


def _stacks(night: Night, tournament: Tournament, *, must_add_up: bool) -> dict[Player, Money]:
    """The stacks of those who are left, in seat order."""
    chips, left = night.tournament_chips, tournament.still_in
    stacks = {player: chips.balance(STACK, player) for player in night.state.seats if player in left}
    if must_add_up and (sum(stacks.values()) != tournament.in_play or min(stacks.values()) < 0):
        have, wanted = chips.money(sum(stacks.values())), chips.money(tournament.in_play)
        raise Illegal(f"The stacks add up to {have}, and {wanted} are in play. Type `count NAME CHIPS` for each.")
    return stacks


def _by_icm(night: Night, stacks: dict[Player, Money], left: list[Money]) -> list[Money]:
    found = equities(list(stacks.values()), left)
    if found.samples:
        night.note(f"With so many players this is not exact, but from {found.samples:,} sampled tournaments.")
    return in_proportion(sum(found.amounts), found.amounts, night.unit) if any(found.amounts) else found.amounts


@Verb[Night](
    "icm",
    TOURNAMENT,
    nothing,
    "icm",
    "What each stack is worth in prize money.",
    when=SEATED,
    fits=in_a_tournament,
    looks=lambda *_: True,
    sayings=(
        Saying("icm, equity", "icm", "number value", in_a_tournament, unless="chop deal split", is_question=True),
    ),
)
def icm(night: Night, command: Command) -> None:
    tournament = night.running("icm")
    prizes.check_amounts(night, tournament)
    stacks, chips = _stacks(night, tournament, must_add_up=False), night.tournament_chips
    worth = _by_icm(night, {p: max(0, stack) for p, stack in stacks.items()}, tournament.prizes()[: len(stacks)])
    rows = [[p, chips.money(stack), night.money(each)] for (p, stack), each in zip(stacks.items(), worth, strict=True)]
    night.bank.events.append(Listing(rows, right=(1, 2)))
    if sum(stacks.values()) != tournament.in_play:
        night.note(f"These are not the {chips.money(tournament.in_play)} in play. `count` sets them.")


def _read_deal(read: Reader) -> Command:
    """The parser has taken a phrase like `chop icm` for the verb, so its last word is read from what was typed."""
    ways = ("icm", "chips", "even")
    return Command(word=read.raw.lower() if not read and read.raw.lower() in ways else read.keyword(*ways))


def _dealing(talk: Talk, night: Night) -> str:
    way = talk.take("icm", "chip", "stack", "even", "evenly", "equally")
    return when(way, f"chop {'icm' if way == 'icm' else 'chips' if way in ('chip', 'stack') else 'even'}")


@Verb[Night](
    "chop-pool",
    TOURNAMENT,
    _read_deal,
    "chop icm | chop chips | chop even",
    "Those who are left end the tournament by a deal. `chips`: each gets the lowest prize left, and the rest goes by "
    "stacks.",
    phrases=("chop icm", "chop chips", "chop even"),
    when=SEATED,
    fits=lambda night: night.tournament and not night.driver,
    sayings=(
        Saying(
            "chop, split, deal icm, deal chip, deal even",
            _dealing,
            "by count make agree prize pool money rest up all deal",
            lambda night: night.tournament and not night.driver,
        ),
    ),
)
def chop(night: Night, command: Command) -> list[Command]:
    tournament = night.running(f"chop {command.word}")
    deals.end_game_for(night, f"chop {command.word}")
    prizes.check_amounts(night, tournament)
    stacks = _stacks(night, tournament, must_add_up=command.word != "even")
    left = tournament.prizes()[: len(stacks)]
    if command.word == "icm":
        amounts = _by_icm(night, stacks, left)
    elif command.word == "chips":
        least = left[-1] if len(left) == len(stacks) else 0
        amounts = [
            least + part for part in in_proportion(sum(left) - least * len(stacks), list(stacks.values()), night.unit)
        ]
    else:
        amounts = divide(sum(left), len(stacks), night.unit)
    places = [1 + sum(other > stack for other in stacks.values()) for stack in stacks.values()]
    tournament.deal = dict(zip(stacks, zip(places, amounts, strict=True), strict=True))
    prizes.credit(night, tournament)
    prizes.finish(night, tournament)
    return [replace(command, line=("chop", command.word))]
