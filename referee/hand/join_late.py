"""Joining a hand late with `pickup` or `totals`: the pot is filled anew, and the script skips ahead."""

from msgspec.structs import replace

from referee.errors import Illegal
from referee.hand.driver import Driver
from referee.hand.events import Action
from referee.hand.hand import Hand
from referee.hand.steps.betting import Betting
from referee.hand.steps.paying import DEAD_ANTES, give_all_back
from referee.hand.steps.showdown import totals_option
from referee.language.command import Clause, Command, Name
from referee.language.names import typed
from referee.language.options import Amount, OneOf, Option, some_names
from referee.language.question import Question
from referee.language.reader import Reader, an_amount, each_named_once
from referee.language.verbs import GAME, Verb
from referee.money.amounts import Money, Player, plain
from referee.money.bank import DIFFERENCE, POT
from referee.money.pots import Pot
from referee.text import did_you_mean, listed, quoted

ORDINALS = {"2nd": "second", "3rd": "third", "4th": "fourth", "5th": "fifth", "6th": "sixth", "7th": "seventh"}
_BETS = ("ante", "small blind", "big blind", "straddle", "post", "returned", "put in", "put in and folded")


def _read_pickup(read: Reader) -> Command:
    if len(read.words) == 1 and read.at_amount():
        return an_amount(read)
    read.resolved.append(street := read.pop("The round").lower())
    pots: list[Clause] = []
    while not pots or read.take("side"):
        pots.append(Clause(amount=read.amount(), players=read.players("side")))
    return Command(word=street, clauses=tuple(pots))


def _read_totals(read: Reader) -> Command:
    read.split_at_equals()
    clauses: list[Clause] = []
    section, middle = "", None
    while read or not clauses:
        if middle is None and read.take("middle"):
            middle = read.amount(zero=True)
        else:
            section = read.take("folded", "dead") or section
            clauses.append(Clause(section, (read.name(),), read.amount(zero=True)))
    each_named_once([clause for clause in clauses if clause.word != "dead"])
    return Command(clauses=tuple(clauses), amount=middle)


def _rounds_to_join(driver: Driver) -> tuple[str, ...]:
    game, over = driver.game, 0 if nothing_typed(driver) else max(driver.hand.round - 1, 0)
    named = () if game.open_ended else game.rounds[max(over, 1) :]  # The first round needs no `pickup`.
    has_last = game.open_ended or over < len(game.rounds)
    return (*named, "last", "showdown") if has_last else ("showdown",)


def _pickup_options(driver: Driver) -> list[Option]:
    hand, chip = driver.hand, driver.rules.chip
    if driver.game.matches:
        return [Option("pickup", [Amount(chip, chip)], example="pickup 24")]
    parts = OneOf(_rounds_to_join(driver)), Amount(max(hand.pot, chip), chip), some_names(hand.contenders, 2)
    return [Option("pickup", parts, example="pickup last 85 NAMES")]


@Verb[Driver](
    "pickup",
    GAME,
    _read_pickup,
    "pickup river 85 Ann Bob | pickup showdown 85 Ann Bob | pickup river 85 Ann Bob Cy side 16 Bob Cy | pickup 24",
    "Join a hand late, with this much in the middle; typed bets stay charged. The first named opens.",
    fits=lambda driver: _can_join(driver) and (driver.game.matches or driver.game.one_hand),
    options=_pickup_options,
    conditional=("side", "85", "24"),
    complete=lambda driver, words, start: () if driver.game.matches else ["side"] if words else _rounds_to_join(driver),
)
def pickup(driver: Driver, command: Command) -> None:
    _check_join(driver, command)
    pick_up(driver, command)


