"""Who sits where, who has the button, and the house rules."""

import re
from itertools import pairwise

from referee.errors import Illegal, Unreadable
from referee.games.setup.calling import house_rule, house_words
from referee.hand.rules import HOUSE_RULES, has_amounts
from referee.language.command import Command
from referee.language.lines import LONGEST_TITLE
from referee.language.names import Names, key, typed
from referee.language.reader import Misspelt, Reader, a_player, some_players
from referee.language.talk import Talk
from referee.language.verbs import OPEN, SEATED, TABLE, Saying, Verb
from referee.money.bank import Listing
from referee.night import clock, dealing
from referee.night.dealing import is_between_games
from referee.night.night import Night
from referee.text import listed, quoted, when

MOST_PLAYERS = 100


def _read_seat(read: Reader) -> Command:
    names = [read.new_name()]
    while read and not read.at("after"):
        names.append(read.new_name())
    return Command(players=tuple(names), word=read.name() if read.take("after") else "")


_SITTING = """name call put table arrive rest down in between after next onto leave table game buy cash new player
    take want play beside behind"""


def _seating(talk: Talk, night: Night) -> str:
    """The words that nobody knows are the new names, if `and` or a comma parts them."""
    places = [
        at
        for at, token in enumerate(talk.tokens)
        if token.stem and token.stem not in talk.known and token.text.isalpha()
    ]
    new, neighbours, amount, seats = talk.unknown(), talk.names(), talk.amount(), [*map(typed, night.present)]
    if not new or talk.take("out") or any(b - a == 1 for a, b in pairwise(places)):
        return ""
    if all(player[0].isupper() for player in night.present):
        new = [name.capitalize() if name.islower() else name for name in new]
    line = f"seat {' '.join(new)}"
    if len(neighbours) == 2 and talk.take("between") and set(neighbours) <= set(seats):
        first, second = sorted(neighbours, key=seats.index)
        apart = seats.index(second) - seats.index(first)
        line = when(apart in (1, len(seats) - 1), f"{line} after {first if apart == 1 else second}")
    elif neighbours:
        line = when(len(neighbours) == 1 and talk.take("after", "leave"), f"{line} after {neighbours[0]}")
    return f"{line}; buyin {' '.join(new)} {amount} {talk.take('cash')}" if line and amount else line


@Verb(
    "seat",
    TABLE,
    _read_seat,
    "seat Ann Bob Cy | seat Dee after Ann",
    "Seat players clockwise, or move one. The last seated has the first button.",
    when=OPEN,
    players=lambda night: night.state.seats,
    sayings=(
        Saying("put between, join, sit, seat, add, new player", _seating, _SITTING),
        Saying("arrive, here, turn up, show up, come, deal in, buy", _seating, _SITTING, sure=False),
    ),
)
def seat(night: Night, command: Command) -> None:
    state, after = night.state, command.word
    players = [night.names.by_key.get(key(name), name) for name in command.players]
    if len({*map(key, players)}) < len(players):
        raise Unreadable("A name is typed twice. Two players cannot share one; add an initial.")
    if after in players:
        raise Illegal(f"{after} cannot sit after {after}.")
    seated = [player for player in players if player in state.seats]
    if seated and not after:
        name = typed(seated[0])
        way = (
            f"`buyin {name} 40` brings them back" if seated[0] in state.left else f"`seat {name} after NAME` moves them"
        )
        raise Illegal(f"{seated[0]} already has a seat; {way}.")
    if len(state.seats) + len(players) - len(seated) > MOST_PLAYERS:
        raise Illegal(f"A night holds at most {MOST_PLAYERS} players.")

    others = [player for player in state.seats if player not in players]
    at = others.index(after) + 1 if after else len(others)
    state.seats = others[:at] + players + others[at:]
    state.guests = [guest for guest in state.guests if guest not in players]
    night.names = Names(state.seats + state.guests)
    if not state.button_placed and (new := [player for player in players if player not in seated]):
        state.button = new[-1]
    night.say(f"Seated clockwise: {', '.join(night.present)}.{' It holds from the next game.' * bool(night.driver)}")


@Verb(
    "unseat",
    TABLE,
    some_players,
    "unseat Ann",
    "Remove one who was seated by mistake, and has not bought in.",
    when=SEATED,
)
def unseat(night: Night, command: Command) -> None:
    state = night.state
    for player in command.players:
        if player not in state.seats or any(player in accounts for accounts in state.books.balances.values()):
            raise Illegal(f"{player} is in the books, and so stays in the night. Type `away` or `cashout`.")
        if state.button == player:
            state.button = state.seats[state.seats.index(player) - 1]
        for names in (state.seats, state.away, state.counted):
            if player in names:
                names.remove(player)
        state.left.pop(player, None)
    night.names = Names(state.seats + state.guests)
    night.say(f"Seated clockwise: {', '.join(night.present) or 'nobody'}.")


