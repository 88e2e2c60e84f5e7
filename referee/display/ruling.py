"""A ruling: each hand and its cards, who can win each pot, where the odd chips went, and what to push."""

from msgspec.structs import replace

from referee.cards.card import Cards, pretty, wild_names
from referee.cards.choice import Grid
from referee.display.layout import columns, fits, wrap
from referee.hand.cards import grid_rows
from referee.hand.events import Award, Paid, Part, Reading, Shown
from referee.money.amounts import Player, money
from referee.text import label, listed, subject


def heading(hand: int, title: str) -> str:
    return f"Hand {hand} · {title}" if hand else title


def shown_lines(shown: Shown, width: int) -> list[str]:
    title = heading(shown.hand, shown.title)
    inline = len(shown.boards) == 1 and not shown.grid and fits([f"{title} · {pretty(shown.boards[0])}"], width)
    lines = [f"{title} · {pretty(shown.boards[0])}"] if inline else wrap(title, width)
    for board in range(len(shown.boards) or 1):
        if shown.boards and not inline:
            name = f"Board {board + 1}" if len(shown.boards) > 1 else ""
            lines += ["", *board_lines(shown.boards[board], shown.grid, name, width)]
        lines += ["", *_hands(shown, [each for each in shown.readings if each.board == board], width)]
    return lines + [line for remark in _remarks(shown) for line in wrap(remark, width, "  ")]


def added_lines(shown: Shown, before: Shown | None, width: int) -> list[str]:
    """What a ruling adds to the one before it: the rows that are new or changed, and any new remarks."""
    if not before or (before.boards, before.sides, before.title) != (shown.boards, shown.sides, shown.title):
        return shown_lines(shown, width)
    changed = {each.player for each in shown.readings if each not in before.readings}
    rows = replace(shown, holes={player: hole for player, hole in shown.holes.items() if player in changed})
    lines = []
    for board in range(len(shown.boards) or 1) if changed else ():
        lines += [f"Board {board + 1}"] if len(shown.boards) > 1 else []
        lines += _hands(rows, [each for each in shown.readings if each.board == board], width)
    remarks = [remark for remark in _remarks(shown) if not remark or remark not in _remarks(before)]
    return lines + [line for remark in remarks for line in wrap(remark, width, "  ")]


def board_lines(cards: Cards, grid: Grid, name: str, width: int) -> list[str]:
    if not grid:
        return wrap(f"{name or 'Board'}: {pretty(cards)}", width, "  ")
    rows = grid_rows(cards, grid)
    return [name, *rows] if name else rows


def push_text(paid: Paid) -> str:
    return "Push " + ", ".join(f"{player} {money(amount, paid.currency)}" for player, amount in paid.pushes.items())


def paid_lines(paid: Paid, width: int) -> list[str]:
    push = wrap(push_text(paid), width, "     ") if any(paid.pushes.values()) else []
    why = wrap(paid.why, width) if paid.why else []
    parts = [part for award in paid.awards for part in award.parts]
    if push and len(parts) == len(paid.pushes) == 1 and not parts[0].side and not paid.awards[0].pot.number:
        return why + push  # One pot and one winner, with no cards read: there is nothing more to tell.
    lines = why
    for award in paid.awards:
        lines += _award(award, paid.currency, width)
    return [*lines, "", *push] if push else lines


def reasons(paid: Paid, width: int) -> list[str]:
    """For `why`: how the pots were built."""
    steps = []
    if paid.put_in:
        each = ", ".join(f"{player} {money(amount, paid.currency)}" for player, amount in paid.put_in.items())
        steps.append(f"Put in: {each}.")
    if paid.put_in and paid.dead:
        steps.append(f"Dead money, all in the main pot: {money(paid.dead, paid.currency)}.")
    if len(paid.awards) > 1:
        steps.append("From each opponent a player wins only as much as they put in, and each pot is split by itself.")
    if any(" and " in part.side for award in paid.awards for part in award.parts):
        steps.append("Where the same players win both halves, the pot is split once.")
    return [line for step in steps for line in wrap(step, width, "  ")]


