"""The verbs for cards that may be typed at any point of a hand: `board`, `up`, `discard`, `wild`, `dead`, `run`."""

from msgspec.structs import replace

from referee.cards.card import (
    JOKERS,
    NO_SUIT,
    Cards,
    as_wild,
    make_card,
    pretty,
    rank_letter,
    rank_of,
    spell,
    suit_of,
    wild_names,
)
from referee.errors import Illegal
from referee.hand.cards import LARGEST_BOARD, grid_rows, need_suits
from referee.hand.driver import Driver
from referee.hand.hand import Hand
from referee.hand.steps.dealing import board_cards, board_verb, rank_options, up_card
from referee.hand.up_cards import announce_wild, call_for_lines, check_wild, follow_the_cards
from referee.language.command import Clause, Command
from referee.language.options import NewCards, Option, a_name
from referee.language.reader import Reader, a_number, are_cards, some_cards
from referee.language.talk.talk import ANY, Talk
from referee.language.verbs import GAME, Saying, Verb
from referee.text import cards_text, listed, when

_TURNING = """end community middle in flip flop turn river board card come next last final fall bring deal dealer
    out up down street row run land peel hit drop roll off pair complete"""


STREETS = ("flop", "turn", "river")


def _read_board(read: Reader) -> Command:
    return Command(cards=read.cards(), word=when(read.spelling in STREETS, read.spelling))


def by_board(driver: Driver, command: Command) -> list[Command]:
    """Turn `flop`, `turn` or `river` into `board` commands: one for each board that lacks that street.

    With two boards, `turn 8c 2h` gives a card to each. A street that has been typed already is refused.
    """
    seen, cards, street = driver.hand.cards, command.cards, _places_of(driver, command.word)
    boards = seen.typed[: driver.game.boards] if len(seen.typed) == max(driver.game.boards, 1) else []
    if street and boards and all(len(typed) >= street.stop for typed in boards):
        refusal = Illegal(f"The {command.word} has been typed.")
        if not boards[1:]:
            refusal.offer = f"fix {command.word} {spell(cards)}"
            refusal.advice = f"If it was wrong, type `{refusal.offer}`."
        raise refusal
    if not (street and boards[1:]):
        return [replace(command, word="")]
    lacking = [board_verb(number) for number, typed in enumerate(boards) if len(typed) == street.start]
    shares = [cards[start : start + len(street)] for start in range(0, len(cards), len(street))]
    if len(cards) % len(street) or len(shares) > len(lacking):
        raise Illegal(f"That is not the {command.word} of each board.", "Type `board` or `board2`, and its cards.")
    return [Command(verb, (verb, spell(share)), cards=share) for verb, share in zip(lacking, shares, strict=False)]


def _places_of(driver: Driver, name: str) -> range:
    """Where on the board the street of this name lies."""
    start = 0
    for street in driver.game.layout.streets:
        if street.name == name:
            return range(start, start + street.cards)
        start += street.cards
    return range(0)


def _has_boards(driver: Driver) -> bool:
    return len(driver.hand.cards.typed) > 1


def _may_be_bare(talk: Talk, driver: Driver) -> bool:
    """Whether cards that are typed alone can be taken for the board's: there is one board, and its cards are due."""
    seen = driver.hand.cards
    is_due = len(seen.typed[0]) < seen.turned or driver.just_dealt or not driver.hand.betting
    is_a_sigh = any(token.text.lower() == "ah" for token in talk.tokens) and talk.stems & {"ok", "well", "thank", "yes"}
    return bool(is_due and not is_a_sigh and not _has_boards(driver))


def _board_said(talk: Talk, driver: Driver) -> str:
    """The plain line for a sentence about the board, or nothing. Digits alone are an amount, and not cards."""
    if not talk.has_a_verb and (all(token.text.isdigit() for token in talk.tokens) or not _may_be_bare(talk, driver)):
        return ""
    typed, stems = len(driver.hand.cards.typed[0]), talk.stems
    rows = [f"{row} row" for row in ("top", "middle", "bottom") if row in stems and driver.game.layout.grid]
    named = [*(name for name in STREETS if name in stems), *rows]
    street = _places_of(driver, named[-1]) if named else range(0)
    is_for_each = driver.game.boards > 1 and stems.isdisjoint(("top", "first", "upper"))
    verb = "board"
    if named and named[-1] in STREETS and (is_for_each or (street and typed >= street.stop)):
        verb = named[-1]
    elif street and not named[1:] and typed != street.start:  # They would land in another place than was said.
        return ""
    return when(cards := talk.cards(), f"{verb} {cards}")


