"""What the dealer types in a round of betting."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import TYPE_CHECKING

from msgspec.structs import replace

from referee.language.command import Clause, Command
from referee.language.names import typed
from referee.language.reader import Reader, maybe_an_amount, nothing, without_ands
from referee.language.talk.talk import ANY, Talk
from referee.language.verbs import BETTING, Saying, Verb
from referee.text import when

if TYPE_CHECKING:
    from referee.hand.driver import Driver
_SECOND_VERBS = {verb + ending for verb in ("check", "call", "bet", "raise", "fold", "pot") for ending in ("", "s")}
_SECOND_VERBS |= {"allin", "all-in", "up"}
_PART = re.compile("[1-9]/[1-9]")
_FOLDS = (
    "fold, f, muck, lay down, throw, toss, chuck, give up, pass, dump, bin, ditch, surrender, release, let go, out, "
    "drop, bail, pitch, done, gone"
)
_CALLS = (
    "call, limp, see, flat, match, peel, defend, look up, come along, tag along, stay, snap, overcall, float, stick "
    "rest, pay off"
)
_REMARKS = "have is get on more another"  # `Dee has 20` is no bet, and `20 more` no total.
_CHECKS = "check, x, knock, tap, rap"
_RAISES = "raise, r, bump, pop, kick, squeeze, isolate, iso, jack up"
_WHO, _EACH = "{who:subject from?}", "{each:subject from?}"
_SIZE = "{amount:before after for of with in to at}"


def _first_verb_only(read_rest: Callable[[Reader], Command]) -> Callable[[Reader], Command]:
    """Wrap a reader so that in `Ann calls and raises 10` only the call counts. The ignored verb goes in `words`."""

    def read_first(read: Reader) -> Command:
        for at, (word, following) in enumerate(pairwise(map(str.lower, read.said))):
            if word == "and" and following in _SECOND_VERBS:
                read.words = without_ands(read.said[:at])
                return replace(read_rest(read), words=(following,))
        return read_rest(read)

    return read_first


def _action(
    spellings: str,
    read: Callable[[Reader], Command],
    usage: str,
    meaning: str,
    *,
    sayings: tuple[Saying["Driver"], ...],
    phrases: tuple[str, ...] = (),
) -> Verb["Driver"]:
    return Verb(spellings, BETTING, _first_verb_only(read), usage, meaning, None, phrases, sayings, name_first="turn")


def _name_after(read: Reader) -> Command:
    """Read a name after the verb, so that `fold Ann` means `Ann folds`."""
    return Command(by=read.names.whole(read.pop("A name")) if read.at_last_name() else None)


def _read_call(read: Reader) -> Command:
    if read.take("to"):
        return Command(word="to", amount=read.amount())
    return _name_after(read) if read.at_last_name() else maybe_an_amount(read)


def _read_check(read: Reader) -> Command:
    return _name_after(read) if read.at_last_name() else Command(word=read.take("down"))


def _read_bet(read: Reader) -> Command:
    if read.peek() == "the":
        read.pop("the")
    if read.take("pot"):
        return Command(word="pot", amount=read.maybe_amount())
    if read.take("min"):
        return Command(word="min")
    if read.peek(1) == "pot" and (part := _PART.fullmatch("1/2" if read.peek() == "half" else read.peek())):
        read.words[0] = part[0]
        return Command(word=read.rest()[0] if len(read.words) == 2 else "")
    return maybe_an_amount(read)


def _read_raise(read: Reader) -> Command:
    way = read.take("to", "by")
    if not way or "pot" in (read.peek(), read.peek(1)):
        return _read_bet(read)
    amount = read.amount()
    total = (Clause(amount=read.amount()),) if way == "by" and read.take("to") else ()
    return Command(word=way, amount=amount, clauses=total)


def _read_rest(read: Reader) -> Command:
    spellings = {"c": "call", "f": "fold", "calls": "call", "checks": "check", "folds": "fold", "mucks": "muck"}
    if short := spellings.get(read.peek()):
        read.words[0] = short
    word = read.keyword("call", "check", "fold", "in", "out", "muck")
    if not read.take("to"):
        return Command(word=word)
    if seat := read.take("button") or (not read.names.whole(read.peek() or " ") and read.take("blinds")):
        return Command(word=word, clauses=(Clause(seat),))
    return Command(word=word, players=(read.name(),))


def _read_post(read: Reader) -> Command:
    if not read:
        return Command()  # In Acey-Deucey, the third card hits a post.
    return Command(players=(read.name(),), amount=read.amount(), word=read.take("dead", "live", "whole"))


CHECK = _action(
    "check checks",
    _read_check,
    "check | c | check down",
    "Check; `down`: to the end of the hand. `c` checks or calls, and `c c f r30 c` is five turns.",
    sayings=(
        Saying(_CHECKS, f"{_EACH} check", "table option back behind again over action along"),
        Saying("check", "{who:object} check"),
        Saying("xx", "check; check"),
        Saying("check down", "check down", "all rest hand river showdown end"),
    ),
)
_CALLING = (
    "in bet raise allin shove jam blind big-blind bb cold smooth behind off last everything make pay put whole stack "
    "extra again down pot along"
)


def _string_bet(talk: Talk, driver: "Driver") -> str:
    """The plain line for a string bet, like `Bob sees the 10 and raises 20`."""
    talk.amounts(ANY)
    return f"{talk.name('subject')} call and raise"


def _same_action_said(talk: Talk, driver: "Driver") -> str:
    """The plain line for `Bob too`, which repeats the last check, call or fold."""
    last = driver.hand.actions[-1].verb if driver.hand.actions else ""
    names = talk.names("subject", "object")
    return "; ".join(f"{name} {last}" for name in names if last in ("check", "call", "fold"))


CALL = _action(
    "call calls",
    _read_call,
    "call | call 10 | c",
    "Call. An amount is checked against the call.",
    sayings=(
        Saying(_CALLS, f"{_EACH} call", _CALLING),
        Saying(_CALLS, f"{_EACH} call to {_SIZE}", _CALLING),
        Saying("call and raise, see and raise, see and bump, see and up", _string_bet, "more by another you your"),
        Saying("c", f"{_EACH} c"),
        Saying("too, same, ditto, also, likewise", _same_action_said),
        Saying("in, put in, come in, throw in, toss in, pay", "{each} call to {amount}", "stay"),
        Saying("", "{who} call to {amount:before for}", unless=_REMARKS),
        Saying("in", "{each} call", "come"),
        Saying(
            "complete, make up",
            lambda talk, driver: f"{talk.name('subject')} {'bet min' if driver.rules.bring_in else 'call'}",
            "blind small-blind sb bet",
        ),
    ),
)
FOLD = _action(
    "fold folds",
    _name_after,
    "fold | f",
    "Fold.",
    sayings=(
        Saying(_FOLDS, f"{_EACH} fold", "in into hand card away again"),
        Saying("fold", "{each:object} fold"),
        Saying("nope, nah, no", "{who} fold", sure=False),
    ),
)


def _part_of_the_pot(talk: Talk, driver: "Driver") -> str:
    part = talk.pair() or when(talk.take("half"), "1/2")
    if not part and (word := talk.take("third", "quarter")):
        part = f"{talk.amount() or 1}/{3 if word == 'third' else 4}"
    return when(part, f"{talk.name('subject') or talk.name('from')} bet {part} pot")


BET = _action(
    "bet bets b",
    _read_bet,
    "bet 10 | b10 | bet pot | p | bet half pot",
    "Bet. In fixed limit the amount may be left out.",
    sayings=(
        Saying(
            "bet, b, lead, fire, open, donk, stab, barrel, wager, put, stick, throw in, toss in, chuck in, make, "
            "come out, come in, cbet, throw out, toss out, continue, slide, splash, probe, bomb",
            f"{_WHO} bet {_SIZE}",
            "start out in again c into pot betting up continuation",
        ),
        Saying(
            "",
            f"{_WHO} bet {{amount:before for with}}",
            "start betting",
            lambda driver: not driver.hand.aside("draw") and not driver.waits_for("draw"),
            unless=_REMARKS,
        ),
        Saying("in", f"{_WHO} bet {{amount}}", unless=_REMARKS),
        Saying("bet, lead, open", f"{_WHO} bet", "out"),
        Saying(
            "bet size pot, open pot, repot, bet pot, raise pot, say pot, go pot, full pot, lead pot, make pot, bet "
            "max, raise max, go max, mash pot, fire pot",
            f"{_WHO} bet pot {{amount:before after of for to?}}",
            "of re size whole full out again sized",
        ),
        Saying("pot, max, p", "{who:subject from} bet pot", "again re", unless=_REMARKS),
        Saying("p", "bet pot"),
        Saying("min bet, min raise, min, click", f"{_WHO} bet min", "back lead open"),
        Saying("pot, half", _part_of_the_pot, "bet raise lead fire put in make come out size sized third quarter"),
    ),
)


def _raise_by_and_to_said(talk: Talk, driver: "Driver") -> str:
    who, by, to = talk.name("subject"), talk.amount("by", "after"), talk.amount(ANY)
    return when(by and to, f"{who} raise by {by} to {to}")


RAISE = _action(
    "raise raises r",
    _read_raise,
    "raise to 30 | raise by 20 | r30 | raise pot | p | raise 2/3 pot",
    "Raise.",
    sayings=(
        Saying(_RAISES, f"{_WHO} raise {{amount:before after for of?}}", "re again bet come in make up"),
        Saying("up, in, go", f"{_WHO} raise to {{amount:after for to}}", "put come play straight", unless=_REMARKS),
        Saying(_RAISES, f"{_WHO} raise to {{amount:to}}", "re up again bet come in make total all straight put"),
        Saying(_RAISES, f"{_WHO} raise by {{amount:by}}", "re up pot bet another"),
        Saying(
            "make, open, put in, raise total, raise go, raise play, raise straight, raise make",
            f"{_WHO} raise to {{amount:before after for of to}}",
            "re up raise again straight bet bump total come play action",
        ),
        Saying(
            "raise more, bump more, up more, raise another, make more, raise top, raise extra",
            f"{_WHO} raise by {{amount:before after by}}",
            "re up pot bet",
        ),
        Saying("", f"{_WHO} raise to {{amount:before to}}", "total up straight", unless=_REMARKS),
        Saying("raise make, raise to", _raise_by_and_to_said, "pot bet"),
    ),
)
_SHOVES = "allin, move in, shove, jam, push, ship, everything, rip, tip, whole stack, rest chip, stack off"
_SHOVING = "bet raise re move put stick in into last total stack all over middle remain"
ALL_IN = _action(
    "allin all-in",
    maybe_an_amount,
    "allin | allin 37",
    "All-in. An amount is the player's total for this round, and corrects the stack.",
    phrases=("all in", "is all in", "goes all in", "is allin", "is all-in"),
    sayings=(
        Saying(_SHOVES, f"{_EACH} allin {{amount:after for of?}}", _SHOVING),
        Saying("bet all, put all in, stick all in, bet lot, put lot", f"{_WHO} allin", _SHOVING),
        Saying("allin", f"{_WHO} allin {{amount:before}}", "bet", sure=False),
    ),
)


_ROUND = "rest all over action back"
REST = Verb["Driver"](
    "rest",
    BETTING,
    _first_verb_only(_read_rest),
    "rest call | rest check | rest fold | rest fold to Bob | rest out | rest in | rest muck",
    "All still to act in this round, or up to a player, the `button` or the `blinds`; or still to declare or show.",
    conditional=("call check fold to", "in out", "muck"),
    sayings=(
        Saying(
            "rest fold, all fold, all f, rest out, all out, rest muck, all muck, rest pass, walk, nobody call, "
            "uncalled",
            "rest fold",
            "all rest in table",
        ),
        Saying(
            "rest call, all call, rest limp, all limp, rest in, all in, family pot", "rest call", "all rest in table"
        ),
        Saying(
            "rest check, nobody bet, all check, check through, rest x, all x, rest knock, all knock, rest tap, all "
            "tap, check over",
            "rest check",
            "all rest table again action",
        ),
        Saying("fold, f", "rest fold to {who:to}", _ROUND),
        Saying("check, x", "rest check to {who:to}", _ROUND),
        Saying("call, limp", "rest call to {who:to}", _ROUND),
    ),
)
STRADDLE = _action(
    "straddle straddles",
    maybe_an_amount,
    "straddle | straddle 5 | Ann straddles 4",
    "Before the first action: by the player left of the big blind, or by one who is named.",
    sayings=(Saying("straddle", f"{_WHO} straddle {{amount:before after for of to?}}", "put in up on button live"),),
)


def _hitting_the_post(talk: Talk, driver: "Driver") -> str:
    """The plain line for hitting the post in Acey-Deucey, unless it names someone other than the bettor."""
    return when(talk.name("subject") in ("", *map(typed, driver.step.ask().players)), "post")


POST = Verb["Driver"](
    "post posts",
    BETTING,
    _first_verb_only(_read_post),
    "post Ann 2 | post Ann 1 dead",
    "A missed blind, before the first action. Above the big blind it is dead, unless `whole`; twice it is a straddle.",
    name_first="argument",
    sayings=(
        Saying("post", "post {who} {amount} {dead?}", "blind miss big-blind small-blind bb sb live dead"),
        Saying(
            "post, goalpost, pair",
            _hitting_the_post,
            "hit card ouch",
            lambda driver: not driver.hand.betting,
            as_answer=True,
        ),
    ),
)
BRING_IN = _action(
    "bringin bring-in",
    nothing,
    "bringin",
    "Post the bring-in.",
    phrases=("bring in", "brings in"),
    sayings=(Saying("bring in", "{who?} bringin"),),
)
