import pytest

from referee.table.completion import completions


@pytest.mark.parametrize(
    ("before", "text", "offered"),
    [
        ("", "de", ["deal", "Dee"]),
        ("", "ch", []),
        ("", "reb", ["rebuy"]),
        ("", "deal om", ["omaha", "omaha8", "omaha5", "omaha6"]),
        ("", "deal iron", ["iron-cross"]),
        ("", "Cy deals gu", ["guts"]),
        ("", "deal guts weenie h", []),
        ("", "deal guts h", ["hold"]),
        ("", "deal omaha pot-rule=", ["pot-rule=standard", "pot-rule=no-call", "pot-rule=capped"]),
        ("", "house odd", ["odd-half", "odd-chip"]),
        ("", "house odd-half ", ["high", "low"]),
        ("", "house 213.f", ["213.fee"]),
        ("away Bob", "back ", ["Bob"]),
        ('seat "Big Al"', "buyin Ann b", ["Bob", '"Big Al"']),
        ('seat "Big Al"', 'buyin "big ', ['"Big Al"']),
        ("deal holdem", "ch", ["chop"]),
        ("deal holdem", "Cy r", ["raise", "rebuy"]),
        ("deal holdem", "Ann r", ["rebuy"]),
        ("deal holdem", "pickup ", ["flop", "turn", "river", "last", "showdown"]),
        ("deal holdem; rest call", "f; ch", ["check", "chop"]),
        ("deal holdem; totals Ann 5 Bob 5 Cy 5; show Bob As Kd", "show ", ["Ann", "Cy"]),
        ("deal guts", "in Ann ", ["Bob", "Cy", "Dee"]),
        ("deal guts middle; in Ann", "win ", ["Ann", "deck"]),
        ("close", "r", ["reopen", "redo", "rename", "rules"]),
        ("", "nobody ", []),
    ],
)
def test_only_what_fits_now_is_offered(four, before, text, offered):
    four(before)
    assert completions(four.night, text) == offered


def test_question_mark_lists_what_fits_with_tonights_names(dealer):
    listing = dealer("seat Doc Ming; buyin all 10; deal guts\n?")
    assert "in Doc Ming · in all · in none" in listing
    assert "raise" not in listing
