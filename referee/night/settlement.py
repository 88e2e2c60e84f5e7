"""`close`, `reopen` and `abandon`. At the close the books must balance, and the dues go into the account book."""

from collections.abc import Iterator, Sequence

from referee.books.debts import by_pair
from referee.errors import Illegal
from referee.language.command import Command
from referee.language.names import typed
from referee.language.question import Question
from referee.language.reader import Reader, nothing
from referee.language.verbs import CORRECTIONS, MONEY, SEATED, Saying, Verb
from referee.money.amounts import Money, Player
from referee.money.bank import BOX, CASH_BOX, CASHED, DIFFERENCE, SHARED, STACK, WAIVED, Box, Move, Party
from referee.money.payments import Transfer, fewest_payments
from referee.money.pots import in_proportion
from referee.night.deals import is_between_games, require_no_game, stacks_in_doubt
from referee.night.difference import out_of_balance
from referee.night.dues import book_of, closing_of, credited, dues, own_dues, post
from referee.night.night import Night
from referee.text import listed


def _read_close(read: Reader) -> Command:
    how = read.take("share", "on", "keep")
    if how == "on" and not read.names.whole(read.peek() or " ") and read.take("winners"):
        how = "winners"
    players = read.players("paid", "unpaid", whole=True) if how == "on" else ()
    return Command(word=how, players=players, words=tuple(read.take("paid", "unpaid").split()))


def ask_about_stacks(night: Night, players: Sequence[Player], advice: str) -> Question | None:
    """Ask before players are cashed out for recorded stacks that leave out a hand."""
    doubted = stacks_in_doubt(night)
    if not (in_doubt := [player for player in players if player in doubted]):
        return None
    text = f"The chips of {listed(in_doubt)} were not counted after a hand that was typed with no amounts."
    return Question(f"{text} Use the recorded stacks?", seldom_meant=True, needs_a_yes=True, declined=advice)


def _ask_about_close(night: Night, command: Command) -> Question | None:
    """Ask if a stack is in doubt, or if all have just what they bought. Usually the count was forgotten."""
    advice = "The night stays open. Type `count NAME AMOUNT` for each stack, and then `close`."
    not_counted = _not_counted(night, night.present)
    if not not_counted or any(map(night.net, not_counted)):
        return ask_about_stacks(night, night.present, advice)
    text = f"The chips of {listed(not_counted)} were not counted. Close with no win or loss for them?"
    return Question(text, seldom_meant=True, needs_a_yes=True, declined=advice)


@Verb[Night](
    "close",
    MONEY,
    _read_close,
    "close | close share | close on Ann Bob | close on winners | close keep | close paid | close unpaid",
    "Cash out everyone and list the payments. `share`, `on`, `keep`: if chips are over or short. `paid`: nobody owes.",
    when=SEATED,
    fits=lambda night: is_between_games(night) and not night.tournament,
    usual=True,
    asks=_ask_about_close,
    players=lambda night: night.state.seats,
    sayings=(
        Saying(
            "finish evening, finish today, close, that it tonight, that it night, that all tonight, done night, done "
            "tonight, end night, finish night, finish tonight, night over, game over, settle up, wrap up, call night, "
            "pack up, pack in, end session, cashout all, cash all out, all done, shut down, cash up",
            "close",
            "play break night tonight up all session book game time out evening today",
            unless="so",
        ),
    ),
)
def close(night: Night, command: Command) -> None:
    night.check_no_tournament("close")
    require_no_game(night, "close")
    state, bank, difference = night.state, night.bank, night.difference
    if not state.seats:
        _drop_settings(night, "close")
        return
    if missing := uncounted(night, night.present):
        example = " ".join(f"{typed(player)} AMOUNT" for player in missing[:2])
        refusal = Illegal(
            f"Not every hand was typed, so count the chips of {listed(missing)} first: `count {example}`."
        )
        refusal.wants = "count"
        raise refusal
    if (difference or state.box_off) and not command.word:
        raise Illegal(out_of_balance(night))

    weights, moves, keeps = _bearers(night, command), [], command.word == "keep"
    for player, part in () if keeps else _shares(night, difference, weights):
        moves.append(bank.move((CASHED, player), DIFFERENCE, part, "difference"))
    for player, part in _shares(night, state.box_off, weights):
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
    post_dues(night)


def _drop_settings(night: Night, verb: str) -> None:
    """End a night in which nobody has sat."""
    if not (night.state.house or night.state.title):
        raise Illegal(f"Nobody has sat down, so there is no night to {verb}.")
    night.state.status = "abandoned"
    night.say("Nobody sat down, so there was no night. Its settings are dropped.")


