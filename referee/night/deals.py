"""Games within a night: who is dealt in, and what is kept when a hand ends."""

from collections.abc import Sequence

from msgspec.structs import replace

from referee.calculators.odds import chop_by_odds
from referee.cards.card import as_wild
from referee.errors import Illegal
from referee.games.setup.calls import check_table, game_words, idle_settings, prices, read_call, set_up
from referee.games.setup.spoken import spoken_call
from referee.hand.between_hands import Progress
from referee.hand.commands import take
from referee.hand.driver import Driver
from referee.hand.hand import Carry
from referee.hand.rules import house_rules
from referee.hand.up_cards import check_wild
from referee.language.command import Command, Name
from referee.language.talk.talk import Talk
from referee.language.verbs import GAME, SEATED, Saying, Verb
from referee.money.amounts import Player
from referee.night.button import big_blind_of, blind_out_of_turn, clockwise_from, positions, waiting_for_the_button
from referee.night.chips import smallest_known
from referee.night.night import Night
from referee.night.replay import played_again
from referee.night.tournament import knockouts
from referee.night.unfinished_hand import deal_refusal
from referee.text import listed, when


def is_between_games(night: Night) -> bool:
    """Whether no game is in progress. A hand in which only cards were typed, and no money, does not count."""
    return not night.driver or night.driver.hand.cards_first


def require_no_game(night: Night, verb: str) -> None:
    """Refuse `verb` during a game. A hand in which only cards were typed is finished instead."""
    if night.driver and night.driver.hand.cards_first:
        play(night, Command("done"))
    if night.driver:
        title = night.driver.game.title
        raise Illegal(f"`{verb}` waits for {title} to end. Finish it first; or `misdeal` voids the hand.")


def check_may_leave(night: Night, player: Player, verb: str) -> None:
    """Refuse `verb` for a player who is in a game, unless it is a matching game that is between hands.

    A hand in which only cards were typed is finished instead.
    """
    if is_between_games(night):
        require_no_game(night, verb)
    elif (driver := night.driver) and night.is_playing(player):
        between_hands = driver.game.matches and not driver.game.one_hand
        if not (between_hands and driver.untouched):
            until = "hand" if between_hands else "game"
            raise Illegal(f"{player} is in this {until} of {driver.game.title}, so `{verb}` waits for it to end.")


_CALLING = (
    "again last start new button deal dealer play game call hand round rest next up rule poker choice pick time try "
    "fancy want switch change back into card plain straight regular normal some bit one texas old good classic all"
)


def _deal_line(talk: Talk, night: Night) -> str:
    """Turn table talk into a `deal` line, or ""."""
    if {"one", "call"} <= talk.stems:  # `the one called Onion`
        talk.take("one")
    words = spoken_call(talk, night.shelf, night.house, night.state.last_deal)
    if talk.tokens and talk.tokens[0].text.lower() == "deal" and talk.unknown():  # It may be a variation, misspelt.
        return ""
    dealer = talk.name("subject", "object")
    return when(words, f"{f'{dealer} deals' if dealer else 'deal'} {' '.join(words)}")


