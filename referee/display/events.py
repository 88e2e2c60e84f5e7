"""The events of an answer, laid out for a terminal."""

from collections.abc import Callable, Sequence
from itertools import groupby, takewhile
from typing import Any

from msgspec import Struct

from referee.books.statement import Changes, Receipt
from referee.calculators.questions import OddsOfHands
from referee.calculators.showdown import Ruling
from referee.display import accounts, books, calculators, help, history, rules, ruling, status, story, tournament
from referee.display.layout import columns, wrap
from referee.display.output import Output, Report
from referee.errors import Refused
from referee.games.setup.pages import Page
from referee.hand.events import Action, AlreadyShown, Paid, Shown, SoFar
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
    OddsOfHands: calculators.odds_result,
}
_LINES: dict[type, Callable[[Any, int], list[str]]] = {
    Said: story.said_lines,
    Refusal: lambda refusal, width: [str(refusal.refused)],
    Listing: lambda rows, width: [x for row in columns(rows.rows, rows.right) for x in wrap(row, width, "      ")],
    Paid: ruling.paid_lines,
    Turn: status.turn,
    View: status.status,
    HandView: status.pots,
    TournamentView: tournament.summary,
    Standing: books.balances,
    lookups.PlayersBooks: lambda asked, width: books.of_players(asked.standing, asked.players, width),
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
    """Lay out the events as lines. Those that are only for the ledger, such as moves of money, give none.

    `brief` keeps the rulings, results and notes, and leaves out actions, replies and cues.
    """
    last_ruling = next((event for event in reversed(events) if isinstance(event, Shown | SoFar)), None)
    told = [
        event
        for event in events
        if (type(event) in (Action, Shown, SoFar, *_LINES, *_REPORTS) and not (brief and _is_commentary(event)))
        and (event is last_ruling or not isinstance(event, SoFar))
    ]
    on_screen = {} if brief else _rulings_on_screen(events)
    lines: list[str] = []
    named = 0  # The last hand whose heading a ruling has printed.
    for is_action, run in groupby(_notes_before_payment(told), lambda event: isinstance(event, Action)):
        if is_action:
            lines += wrap(
                " ".join(story.action_text(each, currency) for each in run if isinstance(each, Action)), width
            )
            continue
        for event in run:
            if isinstance(event, Paid) and event.hand != named:
                lines += ["", *wrap(ruling.heading(event.hand, event.title), width)]
            named = event.hand if isinstance(event, Paid | Shown) else named
            if isinstance(event, Shown | SoFar):
                lines += _ruling_lines(event, on_screen, width)
            else:
                kind = type(event)
                lines += _LINES[kind](event, width) if kind in _LINES else _REPORTS[kind](event, width).lines
    return lines


def _rulings_on_screen(events: Sequence[Event]) -> dict[int, Shown]:
    """The ruling that an earlier answer printed, by its hand's number, so that only what changed is printed now."""
    first = next((event for event in events if isinstance(event, AlreadyShown | Shown | SoFar)), None)
    return {first.shown.hand: first.shown} if isinstance(first, AlreadyShown) else {}


def _ruling_lines(event: Shown | SoFar, on_screen: dict[int, Shown], width: int) -> list[str]:
    shown, shares = (event.shown, wrap(event.shares, width, "  ")) if isinstance(event, SoFar) else (event, [])
    return ["", *ruling.added_lines(shown, on_screen.get(shown.hand), width), "", *shares]


def _notes_before_payment(events: list[Event]) -> list[Event]:
    """Notes that would follow the last payment go before it, since the dealer acts on the last line."""
    at = next((at for at in reversed(range(len(events))) if isinstance(events[at], Paid)), len(events))
    notes = list(takewhile(lambda event: isinstance(event, Said) and event.tone == "note", events[at + 1 :]))
    return [*events[:at], *notes, *events[at : at + 1], *events[at + 1 + len(notes) :]]


def _is_commentary(event: Event) -> bool:
    if isinstance(event, Said):
        return event.tone in ("heading", "reply", "cue")
    return isinstance(event, Action | SoFar | Turn | Closed | Receipt)
