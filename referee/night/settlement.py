"""The end of the night: the books must balance, and then the payments are fixed."""

from collections.abc import Iterator, Sequence

from referee.errors import Illegal
from referee.language.command import Command
from referee.language.names import typed
from referee.language.reader import Reader, nothing
from referee.language.verbs import CORRECTIONS, MONEY, SEATED, Saying, Verb
from referee.money.amounts import Money, Player
from referee.money.bank import CASH_BOX, CASHED, DIFFERENCE, SHARED, STACK, WAIVED, Box, Move, Party
from referee.money.payments import fewest_payments
from referee.money.pots import in_proportion
from referee.night.deals import end_game_for, is_between_games
from referee.night.difference import out_of_balance
from referee.night.night import Debt, Night
from referee.text import listed


def _read_close(read: Reader) -> Command:
    how = read.take("share", "on", "keep")
    if how == "on" and not read.names.whole(read.peek() or " ") and read.take("winners"):
        how = "winners"
    players = read.players("paid", "unpaid", whole=True) if how == "on" else ()
    return Command(word=how, players=players, words=tuple(read.take("paid", "unpaid").split()))


@Verb[Night](
    "close",
    MONEY,
    _read_close,
    "close | close share | close on Ann Bob | close on winners | close keep | close paid",
    "Cash out everyone and fix the payments. A difference is shared, put on some, or kept. `paid`: nobody owes.",
    when=SEATED,
    fits=lambda night: is_between_games(night) and not night.tournament,
    usual=True,
    players=lambda night: night.state.seats,
    sayings=(
        Saying(
            "finish evening, finish today, close, that it tonight, that it night, that all tonight, done night, done "
            "tonight, end night, finish "
            "night, finish tonight, night over, game over, settle up, wrap up, call night, pack up, pack in, end "
            "session, cashout all, all done, shut down",
            "close",
            "play break night tonight up all session book game time out evening today",
        ),
    ),
)
def close(night: Night, command: Command) -> None:
    night.check_no_tournament("close")
    end_game_for(night, "close")
    state, bank, difference = night.state, night.bank, night.difference
    if not state.seats:
        _drop_settings(night, "close")
        return
    if missing := uncounted(night, night.present):
        example = " ".join(f"{typed(player)} AMOUNT" for player in missing[:2])
        raise Illegal(f"Stacks are off, so count the chips of {listed(missing)} first: `count {example}`.")
    if (difference or state.box_off) and not command.word:
        raise Illegal(out_of_balance(night))

    weights, moves, keeps = _bearers(night, command), [], command.word == "keep"
    for player, part in () if keeps else _parts(difference, weights):
        moves.append(bank.move((CASHED, player), DIFFERENCE, part, "difference"))
    for player, part in _parts(state.box_off, weights):
        moves.append(bank.move(CASH_BOX, (SHARED, player), part, "box difference"))
    moves += [bank.move((STACK, player), (CASHED, player), night.stack(player), "close") for player in state.seats]
    state.paid = command.words == ("paid",) if command.words else state.paid
    moves += _waive(night)
    state.closing, state.status = [move for move in moves if move.amount], "closed"
    if difference and keeps:
        night.note(f"The results stay as they are, with a difference of {night.money(difference, signed=True)}.")
    elif difference:
        way = "too much in chips comes off" if difference > 0 else "missing in chips is added to"
        night.note(f"The {night.money(abs(difference))} {way} the results of {listed(weights)}.")
    if state.box_off:
        way = "missing from the box is an expense for" if state.box_off < 0 else "too much in the box goes to"
        night.note(f"The {night.money(abs(state.box_off))} {way} {listed(weights)}.")
    night.say("The night is closed, and counts as paid." if state.paid else "The night is closed.")
    plan_again(night)


def _drop_settings(night: Night, verb: str) -> None:
    if not (night.state.house or night.state.title):
        raise Illegal(f"Nobody has sat down, so there is no night to {verb}.")
    night.state.status = "abandoned"
    night.say("Nobody sat down, so there was no night. Its settings are dropped.")


def _waive(night: Night) -> list[Move]:
    """Make the dues add up: all of them go if the night is paid, and otherwise a difference that was kept.

    No more can be paid than was lost, nor received than was won, so the side that has too much bears it.
    """
    off = night.difference
    parts: dict[Party, Money]
    if night.state.paid:
        parts = night.dues
    else:
        nets = {player: night.net(player) for player in night.state.seats}
        parts = dict(_parts(off, {player: abs(net) for player, net in nets.items() if net * off > 0})) if off else {}
    return [
        night.bank.move(CASH_BOX if isinstance(party, Box) else (WAIVED, party), (WAIVED, ""), part, "waived")
        for party, part in parts.items()
    ]


