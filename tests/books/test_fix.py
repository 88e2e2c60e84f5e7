"""Correcting a hand in place."""

import random
import re

import pytest

from referee import Referee
from referee.cards.card import DECK, spell
from referee.formats.night_file import night_lines, why_it_fails
from referee.ledger.check import check
from tests.helpers import Dealer, held

FLOP = "deal holdem; c c c c; board 2h 9d Ks"
SHOWN = "board 2c 7d 9h Js 3s; show Ann As Ad; show Bob Ks Kd"
SIDE_POT = "count Ann 10; deal holdem; totals Ann 10 Bob 50 Cy 50"
TO_REPLACING = "deal 213; c c c c; c c c c; c c c c"
ACES = "show Ann As Ad Ac 2s 3s 4s 5s; show Bob Ks Kd Kh 9c 9d 8h 8s"


def exported(dealer):
    lines = night_lines(dealer.ledger, 1, dealer.table.shelf)
    assert why_it_fails(lines) == ""
    return "\n".join(lines)


def money(lines):
    """The balances, and what the hand waits for, after these lines at a table of four."""
    with Referee() as table:
        for line in ["seat Ann Bob Cy Dee; buyin all 100", *lines]:
            answer = table.take(line)
            assert answer.ok, (lines, line, answer.error)
        night = table._table.night
        return held(night), night.driver and (night.driver.number, night.driver.step.ask().question)


# The hand with `{}` where it went wrong, what was typed there, what was right, and the correction.
MISTAKES = [
    (f"{FLOP}; {{}}; c c", "b10", "b12", "fix Ann bet 12"),
    (f"{FLOP}; {{}}; c c c; b5 c c c; win Bob", "b10", "b12", "fix Ann b12 on the flop"),
    (f"{FLOP}; {{}}; c c c; b5 c c c; win Bob", "b10", "b12", "fix last Ann bet 12 not 10"),
    ("deal holdem; {}; c c c; b5", "r6", "r8", "fix Cy raise to 8"),
    ("deal holdem; {}; c c c", "r6", "r8", "fix Cy bet 8"),
    (f"{FLOP}; b10; {{}}; b5", "r30 c c c", "c c c", "fix Bob call"),
    (f"{FLOP}; {{}}", "b10 c c c; b5 c c c", "b10 f c c; b5 c c", "fix Bob fold on flop"),
    (f"{FLOP}; {{}}", "b10 c f f; b5", "b10 f f f", "fix Bob fold"),
    (f"{FLOP}; {{}}", "b10 c c c", "c c c c", "fix Ann check"),
    (f"{FLOP}; {{}}", "c c c c", "b4 c c c", "fix Ann bet 4 then Bob call then Cy call then Dee call"),
    (f"{FLOP}; {{}}; c f f; allin; c; win Bob", "b10", "b20", "fix Ann bet 20 on flop"),
    (f"{FLOP}; {{}}; c f f", "allin 37", "allin 40", "fix Ann allin 40"),
    (f"{FLOP}; {{}}; c f f; win Bob", "allin 37", "allin 40", "fix Ann allin 40"),
    (f"{FLOP}; b10; {{}}", "f f f", "c f f; win Bob", "fix Bob call then win Bob"),
    (f"{FLOP}; b10 c c f; check down; {{}}", "", "muck Cy", "fix Cy fold"),
    (f"{FLOP}; {{}}; f f; Ann allin; c; buyin Ann 50", "b10 c", "b12 c", "fix Ann bet 12 on flop"),
    (f"{FLOP}; {{}}; c f; cashout Cy; c", "b10", "b12", "fix Ann bet 12"),
    ("count Ann 0.50; deal holdem; buyin Ann 40; {}; c c", "r6", "r8", "fix Cy raise to 8"),
    (
        "deal holdem; totals Ann 9 Bob 9; board 2c 7d 9h; board Js; board {}; show Ann As Ad Bob Ks Kd",
        "3s",
        "Kh",
        "fix river Kh",
    ),
    ("deal holdem; totals Ann 9 Bob 9 Cy 9; show Bob {}; board 2c 7d 9h Js 3s", "Ks Kd", "Jc Jd", "show Bob Jc Jd"),
    (
        "deal holdem; totals Ann 9 Bob 9; board 2c 7d 9h Js 3s; show Ann As Ad Bob {}",
        "Ks Kd",
        "Jc Jd",
        "show Bob Jc Jd",
    ),
    (f"deal stud wild={{}}; totals Ann 9 Bob 9; {ACES}", "2", "9", "fix wild 9"),
    (f"deal holdem; {SHOWN}; totals Ann 9 Bob 9; {{}}", "", "Ann gives Bob 18", "fix win Bob"),
    (f"{SIDE_POT}; {{}}", "win Ann; win Bob", "win Ann; win Cy", "fix win Ann then win side Cy"),
    ("deal guts; {}; show Ann A A 2; show Bob K K 2", "in Ann Bob Cy", "in Ann Bob", "fix Cy out"),
    ("deal guts; {}", "in Ann Bob; show Ann A A 2", "in Ann", "fix Bob fold"),
    ("deal guts; {}", "Ann in; Bob out", "Ann in; Bob in", "fix Bob in"),
    ("deal guts; {}; win Ann", "in Ann Bob", "in Ann Cy Dee", "fix in Ann Cy Dee"),
    ("deal guts; in Ann Bob Cy; show Ann A A 2 Cy 9 4 3 Bob {}", "K K 2", "A A 3", "show Bob A A 3"),
    ("deal 357; in Ann Bob; {}; in Cy Dee", "win Ann", "win Bob", "fix win Bob"),
    (f"{TO_REPLACING}; {{}}; b2 c", "replace Bob", "replace Ann", "fix replace Ann"),
    (f"{TO_REPLACING}; {{}}; b2 c", "none", "replace Ann", "fix Ann replaces"),
    (f"{TO_REPLACING}; {{}}; b2 c", "replace Ann Bob", "replace Ann", "fix Bob stands"),
    (
        "deal 213; c c c c; c c c c; {}",
        "b2 c c c; replace Bob; b5 c c",
        "b2 f c c; none; b5 c",
        "fix Bob fold on middle",
    ),
    (
        f"deal stud hilo declare; totals Ann 9 Bob 9; declare Ann high Bob {{}}; {ACES}",
        "low",
        "high",
        "fix declare Bob high",
    ),
    ("deal baseball; fee Cy {}; check down; win Ann", "10", "4", "fix fee Cy 4"),
    ("tournament 10 chips 1000; deal holdem; {}; c c", "r200", "r300", "fix Cy raise to 300"),
]


