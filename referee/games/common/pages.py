"""Sentences that the rules pages of several games share."""

from referee.hand.game import Game
from referee.hand.rules import Rules
from referee.hand.steps.showdown import how_to_declare
from referee.text import cards_text, when

BET_LINES = "Each turn: `check`, `call`, `fold`, `bet 10`, `raise to 30` or `allin`; or, short, `c c f r30 c`."
LATE_LINES = "To skip the betting: `totals Ann 37 Bob 37 folded Cy 10`."
UP_LINES = "`up Ann Ks Bob 2d`, and the referee says who opens. Or name the opener: `Bob bets 2`."
BET_FROM_THE_LEFT = "Bet, starting at the dealer's left."
RESHUFFLE = "If the deck runs out, shuffle the discards and folded hands and deal on."
BID_LINES = "`bid 2` or `pass` in turn; or just the result, `sold Ann 5`; or `none`."

# Games that match the pot
FISTS = "All declare at once: hold out a fist, with a chip in it for in or empty for out, and open together."
MATCH = (
    "Those who are in show. The winner takes the pot, and each of the others pays what the pot was, which makes "
    "the next pot. Tied winners split it and pay nothing."
)
ALONE = "One who is in alone takes the pot without showing."
AGAIN = "Shuffle and deal again, with the same dealer, until the pot is empty."
PRIVATE = "Those who are in swap hands face down, so that nobody else sees them."
IN_LINES = "`in Ann Bob`, `in all` or `none`."
SHOW_LINES = "`show Ann CARDS` for each hand, or `muck Bob`. If the table agrees who won: `win Ann`, or `chop Ann Bob`."
SECRET = "The referee names the winner, and keeps the cards off the screen until the deal is over."
STOP_LINES = "`cap 10` limits what a loser pays from now on, and `end` shares the pot and stops."

# Where tables differ. These are filled in with `rules`.
POT_LIMIT = (
    "Some reckon the pot limit without the call (`pot-rule=no-call`), and some let a player add no more than the pot "
    "in all (`capped`). The rulebooks count the call (`standard`). Here it is `{rules.pot_rule}`."
)
BARE_RAISE = (
    'To some, "raise 10" means by 10 (`bare-raise=by`); in card rooms it means to 10 (`to`). Here it means '
    "{rules.bare_raise} 10."
)
BIG_BETS = (
    "Some cap a no-limit bet at what the opponents have. Here any bet is taken, and what nobody matches goes back."
)


def deal_text(cards: int) -> str:
    return f"Deal {cards_text(cards)} face down to each player."


def first_round(game: Game, rules: Rules) -> str:
    if game.bomb:
        return "Nobody bets yet: this is a bomb pot."
    if game.has_blinds(rules):
        return "Bet, starting left of the big blind, who may raise even if nobody else has."
    return BET_FROM_THE_LEFT


def side_names(game: Game, rules: Rules) -> list[str]:
    return [side.name for side in game.contest(game, rules, 5).sides] if game.contest else []


def showdown_steps(game: Game, rules: Rules) -> list[str]:
    declare = how_to_declare(side_names(game, rules)) if game.declared else ""
    first = when(game.rounds and not game.shows_in_order, "the last round's last bettor or raiser, or else with ")
    return [declare, f"Those still in show, starting with {first}the player at the dealer's left."]


def showdown_lines(game: Game, rules: Rules) -> list[str]:
    muck = "" if game.no_muck else ", or `muck Bob`"
    first, second, *_ = side_names(game, rules) if game.way == "hilo" else ("", "")
    word = f"`win {first} Ann {second} Bob`" if first else "`win Ann`"
    return [
        when(game.declared, f"`declare Ann {first} Bob {second} Cy both`."),
        f"`show Ann CARDS` for each hand{muck}. If the table agrees who won: {word}.",
    ]


def carries_over(rules: Rules) -> str:
    again = when(rules.reante, ", and everyone antes again")
    return f"If nobody is in, the pot carries over to a new deal{again}."
