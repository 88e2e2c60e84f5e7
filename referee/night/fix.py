"""`void` and `fix`: a hand is reversed or played again, and only the change moves. No record is deleted."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy

from msgspec.structs import replace

from referee.errors import Illegal, Refused
from referee.hand.between_hands import Progress, Transcript, added
from referee.hand.driver import Driver
from referee.hand.events import GameRecord, GameResult, HandRecord, Paid, Shown
from referee.hand.steps.showdown import Showing
from referee.language.command import Command, Name
from referee.language.names import typed
from referee.language.reader import Misspelt, Reader
from referee.language.verbs import CORRECTIONS, SEATED, Saying, Verb
from referee.money.amounts import Money, Player
from referee.money.bank import DIFFERENCE, POT, STACK, Bank, Move
from referee.money.payments import fewest_payments
from referee.night import deals, restart, spoken_fixes
from referee.night.changes import TURNS, Correction, line_of, read_changes
from referee.night.deals import is_between_games
from referee.night.edits import EditedHand, NothingToReplace
from referee.night.night import Night
from referee.night.replay import RESULT_VERBS, SHOW_VERBS, text_of
from referee.night.tournament import knockouts
from referee.text import label, listed, subject, when

_FIRST_WORDS = ("card", "board", "show", "up", "wild", "win", "chop", "totals")
_TURNS_SAID = ("bet", "raise", "call", "check", "fold", "allin")
_DEAD_MONEY, _THE_POT = '"players who put in the dead money"', '"pot"'


def read_hand_number(read: Reader) -> int:
    """A hand's number, or 0 for `last`."""
    if read.take("last"):
        return 0
    if not (number := read.number()):
        raise Misspelt("Hands are numbered from 1.")
    return number


def _read_fix(read: Reader) -> Command:
    """Read `fix`. The command's `word` is "latest" if it names no hand."""
    is_named = read.at("last") or read.peek().isdecimal()
    hand = read_hand_number(read) if is_named else 0
    if not read:
        raise Misspelt("The correction is missing.")
    return Command(number=hand, word=when(not is_named, "latest"), words=read.rest())


def _complete_fix(night: Night, words: list[str], start: str) -> Iterable[str]:
    names = [*map(typed, night.state.seats)]
    if not words or words[-1] in ("last", "then") or (len(words) == 1 and words[0].isdecimal()):
        return [*_FIRST_WORDS, *names]
    if night.names.whole(words[-1]) and not set(words) & set(_FIRST_WORDS):
        return TURNS
    return names if words[-1] in ("show", "up", "win", "totals") or "chop" in words else ()


def _is_after_a_hand(night: Night) -> bool:
    return bool(night.state.hands and not (night.driver and _has_begun(night.driver)))


@Verb[Night](
    "void",
    CORRECTIONS,
    lambda read: Command(number=read_hand_number(read)),
    "void 12 | void last",
    "Reverse the whole finished game that holds this hand.",
    when=SEATED,
)
def void(night: Night, command: Command) -> list[Command]:
    number = _finished_hand(night, command)
    if not (game := night.game_holding(number)):
        raise Illegal(f"Hand {number} is part of the game in progress. `end` it first, or `fix` the hand.")
    night.state.voided.append(game.number)
    numbers = range(game.first_hand, game.last_hand + 1)
    tournament = knockouts.check_correctable(night, game.tournament, numbers) if game.tournament else None
    hands = f"hand {number}" if game.first_hand == game.last_hand else f"hands {game.first_hand} to {game.last_hand}"
    night.bank.say(f"Void: {hands}.", "result")
    back = {player: -amount for player, amount in game.won.items()}
    _move_chips(night, _bank(night, game.tournament), back, game.unowned, "void", game.last_hand)
    if tournament:
        knockouts.after_a_correction(night, tournament, numbers)
    record = ({}, {}) if game.tournament else (back, {player: -hands for player, hands in game.hands.items()})
    night.bank.events.append(GameResult(game.number, game.game, *record, voided=True))
    if game.number == night.state.games:
        night.state.last_won = {}
    return [replace(command, line=("void", str(number)))]


