"""The draw for seats and tables, and keeping the tables even as players come and go."""

from random import SystemRandom

from msgspec.structs import replace

from referee.errors import Illegal, Unreadable
from referee.language.command import Clause, Command, Name, Word
from referee.language.names import typed
from referee.language.reader import Reader, each_named_once, nothing
from referee.language.talk.talk import ANY, Talk
from referee.language.verbs import SEATED, TABLE, Saying, Verb
from referee.money.amounts import Player
from referee.night.deals import is_between_games, require_no_game
from referee.night.night import Night
from referee.text import counted, listed, when

FULL_TABLE = 10


def _tables_needed(players: int) -> int:
    return -(-players // FULL_TABLE)


def _has_several_tables(night: Night) -> bool:
    return len(night.tables) > 1


def _shortest(tables: dict[int, list[Player]]) -> int:
    return min(tables, key=lambda number: len(tables[number]))


def _tell_tables(night: Night) -> None:
    for number, players in night.tables.items():
        night.say(f"{f'Table {number},' if _has_several_tables(night) else 'Seated'} clockwise: {', '.join(players)}.")


def _read_shuffle(read: Reader) -> Command:
    if not read.take("tables"):
        return Command()
    if not (number := read.number()):
        raise Unreadable("There must be at least one table.")
    return Command(number=number)


def _shuffle_line(talk: Talk, night: Night) -> str:
    """Turn table talk into a `shuffle seats` line. A figure counts only if `tables` follows it."""
    stems = [token.stem for token in talk.tokens[1:]]
    counts_tables = any(token.amount and stem == "table" for token, stem in zip(talk.tokens, stems, strict=False))
    return "shuffle seats" + (f" tables {talk.amount(ANY)}" if counts_tables else "")


@Verb[Night](
    "shuffle-seats",
    TABLE,
    _read_shuffle,
    "shuffle seats | shuffle seats tables 2",
    "Seat everyone at random; more than ten draw for tables too. The result is stored as a `tables` line.",
    phrases=("shuffle seats",),
    when=SEATED,
    fits=is_between_games,
    by_chance=True,
    sayings=(
        Saying(
            "draw seat, shuffle seat, redraw seat, random seat, randomize seat, randomise seat, mix seat, draw table, "
            "redraw table, shuffle table",
            _shuffle_line,
            "seat table new up all random again across",
            is_between_games,
        ),
    ),
)
def shuffle(night: Night, command: Command) -> list[Command]:
    require_no_game(night, "shuffle seats")
    players = SystemRandom().sample(night.playing, len(night.playing))
    count = command.number or _tables_needed(len(players))
    if len(players) < 2 * max(count, 1):
        raise Illegal(f"A table needs two players, and {len(players)} cannot fill {counted(max(count, 1), 'table')}.")
    clauses = tuple(Clause(str(at + 1), tuple(players[at::count])) for at in range(count))
    words: list[Word] = []
    for clause in clauses:
        words += [clause.word, *map(Name, clause.players)]
    _seat(night, clauses)
    return [Command("tables", ("tables", *words), clauses=clauses)]


def _read_tables(read: Reader) -> Command:
    clauses: list[Clause] = []
    while read:
        if (number := read.number()) != len(clauses) + 1:
            raise Unreadable("Number the tables in order, from 1.", "Type it like `tables 1 Ann Bob 2 Cy Dee`.")
        clauses.append(Clause(str(number), read.players()))
    return Command(clauses=each_named_once(clauses))


@Verb[Night](
    "tables",
    TABLE,
    _read_tables,
    "tables 1 Ann Bob 2 Cy Dee | tables",
    "Seat everyone clockwise at numbered tables, as a draw by cards has it. Alone, show who sits where.",
    when=SEATED,
    fits=lambda night: night.tables,
    looks=lambda night, command: not command.clauses,
    sayings=(
        Saying(
            "who sit where, what table, which table, show table, show draw, seat draw show",
            "tables",
            "sit seat",
            lambda night: night.tables,
            is_question=True,
        ),
    ),
)
def tables(night: Night, command: Command) -> None:
    if command.clauses:
        require_no_game(night, "tables")
        _seat(night, command.clauses)
    elif night.tables:
        _tell_tables(night)
        _advise_on_tables(night)
    else:
        night.say(f"All sit at one table, clockwise: {', '.join(night.playing)}. `shuffle seats` draws for seats.")


def _seat(night: Night, clauses: tuple[Clause, ...]) -> None:
    state, drawn = night.state, {player: int(clause.word) for clause in clauses for player in clause.players}
    _check_playing(night, list(drawn))
    if missing := [player for player in night.playing if player not in drawn]:
        raise Illegal(f"That leaves {listed(missing)} without a table. Name everyone who plays.")
    state.seats, state.tables = [*drawn, *(player for player in state.seats if player not in drawn)], drawn
    night.read_names()
    _tell_tables(night)
    _start_the_button(night)


def _check_playing(night: Night, players: list[Player]) -> None:
    if night.tournament:
        night.tournament.check_still_in(players)
    else:
        night.check_present(players)


def _start_the_button(night: Night) -> None:
    """Give the button to the last seat, and forget the last blinds, since everyone has new neighbours."""
    state = night.state
    state.button, state.button_placed, state.button_named = night.playing[-1], True, False
    state.last_big_blind = None
    if night.tournament:
        night.tournament.dealt_in = []
    night.say(
        "The last seat at each table has the button." if _has_several_tables(night) else f"{state.button} deals first."
    )


def _sit_at(night: Night, player: Player, number: int) -> None:
    """Move a player to the last seat of this table."""
    state, others = night.state, [each for each in night.tables[number] if each != player]
    if state.tables.get(player) != number:
        state.seats.remove(player)
        state.seats.insert(state.seats.index(others[-1]) + 1, player)
        state.tables[player] = number


def _read_move(read: Reader) -> Command:
    player = read.name()
    read.take("to")
    read.take("table")
    return Command(players=(player,), number=read.number())


def _move_lines(talk: Talk, night: Night) -> str:
    """Turn table talk into `move` lines, or "". The sentence must name only the table that she goes to."""
    players, numbers = talk.names("subject", "object"), talk.amounts(ANY)
    is_plain = len(numbers) == 1 and talk.stems.isdisjoint({"from", "off", "leave"})
    return when(is_plain, "; ".join(f"move {player} to table {''.join(numbers)}" for player in players))


@Verb[Night](
    "move",
    TABLE,
    _read_move,
    "move Ann to table 2",
    "Move a player to another table.",
    when=SEATED,
    fits=_has_several_tables,
    players=lambda night: night.playing,
    sayings=(
        Saying(
            "move table, switch table, send table, put table, go table, to table",
            _move_lines,
            "over",
            _has_several_tables,
        ),
    ),
)
def move(night: Night, command: Command) -> list[Command]:
    player, number = command.player, command.number
    _check_several(night)
    _check_playing(night, [player])
    if number not in night.tables:
        raise Illegal(f"There is no table {number}. The tables are {listed(map(str, night.tables))}.")
    if player in night.tables[number]:
        raise Illegal(f"{player} already sits at table {number}.")
    _sit_at(night, player, number)
    night.say(f"{player} moves to table {number}.")
    _tell_tables(night)
    _advise_on_tables(night)
    return [replace(command, line=("move", Name(player), "to", "table", str(number)))]


def _check_several(night: Night) -> None:
    if not _has_several_tables(night):
        raise Illegal("All sit at one table.", "`seat NAME after NAME` moves a player, and `shuffle seats` draws anew.")


@Verb[Night](
    "join-tables",
    TABLE,
    nothing,
    "join tables",
    "Break up the shortest tables, until there are as few as can seat everyone, ten at each.",
    phrases=("join tables",),
    when=SEATED,
    fits=_has_several_tables,
    sayings=(
        Saying(
            "join table, merge table, combine table, break table, consolidate table",
            "join tables",
            "up together",
            _has_several_tables,
        ),
        # `the table` is read as the rest of the players.
        Saying("join rest, merge rest, combine rest", "join tables", "together", _has_several_tables),
        Saying(
            "final table",
            "join tables",
            "down time make reach form",
            lambda night: _has_several_tables(night) and len(night.playing) <= FULL_TABLE,
        ),
    ),
)
def join(night: Night, command: Command) -> list[Command]:
    _check_several(night)
    players, count = len(night.playing), len(night.tables)
    if _tables_needed(players) >= count:
        raise Illegal(
            f"{players} are playing, and a table seats {FULL_TABLE}.",
            f"`shuffle seats tables {count - 1}` seats them at fewer even so.",
        )
    while len(night.tables) > _tables_needed(players):
        broken = _shortest(dict(reversed(night.tables.items())))
        for player in night.tables[broken]:
            _sit_at(night, player, _shortest({at: each for at, each in night.tables.items() if at != broken}))
    _tell_tables(night)
    if not _has_several_tables(night):
        _start_the_button(night)
    _advise_on_tables(night)
    return [replace(command, line=("join", "tables"))]


def update_tables(night: Night, were_playing: list[Player], was_a_tournament: bool) -> None:
    """After a command, find a table for each player who has come in, and advise if the tables are uneven."""
    state = night.state
    if was_a_tournament and not night.tournament:
        state.tables = {}
    if not state.tables or set(night.playing) == set(were_playing):
        return
    newcomers = [player for player in night.playing if player not in were_playing]
    had = {player: state.tables.pop(player, 0) for player in newcomers}
    if not night.tables:
        state.tables = {}
        return
    for player in newcomers:
        now, number = night.tables, _shortest(night.tables)
        # One who is back keeps her seat, unless another table is shorter. At one table every seat is already hers.
        if len(now) == 1 or len(now.get(had[player], ())) == len(now[number]):
            state.tables[player] = had[player] if had[player] in now else number
        else:
            _sit_at(night, player, number)
        if len(now) > 1:
            night.say(f"{player} sits at table {state.tables[player]}.")
    _advise_on_tables(night)


def _advise_on_tables(night: Night) -> None:
    """Suggest moving a player if the tables are uneven, and joining tables if fewer would do."""
    if len(now := night.tables) < 2:
        return
    short, long = _shortest(now), max(now, key=lambda number: len(now[number]))
    if len(now[long]) - len(now[short]) > 1:
        night.note(
            f"Table {long} has {len(now[long])} players and table {short} has {len(now[short])}, so move one, "
            f"usually the next big blind: like `move {typed(now[long][-1])} to table {short}`."
        )
    if (needed := _tables_needed(len(night.playing))) < len(now):
        fewer = "one table" if needed == 1 else f"{needed} tables"
        redraw = "`shuffle seats` draws anew"
        night.note(f"The tables can be joined, since {len(night.playing)} fit at {fewer}: `join tables`, or {redraw}.")
