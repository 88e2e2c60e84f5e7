"""Deals among those who are left in a tournament, and what their stacks are worth."""

from collections.abc import Sequence

from msgspec.structs import replace

from referee.calculators.icm import equities
from referee.errors import Illegal
from referee.language.command import Clause, Command
from referee.language.reader import Reader, names_with_amounts, nothing
from referee.language.verbs import SEATED, TOURNAMENT, Saying, Verb
from referee.money.amounts import Money, Player
from referee.money.bank import STACK, Listing
from referee.money.pots import divide, in_proportion
from referee.night import deals
from referee.night.night import Night
from referee.night.tournament import prizes
from referee.night.tournament import spoken_endings as spoken
from referee.night.tournament.clock import in_a_tournament
from referee.night.tournament.record import Tournament
from referee.text import listed

_WAYS = ("icm", "chips", "even")


def _stacks(night: Night, tournament: Tournament) -> dict[Player, Money]:
    """The stacks of those who are left, in seat order."""
    chips, left = night.tournament_chips, tournament.still_in
    return {player: max(0, chips.balance(STACK, player)) for player in night.state.seats if player in left}


def _by_icm(night: Night, stacks: list[Money], left: list[Money]) -> list[Money]:
    found = equities(stacks if any(stacks) else [1] * len(stacks), left)
    if found.samples:
        night.note(f"With so many players this is not exact, but from {found.samples:,} sampled tournaments.")
    return in_proportion(sum(found.amounts), found.amounts, night.unit) if any(found.amounts) else found.amounts


def _by_chips(stacks: list[Money], left: list[Money], unit: Money) -> list[Money]:
    """Share the prizes by stacks. Each gets the lowest prize first, and nobody gets more than first prize."""
    least = left[-1] if len(left) == len(stacks) else 0
    amounts, sharing = [least] * len(stacks), list(range(len(stacks)))
    rest = sum(left) - sum(amounts)
    while True:
        weights = [stacks[at] for at in sharing]
        parts = in_proportion(rest, weights if any(weights) else [1] * len(weights), unit)
        if least + max(parts) <= left[0] or len(sharing) == 1:
            for at, part in zip(sharing, parts, strict=True):
                amounts[at] += part
            return amounts
        amounts[sharing.pop(parts.index(max(parts)))] = left[0]
        rest -= left[0] - least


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
    stacks, chips = _stacks(night, tournament), night.tournament_chips
    worth = _by_icm(night, list(stacks.values()), tournament.prizes_left())
    rows = [
        [player, chips.money(stack), night.money(each + tournament.agreed.get(player, 0))]
        for (player, stack), each in zip(stacks.items(), worth, strict=True)
    ]
    night.bank.events.append(Listing(rows, right=(1, 2)))
    if sum(stacks.values()) != tournament.in_play:
        night.note(f"These are not the {chips.money(tournament.in_play)} in play. `count` sets them.")
    if tournament.amounts_are_stale:
        night.note(f"The pool is now {night.money(tournament.pool)}, so type the `payouts` again.")


def _read_deal(read: Reader) -> Command:
    """Read a `chop` of the prizes. The parser takes all of `chop icm` as the verb, so the way is in `read.raw`."""
    if read.spelling != "chop" and read.peek(1)[:1].isdigit():
        return Command(clauses=names_with_amounts(read))
    way = read.raw.lower().replace(",", " ").split()[0] if read.spelling == "chop" else read.keyword(*_WAYS)
    anyway = (read.take("anyway"),) if way != "even" and read.at("anyway") else ()
    return Command(word=way, words=anyway)


def _may_deal(night: Night) -> bool:
    return bool(night.tournament and not night.driver)


