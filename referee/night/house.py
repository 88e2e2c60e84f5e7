"""The night's settings: its house rules, its title and its date."""

import re

from referee.errors import Illegal
from referee.games.setup.calls import house_rule, house_words
from referee.hand.rules import HOUSE_RULES, has_amounts
from referee.language.command import Command
from referee.language.lines import LONGEST_TITLE
from referee.language.reader import Misspelt, Reader
from referee.language.talk.talk import ANY, Talk
from referee.language.verbs import OPEN, TABLE, Saying, Verb
from referee.money.bank import Listing
from referee.night.night import Night
from referee.night.tournament import clock
from referee.text import quoted, when


def _read_house(read: Reader) -> Command:
    """Read `house KEY VALUE`, or `house KEY=VALUE` as on the `deal` line."""
    read.rest()
    key, value = re.split(r"\s*=\s*|[\s,]+|$", read.raw, maxsplit=1)
    read.resolved = [key.lower(), value] if key else []
    return Command(word=key.lower(), words=(value.strip('", '),))


def _read_stakes(read: Reader) -> Command:
    if not read:
        raise Misspelt("The blinds are missing.")
    if read.peek().isalpha() and read.peek(1):
        raise Misspelt(f"{quoted(read.peek())} is not an amount.")
    return Command(word="blinds", words=("".join(read.rest()),))


def _stakes_line(talk: Talk, night: Night) -> str:
    """Turn table talk into a `stakes` line, or ""."""
    if "is" in talk.stems and talk.stems.isdisjoint(("blind", "stake", "small-blind", "sb", "play", "now")):
        return ""  # `It's 50/50`.
    pair = talk.pair()
    if not pair and talk.stems & {"blind", "stake", "small-blind", "sb"}:
        pair = when(len(amounts := talk.amounts(ANY)) == 2, "/".join(amounts))
    return when(
        pair and not (night.driver and all(t.stem not in ("blind", "stake") for t in talk.tokens)), f"stakes {pair}"
    )


@Verb[Night](
    "stakes",
    TABLE,
    _read_stakes,
    "stakes .25/.50",
    "Set the blinds. Antes and fees follow them.",
    when=OPEN,
    sayings=(
        Saying(
            "blind, stake, small-blind, sb, ",
            _stakes_line,
            "kick up down raise change set make put bump play move double new increase lower drop small big "
            "small-blind big-blind sb bb from now",
        ),
    ),
)
def stakes(night: Night, command: Command) -> None:
    set_rule(night, house_rule(command.word, command.words[0], night.shelf), command.words[0])


@Verb[Night](
    "house",
    TABLE,
    _read_house,
    "house limit none | house 213.fee 10 | house",
    "Set a house rule for every game or for one, from the next game on. Alone, list them.",
    when=OPEN,
    looks=lambda night, command: not command.word,
    complete=lambda night, words, start: house_words(words, start, night.shelf),
)
def house(night: Night, command: Command) -> None:
    if command.word:
        set_rule(night, house_rule(command.word, command.words[0], night.shelf), command.words[0])
        return
    tonight = {key: f"{value} *" for key, value in night.house.items()}
    rules = {key: rule.default for key, rule in HOUSE_RULES.items()} | tonight
    night.bank.events.append(Listing([[key, value] for key, value in rules.items()]))
    night.note("* set tonight. `help blinds` explains one; `house KEY VALUE` sets it.")


def set_rule(night: Night, rule: str, value: str) -> None:
    """Set a house rule. During a tournament, a rule with amounts is in its chips, and ends with it."""
    tournament = night.tournament
    if tournament and rule in ("blinds", "bb-ante"):
        raise Illegal("In a tournament the level sets the blinds. Type `level up`, or new `levels`.")
    house = tournament.house if tournament and has_amounts(rule, value) else night.state.house
    house.pop(rule, None)
    house[rule] = value
    night.bank.currency = night.rules.currency
    later = ", from the next game" if night.driver else ""
    night.say(f"House rule: {rule} {value}{later}.")
    if tournament and rule == "chips" and not (tournament.levels_typed or tournament.at):
        clock.propose(night, tournament)
    if rule == "stacks" and not night.rules.stacks:
        night.say("Type as few hands as you like, and count each stack when its player leaves.")


def _read_title(read: Reader) -> Command:
    in_quotes = re.fullmatch(r'"((?:[^"]|"")*)"', read.raw)  # As in CSV, a quote inside quotes is doubled.
    text = " ".join((in_quotes[1].replace('""', '"') if in_quotes else read.raw).split())
    if not 0 < len(text) <= LONGEST_TITLE:
        raise Misspelt(f"A title has 1 to {LONGEST_TITLE} characters.")
    read.words, read.resolved = [], [read.raw]
    return Command(word=text)


@Verb[Night]("night", TABLE, _read_title, "night Friday at Doc's", "Give the night a title.", when=OPEN)
def title(night: Night, command: Command) -> None:
    night.state.title = command.word
    night.say(f"The night is called {command.word}.")


def _read_date(read: Reader) -> Command:
    from datetime import date as calendar_date

    word = read.pop("The date")
    try:
        day = calendar_date.fromisoformat(word).isoformat()
    except ValueError:
        raise Misspelt(f"{quoted(word)} is not a year, month and day.") from None
    read.resolved.append(day)
    return Command(word=day)


@Verb[Night](
    "date", TABLE, _read_date, "date 2026-03-14", "The night's date, if it is not the day that it began.", when=OPEN
)
def date(night: Night, command: Command) -> None:
    night.state.date = command.word
    night.say(f"The date is {command.word}.")