def _add_to_board(driver: Driver, command: Command) -> None:
    hand = driver.hand
    seen, cards = hand.cards, command.cards
    number = int(command.verb[5:] or 1) - 1
    if seen.any_board and not number:
        seen.board_size = seen.turned = min(len(seen.typed[0] + cards), LARGEST_BOARD)
    if not seen.board_size:
        raise Illegal(f"{hand.game.title} has no board here.")
    if number >= len(seen.typed):
        raise Illegal(f"This hand has no `{command.verb}`. That takes `boards=2` on the deal, or `run {number + 1}`.")
    if len(cards) > seen.missing(number):
        room = f"takes only {cards_text(seen.missing(number))} more" if seen.missing(number) else "is whole"
        raise Illegal(f"The {command.verb} {room}.", f"Type only the new cards, or `fix {command.verb} CARDS`.")
    _check_suits(hand, command.cards, seen.board_size + hand.game.cards)
    seen.place(cards, f"on the {command.verb}")
    seen.typed[number] += cards
    name, whole, grid = command.verb.capitalize(), seen.boards[number], hand.game.layout.grid
    hand.reply("\n".join([f"{name}:", *grid_rows(whole, grid)]) if grid else f"{name}: {pretty(whole)}")
    if not number and len(seen.typed[0]) > seen.turned and hand.betting and any(a.round for a in hand.actions):
        hand.bank.say("The board is ahead of the betting that has been typed.", "note")


def _board(
    number: int, usage: str, meaning: str, *sayings: Saying[Driver], phrases: tuple[str, ...] = ()
) -> Verb[Driver]:
    return Verb[Driver](
        board_verb(number),
        GAME,
        _read_board,
        usage,
        meaning,
        _add_to_board,
        phrases,
        sayings,
        fits=lambda driver: number < len(driver.hand.cards.typed) and driver.hand.cards.room(number) > 0,
        options=lambda driver: [board_cards(driver.hand, number)],
    )


BOARD = _board(
    0,
    "board 3h Ah 9c",
    "Add community cards, street by street or all at the end.",
    Saying(
        "flop, turn, river, board, card, come, top, first board, ",
        _board_said,
        f"{_TURNING} first top upper fourth fifth all",
    ),
    Saying(
        "row, bottom, column, middle", _board_said, f"{_TURNING} top bottom", lambda driver: not _has_boards(driver)
    ),
    phrases=STREETS,
)
BOARD2 = _board(
    1,
    "board2 Kc 4d",
    "The second board, or the cards that differ in the second run.",
    Saying("bottom, second, lower, 2nd, other board", "board2 {cards}", f"{_TURNING} time", _has_boards),
)
BOARD3 = _board(2, "board3 2s 2h", "The cards that differ in the third run.")


def _read_up(read: Reader) -> Command:
    def at_name(word: str) -> bool:
        """Whether the word is the next player. A whole name (AJ) beats cards, which beat a name's start (Ad)."""
        if are_cards(word):
            return read.names.whole(word) is not None
        return read.could_be_name(word) or len(read.words) > 1

    hands: list[Clause] = []
    while read or not hands:
        hands.append(Clause(players=(read.name(),), cards=read.cards(at_name)))
    return Command(clauses=tuple(hands))


def _up_said(talk: Talk, driver: Driver) -> str:
    """The plain line for a sentence about an up card, or nothing. `Cy 3` alone is a bet or a total."""
    if not talk.has_a_verb and any(token.text.isdigit() for token in talk.tokens):
        return ""
    cards, who = talk.cards(), talk.name(ANY)
    return when(cards and who, f"up {who} {cards}")


