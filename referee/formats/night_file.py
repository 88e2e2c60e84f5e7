"""Play a night file through a table, as if its lines were typed; and write a stored night as such a file."""

import re
from collections.abc import Callable, Iterable, Iterator

import msgspec

from referee.errors import Refused, Unreadable
from referee.formats.exported_deals import with_replayable_deals
from referee.formats.paid_lines import PaidLines
from referee.games.described.keys import Description
from referee.games.setup import catalogue
from referee.games.setup.descriptions import Shelf, own_game
from referee.hand.events import Call
from referee.hand.steps.staying import Comparison
from referee.language.command import Command, Name
from referee.language.lines import LONGEST_LINE, clean, words
from referee.language.names import new_name, typed
from referee.ledger.file import Ledger
from referee.ledger.journal import Journal
from referee.ledger.loader import load_stored
from referee.money.amounts import Player, plain
from referee.money.bank import BOX
from referee.night.commands import replay, restore
from referee.night.dues import dues
from referee.night.expenses import add_guest
from referee.night.night import Mark, Night
from referee.night.replay import text_of
from referee.table.answer import Answer
from referee.table.secrets import masked_if_private
from referee.table.table import Table
from referee.text import printable

# What no line at a table can say, an exported night says in these comments.
_OWN_GAME = re.compile(r"#: game (\S+) (\{.*\})\s*")
_BLANK = re.compile(r"[\s;]*+")
_BLANK_OR_COMMENT = re.compile(r"[\s;]*+(?:#(?!: [gc]).*+[\s;]*+)*+")
_GUEST = re.compile(r'#: guest ("[^"]*"|[^\s"]+)\s*')
# A resolved line can be longer than any that may be typed, as when it names a hundred players.
_CONTINUED = " #: continued"
_LONGEST_CONTINUED = 4 * LONGEST_LINE


def numbered_lines(text: str, *, comments: bool = False) -> Iterator[tuple[int, str]]:
    """Yield each line that is not blank or a comment, with its number. `comments` keeps the comments.

    The others are skipped by one pattern, since a file may hold millions of them.
    """
    nothing, start, number = _BLANK if comments else _BLANK_OR_COMMENT, 0, 1
    while (found := nothing.match(text, start)) and found.end() < len(text):
        begins = max(text.rfind("\n", start, found.end()) + 1, start)
        ends = text.find("\n", begins) % (len(text) + 1)
        number += text.count("\n", start, begins)
        yield number, text[begins:ends]
        start = ends


def play_lines(
    table: Table, name: str, lines: Iterable[tuple[int, str]], answered: Callable[[str, Answer], None]
) -> None:
    """Play the lines, and pass each with its answer to `answered`. A refusal is raised with its file and line."""
    start = ""
    for number, line in lines:
        if line.rstrip().endswith(_CONTINUED) and len(start) < _LONGEST_CONTINUED:
            start += line.rstrip().removesuffix(_CONTINUED) + " "
            continue
        line, longest, start = start + line, _LONGEST_CONTINUED if start else LONGEST_LINE, ""
        try:
            answer = _take(table, line, longest)
        except Refused as refusal:
            shown = printable(masked_if_private(line, table.night)[:200]).strip()
            raise Refused(f"{name}:{number}: {shown}\n{refusal}") from None
        answered(line, answer)
        if answer.quit:
            return
    if start:
        raise Unreadable(f"{name}: The last line says that it is continued, but nothing follows.")


def _take(table: Table, line: str, longest: int) -> Answer:
    """Play one line, which may be one of the `#:` comments of an exported night."""
    if game := _OWN_GAME.fullmatch(line):
        _use_description(table, game[1].lower(), game[2])
    elif guest := _GUEST.fullmatch(line[:LONGEST_LINE]):
        add_guest(table.night, new_name(clean(guest[1])))
    elif refusal := (answer := table.take(line, longest)).refusal:
        raise refusal
    else:
        return answer
    return Answer()


def _use_description(table: Table, name: str, described: str) -> None:
    """Have the table use the file's description of a game in place of the one in `games.toml`."""
    try:
        description = msgspec.json.decode(described, type=Description)
    except (msgspec.DecodeError, RecursionError):
        raise Unreadable("The description of that game is damaged. Export the night again.") from None
    own_game(name, description)
    table.shelf.put(name, description)


def night_lines(ledger: Ledger, number: int, shelf: Shelf) -> list[str]:
    """A stored night as a night file that plays to the same result, and checks that it does."""
    with ledger.reading():
        night = load_stored(journal := Journal(ledger, number))
        lines = _without_private_hands(list(_body(journal, shelf, PaidLines(journal, night))), night)
        body, expected = [part for line in lines for part in _split_if_too_long(line)], list(_expectations(night))
    heading = [f"# Night {number}. `referee play` runs this file.", f"date {night.state.date}"]
    return [*heading, *body, "", *expected]


