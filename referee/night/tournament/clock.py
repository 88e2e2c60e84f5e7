"""A tournament's levels and its clock."""

from collections.abc import Callable
from itertools import pairwise

from referee.calculators.structure import Level, proposed
from referee.errors import Illegal, Unreadable
from referee.language.command import Command
from referee.language.reader import Misspelt, Reader
from referee.language.talk.talk import ANY, Talk
from referee.language.verbs import SEATED, TOURNAMENT, Saying, Verb
from referee.money.amounts import Money, money, plain, read_amount
from referee.night.night import Night
from referee.night.tournament.record import Tournament
from referee.text import quoted, when

MOST_LEVELS = 250
LONGEST = 24 * 3600


def in_a_tournament(night: Night) -> bool:
    return night.tournament is not None


def read_seconds(read: Reader, unit: int = 60) -> int:
    """Read so many minutes, or so many of another unit, as seconds."""
    if not 0 < (seconds := read.amount() * unit // 100) <= LONGEST:
        raise Unreadable("A time must be from a second to a day.")
    return seconds


def read_level(word: str) -> Level:
    if word.lower() == "break":
        return Level()
    if len(parts := word.split("/")) not in (2, 3):
        raise Misspelt(f"{quoted(word)} is neither `break` nor blinds like `25/50` or `100/200/200`.")
    level = Level(*map(read_amount, parts))
    if not 0 < level.small <= level.big:
        raise Unreadable(f"In {quoted(word)}, the small blind must be above zero and no more than the big one.")
    return level


def spelled(level: Level) -> str:
    return "/".join(plain(amount) for amount in (level.small, level.big, level.ante) if amount) or "break"


def blinds_text(level: Level) -> str:
    ante = when(level.ante, f", ante {money(level.ante, '')}")
    return f"{money(level.small, '')}/{money(level.big, '')}{ante}" if level.big else "break"


def time_text(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def proposal(night: Night, tournament: Tournament, first: Money = 0) -> list[Level]:
    """Propose levels for the tournament.

    The smallest colour sets the smallest chip, unless it is a fraction, which belongs to a cash game.
    """
    chip = min(night.colours.values(), default=0)
    size = tournament.chips, len(tournament.entrants), tournament.planned, tournament.seconds
    return proposed(*size, 0 if chip % 100 else chip, first)


def propose(night: Night, tournament: Tournament) -> None:
    tournament.levels = proposal(night, tournament)
    tell_levels(night, tournament)


def tell_levels(night: Night, tournament: Tournament) -> None:
    minutes = plain(tournament.seconds * 100 // 60)
    night.note(f"Levels of {minutes} minutes: {' '.join(map(spelled, tournament.levels))}.")


def _read_levels(read: Reader) -> Command:
    words, seconds, start = [], 0, read.take("from")
    while read:
        if read.take("minutes"):
            seconds = read_seconds(read)
        else:
            words.append(spelled(read_level(read.pop("A level"))))
            read.resolved.append(words[-1])
    if len(words) > MOST_LEVELS:
        raise Unreadable(f"There can be at most {MOST_LEVELS} levels.")
    if "break" in (*words[:1], *words[-1:]):
        raise Unreadable("A break comes between two levels.")
    if start and len(words) != 1:
        raise Misspelt("`levels from` takes the first blinds.")
    return Command(word=start, words=tuple(words), number=seconds)


def _is_about_every_level(talk: Talk) -> bool:
    """Whether the talk sets the length of all levels, like `20 minute levels`.

    `this level is 20 minutes` and `blinds up in 5 minutes` do not.
    """
    words = {token.text.lower() for token in talk.tokens}
    return bool(words & {"levels", "every", "each"} or ("blinds" in words and "up" not in words)) and "in" not in words


def _in_minutes(verb: str) -> Callable[[Talk, Night], str]:
    """Make a saying's function, which gives `verb N` for a sentence that has `N minutes`."""

    def line(talk: Talk, night: Night) -> str:
        is_a_time = any(a.amount and b.stem in ("minute", "min") for a, b in pairwise(talk.tokens))
        return when(is_a_time, f"{verb} {talk.amount(ANY)}")

    return line


@Verb[Night](
    "levels",
    TOURNAMENT,
    _read_levels,
    "levels 25/50 50/100 break 100/200/200 | levels from 50/100 | levels minutes 20 | levels",
    "The structure, in place of the one that was proposed. A third number is the big-blind ante. Alone, list it.",
    when=SEATED,
    fits=in_a_tournament,
    looks=lambda night, command: not (command.words or command.number),
    sayings=(
        Saying("structure, schedule, what level all", "levels", "blind", in_a_tournament, is_question=True),
        Saying(
            "level minute, level min, blind minute, blind min",
            lambda talk, night: when(_is_about_every_level(talk), _in_minutes("levels minutes")(talk, night)),
            "make change set switch long last all every blind level up play",
            in_a_tournament,
        ),
    ),
)
def levels(night: Night, command: Command) -> None:
    tournament = night.running("levels")
    if command.number:
        _change_length(tournament, command.number, night.archive.now())
    if command.words:
        number, typed = tournament.number_at(tournament.at), [*map(read_level, command.words)]
        tournament.levels = typed + (proposal(night, tournament, typed[0].small)[1:] if command.word else [])
        tournament.levels_typed = True
        numbered = [at for at, level in enumerate(tournament.levels) if level.big]
        tournament.at = numbered[min(number, len(numbered)) - 1]
    tell_levels(night, tournament)
    if command.words:
        night.say(_level_text(night, tournament))


def _change_length(tournament: Tournament, seconds: int, now: float) -> None:
    """Set the length of a level. The current one keeps the time already played, unless that would end it."""
    left, was = tournament.moment(now).left, tournament.length(tournament.at)
    has_begun = _has_begun(tournament)
    tournament.seconds = seconds
    changed = left + tournament.length(tournament.at) - was
    if has_begun:
        _set_left(tournament, changed if changed > 0 else min(left, seconds), now, runs=tournament.ends is not None)


def _has_begun(tournament: Tournament) -> bool:
    """Whether the clock is in use. A host who raises the blinds by hand never starts it."""
    return tournament.ends is not None or tournament.left is not None


def _set_left(tournament: Tournament, left: int, now: float, *, runs: bool) -> None:
    """Set the time that is left of the level. It runs from the end of any break that has been called."""
    start = max(int(now), tournament.break_ends or 0)
    tournament.ends, tournament.left = (start + left, None) if runs else (None, left)
    tournament.added = max(0, left - tournament.length(tournament.at))


def _read_level(read: Reader) -> Command:
    word = read.take("up", "down", "break")
    return Command(word=word, number=0 if word or not read else read.number() or -1)


@Verb[Night](
    "level",
    TOURNAMENT,
    _read_level,
    "level up | level 4 | level break",
    "Go to the next blinds, to any level, or to the break that comes next. New blinds hold from the next hand.",
    when=SEATED,
    fits=in_a_tournament,
    looks=lambda night, command: not (command.word or command.number),
    sayings=(
        Saying(
            "blind up, level up, next level, new level, blind increase, raise blind, next blind",
            "level up",
            "blind level move put time kick bump",
            in_a_tournament,
            unless="that",
        ),
        Saying("back level, level down, blind down, previous level", "level down", "blind one", in_a_tournament),
        Saying("level", "level {amount:after to}", "blind move back start up", in_a_tournament, unless="add"),
    ),
)
def level(night: Night, command: Command) -> None:
    tournament, now = night.running("level"), night.archive.now()
    if command.word or command.number:
        _begin_level(tournament, _index_of_level(tournament, command), now)
    night.note(_level_text(night, tournament))


def _begin_level(tournament: Tournament, at: int, now: float) -> None:
    if tournament.ends is not None:
        # A level that follows on time loses none, however late its line is stored.
        on_time = at == tournament.at + 1 and tournament.ends <= now
        tournament.ends = (tournament.ends if on_time else int(now)) + tournament.length(at)
    tournament.at, tournament.left, tournament.added, tournament.break_ends = at, None, 0, None


def _index_of_level(tournament: Tournament, command: Command) -> int:
    """The index in `levels` that a `level` command asks for."""
    numbered, at = [at for at, level in enumerate(tournament.levels) if level.big], tournament.at
    if command.word == "break":
        if at + 1 in numbered or at == numbered[-1]:
            raise Illegal("No break comes next. `break` makes one at any time.")
        return at + 1
    now = tournament.number_at(at)
    number = {"up": now + 1, "down": now - (at in numbered)}.get(command.word, command.number)
    if not 0 < number <= len(numbered):
        raise Illegal(f"The levels are 1 to {len(numbered)}. To add more, type them all with `levels`.")
    return numbered[number - 1]


def _level_text(night: Night, tournament: Tournament) -> str:
    at = tournament.next_blinds(tournament.at) or 0
    blinds = f"{tournament.number_at(at)}: blinds {blinds_text(tournament.levels[at])}"
    if at != tournament.at:
        return f"A break of {tournament.length(tournament.at) // 60} minutes. Then level {blinds}."
    return f"Level {blinds}{when(night.driver, ', from the next hand')}."


def levels_due(tournament: Tournament, now: float) -> list[Command]:
    """A command for each level that the clock has begun since the last one was stored."""
    commands = []
    for at in range(tournament.at + 1, tournament.moment(now).at + 1):
        if tournament.levels[at].big:
            commands.append(Command("level", ("level", str(number := tournament.number_at(at))), number=number))
        else:
            commands.append(Command("level", ("level", "break"), word="break"))
    return commands


def _read_clock(read: Reader) -> Command:
    word = read.take("start", "resume", "pause", "stop", "set", "add")
    seconds = read_seconds(read) if word in ("set", "add") else 0
    return Command(word={"resume": "start", "stop": "pause"}.get(word, word), number=seconds)


@Verb[Night](
    "clock",
    TOURNAMENT,
    _read_clock,
    "clock start | clock pause | clock set 7 | clock add 5 | clock",
    "Run or stop the clock, or set or add minutes. It raises the blinds by itself. Alone, tell the time.",
    when=SEATED,
    fits=in_a_tournament,
    looks=lambda night, command: not command.word,
    sayings=(
        Saying(
            "start clock, run clock, resume, unpause, restart clock, start timer, end pause, clock on, clock go, "
            "clock run",
            "clock start",
            "clock again back break over all",
            in_a_tournament,
        ),
        Saying(
            "add minute, add min, extend minute, extend min, extra minute, extra min, put minute clock",
            _in_minutes("clock add"),
            "clock level extra by give",
            in_a_tournament,
        ),
        Saying("add clock", "clock add {amount:any}", only=in_a_tournament, unless="minute min"),
        Saying("set clock", _in_minutes("clock set"), "minute min", in_a_tournament),
        Saying("pause, hold clock, freeze clock, clock off", "clock pause", "clock timer", in_a_tournament),
        Saying(
            "how long, how time, what time, time leave, when blind, when break, when level",
            "clock",
            "long time leave remain next blind level up in clock till break",
            in_a_tournament,
            is_question=True,
        ),
    ),
)
def clock(night: Night, command: Command) -> None:
    tournament, now = night.running("clock"), night.archive.now()
    left, on_break = tournament.moment(now).left, tournament.break_left(now)
    if on_break and command.word in ("set", "add"):
        _call_a_break(tournament, command.number + on_break * (command.word == "add"), now)
    elif on_break and command.word == "pause":
        _call_a_break(tournament, 0, now)
    elif command.word:
        runs = command.word == "start" or (command.word != "pause" and tournament.ends is not None)
        if command.word == "set":
            left = min(command.number, tournament.length(tournament.at) + tournament.added)
        elif command.word == "add":
            left += command.number
        tournament.break_ends = None if runs else tournament.break_ends
        _set_left(tournament, left, now, runs=runs)
    night.note(_clock_text(tournament, now))


def _clock_text(tournament: Tournament, now: float) -> str:
    (at, left), on_break = tournament.moment(now), tournament.break_left(now)
    what = f"level {tournament.number_at(at)}" if tournament.levels[at].big else "the break"
    rest = f"with {time_text(left)} left of {what}"
    if on_break is None:
        return f"The clock is {'stopped' if tournament.ends is None else 'running'}, {rest}."
    if not on_break:
        return f"A break, until `break over`. The clock is stopped, {rest}."
    then = "waits for `clock start`" if tournament.ends is None else "runs on"
    return f"A break, with {time_text(on_break)} to go. Then the clock {then}, {rest}."


def _call_a_break(tournament: Tournament, seconds: int, now: float) -> None:
    """Stop the level's time for so many seconds; or, with 0, until the dealer ends the break."""
    left = tournament.moment(now).left
    runs = tournament.ends is not None or tournament.break_ends == 0
    tournament.break_ends = int(now) + seconds if seconds else 0
    if _has_begun(tournament):
        _set_left(tournament, left, now, runs=runs and bool(seconds))


def _read_break(read: Reader) -> Command:
    if word := read.take("over"):
        return Command(word=word)
    seconds = read_seconds(read) if read else 0
    read.take("minutes")
    return Command(number=seconds)


def _break_line(talk: Talk, night: Night) -> str:
    """Turn `take a break` or `ten minute break` into a `break` line. `break in ten minutes` gives nothing."""
    if talk.stems & {"in", "at", "after", "till"}:
        return ""
    return when(talk.stems.isdisjoint(("to", "till")), f"break {talk.amount()}")  # Not `5 minutes to break`.


def _take_ten_line(talk: Talk, night: Night) -> str:
    """Turn `take ten` into a `break` line, but not `take 300` or `takes ten`."""
    is_a_time = any(a.text.lower() == "take" and 0 < (b.amount or 0) <= 30_00 for a, b in pairwise(talk.tokens))
    return when(is_a_time, f"break {talk.amount()}")


@Verb[Night](
    "break",
    TOURNAMENT,
    _read_break,
    "break | break 10 | break over",
    "Hold the level's time for so many minutes, or until `break over`, which also ends a break of the structure.",
    when=SEATED,
    fits=in_a_tournament,
    sayings=(
        Saying(
            "break over, end break, break done, break finish, back from break",
            "break over",
            "back play",
            in_a_tournament,
            unless="clock timer",
        ),
        Saying(
            "break",
            _break_line,
            "take time minute min quick short call start all",
            in_a_tournament,
            unless="over end done finish back table add extend",
        ),
        Saying(
            "take",
            _take_ten_line,
            "minute min all",
            lambda night: night.tournament and not night.driver,
            unless="break",
        ),
    ),
)
def take_a_break(night: Night, command: Command) -> None:
    tournament, now = night.running("break"), night.archive.now()
    is_planned = not tournament.levels[tournament.at].big
    if command.word:
        left, has_begun = tournament.moment(now).left, _has_begun(tournament)
        if is_planned:
            _begin_level(tournament, _index_of_level(tournament, Command(word="up")), now)
            night.note(_level_text(night, tournament))
            left = tournament.length(tournament.at)
        tournament.break_ends = None
        if has_begun:
            _set_left(tournament, left, now, runs=True)
    elif not is_planned:
        _call_a_break(tournament, command.number, now)
    elif command.number:
        _set_left(tournament, command.number, now, runs=_has_begun(tournament))
    night.note(_clock_text(tournament, now))