@Verb[Night](
    "deal deals",
    GAME,
    lambda read: Command(words=read.rest()),
    "deal omaha8 | deal guts weenie cap=10 | Cy deals plo8 | deal",
    "Start a game; antes and blinds are posted. Alone, deal the last game again.",
    name_first="turn",
    when=SEATED,
    fits=is_between_games,
    usual=True,
    complete=lambda night, words, start: game_words(words, start, night.shelf),
    sayings=(
        Saying("", _deal_line, _CALLING, is_between_games),
        Saying("deal, play, game, call", _deal_line, _CALLING, is_between_games),
        Saying(
            "again, same, next hand, new hand, another hand, another one, another, next deal, shuffle, run back, "
            "repeat, deal next, deal em",
            "{who?} deal",
            "deal game hand next up one play em thing last",
            is_between_games,
        ),
    ),
)
def deal(night: Night, command: Command) -> list[Command]:
    state = night.state
    if night.driver and not is_between_games(night):
        raise deal_refusal(night, night.driver, command)
    require_no_game(night, "deal")
    if len(night.tables) > 1:
        raise Illegal(
            f"There are {len(night.tables)} tables, and hands are typed only once all sit at one.",
            "`join tables` joins them.",
        )
    if not (words := command.words or state.last_deal):
        raise Illegal("Say which game, like `deal holdem`. `games` lists them.")
    if state.last_deal and "=" in words[0]:  # `deal bomb=5` is the last game, so changed.
        keys = {word.partition("=")[0].lower() for word in words if "=" in word}
        words = (*(word for word in state.last_deal if word.partition("=")[0] not in keys), *words)
    call, tournament = read_call(words, night.house, night.shelf), night.tournament
    call = replace(call, tournament=tournament.number) if tournament else call
    game, rules = set_up(call)
    call = replace(call, unit=smallest_known(call, game, rules, night))

    willing, players = _available_players(night), _with_chips(night, trusted=rules.stacks)
    away = [player for player in players if player in state.away]
    if away and len(players) - len(away) < (1 if game.one_betting_hand else 2):
        raise Illegal(f"Too few are at the table for {game.title}. Away: {listed(away)}.", "Type `back NAME`.")
    if len(players) < 2:
        more_chips = "`count` sets their chips" if tournament else "`buyin NAME 40` sells chips"
        mend = more_chips if len(willing) > 1 else "`seat NAMES` or `back NAME` adds one"
        raise Illegal(f"A game needs two players with chips, and there {('is none', 'is one')[len(players)]}: {mend}.")
    if command.by and command.by not in players:
        raise Illegal(f"{command.by} is away or has no chips, and cannot have the button.")
    if command.by:
        state.button, state.button_named = command.by, True
    blinds = game.has_blinds(rules)
    dead_rule = blinds and rules.button_rule == "dead"
    waiting = _waiting_entrants(night, players, dead_rule) if blinds else []
    if broke := [player for player in willing if player not in players]:
        night.note(f"Skipped, with no chips: {listed(broke)}.")
    if waiting:
        night.note(f"Between the button and the small blind, and so waiting for the button to pass: {listed(waiting)}.")
    players = [player for player in players if player not in waiting]
    seats = positions(state, players, dead_rule)
    order = clockwise_from(players, seats.button)
    players = [player for player in order[1:] + order[:1] if game.one_betting_hand or player not in away]
    check_table(game, rules, len(players))
    if not game.seats.usual[0] <= len(players) <= game.seats.usual[1]:
        usual = f"{game.seats.usual[0]} or more" if game.seats.usual[1] > 20 else "{} to {}".format(*game.seats.usual)
        night.note(f"{game.title} is usually played by {usual}.")

    for note in idle_settings(game, rules, call.words) if command.words else ():
        night.note(note)
    if not tournament:
        _compare_with_last_time(night, call.words)

    carry = Carry(no_small_blind=seats.no_small_blind)
    state.game = Progress(call, state.games + 1, state.hands + 1, players, seats.button, carry)
    state.game.away, state.tables = [player for player in away if player not in waiting], {}
    if blinds and not state.button_named and (note := blind_out_of_turn(state, state.game)):
        night.note(note)
    state.game.button_named, state.button_named = state.button_named, False
    state.last_deal, state.button, state.button_placed = call.words, None, True
    if not tournament:
        state.counted_at_deal = [player for player in state.counted if player in players]
        state.counted = [player for player in state.counted if player not in players]
    start_hand(night)
    if night.driver and (told := " ".join(prices(game, rules))):
        night.bank.say(told)
    verb = ("deal",) if seats.by_dead_rule else (Name(seats.button), "deals")  # Naming a dealer turns the rule off.
    return [replace(command, line=(*verb, *call.words))]


def _compare_with_last_time(night: Night, words: tuple[str, ...]) -> None:
    """Remember this game's settings, and add a note if it was last dealt with one that is now missing."""
    name, settings = words[0], words[1:]
    last = night.state.cash_deals.pop(name, ())
    if not set(last) <= set(settings):
        line = " ".join(["deal", name, *last])
        night.note(f"This game was last dealt tonight with other settings. For those, type `misdeal; {line}`.")
    if settings:
        night.state.cash_deals[name] = settings


def _available_players(night: Night) -> list[Player]:
    """Those to deal in, if they have chips. In a tournament that includes one who is away, who pays her blinds."""
    blinded_off = night.tournament and night.rules.blind_off
    return [player for player in night.playing if blinded_off or player not in night.state.away]


def _waiting_entrants(night: Night, players: list[Player], dead_rule: bool) -> list[Player]:
    """The late entries who must wait for the button to pass. None wait if all the other players are away."""
    dealt_in = night.tournament.dealt_in if night.tournament and night.rules.late_wait else []
    waiting = waiting_for_the_button(night.state, players, dealt_in) if dead_rule else []
    return waiting if set(players) - {*waiting, *night.state.away} else []


def _with_chips(night: Night, *, trusted: bool) -> list[Player]:
    """Those to deal in. Unless stacks are `trusted`, a player with no chips is dealt in too."""
    stacks = night.chips.stacks
    return [player for player in _available_players(night) if stacks.get(player, 0) > 0 or not trusted]


def next_dealer(night: Night) -> Player | None:
    """Who would have the button if a game like the last were dealt now."""
    state = night.state
    players = _with_chips(night, trusted=night.rules.stacks)
    dead_rule = house_rules(night.house).button_rule == "dead"
    waiting = _waiting_entrants(night, players, dead_rule) if state.last_big_blind else []
    players = [player for player in players if player not in waiting]
    return positions(state, players, dead_rule).button if len(players) > 1 else state.button


