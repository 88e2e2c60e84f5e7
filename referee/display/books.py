"""The night's money in words: results, payments, the log and the cash box."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from referee.display.layout import columns, fitted, wrap
from referee.display.output import Report, transfer
from referee.display.owing import NOT_FEWEST
from referee.money.amounts import Money, Player, decimal, money
from referee.money.bank import STACK, Entry, Party
from referee.night.standing import Figures, Standing
from referee.text import counted, label, listed, subject, when

FIGURES: dict[str, Callable[[Figures], Money]] = {
    "Bought": lambda figures: figures.bought,
    "Cashed": lambda figures: figures.cashed,
    "Stack": lambda figures: figures.stack,
    "Net": lambda figures: figures.net,
    "Expenses": lambda figures: figures.expenses,
    "Paid": lambda figures: figures.paid,
    "Due": lambda figures: figures.due,
}
SIGNED = ("Net", "Expenses", "Paid", "Due")
_NEED_A_COUNT = ("Stack", "Net", "Due")


def columns_to_show(standing: Standing) -> list[str]:
    """The names of the columns to print: not those that are all zero, nor `Due` if it only repeats `Net`."""
    players = standing.players.values()
    names = [name for name, figure in FIGURES.items() if name == "Net" or any(map(figure, players))]
    says_more = any(each.due != each.net for each in players) and not (standing.paid and "Paid" not in names)
    return [name for name in names if name != "Due" or says_more]


def balances(standing: Standing, width: int) -> list[str]:
    if not standing.players:
        return ["Nobody has sat down yet."]

    table = _table(standing, list(standing.players), width)
    hands = when(standing.hands, counted(standing.hands, "hand"))
    status = "removed" if standing.removed else standing.status
    heading = " · ".join(filter(None, [standing.title, standing.date, hands, status]))
    return [*wrap(heading, width), "", *table, "", *payments(standing, width)]


def of_players(standing: Standing, players: Sequence[Player], width: int) -> list[str]:
    """These players' rows of the books, and the payments that they make or get."""
    waiting = [player for player in players if player in standing.uncounted]
    theirs = [debt for debt in _payable_lines(standing) if debt.payer in players or debt.payee in players]
    notes = [debt_text(debt, standing.currency) for debt in theirs]
    notes += [f"Not counted yet: {listed(waiting)}."] if waiting else []
    return [*_table(standing, players, width), *(line for note in notes for line in wrap(note, width, "  "))]


def _table(standing: Standing, players: Sequence[Player], width: int) -> list[str]:
    def cell(player: Player, name: str) -> str:
        if name in _NEED_A_COUNT and player in standing.uncounted:
            return "?"
        return money(FIGURES[name](standing.players[player]), standing.currency, signed=name in SIGNED)

    names = columns_to_show(standing)
    rows = [[player, *(cell(player, name) for name in names)] for player in players]
    return fitted(["", *names], rows, width, numbers=names, spare=["Paid", "Cashed", "Expenses", "Stack", "Bought"])


def _waits_for_counts(standing: Standing) -> bool:
    return bool(standing.uncounted) and not standing.as_last_closed


def _payable_lines(standing: Standing) -> list["ListLine"]:
    return [] if _waits_for_counts(standing) else ticked_off(standing)


def payments(standing: Standing, width: int) -> list[str]:
    currency, notes = standing.currency, set_off_lines(standing)
    if standing.status == "closed" and standing.difference:
        notes.append(kept_difference(standing))
    if standing.box:
        notes.append(f"The box holds {money(standing.box, currency)}.")
    if standing.uncounted:
        notes.append(f"Not counted yet: {listed(standing.uncounted)}.")
    if standing.debts is None or _waits_for_counts(standing):
        notes.append(f"No payments yet: {no_payments(standing)}")
    elif not (standing.debts or standing.handed):
        notes.append(when(standing.paid, "The night counts as paid. ") + "Nobody owes anything.")
    elif not standing.fewest:
        notes.append(NOT_FEWEST)
    lines = [line for debt in _payable_lines(standing) for line in wrap(debt_text(debt, currency), width, "  ")]
    return lines + [line for note in notes + list_notes(standing) for line in wrap(note, width)]


class ListLine(NamedTuple):
    payer: Party
    payee: Party
    amount: Money
    unpaid: Money


def ticked_off(standing: Standing) -> list[ListLine]:
    """Who pays whom for the night, with how much of each payment is still unpaid."""
    if standing.debts is None:
        return []
    unpaid = {(debt.payer, debt.payee): debt.amount for debt in standing.debts}
    handed = {(each.payer, each.payee): each.amount for each in standing.handed}
    lines = (
        ListLine(*pair, unpaid.get(pair, 0) + handed.get(pair, 0), unpaid.get(pair, 0)) for pair in unpaid | handed
    )
    return sorted(lines, key=lambda line: (isinstance(line.payer, str), str(line.payer), -line.amount, str(line.payee)))


