"""The verbs that only look: at the night, at the help, and at a hand that was not typed."""

import shlex
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct

from referee.calculators.questions import House, ask_pot, ask_showdown, ask_side_pots, game_and_hands, split_words
from referee.cards.card import Cards, read_cards
from referee.display import books, status
from referee.display.calculators import pot_limit_result, ruling_result, side_pots_result
from referee.display.events import why
from referee.display.help import help_on, what_now
from referee.display.layout import wrap
from referee.display.output import Output, Report
from referee.errors import Illegal, LedgerTrouble, Unreadable
from referee.games.setup.calling import game_words
from referee.games.setup.descriptions import PAGES
from referee.hand.contest import Holes
from referee.hand.events import HandRecord, Shown, Story
from referee.hand.steps.showdown import Showdown
from referee.language.command import Command
from referee.language.reader import Reader, any_words, are_cards, nothing
from referee.language.talk import Talk
from referee.language.verbs import ALWAYS, LOOKING, Saying, Verb, Vocabulary
from referee.ledger import history
from referee.ledger.journal import Journal
from referee.money.bank import Said
from referee.night.expect import check_expectation, read_expectation
from referee.night.fix import read_hand_number
from referee.night.night import Night
from referee.night.standing import Standing, standing
from referee.night.view import hand_view, view
from referee.table.todays_names import TodaysNames
from referee.text import quoted, when

Options = dict[str, list[str]]


class Query(Struct, frozen=True):
    """What a verb that only looks may look at. Its handler returns the lines to show."""

    night: Night
    journal: Journal
    verbs: Vocabulary
    width: int

    @property
    def house(self) -> House:
        return House(self.night.shelf, self.night.house)


def standing_here(night: Night, journal: Journal) -> Standing:
    """The night's books under its own names, with the payments that were recorded away from the table."""
    own, ledger = standing(night), journal.ledger
    if not (journal.night and night.state.seats) or journal.source != "table":
        return own
    with suppress(LedgerTrouble), ledger.reading():
        if (
            night.state.status == history.about(ledger, journal.night)["status"] == "open"
            or night.mark == journal.mark()
        ):
            names = TodaysNames(history.names_now(ledger, journal.night))
            return history.as_it_stands(ledger, journal.night, own).renamed(names.back)
    return own  # The line is not stored yet.


_ASKING = (
    "who what how much many whose where which show see tell me current currently right big look check can give need"
)


def _look(spellings: str, usage: str, meaning: str, read: Callable[[Reader], Command] = nothing, **more: Any) -> Verb:
    return Verb(spellings, LOOKING, read, usage, meaning, when=ALWAYS, looks=lambda *_: True, **more)


@_look("?", "?", "What can be typed now.")
def question_mark(query: Query, command: Command) -> list[str]:
    return what_now(query.night, query.verbs, query.width)


@_look("help", "help | help buyin", "What a word means.", any_words)
def help_(query: Query, command: Command) -> list[str]:
    return help_on("".join(command.words[:1]), query.verbs, query.width)


@_look(
    "status",
    "status",
    "Where the night and the hand stand.",
    sayings=(
        Saying(
            "who action, whose action, whose turn, who turn, whose go, who up, who next, who in, who leave, who act, "
            "who on, where, what happen, what going, whose deal, who deal, who button, who blind, what game, status, "
            "whose bet, who play",
            "status",
            f"{_ASKING} still in hand next first action up leave",
        ),
    ),
)
def status_(query: Query, command: Command) -> list[str]:
    return status.status(view(query.night), query.width)


@_look(
    "stacks",
    "stacks",
    "Everyone's chips.",
    sayings=(
        Saying("stack, chip count, what count, how chip", "stacks", f"{_ASKING} all size count"),
        Saying(
            "how have, what have, what stack, how behind",
            lambda talk, night: when(talk.names() or talk.take("all"), "stacks"),
            f"{_ASKING} leave behind remain",
        ),
    ),
)
def stacks(query: Query, command: Command) -> list[str]:
    return status.stacks(view(query.night), query.width)


def _about_this_pot(talk: Talk, night: Night) -> str:
    talk.name()
    return when(night.driver, "pot")


def _about_another_pot(talk: Talk, night: Night) -> str:
    """The middle is named first, unless it is `15 into 25` or a bet comes before any word of the pot."""
    talk.names()
    if blinds := talk.pair():
        return f"pot 0 {blinds.replace('/', ' ')}"
    first = next((at for at, token in enumerate(talk.tokens) if token.amount is not None), 0)
    words = [token.stem for token in talk.tokens[:first] if token.stem in ("pot", "middle", "bet")]
    bet_first = talk.take("into") or words[-1:] == ["bet"]
    amounts = talk.amounts()
    return when(amounts, f"pot {' '.join(amounts[-1:] + amounts[:-1] if bet_first else amounts)}")


