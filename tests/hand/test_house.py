"""House rules and their precedence; seats and the button."""

import pytest

from referee.hand.rules import Rules, house_rules


def test_the_deal_line_beats_the_games_rule_which_beats_the_houses(four):
    four("house omaha.limit 2/4; house limit none")
    four("deal omaha limit=pot; expect max 7; misdeal")
    four("deal omaha; expect max 4; misdeal; deal omaha8; expect max 4; misdeal")
    four("deal onion; expect max 100")


def test_a_rule_holds_from_the_next_game(four):
    assert "from the next game" in four("deal omaha; house limit none")
    four("expect max 7; misdeal; deal; expect max 100")


@pytest.mark.parametrize(
    ("lines", "pot"),
    [
        ("stakes 5/10; house limit 4/8; deal holdem", 6),
        ("house limit 4/8; stakes 5/10; deal holdem", 15),
        ("stakes 5/10; deal holdem limit=4/8", 6),
        ("deal holdem blinds=1/1 limit=4/8", 2),
        ("house ante 5; deal holdem", 3),
        ("house ante 5; deal guts", 20),
        ("house ante 5; deal 213", 2),
        ("house holdem.ante 5; deal holdem", 23),
        ("house ante 5; deal onion blinds=0/0", 20),
        ("stakes .25/.50; deal stud", 1),
        ("deal holdem bb-ante=2", 5),
        ("house 2-1-3.dealer-ante 5; deal 213", 5),
        ("deal omaha bomb=5", 20),
    ],
)
def test_what_is_posted(four, lines, pot):
    four(f"{lines}; expect pot {pot}")


def test_the_smallest_chip_follows_the_colours(four):
    four("house chips white=.25 red=1; deal holdem; raise to 4.25; expect refused raise to 7.10")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("house limt pot", "Did you mean `limit`?"),
        ("house limit 4/2", "smaller amount comes first"),
        ("house limit", "needs a value"),
        ("house pot-rule caped", "Did you mean `capped`?"),
        ("house fee 10", "`house 213.fee 10`"),
        ("house omaha.fee 10", "not a setting of Omaha"),
        ("house omha.limit pot", "Did you mean `omaha`"),
        ("house wild joker", "not a list of ranks"),
        ("deal", "Say which game"),
        ("deal guts weeny", "Did you mean `weenie`?"),
        ("deal guts weenie hold", "both say what happens when nobody is in"),
        ("deal guts sevens cards=2", "cannot combine"),
        ("deal holdem declare", "needs a split game"),
        ("deal guts ante=0", "needs an ante"),
        ("deal omaha6 boards=3", "from 1 to 2"),
        ("count Ann 100; unseat Ann", "has been counted"),
        ("seat ann", "already has a seat"),
        ("buyin all 5", "only for the start"),
    ],
)
def test_refusals(four, line, cause):
    assert cause in four.refused(line)


@pytest.mark.parametrize("spelling", ["plo8", "PLO8", "omaha hilo", "Omaha Hi-Lo", "o8", "pot limit omaha hi-lo"])
def test_spellings_of_a_game(four, spelling):
    assert "Hand 1 · Omaha hi-lo · Dee deals" in four(f"deal {spelling}")


def test_a_variation_as_it_is_said(four):
    assert "Guts, weenie, beat-the-deck" in four("deal guts weenie, beat the deck")


def test_a_deck_too_small_is_refused_and_an_unusual_table_is_noted(dealer):
    dealer(f"seat {' '.join(f'P{n}' for n in range(12))}; buyin all 10")
    assert "needs 53 cards" in dealer.refused("deal omaha")
    assert "at most 7 players" in dealer.refused("deal 357")
    assert "usually played by 4 to 10" in dealer("deal guts")


def test_the_button_moves_past_those_who_cannot_play(four):
    assert "Dee deals" in four("deal holdem; rest fold")
    answer = four("away Ann; count Bob 0; deal")
    assert "Cy deals" in answer
    assert "Skipped, with no chips: Bob." in answer


def test_one_who_sits_down_during_a_game_joins_the_next(four):
    four("deal guts; seat Eve after Ann; buyin Eve 50")
    assert "was not dealt in" in four.refused("in Eve")
    four("in Ann; deal guts; expect pot 5")


def test_one_seated_by_mistake_is_removed(dealer):
    dealer("seat Ann Bob Anne; unseat Anne; buyin all 10")
    assert "Bob deals" in dealer("deal holdem")
    assert "Anne" not in dealer("balances")
    dealer("f; house stacks off; seat Cy; Cy deals holdem; f f")
    assert "is in the books" in dealer.refused("unseat Cy")


def test_totals_says_whose_blinds_it_gives_back(four):
    assert "charged no blind or ante: Ann and Bob" in four("deal holdem; totals Cy 20 Dee 20")


def test_leaving_between_hands_gives_up_the_pot(four):
    four("deal guts; in Ann Bob")
    assert "waits for it to end" in four.refused("cashout Cy")
    four("win Ann; cashout Cy; away Dee Bob; expect over; expect won Ann 7 Bob -5 Cy -1 Dee -1")


def test_a_misdeal_takes_back_a_marker_but_not_a_buy_in(four):
    four("count Ann 2; deal 213; b2; rest call; rest check; rest check")
    assert "Ann is $5 short, and takes a marker" in four("replace Ann")
    four("buyin Bob 10; misdeal; expect stack Ann 2 Bob 110; expect net Ann -98; expect difference -98")
    assert "Hand 1 · 2-1-3 · Dee deals" in four("deal")


def test_with_stacks_off_close_needs_fresh_counts(dealer):
    dealer("house stacks off; seat Ann Bob; buyin all 20")
    assert "count the chips of Ann and Bob" in dealer.refused("close")
    dealer("count Ann 30 Bob 10; deal holdem; misdeal; close")


def test_control_characters_never_come_back(dealer):
    answer = dealer('night \x1b[2JFri\u202eday\x07; seat "A\x1b[31mnn" B\x9bob; buyin all 5; status; balances')
    assert all(line.isprintable() for line in answer.split("\n"))


def test_the_rules_of_a_night_are_read_and_leave_out_those_of_single_games(dealer):
    dealer("house stacks OFF; house currency Kr; house chips red=1; house guts.ante 5; house 213.fee 10")
    assert house_rules(dealer.night.house) == Rules(stacks=False, currency="Kr", chips=(("red", 1_00),))