def pick_up_this_round(driver: Driver, betting: Betting, pot: Money) -> None:
    """Do a `pickup` of the current round with those still in; or of a later one, if its board has been typed."""
    hand, game = driver.hand, driver.game
    sizes = [street.cards for street in game.layout.streets] if len(game.layout.streets) == len(game.rounds) else []
    typed_rounds = [
        at + 1 for at, size in enumerate(sizes) if size and sum(sizes[: at + 1]) <= len(hand.cards.typed[0])
    ]
    number = max([hand.round, *typed_rounds])
    opener = (betting.first_to_act or betting.turn) if number == hand.round else hand.players[0]
    command = Command("pickup", word=str(number), clauses=(Clause("", tuple(hand.clockwise(opener)), pot),))
    _check_join(driver, command)
    pick_up(driver, command)


def pick_up(driver: Driver, command: Command) -> None:
    old, fresh = driver.hand, nothing_typed(driver)
    hand = deal_afresh(driver, command.verb) if fresh else _restart_keeping_bets(driver)
    if command.clauses:
        _fill_pots(hand, command, None if fresh else old)
    else:
        add_unowned(hand, command.amount or 0)
        hand.tracked = "pickup"
        hand.reply(f"The antes go back, and the pot stands at {hand.money(hand.pot)}.")
        if not driver.game.one_hand:
            driver.progress.open_with(hand)
    driver.start()
    if hand.joins_at and hand.round < hand.joins_at:
        raise Illegal(f"The deck runs out before round {hand.joins_at}. Type `pickup last` or `pickup showdown`.")


def _bets_of_unnamed(hand: Hand, totals: Command) -> dict[Player, Money]:
    """The bets of the players whom a `totals` command leaves out."""
    named = {clause.player for clause in totals.clauses if clause.word != "dead"}
    return {player: hand.has_bet(player) for player in hand.players if hand.has_bet(player) and player not in named}


def _ask_about_blinds(driver: Driver, command: Command) -> Question | None:
    """Ask whether the blinds and antes of players whom `totals` leaves out stay in. Otherwise they would go back."""
    hand = driver.hand
    if not (hand.rules.stacks and nothing_typed(driver) and (posted := _bets_of_unnamed(hand, command))):
        return None
    folded = [word for player, bet in posted.items() for word in (Name(player), plain(bet))]
    who = listed(f"{player} {hand.money(bet)}" for player, bet in posted.items())
    likelier = replace(command, line=(*command.line, "folded", *folded))
    return Question(f"Does what was posted stay in the pot: {who}?", {"yes": [likelier]})


@Verb[Driver](
    "totals",
    GAME,
    _read_totals,
    "totals Ann 37 Bob 37 | totals Ann 37 Bob 120 folded Cy 10 dead Bob 5 middle 85",
    "Skip to the showdown, giving all that each has bet, blinds included.",
    fits=lambda driver: _can_join(driver) and driver.game.one_hand and not driver.game.matches,
    options=lambda driver: [totals_option(driver.hand)],
    asks=_ask_about_blinds,
)
def totals(driver: Driver, command: Command) -> None:
    _check_join(driver, command)
    old, fresh = driver.hand, nothing_typed(driver)
    named = {clause.player for clause in command.clauses if clause.word != "dead"}
    unnamed = _bets_of_unnamed(old, command)
    if fresh:
        hand = deal_afresh(driver, command.verb)
        for action in old.actions:
            if action.verb in DEAD_ANTES:
                hand.pay(action.player, action.amount, action.verb)
                hand.reply(f"The {action.verb} of {hand.money(action.amount)} stays in, on top.")
    else:
        if still_in := [player for player in old.live if player not in named and player not in old.mucked]:
            raise Illegal(f"{listed(still_in)} had not folded. Give every total: `folded {typed(still_in[0])} AMOUNT`.")
        hand = _restart_keeping_bets(driver)
        _take_back_bets(hand, driver.progress.carry.pots)
        folded = tuple(Clause("folded", (player,), bet) for player, bet in unnamed.items())
        command = replace(command, clauses=command.clauses + folded)
    _put_in(hand, command)
    if unnamed and fresh:
        hand.reply(f"Not named, so charged no blind or ante: {listed(unnamed)}. `folded NAME AMOUNT` adds them.")
    driver.start()


def nothing_typed(driver: Driver) -> bool:
    """Whether no money but the stakes has been typed in this game."""
    return driver.just_dealt or driver.hand.cards_first


