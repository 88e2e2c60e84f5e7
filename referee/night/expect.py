"""`expect`: a night file checks itself."""

from collections.abc import Callable

from msgspec.structs import replace

from referee.errors import Illegal
from referee.language.command import Clause, Command
from referee.language.reader import Reader, each_named_once
from referee.money.amounts import Money, Player, plain
from referee.money.bank import Party
from referee.night.night import Night
from referee.text import label

EXPECTATIONS = (
    "pot",
    "turn",
    "call",
    "min",
    "max",
    "won",
    "net",
    "stack",
    "due",
    "difference",
    "over",
    "place",
    "chips",
)


def read_expectation(read: Reader) -> Command:
    what = read.keyword(*EXPECTATIONS)
    if what == "over":
        return Command(word=what)
    if what == "turn":
        return Command(word=what, players=(read.name(),))
    if what not in ("won", "net", "stack", "due", "place", "chips"):
        return Command(word=what, amount=read.amount(signed=True))
    amounts: list[Clause] = []
    while read or not (amounts or what == "won"):
        who = read.party(whole=False) if what == "due" else Clause(players=(read.name(),))
        amounts.append(replace(who, amount=read.amount(signed=True)))
    return Command(word=what, clauses=each_named_once(amounts))


def check_expectation(night: Night, command: Command, due: Callable[[Party], Money]) -> None:
    """Refuse an `expect` command whose figures are not the night's."""
    what = command.word
    if command.clauses or what == "won":
        expected, actual = _by_player(night, command, due)
    elif what == "over":
        what, expected = "no", "game"
        actual = f"{night.driver.game.title} in progress" if night.driver else expected
    elif what == "turn":
        expected, actual = command.player, (night.driver and night.driver.step.ask().turn) or "nobody's"
    else:
        amount = _amount(night, what)
        expected, actual = plain(command.amount or 0), "none" if amount is None else plain(amount)
    if expected != actual:
        raise Illegal(f"Expected {what} {expected}, but it is {actual}.")


def _amount(night: Night, what: str) -> Money | None:
    if what == "difference":
        return night.difference
    if what == "pot":
        return night.driver.hand.pot if night.driver else 0
    if not night.driver:
        return None
    ask = night.driver.step.ask()
    return {"call": ask.call, "min": ask.least, "max": ask.most}[what]


def _by_player(night: Night, command: Command, due: Callable[[Party], Money]) -> tuple[str, str]:
    """The players' figures that differ, as two texts: what was expected, and what there is."""
    expected = {clause.party: clause.amount for clause in command.clauses}
    won = night.driver.won if night.driver else night.state.last_won
    figures: dict[str, Callable[[Player], Money]] = {"net": night.net, "stack": night.stack}
    if command.word in ("place", "chips"):
        if not night.state.tournaments:
            raise Illegal(f"Expected {command.word} in a tournament, but there has been none.")
        places, chips = night.state.tournaments[-1].places(), night.tournament_chips.stacks
        figures |= {"place": lambda player: 100 * places.get(player, 0), "chips": lambda player: chips.get(player, 0)}
    of_player = figures.get(command.word, lambda player: won.get(player, 0))

    def figure(party: Party) -> Money:
        return of_player(party) if isinstance(party, str) and command.word != "due" else due(party)

    if command.word == "won":
        expected |= {player: 0 for player in won if player not in expected}
    wrong = [player for player, amount in expected.items() if figure(player) != amount]
    return (
        " ".join(f"{label(player)} {plain(expected[player])}" for player in wrong),
        " ".join(f"{label(player)} {plain(figure(player))}" for player in wrong),
    )