@Verb[Driver](
    "up",
    GAME,
    _read_up,
    "up Ann Ks Bob 2d",
    "Face-up cards. In stud they decide who opens, and in some games what is wild or what is owed.",
    fits=lambda driver: driver.game.up_cards,
    options=lambda driver: [up_card(driver.hand)],
    sayings=(
        Saying(
            "up, show, catch, door, get, deal, ", _up_said, "card face deal pick", lambda driver: driver.game.up_cards
        ),
    ),
)
def up(driver: Driver, command: Command) -> None:
    hand = driver.hand
    game, seen = hand.game, hand.cards
    if not game.up_cards:
        raise Illegal(f"{game.title} has no face-up cards.")
    for clause in command.clauses:
        player = clause.player
        hand.check_in([player], hand.players)
        if player in seen.shown:
            raise Illegal(f"{player} has already shown the whole hand.")
        if len(seen.up.get(player, ()) + clause.cards) > game.up_cards:
            raise Illegal(
                f"A player has at most {cards_text(game.up_cards)} face up.",
                "Type only the new cards, or `fix up NAME CARDS`.",
            )
        _check_suits(hand, clause.cards, max(game.sizes))
        seen.turn_up(player, clause.cards)
    showing = dict.fromkeys(clause.player for clause in command.clauses)
    hand.reply("Showing: " + ", ".join(f"{player} {pretty(seen.up[player])}" for player in showing))
    turned = [(clause.player, card) for clause in command.clauses for card in clause.cards]
    follow_the_cards(hand, turned)
    call_for_lines(hand, turned)


@Verb[Driver](
    "discard",
    GAME,
    lambda read: Command(players=(read.name(),), cards=read.cards()),
    "discard Ann 7c",
    "Record a dead card, if you wish.",
    name_first="argument",
    fits=lambda driver: driver.hand.cards.pile or driver.game.swaps_up_cards,
    options=lambda driver: [Option("discard", [a_name(driver.hand.live), NewCards(1, 1)])],
    sayings=(Saying("discard, peel, throw away", "discard {who} {cards}"),),
)
def discard(driver: Driver, command: Command) -> None:
    hand = driver.hand
    seen = hand.cards
    if hand.game.unseen:
        raise Illegal(f"In {hand.game.title} no card can be typed before the showdown.")
    hand.check_in(command.players, hand.players)
    _check_suits(hand, command.cards, max(hand.game.sizes) + seen.board_size)
    if hand.game.swaps_up_cards and command.player not in seen.shown:
        seen.take_back(command.player, command.cards)
    seen.discard(command.player, command.cards)
    hand.reply("Discards: " + ", ".join(f"{player} {pretty(cards)}" for player, cards in seen.discarded.items()))


def _cards_or_none(read: Reader) -> Command:
    return Command() if read.take("none") else some_cards(read)


def _ranks_said(talk: Talk, driver: Driver) -> str:
    """The plain line for a sentence that names wild or dead ranks, or nothing. `7s` is not read: it may be a spade."""
    if any(token.is_spade_or_plural for token in talk.tokens):
        return ""
    cards = " ".join(dict.fromkeys(talk.cards().split()))
    return when(cards, f"{talk.take('wild', 'dead')} {cards}")


def _check_may_name(driver: Driver, command: Command) -> None:
    if not (driver.game.rounds or command.verb in driver.game.named_in_play):
        raise driver.misfit(command, " `wild=7` on the `deal` line holds for the whole game.")
    if any(card in JOKERS or make_card(rank_of(card), 0) < driver.game.deck[0] for card in command.cards):
        raise Illegal("That is no rank of this deck. A joker names none.")


def _tell_what_is_wild(hand: Hand) -> None:
    names = hand.wild_now()
    unnamed = when("wild" in hand.still_to_name, " No rank has been named wild yet.")
    hand.bank.say((f"Wild: {listed(names)}." if names else "Nothing is wild.") + unnamed)


