"""An exported night gives the button to the same players, whatever was misdealt."""

import random

import pytest

from referee.ledger.loader import night_standing
from tests.formats.test_export import replayed

GAMES = ["holdem", "holdem", "holdem", "omaha", "stud", "stud", "stud", "guts", "holdem button-rule=simple"]


def test_a_misdealt_game_without_blinds_leaves_the_dead_button_rule_on(four):
    four("house button-rule dead; deal holdem; f f f; away Cy\ndeal stud; misdeal; deal stud; misdeal")
    four("back Cy; away Bob; deal holdem; f f")
    assert replayed(four.ledger) == night_standing(four.ledger, 1)


@pytest.mark.parametrize("seed", range(15))
def test_any_night_of_misdeals_replays(dealer, seed):
    rng, take = random.Random(seed), dealer.table.take
    dealer(f"seat Ann Bob Cy Dee Eve; buyin all 500; house button-rule {'dead' if seed % 3 else 'simple'}")

    def between():
        one, other = rng.sample(dealer.night.state.seats, 2)
        rule = f"house button-rule {rng.choice(['dead', 'dead', 'simple'])}"
        moves = [f"away {one}", f"back {one} {other}"] * 4
        take(rng.choice([*moves, f"button {one}", rule]))

    with dealer.ledger.writing():
        for _ in range(60):
            between()
            named = f"{rng.choice(dealer.night.state.seats)} deals" if rng.random() < 0.1 else "deal"
            take(f"{named} {rng.choice(GAMES)}")
            if rng.random() < 0.2:
                between()
            for line in rng.choice(
                [["misdeal", "end"], ["c", "misdeal", "end"], ["rest fold", "end"], ["rest fold", "end"]]
            ):
                take(line)
    assert dealer.night.state.games > 2
    assert replayed(dealer.ledger) == night_standing(dealer.ledger, 1)