@Verb[Night](
    "chop-pool",
    TOURNAMENT,
    _read_deal,
    "chop icm | chop chips | chop even | chop Ann 70 Bob 58 | chop icm anyway",
    "Those who are left end the tournament by a deal. `chips`: each gets the lowest prize left, and the rest goes by "
    "stacks, up to first prize. If agreed amounts leave something, they play on for it. `anyway` takes stacks that do "
    "not add up.",
    phrases=tuple(f"chop {way}" for way in _WAYS),
    when=SEATED,
    fits=_may_deal,
    sayings=(
        Saying("chop, split, deal icm, deal chip, deal even", spoken.way_to_deal, spoken.DEALING, _may_deal),
        Saying(
            "chop, split, deal, agree, play rest, play on, play for",
            spoken.agreed_amounts,
            f"{spoken.DEALING} take respectively remain last",
            _may_deal,
        ),
    ),
)
def chop(night: Night, command: Command) -> list[Command]:
    line = ("chop", command.word, *command.words) if command.word else ("chop", *command.line[1:])
    tournament = night.running(f"chop {command.word or 'NAME AMOUNT'}")
    deals.require_no_game(night, "chop")
    prizes.check_amounts(night, tournament)
    stacks, left = _stacks(night, tournament), tournament.prizes_left()
    sizes, by_stacks = list(stacks.values()), command.word in ("icm", "chips")
    if by_stacks:
        _check_stacks(night, tournament, sum(sizes), command)
        amounts = _by_icm(night, sizes, left) if command.word == "icm" else _by_chips(sizes, left, night.unit)
    elif command.word:
        amounts = divide(sum(left), len(stacks), night.unit)
    else:
        amounts = _agreed(night, tournament, list(stacks), command.clauses)

    if rest := sum(left) - sum(amounts):
        for player, amount in zip(stacks, amounts, strict=True):
            tournament.agreed[player] = tournament.agreed.get(player, 0) + amount
        prizes.credit(night, tournament)
        shares = listed(f"{player} has {night.money(tournament.agreed[player])}" for player in stacks)
        night.bank.say(f"{shares}. Play goes on, and the winner has the other {night.money(rest)} too.", "result")
    else:
        is_ranked = by_stacks or _stacks_are_known(night, tournament)
        places = [1 + sum(other > size for other in sizes) if is_ranked else 1 for size in sizes]
        tournament.deal = dict(zip(stacks, zip(places, amounts, strict=True), strict=True))
        prizes.credit(night, tournament)
        prizes.finish(night, tournament)
        if not is_ranked:
            night.note("Not every stack was counted, so they tie. For places, `undo`, and `count` first.")
    return [replace(command, line=line)]


def _check_stacks(night: Night, tournament: Tournament, total: Money, command: Command) -> None:
    """Refuse a deal by stacks that do not add up to the chips in play, unless the line says `anyway`."""
    if not total:
        raise Illegal("Nobody has chips.", "Type `count NAME CHIPS` for each.")
    if (off := total - tournament.in_play) and not command.words:
        chips, line = night.tournament_chips, f"chop {command.word} anyway"
        refusal = Illegal(
            f"The stacks add up to {chips.money(total)}, and {chips.money(tournament.in_play)} are in play: "
            f"{chips.money(abs(off))} too {'many' if off > 0 else 'few'}.",
            f"`count NAME CHIPS` corrects a stack. If the counts are right, type `{line}`.",
        )
        refusal.offer = line
        raise refusal


def _agreed(night: Night, tournament: Tournament, players: list[Player], clauses: Sequence[Clause]) -> list[Money]:
    """The amounts of a deal, in the order of `players`."""
    amounts = {clause.player: clause.amount for clause in clauses}
    tournament.check_still_in(list(amounts))
    if missing := [player for player in players if player not in amounts]:
        raise Illegal(f"A deal names all who are left, and that has no amount for {listed(missing)}.")
    total, left = sum(amounts.values()), sum(tournament.prizes_left())
    if total > left:
        raise Illegal(f"Those add up to {night.money(total)}, and the prizes that are left to {night.money(left)}.")
    if not total:
        raise Illegal("That deal gives nobody anything.")
    return [amounts[player] for player in players]


def _stacks_are_known(night: Night, tournament: Tournament) -> bool:
    """Whether the stacks come from a count or from typed hands, and are not merely what each has bought."""
    last = night.game_holding(night.state.hands) if night.state.hands else None
    is_dealt = bool(last and last.tournament == tournament.number and night.rules.stacks)
    return is_dealt or all(player in tournament.books.counted_after for player in tournament.still_in)
