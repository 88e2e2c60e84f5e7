"""Build a `Game` from a description, and refuse one that could not be dealt."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from msgspec.structs import replace

from referee.cards.card import DECK, Wild, as_wild, rank_of, read_cards
from referee.cards.choice import Choice, Grid, Line
from referee.errors import Refused
from referee.games.common.aims import BY_DECLARATION, LOW, SPLITS
from referee.games.described.contest import Described, Discards, contest
from referee.games.described.keys import Description, FeeKeys, Keys, Mistake, built_on, read_keys, read_range
from referee.games.described.matching import check_deck_hand, check_in_or_out
from referee.games.described.page import page
from referee.games.described.parts import check_one_use_of_the_bar, read_parts
from referee.games.described.script import FACE_DOWN, play
from referee.games.described.shares import cards_in, read_shares, with_hole
from referee.games.described.stages import (
    DEALING,
    IN_OR_OUT,
    Stage,
    check_moves,
    counted,
    letters,
    moves_of,
    read_stages,
)
from referee.games.described.triggers import read_openers, read_up_cards
from referee.hand.cards import LARGEST_BOARD
from referee.hand.contest import WILD_RULES, Side
from referee.hand.game import Board, Family, Fee, Game, HandSize, Seats, Street, Variation, Written
from referee.hand.rules import HouseRule, number_from, read_ranks, sum_of_money
from referee.money.amounts import read_amount
from referee.text import cards_text, did_you_mean, printable, quoted

BOARD_SETTINGS = {
    "bomb": sum_of_money("0", "Everyone antes this, with no blinds; betting starts on the flop."),
    "boards": HouseRule(number_from(1, 2), "1", "Two boards take half of each pot each.", ("2",)),
}
_DEAD_RANK = HouseRule(
    lambda text: frozenset() if text == "none" else read_ranks(text), "none", "For a calculator: the rank that is dead."
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_MOST_HELD = 20


def build(name: str, description: Description, family: Family = "other", discards: Discards = FACE_DOWN) -> Game:
    """Build the game. Each of the description's `options` becomes a variation."""
    keys = read_keys(description)
    game = _game(name, keys, family, discards)
    options = []
    for option, changes in keys.options.items():
        if not re.fullmatch("[a-z][a-z0-9-]{0,19}", option):
            raise Mistake("options", f"{quoted(option)} must be one word in lower case.")
        changed = _game(name, read_keys(built_on(description, changes)), family, discards)
        kept = ("title", "summary", "aliases", "kin", "becomes", "phh")
        fields = [f for f in Game.__struct_fields__ if f not in kept and getattr(changed, f) != getattr(game, f)]
        options.append(
            Variation(option, changed.summary, ("how it is dealt",), {f: getattr(changed, f) for f in fields})
        )
    written = Written(description, lambda changes: build(name, built_on(description, changes), family, discards))
    return replace(game, variations=(*options, *game.variations), written=written)