def deal_afresh(driver: Driver, reason: str) -> Hand:
    """Give back all that was posted, and return a new `Hand` that keeps the typed cards."""
    old, progress = driver.hand, driver.progress
    if driver.game.one_hand:  # A pot that was carried over stays.
        give_all_back(old, old.won, old.unowned, old.markers, reason)
    else:
        give_all_back(old, driver.won, progress.unowned, old.markers + progress.markers, reason)
    hand = driver.new_hand()
    hand.waiting, hand.cards = old.waiting, old.cards.before_the_deal(old.live)
    hand.declared, hand.mucked = old.declared, old.mucked
    return hand


def _can_join(driver: Driver) -> bool:
    game = driver.game
    return bool(game.contest) and (nothing_typed(driver) or (game.one_betting_hand and not driver.hand.paid))


def _check_join(driver: Driver, command: Command) -> None:
    game = driver.game
    if not (game.matches or game.one_hand) or not game.contest:
        raise Illegal(f"{game.title} cannot be joined late.")
    if game.matches != (command.verb == "pickup" and not command.clauses):
        how = "`pickup 24` gives the pot" if game.matches else "Type `pickup ROUND 85 NAMES` or `totals`"
        raise Illegal(f"That does not fit {game.title}. {how}.")
    if driver.hand.paid:
        raise Illegal(f"A pot has been paid already. `undo` takes that back, and then `{command.verb}` fits.")
    if not _can_join(driver):
        raise Illegal(f"Here `{command.verb}` comes straight after `deal`. `misdeal` starts the hand again.")


def _restart_keeping_bets(driver: Driver) -> Hand:
    """Return a new `Hand`, whose script can start again, with the typed cards and all that has been put in."""
    old, hand = driver.hand, driver.new_hand()
    hand.cards = old.cards.before_the_deal(old.live)
    hand.matched, hand.picked_up, hand.earlier, hand.unowned = old.matched, old.picked_up, old.earlier, old.unowned
    hand.won, hand.markers, hand.waiting, hand.counted = old.won, old.markers, old.waiting, old.counted
    hand.declared, hand.mucked, hand.actions, hand.put_in = old.declared, old.mucked, old.actions, old.put_in
    driver.untouched = False
    return hand


def _take_back_bets(hand: Hand, carried: tuple[Pot, ...]) -> None:
    """Give back every bet, blind and ante. Fees, a dealer's ante and a pot carried over from a redeal stay in."""
    for player in hand.players:
        hand.push(player, hand.has_bet(player), "totals")
    add_unowned(hand, -hand.unowned)
    hand.matched, hand.picked_up, hand.earlier, hand.put_in = {}, {}, list(carried), {}
    hand.actions = [each for each in hand.actions if not each.round and each.verb not in _BETS]
    if hand.pot:
        hand.reply(f"{hand.money(hand.pot)} of fees and dead money stays in, on top.")


def add_unowned(hand: Hand, amount: Money) -> None:
    """Put chips in the pot without charging anyone. They count as the night's difference until stacks are counted."""
    hand.bank.move(DIFFERENCE, POT, amount, "unowned", hand.number)
    hand.unowned += amount