@_look(
    "pot",
    "pot | pot 12 bet 4 | pot 45 180 mine 45",
    "The pots and the limits. For an untyped hand give the middle, the others' bets, and any of your own.",
    any_words,
    sayings=(
        Saying(
            "how call, what call, how pot, what pot, pot size, what bet, how bet, how much, what max, what min, what "
            "raise, how raise, what most, how middle, what middle, what price, what owe",
            _about_this_pot,
            f"{_ASKING} in call bet raise max min size onto total owe stay play limit cost",
        ),
        Saying(
            "max, most, limit, how much, what pot, how pot, pot raise",
            _about_another_pot,
            f"{_ASKING} in pot call bet raise max size middle after into open limit blind",
        ),
    ),
)
def pot(query: Query, command: Command) -> list[str]:
    if not command.words:
        idle = ["No game is in progress. For an untyped hand, give the middle", "and the bets: `pot 45 180`."]
        return status.pots(hand_view(query.night.driver), query.width) if query.night.driver else idle
    words, options = _arguments(query, command, 1, "mine", "with")
    limit = ask_pot(query.house, words, _last(options, "mine"), options["with"])
    return _printed(pot_limit_result(limit, query.night.chips.currency, query.width), options)


@_look(
    "rules",
    "rules | rules guts weenie | rules betting | rules string bet | rules floor",
    "How to deal this game, or any; or the floor's ruling on an argument.",
    any_words,
    complete=lambda night, words, start: [*game_words(words, start, night.shelf), *(() if words else PAGES)],
)
def rules(query: Query, command: Command) -> list[str]:
    from referee.display.rules import page_result
    from referee.games.setup.pages import page_of
    from referee.games.setup.topics import find_page

    night, (words, options) = query.night, _arguments(query, command, 0)
    if words:
        page = find_page(split_words(words), night.house, night.shelf)
    elif night.driver:
        page = page_of(night.driver.game, night.driver.rules)
    else:
        raise Unreadable("No game is in progress. Name one, like `rules guts weenie`; or type `rules betting`.")
    return _printed(page_result(page, query.width), options)


@_look(
    "games",
    "games | games stud | games wild",
    "Every game that can be dealt; or those of a family, or with a word in their summary.",
    any_words,
    sayings=(
        Saying("what game, which game, list game", "games", f"{_ASKING} play know all", lambda night: not night.driver),
    ),
)
def games(query: Query, command: Command) -> list[str]:
    from referee.display.rules import games_result

    own, mistakes = query.night.shelf.games_and_mistakes()
    words, options = _arguments(query, command, 0)
    lines = _printed(games_result(own, mistakes, query.width, " ".join(words)), options)
    return lines + wrap("\n".join(mistakes), query.width)


@_look(
    "why",
    "why",
    "The last ruling, step by step.",
    sayings=(Saying("why win, how win, why lose, explain", "why", f"{_ASKING} hand last ruling"),),
)
def why_(query: Query, command: Command) -> list[str]:
    driver = query.night.driver
    if driver and isinstance(driver.step, Showdown) and driver.hand.cards_first and (ruling := driver.step.so_far()):
        story: Story = (ruling.shown, Said(ruling.shares))
    elif driver and (driver.hand.paid or any(isinstance(event, Shown) for event in driver.hand.story)):
        story = tuple(event for event in driver.hand.story if not (isinstance(event, Shown) and event.private))
    elif on_this_line := [event for event in query.night.bank.events if isinstance(event, HandRecord)]:
        story = on_this_line[-1].story
    else:
        story = query.journal.last_story()
    return why(story, query.width) or ["Nothing has been ruled yet."]


@_look(
    "odds",
    "odds | odds holdem Ann As Ks Bob Qh Qd board 2c 4d 8s",
    "Each shown hand's share of the money, or that of any hands.",
    any_words,
    complete=lambda night, words, start: game_words(words, start, night.shelf),
)
def odds(query: Query, command: Command) -> list[str]:
    from referee.calculators.odds import odds_in_play, odds_of
    from referee.display.calculators import odds_result

    driver = query.night.driver
    words, options = _arguments(query, command, 2 if command.words else 0, "board", "dead", "with")
    holes: Holes
    if words:
        game, rules, holes, more = game_and_hands(query.house, words, options["with"], "dead")
        boards: Sequence[Cards] = [*map(read_cards, more["board"] + options["board"])]
        found = odds_of(game, rules, holes, boards, read_cards(" ".join(more["dead"] + options["dead"])))
    elif driver:
        game, boards, (holes, found) = driver.game, driver.hand.cards.boards, odds_in_play(driver)
    else:
        raise Illegal("No game is in progress. Give the hands: `odds holdem board 2c 4d 8s AsKs QhQd`.")
    return _printed(odds_result(game, holes, boards, found, query.width, query.night.chips.currency), options)


@_look(
    "balances",
    "balances",
    "Everyone's result, and who pays whom.",
    sayings=(
        Saying(
            "who owe, balance, who ahead, who down, who pay, score, total, standing, what owe, result",
            "balances",
            f"{_ASKING} whom up all far",
        ),
    ),
)
def balances(query: Query, command: Command) -> list[str]:
    return books.balances(standing_here(query.night, query.journal), query.width)


