"""Turning table talk about payouts, busts, deals and places into plain lines. "" means that it does not fit."""

import re
from itertools import dropwhile, groupby

from referee.language.talk import english
from referee.language.talk.roles import CUE
from referee.language.talk.talk import ANY, Talk
from referee.language.talk.tokens import Token
from referee.money.amounts import plain, read_amount
from referee.night.night import Night
from referee.night.tournament.record import USUAL_PERCENTS, WHOLE
from referee.text import ordinal, when

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_PLACES = {word: place for place, name in enumerate(_ORDINALS, start=1) for word in (name, ordinal(place))}
_RANKS = _PLACES | {"win": 1, "runner": 2}

# Words that may stand beside a cue.
PAYING = f"percent top place out spot structure take up {' '.join(_RANKS)}"
PLACING = f"place come finish take in up tournament result {' '.join(_RANKS)}"
DEALING = "by count make agree prize pool money rest up all deal"


def _take_ranks(talk: Talk) -> list[int]:
    return [_RANKS[word] for word in iter(lambda: talk.take(*_RANKS), "")]


def payouts(talk: Talk, night: Night) -> str:
    """Make a `payouts` line from `pay 60/30/10`, `top two get paid, 70 and 30 percent`, and the like."""
    assert night.tournament
    in_percent = "percent" in talk.stems or any("%" in token.text for token in talk.tokens)
    figures = talk.amounts(ANY)
    while written := talk.pick(lambda token: re.fullmatch(r"\d+%?(/\d+%?)+|\d+(\.\d\d?)?%", token.text)):
        figures += written.text.replace("%", "").split("/")
    figures = figures[1:] if figures[:1] == [str(len(figures) - 1)] else figures
    ranks, total = _take_ranks(talk), sum(map(read_amount, figures))
    if not figures[1:] or (ranks and ranks != list(range(1, len(figures) + 1))):
        return ""
    if total == WHOLE:
        return f"payouts {'/'.join(figures)}"
    return when(ranks and total == night.tournament.pool and not in_percent, f"payouts {' '.join(figures)}")


def paid_places(talk: Talk, night: Night) -> str:
    """Make a `payouts` line from `pay top 3`, with the usual percentages for so many places."""
    many = talk.amount(ANY)
    percents = USUAL_PERCENTS.get(int(many), ()) if many.isdecimal() else ()
    return when(percents, f"payouts {'/'.join(map(str, percents))}")


def _bust(talk: Talk, night: Night, losers: list[str], winners: list[str]) -> str:
    """Make the `bust` line, unless the sentence names a place that is not the next one."""
    assert night.tournament
    place = len(night.tournament.still_in) - len(losers) + 1
    talk.pick(lambda token: token.text.lower() == ordinal(place) or _PLACES.get(token.stem) == place)
    if not losers or not talk.stems.isdisjoint(_PLACES):
        return ""
    return f"bust {' '.join(losers)}" + when(winners, f" by {' '.join(winners)}")


def knock_out(talk: Talk, night: Night) -> str:
    """Make a `bust` line from `Ann knocks out Fran`, `Eve busts Bob and then Cy`, `Fran is out`, and the like."""
    said = list(talk.tokens)
    after_by = list(dropwhile(lambda token: token.stem != "by", said))[1:]
    if any(token.stem in ("out", "bust", "eliminate") for token in after_by):
        return ""  # `Cy is out by Ann, Dee is out` has two parts.
    if any(token.stem == "by" for token in after_by):
        return _bust_in_pairs(talk)
    subjects, objects = talk.names("subject"), talk.names("object")
    if after_by and not objects:  # The one after `by` is not the one who is out.
        return ""
    losers, winners = (objects, subjects) if objects else (subjects, talk.names("to"))
    is_active = talk.stems & {"eliminate", "ko", "felt", "knock", "take", "get", "stack"} and not (objects or winners)
    if is_active and not any(token.text.lower().endswith(("ed", "'d", "kod")) for token in talk.tokens):
        return ""  # `Ann knocks him out`.
    if objects and subjects and talk.stems & {",", "then"}:
        return "; ".join(f"bust {' '.join(names)} by {' '.join(winners)}" for names in _one_after_another(said))
    return _bust(talk, night, losers, winners)