def start_hand(night: Night) -> None:
    """Deal the next hand of the game in `state.game`."""
    progress = night.state.game
    assert progress
    game, rules = set_up(progress.call)
    night.driver = Driver(game.for_table(len(progress.players)), rules, progress, night.chips)
    night.begin_hand()
    waiting, night.state.waiting = night.state.waiting, {}
    driver, before = night.driver, len(night.bank.events)
    driver.deal(waiting)
    if driver.game_over:  # All but one are away.
        night.remember(night.bank.events[before:])
        end_hand(night, driver)


def play(night: Night, command: Command) -> list[Command]:
    """Pass a command to the hand in progress, and end the hand if it is then over."""
    if not (driver := night.driver):
        if command.follows:
            raise Illegal("The hand ends before the last of those short forms. Count the turns again.")
        if command.verb == "wild" and _agrees_with_the_last_hand(night, command):
            night.bank.say(f"The up cards said so too, and hand {night.state.hands} was paid that way.")
            return [command]
        ends = when(night.tournament, " To end the tournament: `bust NAME`, `chop icm`, `chop chips` or `chop even`.")
        raise Illegal(f"No game is in progress, so `{command.verb}` does not fit. Start one: `deal holdem`.{ends}")
    before = len(night.bank.events)
    if (command.verb, command.word) == ("chop", "odds") and not command.clauses:
        command = replace(command, clauses=chop_by_odds(driver))  # Stored, so that a replay need not count again.
    resolved = take(driver, command)
    if driver.hand_over:
        night.remember(night.bank.events[before:])
        end_hand(night, driver)
    return resolved


def _agrees_with_the_last_hand(night: Night, wild: Command) -> bool:
    """Whether the last hand's up cards named this wild rank. If they named another, the line is refused."""
    transcript = night.transcript(night.state.hands) if night.state.hands else None
    if not transcript or not set_up(transcript.progress.call)[0].wild_after:
        return False
    hand = played_again(transcript, transcript.commands).hand
    check_wild(hand, as_wild(wild.cards))
    return bool(hand.followed)


def stacks_in_doubt(night: Night) -> list[Player]:
    """The players not counted since a hand with no amounts. That includes the open hand, which `close` would end."""
    hand = night.driver.hand if night.driver else None
    if not hand or not hand.cards_first or hand.paid or night.tournament:
        return night.state.in_doubt
    return [*dict.fromkeys([*night.state.in_doubt, *hand.players])]


def end_hand(night: Night, driver: Driver) -> None:
    """Wrap up a finished hand: deal the game's next one, or else move the button and put out the broke."""
    state, progress, tournament = night.state, driver.progress, night.tournament
    night.give_markers([player for player, waiting in driver.hand.waiting.items() if waiting < 0])
    if not driver.misdealt:
        state.hands = driver.hand.number
        state.counted = [player for player in state.counted if tournament or player not in driver.hand.players]
        state.in_doubt = stacks_in_doubt(night)
    if not driver.game_over:
        start_hand(night)
        return
    if driver.misdealt:
        state.counted += [player for player in state.counted_at_deal if player not in state.counted]
        state.button_named |= progress.button_named
    else:
        state.games += 1
        if tournament:
            tournament.dealt_in = [*dict.fromkeys([*progress.hands, *progress.away])]
        state.last_big_blind = big_blind_of(progress) if driver.game.has_blinds(driver.rules) else None
    night.driver, state.game, state.counted_at_deal = None, None, []
    state.last_won = progress.won
    if not state.button:  # Players who cannot take it are passed over at the next deal.
        state.button = progress.dealer if driver.misdealt else clockwise_from(state.seats, progress.dealer)[1]
    if progress.unowned and night.difference and night.rules.stacks and not tournament:
        night.note(f"The books are out by {night.money(night.difference, signed=True)} until the stacks are counted.")
    if not driver.game.one_hand or progress.carry.hands > 1:
        results = ", ".join(f"{player} {driver.bank.money(won, signed=True)}" for player, won in progress.won.items())
        night.bank.say(f"{driver.game.title} is over: {results}.", "result")
    if tournament and driver.misdealt:
        knockouts.bring_back(night, tournament)
    elif tournament:
        knockouts.put_out_the_broke(night, tournament, driver)


def leave_game(night: Night, players: Sequence[Player]) -> None:
    """Take players out of a game between its hands, and deal the hand again. They give up the pot."""
    driver = night.driver
    if not driver or not (leavers := [player for player in players if night.is_playing(player)]):
        return
    staying = [player for player in driver.progress.players if player not in leavers]
    if not staying:
        raise Illegal(f"That leaves nobody in {driver.game.title}. Type `end` first, to share the pot.")
    night.note(f"{listed(leavers)} left the game, giving up the pot.")
    driver.progress.players = staying
    if night.tournament:
        driver.progress.away = [
            *driver.progress.away,
            *(player for player in leavers if player in _available_players(night)),
        ]
    start_hand(night)
    if len(staying) == 1:
        play(night, Command("end"))
