"""The verbs that change nothing: questions about the night, the help, and the calculators."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from msgspec import Struct

from referee.calculators.beats import read_claims, verdict
from referee.calculators.odds import odds_in_play
from referee.calculators.question_game import House, split_words, take_game
from referee.calculators.questions import (
    MOST_NAMES,
    OddsOfHands,
    ask_odds,
    ask_pot,
    ask_showdown,
    ask_side_pots,
)
from referee.display.events import Formatted
from referee.display.output import Output
from referee.errors import Illegal, Unreadable
from referee.games.setup.calls import game_words
from referee.games.setup.catalogue import USUAL_GAME
from referee.games.setup.descriptions import PAGES
from referee.games.setup.pages import page_of
from referee.games.setup.topics import find_page
from referee.hand.events import HandRecord, Shown, Story
from referee.hand.steps.showdown import Showdown
from referee.language.command import Command
from referee.language.reader import FreeWords, Misspelt, Reader, are_cards, nothing
from referee.language.talk.talk import ANY
from referee.language.verbs import ALWAYS, LOOKING, Saying, Verb, Vocabulary
from referee.ledger.hands import last_story, list_hands, read_hand
from referee.ledger.journal import Journal
from referee.money.bank import Event, Said
from referee.night.chips import shares_of, tournament_chip
from referee.night.deals import is_between_games
from referee.night.expect import check_expectation, read_expectation
from referee.night.fix import read_hand_number
from referee.night.lookups import HandList, Log, MostToBet, PlayersBooks, SidePots, Stacks, Why, list_games
from referee.night.night import Night
from referee.night.standing import standing
from referee.night.tournament import knockouts, side_game
from referee.night.view import hand_view, view
from referee.table import spoken_questions as asked_as
from referee.table.help import help_on, what_now
from referee.table.search import best_match
from referee.text import listed, when


class Query(Struct, frozen=True):
    """What a query's handler is given. The handler returns the events of its answer."""

    night: Night
    journal: Journal
    verbs: Vocabulary

    @property
    def house(self) -> House:
        return House(self.night.shelf, self.night.house, tournament_chip(self.night))

    def stakes_for(self, command: Command) -> tuple[House, str]:
        """The house rules and the currency for a question about an untyped hand, which may be the side game's."""
        if side_game.is_asked_about(self.night, command):
            return House(self.night.shelf, self.night.state.house), self.night.bank.currency
        return self.house, self.night.chips.currency


def _words(least: int, *options: str) -> FreeWords:
    """A reader for a verb that is also a `referee` command, and takes that command's options."""
    return FreeWords(least, (*options, "format"), flags=("json", "csv"))


def _query_verb(
    spellings: str, usage: str, meaning: str, read: Callable[[Reader], Command] = nothing, **more: Any
) -> Verb[Query]:
    """The record of a verb that changes nothing, and may be typed at any time."""
    return Verb[Query](spellings, LOOKING, read, usage, meaning, when=ALWAYS, looks=lambda *_: True, **more)


@_query_verb("?", "?", "What can be typed now.", sayings=(Saying("what type, what now, what option", "?"),))
def question_mark(query: Query, command: Command) -> list[Event]:
    return [what_now(query.night, query.verbs)]


@_query_verb(
    "help",
    "help | help buyin | help bomb pot",
    "What a word means, or the best match among the rulings, the help and the rules.",
    FreeWords(),
)
def help_(query: Query, command: Command) -> list[Event]:
    try:
        return [help_on(" ".join(command.words), query.verbs)]
    except Unreadable:
        if match := best_match(command.words, query.house, query.verbs, query.night.names):
            return match.events
        raise


@_query_verb(
    "status",
    "status",
    "Where the night and the hand stand.",
    sayings=(
        Saying(
            "who action, whose action, whose turn, who turn, whose go, who next, who in, who leave, who act, "
            "who on, where, what happen, what going, whose deal, who deal, who button, who blind, what game, status, "
            "whose bet, who play",
            "status",
            "still in hand next first action up leave",
        ),
        Saying("who up", "status", "next", lambda night: not is_between_games(night)),
    ),
)
def status_(query: Query, command: Command) -> list[Event]:
    return [view(query.night)]


