"""Knock-outs, and the prizes and bounties that the night's books owe for them."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from referee.errors import Illegal
from referee.hand.driver import Driver
from referee.hand.events import Paid
from referee.money.amounts import Money, Player
from referee.money.bank import CASHED, POOL
from referee.night.night import Night
from referee.night.tournament.record import Out, Tournament
from referee.text import listed, ordinal, when


def credit(night: Night, tournament: Tournament) -> None:
    """Bring the night's books into line with the tournament's results, whichever way those have changed."""
    if tournament.is_in_the_money():
        check_amounts(night, tournament)
    results = tournament.results(night.state.seats)
    due = {each.player: (each.prize, each.bounties) for each in results if each.prize or each.bounties}
    for player in tournament.credited | due:
        changes = zip(
            ("prize", "bounty"), due.get(player, (0, 0)), tournament.credited.get(player, (0, 0)), strict=True
        )
        for reason, now, was in changes:
            night.bank.move(POOL, (CASHED, player), now - was, reason)
    tournament.credited = due


def check_amounts(night: Night, tournament: Tournament) -> None:
    if tournament.amounts_are_stale:
        raise Illegal(f"The pool is now {night.money(tournament.pool)}, so type the `payouts` again first.")


def put_out(
    night: Night, tournament: Tournament, groups: Sequence[Mapping[Player, Sequence[Player]]], hand: int = 0
) -> None:
    """Put out groups of players, each with those who beat her. A group ties, and the first finishes lowest."""
    outs = [Out({player: list(by) for player, by in group.items()}, hand) for group in groups]
    tournament.outs += outs
    credit(night, tournament)
    results = {each.player: each for each in tournament.results(night.state.seats)}
    for out in outs:
        for player, by in out.by.items():
            place, prize = results[player].place or 0, results[player].prize
            text = f"{player} is out in {when(len(out.by) > 1, 'a tie for ')}{ordinal(place)} place"
            text += when(prize, f", and wins {night.money(prize)}") + "."
            takes = f"{listed(by)} {'share' if len(by) > 1 else 'takes'}"
            night.bank.say(
                text + when(tournament.bounty, f" {takes} the {night.money(tournament.bounty)} bounty."), "result"
            )
    if tournament.is_over:
        finish(night, tournament)
    else:
        left, paid = len(tournament.still_in), len(tournament.prizes())
        night.say(f"{left} are left." + when(left == paid + 1 and paid > 1, " The next one out wins nothing."))


def finish(night: Night, tournament: Tournament) -> None:
    for each in tournament.results(night.state.seats):
        if each.player in tournament.still_in:
            how = f"is {ordinal(each.place or 0)}, with" if tournament.deal else "wins the tournament, and"
            bounties = when(each.bounties, f" plus {night.money(each.bounties)} in bounties")
            night.bank.say(f"{each.player} {how} {night.money(each.prize)}{bounties}.", "result")
    night.say("The tournament is over. `tournament` has the results, and `close` ends the night.")
    tournament.last_hand = night.state.hands
    back_to_cash(night, tournament)


def back_to_cash(night: Night, tournament: Tournament) -> None:
    night.state.last_deal, night.state.last_big_blind = tournament.cash_deal, None


def after_a_game(night: Night, tournament: Tournament, driver: Driver) -> None:
    """Put out whoever a typed game has left without chips.

    The one who began its last hand with more finishes higher.
    """
    stacks, still_in = night.tournament_chips.stacks, tournament.still_in
    broke = [player for player in driver.progress.won if player in still_in and stacks[player] <= 0]
    if not (broke and driver.rules.stacks) or len(broke) == len(still_in):
        return
    awards = [award for event in driver.hand.story if isinstance(event, Paid) for award in event.awards]

    def began_with(player: Player) -> Money:
        return driver.stacks.get(player, 0)

    def beaten_by(player: Player) -> list[Player]:
        """Those who won the last pot that she was in; or, if she paid into none, all who came out ahead."""
        hers = [award for award in awards if player in award.pot.eligible]
        last = [award for award in hers if award.pot.number == max(each.pot.number for each in hers)]
        winners = [share.player for award in last for part in award.parts for share in part.shares]
        ahead = [each for each, won in driver.progress.won.items() if won > 0]
        left = [each for each in still_in if each not in broke]
        return [each for each in left if each in winners] or [each for each in left if each in ahead] or left

    ties = groupby(sorted(broke, key=began_with), began_with)
    put_out(night, tournament, [{player: beaten_by(player) for player in tied} for _, tied in ties], driver.hand.number)


def bring_back(night: Night, number: int, hands: range) -> Tournament:
    """Before a tournament's hands are corrected, take back the knock-outs that they made."""
    tournaments = night.state.tournaments
    if not tournaments or (tournament := tournaments[-1]).number != number or tournament.deal:
        raise Illegal(f"Hand {hands[0]} was in a tournament that is settled. `undo` can go back to it.")
    theirs = [out for out in tournament.outs if out.hand in hands]
    if tournament.is_over and (night.driver or not theirs or theirs[-1] is not tournament.outs[-1]):
        raise Illegal(f"Hand {hands[0]} was in a tournament that is over. `undo` can go back to it.")
    if theirs and (theirs[-1] is not tournament.outs[-1] or any(out.back for out in theirs)):
        raise Illegal(
            f"Others have gone out or bought back in since hand {hands[0]}. Put the chips right with `count`."
        )
    tournament.outs = tournament.outs[: len(tournament.outs) - len(theirs)]
    credit(night, tournament)
    return tournament
