"""How a dealer's own line fares beside the plain line that it means.

`python -m tests.talk.measure` prints the counts.
"""

import re
import sys
import tomllib
from collections import Counter
from pathlib import Path

from tests.helpers import Dealer

HERE = Path(__file__).parent
SCENES = tomllib.loads((HERE / "lines.toml").read_text())["scenes"]


def pairs_in(path):
    """The pairs of each scene."""
    return tomllib.loads(Path(path).read_text())["lines"]


def picture(dealer):
    """What matters of the night. Capitals, the order of settings and a leading zero do not."""
    night, status = dealer.night, dealer.table.take("status").text
    hand = night.driver and night.driver.hand
    in_hand = hand and (hand.game.name, hand.rules, hand.live, hand.declared, hand.actions, vars(hand.cards))
    seen = repr(
        (night.state.books, night.state.seats, night.state.away, dealer.table.take("house").text, status, in_hand)
    ).lower()
    return sorted(re.findall(r"[\w$=-]+", seen)) if hand and not hand.actions else seen


def effect(scene, line):
    """The answer to the line in that scene, whether anything changed, and what it came to."""
    with Dealer(None) as dealer:
        dealer("date 2026-03-13")  # Two tables are compared, and midnight may come between them.
        dealer(SCENES[scene].replace("; ", "\n"))
        before = dealer.table.journal.length()
        answer = dealer.table.take(line)
        changed = dealer.table.journal.length() != before
        return answer, changed, picture(dealer) if changed else answer.text.splitlines()[-1:]


def fate(scene, typed, plain):
    """`taken`, `offered`, `refused` or `misread`. A line that must change nothing is `quiet` if it does not."""
    answer, changed, after = effect(scene, typed)
    if not plain:
        return ("misread" if changed else "quiet"), answer
    meant, _, wanted = effect(scene, plain)
    if not meant.ok:
        return "mislabelled", meant
    if answer.ok:
        return ("taken" if after == wanted else "misread" if changed else "refused"), answer
    return ("offered" if answer.offer and effect(scene, answer.offer)[2] == wanted else "refused"), answer


def fates(path):
    return [(scene, *pair, *fate(scene, *pair)) for scene, pairs in pairs_in(path).items() for pair in pairs]


if __name__ == "__main__":
    for path in sys.argv[1:] or sorted(HERE.glob("*.toml")):
        results = fates(path)
        for scene, typed, plain, outcome, answer in results:
            if outcome not in ("taken", "quiet") or (outcome == "quiet" and answer.offer):
                print(f"{outcome} [{scene}] {typed} => {plain} | {(answer.error or answer.text)[:110]!r}")
        print(Path(path).name, dict(Counter(outcome for *_, outcome, _ in results)))
