"""What the ledger holds, as lists of nights, hands and players; and one stored hand in full."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from referee.cards.card import pretty, spell
from referee.display import ruling
from referee.display.layout import fitted, wrap
from referee.display.output import Report
from referee.display.owing import APPS
from referee.display.story import action_text, why
from referee.hand.events import Action, After, Award, HandRecord, Shown
from referee.money.amounts import decimal, money
from referee.money.links import SERVICES
from referee.text import counted, listed, when

Row = Mapping[str, Any]


def nights_result(nights: Sequence[Row], width: int, removed: bool = False, others: int = 0) -> Report:
    """`others` is how many removed nights are not listed."""
    headers, numbers = ["night", "date", "title", "status", "players", "hands"], ["night", "players", "hands", "bought"]
    rows = [[*(night[name] for name in headers), money(night["bought"], night["currency"])] for night in nights]
    lines = fitted([*headers, "bought"], rows, width, numbers=numbers, prose=["title"], table_format="simple")
    none = "No night is removed." if removed else "The ledger has no night yet. `referee table` starts one."
    more = when(others, f"Not listed: {counted(others, 'removed night')}. See `referee nights --removed`.")
    return Report(
        [*(lines if nights else [] if others else [none]), "", *wrap(more, width)],
        [{**night, "bought": decimal(night["bought"])} for night in nights],
        [*headers, "bought"],
        [[*row[:-1], decimal(night["bought"])] for row, night in zip(rows, nights, strict=True)],
        numbers,
    )


def hands_result(hands: Sequence[Row], width: int) -> Report:
    def rows(amount: Callable[[Row], str]) -> list[list[object]]:
        return [[h["hand"], h["title"], amount(h), "void" if h["void"] else ", ".join(h["winners"])] for h in hands]

    headers, numbers = ["hand", "game", "pot", "won by"], ["hand", "pot"]
    cells = rows(lambda hand: money(hand["pot"], hand["currency"]))
    lines = fitted(headers, cells, width, numbers=numbers, prose=["game", "won by"], table_format="simple")
    return Report(
        lines if hands else ["No hand was typed on that night."],
        [{**hand, "pot": decimal(hand["pot"]), "void": bool(hand["void"])} for hand in hands],
        headers,
        rows(lambda hand: decimal(hand["pot"])),
        numbers,
    )


def hand_result(record: HandRecord, void: bool, width: int) -> Report:
    return Report(_hand_lines(record, void, width), _hand_json(record, void))


def _hand_lines(record: HandRecord, void: bool, width: int) -> list[str]:
    currency = record.rules.currency
    seats = ", ".join(f"{player} {money(stack, currency)}" for player, stack in record.stacks.items())
    lines = [
        ruling.heading(record.number, record.title) + when(void, " · VOID"),
        f"Deal: {' '.join(record.call.words)}",
    ]
    if record.call.house:
        lines.append("House: " + ", ".join(f"{rule} {value}" for rule, value in record.call.house.items()))
    lines += [f"From the button's left: {seats}", ""]
    for kind in ("up", "discarded"):
        if cards := record.cards[kind]:
            lines.append(f"{kind.capitalize()}: " + ", ".join(f"{who} {pretty(each)}" for who, each in cards.items()))
    if any(record.boards) and not any(isinstance(event, Shown) for event in record.story):
        lines.append("Board: " + " and ".join(map(pretty, record.boards)))
    lines = wrap("\n".join(lines), width, "  ")

    told = 0
    for event in (*record.story, After(len(record.actions))):
        if isinstance(event, After):
            lines += wrap("\n".join(_actions(record.actions[told : event.actions], currency)), width, "  ")
            told = max(told, event.actions)
        else:
            lines += why((event,), width, headed=True)
    result = ", ".join(f"{player} {money(won, currency, signed=True)}" for player, won in record.won.items() if won)
    return [*lines, "", *wrap(f"Result: {result or 'no change'}", width, "  ")]


def _actions(actions: Sequence[Action], currency: str) -> Iterator[str]:
    for name, run in groupby((each for each in actions if each.verb != "show"), lambda each: each.round):
        told = [action_text(each, currency) if name else _non_betting_action(each, currency) for each in run]
        yield f"{name.capitalize()}: {' '.join(told)}" if name else ", ".join(told) + "."


def _non_betting_action(action: Action, currency: str) -> str:
    return f"{action.player} {action.verb}" + when(action.amount, f" {money(abs(action.amount), currency)}")


def _hand_json(record: HandRecord, void: bool) -> dict[str, object]:
    return {
        "hand": record.number,
        "game": record.game,
        "title": record.title,
        "deal": " ".join(record.call.words),
        "house": record.call.house,
        "void": void,
        "stacks": {player: decimal(stack) for player, stack in record.stacks.items()},
        "boards": [spell(board) for board in record.boards if board],
        "shown": {player.strip('"'): spell(cards) for player, cards in record.cards["shown"].items()},
        "actions": [
            {"round": each.round, "player": each.player, "verb": each.verb, "amount": decimal(each.amount)}
            for each in record.actions
        ],
        "pots": [_pot_json(award) for award in record.awards],
        "won": {player: decimal(amount) for player, amount in record.won.items()},
    }


def _pot_json(award: Award) -> dict[str, object]:
    pot = award.pot
    shares = [
        {"side": part.side, "player": share.player, "amount": decimal(share.amount)}
        for part in award.parts
        for share in part.shares
    ]
    return {"name": pot.name, "amount": decimal(pot.amount), "eligible": pot.eligible, "awards": shares}


def players_result(players: Sequence[Row], width: int) -> Report:
    cells = [[row["player"], f"{row['nights']:,}", row["last"] or ""] for row in players]
    heading, *rows = fitted(["Player", "Nights", "Last"], cells, width, numbers=["Nights"], spare=["Last"])
    lines = [heading] if players else ["The ledger has no player yet. `referee table` starts a night."]
    for line, row in zip(rows, players, strict=True):
        more = [f"{APPS[service]} {row[service]}" for service in SERVICES if row[service]]
        if row["also"]:
            more.append(f"also {listed(row['also'])}")
        lines += wrap(f"{line}  {' · '.join(more)}".rstrip(), width, "    ")
    headers = ["player", "nights", "last", *SERVICES]
    data = [[*map(row.get, headers), ", ".join(row["also"])] for row in players]
    return Report(lines, players, [*headers, "also"], data, ["nights"])
