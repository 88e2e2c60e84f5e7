"""The whole pad of the dealer or the host."""

from msgspec import Struct

from referee.cards.card import DECK, Cards
from referee.night.night import Night
from referee.table.pad.choices import Choice, menu
from referee.table.pad.corrections import Corrections, corrections, public_cards
from referee.table.pad.in_a_hand import hand_choices
from referee.table.pad.outside_a_hand import for_the_host, games


class Pad(Struct, frozen=True):
    question: str
    first: list[Choice]  # What the table is waiting for.
    second: list[Choice]
    corrections: Corrections | None
    following: str = ""  # The label of the choice that opens after one that `leads_on`.
    deck: Cards = DECK
    taken: Cards = ()


def pad_of(night: Night, *, is_host: bool) -> Pad:
    often, seldom = for_the_host(night) if is_host else ([], [])
    if not (driver := night.driver):
        calls = games(night)
        question = "Call a game" if calls else "Nobody is seated yet" if night.phase == "empty" else "The night is over"
        return Pad(question, calls, [*often, *menu("More", seldom)], corrections(night))
    choices = hand_choices(driver)
    more = [*choices.more, *menu("Next game", games(night)), *menu("Seats and cash", [*often, *seldom])]
    return Pad(
        question=driver.step.ask().question,
        first=choices.first,
        second=[*choices.second, *menu("More", more)],
        corrections=corrections(night),
        following=choices.following,
        deck=driver.hand.cards.deck,
        taken=public_cards(driver),
    )
