"""The pot limit, the side pots and the showdown of a hand that was not typed."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from referee.calculators.suits import check_suits
from referee.cards.card import JOKER_RANK, Cards, rank_name, rank_of, read_cards
from referee.errors import Illegal, Unreadable
from referee.hand.awards import ReadHands, share_out, split_text, with_split_chip
from referee.hand.cards import Seen, held_by
from referee.hand.contest import Contest, Holes, check_shares
from referee.hand.events import Paid, Shown
from referee.hand.game import Game
from referee.hand.parts import check_set
from referee.hand.point_totals import check_total
from referee.hand.rules import Rules
from referee.language.names import DECK_HAND
from referee.money.amounts import Money, Player
from referee.money.betting import pot_limit
from referee.money.pots import Pot, build_pots, uncalled
from referee.text import cards_text, when


class PotLimit(Struct, frozen=True):
    bet: Money  # The bet to match.
    mine: Money
    most: Money  # The largest total.


def most_in_pot_limit(rules: Rules, middle: Money, bets: Sequence[Money], mine: Money = 0) -> PotLimit:
    bet = max([mine, *bets])
    most = pot_limit(middle + mine + sum(bets), bet, mine, rules.pot_rule, rules.round_pot)
    if rules.pot_rule == "capped":
        most = max(most, 2 * bet - mine)  # Never below the least raise.
    return PotLimit(bet, mine, most)


def side_pots(
    bets: Mapping[Player, Money], live: Sequence[Player], middle: Money
) -> tuple[list[Pot], dict[Player, Money]]:
    """The pots, and what goes back because nobody matched it."""
    returned = uncalled(bets, live)
    return build_pots({player: bet - returned.get(player, 0) for player, bet in bets.items()}, live, middle), returned


class Ruling(Struct, frozen=True):
    shown: Shown
    paid: Paid | None  # None when the deck wins.
    high: tuple[Player, ...]  # The main pot's winners.
    low: tuple[Player, ...]
    returned: dict[Player, Money]
    currency: str
    shares: str = ""  # Each one's fraction of the pot, where no money was given.

    @property
    def payouts(self) -> dict[Player, Money]:
        pushes = self.paid.pushes if self.paid else {}
        payouts = {player: pushes.get(player, 0) + self.returned.get(player, 0) for player in self.shown.holes}
        return {player: amount for player, amount in payouts.items() if amount}


def rule_on(
    game: Game,
    rules: Rules,
    holes: Holes,
    boards: Sequence[Cards] = (),
    bets: Mapping[Player, Money] | None = None,
    middle: Money = 0,
    declared: Mapping[Player, str] | None = None,
    totals: Mapping[Player, int] | None = None,
    known_chip: Money = 0,
) -> Ruling:
    """Rank the hands and split the pots.

    `holes` are clockwise from the button's left. A player with a bet but no hand has folded. A player in `totals` has
    those points in place of cards. `known_chip` is the smallest chip that the table is known to have, or 0.
    """
    bets, boards = bets or {}, boards or [()]
    if game.settles:
        if bets or middle or declared or any(boards):
            raise Illegal(f"{game.title} has no pot and no board. Give only the hands.")
        seen = Seen(game.deck)
        for player, hole in holes.items():
            seen.place(hole, held_by(player))
        return Ruling(
            game.settles(game, rules, holes)[0], Paid(0, game.title, (), rules.currency), (), (), {}, rules.currency
        )
    players = [player for player in holes if player != DECK_HAND]
    by_cards = {player: hole for player, hole in holes.items() if player not in (totals or ())}
    if totals and game.contest and not by_cards:
        contest = game.contest(game, rules, 5)
    else:
        contest = contest_for(game, rules, by_cards, len(boards[0]))
    for total in (totals or {}).values():
        check_total(contest, total)
    check_cards(game, rules, contest, holes, boards)
    if game.board and any(len(board) != game.board for board in boards):
        raise Illegal(f"{game.title} has a board of {game.board} cards. Give them all with --board.")
    if game.boards > len(boards):
        raise Illegal(f"With boards={game.boards}, give --board once for each.")
    if bets and not middle and (idle := [player for player in players if player not in bets]):
        raise Illegal(f"{idle[0]} has a hand but no bet. Add `--bet {idle[0]}=AMOUNT`.")
    if declared and (game.way != "hilo" or set(declared) != set(players)):
        raise Illegal("--declare is for a split game, and is given once for each hand.")

    check_shares((declared or {}).values(), [*(side.name for side in contest.sides), "both"])
    pots, returned = side_pots(bets, players, middle)
    rules = with_split_chip(rules, known_chip, [middle, *(bet - returned.get(each, 0) for each, bet in bets.items())])
    read = ReadHands(contest, rules, holes, boards, declared, totals=totals)
    if DECK_HAND in holes and DECK_HAND in read.winners(list(holes))[0]:
        high, low = _high_and_low_winners(game, [(DECK_HAND,)])
        return Ruling(read.shown(0, game), None, high, low, {}, rules.currency)
    awards = [
        read.award(pot, pot.eligible) if len(pot.eligible) > 1 else share_out(pot, pot.eligible, rules)
        for pot in pots
        if not read.is_redealt(pot.eligible)
    ]
    paid = Paid(0, game.title, tuple(awards), rules.currency, unknown_wild(game, rules))
    high, low = (
        ((), ()) if read.is_redealt(pots[0].eligible) else _high_and_low_winners(game, read.winners(pots[0].eligible))
    )
    shares = when(awards and not (middle or bets), split_text(read.fractions(players)))
    return Ruling(read.shown(0, game), paid, high, low, returned, rules.currency, shares)


def unknown_wild(game: Game, rules: Rules) -> str:
    """A note that the wild or dead rank is not known, for a game that names one during play; or nothing."""
    unknown = ["wild"] * ("wild" in game.named_in_play and not rules.wild - {JOKER_RANK})
    unknown += ["dead-rank"] * ("dead" in game.named_in_play and not game.values["dead-rank"])
    settings = " ".join(f"{key}=7" for key in unknown)
    return when(unknown, f"The rank that is named in play is not known, and counts as none. `{settings}` names it.")


def contest_for(game: Game, rules: Rules, holes: Holes, board: int) -> Contest:
    """Return the game's contest, after checking that each hand has a number of cards that the game allows."""
    if not game.contest:
        raise Illegal(f"{game.title} does not end in a showdown of hands.")
    theirs = {player: hole for player, hole in holes.items() if player != DECK_HAND}
    if not theirs:
        raise Unreadable("Give at least one player's hand, like `Ann=AsKd`.")
    if DECK_HAND in holes and (not game.matches or game.way == "hilo"):
        raise Illegal(f"In {game.title} the deck has no hand.")
    earned = {player: sum(rank_of(card) in game.earns_a_card for card in hole) for player, hole in theirs.items()}
    contest = game.contest(game, rules, min(len(hole) - earned[player] for player, hole in theirs.items()))
    # Where the deck can run out, shared cards stand in for some of each hand.
    shared = board if not (game.board or game.layout.any_size or contest.left_by_board) else 0
    if shared and max(game.sizes) < 7:
        raise Illegal(f"{game.title} has no board.")
    sizes = {player: len(hole) + shared - earned[player] for player, hole in theirs.items()}
    for player, size in sizes.items():
        if size not in game.sizes and not (contest.dead and min(game.sizes) - 4 <= size < min(game.sizes)):
            raise Illegal(f"A hand of {game.title} has {_sizes_text(game)}, and {player} has {len(theirs[player])}.")
    if max(sizes.values()) - min(sizes.values()) > game.shows.uneven and not (contest.left_by_board or contest.dead):
        raise Illegal("Every hand must have the same number of cards.")
    return contest