def list_notes(standing: Standing) -> list[str]:
    """Warnings for anyone who would pay by this night's list alone."""
    notes = [
        when(standing.as_last_closed, "The night is open again, and these are its debts as it was last closed."),
        when(standing.others_matter, "Other nights or IOUs change what to pay: `referee owes` has one list for all."),
    ]
    return [note for note in notes if note]


def set_off_lines(standing: Standing) -> list[str]:
    return [
        f"{subject(debt.payer)} owed {label(debt.payee)} {money(debt.amount, standing.currency)}: cleared by other "
        "payments or debts."
        for debt in standing.set_off
    ]


def kept_difference(standing: Standing) -> str:
    """Explain a night that was closed with `close keep`, and does not add up."""
    more, side = ("won than lost", "winners") if standing.difference > 0 else ("lost than won", "losers")
    borne = when(not standing.paid, f" The payments of the {side} are that much smaller.")
    return f"As written, {money(abs(standing.difference), standing.currency)} more was {more}.{borne}"


def no_payments(standing: Standing) -> str:
    """Why the night has no list of payments yet, as the end of a sentence."""
    if standing.removed or standing.status == "abandoned":
        return f"the night was {'removed' if standing.removed else 'abandoned'}."
    if standing.pool:
        return f"a tournament is running, with {money(standing.pool, standing.currency)} still to be won."
    if standing.playing:
        return f"a game is in progress, with {money(standing.pot, standing.currency)} in the pot."
    if standing.uncounted:
        return "the chips must be counted first."
    if not standing.difference:
        way = "short" if standing.box_off < 0 else "over"
        return f"the box was {money(abs(standing.box_off), standing.currency)} {way} when it was counted."
    way = "more" if standing.difference > 0 else "less"
    return f"the chips come to {money(abs(standing.difference), standing.currency)} {way} than was bought."


def debt_text(debt: ListLine, currency: str) -> str:
    verb = "pays" if debt.unpaid else "has paid"
    text = f"{subject(debt.payer)} {verb} {label(debt.payee)} {money(debt.unpaid or debt.amount, currency)}"
    return f"{text} (left of {money(debt.amount, currency)})" if 0 < debt.unpaid < debt.amount else text


def log(entries: Sequence[Entry], struck: Collection[int], currency: str, width: int) -> list[str]:
    if not entries:
        return ["The log is empty: nobody has bought in."]
    rows = [
        [
            str(e.number),
            label(e.player),
            e.kind,
            when(e.kind != "bust", money(e.amount, currency)),
            when(e.number in struck, "STRUCK ") + _details(e, currency),
        ]
        for e in entries
    ]
    return [line for row in columns(rows, right=(0, 3)) for line in wrap(row, width, "      ")]


def _details(entry: Entry, currency: str) -> str:
    match entry.kind:
        case "buy-in" | "entry" | "rebuy" | "add-on":
            fees = [f"fee {money(move.amount, currency)} to {move.target[1]}" for move in entry.fees]
            way = "cash" if entry.into_the_box else "credit"
            return ", ".join([way, *["earlier"] * entry.already_counted, *fees])
        case "bust":
            return entry.note
        case "cash-out":
            return when(entry.into_the_box, f"the box paid {money(-entry.into_the_box, currency)}")
        case "expense":
            return f"{entry.note} for {listed(entry.sources)}".strip()
        case "payment" | "settlement":
            return f"to {label(entry.sources[0])}"
        case "loan" | "sale" | "gift":
            givers = list(dict.fromkeys(move.source[1] for move in entry.moves if move.source[0] == STACK))
            takers = list(dict.fromkeys(move.target[1] for move in entry.moves if move.target[0] == STACK))
            if givers[1:]:
                return f"from each of {listed(givers)}"
            return f"to {when(takers[1:], 'each of ')}{listed(takers)}"
    return ""


def balances_result(standing: Standing, width: int) -> Report:
    headers = [name.lower() for name in FIGURES]
    rows = [[name, *(decimal(figure(each)) for figure in FIGURES.values())] for name, each in standing.players.items()]
    return Report(balances(standing, width), standing_json(standing), ["player", *headers], rows, headers)


def standing_json(standing: Standing) -> dict[str, object]:
    def each(figure: str) -> dict[str, str]:
        return {player: decimal(FIGURES[figure](figures)) for player, figures in standing.players.items()}

    return {
        "net": each("Net"),
        "stacks": each("Stack"),
        "pot": decimal(standing.pot),
        "difference": decimal(standing.difference),
        "hands": standing.hands,
        "transfers": standing.debts and [transfer(debt.payer, debt.payee, debt.amount) for debt in standing.debts],
        "fewest": standing.fewest,
        "bought": each("Bought"),
        "cashed": each("Cashed"),
        "expenses": each("Expenses"),
        "due": each("Due"),
        "box": decimal(standing.box),
        "title": standing.title,
        "date": standing.date,
        "status": standing.status,
        "currency": standing.currency,
        "removed": standing.removed,
        "pool": decimal(standing.pool),
    }
