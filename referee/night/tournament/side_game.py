"""A cash game beside a tournament, for those who are out or never entered. It keeps the two kinds of chips apart."""

from collections.abc import Iterable, Sequence

from referee.errors import Illegal
from referee.language.command import Clause, Command
from referee.language.names import typed
from referee.money.amounts import Money, Player, plain
from referee.night.night import Night
from referee.night.tournament.record import Tournament
from referee.text import listed

_COUNT_IS_CASH = "The tournament is over, so `count` is for cash stacks. `result` and the names sets its places."


def is_still_in(night: Night, player: Player) -> bool:
    return night.tournament is not None and player in night.tournament.still_in


def players(night: Night) -> list[Player]:
    """Those who have cash chips in front of them while a tournament runs."""
    if not night.tournament:
        return []
    return [each for each in night.present if night.has_had_cash_chips(each) and not is_still_in(night, each)]


def is_asked_about(night: Night, command: Command) -> bool:
    """Whether a calculator's question is about the side game: there is one, and nobody named is still in."""
    words = (*command.words, *(value for _, value in command.options))
    named = {night.names.whole(word.partition("=")[0]) for word in words if word.partition("=")[0]}
    return bool(players(night)) and not any(player and is_still_in(night, player) for player in named)


def check_free(night: Night, named: Iterable[Player], instead: str) -> None:
    """Refuse to move the cash chips of a player who is still in. `instead` is advice, and may hold `{name}`."""
    for player in named:
        if is_still_in(night, player):
            advice = instead.format(name=typed(player))
            raise Illegal(f"{player} is still in the tournament. Cash stacks wait until a player is out; {advice}.")


def is_a_tournament_price(tournament: Tournament, amount: Money | None) -> bool:
    """Whether the amount is what an entry or a rebuy costs, with or without the bounty and the fee."""
    prices = (tournament.price, tournament.terms("rebuy").price)
    extras = (0, tournament.bounty, tournament.bounty + tournament.fee)
    return any(amount == price + extra for price in prices for extra in extras)


def check_buyin(night: Night, command: Command) -> None:
    """Refuse a cash buy-in for one who is still in, and ask about words that could mean the tournament."""
    if not (running := night.tournament):
        return
    if not command.players:
        raise Illegal("While a tournament runs, name those who buy into the side game: `buyin Cy Dee 40`.")
    check_free(night, command.players, "for more tournament chips, type `rebuy {name}` or `addon {name}`")
    could_be_either = command.amount is None or is_a_tournament_price(running, command.amount)
    if command.word != "spoken" or "earlier" in command.words or not could_be_either or running.is_in_the_money():
        return
    verb = "rebuy" if command.player in running.entrants else "enter"
    usual = running.terms("rebuy" if verb == "rebuy" else "entry").price
    price = [plain(command.amount)] if command.amount in {running.price, running.terms("rebuy").price} - {usual} else []
    back_in = " ".join([verb, *map(typed, command.players), *price, *command.words])
    refusal = Illegal(
        f"Is that for the tournament, or for cash chips? `{back_in}` is for the tournament, and `{command.text}` for "
        "a side game."
    )
    refusal.offer = command.text if running.is_closed or command.player in players(night) else back_in
    raise refusal


def check_colours(night: Night, counts: Iterable[Clause]) -> None:
    """Refuse a cash stack that was counted by colours while those stand for tournament chips."""
    if night.tournament and "chips" in night.tournament.house and any(each.word == "colours" for each in counts):
        raise Illegal("The colours now stand for tournament chips. Give a cash stack as an amount.")


def cash_counts(night: Night, counts: Sequence[Clause]) -> list[Clause]:
    """Those of the counts that are of cash chips. The others are for the tournament that is running."""
    if night.tournament:
        return [e for e in counts if night.has_had_cash_chips(e.player) and not is_still_in(night, e.player)]
    if night.state.tournaments:
        last = night.state.tournaments[-1]
        entrants = [each.player for each in counts if each.amount and each.player in last.entrants]
        if without := [player for player in entrants if not night.has_had_cash_chips(player)]:
            raise Illegal(f"{_COUNT_IS_CASH} No cash chips were sold to {listed(without)}.")
        if last.last_hand == night.state.hands:
            night.note(_COUNT_IS_CASH)
    return list(counts)