def ranking(shown: Shown, width: int) -> list[str]:
    """For `why`: the hands in order, side by side of the pot."""
    lines = []
    for board in range(len(shown.boards) or 1):
        for side in shown.sides:
            read = [each for each in shown.readings if (each.board, each.side) == (board, side)]
            hands = {each.player: each.hand for each in read if each.hand and not each.out}
            scores = sorted({hand.score for hand in hands.values()}, reverse=True)
            tiers = [[player for player, hand in hands.items() if hand.score == score] for score in scores]
            order = " beats ".join(f"{' = '.join(map(label, tier))} ({hands[tier[0]].name})" for tier in tiers)
            name = f"Board {board + 1}, {side}" if len(shown.boards) > 1 else side.capitalize()
            out = "".join(f" {subject(each.player)} {each.out}." for each in read if each.out)
            lines += wrap(f"{name}: {order or 'nobody qualifies'}.{out}", width, "  ")
    return lines


def _hands(shown: Shown, readings: list[Reading], width: int) -> list[str]:
    """Lay out the hands in the first way that fits: a column for each side, a row for each, or several lines each."""
    one_scale = shown.sides == ("best", "second best")
    sides = shown.sides[:1] if one_scale else shown.sides
    cells = {(r.player, r.side): _cells(r) for r in readings}
    players = list(shown.holes)
    across = [[_name(player), *("  ".join(filter(None, cells[player, side])) for side in sides)] for player in players]
    if len(sides) > 1 and fits(lines := columns([["", *map(str.capitalize, sides)], *across], gap=3), width):
        return lines
    down = [
        ["" if at else _name(player), side if len(sides) > 1 else "", *cells[player, side]]
        for player in players
        for at, side in enumerate(sides)
    ]
    if fits(lines := columns(down), width):
        return lines
    lines = []
    for name, side, hand, cards, line in down:
        if name:
            lines.append(name)
        lines += wrap(f"  {side}: {hand}" if side else f"  {hand}", width, "    ")
        if cards:
            lines += wrap(f"    {cards}  {line}".rstrip(), width)
    return lines


def _cells(reading: Reading) -> tuple[str, str, str]:
    if not (hand := reading.hand):
        return f"no {reading.side}", "", ""
    return hand.name, " + ".join(filter(None, [pretty(hand.hole), pretty(hand.board)])), hand.line


def _remarks(shown: Shown) -> list[str]:
    remarks: dict[str, list[Player]] = {}
    for player, remark in shown.remarks.items():
        remarks.setdefault(remark, []).append(player)
    lines = [f"{remark.capitalize()}: {listed(players)}" for remark, players in remarks.items()]
    if len(wilds := set(shown.wild.values())) == 1:
        lines.append(f"Wild: {listed(wild_names(wilds.pop()))}")
    for reading in shown.readings:
        if reading.hand and reading.hand.stands_for and (reading.side != "second best" or len(shown.sides) == 1):
            where = f" for {reading.side}" if len(shown.sides) > 1 and "second best" not in shown.sides else ""
            where += f" on board {reading.board + 1}" if len(shown.boards) > 1 else ""
            swaps = ", ".join(f"{pretty([card])} as {pretty([meant])}" for card, meant in reading.hand.stands_for)
            lines.append(f"  {_name(reading.player)}{where}: {swaps}")
    lines += shown.reasons
    return ["", *lines] if lines else []


def _award(award: Award, currency: str, width: int) -> list[str]:
    pot = award.pot
    size = f" {money(pot.amount, currency)}" if pot.amount else ""
    lines = wrap(f"{pot.name}{size} · {listed(pot.eligible)} can win it", width, "  ")
    rows = [_part(part, currency) for part in award.parts]
    if fits(table := ["  " + line for line in columns(rows, gap=2)], width):
        return lines + table
    for side, amount, shares, why in rows:
        lines += wrap(f"  {side} {amount}  {shares}".replace("   ", "  "), width, "    ")
        lines += wrap(f"    {why}", width) if why else []
    return lines


def _part(part: Part, currency: str) -> tuple[str, str, str, str]:
    side = part.side.capitalize() if part.board is None else f"Board {part.board + 1} {part.side}".strip()
    side = side or ("Won" if len(part.shares) == 1 else "Shared")
    alone = len(part.shares) == 1 or not part.amount
    shares = ", ".join(s.player if alone else f"{s.player} {money(s.amount, currency)}" for s in part.shares)
    amount = money(part.amount, currency) if part.amount else ""
    why = f"({'; '.join(part.why)})" if part.why else ""
    return side, amount, shares, why


def _name(player: Player) -> str:
    return player.strip('"').capitalize() if player[0] == '"' else player
