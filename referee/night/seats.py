"""Who sits where, who is away, and who has the button."""

from itertools import pairwise

from msgspec.structs import replace

from referee.errors import Illegal, Unreadable
from referee.language.command import Command
from referee.language.names import key, typed
from referee.language.reader import a_player, some_players
from referee.language.talk.english import DETERMINERS
from referee.language.talk.roles import CUE
from referee.language.talk.talk import ANY, USUAL_FOR_AN_AMOUNT, Talk
from referee.language.verbs import OPEN, SEATED, TABLE, Saying, Verb
from referee.money.amounts import Player, read_amount
from referee.night import deals
from referee.night.deals import is_between_games
from referee.night.expenses import GOODS
from referee.night.newcomers import ask_who, name_on_a_seat_line, read_seat
from referee.night.night import Night
from referee.night.strike import strike_entry
from referee.night.tournament import side_game
from referee.text import listed, when

MOST_PLAYERS = 100


_SITTING = """name call put table arrive rest down in between after next leave table game buy buyin cash new player
    take want play beside behind seat sit join add tonight"""


def _seat_line(talk: Talk, night: Night) -> str:
    """Turn table talk into a `seat` line, or "". Unknown words are the new names, if `and` or a comma parts them."""
    places = [
        at
        for at, token in enumerate(talk.tokens)
        if token.stem and token.stem not in talk.known and token.text.isalpha()
    ]
    if any(talk.tokens[at - 1].text.lower() in DETERMINERS for at in places if at):
        return ""  # `Tom's wife` is no name.
    cues = {token.stem: at for at, token in enumerate(talk.tokens) if token.role == CUE}
    if "seat" in cues and (talk.tokens[cues["seat"]].text.lower() != "seat" or min(places, default=0) < cues["seat"]):
        return ""  # `comfy seats`
    if "play" in cues and max(places, default=0) > cues["play"]:
        return ""  # That names a game.
    new, neighbours, amount, seats = (
        talk.unknown(),
        talk.every_name(ANY),
        talk.amount(*USUAL_FOR_AN_AMOUNT) if talk.stems & {"buy", "buyin"} else talk.amount("for", "with"),
        [*map(typed, night.present)],
    )
    if amount and night.tournament and side_game.is_a_tournament_price(night.tournament, read_amount(amount)):
        return ""  # That may be a late entry.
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


@Verb[Night](
    "seat",
    TABLE,
    read_seat,
    "seat Ann Bob Cy | seat Dee after Ann",
    "Seat players clockwise, or move one. The last seated has the first button.",
    when=OPEN,
    asks=ask_who,
    players=lambda night: night.state.seats,
    sayings=(
        Saying(
            "put between, put after, join, sit down, sit between, sit after, sit in, sit leave, add, new player",
            _seat_line,
            _SITTING,
        ),
        Saying("seat", _seat_line, _SITTING),
        Saying("play is, play are", _seat_line, _SITTING),
        Saying("arrive, here, turn up, show up, come, deal in, buy, buyin, sit", _seat_line, _SITTING, sure=False),
    ),
)
def seat(night: Night, command: Command) -> list[Command]:
    return take_seats(night, command)


def take_seats(night: Night, command: Command) -> list[Command]:
    """Seat or move the players. Returns the command to store, with each name as the ledger spells it."""
    state, after = night.state, command.clauses[0].player if command.clauses else None
    names = night.names
    players = [names.called(name) or names.known.get(key(name), name) for name in command.players]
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
    night.read_names()
    if not state.button_placed and (new := [player for player in players if player not in seated]):
        state.button = new[-1]
    later = when(night.driver, " It holds from the next game.")
    night.say(f"Seated clockwise: {', '.join(night.present)}.{later}")
    line = ("seat", *map(name_on_a_seat_line, players), *command.line[1 + len(players) :])
    return [replace(command, line=line, players=tuple(players), words=())]


