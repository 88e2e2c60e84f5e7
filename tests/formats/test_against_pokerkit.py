"""pokerkit deals a random hand, and the referee follows it action by action.

`python -m tests.formats.test_against_pokerkit 2000` plays that many hands of each game.
"""

import random
import sys
import warnings
from collections import Counter

import pytest
from pokerkit import HandHistory, parse_action

from referee.formats.phh.reader import each_variant, find_variant, read_action, read_history
from referee.formats.phh.replay import Replay
from referee.hand.events import Paid

CHIP = 120  # Every half of a pot then divides evenly: the two differ over odd chips.
STRADDLE = 8 * CHIP

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pokerkit")


def random_stakes(rng, code):
    variant = find_variant(code)
    count = rng.randint(2, 5 if variant.family == "draw" else 6)
    stacks = [rng.choice([rng.randint(1, 30), rng.randint(8, 60), rng.randint(60, 400)]) for _ in range(count)]
    fields = {"antes": [rng.choice([0, 1])] * count, "starting_stacks": stacks}
    fields |= {"small_bet": 4, "big_bet": 8} if variant.limit == "fixed" else {"min_bet": 4}
    trimmed = True
    if variant.family == "stud":
        fields |= {"bring_in": 1}
    else:
        straddle = [8] * (count > 3 and variant.limit != "fixed" and rng.random() < 0.15)
        fields["blinds_or_straddles"] = [2, 4, *straddle, 0, 0, 0, 0][:count]
        if rng.random() < 0.2:
            fields["antes"], trimmed = [0, 4, 0, 0, 0, 0][:count], False
    scaled = {key: [each * CHIP for each in v] if isinstance(v, list) else v * CHIP for key, v in fields.items()}
    return scaled | {"variant": code, "ante_trimming_status": trimmed, "actions": []}


class Duel:
    def __init__(self, rng, code):
        self.rng, self.code, self.variant = rng, code, find_variant(code)
        self.fields = random_stakes(rng, code)
        self.state = HandHistory(**self.fields).create_state()
        self.deck = sorted(map(repr, self.state.deck))
        rng.shuffle(self.deck)
        self.short_all_ins = []  # Of this round: how many bets and raises came before each.
        self.turns = 0

    def posts_short(self):
        """A spot where the two differ."""
        fields, count = self.fields, self.state.player_count
        blinds = fields.get("blinds_or_straddles") or [fields["bring_in"]] * count
        due = [ante + blind for ante, blind in zip(fields["antes"], blinds, strict=True)]
        return any(map(int.__lt__, fields["starting_stacks"], due[::-1] if count == 2 else due))

    def play(self):
        """Whether the payouts could be compared."""
        self.replay = Replay(read_history(self.fields))
        while self.state.status:
            if self.state.can_burn_card():
                self.state.burn_card("??")
            action = self.next_action()
            self.fields["actions"].append(action)
            parse_action(self.state, action)
            self.replay.take(read_action(action))
        stacks = self.replay.to_the_end().finishing_stacks
        paid = [event for event in self.replay.hand.story if isinstance(event, Paid)]
        lows = {any("low" in part.side for part in award.parts) for each in paid for award in each.awards}
        if self.code in ("FO/8", "F7S/8") and lows == {True, False}:
            return False  # pokerkit halves a side pot that has no low.
        assert stacks == [stack * 100 for stack in self.state.stacks]
        return True

    def next_action(self):
        state = self.state
        if state.actor_index is not None:
            return f"p{state.actor_index + 1} {self.bet()}"
        self.short_all_ins = []
        if (drawer := state.stand_patter_or_discarder_index) is not None:
            cards = self.rng.sample(state.hole_cards[drawer], min(self.rng.randint(0, 2), len(self.deck) // 8))
            return f"p{drawer + 1} sd {''.join(map(repr, cards))}"
        if (dealee := state.hole_dealee_index) is not None:
            return f"d dh p{dealee + 1} {self.cards(len(state.hole_dealing_statuses[dealee]))}"
        if state.board_dealing_count:
            return f"d db {self.cards(state.board_dealing_count)}"
        shower = state.showdown_index
        return f"p{shower + 1} sm {''.join(map(repr, state.hole_cards[shower]))}"

    def cards(self, count):
        return "".join(self.deck.pop() for _ in range(count))

    def bet(self):
        state, rng = self.state, self.rng
        alone = sum(bool(stack) for stack, live in zip(state.stacks, state.statuses, strict=True) if live) == 1
        if alone and not state.checking_or_calling_amount and not state.can_post_bring_in():
            assert not self.replay.hand.betting
            return "cc"  # The last player with chips has nothing to call, so the referee does not ask.
        ask = self.replay.driver.step.ask()
        assert ask.turn == f"p{state.actor_index + 1}"
        if state.can_post_bring_in():
            return "pb"
        assert ask.call == state.checking_or_calling_amount * 100
        self.turns += 1

        least, most = self.sizes(ask)
        if least and rng.random() < 0.35:
            total = rng.choice([least, most, rng.randrange(least, most + 1, CHIP)])
            full = max(
                state.completion_betting_or_raising_amount, state.street.min_completion_betting_or_raising_amount
            )
            if total == state.bets[state.actor_index] + state.stacks[state.actor_index]:
                self.short_all_ins += [state.completion_betting_or_raising_count] * (total - max(state.bets) < full)
            return f"cbr {total}"
        return "f" if ask.call and rng.random() < 0.25 else "cc"

    def sizes(self, ask):
        """The least and the most, on which the two agree; or none in a spot where they differ."""
        state, fixed = self.state, self.variant.limit == "fixed"
        raises = state.completion_betting_or_raising_count
        if (fixed and (self.short_all_ins or raises >= 4)) or 0 in self.short_all_ins:
            return None, None
        least, most = (
            state.min_completion_betting_or_raising_to_amount,
            state.max_completion_betting_or_raising_to_amount,
        )
        ours = (ask.least // 100, ask.most // 100) if ask.least else (None, None)
        straddled = not state.street_index and STRADDLE in self.fields.get("blinds_or_straddles", ())
        if straddled and state.completion_betting_or_raising_amount < STRADDLE:  # Only ours lets it lift the least.
            assert ours[1] == most or not least
            return (None, None) if not least or most - max(state.bets) < STRADDLE else ours
        assert ours == (least, least if self.code == "FO/8" else most)
        return ours


def compare(code, hands):
    counts = Counter()
    for seed in range(hands):
        duel = Duel(random.Random(f"{code} {seed}"), code)
        try:
            counts["paid alike"] += not duel.posts_short() and duel.play()
        except Exception as error:
            error.add_note(f"Seed {seed}: {duel.fields}")
            raise
        counts["turns"] += duel.turns
        counts["all-in"] += 0 in duel.state.stacks and not duel.state.status
    return counts


@pytest.mark.parametrize("code", sorted({variant.code for variant in each_variant()}))
def test_turns_calls_limits_and_payouts_agree(code):
    counts = compare(code, 40)
    assert counts["paid alike"] >= 30
    assert counts["turns"] >= 200
    assert counts["all-in"] >= 5


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for code in sorted({variant.code for variant in each_variant()}):
        print(code, dict(compare(code, int(sys.argv[1]))), flush=True)
