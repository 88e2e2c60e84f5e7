"""A tournament's levels and its clock."""

from referee.calculators.structure import Level, proposed
from referee.errors import Illegal, Unreadable
from referee.language.command import Command
from referee.language.reader import Misspelt, Reader
from referee.language.talk.talk import Talk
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
    """Chips that are worth less than 1 are a cash game's, and can stand for anything."""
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


@Verb[Night](
    "levels",
    TOURNAMENT,
    _read_levels,
    "levels 25/50 50/100 break 100/200/200 | levels from 50/100 | levels minutes 20 | levels",
    "The structure, in place of the one that was proposed. A third number is the big-blind ante. Alone, list it.",
    when=SEATED,
    fits=in_a_tournament,
    looks=lambda night, command: not (command.words or command.number),
    sayings=(Saying("structure, schedule, what level all", "levels", "blind", in_a_tournament, is_question=True),),
)
def levels(night: Night, command: Command) -> None:
    tournament = night.running("levels")
    tournament.seconds = command.number or tournament.seconds
    if command.words:
        number, typed = tournament.number_at(tournament.at), [*map(read_level, command.words)]
        tournament.levels = typed + (proposal(night, tournament, typed[0].small)[1:] if command.word else [])
        tournament.levels_typed = True
        numbered = [at for at, level in enumerate(tournament.levels) if level.big]
        tournament.at = numbered[min(number, len(numbered)) - 1]
    tell_levels(night, tournament)
    if command.words:
        night.say(_level_text(night, tournament))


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
        ),
        Saying("back level, level down, blind down, previous level", "level down", "blind one", in_a_tournament),
        Saying("level", "level {amount:any}", "blind move back start up", in_a_tournament, unless="add"),
    ),
)
def level(night: Night, command: Command) -> None:
    tournament, now = night.running("level"), night.archive.now()
    if command.word or command.number:
        was, at = tournament.at, _place_of(tournament, command)
        if tournament.ends is not None:
            on_time = at == was + 1 and tournament.ends <= now  # Then no time is lost, however late the line is stored.
            tournament.ends = (tournament.ends if on_time else int(now)) + tournament.length(at)
        tournament.at, tournament.left = at, None
    night.note(_level_text(night, tournament))


def _place_of(tournament: Tournament, command: Command) -> int:
    numbered, at = [at for at, level in enumerate(tournament.levels) if level.big], tournament.at
    if command.word == "break":
        if at + 1 in numbered or at == numbered[-1]:
            raise Illegal("No break comes next. `clock pause` makes one at any time.")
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
    word = read.take("start", "resume", "pause", "stop", "set")
    return Command(
        word={"resume": "start", "stop": "pause"}.get(word, word), number=read_seconds(read) if word == "set" else 0
    )


def _ending_the_break(talk: Talk, night: Night) -> str:
    """It never raises the blinds unless the levels have a break here."""
    tournament = night.running("clock")
    return "clock start" if tournament.levels[tournament.at].big else "level up"


@Verb[Night](
    "clock",
    TOURNAMENT,
    _read_clock,
    "clock start | clock pause | clock set 7 | clock",
    "Run or stop the clock, or set the minutes that are left. It raises the blinds by itself. Alone, tell the time.",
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
        Saying("break over, end break", _ending_the_break, "back play", in_a_tournament, unless="clock timer"),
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
    at, left = tournament.moment(now)
    runs = command.word == "start" or (command.word != "pause" and tournament.ends is not None)
    if command.word:
        left = min(command.number or left, tournament.length(at))
        tournament.at, (tournament.ends, tournament.left) = at, (int(now) + left, None) if runs else (None, left)
    what = f"level {tournament.number_at(at)}" if tournament.levels[at].big else "the break"
    night.note(f"The clock {'is running' if runs else 'is stopped'}, with {time_text(left)} left of {what}.")
