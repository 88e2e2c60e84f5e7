"""`take`, which passes every command of a game to the hand; `options`; and the verbs `cap`, `misdeal` and `end`."""

from msgspec.structs import replace

from referee.errors import Illegal
from referee.hand import board, dead_money, falling_behind, join_late
from referee.hand.driver import Driver
from referee.hand.steps import auction, betting_verbs, dealing, showdown, staying, step
from referee.hand.steps.paying import gather, give_all_back, share_pots
from referee.language.command import Command
from referee.language.options import Amount, Option
from referee.language.reader import Reader, nothing
from referee.language.verbs import GAME, Saying, Verb, verbs_in
from referee.money.amounts import plain


def _read_cap(read: Reader) -> Command:
    return Command(amount=None if read.take("none") else read.amount())


@Verb[Driver](
    "cap",
    GAME,
    _read_cap,
    "cap 10",
    "From now on in this game, the most that a loser pays.",
    fits=lambda driver: driver.game.matches or driver.game.capped,
    options=lambda driver: [Option("cap", [Amount(driver.rules.chip, driver.rules.chip)]), Option("cap", ["none"])],
    sayings=(Saying("cap, limit match", "cap {amount:any}", "pot set put loss max match make"),),
)
def cap(driver: Driver, command: Command) -> None:
    hand, most, call = driver.hand, command.amount, driver.progress.call
    if not (driver.game.matches or driver.game.capped):
        raise Illegal(f"Nobody matches the pot in {driver.game.title}, so there is nothing to cap.")
    others = [word for word in call.words if not word.startswith("cap=")]
    driver.progress.call = replace(call, words=(*others, f"cap={plain(most) if most else 'none'}"))
    driver.rules = hand.rules = replace(driver.rules, cap=most)
    hand.reply(f"From now on a loser pays {f'at most {hand.money(most)}' if most else 'the whole pot'}.")


@Verb[Driver](
    "misdeal",
    GAME,
    nothing,
    "misdeal",
    "Void this hand: all is as when it began.",
    sayings=(Saying("misdeal, mis deal, cancel hand", "misdeal", "hand call"),),
)
def misdeal(driver: Driver, command: Command) -> None:
    hand = driver.hand
    give_all_back(hand, hand.won, hand.unowned, hand.markers, "misdeal")
    hand.won = {}
    driver.hand_over = driver.misdealt = True
    driver.game_over = driver.game.one_hand and not driver.progress.carry.hands
    after = "Every chip goes back, and the button stays" if driver.game_over else "The pot stays; deal again"
    hand.bank.say(f"Hand {hand.number} is a misdeal. {after}.", "result")


@Verb[Driver](
    "end",
    GAME,
    nothing,
    "end",
    "End the game now; those still in share the pot.",
    fits=lambda driver: not driver.hand.cards_first,
    sayings=(Saying("end game", "end", sure=False),),
)
def end(driver: Driver, command: Command) -> None:
    hand = driver.hand
    if hand.cards_first:
        raise driver.misfit(command)
    gather(hand)
    if not (hand.game.one_betting_hand or hand.earlier or hand.matched):
        hand.live[:], hand.mucked = hand.players, []  # With no betting, all who are dealt in share.
    share_pots(hand, hand.live, "The game is ended, and the pot is shared.")
    hand.tracked, driver.hand_over = "ended early", True


HAND_VERBS: dict[str, Verb[Driver]] = verbs_in(
    board, dead_money, falling_behind, showdown, join_late, betting_verbs, staying, step, auction, dealing
)
HAND_VERBS |= {verb.name: verb for verb in (cap, misdeal, end)}


def take(driver: Driver, command: Command) -> list[Command]:
    """Give a command to the step that is waiting for it, or else to its verb. Returns the commands as stored."""
    if command.verb == "board" and command.word:
        return [stored for each in board.by_board(driver, command) for stored in take(driver, each)]
    command = falling_behind.as_total_or_cards(driver, command)
    waiting, verb = driver.step, HAND_VERBS.get(command.verb)
    if command.follows and waiting is not driver.last_step:
        raise Illegal("The round ends before the last of those short forms. Type the next round by itself.")
    awaited = driver.waits_for(command.verb)
    if not awaited and waiting.gives_way(command):
        driver.pass_over()
        awaited = driver.waits_for(command.verb)

    if driver.hand_over:
        raise driver.misfit(command)
    resolved = None
    if awaited and not (verb and verb.run and verb.looks(driver, command)):
        resolved = driver.take_step(command)
    elif aside := driver.hand.aside(command.verb):
        aside.take(driver.hand, command)
    elif verb and verb.run:
        verb.run(driver, command)
    else:
        raise driver.misfit(command)
    resolved = resolved or [command]
    driver.go_on(resolved)
    return resolved


def options(driver: Driver) -> list[Option]:
    """All that the hand could take now: the step's answers, the optional records, and the lines that fit any step."""
    step, hand = driver.step, driver.hand
    asides = [aside.option for aside in hand.asides if not driver.waits_for(aside.option.verb)]
    extras = [option.only_for(hand.contenders) for option in (*step.stops.values(), *asides)]
    found = [*step.ask().options, *extras]
    settled = {*step.verbs, *(option.verb for option in found)}
    for verb in HAND_VERBS.values():
        if verb.run and verb.name not in settled and verb.fits(driver):
            found += verb.options(driver) if verb.options else [Option(verb.name)]
    order = [*step.verbs, *(option.verb for option in extras), *HAND_VERBS]
    return sorted((option for option in found if option.can_be_filled), key=lambda option: order.index(option.verb))


def fitting(driver: Driver) -> list[str]:
    """The verbs that the hand could take now."""
    return [*dict.fromkeys(option.verb for option in options(driver))]