@Verb[Night](
    "unseat",
    TABLE,
    some_players,
    "unseat Ann",
    "Remove one who was seated by mistake, and take back her buy-in; until she is dealt in or counted.",
    when=SEATED,
)
def unseat(night: Night, command: Command) -> None:
    state = night.state
    for player in command.players:
        night.check_seated(player)
        if (was_dealt_in := night.was_dealt_in(player)) or player in state.books.counted_after:
            why = "dealt in" if was_dealt_in else "counted"
            raise Illegal(
                f"{player} has been {why}, and so is in the books for the night.", "Type `away` or `cashout`."
            )
        if any(player == each.fee_to for each in state.tournaments):
            raise Illegal(f"{player} collects the tournament's fee, and so stays in the night.")
        _take_back_purchases(night, player)
        if state.button == player:
            state.button = state.seats[state.seats.index(player) - 1]
        for names in (state.seats, state.away, state.counted):
            if player in names:
                names.remove(player)
        state.left.pop(player, None)
    night.read_names()
    night.say(f"Seated clockwise: {', '.join(night.present) or 'nobody'}.")


def _take_back_purchases(night: Night, player: Player) -> None:
    """Strike the player's own entries in the log. Refuses if one also concerns other players."""
    for entry in reversed(night.unstruck()):
        owners = {owner for move in entry.moves for _, owner in (move.source, move.target)}
        if player not in owners | {entry.player}:
            continue
        if entry.kind not in ("buy-in", "cash-out", "entry", "rebuy", "add-on"):
            raise Illegal(
                f"{player} is in the books, for the {entry.kind} of {night.money(entry.amount)}.",
                f"`strike {entry.number}` takes that back first.",
            )
        strike_entry(night, entry)
        if entry.into_the_box > 0:
            night.say(f"Hand {night.money(entry.into_the_box)} back from the box.")
    if any(accounts.get(player) for accounts in night.state.books.balances.values()):
        raise Illegal(f"{player} is in the books, and so stays in the night.", "Type `away` or `cashout`.")


@Verb[Night](
    "away",
    TABLE,
    some_players,
    "away Ann",
    "Sit out, keeping the seat and the chips, until `back`. In a tournament she still pays blinds and antes.",
    when=SEATED,
    players=lambda night: [player for player in night.present if player not in night.state.away],
    sayings=(
        Saying(
            "sit out, break, deal out, skip, away, step out, smoke, bathroom, toilet, loo, restroom, miss hand, afk, "
            "brb, leave out hand, leave out game, leave out that, take hand off, pause, nip out, pop out",
            "away {names:subject object}",
            "want in from table take hand out few couple next while bit step quick off sit moment game rest orbit "
            "phone deal",
            unless=GOODS,
        ),
        Saying("out", "away {names}", "hand next", is_between_games, sure=False),
    ),
)
def away(night: Night, command: Command) -> None:
    for player in command.players:
        night.check_present([player])
        deals.check_may_leave(night, player, "away")
        if player not in night.state.away:
            night.state.away.append(player)
    night.say(f"Sitting out: {listed(night.state.away)}.")
    if night.tournament and night.rules.blind_off and set(command.players) & set(night.playing):
        night.note("In a tournament one who is away still pays blinds and antes, and her hand is dead.")
    deals.leave_game(night, command.players)


@Verb[Night](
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
            "back {names:subject object}",
            "want in sit deal come table game play again from break down loo toilet bathroom smoke",
            lambda night: night.state.away or not night.tournament,
        ),
    ),
)
def back(night: Night, command: Command) -> None:
    night.check_present(command.players)
    night.state.away = [player for player in night.state.away if player not in command.players]
    night.say(f"{listed(command.players)} will be dealt in{when(night.driver, ' the next game')}.")


@Verb[Night](
    "button",
    TABLE,
    a_player,
    "button Cy",
    "Who has the button in the next game.",
    when=SEATED,
    sayings=(Saying("button, dealer", "button {who:any}", "move give put next new start first front"),),
)
def button(night: Night, command: Command) -> None:
    night.check_present([command.player])
    night.state.button, night.state.button_placed = command.player, True
    night.state.button_named = True
    night.say(f"{command.player} has the button in the next game.")