def _waive(night: Night) -> list[Move]:
    """Write off dues: all of them if the night counts as paid, and otherwise a difference that `close keep` left.

    Nobody can pay more than she lost or receive more than she won, so that difference comes off the winners if too much
    was won, and off the losers if too much was lost.
    """
    off = night.difference
    parts: dict[Party, Money]
    if night.state.paid:
        parts = dues(night)
    else:
        nets = {player: night.net(player) for player in night.state.seats}
        parts = (
            dict(_shares(night, off, {player: abs(net) for player, net in nets.items() if net * off > 0}))
            if off
            else {}
        )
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


def _shares(night: Night, off: Money, weights: dict[Player, int]) -> Iterator[tuple[Player, Money]]:
    """Split an amount, which may be negative, among players by these weights."""
    parts = in_proportion(abs(off), list(weights.values()), night.unit)
    return zip(weights, (part if off > 0 else -part for part in parts), strict=True)


@Verb[Night](
    "reopen", CORRECTIONS, nothing, "reopen", "Take back `close`, keeping the payments made since.", when=("closed",)
)
def reopen(night: Night, command: Command) -> None:
    state = night.state
    if state.status != "closed":
        raise Illegal("The night is not closed.")
    night.bank.reverse(state.closing, "reopened")
    state.closing, state.status, state.reopened = [], "open", True
    night.say("The night is open again. Until it is closed, its debts stay as they were.")


@Verb[Night](
    "abandon",
    CORRECTIONS,
    nothing,
    "abandon",
    "Drop the open night from every total.",
    when=SEATED,
    asks=lambda night, command: Question(
        "Drop this night from every total?", seldom_meant=True, needs_a_yes=True, declined="The night is kept."
    ),
)
def abandon(night: Night, command: Command) -> None:
    if not night.state.seats:
        _drop_settings(night, "abandon")
        return
    night.state.status = "abandoned"
    post(night, closing_of(night, None))
    night.say("The night is abandoned, and counts in no total. `undo` brings it back.")
    if night.unstruck("payment"):
        night.note("What one player paid another stays paid. `referee payments` lists it, and can remove it.")


def uncounted(night: Night, players: Sequence[Player]) -> list[Player]:
    """Those of the players who must be counted before they cash out. There are none unless stacks are off."""
    return [] if night.rules.stacks else _not_counted(night, players)


def _not_counted(night: Night, players: Sequence[Player]) -> list[Player]:
    """Those of the players who have had cash chips, and have not been counted since their last game."""
    return [player for player in players if night.has_had_cash_chips(player) and player not in night.state.counted]


def post_dues(night: Night) -> None:
    """Post a closed night's dues to the account book, rounded if the house says so."""
    state = night.state
    night.bank.reverse([move for move in state.closing if move.reason == "rounding"], "rounding")
    state.closing = [move for move in state.closing if move.reason != "rounding"]
    debts = _rounded(night) if night.rules.round_dues else None
    post(night, closing_of(night, fewest_payments(own_dues(night)).payments if debts is None else debts))


def _rounded(night: Night) -> list[Transfer] | None:
    """Round what is still due to the house's unit, and return the night's list. None if nothing needs rounding."""
    book, unit = book_of(night), night.rules.round_dues
    exact = dues(night, book)
    box = exact.pop(BOX)
    if not any(due % unit for due in exact.values()):
        return None
    odd = abs(box) % unit * (1 if box < 0 else -1)  # The box's due is never rounded.
    rounded = {player: due - due % unit for player, due in exact.items()}
    short = -(box + odd + sum(rounded.values())) // unit
    for player in sorted(exact, key=lambda player: -(exact[player] % unit))[:short]:
        rounded[player] += unit
    debts = list(fewest_payments(rounded | {BOX: box + odd}).payments)
    if odd:  # The box's odd cents go with its largest payment.
        its = max((each for each in debts if BOX in (each.payer, each.payee)), key=lambda e: e.amount, default=None)
        other = (its.payee if odd > 0 else its.payer) if its else max(rounded, key=lambda player: exact[player] * odd)
        rounded[other] += odd
        debts.append(Transfer(BOX, other, odd) if odd > 0 else Transfer(other, BOX, -odd))
    for player, due in exact.items():
        move = night.bank.move((WAIVED, str(player)), (WAIVED, ""), due - rounded[player], "rounding")
        night.state.closing += [move] if move.amount else []
    return by_pair([*debts, *credited(night, book)])


def has_odd_cents(night: Night) -> bool:
    """Whether a player is due or owes odd cents, and the house has not said whether to round them."""
    return "round-dues" not in night.state.house and any(
        due % 100 for party, due in dues(night).items() if party != BOX
    )