@_look("log", "log", "The night's buy-ins, cash-outs, expenses and payments, numbered.")
def log(query: Query, command: Command) -> list[str]:
    night = query.night
    return books.log(night.entries(), night.state.books.struck, night.bank.currency, query.width)


@_look("hands", "hands", "Tonight's finished hands, with their pots and winners.")
def hands(query: Query, command: Command) -> list[str]:
    from referee.display.history import hands_result

    night = query.journal.night
    return hands_result(
        history.hands(query.journal.ledger, night, todays_names=False) if night else [], query.width
    ).lines


@_look("hand", "hand 9 | hand last", "One finished hand in full.", lambda read: Command(number=read_hand_number(read)))
def hand(query: Query, command: Command) -> list[str]:
    from referee.display.history import hand_result

    number, last = command.number or query.night.state.hands, query.night.state.hands
    if not (query.journal.night and 0 < number <= last):
        raise Illegal(f"The last finished hand was hand {last}." if last else "No hand has been finished tonight.")
    stored = history.hand(query.journal.ledger, query.journal.night, number)
    return hand_result(stored.record, stored.void, query.width).lines


def _side_pots(talk: Talk, night: Night) -> str:
    if talk.take("way"):  # `3 way all in`
        talk.amount()
    bets = [f"{name}={amount}" for name, amount in talk.names_with_amounts()] or talk.amounts()
    asked = any(token.stem in ("side", "sidepot", "main") for token in talk.tokens)
    return when(len(bets) > 1 and (asked or not night.driver), f"sidepots {' '.join(bets)}")


@_look(
    "sidepots",
    "sidepots Ann 50 Bob 100 Cy 120 folded Dee 8 middle 6",
    "The side pots of an untyped hand.",
    any_words,
    sayings=(
        Saying("side pot, sidepot, allin, main pot", _side_pots, f"{_ASKING} in pot side allin put work out calculate"),
    ),
)
def sidepots(query: Query, command: Command) -> list[str]:
    words, options = _arguments(query, command, 1, "folded", "middle")
    pots, returned = ask_side_pots(words, options["folded"], _last(options, "middle"))
    return _printed(side_pots_result(pots, returned, query.night.chips.currency, query.width), options)


@_look(
    "showdown",
    "showdown holdem board 2c 4d 8s Ts Jc Ann As Ks Bob Qh Qd",
    "Rule on an untyped hand.",
    any_words,
    complete=lambda night, words, start: game_words(words, start, night.shelf),
)
def showdown(query: Query, command: Command) -> list[str]:
    words, given = _arguments(query, command, 2, "board", "middle", "bet", "declare", "with")
    middle = _last(given, "middle")
    ruling = ask_showdown(query.house, words, given["board"], middle, given["bet"], given["declare"], given["with"])
    return _printed(ruling_result(ruling, query.width), given)


@_look(
    "expect",
    "expect pot 66 | expect won Ann 3 Bob -3 | expect refused raise to 9000",
    "Refuse the line unless this holds: pot, turn, call, min, max, won, net, stack, due, difference, place, chips, "
    "over or refused.",
    read_expectation,
    complete=lambda night, words, start: () if words else ["refused"],
)
def expect(query: Query, command: Command) -> list[str]:
    check_expectation(query.night, command, lambda player: standing_here(query.night, query.journal).due(player))
    return []


def _arguments(query: Query, command: Command, least: int, *known: str) -> tuple[list[str], Options]:
    """A calculator's words, and the values of its `--options`.

    Quotes are as in a shell, but an apostrophe is a letter.
    """
    split = shlex.shlex(command.word, posix=True)
    split.whitespace_split, split.quotes, split.commenters, split.escape = True, '"', "", ""
    options: Options = {name: [] for name in (*known, "format", "json", "csv", "db")}
    words, usage = [], f"Type it like `{query.verbs[command.verb].examples[-1]}`."
    try:
        typed = iter([word.rstrip(",") for word in split if word.strip(",")])
    except ValueError:
        raise Unreadable("A double quote is not closed.") from None
    for word in typed:
        name, _, value = word.removeprefix("--").partition("=")
        if not word.startswith("--"):
            seated = not are_cards(name) and query.night.names.whole(name)
            words.append(seated + word.removeprefix(name) if seated and seated.lower() == name.lower() else word)
        elif name not in options:
            raise Unreadable(f"There is no option {quoted('--' + name)} here. {usage}")
        elif value := value or ("on" if name in ("json", "csv") else next(typed, "")):
            options[name].append(value)
        else:
            raise Unreadable(f"`--{name}` needs a value. {usage}")
    if len(words) < least:
        raise Unreadable(f"Something is missing. {usage}")
    return words, options


def _last(options: Options, name: str) -> str:
    return options[name][-1] if options[name] else ""


def _printed(report: Report, options: Options) -> list[str]:
    output = Output(bool(options["json"]), bool(options["csv"]), "".join(options["format"][-1:]))
    output.check()
    if not (report.headers or output.for_people or output.as_json):
        raise Unreadable("That answer is no table. Leave out `--csv` and `--format`.")
    idle = ["`--db` does nothing at the table."] if options["db"] and output.for_people else []
    return [*output.text(report).split("\n"), *idle]