def _fill_pots(hand: Hand, command: Command, typed_so_far: Hand | None) -> None:
    """Make the pots that a `pickup` gives, and set the hand to skip to its round."""
    able, pots = hand.players, list[Pot]()
    for clause in command.clauses:
        hand.check_in(clause.players, (typed_so_far or hand).live)
        if outsiders := [player for player in clause.players if player not in able]:
            raise Illegal(f"{listed(outsiders)} cannot be in a side pot without being in the pot before it.")
        if len(clause.players) < 2:
            raise Illegal("Name the two or more players who can win each pot.")
        able = [player for player in hand.players if player in clause.players]
        pots.append(Pot(clause.amount, tuple(able), len(pots)))
    if (added := sum(pot.amount for pot in pots) - hand.pot) < 0:
        raise Illegal(
            f"{hand.money(hand.pot)} has been typed into the pot already.", "If a bet was wrong: `fix NAME bet AMOUNT`."
        )
    hand.live[:] = pots[0].eligible
    hand.shut_out = set(hand.live) - set(able)
    # The typed bets or a redeal may have made side pots. What is added is dead money.
    if (typed_so_far or hand.earlier) and len(pots) == 1:
        hand.shut_out = (typed_so_far or hand).shut_out & set(hand.live)
        main, *sides = hand.pots(unfinished=True)
        pots = [replace(main, amount=main.amount + added), *sides]
    add_unowned(hand, added)
    hand.mucked[:] = [player for player in hand.mucked if player in hand.live]
    hand.picked_up = {p: hand.picked_up.get(p, 0) + hand.matched.get(p, 0) for p in hand.players}
    hand.matched, hand.earlier = {}, pots
    hand.opener = hand.aggressor = command.clauses[0].players[0]
    hand.tracked, hand.skipping, hand.joins_at = "pickup", True, _round_number(hand, command.word)
    if typed_so_far and hand.joins_at and hand.joins_at < typed_so_far.round:
        raise Illegal("That round is over already. Name a later one, or `undo` its bets.")
    hand.reply(f"{hand.money(hand.pot)} in the middle, between {listed(hand.live)}.")
    if added:
        chips = f"the {hand.money(added)} that was not typed" if typed_so_far else "those chips"
        hand.reply(f"Nobody is charged for {chips} until the stacks are counted.")


def _put_in(hand: Hand, command: Command) -> None:
    """Charge each player what a `totals` gives, and set the hand to skip to the showdown."""
    hand.check_in([clause.player for clause in command.clauses], hand.players)
    for clause in sorted(command.clauses, key=lambda clause: clause.word == "dead"):
        player, amount = clause.player, clause.amount
        if clause.word == "dead":
            hand.pay(player, amount, "dead money")
            continue
        if amount > hand.behind(player):
            raise Illegal(
                f"{player} has only {hand.money(hand.behind(player))} to put in. "
                "If the recorded stack is wrong: `misdeal`, `count`, and deal again."
            )
        hand.bet(player, amount, "total")
        hand.record(player, "put in and folded" if clause.word else "put in", amount)
    add_unowned(hand, command.amount or 0)
    staying = {clause.player for clause in command.clauses if not clause.word}
    if not staying:
        raise Illegal("Name those who are still in first: `totals Ann 37 Bob 37 folded Cy 10`.")
    hand.check_in(sorted(staying))  # A dead hand cannot stay.
    hand.live[:] = [player for player in hand.players if player in staying]
    hand.mucked[:] = [player for player in hand.mucked if player in staying]
    hand.tracked, hand.skipping = "totals", True
    hand.reply(f"{hand.money(hand.pot)} in the middle, between {listed(hand.live)}.")


def _round_number(hand: Hand, word: str) -> int | None:
    """A round's number, from 1. None is the showdown, and 0 the last round of a game that has no set number."""
    game = hand.game
    names = () if game.open_ended else game.rounds
    word = ORDINALS.get(word, word)
    if word == "showdown":
        return None
    if word == "last" and game.rounds:
        return len(names)
    number = names.index(word) + 1 if word in names else int(word) if word.isdecimal() and len(word) < 4 else None
    if number == 1 and len(names) != 1:
        raise Illegal(
            "The first round needs no `pickup`: the stakes are posted, so type its bets.",
            "If it is over, name the round: `pickup 2 85 NAMES`.",
        )
    if not number or not (number <= len(names) or game.open_ended):
        known = [*names[1:], "last", "showdown"] if game.rounds else ["showdown"]
        hint = did_you_mean(word, known) or f" Type one of {', '.join(known)}."
        raise Illegal(f"{game.title} has no round {quoted(word)}.{hint}")
    return number


def is_fee(action: Action) -> bool:
    """Whether it is dead money that `totals` does not replace, and that the deal did not post."""
    return action.amount > 0 and not action.round and action.verb not in (*_BETS, *DEAD_ANTES)
