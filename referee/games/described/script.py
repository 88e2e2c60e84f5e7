"""A described game in play: its script, and what is read aloud."""

from collections.abc import Iterator

from referee.cards.card import RANKS, rank_name, rank_of, rank_plural
from referee.games.common.aims import announce_aim
from referee.games.common.layouts import lay_out, who_opens
from referee.games.described import matching
from referee.games.described.contest import Described, Discards
from referee.games.described.stages import IN_OR_OUT, Move, Stage, counted
from referee.hand.game import Fee, Game, Script, Street
from referee.hand.hand import Aside, Hand, HandOver
from referee.hand.parts import sizes_text
from referee.hand.rules import Rules
from referee.hand.steps.betting import Betting, RepeatedBetting
from referee.hand.steps.dealing import (
    count_up_streets,
    deal,
    discard,
    draw_option,
    draws,
    turn,
    up_cards_typed,
    wild_text,
)
from referee.hand.steps.openers import best_showing, dealers_left, worst_showing
from referee.hand.steps.paying import carry_over
from referee.hand.steps.showdown import Declaring, showdown
from referee.language.command import Clause, Command
from referee.language.options import Option, a_name
from referee.text import cards_text, listed, printable, when

_WILD_RULES = {
    "first board": "The first card of the board is wild, with all of its rank.",
    "last board": "The last card of the board is wild, with all of its rank.",
    "lowest board": "The lowest rank on the board is wild; an ace is high.",
    "own lowest": "Your lowest rank is wild, for you alone; an ace is high.",
    "own lowest down": "Your lowest face-down card is wild with all of its rank, for you alone; an ace is high.",
}
_LEAD_ON_A_PAGE = "one player (first at the dealer's left, and one seat on with each hand)"
FACE_DOWN = Discards(
    lambda hand, count: discard(hand, count, move_text(Move("discard", count))),
    lambda game, count: f"Everyone still in, all-in or not, discards {cards_text(count)} face down.",
)


def play(described: Described, hand: Hand) -> Script:
    steps = _steps(described, hand)
    return matching.then_losers_match(hand, steps) if hand.game.matches else steps


def _steps(described: Described, hand: Hand) -> Script:
    dealing = _Dealing(described, hand)
    if strip := strip_the_deck(hand.game):
        hand.cue(strip)
    for stage in described.stages:
        yield from dealing.again_and_again(stage) if stage.repeats else dealing.once(stage)
    if len(hand.stayed) == 1:
        yield from matching.beat_the_deck(hand, described.keys.beat_the_deck)
    else:
        yield from showdown(hand)


class _Dealing:
    """Plays the stages of a description in one hand."""

    def __init__(self, described: Described, hand: Hand) -> None:
        self.described, self.hand = described, hand
        self.ups = 0  # Cards that each player has face up.
        self.declarations = 0  # Of in or out.
        self.introduced = self.opener_told = self.burns = False

    def once(self, stage: Stage) -> Script:
        hand = self.hand
        for move in stage.moves:
            if move.kind in ("bet", "board", IN_OR_OUT):
                self._introduce()
            if move.kind == "bet" and len(hand.stayed) == 1:  # She has only the deck to beat.
                continue
            if move.kind == IN_OR_OUT:
                self.declarations += 1
                yield from matching.in_or_out(self.described, hand, self.declarations)
            elif move.kind == "bet":
                yield from self._bet()
            elif move.kind == "declare" and not hand.skipping:
                yield from Declaring(hand)
                if move is not self.described.stages[-1].moves[-1]:  # More betting follows.
                    hand.live[:], hand.mucked[:] = hand.contenders, []
            elif move.kind != "declare":
                self._do(move)

    def again_and_again(self, stage: Stage) -> Script:
        """Play a stage until the table stops. Its cards are announced, but not counted off the deck."""
        hand = self.hand
        if len(hand.stayed) == 1:
            return
        if hand.skipping and hand.joins_at == 0:
            hand.joins_at = hand.round + 1
        streets = hand.cards.up_streets
        streets.uncounted |= hand.skipping or any(move.kind == "say" for move in stage.moves)
        while not hand.checking_down and (not hand.skipping or (hand.joins_at or 0) > hand.round):
            self._introduce()
            streets_before = streets.reached
            for move in stage.moves:
                if move.kind != "bet":
                    count_up_streets(hand, move.count * (move.kind in ("up", "roll")))
                    self._announce(move)
                    continue
                yield from (betting := RepeatedBetting(hand))
                if not (betting.started or hand.skipping) or betting.done:
                    hand.round -= betting.done
                    streets.go_back_to(streets_before)
                    return
        streets.uncounted = True

    def _introduce(self) -> None:
        """Announce the board's layout and the game's rules, the first time that this is called in a hand."""
        hand, game = self.hand, self.hand.game
        if self.introduced:
            return
        self.introduced = True
        if game.layout.grid:
            lay_out(hand)
        announce_aim(hand)
        for sentence in read_aloud(self.described, game, hand.rules) if not hand.carry.hands else ():
            hand.cue(sentence)
        if counted(self.described.stages, "discard"):
            hand.cue(f"Discards will leave each player {cards_text(self.described.held)} for the showdown.")

    def _bet(self) -> Script:
        hand, first = self.hand, not self.hand.round
        if hand.game.bomb and first and not hand.cards.turned:
            hand.cue("It is a bomb pot: nobody bets until the board begins.")
            hand.round += 1
            return
        bring_in = hand.rules.bring_in if first and self.ups and not hand.blinds else 0
        if self.ups and not (self.opener_told or (first and hand.blinds)):
            hand.cue(who_opens(hand.game, hand.rules, bring_in=bool(bring_in)))
            self.opener_told = True
        opener = worst_showing if bring_in else best_showing(self.ups) if self.ups else dealers_left
        yield from (betting := Betting(hand, opener, bring_in=bring_in))
        self.burns = bool(hand.game.up_cards)
        if first and self.described.keys.opens and betting.started and not (betting.round.high or hand.skipping):
            carry_over(hand, "Nobody opened.")
            raise HandOver

    def _announce(self, move: Move) -> None:
        hand, players = self.hand, self.hand.players
        typed = up_cards_typed(hand, hand.cards.up_streets.reached) if move.kind in ("up", "roll") else None
        hand.cue(move_text(move, lead=players[hand.carry.hands % len(players)]), typed)

    def _do(self, move: Move) -> None:
        hand = self.hand
        if move.kind in ("up", "roll"):
            self.ups += move.count
            count_up_streets(hand, move.count)
        if move.kind in ("down", "up"):
            up = self.ups if move.kind == "up" else 0
            if self.burns:
                # The same words come on each street, so the earlier street's condition must be replaced.
                hand.cue("Burn a card.", up_cards_typed(hand, up) if up else lambda: False)
            self.burns = False
            deal(hand, move.count, f"face {move.kind}", up=up)
        elif move.kind == "board":
            turn(hand, Street(move.text, move.count), burn=not hand.game.layout.grid)
        elif move.kind == "discard":
            self.described.discards.make(hand, move.count)
        else:
            self._announce(move)
        if move.kind == "draw":
            standing = Aside(Option("stand", [a_name(hand.live)]), _stands_pat)
            hand.asides = [Aside(draw_option(hand), _record_draw), Aside(Option("none"), _record_draw), standing]