def _read_house(read: Reader) -> Command:
    """`house KEY VALUE`, or `house KEY=VALUE` as on the `deal` line."""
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


def _blinds(talk: Talk, night: Night) -> str:
    pair = talk.pair()
    if not pair and any(token.stem in ("blind", "stake") for token in talk.tokens):
        pair = when(len(amounts := talk.amounts()) == 2, "/".join(amounts))
    return when(
        pair and not (night.driver and all(t.stem not in ("blind", "stake") for t in talk.tokens)), f"stakes {pair}"
    )


@Verb(
    "stakes",
    TABLE,
    _read_stakes,
    "stakes .25/.50",
    "Set the blinds. Antes and fees follow them.",
    when=OPEN,
    sayings=(
        Saying(
            "blind, stake, ",
            _blinds,
            "kick up down raise change set make put bump play move double new increase lower drop small big onto "
            "from now",
        ),
    ),
)
def stakes(night: Night, command: Command) -> None:
    set_rule(night, house_rule(command.word, command.words[0], night.shelf), command.words[0])


@Verb(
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
    """During a tournament, a rule with amounts is in its chips, and ends with it."""
    tournament = night.tournament
    if tournament and rule in ("blinds", "bb-ante"):
        raise Illegal("In a tournament the level sets the blinds. Type `level up`, or new `levels`.")
    house = tournament.house if tournament and has_amounts(rule, value) else night.state.house
    house.pop(rule, None)
    house[rule] = value
    night.bank.currency = night.state.house.get("currency", "$")
    later = ", from the next game" if night.driver else ""
    night.say(f"House rule: {rule} {value}{later}.")
    if tournament and rule == "chips" and not (tournament.levels_typed or tournament.at):
        clock.propose(night, tournament)
    if rule == "stacks" and not night.trusts_stacks:
        night.say("Type as few hands as you like, and count each stack when its player leaves.")


@Verb(
    "away",
    TABLE,
    some_players,
    "away Ann",
    "Sit out, keeping the seat and the chips, until `back`.",
    when=SEATED,
    players=lambda night: [player for player in night.present if player not in night.state.away],
    sayings=(
        Saying(
            "sit out, break, deal out, skip, away, step out, smoke, bathroom, toilet, loo, restroom, miss hand, afk, "
            "brb, leave out, pause, nip out, pop out",
            "away {names}",
            "want from table take hand out few couple next while bit step quick off sit moment game",
        ),
        Saying("out", "away {names}", "hand next", is_between_games, sure=False),
    ),
)
def away(night: Night, command: Command) -> None:
    for player in command.players:
        night.check_present([player])
        dealing.make_free(night, player, "away")
        if player not in night.state.away:
            night.state.away.append(player)
    night.say(f"Sitting out: {listed(night.state.away)}.")
    dealing.leave_game(night, command.players)


@Verb(
    "back",
    TABLE,
    some_players,
    "back Ann",
    "Play again, from the next game.",
    when=SEATED,
    players=lambda night: night.state.away,
    sayings=(
        Saying(
            "back, return, rejoin, play again, deal in, in again, sit in, sit down",
            "back {names}",
            "want in sit deal come table game play again from break down loo toilet bathroom smoke",
            lambda night: night.state.away or not night.tournament,
        ),
    ),
)
def back(night: Night, command: Command) -> None:
    night.check_present(command.players)
    night.state.away = [player for player in night.state.away if player not in command.players]
    night.say(f"{listed(command.players)} will be dealt in{' the next game' * bool(night.driver)}.")


@Verb(
    "button",
    TABLE,
    a_player,
    "button Cy",
    "Who has the button in the next game.",
    when=SEATED,
    sayings=(Saying("button, dealer", "button {who}", "move onto give put next new"),),
)
def button(night: Night, command: Command) -> None:
    night.check_present([command.player])
    night.state.button, night.state.button_placed = command.player, True
    night.state.button_named = True
    night.say(f"{command.player} has the button in the next game.")


def _read_title(read: Reader) -> Command:
    text = " ".join(re.sub(r'^"([^"]*)"$', r"\1", read.raw).split())
    if not 0 < len(text) <= LONGEST_TITLE:
        raise Misspelt(f"A title has 1 to {LONGEST_TITLE} characters.")
    read.words, read.resolved = [], [read.raw]
    return Command(word=text)


@Verb("night", TABLE, _read_title, "night Friday at Doc's", "Give the night a title.", when=OPEN)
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


@Verb("date", TABLE, _read_date, "date 2026-03-14", "The night's date, if it is not the day that it began.", when=OPEN)
def date(night: Night, command: Command) -> None:
    night.state.date = command.word
    night.say(f"The date is {command.word}.")
