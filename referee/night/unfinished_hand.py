"""Refusing a `deal` while a hand is unfinished, and offering the likeliest way to end that hand."""

from contextlib import suppress

from referee.errors import Illegal, Refused
from referee.games.setup.calls import read_call
from referee.hand.driver import Driver
from referee.hand.steps.betting import Betting
from referee.hand.steps.showdown import Showing
from referee.language.command import Command
from referee.night.night import Night
from referee.night.replay import played_again, text_of

_WHEN_TO_USE = {
    "rest": "if that is how it ended",
    "misdeal": "to give every chip back",
    "end": "to share the pot among those still in",
}


def deal_refusal(night: Night, driver: Driver, deal: Command) -> Illegal:
    step, ask = driver.step, driver.step.ask()
    takes_the_word = driver.game.one_betting_hand or isinstance(step, Showing)
    finish = "`win NAME` gives the pot to its winner." if takes_the_word else f"Type {ask.hint}."
    question = ask.question if ask.question.endswith("?") else f"{ask.question}."
    refusal = Illegal(f"`deal` waits for {driver.game.title} to end. {question}", finish)
    endings = _endings(driver) if _names_a_game(night, deal) else []
    if ending := next((each for each in endings if _ends_the_game(driver, each)), None):
        line = f"{text_of(ending)}; {deal.text}"
        refusal.advice, refusal.offer = f"{finish} Or type `{line}` {_WHEN_TO_USE[ending.verb]}.", line
    return refusal


def _endings(driver: Driver) -> list[Command]:
    """The lines that might end the hand without naming a winner, likeliest first."""
    step, last_resorts = driver.step, [Command("misdeal"), Command("end")]
    if isinstance(step, Betting) and step.started and step.round.call(step.turn):
        return [Command("rest", word="fold"), *last_resorts]
    return [Command("rest", word="muck"), *last_resorts] if isinstance(step, Showing) else last_resorts


def _ends_the_game(driver: Driver, ending: Command) -> bool:
    with suppress(Refused):
        return played_again(driver.transcript, [*driver.commands, ending]).game_over
    return False


def _names_a_game(night: Night, deal: Command) -> bool:
    with suppress(Refused):
        return bool(not deal.words or "=" in deal.words[0] or read_call(deal.words, night.house, night.shelf))
    return False