@_query_verb(
    "stacks",
    "stacks",
    "Everyone's chips.",
    sayings=(
        Saying("stack, chip count, what count, how chip", "stacks", "all size count"),
        Saying("chip all, chip ?", "stacks"),
        Saying(
            "how have, what have, what stack, how behind",
            lambda talk, night: when(talk.names(ANY) or talk.take("all"), "stacks"),
            "leave behind remain",
        ),
    ),
)
def stacks(query: Query, command: Command) -> list[Event]:
    return [Stacks(view(query.night))]


@_query_verb(
    "pot",
    "pot | pot 12 bet 4 | pot 45 180 mine 45",
    "The pots and the limits. For an untyped hand give the middle, the others' bets, and any of your own.",
    _words(0, "mine", "with"),
    sayings=(
        Saying(
            "side pot, pot ?, how call, what call, how pot, what pot, pot size, what bet, how bet, how much, what "
            "max, what min, what raise, how raise, what most, how middle, what middle, what price, what owe",
            asked_as.about_this_pot,
            "in call bet raise max min size total owe stay play limit cost any make",
            unless="who",
        ),
        Saying(
            "max, most, limit, how much, what pot, how pot, pot raise",
            asked_as.about_another_pot,
            "in pot call bet raise max size middle after into open limit blind face",
        ),
    ),
)
def pot(query: Query, command: Command) -> list[Event]:
    if not (command.words or command.options):
        idle = Said("No game is in progress. For an untyped hand, give the middle\nand the bets: `pot 45 180`.", "note")
        return [hand_view(query.night.driver) if query.night.driver else idle]
    house, currency = query.stakes_for(command)
    limit = ask_pot(house, command.words, _option_value(command, "mine"), _option_values(command, "with"))
    return _formatted(MostToBet(limit, currency), command)


@_query_verb(
    "rules",
    "rules | rules guts weenie | rules betting | rules string bet | rules floor",
    "How to deal this game, or any; or the floor's ruling on an argument.",
    _words(0),
    complete=lambda night, words, start: [*game_words(words, start, night.shelf), *(() if words else PAGES)],
    sayings=(
        Saying("what rule", "rules", "game in", lambda night: night.driver),
        Saying("what wild, which wild", "wild", "card game in", lambda night: night.driver),
    ),
)
def rules(query: Query, command: Command) -> list[Event]:
    night = query.night
    if command.words:
        page = find_page(split_words(command.words), night.house, night.shelf)
    elif night.driver:
        page = page_of(night.driver.game, night.driver.rules)
    else:
        raise Unreadable("No game is in progress. Name one, like `rules guts weenie`; or type `rules betting`.")
    return _formatted(page, command)


@_query_verb(
    "games",
    "games | games stud | games wild",
    "Every game that can be dealt; or those of a family, or with a word in their summary.",
    _words(0),
    sayings=(Saying("what game, which game, list game", "games", "play know all", lambda night: not night.driver),),
)
def games(query: Query, command: Command) -> list[Event]:
    found = list_games(query.night.shelf, " ".join(command.words))
    return [*_formatted(found, command, is_table=True), *(Said(mistake, "note") for mistake in found.mistakes)]


@_query_verb(
    "why",
    "why",
    "The last ruling, step by step.",
    sayings=(
        Saying(
            "why win, how win, why lose, explain, who win last, who take last, who get low, who get high",
            asked_as.the_last_ruling,
            "hand last ruling",
        ),
        Saying(
            "who win", "why", "hand low high", lambda night: night.state.hands and not night.driver, unless="tonight"
        ),
    ),
)
def why_(query: Query, command: Command) -> list[Event]:
    driver = query.night.driver
    if driver and isinstance(driver.step, Showdown) and driver.hand.cards_first and (ruling := driver.step.so_far()):
        story: Story = (ruling.shown, Said(ruling.shares))
    elif driver and (driver.hand.paid or any(isinstance(event, Shown) for event in driver.hand.story)):
        story = tuple(event for event in driver.hand.story if not (isinstance(event, Shown) and event.private))
    elif on_this_line := [event for event in query.night.bank.events if isinstance(event, HandRecord)]:
        story = on_this_line[-1].story
    else:
        story = last_story(query.journal)
    return [Why(story)]


