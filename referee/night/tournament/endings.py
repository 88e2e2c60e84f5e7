"""`payouts`, `bust` and `result`: a tournament's prizes, and its places as the dealer gives them."""

import re

from referee.errors import Illegal, Unreadable
from referee.language.command import Clause, Command
from referee.language.lines import words
from referee.language.names import typed
from referee.language.reader import Misspelt, Reader, each_once, without_ands
from referee.language.verbs import SEATED, TOURNAMENT, Saying, Verb
from referee.money.amounts import Player, plain, read_amount
from referee.night import deals
from referee.night.night import Night
from referee.night.tournament import prizes
from referee.night.tournament import spoken_endings as spoken
from referee.night.tournament.clock import in_a_tournament
from referee.night.tournament.entries import tell_the_pool
from referee.night.tournament.record import WHOLE
from referee.text import listed, when


def _read_payouts(read: Reader) -> Command:
    if not (given := read.rest()):
        raise Misspelt("The percentages or the amounts are missing.")
    text = " ".join(given)
    figures = [read_amount(figure) for figure in text.replace("/", " ").replace("%", " ").split()]
    if not figures or not all(figures) or figures != sorted(figures, reverse=True):
        raise Unreadable("Each prize must be above zero, and no larger than the one before it.")
    are_percents = "/" in text or "%" in text or figures == [WHOLE]
    return Command(word=when(are_percents, "percent"), clauses=tuple(Clause(amount=figure) for figure in figures))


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
        Saying("pay, payout, prize, split, percent, second, 2nd", spoken.payouts, spoken.PAYING, in_a_tournament),
        Saying("pay top, pay place, pay spot", spoken.paid_places, "out", in_a_tournament, sure=False),
    ),
)
def payouts(night: Night, command: Command) -> None:
    tournament, figures = night.running("payouts"), [clause.amount for clause in command.clauses]
    if tournament.is_in_the_money():
        raise Illegal("A prize has been won, so the payouts stand. Those who are left can `chop`.")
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
    """Read `bust`. `players` are those who are out, and each has a clause with those who knocked her out."""
    losers, beaten = read.players("by"), list[tuple[Player, tuple[Player, ...]]]()
    while losers:
        winners, following = _read_winners(read) if read.take("by") else ((), ())
        beaten += [(loser, winners) for loser in losers]
        losers = following
    players = each_once([loser for loser, _ in beaten])
    return Command(players=players, clauses=tuple(Clause(players=winners) for _, winners in beaten))


def _read_winners(read: Reader) -> tuple[tuple[Player, ...], tuple[Player, ...]]:
    """Read the names after `by`. Returns the winners, and those who are next out if another `by` follows."""
    before, names = len(read.words), read.players("by")
    if not read.at("by"):
        return names, ()
    if len(names) == 2:
        return names[:1], names[1:]
    after_commas = (read.raw[comma.end() :] for comma in re.finditer(",", read.raw))
    cuts = {before - len(without_ands(words(rest))) for rest in after_commas} & {*range(1, len(names))}
    if len(cuts) != 1:
        raise Unreadable("Put one comma before the next who is out, as in `bust Cy by Ann Bob, Dee by Bob`.")
    cut = cuts.pop()
    read.resolved.insert(cut - len(names), ",")
    return names[:cut], names[cut:]


_BUSTING = "out take send both together tournament in place home"


