"""The second screen: a few things in large figures, each under a line of ordinary text."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.cards.card import pretty
from referee.display import big, tournament
from referee.display.layout import packed, shortened, width_of
from referee.display.status import turn_parts
from referee.hand.events import Story
from referee.money.amounts import money, plain
from referee.night.ruling import ruling_of
from referee.night.tournament.clock import blinds_text
from referee.night.tournament.view import TournamentView
from referee.night.view import HandView, View
from referee.text import label, listed, printable, when

MOST_WINNERS = 3


class Panel(NamedTuple):
    small: Sequence[str]  # Parts of a line. They say all that the large text does.
    large: str = ""
    weight: float = 1  # How large, beside the others.


def screen(view: View | None, ruling: Story, width: int, height: int) -> list[str]:
    """Draw the whole screen, centred. `ruling` is the story of the hand that has just ended."""
    panels = _panels(view, ruling)
    texts = [packed([*map(printable, panel.small)], width - 2, "") for panel in panels]
    scales = _scales(panels, width - 2, height - sum(map(len, texts)) - len(panels) + 1)
    blocks = [text + (big.drawn(p.large, s) if s else []) for p, text, s in zip(panels, texts, scales, strict=True)]
    spare = max(0, height - sum(map(len, blocks)))
    gap = min(max(spare // (len(blocks) + 1), spare >= len(blocks) - 1), 3)
    lines = [line for block in blocks for line in [*[""] * gap, *block]][gap:]
    lines = [*[""] * ((height - len(lines)) // 2), *lines][:height]
    return [(" " * ((width - width_of(line)) // 2) + shortened(line, width)).rstrip() for line in lines]


def _scales(panels: Sequence[Panel], width: int, rows: int) -> list[int]:
    """Choose a scale for each panel's large text: the smallest for its weight grows by one, until no room is left."""
    most = [big.largest_scale(panel.large, width) for panel in panels]
    scales = [0] * len(panels)
    while growing := [at for at, scale in enumerate(scales) if scale < most[at]]:
        at = min(growing, key=lambda at: (scales[at] > 0, (scales[at] + 1) / panels[at].weight))
        scales[at] += 1
        if sum(map(big.rows_at, scales)) > rows:
            scales[at] = most[at] = scales[at] - 1
    return scales


def _panels(view: View | None, ruling: Story) -> list[Panel]:
    if not view or not view.anyone_sat:
        return [Panel(["Waiting for the table"], "POKER")]
    clock = view.tournament if view.in_a_tournament and view.status == "open" else None
    heading = [_heading(clock)] if clock else []
    paid = _ruling(ruling)
    if view.hand and view.status == "open":
        return [
            *heading,
            *(() if view.hand.turn.begun else [each._replace(large="") for each in paid]),
            *_hand(view.hand),
        ]
    if clock:
        return _clock(clock) + _draw(view) + [each._replace(weight=0.7) for each in paid]
    if view.tables:
        return [Panel(["The draw for seats"], "SEATS"), *_draw(view)]
    if view.tournament and view.tournament.just_over:
        winners = listed(each.player for each in view.tournament.results if each.place == 1)
        return [
            Panel([f"Tournament won by {winners}"], winners),
            *(Panel([" ".join(line.split())]) for line in tournament.places(view.tournament)),
        ]
    if paid and view.status == "open":
        return [*paid, _stacks(view)]
    if view.status != "open":
        return [Panel([view.title or view.date, f"the night is {view.status}"], "GOOD NIGHT")]
    return [Panel([f"Hand {view.hands + 1}", f"{view.next_dealer} deals"], view.next_dealer or ""), _stacks(view)]


def _stacks(view: View) -> Panel:
    return Panel(
        [] if view.stacks_off else [f"{seat.player} {money(seat.chips, view.currency)}" for seat in view.seats]
    )


def _blinds(view: TournamentView) -> str:
    """The blinds of the hand in progress, or else of the level; or `break`."""
    if not view.hand_blinds and (view.break_left is not None or not view.blinds.big):
        return "break"
    blinds = view.hand_blinds or view.blinds
    return f"{plain(blinds.small)}/{plain(blinds.big)}"


def _heading(view: TournamentView) -> Panel:
    return Panel(tournament.clock_parts(view), f"{tournament.time_left(view)}   {_blinds(view)}")


def _draw(view: View) -> list[Panel]:
    return [
        Panel([f"Table {number}: {first}" if len(view.tables) > 1 else f"Seats: {first}", *others])
        for number, (first, *others) in view.tables.items()
    ]


def _clock(view: TournamentView) -> list[Panel]:
    in_play = view.blinds.big and view.break_left is None
    blinds = [f"Blinds {blinds_text(view.blinds)}"] if in_play else []
    time = [tournament.level_name(view), tournament.clock_text(view), *tournament.break_parts(view)]
    return [
        Panel(time, tournament.time_left(view), 1.7),
        Panel([*blinds, tournament.next_text(view)], _blinds(view)),
        *([Panel([], f"ANTE {money(view.blinds.ante, '')}", 0.5)] if view.blinds.ante and in_play else []),
        Panel([*tournament.deadline_parts(view), *tournament.field_parts(view), *tournament.prize_parts(view)]),
    ]


def _hand(hand: HandView) -> list[Panel]:
    ask, (question, *limits) = hand.turn.ask, turn_parts(hand.turn)
    wild = [f"{what}: {listed(ranks)}" for what, ranks in (("wild", hand.wild), ("dead", hand.dead)) if ranks]
    panels = [Panel([hand.title, *wild, *(pretty(board) for board in hand.boards if board)], hand.game, 0.6)]
    if hand.wild:
        panels.append(Panel([], f"{' '.join(hand.wild)} wild", 0.5))
    panels += [Panel([text]) for text in hand.results]
    if hand.turn.pot is not None:
        panels.append(Panel(limits[:1], f"POT {money(hand.pot, '')}", 1.3))
    panels.append(Panel([question], ask.turn or ""))
    call = when(hand.turn.may_call, f"CALL {money(ask.call, '')}" if ask.call else "CHECK")
    most = f"  MAX {money(ask.most, '')}" if ask.most else ""
    return [*panels, Panel(limits[1:], (call + most).strip(), 0.7)] if limits[1:] else panels


def _ruling(story: Story) -> list[Panel]:
    """Who takes what, and with which hand. Hands that were compared in private are not named."""
    if not (ruling := ruling_of(story)):
        return []
    if not ruling.winners:  # As when a loser pays the winner, and the pot stays.
        return [Panel([text]) for text in ruling.results]
    return [
        Panel(
            [f"{ruling.title}: {label(each.player)} wins {money(each.amount, ruling.currency)}", *each.hand_names],
            when(place < MOST_WINNERS, f"{label(each.player)} {money(each.amount, '')}"),
        )
        for place, each in enumerate(ruling.winners)
    ]