def _without_private_hands(lines: list[str], night: Night) -> list[str]:
    """In an unfinished game with private comparisons, replace each `show` by its result, to keep the cards secret."""
    if not (night.driver and night.driver.game.private):
        return lines
    lines = _with_fixes_applied(lines, night.driver.number)
    again, replacements = restore(Mark(night.began), night.archive, night.shelf), []
    for happening in night.since:
        assert again.driver
        step, taken = again.driver.step, len(again.driver.commands)
        replay(again, happening)
        if [command.verb for command in again.driver.commands[taken:]] == ["show"]:
            winners = [*map(typed, step.result.winners)] if isinstance(step, Comparison) and step.done else []
            word = f"{'chop' if len(winners) > 1 else 'win'} {' '.join(winners)}"
            replacements.append(word if winners else "# A hand was shown in private.")
    shows = [at for at, line in enumerate(lines) if line.startswith("show ")]
    replaced = dict(zip(reversed(shows), reversed(replacements), strict=False))
    return [replaced.get(at, line) for at, line in enumerate(lines)]


def _with_fixes_applied(lines: list[str], hand: int) -> list[str]:
    """Replace the running hand's lines, up to its last `fix`, by the corrected ones, since a `fix` may name cards."""
    fixes = [at for at, line in enumerate(lines) if line.startswith(f"fix {hand} ")]
    if not fixes:
        return lines
    of_the_hand, commands = set[int](), list[Command]()
    with Ledger() as memory:
        table = Table(memory, journal=Journal(memory))
        for at, line in enumerate(lines[: fixes[-1] + 1]):
            _take(table, line, _LONGEST_CONTINUED)
            before, commands = commands, list(table.night.driver.commands) if table.night.driver else []
            if not commands:
                of_the_hand.clear()
            elif len(commands) != len(before) or at in fixes:
                of_the_hand.add(at)
    others = [line for at, line in enumerate(lines[: fixes[-1] + 1]) if at not in of_the_hand]
    return [*others, *map(text_of, commands), *lines[fixes[-1] + 1 :]]


def _split_if_too_long(line: str) -> Iterator[str]:
    if len(line) <= LONGEST_LINE or line.startswith("#:"):
        yield line
        return
    part = ""
    for word in words(line):
        if len(part) + len(word) + len(_CONTINUED) >= LONGEST_LINE:
            yield part + _CONTINUED
            part = ""
        part = f"{part} {word}".lstrip()
    yield part


def why_it_fails(lines: list[str]) -> str:
    """Replay an exported night, and return the refusal, if any. There is one only if a rule has changed since."""
    with Ledger() as memory:
        table = Table(memory, journal=Journal(memory))
        try:
            play_lines(table, "line", enumerate(lines, start=1), lambda line, answer: None)
        except Refused as refusal:
            return str(refusal)
    return ""


def _body(journal: Journal, shelf: Shelf, paid: PaidLines) -> Iterator[str]:
    """The night's stored commands as lines, with the `#:` comments for its guests and its own games."""
    finished = {line: _own_games(calls) for line, calls in journal.calls().items()}
    described: dict[str, Description] = {}
    guests: list[Player] = []
    for line in with_replayable_deals(journal.counted_lines()):
        state = journal.state_after(line)
        stored = finished.get(line.id, {}) | _own_games([state.game.call] if state and state.game else [])
        for guest in state.guests if state else ():
            if guest not in guests:
                guests.append(guest)
                yield f"#: guest {typed(guest)}"
        for command in line.commands:
            game = _game_named(command)
            if command.verb == "deal":
                yield ""
            if game in stored or (game and not catalogue.find_game(game)):
                own = stored.get(game) or described.get(game) or _description(game, finished, shelf)
                if not own:
                    yield f"# Its game is described nowhere: {command.text[:200]}"
                    continue
                if own != described.get(game):
                    described[game] = own
                    yield f"#: game {game} {msgspec.json.encode(own).decode()}"
            if command.verb != "date":
                yield from paid.in_place_of(command)
        yield from paid.after(line)
    yield from paid.the_rest()


def _game_named(command: Command) -> str:
    """The game that a `deal` or a `house` command names, if any."""
    match command.verb, command.line:
        case "house", (_, str(rule), *_):
            return rule.rpartition(".")[0]
        case "deal", (Name(), _, str(game), *_) | (_, str(game), *_):
            return game
    return ""


def _own_games(calls: list[Call]) -> dict[str, Description]:
    return {call.words[0]: call.own for call in calls if call.own}


def _description(game: str, finished: dict[int, dict[str, Description]], shelf: Shelf) -> Description | None:
    """Find the description of a table's own game: that of its first hand in the night, or else today's."""
    if first := next((games[game] for games in finished.values() if game in games), None):
        return first
    try:
        found = shelf.find(game)
    except Refused:
        return None
    return found[1] if found else None


def _expectations(night: Night) -> Iterator[str]:
    """The `expect` lines that check the night's result when the file is played."""
    due = dues(night)
    for player in night.state.seats + night.state.guests:
        figures = {"net": night.net(player), "due": due[player]}
        if night.state.status == "open":
            figures["stack"] = night.stack(player)
        yield from (f"expect {what} {typed(player)} {plain(amount)}" for what, amount in figures.items())
    for player, place in night.state.tournaments[-1].places().items() if night.state.tournaments else ():
        yield f"expect place {typed(player)} {place}"
    for player in night.tournament.still_in if night.tournament else ():
        yield f"expect chips {typed(player)} {plain(night.chips.stacks[player])}"
    yield f"expect due box {plain(due[BOX])}"
    yield f"expect difference {plain(night.difference)}"
    yield f"expect pot {plain(night.driver.hand.pot)}" if night.driver else "expect over"