@_query_verb(
    "odds",
    "odds | odds AKs vs QQ | odds holdem Ann As Ks Bob Qh Qd board 2c 4d 8s",
    "Each shown hand's share of the money, or that of any hands: in Hold 'em, unless a game is named.",
    _words(0, "board", "dead", "with"),
    slow=lambda command: True,
    sayings=(
        Saying("odds, equity, chance", asked_as.odds, only=lambda night: not night.tournament or night.driver),
        Saying("who ahead, who favourite, who favorite", "odds", only=lambda night: not is_between_games(night)),
    ),
    complete=lambda night, words, start: game_words(words, start, night.shelf),
)
def odds(query: Query, command: Command) -> list[Event]:
    driver, words = query.night.driver, _arguments(query, command)
    if words[1:]:
        asked = ask_odds(
            query.house,
            words,
            _option_values(command, "board"),
            _option_values(command, "dead"),
            _option_values(command, "with"),
        )
    elif words or any(name in ("board", "dead", "with") for name, _ in command.options):
        raise Unreadable("The hands are missing.", f"Type it like `{odds.examples[-1]}`.")
    elif driver:
        holes, found = odds_in_play(driver)
        asked = OddsOfHands(driver.game, holes, driver.hand.cards.boards, found, query.night.chips.currency)
    else:
        raise Illegal("No game is in progress. Give the hands: `odds AKs vs QQ`.")
    return _formatted(asked, command, is_table=True)


@_query_verb(
    "balances",
    "balances | balances Ann",
    "Everyone's result, and who pays whom; or one player's row.",
    lambda read: Command(players=read.players() if read else ()),
    players=lambda night: night.state.seats,
    sayings=(
        Saying(
            "who owe, balance, how box, what box, who down, who pay, score, total, standing, what owe, result, where "
            "stand",
            "balances",
            "whom up all far money night tonight in cash",
        ),
        Saying("who up, who ahead, who win tonight, who lose", "balances", "tonight night far", is_between_games),
        Saying(
            "how in, what in, what buyin, how owe, what owe, how up, how down, how buy, how buyin, how rebuy, what "
            "net, balance, "
            "how win, how lose, how stuck, how stand, how do, up ?, down ?",
            "balances {names:any}",
            "in up down far tonight total buy buyin time",
            unless="call pot",
        ),
    ),
)
def balances(query: Query, command: Command) -> list[Event]:
    books, merged = standing(query.night), query.night.archive.merged()
    return [
        PlayersBooks(books, tuple(merged.get(each, each) for each in command.players)) if command.players else books
    ]


@_query_verb("log", "log", "The night's buy-ins, cash-outs, expenses and payments, numbered.")
def log(query: Query, command: Command) -> list[Event]:
    night = query.night
    busts = list(knockouts.busts(night))
    struck = night.state.books.struck + [bust.number for bust in busts if bust.is_struck]
    return [Log(night.entries() + [bust.entry for bust in busts], struck, night.bank.currency)]


@_query_verb("hands", "hands", "Tonight's finished hands, with their pots and winners.")
def hands(query: Query, command: Command) -> list[Event]:
    return [HandList(list_hands(query.journal))]


@_query_verb(
    "hand", "hand 9 | hand last", "One finished hand in full.", lambda read: Command(number=read_hand_number(read))
)
def hand(query: Query, command: Command) -> list[Event]:
    number, last = command.number or query.night.state.hands, query.night.state.hands
    if not (query.journal.night and 0 < number <= last):
        raise Illegal(f"The last finished hand was hand {last}." if last else "No hand has been finished tonight.")
    return [read_hand(query.journal, number)]


@_query_verb(
    "sidepots",
    "sidepots Ann 50 Bob 100 Cy 120 folded Dee 8 middle 6",
    "The side pots of an untyped hand.",
    _words(1, "folded", "middle"),
    sayings=(
        Saying("side pot, sidepot, allin, main pot", asked_as.side_pots, "in pot side allin put work out calculate"),
    ),
)
def sidepots(query: Query, command: Command) -> list[Event]:
    pots, returned = ask_side_pots(
        _arguments(query, command), _option_values(command, "folded"), _option_value(command, "middle")
    )
    _, currency = query.stakes_for(command)
    return _formatted(SidePots(pots, returned, currency), command, is_table=True)


