"""`fee` and `redeal`: chips in the pot that are nobody's bet."""

from referee.errors import Illegal
from referee.hand.driver import Driver
from referee.hand.hand import Hand
from referee.hand.steps.paying import carry_over, stake
from referee.hand.steps.showdown import Showdown
from referee.hand.up_cards import count_as_paid
from referee.language.command import Command
from referee.language.names import typed
from referee.language.options import Amount, OneOf, Option, a_name
from referee.language.question import Question
from referee.language.reader import Reader, nothing
from referee.language.talk.english import NUMBERS
from referee.language.talk.talk import Talk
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


def _fee_said(talk: Talk, driver: Driver) -> str:
    """The plain line for a sentence about a fee, or nothing.

    The fee is the one that is named. Otherwise, if she buys a card, it is the game's one fee with a fixed price; and
    failing that, the one that her up card made due.
    """
    game, who = driver.game, talk.name("subject")
    spelled = {str(number): word for number, word in NUMBERS.items()}
    if named := talk.pick(lambda token: token.role == "for" and spelled.get(token.stem, token.stem) in game.fees):
        return when(who, f"fee {who} {spelled.get(named.stem, named.stem)}")
    talk.take("one")
    due = [name for player, name in +driver.hand.fees_due if typed(player) == who]
    earning = [name for name, fee in game.fees.items() if fee.price(driver.rules) is not None]
    fees = earning if talk.stems & {"card", "buy"} and len(earning) == 1 else due
    if any(
        driver.hand.fees_due.get((player, name)) == 0
        for player in driver.hand.live
        if typed(player) == who
        for name in fees
    ):
        return ""  # Her up card called for it, and she has paid.
    return when(who and len(fees) == 1, f"fee {who} {''.join(fees)}")


def _ask_about_fee(driver: Driver, command: Command) -> Question | None:
    """Ask about a fee that the player has just paid, unless another of her up cards calls for it."""
    due = {name: count for (payer, name), count in driver.hand.fees_due.items() if payer == command.player}
    is_named = command.word in driver.game.fees
    if (due.get(command.word, 1) if is_named else max(due.values(), default=1)) > 0:
        return None
    return Question(f"{command.player} has just paid a fee. Is this a second one?", seldom_meant=True)


@Verb[Driver](
    "fee pays",
    GAME,
    _read_fee,
    "fee Ann 2 | fee Ann pot | fee Ann three | Ann pays 2",
    "Dead money into the pot: an amount, the pot as it stands, or one of the game's fees.",
    name_first="argument",
    fits=lambda driver: driver.game.fees and _takes_dead_money(driver),
    options=_fee_options,
    asks=_ask_about_fee,
    sayings=(
        Saying("match pot, pay pot", "fee {who} pot", only=lambda driver: driver.game.fees),
        Saying(
            "buy, pay, take card, extra card, get card",
            _fee_said,
            "card extra fee new down",
            lambda driver: driver.game.fees,
        ),
    ),
)
def fee(driver: Driver, command: Command) -> None:
    hand, player = driver.hand, command.player
    if not _takes_dead_money(driver):
        raise driver.misfit(command)
    hand.check_in([player])
    amount = command.amount or _price(hand, command.word)
    hand.check_chips(command.amount or 0, "fee")
    hand.pay(player, amount, "fee")
    count_as_paid(hand, player, command.word)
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
    fits=lambda driver: (driver.game.redeal_without_folded or driver.game.redeal_on) and _takes_dead_money(driver),
)
def redeal(driver: Driver, command: Command) -> None:
    if driver.game.matches or not _takes_dead_money(driver):
        raise driver.misfit(command)
    carry_over(driver.hand, "Nobody wins.")
    driver.hand_over = True
