"""A dealer who types random lines that fit, and checks the books after each.

For a longer run than the suite's: `python -m tests.games.random_play FIRST_SEED LAST_SEED`.
"""

import random
import sys

from referee.cards.card import spell
from referee.display import events, status
from referee.errors import Refused
from referee.games.liars import KINDS
from referee.hand.commands import fitting
from referee.hand.parts import in_parts
from referee.language.names import DECK_HAND
from referee.money.amounts import plain
from referee.money.bank import Books
from referee.night import commands
from referee.night.night import Archive, Night, State
from referee.night.view import view
from tests.games.calls import NAMES, NO_OWN_GAMES, calls_of, dealt

PLAYERS = ["Ann", "Bob", "Cy", "Dee", "Eve", "Fay", "Gus", "Hal", "Ida", "Jo"]
HOUSE = [
    "jokers=2",
    "wild=2",
    "wild=3,9",
    "cap=3",
    "reante=on",
    "reante=others",
    "straights=on",
    "straights=off",
    "odd-chip=suit",
    "ante=.25",
]
HOUSE += ["limit=2/4", "limit=1-5", "limit=none", "bring-in=1", "bb-ante=2", "both-ties=share", "qualifier=none"]
# How likely a verb is, beside 1 for the rest. Folding and ending are rare, so that hands reach their showdowns.
WEIGHTS = {"check": 12, "call": 12, "rest": 4, "in": 4, "show": 14, "deck": 6, "pool": 4, "claim": 3, "declare": 4}
WEIGHTS |= {"none": 2, "board": 2, "allin": 0.4, "empty": 0.2, "cap": 0.1, "discard": 0.2, "misdeal": 0.05, "end": 0.05}
PATIENCE = 2000  # At some steps few random lines are legal, as when only two players can win the pot that is left.