@_query_verb(
    "showdown",
    "showdown holdem board 2c 4d 8s Ts Jc Ann As Ks Bob Qh Qd",
    "Rule on an untyped hand: of the game that is named, or else tonight's last. `pot 48` gives the money.",
    _words(2, "board", "middle", "bet", "declare", "with"),
    sayings=(Saying("who win, who best, who take, which win", asked_as.showdown),),
    complete=lambda night, words, start: game_words(words, start, night.shelf),
)
def showdown(query: Query, command: Command) -> list[Event]:
    boards, bets, ways, extras = (_option_values(command, option) for option in ("board", "bet", "declare", "with"))
    words, middle = _arguments(query, command), _option_value(command, "middle")
    unnamed = query.night.state.last_deal or USUAL_GAME
    house, _ = query.stakes_for(command)
    return _formatted(ask_showdown(house, words, boards, middle, bets, ways, extras, unnamed), command)


@_query_verb(
    "beats",
    "beats flush vs straight | beats Ann aces full vs Bob four twos | beats flush vs full house in short deck",
    "Whether the first hand wins: in the game that is named, or the one in progress, or by the usual ranking.",
    FreeWords(),
    sayings=(
        Saying("beat, or, versus, than, who win, which win, what win, over", asked_as.ranking),
        Saying("", asked_as.winner_by_names, sure=False),
    ),
)
def beats(query: Query, command: Command) -> list[Event]:
    night = query.night
    call, words = take_game(query.house, command.words)
    claims = read_claims(words, night.names)
    if call:
        return [Said(verdict(claims, *query.house.game(call)))]
    driver = night.driver
    return [Said(verdict(claims, driver.game, driver.rules) if driver else verdict(claims, None, night.rules))]


def _read_split(read: Reader) -> Command:
    if not read.at_amount():
        raise Misspelt("An amount is missing.")
    amount, ways = read.amount(), read.number()
    read.take("ways")
    if not 2 <= ways <= MOST_NAMES:
        raise Unreadable(f"An amount is split 2 to {MOST_NAMES} ways.")
    return Command(amount=amount, number=ways)


@_query_verb(
    "split",
    "split 47.25 3",
    "Equal shares of an amount, in the table's chips.",
    _read_split,
    sayings=(
        Saying(
            "split way, divide, chop way, split by, split between, split among",
            asked_as.shares,
            "way by between among split",
        ),
    ),
)
def split(query: Query, command: Command) -> list[Event]:
    night, amount = query.night, command.amount or 0
    shares = Counter(shares_of(night, amount, command.number))
    each = [f"{count} {'gets' if count == 1 else 'get'} {night.chips.money(share)}" for share, count in shares.items()]
    text = listed(each) if each[1:] else f"{night.chips.money(min(shares))} each"
    return [Said(f"{night.chips.money(amount)} split {command.number} ways: {text}.")]


@_query_verb(
    "expect",
    "expect pot 66 | expect won Ann 3 Bob -3 | expect refused raise to 9000",
    "Refuse the line unless this holds: pot, turn, call, min, max, won, net, stack, due, difference, place, chips, "
    "over or refused.",
    read_expectation,
    complete=lambda night, words, start: () if words else ["refused"],
)
def expect(query: Query, command: Command) -> list[Event]:
    check_expectation(query.night, command, lambda player: standing(query.night).due(player))
    return []


def _arguments(query: Query, command: Command) -> list[str]:
    """The command's words, with seated players spelled as they are at the table."""
    words = []
    for word in command.words:
        name = word.partition("=")[0]
        seated = name and not are_cards(name) and query.night.names.whole(name)
        words.append(seated + word.removeprefix(name) if seated and seated.lower() == name.lower() else word)
    return words


def _option_values(command: Command, option: str) -> list[str]:
    return [value for name, value in command.options if name == option]


def _option_value(command: Command, option: str) -> str:
    return "".join(_option_values(command, option)[-1:])


def _formatted(event: Event, command: Command, *, is_table: bool = False) -> list[Event]:
    """The event, in any format that the command's options ask for."""
    output = Output(
        bool(_option_value(command, "json")), bool(_option_value(command, "csv")), _option_value(command, "format")
    )
    output.check()
    if not (is_table or output.for_people or output.as_json):
        raise Unreadable("That answer is no table.", "Leave out `--csv` and `--format`.")
    return [event if output.for_people else Formatted(event, output)]