def _sizes_text(game: Game) -> str:
    fewest, most = min(game.sizes), max(game.sizes)
    if fewest == most:
        text = cards_text(most)
    elif len(game.sizes) > most - fewest:
        text = f"{fewest} to {most} cards"
    else:
        text = f"{', '.join(map(str, game.sizes))} cards"
    return text + "".join(f", and one more for each {rank_name(rank)}" for rank in game.earns_a_card)


def check_parts(game: Game, rules: Rules, typed: Mapping[Player, str]) -> None:
    """In a game whose hands are set in parts, refuse a hand whose `|` marks do not give those parts."""
    if game.contest and (parts := game.contest(game, rules, 5).parts):
        for player, text in typed.items():
            check_set(player, [*map(read_cards, text.split("|"))], parts, f"{player}=")


def check_cards(
    game: Game, rules: Rules, contest: Contest, holes: Holes, boards: Sequence[Cards], dead: Cards = ()
) -> Cards:
    """Refuse a card that is in two places. Returns the cards that are left in the deck."""
    seen = Seen(game.deck)
    for at, board in enumerate(boards):
        # Runs of one board share their first cards.
        common = 0
        while at and game.boards == 1 and common < len(board) - 1 and board[: common + 1] == boards[0][: common + 1]:
            common += 1
        seen.place(board[common:], f"on board {at + 1}" if at else "on the board")
    for player, hole in holes.items():
        seen.place(hole, held_by(player))
    check_suits(contest, holes, boards, odd_chip_by_suit=rules.odd_chip == "suit")
    seen.place(dead, "among the dead cards")
    return seen.unknown


def _high_and_low_winners(
    game: Game, winners: Sequence[tuple[Player, ...]]
) -> tuple[tuple[Player, ...], tuple[Player, ...]]:
    if game.way == "hilo":
        return winners[0], winners[1]
    everyone = tuple(dict.fromkeys(player for tied in winners for player in tied))
    return ((), everyone) if game.way == "low" else (everyone, ())
