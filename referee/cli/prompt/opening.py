"""What the prompt does first: ask a new night's few questions, or resume an open night. Each answer becomes lines."""

import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import partial

from referee.cli import terminal
from referee.cli.prompt.console import Console
from referee.language.names import typed
from referee.language.verbs import PLAYING
from referee.table.last_night import LastNight, last_night
from referee.table.verbs import TABLE_VERBS
from referee.text import when

_TOURNAMENT = re.compile(r"chip|tourn", re.IGNORECASE)
_SAME = "same"
STALE = timedelta(hours=12)


class QuestionsSkipped(Exception):
    """The dealer typed a line of the language in place of an answer."""


def resume(console: Console) -> bool:
    """Show where the open night stood. False if it was last used long ago, and the dealer has now ended it."""
    console.show(console.table.where())
    return not _ends_stale_night(console)


def start(console: Console) -> None:
    terminal.say("A new night. Enter takes the answer in [brackets].")
    try:
        _questions(console, last_night(console.table.ledger))
    except QuestionsSkipped:
        return
    if console.table.night.tournament:
        terminal.say("Ready. Type `clock start`. `referee watch` in a second terminal shows the clock to the table.")
        return
    terminal.say(
        "Ready. Type `deal holdem`, or any of the `games`; `?` lists what can be typed. Two letters of a name will do."
    )


def _ends_stale_night(console: Console) -> bool:
    last = console.table.journal.last_typed_at()
    if not last or (age := datetime.now(UTC) - last) < STALE:
        return False
    since = f"{age.days} days" if age.days > 1 else f"{age // timedelta(hours=1)} hours"
    while True:
        answer = console.ask(f"This night was last used {since} ago. Resume, close or abandon it?", "resume").lower()
        if "resume".startswith(answer):
            return False
        if line := next((line for line in ("close", "abandon") if line.startswith(answer)), None):
            console.type(line)
            while console.conversation.question:
                console.take(console.read_line())
            return console.table.night.state.status != "open"


def _questions(console: Console, last: LastNight) -> None:
    seats = " ".join(map(typed, last.seats))
    if not _ask_until_taken(
        console, "Who sits where? Names, clockwise.", seats, "seat", lambda names: [f"seat {names}"]
    ):
        terminal.say("Type `seat` and the names when they come; `?` lists what can be typed.")
        raise QuestionsSkipped
    blinds = _ask_until_taken(
        console, "Blinds? Antes follow the small one.", last.blinds, "stakes", partial(_blind_lines, last)
    )
    if set(last.house) - {"blinds", "button-rule"}:
        terminal.say("Last night's house rules hold. `house` lists them.")
    if not console.table.night.tournament:
        _ask_for_the_buy_in(console, last, blinds)
    if not console.table.night.state.books.entries:
        terminal.say("Nobody has chips yet. `buyin all 40` sells them.")

    every_hand = ""
    while every_hand not in ("y", "yes", "yep", "yeah", "yup", "n", "no", "nope", "nah"):
        every_hand = _ask(console, "Will every hand be typed? yes or no", "yes" if last.stacks else "no").lower()
    dead_button = when("button-rule" not in console.table.night.state.house, "; house button-rule dead")
    stacks = "on" if every_hand.startswith("y") else "off"
    if console.take_quietly(f"house stacks {stacks}{dead_button}") and stacks == "off":
        terminal.say("Type as few hands as you like, and count each stack when its player leaves.")


def _ask_for_the_buy_in(console: Console, last: LastNight, blinds: str) -> None:
    """Ask for the buy-in, with last night's as the default. A repeated tournament also gets its levels and payouts."""
    question = (
        "Buy-in? `40` is on credit, `40 cash` goes in the box, `none` leaves it for later, "
        "and `20 for 5000 chips` starts a tournament."
    )
    seats = console.table.night.state.seats
    again = last.tournament_line(seats)
    if again:
        question += f" `{_SAME}` is last time's, with its levels and payouts."
    if last.fee_to and last.fee_to not in seats:
        terminal.say(f"Last time's fee went to {last.fee_to}, who has no seat, so it is left out.")

    def lines(answer: str) -> list[str]:
        return _buy_in_lines(last, blinds, again if again and answer.lower() == _SAME else answer)

    answer = _ask_until_taken(console, question, last.buyin if last.began_with_cash else again, "buyin", lines)
    if (tonight := console.table.night.tournament) and (answer == again or answer.lower() == _SAME):
        for line in last.structure_lines(tonight):
            console.type(line)


def _blind_lines(last: LastNight, answer: str) -> list[str]:
    return [*last.house_lines(last.blinds), answer] if _TOURNAMENT.search(answer) else last.house_lines(answer)


def _buy_in_lines(last: LastNight, blinds: str, answer: str) -> list[str]:
    if not _TOURNAMENT.search(answer):
        cash = ["house buyins cash"] if "cash" in answer.lower().split() else []
        return [] if answer.lower() == "none" else [f"buyin all {answer}", *cash]
    # Blinds that are larger than the entry were meant in chips, and must not be left for a cash game.
    pair, price = re.fullmatch(r"\d+/(\d+)", blinds), re.search(r"\d+", answer)
    in_chips = pair and price and blinds != last.blinds and int(pair[1]) >= int(price[0])
    return [f"stakes {last.blinds}; {answer}; levels from {blinds}"] if in_chips else [answer]


def _ask_until_taken(
    console: Console, question: str, default: str, verb: str, lines: Callable[[str], list[str]]
) -> str:
    """Ask until the answer's lines are taken. Returns the answer, if there is one."""
    answer = _ask(console, question, default, verb)
    while answer and not all(_take(console, line) for line in lines(answer)):
        reply = console.read_line() if console.conversation.offer else ""
        if not console.conversation.is_reply(reply):
            answer = _as_answer(console, reply, verb) if reply else _ask(console, question, default, verb)
            continue
        length = console.table.journal.length()
        console.take(reply)
        if console.table.journal.length() > length:
            break
        answer = _ask(console, question, default, verb)
    return answer


def _take(console: Console, line: str) -> bool:
    """Take a line and show it, so that the dealer learns it. A `house` line is not shown, to spare her the settings."""
    return console.take_quietly(line) if line.startswith("house ") else console.type(line)


def _ask(console: Console, question: str, default: str, verb: str = "") -> str:
    """Ask one question and return its answer. A dealer who knows the language may type the whole line, or any other."""
    while (answer := console.ask(question, default)) == "?":
        terminal.say("Answer the question, press Enter, or type any line of the language; `help` lists its words.")
    return answer if answer == default else _as_answer(console, answer, verb)


def _as_answer(console: Console, answer: str, verb: str) -> str:
    """The answer without the question's own verb. Any other line of the language is taken, and ends the questions."""
    if verb:
        answer = re.sub(rf"^{verb}\s+(all\s+)?", "", answer, flags=re.IGNORECASE)
    first = "".join(answer.lower().split()[:1])
    if (found := TABLE_VERBS.find(first)) and found.when != PLAYING:
        console.take(answer)
        raise QuestionsSkipped
    return answer