@Verb[Night](
    "bust",
    TOURNAMENT,
    _read_bust,
    "bust Bob | bust Bob by Ann | bust Bob Cy | bust Cy by Ann, Dee by Bob",
    "Out, in the lowest place left; those named together tie. `by` collects the bounty. It moves no chips.",
    when=SEATED,
    fits=in_a_tournament,
    players=lambda night: night.tournament.still_in if night.tournament else (),
    sayings=(
        Saying(
            "bust, busto, knock out, take out, eliminate, ko, kos, felt, lose last chip, send rail",
            spoken.knock_out,
            _BUSTING,
            in_a_tournament,
        ),
        Saying(
            "out, go out, gone",
            lambda talk, night: when(
                not any(t.role == "object" for t in talk.tokens) or "by" in talk.stems, spoken.knock_out(talk, night)
            ),
            "both together tournament in place",
            lambda night: night.tournament and not night.driver,  # In a hand, that is a fold.
            unless="sit step deal cash nip pop",
        ),
        Saying(
            "out him, out her, out bounty, bust him, bust her, bust bounty",
            spoken.out_and_by_whom,
            f"{_BUSTING} knock bust eliminate",
            lambda night: night.tournament and not night.driver,
            unless="sit step deal cash nip pop",
        ),
    ),
)
def bust(night: Night, command: Command) -> None:
    tournament, losers = night.running("bust"), command.players
    beaten = {loser: clause.players for loser, clause in zip(losers, command.clauses, strict=True)}
    winners = [player for by in beaten.values() for player in by]
    tournament.check_still_in([*losers, *winners])
    if both := next((player for player in winners if player in losers), None):
        raise Illegal(f"{both} cannot both go out and knock someone out.")
    if len(losers) == len(tournament.still_in):
        raise Illegal("That leaves nobody. If they share what is left, type `chop even`.")
    if tournament.bounty and not winners:
        raise Illegal(f"There is a bounty, so say who gets it: `bust {' '.join(map(typed, losers))} by NAME`.")
    for player in losers:
        deals.check_may_leave(night, player, "bust")
    if len(tournament.still_in) - len(losers) == 1:
        deals.require_no_game(night, "bust")
    prizes.put_out(night, tournament, [beaten])
    if len(losers) > 1:
        night.note(f"{listed(losers)} tie. If their stacks were unequal, `undo`, and put the shorter one out first.")
    deals.leave_game(night, losers)


def _read_result(read: Reader) -> Command:
    number = read.number() if read.peek().isdecimal() else None
    if number == 0:
        raise Misspelt("Tournaments are numbered from 1.")
    return Command(number=number or 0, players=read.players())


def _may_have_a_result(night: Night) -> bool:
    return bool(night.state.tournaments and not night.driver)


@Verb[Night](
    "result",
    TOURNAMENT,
    _read_result,
    "result Ann Dee Bob | result 1 Ann Dee",
    "The places from first down, also of a tournament that is over. The others follow, as they went out.",
    when=SEATED,
    fits=_may_have_a_result,
    players=lambda night: night.state.tournaments[-1].entrants if night.state.tournaments else (),
    sayings=(
        Saying("second, 2nd, runner", spoken.places, spoken.PLACING, _may_have_a_result),
        Saying("win tournament, first tournament", spoken.places, spoken.PLACING, _may_have_a_result, sure=False),
    ),
)
def result(night: Night, command: Command) -> None:
    night.check_had_a_tournament()
    numbered = {each.number: each for each in night.state.tournaments}
    if not (tournament := numbered.get(command.number or max(numbered))):
        raise Illegal(f"There is no tournament {command.number} tonight.")
    if tournament.deal or tournament.agreed:
        raise Illegal("A deal was made, so its prizes do not go by `result`. `undo` can go back to it.")
    if strangers := [player for player in command.players if player not in tournament.entrants]:
        raise Illegal(f"{listed(strangers)} did not enter tournament {tournament.number}.")
    if is_running := not tournament.is_over:
        deals.require_no_game(night, "result")
    named, places = command.players, tournament.places()
    # Those who have finished keep their order, by which a tie's odd cent goes.
    entrants = [player for player in (*places, *night.state.seats) if player in tournament.entrants]
    others = {player: places.get(player, 0) for player in entrants if player not in named}
    tournament.result = {player: place for place, player in enumerate(named, start=1)} | {
        player: len(named) + 1 + sum(other < place for other in others.values()) for player, place in others.items()
    }
    prizes.credit(night, tournament)
    if is_running:
        prizes.finish(night, tournament)
    else:
        prizes.tell_places(night, tournament, tournament.result)