@Verb[Night](
    "fix",
    CORRECTIONS,
    _read_fix,
    "fix card 2h 3c | fix Ann bet 12 | fix Bob fold on flop | fix 12 show Bob Jc Jd | fix last win Bob | "
    "fix 12 board 2c 7d 9h Js 3s | fix 12 totals Ann 25 Bob 25 | fix Bob call then win Bob",
    "Play a hand again with a card, an action or its result corrected, and move the change. With no number it is the "
    "hand in progress, or else the last. `then` joins corrections that only fit together.",
    when=SEATED,
    complete=_complete_fix,
    sayings=(
        Saying(
            "should be, not, instead, change to, correction, actually is, really is, oops is, sorry is, wrong",
            spoken_fixes.card,
            "card sorry oops actually",
        ),
        Saying("sorry, oops, whoops, actually, mean, correction", spoken_fixes.last_card, "card wait", sure=False),
        Saying("wild not, wild instead, wild should, wild correction", spoken_fixes.wild_rank, "card"),
        Saying(
            ", ".join(
                f"{verb} {word}" for verb in _TURNS_SAID for word in ("correction", "not", "instead", "actually")
            ),
            spoken_fixes.action,
            "sorry oops whoops wait",
        ),
        Saying("correction, mean, sorry, oops, bet is", spoken_fixes.last_bet, "no bet raise wait", sure=False),
        Saying("bet should be, raise should be", spoken_fixes.action),
        Saying("win that, win last, win correction, win actually", "fix win {who}", "hand pot", _is_after_a_hand),
        Saying("win", "fix win {who}", "hand pot", _is_after_a_hand, sure=False),
        Saying("chop that, split that, chop last, chop actually", "fix chop {names}", "hand pot", _is_after_a_hand),
    ),
)
def fix(night: Night, command: Command) -> list[Command]:
    """Correct a hand. This also handles a second `show` by one player; see `is_shown_again`."""
    is_show = command.verb == "show"
    changes = [Correction(command)] if is_show else read_changes(command.words, night.names)
    is_latest, driver = is_show or command.word == "latest", night.driver
    if driver and (_has_begun(driver) if is_latest else command.number == driver.number):
        number = driver.number
        try:
            _fix_hand_in_progress(night, driver, changes)
        except NothingToReplace as refusal:
            if is_latest and (line := _line_that_fits(night, night.state.hands, changes)):
                refusal.advice, refusal.offer = f"For the hand before, type `{line}`.", line
            raise
    else:
        number = _finished_hand(night, command)
        try:
            _fix_finished_hand(night, number, changes)
        except Illegal as refusal:
            if line := _with_the_winners_calling(night, number, changes):
                refusal.advice, refusal.offer = f"If that fold was a call, type `{line}`.", line
            raise
    return [Command("fix", ("fix", str(number), *line_of(changes)), number=number)]


def is_shown_again(night: Night, command: Command) -> bool:
    """Whether the command is a `show` by a player who has already shown, in this hand or the one just ended."""
    if command.verb != "show":
        return False
    if (driver := night.driver) and _has_begun(driver):
        step = driver.step
        is_due = isinstance(step, Showing) and command.player in step.unseen()
        return command.player in driver.hand.cards.shown and not is_due
    last = night.transcript(night.state.hands) if night.state.hands else None
    if not last or (driver and driver.waits_for("show")):
        return False
    return any((each.verb, each.players) == ("show", command.players) for each in last.commands)


def _has_begun(driver: Driver) -> bool:
    """Whether a `fix` with no number is about the hand in progress.

    A game of several hands deals the next one by itself. Until something is typed in that, the dealer means the hand
    before.
    """
    return bool(driver.commands or not driver.progress.carry.hands)


def _fix_hand_in_progress(night: Night, driver: Driver, changes: Sequence[Correction]) -> None:
    edited = _edited(restart.transcript_so_far(driver), changes)
    played = _play(edited, "`undo` goes back line by line")
    waiting = restart.take_back(night, driver)
    night.say(f"Hand {driver.number} is corrected.{_replaced_actions(edited)}")
    restart.deal_again(night, edited.transcript.progress, waiting, played.commands, edited.old.bank.events)