def _bearers(night: Night, command: Command) -> dict[Player, int]:
    """Who bears a difference, in seat order, and in what proportion."""
    seats = night.state.seats
    if command.word != "winners":
        return dict.fromkeys((player for player in seats if player in (command.players or seats)), 1)
    if not (ahead := {player: night.net(player) for player in seats if night.net(player) > 0}):
        raise Illegal("Nobody is ahead. Type `close share`, or `close on NAMES`.")
    return ahead


def _parts(off: Money, weights: dict[Player, int]) -> Iterator[tuple[Player, Money]]:
    parts = in_proportion(abs(off), list(weights.values()))
    return zip(weights, (part if off > 0 else -part for part in parts), strict=True)


@Verb[Night](
    "reopen", CORRECTIONS, nothing, "reopen", "Take back `close`, keeping the payments made since.", when=("closed",)
)
def reopen(night: Night, command: Command) -> None:
    state = night.state
    if state.status != "closed":
        raise Illegal("The night is not closed.")
    night.bank.reverse(state.closing, "reopened")
    state.closing, state.debts, state.status, state.reopened = [], [], "open", True
    night.say("The night is open again. Payments made since the close stand.")


@Verb[Night]("abandon", CORRECTIONS, nothing, "abandon", "Drop the open night from every total.", when=SEATED)
def abandon(night: Night, command: Command) -> None:
    if not night.state.seats:
        _drop_settings(night, "abandon")
        return
    night.state.status = "abandoned"
    night.say("The night is abandoned, and counts in no total. `undo` brings it back.")
    struck = night.state.books.struck
    if any(entry.kind == "payment" and entry.number not in struck for entry in night.entries()):
        night.note("What one player paid another stays paid. `referee payments` lists it, and can remove it.")


def uncounted(night: Night, players: Sequence[Player]) -> list[Player]:
    """Those of the players who must be counted before they cash out, because stacks are off."""
    if night.rules.stacks:
        return []
    had_chips = [p for p in players if night.bought_in_cash_games(p) or p in night.bank.stacks]
    return [player for player in had_chips if player not in night.state.counted]


def payments(night: Night) -> tuple[list[Debt], bool] | None:
    """Who pays whom, and whether that is provably the fewest. None until the books balance."""
    if night.state.status == "closed":
        return night.state.debts, night.state.fewest
    if night.driver or night.tournament or night.difference or night.state.box_off or night.state.status == "abandoned":
        return None
    return ([], True) if night.state.paid else _fewest(night)


def plan_again(night: Night) -> None:
    """Fix the payments after the dues have changed. What has been paid stays on the list."""
    state = night.state
    done = [Debt(d.payer, d.payee, d.amount - d.unpaid, 0) for d in state.debts if d.unpaid < d.amount]
    debts, state.fewest = _fewest(night)
    state.debts = done + debts


def tick_off(night: Night, payer: Party, payee: Party, amount: Money) -> None:
    """Record a payment made after the close. If it is one on the list, or part of one, the others stay as they were."""
    debts = night.state.debts
    if debt := next((d for d in debts if (d.payer, d.payee) == (payer, payee) and d.unpaid >= amount), None):
        debt.unpaid -= amount
        night.say(f"{night.money(debt.unpaid)} of that payment is left." if debt.unpaid else "That payment is done.")
    else:
        debts.append(Debt(payer, payee, amount, 0))
        plan_again(night)
        night.note("That was not one of the payments, so the rest are worked out again. See `balances`.")


def put_back(night: Night, payer: Party, payee: Party, amount: Money) -> None:
    """Put a debt back on a closed night's list, since its payment has been struck."""
    for debt in reversed(night.state.debts):
        if (debt.payer, debt.payee) == (payer, payee) and debt.amount - debt.unpaid >= amount:
            debt.unpaid += amount
            return
    plan_again(night)


def _fewest(night: Night) -> tuple[list[Debt], bool]:
    found = fewest_payments(night.dues)
    return [Debt(each.payer, each.payee, each.amount, each.amount) for each in found.payments], found.fewest