class RandomDealer:
    def __init__(self, call, seed, shelf=NO_OWN_GAMES):
        self.call, self.shelf, self.random = call, shelf, random.Random(f"{seed} {call}")
        self.night = Night(State("2026-01-01", Books()), shelf=shelf)
        self.lines, self.difference = [], 0

    def play(self, hands=4):
        """One game, ended after so many hands. Returns the lines that were accepted."""
        try:
            self._sit_down()
            while (driver := self.night.driver) and driver.progress.carry.hands < hands and len(self.lines) < 300:
                self._go_on()
                if self.random.random() < 0.05:
                    self._restart()
            assert not self.night.driver or self.take("end"), "the game cannot end"
            assert not self.night.driver
            assert self.night.pot == 0, "chips are left in the pot"
        except Exception as error:
            error.add_note("\n".join(["The night so far:", *self.lines]))
            raise
        return self.lines

    def _go_on(self):
        """Any line that fits; and if that is refused, the step itself must have some answer."""
        if not self.take(self._line(fitting(self.night.driver))):
            answers = (self._line(self._answers()) for _ in range(PATIENCE))
            assert any(map(self.take, answers)), f"the game cannot go on: {self.night.driver.step.ask()}"

    def _answers(self):
        driver = self.night.driver
        own = [verb for verb in fitting(driver) if driver.hand.cards_first or verb in driver.step.verbs]
        return [*own, *driver.hand.still_to_name]

    def take(self, line):
        mark = self.night.mark
        self.lines.append(line)
        try:
            for command in commands.parse(self.night, line):
                commands.apply(self.night, command)
        except Refused:
            self.lines.pop()
            self.night = commands.restore(mark, Archive(), self.shelf)
            return False
        self._check(line)
        return True

    def _check(self, line):
        night = self.night
        if line.startswith(
            ("pickup", "totals", "middle", "misdeal")
        ):  # Chips whose owners are not known come in, or go again.
            self.difference = night.difference
        assert sum(map(night.net, night.state.seats)) + night.pot == self.difference, "chips have appeared or vanished"
        assert night.pot >= 0
        assert all(night.stack(player) >= 0 for player in night.state.seats)
        events.tell(night.bank.events, "$", 80)
        night.bank.events.clear()
        if night.driver:
            status.status(view(night), 80)

    def _restart(self):
        before = self._standing()
        self.night = commands.restore(self.night.mark, Archive(), self.shelf)
        assert self._standing() == before, "a restart changed the night"

    def _standing(self):
        night, driver = self.night, self.night.driver
        return [night.pot, *map(night.stack, night.state.seats), driver and (driver.step.ask(), fitting(driver))]

    def _sit_down(self):
        pick, (game, _) = self.random, dealt(self.call, self.shelf)
        extras = pick.sample(HOUSE, pick.choice([0, 0, 1, 2]))
        by_rule = {each.partition("=")[0]: each for each in extras}  # One value for each rule.
        extras = [each for rule, each in by_rule.items() if f" {rule}=" not in self.call]
        extras += [
            each for each in ("bomb=2", "boards=2") if each.split("=")[0] in game.settings and pick.random() < 0.2
        ]
        seated = PLAYERS[: pick.randint(game.seats.least, min(game.seats.usual[1], game.seats.most, len(PLAYERS)))]
        self.take(f"seat {' '.join(seated)}")
        for player in seated:
            self.take(f"buyin {player} {pick.choice(['.5', 1, 3, 7, 20, 100, 100, 100, 500])}")
        while not self.take(" ".join(["deal", self.call, *extras])):
            assert len(seated) > game.seats.least, "it cannot be dealt"
            self.take(f"away {seated.pop()}")  # The deck is too small.

    def _line(self, verbs):
        driver = self.night.driver
        pick, ask, hand = self.random, driver.step.ask(), driver.hand
        verb = pick.choices(verbs, [WEIGHTS.get(each, 1) for each in verbs])[0]
        who = pick.choice(ask.players or hand.live)
        some = pick.sample(hand.live, pick.randint(1, len(hand.live)))
        least = ask.least or hand.rules.chip
        amount = plain(pick.choice([least, least, min(ask.most or 3 * least, 3 * least)]))
        match verb:
            case "bet" | "raise" | "bid":
                return f"{ask.verb} {'pot' if verb != 'bid' and pick.random() < 0.2 else amount}".replace(
                    "to pot", "pot"
                )
            case "rest":
                return pick.choice(["rest call"] * 8 + ["rest fold"])
            case "in" | "replace" | "empty":
                return f"{verb} {' '.join(some)}"
            case "chop":
                return f"chop {' '.join(pick.sample(ask.players, min(2, len(ask.players))))}"
            case "win":
                halves = f"win high {who} low {pick.choice(ask.players)}"
                return pick.choice([f"win {who}", f"win {who}", halves, "win deck"])
            case "muck" | "slam" | "cheese":
                return f"{verb} {who}"
            case "drop" | "stand":
                return f"{verb} {who}"
            case "lose":
                return f"lose {' '.join(some[:2])}"
            case "wild" | "dead":
                return f"{verb} {pick.choice(['none', '7', 'K'])}"
            case "fee":
                return f"fee {who} {pick.choice(['pot', '1', *driver.game.fees])}"
            case "post" if not driver.game.rounds:
                return "post"
            case "show" if driver.game.settles:
                cards = self._fresh(hand)
                return f"show {who} {spell(cards[:3])} | {spell(cards[3:8])} | {spell(cards[8:13])}"
            case "middle":
                return "middle 21"
            case "sold" | "post":
                return f"{verb} {who} {amount}"
            case "show":
                unseen = driver.step.unseen() if driver.waits_for("show") else ()
                player = pick.choice([each for each in unseen if each != DECK_HAND] or [who])
                cards = self._whole_hand(driver, player).split()
                if driver.game.contest and (contest := hand.contest(5)).needs_the_bar:
                    up = spell(hand.cards.up.get(player, ())).split()
                    cards = [card for card in cards if card not in up] + up
                    cards.insert(contest.down, "|")
                if driver.game.contest and (parts := hand.contest(5).parts):
                    return f"show {player} {' | '.join(map(' '.join, in_parts(cards, parts)))}"
                return f"show {player} {' '.join(cards)}"
            case "deck":
                return f"deck {self._whole_hand(driver, DECK_HAND)}"
            case "board" | "board2" | "board3":
                return f"{verb} {spell(self._fresh(hand)[: hand.cards.missing(int(verb[5:] or 1) - 1)])}"
            case "pool":
                return f"pool {spell(self._fresh(hand)[: driver.step.size])}"
            case "up" | "discard":
                players = ask.players if "up" in driver.step.verbs else hand.live if verb == "up" else [who]
                return f"{verb} " + " ".join(
                    f"{p} {spell([c])}" for p, c in zip(players, self._fresh(hand), strict=False)
                )
            case "draw":
                return "draw " + " ".join(f"{p} {pick.randint(1, hand.cards.holds.get(p) or 1)}" for p in some)
            case "offer":
                return f"offer {some[0]} {pick.randint(1, 5)} {' '.join(some[1:])}"
            case "declare":
                return "declare " + " ".join(f"{p} {pick.choice(['high', 'low', 'both'])}" for p in ask.players)
            case "claim":
                kind = pick.choice([*KINDS])
                return f"claim {kind} {' '.join(pick.sample('6789TJQKA', len(KINDS[kind])))}"
            case "run" | "cap":
                return f"{verb} {pick.randint(2, 3)}"
            case "pickup" if driver.game.matches:
                return f"pickup {pick.randint(1, 30)}"
            case "pickup":
                side = f" side 6 {' '.join(some[1:])}" * (pick.random() < 0.3)
                return f"pickup {pick.choice(['2', '3', 'last', 'showdown'])} 21 {' '.join(some)}{side}"
            case "totals":
                puts = [f"{p} {plain(min(self.night.stack(p) or 50, pick.choice([300, 1000])))}" for p in some]
                return "totals " + " ".join(puts[:3]) + f" folded {' '.join(puts[3:])}" * (len(puts) > 3)
        return verb

    def _fresh(self, hand):
        cards = hand.cards.unknown
        return self.random.sample(sorted(cards), len(cards))

    def _whole_hand(self, driver, player):
        """What she has shown before, filled with unseen cards to as many as the step wants."""
        seen, fresh = driver.hand.cards, self._fresh(driver.hand)
        cards = seen.shown.get(player) or seen.up.get(player, ()) or tuple(fresh[-1:])
        fresh = [card for card in fresh if card not in cards]
        size = driver.step.size if driver.waits_for("show") or player == DECK_HAND else lambda *_: driver.game.cards
        try:
            while fresh and len(cards) < size(player, cards):
                cards += (fresh.pop(),)
        except Refused:
            pass  # In Soda Bomb all its ranks may have been turned. The line is refused in the same way.
        return spell(cards)


if __name__ == "__main__":
    every = [call for name in NAMES for call in calls_of(name)]
    games = lines = 0
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        for call in every:
            for again in range(1 if call.startswith("guts") else 20):
                games, lines = games + 1, lines + len(RandomDealer(call, f"{seed}.{again}").play(hands=8))
    print(f"{games:,} games and {lines:,} lines, of {len(every):,} calls, with no fault.")