@Verb[Driver](
    "wild",
    GAME,
    lambda read: _cards_or_none(read) if read else Command(word="look"),
    "wild 7 | wild Q 7 | wild Kd | wild none | wild",
    "Wild for this hand, beside the game's own. A later line replaces it. Alone: what is wild now.",
    looks=lambda driver, command: bool(command.word),
    fits=lambda driver: "wild" in driver.game.named_in_play or driver.game.layout.any_size,
    options=lambda driver: [] if driver.hand.followed else rank_options(driver.hand, "wild"),
    sayings=(Saying("wild", _ranks_said, "card new"), Saying("nowild", "wild none")),
)
def wild(driver: Driver, command: Command) -> None:
    if command.word:
        _tell_what_is_wild(driver.hand)
        return
    _check_may_name(driver, command)
    hand, named = driver.hand, as_wild(command.cards)
    check_wild(hand, named)
    hand.cards.wild = named
    announce_wild(hand, named)


@Verb[Driver](
    "dead",
    GAME,
    _cards_or_none,
    "dead 7 | dead none",
    "Cards of this rank count in no hand, even if wild. A later line replaces it.",
    fits=lambda driver: "dead" in driver.game.named_in_play,
    options=lambda driver: rank_options(driver.hand, "dead"),
    sayings=(Saying("dead", _ranks_said, "card"),),
)
def dead(driver: Driver, command: Command) -> None:
    _check_may_name(driver, command)
    if any(suit_of(card) != NO_SUIT for card in command.cards):
        raise Illegal(f"`dead` takes a rank, like `dead {rank_letter(rank_of(command.cards[0]))}`.")
    ranks = driver.hand.cards.dead = as_wild(command.cards)
    driver.hand.result(f"{listed(wild_names(ranks)).capitalize()} are dead." if ranks else "No rank is dead.")


def _joined_after_betting(hand: Hand) -> bool:
    return hand.tracked in ("pickup", "totals", "cards only") and hand.joins_at is None


def _left_to_run(hand: Hand) -> int:
    """How many board cards were still to come when the betting closed."""
    return hand.cards.board_size - (len(hand.cards.typed[0]) if _joined_after_betting(hand) else hand.reached)


def _why_cannot_run(hand: Hand, times: int) -> str:
    """Why the board cannot be run so many times, if it cannot."""
    if not hand.game.layout.streets:
        return f"{hand.game.title} has no board to run."
    if len(hand.cards.typed) > 1:
        return "This hand already has more than one board."
    if not _joined_after_betting(hand) and (hand.betting or sum(bool(hand.behind(player)) for player in hand.live) > 1):
        return "The board can be run again only once all-ins have closed the betting."
    if not _left_to_run(hand):
        return "No street is left to run."
    too_few = _left_to_run(hand) * (times - 1) > hand.cards.available(hand.live)
    return when(too_few, f"The deck has too few cards to run it {times} times.")


@Verb[Driver](
    "run",
    GAME,
    a_number,
    "run 2",
    "After an all-in, run the rest of the board two or three times.",
    fits=lambda driver: not driver.hand.betting and driver.hand.cards.missing(0),
    options=lambda driver: [Option("run", [str(times)]) for times in (2, 3) if not _why_cannot_run(driver.hand, times)],
    sayings=(
        Saying("twice, run twice", "run 2", "run board deal out agree both want"),
        Saying("thrice", "run 3", "run board"),
        Saying("run, time", "run {amount:any}", "time board deal out agree both"),
    ),
)
def run(driver: Driver, command: Command) -> None:
    hand = driver.hand
    seen, times, left = hand.cards, command.number, _left_to_run(hand)
    if times not in (2, 3):
        raise Illegal("Type `run 2` or `run 3`.")
    if bar := _why_cannot_run(hand, times):
        raise Illegal(bar)
    seen.draw(left * (times - 1), hand.live)
    seen.common = seen.board_size - left
    seen.typed += [()] * (times - 1)
    later = "`board2`" if times == 2 else "`board2` and `board3`"
    hand.cue(f"Deal the last {cards_text(left)} {times} times. {later} take only the cards that differ.")


def _check_suits(hand: Hand, cards: Cards, in_play: int) -> None:
    """Refuse cards without suits, if suits can matter among so many cards."""
    if all(suit_of(card) != NO_SUIT for card in cards):
        return
    by_suit = hand.rules.odd_chip == "suit" or (hand.game.up_cards and hand.rules.bring_in)
    if hand.game.contest and (by_suit or hand.contest(in_play).needs_suits(in_play)):
        need_suits(cards)
