"""`enter`: a late entry, which also seats a newcomer."""

from msgspec.structs import replace

from referee.errors import Illegal, Unreadable
from referee.language.command import Command, Name
from referee.language.names import key, typed
from referee.language.question import Question
from referee.language.reader import CURSOR, Reader, each_once
from referee.language.talk import english
from referee.language.verbs import SEATED, TOURNAMENT, Verb
from referee.money.amounts import Player
from referee.night import newcomers, seats
from referee.night.night import Night
from referee.night.tournament import entries, spoken_prices, terms
from referee.night.tournament.clock import in_a_tournament
from referee.text import quoted

_NO_NAMES = english.COMMON | newcomers.FILLER | newcomers.NEGATIONS | {*spoken_prices.ENTERING.split()}


def _read_entrant(read: Reader) -> Player:
    word = read.words[0] if read else ""
    if word in ("", CURSOR) or read.names.whole(word) or read.at_amount():
        return read.name(whole=True)
    if word in _NO_NAMES and key(word) not in read.names.known:
        raise Unreadable(f"{quoted(word)} is no player's name. For a newcomer who is called so, put it in quotes.")
    return read.new_name()


def _read_enter(read: Reader) -> Command:
    players = [_read_entrant(read)]
    while read and not read.at(*terms.ends_of_names(read)) and not read.at_amount():
        players.append(_read_entrant(read))
    return terms.read_purchase(read, each_once(players), "anyway")


def _seating(night: Night, command: Command) -> Command:
    """The `seat` command for those of the entrants who have no seat."""
    new = tuple(player for player in command.players if player not in night.state.seats)
    return Command("seat", ("seat", *map(Name, new)), players=new)


def _with_seated(command: Command, typed_as: Command, seated_as: Command) -> Command:
    """The `enter` command, with each newcomer under the name that her seat has."""
    names = dict(zip(typed_as.players, seated_as.players, strict=True))
    players = tuple(names.get(player, player) for player in command.players)
    return replace(command, players=players, line=("enter", *map(Name, players), *command.line[1 + len(players) :]))


def _ask_about_entry(night: Night, command: Command) -> Question | None:
    """Ask, as `seat` does, if a newcomer may be a player whom the ledger knows."""
    seating = _seating(night, command)
    if not (question := newcomers.ask_who(night, seating)):
        return entries.ask_about_price(night, "entry", command)
    meanings = {word: [_with_seated(command, seating, meant[0])] for word, meant in question.meanings.items()}
    return replace(question, meanings=meanings)


@Verb[Night](
    "enter enters",
    TOURNAMENT,
    _read_enter,
    "enter Dee | enter Dee cash | enter Dee 10 chips 2000 | enter Dee anyway",
    "A late entry, by default for the entry's price and chips. It seats a newcomer. `anyway`: after entries close.",
    name_first="argument",
    when=SEATED,
    fits=in_a_tournament,
    asks=_ask_about_entry,
    players=lambda night: [p for p in night.state.seats if night.tournament and p not in night.tournament.entrants],
    sayings=spoken_prices.ENTRIES,
)
def enter(night: Night, command: Command) -> list[Command]:
    running, seating = night.running("enter"), _seating(night, command)
    waiting = [player for player in night.state.seats if player not in (*running.entrants, *command.players)]
    for player in command.players:
        if player in running.entrants:
            raise Illegal(f"{player} has already entered. Type `rebuy {typed(player)}`.")
        meant = next((each for each in waiting if newcomers.are_alike(key(player), key(each))), None)
        if meant and player in seating.players:
            raise Illegal(f"Type `enter {typed(meant)}`, or `seat {typed(player)}` first if that is a newcomer.")
    seated = seats.take_seats(night, seating) if seating.players else []
    command = _with_seated(command, seating, seated[0] if seated else seating)
    entries.buy(night, running, "entry", command)
    return [*seated, command]
