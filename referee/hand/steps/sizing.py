"""The size of a bet or raise: what the dealer's words come to, and whether the limit allows it."""

from fractions import Fraction

from referee.errors import Illegal
from referee.hand.hand import Hand
from referee.language.command import Command
from referee.language.options import Amount, Option
from referee.money.amounts import LARGEST_AMOUNT, Money, Player, plain
from referee.money.betting import Round
from referee.text import when


def raise_options(hand: Hand, round_: Round, player: Player) -> list[Option]:
    """The options for a player to bet, raise or go all-in."""
    all_in, most, options = round_.all_in(player), round_.high, []
    if not round_.bar_to_raising(player):
        least, most = round_.least(player), round_.most(player, hand.pot)
        size = Amount(least, most, most) if round_.big_bet else hand.amounts(least, most)  # An open pair: either bet.
        options.append(Option("raise", ["to", size], player) if round_.high else Option("bet", [size], player))
        if round_.pot_sized(player, hand.pot) <= most and not round_.big_bet:
            options.append(Option(options[0].verb, ["pot"], player))
    if all_in <= LARGEST_AMOUNT and (all_in <= most or not round_.can_be_answered(player)):
        return [*options, Option("allin", by=player)]
    # Her recorded stack is over the limit, so she is all-in only if it is wrong.
    return [*options, Option("allin", [hand.amounts(round_.bet(player) + hand.rules.chip, most)], player)]


def raise_total(hand: Hand, round_: Round, player: Player, command: Command) -> Money | None:
    """The player's total for the round after a `bet`, `raise` or `allin`; or None if that is only a call."""
    all_in, as_much_as_possible = round_.all_in(player), command.verb == "allin" or command.word == "pot"
    if command.verb == "allin" and all_in > LARGEST_AMOUNT:
        raise Illegal(f"The stacks are not tracked, so say how much: `allin 37` is {player}'s total for this round.")
    if as_much_as_possible and (all_in <= round_.high or not round_.can_be_answered(player)):
        return None
    if bar := round_.bar_to_raising(player):
        raise Illegal(f"{player} cannot raise: {bar}.", "Type `call` or `fold`.")

    if as_much_as_possible:
        total = all_in if command.verb == "allin" else round_.pot_sized(player, hand.pot)
        _check_pot_figure(hand, round_, total, command)
    elif command.word == "min":
        total = round_.least(player)
    elif "/" in command.word:
        total = round_.part_of_pot(player, hand.pot, Fraction(command.word))
    else:
        total = _typed_total(hand, round_, player, command)
    _check_size(hand, round_, player, total)
    return total


def _typed_total(hand: Hand, round_: Round, player: Player, command: Command) -> Money:
    least = plain(round_.least(player))
    if command.verb == "raise" and not round_.high:
        raise Illegal("There is no bet to raise.", f"Type `bet {plain(command.amount) if command.amount else least}`.")
    if command.verb == "bet" and round_.full and round_.call(player):
        raise Illegal(f"There is already a bet of {hand.money(round_.high)}.", f"Type `call` or `raise to {least}`.")
    if command.amount is None:
        if round_.terms.limit.kind != "fixed":
            raise Illegal("How much?", f"Type `{'raise to' if round_.high else 'bet'} {least}`, or `p` for the pot.")
        return round_.least(player)
    by = command.verb == "raise" and (command.word or hand.rules.bare_raise) == "by"
    total = round_.high + command.amount if by else command.amount
    if command.clauses and command.clauses[0].amount != total:
        raise Illegal(f"A raise by {hand.money(command.amount)} is to {hand.money(total)}.", "Type one figure.")
    return total


def _check_pot_figure(hand: Hand, round_: Round, total: Money, command: Command) -> None:
    """Refuse a line like `bet pot 66` if the figure is neither the pot-sized total nor the raise in it."""
    if command.word == "pot" and command.amount not in (None, total, total - round_.high):
        size = f"a raise to {hand.money(total)}" if round_.high else hand.money(total)
        raise Illegal(f"The pot is {size}, not {hand.money(command.amount or 0)}.", "Type `p`, or just the amount.")


def _check_size(hand: Hand, round_: Round, player: Player, total: Money) -> None:
    least, most, all_in = round_.least(player), round_.most(player, hand.pot), round_.all_in(player)
    verb, money = "raise to" if round_.high else "bet", hand.money
    if total > most == all_in and hand.rules.bet_cap == hand.has_bet(player) + hand.behind(player):
        raise Illegal(f"The cap leaves {player} only {money(all_in)} for this round.", "Type `allin`.")
    if total > most == all_in:
        raise Illegal(
            f"{player} has only {money(all_in)} for this round.", "Type `allin`, or `allin N` if that is wrong."
        )
    if total > most:
        limit = f"{round_.terms.limit.kind} limit"
        floor = when(limit == "pot limit", "See `rules oversize pot bet`.")
        raise Illegal(f"{money(total)} is over the {limit}. The most is `{verb} {plain(most)}`.", floor)
    if total < least:
        by = f", which is `raise by {plain(least - round_.high)}`" if round_.high else ""
        raise Illegal(
            f"{money(total)} is too little. The least is `{verb} {plain(least)}`{by}.", "See `rules short bet`."
        )
    if round_.big_bet and total not in (least, most):
        raise Illegal(
            f"With an open pair it is `{verb} {plain(least)}` or `{verb} {plain(most)}`, and nothing between."
        )
    if total not in (all_in, least):
        hand.check_chips(total, "bet")