@pytest.mark.parametrize(("hand", "wrong", "right", "fix"), MISTAKES, ids=[each[3] for each in MISTAKES])
def test_a_corrected_hand_is_the_hand_typed_rightly(four, db, hand, wrong, right, fix):
    four(hand.format(wrong))
    before = held(four.night)
    preview = four.table.preview(fix).text
    assert four(fix) == preview
    balances, waits_for = money([hand.format(right)])
    with Dealer(db) as resumed:
        assert held(resumed.night) == held(four.night) == balances
        assert resumed.table.view() == four.table.view()
        driver = resumed.night.driver
        assert (driver and (driver.number, driver.step.ask().question)) == waits_for
    exported(four)
    assert check(four.ledger).problems == []
    four("undo")
    assert held(four.night) == before


def test_actions_stay_with_those_who_made_them(four, db):
    four("deal stud bring-in=1 limit=2/4; up Ann 2c Bob Kc Cy 9d Dee 8d; Ann bringin; c")
    four("fix up Ann Qc; expect turn Cy")
    with Dealer(db) as resumed:
        resumed("expect turn Cy; c c; win Bob; fix win Cy")
        exported(resumed)


def random_hand(rng):
    """A hand of Hold 'em as a list of lines, in which each round has at most one bet. It may stop anywhere."""
    cards, live = [spell([card]) for card in rng.sample(DECK, 14)], ["Ann", "Bob", "Cy", "Dee"]
    lines = ["deal holdem", "c c c c"]
    for street, board in (("flop", cards[:3]), ("turn", cards[3:4]), ("river", cards[4:5])):
        lines += [f"board {' '.join(board)}", f"{live[0]} bet {rng.randint(2, 40)} # {street}"]
        for player in live[1:]:
            folds = len(live) > 2 and rng.random() < 0.2
            lines.append(f"{player} {'fold' if folds else 'call'} # {street}")
            live = [each for each in live if each != player or not folds]
        if rng.random() < 0.3:
            lines.append(f"buyin {rng.choice(live)} 20")
    lines += [f"show {player} {cards[5 + 2 * at]} {cards[6 + 2 * at]}" for at, player in enumerate(live)]
    return lines[: rng.choice([len(lines), rng.randint(5, len(lines))])], cards[-1]


def mistake(rng, lines, spare_card):
    """The lines with one of them typed wrongly, and the `fix` for it."""
    at = rng.choice([at for at, line in enumerate(lines) if re.search("bet|fold|board|show", line)])
    words, wrong = lines[at].split(), list(lines)
    if words[0] in ("board", "show"):
        wrong[at] = " ".join([*words[:-1], spare_card])
        return wrong, f"fix card {spare_card} {words[-1]}"
    if words[1] == "bet":
        wrong[at] = f"{words[0]} bet {rng.randint(2, 40)}"
        return wrong, f"fix {words[0]} bet {words[2]} on {words[-1]}"
    wrong[at] = f"{words[0]} call"  # She then seems to be in, and is typed as folding in the next round.
    later = [each for each in range(at + 1, len(lines)) if " bet " in lines[each]]
    if not later:
        return [*wrong, *[f"muck {words[0]}"] * any("show" in line for line in lines)], f"fix {words[0]} fold"
    turn = later[0] + 1
    while turn < len(lines) and re.search("call|fold", lines[turn]) and lines[turn] < words[0]:
        turn += 1
    return [*wrong[:turn], f"{words[0]} fold", *wrong[turn:]], f"fix {words[0]} fold on {words[-1]}"


