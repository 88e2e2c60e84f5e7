"""A finished hand is played again from its transcript, on a bank of its own, with one line replaced."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import deepcopy
from itertools import islice

from msgspec.structs import replace

from referee.cards.card import as_wild
from referee.errors import Illegal, Unknown
from referee.games.setup import catalogue
from referee.games.setup.calls import set_up
from referee.hand import board
from referee.hand.between_hands import Transcript
from referee.hand.commands import HAND_VERBS, take
from referee.hand.driver import Driver
from referee.hand.join_late import is_fee
from referee.hand.steps.betting import Betting
from referee.hand.steps.showdown import Showing
from referee.hand.up_cards import check_wild
from referee.language.command import Clause, Command
from referee.language.names import Names
from referee.language.parser import Parser
from referee.language.verbs import Vocabulary, verbs_in
from referee.money.bank import POT, STACK, Bank, Books

_WORDS, _CARDS, _BOARDS = ("win", "chop"), ("show", "muck", "deck"), ("board", "board2", "board3")
_MONEY, _NAMED = ("totals", "middle"), ("wild", "dead")
_VERBS = Vocabulary(HAND_VERBS | catalogue.GAME_VERBS)


def read_replacement(words: Sequence[str], names: Names) -> Command:
    with suppress(Unknown):
        right, *more = Parser(_VERBS, names).read(list(words))
        if not more and right.verb in (*_WORDS, *_CARDS, *_BOARDS, *_MONEY, *_NAMED) and right.word != "odds":
            return right
    raise Illegal("`fix` takes one `show`, `board`, `wild`, `dead`, `win` or `totals`, like `fix 12 show Bob Jc Jd`.")


def played_again(transcript: Transcript, commands: Iterable[Command]) -> Driver:
    """Play a hand again. A command after its end, or from a player who is now out of it, is passed over."""
    driver = _dealt_again(transcript)
    for command in commands:
        is_out = command.verb in _CARDS and command.players and command.player not in driver.hand.live
        if not (driver.hand_over or is_out):
            take(driver, command)
    return driver


def with_replacement(transcript: Transcript, right: Command) -> list[Command]:
    commands = list(transcript.commands)
    if any(each.word == "odds" for each in commands):
        raise Illegal("It was chopped by the odds. `void` it, and type it anew.")
    if right.verb in _WORDS:
        return _with_word(transcript, commands, right)
    if right.verb == "wild" and set_up(transcript.progress.call)[0].wild_after:
        check_wild(played_again(transcript, commands).hand, as_wild(right.cards))
        *earlier, ending = commands  # It must come after every open queen.
        return [*earlier, right, *[ending] * (ending.verb != "wild")]
    if right.verb in _NAMED:
        last = max((at for at, each in enumerate(commands) if each.verb == right.verb), default=None)
        return [right, *commands] if last is None else [*commands[:last], right, *commands[last + 1 :]]
    if right.verb in _MONEY:
        return _with_money(transcript, commands, right)
    return _with_cards(commands, right) if right.verb in _CARDS else _with_board(commands, right)


def _dealt_again(transcript: Transcript) -> Driver:
    progress = deepcopy(transcript.progress)
    game, rules = set_up(progress.call)
    bank = Bank(Books({STACK: dict(transcript.stacks), POT[0]: {"": transcript.pot}}), rules.currency)
    driver = Driver(game.for_table(len(progress.players)), rules, progress, bank)
    driver.deal()
    return driver


def _with_cards(commands: list[Command], right: Command) -> list[Command]:
    """Replace that player's last shown hand; or, where she showed several, the one with as many cards."""
    hers = [at for at, each in enumerate(commands) if each.verb in _CARDS and each.players == right.players]
    if not hers:
        whose = right.player if right.players else "The deck"
        raise Illegal(f"{whose} neither showed nor mucked in that hand. Give the result with `win`.")
    at = max(hers, key=lambda at: (len(commands[at].cards) == len(right.cards), at))
    return [*commands[:at], right, *commands[at + 1 :]]


def _with_board(commands: list[Command], right: Command) -> list[Command]:
    if (typed := sum(len(each.cards) for each in commands if each.verb == right.verb)) != len(right.cards):
        raise Illegal(f"Type the whole {right.verb} again: {typed} cards were typed in that hand.")
    cards = iter(right.cards)
    return [
        replace(each, cards=tuple(islice(cards, len(each.cards)))) if each.verb == right.verb else each
        for each in commands
    ]


def _with_money(transcript: Transcript, commands: list[Command], right: Command) -> list[Command]:
    """The new totals, with the fees that were paid, and then the cards and the showdown as they were."""
    if right.verb == "middle":
        if not any(each.verb in ("middle", "done") for each in commands):
            raise Illegal("Its cards did not come first. Give the money with `totals`.")
        return [right if each.verb in ("middle", "done") else each for each in commands]
    old = played_again(transcript, commands).hand
    if not any(clause.word == "dead" for clause in right.clauses):
        fees = [Clause("dead", (each.player,), each.amount) for each in old.actions if is_fee(each)]
        right = replace(right, clauses=(*right.clauses, *fees))
    staying = {clause.player for clause in right.clauses if not clause.word}
    declared = tuple(Clause(way, (player,)) for player, way in old.declared.items() if player in staying)
    kept = [each for each in commands if each.verb in (*verbs_in(board), *_CARDS, *_WORDS)]
    if len(old.live) == 1 and not any(each.verb in _WORDS for each in kept):  # The others folded.
        kept.append(Command("win", players=tuple(old.live)))
    return [right, *[Command("declare", clauses=declared)] * bool(declared), *kept]


def _with_word(transcript: Transcript, commands: list[Command], right: Command) -> list[Command]:
    """The commands with the table's word first at the last showdown, in place of the first word given there.

    What followed is kept, and rules any side pot that the new word leaves open; failing that, the old word does.
    """
    driver, steps = _dealt_again(transcript), []
    for command in commands:
        steps.append(driver.step)
        take(driver, command)
    if driver.hand.cards_first:
        raise Illegal("No money was typed for it. Give that first, with `totals` or `middle`.")
    words = [at for at, each in enumerate(commands) if each.verb in _WORDS]
    if words and isinstance(steps[words[0]], Betting):  # The word cut the betting short.
        return [*commands[: words[0]], right, *commands[words[0] + 1 :]]
    if not (words and words[-1] == len(commands) - 1) and not isinstance(driver.step, Showing):
        raise Illegal("It had no showdown. `void` it, and type it anew.")
    start = steps.index(driver.step) if driver.step in steps else len(commands) - 1
    showdown = [each for each in commands[start:] if not (each.verb == "muck" and each.player in right.players)]
    records = [each for each in showdown if each.verb in verbs_in(board)]
    old = [each for each in showdown if each.verb in _WORDS][:1]
    rest = [each for each in showdown if each not in records and each not in old]
    return [*commands[:start], *records, right, *rest, *old]
