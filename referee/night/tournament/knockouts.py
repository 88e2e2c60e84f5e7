"""Putting players out and bringing them back after a hand or a correction; and busts as entries of the log."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from referee.errors import Illegal
from referee.hand.driver import Driver
from referee.hand.events import Paid
from referee.money.amounts import Money, Player
from referee.money.bank import Entry
from referee.night.night import Night
from referee.night.tournament import prizes
from referee.night.tournament.record import Out, Tournament
from referee.text import listed, when

# Busts have numbers of their own, from 1001 in a night's first tournament and from 2001 in its second. If they took the
# log's next number, the `strike` lines of existing night files would name other entries.
_BUSTS_PER_TOURNAMENT = 1000


def put_out_the_broke(night: Night, tournament: Tournament, driver: Driver | None, at: int | None = None) -> None:
    """Put out every player who has no chips and is not in a hand.

    `driver` has the game that took the chips, if one did. Whoever began its last hand with more finishes higher. `at`
    is passed on to `prizes.put_out`.
    """
    stacks, still_in = night.tournament_chips.stacks, tournament.still_in
    broke = [player for player in still_in if stacks.get(player, 0) <= 0 and not night.is_playing(player)]
    left = [player for player in still_in if player not in broke]
    if not (broke and left and (driver.rules if driver else night.rules).stacks):
        return

    def began_with(player: Player) -> Money:
        return driver.stacks.get(player, 0) if driver else 0

    ties = groupby(sorted(broke, key=began_with), began_with)
    groups = [{player: _beaten_by(player, driver, left) for player in tied} for _, tied in ties]
    prizes.put_out(night, tournament, groups, driver.hand.number if driver else night.state.hands, at)


def _beaten_by(player: Player, driver: Driver | None, left: list[Player]) -> list[Player]:
    """Who knocked the player out: the winners of the last pot that she was in, or else all who came out ahead."""
    if not driver or player not in driver.progress.won:
        return []
    awards = [award for event in driver.hand.story if isinstance(event, Paid) for award in event.awards]
    hers = [award for award in awards if player in award.pot.eligible]
    last = [award for award in hers if award.pot.number == max(each.pot.number for each in hers)]
    winners = [share.player for award in last for part in award.parts for share in part.shares]
    ahead = [each for each, won in driver.progress.won.items() if won > 0]
    return [each for each in left if each in winners] or [each for each in left if each in ahead] or left


def check_correctable(night: Night, number: int, hands: range) -> Tournament:
    """Return the tournament of these hands, or refuse if they can no longer be corrected."""
    tournaments, hand = night.state.tournaments, hands[0]
    if not tournaments or (tournament := tournaments[-1]).number != number or tournament.deal or tournament.result:
        raise Illegal(f"Hand {hand} was in a tournament that is settled. `undo` can go back to it.")
    if tournament.is_over and night.driver:
        raise Illegal(f"Hand {hand} was in a tournament that is over. Correct it once this game has ended.")
    for out in (out for out in tournament.outs if out.hand in hands):
        if out.back:
            raise Illegal(f"{listed(out.back)} bought back in after hand {hand}. Put the chips right with `count`.")
        if any(_is_before_a_deal(tournament, player) for player in out.players):
            raise Illegal(f"A deal was made after hand {hand}. `undo` can go back to it.")
    return tournament


def after_a_correction(night: Night, tournament: Tournament, hands: range, driver: Driver | None = None) -> None:
    """Work out again who went out in these hands, after a `fix` or a `void` of them."""
    bring_back(night, tournament)
    at = next((at for at, out in enumerate(tournament.outs) if out.hand in hands), None)
    tournament.outs = [out for out in tournament.outs if out.hand not in hands]
    put_out_the_broke(night, tournament, driver, at)
    prizes.credit(night, tournament)


def bring_back(night: Night, tournament: Tournament) -> None:
    """Bring back whoever a hand put out, if she has chips again."""
    stacks = night.tournament_chips.stacks
    for out in (out for out in tournament.outs if out.hand):
        for player in out.players:
            if stacks[player] > 0 and not _is_before_a_deal(tournament, player):
                del out.by[player]
                _welcome_back(night, player)
    tournament.outs = [out for out in tournament.outs if out.by]
    prizes.credit(night, tournament)


def _is_before_a_deal(tournament: Tournament, player: Player) -> bool:
    """Whether she went out before the others made a deal."""
    return bool(tournament.deal or tournament.agreed) and player not in tournament.agreed


def _welcome_back(night: Night, player: Player) -> None:
    night.rejoin_for_tournament(player)
    chips = night.tournament_chips
    night.bank.say(f"{player} is back in the tournament, with {chips.money(chips.stacks[player])}.", "result")


class Bust(NamedTuple):
    """One player whom `bust` put out."""

    number: int
    tournament: Tournament
    out: Out
    player: Player

    @property
    def is_struck(self) -> bool:
        return self.player in self.out.struck

    @property
    def entry(self) -> Entry:
        by = self.out.by[self.player]
        return Entry(self.number, "bust", self.player, 0, when(by, f"by {listed(by)}"), ())


def busts(night: Night) -> Iterator[Bust]:
    """Every bust that was typed tonight, with its number for `log` and `strike`."""
    for tournament in night.state.tournaments:
        typed = ((out, player) for out in tournament.outs if not out.hand for player in out.by)
        for number, (out, player) in enumerate(typed, start=_BUSTS_PER_TOURNAMENT * tournament.number + 1):
            yield Bust(number, tournament, out, player)


def strike(night: Night, bust: Bust) -> None:
    state, (number, tournament, out, player) = night.state, bust
    if bust.is_struck:
        raise Illegal(f"Entry {number} is already struck.")
    if player in out.back:
        raise Illegal(f"{player} has bought back in since then. `strike {out.back[player]}` first.")
    if tournament.deal or _is_before_a_deal(tournament, player):
        raise Illegal("A deal has been made since then. `undo` can go back to it.")
    if tournament.result or tournament is not state.tournaments[-1]:
        raise Illegal(f"That tournament is settled. `result {tournament.number} NAME NAME` changes its places.")
    if tournament.is_over:
        if night.driver:
            raise Illegal("That would take up the tournament again, so `strike` waits for this game to end.")
        tournament.cash_deal, state.last_deal, state.last_big_blind = state.last_deal, (), None
    out.struck.append(player)
    prizes.credit(night, tournament)
    night.say(f"Struck {number}: {player}'s bust." + when(tournament.bounty, " The bounty goes back."))
    _welcome_back(night, player)
