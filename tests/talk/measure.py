"""How a dealer's own line fares beside the plain line that it means.

`python -m tests.talk.measure` prints the counts.
"""

import re
import sys
import tomllib
from collections import Counter
from functools import cache
from pathlib import Path

from tests.helpers import Dealer

HERE = Path(__file__).parent
SCENES = tomllib.loads((HERE / "lines.toml").read_text())["scenes"]


def pairs_in(path):
    """Each line with its scene and its plain line. A file without scenes has those of lines.toml."""
    found = tomllib.loads(Path(path).read_text())
    scenes = found.get("scenes", SCENES)
    return [(scenes[scene], *pair) for scene, pairs in found["lines"].items() for pair in pairs]


def picture(dealer):
    """What matters of the night. Capitals, the order of settings and a leading zero do not."""
    night, status = dealer.night, dealer.table.take("status").text
    hand = night.driver and night.driver.hand
    in_hand = hand and (hand.game.name, hand.rules, hand.live, hand.declared, hand.actions, vars(hand.cards))
    state, running = night.state, night.tournament
    played = running and (running.outs, running.percents, running.purchases, running.at, running.ends is None)
    played = played and (*played, running.seconds, running.break_ends is None, state.tables)
    seen = repr((state.books, state.seats, state.away, state.house, played or status, in_hand)).lower()
    return sorted(re.findall(r"[\w$=-]+", seen)) if hand and not hand.actions else seen


@cache
def dealer_in(scene):
    """A table in memory. Whoever changes it takes the change back."""
    dealer = Dealer(None)
    dealer("date 2026-03-13")
    dealer(SCENES.get(scene, scene).replace("; ", "\n"))
    return dealer


def effect(scene, line):
    """The answer to the line in that scene, whether anything changed, and what it came to."""
    dealer = dealer_in(scene)
    before = dealer.table.journal.head()
    answer = dealer.table.take(line)
    changed = answer.changed
    after = picture(dealer) if changed else answer.text.splitlines()[-1:]
    while changed and dealer.table.journal.head() != before:
        assert dealer.table.take("redo" if answer.text.startswith("Took back") else "undo").ok
    return answer, changed, after


def fate(scene, typed, plain):
    """`taken`, `offered`, `refused`, `misread` or `misoffered`. A line that rightly changes nothing is `quiet`."""
    answer, changed, after = effect(scene, typed)
    _, would_change, offered = effect(scene, answer.offer) if answer.offer and not answer.ok else (None, False, None)
    if not plain:
        return ("misread" if changed else "misoffered" if would_change else "quiet"), answer
    meant, _, wanted = effect(scene, plain)
    if not meant.ok:
        return "mislabelled", meant
    if answer.ok:
        return ("taken" if after == wanted else "misread" if changed else "refused"), answer
    return ("offered" if offered == wanted else "misoffered" if would_change else "refused"), answer


def fates(path):
    return [(*pair, *fate(*pair)) for pair in pairs_in(path)]


if __name__ == "__main__":
    for path in sys.argv[1:] or sorted(HERE.glob("*.toml")):
        results = fates(path)
        for _, typed, plain, outcome, answer in results:
            if outcome not in ("taken", "quiet"):
                print(f"{outcome}: {typed} => {plain} | {(answer.error or answer.text)[:110]!r}")
        print(Path(path).name, dict(Counter(outcome for *_, outcome, _ in results)))