def _bust_in_pairs(talk: Talk) -> str:
    """Make a `bust` line from `Cy is knocked out by Ann, Dee by Bob`."""
    shape = "".join("N" if each.player else each.stem for each in talk.tokens if each.player or each.stem == "by")
    if not re.fullmatch("(NbyN)+", shape):
        return ""
    names = talk.every_name(ANY)
    return "bust " + ", ".join(f"{loser} by {winner}" for loser, winner in zip(names[::2], names[1::2], strict=True))


def _one_after_another(said: list[Token]) -> list[list[str]]:
    """Split the losers of `Eve busts Bob and then Cy` at each `then`. Empty if anything else follows the verb."""
    first = next(at for at, token in enumerate(said) if token.player and token.role == "object")
    lead, rest = said[:first], said[first:]
    while rest[-1].stem in english.JOINING:
        rest.pop()
    is_one_clause = "then" in (stems := [token.stem for token in rest]) or "," not in stems
    is_a_list = all(token.role == "object" or token.stem in (*english.JOINING, "out") for token in rest)
    runs = (run for is_then, run in groupby(rest, lambda token: token.stem == "then") if not is_then)
    groups = [[token.text for token in run if token.player] for run in runs]
    follows_the_verb = any(token.role == CUE for token in lead) and lead[-1].stem not in english.JOINING
    return groups if is_a_list and is_one_clause and follows_the_verb and all(groups) else []


def out_and_by_whom(talk: Talk, night: Night) -> str:
    """Make a `bust` line from `Bob's out in fifth, Cy got him`, or `Bob busts, Cy takes the bounty`."""
    shape = " ".join("NAME" if token.player else token.stem for token in talk.tokens)
    beats = r"(get|bust|knock|take|eliminate) (him|her|(the |his |her )?bounty)( out)?"
    if not re.fullmatch(rf"NAME ((is|go|get|knock|bust|out) )+(in \w+ (place )?)?((,|and) )*NAME {beats}", shape):
        return ""
    loser, winner = talk.every_name(ANY)
    return _bust(talk, night, [loser], [winner])


def way_to_deal(talk: Talk, night: Night) -> str:
    """Make a `chop` line from `chop by icm`, or `Ann and Bob split it evenly` if only they are left."""
    assert night.tournament
    way, names = talk.take("icm", "chip", "stack", "even", "evenly", "equally"), talk.every_name(ANY)
    if not way or (names and {*map(night.names.whole, names)} != {*night.tournament.still_in}):
        return ""
    return f"chop {'icm' if way == 'icm' else 'chips' if way in ('chip', 'stack') else 'even'}"


def agreed_amounts(talk: Talk, night: Night) -> str:
    """Make a `chop` line from `Ann and Bob chop, 70 and 58`, or `Ann 70 Bob 50 and play for the other 8`."""
    assert night.tournament
    shape = "".join("N" if each.player else "A" for each in talk.tokens if each.player or each.amount is not None)
    if not re.fullmatch("(NA)+A?|(AN)+A?|N+A+", shape) or talk.stems & {"chip", "percent", "stack"}:
        return ""
    names, amounts, plays_on = talk.every_name(ANY), talk.amounts(ANY), "play" in talk.stems
    if len(amounts) == 1 and talk.take("all"):
        amounts *= len(names)
    shares, said_rest = amounts[: len(names)], amounts[len(names) :]
    rest = sum(night.tournament.prizes_left()) - sum(map(read_amount, shares))
    if len(shares) < max(len(names), 2) or (plays_on and not rest) or said_rest not in ([], [plain(rest)] * plays_on):
        return ""
    return "chop " + " ".join(f"{name} {share}" for name, share in zip(names, shares, strict=True))


def places(talk: Talk, night: Night) -> str:
    """Make a `result` line from `Ann won, Dee second, Bob third`, or `first Ann, second Dee`."""
    shape = "".join("N" if each.player else "P" for each in talk.tokens if each.player or each.stem in _RANKS)
    names, ranks = talk.every_name(ANY), _take_ranks(talk)
    if not re.fullmatch("(NP)+|(PN)+", shape) or sorted(ranks) != list(range(1, len(names) + 1)):
        return ""
    return "result " + " ".join(name for _, name in sorted(zip(ranks, names, strict=True)))