def _record_draw(hand: Hand, command: Command) -> None:
    drawn = ", ".join(f"{player} {count}" for player, count in draws(hand, command).items())
    hand.reply(f"Drawn: {drawn or 'nothing'}.")


def _stands_pat(hand: Hand, command: Command) -> None:
    _record_draw(hand, Command("draw", clauses=(Clause(players=command.players),)))


def move_text(move: Move, lead: str = _LEAD_ON_A_PAGE) -> str:
    cards = cards_text(move.count)
    match move.kind:
        case "down" | "up":
            return f"Deal {cards} face {move.kind} to each player still in."
        case "roll":
            return f"Everyone still in picks {cards} of their own, and all turn them face up at once."
        case "board":
            return f"Turn {cards} for all to share."
        case "draw":
            cards = f"up to {cards}" if move.count else "any cards"
            return f"From the dealer's left, each player discards {cards} and is dealt as many."
        case "discard":
            return f"Everyone still in discards {cards}, face down."
        case "pass":
            return f"Everyone still in passes {cards} to the left."
        case "set":
            return f"Everyone still in sets their hand in {sizes_text(move.parts)}, and keeps them apart."
        case "declare":
            return "All declare at once."
    text = move.text.replace("{lead}", lead)
    return text[:1].upper() + text[1:] + when(text[-1:] not in ".!?", ".")


def strip_the_deck(game: Game) -> str:
    lacking = range(RANKS[0], rank_of(game.deck[0]))
    return when(lacking, f"Take the {listed(map(rank_plural, lacking))} out of the deck.")


def read_aloud(described: Described, game: Game, rules: Rules, *, wild: bool = True) -> Iterator[str]:
    """The sentences about wild cards, fees, openers and redeals that the table must hear."""
    keys = described.keys
    if game.wild and wild:
        yield wild_text(game.wild)
    yield from (_WILD_RULES[rule] for rule in described.wild_rules)
    if described.named_by == "asked":
        yield "Type the wild rank when it is known: `wild 7`, or `wild none`."
    elif game.wild_after:
        rank = rank_name(game.wild_after)
        yield (
            f"The rank of the up card that follows the last open {rank} is wild; if that {rank} is the last up card, "
            "none is. Type every up card, or else the rank as it comes: `wild 7`, or `wild none`."
        )
    if "dead" in game.named_in_play:
        yield "Type the dead rank when it is known: `dead 7`, or `dead none`."
    for name, fee in game.fees.items():
        yield f"{fee.when} Type `fee NAME {name}` ({_price(fee, rules)}).".strip()
    if keys.beat_the_deck:
        yield "One who stays alone must beat the deck."
    if keys.opens:
        needs = game.openers.name if game.openers else printable(keys.opens)
        yield f"It takes {needs} or better to open. If all check, the pot stays and it is dealt again."
    if keys.redeal and keys.redeal.when:
        yield printable(keys.redeal.when) + when(keys.nobody != "redeal", " Type `redeal`.")


def _price(fee: Fee, rules: Rules) -> str:
    if (price := fee.price(rules)) is not None:
        return rules.money(price)
    return "the pot" + when(rules.cap, f", up to {rules.money(rules.cap or 0)}")
