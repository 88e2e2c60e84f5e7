"""The rules page of a described game, told from the same steps that deal it."""

from referee.games.common import pages
from referee.games.common.layouts import who_opens
from referee.games.described import matching
from referee.games.described.contest import Described
from referee.games.described.script import move_text, read_aloud, strip_the_deck
from referee.games.described.stages import IN_OR_OUT, Move, counted, moves_of
from referee.hand.game import Game, Play
from referee.hand.rules import Rules
from referee.text import cards_text, printable, when

_REPEATS = "That comes again until the table stops. Whoever is named first opens each round."


def page(described: Described, game: Game, rules: Rules) -> Play:
    steps, ups, bets = [strip_the_deck(game)], 0, 0
    board_laid = opener_told = False
    for stage in described.stages:
        sentences = []
        for move in stage.moves:
            if move.kind == "bet" and stage.repeats:
                sentences.append("Bet.")
            elif move.kind == "bet" and (not ups or (not bets and game.has_blinds(rules))):
                sentences.append(pages.BET_FROM_THE_LEFT if bets else pages.first_round(game, rules))
            elif move.kind == "bet":
                sentences.append("Bet." if opener_told else _bet_by_up_cards(game, rules))
                opener_told = True
            elif move.kind == IN_OR_OUT:
                sentences.append(matching.declaration_text(described.keys, rules))
            elif move.kind == "discard":
                sentences.append(described.discards.text(game, move.count))
            elif move.kind != "declare" or move is not described.stages[-1].moves[-1]:
                sentences.append(_move(game, move, bets, board_laid))
                board_laid |= move.kind == "board"
            ups, bets = ups + move.count * (move.kind in ("up", "roll")), bets + (move.kind in ("bet", IN_OR_OUT))
        steps.append(" ".join([*sentences, *[_REPEATS] * stage.repeats]))
    kinds = {move.kind for move in moves_of(described.stages, repeated=None)}
    if "draw" in kinds or counted(described.stages, "down", "up") > max(game.cards, 5):
        steps[-1] += f" {pages.RESHUFFLE}" + when(
            not kinds & {"draw", "set"}, " If that is not enough, turn one card for all to share."
        )

    two = game.boards > 1
    free = game.choice.hole is None and not game.choice.lines and len(described.sides) == 1
    free = free and not (game.choice.whole_hand or described.parts or described.sides[0].choice)
    winning = [
        when(free and game.board, "Make the best five from your cards and the board, using any number of each."),
        when(
            free and not game.board and game.sizes[-1] > 5 and described.sides[0].scale.takes_wilds,
            "Your best five cards play.",
        ),
        when(two, "Half of each pot goes by each board."),
        *read_aloud(described, game, rules, wild=False),
    ]
    ways = {way: f'[my-{game.name}]\ngame = "{game.name}"\n{toml}' for way, toml in described.keys.other_ways.items()}
    differ = [*map(printable, described.keys.differ)]
    steps += pages.showdown_steps(game, rules)
    steps += matching.ending_steps(described, game) if game.matches else []
    typing = _typing(game, rules, kinds, deck=bool(described.keys.beat_the_deck))
    return Play(steps, typing, winning, differ, ways)


def _move(game: Game, move: Move, bets: int, laid: bool) -> str:
    two = game.boards > 1
    if move.kind == "board":
        lay = when(game.layout.grid and not laid, f"Lay {'two boards' if two else 'the board'} face down, as drawn. ")
        shared = f"{cards_text(move.count)} for all to share" + when(two, ", on each of two boards")
        return f"{lay}{'Turn' if game.layout.grid else 'Burn a card and turn'} the {move.text}: {shared}."
    if move.kind in ("down", "up") and not bets:
        return f"Deal {cards_text(move.count)} face {move.kind} to each player."
    return move_text(move)


def _bet_by_up_cards(game: Game, rules: Rules) -> str:
    bring_in = when(
        rules.bring_in, f" The bring-in is {rules.money(rules.bring_in)}, or a full bet if that player prefers."
    )
    opens = who_opens(game, rules, bring_in=bool(bring_in))
    return f"Bet. {opens} Of equal hands, the first from the dealer's left opens.{bring_in}"


def _typing(game: Game, rules: Rules, kinds: set[str], *, deck: bool) -> list[str]:
    assert game.contest
    boards = "`board CARDS` and `board2 CARDS`" if game.boards > 1 else "`board CARDS`"
    bar = (
        "Which cards are face down decides money. Type the up cards; or show the down ones first, with a bar after "
        "them: `show Ann As4dKc | 2c7h9sJd`."
    )
    in_parts = " | ".join("CARDS" for _ in game.contest(game, rules, 5).parts)
    return [
        when(game.up_cards, pages.UP_LINES),
        when(game.up_cards and rules.bring_in, "`bringin` posts the bring-in."),
        when(game.matches, pages.IN_LINES),
        when(game.rounds, pages.BET_LINES),
        when(
            game.open_ended,
            "`none`, or the first hand that is shown, ends the rounds that repeat. `drop Ann` takes a player out.",
        ),
        when("board" in kinds, f"{boards}, as they are turned or all at the end."),
        when("draw" in kinds, "`draw Ann 2 Bob 1` records a draw, if you wish."),
        when(game.swaps_up_cards, "If an up card that was typed is swapped: `discard Ann 7c`, and then `up Ann 9d`."),
        when("discard" in kinds, "`discard Ann 7c` records a discard, if you wish."),
        *([pages.SHOW_LINES] if game.matches and game.way != "hilo" else pages.showdown_lines(game, rules)),
        when(deck, "`deck CARDS` for the deck's hand, or `win deck`."),
        when(in_parts, f"Show the whole hand, with a bar between its parts: `show Ann {in_parts}`."),
        when(game.contest(game, rules, 5).needs_the_bar, bar),
        when(
            game.board and game.boards == 1 and game.rounds,
            "`run 2` deals the rest of the board twice, once all-ins have closed the betting.",
        ),
        pages.STOP_LINES if game.matches else pages.LATE_LINES,
    ]