def _game(name: str, keys: Keys, family: Family, discards: Discards) -> Game:
    stages = read_stages(keys)
    check_moves(stages)
    check_in_or_out(keys, stages)
    matches = bool(counted(stages, IN_OR_OUT))
    deck = DECK[4 * (int(keys.deck[0]) - 2) :] if keys.deck else DECK
    dealt, board, ups = counted(stages, *DEALING), counted(stages, "board"), counted(stages, "up", "roll")
    if 2 * dealt + board > len(deck):
        raise Mistake("play", f"two players would need {2 * dealt + board} cards, and the deck has {len(deck)}.")
    held = dealt - counted(stages, "discard")
    repeats, any_board = any(stage.repeats for stage in stages), bool(counted(stages, "board", repeated=True))
    sizes = _sizes(keys, 1 if counted(stages, "discard", repeated=True) else held, repeats)
    order = "".join(move.text for move in moves_of(stages) if move.kind == "board")
    choice, grid = _choice(keys, order, board), _grid(keys, order)
    sides = read_shares(keys, choice)
    more_up = bool(ups and repeats) or bool(counted(stages, "up", "roll", repeated=True))
    parts = read_parts(stages, sides, sizes)
    for side in sides:
        own = (parts[side.part - 1],) if side.part else sizes
        _check_hand(keys, side, choice, own[-1], LARGEST_BOARD if any_board else board, held - ups)
        _check_whole_hand(side, choice, own, LARGEST_BOARD if any_board else board)
    wild, wild_rules, named_by = _read_wild(keys, bool(board or any_board))
    if parts and ups:
        check_one_use_of_the_bar(sides, wild_rules)
    rounds = _rounds(keys, stages, repeats)
    stages = _with_street_names(stages, rounds, bool(grid), bool(keys.streets))

    one_high = len(sides) == 1 and sides[0].name == "high"
    way = keys.split if one_high else "hilo" if sides[1:] else "low" if sides[0].scale.is_low else "high"
    variations = SPLITS if one_high else (BY_DECLARATION,) * (len(sides) == 2) + (LOW,) * (way == "low")
    if offers := keys.offers or ["low"] * bool(keys.beat_the_deck):
        variations = tuple(each for each in variations if each.name in offers)
    declares = any(move.kind == "declare" for move in moves_of(stages, repeated=None))
    if declares and way != "hilo":
        raise Mistake("play", "step `declare`: it needs a pot of two shares or three.")
    opening = takewhile(lambda move: move.kind not in ("bet", IN_OR_OUT), moves_of(stages))
    first = sum(move.count for move in opening if move.kind in DEALING)
    fees = {
        name.lower(): _read_fee(name, fee, bool(ups or more_up)) for name, fee in keys.fees.items() if fee.price != 0
    }
    summary = f"{cards_text(dealt)} each" + (f", and a board of {board}." if board else ".")
    down = held - ups if more_up else -ups or None
    described = Described(stages, sides, held, down, wild_rules, named_by, keys, discards, parts)
    check_deck_hand(described)
    board_settings = {"boards": BOARD_SETTINGS["boards"]} if matches else BOARD_SETTINGS
    has_set_board = board and not any_board and not keys.beat_the_deck
    seats = Seats(keys.players or (2, min(11, (len(deck) - board) // max(dealt, 4))))
    if parts:  # A card that is shared because the deck ran short could not be set.
        seats = replace(seats, most=(len(deck) - board) // held)
    return Game(
        name=name,
        title=printable(keys.title).strip() or name.replace("-", " ").title(),
        summary=printable(keys.summary) or summary,
        aliases=tuple(keys.aliases),
        family="matching" if matches else "other" if family == "matching" else family,
        one_hand=not matches,
        kin=keys.kin,
        seats=seats,
        play=partial(play, described),
        page=partial(page, described),
        contest=partial(contest, described),
        rounds=rounds,
        open_ended=repeats,
        stakes=keys.stakes or ("antes" if keys.play else "blinds"),
        deck=deck,
        cards=first,
        up_cards=sizes[-1] if more_up else ups,
        swaps_up_cards=bool(ups) and any(move.kind == "draw" for move in moves_of(stages, repeated=None)),
        layout=Board(_streets(stages) if board else (), grid, any_board),
        shows=HandSize(
            sizes, max(sizes[0], 5) if sizes[1:] else 0, sizes[-1] - sizes[0], None if sizes == (held,) else held
        ),
        way=way,
        declared=declares,
        choice=choice,
        wild=wild,
        named_in_play=("wild",) * bool(named_by) + ("dead",) * bool(keys.dead),
        wild_after=None if named_by in ("", "asked") else rank_of(read_cards(named_by)[0]),
        openers=read_openers(keys.opens),
        fees=fees,
        redeal_on=read_up_cards("redeal", keys.redeal.up if keys.redeal else None, bool(ups or more_up)),
        capped=any(fee.amount is fee.antes is None for fee in fees.values()),
        redeal_without_folded=bool(keys.redeal and keys.redeal.folded == "out"),
        eight_or_better=one_high and bool(board or ups or any_board),
        defaults=keys.defaults,
        settings=(board_settings if has_set_board else {}) | ({"dead-rank": _DEAD_RANK} if keys.dead else {}),
        variations=variations,
        chosen=(way,) if way == "low" or (way == "hilo" and one_high) else (),
        becomes=keys.becomes,
        phh=keys.phh,
    )


def _sizes(keys: Keys, held: int, repeats: bool) -> tuple[int, ...]:
    least, most = (held, _MOST_HELD if repeats else held) if keys.shows is None else read_range("shows", keys.shows, 26)
    if most < 1 or (keys.shows is not None and least < 1):
        raise Mistake("shows" if keys.shows is not None else "play", "it leaves no card in the hand.")
    return tuple(range(max(least, 1), max(least, most) + 1))


def _rounds(keys: Keys, stages: Sequence[Stage], repeats: bool) -> tuple[str, ...]:
    count = sum(move.kind == "bet" for move in moves_of(stages))
    if keys.rounds and (repeats or len(set(keys.rounds)) != count or len(keys.rounds) != count):
        raise Mistake("rounds", "rounds that repeat have no names." if repeats else f"name each of the {count} once.")
    if keys.rounds:
        return tuple(keys.rounds)
    if keys.streets:
        return ("deal", *(f"street{number}" for number in range(1, count)))
    count = max(count, 3) if repeats else count
    return tuple(_ORDINALS[at] if at < len(_ORDINALS) else f"round{at + 1}" for at in range(count))


def _with_street_names(stages: Sequence[Stage], rounds: Sequence[str], grid: bool, short: bool) -> tuple[Stage, ...]:
    """Replace the letters of each `board` step by the words that announce it, such as `flop`."""
    named, turned, bets = [], 0, 0
    for stage in stages:
        moves = []
        for move in stage.moves:
            first, last, name = turned + 1, turned + move.count, "".join(rounds[bets : bets + 1])
            if move.kind == "board":
                marked = f"card marked {first}" if first == last else f"cards marked {first} to {last}"
                plain = f"cards of street {bets}" if short else "next of the board" if turned else "first of the board"
                turned, name = last, marked if grid else name if name in ("flop", "turn", "river") else plain
            bets += move.kind == "bet"
            moves.append(replace(move, text=name) if move.kind == "board" else move)
        named.append(replace(stage, moves=tuple(moves)))
    return tuple(named)


def _streets(stages: Sequence[Stage]) -> tuple[Street, ...]:
    """The board cards that are turned before each round of betting, and after the last."""
    streets = [Street("deal", 0)]
    for move in moves_of(stages):
        if move.kind == "board":
            streets[-1] = Street(move.text, streets[-1].cards + move.count)
        elif move.kind == "bet":
            streets.append(Street("", 0))
    return tuple(streets if streets[-1].cards else streets[:-1])


def _choice(keys: Keys, order: str, board: int) -> Choice:
    if (keys.grid or keys.lines) and (len(set(order)) != board or len(order) != board or not board):
        raise Mistake("grid" if keys.grid else "lines", "give each board card its own letter, like `board A B`.")
    lines = tuple(Line(printable(name)[:20], _places(text, order)) for name, text in keys.lines.items())
    if keys.whole_line and (keys.hole is not None or not lines):
        raise Mistake("whole-line", "it needs `lines`, and cannot go with `hole`.")
    choice = Choice(None, lines, keys.whole_line)
    return choice if keys.hole is None else with_hole(choice, "hole", keys.hole)


def _check_hand(keys: Keys, side: Side, usual: Choice, held: int, board: int, down: int) -> None:
    """Refuse a share for which no hand can be made from the cards that are dealt."""
    if side.source == "down" and down < 1 and keys.shows is None:
        raise Mistake("pot", f"{quoted(side.name)} is played from the face-down cards, and `play` leaves none.")
    choice, key = side.choice or usual, "pot" if side.choice else "hole"
    if side.source != "all" or not side.scale.takes_wilds or not (board or choice.hole is not None):
        return
    if choice.hole is not None and (choice.fewest or choice.hole) > held:
        raise Mistake(key, f"{choice.hole} cannot play from a hand of {cards_text(held)}.")
    is_short = choice.hole is None and not (keys.streets or choice.lines)  # Such as two cards each and one shared.
    for line in choice.open_lines(board):
        hole, length = choice.from_hole(line), len(line.places)
        too_few = min(held, held if hole is None else hole) + length < choice.size and not is_short
        if too_few or (choice.whole_line and length > 5):
            if choice.lines:
                raise Mistake("lines", f"no hand of five can be made with {quoted(line.name)}.")
            raise Mistake("cards" if choice.hole is None else key, "no hand of five can be made with the board.")


def _check_whole_hand(side: Side, usual: Choice, sizes: Sequence[int], board: int) -> None:
    """With `hole = "all"`, every hand must fit in five cards, and the board must be able to fill it."""
    choice, key = side.choice or usual, "pot" if side.choice else "hole"
    if not choice.whole_hand or side.source != "all" or not (side.choice or side.scale.takes_wilds):
        return
    if sizes[-1] > choice.size:
        raise Mistake(key, f'"all" cannot play from a hand of {cards_text(sizes[-1])}, since only {choice.size} do.')
    if any(sizes[0] + len(line.places) < choice.size for line in choice.open_lines(board)):
        raise Mistake(key, f"the board cannot fill a hand of {cards_text(sizes[0])} to {choice.size}.")


def _grid(keys: Keys, order: str) -> Grid:
    """Where the board's cards lie. A game with `lines` but no `grid` has them in one row."""
    rows = [letters(row) for row in keys.grid] or ([order] if keys.lines else [])
    if len(rows) > LARGEST_BOARD or any(len(row) > LARGEST_BOARD for row in rows):
        raise Mistake("grid", f"it has room for {LARGEST_BOARD} rows of {LARGEST_BOARD} places.")
    if rows and sorted("".join(rows).replace(".", "")) != sorted(order):
        raise Mistake("grid", "it must place each letter of the board once, with `.` for a gap.")
    return tuple(tuple(None if letter == "." else order.index(letter) for letter in row) for row in rows)


def _places(text: str, order: str) -> tuple[int, ...]:
    named = letters(text)
    if not named or set(named) - set(order) or len(set(named)) < len(named):
        raise Mistake("lines", f"{quoted(text)} must be letters that the board turns, each once.")
    return tuple(map(order.index, named))


def _read_wild(keys: Keys, has_board: bool) -> tuple[Wild, tuple[str, ...], str]:
    """Read `wild` into the cards that are always wild, the `WILD_RULES` in force, and `Described.named_by`."""
    wild, rules, named_by = set[int](), [], ""
    for text in (" ".join(str(each).lower().split()) for each in keys.wild_items):
        if text in WILD_RULES:
            if "board" in text and not has_board:
                raise Mistake("wild", f"{quoted(text)} needs a `board` step.")
            rules.append(text)
        elif text == "asked" or re.fullmatch("after (10|[2-9tjqka])", text):
            named_by = text.removeprefix("after ")
        else:
            wild |= _wild_cards(text)
    return frozenset(wild), tuple(sorted(rules, key=WILD_RULES.index)), named_by


def _wild_cards(text: str) -> Wild:
    if cards := cards_in(text):
        return as_wild(cards)
    known = ["asked", "after Q", *WILD_RULES]
    hint = did_you_mean(text, known) or f' Give ranks like [3, 9], a card like "Kd", or one of {", ".join(known)}.'
    raise Mistake("wild", f"{quoted(text)} is not a list of ranks, or a rule.{hint}")


def _read_fee(name: str, fee: FeeKeys, has_up_cards: bool) -> Fee:
    price = str(fee.price).lower().strip()
    if not re.fullmatch(r"[^\W\d_][\w-]{0,19}", name) or name.lower() == "pot":
        raise Mistake("fees", f"{quoted(name)} cannot be typed. Name a fee by one word, like `three`.")
    up = read_up_cards("fees", fee.up, has_up_cards, name.lower())
    if price == "pot":
        return Fee(printable(fee.when), up=up)
    if antes := re.fullmatch("([1-9][0-9]?)? ?antes?", price):
        return Fee(printable(fee.when), antes=int(antes[1] or 1), up=up)
    try:
        return Fee(printable(fee.when), read_amount(price), up=up)
    except Refused:
        raise Mistake("fees", f'the price of {quoted(name)} is an amount, "pot", "ante" or "2 antes".') from None
