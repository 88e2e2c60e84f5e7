"""Knock-outs, and the prizes and bounties that the night's books owe for them."""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby

from referee.errors import Illegal
from referee.money.amounts import Player
from referee.money.bank import CASHED, POOL
from referee.night.night import Night
from referee.night.tournament.record import Out, Tournament
from referee.text import listed, ordinal, when


def credit(night: Night, tournament: Tournament) -> None:
    """Work out each prize and bounty, and move between the pool and the players whatever has changed."""
    if tournament.is_in_the_money():
        check_amounts(night, tournament)
    results = tournament.results()
    due = {each.player: (each.prize, each.bounties) for each in results if each.prize or each.bounties}
    for player in tournament.credited | due:
        changes = zip(
            ("prize", "bounty"), due.get(player, (0, 0)), tournament.credited.get(player, (0, 0)), strict=True
        )
        for reason, now, was in changes:
            night.bank.move(POOL, (CASHED, player), now - was, reason)
    tournament.credited = due


def check_amounts(night: Night, tournament: Tournament) -> None:
    """Refuse if the payouts were typed as amounts, and no longer fit the pool."""
    if tournament.amounts_are_stale:
        raise Illegal(f"The pool is now {night.money(tournament.pool)}, so type the `payouts` again first.")


def put_out(
    night: Night,
    tournament: Tournament,
    groups: Sequence[Mapping[Player, Sequence[Player]]],
    hand: int = 0,
    at: int | None = None,
) -> None:
    """Put out groups of players. Each group maps a player to those who knocked her out.

    The players of a group tie, and the first group finishes lowest. `at` is their index in `outs`, if they are not the
    latest.
    """
    seat = night.state.seats.index
    outs = [Out({p: sorted(group[p], key=seat) for p in sorted(group, key=seat)}, hand) for group in groups]
    at = len(tournament.outs) if at is None else at
    tournament.outs[at:at] = outs
    credit(night, tournament)
    results = {each.player: each for each in tournament.results()}
    for out in outs:
        for player, by in out.by.items():
            place, prize = results[player].place or 0, results[player].prize
            text = f"{player} is out in {when(len(out.by) > 1, 'a tie for ')}{ordinal(place)} place"
            text += when(prize, f", and wins {night.money(prize)}") + "."
            takes = f"{listed(by)} {'share' if len(by) > 1 else 'takes'}" if by else f"{player} keeps"
            night.bank.say(
                text + when(tournament.bounty, f" {takes} the {night.money(tournament.bounty)} bounty."), "result"
            )
    if tournament.is_over:
        finish(night, tournament)
    else:
        left, paid = len(tournament.still_in), len(tournament.prizes())
        is_bubble = left == paid + 1 and paid > 1 and not tournament.agreed
        night.say(f"{left} are left." + when(is_bubble, " The next one out wins nothing."))


def tell_places(night: Night, tournament: Tournament, players: Collection[Player]) -> None:
    """Say how these players finished. Those with the same place and the same money share a sentence."""
    results = tournament.results()
    told = [each for each in results if each.player in players]
    told.sort(key=lambda each: (each.place, -each.prize, -each.bounties))
    for (place, prize, bounties), alike in groupby(told, lambda each: (each.place, each.prize, each.bounties)):
        names = [each.player for each in alike]
        is_tied = sum(other.place == place for other in results) > 1
        how = "tie for" if names[1:] else "ties for" if is_tied else "is"
        if tournament.deal or tournament.result:
            text = f"{how} {ordinal(place or 0)}" + when(prize, f", with {night.money(prize)}")
        else:
            text = f"wins the tournament, and {night.money(prize)}"
        text += when(bounties, f" {'plus' if prize else 'with'} {night.money(bounties)} in bounties")
        night.bank.say(f"{listed(names)} {text}{when(names[1:] and (prize or bounties), ' each')}.", "result")


def finish(night: Night, tournament: Tournament) -> None:
    tell_places(night, tournament, tournament.result or tournament.still_in)
    night.say("The tournament is over. `tournament` has the results, and `close` ends the night.")
    tournament.last_hand = night.state.hands
    back_to_cash(night, tournament)


def back_to_cash(night: Night, tournament: Tournament) -> None:
    """Make a bare `deal` repeat the cash game that was played before the tournament."""
    night.state.last_deal, night.state.last_big_blind = tournament.cash_deal, None
