"""Format 3's tournaments were played under other rules. This restates their commands, so that an export replays."""

from typing import Any, NamedTuple

from msgspec import json
from msgspec.structs import replace

from referee.language.command import Command, Name, Word
from referee.money.amounts import Money, Player, plain
from referee.money.bank import STACK, Books
from referee.night.night import State
from referee.night.tournament.record import Tournament

# After any of these, someone may be dealt in who was not in the last game.
_BRING_IN = {"enter", "rebuy", "addon", "back", "count", "strike", "fix", "void"}


class _SoFar(NamedTuple):
    """A night after one of its lines."""

    state: State
    newcomers_until: int = -1  # A deal may have a newcomer while no more than so many games are over.
    broke: frozenset[Player] = frozenset()  # Left in without chips, where today they would have been put out.


class OldTournaments:
    """Takes one night's lines in order."""

    def __init__(self) -> None:
        self._after = {0: _SoFar(State("", Books()))}

    def restated(self, seq: int, after: int, commands: list[Command], record: bytes | None) -> list[Command]:
        """The commands that do today what this line did. `record` is the state that it left, if that is new."""
        before, newcomers_until, broke = self._after.get(after, self._after[0])
        state = json.decode(record, type=State) if record else before
        verbs = {command.verb for command in commands}
        held = {each.number: each for each in (*before.tournaments, *state.tournaments)}
        was_running = any(not each.is_over for each in before.tournaments) or "tournament" in verbs
        if not held or not (was_running or verbs & {"fix", "void"}):
            self._after[seq] = _SoFar(state)
            return commands

        tournament = held[max(held)]
        if verbs & _BRING_IN:
            newcomers_until = state.games + bool(state.game)
        rules = ["blind-off"] if before.away or state.away or "away" in verbs else []
        rules += ["late-wait"] if before.games <= newcomers_until and (before.games or state.games) else []
        stacks = {} if state.house.get("stacks") == "off" else _stacks(tournament)
        without_chips = frozenset(player for player, chips in stacks.items() if not chips)
        restated: list[Command] = []
        for command in commands:
            if command.verb == "deal":
                restated += [*_set(rules, "off"), command, *_set(rules, "on")]
            elif command.verb == "void" and without_chips:  # It put nobody out.
                restated += [*_set(["stacks"], "off"), command, *_set(["stacks"], "on")]
            elif command.verb == "rebuy" and tournament.bounty:  # Whatever price was typed, it was the entry's.
                restated.append(replace(command, line=tuple(word for word in command.line if not _is_amount(word))))
            elif command.line in (("chop", "chips"), ("chop", "even")) and tournament.deal:
                restated += _deal(tournament, command)
            elif command.verb != "bust" or not _losers(command) <= broke:
                restated.append(command)

        puts_out = "fix" in verbs or state.games > before.games
        self._after[seq] = _SoFar(state, newcomers_until, without_chips if puts_out else broke & without_chips)
        return restated


def _set(rules: list[str], value: str) -> list[Command]:
    return [Command("house", ("house", rule, value)) for rule in rules]


def _is_amount(word: Word) -> bool:
    return isinstance(word, str) and any(map(str.isdigit, word))


def _losers(bust: Command) -> set[Player]:
    before_by = bust.line[: bust.line.index("by")] if "by" in bust.line else bust.line
    return {word.player for word in before_by if isinstance(word, Name)}


def _stacks(tournament: Tournament) -> dict[Player, Money]:
    stacks = tournament.books.balances.get(STACK, {})
    return {player: max(0, stacks.get(player, 0)) for player in tournament.still_in}


def _deal(tournament: Tournament, chop: Command) -> list[Command]:
    """The commands that give an old `chop chips` or `chop even` the same outcome today.

    `chop chips` could pay more than first prize, and `chop even` ranked players by stacks that nobody had counted.
    """
    amounts = {player: amount for player, (_, amount) in tournament.deal.items()}
    if max(amounts.values()) > tournament.prizes()[0]:
        chop = _with_amounts("chop", amounts)
    is_ranked = any(place > 1 for place, _ in tournament.deal.values())
    is_counted = all(player in tournament.books.counted_after for player in amounts)
    needs_a_count = is_ranked and not is_counted and chop.line != ("chop", "chips")
    return [_with_amounts("count", _stacks(tournament)), chop] if needs_a_count else [chop]


def _with_amounts(verb: str, amounts: dict[Player, Money]) -> Command:
    pairs: list[tuple[Word, Word]] = [(Name(player), plain(amount)) for player, amount in amounts.items()]
    return Command(verb, (verb, *(word for pair in pairs for word in pair)))


def sort_by_seats(record: Any) -> None:
    """Sort the names of every knock-out in a decoded record by seat, the order in which odd cents were paid."""
    if isinstance(record, dict) and isinstance(record.get("tournaments"), list):
        seat = {player: at for at, player in enumerate(record["seats"])}.__getitem__
        for out in (out for tournament in record["tournaments"] for out in tournament.get("outs", ())):
            out["by"] = {player: sorted(out["by"][player], key=seat) for player in sorted(out["by"], key=seat)}
    elif isinstance(record, dict | list):
        for each in record.values() if isinstance(record, dict) else record:
            sort_by_seats(each)
