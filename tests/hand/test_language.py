"""Every spelling of lines, names, amounts and cards."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.cards.card import read_cards, spell
from referee.errors import Ambiguous, Refused, Unreadable
from referee.language import lines
from referee.language.names import RESERVED, Names
from referee.language.parser import Parser
from referee.money.amounts import money, plain, read_amount
from referee.table.verbs import TABLE_VERBS
from referee.text import printable

NAMES = Names(["Ann", "Bob", "Cy", "Dee", "Big Al", "Al", "AJ", "O'Neil", "Zoë", "box", "Adam", "Chip", "Max"])
COLOURS = {"white": 25, "red": 100}
PARSER = Parser(TABLE_VERBS, NAMES, COLOURS)


def read(line):
    return [command for each in lines.sentences(lines.clean(line)) for command in PARSER.parse(each)]


def resolved(line):
    return "; ".join(command.text for command in read(line))


@pytest.mark.parametrize(
    ("text", "hundredths"),
    [
        *[("12", 1200), ("12.5", 1250), (".25", 25), ("$12.50", 1250), ("€5", 500), ("5€", 500), ("50c", 50)],
        *[("1,100", 110000), ("12,50", 1250), ("12,5", 1250), ("1,100.50", 110050), ("1.100,50", 110050), ("0", 0)],
    ],
)
def test_amounts(text, hundredths):
    assert read_amount(text) == hundredths


@pytest.mark.parametrize("text", ["", "-5", "1e3", "12.345.6", "0.125", "1,10,0", "1.5c", "nan", "٣", "9" * 5000, "$"])
def test_what_is_no_amount(text):
    with pytest.raises(Unreadable):
        read_amount(text)


def test_a_dot_before_three_digits_is_ambiguous():
    with pytest.raises(Ambiguous, match=r"`1100` or `1\.10`"):
        read_amount("1.100")


@given(st.integers(-(10**13), 10**13))
def test_amounts_read_back_as_they_are_printed(amount):
    assert read_amount(plain(amount), signed=True) == read_amount(money(amount), signed=True) == amount


@pytest.mark.parametrize("text", ["As Th", "as th", "AS TH", "As10h", "A♠ T♥", "A♠️10♥️", "[As, Th]", "(AsTh)"])
def test_cards(text):
    assert spell(read_cards(text)) == "As Th"


@pytest.mark.parametrize("text", ["Ax", "1s", "s", "A s", "11h", "??"])
def test_what_is_no_card(text):
    with pytest.raises(Unreadable):
        read_cards(text)


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        ("BUYIN ann,bob $40 CASH", "buyin Ann Bob 40 cash"),
        ("rebuy “Big Al” 12,50  # again", 'rebuy "Big Al" 12.50'),
        ("buy in O’Neil\u00a01,100", "buyin O'Neil 1100"),
        ("buyin\tZoe\u0308 50c", "buyin Zoë 0.50"),
        ('"box" paid box 5', 'paid "box" box 5'),
        ("count Ann 12 white 4 reds, Bob 57", "count Ann 7 Bob 57"),
        ("cash out Max 3 red cash", "cashout Max 3 cash"),
        ("expense chip 30 pizza & beer for Ann Bob", 'expense Chip 30 "pizza & beer" for Ann Bob'),
        ("show al KK9", "show Al K K 9"),
        ("AJ shows AJ9", 'show "AJ" A J 9'),
        ("up Ann Ks AJ 2d de Ad", 'up Ann Ks "AJ" 2d Dee Ad'),
        ("up Ann Ks Ad", "up Ann Ks Ad"),
        ("Ann wins", "win Ann"),
        ("win high an low de cy", "win high Ann low Dee Cy"),
        ("c,c f  r30 B1,100; p", "c; c; f; r30; b1100; p"),
        ("Ann all in 37", "Ann allin 37"),
        ("Cy raises by $20", "Cy raise by 20"),
        ("Ann calls and raises 10", "Ann call"),
        ("Cy deals guts wild=J,9, cap = 10", "Cy deal guts wild=J,9 cap=10"),
        ("deal guts wild=3,9,weenie,cap=1,100,low", "deal guts wild=3,9 weenie cap=1,100 low"),
        ("undo,", "undo"),
        ("seat Eve, Flo and Gus", "seat Eve Flo Gus"),
        ("in Ann and Dee & Cy", "in Ann Dee Cy"),
        ("expense Ann 9 fish and chips for Ann and Cy", 'expense Ann 9 "fish and chips" for Ann Cy'),
        ("flop Ah Kd 2c; river 7s", "board Ah Kd 2c; board 7s"),
        ("Ann is all in; fold Cy; nobody", "Ann allin; Cy fold; none"),
        ("Ann buys in for 20; Cy cashes out 5", "buyin Ann 20; cashout Cy 5"),
        ("show an KK9 de AJ 2; Cy has 973", "show Ann K K 9; show Dee A J 2; show Cy 9 7 3"),
        ("claim pair of nines; claim three kings", "claim pair 9; claim trips K"),
        ("declare Ann Bob high cy both", "declare Ann Bob high Cy both"),
        ("night No#1 at Doc's # a comment; not a command", "night No#1 at Doc's"),
        ("; ; # nothing", ""),
    ],
)
def test_lines(line, meaning):
    assert resolved(line) == meaning
    assert resolved(meaning) == meaning


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Ann paid 30 for pizza", "`expense Ann 30 pizza`"),
        ("p 45 10", "`pot 45 180`"),
        ("muck Bbo", "Did you mean `Bob`?"),
        ("muck Zed", "Nobody called `Zed` is seated"),
        ("muck B", "Nobody called"),
        ("muck box", "type it in quotes"),
        ("buyin An 5", "Money takes whole names: type Ann"),
        ("seat 'Big Al'", "takes double quotes"),
        ("seat high", "type it in quotes"),
        ('seat "Big Al', "quote is not closed"),
        ("seat " + "x" * 41, "longer than 40"),
        ("in Ann Ann", "Ann is named twice"),
        ("win Ann Bob", "`chop Ann Bob`, or `win high Ann low Bob`"),
        ("buyin 40 Ann", "A name comes before `40`"),
        ("fold now", "`now` does not belong here"),
        ("c c call", "Put `;` before it"),
        ("count Ann 3 green", "`green` has no worth yet"),
        ("date 14/03/2026", "not a year, month and day"),
        ("x" * 5000, "longer than 4,000"),
    ],
)
def test_refusals_name_the_cause(line, cause):
    with pytest.raises(Refused) as refusal:
        resolved(line)
    assert cause in str(refusal.value)


def test_a_prefix_must_be_unique():
    with pytest.raises(Ambiguous, match="Pat or Paul"):
        Parser(TABLE_VERBS, Names(["Pat", "Paul"])).parse("muck pa")


def test_the_examples_of_every_verb_parse():
    for verb in TABLE_VERBS:
        for example in verb.examples:
            assert example.startswith("expect refused") or PARSER.parse(example)


WORDS = [*RESERVED, *NAMES.by_key, "1", "2.5", "1,100", "As", "KK9", '"', ";", "#", "=", "wild=2", "red", "and", "pair"]


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(sorted(WORDS)) | st.text(max_size=4), max_size=7), st.sampled_from([" ", ",", ""]))
def test_any_line_is_refused_or_resolves_to_one_that_means_the_same(words, gap):
    try:
        commands = [command.text for command in read(gap.join(words))]
    except Refused as refusal:
        assert printable(str(refusal)) == str(refusal)
    else:
        assert all(resolved(command) == command for command in commands)