def _fix_finished_hand(night: Night, number: int, changes: Sequence[Correction]) -> None:
    game = night.game_holding(number)
    edits, drivers = zip(*_rule_again(night, number, changes), strict=True)
    events = [event for driver in drivers for event in driver.bank.events]
    night.bank.events += [event for event in drivers[0].bank.events if isinstance(event, Shown)]
    night.bank.events += [event for event in events if isinstance(event, HandRecord | Transcript | GameRecord)]
    night.remember(events)
    # The pushes are not shown as such: the chips were pushed long ago, and only the change moves now.
    pushes = [push for event in drivers[0].bank.events if isinstance(event, Paid) for push in event.pushes.items()]
    due = listed(f"{drivers[0].bank.money(amount)} to {player}" for player, amount in pushes)
    ruled = f"should have paid {due}" if pushes else "is ruled again"
    later = when(len(drivers) > 1, " The later hands keep their winners, and their amounts follow.")
    told = f"Hand {number} {ruled}.{_replaced_actions(edits[0])}{later} `hand {number}` gives the whole ruling."
    night.bank.say(told, "result")
    recounted = added(_stack_corrections(drivers), _stack_corrections(each.old for each in edits), -1)

    fixed = drivers[-1].progress
    if game:
        change = added(fixed.won, game.won, -1)
        hands = range(game.first_hand, game.last_hand + 1)
        tournament = knockouts.check_correctable(night, game.tournament, hands) if game.tournament else None
        _recount(night, _bank(night, game.tournament), recounted)
        _move_chips(night, _bank(night, game.tournament), change, game.unowned - fixed.unowned, "fix", number)
        if not tournament:
            night.bank.events.append(GameResult(game.number, game.game, change, {}))
        else:
            knockouts.after_a_correction(night, tournament, hands, drivers[-1])
        if game.number == night.state.games:
            night.state.last_won = fixed.won
    else:
        _fix_game_in_progress(night, fixed, number, recounted)


def _finished_hand(night: Night, command: Command) -> int:
    """The number of the hand that the command names. Refuses one that is unfinished or void."""
    if is_between_games(night):
        deals.require_no_game(night, command.verb)
    state, number = night.state, command.number or night.state.hands
    if night.driver and number == night.driver.number:
        raise Illegal(f"Hand {number} is still being played.", "`misdeal` voids it, and `fix` corrects it.")
    if not 0 < number <= state.hands:
        last = f"The last was hand {state.hands}." if state.hands else "None has been played."
        raise Illegal(f"There is no {f'hand {number}' if number else 'finished hand'}. {last}")
    if (game := night.game_holding(number)) and game.number in state.voided:
        raise Illegal(f"Hand {number} is already void.")
    return number


def _edited(transcript: Transcript, changes: Sequence[Correction]) -> EditedHand:
    edited = EditedHand(transcript)
    for change in changes:
        edited.make(change)
    return edited


def _play(edited: EditedHand, way_out: str) -> Driver:
    try:
        return edited.play()
    except Refused as refusal:
        raise Illegal(
            f"Hand {edited.transcript.hand} cannot be ruled that way. {refusal.reason}",
            f"If another line was wrong too, add `then` and its correction. Or {way_out}.",
        ) from None


def _replaced_actions(edited: EditedHand) -> str:
    """Say which action each correction replaced, since the dealer may have meant another."""
    told = ""
    for played in (each for each in edited.commands if each.is_fix and each.actions):
        old = played.actions[0]
        size = edited.old.bank.money(old.amount if old.verb == "call" else old.total)
        was = old.verb + when(old.amount, f" {'to' if old.verb == 'raise' else 'of'} {size}")
        told += f" `{text_of(played.command)}` replaces the {was} ({old.round})."
    return told


def _rule_again(night: Night, first: int, changes: Sequence[Correction]) -> list[tuple[EditedHand, Driver]]:
    """Play hand `first` with the corrections, and then each later hand of its game with the pot that follows."""
    game, played = night.game_holding(first), list[tuple[EditedHand, Driver]]()
    last, by_hand = game.last_hand if game else night.state.hands, "settle it by hand, with `gives`"
    for number in range(first, last + 1):
        if not (transcript := night.transcript(number)):
            raise Illegal(f"An older release stored hand {number} without its lines. `void` it, and type it anew.")
        edited = _edited(transcript, () if played else changes)
        if played:
            before, stored = played[-1][1], transcript.progress
            progress = replace(before.progress, players=stored.players, call=stored.call)
            edited.transcript = replace(transcript, progress=progress, pot=before.hand.pot)
        driver = _play(edited, f"`void {first}`, and type it anew" if game else by_hand)
        if not driver.hand_over:
            # A `win` takes the place of shown hands, so the advice need not repeat those.
            kept = [each for each in changes if each.right.verb not in (*SHOW_VERBS, "card")]
            ending = f"{_text(first, kept)}{when(kept, ' then')} win NAME"
            if any(each.right.verb in RESULT_VERBS for each in changes):
                ending = f"{_text(first, kept)} then win side NAME"
            raise Illegal(
                f"That leaves hand {number} undecided. {driver.step.ask().question.rstrip('?')}.",
                f"Instead, {by_hand}." if played else f"Give the result: `{ending}`.",
            )
        if driver.game_over != (bool(game) and number == last):
            how = f"ended sooner, with hand {number}" if driver.game_over else f"gone on after hand {number}"
            raise Illegal(f"{driver.game.title} would then have {how}. Settle it by hand, with `gives`.")
        played.append((edited, driver))
    return played


