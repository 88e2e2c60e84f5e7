"""The events of an answer, laid out for a terminal."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

from msgspec import Struct

from referee.books.statement import Changes, Receipt
from referee.calculators.showdown import Ruling
from referee.display import accounts, books, calculators, help, history, rules, ruling, status, story, tournament
from referee.display.layout import columns, wrap
from referee.display.output import Output, Report
from referee.errors import Refused
from referee.games.setup.pages import Page
from referee.hand.events import Action, Paid, Shown, SoFar
from referee.money.bank import Event, Listing, Said
from referee.night import lookups
from referee.night.standing import Standing
from referee.night.tournament.view import TournamentView
from referee.night.view import HandView, Turn, View


class Refusal(Struct, frozen=True):
    refused: Refused


class Closed(Struct, frozen=True):
    """The books of a night that the line has closed."""

    standing: Standing
    rounding: str = ""  # If the dues have odd cents: a line that would round them.


class Formatted(Struct, frozen=True):
    """An event that was asked for as JSON, as CSV or in one of tabulate's formats."""

    event: Event
    output: Output


# By the type of an event, and given the width. These can also be `Formatted`.
_REPORTS: dict[type, Callable[[Any, int], Report]] = {
    Page: rules.page_result,
    Ruling: calculators.ruling_result,
    lookups.GameList: rules.games_result,
    lookups.HandList: lambda hands, width: history.hands_result(hands.rows, width),
    lookups.StoredHand: lambda hand, width: history.hand_result(hand.record, hand.void, width),
    lookups.MostToBet: lambda most, width: calculators.pot_limit_result(most.limit, most.currency, width),
    lookups.SidePots: lambda pots, width: calculators.side_pots_result(pots.pots, pots.returned, pots.currency, width),
    lookups.OddsOfHands: lambda o, width: calculators.odds_result(
        o.game, o.holes, o.boards, o.found, width, o.currency
    ),
}
_LINES: dict[type, Callable[[Any, int], list[str]]] = {
    Said: story.said_lines,
    Refusal: lambda refusal, width: [str(refusal.refused)],
    Listing: lambda rows, width: [x for row in columns(rows.rows, rows.right) for x in wrap(row, width, "      ")],
    Shown: lambda shown, width: ["", *ruling.shown_lines(shown, width), ""],
    Paid: ruling.paid_lines,
    SoFar: lambda so_far, width: ["", *ruling.shown_lines(so_far.shown, width), "", *wrap(so_far.shares, width, "  ")],
    Turn: status.turn,
    View: status.status,
    HandView: status.pots,
    TournamentView: tournament.summary,
    Standing: books.balances,
    Closed: lambda closed, width: ["", *books.balances(closed.standing, width)],
    Receipt: accounts.receipt_lines,
    Changes: accounts.changes_lines,
    lookups.WhatNow: help.what_now_lines,
    lookups.HelpIndex: help.help_index_lines,
    lookups.WordHelp: help.word_help_lines,
    lookups.Stacks: lambda stacks, width: status.stacks(stacks.view, width),
    lookups.Log: lambda log, width: books.log(log.entries, log.struck, log.currency, width),
    lookups.Why: lambda why, width: story.why(why.story, width) or ["Nothing has been ruled yet."],
    Formatted: lambda asked, width: asked.output.text(_REPORTS[type(asked.event)](asked.event, width)).split("\n"),
}


def tell(events: Sequence[Event], currency: str, width: int, *, brief: bool = False) -> list[str]:
    """The events as lines. Those that are only for the ledger, such as moves of money, give none.

    `brief` keeps the rulings, results and notes, and leaves out the running talk of the table.
    """
    last_ruling = next((event for event in reversed(events) if isinstance(event, Shown | SoFar)), None)
    told = [
        event
        for event in events
        if (type(event) in (Action, *_LINES, *_REPORTS) and not (brief and _is_talk(event)))
        and (event is last_ruling or not isinstance(event, SoFar))
    ]
    lines: list[str] = []
    named = 0  # The last hand whose heading a ruling has printed.
    for is_action, run in groupby(told, lambda event: isinstance(event, Action)):
        if is_action:
            lines += wrap(
                " ".join(story.action_text(each, currency) for each in run if isinstance(each, Action)), width
            )
            continue
        for event in run:
            if isinstance(event, Paid) and event.hand != named:
                lines += ["", *wrap(ruling.heading(event.hand, event.title), width)]
            named = event.hand if isinstance(event, Paid | Shown) else named
            kind = type(event)
            lines += _LINES[kind](event, width) if kind in _LINES else _REPORTS[kind](event, width).lines
    return lines


def _is_talk(event: Event) -> bool:
    if isinstance(event, Said):
        return event.tone in ("heading", "reply", "cue")
    return isinstance(event, Action | SoFar | Turn | Closed | Receipt)
