"""`fee` and `redeal`: chips in the pot that are nobody's bet."""

from referee.errors import Illegal
from referee.hand.driver import Driver
from referee.hand.hand import Hand
from referee.hand.steps.paying import carry_over, stake
from referee.hand.steps.showdown import Showdown
from referee.language.command import Command
from referee.language.options import Amount, OneOf, Option, a_name
from referee.language.reader import Reader, nothing
from referee.language.verbs import GAME, Saying, Verb
from referee.money.amounts import Money
from referee.text import listed, quoted, when


def _read_fee(read: Reader) -> Command:
    player = read.name()
    if read.at_amount():
        return Command(players=(player,), amount=read.amount())
    if not (name := read.take("pot")):
        read.resolved.append(name := read.pop("The amount").lower())
    return Command(players=(player,), word=name)


def _takes_dead_money(driver: Driver) -> bool:
    return bool(driver.game.rounds or driver.game.fees) and not (driver.hand.cards_first or driver.hand.paid)


def _fee_options(driver: Driver) -> list[Option]:
    prices = OneOf((*driver.game.fees, "pot")), Amount(driver.rules.chip, driver.rules.chip)
    return [Option("fee", [a_name(driver.hand.live), price]) for price in prices]


@Verb[Driver](
    "fee pays",
    GAME,
    _read_fee,
    "fee Ann 2 | fee Ann pot | fee Ann three | Ann pays 2",
    "Dead money into the pot: an amount, the pot as it stands, or one of the game's fees.",
    name_first="argument",
    fits=lambda driver: driver.game.fees and _takes_dead_money(driver),
    options=_fee_options,
    sayings=(Saying("match pot, pay pot", "fee {who} pot", only=lambda driver: driver.game.fees),),
)
def fee(driver: Driver, command: Command) -> None:
    hand, player = driver.hand, command.player
    if not _takes_dead_money(driver):
        raise driver.misfit(command)
    hand.check_in([player])
    amount = command.amount or _price(hand, command.word)
    hand.check_chips(command.amount or 0, "fee")
    hand.pay(player, amount, "fee")
    driver.untouched = False
    if isinstance(driver.step, Showdown):
        driver.step.pots = hand.pots()
    all_in = when(not hand.behind(player), ", and is all-in")
    hand.reply(f"{player} pays {hand.money(amount)}{all_in}. The pot is {hand.money(hand.pot)}.")


def _price(hand: Hand, name: str) -> Money:
    named = hand.game.fees.get(name)
    if not named and name != "pot":
        known = listed(["an amount", "`pot`", *(f"`{each}`" for each in hand.game.fees)], "or")
        raise Illegal(f"{hand.game.title} has no fee {quoted(name)}. Type {known}.")
    price = named.price(hand.rules) if named else None
    return stake(hand, hand.pot) if price is None else price


@Verb[Driver](
    "redeal",
    GAME,
    nothing,
    "redeal",
    "Nobody wins: the pot stays, and the same game is dealt again, with new antes or blinds.",
    fits=lambda driver: driver.game.redeal_without_folded and _takes_dead_money(driver),
)
def redeal(driver: Driver, command: Command) -> None:
    if driver.game.matches or not _takes_dead_money(driver):
        raise driver.misfit(command)
    carry_over(driver.hand, "Nobody wins.")
    driver.hand_over = True
