"""The answers of the calculators."""

from collections.abc import Sequence

from referee.calculators.odds import Odds
from referee.calculators.questions import OddsOfHands
from referee.calculators.showdown import PotLimit, Ruling
from referee.cards.card import pretty, spell
from referee.display.layout import columns, fits, wrap
from referee.display.output import Report
from referee.display.ruling import paid_lines, shown_lines
from referee.hand.contest import Holes
from referee.money.amounts import Money, Player, decimal, money
from referee.money.pots import Pot
from referee.text import counted, listed


def pot_limit_result(limit: PotLimit, currency: str, width: int) -> Report:
    figures = (limit.bet - limit.mine, limit.most, limit.most - limit.bet, limit.most - limit.mine)
    call, to, by, adds = (money(amount, currency) for amount in figures)
    text = f"Call {call}, or raise to at most {to} (by {by}, adding {adds})." if limit.bet else f"Bet at most {to}."
    call, to, _, adds = map(decimal, figures)
    return Report(wrap(text, width), {"call": call, "max_to": to, "adds": adds})


def side_pots_result(pots: list[Pot], returned: dict[Player, Money], currency: str, width: int) -> Report:
    lines = [f"{pot.name} {money(pot.amount, currency)} · {listed(pot.eligible)} can win it" for pot in pots]
    built = [{"amount": decimal(pot.amount), "eligible": pot.eligible} for pot in pots]
    rows = [(pot.name, decimal(pot.amount), ", ".join(pot.eligible)) for pot in pots]
    rows += [("Returned", decimal(amount), player) for player, amount in returned.items()]
    return Report(
        wrap("\n".join([*lines, *_going_back(returned, currency)]), width, "  "),
        {"pots": built, "returned": {player: decimal(amount) for player, amount in returned.items()}},
        ["pot", "amount", "players"],
        rows,
        numbers=["amount"],
    )


def ruling_result(ruling: Ruling, width: int) -> Report:
    paid = paid_lines(ruling.paid, width) if ruling.paid else ["The deck wins, ties included, and the pot stays."]
    lines = [*shown_lines(ruling.shown, width), "", *_going_back(ruling.returned, ruling.currency), *paid]
    lines += ["", *wrap(ruling.shares, width, "  ")] if ruling.shares else []
    return Report(lines, ruling_json(ruling))


def ruling_json(ruling: Ruling) -> dict[str, object]:
    hands = [
        {
            "player": reading.player.strip('"'),
            "board": reading.board + 1,
            "side": reading.side,
            "hand": hand.name,
            "cards": spell(hand.hole + hand.board),
            "wild": [{"card": spell([card]), "as": spell([meant])} for card, meant in hand.stands_for],
        }
        for reading in ruling.shown.readings
        if (hand := reading.hand)
    ]
    return {
        "high": [player.strip('"') for player in ruling.high],
        "low": [player.strip('"') for player in ruling.low],
        "payouts": {player: decimal(amount) for player, amount in ruling.payouts.items()},
        "hands": hands,
    }


def _going_back(returned: dict[Player, Money], currency: str) -> list[str]:
    return [f"{money(amount, currency)} goes back to {player}, uncalled." for player, amount in returned.items()]


def odds_result(asked: OddsOfHands, width: int) -> Report:
    game, holes, boards, found, currency = asked.game, asked.holes, asked.boards, asked.found, asked.currency
    lines = wrap(" · ".join([game.title, *(pretty(board) for board in boards if board)]), width)
    for at, odds in enumerate(found, start=1):
        lines += ["", f"Board {at}"] if len(found) > 1 else [""]
        lines += [*_table(holes, odds, width), ""]
        for pot, parts in odds.pots:
            each = (
                f"{who} {float(part):.1%} ({money(round(pot.amount * part / len(found)), currency)})"
                for who, part in parts.items()
            )
            lines += wrap(f"{pot.name} {money(pot.amount // len(found), currency)}: {', '.join(each)}", width, "  ")
        for player, outs in (odds.outs or {}).items():
            if outs:
                lines += wrap(f"{player}'s outs ({len(outs)}): {pretty(outs)}", width, "  ")
        lines += wrap(f"{_how_sure(odds)} {odds.note}".strip(), width)
    equity = {player: sum(each.chances[player].equity for each in found) / len(found) for player in holes}
    rows = [(player, spell(holes[player]), f"{share:.4f}") for player, share in equity.items()]
    return Report(lines, _odds_json(found, equity), ["player", "cards", "equity"], rows, numbers=["equity"])


def _odds_json(boards: Sequence[Odds], equity: dict[Player, float]) -> dict[str, object]:
    """The odds as JSON. Scoops, sides and outs are included only if there is one board."""
    odds = boards[0]
    result: dict[str, object] = {
        "exact": all(each.exact for each in boards),
        "equity": equity,
        "margin": max(each.margin for each in boards),
        "deals": odds.deals,
    }
    if odds.note:
        result["note"] = odds.note
    if len(boards) == 1:
        result["scoops"] = {player: chance.scoops for player, chance in odds.chances.items()}
        for at, side in enumerate(odds.sides):
            result.setdefault(side, {player: chance.sides[at] for player, chance in odds.chances.items()})
        result["outs"] = odds.outs and {player: spell(outs).split() for player, outs in odds.outs.items()}
    return result


def _table(holes: Holes, odds: Odds, width: int) -> list[str]:
    """The table of each player's chances. The column of cards is left out if it does not fit."""
    split = len(odds.sides) > 1
    headers = ["Share", "Scoops", *map(str.capitalize, odds.sides)] if split else ["Share", "Wins"]
    rows = [["", "", *headers]]
    for player, chance in odds.chances.items():
        shares = [chance.equity, chance.scoops, *chance.sides] if split else [chance.equity, chance.scoops]
        rows.append([player, pretty(holes[player]), *(f"{share:.1%}" for share in shares)])
    table = columns(rows, right=range(2, 6))
    return table if fits(table, width) else columns([[name, *rest] for name, _, *rest in rows], right=range(1, 5))


def _how_sure(odds: Odds) -> str:
    if odds.exact:
        return f"Exact, over {counted(odds.deals, 'deal')}."
    return f"From {odds.deals:,} sampled deals: each share is within ±{odds.margin:.1%}, 19 times in 20."
