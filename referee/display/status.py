"""The state of the table, for the status bar, `status` and `watch`: in words and as JSON."""

from referee.cards.card import pretty
from referee.display import tournament
from referee.display.layout import columns, packed, wrap
from referee.display.ruling import board_lines, heading
from referee.language.names import typed
from referee.money.amounts import Money, decimal, money
from referee.night.view import HandView, Turn, View
from referee.text import listed, when


def turn_parts(turn: Turn) -> list[str]:
    """Whose turn it is, the pot, the call, and the least and the most."""
    ask = turn.ask

    def amount(size: Money) -> str:
        return money(size, turn.currency)

    parts = [ask.question] if turn.pot is None else [ask.question, f"pot {amount(turn.pot)}"]
    if turn.may_call:
        parts.append(f"call {amount(ask.call)}" if ask.call else "check")
    if ask.least is not None:
        most = " or more" if ask.most is None else when(ask.most != ask.least, f"–{amount(ask.most)}")
        parts.append(f"{ask.verb} {amount(ask.least)}{most}")
    elif ask.call is not None:
        parts.append("no raise")
    return parts


def turn(now: Turn, width: int) -> list[str]:
    """Say whose turn it is and the amounts, with a hint of what to type unless the betting is under way."""
    question, *figures = turn_parts(now)
    lines = packed([f"→ {question}", *figures], width)
    if now.ask.call is None or not now.begun:
        lines += wrap(f"  Type {now.ask.hint}", width, "  ")
    return lines


def status_bar(view: View, width: int) -> list[str]:
    if view.status != "open":
        return packed([f"The night is {view.status}", "`undo` takes that back", "Ctrl-D leaves"], width)
    clock = packed(tournament.clock_parts(view.tournament), width) if view.tournament and view.in_a_tournament else []
    if view.hand:
        return clock + packed([view.hand.title, *turn_parts(view.hand.turn)], width)
    if not view.anyone_sat:
        return packed(["`seat` and the names, clockwise", "`?` helps"], width)
    if len(view.tables) > 1:
        sizes = [f"table {number}: {len(players)}" for number, players in view.tables.items()]
        return clock + packed([*sizes, *["`bust NAME` puts one out"] * bool(clock), "`?` helps"], width)
    deal = f"`deal` repeats {' '.join(view.last_deal)}" if view.last_deal else "`deal holdem`, or any game"
    if clock and not view.last_deal:
        return clock + packed(["`bust NAME` puts one out", "`tournament` has the prizes", "`?` helps"], width)
    return clock + packed([f"Hand {view.hands + 1}", f"{view.next_dealer} deals", deal, "`?` helps"], width)


def status(view: View, width: int) -> list[str]:
    lines = wrap(" · ".join(filter(None, [view.title, view.date, view.status])), width)
    if view.tournament and view.in_a_tournament:
        lines += packed(tournament.clock_parts(view.tournament), width)
    if not (hand := view.hand):
        if view.status == "open" and view.next_dealer and len(view.tables) < 2:
            lines += wrap(f"No game in progress. {view.next_dealer} has the button for hand {view.hands + 1}.", width)
        return [*lines, *stacks(view, width)]
    lines += wrap(f"{heading(hand.number, hand.title)} · {hand.dealer} deals", width)
    for at, board in enumerate(hand.boards):
        if board:
            lines += board_lines(board, hand.grid, when(len(hand.boards) > 1, f"Board {at + 1}"), width)
    lines += [line for text in hand.cues for line in wrap(f"» {text}", width, "  ")]
    return [*lines, *stacks(view, width), *pots(hand, width)]


def stacks(view: View, width: int) -> list[str]:
    if not view.anyone_sat:
        return wrap("Nobody is seated. Type `seat` and the names, clockwise.", width)
    rows = [
        [
            seat.player,
            money(seat.chips, view.currency) if seat.known else "not counted",
            ", ".join(filter(None, [*seat.notes, pretty(seat.cards)])),
        ]
        for seat in view.seats
    ]
    lines = [each for line in columns(rows, right=(1,)) for each in wrap(f"  {line}", width, "      ")]
    if unknown := [seat.player for seat in view.seats if not seat.known]:
        lines += wrap(f"Not every hand is typed. `count {typed(unknown[0])} AMOUNT` gives a stack.", width)
    elif view.stacks_off and view.in_a_tournament:
        lines += wrap("These leave out the hands that were not typed.", width)
    elif view.difference:
        lines.append(f"The difference is {money(view.difference, view.currency, signed=True)}.")
    if view.tournament and view.side_game:
        cash = view.tournament.currency
        parts = [seat.player + when(seat.known, f" {money(seat.chips, cash)}") for seat in view.side_game]
        lines += wrap(f"Side game: {', '.join(parts)}.", width)
    return lines


def pots(hand: HandView, width: int) -> list[str]:
    lines, currency = [], hand.turn.currency
    for pot in hand.pots if len(hand.pots) > 1 else ():
        lines += wrap(f"{pot.name} {money(pot.amount, currency)} · {listed(pot.eligible)}", width, "  ")
    if hand.aside:
        lines.append(f"Waiting for the next pot: {money(hand.aside, currency)}")
    return lines + turn(hand.turn, width)


def watch_json(view: View | None) -> dict[str, object]:
    return {"status": view.status} | status_json(view) if view else {"status": None}


def status_json(view: View) -> dict[str, object]:
    def amount(value: Money | None) -> str | None:
        return None if value is None else decimal(value)

    result: dict[str, object] = dict.fromkeys(["game", "hand", "pot", "turn", "call", "min", "max"])
    if hand := view.hand:
        ask = hand.turn.ask
        result |= {"game": hand.game, "hand": hand.number, "pot": amount(hand.pot), "turn": ask.turn}
        result |= {"call": amount(ask.call), "min": amount(ask.least), "max": amount(ask.most)}
    if view.tables:
        result["tables"] = [{"table": number, "players": players} for number, players in view.tables.items()]
    return result | ({"tournament": tournament.as_json(view.tournament)} if view.tournament else {})