@pytest.mark.parametrize("seed", range(30))
def test_any_hand_typed_wrongly_and_fixed_ends_with_the_same_money(seed):
    rng = random.Random(seed)
    lines, spare_card = random_hand(rng)
    wrong, fix = mistake(rng, lines, spare_card)
    deep = "buyin Ann Bob Cy Dee 100"
    assert money([deep, "; ".join(line.partition("#")[0] for line in wrong), fix]) == money(
        [deep, "; ".join(line.partition("#")[0] for line in lines)]
    )


@pytest.mark.parametrize(
    ("hand", "fix", "named"),
    [
        (f"{FLOP}; b10 r30", "fix Ann bet 25", "`Bob raise to 30` (flop)"),
        (f"{FLOP}; c c", "fix Ann bet 5", "`Bob check` (flop)"),
        (f"{FLOP}; b10 c c c; b5", "fix Dee raise to 30", "`Ann bet 5` (turn)"),
        (f"{FLOP}; b10 c c c; win Bob", "fix Bob fold", "`win Bob`"),
        (FLOP, "fix card 4c 5c", "no 4♣"),
        (FLOP, "fix card 2h", "the wrong card"),
        (FLOP, "fix Ann bet 5 on river", "no action by Ann on `river`"),
        (FLOP, "fix buyin Ann 5", "a line of the hand"),
        (FLOP, "fix misdeal", "no `misdeal`"),
        ("deal guts; in Ann Bob; show Ann 9 9 2", "fix card 9 8", "More than one"),
    ],
)
def test_a_refusal_names_what_does_not_fit(four, hand, fix, named):
    four(hand)
    assert named in four.refused(fix)


@pytest.mark.parametrize(
    ("hand", "line"),
    [
        (f"{FLOP}; b10 f f f", "fix win Bob"),
        (f"{FLOP}; b10 f f f", "fix Bob call"),
        (f"{FLOP}; b10 f f f", "fix show Bob 2c 2d"),
        (f"deal holdem; {SHOWN}; done", "fix chop Ann Bob"),
        (f"deal holdem; {SHOWN}", "fix win Bob"),
        ("deal holdem; totals Ann 9 Bob 9; win Ann", "fix show Bob 2c 2d"),
        ("deal holdem; totals Ann 9 Bob 9; win Ann; deal", "fix win Bob"),
        ("deal holdem; totals Ann 9 Bob 9; muck Bob", "fix show Bob 2c 2d"),
        ("deal holdem; totals Ann 9 Bob 9 Cy 9; show Bob 2c 2d", "muck Bob"),
        ("deal guts; Bob in", "Bob out"),
        ("deal stud hilo declare; totals Ann 9 Bob 9; declare Bob low", "declare Bob high"),
    ],
)
def test_the_advice_of_a_refusal_leads_to_a_line_that_is_taken(four, hand, line):
    four(hand)
    tried = []
    while refusal := four.table.take(line).refusal:
        tried.append(line)
        line = re.findall("`(fix [^`]*)`", refusal.advice)[-1].replace("NAME", "Bob").replace("AMOUNT", "20")
        assert line not in tried
    assert tried


def test_a_private_card_is_in_no_answer_and_no_export(four):
    four("deal 357; in Ann Bob; show Ann Kh Qd 9c; show Bob Jc Js 8d; buyin Cy 5; in Cy Dee; show Cy 2c 2d 4h 6h Th")
    heard = [four("fix card Qd Kd"), four("expect net Ann 3 Bob -5"), four("show Cy 2c 2d 4h 6h Ts")]
    heard += [
        four.refused(line) for line in ("fix card Kh Jc", "fix card Ah 2s", "fix show Bob Kh Js 8d", "fix card 9x")
    ]
    heard += [four("undo 2"), four("redo 2"), exported(four)]
    assert not re.search(r"[KQJT2-9][hdcsx]\b|[♣♦♥♠]", "\n".join(heard))


def test_fix_finds_no_declaration_in_a_hand_that_was_ended_before_any(four):
    four("deal guts; in Ann Bob; win Ann; end")
    assert "Hand 2 has no `in` or `out` from Ann and Cy" in four.refused("fix in Ann Cy")
    four("fix 1 in Ann Cy; expect net Ann 4 Bob 0 Cy -4 Dee 0")