def _text(number: int, changes: Sequence[Correction]) -> str:
    return " ".join(map(str, ("fix", number, *line_of(changes))))


def _line_that_fits(night: Night, number: int, changes: Sequence[Correction]) -> str | None:
    """The `fix` line that makes these corrections to a finished hand, or None if they do not fit it."""
    game = night.game_holding(number) if number else None
    if number and not (game and game.number in night.state.voided):
        with suppress(Refused):
            _rule_again(night, number, changes)
            return _text(number, changes)
    return None


def _with_the_winners_calling(night: Night, number: int, changes: Sequence[Correction]) -> str | None:
    """Suggest a `fix` line in which the named winners call, if they were typed as folding and that would fit."""
    right, transcript = changes[0].right, night.transcript(number)
    if changes[1:] or right.verb not in RESULT_VERBS or not transcript:
        return None
    folded = [each.by for each in transcript.commands if each.verb == "fold" and each.by in right.players]
    calls = [Correction(Command("call", (Name(player), "c"), player, word="either")) for player in filter(None, folded)]
    return _line_that_fits(night, number, [*calls, *changes]) if calls else None


def _fix_game_in_progress(night: Night, fixed: Progress, number: int, recounted: Mapping[Player, Money]) -> None:
    """After a correction to an earlier hand of this game, deal the current hand again and repeat its commands."""
    driver = night.driver
    assert driver
    edited = EditedHand(restart.transcript_so_far(driver))
    began, waiting = edited.transcript.progress, restart.take_back(night, driver)
    _recount(night, night.chips, recounted)
    _move_chips(night, night.chips, added(fixed.won, began.won, -1), 0, "fix", number)
    progress = replace(deepcopy(fixed), players=began.players, call=began.call)
    stacks = {player: night.chips.stacks[player] - waiting.get(player, 0) for player in began.players}
    edited.transcript = Transcript(progress, stacks, (), night.chips.balance(*POT))
    played = _play(edited, "`undo` the lines of that hand first")
    if played.hand_over:
        raise Illegal(f"Hand {driver.number} would then be over already.", "`undo` its lines first.")
    restart.deal_again(night, progress, waiting, played.commands, played.bank.events)


def _stack_corrections(drivers: Iterable[Driver]) -> dict[Player, Money]:
    """By how much lines like `allin 37` corrected each stack in these hands."""
    counted = Counter[Player]()
    for event in (event for driver in drivers for event in driver.bank.events):
        if isinstance(event, Move) and event.source == DIFFERENCE and event.target[0] == STACK:
            counted[event.target[1]] += event.amount
    return dict(counted)


def _recount(night: Night, bank: Bank, change: Mapping[Player, Money]) -> None:
    for player, amount in change.items():
        bank.move(DIFFERENCE, (STACK, player), amount, "count")
        if amount and night.driver and bank is night.chips:
            night.driver.top_up(player, amount)


def _bank(night: Night, tournament: int) -> Bank:
    return night.tournament_chips if tournament else night.bank


def _move_chips(
    night: Night, bank: Bank, change: Mapping[Player, Money], unowned: Money, reason: str, hand: int
) -> None:
    """Correction each stack by its amount, and say who hands chips to whom.

    `unowned` is dead money that goes back to the difference. The pot makes up whatever does not balance.
    """
    waits, driver = False, night.driver if bank is night.chips else None
    for player, amount in change.items():
        bank.move(POT, (STACK, player), amount, reason, hand)
        waits |= bool(amount and driver and driver.top_up(player, amount))
    bank.move(POT, DIFFERENCE, unowned, reason, hand)

    handed = fewest_payments({**change, _DEAD_MONEY: unowned, _THE_POT: -unowned - sum(change.values())}).payments
    for each in handed:
        bank.say(f"{subject(each.payer)} hands {bank.money(each.amount)} to {label(each.payee)}.", "result")
    if waits or not handed:
        bank.say("The chips play from the next hand." if handed else "No chips change hands.", "result")
    if bank is not night.bank:
        for player in (player for player in change if bank.stacks[player] < 0):
            bank.marker(player, -bank.stacks[player])
        return
    for player in night.state.left:
        if change.get(player):
            night.note(f"{player} has left, so the cash-out changes by {night.money(change[player], signed=True)}.")
    night.give_markers(change)
